/* What the bindings share. A file here that defines luaopen_sandbox_NAME becomes the Lua module
 * sandbox.native.NAME, which lua/sandbox/types/NAME.lua documents. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "base/rng.h"
#include "numeric/column.h"
#include "platform/platform.h"

/* Lets Ctrl-C reach this state and its coroutines. Call it once the standard library is open. */
void interrupt_install(lua_State *L);
/* Has the running Lua code raise an error, for as long as platform_interrupted is set. */
void interrupt_raise(void);
/* Whether Ctrl-C was pressed since the last call. Lua can run again after it. */
bool interrupt_take(void);

/* Caps what Lua may allocate, so that a script which eats memory gets an error before the system
 * has to kill something. */
void memory_install(lua_State *L);

/* Call it before something that only the main process may do. In a worker it never returns: the
 * main process does the block again itself. */
void workers_hand_back(void);

/* Raises the error that Lua itself raises when memory runs out. */
int bind_out_of_memory(lua_State *L);

/* Pushes zeroed memory that Lua owns, so that an error cannot leak it. */
void *bind_allocate(lua_State *L, size_t count, size_t size);

/* The same, but pushes nothing: the memory lasts as long as the table at `owner`. */
void *bind_keep(lua_State *L, int owner, size_t count, size_t size);

/* Pushes the metatable `name`, which holds `functions` and is its own __index. Returns 1. */
int bind_class(lua_State *L, const char *name, const luaL_Reg *functions);

/* Pushes a whole number as an integer, NaN as nil, and anything else as a float. */
void bind_push_number(lua_State *L, double value);

/* A field of the table at `index`, which the library has already checked. */
lua_Integer bind_integer_field(lua_State *L, int index, const char *name);
double bind_number_field(lua_State *L, int index, const char *name); /* NaN when absent */
bool bind_boolean_field(lua_State *L, int index, const char *name);

/* Sets a field of the table on top of the stack. NaN leaves it nil. */
void bind_set_number(lua_State *L, const char *name, double value);
void bind_set_integer(lua_State *L, const char *name, lua_Integer value);
void bind_set_boolean(lua_State *L, const char *name, bool value);

/* Pushes a column of missing values. Its first user value holds its labels, if it has any. */
Column *column_push(lua_State *L, size_t length);
Column *column_check(lua_State *L, int index);
/* The column in a field of the table at `index`, or NULL. It lives as long as the table does. */
Column *column_field(lua_State *L, int index, const char *name);

/* Pushes the `rng` that designers' functions receive, and returns the stream that it and
 * math.random draw from. To lend it a stream, copy that in, and put the old one back after. */
Rng *rng_push(lua_State *L);

/* Pushes a list of the keys of the table at `index`, in the order of `pairs`; returns how many. */
size_t order_push_keys(lua_State *L, int index);
