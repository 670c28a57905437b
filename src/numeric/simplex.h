/* A linear program in the form that a step of a search takes. Each variable has a convex cost made
 * of straight pieces, the outputs are linear in the inputs, and the total cost is to be least. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { SIMPLEX_CORNERS = 4 };

typedef struct {
  double value;
  size_t corner_count;
  double corners[SIMPLEX_CORNERS]; /* rising */
  double
      slopes[SIMPLEX_CORNERS + 1]; /* before each corner and after the last; infinite to forbid */
  size_t input;                    /* 0, or which input it is, from 1 */
  size_t place;                    /* the corner that it stands on, or the piece that it lies in */
} SimplexVariable;

/* How much each follower moves when one free variable moves by 1. */
typedef struct {
  double *rates;
  size_t first, end; /* all rates outside are 0, so that a banded table is quick */
  double gain;
} SimplexColumn;

typedef struct {
  size_t free_count, follower_count;
  SimplexVariable *free;      /* at first the inputs, each on one of its corners */
  SimplexVariable *followers; /* at first the outputs */
  SimplexColumn *columns;     /* one for each free variable */
} Simplex;

/* Sets one rate. The rest of a column must be 0. */
void simplex_set(SimplexColumn *column, size_t row, double rate);

/* Call it once, when all is filled in. */
void simplex_start(Simplex *simplex);

/* Makes one move that lowers the cost, or returns false if there is none. Variables change places
 * between the two lists. Ties could make it go round, so limit the moves.
 */
bool simplex_move(Simplex *simplex);
