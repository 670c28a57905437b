/* Reward schedules: how many actions a player waits from one reward to the next.
 *
 * Three of the four kinds are one rule, a chance on each action that may ramp up and may end in a
 * certain reward: a fixed ratio or interval is a chance of 0 with a pity. Under milestones, each
 * gap between two of them is equally likely to be the wait. Counts of actions are whole numbers
 * held in doubles, so that INFINITY can stand for "never". */
#pragma once

#include "kernel/batch.h"

typedef enum {
  REWARDS_FIXED_RATIO,
  REWARDS_VARIABLE_RATIO,
  REWARDS_FIXED_INTERVAL,
  REWARDS_MILESTONE,
} ScheduleKind;

/* Knobs: each kind's own follow the first. The last three of a variable ratio may be unset. */
enum {
  REWARDS_ACTION_SECONDS,
  REWARDS_EVERY = 1,
  REWARDS_SECONDS = 1,
  REWARDS_AT = 1 /* a list */
};
enum { REWARDS_CHANCE = 1, REWARDS_RAMP_FROM, REWARDS_RAMP_STEP, REWARDS_PITY };

/* Metrics. A trial is one wait; `rate` to `worst` describe all waits, and are exact even then. */
enum {
  REWARDS_MEAN_ACTIONS,
  REWARDS_MEAN_SECONDS,
  REWARDS_RATE,
  REWARDS_P50,
  REWARDS_P95,
  REWARDS_P99,
  REWARDS_WORST,   /* not defined where there is no bound */
  REWARDS_WAITING, /* the chance of no reward yet after 1, 2, ... actions */
};
enum { REWARDS_WAITING_LENGTH = 1000 };

typedef struct {
  double chance, ramp_step;
  double steady;      /* the first actions, whose chance is just `chance` */
  double worst;       /* the action that is sure to pay */
  const double *gaps; /* between milestones, shortest first */
  size_t gap_count;   /* 0 for the other kinds */
  double mean, percentiles[3];
} Schedule;

/* Reads a schedule from its knobs, and works out its mean and percentiles. `room` holds `count`
 * numbers and must outlive it. Returns NULL, or what is wrong with it, for a designer to read. */
const char *rewards_read(Schedule *schedule, ScheduleKind kind, const double *knobs, size_t count,
                         double *room);

/* The chance of no reward yet after `stride`, 2 * `stride`, ... actions. */
void rewards_waiting(const Schedule *schedule, double stride, size_t count, double *waiting);

/* Plays until the next reward, and returns the number of actions. */
double rewards_play(const Schedule *schedule, Rng *rng);

/* `kernel` points to the ScheduleKind. */
BatchStatus rewards_run(void *kernel, Batch *batch);
