/* Which variables and counters a story may still read, from each address where a play can resume.
 * Dropping the rest from a state is what lets plays merge, and so makes exact counting possible.
 *
 * This is the classic backward data-flow analysis, with two turns that keep it sharp. A return has
 * no successor: a state is instead asked for the addresses on its own call stack. And a divert
 * target counts as a path to its place from where it is written down, not from where it is used:
 * a state is also asked for the targets that it holds.
 *
 * Slots number the globals, then the counters, then the names of temporaries. */
#pragma once

#include "kernel/story/ink/program.h"

typedef struct {
  uint32_t words;   /* in a row */
  uint32_t *row_of; /* for each address; INK_NONE where no play can resume */
  uint64_t *rows;   /* a bit for each slot */
  size_t bytes;
} InkLiveness;

static inline uint32_t ink_counter_slot(const InkProgram *program, uint32_t counter) {
  return program->global_count + counter;
}

static inline uint32_t ink_temp_slot(const InkProgram *program, uint32_t name) {
  return program->global_count + program->counter_count + name;
}

static inline uint32_t ink_slot_words(const InkProgram *program) {
  return ink_temp_slot(program, program->temp_count) / 64 + 1;
}

/* Fills a zeroed `liveness`, unless it is filled already or would take more than `budget` bytes.
 * Returns the bytes that it takes, or SIZE_MAX if it is out of reach. */
size_t ink_find_liveness(InkLiveness *liveness, const InkProgram *program, size_t budget);

void ink_release_liveness(InkLiveness *liveness);
