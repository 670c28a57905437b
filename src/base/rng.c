#include "base/rng.h"

#include <math.h>

/* Box and Muller's method rejects nothing, so the number of draws is fixed. */
double rng_normal(Rng *rng) {
  const double full_turn = 6.283185307179586;
  double radius = sqrt(-2 * log(1 - rng_float(rng)));
  return radius * cos(full_turn * rng_float(rng));
}

size_t rng_weighted(Rng *rng, const double *weights, size_t count) {
  double total = 0;
  for (size_t i = 0; i < count; i++) total += weights[i];
  double point = rng_float(rng) * total, reached = 0;
  size_t chosen = 0;
  for (size_t i = 0; i < count && reached <= point; i++) {
    if (weights[i] > 0) chosen = i;
    reached += weights[i];
  }
  return chosen;
}
