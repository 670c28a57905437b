#include "numeric/sobol.h"

#include "base/rng.h"

static uint32_t reverse_bits(uint32_t x) {
  x = (x >> 1 & 0x55555555) | (x & 0x55555555) << 1;
  x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
  x = (x >> 4 & 0x0f0f0f0f) | (x & 0x0f0f0f0f) << 4;
  return __builtin_bswap32(x);
}

void sobol_directions(SobolChoice choice, uint32_t directions[SOBOL_BITS]) {
  int degree = 31 - __builtin_clz(choice.polynomial);
  Rng rng = rng_stream(choice.polynomial, choice.pick);
  for (int i = 0; i < SOBOL_BITS; i++) {
    if (degree == 0) {
      directions[i] = 1U << i; /* van der Corput's sequence */
    } else if (i < degree) {
      directions[i] = 1U << i | (uint32_t)rng_below(&rng, 1U << i);
    } else {
      directions[i] = directions[i - degree] << degree;
      for (int back = 1; back <= degree; back++)
        if (choice.polynomial >> (degree - back) & 1) directions[i] ^= directions[i - back];
    }
  }
}

SobolAxis sobol_axis(unsigned dimension, uint64_t seed) {
  Rng rng = rng_stream(~seed, dimension); /* apart from the trials' streams */
  SobolAxis axis = {.scramble = rng_next(&rng)};
  sobol_directions(sobol_choices[dimension], axis.directions);
  return axis;
}

/* Each digit is flipped by a coin that depends on the digits above it. One hash holds the 63 coins
 * of a tree six digits deep. */
static uint32_t scramble(uint32_t digits, uint64_t key) {
  uint32_t flips = 0;
  for (int top = 0; top < SOBOL_BITS; top += 6) {
    uint64_t coins = rng_mix(key + (1U << top | (digits & ((1U << top) - 1))) * 0x9e3779b97f4a7c15);
    for (int depth = 0; depth < 6 && top + depth < SOBOL_BITS; depth++) {
      uint32_t node = 1U << depth | (digits >> top & ((1U << depth) - 1));
      flips |= (uint32_t)(coins >> node & 1) << (top + depth);
    }
  }
  return digits ^ flips;
}

double sobol_coordinate(const SobolAxis *axis, uint32_t point) {
  uint32_t digits = 0;
  for (; point != 0; point &= point - 1) digits ^= axis->directions[__builtin_ctz(point)];
  return (reverse_bits(scramble(digits, axis->scramble)) + 0.5) * 0x1p-32;
}
