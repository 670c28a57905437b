#include "bind/xlsx_cells.h"

#define CELLS "sandbox.Cells"

static const char *const KINDS[] = {"number", "date", "boolean", "text", "error", "unsaved"};
static const char *const FORMULA_KINDS[] = {"plain", "array", "data_table"};

static size_t row_count(const Cells *sheet) {
  return sheet->rows.length / sizeof(Row);
}

/* The position of the first row with this number or a later one. */
static size_t find_row(const Cells *sheet, uint32_t number) {
  const Row *rows = (const Row *)sheet->rows.bytes;
  size_t low = 0, high = row_count(sheet);
  if (number - 1 < high && rows[number - 1].number == number) return number - 1;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (rows[middle].number < number)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* The row's first cell between two columns, or NULL. */
static Cell *find_cell(const Cells *sheet, const Row *row, uint32_t left, uint32_t right) {
  Cell *cells = (Cell *)sheet->cells.bytes;
  size_t low = row->first, high = row->end;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (cells[middle].column < left)
      low = middle + 1;
    else
      high = middle;
  }
  return low < row->end && cells[low].column <= right ? &cells[low] : NULL;
}

Cell *xlsx_next_cell(const Cells *sheet, Range range, const Cell *last) {
  Cell *cells = (Cell *)sheet->cells.bytes;
  size_t after = last ? (size_t)(last - cells) + 1 : 0;
  if (last && after < xlsx_count_cells(sheet) && cells[after].row == last->row &&
      cells[after].column <= range.right)
    return &cells[after];
  const Row *rows = (const Row *)sheet->rows.bytes;
  size_t i = find_row(sheet, last ? last->row + 1 : range.top);
  for (; i < row_count(sheet) && rows[i].number <= range.bottom; i++) {
    Cell *cell = find_cell(sheet, &rows[i], range.left, range.right);
    if (cell) return cell;
  }
  return NULL;
}

/* The binding */

static uint32_t check_index(lua_State *L, int index) {
  lua_Integer number = luaL_checkinteger(L, index);
  return number < 0 ? 0 : number > XLSX_ROWS ? XLSX_ROWS + 1 : (uint32_t)number;
}

/* The cell whose row and column are the second and third arguments, or NULL. */
static const Cell *check_cell(lua_State *L) {
  uint32_t row = check_index(L, 2), column = check_index(L, 3);
  return xlsx_next_cell(luaL_checkudata(L, 1, CELLS), (Range){row, column, row, column}, NULL);
}

static void push_text(lua_State *L, uint32_t text) {
  lua_getiuservalue(L, 1, 1);
  lua_rawgeti(L, -1, text);
  lua_remove(L, -2);
}

static void push_value(lua_State *L, const Cell *cell) {
  if (cell->text != 0)
    push_text(L, cell->text);
  else if (cell->kind == CELL_BOOLEAN)
    lua_pushboolean(L, cell->number != 0);
  else if (cell->kind == CELL_UNSAVED)
    lua_pushnil(L);
  else
    bind_push_number(L, cell->number);
}

static int get(lua_State *L) {
  const Cell *cell = check_cell(L);
  if (!cell) return 0;
  push_value(L, cell);
  lua_pushstring(L, KINDS[cell->kind]);
  lua_pushboolean(L, cell->formula != 0);
  return 3;
}

static int formula(lua_State *L) {
  const Cell *cell = check_cell(L);
  if (!cell || cell->formula == 0) return 0;
  const Cells *sheet = lua_touserdata(L, 1);
  const Formula *found = (const Formula *)sheet->formulas.bytes + cell->formula - 1;
  lua_createtable(L, 0, 7);
  push_text(L, found->text);
  lua_setfield(L, -2, "text");
  lua_pushstring(L, FORMULA_KINDS[found->kind]);
  lua_setfield(L, -2, "kind");
  bind_set_integer(L, "id", cell->formula);
  bind_set_integer(L, "top", found->range.top);
  bind_set_integer(L, "left", found->range.left);
  bind_set_integer(L, "bottom", found->range.bottom);
  bind_set_integer(L, "right", found->range.right);
  return 1;
}

static int span(lua_State *L) {
  const Cell *cell = check_cell(L);
  if (!cell) return 0;
  lua_pushinteger(L, (lua_Integer)cell->start + 1);
  lua_pushinteger(L, cell->end);
  return 2;
}

static int rows(lua_State *L) {
  const Cells *sheet = luaL_checkudata(L, 1, CELLS);
  lua_createtable(L, (int)row_count(sheet), 0);
  for (size_t i = 0; i < row_count(sheet); i++) {
    lua_pushinteger(L, ((const Row *)sheet->rows.bytes)[i].number);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

typedef struct {
  Range range;
  const Cell *last;
} Cursor;

static int step(lua_State *L) {
  Cursor *cursor = lua_touserdata(L, lua_upvalueindex(1));
  const Cell *cell = xlsx_next_cell(luaL_checkudata(L, 1, CELLS), cursor->range, cursor->last);
  if (!cell) return 0;
  cursor->last = cell;
  lua_pushinteger(L, cell->row);
  lua_pushinteger(L, cell->column);
  push_value(L, cell);
  lua_pushstring(L, KINDS[cell->kind]);
  lua_pushboolean(L, cell->formula != 0);
  return 5;
}

static int each(lua_State *L) {
  Range range = {1, 1, XLSX_ROWS, XLSX_COLUMNS};
  if (!lua_isnoneornil(L, 2))
    range = (Range){check_index(L, 2), check_index(L, 3), check_index(L, 4), check_index(L, 5)};
  *(Cursor *)bind_allocate(L, 1, sizeof(Cursor)) = (Cursor){range, NULL};
  lua_pushcclosure(L, step, 1);
  lua_pushvalue(L, 1);
  return 2;
}

static int length(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)xlsx_count_cells(luaL_checkudata(L, 1, CELLS)));
  return 1;
}

static int release(lua_State *L) {
  Cells *sheet = luaL_checkudata(L, 1, CELLS);
  buffer_free(L, &sheet->cells);
  buffer_free(L, &sheet->formulas);
  buffer_free(L, &sheet->rows);
  return 0;
}

Cells *xlsx_push_cells(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"get", get},   {"formula", formula}, {"span", span},    {"rows", rows},
      {"each", each}, {"__len", length},    {"__gc", release}, {NULL, NULL},
  };
  Cells *sheet = lua_newuserdatauv(L, sizeof *sheet, 1);
  *sheet = (Cells){0};
  bind_class(L, CELLS, methods);
  lua_setmetatable(L, -2);
  return sheet;
}
