#include "host/state.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

#include "bind/embedded.h"

/* The build writes modules.inc, with a line for each luaopen_sandbox_NAME in src/bind. */
#define MODULE(name) int luaopen_sandbox_##name(lua_State *L);
#include "modules.inc"
#undef MODULE
int luaopen_cjson(lua_State *L);

static const luaL_Reg MODULES[] = {
#define MODULE(name) {"sandbox.native." #name, luaopen_sandbox_##name},
#include "modules.inc"
    {"cjson", luaopen_cjson},
    {NULL, NULL},
};

static const EmbeddedFile *find_file(const char *path) {
  for (const EmbeddedFile *file = embedded_files; file->path; file++)
    if (strcmp(file->path, path) == 0) return file;
  return NULL;
}

/* The brackets in a chunk's name are how errors tell the library's lines from a script's. */
static int search_embedded(lua_State *L) {
  const char *stem = luaL_gsub(L, luaL_checkstring(L, 1), ".", "/");
  const EmbeddedFile *file = find_file(lua_pushfstring(L, "lua/%s.lua", stem));
  if (!file) file = find_file(lua_pushfstring(L, "lua/%s/init.lua", stem));
  if (!file) return 0;
  const char *name = lua_pushfstring(L, "=[%s]", file->path);
  if (luaL_loadbufferx(L, file->bytes, file->size, name, "t") != LUA_OK) return lua_error(L);
  return 1;
}

/* After package.preload and before the disk: no stray file can stand in for the library. */
static void add_searcher(lua_State *L) {
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "searchers");
  for (lua_Integer i = luaL_len(L, -1); i >= 2; i--) {
    lua_geti(L, -1, i);
    lua_seti(L, -2, i + 1);
  }
  lua_pushcfunction(L, search_embedded);
  lua_seti(L, -2, 2);
  lua_pop(L, 2);
}

static void require(lua_State *L, const char *module) {
  lua_getglobal(L, "require");
  lua_pushstring(L, module);
  lua_call(L, 1, 0);
}

void state_open(lua_State *L) {
  luaL_openlibs(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  luaL_setfuncs(L, MODULES, 0);
  lua_pop(L, 1);
  add_searcher(L);
  require(L, "sandbox.native.order");
  require(L, "sandbox.native.rng");
}
