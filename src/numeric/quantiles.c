#include "numeric/quantiles.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE_BITS = 10, TABLE_SIZE = 1 << TABLE_BITS };
_Static_assert(TABLE_SIZE == 2 * QUANTILE_BINS, "the hash must cover the table");

static uint64_t key_of(const Quantiles *quantiles, double value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits >> quantiles->dropped_bits;
}

static void insert(Quantiles *quantiles, QuantileBin added) {
  uint64_t key = key_of(quantiles, added.min);
  size_t at = ((key ^ key >> 32) * 0x9e3779b97f4a7c15) >> (64 - TABLE_BITS);
  while (quantiles->table[at].count > 0 && key_of(quantiles, quantiles->table[at].min) != key)
    at = (at + 1) % TABLE_SIZE;
  QuantileBin *bin = &quantiles->table[at];
  if (bin->count == 0) {
    *bin = added;
    quantiles->bin_count++;
    return;
  }
  if (added.min < bin->min) bin->min = added.min;
  if (added.max > bin->max) bin->max = added.max;
  bin->count += added.count;
}

static size_t list_bins(const Quantiles *quantiles, QuantileBin *bins) {
  size_t count = 0;
  for (size_t at = 0; at < TABLE_SIZE; at++)
    if (quantiles->table[at].count > 0) bins[count++] = quantiles->table[at];
  return count;
}

void quantiles_add(Quantiles *quantiles, double value) {
  if (isnan(value)) return;
  value += 0.0; /* -0 becomes 0 */
  insert(quantiles, (QuantileBin){value, value, 1});
  while (quantiles->bin_count > QUANTILE_BINS) {
    QuantileBin bins[TABLE_SIZE];
    size_t count = list_bins(quantiles, bins);
    *quantiles = (Quantiles){.dropped_bits = quantiles->dropped_bits + 1};
    for (size_t i = 0; i < count; i++) insert(quantiles, bins[i]);
  }
}

static int by_value(const void *a, const void *b) {
  double x = ((const QuantileBin *)a)->min, y = ((const QuantileBin *)b)->min;
  return (x > y) - (x < y);
}

/* Within a bin, values are taken to be evenly spread. */
static double value_at_rank(const QuantileBin *bins, size_t count, double rank) {
  for (const QuantileBin *bin = bins; bin < bins + count; rank -= bin->count, bin++)
    if (rank <= bin->count)
      return bin->min + (bin->max - bin->min) * (rank - 1) / fmax(1, bin->count - 1);
  return NAN;
}

void quantiles_at(const Quantiles *quantiles, const double *shares, size_t count, double *values) {
  QuantileBin bins[TABLE_SIZE];
  size_t bin_count = list_bins(quantiles, bins);
  qsort(bins, bin_count, sizeof *bins, by_value);
  double total = 0;
  for (size_t i = 0; i < bin_count; i++) total += bins[i].count;
  for (size_t i = 0; i < count; i++)
    values[i] = value_at_rank(bins, bin_count, fmax(1, ceil(shares[i] * total - 1e-7)));
}
