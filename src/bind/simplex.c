/* The linear program behind each step of `solve`. */
#include "numeric/simplex.h"

#include "bind/bind.h"

/* The arguments of `solve`. */
enum { INPUTS = 1, OUTPUTS, COLUMNS };

enum { MOVES_PER_VARIABLE = 30 };

/* Reads a list in a field of the table on top of the stack, and returns its length. */
static size_t read_numbers(lua_State *L, const char *name, double *numbers, size_t most) {
  lua_getfield(L, -1, name);
  size_t count = (size_t)luaL_len(L, -1);
  if (count > most) luaL_error(L, "too many %s", name);
  for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
    lua_geti(L, -1, (lua_Integer)i + 1);
    numbers[i] = lua_tonumber(L, -1);
  }
  lua_pop(L, 1);
  return count;
}

static SimplexVariable *push_variables(lua_State *L, int list, size_t count) {
  SimplexVariable *all = bind_allocate(L, count, sizeof *all);
  for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
    lua_geti(L, list, (lua_Integer)i + 1);
    all[i].value = bind_number_field(L, -1, "value");
    all[i].corner_count = read_numbers(L, "corners", all[i].corners, SIMPLEX_CORNERS);
    read_numbers(L, "slopes", all[i].slopes, SIMPLEX_CORNERS + 1);
  }
  return all;
}

/* Fills a column from the table on top of the stack. */
static void read_column(lua_State *L, SimplexColumn *column, size_t row_count) {
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    size_t row = lua_isinteger(L, -2) ? (size_t)lua_tointeger(L, -2) - 1 : row_count;
    if (row < row_count) simplex_set(column, row, lua_tonumber(L, -1));
  }
}

static void store_inputs(lua_State *L, const SimplexVariable *variables, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (variables[i].input == 0) continue;
    lua_pushnumber(L, variables[i].value);
    lua_seti(L, -2, (lua_Integer)variables[i].input);
  }
}

static int solve(lua_State *L) {
  size_t inputs = (size_t)luaL_len(L, INPUTS), outputs = (size_t)luaL_len(L, OUTPUTS);
  Simplex simplex = {.free_count = inputs, .follower_count = outputs};
  simplex.free = push_variables(L, INPUTS, inputs);
  simplex.followers = push_variables(L, OUTPUTS, outputs);
  simplex.columns = bind_allocate(L, inputs, sizeof *simplex.columns);
  double *rates = bind_allocate(L, inputs, outputs * sizeof *rates);
  for (size_t i = 0; i < inputs; i++, lua_pop(L, 1)) {
    simplex.columns[i].rates = rates + i * outputs;
    lua_geti(L, COLUMNS, (lua_Integer)i + 1);
    read_column(L, &simplex.columns[i], outputs);
  }
  simplex_start(&simplex);
  size_t moves = MOVES_PER_VARIABLE * (inputs + outputs);
  while (moves > 0 && !platform_interrupted && simplex_move(&simplex)) moves--;
  lua_createtable(L, (int)inputs, 0);
  store_inputs(L, simplex.free, inputs);
  store_inputs(L, simplex.followers, outputs);
  return 1;
}

int luaopen_sandbox_simplex(lua_State *L) {
  static const luaL_Reg functions[] = {{"solve", solve}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
