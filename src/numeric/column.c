#include "numeric/column.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "numeric/sort.h"

/* Most cells of a large report are whole, and snprintf would take most of the time to save it. */
static size_t format_whole(int64_t value, char *text) {
  size_t length = value < 0 ? 2 : 1;
  for (int64_t rest = value / 10; rest != 0; rest /= 10) length++;
  text[0] = '-';
  text[length] = '\0';
  char *digit = text + length;
  do {
    *--digit = (char)('0' + llabs(value % 10));
    value /= 10;
  } while (value != 0);
  return length;
}

size_t number_format(double value, char text[NUMBER_TEXT_SIZE]) {
  if (number_is_whole(value)) return format_whole((int64_t)value, text);
  for (int digits = 15;; digits++) {
    int length = snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, value);
    if (digits == 17 || strtod(text, NULL) == value) return (size_t)length;
  }
}

void column_cycle(Column *column, const Column *pattern, size_t run) {
  for (size_t row = 0, next = 0, left = run; row < column->length; row++) {
    column->values[row] = pattern->values[next];
    if (--left > 0) continue;
    left = run;
    if (++next == pattern->length) next = 0;
  }
}

typedef struct {
  const double *values;
  double sign;
} Ordering;

static bool row_before(uint32_t a, uint32_t b, void *context) {
  const Ordering *ordering = context;
  double x = ordering->values[a], y = ordering->values[b];
  return isnan(y) ? !isnan(x) : ordering->sign * x < ordering->sign * y;
}

void column_order(const Column *column, bool descending, uint32_t *order) {
  Ordering ordering = {column->values, descending ? -1 : 1};
  sort_stable(order, column->length, row_before, &ordering);
}
