#include "kernel/flow/flow.h"

void flow_trace(const double *knobs, size_t level_count, FlowStep *steps) {
  FlowPlayer player = flow_player(knobs);
  int64_t ability = player.start;
  for (size_t level = 0; level < level_count; level++) {
    int64_t gap = (int64_t)knobs[FLOW_DIFFICULTY + level] - ability;
    steps[level] = (FlowStep){ability, gap, flow_zone(&player, gap)};
    ability = flow_learn(&player, ability, gap);
  }
}
