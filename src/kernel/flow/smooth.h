/* Smoothing: a small edit of a level table that puts every player in the intended zones.
 *
 * It goes level by level, and keeps a spread of drafts: for each range of abilities, the few that
 * got there with the least change. Costly drafts far from the best one stay in, since a locked
 * level ahead may need a long ramp. It is a search, so finding no edit does not prove there is
 * none. Where no draft suits every player, it gives that level up and goes on. */
#pragma once

#include "kernel/flow/flow.h"

enum { SMOOTH_MOST_PLAYERS = 24 };

typedef struct {
  const FlowPlayer *players;
  size_t player_count; /* at least 1 */
  const double *difficulties;
  const FlowIntent *intents;
  const bool *is_locked;
  size_t level_count;
  const volatile sig_atomic_t *interrupted;
} Smoothing;

/* Fills `edited` with a difficulty for each level. None goes below 0, unless the table has such
 * levels already. Returns false if it was interrupted or ran out of memory. */
bool flow_smooth(const Smoothing *problem, double *edited);
