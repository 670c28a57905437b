/* What lies behind the `rng` that designers' functions receive, and behind math.random. It samples,
 * or, while it has a Replay, takes every draw from that. To count a function:
 *
 *   Luck *luck = luck_push(L);   // the `rng` to pass
 *   luck->replay = &replay;      // kernel_run takes it away again, even after an error
 *   replay_start(&replay);
 *   do {
 *     ... lua_call ...
 *     if (!replay_finish(&replay)) ... batch_stop with replay_complaint
 *     if (!replay.is_cut) ...
 *   } while (replay_next(&replay));
 *
 * A function of your own that forks, as by replay_choice, calls luck_check_path after it. */
#pragma once

#include "bind/bind.h"
#include "count/replay.h"
#include "kernel/batch.h"

typedef struct {
  Rng stream;       /* as rng_push gives it */
  Replay *replay;   /* NULL to sample */
  Batch *batch;     /* NULL, or the one running: named streams start from its entered trial */
  bool has_streams; /* named ones; most rules have none, and need not look at every draw */
  size_t streams_case, streams_trial; /* that they belong to */
} Luck;

/* Pushes the `rng`. The Luck lasts as long as the Lua state. */
Luck *luck_push(lua_State *L);

/* Makes the Luck sample for a batch. Returns what it was before, and pushes its named streams. */
Luck luck_enter_batch(lua_State *L, Batch *batch);

/* Puts both back, and pops the named streams. */
void luck_leave_batch(lua_State *L, Luck outside);

/* Raises the error for a Replay's `problem`, if it has one, at the line that drew or chose. */
static inline void luck_check_path(lua_State *L, const Replay *replay) {
  if (replay->problem == REPLAY_OUT_OF_MEMORY) bind_out_of_memory(L);
  if (replay->problem) luaL_error(L, "%s", replay_complaint(replay));
}

/* The rest is for the methods of `rng`, which have the Luck as their first upvalue. */

static inline Luck *luck_of_method(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

/* Pushes the Luck of a new Lua state, as a userdata. */
void luck_create(lua_State *L);

Rng *luck_named_stream(lua_State *L);

/* The stream that a method should sample: the Luck's, or the named one that it was called on. */
static inline Rng *luck_stream(lua_State *L, Luck *luck) {
  return luck->has_streams && lua_type(L, 1) == LUA_TUSERDATA ? luck_named_stream(L)
                                                              : &luck->stream;
}

/* The method `stream`. */
int luck_name_stream(lua_State *L);

/* Raises an error for a call that wanted other arguments, or a colon. */
int luck_misuse(lua_State *L, const char *method, const char *wanted);

/* Adds roll, dice and draw to the table under the Luck on top of the stack, and pops the Luck. */
void luck_add_dice(lua_State *L);
