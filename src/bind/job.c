/* A job is a model's side of one experiment: what stays the same from batch to batch. */
#include <string.h>

#include "bind/distribution.h"
#include "bind/kernel.h"

#define JOB "sandbox.Job"

enum { DESCRIPTION = 1, KNOBS, METRICS, OUTCOMES, OUTCOME_LIST, USED, LONG_ODDS, SETTINGS };
enum { USER_VALUES = SETTINGS };

typedef struct {
  Batch batch;
  Setting *settings;
  size_t capacity, case_capacity;
  bool gives_outcomes;
} Job;

static int running_batches;

/* Memory that lives as long as the job at `index` does. */
static void *own(lua_State *L, int index, int slot, size_t count, size_t size) {
  void *memory = bind_allocate(L, count, size);
  lua_setiuservalue(L, index, slot);
  return memory;
}

static int create(lua_State *L) {
  lua_settop(L, 1);
  const Column *point = column_field(L, 1, "point"), *seeds = column_field(L, 1, "seeds");
  Job *job = lua_newuserdatauv(L, sizeof *job, USER_VALUES);
  luaL_setmetatable(L, JOB);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, 2, DESCRIPTION);

  double *knobs = own(L, 2, KNOBS, point->length, sizeof *knobs);
  memcpy(knobs, point->values, point->length * sizeof *knobs);
  *job = (Job){.batch = {
                   .point = point->values,
                   .knob_count = point->length,
                   .knobs = knobs,
                   .exact = bind_boolean_field(L, 1, "exact"),
                   .counts_draws = bind_boolean_field(L, 1, "counts_draws"),
                   .seed = (uint64_t)bind_integer_field(L, 1, "seed"),
                   .seeds = seeds ? seeds->values : NULL,
                   .cases_per_round = (size_t)bind_integer_field(L, 1, "cases_per_round"),
               }};
  job->gives_outcomes = bind_boolean_field(L, 1, "gives_outcomes");
  if (bind_boolean_field(L, 1, "tracks_use"))
    job->batch.used = own(L, 2, USED, point->length, sizeof(bool));
  return 1;
}

static int want(lua_State *L) {
  Batch *batch = &((Job *)luaL_checkudata(L, 1, JOB))->batch;
  const Column *slots = column_check(L, 2);
  uint32_t *wanted = own(L, 1, METRICS, slots->length, sizeof *wanted);
  for (size_t i = 0; i < slots->length; i++) wanted[i] = (uint32_t)slots->values[i];
  batch->metrics = wanted;
  batch->metric_count = slots->length;
  batch->outcomes = NULL;
  if (!lua_istable(L, 3)) return 0;
  lua_pushvalue(L, 3);
  lua_setiuservalue(L, 1, OUTCOME_LIST);
  batch->outcomes = own(L, 1, OUTCOMES, slots->length, sizeof(Distribution *));
  for (size_t i = 0; i < slots->length; i++, lua_pop(L, 1))
    if (lua_geti(L, 3, (lua_Integer)i + 1) != LUA_TNIL)
      batch->outcomes[i] = distribution_check(L, -1);
  return 0;
}

Setting *job_reserve(lua_State *L, int index, size_t case_count, size_t width) {
  Job *job = luaL_checkudata(L, index, JOB);
  if (!job->settings || case_count * width > job->capacity) {
    job->settings = own(L, index, SETTINGS, case_count * width, sizeof(Setting));
    job->capacity = case_count * width;
  }
  if (case_count > job->case_capacity) {
    job->batch.long_odds = own(L, index, LONG_ODDS, case_count, sizeof(LongOdds));
    job->case_capacity = case_count;
  }
  for (size_t c = 0; c < case_count; c++) job->batch.long_odds[c].odds = 0;
  job->batch.settings = job->settings;
  job->batch.case_count = case_count;
  job->batch.width = width;
  return job->settings;
}

static int gather(lua_State *L) {
  size_t width = (size_t)luaL_len(L, 2);
  size_t first = (size_t)luaL_checkinteger(L, 3) - 1, count = (size_t)luaL_checkinteger(L, 4);
  Setting *settings = job_reserve(L, 1, count, width);
  for (size_t i = 0; i < width; i++, lua_pop(L, 1)) {
    lua_geti(L, 2, (lua_Integer)i + 1);
    const Column *knobs = column_field(L, -1, "knobs"), *values = column_field(L, -1, "values");
    luaL_argcheck(L, first + count <= values->length, 3, "no such cases");
    size_t stride = knobs->length == values->length ? 1 : 0;
    for (size_t c = first; c < first + count; c++)
      settings[(c - first) * width + i] =
          (Setting){(uint32_t)knobs->values[c * stride], values->values[c]};
  }
  return 0;
}

/* Setting has padding, so its bytes would not do as a key. */
static void push_case_key(lua_State *L, const Setting *settings, size_t width) {
  luaL_Buffer key;
  luaL_buffinit(L, &key);
  for (size_t i = 0; i < width; i++) {
    luaL_addlstring(&key, (const char *)&settings[i].knob, sizeof settings[i].knob);
    luaL_addlstring(&key, (const char *)&settings[i].value, sizeof settings[i].value);
  }
  luaL_pushresult(&key);
}

static int drop_seen(lua_State *L) {
  Job *job = luaL_checkudata(L, 1, JOB);
  size_t width = job->batch.width, known = (size_t)luaL_checkinteger(L, 3), fresh = 0;
  Column *places = column_push(L, job->batch.case_count);
  for (size_t c = 0; c < places->length; c++, lua_settop(L, 4)) {
    push_case_key(L, job->settings + c * width, width);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, 2) != LUA_TNIL) {
      places->values[c] = lua_tonumber(L, -1);
      continue;
    }
    places->values[c] = (double)(known + fresh);
    lua_pop(L, 1);
    lua_pushnumber(L, places->values[c]);
    lua_rawset(L, 2);
    memmove(job->settings + fresh++ * width, job->settings + c * width, width * sizeof(Setting));
  }
  job->batch.case_count = fresh;
  lua_pushinteger(L, (lua_Integer)fresh);
  return 2;
}

static int take_rows(lua_State *L) {
  Column *rows = column_check(L, 1);
  const Column *known = column_check(L, 2), *places = column_check(L, 3);
  size_t width = (size_t)luaL_checkinteger(L, 4);
  luaL_argcheck(L, places->length * width <= rows->length, 1, "too short");
  for (size_t c = 0; c < places->length; c++) {
    size_t first = (size_t)places->values[c] * width;
    luaL_argcheck(L, first + width <= known->length, 2, "too short");
    memcpy(rows->values + c * width, known->values + first, width * sizeof(double));
  }
  return 0;
}

static int push_stop(lua_State *L, const Batch *batch, BatchStatus status) {
  if (status == BATCH_INTERRUPTED) return luaL_error(L, "interrupted");
  lua_newtable(L);
  bind_set_boolean(L, "needs_sampling", status == BATCH_NEEDS_SAMPLING);
  bind_set_boolean(L, "is_out_of_memory", status == BATCH_OUT_OF_MEMORY);
  lua_pushstring(L, batch->message);
  lua_setfield(L, -2, "message");
  bind_set_integer(L, "trial", (lua_Integer)batch_trial_number(batch, batch->entered_trial));
  bind_set_integer(L, "row", (lua_Integer)batch_row_number(batch));
  lua_newtable(L);
  for (size_t i = 0; i < batch->width; i++) {
    Setting setting = batch->settings[batch->entered_case * batch->width + i];
    bind_push_number(L, setting.value);
    lua_rawseti(L, -2, setting.knob);
  }
  lua_setfield(L, -2, "settings");
  return 1;
}

/* Where nothing is random, a metric's mean is its only outcome. */
static BatchStatus store_sole_outcomes(Batch *batch) {
  BatchStatus status = BATCH_DONE;
  for (size_t c = 0; status == BATCH_DONE && c < batch->case_count; c++) {
    for (size_t i = 0; i < batch->metric_count; i++) {
      Distribution *outcomes = batch_outcomes(batch, i);
      if (outcomes && !distribution_add(outcomes, batch_row(batch, c, 0)[i], 1, 0))
        return batch_out_of_memory(batch);
    }
    status = batch_store_outcomes(batch, c);
  }
  return status;
}

static int run(lua_State *L) {
  Job *job = luaL_checkudata(L, 1, JOB);
  Batch *batch = &job->batch;
  Column *rows = column_check(L, 4);
  batch->first_trial = (uint64_t)luaL_checkinteger(L, 2);
  batch->trial_count = (size_t)luaL_checkinteger(L, 3);
  batch->rows = rows->values;
  batch->resumed_row = (size_t)luaL_optinteger(L, 5, 0);
  batch->entered_case = batch->entered_trial = 0;
  size_t size = batch->case_count * batch->trial_count * batch->metric_count;
  luaL_argcheck(L, size <= rows->length, 4, "too short");

  lua_getiuservalue(L, 1, DESCRIPTION);
  lua_getfield(L, -1, "handler");
  lua_getfield(L, -2, "kernel");
  running_batches++;
  BatchStatus status = batch->case_count > 0 ? kernel_run(L, -1, -2, batch) : BATCH_DONE;
  running_batches--;
  if (status == BATCH_DONE && batch->outcomes && !job->gives_outcomes)
    status = store_sole_outcomes(batch);
  return status == BATCH_DONE ? 0 : push_stop(L, batch, status);
}

static int has_used(lua_State *L) {
  const Batch *batch = &((Job *)luaL_checkudata(L, 1, JOB))->batch;
  size_t knob = (size_t)luaL_checkinteger(L, 2);
  lua_pushboolean(L, batch->used && knob < batch->knob_count && batch->used[knob]);
  return 1;
}

static int longest_odds(lua_State *L) {
  const Batch *batch = &((Job *)luaL_checkudata(L, 1, JOB))->batch;
  size_t c = (size_t)luaL_checkinteger(L, 2) - 1;
  if (c >= batch->case_count || batch->long_odds[c].odds == 0) return 0;
  lua_pushnumber(L, batch->long_odds[c].odds);
  lua_pushinteger(L, (lua_Integer)batch->long_odds[c].trial);
  return 2;
}

static int unexplored(lua_State *L) {
  lua_pushnumber(L, ((Job *)luaL_checkudata(L, 1, JOB))->batch.unexplored);
  return 1;
}

static int is_in_trial(lua_State *L) {
  lua_pushboolean(L, running_batches > 0);
  return 1;
}

int luaopen_sandbox_job(lua_State *L) {
  static const luaL_Reg functions[] = {{"new", create},
                                       {"want", want},
                                       {"drop_seen", drop_seen},
                                       {"take_rows", take_rows},
                                       {"gather", gather},
                                       {"run", run},
                                       {"has_used", has_used},
                                       {"longest_odds", longest_odds},
                                       {"unexplored", unexplored},
                                       {"is_in_trial", is_in_trial},
                                       {NULL, NULL}};
  return bind_class(L, JOB, functions);
}
