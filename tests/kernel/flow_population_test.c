#include "flow_support.h"
#include "kernel/flow/career.h"

enum { MOST_LEVELS = 25, CASES = 3, WIDTH = 2 };
enum { MOST_METRICS = POPULATION_BY_LEVEL + POPULATION_SERIES_COUNT * MOST_LEVELS };

static double draw_population_knob(Rng *rng, size_t knob, bool is_extreme) {
  const double chances[] = {0, 0.02, 0.3, 1};
  switch (knob) {
  case POPULATION_SPREAD:
    return draw_knob(rng, 9, 0, 100000000, is_extreme);
  case POPULATION_FAILURE_BONUS:
    return draw_knob(rng, 3, 0, 1000000, is_extreme);
  case POPULATION_QUIT_AFTER_FAILURE:
  case POPULATION_QUIT_WHEN_BORED:
    return chances[rng_below(rng, 4)];
  case POPULATION_MAX_ATTEMPTS:
    return (double)rng_int(rng, 1, 60);
  case POPULATION_DYNAMIC:
    return rng_chance(rng, 0.5);
  case POPULATION_DYNAMIC_EASE:
  case POPULATION_DYNAMIC_TIGHTEN:
  case POPULATION_DYNAMIC_BOUND:
    return draw_knob(rng, 8, 0, 1000000000, is_extreme);
  default:
    return draw_flow_knob(rng, knob, is_extreme);
  }
}

START_TEST(a_crowd_equals_its_players_one_by_one) {
  double point[POPULATION_DIFFICULTY + MOST_LEVELS], all[MOST_METRICS];
  FlowIntent intents[MOST_LEVELS];
  Setting settings[CASES * WIDTH];
  for (uint64_t seed = 1; seed <= 300; seed++) {
    Rng rng = rng_stream(seed, 0);
    size_t levels = rng_int(&rng, 1, MOST_LEVELS), knobs = POPULATION_DIFFICULTY + levels;
    bool is_extreme = seed % 3 == 0;
    for (size_t knob = 0; knob < knobs; knob++)
      point[knob] = draw_population_knob(&rng, knob, is_extreme);
    for (size_t level = 0; level < levels; level++) intents[level] = draw_intent(&rng);
    for (size_t i = 0; i < CASES * WIDTH; i++) {
      uint32_t knob = rng_below(&rng, knobs);
      settings[i] = (Setting){knob, draw_population_knob(&rng, knob, is_extreme)};
    }
    size_t by_level = seed % 5 == 0 ? 0 : POPULATION_SERIES_COUNT * levels;
    Batch batch = {.point = point,
                   .knob_count = knobs,
                   .settings = settings,
                   .width = WIDTH,
                   .case_count = CASES,
                   .trial_count = rng_int(&rng, 1, 90),
                   .metric_count = POPULATION_BY_LEVEL + by_level,
                   .seed = seed,
                   .first_trial = 1};
    run_batch(population_run, intents, &batch, 0);
    for (size_t c = 0; c < CASES; c++) {
      Population population = population_read(batch_enter_case(&batch, c), intents, levels);
      for (size_t t = 0; t < batch.trial_count; t++) {
        Rng stream = batch_enter_trial(&batch, t);
        population_play(&population, &stream, all);
        expect_row(&batch, c, t, all);
      }
    }
    finish_batch(&batch);
  }
}
END_TEST

/* Chi-squared over 10 x 10 cells, for dice that a player meets one after another. With 99 degrees
 * of freedom its mean is 99 and its standard deviation 14. */
START_TEST(neighbouring_dice_are_even_and_independent) {
  enum { PLAYERS = 2000, LEVELS = 100 };
  double cells[10][10] = {0}, expected = PLAYERS * LEVELS / 100.0, sum = 0;
  Rng rng = rng_stream(1, 1);
  for (int player = 0; player < PLAYERS; player++) {
    uint64_t luck = rng_next(&rng);
    for (uint32_t level = 0; level < 2 * LEVELS; level += 2) {
      Roll roll = career_roll(luck, luck >> 32, level, 1);
      const int others[] = {(int)(10 * roll.quit),
                            career_roll(luck, luck >> 32, level, 2).pass / 100,
                            career_roll(luck, luck >> 32, level + 1, 1).pass / 100};
      cells[roll.pass / 100][others[_i]]++;
    }
  }
  for (int cell = 0; cell < 100; cell++) sum += pow(cells[cell / 10][cell % 10] - expected, 2);
  ck_assert_double_eq_tol(sum / expected, 99, 4 * 14);
}
END_TEST

void flow_population_tests(TCase *tests) {
  tcase_add_test(tests, a_crowd_equals_its_players_one_by_one);
  tcase_add_loop_test(tests, neighbouring_dice_are_even_and_independent, 0, 3);
}
