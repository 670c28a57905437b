/* Making values, and ink's operators on them. What ink forbids halts the runner. */
#pragma once

#include "kernel/story/ink/runner.h"

static inline InkValue ink_bool(bool truth) {
  return (InkValue){.type = INK_BOOL, .number = truth};
}

static inline InkValue ink_int(double number) {
  return (InkValue){.type = INK_INT, .number = number};
}

static inline InkValue ink_string(const char *chars, size_t length) {
  return (InkValue){.type = INK_STRING, .id = (uint32_t)length, .chars = chars};
}

static inline bool ink_is_number(InkValue value) {
  return value.type >= INK_BOOL && value.type <= INK_FLOAT;
}

/* Room on the heap, aligned for a list. NULL halts the runner. */
void *ink_allocate(InkRunner *runner, size_t size);

InkValue ink_copy_string(InkRunner *runner, const char *chars, size_t length);

/* A value as the story would print it. */
InkValue ink_text(InkRunner *runner, InkValue value);

bool ink_is_true(InkRunner *runner, InkValue value);

InkValue ink_unary(InkRunner *runner, InkOp op, InkValue value);
InkValue ink_binary(InkRunner *runner, InkOp op, InkValue left, InkValue right);

/* Halts because `op` is not for such a value, or for such a pair. */
InkValue ink_refuse(InkRunner *runner, InkOp op, InkValue value);
InkValue ink_refuse_pair(InkRunner *runner, InkOp op, InkValue left, InkValue right);
