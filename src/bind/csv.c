/* Cuts delimited text into a sheet of cells with libcsv.
 *
 * The cells stay in C, end to end in one buffer, so a million rows cost no Lua strings until a
 * column is asked for. What the rows mean (titles, header, comments) is decided in Lua. */
#include <csv.h>
#include <math.h>
#include <string.h>

#include "bind/bind.h"
#include "bind/buffer.h"
#include "numeric/notation.h"

#define SHEET "sandbox.sheet"

enum { WIDEST_ROW = 100000 };

typedef struct {
  uint32_t first_cell;
  uint32_t width;
  uint32_t line;
  bool starts_quoted;
} Row;

typedef struct {
  char delimiter;
  Buffer text;
  Buffer cell_ends; /* uint32_t: where each cell ends in `text`, after a leading 0 */
  Buffer rows;      /* Row */
} Sheet;

typedef struct {
  const char *text;
  size_t length;
} Cell;

typedef struct {
  lua_State *L;
  Sheet *sheet;
  bool is_out_of_memory;
  struct csv_parser parser;
  Row row; /* the one being read; its line is 0 between rows */
} Reader;

/* Splitting */

static uint32_t cell_start(const Sheet *sheet, size_t cell) {
  return ((const uint32_t *)sheet->cell_ends.bytes)[cell];
}

static size_t row_count(const Sheet *sheet) {
  return sheet->rows.length / sizeof(Row);
}

static void append(Reader *reader, Buffer *buffer, const void *bytes, size_t size) {
  if (!reader->is_out_of_memory)
    reader->is_out_of_memory = !buffer_add(reader->L, buffer, bytes, size);
}

static void end_cell(void *text, size_t length, void *context) {
  Reader *reader = context;
  if (reader->row.width > WIDEST_ROW) return; /* enough for the caller to refuse it */
  append(reader, &reader->sheet->text, text, length);
  uint32_t end = (uint32_t)reader->sheet->text.length;
  append(reader, &reader->sheet->cell_ends, &end, sizeof end);
  reader->row.width++;
}

static void end_row(int terminator, void *context) {
  (void)terminator;
  Reader *reader = context;
  Sheet *sheet = reader->sheet;
  if (reader->is_out_of_memory) return;
  bool blank = sheet->text.length == cell_start(sheet, reader->row.first_cell);
  if (blank) {
    sheet->cell_ends.length = (reader->row.first_cell + 1) * sizeof(uint32_t);
  } else {
    append(reader, &sheet->rows, &reader->row, sizeof reader->row);
  }
  reader->row = (Row){.first_cell = (uint32_t)(sheet->cell_ends.length / sizeof(uint32_t)) - 1};
}

static size_t parse(Reader *reader, const char *text, size_t length, unsigned char options) {
  csv_set_opts(&reader->parser, CSV_REPALL_NL | options);
  return csv_parse(&reader->parser, text, length, end_cell, end_row, reader);
}

/* Strict, since a quote left open would swallow rows, but for a quote inside an unquoted cell
 * (5" nail), which can mean only itself. */
static bool feed(Reader *reader, const char *text, size_t length) {
  size_t done = parse(reader, text, length, CSV_STRICT);
  while (done < length) {
    if (reader->parser.quoted || parse(reader, text + done, 1, 0) == 0) return false;
    done++;
    done += parse(reader, text + done, length - done, CSV_STRICT);
  }
  return true;
}

/* The length of the first line with its ending: LF, CR or both. */
static size_t line_length(const char *text, const char *end) {
  const char *at = text;
  while (at < end && *at != '\n' && *at != '\r') at++;
  bool pair = end - at >= 2 && at[0] == '\r' && at[1] == '\n';
  return (size_t)(at - text) + (at < end) + pair;
}

/* Goes a line at a time, so that each row knows its line. False if a row's quotes are broken. */
static bool read_rows(Reader *reader, const char *text, const char *end, size_t max_rows) {
  for (uint32_t line = 1; text < end && row_count(reader->sheet) < max_rows; line++) {
    size_t length = line_length(text, end);
    if (reader->row.line == 0) {
      reader->row.line = line;
      reader->row.starts_quoted = *text == '"';
    }
    if (!feed(reader, text, length) || reader->is_out_of_memory) return false;
    text += length;
  }
  csv_set_opts(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
  return csv_fini(&reader->parser, end_cell, end_row, reader) == 0;
}

/* Cells */

static Cell cell_at(const Sheet *sheet, const Row *row, lua_Integer column) {
  if (column < 1 || column > row->width) return (Cell){"", 0};
  size_t cell = row->first_cell + (size_t)column - 1;
  uint32_t start = cell_start(sheet, cell);
  return (Cell){sheet->text.bytes + start, cell_start(sheet, cell + 1) - start};
}

static const Row *row_at(const Sheet *sheet, size_t index) {
  return (const Row *)sheet->rows.bytes + index;
}

static bool is_marked(const Sheet *sheet, const Row *row) {
  Cell first = cell_at(sheet, row, 1);
  return first.length > 0 && first.text[0] == '#';
}

/* Drops the quote that keeps a spreadsheet from running text as a formula. */
static void push_text(lua_State *L, Cell cell) {
  size_t guard = cell.length > 1 && cell.text[0] == '\'' && strchr("=+-@\t\r", cell.text[1]);
  lua_pushlstring(L, cell.text + guard, cell.length - guard);
}

/* Columns */

/* In the order of the names that `sheet_column` takes. */
typedef enum { AS_TEXT, AS_NUMBERS, AS_PLAIN_NUMBERS, AS_FITS } Mode;

/* Learns the column's habits, and returns the mode that its cells allow. */
static Mode survey(const Sheet *sheet, lua_Integer column, Mode mode, Habits *habits) {
  bool all_numbers = true;
  for (size_t i = 0; mode != AS_TEXT && i < row_count(sheet); i++) {
    Cell cell = cell_at(sheet, row_at(sheet, i), column);
    Readings read = notation_read(cell.text, cell.length);
    if (read.is_code && mode != AS_NUMBERS) return AS_TEXT;
    all_numbers = all_numbers && (cell.length == 0 || notation_is_number(&read));
    notation_observe(habits, &read);
  }
  if (mode != AS_FITS) return mode;
  return all_numbers ? AS_NUMBERS : AS_PLAIN_NUMBERS;
}

/* Pushes the cell's number, text or null; or nothing, and returns false, if it is in doubt. */
static bool push_cell(lua_State *L, Cell cell, Mode mode, const Habits *habits) {
  double value = NAN;
  if (mode != AS_TEXT) {
    Readings read = notation_read(cell.text, cell.length);
    if (mode == AS_NUMBERS || read.is_plain) value = notation_settle(habits, &read);
    if (mode == AS_PLAIN_NUMBERS && value != read.with_point) value = NAN;
    if (mode == AS_NUMBERS && isnan(value) && notation_is_number(&read)) return false;
  }
  if (!isnan(value))
    bind_push_number(L, value);
  else if (cell.length > 0)
    push_text(L, cell);
  else
    lua_pushlightuserdata(L, NULL); /* null, as lua-cjson spells it */
  return true;
}

/* The binding */

static Sheet *check_sheet(lua_State *L) {
  Sheet *sheet = luaL_checkudata(L, 1, SHEET);
  luaL_argcheck(L, sheet->cell_ends.bytes != NULL, 1, "the sheet is closed");
  return sheet;
}

static const Row *check_row(lua_State *L, const Sheet *sheet, lua_Integer index) {
  luaL_argcheck(L, index >= 1 && (size_t)index <= row_count(sheet), 2, "no such row");
  return row_at(sheet, (size_t)index - 1);
}

static int split(lua_State *L) {
  size_t length = 0;
  const char *text = luaL_checklstring(L, 1, &length);
  const char *delimiter = luaL_checkstring(L, 2);
  size_t max_rows = (size_t)luaL_optinteger(L, 3, LUA_MAXINTEGER);
  luaL_argcheck(L, length < INT32_MAX, 1, "too long");

  Reader reader = {.L = L, .sheet = bind_allocate(L, 1, sizeof(Sheet))};
  luaL_setmetatable(L, SHEET);
  append(&reader, &reader.sheet->cell_ends, &(uint32_t){0}, sizeof(uint32_t));
  reader.sheet->delimiter = delimiter[0];
  csv_init(&reader.parser, 0);
  csv_set_delim(&reader.parser, (unsigned char)delimiter[0]);
  /* libcsv grows its buffer by a fixed step; a small one is slow on a quote left open. */
  csv_set_blk_size(&reader.parser, (size_t)1 << 20U);
  bool whole = read_rows(&reader, text, text + length, max_rows);
  bool has_room = !reader.is_out_of_memory && csv_error(&reader.parser) != CSV_ENOMEM;
  csv_free(&reader.parser);

  if (!has_room) return bind_out_of_memory(L);
  if (!whole) lua_pushinteger(L, reader.row.line);
  return whole ? 1 : 2;
}

static int sheet_length(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)row_count(check_sheet(L)));
  return 1;
}

static int sheet_outline(lua_State *L) {
  const Sheet *sheet = check_sheet(L);
  const Row *row = check_row(L, sheet, luaL_checkinteger(L, 2));
  lua_pushinteger(L, row->line);
  lua_pushinteger(L, row->width);
  lua_pushboolean(L, is_marked(sheet, row));
  lua_pushboolean(L, row->starts_quoted);
  return 4;
}

static int sheet_row(lua_State *L) {
  const Sheet *sheet = check_sheet(L);
  const Row *row = check_row(L, sheet, luaL_checkinteger(L, 2));
  lua_createtable(L, (int)row->width, 0);
  for (lua_Integer column = 1; column <= row->width; column++) {
    push_text(L, cell_at(sheet, row, column));
    lua_rawseti(L, -2, column);
  }
  return 1;
}

static int sheet_unusual(lua_State *L) {
  const Sheet *sheet = check_sheet(L);
  lua_Integer width = luaL_checkinteger(L, 2), count = 0;
  lua_newtable(L);
  for (size_t i = 0; i < row_count(sheet); i++) {
    if (row_at(sheet, i)->width <= width && !is_marked(sheet, row_at(sheet, i))) continue;
    lua_pushinteger(L, (lua_Integer)i + 1);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int sheet_remove(lua_State *L) {
  Sheet *sheet = check_sheet(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  Row *rows = (Row *)sheet->rows.bytes;
  size_t kept = 0;
  for (size_t i = 0; i < row_count(sheet); i++, lua_pop(L, 1))
    if (lua_rawgeti(L, 2, (lua_Integer)i + 1) == LUA_TNIL) rows[kept++] = rows[i];
  sheet->rows.length = kept * sizeof(Row);
  return 0;
}

static int sheet_lines(lua_State *L) {
  const Sheet *sheet = check_sheet(L);
  Column *lines = column_push(L, row_count(sheet));
  for (size_t i = 0; i < lines->length; i++) lines->values[i] = row_at(sheet, i)->line;
  return 1;
}

static int sheet_column(lua_State *L) {
  static const char *const modes[] = {"text", "numbers", "plain", "fitting", NULL};
  const Sheet *sheet = check_sheet(L);
  lua_Integer column = luaL_checkinteger(L, 2);
  Habits habits = {.delimiter = sheet->delimiter};
  Mode mode = survey(sheet, column, (Mode)luaL_checkoption(L, 3, NULL, modes), &habits);
  lua_createtable(L, (int)row_count(sheet), 0);
  for (size_t i = 0; i < row_count(sheet); i++) {
    if (!push_cell(L, cell_at(sheet, row_at(sheet, i), column), mode, &habits)) {
      lua_pushnil(L);
      lua_pushinteger(L, (lua_Integer)i + 1);
      return 2;
    }
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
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

static int sheet_close(lua_State *L) {
  Sheet *sheet = luaL_checkudata(L, 1, SHEET);
  buffer_free(L, &sheet->text);
  buffer_free(L, &sheet->cell_ends);
  buffer_free(L, &sheet->rows);
  return 0;
}

int luaopen_sandbox_csv(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"outline", sheet_outline}, {"row", sheet_row},
      {"unusual", sheet_unusual}, {"remove", sheet_remove},
      {"lines", sheet_lines},     {"column", sheet_column},
      {"__len", sheet_length},    {"__gc", sheet_close},
      {"__close", sheet_close},   {NULL, NULL},
  };
  static const luaL_Reg functions[] = {{"split", split}, {"readings", readings}, {NULL, NULL}};
  bind_class(L, SHEET, methods);
  luaL_newlib(L, functions);
  bind_set_integer(L, "widest_row", WIDEST_ROW);
  return 1;
}
