/* Starts Lua and hands the command line to the library, which returns the exit code. */
#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>

#include "bind/bind.h"
#include "host/state.h"

#ifndef SANDBOX_MAIN
#define SANDBOX_MAIN "sandbox.app.cli"
#endif

static int run(lua_State *L) {
  char **argv = lua_touserdata(L, 1);
  state_open(L);
  interrupt_install(L);
  lua_getglobal(L, "require");
  lua_pushliteral(L, SANDBOX_MAIN);
  lua_call(L, 1, 1);
  lua_getfield(L, -1, "main");
  lua_newtable(L);
  for (int i = 0; argv[i]; i++) {
    lua_pushstring(L, argv[i]);
    lua_rawseti(L, -2, i);
  }
  lua_call(L, 1, 1);
  return 1;
}

int main(int argc, char **argv) {
  (void)argc;
  platform_start(interrupt_raise);
  lua_State *L = luaL_newstate();
  if (!L) {
    fputs("sandbox: not enough memory\n", stderr);
    return EXIT_FAILURE;
  }
  memory_install(L);
  lua_pushcfunction(L, run);
  lua_pushlightuserdata(L, argv);
  int status = lua_pcall(L, 1, 1, 0);
  int code = status == LUA_OK ? (int)lua_tointeger(L, -1) : EXIT_FAILURE;
  if (interrupt_take())
    code = EXIT_INTERRUPTED;
  else if (status != LUA_OK)
    fprintf(stderr, "sandbox: %s\n", lua_tostring(L, -1));
  lua_close(L);
  /* A reader that leaves early, as `head` does, has had all that it wanted. */
  if (code == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout)) && !terminal_is_piped()) {
    fputs("sandbox: could not write all of the results to standard output\n", stderr);
    return EXIT_FAILURE;
  }
  return code;
}
