/* What the library needs to know of the running program and its surroundings. */
#include "bind/bind.h"
#include "bind/embedded.h"

static int protect(lua_State *L) {
  int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
  bool is_interrupted = interrupt_take();
  if (status != LUA_OK && !is_interrupted) return lua_error(L);
  lua_pushboolean(L, is_interrupted);
  lua_insert(L, 1);
  return lua_gettop(L);
}

static int interrupt(lua_State *L) {
  platform_interrupted = true;
  interrupt_raise();
  return luaL_error(L, "interrupted");
}

static int embedded(lua_State *L) {
  lua_newtable(L);
  for (const EmbeddedFile *file = embedded_files; file->path; file++) {
    lua_pushlstring(L, file->bytes, file->size);
    lua_setfield(L, -2, file->path);
  }
  return 1;
}

static int size_of_terminal(lua_State *L) {
  int columns = 0, rows = 0;
  if (!terminal_size((int)luaL_checkinteger(L, 1), &columns, &rows)) return 0;
  lua_pushinteger(L, columns);
  lua_pushinteger(L, rows);
  return 2;
}

static int now(lua_State *L) {
  lua_pushnumber(L, platform_now());
  return 1;
}

static int sleep_seconds(lua_State *L) {
  platform_sleep(luaL_checknumber(L, 1));
  return 0;
}

int luaopen_sandbox_process(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"protect", protect},   {"interrupt", interrupt},
      {"embedded", embedded}, {"terminal_size", size_of_terminal},
      {"now", now},           {"sleep", sleep_seconds},
      {NULL, NULL},
  };
  luaL_newlib(L, functions);
  lua_pushliteral(L, SANDBOX_VERSION);
  lua_setfield(L, -2, "version");
  lua_pushstring(L, platform_own_window());
  lua_setfield(L, -2, "own_window");
  bind_set_integer(L, "cores", platform_cores());
  return 1;
}
