/* What the library needs to know of the running program and its surroundings. */
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bind/bind.h"
#include "host/embedded.h"
#include "host/signals.h"

static int protect(lua_State *L) {
  int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
  bool is_interrupted = signals_take_interrupt();
  if (status != LUA_OK && !is_interrupted) return lua_error(L);
  lua_pushboolean(L, is_interrupted);
  lua_insert(L, 1);
  return lua_gettop(L);
}

/* The arguments of `isolate`. */
enum { BODY = 1, IS_UNWANTED };

enum { LOOK_MICROSECONDS = 100000 };

/* Unbuffered, so that the parent sees it at once, and still has it after a kill. */
static int tell(lua_State *L) {
  dprintf((int)lua_tointeger(L, lua_upvalueindex(1)), "%s", luaL_optstring(L, 1, ""));
  return 0;
}

static _Noreturn void answer_and_exit(lua_State *L, int answer) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  lua_pushinteger(L, answer);
  lua_pushcclosure(L, tell, 1);
  lua_pushvalue(L, BODY);
  lua_pushvalue(L, -2);
  if (lua_pcall(L, 1, 1, 0) == LUA_OK) lua_pcall(L, 1, 0, 0);
  fflush(NULL);
  _exit(0);
}

static void push_answer(lua_State *L, int answer) {
  struct stat status = {0};
  fstat(answer, &status);
  luaL_Buffer text;
  size_t size = (size_t)status.st_size;
  ssize_t count = pread(answer, luaL_buffinitsize(L, &text, size), size, 0);
  luaL_pushresultsize(&text, count > 0 ? (size_t)count : 0);
}

static bool is_unwanted(lua_State *L, int answer) {
  lua_pushvalue(L, IS_UNWANTED);
  push_answer(L, answer);
  bool verdict = lua_pcall(L, 1, 1, 0) == LUA_OK && lua_toboolean(L, -1);
  lua_pop(L, 1);
  return verdict;
}

static void await(lua_State *L, pid_t child, int answer) {
  while (lua_isfunction(L, IS_UNWANTED) && !bind_interrupted) {
    g_usleep(LOOK_MICROSECONDS);
    if (waitpid(child, NULL, WNOHANG) != 0) return;
    if (is_unwanted(L, answer)) kill(child, SIGKILL);
  }
  do {
    if (bind_interrupted) kill(child, SIGINT);
  } while (waitpid(child, NULL, 0) < 0 && errno == EINTR);
}

static int isolate(lua_State *L) {
  lua_settop(L, IS_UNWANTED);
  int answer = memfd_create("answer", MFD_CLOEXEC);
  fflush(NULL);
  pid_t child = answer >= 0 ? fork() : -1;
  if (child == 0) answer_and_exit(L, answer);
  if (child < 0) {
    const char *cause = g_strerror(errno);
    if (answer >= 0) close(answer);
    return luaL_error(L, "cannot start a process: %s", cause);
  }
  await(L, child, answer);
  push_answer(L, answer);
  close(answer);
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
