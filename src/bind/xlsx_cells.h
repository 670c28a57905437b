/* The cells of one sheet that hold something, in reading order. xlsx_sheet.c fills them in, and
 * xlsx_cells.c shows them to Lua. Their texts are strings in a table, the userdata's user value. */
#pragma once

#include "bind/xlsx.h"

enum { XLSX_ROWS = 1 << 20, XLSX_COLUMNS = 1 << 14 };

typedef enum { CELL_NUMBER, CELL_DATE, CELL_BOOLEAN, CELL_TEXT, CELL_ERROR, CELL_UNSAVED } CellKind;

typedef struct {
  uint32_t top, left, bottom, right; /* from 1, and inclusive */
} Range;

typedef struct {
  uint32_t row;
  uint16_t column;
  uint8_t kind;        /* CellKind */
  uint32_t formula;    /* its place among the formulas, from 1; or 0 */
  uint32_t text;       /* its place among the texts, from 1; or 0 */
  uint32_t start, end; /* of its element in the part, in bytes from 0 */
  double number;
} Cell;

typedef enum { FORMULA_PLAIN, FORMULA_ARRAY, FORMULA_DATA_TABLE } FormulaKind;

/* One formula may serve many cells. Its text is right for the top left of `range`. */
typedef struct {
  uint32_t text;
  FormulaKind kind;
  Range range;
} Formula;

typedef struct {
  uint32_t number;
  uint32_t first, end; /* among the cells */
} Row;

typedef struct {
  Buffer cells, formulas, rows;
} Cells;

/* Pushes a sheet with no cells. */
Cells *xlsx_push_cells(lua_State *L);

static inline size_t xlsx_count_cells(const Cells *sheet) {
  return sheet->cells.length / sizeof(Cell);
}

/* The first cell in the range that comes after `last`, which may be NULL. NULL at the end. The cost
 * depends on the rows that hold something, and not on the size of the range. */
Cell *xlsx_next_cell(const Cells *sheet, Range range, const Cell *last);
