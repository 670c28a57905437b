/* Sums and counts over the cells that meet conditions such as ">=10" or "fire*". */
#include "kernel/formula/functions.h"

enum { LESS = 1, EQUAL = 2, GREATER = 4, UNEQUAL = LESS | GREATER };

typedef struct {
  Area area;
  unsigned orders; /* how a cell may stand to what is wanted */
  Value wanted;
  Span pattern;          /* when `wanted` is a text */
  bool takes_empty_text; /* whether "" is as good as an empty cell */
} Condition;

static unsigned take_sign(Span *text, char sign, unsigned order) {
  if (text->length == 0 || text->bytes[0] != sign) return 0;
  span_take(text);
  return order;
}

static Condition read_condition(const Call *call, uint32_t argument) {
  Value given = call->arguments[argument + 1];
  Condition condition = {call_area(call, argument), EQUAL, .wanted = given};
  if (value_kind(given) == VALUE_EMPTY) condition.wanted = 0;
  if (value_kind(given) != VALUE_TEXT) return condition;

  Span text = calculator_text(call->calculator, given);
  unsigned orders = take_sign(&text, '<', LESS);
  orders |= take_sign(&text, '>', GREATER);
  if (orders != UNEQUAL) orders |= take_sign(&text, '=', EQUAL);
  double number = span_number(text);
  condition.orders = orders != 0 ? orders : EQUAL;
  condition.pattern = text;
  condition.takes_empty_text = orders == 0;
  if (text.length == 0) condition.wanted = value_empty();
  if (!isnan(number)) condition.wanted = number;
  if (span_compare(text, (Span){"TRUE", 4}) == 0) condition.wanted = value_boolean(true);
  if (span_compare(text, (Span){"FALSE", 5}) == 0) condition.wanted = value_boolean(false);
  for (ErrorCode code = ERR_NULL; code <= ERR_NA; code++)
    if (span_compare(text, (Span){value_errors[code], strlen(value_errors[code])}) == 0)
      condition.wanted = value_error(code);
  return condition;
}

static bool meets(const Calculator *calculator, const Condition *condition, Value cell) {
  ValueKind kind = value_kind(condition->wanted);
  Span text = value_kind(cell) == VALUE_TEXT ? calculator_text(calculator, cell) : (Span){NULL, 0};
  if (text.bytes && condition->orders == EQUAL) {
    if (kind == VALUE_NUMBER) return span_number(text) == condition->wanted;
    if (kind == VALUE_EMPTY) return condition->takes_empty_text && text.length == 0;
  }
  if (kind == VALUE_EMPTY && condition->orders != EQUAL && condition->orders != UNEQUAL)
    return false;
  if (value_kind(cell) != kind) return condition->orders == UNEQUAL;
  int order = 0;
  if (kind != VALUE_TEXT)
    order = formula_order(calculator, cell, condition->wanted);
  else if (condition->orders == EQUAL || condition->orders == UNEQUAL)
    order = !span_matches(text, condition->pattern);
  else
    order = span_compare(text, condition->pattern);
  return (condition->orders >> (order + 1) & 1) != 0;
}

typedef struct {
  Condition conditions[MOST_ARGUMENTS / 2];
  uint32_t count;
  Area values;
  uint32_t rows, columns; /* past these, every range is empty */
} Filter;

static bool passes(const Calculator *calculator, const Filter *filter, uint32_t row,
                   uint32_t column) {
  for (const Condition *one = filter->conditions; one < filter->conditions + filter->count; one++)
    if (!meets(calculator, one, calculator_at(calculator, &one->area, row, column))) return false;
  return true;
}

enum { COUNT, SUM, AVERAGE, MIN, MAX, HOW = 7, VALUES_LAST = 8 };

/* False if the ranges differ in size. */
static bool read_filter(const Call *call, Filter *filter) {
  bool is_single = (call->variant & VALUES_LAST) != 0;
  uint32_t first = is_single || call->variant == COUNT ? 0 : 1, end = is_single ? 2 : call->count;
  filter->values = call_area(call, is_single && call->count == 3 ? 2 : 0);
  filter->rows = filter->values.filled_rows;
  filter->columns = filter->values.filled_columns;
  filter->count = 0;
  for (uint32_t i = first; i + 1 < end; i += 2) {
    Area area = (filter->conditions[filter->count++] = read_condition(call, i)).area;
    if (area.rows != filter->values.rows || area.columns != filter->values.columns) return false;
    if (area.filled_rows > filter->rows) filter->rows = area.filled_rows;
    if (area.filled_columns > filter->columns) filter->columns = area.filled_columns;
  }
  return (end - first) % 2 == 0;
}

static double include(int how, double result, double count, double number) {
  if (count == 0) return number;
  return how == MIN ? fmin(result, number) : how == MAX ? fmax(result, number) : result + number;
}

static Value over_matches(const Call *call) {
  Filter filter;
  if (!read_filter(call, &filter)) return value_error(ERR_VALUE);
  int how = call->variant & HOW;
  double result = 0, count = 0;
  for (uint32_t row = 0; row < filter.rows; row++) {
    for (uint32_t column = 0; column < filter.columns; column++) {
      if (!passes(call->calculator, &filter, row, column)) continue;
      Value value = how == COUNT ? 1 : calculator_at(call->calculator, &filter.values, row, column);
      if (value_is_error(value)) return value;
      if (value_is_number(value)) result = include(how, result, count++, value);
    }
  }
  if (how == COUNT && passes(call->calculator, &filter, filter.rows, filter.columns))
    result +=
        (double)filter.values.rows * filter.values.columns - (double)filter.rows * filter.columns;
  if (how == AVERAGE) return count > 0 ? value_checked(result / count) : value_error(ERR_DIV0);
  return value_checked(result);
}

const Function formula_conditions[] = {
    {"COUNTIF", "rv", 2, over_matches, .variant = COUNT},
    {"SUMIF", "rvr", 2, over_matches, .variant = SUM | VALUES_LAST},
    {"AVERAGEIF", "rvr", 2, over_matches, .variant = AVERAGE | VALUES_LAST},
    {"COUNTIFS", "*rv", 2, over_matches, .variant = COUNT},
    {"SUMIFS", "r*rv", 3, over_matches, .variant = SUM},
    {"AVERAGEIFS", "r*rv", 3, over_matches, .variant = AVERAGE},
    {"MINIFS", "r*rv", 3, over_matches, .variant = MIN},
    {"MAXIFS", "r*rv", 3, over_matches, .variant = MAX},
    {0},
};
