/* The first-time player, who is the model for experiments.
 *
 * The player sees a hazard one reaction after it shows, and moves once a hit is less than half of
 * the lookahead away. There are two mistakes: a move misses its aim, which takes a reaction to
 * notice, and a lapse puts off a decision by a reaction. Poor aim also makes a dash late. Nothing
 * is learned from a death.
 *
 * Each attempt has its own home near the start, to wait at when nothing is coming. Were it the
 * same for all, every trial would share one run of luck, which no mean could average out.
 *
 * A checkpoint restores the player as they passed it, with full lives. So the pieces of a finished
 * run join into one route, and none can beat the search. */
#pragma once

#include <signal.h>

#include "base/rng.h"
#include "kernel/dodge/avatar.h"

typedef struct {
  int64_t step;
  Point at;
  const Hazard *hazard;
  bool is_death;
} Hit;

typedef struct {
  int64_t hits, deaths, steps;
  bool has_cleared;
} Outcome;

/* Hears of each hit in turn. */
typedef struct {
  void (*hear)(void *listener, const Hit *hit);
  void *listener;
  const volatile sig_atomic_t *interrupted; /* may be NULL; once set, the run ends early */
} Audience;

/* One run, until the level is cleared or the attempts are used up. */
Outcome newcomer_play(const DodgeLevel *level, const double *knobs, DodgeLayout layout, Rng *rng,
                      Audience audience);
