/* What lies ahead of a play once each choice of a map is settled, and where plays go. */
#pragma once

#include "count/loop.h"

/* What a passage means to the players. */
typedef struct {
  double payoff;
  bool is_step;
  bool is_banned; /* an option that may be picked only where there is no other */
} Stake;

/* Means over the plays that go on from a state. */
typedef struct {
  double runaway; /* the chance of gaining without limit, less that of losing without limit */
  double payoff;  /* still to come. It means nothing unless `runaway` is 0. */
  double unfinished;
  double steps; /* until the end, or until a loop that cannot be left */
} Worth;

/* Zero it to begin, but for the first four fields. */
typedef struct {
  Map *map;
  const Stake *stakes; /* for each passage */
  double endless;      /* what a play that never ends gets, in place of an ending's payoff */
  MapWork *work;

  /* For each state. */
  uint32_t *picks; /* the way that its chooser takes, from 0 */
  Worth *worths;
  uint32_t *places; /* LOOP_OUTSIDE, unless a function is working on it */

  PartsFinder finder;
  Parts parts;
  Loop loop;
  double *sums;
  size_t state_count, sum_capacity;
} Outlook;

/* Makes room for each state. Release the outlook whatever this returns. */
bool outlook_open(Outlook *outlook);

/* Gives its memory back to the map's budget. */
void outlook_release(Outlook *outlook);

static inline Worth outlook_of_way(const Outlook *outlook, const MapWay *way) {
  Worth worth = way->to == MAP_END ? (Worth){0} : outlook->worths[way->to];
  worth.payoff += outlook->stakes[way->passage].payoff;
  worth.steps += outlook->stakes[way->passage].is_step;
  return worth;
}

/* A state's worth, from those of the states that it leads to. */
Worth outlook_of_state(const Outlook *outlook, uint32_t state);

/* Finds the worths of a part's states, from their picks and the worths of the states beyond. */
MapStatus outlook_evaluate(Outlook *outlook, Part part);

/* Where the plays from state 0 go. A trap is a loop that they never leave. */
typedef struct {
  /* Room for each passage: how often a play takes it on average, outside traps; and the same with
   * only the plays that go on to end counted. */
  double *traffic, *finishing;
  uint32_t trap; /* the first state of a trap, one whose payoff runs away if any; or MAP_END */
} Flow;

/* Needs the worths of all states. */
MapStatus outlook_follow(Outlook *outlook, Flow *flow);

/* After outlook_follow, whether a state that plays reach lies in a trap. */
static inline bool outlook_is_trap(const Outlook *outlook, uint32_t state) {
  return outlook->finder.marks[state] == 0;
}
