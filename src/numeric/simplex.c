/* The simplex method for piecewise-linear costs (Fourer, 1985). A free variable stands on a corner
 * of its cost, and the others follow it. It moves for as long as the total falls; if a follower's
 * corner is what stops it, the two change roles. */
#include "numeric/simplex.h"

#include <math.h>

static const double ROUNDING_ERROR = 1e-10, NEGLIGIBLE = 1e-30;

void simplex_set(SimplexColumn *column, size_t row, double rate) {
  if (column->first == column->end || row < column->first) column->first = row;
  if (row >= column->end) column->end = row + 1;
  column->rates[row] = rate;
}

/* How fast the cost falls when a free variable leaves its corner: above 0 if it should go up, below
 * 0 if down, and 0 if it should stay. */
static double gain_of(const Simplex *simplex, size_t position) {
  const SimplexVariable *variable = &simplex->free[position];
  const SimplexColumn *column = &simplex->columns[position];
  double price = 0, size = 0;
  for (size_t row = column->first; row < column->end; row++) {
    const SimplexVariable *follower = &simplex->followers[row];
    double term = follower->slopes[follower->place] * column->rates[row];
    price += term;
    size += fabs(term);
  }
  double up = -price - variable->slopes[variable->place + 1];
  double down = price + variable->slopes[variable->place];
  if (up > ROUNDING_ERROR * size) return up;
  return down > ROUNDING_ERROR * size ? -down : 0;
}

/* The follower that first reaches a corner within `distance`, which is cut to that; or none. */
static bool find_stop(const Simplex *simplex, const SimplexColumn *column, double direction,
                      double *distance, size_t *stop) {
  bool is_found = false;
  for (size_t row = column->first; row < column->end; row++) {
    const SimplexVariable *follower = &simplex->followers[row];
    double rate = direction * column->rates[row];
    if (rate == 0 || follower->place == (rate > 0 ? follower->corner_count : 0)) continue;
    double corner = follower->corners[rate > 0 ? follower->place : follower->place - 1];
    double room = fmax(0, (corner - follower->value) / rate);
    if (room >= *distance) continue;
    *distance = room;
    *stop = row;
    is_found = true;
  }
  return is_found;
}

/* Takes a multiple of one column from another. What cancels becomes exactly 0. */
static void subtract(SimplexColumn *column, double factor, const SimplexColumn *source) {
  for (size_t row = source->first; row < source->end; row++) {
    double before = column->rates[row], after = before - factor * source->rates[row];
    column->rates[row] = fabs(after) < ROUNDING_ERROR * fabs(before) ? 0 : after;
  }
  if (source->first < column->first) column->first = source->first;
  if (source->end > column->end) column->end = source->end;
}

/* In a banded table the rates fade away from the diagonal. Dropping the last traces keeps it
 * banded. */
static void trim(SimplexColumn *column, double least) {
  while (fabs(column->rates[column->first]) < least) column->rates[column->first++] = 0;
  while (fabs(column->rates[column->end - 1]) < least) column->rates[--column->end] = 0;
}

static void exchange(Simplex *simplex, size_t position, size_t row) {
  SimplexColumn *source = &simplex->columns[position];
  double pivot = source->rates[row];
  trim(source, NEGLIGIBLE * fabs(pivot));
  for (size_t other = 0; other < simplex->free_count; other++) {
    SimplexColumn *column = &simplex->columns[other];
    if (other == position || row < column->first || row >= column->end) continue;
    double factor = column->rates[row] / pivot;
    if (factor == 0) continue;
    subtract(column, factor, source);
    column->rates[row] = -factor;
  }
  source->rates[row] = 1;
  for (size_t other = source->first; other < source->end; other++) source->rates[other] /= pivot;
  SimplexVariable stopped = simplex->followers[row];
  simplex->followers[row] = simplex->free[position];
  simplex->free[position] = stopped;
}

static void advance(Simplex *simplex, size_t position, double run) {
  const SimplexColumn *column = &simplex->columns[position];
  simplex->free[position].value += run;
  for (size_t row = column->first; row < column->end; row++)
    simplex->followers[row].value += run * column->rates[row];
}

/* Moves a free variable along one piece of its cost, past as many followers' corners as pays. */
static void move(Simplex *simplex, size_t position, double gain) {
  SimplexVariable *variable = &simplex->free[position];
  const SimplexColumn *column = &simplex->columns[position];
  bool is_up = gain > 0;
  double direction = is_up ? 1 : -1, left = fabs(gain);
  bool has_end = is_up ? variable->place + 1 < variable->corner_count : variable->place > 0;
  size_t end = is_up ? variable->place + 1 : variable->place - 1, row = 0;
  for (;;) {
    double distance = has_end ? fabs(variable->corners[end] - variable->value) : INFINITY;
    if (!find_stop(simplex, column, direction, &distance, &row)) {
      if (distance == INFINITY) return; /* only rounding can make a fall seem endless */
      advance(simplex, position, direction * distance);
      variable->place = end;
      break;
    }
    advance(simplex, position, direction * distance);
    SimplexVariable *follower = &simplex->followers[row];
    bool rises = direction * column->rates[row] > 0;
    size_t corner = rises ? follower->place : follower->place - 1;
    left -= fabs(column->rates[row]) * (follower->slopes[corner + 1] - follower->slopes[corner]);
    bool passes = left > ROUNDING_ERROR * fabs(gain);
    follower->place = passes && rises ? corner + 1 : corner;
    if (passes) continue;
    variable->place += is_up;
    exchange(simplex, position, row);
    break;
  }
  variable->value = variable->corners[variable->place];
}

/* Gains go out of date as variables move, so each is checked again before it is used. */
static bool weigh_all(Simplex *simplex) {
  bool has_gain = false;
  for (size_t position = 0; position < simplex->free_count; position++) {
    simplex->columns[position].gain = gain_of(simplex, position);
    has_gain = has_gain || simplex->columns[position].gain != 0;
  }
  return has_gain;
}

bool simplex_move(Simplex *simplex) {
  for (;;) {
    size_t best = 0;
    double most = 0;
    for (size_t position = 0; position < simplex->free_count; position++) {
      double gain = fabs(simplex->columns[position].gain);
      if (gain <= most) continue;
      most = gain;
      best = position;
    }
    if (most == 0) {
      if (!weigh_all(simplex)) return false;
      continue;
    }
    double gain = gain_of(simplex, best);
    if (gain != 0) move(simplex, best, gain);
    simplex->columns[best].gain = gain_of(simplex, best);
    if (gain != 0) return true;
  }
}

static void find_place(SimplexVariable *variable) {
  variable->place = 0;
  while (variable->place < variable->corner_count &&
         variable->corners[variable->place] < variable->value)
    variable->place++;
}

void simplex_start(Simplex *simplex) {
  for (size_t i = 0; i < simplex->free_count; i++) {
    find_place(&simplex->free[i]);
    simplex->free[i].input = i + 1;
  }
  for (size_t i = 0; i < simplex->follower_count; i++) find_place(&simplex->followers[i]);
}
