#include "kernel/flow.h"

#include "kernel/arithmetic.h"

void flow_trace(const double *knobs, size_t level_count, FlowStep *steps) {
  int64_t ability = (int64_t)knobs[FLOW_ABILITY_START], lag = (int64_t)knobs[FLOW_LAG];
  int64_t bonus = (int64_t)knobs[FLOW_LEARN_BONUS], band = (int64_t)knobs[FLOW_BAND];
  for (size_t level = 0; level < level_count; level++) {
    int64_t gap = (int64_t)knobs[FLOW_DIFFICULTY + level] - ability;
    FlowZone zone = gap > band ? FLOW_ANXIOUS : gap < -band ? FLOW_BORED : FLOW_IN_FLOW;
    steps[level] = (FlowStep){ability, gap, zone};
    ability += floor_divide(gap, lag) + bonus;
  }
}
