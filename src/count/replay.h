/* Runs a function once for each way that its draws and choices can fall, depth first.
 *
 * Nothing of the function is saved. It is run again from its start, and gets the same answers as
 * last time, up to the deepest fork that still has a way untried:
 *
 *   replay_start(&replay);
 *   do {
 *     double result = play(&replay);       // calls replay_even, replay_weighted, replay_choice
 *     if (!replay_finish(&replay)) break;  // `problem` says why
 *     if (!replay.is_cut) mean += replay.chance * result;
 *   } while (replay_next(&replay));
 *
 * A way that would make its path less likely than REPLAY_LEAST_CHANCE is left out, and its chance
 * goes to `unexplored`. Where that leaves a fork no way at all, the path is cut. The function need
 * not know: it gets random answers until it returns, and the caller drops its result. */
#pragma once

#include "base/rng.h"

#define REPLAY_LEAST_CHANCE 1e-15

enum { REPLAY_MOST_DRAWS = 1000000 }; /* on one path */

typedef enum {
  REPLAY_FINE,
  REPLAY_CHANGED, /* the same answers led to other forks, so the function keeps state */
  REPLAY_ENDLESS, /* a path passed REPLAY_MOST_DRAWS */
  REPLAY_OUT_OF_MEMORY,
} ReplayProblem;

typedef struct {
  uint64_t count;   /* of ways */
  uint64_t taken;   /* the way of this path, from 0 */
  uint64_t next;    /* the way to try after it, or `count` */
  uint32_t chooser; /* 0 for a draw */
  double share;     /* the chance of the way taken, once at the fork; 1 for a choice */
  double chance;    /* of the path up to and including this way */
} Fork;

/* Zero it to begin. One may serve many functions in turn, and keeps its memory between them. */
typedef struct {
  /* The path so far. Its first `shared` forks fell as on the path before, and forks[shared] is the
   * same fork as on that path, taken another way. The rest are new. */
  Fork *forks;
  size_t depth, shared;
  double chance; /* the product of its shares */
  bool is_cut;

  /* Since replay_start. */
  double unexplored;
  uint64_t paths, draws; /* the work done; choices count as draws */
  bool is_uncountable;   /* set by a draw that has no list of ways, as it stops the function */
  ReplayProblem problem; /* once set, every answer is 0: stop the function */

  size_t known, capacity; /* forks that this path must pass; room for forks */
  uint64_t draws_before;  /* this path */
  Rng rng;                /* for cut paths */
} Replay;

/* Begins the first path of a function. */
void replay_start(Replay *replay);

/* Ends a path, once the function has returned. False if there is a `problem`. */
bool replay_finish(Replay *replay);

/* Begins the next path. False if there is none. */
bool replay_next(Replay *replay);

/* Begins a path that falls at random, as a cut one does, to learn its `chance`. Use a Replay that
 * has been started and is not counting. */
void replay_scout(Replay *replay);

/* Its `problem`, for a designer to read. */
const char *replay_complaint(const Replay *replay);

void replay_release(Replay *replay);

/* A draw of one of `count` equally likely ways. `count` is at least 1. */
uint64_t replay_even(Replay *replay, uint64_t count);

/* A draw in proportion to weights that are at least 0 and add up to `total`, which is above 0. */
size_t replay_weighted(Replay *replay, const double *weights, size_t count, double total);

/* A choice among `count` options by `chooser`; both are at least 1. Every option is tried. */
size_t replay_choice(Replay *replay, size_t count, uint32_t chooser);

/* Whether the next fork only repeats its last answer, and so will not read its weights. */
static inline bool replay_repeats(const Replay *replay) {
  return replay->depth < replay->shared;
}
