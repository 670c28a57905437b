/* The distribution of what plays add up, such as their steps. No state holds such a total, so each
 * state is followed once for every total that plays can have there. */
#pragma once

#include "count/outlook.h"

/* Chances of pairs of a state and a total. Zero it to begin. */
typedef struct {
  Pool pairs;
  double *chances;
  size_t capacity;
  double left_out;
} Totals;

/* Finds the totals with which plays end, but for a chance of under 1e-15. `amounts` has one for
 * each passage, and the outlook has been followed. Plays that never end are left out, unless the
 * amounts are the payoff. Release the totals whatever this returns. */
MapStatus totals_find(Totals *totals, const Outlook *outlook, const double *amounts,
                      bool is_payoff);

/* The total whose chance is chances[number], up to `pairs.count`. They are in no order. */
double totals_get(const Totals *totals, uint32_t number);

void totals_release(Totals *totals, size_t *budget);
