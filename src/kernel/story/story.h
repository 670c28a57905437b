/* The story kernel: a machine, a player, and the metrics that can be asked of their plays. */
#pragma once

#include "kernel/story/machine.h"

typedef enum { STORY_AT_LEAST, STORY_ABOVE, STORY_AT_MOST, STORY_BELOW } StoryComparison;

typedef struct {
  uint32_t variable, knob;
  StoryComparison comparison;
} StoryGate;

typedef enum {
  STORY_SHARE,     /* the mark `id` happened */
  STORY_HIT,       /* the variable of gate `id` passed it at some time */
  STORY_GATES_HIT, /* for how many gates that is so */
  STORY_STEPS,     /* how many choices were made */
  STORY_FINAL,     /* the last value of variable `id` */
  STORY_VALUE,     /* its value after `detail` choices, or at the end if that came sooner */
  STORY_SHAPE,     /* its curve had the StoryShape `detail` */
} StoryMetricKind;

typedef struct {
  StoryMetricKind kind;
  uint32_t id, detail;
} StoryMetric;

typedef enum {
  STORY_BY_WEIGHT,
  STORY_COURTING,  /* by weight, among the choices that leave the variable `id` highest */
  STORY_SCRIPTED,  /* by the weights that the designer's function `id` gives */
  STORY_EXPLORING, /* by weight, among the choices taken least in this play; never counted exactly
                    */
} StoryPlayerKind;

typedef struct {
  StoryPlayerKind kind;
  uint32_t id;
} StoryPlayer;

/* These follow the machine's own knobs. */
enum { STORY_KNOB_STEP_CAP, STORY_KNOB_PLAYER, STORY_SHARED_KNOBS };

typedef struct Story Story;

struct Story {
  StoryMachine machine;
  size_t mark_count, outcome_count, variable_count, gate_count;
  const StoryGate *gates;
  const StoryMetric *metrics;
  const StoryPlayer *players;
  const bool *is_read; /* for each of the machine's knobs */
  size_t budget;       /* of exact counting, in bytes */
  uint64_t work; /* the instructions that one map, or one round of plays, may take; 0 is any */

  /* Fills in a scripted player's weight for each option. */
  BatchStatus (*ask)(Story *story, StoryStop stop, double *weights);

  /* The case that was last entered. */
  Batch *batch;
  const double *knobs;
  uint32_t step_cap;
  StoryPlayer player;

  /* Working memory, which story_release frees. The owner supplies the arrays of flags. */
  StoryLog log;
  bool *kept; /* for `focus` */
  uint64_t *taken,
      taken_before; /* for each mark; it is as far above `taken_before` as the play took it */
  void *scratch;
  size_t scratch_size;
  bool is_busy;
};

BatchStatus story_run(void *kernel, Batch *batch);

/* Runs `task`, unless a designer's function has called back into a story that is being played. */
BatchStatus story_occupy(Story *story, Batch *batch, KernelRun *task, void *data);

void story_enter_case(Story *story, Batch *batch, size_t c);

static inline uint64_t story_work(const Story *story) {
  return story->machine.rules->work ? story->machine.rules->work(story->machine.self) : 0;
}

/* Empties the log, and asks it for every mark and variable or for none. */
void story_listen(Story *story, bool to_all);

/* Asks the log for the marks that the metrics need. Returns whether any is not an outcome. */
bool story_listen_for_marks(Story *story, const Batch *batch);

/* The status of a case in which the machine failed, or in which memory ran out. */
static inline BatchStatus story_failure(const Story *story) {
  return batch_is_interrupted(story->batch) ? BATCH_INTERRUPTED : BATCH_FAILED;
}

BatchStatus story_out_of_memory(const Story *story);
BatchStatus story_out_of_work(const Story *story);

void story_release(Story *story);

/* Whether a variable that has spanned these values has passed a gate. False for NaN. */
static inline bool story_passes(const Story *story, const StoryGate *gate, double low,
                                double high) {
  double threshold = story->knobs[gate->knob];
  if (gate->comparison == STORY_AT_LEAST) return high >= threshold;
  if (gate->comparison == STORY_ABOVE) return high > threshold;
  return gate->comparison == STORY_AT_MOST ? low <= threshold : low < threshold;
}

/* The two ways to fill a batch's rows. */
BatchStatus story_count(void *kernel, Batch *batch);
BatchStatus story_sample(void *kernel, Batch *batch);
