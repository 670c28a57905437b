/* The map of a story: every distinct state that a play can be in, and the ways between them.
 *
 * No state holds any history, not even the count of steps. What happens on a way, as far as the log
 * listens, is its passage; few passages are distinct, and they are kept once. Questions about whole
 * plays are then passes of probability over the one map (spread.h), with no more calls on the
 * machine. States and passages are numbered breadth first, so the first way to each is a shortest.
 */
#pragma once

#include "base/pool.h"
#include "kernel/story/story.h"

#define MAP_END UINT32_MAX         /* where a way leads when the play is over */
#define MAP_NO_VARIABLE UINT32_MAX /* to follow none */

typedef struct {
  uint32_t to, passage;
  double probability;
} MapWay;

/* State 0 is a draw whose one option is to start. A choice beyond the step cap has no ways. */
typedef struct {
  uint32_t first_way, way_count;
  uint32_t parent, passage; /* the first way here */
  bool is_choice;
} MapState;

typedef struct {
  Story *story;
  uint32_t variable;
  MapState *states;
  MapWay *ways;
  Pool passages;
  uint32_t *origins; /* for each passage, the first state that it leaves */
  size_t state_count, way_count, state_capacity, way_capacity, origin_capacity;

  /* The states in an order in which every way leads forward, or NULL if there is none or if a play
   * can reach the step cap. */
  uint32_t *order;

  size_t budget; /* the bytes that are left */
} StoryMap;

/* Maps the entered case, for the marks that the log listens to and for one variable or none. A
 * passage opens with that variable's value before it, if there was one. Release the map whatever
 * this returns. */
BatchStatus map_explore(StoryMap *map, Story *story, uint32_t variable);

void map_release(StoryMap *map);

/* Says that the story does not fit its budget. */
BatchStatus map_too_large(const StoryMap *map);

typedef struct {
  const StoryEvent *events;
  size_t count;
} MapPassage;

static inline MapPassage map_passage(const StoryMap *map, uint32_t number) {
  size_t size = 0;
  const StoryEvent *events = pool_get(&map->passages, number, &size);
  return (MapPassage){events, size / sizeof *events};
}
