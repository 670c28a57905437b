#include "bind/window.h"

#define WINDOW "sandbox.Window"

static int close_window(lua_State *L) {
  ((Window *)lua_touserdata(L, 1))->batch = NULL;
  return 0;
}

static int read_knob(lua_State *L) {
  const Batch *batch = ((const Window *)luaL_checkudata(L, 1, WINDOW))->batch;
  size_t knob = (size_t)luaL_checkinteger(L, 2);
  if (!batch || knob >= batch->knob_count) return 0;
  batch_use(batch, knob, 1);
  bind_push_number(L, batch->knobs[knob]);
  return 1;
}

static int count_plays(lua_State *L) {
  lua_pushinteger(L, ((const Window *)luaL_checkudata(L, 1, WINDOW))->plays);
  return 1;
}

static int watch(lua_State *L) {
  luaL_checkudata(L, 1, WINDOW);
  lua_settop(L, 2);
  lua_setiuservalue(L, 1, 1);
  return 0;
}

Window *window_push(lua_State *L, const Batch *batch) {
  static const luaL_Reg methods[] = {{"read", read_knob},
                                     {"plays", count_plays},
                                     {"watch", watch},
                                     {"__close", close_window},
                                     {NULL, NULL}};
  Window *window = lua_newuserdatauv(L, sizeof *window, 1);
  *window = (Window){batch, 0};
  bind_class(L, WINDOW, methods);
  lua_setmetatable(L, -2);
  lua_toclose(L, -1);
  return window;
}

static void report(lua_State *L, uint32_t knob) {
  lua_pushvalue(L, -1);
  lua_pushinteger(L, knob);
  lua_call(L, 1, 0);
}

void window_report_case(lua_State *L, int index) {
  const Batch *batch = ((const Window *)lua_touserdata(L, index))->batch;
  bool is_watched = lua_getiuservalue(L, index, 1) == LUA_TFUNCTION;
  for (size_t i = 0; is_watched && i < batch->width; i++) {
    Setting before = batch->settings[(batch->entered_case - 1) * batch->width + i];
    Setting now = batch->settings[batch->entered_case * batch->width + i];
    if (before.knob != now.knob) report(L, before.knob);
    if (before.knob != now.knob || before.value != now.value) report(L, now.knob);
  }
  lua_pop(L, 1);
}
