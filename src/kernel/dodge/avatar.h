/* The simulation: in each step the player moves, and then the hazards sweep against that place. */
#pragma once

#include "kernel/dodge/level.h"

/* Directions count from 1, which is along x; 5 is along y. */
enum { NO_DASH, DASH_DIRECTIONS = 16, HEADING_UNIT = 1000000 };

/* What the player asks for in a step: a dash if one is ready, or else to walk towards `target`. */
typedef struct {
  Point target;
  int dash;
} Move;

typedef struct {
  Point at, moved_to; /* now, and before any knockback in the last step */
  int64_t step;       /* the next to be played */
  int64_t vulnerable_step, control_step, recharge_step; /* when each of these returns */
  int dash;                                             /* the one under way */
  int64_t dash_step;                                    /* when it began */
  Point dash_from;
} Avatar;

/* Plays one step, and returns the hazard that landed a hit, or NULL. A hit ends a dash. */
const Hazard *avatar_step(Avatar *avatar, const DodgeLevel *level, Move move);

bool avatar_can_dash(const Avatar *avatar, const DodgeRules *rules);

/* A direction as a vector that is HEADING_UNIT long. */
Point dodge_heading(int direction);

/* How far a dash has gone after `pieces`, if no edge is in the way. It slides along one that is. */
Point dodge_dash_offset(const DodgeRules *rules, int direction, int64_t pieces);

/* Where a hit leaves the player: pushed the way the hazard moves, or away from the centre of a
 * still one. A push ends on the nearest point of the grid, so that the search can follow it. */
Point dodge_knock(const DodgeLevel *level, const Hazard *hazard, Point point);

/* Whether each dash can begin before the last one's invulnerability ends. */
bool dodge_dashes_chain(const DodgeRules *rules);
