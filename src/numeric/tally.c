#include "numeric/tally.h"

#include <math.h>

static const double Z = 1.959963984540054; /* the normal 97.5th percentile */

/* Measuring from the first value avoids the cancellation of a plain sum of squares. */
Tally tally_values(const double *values, const double *base, size_t count, size_t stride) {
  double origin = 0, sum = 0, offsets = 0, squares = 0, min = INFINITY, max = -INFINITY;
  size_t defined = 0, changed = 0;
  for (size_t at = 0; at < count * stride; at += stride) {
    double value = base ? values[at] - base[at] : values[at];
    if (base) changed += value != 0 && !(isnan(values[at]) && isnan(base[at]));
    if (isnan(value)) continue;
    if (defined++ == 0) origin = value;
    sum += value;
    offsets += value - origin;
    squares += (value - origin) * (value - origin);
    min = value < min ? value : min;
    max = value > max ? value : max;
  }
  if (defined > 0) squares = fmax(0, squares - offsets * offsets / (double)defined);
  return (Tally){(double)defined, sum, squares, min, max, (double)changed};
}

Tally tally_zeros(const Tally *like) {
  return like->count > 0 ? (Tally){.count = like->count} : *like;
}

void tally_merge(Tally *total, const Tally *part) {
  double changed = total->changed + part->changed;
  if (total->count == 0) {
    *total = *part;
  } else if (part->count > 0) {
    double apart = tally_mean(part) - tally_mean(total), count = total->count + part->count;
    total->squares += part->squares + apart * apart * total->count * part->count / count;
    total->count = count;
    total->sum += part->sum;
    total->min = fmin(total->min, part->min);
    total->max = fmax(total->max, part->max);
  }
  total->changed = changed;
}

double tally_mean(const Tally *tally) {
  if (tally->count == 0) return NAN;
  return tally->min == tally->max ? tally->min : tally->sum / tally->count;
}

Interval interval_wilson(double successes, double count) {
  if (count <= 0) return (Interval){NAN, NAN};
  double centre = (successes + Z * Z / 2) / (count + Z * Z);
  double half = Z * sqrt(successes * (count - successes) / count + Z * Z / 4) / (count + Z * Z);
  return (Interval){successes > 0 ? centre - half : 0, successes < count ? centre + half : 1};
}

/* A table while the tails are heavy, then the Cornish-Fisher expansion. */
double student_t(double degrees_of_freedom) {
  static const double few[] = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060};
  if (degrees_of_freedom < 1) return NAN;
  if (degrees_of_freedom <= 8) return few[(int)degrees_of_freedom - 1];
  double z2 = Z * Z, v = degrees_of_freedom;
  return Z * (1 + (z2 + 1) / (4 * v) + ((5 * z2 + 16) * z2 + 3) / (96 * v * v) +
              (((3 * z2 + 19) * z2 + 17) * z2 - 15) / (384 * v * v * v));
}

/* Between 0 and 1, only the two ends reach the largest possible spread. */
static bool is_zeros_and_ones(const Tally *tally) {
  double largest = tally->sum * (tally->count - tally->sum) / tally->count;
  return tally->min == 0 && tally->max == 1 && tally->squares > largest * (1 - 1e-9);
}

Interval tally_interval(const Tally *tally, bool is_share) {
  if (is_share) return interval_wilson(tally->sum, tally->count);
  if (tally->count < 2) return (Interval){NAN, NAN};
  if (tally->changed == 0 && is_zeros_and_ones(tally))
    return interval_wilson(tally->sum, tally->count);
  double error = sqrt(tally->squares / (tally->count - 1) / tally->count);
  double mean = tally_mean(tally), half = student_t(tally->count - 1) * error;
  return (Interval){mean - half, mean + half};
}
