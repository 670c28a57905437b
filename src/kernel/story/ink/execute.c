/* The runner's inner loop: what each instruction does. */
#include "base/arithmetic.h"
#include "kernel/story/ink/calls.h"
#include "kernel/story/ink/chance.h"
#include "kernel/story/ink/flow.h"
#include "kernel/story/ink/list.h"
#include "kernel/story/ink/number.h"
#include "kernel/story/ink/output.h"
#include "kernel/story/ink/value.h"

static const InkValue NOTHING = {.type = INK_VOID};

static uint32_t destination(InkRunner *runner, const InkInstruction *it) {
  return it->a != INK_NONE ? it->a : ink_place_of(runner, ink_pop(runner));
}

static void call(InkRunner *runner, const InkInstruction *it) {
  uint32_t place = destination(runner, it);
  ink_push_frame(runner, it->op == INK_CALL ? INK_FUNCTION_CELL : INK_TUNNEL_CELL);
  ink_divert(runner, place);
}

static void leave_function(InkRunner *runner) {
  if (!ink_pop_frame(runner, INK_FUNCTION_CELL))
    ink_stop(runner, INK_FAULTED, "`~ return` is reached outside a function");
}

static void leave_tunnel(InkRunner *runner) {
  InkValue onwards = ink_pop(runner);
  if (!ink_pop_frame(runner, INK_TUNNEL_CELL))
    ink_stop(runner, INK_FAULTED, "`->->` is reached outside a tunnel");
  else if (onwards.type != INK_VOID)
    ink_divert(runner, ink_place_of(runner, onwards));
}

static void run_out(InkRunner *runner, const InkInstruction *it) {
  if (ink_pop_frame(runner, INK_FUNCTION_CELL)) {
    ink_push(runner, NOTHING);
  } else if (!ink_finish_thread(runner)) {
    runner->halt = INK_RAN_OUT;
    story_mark(runner->log, it->a);
    if (it->b != INK_NONE) story_mark(runner->log, it->b);
  }
}

static void call_external(InkRunner *runner, uint32_t id, uint32_t count) {
  if (count > runner->value_count || !runner->external) {
    ink_stop(runner, INK_FAULTED, "an EXTERNAL function cannot be called here");
    return;
  }
  InkValue result =
      runner->external(runner, id, runner->values + runner->value_count - count, count);
  if (runner->halt != INK_RUNNING) return;
  runner->value_count -= count;
  ink_push(runner, result);
}

static void write_text(InkRunner *runner, const InkInstruction *it) {
  if (it->b != INK_NONE) story_mark(runner->log, it->b);
  if (ink_wants_text(runner)) ink_write(runner, runner->program->constants[it->a]);
}

static void write_sign(InkRunner *runner, InkPieceKind kind) {
  if (ink_wants_text(runner)) ink_write_sign(runner, kind);
}

static void write_value(InkRunner *runner) {
  InkValue value = runner->value_count > 0 ? ink_pop(runner) : NOTHING;
  if (value.type != INK_VOID && ink_wants_text(runner)) ink_write(runner, ink_text(runner, value));
}

static bool gathers_string(const InkRunner *runner, const InkInstruction *it) {
  return !it->a || runner->renders;
}

static void duplicate(InkRunner *runner) {
  InkValue value = ink_pop(runner);
  ink_push(runner, value);
  ink_push(runner, value);
}

static void count_target(InkRunner *runner, InkOp op) {
  const InkProgram *program = runner->program;
  uint32_t place = ink_place_of(runner, ink_pop(runner)), counter = INK_NONE;
  if (place != INK_NONE && program->places[place].subject != INK_NONE) {
    const InkContainer *subject = &program->containers[program->places[place].subject];
    counter = op == INK_READ_COUNT ? subject->visits : subject->age;
  }
  double count = counter != INK_NONE ? runner->counters[counter] : 0;
  ink_push(runner, ink_int(count - (op == INK_TURNS_SINCE)));
}

static void mark_gate(InkRunner *runner, const InkInstruction *it) {
  InkValue result = ink_pop(runner);
  story_mark(runner->log, it->a);
  if (it->b != INK_NONE && ink_is_true(runner, result)) story_mark(runner->log, it->b);
  ink_push(runner, result);
}

static void operate(InkRunner *runner, const InkInstruction *it) {
  InkOp op = it->op;
  runner->difference = it->b;
  InkValue last = ink_pop(runner);
  if (op >= INK_ADD) {
    ink_push(runner, ink_binary(runner, op, ink_pop(runner), last));
  } else if (op == INK_LIST_FROM_INT) {
    ink_push(runner, ink_list_from_int(runner, ink_pop(runner), last));
  } else if (op == INK_LIST_RANGE) {
    InkValue low = ink_pop(runner);
    ink_push(runner, ink_list_range(runner, ink_pop(runner), low, last));
  } else {
    ink_push(runner, ink_unary(runner, op, last));
  }
}

/* `from` is the container of the instruction before this one. */
static inline void execute(InkRunner *runner, const InkInstruction *it, uint32_t from) {
  const InkProgram *program = runner->program;
  /* clang-format off */
  switch (it->op) {
  case INK_ENTER: ink_visit(runner, &program->containers[it->a]); runner->from = from; break;
  case INK_MARK: story_mark(runner->log, it->a); runner->from = from; break;
  case INK_BEGIN: runner->from = INK_NONE; ink_divert(runner, it->a); break;
  case INK_SKIP: if (!runner->renders) runner->address = it->a; break;
  case INK_JUMP: ink_divert(runner, destination(runner, it)); break;
  case INK_JUMP_IF: if (ink_is_true(runner, ink_pop(runner))) ink_divert(runner, it->a); break;
  case INK_CALL:
  case INK_TUNNEL: call(runner, it); break;
  case INK_THREAD: ink_push_thread(runner, it->a); break;
  case INK_RETURN: leave_function(runner); break;
  case INK_TUNNEL_RETURN: leave_tunnel(runner); break;
  case INK_DONE: if (!ink_finish_thread(runner)) ink_end(runner, it->a); break;
  case INK_END: ink_end(runner, it->a); break;
  case INK_NAME_ENDING: runner->named_ending = it->a; break;
  case INK_RUN_OUT: run_out(runner, it); break;
  case INK_CHOICE: ink_offer(runner, it->a, from); break;
  case INK_EXTERNAL: call_external(runner, it->a, it->b); break;

  case INK_TEXT: write_text(runner, it); break;
  case INK_GLUE: write_sign(runner, INK_GLUE_PIECE); break;
  case INK_TAG_BEGIN: write_sign(runner, INK_TAG_PIECE); break;
  case INK_TAG_END: write_sign(runner, INK_TAG_END_PIECE); break;
  case INK_OUT: write_value(runner); break;
  case INK_STRING_BEGIN:
    if (gathers_string(runner, it)) ink_write_sign(runner, INK_STRING_PIECE);
    break;
  case INK_STRING_END:
    ink_push(runner, gathers_string(runner, it) ? ink_close_string(runner) : NOTHING);
    break;

  case INK_PUSH: ink_push(runner, program->constants[it->a]); break;
  case INK_POP: ink_pop(runner); break;
  case INK_DUPLICATE: duplicate(runner); break;
  case INK_GET_GLOBAL: ink_push(runner, runner->globals[it->a]); break;
  case INK_SET_GLOBAL: ink_set_global(runner, it->a, ink_pop(runner)); break;
  case INK_REFER_GLOBAL:
    ink_push(runner, (InkValue){.type = INK_GLOBAL_REFERENCE, .id = it->a});
    break;
  case INK_NEW_TEMP: ink_new_temp(runner, it->a, ink_pop(runner)); break;
  case INK_GET_TEMP: ink_push(runner, ink_get_temp(runner, it->a)); break;
  case INK_SET_TEMP: ink_set_temp(runner, it->a, ink_pop(runner)); break;
  case INK_REFER_TEMP: ink_push(runner, ink_refer_temp(runner, it->a)); break;

  case INK_COUNTER: ink_push(runner, ink_int((double)runner->counters[it->a] - it->b)); break;
  case INK_READ_COUNT:
  case INK_TURNS_SINCE: count_target(runner, it->op); break;
  case INK_CHOICE_COUNT: ink_push(runner, ink_int(runner->offer_count)); break;
  case INK_KNOB: ink_push(runner, ink_number(runner->knobs[it->a])); break;
  case INK_GATE: mark_gate(runner, it); break;

  case INK_PICK: ink_pick(runner, it->a, it->b); break;
  case INK_SHUFFLE: ink_shuffle(runner, &program->shuffles[it->a]); break;
  case INK_RANDOM: ink_random(runner); break;
  case INK_LIST_RANDOM: ink_list_random(runner); break;
  case INK_SEED_RANDOM: ink_seed_random(runner); break;
  default: operate(runner, it);
  }
  /* clang-format on */
}

InkHalt ink_run(InkRunner *runner, int64_t work) {
  const InkInstruction *code = runner->program->code;
  int64_t until = greater(runner->work_left - work, 0);
  for (; runner->halt == INK_RUNNING && runner->work_left > until; runner->work_left--) {
    const InkInstruction *it = &code[runner->address++];
    uint32_t from = runner->from;
    runner->from = it->container;
    execute(runner, it, from);
  }
  return runner->halt;
}
