/* Flow: ability chases difficulty with a lag, and the gap between them puts each level in a zone.
 *
 *   gap[i]       = difficulty[i] - ability[i]
 *   ability[i+1] = ability[i] + gap[i] // lag + learnBonus
 *
 * The knobs are all the data there is. Their limits (difficulties, abilityStart and flowBand within
 * 1e9, lag and learnBonus within 1e6, 1e6 levels) keep ability within 2e12. */
#pragma once

#include "kernel/batch.h"

enum { FLOW_ABILITY_START, FLOW_LAG, FLOW_LEARN_BONUS, FLOW_BAND, FLOW_DIFFICULTY /* by level */ };

enum {
  FLOW_LEVEL_COUNT,
  FLOW_FLOW_COUNT,
  FLOW_BORED_COUNT,
  FLOW_ANXIOUS_COUNT,
  FLOW_PERMILLE,
  FLOW_MAX_GAP,
  FLOW_MIN_GAP,
  FLOW_FLIPS,   /* levels whose zone differs from the working point's */
  FLOW_ABILITY, /* by level */
};

typedef enum { FLOW_BORED = -1, FLOW_IN_FLOW, FLOW_ANXIOUS } FlowZone;

typedef struct {
  int64_t ability, gap;
  FlowZone zone;
} FlowStep;

/* The rules as written, one level at a time. */
void flow_trace(const double *knobs, size_t level_count, FlowStep *steps);

/* The same rules for many cases at once. `kernel` is not used. */
BatchStatus flow_run(void *kernel, Batch *batch);
