/* The Lua state that scripts run in. */
#pragma once

#include <lua.h>

/* Opens the standard library, made deterministic, and lets `require` find what is embedded.
 * May raise a Lua error. */
void state_open(lua_State *L);
