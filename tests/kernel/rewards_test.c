#include <check.h>
#include <math.h>

#include "kernel/rewards/rewards.h"

typedef struct {
  double chance, from, step, pity;
} Rule;

static Schedule read_rule(Rule rule) {
  double knobs[] = {20, rule.chance, rule.from, rule.step, rule.pity}, room[5];
  Schedule schedule;
  ck_assert_pstr_eq(rewards_read(&schedule, REWARDS_VARIABLE_RATIO, knobs, 5, room), NULL);
  return schedule;
}

/* The rule as the manual words it. */
static double plain_chance(Rule rule, int n) {
  if (n == rule.pity) return 1;
  return fmin(1, rule.chance + (n >= rule.from ? rule.step * (n - rule.from + 1) : 0));
}

static Rule random_rule(Rng *rng) {
  Rule rule = {0.02 + rng_float(rng) / 2, NAN, NAN, NAN};
  if (rng_chance(rng, 0.6)) rule.from = (double)rng_int(rng, 1, 40), rule.step = rng_float(rng) / 5;
  if (rng_chance(rng, 0.5)) rule.pity = (double)rng_int(rng, 1, 60);
  if (!isnan(rule.pity) && rng_chance(rng, 0.2)) rule.chance = 0;
  return rule;
}

START_TEST(the_closed_forms_equal_a_walk_through_every_action) {
  enum { ACTIONS = 3000 };
  Rng rng = rng_stream(9, 1);
  for (int round = 0; round < 300; round++) {
    Rule rule = random_rule(&rng);
    Schedule schedule = read_rule(rule);
    double curve[ACTIONS], waiting = 1, mean = 0, worst = INFINITY, p50 = 1, p95 = 1, p99 = 1;
    double largest_error = 0;
    rewards_waiting(&schedule, 1, ACTIONS, curve);
    for (int n = 1; n <= ACTIONS; n++) {
      mean += n * waiting * plain_chance(rule, n);
      waiting *= 1 - plain_chance(rule, n);
      largest_error = fmax(largest_error, fabs(curve[n - 1] - waiting));
      p50 += waiting > 0.5, p95 += waiting > 0.05, p99 += waiting > 0.01;
      if (plain_chance(rule, n) == 1) worst = fmin(worst, n);
    }
    ck_assert_double_lt(largest_error, 1e-13);
    ck_assert_double_eq_tol(schedule.mean, mean, 1e-10);
    ck_assert_double_eq(schedule.percentiles[0], p50);
    ck_assert_double_eq(schedule.percentiles[1], p95);
    ck_assert_double_eq(schedule.percentiles[2], p99);
    ck_assert(schedule.worst == worst || (isinf(worst) && schedule.worst > ACTIONS));
  }
}
END_TEST

START_TEST(decimals_that_land_on_an_edge_count_as_on_it) {
  ck_assert_double_eq(read_rule((Rule){0.5, NAN, NAN, NAN}).percentiles[0], 1);
  ck_assert_double_eq(read_rule((Rule){0.9, NAN, NAN, NAN}).percentiles[2], 2);
  ck_assert_double_eq(read_rule((Rule){0.1, 2, 0.1, NAN}).worst, 10);
  ck_assert_double_eq(read_rule((Rule){0.7, 1, 0.1, NAN}).worst, 3);
  ck_assert_double_eq(read_rule((Rule){1, NAN, NAN, NAN}).worst, 1);
}
END_TEST

START_TEST(a_chance_of_one_in_a_billion_keeps_its_digits) {
  Schedule schedule = read_rule((Rule){1e-9, NAN, NAN, NAN});
  ck_assert_double_eq_tol(schedule.mean, 1e9, 1e-5);
  ck_assert_double_eq(schedule.percentiles[0], 693147181);
}
END_TEST

/* Kolmogorov's bound: the largest gap passes 2 / sqrt(trials) once in 1,500 times. */
START_TEST(played_waits_follow_the_exact_distribution) {
  enum { TRIALS = 100000, ACTIONS = 90 };
  const Rule rules[] = {{0.006, 74, 0.06, 90}, {0.03, NAN, NAN, NAN}, {0, 1, 0.01, NAN}};
  Schedule schedule = read_rule(rules[_i]);
  double exact[ACTIONS], seen[ACTIONS] = {0};
  rewards_waiting(&schedule, 1, ACTIONS, exact);
  for (uint64_t trial = 1; trial <= TRIALS; trial++) {
    Rng rng = rng_stream(1, trial);
    double actions = rewards_play(&schedule, &rng);
    for (int n = 1; n < actions && n <= ACTIONS; n++) seen[n - 1]++;
  }
  for (int n = 0; n < ACTIONS; n++)
    ck_assert_double_eq_tol(seen[n] / TRIALS, exact[n], 2 / sqrt(TRIALS));
}
END_TEST

void rewards_tests(TCase *tests) {
  tcase_add_test(tests, the_closed_forms_equal_a_walk_through_every_action);
  tcase_add_test(tests, decimals_that_land_on_an_edge_count_as_on_it);
  tcase_add_test(tests, a_chance_of_one_in_a_billion_keeps_its_digits);
  tcase_add_loop_test(tests, played_waits_follow_the_exact_distribution, 0, 3);
}
