/* A `pairs` and a `table.sort` that give the same order on every run. Lua's own take theirs from
 * addresses and the clock. */
#include <limits.h>

#include "bind/bind.h"
#include "numeric/sort.h"

enum { FEW_ITEMS = 32 };

typedef struct {
  lua_State *L;
  int items;   /* stack index of the list being sorted */
  int compare; /* stack index of the user's comparison, or of nil */
} Sorting;

/* Numbers, then strings, then false and true. Other values have no order that would last. */
static int rank(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNUMBER:
    return 0;
  case LUA_TSTRING:
    return 1;
  case LUA_TBOOLEAN:
    return 2 + lua_toboolean(L, index);
  default:
    return 4;
  }
}

static bool value_before(lua_State *L, int a, int b) {
  int first = rank(L, a), second = rank(L, b);
  return first == second && first < 2 ? lua_compare(L, a, b, LUA_OPLT) : first < second;
}

static lua_State *push_pair(const Sorting *sorting, uint32_t a, uint32_t b) {
  lua_rawgeti(sorting->L, sorting->items, a + 1);
  lua_rawgeti(sorting->L, sorting->items, b + 1);
  return sorting->L;
}

static bool key_before(uint32_t a, uint32_t b, void *sorting) {
  lua_State *L = push_pair(sorting, a, b);
  bool before = value_before(L, -2, -1);
  lua_pop(L, 2);
  return before;
}

static bool less_than(uint32_t a, uint32_t b, void *sorting) {
  lua_State *L = push_pair(sorting, a, b);
  bool before = lua_compare(L, -2, -1, LUA_OPLT);
  lua_pop(L, 2);
  return before;
}

static bool user_before(uint32_t a, uint32_t b, void *context) {
  const Sorting *sorting = context;
  lua_pushvalue(sorting->L, sorting->compare);
  lua_State *L = push_pair(sorting, a, b);
  lua_call(L, 2, 1);
  bool before = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return before;
}

/* Sorts the list at `index` through a copy, so that a comparison that raises leaves it whole. */
static void sort_list(lua_State *L, int index, size_t count, SortBefore *before, int compare) {
  lua_createtable(L, (int)count, 0);
  Sorting sorting = {L, lua_gettop(L), compare};
  for (lua_Integer i = 1; i <= (lua_Integer)count; i++) {
    lua_geti(L, index, i);
    lua_rawseti(L, sorting.items, i);
  }
  uint32_t few[2 * FEW_ITEMS];
  uint32_t *order = count <= FEW_ITEMS ? few : bind_allocate(L, 2 * count, sizeof *order);
  sort_stable(order, count, before, &sorting);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, sorting.items, order[i] + 1);
    lua_seti(L, index, (lua_Integer)i + 1);
  }
  lua_settop(L, sorting.items - 1);
}

size_t order_push_keys(lua_State *L, int index) {
  lua_Integer count = 0;
  bool is_list = true;
  lua_createtable(L, (int)lua_rawlen(L, index) + 4, 0);
  int keys = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, index);) {
    lua_copy(L, -2, -1);
    count++;
    is_list = is_list && lua_isinteger(L, -1) && lua_tointeger(L, -1) == count;
    lua_rawseti(L, keys, count);
  }
  if (!is_list) sort_list(L, keys, (size_t)count, key_before, 0);
  return (size_t)count;
}

/* Upvalues: the table, its keys, and how many have been given. As with `next`, a field that was
 * cleared on the way is skipped. */
static int next_in_order(lua_State *L) {
  lua_Integer given = lua_tointeger(L, lua_upvalueindex(3));
  for (; lua_rawgeti(L, lua_upvalueindex(2), ++given) != LUA_TNIL; lua_pop(L, 2)) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) continue;
    lua_pushinteger(L, given);
    lua_replace(L, lua_upvalueindex(3));
    return 2;
  }
  return 1;
}

static int pairs(lua_State *L) {
  luaL_checkany(L, 1);
  if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(L, 1);
    lua_call(L, 1, 3);
    return 3;
  }
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  lua_pushvalue(L, 1);
  order_push_keys(L, 1);
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, next_in_order, 3);
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

static int sort(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  if (!lua_isnil(L, 2)) luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_Integer count = luaL_len(L, 1);
  luaL_argcheck(L, count < INT_MAX, 1, "array too big");
  if (count > 1) sort_list(L, 1, (size_t)count, lua_isnil(L, 2) ? less_than : user_before, 2);
  return 0;
}

static int before(lua_State *L) {
  lua_pushboolean(L, value_before(L, 1, 2));
  return 1;
}

int luaopen_sandbox_order(lua_State *L) {
  static const luaL_Reg functions[] = {{"before", before}, {NULL, NULL}};
  lua_register(L, "pairs", pairs);
  lua_getglobal(L, "table");
  lua_pushcfunction(L, sort);
  lua_setfield(L, -2, "sort");
  luaL_newlib(L, functions);
  return 1;
}
