/* A pass over a map: probability flows from the start, along every way, until the plays are over.
 *
 * A question that needs a little history keeps it in lanes, which a passage may change or leave:
 * six lanes for a curve's shape, or one that is left for good when a mark happens. */
#pragma once

#include "kernel/story/map.h"
#include "kernel/story/shape.h"

enum { SPREAD_MOST_LANES = STORY_SHAPES, SPREAD_LEAVES = UINT8_MAX };

typedef struct {
  /* What to ask. All probability starts in lane 0. */
  size_t lanes;
  const uint8_t *turns; /* [passage][lane]: the lane that it leads to, or SPREAD_LEAVES */
  const double *gains;  /* NULL, or an amount for each passage */
  double *curve;        /* NULL, or room for the mean gain after 0, 1, ... choices */
  size_t curve_length;
  size_t *work; /* about how many more ways may be followed; at 0 the story needs sampling */

  /* The answers. */
  double *traffic; /* room for how often a play takes each passage, on average */
  double gain;     /* the mean sum of `gains` */
  double left, capped;
  double ended[SPREAD_MOST_LANES]; /* by lane, the capped plays included */
} Spread;

BatchStatus spread_over(const StoryMap *map, Spread *spread);
