#include "kernel/rewards/rewards.h"

#include <math.h>
#include <stdlib.h>

static const double SHARES[] = {0.5, 0.95, 0.99};
enum { SHARE_COUNT = 3, LONGEST_RAMP = 10000000 };

/* Fewer players than this, still waiting, change no digit of a mean. */
static const double NOBODY = 1e-20;
static const double LONGEST_MEAN = 1e13;

/* Rounds up, but not for a rounding error: 0.3 / 0.1 is 3. */
static double whole_actions(double actions) {
  return fmax(1, ceil(actions * (1 - 1e-14)));
}

static double chance_on(const Schedule *schedule, double action) {
  if (action >= schedule->worst) return 1;
  return schedule->chance + schedule->ramp_step * fmax(0, action - schedule->steady);
}

static double steady_waiting(const Schedule *schedule, double actions) {
  return schedule->chance > 0 && actions > 0 ? exp(actions * log1p(-schedule->chance)) : 1;
}

/* The action by which `share` of players would be paid, if the chance never changed. */
static double steady_percentile(const Schedule *schedule, double share) {
  if (schedule->chance == 0) return INFINITY;
  return whole_actions(log1p(-share) / log1p(-schedule->chance));
}

/* The mean is the sum, over 0, 1, 2, ... actions, of the chance of still waiting. The steady
 * stretch is a geometric series, however long it is; only the ramp is walked. */
static const char *measure_chances(Schedule *schedule) {
  double chance = schedule->chance, action = schedule->steady;
  schedule->mean = chance > 0 && action > 0 ? -expm1(action * log1p(-chance)) / chance : action;
  size_t found = 0;
  for (; found < SHARE_COUNT && steady_percentile(schedule, SHARES[found]) <= action; found++)
    schedule->percentiles[found] = steady_percentile(schedule, SHARES[found]);

  double waiting = steady_waiting(schedule, action);
  for (size_t walked = 0; waiting > NOBODY; walked++) {
    if (walked == LONGEST_RAMP) return "the ramp is too slow: it runs for over 10,000,000 actions";
    schedule->mean += waiting;
    waiting *= 1 - chance_on(schedule, ++action);
    for (; found < SHARE_COUNT && 1 - waiting >= SHARES[found] - 1e-14; found++)
      schedule->percentiles[found] = action;
  }
  return NULL;
}

static const char *read_variable_ratio(Schedule *schedule, const double *knobs) {
  double from = knobs[REWARDS_RAMP_FROM], step = knobs[REWARDS_RAMP_STEP];
  if (isnan(from) != isnan(step)) return "a ramp needs both rampFrom and rampStep";
  schedule->chance = knobs[REWARDS_CHANCE];
  schedule->worst = schedule->chance == 1 ? 1 : fmin(knobs[REWARDS_PITY], INFINITY);
  if (step > 0) {
    schedule->ramp_step = step;
    double steps = whole_actions((1 - schedule->chance - 1e-14) / step);
    schedule->worst = fmin(schedule->worst, from - 1 + steps);
  }
  schedule->steady = fmin(schedule->worst, step > 0 ? from : INFINITY) - 1;
  if (schedule->chance == 0 && isinf(schedule->worst))
    return "a chance of 0 with no pity or ramp never pays; raise chance, or give pity";
  return measure_chances(schedule);
}

static const char *read_fixed(Schedule *schedule, double actions) {
  schedule->worst = actions;
  schedule->steady = actions - 1;
  return measure_chances(schedule);
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Closes up a sorted list, and returns how many are left. */
static size_t drop_repeats(double *values, size_t count) {
  size_t kept = 1;
  for (size_t i = 1; i < count; i++)
    if (values[i] != values[kept - 1]) values[kept++] = values[i];
  return kept;
}

/* An experiment may move one milestone past another, so their order is not relied on, or onto
 * another, and then the two are one payout. */
static const char *read_milestones(Schedule *schedule, const double *at, size_t count,
                                   double *gaps) {
  for (size_t i = 0; i < count; i++) gaps[i] = at[i];
  qsort(gaps, count, sizeof *gaps, ascending);
  count = drop_repeats(gaps, count);
  schedule->mean = gaps[count - 1] / (double)count;
  for (size_t i = count - 1; i > 0; i--) gaps[i] -= gaps[i - 1];
  qsort(gaps, count, sizeof *gaps, ascending);
  schedule->gaps = gaps;
  schedule->gap_count = count;
  schedule->worst = gaps[count - 1];
  for (size_t i = 0; i < SHARE_COUNT; i++)
    schedule->percentiles[i] = gaps[(size_t)whole_actions(SHARES[i] * (double)count) - 1];
  return NULL;
}

static const char *read_kind(Schedule *schedule, ScheduleKind kind, const double *knobs,
                             size_t count, double *room) {
  switch (kind) {
  case REWARDS_FIXED_RATIO:
    return read_fixed(schedule, knobs[REWARDS_EVERY]);
  case REWARDS_VARIABLE_RATIO:
    return read_variable_ratio(schedule, knobs);
  case REWARDS_FIXED_INTERVAL:
    return read_fixed(schedule,
                      whole_actions(knobs[REWARDS_SECONDS] / knobs[REWARDS_ACTION_SECONDS]));
  default:
    return read_milestones(schedule, knobs + REWARDS_AT, count - REWARDS_AT, room);
  }
}

const char *rewards_read(Schedule *schedule, ScheduleKind kind, const double *knobs, size_t count,
                         double *room) {
  *schedule = (Schedule){0};
  const char *problem = read_kind(schedule, kind, knobs, count, room);
  if (problem || schedule->mean <= LONGEST_MEAN) return problem;
  return "the chance is too small: the mean wait is over 10,000,000,000,000 actions";
}

static void milestone_waiting(const Schedule *schedule, double stride, size_t count,
                              double *waiting) {
  size_t paid = 0, gaps = schedule->gap_count;
  for (size_t i = 0; i < count; i++) {
    while (paid < gaps && schedule->gaps[paid] <= stride * (double)(i + 1)) paid++;
    waiting[i] = (double)(gaps - paid) / (double)gaps;
  }
}

static void chance_waiting(const Schedule *schedule, double stride, size_t count, double *waiting) {
  double action = schedule->steady, ramped = steady_waiting(schedule, action);
  for (size_t i = 0; i < count; i++) {
    double wanted = stride * (double)(i + 1);
    while (action < wanted && ramped > NOBODY) ramped *= 1 - chance_on(schedule, ++action);
    if (wanted <= schedule->steady)
      waiting[i] = steady_waiting(schedule, wanted);
    else
      waiting[i] = action == wanted ? ramped : 0;
  }
}

void rewards_waiting(const Schedule *schedule, double stride, size_t count, double *waiting) {
  (schedule->gap_count > 0 ? milestone_waiting : chance_waiting)(schedule, stride, count, waiting);
}

/* One draw crosses the steady stretch, so that a one-in-a-billion drop costs no more than any. */
double rewards_play(const Schedule *schedule, Rng *rng) {
  if (schedule->gap_count > 0) return schedule->gaps[rng_below(rng, schedule->gap_count)];
  double action = steady_percentile(schedule, rng_float(rng));
  if (action <= schedule->steady) return action;
  action = schedule->steady + 1;
  while (!rng_chance(rng, chance_on(schedule, action))) action++;
  return action;
}
