/* Monte Carlo tree search, for any number of players: the statistics that steer playouts from one
 * choice towards the options that have paid best. The caller plays the playouts.
 *
 * A choice is known by a key, so that playouts which come to it by different ways share it. Each
 * playout adds one choice to the tree, and from there on it picks at random. */
#pragma once

#include "base/pool.h"
#include "base/rng.h"

enum { SEARCH_MOST_PLAYERS = 16 };

typedef struct {
  uint32_t tries, results;
  double sum; /* of what its chooser went on to gain */
} SearchOption;

typedef struct SearchChoice SearchChoice;
typedef struct SearchTry SearchTry;

/* Zero it to begin. A tree that has filled its budget just stops growing. */
typedef struct {
  bool is_in_tree; /* whether the playout's next choice needs its key */

  Pool keys;
  SearchChoice *choices;
  SearchOption *options; /* those of the first choice come first */
  SearchTry *tries;      /* of this playout */
  size_t option_count, try_count, choice_capacity, option_capacity, try_capacity, budget;
  double lowest[SEARCH_MOST_PLAYERS], highest[SEARCH_MOST_PLAYERS];
} Search;

/* Begins a new tree, which may take so many bytes. */
void search_start(Search *search, size_t budget);

/* Begins a playout. */
void search_enter(Search *search);

/* The option to try at a choice in the tree. Players count from 0, and `gained` is the player's
 * payoff so far. A key must always come with the same `count`. */
size_t search_pick(Search *search, uint64_t key, size_t count, size_t player, double gained,
                   Rng *rng);

/* Ends a playout, with each player's payoff. All want theirs high. */
void search_learn(Search *search, const double *payoffs, size_t players);

/* The option to take at the first choice, which has `count` of them. */
size_t search_answer(const Search *search, size_t count);

void search_release(Search *search);
