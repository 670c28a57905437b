#include "kernel/formula/calculator.h"

#include "base/memory.h"
#include "base/pool.h"
#include "kernel/formula/execute.h"

static bool is_marked(const Calculator *calculator, uint32_t node) {
  return (calculator->marks[node / 64] >> node % 64 & 1) != 0;
}

static void mark(Calculator *calculator, uint32_t node) {
  calculator->marks[node / 64] |= (uint64_t)1 << node % 64;
}

static void clear_marks(Calculator *calculator) {
  memset(calculator->marks, 0, (calculator->node_count / 64 + 1) * sizeof *calculator->marks);
}

static void add_to_plan(Calculator *calculator, const Node *node) {
  Stretch *next = calculator->plan + calculator->plan_length;
  if (calculator->plan_length > 0 && next[-1].end == node->first_instruction)
    next[-1].end = node[1].first_instruction;
  else
    calculator->plan[calculator->plan_length++] =
        (Stretch){node->first_instruction, node[1].first_instruction};
}

/* A node marks only later ones, so taking the lowest mark each time gives the right order. */
static void make_plan(Calculator *calculator) {
  calculator->plan_length = 0;
  for (uint32_t word = 0; word <= calculator->node_count / 64; word++) {
    for (uint64_t *marks = &calculator->marks[word]; *marks != 0; *marks &= *marks - 1) {
      const Node *node = &calculator->nodes[word * 64 + (uint32_t)__builtin_ctzll(*marks)];
      add_to_plan(calculator, node);
      for (uint32_t i = node->first_dependent; i < node[1].first_dependent; i++)
        mark(calculator, calculator->dependents[i]);
    }
  }
  calculator->planned_count = calculator->changed_count;
  memcpy(calculator->planned, calculator->changed, calculator->changed_count * sizeof(uint32_t));
}

static void note_change(Calculator *calculator, uint32_t node) {
  if (!is_marked(calculator, node)) calculator->changed[calculator->changed_count++] = node;
  mark(calculator, node);
}

void calculator_set(Calculator *calculator, uint32_t input, Value wanted) {
  Value *value = &calculator->values[calculator->nodes[input].place];
  if (value_bits(*value) == value_bits(wanted)) return;
  *value = wanted;
  note_change(calculator, input);
}

void calculator_roll(Calculator *calculator, Rng rng) {
  calculator->rng = rng;
  note_change(calculator, calculator->input_count);
}

void calculator_update(Calculator *calculator) {
  size_t count = calculator->changed_count;
  if (count == 0) return;
  if (count != calculator->planned_count ||
      memcmp(calculator->changed, calculator->planned, count * sizeof(uint32_t)) != 0)
    make_plan(calculator);
  for (size_t i = 0; i < count; i++) calculator->marks[calculator->changed[i] / 64] = 0;
  calculator->changed_count = 0;
  for (size_t i = 0; i < calculator->plan_length; i++)
    formula_execute(calculator, calculator->plan[i]);
}

void calculator_start(Calculator *calculator) {
  calculator->rng = rng_stream(0, 0);
  formula_execute(calculator,
                  (Stretch){0, calculator->nodes[calculator->node_count].first_instruction});
}

/* Memory */

bool calculator_append(Calculator *calculator, uint32_t text, Span more) {
  Text *own = &calculator->texts[text];
  char *bytes = budget_grow(&calculator->budget, own->bytes, &own->capacity,
                            own->length + more.length + 1, 1);
  if (!bytes) return !(calculator->is_out_of_memory = true);
  memcpy(bytes + own->length, more.bytes, more.length);
  own->bytes = bytes;
  own->length += more.length;
  return true;
}

void calculator_release(Calculator *calculator) {
  for (size_t i = 0; i < calculator->text_count; i++) memory_free(calculator->texts[i].bytes);
  memory_free(calculator->numbers);
  *calculator = (Calculator){0};
}

/* The kernel */

/* Every input that a wanted metric refers to, however indirectly. */
static void report_use(Calculator *calculator, const Batch *batch) {
  for (size_t i = 0; i < batch->metric_count; i++) {
    uint32_t node = calculator->metric_nodes[batch->metrics[i]];
    if (node < calculator->node_count) mark(calculator, node);
  }
  for (uint32_t node = calculator->node_count; node-- > 0;) {
    const Node *own = &calculator->nodes[node];
    for (uint32_t i = own->first_dependent; i < own[1].first_dependent; i++)
      if (is_marked(calculator, calculator->dependents[i])) mark(calculator, node);
    if (node < calculator->input_count && is_marked(calculator, node)) batch_use(batch, node, 1);
  }
  clear_marks(calculator);
}

static void store(const Calculator *calculator, const Batch *batch, double *row) {
  for (size_t i = 0; i < batch->metric_count; i++) {
    Value value = calculator->values[calculator->metric_places[batch->metrics[i]]];
    ValueKind kind = value_kind(value);
    row[i] = kind == VALUE_NUMBER    ? value + 0.0
             : kind == VALUE_BOOLEAN ? (double)value_detail(value)
                                     : NAN;
  }
}

static void enter_case(Calculator *calculator, Batch *batch, size_t c) {
  const double *knobs = batch_enter_case(batch, c);
  for (uint32_t knob = 0; c == 0 && knob < calculator->input_count; knob++)
    calculator_set(calculator, knob, value_checked(knobs[knob]));
  for (size_t i = c > 0 ? (c - 1) * batch->width : 0; i < (c + 1) * batch->width; i++)
    calculator_set(calculator, batch->settings[i].knob,
                   value_checked(knobs[batch->settings[i].knob]));
}

BatchStatus calculator_run(void *kernel, Batch *batch) {
  Calculator *calculator = kernel;
  calculator_update(calculator);
  if (batch->used) report_use(calculator, batch);
  for (size_t c = 0; c < batch->case_count; c++) {
    enter_case(calculator, batch, c);
    for (size_t t = 0; t < batch->trial_count; t++) {
      if (batch_is_interrupted(batch)) return BATCH_INTERRUPTED;
      if (!batch->exact) calculator_roll(calculator, batch_enter_trial(batch, t));
      calculator_update(calculator);
      if (calculator->is_out_of_memory) return batch_out_of_memory(batch);
      store(calculator, batch, batch_row(batch, c, t));
    }
  }
  return BATCH_DONE;
}
