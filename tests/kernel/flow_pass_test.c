#include "flow_support.h"
#include "kernel/flow/pass.h"

static const PassCurve CURVES[] = {{10, 5}, {0, 0.01}, {-7, 0.6}, {3, 41.5}, {0, 400}};

START_TEST(the_default_curve_has_its_stated_rates) {
  ck_assert_int_eq(pass_permille(CURVES[0], 0), 881);
  ck_assert_int_eq(pass_permille(CURVES[0], 10), 500);
  ck_assert_int_eq(pass_permille(CURVES[0], -2000000000000), 1000);
  ck_assert_int_eq(pass_permille(CURVES[0], 2000000000000), 0);
}
END_TEST

START_TEST(the_table_agrees_with_the_formula) {
  const PassCurve widest = {-1e9, 1e8};
  PassCurve curve = _i < 5 ? CURVES[_i] : widest;
  double hardest[1000];
  pass_table(curve, hardest);
  for (int die = 0; die < 1000; die++) {
    ck_assert_int_lt(die, pass_permille(curve, (int64_t)hardest[die]));
    ck_assert_int_ge(die, pass_permille(curve, (int64_t)hardest[die] + 1));
  }
}
END_TEST

START_TEST(the_nearest_gap_is_what_a_scan_finds) {
  PassCurve curve = CURVES[_i];
  int64_t reach = (int64_t)(9 * curve.scale) + 20;
  for (int halves = 0; halves <= 2000; halves += curve.scale > 100 ? 25 : 1) {
    int64_t best = -reach;
    for (int64_t gap = -reach; gap <= reach; gap++) {
      int rate = pass_permille(curve, gap);
      if (rate == 1000 || abs(2 * rate - halves) < abs(2 * pass_permille(curve, best) - halves))
        best = gap;
    }
    ck_assert_int_eq(pass_nearest_gap(curve, halves / 2.0), best);
  }
}
END_TEST

void flow_pass_tests(TCase *tests) {
  tcase_add_test(tests, the_default_curve_has_its_stated_rates);
  tcase_add_loop_test(tests, the_table_agrees_with_the_formula, 0, 6);
  tcase_add_loop_test(tests, the_nearest_gap_is_what_a_scan_finds, 0, 5);
}
