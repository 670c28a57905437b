/* Ctrl-C, as a Lua error that no pcall can hold. */
#include "bind/bind.h"

static lua_State *volatile main_state;
static lua_State *volatile running_state; /* the main one, or a coroutine */

static void raise_interrupt(lua_State *L, lua_Debug *unused) {
  (void)unused;
  if (platform_interrupted) luaL_error(L, "interrupted");
  lua_sethook(L, NULL, 0, 0); /* a coroutine inherited the hook and outlived the interrupt */
}

/* The hook stays set, so that it also gets out of a loop around pcall. Lua allows this one
 * call in a signal handler. */
static void arm(lua_State *L) {
  lua_sethook(L, raise_interrupt, LUA_MASKCOUNT, 1);
}

void interrupt_raise(void) {
  if (!main_state) return;
  arm(main_state);
  arm(running_state);
}

/* Hooks belong to one coroutine, so the handler must know which is running. The upvalues are the
 * function that resumes, and the coroutine unless that is the first argument. */
static int resume_tracked(lua_State *L) {
  lua_State *coroutine =
      lua_tothread(L, lua_isnil(L, lua_upvalueindex(2)) ? 1 : lua_upvalueindex(2));
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  running_state = coroutine ? coroutine : L;
  int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
  running_state = L;
  if (platform_interrupted) arm(L);
  return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

static int wrap_tracked(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, 1);
  lua_getupvalue(L, -1, 1);
  lua_pushcclosure(L, resume_tracked, 2);
  return 1;
}

void interrupt_install(lua_State *L) {
  running_state = L;
  main_state = L;
  if (platform_interrupted) arm(L);
  lua_getglobal(L, "coroutine");
  lua_getfield(L, -1, "resume");
  lua_pushnil(L);
  lua_pushcclosure(L, resume_tracked, 2);
  lua_setfield(L, -2, "resume");
  lua_getfield(L, -1, "wrap");
  lua_pushcclosure(L, wrap_tracked, 1);
  lua_setfield(L, -2, "wrap");
  lua_pop(L, 1);
}

bool interrupt_take(void) {
  bool was_interrupted = platform_interrupted;
  if (main_state) lua_sethook(main_state, NULL, 0, 0);
  platform_interrupted = false;
  return was_interrupted;
}
