#include "numeric/tally.h"

#include <math.h>

/* Measuring from the first value avoids the cancellation of a plain sum of squares. */
Tally tally_values(const double *values, const double *base, size_t count, size_t stride) {
  double origin = 0, sum = 0, offsets = 0, squares = 0, cubes = 0, min = INFINITY, max = -INFINITY;
  size_t defined = 0, changed = 0;
  for (size_t at = 0; at < count * stride; at += stride) {
    double value = base ? values[at] - base[at] : values[at];
    if (base) changed += value != 0 && !(isnan(values[at]) && isnan(base[at]));
    if (isnan(value)) continue;
    if (defined++ == 0) origin = value;
    sum += value;
    offsets += value - origin;
    squares += (value - origin) * (value - origin);
    cubes += (value - origin) * (value - origin) * (value - origin);
    min = value < min ? value : min;
    max = value > max ? value : max;
  }
  double n = (double)defined, shift = defined > 0 ? offsets / n : 0;
  cubes += shift * (2 * shift * offsets - 3 * squares);
  if (defined > 0) squares = fmax(0, squares - offsets * offsets / n);
  return (Tally){n, sum, squares, cubes, min, max, .changed = (double)changed};
}

Tally tally_zeros(const Tally *like) {
  return like->count > 0 ? (Tally){.count = like->count} : *like;
}

void tally_merge(Tally *total, const Tally *part) {
  Tally before = *total;
  bool is_longer = part->longest_odds > 0 &&
                   (before.longest_odds == 0 || part->longest_odds < before.longest_odds);
  if (total->count == 0) {
    *total = *part;
  } else if (part->count > 0) {
    double apart = tally_mean(part) - tally_mean(total), count = total->count + part->count;
    double ours = total->count / count, theirs = part->count / count; /* Pébay (2008) */
    total->cubes += part->cubes + apart * apart * apart * count * ours * theirs * (ours - theirs) +
                    3 * apart * (ours * part->squares - theirs * total->squares);
    total->squares += part->squares + apart * apart * total->count * part->count / count;
    total->count = count;
    total->sum += part->sum;
    total->min = fmin(total->min, part->min);
    total->max = fmax(total->max, part->max);
  }
  total->changed = before.changed + part->changed;
  total->longest_odds = (is_longer ? part : &before)->longest_odds;
  total->longest_trial = (is_longer ? part : &before)->longest_trial;
}

double tally_mean(const Tally *tally) {
  if (tally->count == 0) return NAN;
  return tally->min == tally->max ? tally->min : tally->sum / tally->count;
}

Interval interval_wilson(double successes, double count, double confidence) {
  if (count <= 0) return (Interval){NAN, NAN};
  double z = normal_reach(confidence);
  double centre = (successes + z * z / 2) / (count + z * z);
  double half = z * sqrt(successes * (count - successes) / count + z * z / 4) / (count + z * z);
  return (Interval){successes > 0 ? centre - half : 0, successes < count ? centre + half : 1};
}

/* Between 0 and 1, only the two ends reach the largest possible spread. */
static bool is_zeros_and_ones(const Tally *tally) {
  double largest = tally->sum * (tally->count - tally->sum) / tally->count;
  return tally->min == 0 && tally->max == 1 && tally->squares > largest * (1 - 1e-9);
}

static bool takes_wilson(const Tally *tally, bool is_share) {
  return is_share || (tally->count >= 2 && tally->changed == 0 && is_zeros_and_ones(tally));
}

double tally_error(const Tally *tally, bool is_share) {
  if (tally->count < 2 || takes_wilson(tally, is_share)) return NAN;
  return sqrt(tally->squares / (tally->count - 1) / tally->count);
}

double tally_carriers(const Tally *tally) {
  if (tally->squares == 0) return INFINITY;
  double mean = tally_mean(tally), farthest = fmax(tally->max - mean, mean - tally->min);
  /* Cubes overflow beyond 1e102. The farthest value then stands for the tail. */
  double tail = isfinite(tally->cubes) ? tally->cubes / tally->squares : farthest;
  return tally->squares / (tail * tail);
}

Interval tally_interval(const Tally *tally, bool is_share, double confidence) {
  if (takes_wilson(tally, is_share)) return interval_wilson(tally->sum, tally->count, confidence);
  double mean = tally_mean(tally);
  double half = student_t(tally->count - 1, confidence) * tally_error(tally, is_share);
  return (Interval){mean - half, mean + half};
}
