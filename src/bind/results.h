/* Reads the table of metrics that a designer's function returned, by a layout that
 * lua/sandbox/model/results.lua has made from earlier ones. */
#pragma once

#include "bind/bind.h"

/* Whether the value at `result` fits the layout at `layout`; both indices are absolute. If so, its
 * metrics are in `all`, by slot, with NaN for those that it lacks. If not, results.learn can widen
 * the layout or say what is wrong. */
bool results_read(lua_State *L, int result, int layout, double *all, size_t slot_count);
