#include <check.h>
#include <stdlib.h>

#include "numeric/distribution.h"

static Distribution *create(size_t bins, size_t groups) {
  Distribution *distribution = calloc(1, distribution_size(groups));
  distribution->histogram = (Histogram){.most_bins = bins, .groups = groups};
  return distribution;
}

static void destroy(Distribution *distribution) {
  distribution_clear(distribution);
  free(distribution);
}

static double statistic_of(const Distribution *distribution, Statistic statistic,
                           const double *times) {
  double result = 0;
  ck_assert(distribution_statistics(distribution, &statistic, 1, times, 1, &result));
  return result;
}

static double percentile(const Distribution *distribution, double share) {
  return statistic_of(distribution, (Statistic){STATISTIC_PERCENTILE, share}, NULL);
}

START_TEST(few_distinct_values_give_exact_percentiles) {
  Distribution *values = create(512, 1);
  for (int i = 0; i < 2000; i++) distribution_add(values, i % 100 - 49, 1, 0);
  ck_assert_double_eq(percentile(values, 0.05), -45);
  ck_assert_double_eq(percentile(values, 0.5), 0);
  ck_assert_double_eq(percentile(values, 0.95), 45);
  destroy(values);
}

START_TEST(percentiles_survive_an_outlier_in_any_order) {
  enum { COUNT = 50000 };
  Distribution *forwards = create(512, 1), *backwards = create(512, DISTRIBUTION_GROUPS);
  static double draws[COUNT] = {1e100};
  Rng rng = rng_stream(5, 1);
  for (int i = 1; i < COUNT; i++) draws[i] = 100 + 10 * rng_normal(&rng);
  for (size_t i = 0; i < COUNT; i++) {
    distribution_add(forwards, draws[i], 1, 0);
    distribution_add(backwards, draws[COUNT - 1 - i], 1, i % DISTRIBUTION_GROUPS);
  }
  ck_assert_double_eq(percentile(forwards, 0.95), percentile(backwards, 0.95));
  ck_assert_double_eq_tol(percentile(forwards, 0.95), 116.449, 0.38); /* four standard errors */
  destroy(forwards);
  destroy(backwards);
}

/* The plain way is to add each trial as many times as its group was drawn. */
START_TEST(a_resample_equals_its_trials_written_out) {
  double times[2 * DISTRIBUTION_GROUPS], *second = times + DISTRIBUTION_GROUPS;
  Rng rng = rng_stream(6, 1);
  distribution_resample(&rng, times, 2);
  Distribution *grouped = create(4096, DISTRIBUTION_GROUPS), *plain = create(4096, 1);
  for (size_t trial = 0; trial < 1000; trial++) {
    double value = 1e9 + rng_normal(&rng);
    distribution_add(grouped, value, 1, trial % DISTRIBUTION_GROUPS);
    for (int i = 0; i < (int)second[trial % DISTRIBUTION_GROUPS]; i++)
      distribution_add(plain, value, 1, 0);
  }
  const Statistic all[] = {{STATISTIC_MEAN, 0}, {STATISTIC_SD, 0}, {STATISTIC_PERCENTILE, 0.9}};
  for (size_t i = 0; i < 3; i++)
    ck_assert_double_eq_tol(statistic_of(grouped, all[i], second),
                            statistic_of(plain, all[i], NULL), 1e-6);
  destroy(grouped);
  destroy(plain);
}

START_TEST(a_million_tiny_chances_add_up_to_the_last_digit) {
  Moments moments = {0};
  for (int i = 0; i < 1000000; i++) moments_add(&moments, i % 10 == 0, 1e-6);
  ck_assert_double_eq_tol(moments_mean(&moments), 0.1, 3e-17);
}

void distribution_tests(TCase *tests) {
  tcase_add_test(tests, few_distinct_values_give_exact_percentiles);
  tcase_add_test(tests, percentiles_survive_an_outlier_in_any_order);
  tcase_add_test(tests, a_resample_equals_its_trials_written_out);
  tcase_add_test(tests, a_million_tiny_chances_add_up_to_the_last_digit);
}
