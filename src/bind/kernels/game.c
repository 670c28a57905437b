/* A designer's game, for lua/sandbox/kernels/game: its making, and plays that are sampled. */
#include "bind/kernels/game.h"

#include <string.h>

#include "base/memory.h"

#define GAME "sandbox.Game"

enum { CALL_RNG = 2 };      /* its place in what game_push_call pushes */
enum { SMALL_STATE = 256 }; /* bytes */

Game *game_check(lua_State *L) {
  return luaL_checkudata(L, 1, GAME);
}

void game_call(lua_State *L, const char *name, int count, int results) {
  lua_getiuservalue(L, 1, GAME_RULES);
  lua_getfield(L, -1, name);
  lua_remove(L, -2);
  lua_insert(L, -count - 1);
  lua_call(L, count, results);
}

Encoded game_encode(lua_State *L, int state) {
  state = lua_absindex(L, state);
  lua_getiuservalue(L, 1, GAME_STATE_CODEC);
  Encoded encoded = codec_write(L, -1, state);
  lua_pop(L, 1);
  return encoded;
}

void game_decode(lua_State *L, Encoded encoded) {
  lua_getiuservalue(L, 1, GAME_STATE_CODEC);
  codec_read(L, -1, encoded);
  lua_remove(L, -2);
}

void game_add(lua_State *L, Game *game, uint32_t counter, double amount) {
  size_t budget = SIZE_MAX;
  if (!BUDGET_RESERVE(&budget, game->totals, game->total_capacity, counter + 1U))
    bind_out_of_memory(L);
  while (game->counter_count <= counter) game->totals[game->counter_count++] = 0;
  if (amount == 0) return;
  if (game->mode == GAME_COUNTING)
    chart_log(&game->chart, (ChartEvent){CHART_ADDED, counter, amount});
  if (game->mode == GAME_SAMPLING || game->mode == GAME_PLAYING_OUT)
    game->totals[counter] += amount;
  if (game->mode != GAME_SAMPLING || !game->is_observed) return;
  lua_pushinteger(L, counter + 1);
  bind_push_number(L, amount);
  game_call(L, "on_add", 2, 0);
}

bool game_observe(lua_State *L, const Game *game) {
  if (game->mode != GAME_SAMPLING || !game->is_observed) return false;
  game_decode(L, game_encode(L, -1));
  game_call(L, "on_step", 1, 1);
  bool stops = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return stops;
}

void game_start(lua_State *L, Game *game) {
  game->choices_left = 0;
  lua_getiuservalue(L, 1, GAME_KNOBS);
  lua_getiuservalue(L, 1, GAME_PLAIN_RNG);
  game_call(L, "start", 2, 1);
  if (!lua_istable(L, -1)) game_call(L, "refuse_start", 1, 0);
}

void game_push_call(lua_State *L) {
  lua_getiuservalue(L, 1, GAME_STEP);
  lua_getiuservalue(L, 1, GAME_KNOBS);
  lua_getiuservalue(L, 1, GAME_RNG);
  lua_getiuservalue(L, 1, GAME_PLAY);
}

bool game_step(lua_State *L, Game *game, int call) {
  lua_pushvalue(L, call);
  lua_pushvalue(L, -2);
  lua_pushvalue(L, call + 1);
  lua_pushvalue(L, call + CALL_RNG);
  lua_pushvalue(L, call + 3);
  game->choices_left = GAME_MOST_CHOICES + 1;
  lua_call(L, 4, 1);
  game->choices_left = 0;
  if (game->mode == GAME_COUNTING)
    game_add(L, game, GAME_STEPS, 1);
  else
    game->totals[GAME_STEPS]++;
  if (!lua_toboolean(L, -1)) {
    lua_pop(L, 1);
    return false;
  }
  if (!lua_istable(L, -1)) game_call(L, "refuse_result", 1, 0);
  return true;
}

void game_total_up(lua_State *L, const Game *game) {
  int given = lua_gettop(L), whole = given + 1, names = given + 2;
  lua_getiuservalue(L, 1, GAME_METRICS);
  for (lua_pushnil(L); lua_next(L, whole); lua_rawset(L, whole)) {
    lua_copy(L, -2, -1);
    lua_pushnil(L);
  }
  lua_pushboolean(L, lua_isnil(L, given));
  lua_setfield(L, whole, "unfinished");
  lua_getiuservalue(L, 1, GAME_NAMES);
  for (size_t counter = 0; counter < game->counter_count; counter++) {
    lua_rawgeti(L, names, (lua_Integer)counter + 1);
    lua_pushnumber(L, game->totals[counter]);
    lua_rawset(L, whole);
  }
  for (lua_pushnil(L); lua_istable(L, given) && lua_next(L, given);) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_pushvalue(L, -2);
    if (lua_rawget(L, whole) == LUA_TNIL) {
      lua_pop(L, 1);
    } else {
      lua_pushvalue(L, -3);
      game_call(L, "sum", 3, 1);
    }
    lua_rawset(L, whole);
  }
  lua_copy(L, whole, given);
  lua_settop(L, given);
}

bool game_play_on(lua_State *L, Game *game) {
  int state = lua_gettop(L), call = state + 1;
  game_push_call(L);
  lua_pushvalue(L, state);
  lua_setiuservalue(L, 1, GAME_STATE);
  lua_pushvalue(L, state);
  bool has_ended = false;
  while (!has_ended && game->totals[GAME_STEPS] < game->step_cap && !game_observe(L, game)) {
    if (game->has_search) {
      game_prepare_search(L, game);
      lua_getiuservalue(L, 1, GAME_RNG);
      lua_replace(L, call + CALL_RNG);
    }
    has_ended = game_step(L, game, call);
    if (game->mode == GAME_REWINDING) game_call(L, "refuse_memory", 0, 0);
  }
  if (!has_ended) lua_pushnil(L);
  lua_copy(L, -1, state);
  lua_settop(L, state);
  game_total_up(L, game);
  return has_ended;
}

/* `start` may give every play the same table, so each gets a copy. A short play is much quicker if
 * it can take over the tables of the one before. */
static bool play(lua_State *L, Game *game, bool can_take_over) {
  unsigned char kept[SMALL_STATE];
  game_start(L, game);
  lua_getiuservalue(L, 1, GAME_STATE_CODEC);
  Encoded start = codec_write(L, -1, -2);
  if (can_take_over && start.size <= sizeof kept) {
    start.bytes = memcpy(kept, start.bytes, start.size);
    lua_getiuservalue(L, 1, GAME_STATE);
    codec_write(L, -2, -1);
    codec_read_again(L, -2, start);
  } else {
    codec_read(L, -1, start);
  }
  return game_play_on(L, game);
}

/* The `run` of plain rules. A trial that follows another in its batch is of the same case. */
static int run_trial(lua_State *L) {
  Game *game = lua_touserdata(L, lua_upvalueindex(1));
  size_t trial = game->luck->batch->entered_trial;
  lua_settop(L, 2);
  lua_copy(L, 1, 2);
  lua_copy(L, lua_upvalueindex(1), 1);
  bool follows = trial > 0 && trial == game->trial + 1;
  if (!follows) {
    lua_pushvalue(L, 2);
    game_call(L, "prepare", 1, 0);
  }
  lua_setiuservalue(L, 1, GAME_KNOBS);
  game->trial = trial;
  game->mode = GAME_SAMPLING;
  game->has_given_up = false;
  memset(game->totals, 0, game->counter_count * sizeof *game->totals);
  if (game->is_observed) game_call(L, "on_start", 0, 0);
  bool can_take_over = follows && game->has_ended && !game->has_search && !game->is_observed;
  game->has_ended = game->has_best ? game_walk(L, game) : play(L, game, can_take_over);
  if (!game->has_ended) game_call(L, "unfinished", 1, 1);
  return 1;
}

static int runner(lua_State *L) {
  game_check(L);
  lua_settop(L, 1);
  lua_pushcclosure(L, run_trial, 1);
  return 1;
}

/* Neither this nor its named streams disturb the trial's luck. */
static int rehearse(lua_State *L) {
  Game *game = game_check(L);
  uint64_t seed = (uint64_t)luaL_checkinteger(L, 2);
  Encoded from = {0};
  from.bytes = luaL_optlstring(L, 3, NULL, &from.size);
  lua_settop(L, 3);
  lua_getiuservalue(L, 1, GAME_PLAIN_RNG);
  lua_setiuservalue(L, 1, GAME_RNG);
  Luck outside = luck_enter_batch(L, NULL);
  int streams = lua_gettop(L);
  game->luck->stream = rng_stream(seed, 0);
  game->mode = GAME_REHEARSING;
  bool has_ended = false;
  if (from.bytes) {
    game_push_call(L);
    game_decode(L, from);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, GAME_STATE);
    has_ended = game_step(L, game, streams + 1);
  } else {
    game_start(L, game);
  }
  if (!has_ended) {
    Encoded to = game_encode(L, -1);
    lua_pushlstring(L, to.bytes, to.size);
  }
  lua_pushvalue(L, streams);
  luck_leave_batch(L, outside);
  return 1;
}

static int decode(lua_State *L) {
  game_check(L);
  Encoded encoded = {0};
  encoded.bytes = luaL_checklstring(L, 2, &encoded.size);
  game_decode(L, encoded);
  return 1;
}

/* A batch that tracks which knobs are used must see them read, so it is a new case too. */
static int enter(lua_State *L) {
  Game *game = game_check(L);
  const Batch *batch = game->luck->batch;
  size_t size = batch->knob_count * sizeof *batch->knobs, budget = SIZE_MAX;
  lua_settop(L, 2);
  lua_setiuservalue(L, 1, GAME_KNOBS);
  if (!BUDGET_RESERVE(&budget, game->knobs, game->knob_capacity, batch->knob_count + 1))
    bind_out_of_memory(L);
  bool is_same = game->has_case && !(batch->used && batch->entered_trial == 0) &&
                 memcmp(game->knobs, batch->knobs, size) == 0;
  memcpy(game->knobs, batch->knobs, size);
  game->has_case = true;
  lua_pushboolean(L, !is_same);
  return 1;
}

static int seat(lua_State *L) {
  static const char *const kinds[] = {"best", "random", "search", "strategy", NULL};
  Game *game = game_check(L);
  game->thinking = (uint32_t)luaL_optinteger(L, 3, 0);
  game->has_search = game->has_best = false;
  lua_settop(L, 2);
  lua_newtable(L);
  for (size_t player = 0; player < game->players; player++, lua_settop(L, 3)) {
    lua_geti(L, 2, (lua_Integer)player + 1);
    lua_getfield(L, 4, "kind");
    game->seats[player] =
        (Seat){(SeatKind)luaL_checkoption(L, 5, NULL, kinds),
               (uint8_t)bind_integer_field(L, 4, "chooser"), bind_number_field(L, 4, "sign")};
    game->has_best |= game->seats[player].kind == SEAT_BEST;
    game->has_search |= game->seats[player].kind == SEAT_SEARCH;
    lua_getfield(L, 4, "strategy");
    lua_rawseti(L, 3, (lua_Integer)player + 1);
  }
  lua_setiuservalue(L, 1, GAME_STRATEGIES);
  lua_getiuservalue(L, 1, GAME_PLAIN_RNG);
  lua_setiuservalue(L, 1, GAME_RNG);
  return 0;
}

static int release(lua_State *L) {
  Game *game = game_check(L);
  game_forget_map(L, game);
  search_release(&game->search);
  memory_free(game->totals);
  memory_free(game->knobs);
  game->totals = game->knobs = NULL;
  return 0;
}

static void keep_field(lua_State *L, const char *name, int slot) {
  lua_getfield(L, 2, name);
  lua_setiuservalue(L, 1, slot);
}

static void keep_codec(lua_State *L, const char *refuse, int slot) {
  lua_getfield(L, 2, refuse);
  codec_push(L, slot == GAME_RESULT_CODEC);
  lua_setiuservalue(L, 1, slot);
}

static int create(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  Game *game = memset(lua_newuserdatauv(L, sizeof *game, GAME_USER_VALUES), 0, sizeof *game);
  luaL_setmetatable(L, GAME);
  lua_insert(L, 1);
  game->players = (size_t)bind_integer_field(L, 2, "players");
  game->budget = (size_t)bind_integer_field(L, 2, "budget");
  game->step_cap = (uint32_t)bind_integer_field(L, 2, "step_cap");
  game->is_watched = bind_boolean_field(L, 2, "is_watched");
  game->is_observed = bind_boolean_field(L, 2, "is_observed");
  luaL_argcheck(L, game->players <= SEARCH_MOST_PLAYERS, 1, "too many players");
  game->mode = GAME_REHEARSING;
  game_add(L, game, GAME_STEPS, 0);

  game->luck = luck_push(L);
  lua_setiuservalue(L, 1, GAME_PLAIN_RNG);
  lua_newtable(L);
  lua_setiuservalue(L, 1, GAME_METRICS);
  game_push_traced_rng(L);
  lua_setiuservalue(L, 1, GAME_TRACED_RNG);
  game_push_play(L);
  game->play = lua_topointer(L, -1);
  lua_setiuservalue(L, 1, GAME_PLAY);
  keep_field(L, "step", GAME_STEP);
  keep_field(L, "counters", GAME_COUNTERS);
  keep_field(L, "names", GAME_NAMES);
  keep_codec(L, "refuse_in_state", GAME_STATE_CODEC);
  keep_codec(L, "refuse_in_result", GAME_RESULT_CODEC);
  lua_setiuservalue(L, 1, GAME_RULES);
  return 1;
}

int luaopen_sandbox_game(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"new", create},    {"enter", enter},       {"seat", seat},    {"runner", runner},
      {"decode", decode}, {"rehearse", rehearse}, {"__gc", release}, {NULL, NULL},
  };
  bind_class(L, GAME, functions);
  luaL_setfuncs(L, game_counting, 0);
  return 1;
}
