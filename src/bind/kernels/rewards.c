/* The reward kernel, for lua/sandbox/kernels/rewards. */
#include "kernel/rewards/rewards.h"
#include "bind/kernel.h"

static int create_kernel(lua_State *L) {
  static const char *const kinds[] = {"fixedRatio", "variableRatio", "fixedInterval", "milestone",
                                      NULL};
  ScheduleKind chosen = (ScheduleKind)luaL_checkoption(L, 1, NULL, kinds);
  Kernel *kernel = kernel_push(L, (Kernel){.run = rewards_run});
  ScheduleKind *kind = bind_allocate(L, 1, sizeof *kind);
  lua_setiuservalue(L, -2, 1);
  *kind = chosen;
  kernel->data = kind;
  return 1;
}

/* From the first two arguments: a kernel and its knobs. */
static const char *read_schedule(lua_State *L, Schedule *schedule) {
  const ScheduleKind *kind = kernel_check(L, 1, rewards_run);
  const Column *point = column_check(L, 2);
  double *room = bind_allocate(L, point->length, sizeof *room);
  return rewards_read(schedule, *kind, point->values, point->length, room);
}

static int problem(lua_State *L) {
  Schedule schedule;
  lua_pushstring(L, read_schedule(L, &schedule));
  return 1;
}

static int waiting(lua_State *L) {
  double stride = luaL_checknumber(L, 3);
  size_t count = (size_t)luaL_checkinteger(L, 4);
  Schedule schedule;
  const char *wrong = read_schedule(L, &schedule);
  if (wrong) return luaL_error(L, "%s", wrong);
  rewards_waiting(&schedule, stride, count, column_push(L, count)->values);
  return 1;
}

int luaopen_sandbox_rewards(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"kernel", create_kernel}, {"problem", problem}, {"waiting", waiting}, {NULL, NULL}};
  luaL_newlib(L, functions);
  KERNEL_SLOTS(L, "chance_knobs", [REWARDS_CHANCE - 1] = "chance",
               [REWARDS_RAMP_FROM - 1] = "rampFrom", [REWARDS_RAMP_STEP - 1] = "rampStep",
               [REWARDS_PITY - 1] = "pity");
  KERNEL_SLOTS(
      L, "metrics", [REWARDS_MEAN_ACTIONS] = "meanActions", [REWARDS_MEAN_SECONDS] = "meanSeconds",
      [REWARDS_RATE] = "rate", [REWARDS_P50] = "p50", [REWARDS_P95] = "p95", [REWARDS_P99] = "p99",
      [REWARDS_WORST] = "worst", [REWARDS_WAITING] = "waiting");
  return 1;
}
