/* Tight gaps: where every clean route on foot passes a point that is 0.6 units wide or less.
 *
 * A hitbox a little too wide for such a gap is sent through the level. Where it dies, bisection
 * finds the widest hitbox that gets by, and the narrowest point of its route is measured off the
 * grid. */
#pragma once

#include "kernel/dodge/search.h"

enum { TIGHT_WIDTH = 600, GAP_PATH_STEPS = 121 };

typedef struct {
  int64_t step, width;
  Point at;
  const Hazard *hazard;       /* one of those that make it */
  Point path[GAP_PATH_STEPS]; /* the widest route, with `step` in the middle */
} TightGap;

/* The most gaps that a level can have: they are at least half a second apart. */
size_t dodge_most_gaps(const DodgeLevel *level);

/* `walk` is the level's search on foot, which must have a route. `moves` has room for one. */
Problem dodge_find_gaps(const Search *walk, Move *moves, TightGap *gaps, size_t *count);
