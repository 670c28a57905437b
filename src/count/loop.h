/* The linear equations of a loop: a set of states that lead to one another, and that every play
 * leaves in the end. They answer two questions: what a play gathers before it leaves, and how often
 * it is in each state. */
#pragma once

#include "count/parts.h"

#define LOOP_OUTSIDE UINT32_MAX

typedef struct {
  uint32_t column;
  double value;
} LoopTerm;

typedef struct LoopRow LoopRow;

/* Zero it to begin. One may serve many loops in turn, and keeps its memory between them. */
typedef struct {
  size_t count;
  LoopRow *rows;
  LoopTerm *ways, *factors;
  size_t way_count, factor_count, row_capacity, way_capacity, factor_capacity;
  size_t heap_count;
  uint64_t sweeps; /* that an answer takes, or 0 if the equations are factored */
} Loop;

/* Prepares the equations. `places` has each state's position in the part, or LOOP_OUTSIDE. */
MapStatus loop_prepare(Loop *loop, Map *map, const uint32_t *picks, Part part,
                       const uint32_t *places, MapWork *work);

/* `gains` has `width` amounts for each state: the mean that a play gathers on its next way from
 * there. This fills `totals` with what it gathers until it has left. */
MapStatus loop_gather(const Loop *loop, size_t width, const double *gains, double *totals,
                      MapWork *work);

/* From the chance that a play enters at each state, its mean visits to each. Spoils `entries`. */
MapStatus loop_visit(const Loop *loop, double *entries, double *visits, MapWork *work);

void loop_release(Loop *loop, size_t *budget);
