#include "flow_support.h"
#include "kernel/flow/smooth.h"

enum { LEVELS = 5, PLAYERS = 2, HARDEST = 16, NO_EDIT = 1000 };

/* Moves the abilities on, and says whether the level suited everyone. */
static bool play(const Smoothing *problem, size_t level, int64_t difficulty, int64_t *abilities) {
  bool suits = !problem->is_locked[level] || difficulty == (int64_t)problem->difficulties[level];
  for (size_t p = 0; p < PLAYERS; p++) {
    int64_t gap = difficulty - abilities[p];
    suits &= flow_is_intended(problem->intents[level], flow_zone(&problem->players[p], gap));
    abilities[p] = flow_learn(&problem->players[p], abilities[p], gap);
  }
  return suits;
}

/* The least total change of any table within 0 to HARDEST, by trying them all. */
static int64_t least_change(const Smoothing *problem, size_t level, const int64_t *abilities) {
  int64_t least = level == LEVELS ? 0 : NO_EDIT;
  for (int64_t difficulty = 0; level < LEVELS && difficulty <= HARDEST; difficulty++) {
    int64_t next[PLAYERS] = {abilities[0], abilities[1]};
    int64_t change = llabs(difficulty - (int64_t)problem->difficulties[level]);
    if (play(problem, level, difficulty, next))
      least = lesser(least, change + least_change(problem, level + 1, next));
  }
  return least;
}

START_TEST(small_edits_are_as_good_as_any) {
  int solvable = 0;
  for (uint64_t seed = 1; seed <= 300; seed++) {
    Rng rng = rng_stream(seed, 1);
    FlowPlayer players[PLAYERS];
    double difficulties[LEVELS], edited[LEVELS];
    FlowIntent intents[LEVELS];
    bool is_locked[LEVELS], suits = true;
    for (size_t p = 0; p < PLAYERS; p++) {
      players[p].start = rng_int(&rng, 2, 6);
      players[p].lag = rng_int(&rng, 1, 4);
      players[p].bonus = rng_int(&rng, 0, 1);
      players[p].band = rng_int(&rng, 1, 3);
      players[p].cap = rng_int(&rng, 8, 30);
    }
    for (size_t level = 0; level < LEVELS; level++) {
      difficulties[level] = level == 2 ? HARDEST : (double)rng_int(&rng, 0, HARDEST);
      intents[level] = draw_intent(&rng);
      is_locked[level] = rng_chance(&rng, 0.15);
    }
    Smoothing problem = {players, PLAYERS, difficulties, intents, is_locked, LEVELS, NULL};
    ck_assert(flow_smooth(&problem, edited));

    int64_t abilities[PLAYERS] = {players[0].start, players[1].start}, change = 0;
    int64_t least = least_change(&problem, 0, abilities);
    for (size_t level = 0; level < LEVELS; level++) {
      ck_assert(edited[level] >= 0 && (!is_locked[level] || edited[level] == difficulties[level]));
      suits &= play(&problem, level, (int64_t)edited[level], abilities);
      change += (int64_t)fabs(edited[level] - difficulties[level]);
    }
    solvable += least < NO_EDIT;
    ck_assert_msg(least == NO_EDIT || (suits && change <= least), "seed %d", (int)seed);
  }
  ck_assert_int_gt(solvable, 100);
}
END_TEST

void flow_smooth_tests(TCase *tests) {
  tcase_add_test(tests, small_edits_are_as_good_as_any);
}
