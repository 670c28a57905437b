/* Running another program, with no shell in between. */
#include "bind/bind.h"

static int push_owned(lua_State *L, char *text) {
  lua_pushstring(L, text);
  text_free(text);
  return 1;
}

static int find(lua_State *L) {
  return push_owned(L, command_find(luaL_checkstring(L, 1)));
}

static int run(lua_State *L) {
  int count = lua_gettop(L);
  const char **words = bind_allocate(L, count + 1, sizeof *words);
  for (int at = 0; at < count; at++) words[at] = luaL_checkstring(L, at + 1);
  bool has_succeeded = false;
  char *printed = command_run(words, &has_succeeded);
  lua_pushboolean(L, has_succeeded);
  return 1 + push_owned(L, printed);
}

int luaopen_sandbox_command(lua_State *L) {
  static const luaL_Reg functions[] = {{"find", find}, {"run", run}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
