/* Best play on a map, for a first player who wants the payoff high and a second who wants it low.
 * Among options of equal payoff, both take the one most likely to end the play, then the one with
 * the fewest mean steps, then the first. */
#pragma once

#include "count/outlook.h"

/* Fills in the picks and the worths of an open outlook. It may be solved again for other stakes. */
MapStatus best_solve(Outlook *outlook);

/* 1 if a player prefers the payoff of `a` to that of `b`, -1 if the other, and 0 if neither.
 * `scale` is the size of the payoffs that they came from, which sets that of rounding errors. */
int best_compare(Worth a, Worth b, uint8_t player, double scale);
