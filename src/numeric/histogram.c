#include "numeric/histogram.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/rng.h"

enum { FIRST_CAPACITY = 16 }; /* a power of 2 */

static uint64_t key_of(const Histogram *histogram, double value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits >> histogram->dropped_bits;
}

/* The slot of the bin that holds `value`, or the free one where that belongs. */
static uint32_t *find_slot(const Histogram *histogram, double value) {
  uint64_t key = key_of(histogram, value);
  size_t mask = 2 * histogram->capacity - 1, at = (size_t)rng_mix(key) & mask;
  const uint32_t *slots = histogram->slots;
  while (slots[at] != 0 && key_of(histogram, histogram->bins[slots[at] - 1].min) != key)
    at = (at + 1) & mask;
  return &histogram->slots[at];
}

static void widen(Bin *bin, Bin other) {
  if (other.min < bin->min) bin->min = other.min;
  if (other.max > bin->max) bin->max = other.max;
}

/* Fills the hash table afresh, and joins the bins that have come to share a key. */
static void rehash(Histogram *histogram) {
  size_t count = histogram->count, groups = histogram->groups;
  memset(histogram->slots, 0, 2 * histogram->capacity * sizeof *histogram->slots);
  histogram->count = 0;
  for (size_t old = 0; old < count; old++) {
    uint32_t *slot = find_slot(histogram, histogram->bins[old].min);
    bool is_new = *slot == 0;
    if (is_new) *slot = (uint32_t)++histogram->count;
    size_t bin = *slot - 1;
    if (bin == old) continue;
    if (is_new) histogram->bins[bin] = histogram->bins[old];
    widen(&histogram->bins[bin], histogram->bins[old]);
    double *to = histogram->weights + bin * groups, *from = histogram->weights + old * groups;
    for (size_t g = 0; g < groups; g++) to[g] = is_new ? from[g] : to[g] + from[g];
  }
}

static bool grow(Histogram *histogram) {
  size_t capacity = histogram->capacity > 0 ? 2 * histogram->capacity : FIRST_CAPACITY;
  Bin *bins = memory_resize(histogram->bins, capacity * sizeof *bins);
  if (bins) histogram->bins = bins;
  double *weights =
      memory_resize(histogram->weights, capacity * histogram->groups * sizeof *weights);
  if (weights) histogram->weights = weights;
  uint32_t *slots = bins && weights ? memory_take(2 * capacity * sizeof *slots) : NULL;
  if (!slots) return false;
  memory_free(histogram->slots);
  histogram->slots = slots;
  histogram->capacity = capacity;
  rehash(histogram);
  return true;
}

bool histogram_add(Histogram *histogram, double value, double weight, size_t group) {
  value += 0.0; /* -0 becomes 0 */
  if (histogram->capacity == 0 && !grow(histogram)) return false;
  uint32_t *slot = find_slot(histogram, value);
  for (; *slot == 0 && histogram->count == histogram->most_bins;
       slot = find_slot(histogram, value)) {
    histogram->dropped_bits++;
    rehash(histogram);
  }
  if (*slot == 0 && histogram->count == histogram->capacity) {
    if (!grow(histogram)) return false;
    slot = find_slot(histogram, value);
  }
  size_t groups = histogram->groups;
  if (*slot == 0) {
    histogram->bins[histogram->count] = (Bin){value, value};
    memset(histogram->weights + histogram->count * groups, 0, groups * sizeof(double));
    *slot = (uint32_t)++histogram->count;
  }
  widen(&histogram->bins[*slot - 1], (Bin){value, value});
  histogram->weights[(*slot - 1) * groups + group] += weight;
  return true;
}

void histogram_release(Histogram *histogram) {
  memory_free(histogram->bins);
  memory_free(histogram->weights);
  memory_free(histogram->slots);
  *histogram = (Histogram){.most_bins = histogram->most_bins, .groups = histogram->groups};
}

static int by_value(const void *a, const void *b) {
  double x = ((const Bin *)a)->min, y = ((const Bin *)b)->min;
  return (x > y) - (x < y);
}

bool ranking_of(Ranking *ranking, const Histogram *histogram) {
  size_t count = histogram->count, groups = histogram->groups, row = groups * sizeof(double);
  *ranking = (Ranking){count, groups, NULL, NULL};
  if (count == 0) return true;
  ranking->bins = memory_take(count * sizeof(Bin));
  ranking->weights = memory_take(count * row);
  if (!ranking->bins || !ranking->weights) return false;
  memcpy(ranking->bins, histogram->bins, count * sizeof(Bin));
  qsort(ranking->bins, count, sizeof(Bin), by_value);
  for (size_t i = 0; i < count; i++) {
    size_t bin = *find_slot(histogram, ranking->bins[i].min) - 1;
    memcpy(ranking->weights + i * groups, histogram->weights + bin * groups, row);
  }
  return true;
}

void ranking_release(Ranking *ranking) {
  memory_free(ranking->bins);
  memory_free(ranking->weights);
  *ranking = (Ranking){0};
}

void ranking_accumulate(Ranking *ranking) {
  for (size_t i = ranking->groups; i < ranking->count * ranking->groups; i++)
    ranking->weights[i] += ranking->weights[i - ranking->groups];
}

/* Four sums, since one would wait for each addition in turn. */
double ranking_up_to(const Ranking *ranking, const double *times, size_t bin) {
  const double *weights = ranking->weights + bin * ranking->groups;
  double sums[4] = {0};
  size_t g = 0;
  for (; g + 4 <= ranking->groups; g += 4)
    for (size_t i = 0; i < 4; i++) sums[i] += times[g + i] * weights[g + i];
  for (; g < ranking->groups; g++) sums[0] += times[g] * weights[g];
  return sums[0] + sums[1] + sums[2] + sums[3];
}

size_t ranking_find(const Ranking *ranking, const double *times, double wanted) {
  size_t low = 0, high = ranking->count - 1;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (ranking_up_to(ranking, times, middle) >= wanted)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}
