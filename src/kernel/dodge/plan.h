/* What a first-time player makes of the screen: what is coming, and where to go.
 *
 * A plan is to run straight to one place and wait there. The player judges it as a person would, by
 * extending each motion in a line, so these are estimates in doubles; only the simulation hits. */
#pragma once

#include "kernel/dodge/avatar.h"

enum { MOST_THREATS = 256 }; /* with more in sight, the player attends to the nearest */

typedef struct {
  double x, y;
} Vector;

/* A hazard, grown by the hitbox. Times are in ticks from now. */
typedef struct {
  Vector centre, velocity; /* now, as if it were already moving; and a tick's move */
  Vector extent;
  bool is_round;
  double from, until, distance;
} Threat;

typedef struct {
  const DodgeLevel *level;
  Vector at, home;
  double speed, horizon, vulnerable_from;
  size_t count;
  Threat threats[MOST_THREATS];
} View;

typedef struct {
  Point target;
  int dash;
  double hit_in, scare_in; /* ticks to a hit, and to a near miss; infinite if none is foreseen */
} Plan;

/* Takes in the hazards that were visible a reaction ago, for `horizon` ticks ahead. Of two safe
 * plans, the player leans to the one that ends nearer `home`. */
void view_take(View *view, const DodgeLevel *level, const Avatar *avatar, Point home,
               double horizon);

/* In how many ticks the player foresees a hit on the way to `target`, or when waiting there. */
double view_hit_in(const View *view, Point target);

/* The walk that is safe, roomy and short, or else puts off the hit for longest. */
Plan view_best_walk(const View *view);

/* The dash that puts off the next hit for longest. */
Plan view_best_dash(const View *view);
