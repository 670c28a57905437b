/* A cap on what Lua may allocate, so that a script which eats memory gets an error before the
 * system has to kill something. */
#pragma once

#include <lua.h>

/* Starts counting, with a cap of half the memory of the machine or of its container. */
void memory_install(lua_State *L);
