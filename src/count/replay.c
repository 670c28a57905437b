#include "count/replay.h"

#include "base/memory.h"
#include "base/pool.h"

static void begin_path(Replay *replay, size_t known) {
  replay->known = known;
  replay->shared = known > 0 ? known - 1 : 0;
  replay->depth = 0;
  replay->chance = 1;
  replay->is_cut = false;
  replay->draws_before = replay->draws;
  replay->paths++;
}

void replay_start(Replay *replay) {
  replay->unexplored = 0;
  replay->paths = replay->draws = 0;
  replay->problem = REPLAY_FINE;
  replay->is_uncountable = false;
  replay->rng = rng_stream(0, 0);
  begin_path(replay, 0);
}

bool replay_finish(Replay *replay) {
  if (!replay->problem && replay->depth < replay->known) replay->problem = REPLAY_CHANGED;
  return !replay->problem;
}

bool replay_next(Replay *replay) {
  size_t known = replay->depth;
  while (known > 0 && replay->forks[known - 1].next == replay->forks[known - 1].count) known--;
  if (known == 0) return false;
  begin_path(replay, known);
  return true;
}

void replay_scout(Replay *replay) {
  begin_path(replay, 0);
  replay->is_cut = true;
}

const char *replay_complaint(const Replay *replay) {
  switch (replay->problem) {
  case REPLAY_CHANGED:
    return "the same draws led the rules another way when they were run again, so they keep "
           "state outside themselves, such as in a local of the script";
  case REPLAY_ENDLESS:
    return "the rules drew or chose 1,000,000 times without returning; does a loop never end?";
  default:
    return "not enough memory";
  }
}

void replay_release(Replay *replay) {
  memory_free(replay->forks);
  *replay = (Replay){0};
}

static bool make_room(Replay *replay) {
  if (replay->depth < replay->capacity) return true;
  size_t budget = SIZE_MAX; /* REPLAY_MOST_DRAWS is the limit */
  Fork *forks =
      budget_grow(&budget, replay->forks, &replay->capacity, replay->depth + 1, sizeof *forks);
  if (forks) replay->forks = forks;
  return forks != NULL;
}

/* The fork that the function has come to, or NULL if the path is cut or has a problem. */
static inline Fork *reach(Replay *replay, uint64_t count, uint32_t chooser) {
  if (++replay->draws - replay->draws_before > REPLAY_MOST_DRAWS) replay->problem = REPLAY_ENDLESS;
  if (replay->is_cut || replay->problem) return NULL;
  if (replay->depth < replay->known) {
    Fork *fork = &replay->forks[replay->depth];
    if (fork->count == count && fork->chooser == chooser) return fork;
    replay->problem = REPLAY_CHANGED;
  } else if (make_room(replay)) {
    replay->forks[replay->depth] = (Fork){.count = count, .chooser = chooser};
    return &replay->forks[replay->depth];
  } else {
    replay->problem = REPLAY_OUT_OF_MEMORY;
  }
  return NULL;
}

static inline uint64_t pass(Replay *replay, const Fork *fork) {
  replay->depth++;
  replay->chance = fork->chance;
  return fork->taken;
}

static inline uint64_t take_next(Replay *replay, Fork *fork, double share) {
  fork->taken = fork->next++;
  fork->share = share;
  fork->chance = replay->chance * share;
  return pass(replay, fork);
}

static uint64_t take_any(Replay *replay, uint64_t count, double share) {
  replay->chance *= share;
  return replay->problem ? 0 : rng_below(&replay->rng, count);
}

uint64_t replay_even(Replay *replay, uint64_t count) {
  Fork *fork = reach(replay, count, 0);
  if (fork && replay_repeats(replay)) return pass(replay, fork);
  double share = 1 / (double)count;
  if (fork && replay->chance * share >= REPLAY_LEAST_CHANCE) return take_next(replay, fork, share);
  if (fork) replay->unexplored += replay->chance;
  replay->is_cut = true;
  return take_any(replay, count, share);
}

/* Moves `next` past the ways that are too unlikely. */
static void skip_unlikely(Replay *replay, Fork *fork, const double *weights, double scale) {
  for (; fork->next < fork->count && weights[fork->next] * scale < REPLAY_LEAST_CHANCE;
       fork->next++)
    replay->unexplored += weights[fork->next] * scale;
}

size_t replay_weighted(Replay *replay, const double *weights, size_t count, double total) {
  Fork *fork = reach(replay, count, 0);
  if (fork && replay_repeats(replay)) return (size_t)pass(replay, fork);
  double scale = replay->chance / total;
  if (fork) skip_unlikely(replay, fork, weights, scale);
  if (fork && fork->next < count) {
    size_t way = (size_t)take_next(replay, fork, weights[fork->next] / total);
    skip_unlikely(replay, fork, weights, scale);
    return way;
  }
  if (replay->problem) return 0;
  size_t way = rng_weighted(&replay->rng, weights, count);
  replay->is_cut = true;
  replay->chance *= weights[way] / total;
  return way;
}

size_t replay_choice(Replay *replay, size_t count, uint32_t chooser) {
  Fork *fork = reach(replay, count, chooser);
  if (!fork) return (size_t)take_any(replay, count, 1);
  return (size_t)(replay_repeats(replay) ? pass(replay, fork) : take_next(replay, fork, 1));
}
