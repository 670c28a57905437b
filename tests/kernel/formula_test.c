#include <check.h>
#include <stdlib.h>

#include "base/rng.h"
#include "kernel/formula/rounding.h"

static Span span(const char *text) {
  return (Span){text, strlen(text)};
}

START_TEST(a_value_keeps_its_kind_and_spoils_arithmetic) {
  for (ValueKind kind = VALUE_TEXT; kind <= VALUE_AREA; kind++) {
    Value value = value_make(kind, UINT32_MAX);
    ck_assert_int_eq(value_kind(value), kind);
    ck_assert_uint_eq(value_detail(value), UINT32_MAX);
    ck_assert(!isfinite(value * 0));
  }
  ck_assert_int_eq(value_kind(-0.0), VALUE_NUMBER);
  ck_assert_int_eq(value_kind(value_checked(INFINITY)), VALUE_ERROR);
}
END_TEST

START_TEST(a_spelled_number_reads_back_to_15_digits) {
  Rng rng = rng_stream(1, 1);
  for (int i = 0; i < 20000; i++) {
    char room[SPELLED_NUMBER_SIZE + 1];
    double number =
        (rng_float(&rng) - 0.5) * pow(10, (double)rng_int(&rng, i % 2 == 0 ? -300 : -25, 25));
    room[span_of_number(number, room).length] = '\0';
    ck_assert_double_le(fabs(strtod(room, NULL) - number), fabs(number) * 6e-15);
  }
}
END_TEST

START_TEST(thousandths_round_as_they_do_on_paper) {
  for (int thousandths = 0; thousandths < 50000; thousandths++) {
    int nearest = (thousandths + 5) / 10, up = (thousandths + 9) / 10, down = thousandths / 10;
    double number = -thousandths / 1000.0;
    if (round_digits(number, 2, NEAREST) != -nearest / 100.0 ||
        round_digits(number, 2, AWAY_FROM_ZERO) != -up / 100.0 ||
        round_digits(number, 2, TOWARDS_ZERO) != -down / 100.0)
      ck_abort_msg("%.3f", number);
  }
}
END_TEST

START_TEST(patterns_match_characters_in_any_case) {
  ck_assert(span_matches(span("Огонь 火"), span("оГ*ь ?")));
  ck_assert(span_matches(span("aab"), span("*ab")));
  ck_assert(span_matches(span("a*"), span("a~*")));
  ck_assert(!span_matches(span("ab"), span("a~*")));
  ck_assert(!span_matches(span("火"), span("???")));
  ck_assert(span_matches(span(""), span("**")));
}
END_TEST

void formula_tests(TCase *tests) {
  tcase_add_test(tests, a_value_keeps_its_kind_and_spoils_arithmetic);
  tcase_add_test(tests, a_spelled_number_reads_back_to_15_digits);
  tcase_add_test(tests, thousandths_round_as_they_do_on_paper);
  tcase_add_test(tests, patterns_match_characters_in_any_case);
}
