#include "kernel/dodge/level.h"

#include <math.h>
#include <stdlib.h>

#include "base/arithmetic.h"
#include "base/memory.h"

enum { WIDEST_SPACING = 50, FINE_SPACING = 25 };

int64_t dodge_ticks(double seconds) {
  return llround(seconds * DODGE_TICKS_PER_SECOND);
}

int64_t dodge_length(double units) {
  return llround(units * DODGE_UNIT);
}

static int64_t divide_up(int64_t dividend, int64_t divisor) {
  return (dividend + divisor - 1) / divisor;
}

static DodgeRules read_rules(const double *knobs) {
  DodgeRules rules = {
      .hitbox = dodge_length(knobs[DODGE_HITBOX_RADIUS]),
      .speed = dodge_length(knobs[DODGE_SPEED]),
      .dash_speed = dodge_length(knobs[DODGE_DASH_SPEED]),
      .knockback = dodge_length(knobs[DODGE_KNOCKBACK]),
      .reaction_ticks = dodge_ticks(knobs[DODGE_REACTION] * knobs[DODGE_PLAYBACK_SPEED]),
  };
  int64_t diameter_a_tick = 2 * rules.hitbox * DODGE_TICKS_PER_SECOND;
  int64_t steps = rules.steps_per_tick = divide_up(rules.speed, diameter_a_tick);
  rules.pieces_per_step = greater(divide_up(rules.dash_speed, diameter_a_tick * steps), 1);
  rules.dash_steps = steps * dodge_ticks(knobs[DODGE_DASH_TIME]);
  rules.shield_steps = steps * dodge_ticks(knobs[DODGE_DASH_INVULNERABLE]);
  rules.recharge_steps = steps * dodge_ticks(knobs[DODGE_DASH_RECHARGE]);
  rules.stun_steps = steps * dodge_ticks(knobs[DODGE_STUN]);
  rules.grace_steps = steps * greater(dodge_ticks(knobs[DODGE_GRACE]), 1);
  return rules;
}

/* The spacing divides a step, so that the grid costs next to no speed along an axis. A step of few
 * cells would cost much along a diagonal, so a slow player gets a finer grid. */
static Grid lay_grid(const DodgeLevel *level) {
  int64_t stride = level->rules.speed / (DODGE_TICKS_PER_SECOND * level->rules.steps_per_tick);
  int64_t reach = greater(divide_up(stride, WIDEST_SPACING), clamp(stride / FINE_SPACING, 2, 3));
  int64_t spacing = stride / reach;
  Point origin = {level->lowest.x + (level->start.x - level->lowest.x) % spacing,
                  level->lowest.y + (level->start.y - level->lowest.y) % spacing};
  return (Grid){.origin = origin,
                .spacing = spacing,
                .columns = (int)((level->highest.x - origin.x) / spacing + 1),
                .rows = (int)((level->highest.y - origin.y) / spacing + 1),
                .reach = (int)reach};
}

static Point read_point(const double *pair) {
  return (Point){dodge_length(pair[0]), dodge_length(pair[1])};
}

static void read_arena(DodgeLevel *level, const double *knobs) {
  Point arena = level->arena = read_point(knobs + DODGE_ARENA);
  int64_t hitbox = level->rules.hitbox;
  level->lowest = (Point){lesser(hitbox, arena.x / 2), lesser(hitbox, arena.y / 2)};
  level->highest = (Point){arena.x - level->lowest.x, arena.y - level->lowest.y};
  level->start = dodge_confine(level, read_point(knobs + DODGE_START));
  level->grid = lay_grid(level);
}

/* Each copy is rounded by itself, so that a long row of them does not drift. */
static Hazard read_copy(const double *field, double copy, size_t entry, int64_t level_ticks) {
  int64_t first_tick = dodge_ticks(field[ENTRY_AT] + copy * field[ENTRY_EVERY]);
  return (Hazard){
      .seen_tick = first_tick - dodge_ticks(field[ENTRY_WARN]),
      .first_tick = first_tick,
      .end_tick = lesser(first_tick + greater(dodge_ticks(field[ENTRY_LASTS]), 1), level_ticks),
      .from = {dodge_length(field[ENTRY_FROM] + copy * field[ENTRY_SHIFT]),
               dodge_length(field[ENTRY_FROM + 1] + copy * field[ENTRY_SHIFT + 1])},
      .velocity = read_point(field + ENTRY_VELOCITY),
      .half = {dodge_length(field[ENTRY_BOX] / 2), dodge_length(field[ENTRY_BOX + 1] / 2)},
      .radius = dodge_length(field[ENTRY_RADIUS]),
      .entry = entry,
  };
}

/* A total order, but for hazards that are the same: qsort may leave ties either way. */
static int by_sighting(const void *left, const void *right) {
  const Hazard *a = left, *b = right;
  const int64_t differences[] = {a->seen_tick - b->seen_tick, a->first_tick - b->first_tick,
                                 (int64_t)a->entry - (int64_t)b->entry, a->from.x - b->from.x,
                                 a->from.y - b->from.y};
  for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
    if (differences[i] != 0) return differences[i] < 0 ? -1 : 1;
  return 0;
}

static Problem read_hazards(DodgeLevel *level, const double *fields, size_t entry_count) {
  size_t total = 0;
  for (size_t entry = 0; entry < entry_count; entry++)
    total += (size_t)fields[ENTRY_COUNT * entry_count + entry];
  if (total > DODGE_MOST_HAZARDS) return "hazard.count: more than the limit of 100,000 hazards";
  level->hazards = memory_take((total + 1) * sizeof(Hazard));
  if (!level->hazards) return DODGE_NO_MEMORY;
  for (size_t entry = 0; entry < entry_count; entry++) {
    double field[ENTRY_FIELDS];
    for (size_t i = 0; i < ENTRY_FIELDS; i++) field[i] = fields[i * entry_count + entry];
    for (int copy = 0; copy < field[ENTRY_COUNT]; copy++) {
      Hazard hazard = read_copy(field, copy, entry, level->ticks);
      if (hazard.first_tick < level->ticks) level->hazards[level->hazard_count++] = hazard;
    }
  }
  qsort(level->hazards, level->hazard_count, sizeof(Hazard), by_sighting);
  return NULL;
}

static size_t second_of(int64_t tick) {
  return (size_t)greater(tick, 0) / DODGE_TICKS_PER_SECOND;
}

/* A counting sort. Filling each second from its end leaves `starts` at the beginnings. */
static Problem index_hazards(DodgeLevel *level) {
  size_t seconds = second_of(level->ticks) + 1;
  size_t *starts = level->second_starts = memory_zeroed(seconds + 1, sizeof *starts);
  if (!starts) return DODGE_NO_MEMORY;
  const Hazard *first = level->hazards, *end = first + level->hazard_count;
  for (const Hazard *hazard = first; hazard < end; hazard++)
    for (size_t s = second_of(hazard->seen_tick); s <= second_of(hazard->end_tick - 1); s++)
      starts[s]++;
  for (size_t s = 1; s <= seconds; s++) starts[s] += starts[s - 1];
  level->by_second = memory_take((starts[seconds] + 1) * sizeof(const Hazard *));
  if (!level->by_second) return DODGE_NO_MEMORY;
  for (size_t i = level->hazard_count; i-- > 0;)
    for (size_t s = second_of(first[i].seen_tick); s <= second_of(first[i].end_tick - 1); s++)
      level->by_second[--starts[s]] = first + i;
  return NULL;
}

Problem dodge_level_build(DodgeLevel *level, const double *knobs, DodgeLayout layout) {
  *level = (DodgeLevel){.rules = read_rules(knobs),
                        .ticks = greater(dodge_ticks(knobs[DODGE_DURATION]), 1)};
  read_arena(level, knobs);
  const double *fields = knobs + DODGE_FIXED_KNOBS + layout.checkpoint_count;
  Problem problem = read_hazards(level, fields, layout.entry_count);
  return problem ? problem : index_hazards(level);
}

void dodge_level_free(DodgeLevel *level) {
  memory_free(level->hazards);
  memory_free(level->by_second);
  memory_free(level->second_starts);
  *level = (DodgeLevel){0};
}

HazardList dodge_hazards_near(const DodgeLevel *level, int64_t tick) {
  if (tick >= level->ticks) return (HazardList){0};
  const size_t *start = level->second_starts + second_of(tick);
  return (HazardList){level->by_second + start[0], start[1] - start[0]};
}

Point dodge_confine(const DodgeLevel *level, Point point) {
  return (Point){clamp(point.x, level->lowest.x, level->highest.x),
                 clamp(point.y, level->lowest.y, level->highest.y)};
}

Cell grid_nearest(const Grid *grid, Point point) {
  int64_t x = floor_divide(point.x - grid->origin.x + grid->spacing / 2, grid->spacing);
  int64_t y = floor_divide(point.y - grid->origin.y + grid->spacing / 2, grid->spacing);
  return (Cell){(int)clamp(x, 0, grid->columns - 1), (int)clamp(y, 0, grid->rows - 1)};
}
