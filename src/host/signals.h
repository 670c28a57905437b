/* Ctrl-C. The first raises a Lua error that no pcall can hold; a second, before the first has been
 * dealt with, ends the process. */
#pragma once

#include <lua.h>
#include <stdbool.h>

enum { EXIT_INTERRUPTED = 130 };

void signals_install(lua_State *L);

/* Lets Ctrl-C reach into coroutines. Call it once the standard library is open. */
void signals_track_coroutines(lua_State *L);

/* Whether Ctrl-C was pressed since the last call. Lua can run again after it. */
bool signals_take_interrupt(void);
