/* ink's lists. A list is a bit for each item in the story, then a bit for each LIST that it draws
 * on: those of its items, or, when it is empty, those that it remembers for LIST_ALL. */
#pragma once

#include "kernel/story/ink/runner.h"

static inline uint32_t ink_item_words(const InkProgram *program) {
  return program->item_count / 64 + 1;
}

static inline uint32_t ink_list_words(const InkProgram *program) {
  return ink_item_words(program) + program->origin_count / 64 + 1;
}

uint32_t ink_list_count(InkRunner *runner, InkValue list);
InkValue ink_list_text(InkRunner *runner, InkValue list);

/* The list of just the item at `position` in `list`, from 0. */
InkValue ink_list_pick(InkRunner *runner, InkValue list, uint32_t position);

/* A list with no items that remembers the origins of `list`. */
InkValue ink_list_emptied(InkRunner *runner, InkValue list);

/* `Name(number)`, where `origin` is an empty list that remembers that LIST. */
InkValue ink_list_from_int(InkRunner *runner, InkValue origin, InkValue number);
InkValue ink_list_range(InkRunner *runner, InkValue list, InkValue low, InkValue high);

InkValue ink_list_unary(InkRunner *runner, InkOp op, InkValue list);

/* For a pair of which at least one is a list. */
InkValue ink_list_binary(InkRunner *runner, InkOp op, InkValue left, InkValue right);
