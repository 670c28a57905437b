/* The one stable sort, behind frames, `pairs` and `table.sort`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether item `a` belongs strictly before item `b`. */
typedef bool SortBefore(uint32_t a, uint32_t b, void *context);

/* Fills order[0..count) with the items 0..count-1, sorted; ties keep their order. `order` needs
 * room for 2 * count. Nothing is allocated, so `before` may leave by longjmp. */
void sort_stable(uint32_t *order, size_t count, SortBefore *before, void *context);
