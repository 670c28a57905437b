/* The cap behind --memory. */
#include <stdlib.h>

#include "bind/bind.h"

static size_t used, cap;

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  (void)context;
  if (!block) old_size = 0; /* it then names the type of the new object */
  void *moved = NULL;
  if (size == 0)
    free(block);
  else if (size <= old_size || used - old_size + size <= cap)
    moved = realloc(block, size);
  if (moved || size == 0) used += size - old_size;
  return moved;
}

void memory_install(lua_State *L) {
  used = (size_t)lua_gc(L, LUA_GCCOUNT) * 1024 + (size_t)lua_gc(L, LUA_GCCOUNTB);
  cap = platform_memory_bytes();
  lua_setallocf(L, allocate, NULL);
}

static int limit(lua_State *L) {
  size_t most = SIZE_MAX >> 20;
  lua_Unsigned megabytes = (lua_Unsigned)luaL_optinteger(L, 1, (lua_Integer)(cap >> 20));
  cap = (megabytes < most ? (size_t)megabytes : most) << 20;
  lua_pushinteger(L, (lua_Integer)(cap >> 20));
  return 1;
}

int luaopen_sandbox_memory(lua_State *L) {
  static const luaL_Reg functions[] = {{"limit", limit}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
