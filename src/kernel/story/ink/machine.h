/* ink as a story machine (kernel/story/machine.h). Its knobs are each variable's starting value,
 * then each gate's threshold. A play that meets one of the runner's limits ends as the step cap. */
#pragma once

#include "kernel/story/ink/liveness.h"
#include "kernel/story/ink/runner.h"
#include "kernel/story/machine.h"

/* The outcome of a play that does what ink forbids. The story's own follow. */
enum { INK_ERROR_OUTCOME = STORY_OWN_OUTCOMES };

typedef struct {
  InkProgram program;
  InkRunner runner; /* its `host` is the batch */
  const double *knobs;
  int64_t wasted_work; /* in this case, on plays that ran away */

  InkLiveness liveness;
  uint64_t *kept, *live; /* slots: those in focus, and those of the state being saved */
  uint8_t *state;
  uint32_t *marks;
} InkMachine;

extern const StoryRules ink_rules;

/* A machine for a program that has no flaw and that outlives it, or NULL if memory ran out. */
InkMachine *ink_create_machine(const InkProgram *program);
