#include "kernel/story/ink/calls.h"

#include <math.h>
#include <string.h>

#include "kernel/story/ink/list.h"
#include "kernel/story/ink/output.h"
#include "kernel/story/ink/value.h"

static bool has_room(InkRunner *runner, uint32_t count) {
  if (count <= INK_MOST_CELLS - runner->cell_count) return true;
  ink_stop(runner, INK_RAN_AWAY, "functions, tunnels or threads call each other without end");
  return false;
}

InkCell *ink_frame(InkRunner *runner) {
  for (uint32_t at = runner->cell_count; at > runner->thread_start; at--, runner->work_left--)
    if (runner->cells[at - 1].kind != INK_TEMP_CELL) return &runner->cells[at - 1];
  return NULL;
}

void ink_push_frame(InkRunner *runner, InkCellKind kind) {
  InkCell frame = {.kind = kind, .id = runner->address};
  if (kind == INK_FUNCTION_CELL) frame.value = ink_int(runner->piece_count);
  if (has_room(runner, 1)) runner->cells[runner->cell_count++] = frame;
}

/* To the story, it has just passed the instruction that it left by. */
static void go_back(InkRunner *runner, const InkCell *cell) {
  runner->address = cell->id;
  runner->from = runner->program->code[cell->id - (cell->id > 0)].container;
  runner->cell_count = cell - runner->cells;
}

bool ink_pop_frame(InkRunner *runner, InkCellKind kind) {
  const InkCell *frame = ink_frame(runner);
  if (!frame || frame->kind != kind) return false;
  if (kind == INK_FUNCTION_CELL && ink_wants_text(runner)) ink_trim_function(runner, frame);
  go_back(runner, frame);
  return true;
}

void ink_functions_have_spoken(InkRunner *runner) {
  for (uint32_t at = runner->cell_count; at > runner->thread_start; at--, runner->work_left--) {
    InkCell *cell = &runner->cells[at - 1];
    if (cell->kind == INK_TEMP_CELL) continue;
    if (cell->value.type == INK_VOID) return;
    cell->value = (InkValue){.type = INK_VOID};
  }
}

void ink_push_thread(InkRunner *runner, uint32_t resume_address) {
  uint32_t count = runner->cell_count - runner->thread_start;
  if (!has_room(runner, count + 1)) return;
  runner->cells[runner->cell_count++] = (InkCell){.kind = INK_THREAD_CELL, .id = resume_address};
  memcpy(runner->cells + runner->cell_count, runner->cells + runner->thread_start,
         count * sizeof(InkCell));
  runner->thread_start = runner->cell_count;
  runner->cell_count += count;
  runner->work_left -= count;
}

void ink_find_thread(InkRunner *runner) {
  uint32_t at = runner->cell_count;
  while (at > 0 && runner->cells[at - 1].kind != INK_THREAD_CELL) at--;
  runner->thread_start = at;
}

bool ink_pop_thread(InkRunner *runner) {
  if (runner->thread_start == 0) return false;
  go_back(runner, &runner->cells[runner->thread_start - 1]);
  ink_find_thread(runner);
  return true;
}

/* An emptied list keeps the origins of the list that it replaces. */
static void assign(InkRunner *runner, InkValue *variable, InkValue value) {
  if (variable->type == INK_LIST && value.type == INK_LIST && ink_list_count(runner, value) == 0)
    value = ink_list_emptied(runner, *variable);
  *variable = value;
}

void ink_set_global(InkRunner *runner, uint32_t global, InkValue value) {
  uint32_t variable = runner->program->globals[global].variable;
  assign(runner, &runner->globals[global], value);
  if (variable != INK_NONE && ink_is_number(value) && isfinite(value.number))
    story_change(runner->log, variable, value.number);
}

/* The temporary of that name in the frame that ends before cell `end`, or NULL. */
static InkValue *find(InkRunner *runner, uint32_t end, uint32_t name) {
  for (uint32_t at = end; at > runner->thread_start; at--, runner->work_left--) {
    InkCell *cell = &runner->cells[at - 1];
    if (cell->kind != INK_TEMP_CELL) break;
    if (cell->id == name) return &cell->value;
  }
  return NULL;
}

/* The cell after the frame at `*depth`. If the thread is shallower, `*depth` becomes its depth. */
static uint32_t end_of_frame(InkRunner *runner, uint32_t *depth) {
  uint32_t at = runner->thread_start, passed = 0;
  for (; at < runner->cell_count; at++)
    if (runner->cells[at].kind != INK_TEMP_CELL && passed++ == *depth) break;
  ink_spend(runner, 4 * (size_t)(at - runner->thread_start));
  if (passed < *depth) *depth = passed;
  return at;
}

static InkValue *follow(InkRunner *runner, InkValue *temp) {
  if (!temp || temp->type != INK_TEMP_REFERENCE) return temp;
  uint32_t depth = (uint32_t)temp->number;
  return find(runner, end_of_frame(runner, &depth), temp->id);
}

void ink_new_temp(InkRunner *runner, uint32_t name, InkValue value) {
  InkValue *temp = find(runner, runner->cell_count, name);
  if (temp)
    assign(runner, temp, value);
  else if (has_room(runner, 1))
    runner->cells[runner->cell_count++] = (InkCell){INK_TEMP_CELL, name, value};
}

InkValue ink_get_temp(InkRunner *runner, uint32_t name) {
  const InkValue *temp = follow(runner, find(runner, runner->cell_count, name));
  if (!temp) return ink_int(0); /* as ink does when a play skipped the declaration */
  return temp->type == INK_GLOBAL_REFERENCE ? runner->globals[temp->id] : *temp;
}

void ink_set_temp(InkRunner *runner, uint32_t name, InkValue value) {
  InkValue *temp = follow(runner, find(runner, runner->cell_count, name));
  if (!temp)
    ink_stop(runner, INK_FAULTED, "a temporary variable is set before its `~ temp` line");
  else if (temp->type == INK_GLOBAL_REFERENCE)
    ink_set_global(runner, temp->id, value);
  else
    assign(runner, temp, value);
}

InkValue ink_refer_temp(InkRunner *runner, uint32_t name) {
  const InkValue *temp = find(runner, runner->cell_count, name);
  if (temp && temp->type >= INK_GLOBAL_REFERENCE) return *temp;
  uint32_t depth = INK_NONE;
  end_of_frame(runner, &depth);
  return (InkValue){.type = INK_TEMP_REFERENCE, .id = name, .number = depth};
}
