#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>

MemoryUse memory_use = {.cap = SIZE_MAX / 2};

typedef union {
  size_t counted;
  max_align_t alignment;
} Header;

static bool has_room(size_t more) {
  bool fits = more <= memory_use.cap && memory_use.used <= memory_use.cap - more;
  memory_use.was_refused |= !fits;
  return fits;
}

static void *count(Header *header, size_t before, size_t now) {
  memory_use.was_refused |= !header;
  if (!header) return NULL;
  memory_use.used += now - before;
  header->counted = now;
  return header + 1;
}

void *memory_take(size_t size) {
  return memory_resize(NULL, size);
}

void *memory_zeroed(size_t items, size_t size) {
  size_t bytes = size == 0 || items < SIZE_MAX / size ? items * size : SIZE_MAX;
  return has_room(bytes) ? count(calloc(1, sizeof(Header) + bytes), 0, bytes) : NULL;
}

void *memory_resize(void *block, size_t size) {
  Header *header = block ? (Header *)block - 1 : NULL;
  size_t before = header ? header->counted : 0;
  if (size > before && !has_room(size - before)) return NULL;
  return count(realloc(header, sizeof *header + size), before, size);
}

void memory_free(void *block) {
  if (!block) return;
  Header *header = (Header *)block - 1;
  memory_use.used -= header->counted;
  free(header);
}

void *memory_reserve(size_t size) {
  return count(malloc(sizeof(Header) + size), 0, 0);
}
