/* Handfuls of dice and hands of cards, in which order does not matter. Counted, each set of faces
 * or of cards is one path: a fork for each face or kind says how many there are of it. */
#pragma once

#include "count/replay.h"

/* Fills chances[0 .. tries] with the chance of that many successes, when each try succeeds in
 * `good` ways and fails in `bad`. `good` is above 0. */
void hands_binomial(double *chances, size_t tries, double good, double bad);

/* Whether the dice have at most 100,000,000 sets of faces. */
bool hands_can_count_dice(int64_t sides, size_t count);

/* The faces of `count` dice, highest first. `scratch` is room for count + 1 numbers. */
void hands_count_dice(Replay *replay, int64_t sides, int64_t *faces, size_t count, double *scratch);

typedef struct {
  const int64_t *counts; /* of each kind */
  size_t kinds;
  int64_t size; /* their sum, at most 2^53 */
} Deck;

/* Fills `hand` with how many of each kind are among `count` cards, which the deck must have.
 * `scratch` is room for count + 1 numbers. */
void hands_count_cards(Replay *replay, Deck deck, int64_t *hand, int64_t count, double *scratch);

/* The same at random, with one draw for each card. */
void hands_sample_cards(Rng *rng, Deck deck, int64_t *hand, int64_t count);
