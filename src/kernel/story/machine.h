/* A story machine: the rules of one story format, behind which the analyses are written once.
 *
 * A machine holds one current state, which always rests at a stop: a choice for the player, a draw
 * for chance, or the end. `start` and `take` run on to the next stop, and report to the log what
 * they pass on the way. They are deterministic, and always return: a machine that runs too long
 * without a stop ends the play with STORY_STEP_CAP. The analyses count steps, pick the options,
 * and log the choices, draws and outcomes. Marks, variables and options count from 0. */
#pragma once

#include "kernel/batch.h"
#include "kernel/story/log.h"

/* Outcomes are the first marks. These two begin every machine's, and its own follow. */
enum { STORY_STEP_CAP, STORY_DEAD_END, STORY_OWN_OUTCOMES };

/* Only choices are steps, but so many draws in a row also end a play with STORY_STEP_CAP. */
enum { STORY_MOST_DRAWS = 10000 };

typedef enum {
  STORY_CHOICE,
  STORY_CHANCE,
  STORY_END,
  STORY_FAILED, /* the machine has said why, through batch_stop or kernel_call */
} StoryStopKind;

/* Its arrays belong to the machine, and last until the next call on it. */
typedef struct {
  StoryStopKind kind;
  uint32_t outcome;      /* at the end */
  uint32_t count;        /* of options, at least 1, at a choice or a draw */
  const uint32_t *marks; /* at a choice: the mark of taking each option */
  const double *weights; /* each at least 0, or NULL when the options are equally likely */
} StoryStop;

typedef struct {
  const void *bytes; /* with no particular alignment; NULL if memory ran out */
  size_t size;
} StoryState;

typedef struct {
  uint32_t outcome, steps;
} StoryResult;

typedef struct {
  /* Adopts a case, before any other call. The machine's own knobs come first. Both arguments last
   * until the next `tune`; the batch is for messages and for calls into Lua. */
  void (*tune)(void *self, const double *knobs, Batch *batch);

  StoryStop (*start)(void *self, StoryLog *log);
  StoryStop (*take)(void *self, uint32_t option, StoryLog *log);

  /* A variable's current value, or NaN while it holds no number. */
  double (*value)(const void *self, uint32_t variable);

  /* Says which variables `save` must keep although they no longer affect the story: a flag for
   * each, or NULL for all. Called between `tune` and the first `save`. Returns the bytes that this
   * takes; if those exceed `budget`, it need do nothing else. */
  size_t (*focus)(void *self, const bool *kept, size_t budget);

  /* The state at a choice or a draw, without what can no longer matter, valid until the next call.
   * States with equal bytes are merged, so all that follows from them must be equal: the stops, the
   * marks, and the changes of kept variables. The current state is left as it was. */
  StoryState (*save)(void *self);
  StoryStop (*restore)(void *self, StoryState state);

  /* Optional: a whole play, faster than by `start` and `take`, for a player who goes by the
   * weights. It must give the same result and the same log as story_walk_plainly. */
  StoryResult (*walk)(void *self, Rng *rng, uint32_t step_cap, StoryLog *log);

  void (*release)(void *self);

  /* Optional: the results of `walk` for many streams, when nothing is to be logged. It cannot fail.
   * Plays that are interleaved need not wait for one another. */
  void (*walk_many)(void *self, const Rng *streams, size_t count, uint32_t step_cap,
                    StoryResult *results);

  /* Optional, where turns differ much in length: the instructions run since `tune`. */
  uint64_t (*work)(const void *self);
} StoryRules;

typedef struct {
  const StoryRules *rules;
  void *self;
} StoryMachine;
