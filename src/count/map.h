/* A map: every distinct state that a play can be in, and the ways between them.
 *
 * Its owner explores the rules, and hands over each state as bytes. States with equal bytes are
 * merged, so no state should hold any history, not even the count of steps. What happens on a way
 * is its passage: more bytes, which only the owner reads. Few passages are distinct, and they are
 * kept once. Questions about whole plays are then answered from the map, with no more calls on the
 * rules. States and passages are numbered from 0 in order of arrival, and plays begin in state 0.
 */
#pragma once

#include <signal.h>

#include "base/pool.h"

#define MAP_END UINT32_MAX /* where a way leads when the play is over */
#define MAP_FULL POOL_FULL /* in place of a number, once the budget is spent */

typedef enum {
  MAP_DONE,
  MAP_TOO_LARGE, /* for the budget */
  MAP_TOO_SLOW,  /* for the work that the budget allows */
  MAP_INTERRUPTED,
} MapStatus;

typedef struct {
  uint32_t to, passage;
  double probability;
} MapWay;

typedef struct {
  uint32_t first_way, way_count;
  uint32_t parent, passage; /* the first way here */
  uint8_t chooser;          /* the player who picks the way, from 1, or 0 for chance */
} MapState;

/* Zero it to begin, but for `budget`. */
typedef struct {
  MapState *states;
  MapWay *ways;
  Pool saved; /* the bytes of each state */
  Pool passages;
  size_t state_count, way_count, state_capacity, way_capacity;
  size_t budget; /* the bytes that are left */
} Map;

/* What a question may still spend. A map that fits may need a million passes, or a million steps.
 */
typedef struct {
  uint64_t ways;                            /* about how many more may be followed */
  const volatile sig_atomic_t *interrupted; /* or NULL */
} MapWork;

/* The number of the state with these bytes, or MAP_FULL. If it is new, it is added as `state`. */
uint32_t map_find_state(Map *map, const void *bytes, size_t size, MapState state);

/* The same for a state that has no bytes, and is merged with no other. */
uint32_t map_add_state(Map *map, MapState state);

/* Adds a way, if the budget has room. The ways of one state must be added one after another. */
bool map_add_way(Map *map, uint32_t from, MapWay way);

void map_release(Map *map);

/* The work that comes with a budget of so many bytes. */
static inline MapWork map_work(size_t budget, const volatile sig_atomic_t *interrupted) {
  enum { WAYS_PER_BYTE = 64 };
  return (MapWork){(uint64_t)budget * WAYS_PER_BYTE, interrupted};
}

/* Spends the work of following some ways, and says whether to go on. */
static inline MapStatus map_spend(MapWork *work, uint64_t ways) {
  work->ways -= ways < work->ways ? ways : work->ways;
  if (work->interrupted && *work->interrupted) return MAP_INTERRUPTED;
  return work->ways > 0 ? MAP_DONE : MAP_TOO_SLOW;
}
