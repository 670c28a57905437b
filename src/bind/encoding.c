/* Text in a named encoding as UTF-8, and letter case beyond ASCII. */
#include <glib.h>
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_GROWTH = 3 }; /* one byte of Windows-1252 may take three of UTF-8 */

static int push_cause(lua_State *L, const char *cause) {
  lua_pushnil(L);
  lua_pushstring(L, cause);
  return 2;
}

/* Into Lua's memory, since g_convert aborts when it can get none of its own. */
static int to_utf8(lua_State *L) {
  size_t length = 0;
  char *bytes = (char *)luaL_checklstring(L, 1, &length);
  const char *encoding = luaL_checkstring(L, 2);
  size_t size = MOST_GROWTH * length, room = size;
  luaL_Buffer text;
  char *end = luaL_buffinitsize(L, &text, size);

  GIConv converter = g_iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1) return push_cause(L, "unknown");
  bool is_valid = g_iconv(converter, &bytes, &length, &end, &room) != (gsize)-1;
  g_iconv(converter, NULL, NULL, &end, &room); /* a last letter that was waiting for an accent */
  g_iconv_close(converter);
  if (!is_valid) return push_cause(L, "invalid");
  luaL_pushresultsize(&text, size - room);
  return 1;
}

/* GLib aborts when it runs out of memory, and nothing this long is a heading. */
enum { LONGEST_FOLDED = 4096 };

static int fold(lua_State *L) {
  size_t length = 0;
  const char *text = luaL_checklstring(L, 1, &length);
  if (length > LONGEST_FOLDED || !g_utf8_validate(text, -1, NULL)) {
    lua_settop(L, 1);
    return 1;
  }
  char *folded = g_utf8_casefold(text, -1);
  char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
  lua_pushstring(L, normal);
  g_free(normal);
  g_free(folded);
  return 1;
}

int luaopen_sandbox_encoding(lua_State *L) {
  static const luaL_Reg functions[] = {{"to_utf8", to_utf8}, {"fold", fold}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
