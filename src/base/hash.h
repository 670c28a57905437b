/* A hash of some bytes, to tell states apart. It follows the byte order, so it is never saved. */
#pragma once

#include <string.h>

#include "base/rng.h"

static inline uint64_t hash_bytes(const void *start, size_t size) {
  const unsigned char *bytes = start;
  uint64_t hash = size, word = 0;
  for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
    memcpy(&word, bytes, sizeof word);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  for (word = 0; size > 0; size--) word = word << 8 | bytes[size - 1];
  return rng_mix(hash ^ word);
}
