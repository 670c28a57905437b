/* The designer's `rng`, and a math.random that draws from the same stream. Each function holds the
 * Luck as an upvalue: a look-up in the registry would cost more than the draw. */
#include "bind/rng.h"

#include <math.h>

/* A whole number from `low` to `high`. `stream` is used unless the Luck counts. */
static inline lua_Integer between(lua_State *L, Luck *luck, Rng *stream, lua_Integer low,
                                  lua_Integer high) {
  if (!luck->replay) return rng_int(stream, low, high);
  uint64_t span = (uint64_t)high - (uint64_t)low;
  uint64_t way = replay_even(luck->replay, span < UINT64_MAX ? span + 1 : span);
  luck_check_path(L, luck->replay);
  uint64_t sum = (uint64_t)low + way; /* it may wrap round, as Lua's own sums do */
  return (lua_Integer)sum;
}

static inline lua_Integer method_between(lua_State *L, lua_Integer low, lua_Integer high) {
  Luck *luck = luck_of_method(L);
  return between(L, luck, luck_stream(L, luck), low, high);
}

/* The Luck, for a draw that has no list of ways to fall. */
static Luck *check_samples(lua_State *L, const char *call) {
  Luck *luck = luck_of_method(L);
  if (!luck->replay) return luck;
  luck->replay->is_uncountable = true;
  luaL_error(L,
             "%s cannot be counted exactly; draw with rng:chance, int, roll or weighted, or use "
             "method = \"sampled\"",
             call);
  return luck;
}

static int draw_int(lua_State *L) {
  int has_low = 0, has_high = 0;
  lua_Integer low = lua_tointegerx(L, 2, &has_low), high = lua_tointegerx(L, 3, &has_high);
  if (!has_low || !has_high || low > high)
    return luck_misuse(L, "int", "two whole numbers, the lower first");
  lua_pushinteger(L, method_between(L, low, high));
  return 1;
}

static int draw_float(lua_State *L) {
  if (lua_gettop(L) > 1)
    return luck_misuse(L, "float", "no arguments; it gives a number from 0 to 1");
  lua_pushnumber(L, rng_float(luck_stream(L, check_samples(L, "rng:float"))));
  return 1;
}

static int draw_chance(lua_State *L) {
  int is_number = 0;
  double probability = lua_tonumberx(L, 2, &is_number);
  if (!is_number || !(probability >= 0 && probability <= 1))
    return luck_misuse(L, "chance", "a number from 0 to 1");
  Luck *luck = luck_of_method(L);
  if (luck->replay) {
    size_t way = replay_weighted(luck->replay, (double[]){probability, 1 - probability}, 2, 1);
    luck_check_path(L, luck->replay);
    lua_pushboolean(L, way == 0);
  } else {
    if (luck->batch)
      batch_note_odds(luck->batch, probability < 0.5 ? probability : 1 - probability);
    lua_pushboolean(L, rng_chance(luck_stream(L, luck), probability));
  }
  return 1;
}

static int draw_normal(lua_State *L) {
  double mean = luaL_optnumber(L, 2, 0), deviation = luaL_optnumber(L, 3, 1);
  if (!(lua_istable(L, 1) || lua_isuserdata(L, 1)) || !(deviation >= 0))
    return luck_misuse(L, "normal", "a mean, and a standard deviation of 0 or more");
  Rng *stream = luck_stream(L, check_samples(L, "rng:normal"));
  lua_pushnumber(L, mean + deviation * rng_normal(stream));
  return 1;
}

static int draw_pick(lua_State *L) {
  lua_Integer count = lua_istable(L, 2) ? luaL_len(L, 2) : 0;
  if (count == 0) return luck_misuse(L, "pick", "a list with at least one item");
  lua_geti(L, 2, method_between(L, 1, count));
  return 1;
}

static int draw_shuffle(lua_State *L) {
  if (!lua_istable(L, 2)) return luck_misuse(L, "shuffle", "a list");
  lua_settop(L, 2);
  for (lua_Integer last = luaL_len(L, 2); last > 1; last--) {
    lua_Integer other = method_between(L, 1, last);
    lua_geti(L, 2, last);
    lua_geti(L, 2, other);
    lua_seti(L, 2, last);
    lua_seti(L, 2, other);
  }
  return 1;
}

/* Keys are taken in the order of `pairs`, so that named weights draw alike on every run. */
static int draw_weighted(lua_State *L) {
  const char *wanted = "a table of weights that are 0 or more, and not all 0";
  if (!lua_istable(L, 2)) return luck_misuse(L, "weighted", wanted);
  lua_settop(L, 2);
  size_t count = order_push_keys(L, 2);
  double few[16], total = 0;
  double *weights = count <= 16 ? few : bind_allocate(L, count, sizeof *weights);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 3, (lua_Integer)i + 1);
    weights[i] = lua_rawget(L, 2) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    total += weights[i] >= 0 ? weights[i] : NAN;
    lua_pop(L, 1);
  }
  if (!(total > 0 && isfinite(total))) {
    lua_settop(L, 2);
    return luck_misuse(L, "weighted", wanted);
  }
  Luck *luck = luck_of_method(L);
  for (size_t i = 0; luck->batch && i < count; i++)
    batch_note_odds(luck->batch, weights[i] / total);
  size_t way = luck->replay ? replay_weighted(luck->replay, weights, count, total)
                            : rng_weighted(luck_stream(L, luck), weights, count);
  if (luck->replay) luck_check_path(L, luck->replay);
  lua_rawgeti(L, 3, (lua_Integer)way + 1);
  return 1;
}

static int math_random(lua_State *L) {
  int count = lua_gettop(L);
  if (count == 0) {
    lua_pushnumber(L, rng_float(&check_samples(L, "math.random()")->stream));
    return 1;
  }
  if (count > 2) return luaL_error(L, "wrong number of arguments");
  lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
  if (count == 1 && high == 0) low = LUA_MININTEGER, high = LUA_MAXINTEGER;
  luaL_argcheck(L, low <= high, count, "interval is empty");
  Luck *luck = luck_of_method(L);
  lua_pushinteger(L, between(L, luck, &luck->stream, low, high));
  return 1;
}

/* Without a seed, Lua would take one from the clock. Here the stream just carries on. */
static int math_randomseed(lua_State *L) {
  if (lua_isnoneornil(L, 1)) return 0;
  lua_Integer seed = 0;
  if (lua_isinteger(L, 1))
    seed = lua_tointeger(L, 1);
  else
    luaL_argcheck(L, lua_numbertointeger(floor(luaL_checknumber(L, 1)), &seed), 1, "out of range");
  Luck *luck = check_samples(L, "math.randomseed");
  luck->stream = rng_stream((uint64_t)seed, (uint64_t)luaL_optinteger(L, 2, 0));
  return 0;
}

int luaopen_sandbox_rng(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"int", draw_int},       {"float", draw_float},        {"chance", draw_chance},
      {"pick", draw_pick},     {"shuffle", draw_shuffle},    {"weighted", draw_weighted},
      {"normal", draw_normal}, {"stream", luck_name_stream}, {NULL, NULL},
  };
  static const luaL_Reg math_functions[] = {
      {"random", math_random}, {"randomseed", math_randomseed}, {NULL, NULL}};

  luck_create(L);
  int luck = lua_gettop(L);
  lua_getglobal(L, "math");
  lua_pushvalue(L, luck);
  luaL_setfuncs(L, math_functions, 1);

  luck_push(L);
  lua_pushvalue(L, luck);
  luaL_setfuncs(L, methods, 1);
  lua_pushvalue(L, luck);
  luck_add_dice(L);
  return 1;
}
