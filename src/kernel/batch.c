#include "kernel/batch.h"

#include <stdarg.h>
#include <stdio.h>

void batch_leave_case(Batch *batch) {
  for (size_t i = 0; batch->has_case && i < batch->width; i++) {
    uint32_t knob = batch->settings[batch->entered_case * batch->width + i].knob;
    batch->knobs[knob] = batch->point[knob];
  }
  batch->has_case = false;
}

const double *batch_enter_case(Batch *batch, size_t c) {
  batch_leave_case(batch);
  for (size_t i = 0; i < batch->width; i++) {
    Setting setting = batch->settings[c * batch->width + i];
    batch->knobs[setting.knob] = setting.value;
  }
  batch->has_case = true;
  batch->entered_case = c;
  batch->entered_trial = 0;
  return batch->knobs;
}

Distribution *batch_outcomes(const Batch *batch, size_t metric) {
  Distribution *outcomes = batch->outcomes ? batch->outcomes[metric] : NULL;
  if (outcomes) distribution_clear(outcomes);
  return outcomes;
}

BatchStatus batch_store_outcomes(Batch *batch, size_t c) {
  for (size_t i = 0; batch->outcomes && i < batch->metric_count; i++) {
    const Distribution *outcomes = batch->outcomes[i];
    if (!outcomes) continue;
    if (outcomes->histogram.dropped_bits > 0)
      return batch_stop(batch, BATCH_NEEDS_SAMPLING, "a metric has more than %zu values",
                        outcomes->histogram.most_bins);
    if (!distribution_statistics(outcomes, &outcomes->statistic, 1, NULL, 1,
                                 batch_row(batch, c, 0) + i))
      return batch_out_of_memory(batch);
  }
  return BATCH_DONE;
}

bool batch_wants(const Batch *batch, size_t first, size_t count) {
  for (size_t i = 0; i < batch->metric_count; i++)
    if (batch->metrics[i] >= first && batch->metrics[i] - first < count) return true;
  return false;
}

void batch_use(const Batch *batch, size_t first, size_t count) {
  for (size_t i = 0; batch->used && i < count; i++) batch->used[first + i] = true;
}

BatchStatus batch_stop(Batch *batch, BatchStatus status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(batch->message, sizeof batch->message, format, arguments);
  va_end(arguments);
  return status;
}

BatchStatus batch_out_of_memory(Batch *batch) {
  return batch_stop(batch, BATCH_OUT_OF_MEMORY, "not enough memory");
}

BatchStatus batch_after_counting(Batch *batch, MapStatus status, size_t budget) {
  if (status == MAP_DONE) return BATCH_DONE;
  if (status == MAP_INTERRUPTED) return BATCH_INTERRUPTED;
  return batch_stop(
      batch, BATCH_NEEDS_SAMPLING,
      status == MAP_TOO_LARGE
          ? "its states do not fit in the budget of %zu MiB (the option budget)"
          : "it takes more work than the budget of %zu MiB allows (the option budget)",
      budget >> 20);
}
