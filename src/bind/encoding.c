/* Text in a named encoding as UTF-8, and letter case beyond ASCII. */
#include <glib.h>
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

static int to_utf8(lua_State *L) {
  size_t length = 0;
  const char *bytes = luaL_checklstring(L, 1, &length);
  const char *encoding = luaL_checkstring(L, 2);

  GError *error = NULL;
  gsize written = 0;
  char *text = g_convert(bytes, (gssize)length, "UTF-8", encoding, NULL, &written, &error);
  if (text == NULL) {
    bool unknown = g_error_matches(error, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION);
    g_error_free(error);
    lua_pushnil(L);
    lua_pushstring(L, unknown ? "unknown" : "invalid");
    return 2;
  }
  lua_pushlstring(L, text, written);
  g_free(text);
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
