/* The kernel behind `model:league`, which runs another model's kernel for each match. */
#include "kernel/league/league.h"

#include "bind/kernel.h"
#include "numeric/equilibrium.h"

/* The stack of run_match. */
enum { CALL = 1, DESCRIPTION, HANDLER, DUEL };

typedef struct {
  Batch *batch, *match;
  size_t first, second;
  BatchStatus status;
} Call;

/* A duel that stops may only have learnt a metric. `recover` says so, or raises its error. */
static int run_match(lua_State *L) {
  Call *call = lua_touserdata(L, CALL);
  uint32_t slot = 0;
  call->match->metrics = &slot;
  lua_getfield(L, DESCRIPTION, "handler");
  for (;; lua_settop(L, HANDLER)) {
    slot = (uint32_t)bind_integer_field(L, DESCRIPTION, "payoff_slot");
    lua_getfield(L, DESCRIPTION, "duel");
    call->status = kernel_run(L, DUEL, HANDLER, call->match);
    if (call->status != BATCH_FAILED) return 0;
    lua_getfield(L, DESCRIPTION, "recover");
    lua_pushstring(L, call->match->message);
    lua_pushinteger(L, (lua_Integer)call->first + 1);
    lua_pushinteger(L, (lua_Integer)call->second + 1);
    lua_call(L, 3, 0);
  }
}

static BatchStatus play(void *batch, Batch *match, size_t first, size_t second) {
  Call call = {batch, match, first, second, BATCH_DONE};
  BatchStatus status = kernel_call(batch, run_match, &call);
  match->metrics = NULL;
  return status == BATCH_DONE ? call.status : batch_stop(match, status, "%s", call.batch->message);
}

static BatchStatus run(void *league, Batch *batch) {
  return league_run(league, batch, play, batch);
}

static void release(void *league) {
  league_forget(league);
}

static int create_kernel(lua_State *L) {
  League *league = bind_keep(L, 1, 1, sizeof *league);
  const Column *firsts = column_field(L, 1, "first_values");
  *league = (League){
      .option_count = firsts->length,
      .seats = {(uint32_t)bind_integer_field(L, 1, "first_seat"),
                (uint32_t)bind_integer_field(L, 1, "second_seat")},
      .values = {firsts->values, column_field(L, 1, "second_values")->values},
      .even = bind_number_field(L, 1, "even"),
      .sign = bind_number_field(L, 1, "sign"),
  };
  kernel_push(L, (Kernel){run, league, release});
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

static int mix(lua_State *L) {
  size_t count = (size_t)luaL_checkinteger(L, 2);
  double *leads = bind_allocate(L, count * count, sizeof *leads);
  lua_Integer pair = 0;
  for (size_t own = 0; own < count; own++) {
    for (size_t other = own + 1; other < count; other++, lua_pop(L, 1)) {
      lua_geti(L, 1, ++pair);
      leads[own * count + other] = lua_tonumber(L, -1);
      leads[other * count + own] = -lua_tonumber(L, -1);
    }
  }
  return equilibrium_mix(leads, count, column_push(L, count)->values) ? 1 : bind_out_of_memory(L);
}

int luaopen_sandbox_league(lua_State *L) {
  static const luaL_Reg functions[] = {{"kernel", create_kernel}, {"mix", mix}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
