#include "numeric/equilibrium.h"

#include <check.h>
#include <math.h>

#include "base/rng.h"

enum { MOST = 40 };

static void assert_mix(const double *leads, size_t count, const double *expected) {
  double mix[MOST];
  ck_assert(equilibrium_mix(leads, count, mix));
  for (size_t i = 0; i < count; i++) ck_assert_double_eq_tol(mix[i], expected[i], 1e-12);
}

START_TEST(it_matches_games_solved_by_hand) {
  assert_mix((double[]){0, 3, -1, -3, 0, 1, 1, -1, 0}, 3, (double[]){0.2, 0.2, 0.6});
  assert_mix((double[]){0, 1e-9, -1e-9, 0}, 2, (double[]){1, 0});
}

START_TEST(of_several_mixes_it_gives_the_most_even) {
  assert_mix((double[9]){0}, 3, (double[]){1.0 / 3, 1.0 / 3, 1.0 / 3});
  const double two_rocks[] = {0, 0, -1, 1, 0, 0, -1, 1, 1, 1, 0, -1, -1, -1, 1, 0};
  assert_mix(two_rocks, 4, (double[]){1.0 / 6, 1.0 / 6, 1.0 / 3, 1.0 / 3});
  /* The first two tie, but the third gains unless the first is picked three times as often. */
  assert_mix((double[]){0, 0, 1, 0, 0, -3, -1, 3, 0}, 3, (double[]){0.75, 0.25, 0});
}

/* Leads of -1, 0 and 1 make many ties, which is where such methods fail. */
static void draw_leads(Rng *rng, size_t count, uint64_t levels, double *leads) {
  for (size_t a = 0; a < count; a++) {
    for (size_t b = 0; b <= a; b++) {
      double lead = a == b ? 0 : (double)rng_below(rng, 2 * levels + 1) / (double)levels - 1;
      leads[a * count + b] = lead;
      leads[b * count + a] = -lead;
    }
  }
}

START_TEST(no_option_gains_by_leaving_it) {
  for (uint64_t seed = 0; seed < 1500; seed++) {
    Rng rng = rng_stream(seed, 1);
    size_t count = 2 + (size_t)rng_below(&rng, seed % 10 == 0 ? MOST - 1 : 10);
    double leads[MOST * MOST], mix[MOST], sum = 0, least = 0, most_gain = 0;
    draw_leads(&rng, count, seed % 3 == 0 ? 1000 : seed % 3, leads);
    ck_assert(equilibrium_mix(leads, count, mix));
    for (size_t a = 0; a < count; a++) {
      double gain = 0;
      for (size_t b = 0; b < count; b++) gain += leads[a * count + b] * mix[b];
      most_gain = fmax(most_gain, gain);
      least = fmin(least, mix[a]);
      sum += mix[a];
    }
    ck_assert_msg(most_gain < 1e-9 && least == 0 && fabs(sum - 1) < 1e-12, "seed %d", (int)seed);
  }
}

void equilibrium_tests(TCase *tests) {
  tcase_add_test(tests, it_matches_games_solved_by_hand);
  tcase_add_test(tests, of_several_mixes_it_gives_the_most_even);
  tcase_add_test(tests, no_option_gains_by_leaving_it);
}
