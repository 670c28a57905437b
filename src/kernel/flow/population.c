#include "kernel/flow/career.h"

Population population_read(const double *knobs, const FlowIntent *intents, size_t level_count) {
  return (Population){
      .player = flow_player(knobs),
      .curve = pass_curve(knobs),
      .spread = knobs[POPULATION_SPREAD],
      .quit_after_failure = knobs[POPULATION_QUIT_AFTER_FAILURE],
      .quit_when_bored = knobs[POPULATION_QUIT_WHEN_BORED],
      .failure_bonus = (int64_t)knobs[POPULATION_FAILURE_BONUS],
      .max_attempts = (int64_t)knobs[POPULATION_MAX_ATTEMPTS],
      .ease = (int64_t)knobs[POPULATION_DYNAMIC_EASE],
      .tighten = (int64_t)knobs[POPULATION_DYNAMIC_TIGHTEN],
      .bound = knobs[POPULATION_DYNAMIC] != 0 ? (int64_t)knobs[POPULATION_DYNAMIC_BOUND] : 0,
      .difficulties = knobs + POPULATION_DIFFICULTY,
      .intents = intents,
      .level_count = level_count};
}

Member career_begin(const Population *population, Rng *rng) {
  int64_t offset = (int64_t)floor(population->spread * rng_normal(rng) + 0.5);
  uint64_t luck = rng_next(rng);
  return (Member){population->player.start + offset, 0, {(uint32_t)luck, (uint32_t)(luck >> 32)}};
}

void career_totals(Career career, double *metrics) {
  metrics[POPULATION_FINISHED] = career.end == CAREER_FINISHED;
  metrics[POPULATION_LOST_TO_FAILURE] = career.end == CAREER_FRUSTRATED;
  metrics[POPULATION_LOST_TO_BOREDOM] = career.end == CAREER_BORED;
  metrics[POPULATION_LEVELS_CLEARED] =
      (double)career.levels_reached - (career.end == CAREER_FRUSTRATED);
  metrics[POPULATION_TOTAL_ATTEMPTS] = (double)career.total_attempts;
}

double career_at_level(Career career, size_t series, size_t level, int64_t attempts) {
  if (series == POPULATION_ARRIVED) return level < career.levels_reached;
  if (level >= career.levels_reached) return NAN;
  CareerEnd end = level + 1 == career.levels_reached ? career.end : CAREER_FINISHED;
  if (series == POPULATION_FIRST_TRY) return attempts == 1 && end != CAREER_FRUSTRATED;
  if (series == POPULATION_ATTEMPTS) return (double)attempts;
  return series == POPULATION_QUIT ? end != CAREER_FINISHED : end == CAREER_BORED;
}

static void fail(const Population *population, Member *member) {
  int64_t practised = lesser(member->ability + population->failure_bonus, population->player.cap);
  member->ability = greater(member->ability, practised); /* a start above the ceiling is kept */
  member->shift = greater(member->shift - population->ease, -population->bound);
}

/* Returns how many attempts it took, and sets `end` if the player quit. */
static int64_t play_level(const Population *population, Member *member, size_t level,
                          CareerEnd *end) {
  for (int64_t attempt = 1;; attempt++) {
    int64_t gap = (int64_t)population->difficulties[level] + member->shift - member->ability;
    Roll roll = career_roll(member->luck[0], member->luck[1], level, attempt);
    if (roll.pass < pass_permille(population->curve, gap)) {
      member->ability = flow_learn(&population->player, member->ability, gap);
      if (attempt > 1) return attempt;
      member->shift = lesser(member->shift + population->tighten, population->bound);
      bool is_bored = flow_zone(&population->player, gap) == FLOW_BORED;
      if (is_bored && career_can_bore(population, level) && roll.quit < population->quit_when_bored)
        *end = CAREER_BORED;
      return attempt;
    }
    if (roll.quit < population->quit_after_failure || attempt == population->max_attempts) {
      *end = CAREER_FRUSTRATED;
      return attempt;
    }
    fail(population, member);
  }
}

void population_play(const Population *population, Rng *rng, double *metrics) {
  size_t levels = population->level_count;
  Member member = career_begin(population, rng);
  Career career = {CAREER_FINISHED, 0, 0};
  double *by_level = metrics + POPULATION_BY_LEVEL;
  for (size_t level = 0; level < levels; level++) {
    int64_t attempts = 0;
    if (career.end == CAREER_FINISHED) {
      attempts = play_level(population, &member, level, &career.end);
      career.levels_reached++;
      career.total_attempts += attempts;
    }
    for (size_t series = 0; series < POPULATION_SERIES_COUNT; series++)
      by_level[series * levels + level] = career_at_level(career, series, level, attempts);
  }
  career_totals(career, metrics);
}
