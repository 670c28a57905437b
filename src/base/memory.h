/* The heap under one cap, which Lua shares. What these give, only memory_free may take back. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  size_t used, cap; /* in bytes */
  bool was_refused; /* since it was last cleared; no answer may rest on what happened then */
} MemoryUse;

extern MemoryUse memory_use;

/* As malloc, calloc, realloc and free, but NULL also past the cap. */
void *memory_take(size_t size);
void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t size);
void memory_free(void *block);

/* Room for a fixed worst case. Most of it is never touched, so it does not count. */
void *memory_reserve(size_t size);
