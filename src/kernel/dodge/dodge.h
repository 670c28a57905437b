/* The dodge kernel: what a first-time player does in a trial, and the best that anyone can do. */
#pragma once

#include "kernel/batch.h"
#include "kernel/dodge/newcomer.h"

enum {
  DODGE_HITS,
  DODGE_DEATHS,
  DODGE_CLEARS,
  DODGE_CLEAN,
  DODGE_SECONDS,
  DODGE_FEWEST_HITS, /* these two come from the search, and are the same in every trial */
  DODGE_FEWEST_HITS_DASHING,
  DODGE_HITS_AT, /* by second, and after them the deaths by second */
};

/* Hears of each hit of the trial that the batch has entered. */
typedef BatchStatus DodgeWatch(Batch *batch, const DodgeLevel *level, const Hit *hit);

typedef struct {
  DodgeLayout layout;
  size_t seconds;    /* the length of the metrics that go by second */
  DodgeWatch *watch; /* or NULL */
} DodgeKernel;

/* `kernel` is a DodgeKernel. An exact batch may ask only for the search's metrics. */
BatchStatus dodge_run(void *kernel, Batch *batch);
