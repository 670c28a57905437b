#include <check.h>
#include <math.h>

#include "base/rng.h"

enum { DRAWS = 120000 };

/* Four standard errors: a seeded test that is off by more has found a fault. */
static void assert_share(double count, double probability) {
  ck_assert_double_eq_tol(count / DRAWS, probability,
                          4 * sqrt(probability * (1 - probability) / DRAWS));
}

/* From the state 1, 2, 3, 4, by the generator's definition: rotl(1 + 4, 23) + 1, and so on. */
START_TEST(the_generator_is_xoshiro) {
  Rng rng = {{1, 2, 3, 4}};
  ck_assert_uint_eq(rng_next(&rng), 41943041);
  ck_assert_uint_eq(rng_next(&rng), 58720359);
  ck_assert_uint_eq(rng_next(&rng), 3588806011781223);
}

START_TEST(neighbouring_streams_are_independent) {
  double pairs[2][6][6] = {0};
  for (uint64_t i = 0; i < DRAWS; i++) {
    Rng own = rng_stream(7, i), next_trial = rng_stream(7, i + 1), next_seed = rng_stream(8, i);
    uint64_t face = rng_below(&own, 6);
    pairs[0][face][rng_below(&next_trial, 6)]++;
    pairs[1][face][rng_below(&next_seed, 6)]++;
  }
  for (int i = 0; i < 72; i++) assert_share(pairs[i / 36][i / 6 % 6][i % 6], 1.0 / 36);
}

START_TEST(whole_numbers_reach_both_ends) {
  Rng rng = rng_stream(1, 1);
  double counts[3] = {0}, negatives = 0;
  for (int i = 0; i < DRAWS; i++) {
    counts[rng_int(&rng, -1, 1) + 1]++;
    negatives += rng_int(&rng, INT64_MIN, INT64_MAX) < 0;
  }
  for (int i = 0; i < 3; i++) assert_share(counts[i], 1.0 / 3);
  assert_share(negatives, 0.5);
}

START_TEST(normal_has_the_right_tails) {
  Rng rng = rng_stream(2, 1);
  double above = 0, below = 0;
  for (int i = 0; i < DRAWS; i++) {
    double value = rng_normal(&rng);
    above += value > 1.959964;
    below += value < -1;
  }
  assert_share(above, 0.025);
  assert_share(below, 0.158655);
}

START_TEST(a_weight_of_zero_is_never_drawn) {
  Rng rng = rng_stream(3, 1);
  double counts[5] = {0};
  for (int i = 0; i < DRAWS; i++) counts[rng_weighted(&rng, (double[]){0, 1, 0, 3, 0}, 5)]++;
  ck_assert_double_eq(counts[0] + counts[2] + counts[4], 0);
  assert_share(counts[1], 0.25);
}

void rng_tests(TCase *tests) {
  tcase_add_test(tests, the_generator_is_xoshiro);
  tcase_add_test(tests, neighbouring_streams_are_independent);
  tcase_add_test(tests, whole_numbers_reach_both_ends);
  tcase_add_test(tests, normal_has_the_right_tails);
  tcase_add_test(tests, a_weight_of_zero_is_never_drawn);
}
