/* Sums and statistics. In a range only numbers count; a value given by itself is made a number. */
#include <stdlib.h>

#include "base/pool.h"
#include "kernel/formula/functions.h"

/* Numbers in the calculator's room for them, or the first error among them. */
typedef struct {
  double *numbers;
  size_t count;
  Value error; /* 0 if there is none */
} Sample;

static bool make_room(Calculator *calculator, size_t count) {
  if (count < calculator->number_capacity) return true;
  double *numbers = budget_grow(&calculator->budget, calculator->numbers,
                                &calculator->number_capacity, count + 1, sizeof *numbers);
  if (numbers) calculator->numbers = numbers;
  calculator->is_out_of_memory |= !numbers;
  return numbers != NULL;
}

static Sample gather(const Call *call, uint32_t first, uint32_t end) {
  Calculator *calculator = call->calculator;
  size_t count = 0;
  for (uint32_t i = first; i < end; i++) {
    bool is_range = call_is_range(call, i);
    Area area = call_area(call, i);
    if (!make_room(calculator, count + (size_t)area.filled_rows * area.filled_columns))
      return (Sample){.error = value_error(ERR_NUM)};
    if (!is_range) {
      Value number = calculator->numbers[count++] = formula_number(calculator, call->arguments[i]);
      if (!value_is_number(number)) return (Sample){.error = number};
    }
    for (uint32_t column = 0; is_range && column < area.filled_columns; column++) {
      for (uint32_t row = 0; row < area.filled_rows; row++) {
        Value value = calculator->values[area.first + column * area.stride + row];
        if (value_is_number(value))
          calculator->numbers[count++] = value;
        else if (value_is_error(value))
          return (Sample){.error = value};
      }
    }
  }
  return (Sample){calculator->numbers, count, 0};
}

enum { SUM, AVERAGE, SUM_OF_SQUARES, PRODUCT, MIN, MAX };

static inline double fold(const double *numbers, size_t count, int how) {
  double result = how == SUM_OF_SQUARES ? numbers[0] * numbers[0] : numbers[0];
  if (how == MIN)
    for (size_t i = 1; i < count; i++) result = numbers[i] < result ? numbers[i] : result;
  else if (how == MAX)
    for (size_t i = 1; i < count; i++) result = numbers[i] > result ? numbers[i] : result;
  else if (how == PRODUCT)
    for (size_t i = 1; i < count; i++) result *= numbers[i];
  else if (how == SUM_OF_SQUARES)
    for (size_t i = 1; i < count; i++) result += numbers[i] * numbers[i];
  else
    for (size_t i = 1; i < count; i++) result += numbers[i];
  /* As for +, a last number that cancels the others leaves exactly 0. */
  if (how == SUM && fabs(result) < fabs(numbers[count - 1]) * 0x1p-50) return 0;
  return how == AVERAGE ? result / (double)count : result;
}

static Value total(const Call *call) {
  if (call->has_only_numbers)
    return value_checked(fold(call->arguments, call->count, call->variant));
  Sample sample = gather(call, 0, call->count);
  if (sample.error != 0) return sample.error;
  if (sample.count == 0) return call->variant == AVERAGE ? value_error(ERR_DIV0) : 0;
  return value_checked(fold(sample.numbers, sample.count, call->variant));
}

enum { OF_SAMPLE = 1, AS_DEVIATION = 2 };

static Value variance(const Call *call) {
  Sample sample = gather(call, 0, call->count);
  size_t lost = call->variant & OF_SAMPLE;
  if (sample.error != 0) return sample.error;
  if (sample.count <= lost) return value_error(ERR_DIV0);
  double mean = fold(sample.numbers, sample.count, AVERAGE);
  for (size_t i = 0; i < sample.count; i++) sample.numbers[i] -= mean;
  double result =
      fold(sample.numbers, sample.count, SUM_OF_SQUARES) / (double)(sample.count - lost);
  return value_checked(call->variant & AS_DEVIATION ? sqrt(result) : result);
}

static int compare_numbers(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

enum { MEDIAN, PERCENTILE, QUARTILE, SMALL, LARGE };

/* The number at a place in sorted order, which may lie between two. */
static Value ranked(const Call *call) {
  Sample sample = gather(call, 0, call->variant == MEDIAN ? call->count : 1);
  if (sample.error != 0) return sample.error;
  double last = (double)sample.count - 1, given = call->variant == MEDIAN ? 0 : call->arguments[1];
  double places[] = {last / 2, given * last, trunc(given) / 4 * last, ceil(given) - 1,
                     last + 1 - ceil(given)};
  double place = places[call->variant], part = place - floor(place);
  if (!(place >= 0 && place <= last)) return value_error(ERR_NUM);
  qsort(sample.numbers, sample.count, sizeof *sample.numbers, compare_numbers);
  const double *below = sample.numbers + (size_t)place;
  return part > 0 ? value_checked(below[0] + part * (below[1] - below[0])) : below[0];
}

static Value rank(const Call *call) {
  Sample sample = gather(call, 1, 2);
  if (sample.error != 0) return sample.error;
  double own = call->arguments[0], place = 1;
  bool is_found = false, is_rising = call_optional(call, 2, 0) != 0;
  for (size_t i = 0; i < sample.count; i++) {
    is_found |= sample.numbers[i] == own;
    place += is_rising ? sample.numbers[i] < own : sample.numbers[i] > own;
  }
  return is_found ? place : value_error(ERR_NA);
}

enum { NUMBERS, FILLED, BLANK };

static bool is_counted(const Call *call, Value value) {
  if (call->variant == NUMBERS) return value_is_number(value);
  bool is_empty_text =
      value_kind(value) == VALUE_TEXT && calculator_text(call->calculator, value).length == 0;
  return value_kind(value) != VALUE_EMPTY && !(call->variant == BLANK && is_empty_text);
}

static Value count(const Call *call) {
  double found = 0, size = 0;
  for (uint32_t i = 0; i < call->count; i++) {
    Area area = call_area(call, i);
    size += (double)area.rows * area.columns;
    if (call->variant == NUMBERS && !call_is_range(call, i)) {
      found += value_is_number(formula_number(call->calculator, call->arguments[i]));
      continue;
    }
    for (uint32_t column = 0; column < area.filled_columns; column++)
      for (uint32_t row = 0; row < area.filled_rows; row++)
        found += is_counted(call, calculator_at(call->calculator, &area, row, column));
  }
  return call->variant == BLANK ? size - found : found;
}

static Value sum_of_products(const Call *call) {
  Area areas[MOST_ARGUMENTS];
  uint32_t rows = 0, columns = 0;
  for (uint32_t i = 0; i < call->count; i++) {
    if (value_is_error(call->arguments[i])) return call->arguments[i];
    areas[i] = call_area(call, i);
    if (areas[i].rows != areas[0].rows || areas[i].columns != areas[0].columns)
      return value_error(ERR_VALUE);
    if (areas[i].filled_rows > rows) rows = areas[i].filled_rows;
    if (areas[i].filled_columns > columns) columns = areas[i].filled_columns;
  }
  double sum = 0;
  for (uint32_t row = 0; row < rows; row++) {
    for (uint32_t column = 0; column < columns; column++) {
      double product = 1;
      for (uint32_t i = 0; i < call->count; i++) {
        Value value = calculator_at(call->calculator, &areas[i], row, column);
        if (value_is_error(value)) return value;
        product *= value_is_number(value) ? value : 0;
      }
      sum += product;
    }
  }
  return value_checked(sum);
}

const Function formula_statistics[] = {
    {"SUM", "*r", 1, total, .variant = SUM},
    {"AVERAGE", "*r", 1, total, .variant = AVERAGE},
    {"SUMSQ", "*r", 1, total, .variant = SUM_OF_SQUARES},
    {"PRODUCT", "*r", 1, total, .variant = PRODUCT},
    {"MIN", "*r", 1, total, MIN, .shortcut = OP_MIN},
    {"MAX", "*r", 1, total, MAX, .shortcut = OP_MAX},
    {"VAR", "*r", 1, variance, .variant = OF_SAMPLE},
    {"VAR.S", "*r", 1, variance, .variant = OF_SAMPLE},
    {"VARP", "*r", 1, .body = variance},
    {"VAR.P", "*r", 1, .body = variance},
    {"STDEV", "*r", 1, variance, .variant = OF_SAMPLE | AS_DEVIATION},
    {"STDEV.S", "*r", 1, variance, .variant = OF_SAMPLE | AS_DEVIATION},
    {"STDEVP", "*r", 1, variance, .variant = AS_DEVIATION},
    {"STDEV.P", "*r", 1, variance, .variant = AS_DEVIATION},
    {"MEDIAN", "*r", 1, ranked, .variant = MEDIAN},
    {"PERCENTILE", "rn", 2, ranked, .variant = PERCENTILE},
    {"PERCENTILE.INC", "rn", 2, ranked, .variant = PERCENTILE},
    {"QUARTILE", "rn", 2, ranked, .variant = QUARTILE},
    {"QUARTILE.INC", "rn", 2, ranked, .variant = QUARTILE},
    {"SMALL", "rn", 2, ranked, .variant = SMALL},
    {"LARGE", "rn", 2, ranked, .variant = LARGE},
    {"RANK", "nrb", 2, .body = rank},
    {"RANK.EQ", "nrb", 2, .body = rank},
    {"COUNT", "*r", 1, count, .variant = NUMBERS},
    {"COUNTA", "*r", 1, count, .variant = FILLED},
    {"COUNTBLANK", "r", 1, count, .variant = BLANK},
    {"SUMPRODUCT", "*a", 1, .body = sum_of_products},
    {0},
};
