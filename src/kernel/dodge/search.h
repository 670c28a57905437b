/* The fewest hits for a player who knows everything, and a route that takes them.
 *
 * The search goes through the level step by step with every place at which a vulnerable player can
 * be, sorted into fronts by standing: the hits taken, and the wait for the dash and for control. A
 * cell is kept only in the best fronts that reach it. Time spent invulnerable is not followed step
 * by step: a dash, or the grace after a hit, is one leap from an earlier front. Every front is
 * kept, so the route is found by going back through them.
 *
 * Whether there is a clean route on foot is exact for the grid. The other answers are the best
 * among routes that keep to these habits:
 * - A dash is followed by a step onto the grid, and is never itself hit.
 * - Grace holds at most one dash, as the stun ends.
 * - While a front can reach every safe cell, nobody who stands worse is followed. They could differ
 *   only by being inside a hazard already. */
#pragma once

#include "kernel/dodge/avatar.h"
#include "kernel/dodge/board.h"

typedef struct {
  bool may_dash, may_be_hit;
  int64_t first_step, end_step; /* the end is the level's, unless the search is clean and on foot */
  const Cells *from;            /* NULL for the level's start */
  int64_t hitbox;               /* the rules', or larger if the search is clean and on foot */
} SearchQuery;

/* Smaller is better in each. */
typedef struct {
  int64_t hits, stun_steps, recharge_steps;
} Standing;

typedef struct {
  Standing standing;
  Packed cells; /* as the step begins */
} Front;

typedef struct {
  Front *items;
  size_t count, capacity;
} Fronts;

typedef struct {
  bool is_hit, has_dash;
  int64_t steps, walking_steps; /* in all, and at the end */
} Leap;

enum { SEARCH_SETS = 7 };

typedef struct {
  Board *board;
  SearchQuery query;

  bool has_route;
  int64_t hits;      /* 1 if there is no route */
  int64_t open_step; /* the last step after which every safe cell was in reach, or else the first */

  /* The rest belongs to search.c and route.c. */
  Leap leaps[3];
  size_t leap_count;
  int64_t last_step; /* later than the end by the longest leap, so that every leap lands */
  Fronts fronts;     /* by step, then by standing */
  size_t *step_starts;
  Archive archive;
  Cells sets[SEARCH_SETS];
} Search;

/* A query for the whole level with the rules' hitbox. */
SearchQuery search_whole_level(const DodgeLevel *level, bool may_dash, bool may_be_hit);

/* The search must be freed even if these fail. The second takes one that is all zeros. */
Problem search_run(Search *search, Board *board, SearchQuery query);
Problem search_fewest_hits(Search *search, Board *board, bool may_dash);
void search_free(Search *search);

/* The fronts as `step` begins, best first. There are none while everyone is invulnerable. */
Fronts search_fronts(const Search *search, int64_t step);

/* Sets `cells` to where those with the fewest hits are as `step` begins. */
void search_leaders(const Search *search, int64_t step, Cells *cells);

/* The shares of the grid that are safe in `tick`, and that are also in reach with the fewest hits.
 */
void search_space(Search *search, int64_t tick, double *safe, double *reachable);

/* The last moment to which a hit can be put off, and the middle of where that can be done. */
typedef struct {
  int64_t step;
  Point at;
  const Hazard *hazard;
} ForcedHit;

/* Fills in one for each of `search->hits`. */
void search_forced_hits(Search *search, ForcedHit *forced);

/* Fills in a move for each step of a search that has a route. `moves[0]` is for its first step. */
Problem search_route(Search *search, Move *moves);

/* A route needs no search if dashes chain: stand still, and dash whenever that would hurt. */
void dodge_chain_route(const DodgeLevel *level, Move *moves);

/* For route.c: the standing after a step without a hit, or after a leap if it can be made. */
Standing standing_after_step(Standing standing);
bool standing_after_leap(const DodgeRules *rules, const Leap *leap, Standing *standing);
int standing_compare(Standing a, Standing b);

/* For route.c: where a front's players are as they begin a leap at `step`, before any knockback.
 * Overwrites `scratch`. */
void search_departures(Search *search, const Front *front, const Leap *leap, int64_t step,
                       Cells *cells, Cells *scratch);
