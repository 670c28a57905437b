#include "kernel/story/ink/machine.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "kernel/story/ink/calls.h"
#include "kernel/story/ink/state.h"
#include "kernel/story/ink/value.h"

/* What is not an instruction, in instructions that take as long. */
enum { WORK_OF_A_STOP = 8, WORK_OF_A_STATE = 40 };

/* A loop that never repeats a state runs to the limit: thousands of plays into one would hang. */
static const int64_t MOST_WASTED_WORK = 20 * (int64_t)INK_MOST_WORK;

static StoryStop ending(uint32_t outcome) {
  return (StoryStop){.kind = STORY_END, .outcome = outcome};
}

static StoryStop give_up_on_play(InkMachine *machine) {
  const InkRunner *runner = &machine->runner;
  int64_t spent = runner->most_work - runner->work_left;
  if (spent > INK_MOST_WORK / 100) machine->wasted_work += spent;
  bool has_budget = runner->most_work < INK_MOST_WORK; /* which keeps the plays few */
  if (has_budget || machine->wasted_work <= MOST_WASTED_WORK) return ending(STORY_STEP_CAP);
  InkValue place = ink_whereabouts(runner);
  batch_stop(runner->host, BATCH_FAILED, "in %.*s, %s, and too many plays get there to go on",
             (int)place.id, place.chars, runner->message);
  return (StoryStop){.kind = STORY_FAILED};
}

static StoryStop describe_stop(InkMachine *machine) {
  const InkRunner *runner = &machine->runner;
  switch (runner->halt) {
  case INK_AT_CHOICE:
    for (uint32_t at = 0; at < runner->offer_count; at++)
      machine->marks[at] = machine->program.choices[runner->offers[at].choice].taken;
    return (StoryStop){.kind = STORY_CHOICE, .count = runner->offer_count, .marks = machine->marks};
  case INK_AT_CHANCE:
    return (StoryStop){.kind = STORY_CHANCE, .count = runner->option_count};
  case INK_ENDED:
    return ending(runner->ending);
  case INK_RAN_OUT:
    return ending(STORY_DEAD_END);
  case INK_FAULTED:
    story_mark(runner->log, ink_last_container(runner)->error);
    return ending(INK_ERROR_OUTCOME);
  case INK_RAN_AWAY:
    story_mark(runner->log, ink_last_container(runner)->hang);
    return give_up_on_play(machine);
  default:
    return (StoryStop){.kind = STORY_FAILED};
  }
}

/* Saves every slot, but counts only as far as the story can tell them apart. */
static size_t save_all(InkMachine *machine) {
  memset(machine->live, 0xff, ink_slot_words(&machine->program) * sizeof(uint64_t));
  return ink_save(&machine->runner, machine->live, machine->state);
}

static uint32_t call_depth(InkRunner *runner) {
  const InkCell *frame = ink_frame(runner);
  return frame ? (uint32_t)(frame - runner->cells) + 1 : runner->thread_start;
}

/* A loop may be noticed anywhere on its way round. So that all plays name one place, this goes
 * round a little more, and halts at the first of the outermost containers that it passes. */
static void stop_loop(InkMachine *machine, const char *message) {
  enum { STEPS = 4096 };
  InkRunner *runner = &machine->runner;
  int64_t work_left = runner->work_left;
  uint64_t least = UINT64_MAX;
  uint32_t container = runner->from, address = runner->address;
  for (uint32_t step = 0; step < STEPS; step++) {
    if (runner->halt == INK_AT_CHANCE) ink_choose(runner, rng_mix(step) % runner->option_count);
    if (runner->halt != INK_RUNNING) break;
    uint32_t at = runner->program->code[runner->address].container;
    uint64_t rank = (uint64_t)call_depth(runner) << 32 | at;
    if (rank < least) {
      least = rank;
      container = at;
      address = runner->address + 1;
    }
    runner->work_left = 1;
    ink_run(runner, 1);
    machine->work++;
  }
  if (runner->halt == INK_HOST_FAILED) return;
  runner->halt = INK_RUNNING;
  runner->from = container;
  runner->address = address;
  runner->work_left = work_left;
  ink_stop(runner, INK_RAN_AWAY, "%s", message);
}

/* Most endless loops come back to the very same state. Brent's method notices that among the states
 * after each slice of work, long before the runner's own limit. A slice grows with the state, so
 * that looking never costs more than running. The first goes by the call stack, which is most of a
 * large state: a story that leaves tunnels by diverts piles up thousands of frames. */
static StoryStop run(InkMachine *machine) {
  enum { LEAST_SLICE = 1024, WORK_FOR_A_CELL = 64 };
  InkRunner *runner = &machine->runner;
  uint64_t noted = 0;
  int64_t work = LEAST_SLICE + WORK_FOR_A_CELL * (int64_t)runner->cell_count;
  for (uint32_t slice = 1; ink_run(runner, work) == INK_RUNNING && runner->work_left > 0; slice++) {
    size_t size = save_all(machine);
    uint64_t hash = hash_bytes(machine->state, size);
    if (size > 0 && slice > 1 && hash == noted) break;
    if ((slice & (slice - 1)) == 0) noted = hash;
    work = size > 0 ? LEAST_SLICE + 4 * (int64_t)size : INK_MOST_WORK;
  }
  machine->work += WORK_OF_A_STOP + runner->most_work - runner->work_left;
  machine->draws = runner->halt == INK_AT_CHANCE ? machine->draws + 1 : 0;
  bool may_yet_end = runner->work_left <= 0 && runner->most_work < INK_MOST_WORK;
  if (runner->halt == INK_RUNNING)
    stop_loop(machine,
              may_yet_end ? "the story runs without a choice for longer than the option work allows"
                          : "the story loops without offering a choice");
  /* The analyses would stop at as many draws, but could not say where. */
  if (machine->draws > STORY_MOST_DRAWS)
    stop_loop(machine, "chance is drawn again and again without a choice");
  return describe_stop(machine);
}

static void tune(void *self, const double *knobs, Batch *batch) {
  InkMachine *machine = self;
  machine->runner.knobs = knobs;
  machine->runner.host = batch;
  machine->work = machine->wasted_work = 0;
}

static StoryStop start(void *self, StoryLog *log) {
  InkMachine *machine = self;
  InkRunner *runner = &machine->runner;
  runner->log = log;
  ink_reset(runner);
  for (uint32_t variable = 0; variable < machine->program.variable_count; variable++) {
    InkVariable it = machine->program.variables[variable];
    InkValue *value = &runner->globals[it.global];
    if (it.knob == INK_NONE) *value = (InkValue){.type = INK_VOID};
    if (!ink_is_number(*value)) continue;
    value->number = runner->knobs[it.knob] + 0.0;
    story_change(log, variable, value->number);
  }
  if (machine->program.has_entries)
    runner->visits_left = (uint32_t)runner->knobs[machine->program.visits];
  machine->draws = 0;
  ink_begin(runner, machine->program.start);
  return run(machine);
}

/* Saving and restoring copies the strings and lists that are still held, and drops the rest. */
static void tidy_heap(InkMachine *machine) {
  InkRunner *runner = &machine->runner;
  if (runner->heap_used - runner->declared_bytes < INK_HEAP_BYTES / 4) return;
  if (ink_save(runner, NULL, machine->state) > 0) ink_restore(runner, machine->state);
}

static StoryStop take(void *self, uint32_t option, StoryLog *log) {
  InkMachine *machine = self;
  InkRunner *runner = &machine->runner;
  bool is_choice = runner->halt == INK_AT_CHOICE;
  runner->log = log;
  ink_choose(runner, option);
  if (is_choice) tidy_heap(machine);
  return run(machine);
}

static double value(const void *self, uint32_t variable) {
  const InkMachine *machine = self;
  InkValue held = machine->runner.globals[machine->program.variables[variable].global];
  return ink_is_number(held) && isfinite(held.number) ? held.number : NAN;
}

static size_t focus(void *self, const bool *kept, size_t budget) {
  InkMachine *machine = self;
  const InkProgram *program = &machine->program;
  memset(machine->kept, 0, ink_slot_words(program) * sizeof(uint64_t));
  for (uint32_t variable = 0; variable < program->variable_count; variable++)
    if (!kept || kept[variable]) ink_set_bit(machine->kept, program->variables[variable].global);
  return ink_find_liveness(&machine->liveness, program, budget);
}

static StoryState save(void *self) {
  InkMachine *machine = self;
  const uint64_t *live = machine->liveness.rows ? machine->live : NULL;
  if (live) {
    memcpy(machine->live, machine->kept, machine->liveness.words * sizeof(uint64_t));
    ink_find_live(&machine->runner, &machine->liveness, machine->live);
  }
  size_t size = ink_save(&machine->runner, live, machine->state);
  machine->work += WORK_OF_A_STATE + size + machine->program.global_count / 2;
  return (StoryState){size > 0 ? machine->state : NULL, size};
}

static StoryStop restore(void *self, StoryState state) {
  InkMachine *machine = self;
  ink_restore(&machine->runner, state.bytes);
  machine->draws = 0;
  if (machine->runner.halt != INK_RAN_AWAY) return describe_stop(machine);
  batch_stop(machine->runner.host, BATCH_FAILED, "%s", machine->runner.message);
  return (StoryStop){.kind = STORY_FAILED};
}

static uint64_t work(const void *self) {
  return ((const InkMachine *)self)->work;
}

static void release(void *self) {
  InkMachine *machine = self;
  ink_close(&machine->runner);
  ink_release_liveness(&machine->liveness);
  memory_free(machine->kept);
  memory_free(machine->live);
  memory_free(machine->state);
  memory_free(machine->marks);
  memory_free(machine);
}

const StoryRules ink_rules = {
    .tune = tune,
    .start = start,
    .take = take,
    .value = value,
    .focus = focus,
    .save = save,
    .restore = restore,
    .release = release,
    .work = work,
};

InkMachine *ink_create_machine(const InkProgram *program) {
  InkMachine *machine = memory_take(sizeof *machine);
  if (!machine) return NULL;
  *machine = (InkMachine){
      .program = *program,
      .kept = memory_zeroed(ink_slot_words(program), sizeof(uint64_t)),
      .live = memory_zeroed(ink_slot_words(program), sizeof(uint64_t)),
      .state = memory_reserve(INK_STATE_BYTES),
      .marks = memory_reserve(INK_MOST_OFFERS * sizeof(uint32_t)),
  };
  if (ink_open(&machine->runner, &machine->program) && machine->kept && machine->live &&
      machine->state && machine->marks)
    return machine;
  release(machine);
  return NULL;
}
