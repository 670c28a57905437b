#include "kernel/dodge/avatar.h"

#include <math.h>

#include "base/arithmetic.h"
#include "kernel/dodge/sweep.h"

/* For each sixteenth of a turn. */
static const int64_t COSINES[DASH_DIRECTIONS] = {
    1000000,  923880,  707107,  382683,  0, -382683, -707107, -923880,
    -1000000, -923880, -707107, -382683, 0, 382683,  707107,  923880};

Point dodge_heading(int direction) {
  return (Point){COSINES[direction - 1], COSINES[(direction + 11) % DASH_DIRECTIONS]};
}

Point dodge_dash_offset(const DodgeRules *rules, int direction, int64_t pieces) {
  int64_t pieces_a_second = DODGE_TICKS_PER_SECOND * rules->steps_per_tick * rules->pieces_per_step;
  int64_t distance = rules->dash_speed * pieces / pieces_a_second;
  Point heading = dodge_heading(direction);
  return (Point){distance * heading.x / HEADING_UNIT, distance * heading.y / HEADING_UNIT};
}

/* Rounds towards `from`, so that nobody gains speed by it. */
static Point advance(Point from, Point heading, int64_t distance) {
  double length = sqrt((double)(heading.x * heading.x + heading.y * heading.y));
  return (Point){from.x + (int64_t)((double)(heading.x * distance) / length),
                 from.y + (int64_t)((double)(heading.y * distance) / length)};
}

Point dodge_knock(const DodgeLevel *level, const Hazard *hazard, Point point) {
  if (level->rules.knockback == 0) return point;
  Point heading = hazard->velocity;
  if (heading.x == 0 && heading.y == 0)
    heading = (Point){point.x - hazard->from.x, point.y - hazard->from.y};
  if (heading.x == 0 && heading.y == 0) heading.x = 1;
  Point pushed = advance(point, heading, level->rules.knockback);
  return grid_point(&level->grid, grid_nearest(&level->grid, pushed));
}

bool dodge_dashes_chain(const DodgeRules *rules) {
  return rules->dash_steps > 0 &&
         rules->shield_steps >= greater(rules->recharge_steps, rules->dash_steps);
}

bool avatar_can_dash(const Avatar *avatar, const DodgeRules *rules) {
  return rules->dash_steps > 0 && avatar->dash == NO_DASH &&
         avatar->step >= greater(avatar->control_step, avatar->recharge_step);
}

static void begin_dash(Avatar *avatar, const DodgeRules *rules, int direction) {
  avatar->dash = direction;
  avatar->dash_step = avatar->step;
  avatar->dash_from = avatar->at;
  avatar->recharge_step = avatar->step + rules->recharge_steps;
  avatar->vulnerable_step = greater(avatar->vulnerable_step, avatar->step + rules->shield_steps);
}

static const Hazard *strike(const Avatar *avatar, const DodgeLevel *level) {
  if (avatar->step < avatar->vulnerable_step) return NULL;
  int64_t tick = avatar->step / level->rules.steps_per_tick;
  return dodge_strike(level, tick, avatar->at, level->rules.hitbox);
}

static const Hazard *dash_on(Avatar *avatar, const DodgeLevel *level) {
  const DodgeRules *rules = &level->rules;
  int64_t done = avatar->step - avatar->dash_step;
  const Hazard *hazard = NULL;
  for (int64_t piece = 1; piece <= rules->pieces_per_step && !hazard; piece++) {
    Point offset = dodge_dash_offset(rules, avatar->dash, done * rules->pieces_per_step + piece);
    Point from = avatar->dash_from;
    avatar->at = dodge_confine(level, (Point){from.x + offset.x, from.y + offset.y});
    hazard = strike(avatar, level);
  }
  if (hazard || done + 1 == rules->dash_steps) avatar->dash = NO_DASH;
  return hazard;
}

static void walk(Avatar *avatar, const DodgeLevel *level, Point target) {
  target = dodge_confine(level, target);
  Point heading = {target.x - avatar->at.x, target.y - avatar->at.y};
  if (heading.x == 0 && heading.y == 0) return;
  int64_t speed = level->rules.speed, rate = DODGE_TICKS_PER_SECOND * level->rules.steps_per_tick;
  int64_t stride = speed * (avatar->step + 1) / rate - speed * avatar->step / rate;
  bool arrives = heading.x * heading.x + heading.y * heading.y <= stride * stride;
  avatar->at = arrives ? target : advance(avatar->at, heading, stride);
}

const Hazard *avatar_step(Avatar *avatar, const DodgeLevel *level, Move move) {
  const DodgeRules *rules = &level->rules;
  if (move.dash != NO_DASH && avatar_can_dash(avatar, rules)) begin_dash(avatar, rules, move.dash);
  bool is_dashing = avatar->dash != NO_DASH;
  if (!is_dashing && avatar->step >= avatar->control_step) walk(avatar, level, move.target);
  const Hazard *hazard = is_dashing ? dash_on(avatar, level) : strike(avatar, level);
  avatar->moved_to = avatar->at;
  if (hazard) {
    avatar->at = dodge_knock(level, hazard, avatar->at);
    avatar->vulnerable_step = avatar->step + rules->grace_steps;
    avatar->control_step = avatar->step + 1 + rules->stun_steps;
  }
  avatar->step++;
  return hazard;
}
