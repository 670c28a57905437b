/* All the values of one metric in one case, for what a mean cannot say: percentiles and spread.
 * They are either trials, each of weight 1, or exact outcomes, weighted by their chances.
 *
 * Trials are dealt in turn into groups. Drawing the groups again with replacement (Efron's
 * bootstrap) shows how far a statistic might have fallen otherwise, and drawing the same groups for
 * two cases keeps their trials paired. */
#pragma once

#include "base/rng.h"
#include "numeric/histogram.h"
#include "numeric/moments.h"

enum { DISTRIBUTION_GROUPS = 64 };

typedef struct {
  enum { STATISTIC_MEAN, STATISTIC_SD, STATISTIC_PERCENTILE } kind;
  double share; /* a percentile is the lowest value with at least this share at or below it */
} Statistic;

typedef struct {
  Statistic statistic; /* that it is kept for; one kept for a percentile has no mean or sd */
  bool is_exact;
  bool is_partial;     /* some very unlikely outcomes are missing, so its ends are not known */
  Histogram histogram; /* left empty if `most_bins` is 0 */
  Moments moments[];   /* for each of the histogram's groups */
} Distribution;

/* The bytes of a distribution. Zero them, then set the first two fields and the histogram's. */
size_t distribution_size(size_t groups);

/* NaN is passed over, and so is a weight of 0. False if memory has run out. */
bool distribution_add(Distribution *distribution, double value, double weight, size_t group);

/* Frees its memory, and leaves it empty and ready for use. */
void distribution_clear(Distribution *distribution);

double distribution_weight(const Distribution *distribution);

/* Fills `times`, by resample and group, with how often each group is drawn. The first resample is
 * the trials as they fell: each group once. */
void distribution_resample(Rng *rng, double *times, size_t resamples);

/* Fills `results`, by resample and statistic, with NaN where there is none. With `times` NULL there
 * is one resample, of the values as they are. False if memory has run out. */
bool distribution_statistics(const Distribution *distribution, const Statistic *statistics,
                             size_t count, const double *times, size_t resamples, double *results);
