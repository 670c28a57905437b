/* The pass curve: how the gap between difficulty and ability turns into a chance to pass a level,
 * and from wanted chances back to difficulties.
 *
 *   permille(gap) = round(1000 / (1 + exp((gap - offset) / scale))) */
#pragma once

#include "kernel/flow/flow.h"

typedef struct {
  double offset; /* the gap at which half pass; a whole number */
  double scale;  /* from 0.01 to 1e8 */
} PassCurve;

static inline PassCurve pass_curve(const double *knobs) {
  return (PassCurve){knobs[FLOW_PASS_OFFSET], knobs[FLOW_PASS_SCALE]};
}

int pass_permille(PassCurve curve, int64_t gap);

/* The curve as a table, turned round: an attempt that rolls `die`, from 0 to 999, passes at any gap
 * up to hardest[die]. It is the same size at any scale. */
void pass_table(PassCurve curve, double hardest[1000]);

/* The gap whose rate is nearest to `permille`, which may be a fraction; on a tie, the lower. Gaps
 * that always pass have no lowest, so there it is the highest. */
int64_t pass_nearest_gap(PassCurve curve, double permille);

/* Sets each level's difficulty in `knobs` to the one that comes nearest to its target (permille) at
 * the ability reached, plus a whole draw within `jitter`. A target of NaN gets a gap of 0. */
void pass_calibrate(double *knobs, size_t level_count, const double *targets, int64_t jitter,
                    Rng *rng);
