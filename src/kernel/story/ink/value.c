#include "kernel/story/ink/value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernel/story/ink/list.h"

enum { NUMBER_SIZE = 40, NUMBER_COST = 1000 };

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

InkValue ink_number(InkRunner *runner, double number) {
  if (!isfinite(number))
    return ink_stop(runner, INK_FAULTED, "a result is too large, or no number");
  /* Adding 0 turns -0 into 0, so that equal states have equal bytes. */
  return (InkValue){.type = number == floor(number) ? INK_INT : INK_FLOAT, .number = number + 0.0};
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

/* The fewest digits that give the number back, with an exponent only if it is huge or tiny. */
static InkValue number_text(InkRunner *runner, double number) {
  char text[NUMBER_SIZE];
  int decimals = 0;
  for (;; decimals++) {
    ink_spend(runner, NUMBER_COST);
    snprintf(text, sizeof text, "%.*e", decimals, number);
    if (decimals == 16 || strtod(text, NULL) == number) break;
  }
  char *tail = strchr(text, 'e');
  int exponent = (int)strtol(tail + 1, NULL, 10);
  if (exponent < -6 || exponent > 20)
    snprintf(tail, sizeof text - (tail - text), "e%+d", exponent);
  else
    snprintf(text, sizeof text, "%.*f", decimals > exponent ? decimals - exponent : 0, number);
  return ink_copy_string(runner, text, strlen(text));
}

InkValue ink_text(InkRunner *runner, InkValue value) {
  const InkProgram *program = runner->program;
  switch (value.type) {
  case INK_BOOL:
    return value.number != 0 ? ink_string("true", 4) : ink_string("false", 5);
  case INK_INT:
  case INK_FLOAT:
    return number_text(runner, value.number);
  case INK_STRING:
    return value;
  case INK_LIST:
    return ink_list_text(runner, value);
  case INK_TARGET:
    return program->constants[program->places[value.id].name];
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
  if (!ink_is_number(value)) return ink_refuse(runner, op, value);
  InkType type = value.type == INK_FLOAT ? INK_FLOAT : INK_INT;
  switch (op) {
  case INK_NOT:
    return ink_bool(value.number == 0);
  case INK_NEGATE:
    return (InkValue){.type = type, .number = 0.0 - value.number};
  case INK_FLOOR:
    return (InkValue){.type = type, .number = floor(value.number)};
  case INK_CEILING:
    return (InkValue){.type = type, .number = ceil(value.number) + 0.0};
  case INK_TO_INT:
    return ink_int(floor(value.number));
  case INK_TO_FLOAT:
    return (InkValue){.type = INK_FLOAT, .number = value.number};
  default:
    return ink_refuse(runner, op, value);
  }
}

static InkValue on_numbers(InkRunner *runner, InkOp op, InkValue left, InkValue right) {
  double x = left.number, y = right.number;
  bool is_whole = left.type != INK_FLOAT && right.type != INK_FLOAT;
  if (y == 0 && (op == INK_DIVIDE || op == INK_REMAINDER))
    return ink_stop(runner, INK_FAULTED, "a number is divided by 0");
  switch (op) {
  case INK_ADD:
    return ink_number(runner, x + y);
  case INK_SUBTRACT:
    return ink_number(runner, x - y);
  case INK_MULTIPLY:
    return ink_number(runner, x * y);
  case INK_DIVIDE:
    return ink_number(runner, is_whole ? floor(x / y) : x / y);
  case INK_REMAINDER:
    return ink_number(runner, fmod(x, y));
  case INK_POWER:
    return ink_number(runner, pow(x, y));
  case INK_MIN:
    return ink_number(runner, x < y ? x : y);
  case INK_MAX:
    return ink_number(runner, x > y ? x : y);
  case INK_EQUAL:
    return ink_bool(x == y);
  case INK_UNEQUAL:
    return ink_bool(x != y);
  case INK_GREATER:
    return ink_bool(x > y);
  case INK_LESS:
    return ink_bool(x < y);
  case INK_AT_LEAST:
    return ink_bool(x >= y);
  case INK_AT_MOST:
    return ink_bool(x <= y);
  case INK_AND:
    return ink_bool(x != 0 && y != 0);
  case INK_OR:
    return ink_bool(x != 0 || y != 0);
  default:
    return ink_refuse_pair(runner, op, left, right);
  }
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
  if (ink_is_number(left) && ink_is_number(right)) return on_numbers(runner, op, left, right);
  if (is_printable(left) && is_printable(right)) return on_strings(runner, op, left, right);
  if (left.type == INK_LIST || right.type == INK_LIST)
    return ink_list_binary(runner, op, left, right);
  bool are_targets = left.type == INK_TARGET && right.type == INK_TARGET;
  if (are_targets && (op == INK_EQUAL || op == INK_UNEQUAL))
    return ink_bool((left.id == right.id) == (op == INK_EQUAL));
  return ink_refuse_pair(runner, op, left, right);
}
