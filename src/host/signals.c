#include "host/signals.h"

#include <unistd.h>

#include "bind/bind.h"

static lua_State *main_state;
static lua_State *volatile running_state; /* the main one, or a coroutine */

enum { GRACE_MICROSECONDS = 300000 };

static void raise_interrupt(lua_State *L, lua_Debug *unused) {
  (void)unused;
  if (bind_interrupted) luaL_error(L, "interrupted");
  lua_sethook(L, NULL, 0, 0); /* a coroutine inherited the hook and outlived the interrupt */
}

/* The hook stays set, so that it also gets out of a loop around pcall. */
static void arm(lua_State *L) {
  /* NOLINTNEXTLINE(bugprone-signal-handler): Lua allows this one call in a handler. */
  lua_sethook(L, raise_interrupt, LUA_MASKCOUNT, 1);
}

static void give_up(int signal_number) {
  (void)signal_number;
  static const char message[] = "\ninterrupted inside a call that cannot be stopped\n";
  if (!bind_interrupted) return;
  ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
  (void)written;
  _exit(EXIT_INTERRUPTED);
}

/* A second Ctrl-C waits a moment, so that an impatient double press does not end a session. */
static void on_interrupt(int signal_number) {
  (void)signal_number;
  if (bind_interrupted) ualarm(GRACE_MICROSECONDS, 0); /* NOLINT(bugprone-signal-handler) */
  bind_interrupted = true;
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
  if (bind_interrupted) arm(L);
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

void signals_track_coroutines(lua_State *L) {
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

void signals_install(lua_State *L) {
  main_state = running_state = L;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up, .sa_flags = SA_RESTART}, NULL);
  /* Without SA_RESTART, so that waiting for a key or a worker ends too. */
  struct sigaction action = {.sa_handler = on_interrupt};
  sigaction(SIGINT, &action, NULL);
  signal(SIGXFSZ, SIG_IGN); /* a file past its quota is then an ordinary failed write */
}

bool signals_take_interrupt(void) {
  bool was_interrupted = bind_interrupted;
  lua_sethook(main_state, NULL, 0, 0);
  if (was_interrupted) ualarm(0, 0);
  bind_interrupted = false;
  return was_interrupted;
}
