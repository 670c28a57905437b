/* What the tests of flow share: seeded games, and a way to run a batch. */
#pragma once

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "kernel/flow/flow.h"

/* Mostly a number within `usual` of 0; under `is_extreme`, often one at or just inside a limit. */
static inline double draw_knob(Rng *rng, int64_t usual, int64_t low, int64_t high,
                               bool is_extreme) {
  switch (is_extreme ? rng_below(rng, 4) : 3) {
  case 0:
    return (double)(low + rng_int(rng, 0, 1));
  case 1:
    return (double)(high - rng_int(rng, 0, 1));
  case 2:
    return (double)rng_int(rng, low, high);
  default:
    return (double)rng_int(rng, greater(low, -usual), usual);
  }
}

/* A legal value for one of flow's knobs. */
static inline double draw_flow_knob(Rng *rng, size_t knob, bool is_extreme) {
  const int64_t million = 1000000, billion = FLOW_LARGEST_DIFFICULTY;
  switch (knob) {
  case FLOW_LAG:
    return draw_knob(rng, 9, 1, million, is_extreme);
  case FLOW_LEARN_BONUS:
    return draw_knob(rng, 3, -million, million, is_extreme);
  case FLOW_BAND:
    return draw_knob(rng, 15, 0, billion, is_extreme);
  case FLOW_PASS_SCALE:
    return draw_knob(rng, 900, 1, 10000 * million, is_extreme) / 100;
  case FLOW_ABILITY_CAP:
    return rng_chance(rng, 0.5) ? NAN : draw_knob(rng, 30, -billion, billion, is_extreme);
  default:
    return draw_knob(rng, 30, -billion, billion, is_extreme);
  }
}

static inline FlowIntent draw_intent(Rng *rng) {
  uint64_t kind = rng_below(rng, 6);
  if (kind == 0) return (FlowIntent){FLOW_ANXIOUS, FLOW_ANXIOUS};
  return (FlowIntent){kind == 1 ? FLOW_BORED : FLOW_IN_FLOW, FLOW_IN_FLOW};
}

/* Runs a batch for `metric_count` metrics from `first_metric`. Free its rows with finish_batch. */
static inline void run_batch(KernelRun *run, FlowIntent *intents, Batch *batch,
                             uint32_t first_metric) {
  uint32_t *metrics = calloc(batch->metric_count, sizeof *metrics);
  for (uint32_t i = 0; i < batch->metric_count; i++) metrics[i] = first_metric + i;
  batch->metrics = metrics;
  batch->knobs = calloc(batch->knob_count, sizeof(double));
  memcpy(batch->knobs, batch->point, batch->knob_count * sizeof(double));
  batch->rows =
      calloc(batch->case_count * batch->trial_count * batch->metric_count, sizeof(double));
  ck_assert_int_eq(run(intents, batch), BATCH_DONE);
}

static inline void finish_batch(Batch *batch) {
  free((void *)batch->metrics);
  free(batch->knobs);
  free(batch->rows);
}

/* Check logs every assertion that holds, which is slow, so this asserts only on a difference. */
static inline void expect_row(const Batch *batch, size_t c, size_t t, const double *all) {
  const double *row = batch_row(batch, c, t);
  for (size_t i = 0; i < batch->metric_count; i++) {
    double expected = all[batch->metrics[i]];
    if (row[i] != expected && !(isnan(row[i]) && isnan(expected)))
      ck_abort_msg("case %zu, trial %zu, metric %u: expected %.17g, got %.17g", c, t,
                   batch->metrics[i], expected, row[i]);
  }
}
