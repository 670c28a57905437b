#include <check.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "numeric/column.h"

static Column *column_of(const double *values, size_t length) {
  Column *column = malloc(sizeof *column + length * sizeof *values);
  column->length = length;
  memcpy(column->values, values, length * sizeof *values);
  return column;
}

START_TEST(numbers_are_short) {
  const struct {
    double value;
    const char *text;
  } cases[] = {{0, "0"},          {-0.0, "0"},
               {-7, "-7"},        {120, "120"},
               {0.1, "0.1"},      {0.1 + 0.2, "0.30000000000000004"},
               {1e300, "1e+300"}, {-WHOLE_LIMIT, "-9007199254740992"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    char text[NUMBER_TEXT_SIZE];
    ck_assert_uint_eq(number_format(cases[i].value, text), strlen(cases[i].text));
    ck_assert_str_eq(text, cases[i].text);
  }
}

START_TEST(numbers_read_back_exactly) {
  Rng rng = rng_stream(1, 1);
  for (int i = 0; i < 2000; i++) {
    double value = ldexp(rng_float(&rng) - 0.5, (int)rng_int(&rng, -80, 80));
    char text[NUMBER_TEXT_SIZE];
    number_format(value, text);
    ck_assert_double_eq(strtod(text, NULL), value);
  }
}

START_TEST(order_is_stable_with_the_missing_last) {
  Column *column = column_of((double[]){2, NAN, 1, 2, 1}, 5);
  uint32_t order[10];
  column_order(column, false, order);
  ck_assert_mem_eq(order, ((uint32_t[]){2, 4, 0, 3, 1}), 5 * sizeof *order);
  column_order(column, true, order);
  ck_assert_mem_eq(order, ((uint32_t[]){0, 3, 2, 4, 1}), 5 * sizeof *order);
  free(column);
}

START_TEST(cycle_repeats_runs) {
  Column *pattern = column_of((double[]){1, 2}, 2), *column = column_of((double[7]){0}, 7);
  column_cycle(column, pattern, 3);
  ck_assert_mem_eq(column->values, ((double[]){1, 1, 1, 2, 2, 2, 1}), 7 * sizeof(double));
  free(pattern);
  free(column);
}

void column_tests(TCase *tests) {
  tcase_add_test(tests, numbers_are_short);
  tcase_add_test(tests, numbers_read_back_exactly);
  tcase_add_test(tests, order_is_stable_with_the_missing_last);
  tcase_add_test(tests, cycle_repeats_runs);
}
