/* Playouts for tree search. A step cannot be copied half way, so each playout runs the real step
 * again, from the same state with the same luck, and takes luck of its own at the choice. */
#include <string.h>

#include "base/hash.h"
#include "bind/kernels/game.h"

enum {
  TRACED_DEPTH = 2, /* of the tables that a draw gives */
  PATIENCE = 16,    /* if so many playouts all meet the cap, the play goes on at random */
};

/* Of the value at a positive index. A table's is the same in any order. */
static uint64_t hash_value(lua_State *L, int index, int depth) {
  int type = lua_type(L, index);
  if (type == LUA_TNUMBER) return hash_bytes(&(double){lua_tonumber(L, index)}, sizeof(double));
  if (type == LUA_TSTRING) return hash_bytes(lua_tostring(L, index), (size_t)lua_rawlen(L, index));
  uint64_t hash = (uint64_t)lua_toboolean(L, index);
  if (type != LUA_TTABLE || depth == TRACED_DEPTH) return hash;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    int top = lua_gettop(L);
    hash += rng_mix(3 * hash_value(L, top - 1, TRACED_DEPTH) + hash_value(L, top, depth + 1));
  }
  return hash;
}

/* A method of `rng` that notes what it gave, since a chooser knows that. */
static int traced_draw(lua_State *L) {
  Game *game = lua_touserdata(L, lua_upvalueindex(1));
  if (lua_rawequal(L, 1, lua_upvalueindex(3))) {
    lua_getiuservalue(L, lua_upvalueindex(1), GAME_PLAIN_RNG);
    lua_replace(L, 1);
  }
  lua_pushvalue(L, lua_upvalueindex(2));
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, 1);
  if (game->search.is_in_tree) game->trace = rng_mix(game->trace + hash_value(L, 1, 0) + 1);
  return 1;
}

/* All draws come from one stream, which can be wound back. */
static int same_stream(lua_State *L) {
  lua_settop(L, 1);
  return 1;
}

void game_push_traced_rng(lua_State *L) {
  lua_newtable(L);
  int traced = lua_gettop(L);
  lua_getiuservalue(L, 1, GAME_PLAIN_RNG);
  for (lua_pushnil(L); lua_next(L, traced + 1); lua_pop(L, 1)) {
    lua_pushvalue(L, -2);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, -3);
    lua_pushvalue(L, traced);
    lua_pushcclosure(L, traced_draw, 3);
    lua_rawset(L, traced);
  }
  lua_pop(L, 1);
  lua_pushcfunction(L, same_stream);
  lua_setfield(L, traced, "stream");
}

void game_prepare_search(lua_State *L, Game *game) {
  bool is_traced = game->mode != GAME_PLAYING_OUT || game->search.is_in_tree;
  lua_getiuservalue(L, 1, is_traced ? GAME_TRACED_RNG : GAME_PLAIN_RNG);
  lua_setiuservalue(L, 1, GAME_RNG);
  game->trace = 0;
  if (game->mode != GAME_SAMPLING) return;
  Encoded state = game_encode(L, -1);
  lua_pushlstring(L, state.bytes, state.size);
  lua_setiuservalue(L, 1, GAME_STEP_START);
  game->step_stream = game->luck->stream;
  game->pick_count = 0;
}

/* What the player has gained through play:add. */
static double gained(lua_State *L, const Game *game, size_t player) {
  lua_getiuservalue(L, 1, GAME_RULES);
  lua_getfield(L, -1, "payoff_counters");
  lua_rawgeti(L, -1, (lua_Integer)player + 1);
  size_t counter = (size_t)lua_tointeger(L, -1) - 1;
  lua_pop(L, 3);
  return counter < game->counter_count ? game->seats[player].sign * game->totals[counter] : 0;
}

static size_t pick_in_playout(lua_State *L, Game *game, size_t count, size_t player) {
  Rng *rng = &game->luck->stream;
  if (!game->search.is_in_tree) return (size_t)rng_below(rng, count);
  lua_getiuservalue(L, 1, GAME_STATE);
  Encoded state = game_encode(L, -1);
  lua_pop(L, 1);
  uint64_t key = hash_bytes(state.bytes, state.size) + rng_mix(game->trace + player);
  return search_pick(&game->search, key, count, player, gained(L, game, player), rng);
}

/* Returns whether it came to an end. */
static bool play_out(lua_State *L, Game *game) {
  int top = lua_gettop(L);
  Encoded start = {0};
  lua_getiuservalue(L, 1, GAME_STEP_START);
  start.bytes = lua_tolstring(L, -1, &start.size);
  game_decode(L, start);
  game->luck->stream = game->step_stream;
  game->mode = GAME_REWINDING;
  game->picks_rewound = 0;
  search_enter(&game->search);
  bool has_ended = game_play_on(L, game);

  double payoffs[SEARCH_MOST_PLAYERS];
  game_call(L, "payoffs", 1, (int)game->players);
  for (size_t i = 0; i < game->players; i++)
    payoffs[i] = game->seats[i].sign * lua_tonumber(L, top + 2 + (int)i);
  search_learn(&game->search, payoffs, game->players);
  lua_settop(L, top);
  return has_ended;
}

static void report(lua_State *L, const Game *game, size_t count, size_t player, size_t pick) {
  lua_pushvalue(L, 2);
  lua_newtable(L);
  for (size_t i = 0; i < count && i < game->search.option_count; i++) {
    const SearchOption *option = &game->search.options[i];
    if (option->results == 0) continue;
    double mean = option->sum / option->results + gained(L, game, player);
    lua_pushnumber(L, game->seats[player].sign * mean);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_pushinteger(L, (lua_Integer)pick + 1);
  game_call(L, "on_search", 3, 0);
}

/* The real play waits, and is put back as it was. Its own luck does not depend on the search. */
static size_t think(lua_State *L, Game *game, size_t count, size_t player) {
  luaL_checkstack(L, LUA_MINSTACK + SEARCH_MOST_PLAYERS, NULL);
  Rng real = game->luck->stream, source = real;
  uint64_t seed = rng_next(&source) + game->pick_count + ((uint64_t)game->totals[GAME_STEPS] << 16);
  size_t counters = game->counter_count, ended = 0;
  size_t choices_left = game->choices_left;
  double *totals = bind_allocate(L, counters, sizeof *totals);
  memcpy(totals, game->totals, counters * sizeof *totals);
  lua_getiuservalue(L, 1, GAME_STATE);

  search_start(&game->search, game->budget);
  for (uint32_t playout = 1; playout <= game->thinking && !game->has_given_up; playout++) {
    game->playout_stream = rng_stream(seed, playout);
    ended += play_out(L, game);
    game->has_given_up = playout == PATIENCE && ended == 0;
    memset(game->totals, 0, game->counter_count * sizeof *totals);
    memcpy(game->totals, totals, counters * sizeof *totals);
  }
  size_t pick = search_answer(&game->search, count);

  lua_setiuservalue(L, 1, GAME_STATE);
  lua_getiuservalue(L, 1, GAME_TRACED_RNG);
  lua_setiuservalue(L, 1, GAME_RNG);
  game->luck->stream = real;
  game->mode = GAME_SAMPLING;
  game->choices_left = choices_left;
  if (game->is_observed) report(L, game, count, player, pick);
  return pick;
}

size_t game_search(lua_State *L, Game *game, size_t count, size_t player) {
  if (count == 1) return 0;
  if (game->mode == GAME_SAMPLING) {
    size_t pick = game->has_given_up ? (size_t)rng_below(&game->luck->stream, count)
                                     : think(L, game, count, player);
    return game->picks[game->pick_count++] = (uint32_t)pick;
  }
  if (game->mode == GAME_REWINDING) {
    if (game->picks_rewound < game->pick_count) return game->picks[game->picks_rewound++] % count;
    game->mode = GAME_PLAYING_OUT;
    game->luck->stream = game->playout_stream;
  }
  return pick_in_playout(L, game, count, player);
}
