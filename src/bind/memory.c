/* The cap behind --memory. */
#include <stdlib.h>

#include "base/memory.h"
#include "bind/bind.h"

/* Rules make and drop small tables by the million. Lua says how large each block is, so a freed one
 * can wait in a list for the next of its size, which takes a fraction of the time of malloc. */
#ifdef __SANITIZE_ADDRESS__
enum { LARGEST_KEPT = 0 }; /* so that a use after free is still seen */
#else
enum { LARGEST_KEPT = 128 };
#endif
enum { MOST_BYTES_KEPT = 16 << 20 };
static void *kept[LARGEST_KEPT + 1];
static size_t bytes_kept;

static void release(void *block, size_t size) {
  if (size < sizeof block || size > LARGEST_KEPT || bytes_kept > MOST_BYTES_KEPT) {
    free(block);
    return;
  }
  *(void **)block = kept[size];
  kept[size] = block;
  bytes_kept += size;
}

static void *resize(void *block, size_t size) {
  if (block || size > LARGEST_KEPT || !kept[size]) return realloc(block, size);
  block = kept[size];
  kept[size] = *(void **)block;
  __builtin_prefetch(kept[size]);
  bytes_kept -= size;
  return block;
}

enum { SPARE_BYTES = 1 << 20 };

/* Lua collects garbage after one refusal, and raises its error after a second. A script may still
 * hold all its memory then, so there is a little more, for the message, until it lets some go. */
static bool has_room(size_t wanted) {
  static int refusals;
  bool fits = wanted <= memory_use.cap + (refusals == 2 ? SPARE_BYTES : 0);
  if (wanted <= memory_use.cap && (refusals < 2 || wanted + SPARE_BYTES <= memory_use.cap))
    refusals = 0;
  if (!fits && refusals < 2) refusals++;
  return fits;
}

/* The system may run out before the cap does. Then the message needs some real memory. */
static void *spare;

static void note_failure(void) {
  static int failures;
  if (++failures % 2 != 0) return;
  free(spare);
  spare = NULL;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  (void)context;
  if (!block) old_size = 0; /* it then names the type of the new object */
  void *moved = NULL;
  if (size == 0)
    release(block, old_size);
  else if (size <= old_size || has_room(memory_use.used - old_size + size))
    moved = resize(block, size);
  if (!moved && size != 0) note_failure();
  if (moved || size == 0) memory_use.used += size - old_size;
  return moved;
}

void memory_install(lua_State *L) {
  memory_use.used = (size_t)lua_gc(L, LUA_GCCOUNT) * 1024 + (size_t)lua_gc(L, LUA_GCCOUNTB);
  memory_use.cap = platform_memory_bytes();
  spare = malloc(SPARE_BYTES);
  lua_setallocf(L, allocate, NULL);
}

static int limit(lua_State *L) {
  size_t most = (SIZE_MAX >> 21);
  lua_Unsigned megabytes = (lua_Unsigned)luaL_optinteger(L, 1, (lua_Integer)(memory_use.cap >> 20));
  memory_use.cap = (megabytes < most ? (size_t)megabytes : most) << 20;
  lua_pushinteger(L, (lua_Integer)(memory_use.cap >> 20));
  return 1;
}

int luaopen_sandbox_memory(lua_State *L) {
  static const luaL_Reg functions[] = {{"limit", limit}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
