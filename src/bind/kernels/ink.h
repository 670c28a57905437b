/* What the ink bindings share. */
#pragma once

#include "bind/kernels/story.h"
#include "kernel/story/ink/machine.h"

/* Reads the flattened story in the table at `index`, which also comes to own the memory. Raises if
 * the program has a flaw. */
InkProgram ink_check_program(lua_State *L, int index);
