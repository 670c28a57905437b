#include <check.h>
#include <math.h>

#include "base/rng.h"
#include "numeric/tally.h"

START_TEST(a_large_offset_costs_no_precision) {
  const double values[] = {1e12 + 1, 1e12 + 2, NAN, 1e12 + 3, 1e12 + 6};
  Tally total = tally_values(values, NULL, 2, 1), rest = tally_values(values + 2, NULL, 3, 1);
  tally_merge(&total, &rest);
  ck_assert_double_eq(total.count, 4);
  ck_assert_double_eq(tally_mean(&total), 1e12 + 3);
  ck_assert_double_eq(total.squares, 14);
}

START_TEST(differences_use_the_trials_defined_in_both) {
  Tally tally = tally_values((double[]){5, NAN, 2, NAN, 9}, (double[]){3, 1, 2, NAN, NAN}, 5, 1);
  ck_assert_double_eq(tally.count, 2);
  ck_assert_double_eq(tally_mean(&tally), 1);
  ck_assert_double_eq(tally.changed, 3);
}

START_TEST(other_confidences_match_the_tables) {
  ck_assert_double_eq_tol(normal_reach(0.99), 2.575829, 1e-6);
  ck_assert_double_eq_tol(normal_reach(0.5), 0.674490, 1e-6);
  ck_assert_double_eq_tol(student_t(1, 0.99), 63.657, 1e-3);
  ck_assert_double_eq_tol(student_t(2, 0.9), 2.920, 1e-3);
  ck_assert_double_eq_tol(student_t(9, 0.999), 4.781, 1e-3);
  ck_assert_double_eq_tol(student_t(120, 0.999), 3.373, 1e-3);
}
END_TEST

START_TEST(jackpots_are_counted_as_carriers_however_the_trials_are_cut) {
  double values[1000] = {[3] = 50, [40] = 50, [41] = 50, [900] = 50};
  Tally whole = tally_values(values, NULL, 1000, 1), merged = tally_values(values, NULL, 41, 1);
  Tally rest = tally_values(values + 41, NULL, 959, 1);
  tally_merge(&merged, &rest);
  ck_assert_double_eq_tol(tally_carriers(&whole), 4 * 0.996 / (0.992 * 0.992), 1e-9);
  ck_assert_double_eq_tol(tally_carriers(&merged), tally_carriers(&whole), 1e-9);
}
END_TEST

START_TEST(intervals_match_the_tables) {
  ck_assert_double_eq_tol(interval_wilson(16, 16, 0.95).low, 0.8064, 1e-4);
  ck_assert_double_eq(interval_wilson(16, 16, 0.95).high, 1);
  ck_assert_double_eq_tol(interval_wilson(81, 263, 0.95).low, 0.2553, 1e-4);
  ck_assert_double_eq_tol(interval_wilson(81, 263, 0.95).high, 0.3662, 1e-4);
  ck_assert_double_eq_tol(student_t(9, 0.95), 2.2622, 1e-3);
  ck_assert_double_eq_tol(student_t(30, 0.95), 2.0423, 1e-3);
  Tally one = tally_values((double[]){4}, NULL, 1, 1);
  ck_assert(isnan(tally_interval(&one, false, 0.95).low));
}

void tally_tests(TCase *tests) {
  tcase_add_test(tests, a_large_offset_costs_no_precision);
  tcase_add_test(tests, differences_use_the_trials_defined_in_both);
  tcase_add_test(tests, intervals_match_the_tables);
  tcase_add_test(tests, other_confidences_match_the_tables);
  tcase_add_test(tests, jackpots_are_counted_as_carriers_however_the_trials_are_cut);
}
