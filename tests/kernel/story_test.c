/* The analyses on a machine with chance in it, which the graph format has not. */
#include <check.h>
#include <math.h>

#include "base/memory.h"
#include "kernel/story/survey.h"
#include "kernel/story/walk.h"

/* The player walks away, or rolls a die until it shows at least the knob; a 6 wins. */
enum { WON = STORY_OWN_OUTCOMES, LOST, OUTCOMES, ROLLED = OUTCOMES, LEFT, REROLLED, MARKS };
enum { TRIALS = 20000 };

typedef struct {
  double least;
  uint8_t is_rolling;
} Dice;

static StoryStop stop_of(const Dice *dice) {
  static const uint32_t marks[] = {ROLLED, LEFT};
  return dice->is_rolling ? (StoryStop){STORY_CHANCE, .count = 6}
                          : (StoryStop){STORY_CHOICE, .count = 2, .marks = marks};
}

static void tune(void *self, const double *knobs, Batch *batch) {
  (void)batch;
  ((Dice *)self)->least = knobs[0];
}

static StoryStop start(void *self, StoryLog *log) {
  (void)log;
  ((Dice *)self)->is_rolling = false;
  return stop_of(self);
}

static StoryStop take(void *self, uint32_t option, StoryLog *log) {
  Dice *dice = self;
  if (dice->is_rolling ? option + 1 >= dice->least : option == 1)
    return (StoryStop){STORY_END, .outcome = option == 5 ? WON : LOST};
  if (dice->is_rolling) story_mark(log, REROLLED);
  dice->is_rolling = true;
  return stop_of(dice);
}

static size_t focus(void *self, const bool *kept, size_t budget) {
  (void)self, (void)kept, (void)budget;
  return 0;
}

static StoryState save(void *self) {
  return (StoryState){&((Dice *)self)->is_rolling, 1};
}

static StoryStop restore(void *self, StoryState state) {
  ((Dice *)self)->is_rolling = *(const uint8_t *)state.bytes;
  return stop_of(self);
}

static const StoryRules rules = {tune,           start,        take,
                                 .focus = focus, .save = save, .restore = restore};
static const StoryMetric metrics[] = {{STORY_SHARE, WON, 0},
                                      {STORY_SHARE, REROLLED, 0},
                                      {STORY_SHARE, STORY_STEP_CAP, 0},
                                      {STORY_STEPS, 0, 0}};
enum { METRICS = sizeof metrics / sizeof *metrics };

typedef struct {
  Dice dice;
  StoryPlayer player;
  bool marks[MARKS], no_variables[1];
  double knobs[1 + STORY_SHARED_KNOBS];
  Story story;
  Batch batch;
} Table;

static void lay(Table *table, double least) {
  static const uint32_t all[METRICS] = {0, 1, 2, 3};
  *table = (Table){.knobs = {least, 1, 0}};
  table->story = (Story){
      .machine = {&rules, &table->dice},
      .mark_count = MARKS,
      .outcome_count = OUTCOMES,
      .metrics = metrics,
      .players = &table->player,
      .budget = 1 << 20,
      .log = {.marks = table->marks, .variables = table->no_variables},
      .kept = table->no_variables,
  };
  table->batch = (Batch){.point = table->knobs,
                         .knobs = table->knobs,
                         .knob_count = 3,
                         .case_count = 1,
                         .metrics = all,
                         .metric_count = METRICS,
                         .first_trial = 1};
}

/* With 0 trials, exactly. */
static void assert_means(double least, size_t trials, const double *expected, double tolerance) {
  static double rows[TRIALS * METRICS];
  Table table;
  lay(&table, least);
  table.batch.exact = trials == 0;
  table.batch.trial_count = trials > 0 ? trials : 1;
  table.batch.rows = rows;
  ck_assert_int_eq(story_run(&table.story, &table.batch), BATCH_DONE);
  for (size_t metric = 0; metric < METRICS; metric++) {
    double sum = 0;
    for (size_t t = 0; t < table.batch.trial_count; t++) sum += rows[t * METRICS + metric];
    ck_assert_double_eq_tol(sum / (double)table.batch.trial_count, expected[metric], tolerance);
  }
  story_release(&table.story);
}

START_TEST(draws_may_loop_and_are_no_steps) {
  const double expected[] = {1.0 / 4, 1.0 / 3, 0, 1};
  assert_means(5, 0, expected, 1e-14);
  assert_means(5, TRIALS, expected, 4 * 0.5 / sqrt(TRIALS));
}
END_TEST

START_TEST(endless_draws_end_at_the_cap) {
  const double expected[] = {0, 0.5, 0.5, 1};
  assert_means(7, 0, expected, 1e-12);
  assert_means(7, 400, expected, 4 * 0.5 / sqrt(400));
}
END_TEST

START_TEST(a_witness_keeps_its_draws) {
  Table table;
  lay(&table, 5);
  Sighting sightings[MARKS];
  Survey survey = {.story = &table.story, .variable = MAP_NO_VARIABLE, .sightings = sightings};
  ck_assert_int_eq(story_survey(&survey, &table.batch), BATCH_DONE);
  ck_assert_uint_eq(sightings[STORY_DEAD_END].steps, SURVEY_NOWHERE);
  ck_assert_uint_eq(sightings[WON].steps, 1);

  SurveyMove draw = survey.moves[sightings[WON].last_move], choice = survey.moves[draw.previous];
  ck_assert(draw.is_draw && !choice.is_draw && choice.previous == SURVEY_NOWHERE);
  StoryRoute route = {&choice.option, &draw.option, 1, 1, 0, 0};
  ck_assert_uint_eq(story_replay(&table.story, &route).outcome, WON);
  memory_free(survey.moves);
  story_release(&table.story);
}
END_TEST

START_TEST(a_pool_numbers_strings_until_its_budget_is_spent) {
  enum { BUDGET = 100000 };
  Pool pool = {0};
  size_t budget = BUDGET;
  uint32_t count = 0;
  while (pool_add(&pool, &budget, &count, sizeof count) == count) count++;
  ck_assert(count > BUDGET / 50 && count < BUDGET / 16);
  for (uint32_t key = 0; key < count; key++) {
    size_t size = 0;
    ck_assert_mem_eq(pool_get(&pool, key, &size), &key, sizeof key);
  }
  budget += BUDGET;
  uint32_t early = 7;
  ck_assert_uint_eq(pool_add(&pool, &budget, &early, sizeof early), early);
  ck_assert_uint_eq(pool_add(&pool, &budget, &early, 0), count);
  pool_release(&pool, &budget);
  ck_assert_uint_eq(budget, 2 * (size_t)BUDGET);
}
END_TEST

void story_tests(TCase *tests) {
  tcase_add_test(tests, draws_may_loop_and_are_no_steps);
  tcase_add_test(tests, endless_draws_end_at_the_cap);
  tcase_add_test(tests, a_witness_keeps_its_draws);
  tcase_add_test(tests, a_pool_numbers_strings_until_its_budget_is_spent);
}
