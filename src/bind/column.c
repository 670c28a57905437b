/* Columns for Lua. One that holds anything but numbers has a list of labels, and each of its cells
 * is a position in that list, from 0. So text, booleans and choices are all doubles underneath. */
#include <math.h>
#include <string.h>

#include "bind/bind.h"

#define COLUMN "sandbox.Column"

static void push_metatable(lua_State *L);

static Column *push_uninitialised(lua_State *L, size_t length) {
  if (length > INT32_MAX) bind_out_of_memory(L);
  Column *column = lua_newuserdatauv(L, sizeof *column + length * sizeof(double), 1);
  column->length = length;
  column->keeps_floats = false;
  push_metatable(L);
  lua_setmetatable(L, -2);
  return column;
}

Column *column_push(lua_State *L, size_t length) {
  Column *column = push_uninitialised(L, length);
  for (size_t i = 0; i < length; i++) column->values[i] = NAN;
  return column;
}

Column *column_check(lua_State *L, int index) {
  return luaL_checkudata(L, index, COLUMN);
}

Column *column_field(lua_State *L, int index, const char *name) {
  Column *column = lua_getfield(L, index, name) == LUA_TNIL ? NULL : column_check(L, -1);
  lua_pop(L, 1);
  return column;
}

/* Pushes a column, still to be filled, with the labels of the first argument. */
static Column *push_alike(lua_State *L, size_t length) {
  Column *column = push_uninitialised(L, length);
  column->keeps_floats = column_check(L, 1)->keeps_floats;
  lua_getiuservalue(L, 1, 1);
  lua_setiuservalue(L, -2, 1);
  return column;
}

static size_t check_row(lua_State *L, int index, const Column *column) {
  lua_Integer row = luaL_checkinteger(L, index);
  luaL_argcheck(L, row >= 1 && (size_t)row <= column->length, index, "no such row");
  return (size_t)row - 1;
}

static bool is_missing(lua_State *L, int index) {
  int type = lua_type(L, index);
  return type == LUA_TNIL || type == LUA_TLIGHTUSERDATA ||
         (type == LUA_TNUMBER && isnan(lua_tonumber(L, index)));
}

/* An integer past 2^53 would lose digits as a double, so it is kept as a label. */
static bool fits_double(lua_State *L, int index) {
  if (!lua_isinteger(L, index)) return lua_type(L, index) == LUA_TNUMBER;
  lua_Integer value = lua_tointeger(L, index);
  return value >= -(lua_Integer)WHOLE_LIMIT && value <= (lua_Integer)WHOLE_LIMIT;
}

static bool fill_with_numbers(lua_State *L, Column *column) {
  bool fits = true;
  for (size_t i = 0; i < column->length && fits; i++) {
    lua_geti(L, 1, (lua_Integer)i + 1);
    fits = is_missing(L, -1) || fits_double(L, -1);
    if (fits && !is_missing(L, -1)) column->values[i] = lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  return fits;
}

static void fill_with_labels(lua_State *L, Column *column) {
  int labels = lua_gettop(L) + 1, codes = labels + 1, value = labels + 2;
  lua_Integer label_count = 0;
  lua_newtable(L);
  lua_newtable(L);
  for (size_t i = 0; i < column->length; i++, lua_settop(L, codes)) {
    lua_geti(L, 1, (lua_Integer)i + 1);
    if (is_missing(L, value)) continue;
    lua_pushvalue(L, value);
    if (lua_rawget(L, codes) == LUA_TNIL) {
      lua_pushinteger(L, label_count);
      lua_pushvalue(L, value);
      lua_pushinteger(L, label_count);
      lua_rawset(L, codes);
      lua_pushvalue(L, value);
      lua_rawseti(L, labels, ++label_count);
    }
    column->values[i] = lua_tonumber(L, -1);
  }
  lua_pop(L, 1);
  lua_setiuservalue(L, -2, 1);
}

static int from(lua_State *L) {
  Column *column = column_push(L, (size_t)luaL_opt(L, luaL_checkinteger, 2, luaL_len(L, 1)));
  if (!fill_with_numbers(L, column)) fill_with_labels(L, column);
  return 1;
}

static int create(lua_State *L) {
  column_push(L, (size_t)luaL_checkinteger(L, 1));
  return 1;
}

static int length(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)column_check(L, 1)->length);
  return 1;
}

static void push_cell(lua_State *L, const Column *column, double value, int labels) {
  if (column->keeps_floats && fabs(value) >= LARGE_AMOUNT)
    lua_pushnumber(L, value);
  else if (isnan(value) || lua_isnil(L, labels))
    bind_push_number(L, value);
  else
    lua_rawgeti(L, labels, (lua_Integer)value + 1);
}

static int get(lua_State *L) {
  const Column *column = column_check(L, 1);
  double value = column->values[check_row(L, 2, column)];
  lua_getiuservalue(L, 1, 1);
  push_cell(L, column, value, lua_gettop(L));
  return 1;
}

static int set(lua_State *L) {
  Column *column = column_check(L, 1);
  column->values[check_row(L, 2, column)] = luaL_optnumber(L, 3, NAN);
  return 0;
}

static int list(lua_State *L) {
  const Column *column = column_check(L, 1);
  lua_settop(L, 1);
  lua_getiuservalue(L, 1, 1);
  lua_createtable(L, (int)column->length, 0);
  for (size_t i = 0; i < column->length; i++) {
    if (isnan(column->values[i]))
      lua_pushlightuserdata(L, NULL); /* null, as lua-cjson spells it */
    else
      push_cell(L, column, column->values[i], 2);
    lua_rawseti(L, 3, (lua_Integer)i + 1);
  }
  return 1;
}

static int labels(lua_State *L) {
  column_check(L, 1);
  lua_getiuservalue(L, 1, 1);
  return 1;
}

static int set_labels(lua_State *L) {
  column_check(L, 1);
  lua_settop(L, 2);
  lua_setiuservalue(L, 1, 1);
  return 1;
}

static int keep_floats(lua_State *L) {
  Column *column = column_check(L, 1);
  for (size_t i = 0; i < column->length && !column->keeps_floats; i++) {
    if (!(fabs(column->values[i]) >= LARGE_AMOUNT && number_is_whole(column->values[i]))) continue;
    lua_geti(L, 2, (lua_Integer)i + 1);
    column->keeps_floats = !lua_isinteger(L, -1);
    lua_pop(L, 1);
  }
  lua_settop(L, 1);
  return 1;
}

static int slice(lua_State *L) {
  const Column *column = column_check(L, 1);
  lua_Integer first = luaL_optinteger(L, 2, 1);
  lua_Integer last = luaL_optinteger(L, 3, (lua_Integer)column->length);
  luaL_argcheck(L, first >= 1 && last >= first - 1 && (size_t)last <= column->length, 2,
                "no such rows");
  Column *part = push_alike(L, (size_t)(last - first + 1));
  memcpy(part->values, column->values + first - 1, part->length * sizeof(double));
  return 1;
}

static int take(lua_State *L) {
  const Column *column = column_check(L, 1), *rows = column_check(L, 2);
  double base = luaL_optnumber(L, 3, 1);
  Column *taken = push_alike(L, rows->length);
  for (size_t i = 0; i < rows->length; i++) {
    double row = rows->values[i] - base;
    taken->values[i] = row >= 0 && row < (double)column->length ? column->values[(size_t)row] : NAN;
  }
  return 1;
}

static int cycle(lua_State *L) {
  const Column *pattern = column_check(L, 1);
  size_t count = (size_t)luaL_checkinteger(L, 2), run = (size_t)luaL_optinteger(L, 3, 1);
  luaL_argcheck(L, count == 0 || (pattern->length > 0 && run > 0), 1, "nothing to repeat");
  column_cycle(push_alike(L, count), pattern, run);
  return 1;
}

static int scatter(lua_State *L) {
  const Column *rows = column_check(L, 1);
  size_t width = (size_t)luaL_len(L, 2);
  size_t first = (size_t)luaL_checkinteger(L, 3) - 1, count = (size_t)luaL_checkinteger(L, 4);
  luaL_argcheck(L, count * width <= rows->length, 4, "no such rows");
  for (size_t i = 0; i < width; i++, lua_pop(L, 1)) {
    lua_geti(L, 2, (lua_Integer)i + 1);
    Column *column = column_check(L, -1);
    luaL_argcheck(L, first + count <= column->length, 3, "no such rows");
    for (size_t row = 0; row < count; row++)
      column->values[first + row] = rows->values[row * width + i];
  }
  return 0;
}

static int paste(lua_State *L) {
  Column *column = column_check(L, 1);
  const Column *part = column_check(L, 3);
  size_t first = check_row(L, 2, column);
  luaL_argcheck(L, first + part->length <= column->length, 3, "too long");
  memmove(column->values + first, part->values, part->length * sizeof(double));
  return 0;
}

static int bytes(lua_State *L) {
  const Column *column = column_check(L, 1);
  lua_pushlstring(L, (const char *)column->values, column->length * sizeof(double));
  return 1;
}

static int set_bytes(lua_State *L) {
  Column *column = column_check(L, 1);
  size_t size = 0;
  const char *source = luaL_checklstring(L, 2, &size);
  luaL_argcheck(L, size == column->length * sizeof(double), 2, "of another length");
  memcpy(column->values, source, size);
  return 0;
}

static int order(lua_State *L) {
  const Column *column = column_check(L, 1);
  bool descending = lua_toboolean(L, 2);
  uint32_t *rows = bind_allocate(L, 2 * column->length, sizeof *rows);
  column_order(column, descending, rows);
  Column *result = push_uninitialised(L, column->length);
  for (size_t i = 0; i < column->length; i++) result->values[i] = rows[i] + 1;
  return 1;
}

static void push_metatable(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"__len", length},
      {"get", get},
      {"set", set},
      {"list", list},
      {"labels", labels},
      {"set_labels", set_labels},
      {"slice", slice},
      {"take", take},
      {"cycle", cycle},
      {"order", order},
      {"scatter", scatter},
      {"paste", paste},
      {"bytes", bytes},
      {"set_bytes", set_bytes},
      {"keep_floats", keep_floats},
      {NULL, NULL},
  };
  bind_class(L, COLUMN, methods);
}

int luaopen_sandbox_column(lua_State *L) {
  static const luaL_Reg functions[] = {{"new", create}, {"from", from}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
