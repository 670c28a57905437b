#include "bind/sheet.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bind/bind.h"
#include "numeric/notation.h"

#define SHEET "sandbox.sheet"

enum { MOST_WORKBOOK_TEXT = 1 << 30 };

/* Where a cell ends in the sheet's text. A workbook's number lies there as a double. */
typedef struct {
  unsigned end : 31, is_number : 1;
} CellEnd;

typedef struct {
  const char *text;
  size_t length;
  double number; /* NaN unless a workbook holds it as one */
} Cell;

/* Adding cells */

static CellEnd end_before(const Sheet *sheet, size_t cell) {
  return cell == 0 ? (CellEnd){0} : ((const CellEnd *)sheet->cell_ends.bytes)[cell - 1];
}

static void append(lua_State *L, Sheet *sheet, Buffer *buffer, const void *bytes, size_t size) {
  if (!sheet->is_out_of_memory) sheet->is_out_of_memory = !buffer_add(L, buffer, bytes, size);
}

static void add_cell(lua_State *L, Sheet *sheet, const void *bytes, size_t size, bool is_number) {
  if (sheet->row.width > SHEET_WIDEST_ROW) return;
  append(L, sheet, &sheet->text, bytes, size);
  CellEnd end = {.end = (unsigned)sheet->text.length & INT32_MAX, .is_number = is_number};
  append(L, sheet, &sheet->cell_ends, &end, sizeof end);
  sheet->row.width++;
}

void sheet_add_text(lua_State *L, Sheet *sheet, const char *text, size_t length) {
  add_cell(L, sheet, text, length, false);
}

static bool is_blank(const Sheet *sheet, const SheetRow *row) {
  return end_before(sheet, row->first_cell).end ==
         end_before(sheet, row->first_cell + row->width).end;
}

void sheet_end_row(lua_State *L, Sheet *sheet) {
  if (sheet->is_out_of_memory) return;
  if (is_blank(sheet, &sheet->row))
    sheet->cell_ends.length = sheet->row.first_cell * sizeof(CellEnd);
  else
    append(L, sheet, &sheet->rows, &sheet->row, sizeof sheet->row);
  sheet->row = (SheetRow){.first_cell = (uint32_t)(sheet->cell_ends.length / sizeof(CellEnd))};
}

/* A spreadsheet shows 15 digits and saves those to CSV, so there 0.1 * 140 is 14. */
static double as_shown(double value) {
  if (value == floor(value) || (fabs(value) < 1e9 && value == round(value * 1e6) / 1e6))
    return value;
  char digits[NUMBER_TEXT_SIZE];
  snprintf(digits, sizeof digits, "%.15g", value);
  return strtod(digits, NULL);
}

/* Adds the number or text on top of the stack. Text loses the spaces around it, as in CSV. */
static void add_value(lua_State *L, Sheet *sheet) {
  if (lua_type(L, -1) == LUA_TNUMBER) {
    double number = as_shown(lua_tonumber(L, -1));
    add_cell(L, sheet, &number, sizeof number, true);
    return;
  }
  size_t length = 0;
  const char *text = luaL_optlstring(L, -1, "", &length);
  size_t spaces = strspn(text, " \t");
  while (length > spaces && (text[length - 1] == ' ' || text[length - 1] == '\t')) length--;
  sheet_add_text(L, sheet, text + spaces, length - spaces);
}

/* Reading cells */

size_t sheet_row_count(const Sheet *sheet) {
  return sheet->rows.length / sizeof(SheetRow);
}

static SheetRow *row_at(const Sheet *sheet, size_t index) {
  return (SheetRow *)sheet->rows.bytes + index;
}

static Cell cell_at(const Sheet *sheet, const SheetRow *row, lua_Integer column) {
  if (column < 1 || column > row->width) return (Cell){"", 0, NAN};
  size_t index = row->first_cell + (size_t)column - 1, start = end_before(sheet, index).end;
  CellEnd end = end_before(sheet, index + 1);
  Cell cell = {sheet->text.bytes + start, end.end - start, NAN};
  if (end.is_number) memcpy(&cell.number, cell.text, sizeof cell.number);
  return cell;
}

/* Drops the quote that keeps a spreadsheet from running a CSV file's text as a formula. */
static void push_text(lua_State *L, const Sheet *sheet, Cell cell) {
  char digits[NUMBER_TEXT_SIZE];
  if (!isnan(cell.number)) cell = (Cell){digits, number_format(cell.number, digits), NAN};
  size_t guard = !sheet->is_workbook && cell.length > 1 && cell.text[0] == '\'' &&
                 strchr("=+-@\t\r", cell.text[1]);
  lua_pushlstring(L, cell.text + guard, cell.length - guard);
}

/* In the order of the names that `column` takes. */
typedef enum { AS_TEXT, AS_NUMBERS, AS_PLAIN_NUMBERS, AS_FITS } Mode;

/* Learns how the column's text spells numbers, and returns the mode that its cells allow. */
static Mode survey(const Sheet *sheet, lua_Integer column, Mode mode, Habits *habits) {
  bool all_numbers = !sheet->is_workbook; /* where numbers have a type, the text 1,2 is a list */
  for (size_t i = 0; mode != AS_TEXT && i < sheet_row_count(sheet); i++) {
    Cell cell = cell_at(sheet, row_at(sheet, i), column);
    if (cell.length == 0 || !isnan(cell.number)) continue;
    Readings read = notation_read(cell.text, cell.length);
    if (read.is_code && mode != AS_NUMBERS) return AS_TEXT;
    all_numbers = all_numbers && notation_is_number(&read);
    notation_observe(habits, &read);
  }
  if (mode != AS_FITS) return mode;
  return all_numbers ? AS_NUMBERS : AS_PLAIN_NUMBERS;
}

/* Whether a large number is an amount, which must not wrap round as an integer, and no id. */
static bool is_large_amount(Cell cell, double value) {
  return fabs(value) >= LARGE_AMOUNT &&
         (!isnan(cell.number) || memchr(cell.text, 'e', cell.length) ||
          memchr(cell.text, 'E', cell.length));
}

/* Pushes the cell's number, text or null; or nothing, and returns false, if it is in doubt. */
static bool push_cell(lua_State *L, const Sheet *sheet, Cell cell, Mode mode,
                      const Habits *habits) {
  double value = mode == AS_TEXT ? NAN : cell.number;
  if (mode != AS_TEXT && isnan(value)) {
    Readings read = notation_read(cell.text, cell.length);
    if (mode == AS_NUMBERS || read.is_plain) value = notation_settle(habits, &read);
    if (mode == AS_PLAIN_NUMBERS && value != read.with_point) value = NAN;
    if (mode == AS_NUMBERS && isnan(value) && notation_is_number(&read)) return false;
  }
  if (is_large_amount(cell, value))
    lua_pushnumber(L, value);
  else if (!isnan(value))
    bind_push_number(L, value);
  else if (cell.length > 0)
    push_text(L, sheet, cell);
  else
    lua_pushlightuserdata(L, NULL); /* null, as lua-cjson spells it */
  return true;
}

/* The binding */

static Sheet *check_sheet(lua_State *L) {
  return luaL_checkudata(L, 1, SHEET);
}

static const SheetRow *check_row(lua_State *L, const Sheet *sheet) {
  lua_Integer index = luaL_checkinteger(L, 2);
  luaL_argcheck(L, index >= 1 && index <= (lua_Integer)sheet_row_count(sheet), 2, "no such row");
  return row_at(sheet, (size_t)index - 1);
}

static int add(lua_State *L) {
  Sheet *sheet = check_sheet(L);
  sheet->row.number = (uint32_t)luaL_checkinteger(L, 2);
  lua_Integer width = luaL_checkinteger(L, 4);
  for (lua_Integer i = 1; i <= width && sheet->text.length < MOST_WORKBOOK_TEXT; i++) {
    lua_geti(L, 3, i);
    add_value(L, sheet);
    lua_pop(L, 1);
  }
  sheet_end_row(L, sheet);
  if (sheet->is_out_of_memory) return bind_out_of_memory(L);
  lua_pushboolean(L, sheet->text.length < MOST_WORKBOOK_TEXT);
  return 1;
}

static int crop(lua_State *L) {
  Sheet *sheet = check_sheet(L);
  lua_Integer top = luaL_checkinteger(L, 2), before = luaL_checkinteger(L, 3) - 1;
  lua_Integer bottom = luaL_checkinteger(L, 4), right = luaL_checkinteger(L, 5);
  size_t kept = 0;
  for (size_t i = 0; i < sheet_row_count(sheet); i++) {
    SheetRow row = *row_at(sheet, i);
    if (row.number < top || row.number > bottom || row.width <= before) continue;
    row.first_cell += (uint32_t)before;
    row.width = (uint32_t)((row.width < right ? row.width : right) - before);
    row.starts_quoted = row.starts_quoted && before == 0;
    if (!is_blank(sheet, &row)) *row_at(sheet, kept++) = row;
  }
  sheet->rows.length = kept * sizeof(SheetRow);
  return 0;
}

static int remove_rows(lua_State *L) {
  Sheet *sheet = check_sheet(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  size_t kept = 0;
  for (size_t i = 0; i < sheet_row_count(sheet); i++, lua_pop(L, 1))
    if (lua_rawgeti(L, 2, (lua_Integer)i + 1) == LUA_TNIL)
      *row_at(sheet, kept++) = *row_at(sheet, i);
  sheet->rows.length = kept * sizeof(SheetRow);
  return 0;
}

static int length(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)sheet_row_count(check_sheet(L)));
  return 1;
}

static int outline(lua_State *L) {
  const SheetRow *row = check_row(L, check_sheet(L));
  lua_createtable(L, 0, 5);
  bind_set_integer(L, "number", row->number);
  bind_set_integer(L, "line", row->line);
  bind_set_integer(L, "start", row->offset + 1);
  bind_set_integer(L, "width", row->width);
  bind_set_boolean(L, "starts_quoted", row->starts_quoted);
  return 1;
}

static int row(lua_State *L) {
  const Sheet *sheet = check_sheet(L);
  const SheetRow *row = check_row(L, sheet);
  lua_createtable(L, (int)row->width, 0);
  for (lua_Integer column = 1; column <= row->width; column++) {
    push_text(L, sheet, cell_at(sheet, row, column));
    lua_rawseti(L, -2, column);
  }
  return 1;
}

/* In the order of the names that `select` takes. */
typedef enum { FILLED, MARKED, WIDE, AFTER_GAP } Test;

static bool passes(const Sheet *sheet, size_t index, Test test, lua_Integer column) {
  const SheetRow *row = row_at(sheet, index);
  if (test == WIDE) return row->width >= column;
  if (test == AFTER_GAP) return index > 0 && row->number > row[-1].number + 1;
  Cell cell = cell_at(sheet, row, column);
  return cell.length > 0 && (test == FILLED || (isnan(cell.number) && cell.text[0] == '#'));
}

static int select_rows(lua_State *L) {
  static const char *const tests[] = {"filled", "marked", "wide", "after gap", NULL};
  const Sheet *sheet = check_sheet(L);
  Test test = (Test)luaL_checkoption(L, 2, NULL, tests);
  lua_Integer column = luaL_checkinteger(L, 3), most = luaL_optinteger(L, 4, LUA_MAXINTEGER);
  lua_Integer count = 0;
  lua_newtable(L);
  for (size_t i = 0; i < sheet_row_count(sheet) && count < most; i++) {
    if (!passes(sheet, i, test, column)) continue;
    lua_pushinteger(L, (lua_Integer)i + 1);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int column(lua_State *L) {
  static const char *const modes[] = {"text", "numbers", "plain", "fitting", NULL};
  const Sheet *sheet = check_sheet(L);
  lua_Integer column = luaL_checkinteger(L, 2);
  Habits habits = {.delimiter = sheet->delimiter};
  Mode mode = survey(sheet, column, (Mode)luaL_checkoption(L, 3, NULL, modes), &habits);
  lua_createtable(L, (int)sheet_row_count(sheet), 0);
  for (size_t i = 0; i < sheet_row_count(sheet); i++) {
    if (!push_cell(L, sheet, cell_at(sheet, row_at(sheet, i), column), mode, &habits)) {
      lua_pushnil(L);
      lua_pushinteger(L, (lua_Integer)i + 1);
      return 2;
    }
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int drop_cells(lua_State *L) {
  Sheet *sheet = check_sheet(L);
  buffer_free(L, &sheet->text);
  buffer_free(L, &sheet->cell_ends);
  for (size_t i = 0; i < sheet_row_count(sheet); i++) row_at(sheet, i)->width = 0;
  return 0;
}

static int release(lua_State *L) {
  buffer_free(L, &check_sheet(L)->rows);
  return drop_cells(L);
}

Sheet *sheet_push(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"add", add},
      {"crop", crop},
      {"remove", remove_rows},
      {"outline", outline},
      {"row", row},
      {"select", select_rows},
      {"column", column},
      {"__len", length},
      {"__gc", release},
      {"__close", drop_cells},
      {NULL, NULL},
  };
  Sheet *sheet = bind_allocate(L, 1, sizeof *sheet);
  bind_class(L, SHEET, methods);
  lua_setmetatable(L, -2);
  return sheet;
}

static int create(lua_State *L) {
  sheet_push(L)->is_workbook = true;
  return 1;
}

static int readings(lua_State *L) {
  size_t length = 0;
  const char *text = luaL_checklstring(L, 1, &length);
  Readings cell = notation_read(text, length);
  bind_push_number(L, cell.with_point);
  bind_push_number(L, cell.with_comma);
  return 2;
}

int luaopen_sandbox_sheet(lua_State *L) {
  static const luaL_Reg functions[] = {{"new", create}, {"readings", readings}, {NULL, NULL}};
  luaL_newlib(L, functions);
  bind_set_integer(L, "widest_row", SHEET_WIDEST_ROW);
  return 1;
}
