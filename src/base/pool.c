#include "base/pool.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"

enum { FIRST_SLOTS = 256 };

void *budget_allocate(size_t *budget, size_t count, size_t size) {
  return budget_spend(budget, budget_bytes(count, size)) ? memory_zeroed(count + (count == 0), size)
                                                         : NULL;
}

void *budget_grow(size_t *budget, void *items, size_t *capacity, size_t needed, size_t size) {
  if (needed <= *capacity) return items;
  size_t bytes = budget_bytes((uint64_t)needed + needed / 4 + 16, size);
  if (bytes == SIZE_MAX || !budget_spend(budget, bytes - *capacity * size)) return NULL;
  void *grown = memory_resize(items, bytes);
  if (grown) *capacity = bytes / size;
  return grown;
}

bool budget_reserve(size_t *budget, void *pointer, size_t *capacity, size_t needed, size_t size) {
  void *items = NULL;
  memcpy((void *)&items, pointer, sizeof items);
  items = budget_grow(budget, items, capacity, needed, size);
  if (items) memcpy(pointer, (void *)&items, sizeof items);
  return items != NULL;
}

void budget_free(size_t *budget, void *items, size_t count, size_t size) {
  if (items) *budget += count * size;
  memory_free(items);
}

static bool double_slots(Pool *pool, size_t *budget) {
  size_t count = pool->slot_count != 0 ? 2 * pool->slot_count : FIRST_SLOTS;
  PoolSlot *slots = budget_allocate(budget, count, sizeof *slots);
  if (!slots) return false;
  for (size_t old = 0; old < pool->slot_count; old++) {
    if (pool->slots[old].number == 0) continue;
    size_t slot = pool->slots[old].hash & (count - 1);
    while (slots[slot].number != 0) slot = (slot + 1) & (count - 1);
    slots[slot] = pool->slots[old];
  }
  memory_free(pool->slots);
  *budget += pool->slot_count * sizeof *slots;
  pool->slots = slots;
  pool->slot_count = count;
  return true;
}

static bool append(Pool *pool, size_t *budget, const void *bytes, size_t size) {
  size_t start = pool->byte_count;
  if (size >= UINT32_MAX - start) return false;
  unsigned char *all = budget_grow(budget, pool->bytes, &pool->byte_capacity, start + size + 1, 1);
  if (!all) return false;
  pool->bytes = all;
  uint32_t *ends =
      budget_grow(budget, pool->ends, &pool->end_capacity, pool->count + 1, sizeof *ends);
  if (!ends) return false;
  pool->ends = ends;
  if (size > 0) memcpy(all + start, bytes, size);
  pool->byte_count += size;
  ends[pool->count++] = (uint32_t)pool->byte_count;
  return true;
}

static bool holds(const Pool *pool, uint32_t number, const void *bytes, size_t size) {
  size_t own_size = 0;
  const void *own = pool_get(pool, number, &own_size);
  return own_size == size && (size == 0 || memcmp(own, bytes, size) == 0);
}

uint32_t pool_add(Pool *pool, size_t *budget, const void *bytes, size_t size) {
  if (pool->count - pool->skipped >= pool->slot_count / 4 * 3 && !double_slots(pool, budget))
    return POOL_FULL;
  uint32_t hash = (uint32_t)hash_bytes(bytes, size);
  size_t mask = pool->slot_count - 1, slot = hash & mask;
  for (; pool->ends && pool->slots[slot].number != 0; slot = (slot + 1) & mask) {
    PoolSlot found = pool->slots[slot];
    if (found.hash == hash && holds(pool, found.number - 1, bytes, size)) return found.number - 1;
  }
  if (!append(pool, budget, bytes, size)) return POOL_FULL;
  pool->slots[slot] = (PoolSlot){hash, pool->count};
  return pool->count - 1;
}

void pool_expect(const Pool *pool, const void *bytes, size_t size) {
  if (pool->slots)
    __builtin_prefetch(&pool->slots[hash_bytes(bytes, size) & (pool->slot_count - 1)]);
}

uint32_t pool_skip(Pool *pool, size_t *budget) {
  if (!append(pool, budget, NULL, 0)) return POOL_FULL;
  pool->skipped++;
  return pool->count - 1;
}

void pool_release(Pool *pool, size_t *budget) {
  *budget += pool->byte_capacity + pool->end_capacity * sizeof *pool->ends +
             pool->slot_count * sizeof *pool->slots;
  memory_free(pool->bytes);
  memory_free(pool->ends);
  memory_free(pool->slots);
  *pool = (Pool){0};
}
