#include "numeric/variance.h"

#include <math.h>

#include "base/rng.h"

void variance_add(Variance *variance, size_t sample, double a, double b, double a_with_b) {
  if (isnan(a + b + a_with_b)) return;
  if (!variance->has_origin) *variance = (Variance){.has_origin = true, .origin = a};
  double change = a_with_b - a;
  a -= variance->origin;
  b -= variance->origin;
  VarianceSums *sums = &variance->parts[rng_mix(sample) % VARIANCE_PARTS];
  sums->count++;
  sums->values += a + b;
  sums->squares += a * a + b * b;
  sums->changes += change;
  sums->change_squares += change * change;
  sums->products += b * change;
}

Variance variance_zeros(const Variance *like) {
  Variance zeros = {.has_origin = like->has_origin};
  for (size_t part = 0; part < VARIANCE_PARTS; part++)
    zeros.parts[part].count = like->parts[part].count;
  return zeros;
}

/* The indices from every part but one. They are not finite where nothing varied. */
static SobolIndices estimate(const Variance *variance, size_t left_out) {
  VarianceSums all = {0};
  for (size_t part = 0; part < VARIANCE_PARTS; part++) {
    if (part == left_out) continue;
    const VarianceSums *sums = &variance->parts[part];
    all.count += sums->count;
    all.values += sums->values;
    all.squares += sums->squares;
    all.changes += sums->changes;
    all.change_squares += sums->change_squares;
    all.products += sums->products;
  }
  double mean = all.values / (2 * all.count), spread = all.squares / 2 - all.count * mean * mean;
  return (SobolIndices){.count = all.count,
                        .first = (all.products - mean * all.changes) / spread,
                        .total = all.change_squares / 2 / spread};
}

static double within_unit(double share) {
  return share > 0 ? fmin(share, 1) : 0;
}

/* If one part holds all that varied, the index could be anything. */
static Interval jackknife(double index, const double *without, double confidence) {
  Tally tally = tally_values(without, NULL, VARIANCE_PARTS, 1);
  if (tally.count < VARIANCE_PARTS || !isfinite(tally.sum)) return (Interval){0, 1};
  double half = student_t(tally.count - 1, confidence) *
                sqrt(tally.squares * (tally.count - 1) / tally.count);
  return (Interval){within_unit(index - half), within_unit(index + half)};
}

SobolIndices variance_indices(const Variance *variance, double confidence) {
  SobolIndices all = estimate(variance, VARIANCE_PARTS);
  if (!isfinite(all.total)) return (SobolIndices){all.count, NAN, NAN, {NAN, NAN}, {NAN, NAN}};
  double first[VARIANCE_PARTS], total[VARIANCE_PARTS];
  for (size_t part = 0; part < VARIANCE_PARTS; part++) {
    SobolIndices without = estimate(variance, part);
    first[part] = without.first;
    total[part] = without.total;
  }
  all.first = within_unit(all.first);
  all.total = within_unit(all.total);
  all.first_interval = jackknife(all.first, first, confidence);
  all.total_interval = jackknife(all.total, total, confidence);
  return all;
}
