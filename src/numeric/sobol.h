/* Sobol's low-discrepancy sequence, with nested (Owen) scrambling.
 *
 * Dimension d has a primitive polynomial and a "pick", from which its initial direction numbers are
 * hashed. tools/screen_sobol.c chose the picks, so that no pair of dimensions, and no set of
 * neighbours, covers its space badly. They are fixed; only the scramble depends on the seed. */
#pragma once

#include <stdint.h>

enum { SOBOL_DIMENSIONS = 1024, SOBOL_BITS = 32 };

typedef struct {
  uint16_t polynomial; /* its coefficients, as bits */
  uint16_t pick;
} SobolChoice;

typedef struct {
  uint32_t directions[SOBOL_BITS]; /* with the most significant digit in the lowest bit */
  uint64_t scramble;
} SobolAxis;

extern const SobolChoice sobol_choices[SOBOL_DIMENSIONS];

/* The direction numbers of a choice, laid out as in SobolAxis. */
void sobol_directions(SobolChoice choice, uint32_t directions[SOBOL_BITS]);

SobolAxis sobol_axis(unsigned dimension, uint64_t seed);

/* The axis's coordinate of a point, counted from 0; strictly between 0 and 1. */
double sobol_coordinate(const SobolAxis *axis, uint32_t point);
