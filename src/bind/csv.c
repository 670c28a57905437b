/* Cuts delimited text into a sheet of cells with libcsv. */
#include <csv.h>
#include <string.h>

#include "bind/bind.h"
#include "bind/sheet.h"

typedef struct {
  lua_State *L;
  Sheet *sheet;
  struct csv_parser parser;
  uint32_t rows_begun;
} Reader;

static void end_cell(void *text, size_t length, void *context) {
  Reader *reader = context;
  sheet_add_text(reader->L, reader->sheet, text, length);
}

static void end_row(int terminator, void *context) {
  (void)terminator;
  Reader *reader = context;
  sheet_end_row(reader->L, reader->sheet);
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
static size_t line_length(const char *text) {
  size_t length = strcspn(text, "\r\n");
  return length + (text[length] != '\0') + (text[length] == '\r' && text[length + 1] == '\n');
}

/* Goes a line at a time, so that each row knows its place. False if a row's quotes are broken. */
static bool read_rows(Reader *reader, const char *text, size_t max_rows) {
  Sheet *sheet = reader->sheet;
  for (uint32_t line = 1, at = 0; text[at] && sheet_row_count(sheet) < max_rows; line++) {
    size_t length = line_length(text + at);
    if (sheet->row.line == 0) {
      sheet->row.number = ++reader->rows_begun;
      sheet->row.line = line;
      sheet->row.offset = at;
      sheet->row.starts_quoted = text[at] == '"';
    }
    if (!feed(reader, text + at, length) || sheet->is_out_of_memory) return false;
    at += (uint32_t)length;
  }
  csv_set_opts(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
  return csv_fini(&reader->parser, end_cell, end_row, reader) == 0;
}

static int split(lua_State *L) {
  size_t length = 0;
  const char *text = luaL_checklstring(L, 1, &length);
  const char *delimiter = luaL_checkstring(L, 2);
  lua_Integer max_rows = luaL_optinteger(L, 3, INT32_MAX);
  luaL_argcheck(L, length < INT32_MAX, 1, "too long");

  Reader reader = {.L = L, .sheet = sheet_push(L)};
  reader.sheet->delimiter = delimiter[0];
  csv_init(&reader.parser, 0);
  csv_set_delim(&reader.parser, (unsigned char)delimiter[0]);
  /* libcsv grows its buffer by a fixed step; a small one is slow on a quote left open. */
  csv_set_blk_size(&reader.parser, (size_t)1 << 20U);
  bool whole = read_rows(&reader, text, (size_t)max_rows);
  bool has_room = !reader.sheet->is_out_of_memory && csv_error(&reader.parser) != CSV_ENOMEM;
  csv_free(&reader.parser);

  if (!has_room) return bind_out_of_memory(L);
  if (!whole) lua_pushinteger(L, reader.sheet->row.line);
  return whole ? 1 : 2;
}

int luaopen_sandbox_csv(lua_State *L) {
  static const luaL_Reg functions[] = {{"split", split}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
