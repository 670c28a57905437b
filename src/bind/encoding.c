/* Text in a named encoding as UTF-8, and letter case beyond ASCII. */
#include "bind/bind.h"

static int to_utf8(lua_State *L) {
  size_t length = 0;
  const char *bytes = luaL_checklstring(L, 1, &length), *encoding = luaL_checkstring(L, 2);
  luaL_Buffer text;
  char *room = luaL_buffinitsize(L, &text, TEXT_MOST_GROWTH * length);
  Decoding outcome = text_decode(encoding, bytes, &length, room);
  if (outcome == TEXT_DECODED) {
    luaL_pushresultsize(&text, length);
    return 1;
  }
  lua_pushnil(L);
  lua_pushstring(L, outcome == TEXT_INVALID ? "invalid" : "unknown");
  return 2;
}

/* Folding may abort if it runs out of memory, and nothing this long is a heading. */
enum { LONGEST_FOLDED = 4096 };

static int fold(lua_State *L) {
  size_t length = 0;
  const char *text = luaL_checklstring(L, 1, &length);
  char *folded = length <= LONGEST_FOLDED ? text_fold(text) : NULL;
  lua_settop(L, 1);
  if (folded) lua_pushstring(L, folded);
  text_free(folded);
  return 1;
}

int luaopen_sandbox_encoding(lua_State *L) {
  static const luaL_Reg functions[] = {{"to_utf8", to_utf8}, {"fold", fold}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
