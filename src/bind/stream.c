/* The stream behind math.random, as a value, so that each run can keep its own. */
#include <string.h>

#include "bind/bind.h"

static int push_state(lua_State *L, const Rng *rng) {
  lua_pushlstring(L, (const char *)rng, sizeof *rng);
  return 1;
}

static int seeded(lua_State *L) {
  Rng rng = rng_stream((uint64_t)luaL_checkinteger(L, 1), 0);
  return push_state(L, &rng);
}

static int state(lua_State *L) {
  return push_state(L, rng_push(L));
}

static int restore(lua_State *L) {
  size_t size = 0;
  const char *bytes = luaL_checklstring(L, 1, &size);
  luaL_argcheck(L, size == sizeof(Rng), 1, "not the state of a stream");
  memcpy(rng_push(L), bytes, size);
  return 0;
}

int luaopen_sandbox_stream(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"seeded", seeded}, {"state", state}, {"restore", restore}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
