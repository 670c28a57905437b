/* Reward schedules: how many actions a player waits from one reward to the next.
 *
 * Three of the four kinds are one rule, a chance on each action that may ramp up and may end in a
 * certain reward: a fixed ratio or interval is a chance of 0 with a pity. Under milestones, each
 * gap between two of them is equally likely to be the wait. Counts of actions are whole numbers
 * held in doubles, so that INFINITY can stand for "never". */
#pragma once

#include "kernel/batch.h"

typedef enum {
  REWARD_FIXED_RATIO,
  REWARD_VARIABLE_RATIO,
  REWARD_FIXED_INTERVAL,
  REWARD_MILESTONE,
} RewardKind;

/* Knobs: each kind's own follow the first. The last three of a variable ratio may be unset. */
enum { REWARD_ACTION_SECONDS, REWARD_EVERY = 1, REWARD_SECONDS = 1, REWARD_AT = 1 /* a list */ };
enum { REWARD_CHANCE = 1, REWARD_RAMP_FROM, REWARD_RAMP_STEP, REWARD_PITY };

/* Metrics. A trial is one wait; `rate` to `worst` describe all waits, and are exact even then. */
enum {
  REWARD_MEAN_ACTIONS,
  REWARD_MEAN_SECONDS,
  REWARD_RATE,
  REWARD_P50,
  REWARD_P95,
  REWARD_P99,
  REWARD_WORST,   /* not defined where there is no bound */
  REWARD_WAITING, /* the chance of no reward yet after 1, 2, ... actions */
};
enum { REWARD_WAITING_LENGTH = 1000 };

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
const char *reward_read(Schedule *schedule, RewardKind kind, const double *knobs, size_t count,
                        double *room);

/* The chance of no reward yet after `stride`, 2 * `stride`, ... actions. */
void reward_waiting(const Schedule *schedule, double stride, size_t count, double *waiting);

/* Plays until the next reward, and returns the number of actions. */
double reward_play(const Schedule *schedule, Rng *rng);

/* `kernel` points to the RewardKind. */
BatchStatus reward_run(void *kernel, Batch *batch);
