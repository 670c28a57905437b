/* Derives src/numeric/sobol_choices.c. Users' results depend on that table, so this is a record of
 * where it came from, not a step of the build:
 *
 *   cc -O2 -Isrc tools/screen_sobol.c src/numeric/sobol.c src/numeric/sobol_choices.c -o screen
 *
 * Dimensions take the primitive polynomials in order. Of many candidates for its initial direction
 * numbers, each keeps the one whose pairs with all earlier dimensions have the lowest t-values: the
 * first 2^m points of a pair put exactly 2^t in every binary box of area 2^(t-m). */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#include "numeric/sobol.h"

enum { CANDIDATES = 256, LEAST_M = 8, MOST_M = 16, NEIGHBOURS = 8 };

/* Row r holds, for each bit of a point's number, whether it flips digit r of the coordinate. */
typedef struct {
  uint32_t rows[MOST_M];
} Matrix;

static bool is_primitive(unsigned polynomial) {
  int degree = 31 - __builtin_clz(polynomial);
  unsigned power = 1, order = 0, full = (1U << degree) - 1;
  do {
    power <<= 1;
    if (power >> degree) power ^= polynomial;
  } while (++order <= full && power != 1);
  return order == full && power == 1;
}

static Matrix generator(SobolChoice choice) {
  uint32_t directions[SOBOL_BITS];
  Matrix matrix = {0};
  sobol_directions(choice, directions);
  for (int row = 0; row < MOST_M; row++)
    for (int bit = 0; bit < MOST_M; bit++) matrix.rows[row] |= (directions[bit] >> row & 1) << bit;
  return matrix;
}

/* Each of b's rows as a sum of a's. Both are triangular, so the leading m bits serve for any m. */
static Matrix relative_to(const Matrix *a, const Matrix *b) {
  Matrix relative = {0};
  for (int row = 0; row < MOST_M; row++)
    for (uint32_t rest = b->rows[row]; rest != 0; rest ^= a->rows[__builtin_ctz(rest)])
      relative.rows[row] |= rest & -rest;
  return relative;
}

/* t follows from the fewest leading digits, of the two together, that are linearly dependent. */
static int t_value(const Matrix *relative, int m) {
  uint32_t basis[MOST_M] = {0};
  int fewest = m + 1;
  for (int row = 0; row + 1 < fewest; row++) {
    uint32_t rest = relative->rows[row] & ((1U << m) - 1);
    while (basis[31 - __builtin_clz(rest)] != 0) rest ^= basis[31 - __builtin_clz(rest)];
    int last = 31 - __builtin_clz(rest);
    basis[last] = rest;
    if (row + last + 2 < fewest) fewest = row + last + 2;
  }
  return m + 1 - fewest;
}

/* The square of the size of a pair's worst box, summed over sample sizes. Neighbours weigh more:
 * they carry the same knob, or knobs that are listed together. */
static double penalty(const Matrix *earlier, int count, const Matrix *candidate, double give_up) {
  double total = 0;
  for (int other = count - 1; other >= 0 && total < give_up; other--) {
    Matrix relative = relative_to(&earlier[other], candidate);
    double weight = count - other <= NEIGHBOURS ? 1 + count : 1;
    for (int m = LEAST_M; m <= MOST_M; m++)
      total += weight * (double)(1ULL << 2 * t_value(&relative, m));
  }
  return total;
}

int main(void) {
  static Matrix chosen[SOBOL_DIMENSIONS];
  puts("/* Written by tools/screen_sobol.c. */\n#include \"numeric/sobol.h\"\n");
  puts("const SobolChoice sobol_choices[SOBOL_DIMENSIONS] = {");
  unsigned polynomial = 1;
  for (int dimension = 0; dimension < SOBOL_DIMENSIONS; dimension++) {
    SobolChoice best = {0};
    double least = INFINITY;
    for (unsigned pick = 0; pick < CANDIDATES; pick++) {
      SobolChoice choice = {(uint16_t)polynomial, (uint16_t)pick};
      Matrix candidate = generator(choice);
      double score = penalty(chosen, dimension, &candidate, least);
      if (score >= least) continue;
      least = score;
      best = choice;
      chosen[dimension] = candidate;
    }
    printf("{%u, %u},\n", best.polynomial, best.pick);
    do polynomial += 2;
    while (!is_primitive(polynomial));
  }
  puts("};");
  return 0;
}
