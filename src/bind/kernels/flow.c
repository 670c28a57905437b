/* The flow kernels, for lua/sandbox/kernels/flow. */
#include <string.h>

#include "bind/kernel.h"
#include "kernel/flow/population.h"
#include "kernel/flow/smooth.h"

/* The levels in a column of every knob's value. */
static size_t check_level_count(lua_State *L, int index) {
  const Column *point = column_check(L, index);
  luaL_argcheck(L, point->length > FLOW_DIFFICULTY, index, "no levels");
  return point->length - FLOW_DIFFICULTY;
}

/* Pushes the intents of `count` levels, from a table that maps some of them to "peak" or "rest". */
static FlowIntent *push_intents(lua_State *L, int index, size_t count) {
  static const char *const names[] = {"", "peak", "rest", NULL};
  static const FlowIntent meanings[] = {
      {FLOW_IN_FLOW, FLOW_IN_FLOW}, {FLOW_ANXIOUS, FLOW_ANXIOUS}, {FLOW_BORED, FLOW_IN_FLOW}};
  FlowIntent *intents = bind_allocate(L, count, sizeof *intents);
  for (size_t level = 0; level < count; level++, lua_pop(L, 1)) {
    lua_geti(L, index, (lua_Integer)level + 1);
    intents[level] = meanings[luaL_checkoption(L, -1, "", names)];
  }
  return intents;
}

static int push_kernel(lua_State *L, KernelRun *run) {
  size_t count = (size_t)luaL_checkinteger(L, 1);
  Kernel *kernel = kernel_push(L, (Kernel){.run = run});
  kernel->data = push_intents(L, 2, count);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

static int create_kernel(lua_State *L) {
  return push_kernel(L, flow_run);
}

static int create_population(lua_State *L) {
  return push_kernel(L, population_run);
}

static int trace(lua_State *L) {
  size_t count = check_level_count(L, 1);
  FlowStep *steps = bind_allocate(L, count, sizeof *steps);
  flow_trace(column_check(L, 1)->values, count, steps);

  Column *ability = column_push(L, count), *gap = column_push(L, count);
  Column *zone = column_push(L, count);
  for (size_t level = 0; level < count; level++) {
    ability->values[level] = (double)steps[level].ability;
    gap->values[level] = (double)steps[level].gap;
    zone->values[level] = steps[level].zone - FLOW_BORED;
  }
  return 3;
}

static int permille(lua_State *L) {
  PassCurve curve = {luaL_checknumber(L, 1), luaL_checknumber(L, 2)};
  lua_pushinteger(L, pass_permille(curve, luaL_checkinteger(L, 3)));
  return 1;
}

static int calibrate(lua_State *L) {
  size_t count = check_level_count(L, 1);
  const Column *point = column_check(L, 1), *targets = column_check(L, 2);
  luaL_argcheck(L, targets->length == count, 2, "not one for each level");
  int64_t jitter = luaL_checkinteger(L, 3);
  Rng rng = rng_stream((uint64_t)luaL_checkinteger(L, 4), 0);
  Column *calibrated = column_push(L, point->length);
  memcpy(calibrated->values, point->values, point->length * sizeof(double));
  pass_calibrate(calibrated->values, count, targets->values, jitter, &rng);
  return 1;
}

static int smooth(lua_State *L) {
  size_t count = check_level_count(L, 1), player_count = (size_t)luaL_len(L, 2);
  luaL_argcheck(L, player_count >= 1 && player_count <= SMOOTH_MOST_PLAYERS, 2, "too few or many");
  FlowPlayer players[SMOOTH_MOST_PLAYERS];
  for (size_t p = 0; p < player_count; p++, lua_pop(L, 1)) {
    lua_geti(L, 2, (lua_Integer)p + 1);
    check_level_count(L, -1);
    players[p] = flow_player(column_check(L, -1)->values);
  }
  bool *is_locked = bind_allocate(L, count, sizeof *is_locked);
  for (size_t level = 0; level < count; level++, lua_pop(L, 1))
    is_locked[level] = lua_geti(L, 4, (lua_Integer)level + 1) != LUA_TNIL;

  Smoothing problem = {.players = players,
                       .player_count = player_count,
                       .difficulties = column_check(L, 1)->values + FLOW_DIFFICULTY,
                       .intents = push_intents(L, 3, count),
                       .is_locked = is_locked,
                       .level_count = count,
                       .interrupted = &platform_interrupted};
  if (flow_smooth(&problem, column_push(L, count)->values)) return 1;
  return platform_interrupted ? luaL_error(L, "interrupted") : bind_out_of_memory(L);
}

int luaopen_sandbox_flow(lua_State *L) {
  static const luaL_Reg functions[] = {{"kernel", create_kernel},
                                       {"population", create_population},
                                       {"trace", trace},
                                       {"permille", permille},
                                       {"calibrate", calibrate},
                                       {"smooth", smooth},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  KERNEL_SLOTS(L, "knobs", [FLOW_ABILITY_START] = "abilityStart", [FLOW_LAG] = "lag",
               [FLOW_LEARN_BONUS] = "learnBonus", [FLOW_BAND] = "flowBand",
               [FLOW_ABILITY_CAP] = "abilityCap", [FLOW_PASS_OFFSET] = "passOffset",
               [FLOW_PASS_SCALE] = "passScale");
  KERNEL_SLOTS(L, "metrics", [FLOW_LEVEL_COUNT] = "levelCount", [FLOW_FLOW_COUNT] = "flowCount",
               [FLOW_BORED_COUNT] = "boredCount", [FLOW_ANXIOUS_COUNT] = "anxiousCount",
               [FLOW_PERMILLE] = "flowPermille", [FLOW_MAX_GAP] = "maxGap",
               [FLOW_MIN_GAP] = "minGap", [FLOW_UNINTENDED_COUNT] = "unintendedCount",
               [FLOW_LONGEST_UNINTENDED_RUN] = "longestUnintendedRun", [FLOW_FLIPS] = "flips",
               [FLOW_ABILITY] = "ability");
  KERNEL_SLOTS(L, "population_knobs", [POPULATION_SPREAD - FLOW_DIFFICULTY] = "abilitySpread",
               [POPULATION_FAILURE_BONUS - FLOW_DIFFICULTY] = "failureBonus",
               [POPULATION_QUIT_AFTER_FAILURE - FLOW_DIFFICULTY] = "quitAfterFailure",
               [POPULATION_QUIT_WHEN_BORED - FLOW_DIFFICULTY] = "quitWhenBored",
               [POPULATION_MAX_ATTEMPTS - FLOW_DIFFICULTY] = "maxAttempts",
               [POPULATION_DYNAMIC - FLOW_DIFFICULTY] = "dynamic",
               [POPULATION_DYNAMIC_EASE - FLOW_DIFFICULTY] = "dynamicEase",
               [POPULATION_DYNAMIC_TIGHTEN - FLOW_DIFFICULTY] = "dynamicTighten",
               [POPULATION_DYNAMIC_BOUND - FLOW_DIFFICULTY] = "dynamicBound");
  KERNEL_SLOTS(
      L, "population_metrics", [POPULATION_FINISHED] = "finished",
      [POPULATION_LOST_TO_FAILURE] = "lostToFailure",
      [POPULATION_LOST_TO_BOREDOM] = "lostToBoredom", [POPULATION_LEVELS_CLEARED] = "levelsCleared",
      [POPULATION_TOTAL_ATTEMPTS] = "totalAttempts");
  KERNEL_SLOTS(L, "level_metrics", [POPULATION_ARRIVED] = "arrived",
               [POPULATION_FIRST_TRY] = "firstTry", [POPULATION_ATTEMPTS] = "attempts",
               [POPULATION_QUIT] = "quit", [POPULATION_QUIT_BORED] = "quitBored");
  return 1;
}
