#include <check.h>
#include <math.h>
#include <string.h>

#include "numeric/notation.h"

static Readings read_text(const char *text) {
  return notation_read(text, strlen(text));
}

static bool same(double a, double b) {
  return a == b || (isnan(a) && isnan(b));
}

static const struct {
  const char *text;
  double with_point, with_comma;
} CELLS[] = {
    {"0", 0, 0},
    {" -12 ", -12, -12},
    {"+.5", 0.5, NAN},
    {"12,5", NAN, 12.5},
    {"0,125", NAN, 0.125},
    {"1,250", 1250, 1.25},
    {"1.250", 1.25, 1250},
    {"1,234,567.5", 1234567.5, NAN},
    {"1 234,5", NAN, 1234.5},
    {"1'234", 1234, 1234},
    {"1,5E+03", NAN, 1500},
    {"7 %", 0.07, 0.07},
    {u8"\u2212\uFF11\uFF0E\uFF15", -1.5, NAN},
    {"0.30000000000000004", 0.1 + 0.2, NAN},
    {"", NAN, NAN},
    {"-", NAN, NAN},
    {"1 2", NAN, NAN},
    {"1.2.3", NAN, NAN},
    {"2026-01-02", NAN, NAN},
    {"1e", NAN, NAN},
    {"1e999", NAN, NAN},
    {"1e99999999999999999999", NAN, NAN},
    {u8"10\u00B2", NAN, NAN},
    {"1\xEF\xBC", NAN, NAN},
};

START_TEST(a_cell_is_read_with_both_marks) {
  Readings cell = read_text(CELLS[_i].text);
  ck_assert_msg(same(cell.with_point, CELLS[_i].with_point), "%s", CELLS[_i].text);
  ck_assert_msg(same(cell.with_comma, CELLS[_i].with_comma), "%s", CELLS[_i].text);
}

START_TEST(any_number_of_digits_is_read_or_refused) {
  char digits[200] = "";
  double expected = 1;
  for (size_t count = 1; count < sizeof digits; count++) {
    digits[count - 1] = count == 1 ? '1' : '0';
    Readings cell = read_text(digits);
    if (count <= 64) ck_assert_double_eq_tol(cell.with_point / expected, 1, 1e-14);
    ck_assert(notation_is_number(&cell) == (count <= 64));
    ck_assert(cell.is_code == (count > 16 && count <= 64));
    expected *= 10;
  }
}

static double settle(char delimiter, const char *neighbour, const char *text) {
  Habits habits = {.delimiter = delimiter};
  Readings other = read_text(neighbour), cell = read_text(text);
  notation_observe(&habits, &other);
  notation_observe(&habits, &cell);
  return notation_settle(&habits, &cell);
}

START_TEST(the_column_decides_before_the_delimiter) {
  ck_assert_double_eq(settle(',', "7", "1,250"), 1250);
  ck_assert_double_eq(settle(',', "0,5", "1,250"), 1.25);
  ck_assert_double_eq(settle(';', "0.5", "1,250"), 1250);
  ck_assert_double_eq(settle('\t', "2.500", "1.250"), 1.25);
  ck_assert_double_nan(settle('\t', "7", "1.250"));
  ck_assert_double_nan(settle(';', "7", "1,250"));
}

void notation_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_cell_is_read_with_both_marks, 0, sizeof CELLS / sizeof *CELLS);
  tcase_add_test(tests, any_number_of_digits_is_read_or_refused);
  tcase_add_test(tests, the_column_decides_before_the_delimiter);
}
