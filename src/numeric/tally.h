/* Sums over trials, in constant memory, and the intervals that follow from them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "numeric/student.h"

/* All doubles, so that a column can hold an array of them. Zeros are an empty tally. */
typedef struct {
  double count;   /* values that were defined */
  double sum;     /* exact for whole numbers */
  double squares; /* of the distances from the mean */
  double cubes;   /* likewise */
  double min, max;
  double changed; /* for differences: pairs that differ, or of which only one was defined */
  double longest_odds, longest_trial; /* 0, or see LongOdds in kernel/batch.h */
} Tally;

typedef struct {
  double low, high; /* NaN when there are too few values */
} Interval;

/* Tallies `count` values that lie `stride` apart, passing over NaN. With `base`, laid out alike,
 * tallies each value less its base instead. */
Tally tally_values(const double *values, const double *base, size_t count, size_t stride);

/* A tally of as many values as `like` has, all of them 0. */
Tally tally_zeros(const Tally *like);

/* Rounding depends on the order of merging, so keep it fixed. */
void tally_merge(Tally *total, const Tally *part);

/* NaN for an empty tally. */
double tally_mean(const Tally *tally);

/* The standard error of the mean. NaN for too few values, and for those that get Wilson's interval:
 * a share, or any mix of 0s and 1s. */
double tally_error(const Tally *tally, bool is_share);

/* How many values carry the spread, in effect: the count over the squared skewness. With h jackpots
 * among many blanks it is about h. */
double tally_carriers(const Tally *tally);

/* Wilson's interval or Student's, as for tally_error. */
Interval tally_interval(const Tally *tally, bool is_share, double confidence);

/* Wilson's score interval, which stays honest at 0 and at `count`. */
Interval interval_wilson(double successes, double count, double confidence);
