/* Derives src/numeric/sobol_choices.c. Users' results depend on that table, so this is a record of
 * where it came from, not a step of the build:
 *
 *   cc -O2 -Isrc tools/screen_sobol.c src/numeric/sobol.c src/numeric/sobol_choices.c -o screen
 *
 * Dimensions take the primitive polynomials in order. Of many candidates for its initial direction
 * numbers, each keeps the one that gives the least variance after scrambling, on a standard
 * function: the new dimension times each earlier one, and times every set of its neighbours. Pairs
 * alone are not enough, since an index is an integral over all the dimensions of knobs that
 * interact. The variance is the mean, over the unscrambled points, of a product of Walsh kernels.
 */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#include "numeric/sobol.h"

enum { CANDIDATES = 512, FEWEST_POINTS = 1 << 10, POINTS = 1 << 15, NEIGHBOURS = 5 };

static const double PAIR_WEIGHT = 0.1, NEIGHBOUR_WEIGHT = 1;

static bool is_primitive(unsigned polynomial) {
  int degree = 31 - __builtin_clz(polynomial);
  unsigned power = 1, order = 0, full = (1U << degree) - 1;
  do {
    power <<= 1;
    if (power >> degree) power ^= polynomial;
  } while (++order <= full && power != 1);
  return order == full && power == 1;
}

/* The kernel at each point, in Gray-code order. It depends on the first digit that is not 0. */
static void fill_kernel(SobolChoice choice, double *kernel) {
  uint32_t directions[SOBOL_BITS], digits = 0;
  sobol_directions(choice, directions);
  kernel[0] = 2;
  for (uint32_t point = 1; point < POINTS; point++) {
    digits ^= directions[__builtin_ctz(point)];
    kernel[point] = 2 - 3.0 / (digits & -digits);
  }
}

/* Summed over the sample sizes, each against the 1 / count^2 that an even spread achieves. */
static double variance(const double *kernel, const double *partners) {
  double sum = 0, total = 0;
  for (uint32_t count = 1; count <= POINTS; count++) {
    sum += kernel[count - 1] * partners[count - 1];
    if (count >= FEWEST_POINTS && (count & (count - 1)) == 0) total += sum * count;
  }
  return total;
}

static SobolChoice best_choice(unsigned polynomial, const double *partners) {
  static double kernel[POINTS];
  SobolChoice best = {0};
  double least = INFINITY;
  for (unsigned pick = 0; pick < CANDIDATES; pick++) {
    SobolChoice choice = {(uint16_t)polynomial, (uint16_t)pick};
    fill_kernel(choice, kernel);
    double score = variance(kernel, partners);
    if (score < least) least = score, best = choice;
  }
  return best;
}

int main(void) {
  static double neighbours[NEIGHBOURS][POINTS], earlier[POINTS], partners[POINTS];
  puts("/* Written by tools/screen_sobol.c. */\n#include \"numeric/sobol.h\"\n");
  puts("const SobolChoice sobol_choices[SOBOL_DIMENSIONS] = {");
  unsigned polynomial = 1;
  for (int dimension = 0; dimension < SOBOL_DIMENSIONS; dimension++) {
    SobolChoice choice = best_choice(polynomial, partners);
    printf("{%u, %u},\n", choice.polynomial, choice.pick);
    double *kernel = neighbours[dimension % NEIGHBOURS];
    fill_kernel(choice, kernel);
    for (int point = 0; point < POINTS; point++) {
      double sets = 1;
      for (int i = 0; i < NEIGHBOURS; i++) sets *= 1 + NEIGHBOUR_WEIGHT * neighbours[i][point];
      earlier[point] += kernel[point];
      partners[point] = PAIR_WEIGHT * earlier[point] + sets - 1;
    }
    do polynomial += 2;
    while (!is_primitive(polynomial));
  }
  puts("};");
  return 0;
}
