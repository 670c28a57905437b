/* The strongly connected parts of a map: the largest sets of states that all lead to one another.
 * A play that has left a part never comes back, so parts can be solved one at a time. */
#pragma once

#include "count/map.h"

/* The ways that a play may take from a state. With `picks`, a chooser takes only the one picked. */
typedef struct {
  const MapWay *first, *end;
} Ways;

static inline Ways ways_from(const Map *map, const uint32_t *picks, uint32_t state) {
  const MapState *from = &map->states[state];
  const MapWay *first = map->ways + from->first_way;
  if (picks && from->chooser != 0) return (Ways){first + picks[state], first + picks[state] + 1};
  return (Ways){first, first + from->way_count};
}

/* A list of parts, in which each comes after all that it leads to. Within a part, too, most ways
 * lead to earlier states. Zero it to begin. */
typedef struct {
  uint32_t *states, *ends;
  size_t state_count, count, state_capacity, capacity;
} Parts;

typedef struct {
  uint32_t *states;
  size_t count;
} Part;

static inline Part parts_get(const Parts *parts, size_t number) {
  size_t first = number > 0 ? parts->ends[number - 1] : 0;
  return (Part){parts->states + first, parts->ends[number] - first};
}

typedef struct PartsVisit PartsVisit;

/* Working memory, for any number of lists. Zero it to begin, but for `marks`. */
typedef struct {
  uint32_t *marks; /* for each state; 0 until it is listed. Zero a mark to list its state again. */
  uint32_t *waiting;
  PartsVisit *path;
  size_t waiting_capacity, path_capacity;
} PartsFinder;

/* Adds the parts that `start` leads to through states not yet listed. False if they do not fit. */
bool parts_find(Parts *parts, PartsFinder *finder, Map *map, const uint32_t *picks, uint32_t start);

/* These give their memory back to the budget. */
void parts_release(Parts *parts, size_t *budget);
void parts_release_finder(PartsFinder *finder, size_t *budget);
