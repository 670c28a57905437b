/* The population for many players at once. Whether an attempt passes is a coin toss, and a
 * processor that must guess it spends most of its time on wrong guesses. So each lane holds a
 * player, at whatever level they have reached; all make one attempt, with no branch; and a lane
 * whose player is done takes the next. */

#include "base/memory.h"
#include "kernel/flow/career.h"
#include "kernel/flow/vector.h"

enum { LANES = 32, STEPS_AT_ONCE = 4096 };

/* What an attempt led to, where that needs a look. */
enum { GOES_ON, FINISHES, GIVES_UP, MAY_DRIFT_OFF };

typedef struct {
  double ability[LANES], shift[LANES], total_attempts[LANES];
  int32_t level[LANES], attempt[LANES];
  uint32_t luck[2][LANES];
  /* The rest is of the attempt at hand. */
  int32_t pass_die[LANES];
  double quit_die[LANES], difficulty[LANES], hardest_gap[LANES], event[LANES];
} Lanes;

typedef struct {
  Lanes lanes;
  size_t trials[LANES]; /* which each lane plays; one past the batch's last plays for nothing */
  size_t started, done;
  Population population;
  double hardest_gaps[1000]; /* from pass_table */
  int32_t *attempts;         /* [level][lane], or NULL if no metric by level is wanted */
} Crowd;

ONE_LANE void roll_lane(Lanes *lanes, size_t lane) {
  Roll roll = career_roll(lanes->luck[0][lane], lanes->luck[1][lane], lanes->level[lane],
                          lanes->attempt[lane]);
  lanes->pass_die[lane] = roll.pass;
  lanes->quit_die[lane] = roll.quit;
}

/* The part of an attempt that reads tables, which vector units do badly. */
ONE_LANE void look_up(Crowd *crowd, size_t lane) {
  Lanes *lanes = &crowd->lanes;
  lanes->difficulty[lane] = crowd->population.difficulties[lanes->level[lane]];
  lanes->hardest_gap[lane] = crowd->hardest_gaps[lanes->pass_die[lane]];
}

/* A case's rules as doubles. */
typedef struct {
  double per_lag, middle, bonus, band, cap, failure_bonus, ease, tighten, bound;
  double quit_after_failure, quit_when_bored, max_attempts, level_count;
} Rules;

static Rules read_rules(const Population *population) {
  FlowPlayer player = population->player;
  return (Rules){.per_lag = 1.0 / player.lag,
                 .middle = (player.lag - 1) / 2.0,
                 .bonus = player.bonus,
                 .band = player.band,
                 .cap = player.cap,
                 .failure_bonus = population->failure_bonus,
                 .ease = population->ease,
                 .tighten = population->tighten,
                 .bound = population->bound,
                 .quit_after_failure = population->quit_after_failure,
                 .quit_when_bored = population->quit_when_bored,
                 .max_attempts = population->max_attempts,
                 .level_count = population->level_count};
}

/* Works out both a win and a failure, and keeps one. */
ONE_LANE void attempt_lane(Lanes *restrict lanes, size_t lane, Rules rules) {
  double ability = lanes->ability[lane], shift = lanes->shift[lane], quit = lanes->quit_die[lane];
  double level = lanes->level[lane], attempt = lanes->attempt[lane];
  double gap = lanes->difficulty[lane] + shift - ability;
  bool wins = gap <= lanes->hardest_gap[lane];

  double learned = ability + rules.bonus + lane_divide(gap, rules.per_lag, rules.middle);
  double practised = lane_max(ability, lane_min(ability + rules.failure_bonus, rules.cap));
  double tightened = lane_min(shift + (attempt == 1 ? rules.tighten : 0), rules.bound);
  double eased = lane_max(shift - rules.ease, -rules.bound);
  bool drifts = (attempt == 1) & (-gap > rules.band) & (quit < rules.quit_when_bored);
  bool gives_up = (quit < rules.quit_after_failure) | (attempt == rules.max_attempts);
  double after_win = level + 1 == rules.level_count ? FINISHES : drifts ? MAY_DRIFT_OFF : 0.0;

  lanes->event[lane] = wins ? after_win : gives_up ? GIVES_UP : 0.0;
  lanes->ability[lane] = wins ? lane_min(learned, rules.cap) : practised;
  lanes->shift[lane] = wins ? tightened : eased;
  lanes->level[lane] = (int32_t)(level + (wins ? 1.0 : 0.0));
  lanes->attempt[lane] = (int32_t)(1 + (wins ? 0.0 : attempt));
  lanes->total_attempts[lane]++;
}

/* Plays until some lane has an event, or long enough that the caller should look for Ctrl-C. */
static VECTORISED(play_on, (Crowd * crowd, Rules rules), (crowd, rules)) {
  int events = 0;
  for (int step = 0; step < STEPS_AT_ONCE && events == 0; step++) {
    for (size_t lane = 0; lane < LANES; lane++) roll_lane(&crowd->lanes, lane);
    for (size_t lane = 0; lane < LANES; lane++) look_up(crowd, lane);
    for (size_t lane = 0; crowd->attempts && lane < LANES; lane++)
      crowd->attempts[crowd->lanes.level[lane] * LANES + lane] = crowd->lanes.attempt[lane];
    for (size_t lane = 0; lane < LANES; lane++) attempt_lane(&crowd->lanes, lane, rules);
    for (size_t lane = 0; lane < LANES; lane++) events |= (int)crowd->lanes.event[lane];
  }
}

static void start_next(Crowd *crowd, size_t lane, Batch *batch) {
  Member member = {0};
  if (crowd->started < batch->trial_count) {
    Rng rng = batch_enter_trial(batch, crowd->started);
    member = career_begin(&crowd->population, &rng);
  }
  Lanes *lanes = &crowd->lanes;
  lanes->ability[lane] = (double)member.ability;
  lanes->luck[0][lane] = member.luck[0];
  lanes->luck[1][lane] = member.luck[1];
  lanes->shift[lane] = lanes->total_attempts[lane] = lanes->level[lane] = 0;
  lanes->attempt[lane] = 1;
  crowd->trials[lane] = crowd->started++;
}

static void store(const Crowd *crowd, size_t lane, Career career, const Batch *batch, double *row) {
  uint32_t levels = crowd->population.level_count;
  double totals[POPULATION_BY_LEVEL];
  career_totals(career, totals);
  for (size_t i = 0; i < batch->metric_count; i++) {
    uint32_t metric = batch->metrics[i], cell = metric - POPULATION_BY_LEVEL;
    if (metric < POPULATION_BY_LEVEL)
      row[i] = totals[metric];
    else if (crowd->attempts)
      row[i] = career_at_level(career, cell / levels, cell % levels,
                               crowd->attempts[cell % levels * LANES + lane]);
  }
}

static void follow_event(Crowd *crowd, size_t lane, Batch *batch, size_t c) {
  static const CareerEnd ends[] = {
      [FINISHES] = CAREER_FINISHED, [GIVES_UP] = CAREER_FRUSTRATED, [MAY_DRIFT_OFF] = CAREER_BORED};
  int event = (int)crowd->lanes.event[lane];
  size_t reached = crowd->lanes.level[lane] + (event == GIVES_UP); /* a win has moved on already */
  if (event == GOES_ON) return;
  if (event == MAY_DRIFT_OFF && !career_can_bore(&crowd->population, reached - 1)) return;
  if (crowd->trials[lane] < batch->trial_count) {
    Career career = {ends[event], reached, (int64_t)crowd->lanes.total_attempts[lane]};
    store(crowd, lane, career, batch, batch_row(batch, c, crowd->trials[lane]));
    crowd->done++;
  }
  start_next(crowd, lane, batch);
}

static void enter_case(Crowd *crowd, Population population) {
  PassCurve old = crowd->population.curve, curve = population.curve;
  crowd->population = population;
  crowd->started = crowd->done = 0;
  if (old.offset != curve.offset || old.scale != curve.scale)
    pass_table(curve, crowd->hardest_gaps);
}

static BatchStatus run_cases(Crowd *crowd, const FlowIntent *intents, Batch *batch) {
  size_t levels = batch->knob_count - POPULATION_DIFFICULTY;
  for (size_t c = 0; c < batch->case_count; c++) {
    enter_case(crowd, population_read(batch_enter_case(batch, c), intents, levels));
    Rules rules = read_rules(&crowd->population);
    for (size_t lane = 0; lane < LANES; lane++) start_next(crowd, lane, batch);
    while (crowd->done < batch->trial_count) {
      if (batch_is_interrupted(batch)) return BATCH_INTERRUPTED;
      play_on(crowd, rules);
      for (size_t lane = 0; lane < LANES; lane++) follow_event(crowd, lane, batch, c);
    }
  }
  return BATCH_DONE;
}

BatchStatus population_run(void *kernel, Batch *batch) {
  size_t levels = batch->knob_count - POPULATION_DIFFICULTY;
  bool is_dynamic = batch->point[POPULATION_DYNAMIC] != 0;
  batch_use(batch, 0, is_dynamic ? POPULATION_DIFFICULTY : POPULATION_DYNAMIC_EASE);
  batch_use(batch, POPULATION_DIFFICULTY, levels);

  _Alignas(64) Crowd crowd = {0};
  if (batch_wants(batch, POPULATION_BY_LEVEL, POPULATION_SERIES_COUNT * levels)) {
    crowd.attempts = memory_zeroed(LANES * levels, sizeof *crowd.attempts);
    if (!crowd.attempts) return batch_out_of_memory(batch);
  }
  BatchStatus status = run_cases(&crowd, kernel, batch);
  memory_free(crowd.attempts);
  return status;
}
