/* The ink machine, for lua/sandbox/kernels/story/ink. */
#include "bind/kernels/ink.h"

#include <math.h>
#include <string.h>

#include "kernel/story/ink/chance.h"
#include "kernel/story/ink/number.h"
#include "kernel/story/ink/value.h"
#include "kernel/story/walk.h"

static void push_text(lua_State *L, InkRunner *runner, InkValue value) {
  InkValue text = ink_text(runner, value);
  lua_pushlstring(L, text.chars, text.id);
}

/* A list or a divert target goes as the text that the story would print. */
static void push_value(lua_State *L, InkRunner *runner, InkValue value) {
  if (value.type == INK_VOID)
    lua_pushnil(L);
  else if (value.type == INK_BOOL)
    lua_pushboolean(L, value.number != 0);
  else if (ink_is_number(value))
    bind_push_number(L, value.number);
  else
    push_text(L, runner, value);
}

static InkValue to_value(lua_State *L, InkRunner *runner) {
  size_t length = 0;
  if (lua_type(L, -1) == LUA_TBOOLEAN) return ink_bool(lua_toboolean(L, -1));
  if (lua_type(L, -1) == LUA_TNUMBER) {
    InkValue value = ink_number(lua_tonumber(L, -1));
    if (runner->program->is_csharp && !lua_isinteger(L, -1)) value.type = INK_FLOAT;
    if (!isnan(value.number)) return value;
    return ink_stop(runner, INK_FAULTED, "an EXTERNAL function's result is no number");
  }
  const char *chars = lua_tolstring(L, -1, &length);
  return chars ? ink_copy_string(runner, chars, length) : (InkValue){.type = INK_VOID};
}

typedef struct {
  InkRunner *runner;
  uint32_t id, count;
  const InkValue *arguments;
  InkValue result;
} ExternalCall;

/* A function that turns out to use math.random becomes a draw, which seeds its stream. */
static int perform_external(lua_State *L) {
  ExternalCall *call = lua_touserdata(L, 1);
  Rng *stream = rng_push(L), fresh = rng_stream(call->runner->drawn, 0);
  lua_getfield(L, 2, "machine");
  lua_getiuservalue(L, -1, 1);
  lua_getfield(L, -1, "externals");
  lua_rawgeti(L, -1, call->id + 1);
  luaL_checkstack(L, (int)call->count + LUA_MINSTACK, "too many arguments");
  for (uint32_t at = 0; at < call->count; at++) push_value(L, call->runner, call->arguments[at]);
  *stream = fresh;
  lua_call(L, (int)call->count, 1);
  call->result = to_value(L, call->runner);
  if (memcmp(stream, &fresh, sizeof fresh) != 0) ink_draw(call->runner, INK_NONE);
  return 0;
}

static InkValue call_external(InkRunner *runner, uint32_t id, const InkValue *arguments,
                              uint32_t count) {
  enum { COST_IN_BYTES = 1000 };
  ExternalCall call = {runner, id, count, arguments, {0}};
  if (kernel_call(runner->host, perform_external, &call) != BATCH_DONE)
    runner->halt = INK_HOST_FAILED;
  ink_spend(runner, COST_IN_BYTES);
  return call.result;
}

/* The declarations run before any case, with a log that wants nothing and no EXTERNAL functions. */
static bool declare(lua_State *L, InkMachine *machine) {
  const InkProgram *program = &machine->program;
  bool *unwanted = bind_allocate(L, (size_t)program->mark_count + program->variable_count, 1);
  StoryLog log = {.marks = unwanted, .variables = unwanted};
  machine->runner.knobs = bind_allocate(L, program->knob_count, sizeof(double));
  machine->runner.log = &log;
  bool is_declared = ink_declare(&machine->runner);
  machine->runner.log = NULL;
  machine->runner.external = call_external;
  lua_pop(L, 2);
  return is_declared;
}

static int create_machine(lua_State *L) {
  InkProgram program = ink_check_program(L, 1);
  lua_Integer most_work = luaL_optinteger(L, 2, INK_MOST_WORK);
  StoryMachine *pushed = story_machine_push(L, &ink_rules);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  /* Lua cannot see the machine's memory, and would let discarded stories pile up. */
  lua_gc(L, LUA_GCSTEP, INK_HEAP_BYTES >> 10);
  pushed->self = ink_create_machine(&program);
  if (!pushed->self) return bind_out_of_memory(L);
  InkMachine *machine = pushed->self;
  if (!declare(L, machine)) return 0;
  if (most_work < INK_MOST_WORK) machine->runner.most_work = most_work;
  return 1;
}

typedef struct {
  Story *story;
  InkMachine *machine;
  uint32_t option; /* INK_NONE to start */
  StoryStop stop;
} Step;

static BatchStatus render(void *data, Batch *batch) {
  Step *step = data;
  Story *story = step->story;
  story_enter_case(story, batch, 0);
  story_listen(story, true);
  step->machine->runner.renders = true;
  step->stop = step->option == INK_NONE ? ink_rules.start(step->machine, &story->log)
                                        : ink_rules.take(step->machine, step->option, &story->log);
  step->machine->runner.renders = false;
  return step->stop.kind == STORY_FAILED ? story_failure(story) : BATCH_DONE;
}

static BatchStatus run_step(void *step, Batch *batch) {
  return story_occupy(((Step *)step)->story, batch, render, step);
}

static void set_pieces(lua_State *L, InkRunner *runner) {
  static const char *const kinds[] = {"text", "text", "newline", "glue", "string", "tag", "/tag"};
  lua_createtable(L, (int)runner->piece_count, 0);
  for (uint32_t at = 0; at < runner->piece_count; at++) {
    lua_createtable(L, 0, 2);
    lua_pushstring(L, kinds[runner->pieces[at].kind]);
    lua_setfield(L, -2, "kind");
    push_text(L, runner, runner->pieces[at].text);
    lua_setfield(L, -2, "text");
    lua_rawseti(L, -2, at + 1);
  }
  lua_setfield(L, -2, "pieces");
}

static void set_offers(lua_State *L, InkRunner *runner) {
  lua_createtable(L, (int)runner->offer_count, 0);
  for (uint32_t at = 0; at < runner->offer_count; at++) {
    push_text(L, runner, runner->offers[at].start_text);
    push_text(L, runner, runner->offers[at].own_text);
    lua_concat(L, 2);
    lua_rawseti(L, -2, at + 1);
  }
  lua_setfield(L, -2, "offers");
}

static void set_marks(lua_State *L, const StoryLog *log) {
  lua_newtable(L);
  for (const StoryEvent *event = log->events; event < log->events + log->count; event++) {
    if (event->kind != STORY_MARKED) continue;
    lua_pushboolean(L, true);
    lua_rawseti(L, -2, event->id);
  }
  lua_setfield(L, -2, "marks");
}

static void set_globals(lua_State *L, InkRunner *runner) {
  lua_createtable(L, (int)runner->program->global_count, 0);
  for (uint32_t at = 0; at < runner->program->global_count; at++) {
    push_value(L, runner, runner->globals[at]);
    lua_rawseti(L, -2, at + 1);
  }
  lua_setfield(L, -2, "globals");
}

static void push_stop(lua_State *L, InkRunner *runner, StoryStop stop) {
  lua_newtable(L);
  push_text(L, runner, ink_whereabouts(runner));
  lua_setfield(L, -2, "where");
  bind_set_integer(L, "address", runner->address);
  bind_set_integer(L, "container", ink_last_container(runner) - runner->program->containers);
  set_globals(L, runner);
  if (stop.kind == STORY_CHANCE) {
    bind_set_integer(L, "draw", stop.count);
    return;
  }
  if (stop.kind == STORY_END) bind_set_integer(L, "outcome", stop.outcome);
  if (stop.kind == STORY_CHOICE) set_offers(L, runner);
  if (runner->halt == INK_FAULTED || runner->halt == INK_RAN_AWAY) {
    lua_pushstring(L, runner->message);
    lua_setfield(L, -2, "problem");
  }
  set_pieces(L, runner);
}

static int take_step(lua_State *L) {
  Step step = {.story = kernel_check(L, 1, story_run)};
  luaL_argcheck(L, step.story->machine.rules == &ink_rules, 1, "not an ink story");
  step.machine = step.story->machine.self;
  InkRunner *runner = &step.machine->runner;
  step.option = (uint32_t)(luaL_optinteger(L, 3, 0) - 1);
  bool is_waiting = runner->halt == INK_AT_CHOICE || runner->halt == INK_AT_CHANCE;
  luaL_argcheck(L, step.option == INK_NONE || (is_waiting && step.option < runner->option_count), 3,
                "no such option");
  story_perform(L, 1, 2, run_step, &step);
  push_stop(L, runner, step.stop);
  set_marks(L, &step.story->log);
  return 1;
}

static int draw(lua_State *L) {
  Rng rng = rng_stream((uint64_t)luaL_checkinteger(L, 1), (uint64_t)luaL_checkinteger(L, 2));
  lua_pushinteger(L, rng_int(&rng, 1, luaL_checkinteger(L, 3)));
  return 1;
}

int luaopen_sandbox_ink(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"machine", create_machine}, {"step", take_step}, {"draw", draw}, {NULL, NULL}};
  luaL_newlib(L, functions);
  lua_createtable(L, 0, INK_OPERATION_COUNT);
  for (int op = 0; op < INK_OPERATION_COUNT; op++) bind_set_integer(L, ink_operation_name(op), op);
  lua_setfield(L, -2, "opcodes");
  return 1;
}
