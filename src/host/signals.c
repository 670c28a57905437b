#include "host/signals.h"

#include <unistd.h>

#include "bind/bind.h"

static lua_State *main_state;

static void raise_interrupt(lua_State *L, lua_Debug *unused) {
  (void)unused;
  if (bind_interrupted) luaL_error(L, "interrupted");
  lua_sethook(L, NULL, 0, 0); /* a coroutine inherited the hook and outlived the interrupt */
}

/* The hook stays set, so that it also gets out of a loop around pcall. */
static void on_interrupt(int signal_number) {
  (void)signal_number;
  if (bind_interrupted) _exit(EXIT_INTERRUPTED);
  bind_interrupted = true;
  /* NOLINTNEXTLINE(bugprone-signal-handler): Lua allows this one call in a handler. */
  lua_sethook(main_state, raise_interrupt, LUA_MASKCOUNT, 1);
}

void signals_install(lua_State *L) {
  main_state = L;
  /* Without SA_RESTART, so that waiting for a key or a worker ends too. */
  struct sigaction action = {.sa_handler = on_interrupt};
  sigaction(SIGINT, &action, NULL);
  signal(SIGXFSZ, SIG_IGN); /* a file past its quota is then an ordinary failed write */
}

bool signals_take_interrupt(void) {
  bool was_interrupted = bind_interrupted;
  lua_sethook(main_state, NULL, 0, 0);
  bind_interrupted = false;
  return was_interrupted;
}
