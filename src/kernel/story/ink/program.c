#include "kernel/story/ink/program.h"

#include <math.h>

typedef enum {
  ANY,
  ADDRESS,
  CHOICE,
  CONSTANT,
  CONTAINER,
  COUNTER,
  GLOBAL,
  KNOB,
  MARK,
  MARK_OR_NONE,
  PLACE,
  PLACE_OR_NONE,
  SHUFFLE,
  STRING,
  TEMP,
} Operand;

#define DESCRIBE(op, name, a, b) {name, a, b},
static const struct {
  const char *name;
  Operand a, b;
} OPERATIONS[] = {INK_OPERATIONS(DESCRIBE)};

const char *ink_operation_name(InkOp op) {
  return OPERATIONS[op].name;
}

static bool is_none_or_below(uint32_t id, uint32_t count) {
  return id == INK_NONE || id < count;
}

static bool is_string(const InkProgram *program, uint32_t id) {
  return id < program->constant_count && program->constants[id].type == INK_STRING;
}

static bool fits(const InkProgram *program, Operand operand, uint32_t id) {
  const uint32_t counts[] = {
      [ADDRESS] = program->code_count,        [CHOICE] = program->choice_count,
      [CONSTANT] = program->constant_count,   [CONTAINER] = program->container_count,
      [COUNTER] = program->counter_count,     [KNOB] = program->knob_count,
      [GLOBAL] = program->global_count,       [MARK] = program->mark_count,
      [MARK_OR_NONE] = program->mark_count,   [PLACE] = program->place_count,
      [PLACE_OR_NONE] = program->place_count, [SHUFFLE] = program->shuffle_count,
      [TEMP] = program->temp_count,
  };
  if (operand == STRING) return is_string(program, id);
  bool may_be_none = operand == MARK_OR_NONE || operand == PLACE_OR_NONE;
  return operand == ANY || id < counts[operand] || (may_be_none && id == INK_NONE);
}

static bool is_sound_instruction(const InkProgram *program, uint32_t i) {
  InkInstruction it = program->code[i];
  return it.op < INK_OPERATION_COUNT && it.container < program->container_count &&
         fits(program, OPERATIONS[it.op].a, it.a) && fits(program, OPERATIONS[it.op].b, it.b) &&
         (it.op != INK_PICK || it.b < program->constant_count - it.a) &&
         (i + 1 < program->code_count || it.op == INK_RUN_OUT);
}

static bool is_sound_constant(const InkProgram *program, uint32_t i) {
  InkValue it = program->constants[i];
  if (it.type == INK_TARGET) return it.id < program->place_count;
  return it.type == INK_STRING || it.type == INK_LIST ||
         (it.type <= INK_FLOAT && isfinite(it.number));
}

static bool is_sound_container(const InkProgram *program, uint32_t i) {
  InkContainer it = program->containers[i];
  return is_none_or_below(it.parent, i) && is_none_or_below(it.visits, program->counter_count) &&
         is_none_or_below(it.age, program->counter_count) &&
         is_none_or_below(it.mark, program->mark_count) && it.error < program->mark_count &&
         it.hang < program->mark_count && it.ending < program->mark_count &&
         is_string(program, it.name);
}

static bool is_sound_place(const InkProgram *program, uint32_t i) {
  InkPlace it = program->places[i];
  return it.address < program->code_count && is_string(program, it.name) &&
         is_none_or_below(it.container, program->container_count) &&
         is_none_or_below(it.subject, program->container_count);
}

static bool is_sound_choice(const InkProgram *program, uint32_t i) {
  InkChoice it = program->choices[i];
  return it.place < program->place_count && is_none_or_below(it.once, program->counter_count) &&
         it.open < program->mark_count && it.taken < program->mark_count;
}

static bool is_sound_counter(const InkProgram *program, uint32_t i) {
  return program->counters[i].period > 0;
}

static bool is_sound_age(const InkProgram *program, uint32_t i) {
  return program->ages[i].counter < program->counter_count;
}

static bool is_sound_shuffle(const InkProgram *program, uint32_t i) {
  const InkShuffle *it = &program->shuffles[i];
  return it->size > 0 && (uint64_t)it->dealt + ink_shuffle_counters(it) <= program->counter_count;
}

static bool is_sound_item(const InkProgram *program, uint32_t i) {
  return program->items[i].origin < program->origin_count &&
         is_string(program, program->items[i].name);
}

static bool is_sound_global(const InkProgram *program, uint32_t i) {
  return is_none_or_below(program->globals[i].variable, program->variable_count);
}

static bool is_sound_variable(const InkProgram *program, uint32_t i) {
  InkVariable it = program->variables[i];
  return it.global < program->global_count && is_none_or_below(it.knob, program->knob_count);
}

const char *ink_program_flaw(const InkProgram *program) {
  const struct {
    const char *name;
    uint32_t count;
    bool (*is_sound)(const InkProgram *, uint32_t);
  } tables[] = {
      {"code", program->code_count, is_sound_instruction},
      {"constants", program->constant_count, is_sound_constant},
      {"containers", program->container_count, is_sound_container},
      {"places", program->place_count, is_sound_place},
      {"choices", program->choice_count, is_sound_choice},
      {"counters", program->counter_count, is_sound_counter},
      {"ages", program->age_count, is_sound_age},
      {"shuffles", program->shuffle_count, is_sound_shuffle},
      {"items", program->item_count, is_sound_item},
      {"globals", program->global_count, is_sound_global},
      {"variables", program->variable_count, is_sound_variable},
  };
  for (size_t t = 0; t < sizeof tables / sizeof *tables; t++)
    for (uint32_t i = 0; i < tables[t].count; i++)
      if (!tables[t].is_sound(program, i)) return tables[t].name;
  bool can_start = program->start < program->place_count &&
                   is_none_or_below(program->declarations, program->place_count);
  bool can_return = !program->has_entries || (program->entries < program->place_count &&
                                              program->visits < program->knob_count);
  return can_start && can_return ? NULL : "start";
}
