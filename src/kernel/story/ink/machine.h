/* ink as a story machine (kernel/story/machine.h). The program says which knob is which.
 * A play that meets one of the runner's limits ends as the step cap. */
#pragma once

#include "kernel/story/ink/liveness.h"
#include "kernel/story/ink/runner.h"
#include "kernel/story/machine.h"

/* The outcome of a play that does what ink forbids. The story's own follow. */
enum { INK_ERROR_OUTCOME = STORY_OWN_OUTCOMES };

typedef struct {
  InkProgram program;
  InkRunner runner;    /* its `host` is the batch */
  uint64_t work;       /* in this case, in instructions or their like */
  int64_t wasted_work; /* the part that went on plays that ran away */
  uint32_t draws;      /* in a row */

  InkLiveness liveness;
  uint64_t *kept, *live; /* slots: those in focus, and those of the state being saved */
  uint8_t *state;
  uint32_t *marks;
} InkMachine;

extern const StoryRules ink_rules;

/* A machine for a program that has no flaw and that outlives it, or NULL if memory ran out. */
InkMachine *ink_create_machine(const InkProgram *program);
