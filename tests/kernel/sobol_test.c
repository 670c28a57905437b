#include <check.h>
#include <math.h>

#include "numeric/sobol.h"
#include "numeric/variance.h"

enum { SAMPLES = 16384 };

START_TEST(every_axis_fills_its_strata) {
  for (unsigned dimension = 0; dimension < SOBOL_DIMENSIONS; dimension += 31) {
    SobolAxis axis = sobol_axis(dimension, dimension);
    bool is_taken[SAMPLES] = {0};
    int taken = 0;
    for (uint32_t point = 0; point < SAMPLES; point++) {
      bool *stratum = &is_taken[(int)(sobol_coordinate(&axis, point) * SAMPLES)];
      taken += !*stratum;
      *stratum = true;
    }
    ck_assert_int_eq(taken, SAMPLES);
  }
}

static double ishigami(double x1, double x2, double x3) {
  return sin(x1) * (1 + 0.1 * x3 * x3 * x3 * x3) + 7 * sin(x2) * sin(x2);
}

/* The largest error in Ishigami's six analytic indices, with its knobs from position `first`. */
static double worst_error(unsigned first, uint64_t seed) {
  const double firsts[] = {0.3139052, 0.4424111, 0}, totals[] = {0.5575889, 0.4424111, 0.2436837};
  const double pi = 3.141592653589793;
  SobolAxis axes[6];
  Variance variances[3] = {0};
  for (unsigned i = 0; i < 6; i++) axes[i] = sobol_axis(2 * first + i, seed);
  for (uint32_t point = 0; point < SAMPLES; point++) {
    double x[6];
    for (int i = 0; i < 6; i++) x[i] = pi * (2 * sobol_coordinate(&axes[i], point) - 1);
    double a = ishigami(x[0], x[2], x[4]), b = ishigami(x[1], x[3], x[5]);
    for (int i = 0; i < 3; i++)
      variance_add(&variances[i], point, a, b,
                   ishigami(x[i == 0], x[2 + (i == 1)], x[4 + (i == 2)]));
  }
  double worst = 0;
  for (int i = 0; i < 3; i++) {
    SobolIndices found = variance_indices(&variances[i], 0.95);
    ck_assert(!isnan(found.first + found.total));
    worst = fmax(worst, fmax(fabs(found.first - firsts[i]), fabs(found.total - totals[i])));
  }
  return worst;
}

START_TEST(ishigami_is_close_for_nearly_every_seed) {
  int close = 0;
  for (uint64_t seed = 1; seed <= 100; seed++) close += worst_error(0, seed) <= 0.005;
  ck_assert_int_ge(close, 98);
}

START_TEST(late_knobs_are_sampled_well_too) {
  for (uint64_t seed = 1; seed <= 20; seed++) ck_assert_double_le(worst_error(253, seed), 0.02);
}

/* 0.02 is about the reach of the 95% intervals at this size. */
START_TEST(the_intervals_hold_wherever_the_knobs_stand) {
  int tried = 0, close = 0;
  for (unsigned first = 1; first + 3 <= SOBOL_DIMENSIONS / 2; first += 7, tried++)
    close += worst_error(first, 1) <= 0.02;
  ck_assert_int_ge(100 * close, 95 * tried);
}

void sobol_tests(TCase *tests) {
  tcase_add_test(tests, every_axis_fills_its_strata);
  tcase_add_test(tests, ishigami_is_close_for_nearly_every_seed);
  tcase_add_test(tests, late_knobs_are_sampled_well_too);
  tcase_add_test(tests, the_intervals_hold_wherever_the_knobs_stand);
}
