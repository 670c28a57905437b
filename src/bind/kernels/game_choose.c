/* The `play` that a step gets. Its functions hold the Game as an upvalue. */
#include <math.h>

#include "bind/kernels/game.h"

enum { OPTIONS = 2 }; /* on the stack of `choose` */

/* Puts the Game in the place of `play`. */
static Game *enter(lua_State *L, const char *method) {
  Game *game = lua_touserdata(L, lua_upvalueindex(1));
  if (lua_topointer(L, 1) != game->play)
    luaL_error(L, "write play:%s(...) with a colon, not a dot", method);
  if (game->choices_left == 0)
    luaL_error(L, "play:%s can be called only while its step runs", method);
  lua_copy(L, lua_upvalueindex(1), 1);
  return game;
}

static size_t check_options(lua_State *L) {
  size_t count = lua_istable(L, OPTIONS) ? (size_t)lua_rawlen(L, OPTIONS) : 0;
  if (count == 0)
    luaL_error(L, "play:choose has no options; it takes a list of at least one, as in { \"roll\", "
                  "\"hold\" }. Where nothing can be done, offer \"pass\" or end the game");
  return count;
}

/* From 0. */
static size_t check_player(lua_State *L, const Game *game) {
  lua_Integer player = lua_isnoneornil(L, 3) ? 1 : lua_tointeger(L, 3);
  if (game->players == 0) luaL_error(L, "play:choose needs a player; give the game a payoff");
  if (player < 1 || player > (lua_Integer)game->players)
    luaL_error(L, "play:choose: there is no player %s, since the game has players = %d",
               luaL_tolstring(L, 3, NULL), (int)game->players);
  return (size_t)player - 1;
}

static size_t pick_at_random(Game *game, size_t count) {
  Luck *luck = game->luck;
  return (size_t)(luck->replay ? replay_even(luck->replay, count)
                               : rng_below(&luck->stream, count));
}

static size_t ask_strategy(lua_State *L, size_t count, size_t player) {
  lua_getiuservalue(L, 1, GAME_STRATEGIES);
  lua_rawgeti(L, -1, (lua_Integer)player + 1);
  lua_getiuservalue(L, 1, GAME_STATE);
  lua_pushvalue(L, OPTIONS);
  lua_getiuservalue(L, 1, GAME_KNOBS);
  lua_getiuservalue(L, 1, GAME_RNG);
  lua_pushinteger(L, (lua_Integer)player + 1);
  lua_call(L, 5, 1);
  for (size_t pick = 0; pick < count; pick++, lua_pop(L, 1))
    if (lua_rawgeti(L, OPTIONS, (lua_Integer)pick + 1) != LUA_TNIL && lua_rawequal(L, -1, -2))
      return pick;
  lua_pushvalue(L, OPTIONS);
  lua_pushinteger(L, (lua_Integer)player + 1);
  game_call(L, "refuse_answer", 3, 0);
  return 0;
}

/* Counts the options as offered, and one as taken. Each has two counters, in that order. */
static void watch(lua_State *L, Game *game, size_t count, size_t player, size_t pick) {
  lua_getiuservalue(L, 1, GAME_RULES);
  lua_getfield(L, -1, "offers");
  lua_geti(L, -1, (lua_Integer)player + 1);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, OPTIONS, (lua_Integer)i + 1);
    lua_gettable(L, -2);
    uint32_t offered = (uint32_t)lua_tointeger(L, -1) - 1;
    lua_pop(L, 1);
    game_add(L, game, offered, 1);
    game_add(L, game, offered + 1, i == pick);
    if (i == pick && game->mode == GAME_COUNTING && game->seats[player].kind == SEAT_BEST)
      chart_label(&game->chart, offered);
  }
}

static int choose(lua_State *L) {
  Game *game = enter(L, "choose");
  size_t count = check_options(L), player = check_player(L, game), pick = 0;
  if (game->mode != GAME_COUNTING && --game->choices_left == 0)
    luaL_error(L, "one step has made 10,000 choices; return from step between them");
  Seat seat = game->seats[player];
  if (seat.kind == SEAT_STRATEGY)
    pick = ask_strategy(L, count, player);
  else if (seat.kind == SEAT_BEST && game->mode == GAME_COUNTING)
    pick = chart_choose(&game->chart, count, seat.chooser);
  else if (seat.kind == SEAT_SEARCH && game->mode != GAME_REHEARSING)
    pick = game_search(L, game, count, player);
  else
    pick = pick_at_random(game, count);

  if (game->luck->replay) luck_check_path(L, game->luck->replay);
  if (game->has_search) game->trace = rng_mix(game->trace + pick + 1);
  if (game->is_watched && (game->mode == GAME_SAMPLING || game->mode == GAME_COUNTING))
    watch(L, game, count, player, pick);
  lua_rawgeti(L, OPTIONS, (lua_Integer)pick + 1);
  return 1;
}

static int add(lua_State *L) {
  Game *game = enter(L, "add");
  int type = lua_type(L, 3);
  double amount = type == LUA_TNUMBER ? lua_tonumber(L, 3) : lua_toboolean(L, 3);
  if (lua_type(L, 2) != LUA_TSTRING || (type != LUA_TNUMBER && type != LUA_TBOOLEAN) ||
      !isfinite(amount))
    return luaL_error(L, "play:add takes a name and a number, as in play:add(\"gold\", 5)");
  if (game->mode == GAME_REHEARSING) return 0;
  lua_getiuservalue(L, 1, GAME_COUNTERS);
  lua_pushvalue(L, 2);
  lua_gettable(L, -2);
  game_add(L, game, (uint32_t)lua_tointeger(L, -1) - 1, amount);
  return 0;
}

void game_push_play(lua_State *L) {
  static const luaL_Reg methods[] = {{"choose", choose}, {"add", add}, {NULL, NULL}};
  luaL_newlibtable(L, methods);
  lua_pushvalue(L, 1);
  luaL_setfuncs(L, methods, 1);
}
