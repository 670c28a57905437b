#include "bind/kernel.h"

#include "base/memory.h"

#include "bind/rng.h"

#define KERNEL "sandbox.Kernel"

typedef struct {
  lua_State *L;
  int kernel, handler;
} Host;

static int release(lua_State *L) {
  Kernel *kernel = lua_touserdata(L, 1);
  if (kernel->release && kernel->data) kernel->release(kernel->data);
  kernel->data = NULL;
  return 0;
}

Kernel *kernel_push(lua_State *L, Kernel kernel) {
  Kernel *pushed = lua_newuserdatauv(L, sizeof *pushed, 1);
  *pushed = kernel;
  bind_class(L, KERNEL, (luaL_Reg[]){{"__gc", release}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  return pushed;
}

void *kernel_check(lua_State *L, int index, KernelRun *run) {
  const Kernel *kernel = luaL_checkudata(L, index, KERNEL);
  luaL_argcheck(L, kernel->run == run, index, "a kernel of another kind");
  return kernel->data;
}

void kernel_name_slots(lua_State *L, const char *field, const char *const *names) {
  lua_newtable(L);
  for (int slot = 0; names[slot]; slot++) {
    lua_pushstring(L, names[slot]);
    lua_rawseti(L, -2, slot + 1);
  }
  lua_setfield(L, -2, field);
}

BatchStatus kernel_call(Batch *batch, lua_CFunction body, void *argument) {
  const Host *host = batch->host;
  lua_State *L = host->L;
  lua_pushcfunction(L, body);
  lua_pushlightuserdata(L, argument);
  lua_getiuservalue(L, host->kernel, 1);
  int status = lua_pcall(L, 2, 0, host->handler);
  if (status == LUA_OK) return BATCH_DONE;
  const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error";
  batch_stop(batch, BATCH_FAILED, "%s", message);
  lua_pop(L, 1);
  if (status == LUA_ERRMEM) return BATCH_OUT_OF_MEMORY;
  return batch_is_interrupted(batch) ? BATCH_INTERRUPTED : BATCH_FAILED;
}

BatchStatus kernel_run(lua_State *L, int kernel, int handler, Batch *batch) {
  const Kernel *model = luaL_checkudata(L, kernel, KERNEL);
  luaL_checkstack(L, LUA_MINSTACK, "models are nested too deeply");
  Host host = {L, lua_absindex(L, kernel), handler != 0 ? lua_absindex(L, handler) : 0};
  Luck outside = luck_enter_batch(L, batch);
  batch->host = &host;
  batch->interrupted = &platform_interrupted;
  memory_use.was_refused = false;
  BatchStatus status = model->run(model->data, batch);
  /* A kernel may do without memory, but its answer must not depend on the machine. */
  if (memory_use.was_refused && status != BATCH_INTERRUPTED) status = batch_out_of_memory(batch);
  batch->host = NULL;
  batch_leave_case(batch);
  luck_leave_batch(L, outside);
  return status;
}
