/* What the library needs to know of the running program and its surroundings. */
#include <glib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bind/bind.h"
#include "host/embedded.h"
#include "host/signals.h"

static int protect(lua_State *L) {
  lua_settop(L, 2);
  lua_insert(L, 1);
  int status = lua_pcall(L, 0, 1, 1);
  if (signals_take_interrupt())
    lua_pushliteral(L, "interrupted");
  else
    lua_pushstring(L, status == LUA_OK ? "done" : "failed");
  lua_insert(L, -2);
  return 2;
}

static int embedded(lua_State *L) {
  lua_newtable(L);
  for (const EmbeddedFile *file = embedded_files; file->path; file++) {
    lua_pushlstring(L, file->start, (size_t)(file->end - file->start));
    lua_setfield(L, -2, file->path);
  }
  return 1;
}

static int terminal_size(lua_State *L) {
  int descriptor = (int)luaL_checkinteger(L, 1);
  struct winsize size = {0};
  if (!isatty(descriptor)) return 0;
  ioctl(descriptor, TIOCGWINSZ, &size);
  lua_pushinteger(L, size.ws_col > 0 ? size.ws_col : 80);
  lua_pushinteger(L, size.ws_row > 0 ? size.ws_row : 24);
  return 2;
}

static int now(lua_State *L) {
  lua_pushnumber(L, (double)g_get_monotonic_time() / G_USEC_PER_SEC);
  return 1;
}

static int sleep_seconds(lua_State *L) {
  g_usleep((gulong)(luaL_checknumber(L, 1) * G_USEC_PER_SEC));
  return 0;
}

int luaopen_sandbox_process(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"protect", protect}, {"embedded", embedded},   {"terminal_size", terminal_size},
      {"now", now},         {"sleep", sleep_seconds}, {NULL, NULL},
  };
  luaL_newlib(L, functions);
  lua_pushliteral(L, SANDBOX_VERSION);
  lua_setfield(L, -2, "version");
  lua_pushinteger(L, g_get_num_processors());
  lua_setfield(L, -2, "cores");
  return 1;
}
