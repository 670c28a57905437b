/* Text that needs C: display width, numbers in full, and a frame's rows by the million. */
#include <math.h>

#include "bind/bind.h"

static int width(lua_State *L) {
  size_t length = 0;
  const char *text = luaL_checklstring(L, 1, &length);
  lua_pushinteger(L, (lua_Integer)text_width(text, length));
  return 1;
}

static int exact(lua_State *L) {
  char text[NUMBER_TEXT_SIZE];
  lua_pushlstring(L, text, number_format(luaL_checknumber(L, 1), text));
  return 1;
}

typedef struct {
  const char *bytes;
  size_t length;
} Text;

typedef struct {
  const Column *column;
  Text before;
  int labels; /* the stack index of its labels as text, or 0 */
} Field;

/* The text lives as long as the table that holds it. */
static Text text_field(lua_State *L, int index, const char *name) {
  Text text = {0};
  lua_getfield(L, index, name);
  text.bytes = luaL_checklstring(L, -1, &text.length);
  lua_pop(L, 1);
  return text;
}

static void add_cell(luaL_Buffer *out, const Field *field, size_t row, Text missing) {
  double value = field->column->values[row];
  luaL_addlstring(out, field->before.bytes, field->before.length);
  if (!isfinite(value)) {
    luaL_addlstring(out, missing.bytes, missing.length);
  } else if (field->labels != 0) {
    lua_rawgeti(out->L, field->labels, (lua_Integer)value + 1);
    luaL_addvalue(out);
  } else {
    size_t length = number_format(value, luaL_prepbuffsize(out, NUMBER_TEXT_SIZE));
    luaL_addsize(out, length);
  }
}

static int rows(lua_State *L) {
  size_t count = (size_t)luaL_len(L, 1);
  size_t first = (size_t)luaL_checkinteger(L, 2), last = (size_t)luaL_checkinteger(L, 3);
  Text missing = text_field(L, 1, "missing"), after = text_field(L, 1, "after");
  Text between = text_field(L, 1, "between");
  Field *fields = bind_allocate(L, count, sizeof *fields);
  luaL_checkstack(L, 2 * (int)count + LUA_MINSTACK, "too many columns");
  for (size_t i = 0; i < count; i++) {
    lua_geti(L, 1, (lua_Integer)i + 1);
    fields[i] = (Field){column_field(L, -1, "column"), text_field(L, -1, "before"), 0};
    luaL_argcheck(L, first >= 1 && last <= fields[i].column->length, 2, "no such rows");
    if (lua_getfield(L, -1, "labels") == LUA_TTABLE) fields[i].labels = lua_gettop(L);
  }

  luaL_Buffer out;
  luaL_buffinit(L, &out);
  for (size_t row = first - 1; row < last; row++) {
    if (row > 0) luaL_addlstring(&out, between.bytes, between.length);
    for (size_t i = 0; i < count; i++) add_cell(&out, &fields[i], row, missing);
    luaL_addlstring(&out, after.bytes, after.length);
  }
  luaL_pushresult(&out);
  return 1;
}

int luaopen_sandbox_text(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"width", width}, {"exact", exact}, {"rows", rows}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
