/* sandbox.native.canvas: lua/sandbox/types/canvas.lua describes it. */
#include <math.h>

#include "bind/bind.h"
#include "draw/canvas.h"

static const char CANVAS_TYPE[] = "sandbox.canvas";

static double number_field(lua_State *L, int table, const char *name, double fallback) {
  double value = bind_number_field(L, table, name);
  return isnan(value) ? fallback : value;
}

static CanvasInk ink_field(lua_State *L, int table, const char *name, double opacity) {
  double rgb = number_field(L, table, name, -1);
  return rgb < 0 ? (CanvasInk){0} : (CanvasInk){.rgb = (uint32_t)rgb, .opacity = opacity};
}

static LabelAlign align_field(lua_State *L, int table) {
  static const char *const names[] = {"left", "centre", "right", NULL};
  lua_getfield(L, table, "align");
  LabelAlign align = (LabelAlign)luaL_checkoption(L, -1, "left", names);
  lua_pop(L, 1);
  return align;
}

static CanvasPoint check_point(lua_State *L, int first) {
  return (CanvasPoint){luaL_checknumber(L, first), luaL_checknumber(L, first + 1)};
}

/* A text, then its font. */
static Label check_label(lua_State *L, int first) {
  Label label = {0};
  label.text = luaL_checklstring(L, first, &label.length);
  luaL_checktype(L, first + 1, LUA_TTABLE);
  label.size_px = number_field(L, first + 1, "size", 12);
  label.bold = bind_boolean_field(L, first + 1, "bold");
  label.align = align_field(L, first + 1);
  label.width_px = number_field(L, first + 1, "width", 0);
  label.max_lines = (int)number_field(L, first + 1, "lines", 1);
  return label;
}

static Canvas *check_canvas(lua_State *L) {
  Canvas **canvas = luaL_checkudata(L, 1, CANVAS_TYPE);
  luaL_argcheck(L, *canvas != NULL, 1, "the canvas is finished");
  return *canvas;
}

/* A worker lacks the threads that Pango has started, and would hang. */
static int has_font(lua_State *L) {
  workers_hand_back();
  lua_pushboolean(L, label_has_font());
  return 1;
}

static int measure(lua_State *L) {
  workers_hand_back();
  Label label = check_label(L, 1);
  LabelSize size = label_measure(&label);
  lua_pushnumber(L, size.width_px);
  lua_pushnumber(L, size.height_px);
  lua_pushboolean(L, size.shortened);
  lua_pushinteger(L, size.missing_glyphs);
  return 4;
}

static int check_side(lua_State *L, int index) {
  lua_Integer px = luaL_checkinteger(L, index);
  luaL_argcheck(L, px >= 1 && px <= CANVAS_MAX_SIDE_PX, index, "out of range");
  return (int)px;
}

static int create(lua_State *L) {
  workers_hand_back();
  static const char *const formats[] = {"svg", "png", "pdf", NULL};
  CanvasFormat format = (CanvasFormat)luaL_checkoption(L, 1, NULL, formats);
  int width_px = check_side(L, 2);
  int height_px = check_side(L, 3);
  const char *title = luaL_checkstring(L, 4);
  Canvas **canvas = lua_newuserdatauv(L, sizeof(Canvas *), 0);
  *canvas = canvas_new(format, width_px, height_px, title);
  luaL_setmetatable(L, CANVAS_TYPE);
  return 1;
}

static int release(lua_State *L) {
  Canvas **canvas = luaL_checkudata(L, 1, CANVAS_TYPE);
  canvas_free(*canvas);
  *canvas = NULL;
  return 0;
}

static int path(lua_State *L) {
  Canvas *canvas = check_canvas(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  bool closed = lua_toboolean(L, 3);
  size_t count = lua_rawlen(L, 2) / 2;
  CanvasPoint *points = bind_allocate(L, count, sizeof *points);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 2, 2 * (lua_Integer)i + 1);
    lua_rawgeti(L, 2, 2 * (lua_Integer)i + 2);
    points[i] = check_point(L, -2);
    lua_pop(L, 2);
  }
  canvas_path(canvas, points, count, closed);
  return 0;
}

static int circle(lua_State *L) {
  canvas_circle(check_canvas(L), check_point(L, 2), luaL_checknumber(L, 4));
  return 0;
}

static int paint(lua_State *L) {
  Canvas *canvas = check_canvas(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  CanvasPaint style = {
      .fill = ink_field(L, 2, "fill", number_field(L, 2, "opacity", 1)),
      .stroke = ink_field(L, 2, "stroke", 1),
      .width_px = number_field(L, 2, "width", 1),
      .dash_px = number_field(L, 2, "dash", 0),
      .gap_px = number_field(L, 2, "gap", 0),
  };
  canvas_paint(canvas, &style);
  return 0;
}

static int clip(lua_State *L) {
  canvas_clip(check_canvas(L), check_point(L, 2), check_point(L, 4));
  return 0;
}

static int unclip(lua_State *L) {
  canvas_unclip(check_canvas(L));
  return 0;
}

static int text(lua_State *L) {
  Canvas *canvas = check_canvas(L);
  Label label = check_label(L, 2);
  CanvasInk ink = ink_field(L, 3, "colour", 1);
  canvas_label(canvas, &label, check_point(L, 4), luaL_optnumber(L, 6, 0), ink);
  return 0;
}

static int finish(lua_State *L) {
  const char *bytes = NULL;
  size_t length = 0;
  const char *problem = canvas_finish(check_canvas(L), &bytes, &length);
  if (problem != NULL) {
    return luaL_error(L, "cannot draw the picture: %s", problem);
  }
  lua_pushlstring(L, bytes, length);
  /* The collector cannot see how large a surface is, and would let them pile up. */
  release(L);
  return 1;
}

int luaopen_sandbox_canvas(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"path", path}, {"circle", circle}, {"paint", paint},  {"clip", clip}, {"unclip", unclip},
      {"text", text}, {"finish", finish}, {"__gc", release}, {NULL, NULL},
  };
  static const luaL_Reg functions[] = {
      {"new", create}, {"has_font", has_font}, {"measure", measure}, {NULL, NULL}};
  bind_class(L, CANVAS_TYPE, methods);
  luaL_newlib(L, functions);
  return 1;
}
