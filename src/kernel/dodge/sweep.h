/* Collision. In a tick a hazard sweeps its whole move, so nothing fast passes through the player.
 * The simulation and the search both ask `sweep_span`, which is why their verdicts agree. */
#pragma once

#include "kernel/dodge/level.h"

/* Where the centre of a hitbox is hurt: a rounded box, dragged from one place to another. */
typedef struct {
  Point from, to, half;
  int64_t radius;
  Point lowest, highest; /* its bounds, which are themselves safe */
} Sweep;

/* The whole numbers from `first` to `last`; none if `first` is the greater. */
typedef struct {
  int64_t first, last;
} Span;

static inline bool hazard_is_live(const Hazard *hazard, int64_t tick) {
  return hazard->first_tick <= tick && tick < hazard->end_tick;
}

/* The hazard's centre as `tick` begins. Until it hurts, it waits at `from`. */
Point hazard_centre(const Hazard *hazard, int64_t tick);

/* What the hazard covers in `ticks` ticks from `tick`, for a hitbox of radius `hitbox`. */
Sweep hazard_sweep(const Hazard *hazard, int64_t tick, int64_t ticks, int64_t hitbox);

/* The x that are hurt at height `y`. Touching is safe. */
Span sweep_span(const Sweep *sweep, int64_t y);

/* Whether a hitbox of radius `hitbox` at `point` is hurt in `tick`. */
bool hazard_hurts(const Hazard *hazard, int64_t tick, Point point, int64_t hitbox);

/* The first hazard for which it is, or NULL. */
const Hazard *dodge_strike(const DodgeLevel *level, int64_t tick, Point point, int64_t hitbox);

/* The radius, up to `most`, of the largest hitbox at `point` that is inside the arena and safe. */
int64_t dodge_room(const DodgeLevel *level, int64_t tick, Point point, int64_t most);
