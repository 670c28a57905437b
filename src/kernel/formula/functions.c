#include "kernel/formula/functions.h"

const Function *const formula_families[FAMILY_COUNT] = {
    formula_arithmetic, formula_probability, formula_logic, formula_statistics,
    formula_conditions, formula_lookups,     formula_texts};

static const Span TRUTHS[] = {{"FALSE", 5}, {"TRUE", 4}};

Value formula_number(const Calculator *calculator, Value value) {
  switch (value_kind(value)) {
  case VALUE_NUMBER:
  case VALUE_ERROR:
    return value;
  case VALUE_TEXT: {
    double number = span_number(calculator_text(calculator, value));
    return isnan(number) ? value_error(ERR_VALUE) : number;
  }
  case VALUE_AREA:
    return value_error(ERR_VALUE);
  default:
    return value_detail(value);
  }
}

Value formula_truth(const Calculator *calculator, Value value) {
  if (value_kind(value) == VALUE_BOOLEAN) return value_detail(value);
  if (value_kind(value) != VALUE_TEXT) {
    Value number = formula_number(calculator, value);
    return value_is_number(number) ? number != 0 : number;
  }
  for (int truth = 0; truth < 2; truth++)
    if (span_compare(calculator_text(calculator, value), TRUTHS[truth]) == 0) return truth;
  return value_error(ERR_VALUE);
}

Span formula_spell(const Calculator *calculator, Value value, char room[SPELLED_NUMBER_SIZE]) {
  switch (value_kind(value)) {
  case VALUE_NUMBER:
    return span_of_number(value, room);
  case VALUE_TEXT:
    return calculator_text(calculator, value);
  case VALUE_BOOLEAN:
    return TRUTHS[value_detail(value)];
  default:
    return (Span){"", 0};
  }
}

int formula_order(const Calculator *calculator, Value a, Value b) {
  ValueKind first = value_kind(a), second = value_kind(b);
  ValueKind kind = first == VALUE_EMPTY ? second : first;
  if (second != kind && second != VALUE_EMPTY) return first < second ? -1 : 1;
  char room[SPELLED_NUMBER_SIZE];
  if (kind == VALUE_TEXT)
    return span_compare(formula_spell(calculator, a, room), formula_spell(calculator, b, room));
  a = first == VALUE_NUMBER ? a : value_detail(a);
  b = second == VALUE_NUMBER ? b : value_detail(b);
  return value_agrees(a, b) ? 0 : a < b ? -1 : 1;
}

Area call_area(const Call *call, uint32_t argument) {
  Value value = call->arguments[argument];
  if (value_kind(value) == VALUE_AREA) return call->calculator->areas[value_detail(value)];
  return (Area){call->places[argument] & ~IS_REFERENCE, 1, 1, 1, 1, 1, 0, 0};
}
