/* The dodge kernel, for lua/sandbox/kernels/dodge. Lua gets seconds and units, and counts entries
 * from 1.
 */
#include <math.h>

#include "base/arithmetic.h"
#include "base/memory.h"
#include "bind/kernel.h"
#include "kernel/dodge/dodge.h"
#include "kernel/dodge/gaps.h"
#include "kernel/dodge/warnings.h"

#define WORK "sandbox.DodgeWork"

/* What one call builds. It is closed as the call returns, or as an error leaves it. */
typedef struct {
  const DodgeKernel *kernel;
  const double *knobs;
  DodgeLevel level;
  Board board;
  Search search;
} Work;

static int close_work(lua_State *L) {
  Work *work = lua_touserdata(L, 1);
  search_free(&work->search);
  board_free(&work->board);
  dodge_level_free(&work->level);
  return 0;
}

static void check(lua_State *L, Problem problem) {
  if (problem && memory_use.was_refused) bind_out_of_memory(L);
  if (problem) luaL_error(L, "%s", problem);
}

/* Takes the kernel and the working point, which are every function's first two arguments. */
static Work *push_work(lua_State *L) {
  const DodgeKernel *kernel = kernel_check(L, 1, dodge_run);
  const Column *point = column_check(L, 2);
  DodgeLayout layout = kernel->layout;
  size_t knobs = DODGE_FIXED_KNOBS + layout.checkpoint_count + ENTRY_FIELDS * layout.entry_count;
  luaL_argcheck(L, point->length == knobs, 2, "another level's knobs");
  Work *work = bind_allocate(L, 1, sizeof *work);
  bind_class(L, WORK, (luaL_Reg[]){{"__close", close_work}, {"__gc", close_work}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  lua_toclose(L, -1);
  memory_use.was_refused = false;
  *work = (Work){.kernel = kernel, .knobs = point->values};
  check(L, dodge_level_build(&work->level, work->knobs, layout));
  return work;
}

static size_t step_count(const DodgeLevel *level) {
  return (size_t)(level->ticks * level->rules.steps_per_tick);
}

static double in_units(int64_t length) {
  return (double)length / DODGE_UNIT;
}

static double *set_column(lua_State *L, const char *name, size_t length) {
  Column *column = column_push(L, length);
  lua_setfield(L, -2, name);
  return column->values;
}

static void append(lua_State *L) {
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static void push_event(lua_State *L, int64_t tick, Point at, const Hazard *hazard) {
  lua_newtable(L);
  bind_set_integer(L, "tick", tick);
  bind_set_number(L, "x", in_units(at.x));
  bind_set_number(L, "y", in_units(at.y));
  if (!hazard) return;
  bind_set_number(L, "entry", (double)hazard->entry + 1);
  bind_set_integer(L, "seen_tick", hazard->seen_tick);
  bind_set_integer(L, "first_tick", hazard->first_tick);
  bind_set_integer(L, "end_tick", hazard->end_tick);
}

typedef struct {
  uint64_t trial;
  int64_t tick;
  const Hit *hit;
} News;

static int tell(lua_State *L) {
  const News *news = lua_touserdata(L, 1);
  lua_getfield(L, 2, "watch");
  push_event(L, news->tick, news->hit->at, news->hit->hazard);
  bind_set_integer(L, "trial", (lua_Integer)news->trial);
  bind_set_boolean(L, "is_death", news->hit->is_death);
  lua_call(L, 1, 0);
  return 0;
}

static BatchStatus watch(Batch *batch, const DodgeLevel *level, const Hit *hit) {
  uint64_t trial = batch_trial_number(batch, batch->entered_trial);
  return kernel_call(batch, tell, &(News){trial, hit->step / level->rules.steps_per_tick, hit});
}

static int create_kernel(lua_State *L) {
  DodgeKernel *data = bind_keep(L, 1, 1, sizeof *data);
  data->layout = (DodgeLayout){(size_t)bind_integer_field(L, 1, "checkpoints"),
                               (size_t)bind_integer_field(L, 1, "entries")};
  data->seconds = (size_t)bind_integer_field(L, 1, "seconds");
  data->watch = bind_boolean_field(L, 1, "watch") ? watch : NULL;
  kernel_push(L, (Kernel){.run = dodge_run, .data = data});
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

static int describe_rules(lua_State *L) {
  const DodgeLevel *level = &push_work(L)->level;
  const DodgeRules *rules = &level->rules;
  lua_newtable(L);
  bind_set_number(L, "spacing", in_units(level->grid.spacing));
  bind_set_number(L, "steps", (double)step_count(level));
  bind_set_number(L, "grace_ticks", (double)rules->grace_steps / (double)rules->steps_per_tick);
  bind_set_integer(L, "reaction_ticks", rules->reaction_ticks);
  bind_set_boolean(L, "has_dash", rules->dash_steps > 0);
  bind_set_boolean(L, "dashes_chain", dodge_dashes_chain(rules));
  return 1;
}

/* Plays the moves through the simulation, and pushes what happened. */
static void push_replay(lua_State *L, const DodgeLevel *level, const Move *moves, size_t count) {
  size_t steps = step_count(level);
  lua_newtable(L);
  double *tick = set_column(L, "tick", steps), *dash = set_column(L, "dash", steps);
  double *x = set_column(L, "x", steps), *y = set_column(L, "y", steps);
  double *hit = set_column(L, "hit", steps), hits = 0;
  Avatar avatar = {.at = level->start};
  for (size_t step = 0; step < steps; step++) {
    if (platform_interrupted) check(L, DODGE_INTERRUPTED);
    Move move = step < count ? moves[step] : (Move){avatar.at, NO_DASH};
    tick[step] = floor((double)step / (double)level->rules.steps_per_tick);
    dash[step] = avatar_can_dash(&avatar, &level->rules) ? move.dash : NO_DASH;
    hit[step] = avatar_step(&avatar, level, move) != NULL;
    hits += hit[step];
    x[step] = in_units(avatar.moved_to.x);
    y[step] = in_units(avatar.moved_to.y);
  }
  bind_set_number(L, "hits", hits);
}

static int replay(lua_State *L) {
  const Column *x = column_check(L, 3), *y = column_check(L, 4), *dash = column_check(L, 5);
  luaL_argcheck(L, x->length == y->length && x->length == dash->length, 3, "unequal columns");
  const DodgeLevel *level = &push_work(L)->level;
  Move *moves = bind_allocate(L, x->length, sizeof *moves);
  for (size_t i = 0; i < x->length; i++)
    moves[i] = (Move){{dodge_length(x->values[i]), dodge_length(y->values[i])},
                      (int)clamp((int64_t)dash->values[i], NO_DASH, DASH_DIRECTIONS)};
  push_replay(L, level, moves, x->length);
  return 1;
}

static void set_forced_hits(lua_State *L, Search *search) {
  ForcedHit *forced = bind_allocate(L, (size_t)search->hits, sizeof *forced);
  search_forced_hits(search, forced);
  lua_newtable(L);
  for (int64_t i = 0; i < search->hits; i++, append(L))
    push_event(L, forced[i].step / search->board->level->rules.steps_per_tick, forced[i].at,
               forced[i].hazard);
  lua_setfield(L, -3, "forced");
  lua_pop(L, 1);
}

static void set_gaps(lua_State *L, const Search *search, Move *moves) {
  const DodgeLevel *level = search->board->level;
  TightGap *gaps = bind_allocate(L, dodge_most_gaps(level), sizeof *gaps);
  size_t count = 0;
  check(L, dodge_find_gaps(search, moves, gaps, &count));
  lua_newtable(L);
  for (size_t i = 0; i < count; i++, append(L)) {
    push_event(L, gaps[i].step / level->rules.steps_per_tick, gaps[i].at, gaps[i].hazard);
    bind_set_number(L, "width", in_units(gaps[i].width));
    double *x = set_column(L, "path_x", GAP_PATH_STEPS),
           *y = set_column(L, "path_y", GAP_PATH_STEPS);
    for (size_t j = 0; j < GAP_PATH_STEPS; j++) {
      x[j] = in_units(gaps[i].path[j].x);
      y[j] = in_units(gaps[i].path[j].y);
    }
  }
  lua_setfield(L, -3, "gaps");
  lua_pop(L, 1);
}

static void set_space(lua_State *L, Search *search) {
  size_t ticks = (size_t)search->board->level->ticks;
  double *safe = set_column(L, "safe", ticks), *reachable = set_column(L, "reachable", ticks);
  for (size_t tick = 0; tick < ticks; tick++) {
    if (platform_interrupted) check(L, DODGE_INTERRUPTED);
    search_space(search, (int64_t)tick, &safe[tick], &reachable[tick]);
  }
}

static int search(lua_State *L) {
  bool may_dash = lua_toboolean(L, 3), is_survey = lua_toboolean(L, 4);
  Work *work = push_work(L);
  const DodgeLevel *level = &work->level;
  Move *moves = bind_allocate(L, step_count(level), sizeof *moves);
  bool is_chain = may_dash && dodge_dashes_chain(&level->rules);
  if (is_chain) {
    dodge_chain_route(level, moves);
  } else {
    check(L, board_create(&work->board, level, &platform_interrupted));
    check(L, search_fewest_hits(&work->search, &work->board, may_dash));
    check(L, search_route(&work->search, moves));
  }
  lua_newtable(L);
  bind_set_integer(L, "hits", work->search.hits);
  push_replay(L, level, moves, step_count(level));
  lua_setfield(L, -2, "replay");
  set_forced_hits(L, &work->search);
  if (is_survey && !may_dash) {
    set_space(L, &work->search);
    set_gaps(L, &work->search, moves);
  }
  return 1;
}

static int short_warnings(lua_State *L) {
  Work *work = push_work(L);
  size_t count = work->kernel->layout.entry_count;
  ShortWarning *warnings = bind_allocate(L, count, sizeof *warnings);
  check(L, board_create(&work->board, &work->level, &platform_interrupted));
  check(L, dodge_find_short_warnings(&work->board, warnings));
  lua_newtable(L);
  for (const ShortWarning *warning = warnings; warning < warnings + count; warning++) {
    if (!warning->hazard) continue;
    push_event(L, warning->hazard->first_tick, warning->at, warning->hazard);
    bind_set_integer(L, "travel_ticks", warning->travel_ticks);
    bind_set_integer(L, "missing_ticks", warning->missing_ticks);
    append(L);
  }
  return 1;
}

static int visible_hazards(lua_State *L) {
  int64_t tick = luaL_checkinteger(L, 3);
  HazardList near = dodge_hazards_near(&push_work(L)->level, tick);
  lua_newtable(L);
  for (size_t i = 0; i < near.count; i++) {
    const Hazard *hazard = near.items[i];
    if (tick < hazard->seen_tick || tick >= hazard->end_tick) continue;
    push_event(L, tick, hazard_centre(hazard, tick), hazard);
    append(L);
  }
  return 1;
}

int luaopen_sandbox_dodge(lua_State *L) {
  static const luaL_Reg functions[] = {{"kernel", create_kernel},
                                       {"rules", describe_rules},
                                       {"replay", replay},
                                       {"search", search},
                                       {"short_warnings", short_warnings},
                                       {"visible_hazards", visible_hazards},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  KERNEL_SLOTS(
      L, "knobs", [DODGE_HITBOX_RADIUS] = "hitboxRadius", [DODGE_SPEED] = "speed",
      [DODGE_DASH_SPEED] = "dashSpeed", [DODGE_DASH_TIME] = "dashTime",
      [DODGE_DASH_INVULNERABLE] = "dashInvulnerable", [DODGE_DASH_RECHARGE] = "dashRecharge",
      [DODGE_STUN] = "stun", [DODGE_GRACE] = "grace", [DODGE_KNOCKBACK] = "knockback",
      [DODGE_REACTION] = "reaction", [DODGE_LIVES] = "lives",
      [DODGE_PLAYBACK_SPEED] = "playbackSpeed", [DODGE_CHECKPOINTS] = "checkpoints",
      [DODGE_USES_DASH] = "usesDash", [DODGE_LOOKAHEAD] = "lookahead",
      [DODGE_AIM_ERROR] = "aimError", [DODGE_LAPSE_CHANCE] = "lapseChance", [DODGE_ROAM] = "roam",
      [DODGE_MAX_ATTEMPTS] = "maxAttempts");
  KERNEL_SLOTS(L, "hazard_knobs", [ENTRY_AT] = "at", [ENTRY_WARN] = "warn", [ENTRY_LASTS] = "lasts",
               [ENTRY_RADIUS] = "radius", [ENTRY_BOX] = "width",
               [ENTRY_BOX + 1] = "height", [ENTRY_FROM] = "fromX",
               [ENTRY_FROM + 1] = "fromY", [ENTRY_VELOCITY] = "velocityX",
               [ENTRY_VELOCITY + 1] = "velocityY", [ENTRY_COUNT] = "count", [ENTRY_EVERY] = "every",
               [ENTRY_SHIFT] = "shiftX", [ENTRY_SHIFT + 1] = "shiftY");
  KERNEL_SLOTS(
      L, "metrics", [DODGE_HITS] = "hits", [DODGE_DEATHS] = "deaths", [DODGE_CLEARS] = "clears",
      [DODGE_CLEAN] = "clean", [DODGE_SECONDS] = "seconds", [DODGE_FEWEST_HITS] = "fewestHits",
      [DODGE_FEWEST_HITS_DASHING] = "fewestHitsDashing", [DODGE_HITS_AT] = "hitsAt");
  return 1;
}
