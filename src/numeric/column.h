/* A column of doubles: what frames are made of, and what a block of work produces.
 * NaN stands for a missing value. Whole numbers are exact up to 2^53. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WHOLE_LIMIT 9007199254740992.0 /* 2^53 */
#define LARGE_AMOUNT 1e10 /* from here on, the product of two integers may wrap round */
enum { NUMBER_TEXT_SIZE = 32 };

typedef struct {
  size_t length;
  bool keeps_floats; /* whether Lua gets its large amounts as floats, even whole ones */
  double values[];
} Column;

static inline bool number_is_whole(double value) {
  return value >= -WHOLE_LIMIT && value <= WHOLE_LIMIT && value == (double)(int64_t)value;
}

/* Writes a short text that reads back as exactly `value`, and returns its length. */
size_t number_format(double value, char text[NUMBER_TEXT_SIZE]);

/* Fills `column` with the values of `pattern`, each `run` times over, again and again. */
void column_cycle(Column *column, const Column *pattern, size_t run);

/* The rows in sorted order, missing values last either way. `order` as for sort_stable. */
void column_order(const Column *column, bool descending, uint32_t *order);
