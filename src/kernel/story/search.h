/* A search for the marks that random plays miss, in a story too large to map.
 *
 * It follows Go-Explore (Ecoffet and others, 2021). Each new thing that a turn shows (a mark, a
 * value of a variable, a combination of marks) is a lead, and keeps a state in which it was seen.
 * The search goes back to rare leads and plays on from there. What it finds can happen; what it
 * misses is not proved impossible. */
#pragma once

#include "kernel/story/story.h"

typedef struct {
  Story *story; /* whose machine counts its work */
  uint64_t seed, work;
  bool *is_found;  /* a flag for each mark, all false */
  bool is_settled; /* whether it had long stopped finding more */
} StorySearch;

/* A KernelRun that searches the working point, for a player who might take any choice. */
BatchStatus story_search(void *search, Batch *batch);
