#include "kernel/story/ink/list.h"

#include <math.h>
#include <string.h>

#include "kernel/story/ink/value.h"

#define EACH_ITEM(item, runner, list)                                                              \
  for (uint32_t item = next_item(runner, list, 0); (item) != INK_NONE;                             \
       (item) = next_item(runner, list, (item) + 1))

static uint32_t next_item(InkRunner *runner, const uint64_t *bits, uint32_t position) {
  runner->work_left--;
  return ink_next_bit(bits, ink_item_words(runner->program), position);
}

static const uint64_t *origins_of(const InkRunner *runner, InkValue list) {
  return list.bits + ink_item_words(runner->program);
}

static size_t origin_bytes(const InkProgram *program) {
  return (ink_list_words(program) - ink_item_words(program)) * sizeof(uint64_t);
}

/* The bits of an empty list, to be filled and then finished; NULL halts the runner. */
static uint64_t *draft(InkRunner *runner) {
  size_t size = ink_list_words(runner->program) * sizeof(uint64_t);
  uint64_t *bits = ink_allocate(runner, size);
  return bits ? memset(bits, 0, size) : NULL;
}

/* If the draft is still empty, it remembers the origins of `parent`, where there is one. */
static InkValue finish(InkRunner *runner, uint64_t *bits, const InkValue *parent) {
  const InkProgram *program = runner->program;
  if (!bits) return ink_int(0);
  uint64_t *origins = bits + ink_item_words(program);
  EACH_ITEM(item, runner, bits) ink_set_bit(origins, program->items[item].origin);
  if (parent && next_item(runner, bits, 0) == INK_NONE)
    memcpy(origins, origins_of(runner, *parent), origin_bytes(program));
  return (InkValue){.type = INK_LIST, .bits = bits};
}

static InkValue list_of(InkRunner *runner, uint32_t item) {
  uint64_t *bits = draft(runner);
  if (bits && item != INK_NONE) ink_set_bit(bits, item);
  return finish(runner, bits, NULL);
}

InkValue ink_list_emptied(InkRunner *runner, InkValue list) {
  return finish(runner, draft(runner), &list);
}

uint32_t ink_list_count(InkRunner *runner, InkValue list) {
  uint32_t count = 0, words = ink_item_words(runner->program);
  for (uint32_t word = 0; word < words; word++) count += __builtin_popcountll(list.bits[word]);
  runner->work_left -= words;
  return count;
}

InkValue ink_list_pick(InkRunner *runner, InkValue list, uint32_t position) {
  EACH_ITEM(item, runner, list.bits) {
    if (position-- == 0) return list_of(runner, item);
  }
  return list_of(runner, INK_NONE);
}

InkValue ink_list_text(InkRunner *runner, InkValue list) {
  const InkProgram *program = runner->program;
  size_t size = 0, length = 0;
  EACH_ITEM(item, runner, list.bits) size += program->constants[program->items[item].name].id + 2;
  char *chars = ink_allocate(runner, size);
  if (!chars || size == 0) return ink_string("", 0);
  EACH_ITEM(item, runner, list.bits) {
    InkValue name = program->constants[program->items[item].name];
    memcpy(chars + length, name.chars, name.id);
    length += name.id;
    chars[length++] = ',';
    chars[length++] = ' ';
  }
  return ink_string(chars, length - 2);
}

static double value_of(const InkRunner *runner, uint32_t item, double otherwise) {
  return item == INK_NONE ? otherwise : runner->program->items[item].value;
}

static uint32_t lowest(InkRunner *runner, InkValue list) {
  return next_item(runner, list.bits, 0);
}

static uint32_t highest(InkRunner *runner, InkValue list) {
  uint32_t best = INK_NONE;
  EACH_ITEM(item, runner, list.bits) {
    if (value_of(runner, item, 0) > value_of(runner, best, -INFINITY)) best = item;
  }
  return best;
}

static uint32_t find_item(InkRunner *runner, uint32_t origin, double value) {
  const InkProgram *program = runner->program;
  uint32_t low = 0, high = program->item_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (program->items[middle].value < value)
      low = middle + 1;
    else
      high = middle;
  }
  for (; low < program->item_count && program->items[low].value == value; low++) {
    runner->work_left--;
    if (program->items[low].origin == origin) return low;
  }
  return INK_NONE;
}

InkValue ink_list_from_int(InkRunner *runner, InkValue origin, InkValue number) {
  if (origin.type != INK_LIST || number.type != INK_INT)
    return ink_stop(runner, INK_FAULTED, "a list's item must be picked by a whole number");
  uint32_t words = origin_bytes(runner->program) / sizeof(uint64_t);
  uint32_t first = ink_next_bit(origins_of(runner, origin), words, 0);
  return list_of(runner, find_item(runner, first, number.number));
}

InkValue ink_list_range(InkRunner *runner, InkValue list, InkValue low, InkValue high) {
  if (list.type != INK_LIST) return ink_refuse(runner, INK_LIST_RANGE, list);
  double from = low.type == INK_INT ? low.number : 0;
  double to = high.type == INK_INT ? high.number : INFINITY;
  if (low.type == INK_LIST) from = value_of(runner, lowest(runner, low), from);
  if (high.type == INK_LIST) to = value_of(runner, highest(runner, high), to);
  uint64_t *bits = draft(runner);
  EACH_ITEM(item, runner, list.bits) {
    double value = value_of(runner, item, 0);
    if (bits && value >= from && value <= to) ink_set_bit(bits, item);
  }
  return finish(runner, bits, lowest(runner, list) != INK_NONE ? &list : NULL);
}

/* The items of the list's origins: all of them, or those that it lacks. */
static InkValue from_origins(InkRunner *runner, InkValue list, bool wants_all) {
  const InkProgram *program = runner->program;
  uint64_t *bits = draft(runner);
  for (uint32_t item = 0; bits && item < program->item_count; item++)
    if (ink_bit(origins_of(runner, list), program->items[item].origin) &&
        (wants_all || !ink_bit(list.bits, item)))
      ink_set_bit(bits, item);
  runner->work_left -= program->item_count / 4;
  return finish(runner, bits, NULL);
}

InkValue ink_list_unary(InkRunner *runner, InkOp op, InkValue list) {
  switch (op) {
  case INK_NOT:
    return ink_int(lowest(runner, list) == INK_NONE);
  case INK_LIST_MIN:
    return list_of(runner, lowest(runner, list));
  case INK_LIST_MAX:
    return list_of(runner, highest(runner, list));
  case INK_LIST_ALL:
  case INK_LIST_INVERT:
    return from_origins(runner, list, op == INK_LIST_ALL);
  case INK_LIST_COUNT:
    return ink_int(ink_list_count(runner, list));
  case INK_LIST_VALUE:
    return ink_int(value_of(runner, highest(runner, list), 0));
  default:
    return ink_refuse(runner, op, list);
  }
}

static InkValue shift(InkRunner *runner, InkValue list, double distance) {
  uint64_t *bits = draft(runner);
  EACH_ITEM(item, runner, list.bits) {
    const InkItem *old = &runner->program->items[item];
    uint32_t moved = find_item(runner, old->origin, old->value + distance);
    if (bits && moved != INK_NONE) ink_set_bit(bits, moved);
  }
  return finish(runner, bits, NULL);
}

static InkValue combine(InkRunner *runner, InkOp op, InkValue left, InkValue right) {
  uint64_t *bits = draft(runner);
  for (uint32_t word = 0; bits && word < ink_item_words(runner->program); word++) {
    uint64_t x = left.bits[word], y = right.bits[word];
    bits[word] = op == INK_ADD ? x | y : op == INK_SUBTRACT ? x & ~y : x & y;
  }
  return finish(runner, bits, op == INK_INTERSECT ? NULL : &left);
}

static bool includes(InkRunner *runner, InkValue whole, InkValue part) {
  uint32_t words = ink_item_words(runner->program);
  runner->work_left -= words;
  for (uint32_t word = 0; word < words; word++)
    if (part.bits[word] & ~whole.bits[word]) return false;
  return true;
}

/* An empty list is below any other, and neither above nor below another empty one. */
static bool is_above(InkRunner *runner, InkValue upper, InkValue lower, bool may_overlap) {
  double low = value_of(runner, lowest(runner, upper), NAN);
  double other_high = value_of(runner, highest(runner, lower), -INFINITY);
  if (!may_overlap) return low > other_high;
  return low >= value_of(runner, lowest(runner, lower), -INFINITY) &&
         value_of(runner, highest(runner, upper), NAN) >= other_high;
}

static InkValue on_lists(InkRunner *runner, InkOp op, InkValue x, InkValue y) {
  switch (op) {
  case INK_ADD:
  case INK_SUBTRACT:
  case INK_INTERSECT:
    return combine(runner, op, x, y);
  case INK_EQUAL:
  case INK_UNEQUAL:
    return ink_bool((includes(runner, x, y) && includes(runner, y, x)) == (op == INK_EQUAL));
  case INK_HAS:
  case INK_HAS_NOT:
    return ink_bool((lowest(runner, y) != INK_NONE && includes(runner, x, y)) == (op == INK_HAS));
  case INK_GREATER:
  case INK_AT_LEAST:
    return ink_bool(is_above(runner, x, y, op == INK_AT_LEAST));
  case INK_LESS:
  case INK_AT_MOST:
    return ink_bool(is_above(runner, y, x, op == INK_AT_MOST));
  default:
    return ink_refuse_pair(runner, op, x, y);
  }
}

InkValue ink_list_binary(InkRunner *runner, InkOp op, InkValue left, InkValue right) {
  if (op == INK_AND || op == INK_OR) {
    bool x = ink_is_true(runner, left), y = ink_is_true(runner, right);
    return ink_bool(op == INK_AND ? x && y : x || y);
  }
  if (left.type == right.type) return on_lists(runner, op, left, right);
  if (right.type == INK_INT && (op == INK_ADD || op == INK_SUBTRACT))
    return shift(runner, left, op == INK_ADD ? right.number : -right.number);
  return ink_refuse_pair(runner, op, left, right);
}
