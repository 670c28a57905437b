/* The kernel behind `sandbox.model`: it meets the batch contract by calling a designer's function.
 * It handles only results of the shape that it was told of. Any other goes to Lua, which learns a
 * new metric from it or says what is wrong with it. Either way the batch stops there; it can be
 * resumed with wider rows, and then takes up that same result. */
#include <math.h>
#include <string.h>

#include "bind/kernel.h"

/* The stack of run_batch. */
enum { BATCH = 1, RULES, RUN, NAMES, KINDS, METRICS, VALUES, READS, VIEW, RNG, RESULT };

typedef struct {
  size_t first, length; /* the length is 0 for a single value */
  double min, max;
} Metric;

static void set_knob(lua_State *L, size_t knob, double value) {
  lua_rawgeti(L, NAMES, (lua_Integer)knob + 1);
  if (lua_rawgeti(L, KINDS, (lua_Integer)knob + 1) == LUA_TTABLE)
    lua_rawgeti(L, -1, (lua_Integer)value + 1);
  else if (lua_toboolean(L, -1))
    lua_pushinteger(L, (lua_Integer)value);
  else
    lua_pushnumber(L, value);
  lua_copy(L, -1, -2);
  lua_pop(L, 1);
  lua_rawset(L, VALUES);
}

/* Reads the value on top of the stack. NaN and infinity lie outside every metric's limits. */
static bool read_value(lua_State *L, const Metric *metric, double *value) {
  int type = lua_type(L, -1);
  *value = type == LUA_TNUMBER ? lua_tonumber(L, -1) : lua_toboolean(L, -1);
  return (type == LUA_TNUMBER || type == LUA_TBOOLEAN) && *value >= metric->min &&
         *value <= metric->max;
}

static bool read_list(lua_State *L, const Metric *metric, double *all) {
  if (!lua_istable(L, -1)) return false;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    size_t index = lua_isinteger(L, -2) ? (size_t)lua_tointeger(L, -2) - 1 : metric->length;
    if (index >= metric->length || !read_value(L, metric, &all[metric->first + index]))
      return false;
  }
  return true;
}

static bool read_result(lua_State *L, double *all) {
  if (!lua_istable(L, RESULT)) return false;
  for (lua_pushnil(L); lua_next(L, RESULT); lua_pop(L, 1)) {
    lua_pushvalue(L, -2);
    lua_rawget(L, METRICS);
    const Metric *metric = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!metric) return false;
    if (metric->length > 0 ? !read_list(L, metric, all)
                           : !read_value(L, metric, &all[metric->first]))
      return false;
  }
  return true;
}

/* Leaves a trial's result at RESULT. */
static void play(lua_State *L, bool is_resumed) {
  if (is_resumed) {
    lua_getfield(L, RULES, "unread");
    return;
  }
  lua_pushvalue(L, RUN);
  lua_pushvalue(L, VIEW);
  lua_pushvalue(L, RNG);
  lua_call(L, 2, 1);
}

/* Pops the result, and says whether it could be read. */
static bool take_result(lua_State *L, double *all, size_t slot_count) {
  for (size_t i = 0; i < slot_count; i++) all[i] = NAN;
  bool fits = read_result(L, all);
  if (!fits) {
    lua_getfield(L, RULES, "inspect");
    lua_pushvalue(L, RESULT);
    lua_call(L, 1, 0);
    lua_pushvalue(L, RESULT);
    lua_setfield(L, RULES, "unread");
  }
  lua_settop(L, RNG);
  return fits;
}

static void push_frame(lua_State *L, const Batch *batch) {
  lua_getfield(L, RULES, "run");
  lua_getfield(L, RULES, "names");
  lua_getfield(L, RULES, "kinds");
  lua_getfield(L, RULES, "metrics");
  lua_createtable(L, 0, (int)batch->knob_count);
  if (batch->used)
    lua_newtable(L);
  else
    lua_pushnil(L);
  lua_getfield(L, RULES, "view");
  lua_pushvalue(L, VALUES);
  lua_pushvalue(L, READS);
  lua_call(L, 2, 1);
}

static BatchStatus run_cases(lua_State *L, Batch *batch, Rng *stream, double *all, size_t slots) {
  double *shown = all + slots; /* the knobs as Lua now has them */
  size_t skipped = batch->resumed_row > 0 ? batch->resumed_row - 1 : 0;
  size_t first_case = skipped / batch->trial_count;
  for (size_t c = first_case; c < batch->case_count; c++) {
    const double *knobs = batch_enter_case(batch, c);
    for (size_t knob = 0; knob < batch->knob_count; knob++)
      if (c == first_case || shown[knob] != knobs[knob])
        set_knob(L, knob, shown[knob] = knobs[knob]);
    for (size_t t = c == first_case ? skipped % batch->trial_count : 0; t < batch->trial_count;
         t++) {
      Rng start = *stream = batch_enter_trial(batch, t);
      play(L, batch_row_number(batch) == batch->resumed_row);
      if (batch->exact && memcmp(&start, stream, sizeof start) != 0)
        return batch_stop(batch, BATCH_NEEDS_SAMPLING, "it draws random numbers");
      if (!take_result(L, all, slots)) return batch_stop(batch, BATCH_FAILED, "a new metric");
      batch_store(batch, c, t, all);
    }
  }
  return BATCH_DONE;
}

typedef struct {
  Batch *batch;
  BatchStatus status;
} Call;

static int run_batch(lua_State *L) {
  Call *call = lua_touserdata(L, BATCH);
  Batch *batch = call->batch;
  size_t slot_count = (size_t)bind_integer_field(L, RULES, "slot_count");
  double *all = bind_allocate(L, slot_count + batch->knob_count, sizeof *all);
  lua_replace(L, BATCH);
  push_frame(L, batch);
  Rng *stream = rng_push(L);
  luaL_checkstack(L, LUA_MINSTACK, NULL);

  call->status = run_cases(L, batch, stream, all, slot_count);
  for (size_t knob = 0; batch->used && knob < batch->knob_count; knob++, lua_pop(L, 1)) {
    lua_rawgeti(L, NAMES, (lua_Integer)knob + 1);
    if (lua_rawget(L, READS) != LUA_TNIL) batch_use(batch, knob, 1);
  }
  return 0;
}

static BatchStatus run_rules(void *kernel, Batch *batch) {
  (void)kernel;
  Call call = {batch, BATCH_DONE};
  BatchStatus status = kernel_call(batch, run_batch, &call);
  return status == BATCH_DONE ? call.status : status;
}

static int create_metric(lua_State *L) {
  Metric metric = {(size_t)luaL_checkinteger(L, 1), (size_t)luaL_checkinteger(L, 2),
                   luaL_checknumber(L, 3), luaL_checknumber(L, 4)};
  *(Metric *)bind_allocate(L, 1, sizeof metric) = metric;
  return 1;
}

static int create_kernel(lua_State *L) {
  kernel_push(L, (Kernel){.run = run_rules});
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

int luaopen_sandbox_rules(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"kernel", create_kernel}, {"metric", create_metric}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
