/* The flow kernel, for lua/sandbox/flow. */
#include "kernel/flow.h"
#include "bind/kernel.h"

static int create_kernel(lua_State *L) {
  kernel_push(L, (Kernel){.run = flow_run});
  return 1;
}

static int trace(lua_State *L) {
  const Column *point = column_check(L, 1);
  luaL_argcheck(L, point->length > FLOW_DIFFICULTY, 1, "no levels");
  size_t count = point->length - FLOW_DIFFICULTY;
  FlowStep *steps = bind_allocate(L, count, sizeof *steps);
  flow_trace(point->values, count, steps);

  Column *ability = column_push(L, count), *gap = column_push(L, count);
  Column *zone = column_push(L, count);
  for (size_t level = 0; level < count; level++) {
    ability->values[level] = (double)steps[level].ability;
    gap->values[level] = (double)steps[level].gap;
    zone->values[level] = steps[level].zone - FLOW_BORED;
  }
  return 3;
}

int luaopen_sandbox_flow(lua_State *L) {
  static const luaL_Reg functions[] = {{"kernel", create_kernel}, {"trace", trace}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
