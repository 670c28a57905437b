/* The cells of a table, from delimited text or from a workbook.
 *
 * They stay in C, end to end in one buffer, so a million rows cost no Lua strings until a column is
 * asked for. What the rows mean (titles, header, comments) is decided in Lua. */
#pragma once

#include <stdint.h>

#include "bind/buffer.h"

enum { SHEET_WIDEST_ROW = 100000 };

typedef struct {
  uint32_t first_cell, width;
  uint32_t number;       /* as a spreadsheet counts rows */
  uint32_t line, offset; /* where it starts in delimited text; the first byte is 0 */
  bool starts_quoted;
} SheetRow;

typedef struct {
  char delimiter;
  bool is_workbook;
  bool is_out_of_memory; /* once set, nothing more is added */
  Buffer text, cell_ends, rows;
  SheetRow row; /* the one being added */
} Sheet;

Sheet *sheet_push(lua_State *L);

/* A row that is too wide keeps one cell more than the limit, so that it can be refused. */
void sheet_add_text(lua_State *L, Sheet *sheet, const char *text, size_t length);

/* Keeps `sheet->row` unless it is blank, and starts the next. */
void sheet_end_row(lua_State *L, Sheet *sheet);

size_t sheet_row_count(const Sheet *sheet);
