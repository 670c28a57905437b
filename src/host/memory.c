#include "host/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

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

static size_t available_bytes(void) {
  size_t machine = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  char limit[32] = "";
  FILE *file = fopen("/sys/fs/cgroup/memory.max", "r");
  if (!file) return machine;
  size_t container = fgets(limit, sizeof limit, file) ? strtoull(limit, NULL, 10) : 0;
  fclose(file);
  return container > 0 && container < machine ? container : machine;
}

void memory_install(lua_State *L) {
  used = (size_t)lua_gc(L, LUA_GCCOUNT) * 1024 + (size_t)lua_gc(L, LUA_GCCOUNTB);
  struct rlimit system = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &system);
  cap = available_bytes() / 2;
  if (system.rlim_cur < cap) cap = system.rlim_cur;
  lua_setallocf(L, allocate, NULL);
}

static int limit(lua_State *L) {
  if (!lua_isnoneornil(L, 1)) cap = (size_t)luaL_checkinteger(L, 1) << 20;
  lua_pushinteger(L, (lua_Integer)(cap >> 20));
  return 1;
}

int luaopen_sandbox_memory(lua_State *L) {
  static const luaL_Reg functions[] = {{"limit", limit}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
