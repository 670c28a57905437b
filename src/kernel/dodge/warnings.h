/* Short warnings: hazards that can catch a player who runs as soon as anyone could react.
 *
 * Hazards that are seen together and start together are one volley, since safety lies outside all
 * of them. The player stands at the worst place that no other hazard covers, and may outrun the
 * volley as well as step aside. If there is no escape on foot, only the reaction is asked for. */
#pragma once

#include "kernel/dodge/board.h"

typedef struct {
  const Hazard *hazard;
  Point at;              /* where the player stands */
  int64_t travel_ticks;  /* before the tick in which the volley reaches the arena */
  int64_t missing_ticks; /* of warning */
} ShortWarning;

/* Fills in the worst for each entry, in an array that starts zeroed. */
Problem dodge_find_short_warnings(Board *board, ShortWarning *by_entry);
