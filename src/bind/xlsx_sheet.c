/* Reads a worksheet's XML into cells. Memory grows with the cells that hold something, wherever on
 * the sheet they lie. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bind/xlsx_cells.h"

/* The stack of xlsx_cells. */
enum { TEXTS = 3, DATE_STYLES, SHEET, MERGED, HIDDEN_ROWS, SHARED_FORMULAS };

/* A shared string counts each time that it is used, since whoever reads the cells copies it. */
enum { MOST_CELLS = 20000000, MOST_TEXT = 256 << 20 };

typedef struct {
  Cells *sheet;
  size_t shared_count, text_size;
  Cell cell;
  char type; /* the first letter of the cell's type, but 'f' for a formula's text */
  bool is_in_cell, has_value, is_in_pronunciation, is_out_of_order;
} Reader;

static bool is(const char *name, const char *wanted) {
  return name && strcmp(name, wanted) == 0;
}

static void append(Walk *walk, Buffer *buffer, const void *item, size_t size) {
  if (!buffer_add(walk->L, buffer, item, size)) bind_out_of_memory(walk->L);
}

/* Digits, or more than any limit if there are too many. */
static uint32_t read_digits(const char **text) {
  uint32_t number = 0;
  for (; **text >= '0' && **text <= '9'; ++*text)
    number = number > INT32_MAX / 10 ? INT32_MAX : number * 10 + (uint32_t)(**text - '0');
  return number;
}

/* Reads an address such as C7, and moves past it. */
static bool read_address(const char **text, uint32_t *row, uint32_t *column) {
  for (*column = 0; **text >= 'A' && **text <= 'Z' && *column <= XLSX_COLUMNS; ++*text)
    *column = *column * 26 + (uint32_t)(**text - 'A' + 1);
  *row = read_digits(text);
  return *row >= 1 && *row <= XLSX_ROWS && *column >= 1 && *column <= XLSX_COLUMNS;
}

static bool read_range(const char *text, Range *range) {
  if (!text || !read_address(&text, &range->top, &range->left)) return false;
  range->bottom = range->top;
  range->right = range->left;
  return *text++ != ':' || read_address(&text, &range->bottom, &range->right);
}

/* Moves the gathered text into the table of texts, and returns its place there. */
static uint32_t keep_text(Walk *walk) {
  size_t place = lua_rawlen(walk->L, TEXTS) + 1;
  xlsx_push_text(walk);
  lua_rawseti(walk->L, TEXTS, (lua_Integer)place);
  return (uint32_t)place;
}

/* Rows and merged ranges */

static void open_row(Walk *walk, Reader *reader, const char **attributes) {
  const char *number = xlsx_attribute(attributes, "r");
  const char *hidden = xlsx_attribute(attributes, "hidden");
  reader->cell.row = number ? read_digits(&number) : reader->cell.row + 1;
  reader->cell.column = 0;
  if (reader->cell.row < 1 || reader->cell.row > XLSX_ROWS)
    xlsx_stop(walk, "a row lies outside the sheet");
  if (!is(hidden, "1") && !is(hidden, "true")) return;
  lua_pushboolean(walk->L, true);
  lua_rawseti(walk->L, HIDDEN_ROWS, reader->cell.row);
}

static void add_merged(Walk *walk, const char **attributes) {
  Range range;
  if (!read_range(xlsx_attribute(attributes, "ref"), &range)) return;
  lua_createtable(walk->L, 0, 4);
  bind_set_integer(walk->L, "top", range.top);
  bind_set_integer(walk->L, "left", range.left);
  bind_set_integer(walk->L, "bottom", range.bottom);
  bind_set_integer(walk->L, "right", range.right);
  lua_rawseti(walk->L, MERGED, luaL_len(walk->L, MERGED) + 1);
}

/* Formulas */

static Formula *formula_of(const Reader *reader, const Cell *cell) {
  return (Formula *)reader->sheet->formulas.bytes + cell->formula - 1;
}

static void open_formula(Walk *walk, Reader *reader, const char **attributes) {
  lua_State *L = walk->L;
  const char *type = xlsx_attribute(attributes, "t");
  const char *group = is(type, "shared") ? xlsx_attribute(attributes, "si") : NULL;
  Cell *cell = &reader->cell;
  walk->wants_text = true;
  if (group) {
    lua_getfield(L, SHARED_FORMULAS, group);
    cell->formula = (uint32_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (cell->formula != 0) return;
  }
  Formula formula = {.range = {cell->row, cell->column, cell->row, cell->column}};
  if (is(type, "array") || is(type, "dataTable")) {
    Range filled;
    formula.kind = is(type, "array") ? FORMULA_ARRAY : FORMULA_DATA_TABLE;
    if (read_range(xlsx_attribute(attributes, "ref"), &filled)) formula.range = filled;
  }
  append(walk, &reader->sheet->formulas, &formula, sizeof formula);
  cell->formula = (uint32_t)(reader->sheet->formulas.length / sizeof formula);
  if (!group) return;
  lua_pushinteger(L, cell->formula);
  lua_setfield(L, SHARED_FORMULAS, group);
}

static void close_formula(Walk *walk, Reader *reader) {
  Cell *cell = &reader->cell;
  if (walk->text.length == 0 || cell->formula == 0) return;
  Formula *formula = formula_of(reader, cell);
  if (formula->text != 0) { /* a member of a shared formula may have a text of its own */
    append(walk, &reader->sheet->formulas, &(Formula){0}, sizeof *formula);
    cell->formula = (uint32_t)(reader->sheet->formulas.length / sizeof *formula);
    formula = formula_of(reader, cell);
  }
  if (formula->kind == FORMULA_PLAIN)
    formula->range = (Range){cell->row, cell->column, cell->row, cell->column};
  formula->text = keep_text(walk);
}

/* Cells */

static void open_cell(Walk *walk, Reader *reader, const char **attributes) {
  const char *address = xlsx_attribute(attributes, "r"), *type = xlsx_attribute(attributes, "t");
  const char *style = xlsx_attribute(attributes, "s");
  uint32_t row = reader->cell.row, column = reader->cell.column + 1U;
  if (address ? !read_address(&address, &row, &column) : row == 0 || column > XLSX_COLUMNS)
    xlsx_stop(walk, "a cell lies outside the sheet");
  bool is_date = lua_rawgeti(walk->L, DATE_STYLES, style ? read_digits(&style) : 0) != LUA_TNIL;
  lua_pop(walk->L, 1);
  reader->cell = (Cell){.row = row,
                        .column = (uint16_t)column,
                        .kind = is_date ? CELL_DATE : CELL_NUMBER,
                        .start = xlsx_tag_start(walk)};
  reader->type = !type ? 'n' : is(type, "str") ? 'f' : type[0];
  reader->is_in_cell = true;
  reader->has_value = false;
  walk->text.length = 0;
}

/* The gathered text as a number, or NaN. */
static double take_number(Walk *walk) {
  append(walk, &walk->text, "", 1);
  walk->text.length = 0;
  const char *text = walk->text.bytes, *rest = text;
  uint32_t whole = read_digits(&rest);
  if (rest > text && *rest == '\0' && whole < INT32_MAX) return whole;
  char *end = NULL;
  double number = strtod(text, &end);
  return end > text && end[strspn(end, " \t\r\n")] == '\0' && isfinite(number) ? number : NAN;
}

static void take_shared_string(Walk *walk, Reader *reader) {
  double place = take_number(walk);
  if (!(place >= 0 && place < (double)reader->shared_count)) {
    xlsx_stop(walk, "a cell names a text that the workbook lacks");
    return;
  }
  reader->cell.kind = CELL_TEXT;
  reader->cell.text = (uint32_t)place + 1;
  lua_rawgeti(walk->L, TEXTS, reader->cell.text);
  reader->text_size += lua_rawlen(walk->L, -1);
  lua_pop(walk->L, 1);
  if (reader->text_size > MOST_TEXT) xlsx_stop(walk, "its cells hold more than 256 MiB of text");
}

static void take_value(Walk *walk, Reader *reader) {
  Cell *cell = &reader->cell;
  if (reader->type == 's') {
    take_shared_string(walk, reader);
  } else if (reader->type == 'b') {
    cell->kind = CELL_BOOLEAN;
    cell->number = walk->text.bytes[0] == '1' || walk->text.bytes[0] == 't';
  } else if (reader->type == 'n') {
    cell->number = take_number(walk);
    if (!isnan(cell->number)) return;
    cell->kind = CELL_ERROR; /* what programs write for NaN and infinity */
    append(walk, &walk->text, "#NUM!", strlen("#NUM!"));
    cell->text = keep_text(walk);
  } else {
    cell->kind = reader->type == 'e' ? CELL_ERROR : reader->type == 'd' ? CELL_DATE : CELL_TEXT;
    cell->text = keep_text(walk);
  }
}

static int compare_cells(const void *first, const void *second) {
  const Cell *a = first, *b = second;
  return a->row != b->row ? (a->row > b->row) - (a->row < b->row) : a->column - b->column;
}

static void close_cell(Walk *walk, Reader *reader) {
  Cell *cell = &reader->cell;
  reader->is_in_cell = false;
  bool is_empty_text = reader->has_value && (reader->type == 'f' || reader->type == 'i');
  if (walk->text.length > 0 || (is_empty_text && cell->formula != 0))
    take_value(walk, reader);
  else if (cell->formula != 0)
    cell->kind = CELL_UNSAVED;
  else
    return;
  size_t count = xlsx_count_cells(reader->sheet);
  if (count == MOST_CELLS) xlsx_stop(walk, "it has more than the limit of 20,000,000 cells");
  if (count > 0 && compare_cells((Cell *)reader->sheet->cells.bytes + count - 1, cell) >= 0)
    reader->is_out_of_order = true;
  cell->end = xlsx_tag_end(walk);
  append(walk, &reader->sheet->cells, cell, sizeof *cell);
}

static void open_element(Walk *walk, const char *name, const char **attributes) {
  Reader *reader = walk->context;
  char letter = name[1] == '\0' ? name[0] : '\0';
  if (!reader->is_in_cell) {
    if (letter == 'c')
      open_cell(walk, reader, attributes);
    else if (is(name, "row"))
      open_row(walk, reader, attributes);
    else if (is(name, "mergeCell"))
      add_merged(walk, attributes);
  } else if (letter == 'v' || (letter == 't' && !reader->is_in_pronunciation)) {
    walk->wants_text = reader->has_value = true;
  } else if (letter == 'f') {
    open_formula(walk, reader, attributes);
  } else if (is(name, "rPh")) {
    reader->is_in_pronunciation = true;
  }
}

static void close_element(Walk *walk, const char *name) {
  Reader *reader = walk->context;
  char letter = name[1] == '\0' ? name[0] : '\0';
  walk->wants_text = false;
  if (!reader->is_in_cell || letter == 'v') return;
  if (letter == 'c')
    close_cell(walk, reader);
  else if (letter == 'f')
    close_formula(walk, reader);
  else if (is(name, "rPh"))
    reader->is_in_pronunciation = false;
}

/* Afterwards */

static const char *index_rows(lua_State *L, Cells *sheet) {
  const Cell *cells = (const Cell *)sheet->cells.bytes;
  for (uint32_t first = 0, end = 0; first < xlsx_count_cells(sheet); first = end) {
    for (end = first + 1; end < xlsx_count_cells(sheet) && cells[end].row == cells[first].row;
         end++)
      if (cells[end].column == cells[end - 1].column) return "it gives a cell twice";
    Row row = {cells[first].row, first, end};
    if (!buffer_add(L, &sheet->rows, &row, sizeof row)) bind_out_of_memory(L);
  }
  return NULL;
}

/* The file gives an array formula in one cell alone, and the rest of its range looks typed. */
static const char *spread_arrays(const Cells *sheet) {
  const Formula *formulas = (const Formula *)sheet->formulas.bytes;
  for (uint32_t i = 0; i < sheet->formulas.length / sizeof *formulas; i++) {
    if (formulas[i].kind == FORMULA_PLAIN) continue;
    for (Cell *cell = NULL; (cell = xlsx_next_cell(sheet, formulas[i].range, cell));) {
      if (cell->formula != 0 && cell->formula != i + 1 &&
          formulas[cell->formula - 1].kind != FORMULA_PLAIN)
        return "two array formulas overlap";
      cell->formula = i + 1;
    }
  }
  return NULL;
}

int xlsx_cells(lua_State *L) {
  Reader reader = {.shared_count = (size_t)luaL_checkinteger(L, DATE_STYLES + 1)};
  luaL_checktype(L, TEXTS, LUA_TTABLE);
  luaL_checktype(L, DATE_STYLES, LUA_TTABLE);
  lua_settop(L, DATE_STYLES);
  Cells *sheet = reader.sheet = xlsx_push_cells(L);
  lua_pushvalue(L, TEXTS);
  lua_setiuservalue(L, SHEET, 1);
  while (lua_gettop(L) < SHARED_FORMULAS) lua_newtable(L);

  const char *fault = xlsx_walk(L, (Handlers){open_element, close_element}, &reader);
  if (!fault && reader.is_out_of_order)
    qsort(sheet->cells.bytes, xlsx_count_cells(sheet), sizeof(Cell), compare_cells);
  if (!fault) fault = index_rows(L, sheet);
  if (!fault) fault = spread_arrays(sheet);
  lua_settop(L, HIDDEN_ROWS);
  return fault ? xlsx_push_fault(L, fault) : 3;
}
