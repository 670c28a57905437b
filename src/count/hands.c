#include "count/hands.h"

#include "base/arithmetic.h"

static double sum_of(const double *values, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++) sum += values[i];
  return sum;
}

/* Each chance follows from its neighbour's. Starting at the likeliest, nothing can overflow. */
void hands_binomial(double *chances, size_t tries, double good, double bad) {
  size_t likeliest = (size_t)((double)(tries + 1) * good / (good + bad));
  if (likeliest > tries) likeliest = tries;
  chances[likeliest] = 1;
  for (size_t k = likeliest; k < tries; k++)
    chances[k + 1] = chances[k] * ((double)(tries - k) * good) / ((double)(k + 1) * bad);
  for (size_t k = likeliest; k > 0; k--)
    chances[k - 1] = chances[k] * ((double)k * bad) / ((double)(tries - k + 1) * good);
  double total = sum_of(chances, tries + 1);
  for (size_t k = 0; k <= tries; k++) chances[k] /= total;
}

bool hands_can_count_dice(int64_t sides, size_t count) {
  const double most = 1e8;
  double sets = 1;
  for (size_t die = 1; die <= count && sets <= most; die++)
    sets = sets * (double)(sides - 1 + (int64_t)die) / (double)die;
  return sets <= most;
}

void hands_count_dice(Replay *replay, int64_t sides, int64_t *faces, size_t count,
                      double *scratch) {
  for (int64_t face = sides; count > 0; face--) {
    if (count == 1) {
      *faces = face - (int64_t)replay_even(replay, (uint64_t)face);
      return;
    }
    size_t showing = count;
    if (face > 1) {
      if (!replay_repeats(replay)) hands_binomial(scratch, count, 1, (double)(face - 1));
      showing = replay_weighted(replay, scratch, count + 1, 1);
    }
    for (count -= showing; showing > 0; showing--) *faces++ = face;
  }
}

/* How many of `count` cards are of a kind, from a deck with `own` of it and `others` besides. The
 * weights are hypergeometric, and found as in hands_binomial. */
static int64_t count_kind(Replay *replay, int64_t own, int64_t others, int64_t count,
                          double *weights) {
  int64_t fewest = greater(0, count - others), most = lesser(own, count);
  size_t ways = (size_t)(most - fewest + 1);
  if (ways == 1) return most;
  if (replay_repeats(replay)) return fewest + (int64_t)replay_weighted(replay, weights, ways, 1);
  double peak = (double)(count + 1) * (double)(own + 1) / (double)(own + others + 2);
  int64_t likeliest = clamp((int64_t)peak, fewest, most);
  weights[likeliest - fewest] = 1;
  for (int64_t k = likeliest; k < most; k++)
    weights[k + 1 - fewest] = weights[k - fewest] * ((double)(own - k) * (double)(count - k)) /
                              ((double)(k + 1) * (double)(others - count + k + 1));
  for (int64_t k = likeliest; k > fewest; k--)
    weights[k - 1 - fewest] = weights[k - fewest] * ((double)k * (double)(others - count + k)) /
                              ((double)(own - k + 1) * (double)(count - k + 1));
  return fewest + (int64_t)replay_weighted(replay, weights, ways, sum_of(weights, ways));
}

void hands_count_cards(Replay *replay, Deck deck, int64_t *hand, int64_t count, double *scratch) {
  int64_t others = deck.size;
  for (size_t kind = 0; kind < deck.kinds; kind++) {
    others -= deck.counts[kind];
    hand[kind] = count_kind(replay, deck.counts[kind], others, count, scratch);
    count -= hand[kind];
  }
}

void hands_sample_cards(Rng *rng, Deck deck, int64_t *hand, int64_t count) {
  for (size_t kind = 0; kind < deck.kinds; kind++) hand[kind] = 0;
  for (int64_t drawn = 0; drawn < count; drawn++) {
    int64_t card = rng_int(rng, 0, deck.size - drawn - 1);
    size_t kind = 0;
    for (; card >= deck.counts[kind] - hand[kind]; kind++) card -= deck.counts[kind] - hand[kind];
    hand[kind]++;
  }
}
