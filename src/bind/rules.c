/* The kernel behind `sandbox.model`: it meets the batch contract by calling a designer's function.
 * It handles only results of the shape that it was told of. Any other goes to Lua, which learns a
 * new metric from it or says what is wrong with it. Either way the batch stops there; it can be
 * resumed with wider rows, and then takes up that same result. */
#include <string.h>

#include "bind/kernel.h"
#include "bind/results.h"
#include "bind/rng.h"
#include "bind/window.h"
#include "count/effort.h"

/* The stack of run_batch. */
enum { BATCH = 1, RULES, RUN, NAMES, KINDS, METRICS, VALUES, READS, WINDOW, VIEW, RNG, RESULT };

typedef struct {
  Batch *batch;
  BatchStatus status;
  Luck *luck;
  double *all; /* a trial's metrics, by slot */
  size_t slot_count;
  Moments *means; /* of the wanted metrics, while counting */
  double unexplored;
  bool has_counter; /* whether the rules can list their own results */
  Replay replay, scout;
} Call;

static void set_knob(lua_State *L, size_t knob, double value) {
  lua_rawgeti(L, NAMES, (lua_Integer)knob + 1);
  if (lua_rawgeti(L, KINDS, (lua_Integer)knob + 1) == LUA_TTABLE)
    lua_rawgeti(L, -1, (lua_Integer)value + 1);
  else if (lua_toboolean(L, -1))
    bind_push_number(L, value);
  else
    lua_pushnumber(L, value);
  lua_copy(L, -1, -2);
  lua_pop(L, 1);
  lua_rawset(L, VALUES);
}

/* Leaves a trial's result at RESULT. */
static void play(lua_State *L) {
  lua_settop(L, RNG);
  ((Window *)lua_touserdata(L, WINDOW))->plays++;
  lua_pushvalue(L, RUN);
  lua_pushvalue(L, VIEW);
  lua_pushvalue(L, RNG);
  lua_call(L, 2, 1);
}

/* Reads the layout, and makes room for its slots. The BATCH index keeps that memory. */
static void lay_out(lua_State *L, Call *call) {
  lua_getfield(L, RULES, "metrics");
  lua_replace(L, METRICS);
  call->slot_count = (size_t)bind_integer_field(L, RULES, "slot_count");
  call->all = bind_keep(L, BATCH, call->slot_count, sizeof *call->all);
}

/* Whether the result could be read. If not, the metrics have changed to fit it. */
static bool take_result(lua_State *L, Call *call) {
  if (results_read(L, RESULT, METRICS, call->all, call->slot_count)) return true;
  lua_getfield(L, RULES, "inspect");
  lua_pushvalue(L, RESULT);
  lua_call(L, 1, 0);
  lua_pushvalue(L, RESULT);
  lua_setfield(L, RULES, "unread");
  lay_out(L, call);
  return false;
}

static BatchStatus stop_to_learn(Batch *batch) {
  return batch_stop(batch, BATCH_FAILED, "a new metric");
}

/* Plays one random path through the Replay's eyes, which catch what could not be counted. */
static void scout(lua_State *L, Call *call) {
  call->luck->replay = &call->scout;
  replay_scout(&call->scout);
  play(L);
}

static BatchStatus run_trial(lua_State *L, Call *call, size_t c, size_t t) {
  Batch *batch = call->batch;
  Rng start = call->luck->stream = batch_enter_trial(batch, t);
  if (batch_row_number(batch) == batch->resumed_row) {
    lua_settop(L, RNG);
    lua_getfield(L, RULES, "unread");
  } else if (batch->counts_draws) {
    call->scout.rng = start;
    scout(L, call);
  } else {
    play(L);
  }
  if (batch->exact && memcmp(&start, &call->luck->stream, sizeof start) != 0)
    return batch_stop(batch, BATCH_NEEDS_SAMPLING, "it draws random numbers");
  if (!take_result(L, call)) return stop_to_learn(batch);
  batch_store(batch, c, t, call->all);
  return BATCH_DONE;
}

static bool is_hopeless(lua_State *L, Call *call) {
  Forecast forecast = {0};
  replay_start(&call->scout);
  while (forecast.scouts < FORECAST_SCOUTS && !forecast_is_hopeless(&forecast)) {
    scout(L, call);
    forecast_add(&forecast, &call->scout);
  }
  return forecast_is_hopeless(&forecast);
}

static BatchStatus refuse_to_count(Batch *batch, const Replay *replay) {
  if (replay->problem)
    return batch_stop(batch, BATCH_NEEDS_SAMPLING, "%s", replay_complaint(replay));
  return batch_stop(batch, BATCH_NEEDS_SAMPLING,
                    "its draws can fall in too many ways. Roll dice together with rng:roll or "
                    "rng:dice; or write it as a sandbox.game, which merges equal states; or leave "
                    "out method, to sample it");
}

static bool add_result(Call *call, double chance) {
  const Batch *batch = call->batch;
  for (size_t i = 0; i < batch->metric_count; i++) {
    double value = call->all[batch->metrics[i]];
    if (!batch->outcomes || !batch->outcomes[i])
      moments_add(&call->means[i], value, chance);
    else if (!distribution_add(batch->outcomes[i], value, chance, 0))
      return false;
  }
  return true;
}

/* A new metric means counting the case again. More may be near, so first it goes on for as long
 * as it has run: then all the counting again costs no more than a few times one count. */
static BatchStatus walk_paths(lua_State *L, Call *call) {
  Replay *replay = &call->replay;
  uint64_t learnt_at = 0;
  bool has_forecast = false;
  replay_start(replay);
  do {
    if (!has_forecast && effort_needs_forecast(replay)) {
      if (is_hopeless(L, call)) return refuse_to_count(call->batch, replay);
      has_forecast = true;
    }
    call->luck->replay = replay;
    play(L);
    if (!replay_finish(replay) || effort_is_spent(replay))
      return refuse_to_count(call->batch, replay);
    if (replay->is_cut) continue;
    if (!take_result(L, call)) learnt_at = replay->paths;
    if (learnt_at == 0 && !add_result(call, replay->chance))
      return batch_out_of_memory(call->batch);
  } while ((learnt_at == 0 || replay->paths < 2 * learnt_at + 16) && replay_next(replay));
  call->unexplored = replay->unexplored;
  return learnt_at == 0 ? BATCH_DONE : stop_to_learn(call->batch);
}

/* Pushes what the rules' own counter returns. */
static void push_list(lua_State *L, const Batch *batch) {
  lua_settop(L, RNG);
  lua_getfield(L, RULES, "count");
  lua_pushvalue(L, VIEW);
  lua_newtable(L);
  for (size_t i = 0; batch->outcomes && i < batch->metric_count; i++) {
    if (!batch->outcomes[i]) continue;
    lua_pushboolean(L, true);
    lua_rawseti(L, -2, batch->metrics[i]);
  }
  lua_call(L, 2, 2);
}

static BatchStatus read_list(lua_State *L, Call *call) {
  enum { RESULTS = RESULT + 2, CHANCES };
  push_list(L, call->batch);
  if (lua_isnil(L, RESULT))
    return batch_stop(call->batch, BATCH_NEEDS_SAMPLING, "%s", lua_tostring(L, -1));
  call->unexplored = bind_number_field(L, RESULT, "unexplored");
  lua_getfield(L, RESULT, "results");
  lua_getfield(L, RESULT, "chances");
  bool has_learnt = false;
  for (lua_Integer i = 1; lua_rawgeti(L, RESULTS, i) != LUA_TNIL; i++, lua_settop(L, CHANCES)) {
    lua_replace(L, RESULT);
    has_learnt |= !take_result(L, call);
    lua_rawgeti(L, CHANCES, i);
    if (!has_learnt && !add_result(call, lua_tonumber(L, -1)))
      return batch_out_of_memory(call->batch);
  }
  return has_learnt ? stop_to_learn(call->batch) : BATCH_DONE;
}

static BatchStatus count_case(lua_State *L, Call *call, size_t c) {
  Batch *batch = call->batch;
  for (size_t i = 0; i < batch->metric_count; i++) {
    call->means[i] = (Moments){0};
    batch_outcomes(batch, i);
  }
  BatchStatus status = call->has_counter ? read_list(L, call) : walk_paths(L, call);
  if (status != BATCH_DONE) return status;
  batch->unexplored = fmax(batch->unexplored, call->unexplored);
  for (size_t i = 0; i < batch->metric_count; i++) {
    batch_row(batch, c, 0)[i] = moments_mean(&call->means[i]);
    if (batch->outcomes && batch->outcomes[i])
      batch->outcomes[i]->is_partial = call->unexplored > 0;
  }
  return batch_store_outcomes(batch, c);
}

static void push_frame(lua_State *L, const Batch *batch) {
  lua_getfield(L, RULES, "run");
  lua_getfield(L, RULES, "names");
  lua_getfield(L, RULES, "kinds");
  lua_pushnil(L);
  lua_createtable(L, 0, (int)lua_rawlen(L, NAMES));
  if (batch->used)
    lua_newtable(L);
  else
    lua_pushnil(L);
  window_push(L, batch);
  lua_getfield(L, RULES, "view");
  lua_pushvalue(L, VALUES);
  lua_pushvalue(L, READS);
  lua_pushvalue(L, WINDOW);
  lua_call(L, 3, 1);
}

static BatchStatus run_cases(lua_State *L, Call *call) {
  Batch *batch = call->batch;
  size_t named = lua_rawlen(L, NAMES);
  double *shown = bind_keep(L, BATCH, named, sizeof *shown); /* as Lua now has them */
  size_t skipped = batch->resumed_row > 0 ? batch->resumed_row - 1 : 0;
  size_t first_case = skipped / batch->trial_count;
  bool counts = batch->exact && (batch->counts_draws || call->has_counter);
  BatchStatus status = BATCH_DONE;
  for (size_t c = first_case; status == BATCH_DONE && c < batch->case_count; c++) {
    const double *knobs = batch_enter_case(batch, c);
    if (c > first_case) window_report_case(L, WINDOW);
    for (size_t knob = 0; knob < named; knob++)
      if (c == first_case || shown[knob] != knobs[knob])
        set_knob(L, knob, shown[knob] = knobs[knob]);
    size_t t = c == first_case ? skipped % batch->trial_count : 0;
    for (; status == BATCH_DONE && t < batch->trial_count; t++)
      status = counts ? count_case(L, call, c) : run_trial(L, call, c, t);
  }
  return status;
}

static int run_batch(lua_State *L) {
  Call *call = lua_touserdata(L, BATCH);
  Batch *batch = call->batch;
  lua_newtable(L);
  lua_replace(L, BATCH);
  push_frame(L, batch);
  call->luck = luck_push(L);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lay_out(L, call);
  call->has_counter = bind_boolean_field(L, RULES, "count");
  if (batch->exact) call->means = bind_keep(L, BATCH, batch->metric_count, sizeof(Moments));

  call->status = run_cases(L, call);
  for (size_t knob = 0; batch->used && knob < lua_rawlen(L, NAMES); knob++, lua_pop(L, 1)) {
    lua_rawgeti(L, NAMES, (lua_Integer)knob + 1);
    if (lua_rawget(L, READS) != LUA_TNIL) batch_use(batch, knob, 1);
  }
  return 0;
}

static BatchStatus run_rules(void *kernel, Batch *batch) {
  (void)kernel;
  Call call = {.batch = batch};
  BatchStatus status = kernel_call(batch, run_batch, &call);
  replay_release(&call.replay);
  return status == BATCH_DONE ? call.status : status;
}

static int create_kernel(lua_State *L) {
  kernel_push(L, (Kernel){.run = run_rules});
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

int luaopen_sandbox_rules(lua_State *L) {
  static const luaL_Reg functions[] = {{"kernel", create_kernel}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
