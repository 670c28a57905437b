/* Memory under a budget: growing arrays, and a pool that numbers distinct strings of bytes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Takes `size` bytes from a budget, if it has them. */
static inline bool budget_spend(size_t *budget, size_t size) {
  if (size > *budget) return false;
  *budget -= size;
  return true;
}

/* The bytes of `count` items, or SIZE_MAX, which no budget has, if that is too many to count. */
static inline size_t budget_bytes(uint64_t count, size_t size) {
  return count < SIZE_MAX / size ? (size_t)count * size : SIZE_MAX;
}

/* Zeroed room for `count` items, or NULL if the budget or the memory has run out. */
void *budget_allocate(size_t *budget, size_t count, size_t size);

/* The array with room for `needed` items, or NULL, with the array as it was, if the budget or the
 * memory has run out. `needed` is at least 1. */
void *budget_grow(size_t *budget, void *items, size_t *capacity, size_t needed, size_t size);

/* The same in place, for a pointer and its capacity. Whether there is room. */
#define BUDGET_RESERVE(budget, items, capacity, needed)                                            \
  ((needed) <= (capacity) || budget_reserve(budget, &(items), &(capacity), needed, sizeof *(items)))

bool budget_reserve(size_t *budget, void *pointer, size_t *capacity, size_t needed, size_t size);

/* Frees room for `count` items, if it is not NULL, and gives it back to the budget. */
void budget_free(size_t *budget, void *items, size_t count, size_t size);

#define POOL_FULL UINT32_MAX

typedef struct {
  uint32_t hash, number; /* the number counts from 1; 0 is a free slot */
} PoolSlot;

/* Zero it to begin. It holds under 4 GiB. */
typedef struct {
  uint32_t count, skipped;
  unsigned char *bytes; /* the strings end to end, which keeps the alignment of their sizes */
  uint32_t *ends;
  PoolSlot *slots;
  size_t byte_count, byte_capacity, end_capacity, slot_count;
} Pool;

/* The number of a string, from 0 in order of arrival, or POOL_FULL. */
uint32_t pool_add(Pool *pool, size_t *budget, const void *bytes, size_t size);

/* Has the processor fetch what `pool_add` will first need for a string, while other work goes on.
 */
void pool_expect(const Pool *pool, const void *bytes, size_t size);

/* Takes the next number for no string: `pool_add` never finds it. Or gives POOL_FULL. */
uint32_t pool_skip(Pool *pool, size_t *budget);

/* A string, valid until the next is added. */
static inline const void *pool_get(const Pool *pool, uint32_t number, size_t *size) {
  size_t start = number > 0 ? pool->ends[number - 1] : 0;
  *size = pool->ends[number] - start;
  return pool->bytes + start;
}

/* Frees a pool and gives its memory back to the budget. */
void pool_release(Pool *pool, size_t *budget);
