/* Reading a line: through an editor at a terminal, and plainly from anything else. */
#include <string.h>

#include "bind/bind.h"

/* The arguments of `edit`, which stay on the stack while the editor calls back. */
enum { PROMPT = 1, COMPLETE, SEARCH };

/* Calls an argument with the text typed, and gives its two answers. An error counts as none. */
static const char *ask(lua_State *L, int function, const char *typed, size_t length,
                       const char **second) {
  lua_settop(L, SEARCH);
  lua_pushvalue(L, function);
  lua_pushlstring(L, typed, length);
  if (lua_pcall(L, 1, 2, 0) != LUA_OK) return NULL;
  *second = lua_tostring(L, -1);
  return lua_tostring(L, -2);
}

static const char *complete(void *L, const char *typed, size_t length, const char **listing) {
  return ask(L, COMPLETE, typed, length, listing);
}

static const char *search(void *L, const char **key) {
  return ask(L, SEARCH, "", 0, key);
}

static int edit(lua_State *L) {
  const char *typed = editor_read(&(LineRequest){luaL_checkstring(L, PROMPT), L, complete, search});
  if (platform_interrupted) return luaL_error(L, "interrupted");
  if (!typed) return 0;
  lua_pushlstring(L, typed, strcspn(typed, "\n"));
  return 1;
}

static int remember(lua_State *L) {
  editor_remember(luaL_checkstring(L, 1));
  return 0;
}

static int read_plainly(lua_State *L) {
  luaL_Buffer line;
  luaL_buffinit(L, &line);
  int key = 0;
  while ((key = keyboard_take()) != '\n' && key != KEYBOARD_END) {
    if (key == KEYBOARD_INTERRUPTED) return luaL_error(L, "interrupted");
    if (key >= 0) luaL_addchar(&line, (char)key);
  }
  luaL_pushresult(&line);
  return key == '\n' || lua_rawlen(L, -1) > 0;
}

static int read_key(lua_State *L) {
  int32_t key = editor_key();
  if (key < 0) return 0;
  lua_pushfstring(L, "%U", (long)key);
  return 1;
}

static int discard(lua_State *L) {
  (void)L;
  keyboard_discard();
  return 0;
}

static int peek(lua_State *L) {
  size_t length = 0;
  const char *waiting = keyboard_peek(&length);
  lua_pushlstring(L, waiting, length);
  return 1;
}

int luaopen_sandbox_editor(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"edit", edit},    {"remember", remember}, {"read", read_plainly},
      {"key", read_key}, {"peek", peek},         {"discard", discard},
      {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
