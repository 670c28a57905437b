/* Flow for many cases at once. Each level's ability waits on the one before, so a single curve
 * leaves the processor idle; here a group of cases goes through the levels side by side. */
#include <stdlib.h>

#include "base/memory.h"
#include "kernel/flow/score.h"
#include "kernel/flow/vector.h"

enum { LANES = 32 };

/* The levels that fell outside some zones, and the runs of them. */
typedef struct {
  double count[LANES], run[LANES], longest_run[LANES];
} Misses;

typedef struct {
  double ability[LANES], bonus[LANES], band[LANES], cap[LANES], per_lag[LANES], middle[LANES];
  double anxious[LANES], bored[LANES], max_gap[LANES], min_gap[LANES];
  Misses flips, unintended;
} Lanes;

/* One lane's own difficulty for one level. */
typedef struct {
  uint32_t level, lane;
  double difficulty;
} Edit;

typedef struct {
  const FlowCourse *course;
  const double *difficulties;
  bool wants_flips, wants_unintended;
  Edit *edits;
  size_t edit_count;
} Group;

ONE_LANE void step_lane(Lanes *restrict lanes, size_t lane, double difficulty) {
  double gap = difficulty - lanes->ability[lane];
  lanes->anxious[lane] += gap > lanes->band[lane] ? 1 : 0;
  lanes->bored[lane] += -gap > lanes->band[lane] ? 1 : 0;
  lanes->max_gap[lane] = lane_max(gap, lanes->max_gap[lane]);
  lanes->min_gap[lane] = lane_min(gap, lanes->min_gap[lane]);
  double learned = lane_divide(gap, lanes->per_lag[lane], lanes->middle[lane]);
  double ability = lanes->ability[lane] + lanes->bonus[lane] + learned;
  lanes->ability[lane] = lane_min(ability, lanes->cap[lane]);
}

ONE_LANE void judge_lane(const Lanes *lanes, size_t lane, double difficulty, FlowIntent meant,
                         Misses *misses) {
  double gap = difficulty - lanes->ability[lane];
  double zone = (gap > lanes->band[lane] ? 1.0 : 0.0) - (-gap > lanes->band[lane] ? 1.0 : 0.0);
  double miss = lane_min(lane_max(zone, meant.lowest), meant.highest) != zone ? 1 : 0;
  misses->count[lane] += miss;
  misses->run[lane] = (misses->run[lane] + 1) * miss;
  misses->longest_run[lane] = lane_max(misses->run[lane], misses->longest_run[lane]);
}

static VECTORISED(run_lanes, (Lanes *restrict lanes, const Group *group), (lanes, group)) {
  const Edit *edit = group->edits, *end = edit + group->edit_count;
  for (size_t level = 0; level < group->course->level_count; level++) {
    double own[LANES];
    for (size_t lane = 0; lane < LANES; lane++) own[lane] = group->difficulties[level];
    for (; edit < end && edit->level == level; edit++) own[edit->lane] = edit->difficulty;
    if (group->wants_flips) {
      FlowZone zone = group->course->base[level].zone;
      for (size_t lane = 0; lane < LANES; lane++)
        judge_lane(lanes, lane, own[lane], (FlowIntent){zone, zone}, &lanes->flips);
    }
    if (group->wants_unintended) {
      FlowIntent intent = group->course->intents[level];
      for (size_t lane = 0; lane < LANES; lane++)
        judge_lane(lanes, lane, own[lane], intent, &lanes->unintended);
    }
    for (size_t lane = 0; lane < LANES; lane++) step_lane(lanes, lane, own[lane]);
  }
}

static void load_lane(Lanes *lanes, uint32_t lane, Batch *batch, size_t c, Group *group) {
  const double *knobs = batch_enter_case(batch, c);
  lanes->ability[lane] = knobs[FLOW_ABILITY_START];
  lanes->bonus[lane] = knobs[FLOW_LEARN_BONUS];
  lanes->band[lane] = knobs[FLOW_BAND];
  lanes->cap[lane] = (double)flow_player(knobs).cap;
  lanes->per_lag[lane] = 1 / knobs[FLOW_LAG];
  lanes->middle[lane] = (knobs[FLOW_LAG] - 1) / 2;
  lanes->max_gap[lane] = -INFINITY;
  lanes->min_gap[lane] = INFINITY;
  for (size_t i = 0; i < batch->width; i++) {
    uint32_t knob = batch->settings[c * batch->width + i].knob;
    if (knob >= FLOW_DIFFICULTY)
      group->edits[group->edit_count++] = (Edit){knob - FLOW_DIFFICULTY, lane, knobs[knob]};
  }
}

static FlowScore score_lane(const Lanes *lanes, size_t lane, size_t level_count) {
  return (FlowScore){.levels = (double)level_count,
                     .bored = lanes->bored[lane],
                     .anxious = lanes->anxious[lane],
                     .max_gap = lanes->max_gap[lane],
                     .min_gap = lanes->min_gap[lane],
                     .flips = lanes->flips.count[lane],
                     .unintended = lanes->unintended.count[lane],
                     .longest_run = lanes->unintended.longest_run[lane]};
}

static int by_level(const void *a, const void *b) {
  return (int)((const Edit *)a)->level - (int)((const Edit *)b)->level;
}

static void score_group(Batch *batch, Group *group, size_t first, FlowScore *scores) {
  size_t count = batch->case_count - first < LANES ? batch->case_count - first : LANES;
  _Alignas(64) Lanes lanes = {0};
  group->edit_count = 0;
  for (uint32_t lane = 0; lane < count; lane++) load_lane(&lanes, lane, batch, first + lane, group);
  qsort(group->edits, group->edit_count, sizeof(Edit), by_level);
  run_lanes(&lanes, group);
  for (size_t lane = 0; lane < count; lane++)
    scores[first + lane] = score_lane(&lanes, lane, group->course->level_count);
}

BatchStatus flow_score_lanes(Batch *batch, const FlowCourse *course, FlowScore *scores) {
  Group group = {.course = course,
                 .difficulties = batch->point + FLOW_DIFFICULTY,
                 .wants_flips = batch_wants(batch, FLOW_FLIPS, 1),
                 .wants_unintended = batch_wants(batch, FLOW_UNINTENDED_COUNT, 2),
                 .edits = memory_take((LANES * batch->width + 1) * sizeof(Edit))};
  if (!group.edits) return batch_out_of_memory(batch);
  for (size_t first = 0; first < batch->case_count && !batch_is_interrupted(batch); first += LANES)
    score_group(batch, &group, first, scores);
  memory_free(group.edits);
  return batch_is_interrupted(batch) ? BATCH_INTERRUPTED : BATCH_DONE;
}
