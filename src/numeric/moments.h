/* The mean and spread of weighted values, taken one at a time. Sums carry their rounding errors
 * along (Neumaier, 1974), so that millions of tiny chances still add up to the last digit. */
#pragma once

#include <math.h>

typedef struct {
  double rounded, error;
} Sum;

static inline void sum_add(Sum *sum, double value) {
  double total = sum->rounded + value;
  sum->error += fabs(sum->rounded) >= fabs(value) ? sum->rounded - total + value
                                                  : value - total + sum->rounded;
  sum->rounded = total;
}

static inline double sum_value(Sum sum) {
  return sum.rounded + sum.error;
}

/* Zeros are no values. */
typedef struct {
  Sum weight, total;
  double squares; /* of the distances from the mean, weighted */
  double min, max;
} Moments;

/* NaN if there are no values. */
static inline double moments_mean(const Moments *moments) {
  if (moments->weight.rounded == 0) return NAN;
  if (moments->min == moments->max) return moments->min;
  double mean = sum_value(moments->total) / sum_value(moments->weight);
  return mean < moments->min ? moments->min : mean > moments->max ? moments->max : mean;
}

/* NaN is passed over. `weight` is above 0. */
static inline void moments_add(Moments *moments, double value, double weight) {
  if (isnan(value)) return;
  double before = moments->weight.rounded, apart = before > 0 ? value - moments_mean(moments) : 0;
  moments->squares += apart * apart * (weight * before / (before + weight));
  if (before == 0 || value < moments->min) moments->min = value;
  if (before == 0 || value > moments->max) moments->max = value;
  sum_add(&moments->weight, weight);
  sum_add(&moments->total, value * weight);
}
