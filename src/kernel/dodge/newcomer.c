#include "kernel/dodge/newcomer.h"

#include <math.h>

#include "base/arithmetic.h"
#include "kernel/dodge/plan.h"

enum {
  GLANCE_TICKS = 6,      /* between looks at the screen when nothing new appears */
  QUICKEST_TICKS = 2,    /* between decisions */
  DASH_LEAD_TICKS = 2,   /* a dash is kept until the scare is this close */
  HOME_RANGE = 3000,     /* from further than this, an idle player goes home */
  AIM_DOUBLES_AT = 4000, /* the length of a move that is missed by twice the aim error */
};

static const double TIMING_ERROR = 0.5; /* of a dash, in reactions for each unit of aim error */
static const int64_t NEVER = INT64_MAX;

typedef struct {
  const DodgeLevel *level;
  const double *knobs;
  Rng *rng;
  Avatar avatar;
  Point home;
  bool has_set_out; /* for home, in this attempt */
  Move move;
  int64_t look_tick, lapse_end_tick, dash_tick;
  size_t noticed; /* how many of the level's hazards */
  View view;
} Newcomer;

/* Bell-shaped with a standard deviation of 1, and free of any one library's logarithm. */
static double scatter(Rng *rng) {
  double sum = -1.5;
  for (int i = 0; i < 3; i++) sum += rng_float(rng);
  return 2 * sum;
}

static double distance_between(Point a, Point b) {
  return sqrt((double)((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)));
}

static void head_for(Newcomer *self, Point target, int64_t tick) {
  double distance = distance_between(target, self->avatar.at);
  double error = self->knobs[DODGE_AIM_ERROR] * DODGE_UNIT * (1 + distance / AIM_DOUBLES_AT);
  target.x += (int64_t)(scatter(self->rng) * (distance > 0 ? error : 0));
  target.y += (int64_t)(scatter(self->rng) * (distance > 0 ? error : 0));
  self->move.target = dodge_confine(self->level, target);
  self->look_tick = tick + greater(self->level->rules.reaction_ticks, QUICKEST_TICKS);
}

/* A dash is timed ahead for the last moment, and errs late. If it could come sooner, or on a look,
 * then to see a hazard late could help. Once due it stands, or looks would delay it. */
static void time_dash(Newcomer *self, double scare_in, int64_t tick) {
  if (scare_in <= DASH_LEAD_TICKS && self->dash_tick != NEVER) return;
  self->dash_tick = NEVER;
  if (scare_in == INFINITY || self->knobs[DODGE_USES_DASH] == 0) return;
  double error = TIMING_ERROR * self->knobs[DODGE_AIM_ERROR] * self->level->rules.reaction_ticks;
  double wait = fmax(scare_in - DASH_LEAD_TICKS, 0) + error * fabs(scatter(self->rng));
  self->dash_tick = tick + (int64_t)floor(wait + 0.5);
}

static double horizon_of(const Newcomer *self) {
  return self->knobs[DODGE_LOOKAHEAD] * DODGE_TICKS_PER_SECOND;
}

/* A dash that would end in a hit is held for as long as it can be. If it went too soon to outlast a
 * hazard, then to be late would help. */
static void dash_unless_worse(Newcomer *self, int64_t tick) {
  self->dash_tick = NEVER;
  view_take(&self->view, self->level, &self->avatar, self->home, horizon_of(self));
  Plan dash = view_best_dash(&self->view);
  double hit_in = view_hit_in(&self->view, self->move.target);
  if (dash.hit_in < hit_in) return;
  if (dash.hit_in < INFINITY && hit_in >= 1)
    self->dash_tick = tick + 1;
  else
    self->move = (Move){dash.target, dash.dash};
}

static void evade(Newcomer *self, int64_t tick) {
  if (rng_chance(self->rng, self->knobs[DODGE_LAPSE_CHANCE])) {
    self->look_tick = self->lapse_end_tick = tick + self->level->rules.reaction_ticks;
    return;
  }
  Plan walk = view_best_walk(&self->view);
  head_for(self, walk.target, tick);
  time_dash(self, walk.scare_in, tick);
}

/* The first walk home waits for the opening screen to be seen, and for a clear way. */
static bool wants_home(const Newcomer *self, int64_t tick) {
  if (self->has_set_out)
    return self->view.count == 0 && distance_between(self->move.target, self->home) > HOME_RANGE;
  return tick >= self->level->rules.reaction_ticks &&
         view_hit_in(&self->view, self->home) == INFINITY;
}

static void go_home(Newcomer *self, int64_t tick) {
  self->has_set_out = true;
  head_for(self, self->home, tick);
}

static void look(Newcomer *self, int64_t tick) {
  double horizon = horizon_of(self);
  view_take(&self->view, self->level, &self->avatar, self->home, horizon);
  self->look_tick = tick + GLANCE_TICKS;
  if (view_hit_in(&self->view, self->move.target) <= horizon / 2)
    evade(self, tick);
  else if (wants_home(self, tick))
    go_home(self, tick);
}

static bool notices_something(Newcomer *self, int64_t tick) {
  const DodgeLevel *level = self->level;
  size_t before = self->noticed;
  while (self->noticed < level->hazard_count &&
         level->hazards[self->noticed].seen_tick + level->rules.reaction_ticks <= tick)
    self->noticed++;
  return self->noticed > before;
}

static const Hazard *play_step(Newcomer *self) {
  Avatar *avatar = &self->avatar;
  int64_t tick = avatar->step / self->level->rules.steps_per_tick;
  if (notices_something(self, tick)) self->look_tick = greater(tick, self->lapse_end_tick);
  self->move.dash = NO_DASH;
  if (tick >= self->look_tick && avatar->step >= avatar->control_step && avatar->dash == NO_DASH)
    look(self, tick);
  if (tick >= self->dash_tick && avatar_can_dash(avatar, &self->level->rules))
    dash_unless_worse(self, tick);
  const Hazard *hazard = avatar_step(avatar, self->level, self->move);
  if (!hazard) return NULL;
  self->move.target = avatar->at;
  self->dash_tick = NEVER;
  return hazard;
}

static Point choose_home(Newcomer *self) {
  double reach = self->knobs[DODGE_ROAM] * DODGE_UNIT;
  Point home = self->level->start;
  home.x += (int64_t)(reach * (2 * rng_float(self->rng) - 1));
  home.y += (int64_t)(reach * (2 * rng_float(self->rng) - 1));
  return dodge_confine(self->level, home);
}

static void begin_from(Newcomer *self, Avatar avatar) {
  self->home = choose_home(self);
  self->has_set_out = false;
  self->avatar = avatar;
  self->move = (Move){avatar.at, NO_DASH};
  self->look_tick = self->lapse_end_tick = 0;
  self->dash_tick = NEVER;
  self->noticed = 0;
}

/* The first step after `step` at which a checkpoint is passed. */
static int64_t next_checkpoint(const Newcomer *self, size_t count, int64_t step) {
  int64_t next = INT64_MAX;
  for (size_t i = 0; i < count && self->knobs[DODGE_CHECKPOINTS] != 0; i++) {
    int64_t at =
        dodge_ticks(self->knobs[DODGE_FIXED_KNOBS + i]) * self->level->rules.steps_per_tick;
    if (at > step) next = lesser(next, at);
  }
  return next;
}

/* Plays from `saved`, which each checkpoint replaces, to a death or the end. */
static void attempt(Newcomer *self, Avatar *saved, size_t checkpoint_count, Audience audience,
                    Outcome *outcome) {
  int64_t end = self->level->ticks * self->level->rules.steps_per_tick;
  int64_t checkpoint = next_checkpoint(self, checkpoint_count, saved->step);
  int64_t lives = (int64_t)self->knobs[DODGE_LIVES];
  begin_from(self, *saved);
  while (lives > 0 && self->avatar.step < end && !(audience.interrupted && *audience.interrupted)) {
    if (self->avatar.step == checkpoint) {
      *saved = self->avatar;
      checkpoint = next_checkpoint(self, checkpoint_count, checkpoint);
    }
    const Hazard *hazard = play_step(self);
    outcome->steps++;
    if (!hazard) continue;
    outcome->hits++;
    lives--;
    audience.hear(audience.listener, &(Hit){self->avatar.step - 1, self->avatar.moved_to, hazard,
                                            .is_death = lives == 0});
  }
  outcome->deaths += lives == 0;
  outcome->has_cleared = lives > 0;
}

Outcome newcomer_play(const DodgeLevel *level, const double *knobs, DodgeLayout layout, Rng *rng,
                      Audience audience) {
  Newcomer self = {.level = level, .knobs = knobs, .rng = rng};
  Avatar saved = {.at = level->start};
  Outcome outcome = {0};
  while (!outcome.has_cleared && outcome.deaths < knobs[DODGE_MAX_ATTEMPTS])
    attempt(&self, &saved, layout.checkpoint_count, audience, &outcome);
  return outcome;
}
