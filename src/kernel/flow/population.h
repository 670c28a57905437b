/* A population: one trial is one player, who follows the rules of flow.h, passes each attempt with
 * the chance of flow_pass.h, and may quit.
 *
 * A player starts at abilityStart plus a rounded normal deviate times `spread`. Each attempt is at
 * the level's difficulty plus a shift, which only dynamic difficulty moves from 0.
 *
 *   After a failure, the player quits with the chance quitAfterFailure, or for certain at
 *   maxAttempts. Otherwise ability gains failureBonus, up to the ceiling, the shift falls by
 *   dynamicEase, and the player tries again.
 *
 *   After a win, ability follows the gap of that attempt. If it was the first, the shift rises by
 *   dynamicTighten, and if the level was also boring, and neither a rest nor the last, the player
 *   quits with the chance quitWhenBored.
 *
 * An attempt's luck depends on the player, the level and the attempt's number alone, so that two
 * cases stay paired even after they have taken different numbers of attempts. */
#pragma once

#include "kernel/flow/pass.h"

/* The knobs are flow's up to the difficulties, all set but for the ceiling, and then these. */
enum {
  POPULATION_SPREAD = FLOW_DIFFICULTY,
  POPULATION_FAILURE_BONUS,
  POPULATION_QUIT_AFTER_FAILURE,
  POPULATION_QUIT_WHEN_BORED,
  POPULATION_MAX_ATTEMPTS,
  POPULATION_DYNAMIC,
  POPULATION_DYNAMIC_EASE,
  POPULATION_DYNAMIC_TIGHTEN,
  POPULATION_DYNAMIC_BOUND,
  POPULATION_DIFFICULTY, /* by level */
};

enum {
  POPULATION_FINISHED,
  POPULATION_LOST_TO_FAILURE,
  POPULATION_LOST_TO_BOREDOM,
  POPULATION_LEVELS_CLEARED,
  POPULATION_TOTAL_ATTEMPTS,
  POPULATION_BY_LEVEL, /* then each of the following, for every level */
};

/* All but the first are not defined at a level that the player never reached. */
enum {
  POPULATION_ARRIVED,
  POPULATION_FIRST_TRY,
  POPULATION_ATTEMPTS,
  POPULATION_QUIT,
  POPULATION_QUIT_BORED,
  POPULATION_SERIES_COUNT,
};

/* One case, read from its knobs. */
typedef struct {
  FlowPlayer player;
  PassCurve curve;
  double spread, quit_after_failure, quit_when_bored;
  int64_t failure_bonus, max_attempts;
  int64_t ease, tighten, bound; /* the bound is 0 without dynamic difficulty */
  const double *difficulties;
  const FlowIntent *intents;
  size_t level_count;
} Population;

Population population_read(const double *knobs, const FlowIntent *intents, size_t level_count);

/* The rules as written, for one player. Fills in every metric. */
void population_play(const Population *population, Rng *rng, double *metrics);

/* The same rules for many players at once. `kernel` is a FlowIntent for each level. */
BatchStatus population_run(void *kernel, Batch *batch);
