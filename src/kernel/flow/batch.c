/* Flow as a kernel: picks the quicker way to score a batch's cases, and fills in their rows. */

#include "kernel/flow/score.h"

#include "base/memory.h"

/* With fewer levels or cases than these, replaying the whole game in lanes is quicker. */
enum { LONG_GAME = 2048, MANY_CASES = 256 };

static bool is_many_edits_of_a_long_game(const Batch *batch, size_t level_count) {
  if (level_count < LONG_GAME || batch->case_count < MANY_CASES || batch->width != 1) return false;
  for (size_t c = 0; c < batch->case_count; c++)
    if (batch->settings[c].knob < FLOW_DIFFICULTY) return false;
  return true;
}

/* `steps` is the case's curve, or NULL if no ability is wanted. */
static void store(const Batch *batch, size_t c, const FlowScore *score, const FlowStep *steps) {
  double in_flow = score->levels - score->anxious - score->bored;
  const double all[FLOW_ABILITY] = {
      [FLOW_LEVEL_COUNT] = score->levels,
      [FLOW_FLOW_COUNT] = in_flow,
      [FLOW_BORED_COUNT] = score->bored,
      [FLOW_ANXIOUS_COUNT] = score->anxious,
      [FLOW_PERMILLE] = (int)(1000 * in_flow / score->levels),
      [FLOW_MAX_GAP] = score->max_gap,
      [FLOW_MIN_GAP] = score->min_gap,
      [FLOW_UNINTENDED_COUNT] = score->unintended,
      [FLOW_LONGEST_UNINTENDED_RUN] = score->longest_run,
      [FLOW_FLIPS] = score->flips,
  };
  double *row = batch_row(batch, c, 0);
  for (size_t i = 0; i < batch->metric_count; i++) {
    uint32_t metric = batch->metrics[i];
    if (metric < FLOW_ABILITY)
      row[i] = all[metric];
    else if (steps)
      row[i] = (double)steps[metric - FLOW_ABILITY].ability;
  }
}

static BatchStatus run_cases(Batch *batch, const FlowIntent *intents, FlowStep *steps,
                             FlowScore *scores) {
  size_t levels = batch->knob_count - FLOW_DIFFICULTY;
  flow_trace(batch->point, levels, steps);
  FlowCourse course = {levels, intents, steps};
  BatchStatus status = is_many_edits_of_a_long_game(batch, levels)
                           ? flow_score_edits(batch, &course, scores)
                           : flow_score_lanes(batch, &course, scores);
  bool wants_ability = batch_wants(batch, FLOW_ABILITY, levels);
  for (size_t c = 0; status == BATCH_DONE && c < batch->case_count; c++) {
    if (wants_ability) flow_trace(batch_enter_case(batch, c), levels, steps);
    store(batch, c, &scores[c], wants_ability ? steps : NULL);
  }
  return status;
}

BatchStatus flow_run(void *kernel, Batch *batch) {
  size_t levels = batch->knob_count - FLOW_DIFFICULTY;
  batch_use(batch, 0, FLOW_PASS_OFFSET);
  batch_use(batch, FLOW_DIFFICULTY, levels);
  FlowStep *steps = memory_take(levels * sizeof *steps);
  FlowScore *scores = memory_take(batch->case_count * sizeof *scores);
  BatchStatus status =
      steps && scores ? run_cases(batch, kernel, steps, scores) : batch_out_of_memory(batch);
  memory_free(steps);
  memory_free(scores);
  return status;
}
