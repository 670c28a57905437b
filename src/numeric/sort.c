#include "numeric/sort.h"

#include <string.h>

static void merge_sort(uint32_t *items, uint32_t *spare, size_t count, SortBefore *before,
                       void *context) {
  if (count < 2) return;
  size_t half = count / 2;
  merge_sort(items, spare, half, before, context);
  merge_sort(items + half, spare, count - half, before, context);
  if (!before(items[half], items[half - 1], context)) return;

  memcpy(spare, items, half * sizeof *items);
  for (size_t left = 0, right = half, out = 0; left < half; out++) {
    bool take_right = right < count && before(items[right], spare[left], context);
    items[out] = take_right ? items[right++] : spare[left++];
  }
}

void sort_stable(uint32_t *order, size_t count, SortBefore *before, void *context) {
  for (size_t i = 0; i < count; i++) order[i] = (uint32_t)i;
  merge_sort(order, order + count, count, before, context);
}
