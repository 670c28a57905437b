/* Work in copies of this process, since a designer's closure cannot move to another Lua state.
 *
 * Of n workers, each computes every nth block into a column and sends it. The parent takes them in
 * order, so a worker that is far ahead is held back and memory stays bounded.
 *
 * A worker reports nothing but success. If its block raises an error or prints, it hands the block
 * back, and the parent does it again itself: messages then come out as they would with one job. */
#include "bind/bind.h"

#define TEAM "sandbox.Workers"

static const double LOOK_SECONDS = 0.05;

typedef struct {
  Workers *workers; /* NULL once they are stopped */
  int count, next;
  Column *buffer;
} Team;

static bool is_silent_worker;

static void dismiss(Team *team) {
  if (team->workers) workers_stop(team->workers);
  team->workers = NULL;
}

static int stop(lua_State *L) {
  dismiss(luaL_checkudata(L, 1, TEAM));
  return 0;
}

static void drop_garbage(void *L) {
  lua_gc(L, LUA_GCCOLLECT);
}

/* Each worker has this call's arguments on its stack. */
static Team *push_team(lua_State *L, WorkerPlan plan, const char **why_not) {
  Team *team = bind_allocate(L, 1, sizeof *team);
  luaL_setmetatable(L, TEAM);
  team->count = plan.count;
  team->workers = workers_start(&plan, why_not);
  return team;
}

/* So that a worker's end always means a death. */
static _Noreturn void wait_to_be_stopped(void) {
  for (;;) platform_sleep(60);
}

void workers_hand_back(void) {
  if (!is_silent_worker) return;
  worker_send(&(char){false}, 1);
  wait_to_be_stopped();
}

/* The arguments of `start`. */
enum { JOBS = 1, FIRST, LAST, WORK, BUFFER };

static void serve(void *L, int worker) {
  is_silent_worker = true;
  const Column *buffer = column_check(L, BUFFER);
  lua_Integer block = lua_tointeger(L, FIRST) + worker;
  for (; block <= lua_tointeger(L, LAST); block += lua_tointeger(L, JOBS)) {
    lua_pushvalue(L, WORK);
    lua_pushinteger(L, block);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK || worker_has_printed()) workers_hand_back();
    worker_send(&(char){true}, 1);
    worker_send(buffer->values, buffer->length * sizeof(double));
  }
  wait_to_be_stopped();
}

static int start(lua_State *L) {
  lua_Integer jobs = luaL_checkinteger(L, JOBS);
  Column *buffer = column_check(L, BUFFER);
  luaL_argcheck(L, jobs >= 1 && jobs <= MOST_WORKERS, JOBS, "out of range");
  const char *why_not = NULL;
  Team *team =
      push_team(L, (WorkerPlan){(int)jobs, serve, L, drop_garbage, .is_silent = true}, &why_not);
  team->buffer = buffer;
  if (platform_interrupted) dismiss(team); /* the caller will not get as far as holding them */
  if (team->workers) return 1;
  lua_pushnil(L);
  lua_pushstring(L, why_not);
  return 2;
}

/* Looks at the other workers meanwhile, so that a death is seen at once. */
static void receive_all(lua_State *L, const Team *team, char *bytes, size_t size) {
  for (size_t count = 0; size > 0; bytes += count, size -= count) {
    if (platform_interrupted) luaL_error(L, "interrupted");
    count = workers_receive(team->workers, team->next, bytes, size, LOOK_SECONDS);
    for (int i = 0; count == 0 && i < team->count; i++) {
      const char *ending = workers_ending(team->workers, i);
      if (ending) luaL_error(L, "a worker process died (%s), so there is no result", ending);
    }
  }
}

static int receive(lua_State *L) {
  Team *team = luaL_checkudata(L, 1, TEAM);
  char is_done = false;
  if (team->workers) receive_all(L, team, &is_done, 1);
  if (!is_done) return stop(L);
  receive_all(L, team, (char *)team->buffer->values, team->buffer->length * sizeof(double));
  team->next = (team->next + 1) % team->count;
  lua_pushboolean(L, true);
  return 1;
}

static int is_worker(lua_State *L) {
  lua_pushboolean(L, is_silent_worker);
  return 1;
}

static int hand_back(lua_State *L) {
  (void)L;
  workers_hand_back();
  return 0;
}

/* The arguments of `isolate`. */
enum { BODY = 1, IS_UNWANTED };

static int tell(lua_State *L) {
  size_t length = 0;
  const char *text = luaL_optlstring(L, 1, "", &length);
  worker_send(text, length);
  return 0;
}

static void answer(void *L, int worker) {
  (void)worker;
  lua_pushcfunction(L, tell);
  lua_pushvalue(L, BODY);
  lua_pushcfunction(L, tell);
  if (lua_pcall(L, 1, 1, 0) == LUA_OK) lua_pcall(L, 1, 0, 0);
}

/* Adds what has come to the text on top of the stack, and says whether there was any. */
static bool listen(lua_State *L, const Team *team, double seconds) {
  char piece[1 << 14];
  size_t count = workers_receive(team->workers, 0, piece, sizeof piece, seconds);
  lua_pushlstring(L, piece, count);
  lua_concat(L, 2);
  return count > 0;
}

static bool is_unwanted(lua_State *L) {
  lua_pushvalue(L, IS_UNWANTED);
  lua_pushvalue(L, -2);
  bool verdict = lua_pcall(L, 1, 1, 0) == LUA_OK && lua_toboolean(L, -1);
  lua_pop(L, 1);
  return verdict;
}

static int isolate(lua_State *L) {
  lua_settop(L, IS_UNWANTED);
  const char *why_not = NULL;
  Team *team = push_team(L, (WorkerPlan){1, answer, L, drop_garbage, .is_silent = false}, &why_not);
  if (!team->workers) return luaL_error(L, "cannot start a process: %s", why_not);
  lua_pushliteral(L, "");
  bool is_told_to_stop = false;
  for (double asked = platform_now(); !workers_ending(team->workers, 0);) {
    if (platform_interrupted && !is_told_to_stop) workers_interrupt(team->workers);
    is_told_to_stop = platform_interrupted;
    listen(L, team, LOOK_SECONDS);
    if (!lua_isfunction(L, IS_UNWANTED) || platform_now() < asked + 2 * LOOK_SECONDS) continue;
    if (is_unwanted(L)) break;
    asked = platform_now();
  }
  while (listen(L, team, 0)) {
  }
  dismiss(team);
  return 1;
}

int luaopen_sandbox_workers(lua_State *L) {
  static const luaL_Reg functions[] = {{"start", start},         {"receive", receive},
                                       {"is_worker", is_worker}, {"hand_back", hand_back},
                                       {"isolate", isolate},     {"__close", stop},
                                       {"__gc", stop},           {NULL, NULL}};
  bind_class(L, TEAM, functions);
  bind_set_number(L, "start_seconds", workers_start_seconds());
  return 1;
}
