/* Sobol indices: the share of a metric's variance that comes from each knob.
 *
 * A sample is two independent settings of all knobs, A and B, and for each knob, A with that knob
 * taken from B. First-order indices follow Saltelli (2010) and total ones Jansen (1999); both are
 * built on f(AB) - f(A), so a knob with no effect scores exactly 0. */
#pragma once

#include "numeric/tally.h"

/* Samples are dealt at random into parts, which are left out in turn to find the intervals. So the
 * intervals are those of random sampling, and err on the wide side. Stretches of the sequence would
 * give narrower ones, but they share its flaws and cannot show them. */
enum { VARIANCE_PARTS = 32 };

typedef struct {
  double count, values, squares; /* over f(A) and f(B), less the origin */
  double changes, change_squares, products;
} VarianceSums;

/* For one knob and one metric. Zeros are empty. */
typedef struct {
  bool has_origin;
  double origin;
  VarianceSums parts[VARIANCE_PARTS];
} Variance;

typedef struct {
  double count;        /* samples that were defined */
  double first, total; /* in 0..1; NaN if there were none, or the metric was constant */
  Interval first_interval, total_interval;
} SobolIndices;

/* Adds the sample of that number, unless part of it is NaN. */
void variance_add(Variance *variance, size_t sample, double a, double b, double a_with_b);

/* The sums of the same samples as `like`, for a metric that was 0 in all of them. */
Variance variance_zeros(const Variance *like);

SobolIndices variance_indices(const Variance *variance, double confidence);
