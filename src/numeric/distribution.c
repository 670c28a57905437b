#include "numeric/distribution.h"

size_t distribution_size(size_t groups) {
  return sizeof(Distribution) + groups * sizeof(Moments);
}

bool distribution_add(Distribution *distribution, double value, double weight, size_t group) {
  if (isnan(value) || !(weight > 0)) return true;
  Moments *moments = &distribution->moments[group];
  if (distribution->statistic.kind == STATISTIC_PERCENTILE)
    sum_add(&moments->weight, weight);
  else
    moments_add(moments, value, weight);
  Histogram *histogram = &distribution->histogram;
  return histogram->most_bins == 0 || histogram_add(histogram, value, weight, group);
}

void distribution_clear(Distribution *distribution) {
  distribution->is_partial = false;
  histogram_release(&distribution->histogram);
  for (size_t g = 0; g < distribution->histogram.groups; g++)
    distribution->moments[g] = (Moments){0};
}

double distribution_weight(const Distribution *distribution) {
  double weight = 0;
  for (size_t g = 0; g < distribution->histogram.groups; g++)
    weight += sum_value(distribution->moments[g].weight);
  return weight;
}

void distribution_resample(Rng *rng, double *times, size_t resamples) {
  for (size_t i = 0; i < resamples * DISTRIBUTION_GROUPS; i++) times[i] = i < DISTRIBUTION_GROUPS;
  for (size_t i = DISTRIBUTION_GROUPS; i < resamples * DISTRIBUTION_GROUPS; i++)
    times[i - i % DISTRIBUTION_GROUPS + rng_below(rng, DISTRIBUTION_GROUPS)]++;
}

/* Each group as its weight, its squares, and its mean measured from that of the first. */
typedef struct {
  size_t count;
  double origin;
  double weights[DISTRIBUTION_GROUPS], offsets[DISTRIBUTION_GROUPS], squares[DISTRIBUTION_GROUPS];
} Groups;

static void summarise(Groups *groups, const Distribution *distribution) {
  groups->count = distribution->histogram.groups;
  groups->origin = NAN;
  for (size_t g = 0; g < groups->count; g++) {
    const Moments *moments = &distribution->moments[g];
    double mean = moments_mean(moments);
    if (isnan(groups->origin)) groups->origin = mean;
    groups->weights[g] = sum_value(moments->weight);
    groups->offsets[g] = isnan(mean) ? 0 : mean - groups->origin;
    groups->squares[g] = moments->squares;
  }
}

static double mean_or_sd(const Groups *groups, const double *times, bool is_mean, bool is_exact) {
  double weight = 0, offset = 0, squares = 0;
  for (size_t g = 0; g < groups->count; g++) {
    weight += times[g] * groups->weights[g];
    offset += times[g] * groups->weights[g] * groups->offsets[g];
  }
  if (weight == 0) return NAN;
  offset /= weight;
  if (is_mean) return groups->origin + offset;
  for (size_t g = 0; g < groups->count; g++) {
    double apart = groups->offsets[g] - offset;
    squares += times[g] * (groups->squares[g] + groups->weights[g] * apart * apart);
  }
  double freedom = is_exact ? weight : weight - 1;
  return freedom > 0 ? sqrt(squares / freedom) : NAN;
}

/* A sum of chances that should just reach the share may fall short of it by rounding. */
static double exact_percentile(const Ranking *ranking, const double *times, double share) {
  if (share == 1) return ranking->bins[ranking->count - 1].max;
  double total = ranking_up_to(ranking, times, ranking->count - 1);
  double wanted = total * (share - 1e-9 * fmin(share, 1 - share));
  return ranking->bins[ranking_find(ranking, times, wanted)].min;
}

/* Within a bin, values are taken to be evenly spread. */
static double sampled_percentile(const Ranking *ranking, const double *times, double share) {
  double total = ranking_up_to(ranking, times, ranking->count - 1);
  if (total == 0) return NAN;
  double rank = fmax(1, ceil(share * total - 1e-7));
  size_t found = ranking_find(ranking, times, rank);
  Bin bin = ranking->bins[found];
  if (bin.min == bin.max) return bin.min;
  double below = found > 0 ? ranking_up_to(ranking, times, found - 1) : 0;
  double count = ranking_up_to(ranking, times, found) - below;
  return bin.min + (bin.max - bin.min) * (rank - below - 1) / fmax(1, count - 1);
}

static double percentile(const Distribution *distribution, const Ranking *ranking,
                         const double *times, double share) {
  if (ranking->count == 0 || (distribution->is_partial && (share == 0 || share == 1))) return NAN;
  return distribution->is_exact ? exact_percentile(ranking, times, share)
                                : sampled_percentile(ranking, times, share);
}

bool distribution_statistics(const Distribution *distribution, const Statistic *statistics,
                             size_t count, const double *times, size_t resamples, double *results) {
  double once[DISTRIBUTION_GROUPS];
  if (!times) {
    distribution_resample(NULL, once, 1);
    times = once;
  }
  Groups groups;
  summarise(&groups, distribution);
  Ranking ranking;
  bool has_room = ranking_of(&ranking, &distribution->histogram);
  if (has_room) ranking_accumulate(&ranking);
  for (size_t i = 0; has_room && i < resamples; i++, times += groups.count)
    for (const Statistic *one = statistics; one < statistics + count; one++)
      *results++ =
          one->kind == STATISTIC_PERCENTILE
              ? percentile(distribution, &ranking, times, one->share)
              : mean_or_sd(&groups, times, one->kind == STATISTIC_MEAN, distribution->is_exact);
  ranking_release(&ranking);
  return has_room;
}
