#include <string.h>

#include "base/arithmetic.h"
#include "base/memory.h"
#include "kernel/dodge/dodge.h"
#include "kernel/dodge/search.h"

typedef struct {
  const DodgeKernel *kernel;
  Batch *batch;
  BatchStatus status;
  DodgeLevel level;
  double *metrics;
} Case;

static void count_hit(void *listener, const Hit *hit) {
  Case *self = listener;
  int64_t seconds = (int64_t)self->kernel->seconds;
  int64_t second = hit->step / (self->level.rules.steps_per_tick * DODGE_TICKS_PER_SECOND);
  double *hits_at = self->metrics + DODGE_HITS_AT + lesser(second, seconds - 1);
  hits_at[0]++;
  hits_at[seconds] += hit->is_death;
  if (self->kernel->watch && self->status == BATCH_DONE)
    self->status = self->kernel->watch(self->batch, &self->level, hit);
}

static void play_trial(Case *self, const double *knobs, Rng rng) {
  double *metrics = self->metrics;
  memset(metrics + DODGE_HITS_AT, 0, 2 * self->kernel->seconds * sizeof *metrics);
  Audience audience = {count_hit, self, self->batch->interrupted};
  Outcome outcome = newcomer_play(&self->level, knobs, self->kernel->layout, &rng, audience);
  double steps_a_second = (double)self->level.rules.steps_per_tick * DODGE_TICKS_PER_SECOND;
  metrics[DODGE_HITS] = (double)outcome.hits;
  metrics[DODGE_DEATHS] = (double)outcome.deaths;
  metrics[DODGE_CLEARS] = outcome.has_cleared;
  metrics[DODGE_CLEAN] = outcome.hits == 0;
  metrics[DODGE_SECONDS] = (double)outcome.steps / steps_a_second / knobs[DODGE_PLAYBACK_SPEED];
}

static Problem find_fewest_hits(Case *self, int metric) {
  bool may_dash = metric == DODGE_FEWEST_HITS_DASHING && self->level.rules.dash_steps > 0;
  self->metrics[metric] = 0;
  if (!batch_wants(self->batch, metric, 1) || (may_dash && dodge_dashes_chain(&self->level.rules)))
    return NULL;
  Board board = {0};
  Search search = {0};
  Problem problem = board_create(&board, &self->level, self->batch->interrupted);
  if (!problem) problem = search_fewest_hits(&search, &board, may_dash);
  self->metrics[metric] = (double)search.hits;
  search_free(&search);
  board_free(&board);
  return problem;
}

static BatchStatus run_case(Case *self, size_t c) {
  Batch *batch = self->batch;
  const double *knobs = batch_enter_case(batch, c);
  Problem problem = dodge_level_build(&self->level, knobs, self->kernel->layout);
  if (!problem) problem = find_fewest_hits(self, DODGE_FEWEST_HITS);
  if (!problem) problem = find_fewest_hits(self, DODGE_FEWEST_HITS_DASHING);
  if (problem && !batch_is_interrupted(batch))
    return batch_stop(batch, BATCH_FAILED, "%s", problem);
  for (size_t t = 0; t < batch->trial_count && self->status == BATCH_DONE; t++) {
    if (!problem && !batch->exact) play_trial(self, knobs, batch_enter_trial(batch, t));
    if (batch_is_interrupted(batch)) return BATCH_INTERRUPTED;
    batch_store(batch, c, t, self->metrics);
  }
  return self->status;
}

BatchStatus dodge_run(void *kernel, Batch *batch) {
  Case self = {.kernel = kernel, .batch = batch};
  self.metrics = memory_take((DODGE_HITS_AT + 2 * self.kernel->seconds) * sizeof *self.metrics);
  if (!self.metrics) return batch_out_of_memory(batch);
  batch_use(batch, 0, batch->knob_count);
  for (size_t c = 0; c < batch->case_count && self.status == BATCH_DONE; c++) {
    self.status = run_case(&self, c);
    dodge_level_free(&self.level);
  }
  memory_free(self.metrics);
  return self.status;
}
