/* Running another program, with no shell in between. */
#include <glib.h>

#include "bind/bind.h"

static int push_owned(lua_State *L, char *text) {
  lua_pushstring(L, text);
  g_free(text);
  return 1;
}

static int find(lua_State *L) {
  return push_owned(L, g_find_program_in_path(luaL_checkstring(L, 1)));
}

static int run(lua_State *L) {
  int count = lua_gettop(L), status = 0;
  char **words = bind_allocate(L, count + 1, sizeof *words), *output = NULL, *errors = NULL;
  for (int at = 0; at < count; at++) words[at] = (char *)luaL_checkstring(L, at + 1);
  GError *failure = NULL;
  if (!g_spawn_sync(NULL, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &errors, &status,
                    &failure)) {
    output = g_strdup(failure->message);
    g_error_free(failure);
  }
  lua_pushboolean(L, !failure && status == 0);
  char *printed = g_strconcat(output, errors, NULL);
  g_free(output);
  g_free(errors);
  return 1 + push_owned(L, printed);
}

int luaopen_sandbox_command(lua_State *L) {
  static const luaL_Reg functions[] = {{"find", find}, {"run", run}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
