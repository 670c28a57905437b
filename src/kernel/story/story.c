#include "kernel/story/story.h"

#include <string.h>

#include "base/memory.h"

static void note_used_knobs(const Story *story, const Batch *batch) {
  size_t own = batch->knob_count - STORY_SHARED_KNOBS;
  for (size_t knob = 0; knob < own; knob++)
    if (story->is_read[knob]) batch_use(batch, knob, 1);
  batch_use(batch, own, STORY_SHARED_KNOBS);

  /* A hit compares with its threshold even where no play comes near the gate. */
  for (size_t i = 0; i < batch->metric_count; i++) {
    StoryMetric metric = story->metrics[batch->metrics[i]];
    if (metric.kind == STORY_HIT) batch_use(batch, story->gates[metric.id].knob, 1);
    for (size_t gate = 0; metric.kind == STORY_GATES_HIT && gate < story->gate_count; gate++)
      batch_use(batch, story->gates[gate].knob, 1);
  }
}

BatchStatus story_run(void *kernel, Batch *batch) {
  if (batch->used) note_used_knobs(kernel, batch);
  return story_occupy(kernel, batch, batch->exact ? story_count : story_sample, kernel);
}

BatchStatus story_occupy(Story *story, Batch *batch, KernelRun *task, void *data) {
  if (story->is_busy)
    return batch_stop(batch, BATCH_FAILED,
                      "this story is in the middle of a play; load a second copy to use here");
  story->is_busy = true;
  story->batch = batch;
  BatchStatus status = task(data, batch);
  story->is_busy = false;
  return status;
}

void story_enter_case(Story *story, Batch *batch, size_t c) {
  story->knobs = batch_enter_case(batch, c);
  const double *shared = story->knobs + batch->knob_count - STORY_SHARED_KNOBS;
  story->step_cap = (uint32_t)shared[STORY_KNOB_STEP_CAP];
  story->player = story->players[(size_t)shared[STORY_KNOB_PLAYER]];
  story->machine.rules->tune(story->machine.self, story->knobs, batch);
}

void story_listen(Story *story, bool to_all) {
  StoryLog *log = &story->log;
  memset(log->marks, to_all, story->mark_count * sizeof *log->marks);
  memset(log->variables, to_all, story->variable_count * sizeof *log->variables);
  log->is_on = to_all;
  log->has_overflowed = false;
  log->count = 0;
}

bool story_listen_for_marks(Story *story, const Batch *batch) {
  bool has_others = false;
  for (size_t i = 0; i < batch->metric_count; i++) {
    StoryMetric metric = story->metrics[batch->metrics[i]];
    if (metric.kind != STORY_SHARE) continue;
    story->log.marks[metric.id] = true;
    has_others |= metric.id >= story->outcome_count;
  }
  return has_others;
}

BatchStatus story_out_of_memory(const Story *story) {
  return batch_stop(story->batch, BATCH_FAILED, "not enough memory to follow a play of this story");
}

BatchStatus story_out_of_work(const Story *story) {
  return batch_stop(story->batch, BATCH_NEEDS_SAMPLING,
                    "that would take too long (the option work)");
}

void story_release(Story *story) {
  memory_free(story->log.events);
  memory_free(story->scratch);
}
