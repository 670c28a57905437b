#include "kernel/dodge/sweep.h"

#include <math.h>
#include <stdlib.h>

#include "base/arithmetic.h"

/* An open interval. Its ends are exact wherever they are whole and on an upright edge or an arc. */
typedef struct {
  double left, right;
} Chord;

Point hazard_centre(const Hazard *hazard, int64_t tick) {
  int64_t age = greater(tick - hazard->first_tick, 0);
  return (Point){hazard->from.x + floor_divide(hazard->velocity.x * age, DODGE_TICKS_PER_SECOND),
                 hazard->from.y + floor_divide(hazard->velocity.y * age, DODGE_TICKS_PER_SECOND)};
}

Sweep hazard_sweep(const Hazard *hazard, int64_t tick, int64_t ticks, int64_t hitbox) {
  Point from = hazard_centre(hazard, tick), to = hazard_centre(hazard, tick + ticks);
  int64_t radius = hazard->radius + hitbox;
  Point extent = {hazard->half.x + radius, hazard->half.y + radius};
  return (Sweep){
      .from = from,
      .to = to,
      .half = hazard->half,
      .radius = radius,
      .lowest = {lesser(from.x, to.x) - extent.x, lesser(from.y, to.y) - extent.y},
      .highest = {greater(from.x, to.x) + extent.x, greater(from.y, to.y) + extent.y},
  };
}

static void take_in(Chord *chord, double x) {
  if (x < chord->left) chord->left = x;
  if (x > chord->right) chord->right = x;
}

static void cross_end(Chord *chord, const Sweep *sweep, Point centre, int64_t y) {
  int64_t beyond = greater(llabs(y - centre.y) - sweep->half.y, 0);
  if (beyond > sweep->radius) return;
  double extent = sweep->half.x + sqrt((double)(sweep->radius * sweep->radius - beyond * beyond));
  take_in(chord, centre.x - extent);
  take_in(chord, centre.x + extent);
}

/* The two straight sides run along the move, through the shape's outermost points across it. */
static void cross_sides(Chord *chord, const Sweep *sweep, int64_t y) {
  double dx = sweep->to.x - sweep->from.x, dy = sweep->to.y - sweep->from.y;
  double length = sqrt(dx * dx + dy * dy);
  double out_x = copysign(sweep->half.x + sweep->radius * fabs(dy) / length, dy);
  double out_y = -copysign(sweep->half.y + sweep->radius * fabs(dx) / length, dx);
  for (int side = -1; side <= 1; side += 2) {
    double along = (y - sweep->from.y - side * out_y) / dy;
    if (along >= 0 && along <= 1) take_in(chord, sweep->from.x + side * out_x + along * dx);
  }
}

Span sweep_span(const Sweep *sweep, int64_t y) {
  const Span none = {1, 0};
  if (y <= sweep->lowest.y || y >= sweep->highest.y) return none;
  Chord chord = {INFINITY, -INFINITY};
  cross_end(&chord, sweep, sweep->from, y);
  cross_end(&chord, sweep, sweep->to, y);
  if (sweep->from.y != sweep->to.y) cross_sides(&chord, sweep, y);
  if (chord.left >= chord.right) return none;
  return (Span){greater((int64_t)floor(chord.left), sweep->lowest.x) + 1,
                lesser((int64_t)ceil(chord.right), sweep->highest.x) - 1};
}

bool hazard_hurts(const Hazard *hazard, int64_t tick, Point point, int64_t hitbox) {
  if (!hazard_is_live(hazard, tick)) return false;
  Sweep sweep = hazard_sweep(hazard, tick, 1, hitbox);
  if (point.x <= sweep.lowest.x || point.x >= sweep.highest.x) return false;
  Span span = sweep_span(&sweep, point.y);
  return span.first <= point.x && point.x <= span.last;
}

const Hazard *dodge_strike(const DodgeLevel *level, int64_t tick, Point point, int64_t hitbox) {
  HazardList near = dodge_hazards_near(level, tick);
  for (size_t i = 0; i < near.count; i++)
    if (hazard_hurts(near.items[i], tick, point, hitbox)) return near.items[i];
  return NULL;
}

/* By bisection, given that a hitbox of radius `hurt` is. */
static int64_t room_beside(const Hazard *hazard, int64_t tick, Point point, int64_t hurt) {
  int64_t safe = 0;
  while (hurt - safe > 1) {
    int64_t middle = (safe + hurt) / 2;
    *(hazard_hurts(hazard, tick, point, middle) ? &hurt : &safe) = middle;
  }
  return safe;
}

int64_t dodge_room(const DodgeLevel *level, int64_t tick, Point point, int64_t most) {
  int64_t room =
      lesser(lesser(point.x, level->arena.x - point.x), lesser(point.y, level->arena.y - point.y));
  room = clamp(room, 0, most);
  HazardList near = dodge_hazards_near(level, tick);
  for (size_t i = 0; i < near.count; i++)
    if (hazard_hurts(near.items[i], tick, point, room))
      room = room_beside(near.items[i], tick, point, room);
  return room;
}
