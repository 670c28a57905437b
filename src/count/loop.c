/* Two methods race, with equal work, and the first to finish is used.
 *
 * Elimination is quick for small and for narrow loops, however seldom a play leaves them. It never
 * subtracts, and so loses no digits (Grassmann, Taksar and Heyman, "Regenerative analysis and
 * steady state distributions for Markov chains", 1985). In a large and tangled loop its rows fill
 * up.
 *
 * Gauss-Seidel sweeps need no memory, and are quick when plays leave soon. They go on until the
 * chance that a play is still inside is lost in rounding, which bounds their error. */
#include "count/loop.h"

#include <string.h>

static const double LOST_IN_ROUNDING = 1e-17, LEAST_PIVOT = 1e-290;

enum { HEAD_START = 32 }; /* the work of so many sweeps goes to elimination first */

struct LoopRow {
  size_t first_way, end_way; /* to the loop's other states */
  double leaves, moves;      /* the chances of a way out of the loop, and out of this state */
  double stays;              /* the chance of being inside after the sweeps so far */

  /* Its factors lie in order of column: those of earlier rows, then those of later ones. */
  size_t first_factor, first_later, end_factor;
  double escapes, pivot; /* `leaves` and `moves`, once the earlier rows are eliminated */

  /* For the row that is being eliminated: its value in this column, and a heap of its columns. */
  double pending;
  bool is_pending;
  uint32_t heap;
};

static bool add_row(Loop *loop, size_t *budget, Ways ways, const uint32_t *places) {
  size_t most = loop->way_count + (size_t)(ways.end - ways.first);
  if (!BUDGET_RESERVE(budget, loop->ways, loop->way_capacity, most)) return false;
  LoopRow row = {.first_way = loop->way_count, .stays = 1};
  for (const MapWay *way = ways.first; way < ways.end; way++) {
    uint32_t place = way->to == MAP_END ? LOOP_OUTSIDE : places[way->to];
    if (place == loop->count) continue;
    row.moves += way->probability;
    if (place == LOOP_OUTSIDE)
      row.leaves += way->probability;
    else
      loop->ways[loop->way_count++] = (LoopTerm){place, way->probability};
  }
  row.end_way = loop->way_count;
  loop->rows[loop->count++] = row;
  return true;
}

static void add_pending(Loop *loop, uint32_t column, double value) {
  LoopRow *rows = loop->rows;
  rows[column].pending += value;
  if (rows[column].is_pending) return;
  rows[column].is_pending = true;
  size_t at = loop->heap_count++;
  for (; at > 0 && rows[(at - 1) / 2].heap > column; at = (at - 1) / 2)
    rows[at].heap = rows[(at - 1) / 2].heap;
  rows[at].heap = column;
}

/* Takes the pending term of the lowest column. */
static LoopTerm take_pending(Loop *loop) {
  LoopRow *rows = loop->rows;
  LoopTerm term = {rows[0].heap, rows[rows[0].heap].pending};
  rows[term.column].pending = 0;
  rows[term.column].is_pending = false;
  size_t count = --loop->heap_count, at = 0;
  uint32_t last = rows[count].heap;
  for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
    if (child + 1 < count && rows[child + 1].heap < rows[child].heap) child++;
    if (rows[child].heap > last) break;
    rows[at].heap = rows[child].heap;
  }
  rows[at].heap = last;
  return term;
}

/* Replaces a row's ways to earlier states by the ways on from those. Adds to `effort`. False if the
 * factors do not fit, or if the chance of ever leaving is too small for a double. */
static bool eliminate(Loop *loop, size_t *budget, uint32_t number, uint64_t *effort) {
  LoopRow *row = &loop->rows[number];
  for (size_t i = row->first_way; i < row->end_way; i++)
    add_pending(loop, loop->ways[i].column, loop->ways[i].value);
  row->first_factor = row->first_later = loop->factor_count;
  row->escapes = row->leaves;
  while (loop->heap_count > 0) {
    LoopTerm term = take_pending(loop);
    if (term.column == number) continue;
    if (!BUDGET_RESERVE(budget, loop->factors, loop->factor_capacity, loop->factor_count + 1))
      return false;
    if (term.column < number) {
      const LoopRow *earlier = &loop->rows[term.column];
      term.value /= earlier->pivot;
      row->escapes += term.value * earlier->escapes;
      for (size_t i = earlier->first_later; i < earlier->end_factor; i++)
        add_pending(loop, loop->factors[i].column, term.value * loop->factors[i].value);
      *effort += earlier->end_factor - earlier->first_later;
      row->first_later++;
    } else {
      row->pivot += term.value;
    }
    loop->factors[loop->factor_count++] = term;
  }
  row->end_factor = loop->factor_count;
  row->pivot += row->escapes;
  *effort += 4 * (row->end_factor - row->first_factor);
  return row->pivot > LEAST_PIVOT;
}

/* One more sweep. Returns the greatest chance of being still inside. */
static double sweep_stays(Loop *loop) {
  double most = 0;
  for (LoopRow *row = loop->rows; row < loop->rows + loop->count; row++) {
    double sum = 0;
    for (size_t i = row->first_way; i < row->end_way; i++)
      sum += loop->ways[i].value * loop->rows[loop->ways[i].column].stays;
    row->stays = sum / row->moves;
    if (row->stays > most) most = row->stays;
  }
  loop->sweeps++;
  return most;
}

static MapStatus race(Loop *loop, size_t *budget, MapWork *work) {
  uint64_t each = loop->way_count + loop->count, effort = 0;
  bool can_eliminate = true;
  for (uint32_t done = 0;;) {
    uint64_t allowed = (HEAD_START + 2 * loop->sweeps) * each;
    while (can_eliminate && done < loop->count && effort < allowed)
      can_eliminate = eliminate(loop, budget, done++, &effort);
    if (can_eliminate && done == loop->count) {
      loop->sweeps = 0;
      return map_spend(work, each);
    }
    MapStatus status = map_spend(work, 3 * each);
    if (status != MAP_DONE || sweep_stays(loop) < LOST_IN_ROUNDING) return status;
  }
}

MapStatus loop_prepare(Loop *loop, Map *map, const uint32_t *picks, Part part,
                       const uint32_t *places, MapWork *work) {
  loop->count = loop->way_count = loop->factor_count = loop->heap_count = 0;
  loop->sweeps = 0;
  if (!BUDGET_RESERVE(&map->budget, loop->rows, loop->row_capacity, part.count))
    return MAP_TOO_LARGE;
  for (size_t i = 0; i < part.count; i++)
    if (!add_row(loop, &map->budget, ways_from(map, picks, part.states[i]), places))
      return MAP_TOO_LARGE;
  return race(loop, &map->budget, work);
}

/* One row of totals: `own`, plus the terms' multiples of other rows, over `divisor`. */
static inline void combine(const LoopTerm *first, const LoopTerm *end, size_t width,
                           const double *own, double divisor, double *totals, size_t row) {
  for (size_t k = 0; k < width; k++) {
    double sum = own[row * width + k];
    for (const LoopTerm *term = first; term < end; term++)
      sum += term->value * totals[term->column * width + k];
    totals[row * width + k] = sum / divisor;
  }
}

MapStatus loop_gather(const Loop *loop, size_t width, const double *gains, double *totals,
                      MapWork *work) {
  const LoopRow *rows = loop->rows;
  const LoopTerm *ways = loop->ways, *factors = loop->factors;
  if (loop->sweeps == 0) {
    for (size_t i = 0; i < loop->count; i++)
      combine(factors + rows[i].first_factor, factors + rows[i].first_later, width, gains, 1,
              totals, i);
    for (size_t i = loop->count; i-- > 0;)
      combine(factors + rows[i].first_later, factors + rows[i].end_factor, width, totals,
              rows[i].pivot, totals, i);
    return map_spend(work, loop->factor_count);
  }
  MapStatus status = MAP_DONE;
  memset(totals, 0, loop->count * width * sizeof *totals);
  for (uint64_t sweep = 0; status == MAP_DONE && sweep < loop->sweeps; sweep++) {
    for (size_t i = 0; i < loop->count; i++)
      combine(ways + rows[i].first_way, ways + rows[i].end_way, width, gains, rows[i].moves, totals,
              i);
    status = map_spend(work, loop->way_count * width);
  }
  return status;
}

static inline void scatter(const LoopTerm *first, const LoopTerm *end, double amount, double *to) {
  for (const LoopTerm *term = first; term < end; term++) to[term->column] += term->value * amount;
}

/* The steps of loop_gather, transposed. */
MapStatus loop_visit(const Loop *loop, double *entries, double *visits, MapWork *work) {
  const LoopRow *rows = loop->rows;
  const LoopTerm *ways = loop->ways, *factors = loop->factors;
  if (loop->sweeps == 0) {
    for (size_t i = 0; i < loop->count; i++) {
      visits[i] = entries[i] / rows[i].pivot;
      scatter(factors + rows[i].first_later, factors + rows[i].end_factor, visits[i], entries);
    }
    for (size_t i = loop->count; i-- > 0;)
      scatter(factors + rows[i].first_factor, factors + rows[i].first_later, visits[i], visits);
    return map_spend(work, loop->factor_count);
  }
  MapStatus status = MAP_DONE;
  memset(visits, 0, loop->count * sizeof *visits);
  for (uint64_t sweep = 0; status == MAP_DONE && sweep < loop->sweeps; sweep++) {
    for (size_t i = loop->count; i-- > 0;) {
      double more = entries[i] / rows[i].moves;
      entries[i] = 0;
      visits[i] += more;
      scatter(ways + rows[i].first_way, ways + rows[i].end_way, more, entries);
    }
    status = map_spend(work, loop->way_count);
  }
  return status;
}

void loop_release(Loop *loop, size_t *budget) {
  budget_free(budget, loop->rows, loop->row_capacity, sizeof *loop->rows);
  budget_free(budget, loop->ways, loop->way_capacity, sizeof *loop->ways);
  budget_free(budget, loop->factors, loop->factor_capacity, sizeof *loop->factors);
  *loop = (Loop){0};
}
