/* Sets of small numbers, as bits in words. */
#pragma once

#include "kernel/story/ink/program.h"

static inline bool ink_bit(const uint64_t *bits, uint32_t position) {
  return bits[position / 64] >> position % 64 & 1;
}

static inline void ink_set_bit(uint64_t *bits, uint32_t position) {
  bits[position / 64] |= (uint64_t)1 << position % 64;
}

/* The first set bit from `position` on, or INK_NONE. */
static inline uint32_t ink_next_bit(const uint64_t *bits, uint32_t words, uint32_t position) {
  for (uint32_t word = position / 64; word < words; word++) {
    uint64_t rest =
        word == position / 64 ? bits[word] >> position % 64 << position % 64 : bits[word];
    if (rest != 0) return word * 64 + (uint32_t)__builtin_ctzll(rest);
  }
  return INK_NONE;
}
