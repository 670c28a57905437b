/* Flow for many cases at once. Each level's ability waits on the one before, so a single curve
 * leaves the processor idle; here a group of cases goes through the levels side by side, one to a
 * lane. Lanes are doubles, which hold these integers exactly and need no integer division. */
#include <math.h>
#include <stdlib.h>

#include "kernel/flow.h"

enum { LANES = 32 };

/* Compiles a function for each width of vector register; the loader picks the widest there is. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(SANDBOX_PORTABLE)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

typedef struct {
  double ability[LANES], bonus[LANES], band[LANES];
  double per_lag[LANES], middle[LANES]; /* 1 / lag, and (lag - 1) / 2 */
  double anxious[LANES], bored[LANES], flips[LANES], max_gap[LANES], min_gap[LANES];
} Lanes;

/* One lane's own difficulty for one level. */
typedef struct {
  uint32_t level, lane;
  double difficulty;
} Edit;

typedef struct {
  size_t level_count;
  FlowStep *base;  /* the working point's curve */
  FlowStep *steps; /* one case's, when abilities are wanted */
  Edit *edits;
} Scratch;

/* gap // lag is the whole number nearest to (gap - middle) / lag, which is never within 0.5 / lag
 * of a tie: far more than the rounding error. Adding and taking away 1.5 * 2^52 rounds. */
static inline void step_lane(Lanes *restrict lanes, size_t lane, double difficulty, double zone) {
  const double rounder = 0x1.8p52;
  double gap = difficulty - lanes->ability[lane];
  double anxious = gap > lanes->band[lane] ? 1 : 0, bored = -gap > lanes->band[lane] ? 1 : 0;
  lanes->anxious[lane] += anxious;
  lanes->bored[lane] += bored;
  lanes->flips[lane] += anxious - bored != zone ? 1 : 0;
  lanes->max_gap[lane] = gap > lanes->max_gap[lane] ? gap : lanes->max_gap[lane];
  lanes->min_gap[lane] = gap < lanes->min_gap[lane] ? gap : lanes->min_gap[lane];
  double learned = (gap - lanes->middle[lane]) * lanes->per_lag[lane] + rounder - rounder;
  lanes->ability[lane] += learned + lanes->bonus[lane];
}

VECTORISED static void run_lanes(Lanes *restrict lanes, const double *difficulties,
                                 const Scratch *scratch, size_t edit_count) {
  const Edit *edit = scratch->edits, *end = edit + edit_count;
  for (size_t level = 0; level < scratch->level_count; level++) {
    double own[LANES], zone = scratch->base[level].zone;
    for (size_t lane = 0; lane < LANES; lane++) own[lane] = difficulties[level];
    for (; edit < end && edit->level == level; edit++) own[edit->lane] = edit->difficulty;
    for (size_t lane = 0; lane < LANES; lane++) step_lane(lanes, lane, own[lane], zone);
  }
}

/* Returns how many edits the case added. */
static size_t load_lane(Lanes *lanes, uint32_t lane, Batch *batch, size_t c, Edit *edits) {
  const double *knobs = batch_enter_case(batch, c);
  lanes->ability[lane] = knobs[FLOW_ABILITY_START];
  lanes->bonus[lane] = knobs[FLOW_LEARN_BONUS];
  lanes->band[lane] = knobs[FLOW_BAND];
  lanes->per_lag[lane] = 1 / knobs[FLOW_LAG];
  lanes->middle[lane] = (knobs[FLOW_LAG] - 1) / 2;
  lanes->max_gap[lane] = -INFINITY;
  lanes->min_gap[lane] = INFINITY;
  size_t count = 0;
  for (size_t i = 0; i < batch->width; i++) {
    uint32_t knob = batch->settings[c * batch->width + i].knob;
    if (knob >= FLOW_DIFFICULTY) edits[count++] = (Edit){knob - FLOW_DIFFICULTY, lane, knobs[knob]};
  }
  return count;
}

static void store_lane(const Lanes *lanes, size_t lane, Batch *batch, size_t c,
                       const Scratch *scratch) {
  double levels = (double)scratch->level_count;
  double in_flow = levels - lanes->anxious[lane] - lanes->bored[lane];
  const double all[FLOW_ABILITY] = {
      [FLOW_LEVEL_COUNT] = levels,
      [FLOW_FLOW_COUNT] = in_flow,
      [FLOW_BORED_COUNT] = lanes->bored[lane],
      [FLOW_ANXIOUS_COUNT] = lanes->anxious[lane],
      [FLOW_PERMILLE] = (int)(1000 * in_flow / levels),
      [FLOW_MAX_GAP] = lanes->max_gap[lane],
      [FLOW_MIN_GAP] = lanes->min_gap[lane],
      [FLOW_FLIPS] = lanes->flips[lane],
  };
  if (scratch->steps) flow_trace(batch_enter_case(batch, c), scratch->level_count, scratch->steps);
  double *row = batch_row(batch, c, 0);
  for (size_t i = 0; i < batch->metric_count; i++) {
    uint32_t metric = batch->metrics[i];
    if (metric < FLOW_ABILITY)
      row[i] = all[metric];
    else if (scratch->steps)
      row[i] = (double)scratch->steps[metric - FLOW_ABILITY].ability;
  }
}

static int by_level(const void *a, const void *b) {
  return (int)((const Edit *)a)->level - (int)((const Edit *)b)->level;
}

static BatchStatus run_groups(Batch *batch, const Scratch *scratch) {
  flow_trace(batch->point, scratch->level_count, scratch->base);
  for (size_t first = 0; first < batch->case_count; first += LANES) {
    if (batch_is_interrupted(batch)) return BATCH_INTERRUPTED;
    size_t count = batch->case_count - first < LANES ? batch->case_count - first : LANES;
    Lanes lanes = {0};
    size_t edit_count = 0;
    for (uint32_t lane = 0; lane < count; lane++)
      edit_count += load_lane(&lanes, lane, batch, first + lane, scratch->edits + edit_count);
    qsort(scratch->edits, edit_count, sizeof(Edit), by_level);
    run_lanes(&lanes, batch->point + FLOW_DIFFICULTY, scratch, edit_count);
    for (size_t lane = 0; lane < count; lane++)
      store_lane(&lanes, lane, batch, first + lane, scratch);
  }
  return BATCH_DONE;
}

BatchStatus flow_run(void *kernel, Batch *batch) {
  (void)kernel;
  size_t levels = batch->knob_count - FLOW_DIFFICULTY;
  Scratch scratch = {.level_count = levels,
                     .base = malloc(2 * levels * sizeof(FlowStep)),
                     .edits = malloc((LANES * batch->width + 1) * sizeof(Edit))};
  if (scratch.base && batch_wants(batch, FLOW_ABILITY, levels))
    scratch.steps = scratch.base + levels;
  batch_use(batch, 0, batch->knob_count);
  BatchStatus status = scratch.base && scratch.edits
                           ? run_groups(batch, &scratch)
                           : batch_stop(batch, BATCH_FAILED, "not enough memory");
  free(scratch.base);
  free(scratch.edits);
  return status;
}
