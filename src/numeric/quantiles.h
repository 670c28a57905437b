/* Percentiles of any number of values, in constant memory.
 *
 * Values share a bin when their leading bits agree. While there are at most QUANTILE_BINS distinct
 * values each has its own, and percentiles are exact; after that bits are dropped until the bins
 * fit again. The outcome does not depend on the order of the values. */
#pragma once

#include <stddef.h>

enum { QUANTILE_BINS = 512 };

typedef struct {
  double min, max, count;
} QuantileBin;

/* Zeros are an empty histogram. */
typedef struct {
  unsigned dropped_bits, bin_count;
  QuantileBin table[2 * QUANTILE_BINS]; /* hashed */
} Quantiles;

/* NaN is passed over. */
void quantiles_add(Quantiles *quantiles, double value);

/* For each share, the least value that at least that share do not exceed; NaN if there are none. */
void quantiles_at(const Quantiles *quantiles, const double *shares, size_t count, double *values);
