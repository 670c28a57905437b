/* Choices, truths, and questions about a value's kind. IF is an instruction of its own. */
#include "kernel/formula/functions.h"

static Value first_true(const Call *call) {
  for (uint32_t i = 0; i + 1 < call->count; i += 2) {
    Value truth = formula_truth(call->calculator, call->arguments[i]);
    if (truth != 0) return value_is_number(truth) ? call->arguments[i + 1] : truth;
  }
  return value_error(ERR_NA);
}

static Value first_equal(const Call *call) {
  uint32_t i = 1;
  for (; i + 1 < call->count; i += 2) {
    if (value_is_error(call->arguments[i])) return call->arguments[i];
    if (formula_order(call->calculator, call->arguments[0], call->arguments[i]) == 0)
      return call->arguments[i + 1];
  }
  return call_optional(call, i, value_error(ERR_NA));
}

static Value choose(const Call *call) {
  double place = round_down(call->arguments[0]);
  return place >= 1 && place < call->count ? call->arguments[(int)place] : value_error(ERR_VALUE);
}

enum { ANY_ERROR, ONLY_NA, BUT_NA };

static bool is_caught(Value value, int which) {
  return value_is_error(value) &&
         (which == ANY_ERROR || (value_detail(value) == ERR_NA) == (which == ONLY_NA));
}

static Value if_error(const Call *call) {
  return call->arguments[is_caught(call->arguments[0], call->variant)];
}
static Value is_error(const Call *call) {
  return value_boolean(is_caught(call->arguments[0], call->variant));
}

static Value is_kind(const Call *call) {
  return value_boolean(value_kind(call->arguments[0]) == (ValueKind)call->variant);
}

static Value has_parity(const Call *call) {
  return value_boolean(fmod(round_down(fabs(call->arguments[0])), 2) == call->variant);
}

enum { ALL, ANY, AN_ODD_NUMBER };

/* Texts do not count, but for a plain "TRUE" or "FALSE"; nor do the empty cells of a range. */
static Value combine(const Call *call) {
  size_t count = 0, true_count = 0;
  for (uint32_t i = 0; i < call->count; i++) {
    bool is_range = call_is_range(call, i);
    Area area = call_area(call, i);
    for (uint32_t row = 0; row < area.filled_rows; row++) {
      for (uint32_t column = 0; column < area.filled_columns; column++) {
        Value value = calculator_at(call->calculator, &area, row, column);
        Value truth = formula_truth(call->calculator, value);
        bool is_text = value_kind(value) == VALUE_TEXT;
        if (is_range ? is_text || value_kind(value) == VALUE_EMPTY : is_text && isnan(truth))
          continue;
        if (!value_is_number(truth)) return truth;
        count++;
        true_count += truth != 0;
      }
    }
  }
  if (count == 0) return value_error(ERR_VALUE);
  if (call->variant == ALL) return value_boolean(true_count == count);
  return value_boolean(call->variant == ANY ? true_count > 0 : true_count % 2 == 1);
}

static Value negate(const Call *call) {
  return value_boolean(call->arguments[0] == 0);
}
static Value truth(const Call *call) {
  return value_boolean(call->variant != 0);
}
static Value error(const Call *call) {
  return value_error((ErrorCode)call->variant);
}

static Value as_number(const Call *call) {
  Value value = call->arguments[0];
  return value_kind(value) == VALUE_TEXT ? 0 : formula_number(call->calculator, value);
}

const Function formula_logic[] = {
    {"IFS", "*vp", 2, .body = first_true},
    {"SWITCH", "t*v", 3, .body = first_equal},
    {"CHOOSE", "n*p", 2, .body = choose},
    {"IFERROR", "vv", 2, if_error, .variant = ANY_ERROR},
    {"IFNA", "vv", 2, if_error, .variant = ONLY_NA},
    {"ISERROR", "v", 1, is_error, .variant = ANY_ERROR},
    {"ISNA", "v", 1, is_error, .variant = ONLY_NA},
    {"ISERR", "v", 1, is_error, .variant = BUT_NA},
    {"ISNUMBER", "v", 1, is_kind, .variant = VALUE_NUMBER},
    {"ISTEXT", "v", 1, is_kind, .variant = VALUE_TEXT},
    {"ISLOGICAL", "v", 1, is_kind, .variant = VALUE_BOOLEAN},
    {"ISBLANK", "v", 1, is_kind, .variant = VALUE_EMPTY},
    {"ISEVEN", "n", 1, has_parity, .variant = 0},
    {"ISODD", "n", 1, has_parity, .variant = 1},
    {"AND", "*r", 1, combine, .variant = ALL},
    {"OR", "*r", 1, combine, .variant = ANY},
    {"XOR", "*r", 1, combine, .variant = AN_ODD_NUMBER},
    {"NOT", "b", 1, .body = negate},
    {"TRUE", "", 0, truth, .variant = 1},
    {"FALSE", "", 0, truth, .variant = 0},
    {"NA", "", 0, error, .variant = ERR_NA},
    {"N", "v", 1, .body = as_number},
    {0},
};
