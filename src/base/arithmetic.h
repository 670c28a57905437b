/* The integer arithmetic that game rules share. */
#pragma once

#include <stdint.h>

/* Division that rounds down, as Lua's // does; C's / rounds towards 0. `divisor` is above 0. */
static inline int64_t floor_divide(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

static inline int64_t lesser(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static inline int64_t greater(int64_t a, int64_t b) {
  return a > b ? a : b;
}

static inline int64_t clamp(int64_t value, int64_t low, int64_t high) {
  return lesser(greater(value, low), high);
}
