/* The mixes p that nothing beats, at any scale, form a cone: p >= 0 and leads p <= 0. The most even
 * of them is the point of that cone nearest to (1, ..., 1). That point is what is left of the ones
 * after taking away as much as possible of the walls' normals, in amounts of 0 or more: a problem
 * of non-negative least squares, solved here as by Lawson and Hanson (1974). */
#include "numeric/equilibrium.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

static const double ROUNDING_ERROR = 1e-11;
enum { MOST_STEPS_PER_OPTION = 30 };

typedef struct {
  size_t count;                 /* of the options; there are twice as many walls */
  double *normals;              /* [wall][option], each of length 1 or 0 */
  size_t active_count, *active; /* the walls in use */
  double *amounts, *wanted;     /* of each of those: now, and if amounts could be negative */
  double *basis, *triangle;     /* [active][option] and [active][active]: their QR factors */
  double *left;                 /* what is left of the ones */
} Fit;

static double dot(const double *a, const double *b, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
  return sum;
}

static void add(double *a, double factor, const double *b, size_t count) {
  for (size_t i = 0; i < count; i++) a[i] += factor * b[i];
}

/* Returns the length that it had. */
static double normalise(double *a, size_t count) {
  double length = sqrt(dot(a, a, count));
  for (size_t i = 0; length > 0 && i < count; i++) a[i] /= length;
  return length;
}

static void set_normals(Fit *fit, const double *leads) {
  size_t count = fit->count;
  double largest = 0;
  for (size_t i = 0; i < count * count; i++) largest = fmax(largest, fabs(leads[i]));
  for (size_t i = 0; i < count * count; i++)
    fit->normals[i] = fabs(leads[i]) > ROUNDING_ERROR * largest ? leads[i] / largest : 0;
  for (size_t option = 0; option < count; option++) {
    normalise(fit->normals + option * count, count);
    fit->normals[(count + option) * count + option] = -1;
  }
}

/* Gram and Schmidt's step, done twice to undo its own rounding. */
static void factor(Fit *fit, size_t position) {
  size_t count = fit->count;
  double *own = fit->basis + position * count, *parts = fit->triangle + position * count;
  memcpy(own, fit->normals + fit->active[position] * count, count * sizeof *own);
  memset(parts, 0, count * sizeof *parts);
  for (size_t step = 0; step < 2 * position; step++) {
    const double *earlier = fit->basis + step % position * count;
    double part = dot(own, earlier, count);
    add(own, -part, earlier, count);
    parts[step % position] += part;
  }
  parts[position] = normalise(own, count);
}

/* Sets `left` and `wanted` by plain least squares on the walls in use. */
static void project(Fit *fit) {
  size_t count = fit->count;
  for (size_t i = 0; i < count; i++) fit->left[i] = 1;
  for (size_t i = 0; i < fit->active_count; i++) {
    fit->wanted[i] = dot(fit->left, fit->basis + i * count, count);
    add(fit->left, -fit->wanted[i], fit->basis + i * count, count);
  }
  for (size_t i = fit->active_count; i-- > 0;) {
    fit->wanted[i] /= fit->triangle[i * count + i];
    add(fit->wanted, -fit->wanted[i], fit->triangle + i * count, i);
  }
}

/* Takes up the wall that is most overstepped, if any is. */
static bool add_wall(Fit *fit) {
  double most = ROUNDING_ERROR;
  for (size_t wall = 0; wall < 2 * fit->count; wall++) {
    double excess = dot(fit->left, fit->normals + wall * fit->count, fit->count);
    if (excess <= most) continue;
    most = excess;
    fit->active[fit->active_count] = wall;
  }
  if (most == ROUNDING_ERROR || fit->active_count == fit->count) return false;
  fit->amounts[fit->active_count] = 0;
  factor(fit, fit->active_count++);
  return true;
}

/* Moves the amounts towards those wanted. If one falls to 0 on the way, its wall is dropped. */
static bool drop_wall(Fit *fit) {
  size_t first = fit->active_count;
  double share = 1;
  for (size_t i = 0; i < fit->active_count; i++) {
    double room = fit->wanted[i] < 0 ? fit->amounts[i] / (fit->amounts[i] - fit->wanted[i]) : 1;
    if (room >= share) continue;
    share = room;
    first = i;
  }
  for (size_t i = 0; i < fit->active_count; i++)
    fit->amounts[i] += share * (fit->wanted[i] - fit->amounts[i]);
  if (first == fit->active_count) return false;
  fit->active_count--;
  for (size_t i = first; i < fit->active_count; i++) {
    fit->active[i] = fit->active[i + 1];
    fit->amounts[i] = fit->amounts[i + 1];
    factor(fit, i);
  }
  return true;
}

static void find_mix(Fit *fit, const double *leads) {
  set_normals(fit, leads);
  project(fit);
  for (size_t step = 0; step < MOST_STEPS_PER_OPTION * fit->count && add_wall(fit); step++) {
    do project(fit);
    while (drop_wall(fit));
  }
  double sum = 0;
  for (size_t i = 0; i < fit->count; i++) {
    if (fit->left[i] < ROUNDING_ERROR) fit->left[i] = 0;
    sum += fit->left[i];
  }
  for (size_t i = 0; i < fit->count; i++) fit->left[i] /= sum;
}

bool equilibrium_mix(const double *leads, size_t count, double *mix) {
  for (size_t i = 0; i < count; i++) mix[i] = NAN;
  for (size_t i = 0; i < count * count; i++)
    if (isnan(leads[i])) return true;
  double *numbers = memory_zeroed((4 * count + 2) * count + 1, sizeof *numbers);
  size_t *active = memory_zeroed(count + 1, sizeof *active), square = count * count;
  bool has_memory = numbers && active;
  if (has_memory) {
    Fit fit = {.count = count, .active = active, .left = mix, .normals = numbers};
    fit.basis = fit.normals + 2 * square;
    fit.triangle = fit.basis + square;
    fit.amounts = fit.triangle + square;
    fit.wanted = fit.amounts + count;
    find_mix(&fit, leads);
  }
  memory_free(numbers);
  memory_free(active);
  return has_memory;
}
