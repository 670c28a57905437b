/* A workbook's formulas as one flat program over one array of values.
 *
 * Each sheet that is used has a block of the array, column after column, so a range is a start and
 * a stride. Constants and the result of each instruction follow. Nothing jumps: both sides of an IF
 * are computed, which is harmless since an error is a value, and keeps random draws in step.
 *
 * The instructions are grouped into nodes, each after all that feed it. The first nodes are the
 * inputs, and the one after them is chance. An update runs only the nodes that a change reaches.
 * lua/sandbox/input/book/formula writes the program, and has checked every index in it. */
#pragma once

#include "base/rng.h"
#include "kernel/batch.h"
#include "kernel/formula/value.h"

typedef enum {
  OP_COPY,
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_POWER,
  OP_EQUAL,
  OP_UNEQUAL,
  OP_LESS,
  OP_AT_MOST,
  OP_GREATER,
  OP_AT_LEAST,
  OP_IF, /* a ? b : c */
  /* Shortcuts for a common function. Each is followed by its call, and skips that if it can. */
  OP_MIN,
  OP_MAX,
  OP_ROUND,
  OP_CALL, /* plus a function's number: b arguments from operands[a], with c as its own room */
} Operation;

typedef struct {
  uint32_t operation;
  uint32_t is_last; /* whether `to` is the formula's cell */
  uint32_t to, a, b, c;
} Instruction;

/* A range or an array. Past its filled part, every cell is empty. */
typedef struct {
  uint32_t first, stride, rows, columns, filled_rows, filled_columns;
  uint32_t top, left; /* where a range lies on its sheet */
} Area;

/* A constant, or the latest result of the one instruction that owns it. */
typedef struct {
  char *bytes;
  size_t length, capacity;
} Text;

/* A node ends where the next begins, so there is one more than `node_count`. */
typedef struct {
  uint32_t first_instruction, first_dependent;
  uint32_t place; /* of its cell among the values */
} Node;

typedef struct {
  uint32_t first, end;
} Stretch;

typedef struct {
  Value *values;
  const Instruction *code;
  const uint32_t *operands, *dependents;
  const Node *nodes;
  uint32_t node_count, input_count;
  Area *areas;
  Text *texts;
  size_t text_count;

  /* For the kernel: where each metric is among the values, and its node or UINT32_MAX. */
  const uint32_t *metric_places, *metric_nodes;

  /* Zeroed room to work in. */
  uint64_t *marks;             /* a bit for each node */
  uint32_t *changed, *planned; /* input_count + 1 each: what has changed, and did the last time */
  Stretch *plan;               /* node_count: the code that `planned` reaches */
  size_t changed_count, planned_count, plan_length;

  /* Texts and `numbers` grow within the budget. */
  size_t budget;
  bool is_out_of_memory;
  double *numbers;
  size_t number_capacity;
  Rng rng;
} Calculator;

/* Computes every formula, as must be done once before anything else. */
void calculator_start(Calculator *calculator);

/* Changes an input. What it feeds is stale until the next update. */
void calculator_set(Calculator *calculator, uint32_t input, Value wanted);

/* Has the next update draw every random number again, from this stream. */
void calculator_roll(Calculator *calculator, Rng rng);

void calculator_update(Calculator *calculator);

/* Adds to a text. False, with `is_out_of_memory` set, if there is no room. */
bool calculator_append(Calculator *calculator, uint32_t text, Span more);

/* Frees what has grown. */
void calculator_release(Calculator *calculator);

/* Knob i is input i. A metric that is an error or a text is not defined. */
KernelRun calculator_run;

static inline Span calculator_text(const Calculator *calculator, Value value) {
  const Text *text = &calculator->texts[value_detail(value)];
  return (Span){text->length > 0 ? text->bytes : "", text->length};
}

static inline Value calculator_at(const Calculator *calculator, const Area *area, uint32_t row,
                                  uint32_t column) {
  bool is_filled = row < area->filled_rows && column < area->filled_columns;
  return is_filled ? calculator->values[area->first + column * area->stride + row] : value_empty();
}
