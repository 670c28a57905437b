/* A layout is a table from name to Metric, or, for a keyed table, to a layout of its keys. */
#include "bind/results.h"

#include <math.h>

typedef struct {
  enum { SINGLE, LIST, TEXT } shape;
  size_t first, length; /* a text has a slot for each value; its user value gives their offsets */
  double min, max;
} Metric;

/* NaN and infinity lie outside every metric's limits. */
static bool read_value(lua_State *L, int index, const Metric *metric, double *value) {
  int type = lua_type(L, index);
  *value = type == LUA_TNUMBER ? lua_tonumber(L, index) : lua_toboolean(L, index);
  return (type == LUA_TNUMBER || type == LUA_TBOOLEAN) && *value >= metric->min &&
         *value <= metric->max;
}

static bool read_list(lua_State *L, int list, const Metric *metric, double *all) {
  if (!lua_istable(L, list)) return false;
  for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
    lua_Unsigned index =
        lua_isinteger(L, -2) ? (lua_Unsigned)lua_tointeger(L, -2) - 1 : metric->length;
    if (index >= metric->length || !read_value(L, -1, metric, &all[metric->first + index]))
      return false;
  }
  return true;
}

/* The Metric is on top of the stack. */
static bool read_text(lua_State *L, int text, const Metric *metric, double *all) {
  lua_getiuservalue(L, -1, 1);
  lua_pushvalue(L, text);
  if (lua_rawget(L, -2) == LUA_TNIL) return false;
  size_t offset = (size_t)lua_tointeger(L, -1);
  for (size_t i = 0; i < metric->length; i++) all[metric->first + i] = i == offset;
  return true;
}

/* Leaves things on the stack. */
static bool read_table(lua_State *L, int table, int layout, double *all) {
  if (!lua_istable(L, table)) return false;
  int key = lua_gettop(L) + 1, value = key + 1, part = key + 2;
  for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
    lua_pushvalue(L, key);
    int type = lua_rawget(L, layout);
    const Metric *metric = lua_touserdata(L, part);
    bool fits = false;
    if (type == LUA_TTABLE)
      fits = lua_checkstack(L, LUA_MINSTACK) && read_table(L, value, part, all);
    else if (metric && metric->shape == SINGLE)
      fits = read_value(L, value, metric, &all[metric->first]);
    else if (metric)
      fits = (metric->shape == LIST ? read_list : read_text)(L, value, metric, all);
    if (!fits) return false;
  }
  return true;
}

bool results_read(lua_State *L, int result, int layout, double *all, size_t slot_count) {
  int top = lua_gettop(L);
  for (size_t i = 0; i < slot_count; i++) all[i] = NAN;
  bool fits = read_table(L, result, layout, all);
  lua_settop(L, top);
  return fits;
}

static int push_metric(lua_State *L, Metric metric) {
  metric.first = (size_t)luaL_checkinteger(L, 1);
  metric.length = (size_t)luaL_checkinteger(L, 2);
  *(Metric *)lua_newuserdatauv(L, sizeof metric, 1) = metric;
  return 1;
}

static int number(lua_State *L) {
  return push_metric(L, (Metric){.shape = luaL_checkinteger(L, 2) > 0 ? LIST : SINGLE,
                                 .min = luaL_checknumber(L, 3),
                                 .max = luaL_checknumber(L, 4)});
}

static int text(lua_State *L) {
  luaL_checktype(L, 3, LUA_TTABLE);
  push_metric(L, (Metric){.shape = TEXT});
  lua_pushvalue(L, 3);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

int luaopen_sandbox_results(lua_State *L) {
  static const luaL_Reg functions[] = {{"number", number}, {"text", text}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
