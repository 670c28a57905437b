#include "flow_support.h"

enum { MOST_LEVELS = 2300, MOST_CASES = 300, MOST_WIDTH = 5 };

static double point[FLOW_DIFFICULTY + MOST_LEVELS];
static FlowIntent intents[MOST_LEVELS];
static Setting settings[MOST_CASES * MOST_WIDTH];

static void draw_game(Rng *rng, size_t levels, bool is_extreme) {
  for (size_t knob = 0; knob < FLOW_DIFFICULTY + levels; knob++)
    point[knob] = draw_flow_knob(rng, knob, is_extreme);
  for (size_t level = 0; level < levels; level++) intents[level] = draw_intent(rng);
}

/* Every metric, counted from the plain trace. */
static void count_plainly(const double *knobs, size_t levels, const FlowStep *base, double *all) {
  static FlowStep steps[MOST_LEVELS];
  flow_trace(knobs, levels, steps);
  memset(all, 0, FLOW_ABILITY * sizeof *all);
  all[FLOW_MAX_GAP] = all[FLOW_MIN_GAP] = (double)steps[0].gap;
  double run = 0;
  for (size_t level = 0; level < levels; level++) {
    FlowStep step = steps[level];
    all[FLOW_LEVEL_COUNT]++;
    all[FLOW_FLOW_COUNT] += step.zone == FLOW_IN_FLOW;
    all[FLOW_BORED_COUNT] += step.zone == FLOW_BORED;
    all[FLOW_ANXIOUS_COUNT] += step.zone == FLOW_ANXIOUS;
    all[FLOW_MAX_GAP] = fmax(all[FLOW_MAX_GAP], (double)step.gap);
    all[FLOW_MIN_GAP] = fmin(all[FLOW_MIN_GAP], (double)step.gap);
    run = flow_is_intended(intents[level], step.zone) ? 0 : run + 1;
    all[FLOW_UNINTENDED_COUNT] += run > 0;
    all[FLOW_LONGEST_UNINTENDED_RUN] = fmax(all[FLOW_LONGEST_UNINTENDED_RUN], run);
    all[FLOW_FLIPS] += step.zone != base[level].zone;
    all[FLOW_ABILITY + level] = (double)step.ability;
  }
  all[FLOW_PERMILLE] = floor(1000 * all[FLOW_FLOW_COUNT] / (double)levels);
}

static void expect_plain_results(size_t levels, size_t cases, size_t width, uint32_t first_metric,
                                 size_t metric_count) {
  static FlowStep base[MOST_LEVELS];
  static double all[FLOW_ABILITY + MOST_LEVELS];
  Batch batch = {.point = point,
                 .knob_count = FLOW_DIFFICULTY + levels,
                 .settings = settings,
                 .width = width,
                 .case_count = cases,
                 .exact = true,
                 .trial_count = 1,
                 .metric_count = metric_count};
  run_batch(flow_run, intents, &batch, first_metric);
  flow_trace(point, levels, base);
  for (size_t c = 0; c < cases; c++) {
    count_plainly(batch_enter_case(&batch, c), levels, base, all);
    expect_row(&batch, c, 0, all);
  }
  finish_batch(&batch);
}

START_TEST(a_trace_rounds_down_and_holds_the_ceiling) {
  const double knobs[] = {20, 3, 1, 10, 25, NAN, NAN, /* levels */ 9, 27, 50, 36, 15};
  const FlowStep expected[] = {{20, -11, FLOW_BORED}, /* -11 // 3 is -4 */
                               {17, 10, FLOW_IN_FLOW},
                               {21, 29, FLOW_ANXIOUS},
                               {25, 11, FLOW_ANXIOUS},
                               {25, -10, FLOW_IN_FLOW}};
  FlowStep steps[5];
  flow_trace(knobs, 5, steps);
  for (size_t level = 0; level < 5; level++) {
    ck_assert_int_eq(steps[level].ability, expected[level].ability);
    ck_assert_int_eq(steps[level].gap, expected[level].gap);
    ck_assert_int_eq(steps[level].zone, expected[level].zone);
  }
}
END_TEST

START_TEST(a_batch_equals_the_plain_trace) {
  for (uint64_t seed = 1; seed <= 300; seed++) {
    Rng rng = rng_stream(seed, 1);
    bool is_extreme = seed % 2 == 0;
    size_t levels = rng_int(&rng, 1, 60), cases = rng_int(&rng, 1, 70);
    size_t width = rng_int(&rng, 0, MOST_WIDTH);
    draw_game(&rng, levels, is_extreme);
    for (size_t i = 0; i < cases * width; i++) {
      uint32_t knob = rng_below(&rng, FLOW_DIFFICULTY + (rng_chance(&rng, 0.5) ? levels : 0));
      settings[i] = (Setting){knob, draw_flow_knob(&rng, knob, is_extreme)};
    }
    expect_plain_results(levels, cases, width, 0, FLOW_ABILITY + levels);
    expect_plain_results(levels, cases, width, seed % FLOW_ABILITY, 1);
  }
}
END_TEST

/* Lanes divide by multiplying, so try them where a quotient is about to change. */
START_TEST(lanes_divide_exactly_around_multiples_of_the_lag) {
  Rng rng = rng_stream(7, 1);
  for (int round = 0; round < 300; round++) {
    draw_game(&rng, 2, true);
    point[FLOW_ABILITY_START] = point[FLOW_LEARN_BONUS] = 0;
    point[FLOW_ABILITY_CAP] = NAN;
    point[FLOW_DIFFICULTY + 1] = FLOW_LARGEST_DIFFICULTY; /* so that maxGap shows the ability */
    int64_t lag = (int64_t)point[FLOW_LAG], most = FLOW_LARGEST_DIFFICULTY / lag - 1;
    for (size_t c = 0; c < 30; c++)
      settings[c] = (Setting){FLOW_DIFFICULTY, rng_int(&rng, -most, most) * lag + (int)(c % 3) - 1};
    expect_plain_results(2, 30, 1, FLOW_MAX_GAP, 2);
  }
}
END_TEST

/* Many single edits of a long game are resumed, not replayed. On flat and gently rising curves an
 * edited run may never rejoin the working point's; with no band, unintended runs span legs. */
START_TEST(resumed_edits_equal_the_plain_trace) {
  for (uint64_t seed = 0; seed < 18; seed++) {
    Rng rng = rng_stream(seed, 2);
    size_t levels = seed % 2 == 0 ? 2048 : rng_int(&rng, 2049, MOST_LEVELS), shape = seed % 3;
    bool is_extreme = seed >= 15;
    draw_game(&rng, levels, is_extreme);
    if (seed % 4 == 1) point[FLOW_LAG] = 70; /* more abilities than are remembered for a leg */
    if (seed % 5 == 2) point[FLOW_BAND] = 0;
    for (size_t level = 0; shape > 0 && level < levels; level++) {
      point[FLOW_DIFFICULTY + level] = shape == 1 ? 20 : floor(100.0 * level / levels);
      if (level % 500 != 0) intents[level] = (FlowIntent){FLOW_IN_FLOW, FLOW_IN_FLOW};
    }
    for (size_t c = 0; c < MOST_CASES; c++) {
      size_t level = c == 0 ? 0 : c == 1 ? levels - 1 : rng_below(&rng, levels);
      settings[c] = (Setting){FLOW_DIFFICULTY + level,
                              draw_knob(&rng, 3000, -1000000000, 1000000000, is_extreme)};
    }
    expect_plain_results(levels, MOST_CASES, 1, 0, FLOW_ABILITY);
  }
}
END_TEST

void flow_tests(TCase *tests) {
  tcase_add_test(tests, a_trace_rounds_down_and_holds_the_ceiling);
  tcase_add_test(tests, a_batch_equals_the_plain_trace);
  tcase_add_test(tests, lanes_divide_exactly_around_multiples_of_the_lag);
  tcase_add_test(tests, resumed_edits_equal_the_plain_trace);
}
