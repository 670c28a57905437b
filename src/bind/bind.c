#include "bind/bind.h"

#include <math.h>
#include <string.h>

int bind_out_of_memory(lua_State *L) {
  lua_pushliteral(L, "not enough memory"); /* lua_error gives just this string its own status */
  return lua_error(L);
}

void *bind_allocate(lua_State *L, size_t count, size_t size) {
  if (size != 0 && count > SIZE_MAX / 2 / size) bind_out_of_memory(L);
  return memset(lua_newuserdatauv(L, count * size, 0), 0, count * size);
}

void *bind_keep(lua_State *L, int owner, size_t count, size_t size) {
  owner = lua_absindex(L, owner);
  void *memory = bind_allocate(L, count, size);
  lua_rawsetp(L, owner, memory);
  return memory;
}

int bind_class(lua_State *L, const char *name, const luaL_Reg *functions) {
  if (luaL_newmetatable(L, name)) {
    luaL_setfuncs(L, functions, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
  }
  return 1;
}

void bind_push_number(lua_State *L, double value) {
  if (number_is_whole(value))
    lua_pushinteger(L, (lua_Integer)value);
  else if (isnan(value))
    lua_pushnil(L);
  else
    lua_pushnumber(L, value);
}

lua_Integer bind_integer_field(lua_State *L, int index, const char *name) {
  int is_integer = 0;
  lua_getfield(L, index, name);
  lua_Integer value = lua_tointegerx(L, -1, &is_integer);
  if (!is_integer) luaL_error(L, "%s: expected a whole number", name);
  lua_pop(L, 1);
  return value;
}

double bind_number_field(lua_State *L, int index, const char *name) {
  double value = lua_getfield(L, index, name) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
  lua_pop(L, 1);
  return value;
}

bool bind_boolean_field(lua_State *L, int index, const char *name) {
  lua_getfield(L, index, name);
  bool value = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return value;
}

void bind_set_number(lua_State *L, const char *name, double value) {
  bind_push_number(L, value);
  lua_setfield(L, -2, name);
}

void bind_set_integer(lua_State *L, const char *name, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, name);
}

void bind_set_boolean(lua_State *L, const char *name, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, name);
}
