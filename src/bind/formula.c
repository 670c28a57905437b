/* The calculator of a workbook's formulas, for lua/sandbox/input/book/formula. */
#include "bind/kernel.h"
#include "kernel/formula/functions.h"

enum { PROGRAM = 1, KERNEL, OWNER, TEXT_BUDGET = 256 << 20 };

static void release(void *calculator) {
  calculator_release(calculator);
}

/* A field of the program that lists whole numbers, as an array of structures of `size` bytes. */
static void *read_list(lua_State *L, const char *name, size_t size, uint32_t *count) {
  lua_getfield(L, PROGRAM, name);
  size_t length = lua_rawlen(L, -1);
  uint32_t *numbers = bind_keep(L, OWNER, length, sizeof *numbers);
  for (size_t i = 0; i < length; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    numbers[i] = (uint32_t)lua_tointeger(L, -1);
  }
  lua_pop(L, 1);
  if (count) *count = (uint32_t)(length * sizeof *numbers / size);
  return numbers;
}

/* The constant on top of the stack. A text takes the next place after `*texts`. */
static Value read_constant(lua_State *L, Calculator *calculator, uint32_t *texts) {
  if (lua_type(L, -1) == LUA_TNUMBER) return value_checked(lua_tonumber(L, -1));
  if (lua_isboolean(L, -1)) return value_boolean(lua_toboolean(L, -1));
  if (lua_istable(L, -1))
    return value_make((ValueKind)bind_integer_field(L, -1, "kind"),
                      (uint32_t)bind_integer_field(L, -1, "detail"));
  Span text = {NULL, 0};
  text.bytes = lua_tolstring(L, -1, &text.length);
  if (!calculator_append(calculator, ++*texts, text)) bind_out_of_memory(L);
  return value_make(VALUE_TEXT, *texts);
}

static void read_values(lua_State *L, Calculator *calculator) {
  size_t count = (size_t)bind_integer_field(L, PROGRAM, "value_count");
  uint32_t texts = (uint32_t)bind_integer_field(L, PROGRAM, "room_count");
  calculator->values = bind_keep(L, OWNER, count, sizeof(Value));
  for (size_t i = 0; i < count; i++) calculator->values[i] = value_empty();

  lua_getfield(L, PROGRAM, "constants");
  size_t text_count = texts + 1;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) text_count += lua_type(L, -1) == LUA_TSTRING;
  calculator->texts = bind_keep(L, OWNER, text_count, sizeof(Text));
  calculator->text_count = text_count;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
    calculator->values[lua_tointeger(L, -2)] = read_constant(L, calculator, &texts);
  lua_pop(L, 1);
}

static int create(lua_State *L) {
  lua_settop(L, PROGRAM);
  Kernel *kernel = kernel_push(L, (Kernel){.run = calculator_run, .release = release});
  lua_newtable(L);
  lua_pushvalue(L, OWNER);
  lua_setiuservalue(L, KERNEL, 1);
  Calculator *calculator = kernel->data = bind_keep(L, OWNER, 1, sizeof *calculator);

  calculator->budget = TEXT_BUDGET;
  calculator->code = read_list(L, "code", sizeof(Instruction), NULL);
  calculator->operands = read_list(L, "operands", sizeof(uint32_t), NULL);
  calculator->areas = read_list(L, "areas", sizeof(Area), NULL);
  calculator->dependents = read_list(L, "dependents", sizeof(uint32_t), NULL);
  calculator->metric_places = read_list(L, "output_places", sizeof(uint32_t), NULL);
  calculator->metric_nodes = read_list(L, "output_nodes", sizeof(uint32_t), NULL);
  calculator->nodes = read_list(L, "nodes", sizeof(Node), &calculator->node_count);
  calculator->node_count--;
  calculator->input_count = (uint32_t)bind_integer_field(L, PROGRAM, "input_count");
  calculator->marks = bind_keep(L, OWNER, calculator->node_count / 64 + 1, sizeof(uint64_t));
  calculator->changed = bind_keep(L, OWNER, calculator->input_count + 1, sizeof(uint32_t));
  calculator->planned = bind_keep(L, OWNER, calculator->input_count + 1, sizeof(uint32_t));
  calculator->plan = bind_keep(L, OWNER, calculator->node_count, sizeof(Stretch));
  read_values(L, calculator);
  calculator_start(calculator);
  lua_settop(L, KERNEL);
  return 1;
}

static Calculator *check_calculator(lua_State *L) {
  return kernel_check(L, 1, calculator_run);
}

static int set(lua_State *L) {
  Calculator *calculator = check_calculator(L);
  lua_Integer input = luaL_checkinteger(L, 2);
  luaL_argcheck(L, input >= 0 && input < calculator->input_count, 2, "no such input");
  Value value = lua_isnil(L, 3) ? calculator->values[luaL_checkinteger(L, 4)]
                                : value_checked(luaL_checknumber(L, 3));
  calculator_set(calculator, (uint32_t)input, value);
  return 0;
}

static int roll(lua_State *L) {
  calculator_roll(check_calculator(L), rng_stream((uint64_t)luaL_checkinteger(L, 2), 1));
  return 0;
}

static int get(lua_State *L) {
  Calculator *calculator = check_calculator(L);
  calculator_update(calculator);
  if (calculator->is_out_of_memory) return bind_out_of_memory(L);
  Value value = calculator->values[luaL_checkinteger(L, 2)];
  ValueKind kind = value_kind(value);
  if (kind == VALUE_NUMBER) {
    bind_push_number(L, value);
  } else if (kind == VALUE_TEXT) {
    Span text = calculator_text(calculator, value);
    lua_pushlstring(L, text.bytes, text.length);
  } else if (kind == VALUE_BOOLEAN) {
    lua_pushboolean(L, value_detail(value) != 0);
  } else {
    lua_pushstring(L, kind == VALUE_ERROR ? value_errors[value_detail(value)] : NULL);
  }
  lua_pushboolean(L, kind == VALUE_ERROR);
  return 2;
}

/* What the compiler must know */

static void push_functions(lua_State *L) {
  static const char *const GIVES[] = {"value", "text", "area", "chance"};
  lua_newtable(L);
  for (int family = 0; family < FAMILY_COUNT; family++) {
    const Function *functions = formula_families[family];
    for (int i = 0; functions[i].name; i++) {
      lua_createtable(L, 0, 4);
      bind_set_integer(L, "operation", OP_CALL + family * FAMILY_SIZE + i);
      bind_set_integer(L, "shortcut", functions[i].shortcut);
      bind_set_integer(L, "variant", functions[i].variant);
      bind_set_integer(L, "fewest", (lua_Integer)functions[i].fewest);
      lua_pushstring(L, functions[i].signature);
      lua_setfield(L, -2, "signature");
      lua_pushstring(L, GIVES[functions[i].gives]);
      lua_setfield(L, -2, "gives");
      lua_setfield(L, -2, functions[i].name);
    }
  }
}

static void push_numbered(lua_State *L, const char *const *names, size_t count) {
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) bind_set_integer(L, names[i], (lua_Integer)i);
}

int luaopen_sandbox_formula(lua_State *L) {
  static const char *const OPERATORS[] = {"copy", "+", "-",  "*", "/",  "^", "=",
                                          "<>",   "<", "<=", ">", ">=", "IF"};
  static const luaL_Reg functions[] = {
      {"calculator", create}, {"set", set}, {"roll", roll}, {"get", get}, {NULL, NULL}};
  luaL_newlib(L, functions);
  push_functions(L);
  lua_setfield(L, -2, "functions");
  push_numbered(L, OPERATORS, OP_IF + 1);
  lua_setfield(L, -2, "operators");
  push_numbered(L, value_errors, ERR_NA + 1);
  lua_setfield(L, -2, "errors");
  bind_set_integer(L, "error_kind", VALUE_ERROR);
  bind_set_integer(L, "area_kind", VALUE_AREA);
  bind_set_integer(L, "is_reference", IS_REFERENCE);
  bind_set_integer(L, "most_arguments", MOST_ARGUMENTS);
  return 1;
}
