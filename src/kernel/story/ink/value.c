#include "kernel/story/ink/value.h"

#include <string.h>

#include "kernel/story/ink/list.h"
#include "kernel/story/ink/number.h"

static const char *const TYPE_NAMES[] = {
    "nothing (is a `~ return` missing?)",
    "true or false",
    "a number",
    "a fraction",
    "a string",
    "a list",
    "a divert target",
    "a reference",
    "a reference",
};

InkValue ink_refuse(InkRunner *runner, InkOp op, InkValue value) {
  return ink_stop(runner, INK_FAULTED, "`%s` cannot take %s", ink_operation_name(op),
                  TYPE_NAMES[value.type]);
}

InkValue ink_refuse_pair(InkRunner *runner, InkOp op, InkValue left, InkValue right) {
  return ink_stop(runner, INK_FAULTED, "`%s` cannot take %s and %s", ink_operation_name(op),
                  TYPE_NAMES[left.type], TYPE_NAMES[right.type]);
}

void *ink_allocate(InkRunner *runner, size_t size) {
  size_t rounded = (size + 7) / 8 * 8;
  if (rounded > INK_HEAP_BYTES - runner->heap_used) {
    ink_stop(runner, INK_RAN_AWAY, "strings or lists grow without end");
    return NULL;
  }
  ink_spend(runner, size);
  runner->heap_used += rounded;
  return runner->heap + runner->heap_used - rounded;
}

InkValue ink_copy_string(InkRunner *runner, const char *chars, size_t length) {
  char *copy = ink_allocate(runner, length);
  return copy ? ink_string(memcpy(copy, chars, length), length) : ink_string("", 0);
}

static InkValue join(InkRunner *runner, InkValue left, InkValue right) {
  size_t length = (size_t)left.id + right.id;
  char *chars = ink_allocate(runner, length);
  if (!chars) return left;
  memcpy(chars, left.chars, left.id);
  memcpy(chars + left.id, right.chars, right.id);
  return ink_string(chars, length);
}

static InkValue target_text(InkRunner *runner, InkValue target) {
  static const char OPENING[] = "DivertTargetValue(";
  const InkProgram *program = runner->program;
  InkValue path = program->constants[program->places[target.id].name];
  if (!program->is_csharp) return path;
  return join(runner, join(runner, ink_string(OPENING, strlen(OPENING)), path), ink_string(")", 1));
}

InkValue ink_text(InkRunner *runner, InkValue value) {
  switch (value.type) {
  case INK_BOOL:
    return value.number != 0 ? ink_string("true", 4) : ink_string("false", 5);
  case INK_INT:
  case INK_FLOAT:
    return ink_number_text(runner, value);
  case INK_STRING:
    return value;
  case INK_LIST:
    return ink_list_text(runner, value);
  case INK_TARGET:
    return target_text(runner, value);
  default:
    return ink_string("", 0);
  }
}

bool ink_is_true(InkRunner *runner, InkValue value) {
  if (ink_is_number(value)) return value.number != 0;
  if (value.type == INK_STRING) return value.id > 0;
  if (value.type == INK_LIST) return ink_list_count(runner, value) > 0;
  if (value.type != INK_VOID)
    ink_stop(runner, INK_FAULTED, "%s is neither true nor false", TYPE_NAMES[value.type]);
  return false;
}

InkValue ink_unary(InkRunner *runner, InkOp op, InkValue value) {
  if (value.type == INK_LIST) return ink_list_unary(runner, op, value);
  return ink_is_number(value) ? ink_calculate(runner, op, value, value)
                              : ink_refuse(runner, op, value);
}

static bool contains(InkRunner *runner, InkValue text, InkValue part) {
  for (size_t at = 0; at + part.id <= text.id && runner->work_left > 0; at++) {
    ink_spend(runner, 16 + (size_t)part.id);
    if (memcmp(text.chars + at, part.chars, part.id) == 0) return true;
  }
  return false;
}

static InkValue on_strings(InkRunner *runner, InkOp op, InkValue left, InkValue right) {
  InkValue x = ink_text(runner, left), y = ink_text(runner, right);
  switch (op) {
  case INK_ADD:
    return join(runner, x, y);
  case INK_EQUAL:
  case INK_UNEQUAL:
    return ink_bool((x.id == y.id && contains(runner, x, y)) == (op == INK_EQUAL));
  case INK_HAS:
  case INK_HAS_NOT:
    return ink_bool(contains(runner, x, y) == (op == INK_HAS));
  default:
    return ink_refuse_pair(runner, op, left, right);
  }
}

static bool is_printable(InkValue value) {
  return ink_is_number(value) || value.type == INK_STRING;
}

InkValue ink_binary(InkRunner *runner, InkOp op, InkValue left, InkValue right) {
  if (ink_is_number(left) && ink_is_number(right)) return ink_calculate(runner, op, left, right);
  if (is_printable(left) && is_printable(right)) return on_strings(runner, op, left, right);
  if (left.type == INK_LIST || right.type == INK_LIST)
    return ink_list_binary(runner, op, left, right);
  bool are_targets = left.type == INK_TARGET && right.type == INK_TARGET;
  if (are_targets && (op == INK_EQUAL || op == INK_UNEQUAL))
    return ink_bool((left.id == right.id) == (op == INK_EQUAL));
  return ink_refuse_pair(runner, op, left, right);
}
