/* From the tables that lua/sandbox/kernels/story/ink/flatten.lua makes to an InkProgram. */
#include "bind/kernels/ink.h"
#include "kernel/story/ink/list.h"

/* A field of the table on top of the stack: nil is INK_NONE, and a boolean is 0 or 1. */
static uint32_t number_field(lua_State *L, const char *name) {
  int type = lua_getfield(L, -1, name);
  uint32_t number = type == LUA_TNIL       ? INK_NONE
                    : type == LUA_TBOOLEAN ? (uint32_t)lua_toboolean(L, -1)
                                           : (uint32_t)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return number;
}

/* Pushes the list in a field and returns its length. */
static uint32_t push_list(lua_State *L, int index, const char *name) {
  if (lua_getfield(L, index, name) != LUA_TTABLE) luaL_error(L, "%s: expected a list", name);
  return (uint32_t)lua_rawlen(L, -1);
}

static void push_record(lua_State *L, uint32_t position) {
  if (lua_rawgeti(L, -1, position + 1) != LUA_TTABLE) luaL_error(L, "expected a list of tables");
}

/* A list of records as an array of structures whose members are 32 bits each, in this order. */
#define READ_TABLE(name, count, ...)                                                               \
  do {                                                                                             \
    const char *const fields[] = {__VA_ARGS__};                                                    \
    enum { WIDTH = sizeof fields / sizeof *fields };                                               \
    _Static_assert(sizeof *program->name == WIDTH * sizeof(uint32_t), #name);                      \
    program->name = read_table(L, index, #name, fields, WIDTH, &program->count);                   \
  } while (0)

static void *read_table(lua_State *L, int index, const char *name, const char *const *fields,
                        size_t width, uint32_t *count) {
  *count = push_list(L, index, name);
  uint32_t *numbers = bind_keep(L, index, *count, width * sizeof *numbers);
  for (uint32_t row = 0; row < *count; row++, lua_pop(L, 1)) {
    push_record(L, row);
    for (size_t field = 0; field < width; field++)
      numbers[row * width + field] = number_field(L, fields[field]);
  }
  lua_pop(L, 1);
  return numbers;
}

static void read_tables(lua_State *L, int index, InkProgram *program) {
  READ_TABLE(code, code_count, "opcode", "a", "b", "container");
  READ_TABLE(containers, container_count, "parent", "last_inside", "visits", "age", "mark", "error",
             "hang", "ending", "name", "is_first", "counts_start_only");
  READ_TABLE(places, place_count, "address", "container", "is_at_start", "subject", "name");
  READ_TABLE(choices, choice_count, "place", "flags", "once", "open", "taken");
  READ_TABLE(counters, counter_count, "cap", "period");
  READ_TABLE(ages, age_count, "counter", "start");
  READ_TABLE(shuffles, shuffle_count, "size", "dealt", "salt");
  READ_TABLE(items, item_count, "origin", "name", "value");
  READ_TABLE(globals, global_count, "variable");
  READ_TABLE(variables, variable_count, "global", "knob");
}

static void read_bits(lua_State *L, int record, const char *name, uint64_t *bits, uint32_t limit) {
  for (uint32_t at = 0, count = push_list(L, record, name); at < count; at++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, at + 1);
    lua_Integer position = lua_tointeger(L, -1);
    if (position < 0 || position >= limit) luaL_error(L, "%s: out of range", name);
    ink_set_bit(bits, (uint32_t)position);
  }
  lua_pop(L, 1);
}

/* The record on top of the stack. Its string stays Lua's, in the table at `index`. */
static InkValue read_constant(lua_State *L, int index, const InkProgram *program) {
  static const char *const types[] = {"void",   "bool", "int",    "float",
                                      "string", "list", "target", NULL};
  int record = lua_gettop(L);
  lua_getfield(L, record, "type");
  InkValue value = {.type = luaL_checkoption(L, -1, NULL, types)};
  lua_getfield(L, record, "value");
  size_t length = 0;
  if (value.type == INK_STRING) {
    luaL_checktype(L, -1, LUA_TSTRING);
    value.chars = lua_tolstring(L, -1, &length);
    value.id = (uint32_t)length;
  } else if (value.type == INK_LIST) {
    uint64_t *bits = bind_keep(L, index, ink_list_words(program), sizeof *bits);
    read_bits(L, record, "items", bits, program->item_count);
    read_bits(L, record, "origins", bits + ink_item_words(program), program->origin_count);
    value.bits = bits;
  } else if (value.type == INK_TARGET) {
    value.id = (uint32_t)lua_tointeger(L, -1);
  } else {
    value.number = lua_tonumber(L, -1) + 0.0;
  }
  lua_pop(L, 2);
  return value;
}

static void read_constants(lua_State *L, int index, InkProgram *program) {
  program->constant_count = push_list(L, index, "constants");
  InkValue *constants = bind_keep(L, index, program->constant_count, sizeof *constants);
  for (uint32_t at = 0; at < program->constant_count; at++, lua_pop(L, 1)) {
    push_record(L, at);
    constants[at] = read_constant(L, index, program);
  }
  program->constants = constants;
  lua_pop(L, 1);
}

InkProgram ink_check_program(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TTABLE);
  lua_pushvalue(L, index);
  InkProgram program = {
      .origin_count = (uint32_t)bind_integer_field(L, index, "origin_count"),
      .temp_count = (uint32_t)bind_integer_field(L, index, "temp_count"),
      .knob_count = (uint32_t)bind_integer_field(L, index, "knob_count"),
      .mark_count = (uint32_t)bind_integer_field(L, index, "mark_count"),
      .declarations = number_field(L, "declarations"),
      .start = number_field(L, "start"),
      .is_csharp = number_field(L, "is_csharp") == 1,
      .entries = number_field(L, "entries"),
      .visits = number_field(L, "visits"),
  };
  program.has_entries = program.entries != INK_NONE;
  lua_pop(L, 1);
  read_tables(L, index, &program);
  read_constants(L, index, &program);
  const char *flaw = ink_program_flaw(&program);
  if (flaw) luaL_error(L, "the flattened story has a flaw in its %s", flaw);
  return program;
}
