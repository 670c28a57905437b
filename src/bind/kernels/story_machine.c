#include <string.h>

#include "bind/kernels/story.h"

#define MACHINE "sandbox.StoryMachine"

static int release(lua_State *L) {
  StoryMachine *machine = lua_touserdata(L, 1);
  if (machine->self) machine->rules->release(machine->self);
  machine->self = NULL;
  return 0;
}

StoryMachine *story_machine_push(lua_State *L, const StoryRules *rules) {
  StoryMachine *machine = lua_newuserdatauv(L, sizeof *machine, 1);
  *machine = (StoryMachine){.rules = rules};
  bind_class(L, MACHINE, (luaL_Reg[]){{"__gc", release}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  return machine;
}

StoryMachine *story_machine_check(lua_State *L, int index, const StoryRules *rules) {
  StoryMachine *machine = luaL_checkudata(L, index, MACHINE);
  luaL_argcheck(L, !rules || machine->rules == rules, index, "a story of another format");
  return machine;
}

BatchStatus story_perform(lua_State *L, int kernel, int point, KernelRun *task, void *data) {
  int top = lua_gettop(L);
  kernel = lua_absindex(L, kernel);
  const Column *values = column_check(L, point);
  Batch batch = {.point = values->values, .knob_count = values->length, .case_count = 1};
  batch.knobs = bind_allocate(L, values->length, sizeof *batch.knobs);
  memcpy(batch.knobs, values->values, values->length * sizeof *batch.knobs);

  kernel_push(L, (Kernel){.run = task, .data = data});
  lua_getiuservalue(L, kernel, 1);
  lua_setiuservalue(L, -2, 1);
  BatchStatus status = kernel_run(L, -1, 0, &batch);
  lua_settop(L, top);
  if (status == BATCH_DONE) return status;
  lua_pushstring(L, status == BATCH_INTERRUPTED ? "interrupted" : batch.message);
  if (status != BATCH_NEEDS_SAMPLING) lua_error(L);
  return status;
}
