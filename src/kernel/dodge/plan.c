#include "kernel/dodge/plan.h"

#include <math.h>

#include "kernel/dodge/sweep.h"

/* Lengths are in thousandths, and a plan's cost is in thousandths walked. */
static const double SNUG = 30, ROOMY = 280; /* margins: the least trusted, and the one preferred */
static const double COST_OF_SQUEEZING = 2500, COST_OF_A_HIT = 1e6, COST_OF_A_TICK_SOONER = 1e3;
static const double PULL_OF_HOME = 0.3;
static const double RUNS[] = {800, 2500, 6000, 12000};
enum { MOST_SIDESTEPPED = 48 };

typedef struct {
  double from, until;
} Interval;

/* What counts as a touch. One that comes by `settles_by` will do, though another may be sooner. */
typedef struct {
  double from, margin, settles_by;
} Caution;

typedef struct {
  Vector target;
  double cost, hit_in;
} Choice;

static double length_of(Vector vector) {
  return sqrt(vector.x * vector.x + vector.y * vector.y);
}

static Vector along(Vector start, Vector heading, double times) {
  return (Vector){start.x + heading.x * times, start.y + heading.y * times};
}

static Vector as_vector(Point point) {
  return (Vector){(double)point.x, (double)point.y};
}

static Point confined(const View *view, Vector vector) {
  return dodge_confine(view->level, (Point){(int64_t)vector.x, (int64_t)vector.y});
}

static double larger(double a, double b) {
  return a > b ? a : b;
}

static double smaller(double a, double b) {
  return a < b ? a : b;
}

static Threat as_threat(const View *view, const Hazard *hazard, int64_t tick) {
  double radius = (double)(hazard->radius + view->level->rules.hitbox);
  Vector velocity =
      along((Vector){0, 0}, as_vector(hazard->velocity), 1.0 / DODGE_TICKS_PER_SECOND);
  Threat threat = {
      .centre = along(as_vector(hazard->from), velocity, (double)(tick - hazard->first_tick)),
      .velocity = velocity,
      .extent = {hazard->half.x + radius, hazard->half.y + radius},
      .is_round = hazard->half.x == 0 && hazard->half.y == 0,
      .from = larger((double)(hazard->first_tick - tick), view->vulnerable_from),
      .until = smaller((double)(hazard->end_tick - tick), view->horizon),
  };
  threat.distance = larger(fabs(threat.centre.x - view->at.x) - threat.extent.x,
                           fabs(threat.centre.y - view->at.y) - threat.extent.y);
  return threat;
}

/* Keeps the threats in order of distance. */
static void attend_to(View *view, Threat threat) {
  size_t place = view->count;
  if (place == MOST_THREATS && view->threats[--place].distance <= threat.distance) return;
  view->count = place + 1;
  for (; place > 0 && view->threats[place - 1].distance > threat.distance; place--)
    view->threats[place] = view->threats[place - 1];
  view->threats[place] = threat;
}

void view_take(View *view, const DodgeLevel *level, const Avatar *avatar, Point home,
               double horizon) {
  const DodgeRules *rules = &level->rules;
  int64_t tick = avatar->step / rules->steps_per_tick;
  view->level = level;
  view->at = as_vector(avatar->at);
  view->home = as_vector(home);
  view->speed = (double)rules->speed / DODGE_TICKS_PER_SECOND;
  view->horizon = horizon;
  view->vulnerable_from =
      larger((double)(avatar->vulnerable_step - avatar->step) / rules->steps_per_tick, 0);
  view->count = 0;
  HazardList near = dodge_hazards_near(level, tick);
  for (size_t i = 0; i < near.count; i++) {
    const Hazard *hazard = near.items[i];
    if (hazard->seen_tick + rules->reaction_ticks > tick) break;
    Threat threat = as_threat(view, hazard, tick);
    if (threat.from < threat.until) attend_to(view, threat);
  }
}

/* Narrows `time` to when |offset + t * velocity| < extent. */
static void within_slab(Interval *time, double offset, double velocity, double extent) {
  if (velocity == 0) {
    if (fabs(offset) >= extent) time->until = -INFINITY;
    return;
  }
  double middle = -offset / velocity, half = extent / fabs(velocity);
  *time = (Interval){larger(time->from, middle - half), smaller(time->until, middle + half)};
}

static void within_disc(Interval *time, Vector offset, Vector velocity, double radius) {
  double a = velocity.x * velocity.x + velocity.y * velocity.y;
  double b = offset.x * velocity.x + offset.y * velocity.y;
  double c = offset.x * offset.x + offset.y * offset.y - radius * radius;
  if (a == 0 ? c >= 0 : b * b <= a * c) time->until = -INFINITY;
  if (a == 0 || b * b <= a * c) return;
  double half = sqrt(b * b - a * c);
  *time = (Interval){larger(time->from, (-b - half) / a), smaller(time->until, (-b + half) / a)};
}

/* The first touch, within `time`, of a player who is at `start + t * velocity`. */
static double first_touch(const View *view, Vector start, Vector velocity, Interval time,
                          Caution caution) {
  double first = INFINITY;
  for (const Threat *threat = view->threats; threat < view->threats + view->count; threat++) {
    Interval touch = {larger(time.from, threat->from), smaller(time.until, threat->until)};
    if (touch.from >= smaller(touch.until, first)) continue;
    Vector offset = along(threat->centre, start, -1);
    Vector closing = along(threat->velocity, velocity, -1);
    if (threat->is_round) {
      within_disc(&touch, offset, closing, threat->extent.x + caution.margin);
    } else {
      within_slab(&touch, offset.x, closing.x, threat->extent.x + caution.margin);
      within_slab(&touch, offset.y, closing.y, threat->extent.y + caution.margin);
    }
    if (touch.from >= touch.until) continue;
    first = smaller(first, touch.from);
    if (first <= caution.settles_by) break;
  }
  return first;
}

/* For a move that takes `ticks`, and the wait after it.  */
static double touch_in(const View *view, Vector target, double ticks, Caution caution) {
  if (ticks > caution.from) {
    Vector velocity = along((Vector){0, 0}, along(target, view->at, -1), 1 / ticks);
    double on_the_way =
        first_touch(view, view->at, velocity, (Interval){caution.from, ticks}, caution);
    if (on_the_way < INFINITY) return on_the_way;
  }
  Interval waiting = {larger(ticks, caution.from), INFINITY};
  return first_touch(view, target, (Vector){0, 0}, waiting, caution);
}

double view_hit_in(const View *view, Point target) {
  double ticks = length_of(along(as_vector(target), view->at, -1)) / view->speed;
  return touch_in(view, as_vector(target), ticks, (Caution){0, 0, 0});
}

/* The first tick is let off the margins, or nobody could leave a hazard's side. */
static void consider(const View *view, Vector wish, Choice *best) {
  Vector target = as_vector(confined(view, wish));
  double distance = length_of(along(target, view->at, -1)), ticks = distance / view->speed;
  double cost = distance + PULL_OF_HOME * length_of(along(target, view->home, -1));
  if (cost >= best->cost) return;
  double too_soon = view->horizon - (best->cost - cost - COST_OF_A_HIT) / COST_OF_A_TICK_SOONER;
  double hit_in = touch_in(view, target, ticks, (Caution){1, SNUG, too_soon});
  if (hit_in < INFINITY)
    cost += COST_OF_A_HIT + COST_OF_A_TICK_SOONER * (view->horizon - hit_in);
  else if (touch_in(view, target, ticks, (Caution){2, ROOMY, INFINITY}) < INFINITY)
    cost += COST_OF_SQUEEZING;
  if (cost < best->cost) *best = (Choice){target, cost, hit_in};
}

/* The two places, one on each side of a threat's path, that lie straight `across` from the player.
 */
static void consider_sides(const View *view, const Threat *threat, Vector across, Choice *best) {
  Vector offset = along(threat->centre, view->at, -1);
  double middle = offset.x * across.x + offset.y * across.y;
  double half = threat->is_round
                    ? threat->extent.x
                    : threat->extent.x * fabs(across.x) + threat->extent.y * fabs(across.y);
  for (int side = -1; side <= 1; side += 2) {
    consider(view, along(view->at, across, middle + side * (half + ROOMY + SNUG)), best);
    consider(view, along(view->at, across, middle + side * (half + 3 * SNUG)), best);
  }
}

static void consider_sidesteps(const View *view, const Threat *threat, Choice *best) {
  double speed = length_of(threat->velocity);
  if (speed > 0) {
    Vector across = {-threat->velocity.y / speed, threat->velocity.x / speed};
    consider_sides(view, threat, across, best);
    return;
  }
  consider_sides(view, threat, (Vector){1, 0}, best);
  consider_sides(view, threat, (Vector){0, 1}, best);
}

/* A pocket between still hazards may lie in no straight line across from the player, but it lies
 * off a corner of one of them. */
static void consider_corners(const View *view, const Threat *threat, Choice *best) {
  if (threat->velocity.x != 0 || threat->velocity.y != 0) return;
  const double offsets[] = {ROOMY + SNUG, -ROOMY - SNUG};
  for (int corner = 0; corner < 4; corner++)
    for (int side = 0; side < 2; side++) {
      Vector out = {threat->extent.x + offsets[side], threat->extent.y + offsets[1 - side]};
      Vector signed_out = {corner % 2 ? out.x : -out.x, corner / 2 ? out.y : -out.y};
      consider(view, along(threat->centre, signed_out, 1), best);
    }
}

Plan view_best_walk(const View *view) {
  Choice best = {.cost = INFINITY};
  consider(view, view->at, &best);
  for (size_t i = 0; i < view->count && i < MOST_SIDESTEPPED; i++)
    consider_sidesteps(view, &view->threats[i], &best);
  for (size_t run = 0; run < sizeof RUNS / sizeof *RUNS && RUNS[run] < best.cost; run++)
    for (int direction = 1; direction <= DASH_DIRECTIONS; direction++)
      consider(view, along(view->at, as_vector(dodge_heading(direction)), RUNS[run] / HEADING_UNIT),
               &best);
  for (size_t i = 0; i < view->count && best.hit_in < INFINITY; i++)
    consider_corners(view, &view->threats[i], &best);
  double ticks = length_of(along(best.target, view->at, -1)) / view->speed;
  double scare_in =
      smaller(touch_in(view, best.target, ticks, (Caution){2, ROOMY, 0}), best.hit_in);
  return (Plan){confined(view, best.target), NO_DASH, best.hit_in, scare_in};
}

Plan view_best_dash(const View *view) {
  const DodgeRules *rules = &view->level->rules;
  double ticks = (double)rules->dash_steps / rules->steps_per_tick;
  double shield = (double)rules->shield_steps / rules->steps_per_tick, least = INFINITY;
  Plan best = {.hit_in = -1};
  for (int direction = 1; direction <= DASH_DIRECTIONS; direction++) {
    Point offset = dodge_dash_offset(rules, direction, rules->dash_steps * rules->pieces_per_step);
    Point landing = confined(view, along(view->at, as_vector(offset), 1));
    double hit_in = touch_in(view, as_vector(landing), ticks, (Caution){shield, SNUG, 0});
    double from_home = length_of(along(as_vector(landing), view->home, -1));
    if (hit_in < best.hit_in || (hit_in == best.hit_in && from_home >= least)) continue;
    best = (Plan){landing, direction, hit_in, hit_in};
    least = from_home;
  }
  return best;
}
