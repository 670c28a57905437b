/* A league: every option of a duel meets every other, from both seats. It has the duel's knobs, in
 * the same slots. Its metrics are each option's standing, then how often each is picked, then each
 * option's payoff against each other in turn.
 *
 * A match is played again only if a knob that it read has changed. */
#pragma once

#include "kernel/batch.h"

/* Runs a batch of the duel for its payoff alone, so it sets `metrics`. The batch's one case is its
 * working point, in which option `first` meets option `second`. */
typedef BatchStatus LeaguePlay(void *context, Batch *match, size_t first, size_t second);

typedef struct LeagueRound LeagueRound;

typedef struct {
  size_t option_count;
  uint32_t seats[2];       /* the knobs that say who plays */
  const double *values[2]; /* of each of those knobs, for each option */
  double even;             /* the payoff of a fair match */
  double sign;             /* 1 if a higher payoff is better, or else -1 */

  /* The matches that it remembers. Begin with zeros. */
  LeagueRound *rounds;
  size_t round_count, bytes;
} League;

BatchStatus league_run(League *league, Batch *batch, LeaguePlay *play, void *context);

void league_forget(League *league);
