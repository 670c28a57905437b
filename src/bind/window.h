/* A window through which Lua reads single knobs of a running batch. A table of 100,000 knobs is
 * shown to a designer's rules this way, so that a case costs only what it changes and reads. */
#pragma once

#include "bind/kernel.h"

typedef struct {
  const Batch *batch; /* NULL once the batch has ended */
  lua_Integer plays;  /* for the kernel to count up, each time that it calls the rules */
} Window;

/* Pushes a window, which closes when the calling C function ends. */
Window *window_push(lua_State *L, const Batch *batch);

/* Tells whoever watches the window at `index` which knobs may differ from the case before. Call it
 * on entering each case but the first. */
void window_report_case(lua_State *L, int index);
