/* Inside flow_run: what a stretch of levels adds up to, and the two ways to work that out. */
#pragma once

#include "kernel/flow/flow.h"

typedef struct {
  double levels, bored, anxious, max_gap, min_gap, flips;
  double unintended, longest_run;
} FlowScore;

/* What every case of a batch is scored against. */
typedef struct {
  size_t level_count;
  const FlowIntent *intents;
  const FlowStep *base; /* the working point's curve */
} FlowCourse;

/* Scores every case, a group at a time in vector registers. A figure that only a metric which is
 * not wanted would show may be left at 0. */
BatchStatus flow_score_lanes(Batch *batch, const FlowCourse *course, FlowScore *scores);

/* Scores cases that each set one difficulty and nothing else, in a time that hardly grows with the
 * number of levels. */
BatchStatus flow_score_edits(Batch *batch, const FlowCourse *course, FlowScore *scores);
