/* Finding a value in a row or a column, and taking a part of a range. */
#include "kernel/formula/functions.h"

enum { NOT_FOUND = -1 };

/* The first row or column of an area, as far as it is filled. */
typedef struct {
  const Calculator *calculator;
  const Value *first;
  size_t stride;
  int32_t length;
} Line;

static Line line_of(const Call *call, const Area *area, bool is_across) {
  uint32_t length = is_across ? area->filled_columns : area->filled_rows;
  bool is_filled = area->filled_rows > 0 && area->filled_columns > 0;
  return (Line){call->calculator, call->calculator->values + (is_filled ? area->first : 0),
                is_across ? area->stride : 1, is_filled ? (int32_t)length : 0};
}

static Value item(const Line *line, int32_t place) {
  return line->first[(size_t)place * line->stride];
}

/* Unlike the operators, a look-up sees every digit. */
static int order_of(const Line *line, Value a, Value b) {
  return value_is_number(a) && value_is_number(b) ? (a > b) - (a < b)
                                                  : formula_order(line->calculator, a, b);
}

typedef struct {
  int side; /* with no equal value, the nearest smaller (-1) or larger (1) will do */
  bool has_wildcards, is_backwards;
} Search;

static int32_t scan(const Line *line, Value key, Search search) {
  int32_t nearest = NOT_FOUND;
  bool is_pattern = search.has_wildcards && value_kind(key) == VALUE_TEXT;
  for (int32_t i = 0; i < line->length; i++) {
    int32_t place = search.is_backwards ? line->length - 1 - i : i;
    Value found = item(line, place);
    bool may_be_near =
        search.side != 0 && value_kind(found) < VALUE_ERROR && value_kind(key) < VALUE_ERROR;
    if (value_kind(found) != value_kind(key) && !may_be_near) continue;
    int order = is_pattern ? !span_matches(calculator_text(line->calculator, found),
                                           calculator_text(line->calculator, key))
                           : order_of(line, found, key);
    if (order == 0) return place;
    if (order == search.side &&
        (nearest == NOT_FOUND || order_of(line, found, item(line, nearest)) == -order))
      nearest = place;
  }
  return nearest;
}

/* The last value that does not pass the key, in a line that rises (1) or falls (-1). Values of
 * other kinds are stepped over. */
static int32_t bisect(const Line *line, Value key, int direction) {
  int32_t best = NOT_FOUND;
  for (int32_t low = 0, high = line->length - 1; low <= high;) {
    int32_t middle = (low + high) / 2, place = middle;
    while (place <= high && value_kind(item(line, place)) != value_kind(key)) place++;
    if (place <= high && order_of(line, item(line, place), key) != direction)
      low = (best = place) + 1;
    else
      high = middle - 1;
  }
  return best;
}

/* `direction` is 0 for an exact match. */
static int32_t find(Line line, Value key, int direction) {
  if (value_kind(key) == VALUE_EMPTY) return NOT_FOUND;
  return direction != 0 ? bisect(&line, key, direction)
                        : scan(&line, key, (Search){.has_wildcards = true});
}

static Value look_in_table(const Call *call) {
  if (value_is_error(call->arguments[1])) return call->arguments[1];
  bool is_across = call->variant != 0;
  Area table = call_area(call, 1);
  double wanted = round_down(call->arguments[2]);
  if (wanted < 1) return value_error(ERR_VALUE);
  int32_t place =
      find(line_of(call, &table, is_across), call->arguments[0], call_optional(call, 3, 1) != 0);
  if (place == NOT_FOUND) return value_error(ERR_NA);
  if (wanted > (is_across ? table.rows : table.columns)) return value_error(ERR_REF);
  uint32_t along = (uint32_t)place, other = (uint32_t)wanted - 1;
  return calculator_at(call->calculator, &table, is_across ? other : along,
                       is_across ? along : other);
}

static Value lookup(const Call *call) {
  if (value_is_error(call->arguments[1])) return call->arguments[1];
  Area keys = call_area(call, 1), results = call_area(call, call->count - 1);
  int32_t place = find(line_of(call, &keys, keys.columns > keys.rows), call->arguments[0], 1);
  if (place == NOT_FOUND) return value_error(ERR_NA);
  bool is_across = results.columns > results.rows;
  if ((uint32_t)place >= (is_across ? results.columns : results.rows)) return value_error(ERR_NA);
  return calculator_at(call->calculator, &results, is_across ? results.rows - 1 : (uint32_t)place,
                       is_across ? (uint32_t)place : results.columns - 1);
}

static Value match(const Call *call) {
  if (value_is_error(call->arguments[1])) return call->arguments[1];
  Area keys = call_area(call, 1);
  double type = call_optional(call, 2, 1);
  if (keys.rows > 1 && keys.columns > 1) return value_error(ERR_NA);
  int32_t place =
      find(line_of(call, &keys, keys.columns > 1), call->arguments[0], (type > 0) - (type < 0));
  return place == NOT_FOUND ? value_error(ERR_NA) : place + 1;
}

/* Some rows or columns of an area, counted from 0. */
typedef struct {
  uint32_t first, end;
} Side;

static uint32_t least(uint32_t a, uint32_t b) {
  return a < b ? a : b;
}
static uint32_t most(uint32_t a, uint32_t b) {
  return a > b ? a : b;
}

/* The one at a place from 1, or all `size` of them if the place is 0. */
static Side side_at(uint32_t place, uint32_t size) {
  return place > 0 ? (Side){place - 1, place} : (Side){0, size};
}

static uint32_t filled_part(Side side, uint32_t filled) {
  return least(side.end, filled) - least(side.first, filled);
}

static Value give_part(const Call *call, Area all, Side rows, Side columns) {
  Area part = {all.first + columns.first * all.stride + rows.first,
               all.stride,
               rows.end - rows.first,
               columns.end - columns.first,
               filled_part(rows, all.filled_rows),
               filled_part(columns, all.filled_columns),
               all.top + rows.first,
               all.left + columns.first};
  if (call->room == 0)
    return part.rows == 1 && part.columns == 1 ? calculator_at(call->calculator, &part, 0, 0)
                                               : value_error(ERR_VALUE);
  call->calculator->areas[call->room] = part;
  return value_make(VALUE_AREA, call->room);
}

static Value index_into(const Call *call) {
  if (value_is_error(call->arguments[0])) return call->arguments[0];
  Area area = call_area(call, 0);
  double first = round_down(call->arguments[1]);
  bool is_across = call->count == 2 && area.rows == 1;
  double row = is_across ? 0 : first,
         column = is_across ? first : round_down(call_optional(call, 2, 0));
  if (row < 0 || column < 0) return value_error(ERR_VALUE);
  if (row > area.rows || column > area.columns) return value_error(ERR_REF);
  return give_part(call, area, side_at((uint32_t)row, area.rows),
                   side_at((uint32_t)column, area.columns));
}

/* The range from one to another, as in A1:INDEX(...). The first argument holds both. */
static Value span_areas(const Call *call) {
  for (uint32_t i = 1; i <= 2; i++)
    if (value_kind(call->arguments[i]) != VALUE_AREA)
      return value_is_error(call->arguments[i]) ? call->arguments[i] : value_error(ERR_VALUE);
  Area all = call_area(call, 0), a = call_area(call, 1), b = call_area(call, 2);
  Side rows = {least(a.top, b.top) - all.top, most(a.top + a.rows, b.top + b.rows) - all.top};
  Side columns = {least(a.left, b.left) - all.left,
                  most(a.left + a.columns, b.left + b.columns) - all.left};
  return give_part(call, all, rows, columns);
}

/* One side of an OFFSET, within the side of all that it may reach; empty if it leaves that. */
static Side shifted(double corner, double shift, double size, uint32_t first, uint32_t count) {
  double start = corner + trunc(shift) - first, end = start + trunc(size);
  return start >= 0 && end > start && end <= count ? (Side){(uint32_t)start, (uint32_t)end}
                                                   : (Side){0, 0};
}

static Value offset(const Call *call) {
  Area all = call_area(call, 0);
  const Value *given = call->arguments;
  Side rows = shifted(given[5], given[1], given[3], all.top, all.rows);
  Side columns = shifted(given[6], given[2], given[4], all.left, all.columns);
  return rows.end > 0 && columns.end > 0 ? give_part(call, all, rows, columns)
                                         : value_error(ERR_REF);
}

/* The search of XLOOKUP and XMATCH, whose modes start at the argument `modes`. A search that may
 * assume a sorted line finds the same as one that does not. */
static int32_t search_as_told(const Call *call, const Area *keys, uint32_t modes) {
  double mode = call_optional(call, modes, 0);
  Line line = line_of(call, keys, keys->columns > 1);
  Search search = {fabs(mode) == 1 ? (int)mode : 0, mode == 2,
                   call_optional(call, modes + 1, 1) == -1};
  return scan(&line, call->arguments[0], search);
}

static bool has_known_modes(const Call *call, uint32_t modes) {
  double mode = call_optional(call, modes, 0);
  return mode >= -1 && mode <= 2 && fabs(call_optional(call, modes + 1, 1)) <= 2;
}

static Value modern_match(const Call *call) {
  Area keys = call_area(call, 1);
  if ((keys.rows > 1 && keys.columns > 1) || !has_known_modes(call, 2))
    return value_error(ERR_VALUE);
  int32_t place = search_as_told(call, &keys, 2);
  return place == NOT_FOUND ? value_error(ERR_NA) : place + 1;
}

static Value modern_lookup(const Call *call) {
  Area keys = call_area(call, 1), results = call_area(call, 2);
  bool is_across = keys.columns > 1;
  if (!has_known_modes(call, 4)) return value_error(ERR_VALUE);
  if (is_across ? keys.rows > 1 || results.columns != keys.columns : results.rows != keys.rows)
    return value_error(ERR_VALUE);
  uint32_t place = (uint32_t)(search_as_told(call, &keys, 4) + 1);
  if (place == 0) return call_optional(call, 3, value_error(ERR_NA));
  return give_part(call, results, side_at(is_across ? 0 : place, results.rows),
                   side_at(is_across ? place : 0, results.columns));
}

const Function formula_lookups[] = {
    {"VLOOKUP", "trnb", 3, look_in_table, .variant = 0},
    {"HLOOKUP", "trnb", 3, look_in_table, .variant = 1},
    {"LOOKUP", "taa", 2, .body = lookup},
    {"MATCH", "trn", 2, .body = match},
    {"XMATCH", "tann", 2, .body = modern_match},
    {"XLOOKUP", "taavnn", 3, modern_lookup, .gives = GIVES_AREA},
    {"INDEX", "ann", 2, index_into, .gives = GIVES_AREA},
    {"OFFSET", "rnnnnnn", 7, offset, .gives = GIVES_AREA},
    {":", "rrr", 3, span_areas, .gives = GIVES_AREA},
    {0},
};
