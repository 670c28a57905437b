#include "kernel/story/ink/runner.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "kernel/story/ink/flow.h"
#include "kernel/story/ink/value.h"

/* The stacks are allocated whole, and cost only the pages that a story reaches. */
bool ink_open(InkRunner *runner, const InkProgram *program) {
  *runner = (InkRunner){
      .program = program,
      .most_work = INK_MOST_WORK,
      .globals = memory_zeroed(program->global_count + 1, sizeof(InkValue)),
      .declared = memory_zeroed(program->global_count + 1, sizeof(InkValue)),
      .counters = memory_zeroed(program->counter_count + 1, sizeof(uint32_t)),
      .touched = memory_zeroed(program->counter_count / 64 + 1, sizeof(uint64_t)),
      .values = memory_reserve(INK_MOST_VALUES * sizeof(InkValue)),
      .cells = memory_reserve(INK_MOST_CELLS * sizeof(InkCell)),
      .offered_cells = memory_reserve(INK_MOST_OFFERED_CELLS * sizeof(InkCell)),
      .offers = memory_reserve(INK_MOST_OFFERS * sizeof(InkOffer)),
      .pieces = memory_reserve(INK_MOST_PIECES * sizeof(InkPiece)),
      .heap = memory_reserve(INK_HEAP_BYTES),
  };
  return runner->globals && runner->declared && runner->counters && runner->touched &&
         runner->values && runner->cells && runner->offered_cells && runner->offers &&
         runner->pieces && runner->heap;
}

void ink_close(InkRunner *runner) {
  memory_free(runner->globals);
  memory_free(runner->declared);
  memory_free(runner->counters);
  memory_free(runner->touched);
  memory_free(runner->values);
  memory_free(runner->cells);
  memory_free(runner->offered_cells);
  memory_free(runner->offers);
  memory_free(runner->pieces);
  memory_free(runner->heap);
}

void ink_reset(InkRunner *runner) {
  const InkProgram *program = runner->program;
  memcpy(runner->globals, runner->declared, program->global_count * sizeof(InkValue));
  for (uint32_t at = ink_next_counter(runner, 0); at != INK_NONE;
       at = ink_next_counter(runner, at + 1))
    runner->counters[at] = 0;
  memset(runner->touched, 0, (program->counter_count / 64 + 1) * sizeof(uint64_t));
  runner->halt = INK_RUNNING;
  runner->from = runner->drawn = INK_NONE;
  runner->work_left = runner->most_work;
  runner->is_seeded = false;
  runner->visits_left = runner->named_ending = 0;
  runner->value_count = runner->cell_count = runner->thread_start = 0;
  runner->offer_count = runner->offered_cell_count = runner->piece_count = runner->open_strings = 0;
  runner->heap_used = runner->declared_bytes;
}

void ink_begin(InkRunner *runner, uint32_t place) {
  const InkProgram *program = runner->program;
  for (uint32_t age = 0; age < program->age_count; age++)
    ink_set_counter(runner, program->ages[age].counter, program->ages[age].start);
  ink_divert(runner, place);
}

bool ink_declare(InkRunner *runner) {
  const InkProgram *program = runner->program;
  if (program->declarations == INK_NONE) return true;
  ink_reset(runner);
  ink_begin(runner, program->declarations);
  if (ink_run(runner, INK_MOST_WORK) != INK_ENDED) return false;
  memcpy(runner->declared, runner->globals, program->global_count * sizeof(InkValue));
  runner->declared_bytes = runner->heap_used;
  return true;
}

void ink_choose(InkRunner *runner, uint32_t option) {
  const InkProgram *program = runner->program;
  bool is_draw = runner->halt == INK_AT_CHANCE;
  runner->halt = INK_RUNNING;
  runner->work_left = runner->most_work;
  runner->drawn = is_draw ? option : INK_NONE;
  if (is_draw) return;
  for (uint32_t age = 0; age < program->age_count; age++) {
    uint32_t *counter = &runner->counters[program->ages[age].counter];
    *counter += *counter > 0;
  }
  runner->piece_count = runner->open_strings = 0;
  ink_follow(runner, option);
}

const InkContainer *ink_last_container(const InkRunner *runner) {
  return &runner->program->containers[runner->from != INK_NONE ? runner->from : 0];
}

InkValue ink_whereabouts(const InkRunner *runner) {
  return runner->program->constants[ink_last_container(runner)->name];
}

InkValue ink_stop(InkRunner *runner, InkHalt halt, const char *format, ...) {
  if (runner->halt == INK_RUNNING) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(runner->message, sizeof runner->message, format, arguments);
    va_end(arguments);
    runner->halt = halt;
  }
  return ink_int(0);
}
