/* The designer's `rng`, and a math.random that draws from the same stream. Each function holds the
 * stream as an upvalue: a look-up in the registry would cost more than the draw. */
#include <math.h>

#include "bind/bind.h"

#define RNG "sandbox.rng"
#define STREAM "sandbox.stream"

static Rng *stream(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

/* Raises an error for a call that wanted other arguments, or a colon. */
static int misuse(lua_State *L, const char *method, const char *wanted) {
  int last = lua_gettop(L);
  lua_getfield(L, LUA_REGISTRYINDEX, RNG);
  if (last == 0 || !lua_rawequal(L, 1, -1))
    return luaL_error(L, "write rng:%s(...) with a colon, not a dot", method);
  lua_pushfstring(L, "rng:%s(", method);
  for (int i = 2; i <= last; i++) {
    lua_pushstring(L, i > 2 ? ", " : "");
    if (lua_istable(L, i))
      lua_pushliteral(L, "{...}");
    else
      luaL_tolstring(L, i, NULL);
    lua_concat(L, 3);
  }
  return luaL_error(L, "%s): expected %s", lua_tostring(L, -1), wanted);
}

static int draw_int(lua_State *L) {
  int has_low = 0, has_high = 0;
  lua_Integer low = lua_tointegerx(L, 2, &has_low), high = lua_tointegerx(L, 3, &has_high);
  if (!has_low || !has_high || low > high)
    return misuse(L, "int", "two whole numbers, the lower first");
  lua_pushinteger(L, rng_int(stream(L), low, high));
  return 1;
}

static int draw_float(lua_State *L) {
  if (lua_gettop(L) > 1) return misuse(L, "float", "no arguments; it gives a number from 0 to 1");
  lua_pushnumber(L, rng_float(stream(L)));
  return 1;
}

static int draw_chance(lua_State *L) {
  int is_number = 0;
  double probability = lua_tonumberx(L, 2, &is_number);
  if (!is_number || !(probability >= 0 && probability <= 1))
    return misuse(L, "chance", "a number from 0 to 1");
  lua_pushboolean(L, rng_chance(stream(L), probability));
  return 1;
}

static int draw_normal(lua_State *L) {
  double mean = luaL_optnumber(L, 2, 0), deviation = luaL_optnumber(L, 3, 1);
  if (!lua_istable(L, 1) || !(deviation >= 0))
    return misuse(L, "normal", "a mean, and a standard deviation of 0 or more");
  lua_pushnumber(L, mean + deviation * rng_normal(stream(L)));
  return 1;
}

static int draw_pick(lua_State *L) {
  lua_Integer count = lua_istable(L, 2) ? luaL_len(L, 2) : 0;
  if (count == 0) return misuse(L, "pick", "a list with at least one item");
  lua_geti(L, 2, rng_int(stream(L), 1, count));
  return 1;
}

static int draw_shuffle(lua_State *L) {
  if (!lua_istable(L, 2)) return misuse(L, "shuffle", "a list");
  lua_settop(L, 2);
  for (lua_Integer last = luaL_len(L, 2); last > 1; last--) {
    lua_Integer other = rng_int(stream(L), 1, last);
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
  if (!lua_istable(L, 2)) return misuse(L, "weighted", wanted);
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
    return misuse(L, "weighted", wanted);
  }
  lua_rawgeti(L, 3, (lua_Integer)rng_weighted(stream(L), weights, count) + 1);
  return 1;
}

static int math_random(lua_State *L) {
  int count = lua_gettop(L);
  if (count == 0) return draw_float(L);
  if (count > 2) return luaL_error(L, "wrong number of arguments");
  lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
  if (count == 1 && high == 0) low = LUA_MININTEGER, high = LUA_MAXINTEGER;
  luaL_argcheck(L, low <= high, count, "interval is empty");
  lua_pushinteger(L, rng_int(stream(L), low, high));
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
  *stream(L) = rng_stream((uint64_t)seed, (uint64_t)luaL_optinteger(L, 2, 0));
  return 0;
}

Rng *rng_push(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, RNG);
  lua_getfield(L, LUA_REGISTRYINDEX, STREAM);
  Rng *rng = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return rng;
}

int luaopen_sandbox_rng(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"int", draw_int},         {"float", draw_float},
      {"chance", draw_chance},   {"pick", draw_pick},
      {"shuffle", draw_shuffle}, {"weighted", draw_weighted},
      {"normal", draw_normal},   {NULL, NULL},
  };
  static const luaL_Reg math_functions[] = {
      {"random", math_random}, {"randomseed", math_randomseed}, {NULL, NULL}};

  *(Rng *)bind_allocate(L, 1, sizeof(Rng)) = rng_stream(1, 0);
  int state = lua_gettop(L);
  lua_pushvalue(L, state);
  lua_setfield(L, LUA_REGISTRYINDEX, STREAM);

  lua_getglobal(L, "math");
  lua_pushvalue(L, state);
  luaL_setfuncs(L, math_functions, 1);

  luaL_getsubtable(L, LUA_REGISTRYINDEX, RNG);
  lua_pushvalue(L, state);
  luaL_setfuncs(L, methods, 1);
  return 1;
}
