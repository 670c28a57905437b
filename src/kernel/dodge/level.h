/* A dodge level in the simulation's own terms: thousandths of a unit, and ticks, 60 to a second.
 *
 * A player who would walk further than the hitbox's diameter in a tick takes several steps in it,
 * so the player's clock counts steps. With the default rules a step is a tick.
 *
 * The knobs are all the data there is. Their limits (lengths and speeds within 10,000 units, times
 * within 600 s, 100,000 copies) keep every product below 1e18. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DODGE_TICKS_PER_SECOND = 60, DODGE_UNIT = 1000, DODGE_MOST_HAZARDS = 100000 };

/* In seconds and units. Then come the checkpoints' times, then each field below for every entry. */
enum {
  DODGE_HITBOX_RADIUS,
  DODGE_SPEED,
  DODGE_DASH_SPEED,
  DODGE_DASH_TIME,
  DODGE_DASH_INVULNERABLE,
  DODGE_DASH_RECHARGE,
  DODGE_STUN,
  DODGE_GRACE,
  DODGE_KNOCKBACK,
  DODGE_REACTION,
  DODGE_LIVES,
  DODGE_PLAYBACK_SPEED,
  DODGE_CHECKPOINTS,
  DODGE_USES_DASH,
  DODGE_LOOKAHEAD,
  DODGE_AIM_ERROR,
  DODGE_LAPSE_CHANCE,
  DODGE_ROAM,
  DODGE_MAX_ATTEMPTS,
  DODGE_ARENA, /* x, then y */
  DODGE_START = DODGE_ARENA + 2,
  DODGE_DURATION = DODGE_START + 2,
  DODGE_FIXED_KNOBS,
};

/* An entry is one item of the file's `hazards`: `count` copies of a hazard. */
enum {
  ENTRY_AT,
  ENTRY_WARN,
  ENTRY_LASTS,
  ENTRY_RADIUS,
  ENTRY_BOX, /* x, then y */
  ENTRY_FROM = ENTRY_BOX + 2,
  ENTRY_VELOCITY = ENTRY_FROM + 2,
  ENTRY_COUNT = ENTRY_VELOCITY + 2,
  ENTRY_EVERY,
  ENTRY_SHIFT,
  ENTRY_FIELDS = ENTRY_SHIFT + 2,
};

typedef struct {
  size_t checkpoint_count, entry_count;
} DodgeLayout;

typedef struct {
  int64_t x, y;
} Point;

typedef struct {
  int x, y;
} Cell;

/* A box of twice `half`, grown by `radius`: a circle has no `half` and a box no `radius`. */
typedef struct {
  int64_t seen_tick, first_tick, end_tick;
  Point from, velocity, half;
  int64_t radius;
  size_t entry;
} Hazard;

typedef struct {
  int64_t hitbox, speed, dash_speed, knockback;
  int64_t steps_per_tick;
  int64_t dash_steps, shield_steps, recharge_steps, stun_steps, grace_steps;
  int64_t pieces_per_step; /* of a dash, none of them longer than the hitbox's diameter */
  int64_t reaction_ticks;  /* at the playback speed */
} DodgeRules;

/* The places that the search considers. One is the start, and a step is `reach` cells long. */
typedef struct {
  Point origin;
  int64_t spacing;
  int columns, rows, reach;
} Grid;

typedef struct {
  DodgeRules rules;
  Grid grid;
  Point arena, start;
  Point lowest, highest; /* where the centre of the hitbox may be */
  int64_t ticks;
  Hazard *hazards; /* in the order in which they are seen */
  size_t hazard_count;
  const Hazard **by_second; /* those that are visible in second 0, then in second 1, ... */
  size_t *second_starts;
} DodgeLevel;

typedef struct {
  const Hazard *const *items;
  size_t count;
} HazardList;

/* NULL, or why a function failed, in words for a designer. */
typedef const char *Problem;
#define DODGE_NO_MEMORY "not enough memory"
#define DODGE_INTERRUPTED "interrupted"

/* The level must be freed even if this fails. */
Problem dodge_level_build(DodgeLevel *level, const double *knobs, DodgeLayout layout);
void dodge_level_free(DodgeLevel *level);

/* Both round to the nearest. */
int64_t dodge_ticks(double seconds);
int64_t dodge_length(double units);

/* Every hazard that is visible at `tick`, and some that are within a second of it. */
HazardList dodge_hazards_near(const DodgeLevel *level, int64_t tick);

/* The nearest place at which the hitbox is inside the arena. */
Point dodge_confine(const DodgeLevel *level, Point point);

static inline Point grid_point(const Grid *grid, Cell cell) {
  return (Point){grid->origin.x + cell.x * grid->spacing, grid->origin.y + cell.y * grid->spacing};
}

Cell grid_nearest(const Grid *grid, Point point);
