/* Reward schedules as a model. */
#include <math.h>

#include "base/memory.h"
#include "kernel/rewards/rewards.h"

static void describe(const Schedule *schedule, double *metrics) {
  metrics[REWARDS_RATE] = 1 / schedule->mean;
  metrics[REWARDS_P50] = schedule->percentiles[0];
  metrics[REWARDS_P95] = schedule->percentiles[1];
  metrics[REWARDS_P99] = schedule->percentiles[2];
  metrics[REWARDS_WORST] = isinf(schedule->worst) ? NAN : schedule->worst;
}

static BatchStatus run_case(Batch *batch, size_t c, const Schedule *schedule, size_t positions) {
  double metrics[REWARDS_WAITING + REWARDS_WAITING_LENGTH], *waiting = metrics + REWARDS_WAITING;
  describe(schedule, metrics);
  if (batch->exact) rewards_waiting(schedule, 1, positions, waiting);
  for (size_t t = 0; t < batch->trial_count; t++) {
    if (batch_is_interrupted(batch)) return BATCH_INTERRUPTED;
    Rng rng = batch_enter_trial(batch, t);
    double actions = batch->exact ? schedule->mean : rewards_play(schedule, &rng);
    for (size_t i = 0; !batch->exact && i < positions; i++) waiting[i] = actions > (double)(i + 1);
    metrics[REWARDS_MEAN_ACTIONS] = actions;
    metrics[REWARDS_MEAN_SECONDS] = actions * batch->knobs[REWARDS_ACTION_SECONDS];
    batch_store(batch, c, t, metrics);
  }
  return BATCH_DONE;
}

BatchStatus rewards_run(void *kernel, Batch *batch) {
  const ScheduleKind *kind = kernel;
  double *room = memory_take(batch->knob_count * sizeof *room);
  if (!room) return batch_out_of_memory(batch);
  bool wants_waiting = batch_wants(batch, REWARDS_WAITING, REWARDS_WAITING_LENGTH);
  batch_use(batch, 0, batch->knob_count);

  BatchStatus status = BATCH_DONE;
  for (size_t c = 0; c < batch->case_count && status == BATCH_DONE; c++) {
    Schedule schedule;
    const double *knobs = batch_enter_case(batch, c);
    const char *problem = rewards_read(&schedule, *kind, knobs, batch->knob_count, room);
    status = problem ? batch_stop(batch, BATCH_FAILED, "%s", problem)
                     : run_case(batch, c, &schedule, wants_waiting ? REWARDS_WAITING_LENGTH : 0);
  }
  memory_free(room);
  return status;
}
