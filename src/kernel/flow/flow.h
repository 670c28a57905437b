/* Flow: ability chases difficulty with a lag, and the gap between them puts each level in a zone.
 *
 *   gap[i]       = difficulty[i] - ability[i]
 *   ability[i+1] = min(ability[i] + gap[i] // lag + learnBonus, abilityCap)
 *
 * The knobs' limits (lag and learnBonus within 1e6, the others within 1e9, 1e6 levels) keep ability
 * within 2e12. The files named flow_*.h build on these rules. */
#pragma once

#include <math.h>

#include "base/arithmetic.h"
#include "kernel/batch.h"

enum {
  FLOW_ABILITY_START,
  FLOW_LAG,
  FLOW_LEARN_BONUS,
  FLOW_BAND,
  FLOW_ABILITY_CAP, /* may be unset */
  FLOW_PASS_OFFSET, /* these two shape the pass curve, which has no say in the zones */
  FLOW_PASS_SCALE,
  FLOW_DIFFICULTY, /* by level */
};

enum {
  FLOW_LEVEL_COUNT,
  FLOW_FLOW_COUNT,
  FLOW_BORED_COUNT,
  FLOW_ANXIOUS_COUNT,
  FLOW_PERMILLE,
  FLOW_MAX_GAP,
  FLOW_MIN_GAP,
  FLOW_UNINTENDED_COUNT,
  FLOW_LONGEST_UNINTENDED_RUN,
  FLOW_FLIPS,   /* levels whose zone differs from the working point's */
  FLOW_ABILITY, /* by level */
};

enum { FLOW_LARGEST_DIFFICULTY = 1000000000 };

typedef enum { FLOW_BORED = -1, FLOW_IN_FLOW, FLOW_ANXIOUS } FlowZone;

/* The zones that a level is meant to be in: flow alone, anxious for a peak, or up to flow for a
 * rest. */
typedef struct {
  FlowZone lowest, highest;
} FlowIntent;

typedef struct {
  int64_t start, lag, bonus, band, cap;
} FlowPlayer;

typedef struct {
  int64_t ability, gap;
  FlowZone zone;
} FlowStep;

/* The player that a case's knobs describe. Without a ceiling, `cap` is out of reach. */
static inline FlowPlayer flow_player(const double *knobs) {
  double cap = knobs[FLOW_ABILITY_CAP];
  return (FlowPlayer){.start = (int64_t)knobs[FLOW_ABILITY_START],
                      .lag = (int64_t)knobs[FLOW_LAG],
                      .bonus = (int64_t)knobs[FLOW_LEARN_BONUS],
                      .band = (int64_t)knobs[FLOW_BAND],
                      .cap = isnan(cap) ? INT64_C(1) << 52 : (int64_t)cap};
}

static inline FlowZone flow_zone(const FlowPlayer *player, int64_t gap) {
  return (FlowZone)((gap > player->band) - (gap < -player->band));
}

static inline bool flow_is_intended(FlowIntent intent, FlowZone zone) {
  return zone >= intent.lowest && zone <= intent.highest;
}

/* The player's ability after a level that was `gap` above it. */
static inline int64_t flow_learn(const FlowPlayer *player, int64_t ability, int64_t gap) {
  return lesser(ability + floor_divide(gap, player->lag) + player->bonus, player->cap);
}

/* The rules as written, one level at a time. */
void flow_trace(const double *knobs, size_t level_count, FlowStep *steps);

/* The same rules for many cases at once. `kernel` is a FlowIntent for each level. */
BatchStatus flow_run(void *kernel, Batch *batch);
