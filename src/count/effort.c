#include "count/effort.h"

/* Work is counted in draws, and a path costs about as much as ten. */
#define PATH_WORK 10
#define MOST_WORK 2e8
#define FORECAST_WORK 1e5
#define MOST_UNEXPLORED 1e-9

static double work_of(const Replay *replay) {
  return (double)(replay->draws + PATH_WORK * replay->paths);
}

bool effort_is_spent(const Replay *replay) {
  return work_of(replay) > MOST_WORK || replay->unexplored > MOST_UNEXPLORED;
}

bool effort_needs_forecast(const Replay *replay) {
  return work_of(replay) > FORECAST_WORK;
}

void forecast_add(Forecast *forecast, const Replay *scout) {
  double chance = scout->chance > REPLAY_LEAST_CHANCE ? scout->chance : REPLAY_LEAST_CHANCE;
  double work = (double)(scout->draws - scout->draws_before + PATH_WORK) / chance;
  for (int i = 0; i < 2; i++) {
    double kept = forecast->largest[i];
    if (work <= kept) continue;
    forecast->largest[i] = work;
    work = kept;
  }
  forecast->total += work;
  forecast->scouts++;
}

bool forecast_is_hopeless(const Forecast *forecast) {
  return forecast->total / FORECAST_SCOUTS > MOST_WORK;
}
