/* The contract between the experiments and every model: these cases, these trials, these metrics,
 * give these rows. A kernel that meets it gains every experiment and picture.
 *
 * Knobs and metrics are numbered from 0 in the order that the kernel's Lua side declares them; one
 * with an index takes one number for each position. Both travel as doubles: a boolean is 0 or 1, a
 * choice is its position from 0, and NaN is a knob that is unset or a metric that is not defined.
 * Knob values have been checked against their declared limits. The usual kernel is:
 *
 *   for (size_t c = 0; c < batch->case_count; c++) {
 *     const double *knobs = batch_enter_case(batch, c);
 *     for (size_t t = 0; t < batch->trial_count; t++) {
 *       if (batch_is_interrupted(batch)) return BATCH_INTERRUPTED;
 *       Rng rng = batch_enter_trial(batch, t);
 *       play(knobs, &rng, metrics);
 *       batch_store(batch, c, t, metrics);
 *     }
 *   }
 *
 * A row must depend on its case and trial alone, never on what else is in the batch. */
#pragma once

#include <signal.h>

#include "base/rng.h"
#include "count/map.h"
#include "numeric/distribution.h"

enum { BATCH_MESSAGE_SIZE = 2048 };

typedef struct {
  uint32_t knob;
  double value;
} Setting;

/* The least chance that a case's trials have asked for, and the first trial to ask for it. */
typedef struct {
  double odds; /* 0 while there has been none of BATCH_LONG_ODDS or less */
  uint64_t trial;
} LongOdds;

#define BATCH_LONG_ODDS 0.1

typedef enum {
  BATCH_DONE,
  BATCH_NEEDS_SAMPLING, /* an exact answer was asked for and is out of reach; `message` says why */
  BATCH_FAILED,         /* `message` says why, and the case and trial last entered say where */
  BATCH_OUT_OF_MEMORY,  /* likewise */
  BATCH_INTERRUPTED,
} BatchStatus;

typedef struct {
  /* Case c is the working point with settings[c * width ...] applied in order. */
  const double *point;
  size_t knob_count;
  const Setting *settings;
  size_t width, case_count;

  /* When `exact`, trial_count is 1 and each row holds the case's true means. */
  bool exact;
  size_t trial_count;
  bool
      counts_draws; /* whether a designer's rules are to be run for each way their draws can fall */
  double unexplored; /* raise it to the chance that an exact case left out, if that is more */

  /* The metrics wanted, in the order of a row. Others need not be computed. */
  const uint32_t *metrics;
  size_t metric_count;
  double *rows; /* [case][trial][metric] */

  /* 0, or the row (from 1) at which this batch last stopped. Those before it need no new run. */
  size_t resumed_row;

  /* NULL, or a flag for each knob, to be set if the working point's trials can look at it. */
  bool *used;

  /* For the binding's callbacks; a kernel only passes it on. */
  void *host;

  /* The rest belongs to the functions below. */
  Distribution **outcomes; /* NULL, or one or NULL for each wanted metric */
  uint64_t seed, first_trial;
  const double *seeds;    /* NULL, or a seed for each trial, of which stream 1 is used */
  size_t cases_per_round; /* 0, or after this many cases the trials move on to fresh ones */
  double *knobs;          /* a copy of `point`, with the entered case applied */
  LongOdds *long_odds;    /* NULL, or one for each case */
  bool has_case;
  size_t entered_case, entered_trial;
  const volatile sig_atomic_t *interrupted;
  char message[BATCH_MESSAGE_SIZE];
} Batch;

typedef BatchStatus KernelRun(void *kernel, Batch *batch);

/* Every knob's value in case `c`, valid until the next case is entered. Costs only `width`. */
const double *batch_enter_case(Batch *batch, size_t c);

/* Puts `knobs` back to the working point. The caller of a kernel does this after it returns. */
void batch_leave_case(Batch *batch);

/* The number, from 1, of the entered case's trial `t`. */
static inline uint64_t batch_trial_number(const Batch *batch, size_t t) {
  size_t round = batch->cases_per_round != 0 ? batch->entered_case / batch->cases_per_round : 0;
  return batch->first_trial + round * batch->trial_count + t;
}

/* The number, from 1, of the row of the case and trial last entered. */
static inline size_t batch_row_number(const Batch *batch) {
  return batch->entered_case * batch->trial_count + batch->entered_trial + 1;
}

/* The random stream of the entered case's trial `t`. */
static inline Rng batch_enter_trial(Batch *batch, size_t t) {
  uint64_t trial = batch_trial_number(batch, t);
  batch->entered_trial = t;
  return batch->seeds ? rng_stream((uint64_t)batch->seeds[trial - 1], 1)
                      : rng_stream(batch->seed, trial);
}

/* Says that the entered trial has staked something on an outcome with this chance. */
static inline void batch_note_odds(const Batch *batch, double odds) {
  if (odds > BATCH_LONG_ODDS || odds <= 0 || !batch->long_odds) return;
  LongOdds *longest = &batch->long_odds[batch->entered_case];
  if (longest->odds == 0 || odds < longest->odds)
    *longest = (LongOdds){odds, batch_trial_number(batch, batch->entered_trial)};
}

static inline double *batch_row(const Batch *batch, size_t c, size_t t) {
  return batch->rows + (c * batch->trial_count + t) * batch->metric_count;
}

/* Fills a row from an array of all the kernel's metrics. Only the wanted ones are read. */
static inline void batch_store(const Batch *batch, size_t c, size_t t, const double *all) {
  double *row = batch_row(batch, c, t);
  for (size_t i = 0; i < batch->metric_count; i++) row[i] = all[batch->metrics[i]];
}

/* In an exact batch a percentile may be wanted, which needs more than a mean. A kernel that
 * declares `gives_outcomes` asks this for each wanted metric of each case. It is NULL, or an empty
 * distribution, to be given each value that the metric can have, with its chance, in group 0. */
Distribution *batch_outcomes(const Batch *batch, size_t metric);

/* Once a case's row of means is stored, puts those outcomes' statistics in their places. */
BatchStatus batch_store_outcomes(Batch *batch, size_t c);

/* Whether any of `count` metrics from `first` is wanted. Ask once a batch. */
bool batch_wants(const Batch *batch, size_t first, size_t count);

/* Marks `count` knobs from `first` as used. */
void batch_use(const Batch *batch, size_t first, size_t count);

/* Ask at least every few milliseconds. */
static inline bool batch_is_interrupted(const Batch *batch) {
  return batch->interrupted && *batch->interrupted;
}

BatchStatus batch_out_of_memory(Batch *batch);

/* What it means for a batch that counting ended so, under a budget of so many bytes. */
BatchStatus batch_after_counting(Batch *batch, MapStatus status, size_t budget);

/* Writes `message`, for a designer to read, and returns `status`. */
BatchStatus batch_stop(Batch *batch, BatchStatus status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
