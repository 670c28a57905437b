/* Weighted values in bounded memory, and their percentiles.
 *
 * Values share a bin when their leading bits agree. While there are at most `most_bins` distinct
 * values each has its own, and percentiles are exact; after that bits are dropped until the bins
 * fit again. The bins do not depend on the order of the values.
 *
 * Each value belongs to one of a few groups, so that the groups can be resampled later. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  double min, max;
} Bin;

/* Set `most_bins` and `groups`, and zero the rest. */
typedef struct {
  size_t most_bins, groups;
  unsigned dropped_bits;
  size_t count, capacity;
  Bin *bins;
  double *weights; /* [bin][group] */
  uint32_t *slots; /* a hash table of twice the capacity: bins' numbers from 1 */
} Histogram;

/* False if memory has run out. `value` is not NaN. */
bool histogram_add(Histogram *histogram, double value, double weight, size_t group);

/* Frees its memory, and leaves it empty and ready for use. */
void histogram_release(Histogram *histogram);

/* A histogram's bins from the lowest. */
typedef struct {
  size_t count, groups;
  Bin *bins;
  double *weights; /* [bin][group] */
} Ranking;

/* False if memory has run out. Release the ranking either way. */
bool ranking_of(Ranking *ranking, const Histogram *histogram);
void ranking_release(Ranking *ranking);

/* Turns each weight into that of its bin and all below. The functions that follow need this. */
void ranking_accumulate(Ranking *ranking);

/* The weight up to and including a bin, where group g counts times[g] times. */
double ranking_up_to(const Ranking *ranking, const double *times, size_t bin);

/* The first bin up to which the weight reaches `wanted`, or else the last. There must be one. */
size_t ranking_find(const Ranking *ranking, const double *times, double wanted);
