/* Limits on counting a function path by path, and a quick way to see that they will be passed. */
#pragma once

#include "count/replay.h"

/* Whether the count so far has done too much work, or left out too much to be called exact. */
bool effort_is_spent(const Replay *replay);

/* Whether the count has gone on for long enough that a forecast would cost little beside it. */
bool effort_needs_forecast(const Replay *replay);

/* A random path of chance c stands for 1 / c paths like it, so a few of them tell the size of the
 * whole count (Knuth, "Estimating the efficiency of backtrack programs", 1975). Zero it to begin.
 */
typedef struct {
  int scouts;
  double total, largest[2]; /* of the work that each foretells */
} Forecast;

enum { FORECAST_SCOUTS = 100 };

/* Takes in a path that began with replay_scout and has ended. */
void forecast_add(Forecast *forecast, const Replay *scout);

/* Whether the scouts so far already foretell too much work. The two rarest are not believed. */
bool forecast_is_hopeless(const Forecast *forecast);
