/* A pass over a map: probability flows from the start, along every way, until the plays are over.
 * Each choice is a step, and its ways have probabilities as a draw's do.
 *
 * A question that needs a little history keeps it in lanes, which a passage may change or leave:
 * six lanes for a curve's shape, or one that is left for good when something happens. */
#pragma once

#include "count/map.h"

enum { SPREAD_MOST_LANES = 6, SPREAD_LEAVES = UINT8_MAX };

typedef struct {
  /* What to ask. All probability starts in lane 0. */
  uint32_t step_cap, draw_cap; /* a play is capped after so many choices, or draws in a row */
  const uint32_t *order;       /* from spread_order */
  size_t lanes;
  const uint8_t *turns; /* [passage][lane]: the lane that it leads to, or SPREAD_LEAVES */
  const double *gains;  /* NULL, or an amount for each passage */
  double *curve;        /* NULL, or room for the mean gain after 0, 1, ... choices */
  size_t curve_length;
  MapWork *work;

  /* The answers. */
  double *traffic; /* room for how often a play takes each passage, on average */
  double gain;     /* the mean sum of `gains` */
  double left, capped;
  double ended[SPREAD_MOST_LANES]; /* by lane, the capped plays included */
} Spread;

/* The states in an order in which every way leads forward, which makes passes quick, for the caller
 * to free. NULL if there is none, or no room for it, or if a play can reach the step cap. */
uint32_t *spread_order(Map *map, uint32_t step_cap);

MapStatus spread_over(const Map *map, Spread *spread);
