/* What the library needs to know of the running program and its surroundings. */
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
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

static _Noreturn void answer_and_exit(lua_State *L, FILE *answer) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (lua_pcall(L, 0, 1, 0) == LUA_OK && lua_isstring(L, -1)) fputs(lua_tostring(L, -1), answer);
  fflush(NULL);
  _exit(0);
}

static int isolate(lua_State *L) {
  lua_settop(L, 1);
  FILE *answer = tmpfile();
  fflush(NULL);
  pid_t child = answer ? fork() : -1;
  if (child == 0) answer_and_exit(L, answer);
  if (child < 0) {
    if (answer) fclose(answer);
    return luaL_error(L, "cannot start a process: %s", g_strerror(errno));
  }
  while (waitpid(child, NULL, 0) < 0 && errno == EINTR) kill(child, SIGINT);
  luaL_Buffer text;
  luaL_buffinit(L, &text);
  rewind(answer);
  for (int byte = getc(answer); byte != EOF; byte = getc(answer)) luaL_addchar(&text, (char)byte);
  fclose(answer);
  luaL_pushresult(&text);
  return 1;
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
      {"protect", protect},   {"isolate", isolate},
      {"embedded", embedded}, {"terminal_size", terminal_size},
      {"now", now},           {"sleep", sleep_seconds},
      {NULL, NULL},
  };
  luaL_newlib(L, functions);
  lua_pushliteral(L, SANDBOX_VERSION);
  lua_setfield(L, -2, "version");
  lua_pushinteger(L, g_get_num_processors());
  lua_setfield(L, -2, "cores");
  return 1;
}
