/* Exact counting. One map serves the marks, and each variable that is asked about gets its own, so
 * that no state ever keeps more than one variable for the sake of a metric. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "count/spread.h"
#include "kernel/story/map.h"
#include "kernel/story/shape.h"

_Static_assert((int)STORY_SHAPES <= SPREAD_MOST_LANES, "each shape needs a lane");

/* What is known about the current case; NaN is not yet. */
enum { WAYS_PER_INSTRUCTION = 6 }; /* that a pass follows in the same time */

typedef struct {
  Story *story;
  StoryMap map;
  BatchStatus status;
  MapWork work;
  bool is_bound_by_work; /* and not by the budget of memory */
  uint32_t *order;
  double *shares, *hits; /* by mark; by gate */
  double steps, final, shapes[STORY_SHAPES];
  double *curve;
  size_t curve_length;
  bool has_curve;

  /* For each passage of the map. */
  uint8_t *turns;
  double *gains, *traffic;
} Counter;

static void forget(double *values, size_t count) {
  for (size_t i = 0; i < count; i++) values[i] = NAN;
}

/* Runs a pass, unless an earlier one has failed. */
static Spread pass(Counter *counter, Spread spread) {
  const Story *story = counter->story;
  if (counter->status != BATCH_DONE) return spread;
  spread.step_cap = story->step_cap;
  spread.draw_cap = STORY_MOST_DRAWS;
  spread.order = counter->order;
  spread.work = &counter->work;
  spread.turns = counter->turns;
  spread.traffic = counter->traffic;
  MapStatus status = spread_over(&counter->map.all, &spread);
  counter->status = status == MAP_TOO_SLOW && counter->is_bound_by_work
                        ? story_out_of_work(story)
                        : batch_after_counting(story->batch, status, story->budget);
  return spread;
}

/* The share of plays that left their lane. Dividing makes a certainty exactly 1. */
static double share_that_leaves(Counter *counter) {
  if (!memchr(counter->turns, SPREAD_LEAVES, counter->map.all.passages.count)) return 0;
  Spread spread = pass(counter, (Spread){.lanes = 1});
  return spread.left / (spread.left + spread.ended[0]);
}

static bool has_mark(MapPassage passage, uint32_t mark) {
  for (const StoryEvent *event = passage.events; event < passage.events + passage.count; event++)
    if (event->id == mark && (event->kind == STORY_MARKED || event->kind == STORY_CHOSE))
      return true;
  return false;
}

static bool has_choice(MapPassage passage) {
  for (size_t i = 0; i < passage.count; i++)
    if (passage.events[i].kind == STORY_CHOSE) return true;
  return false;
}

/* A play has one outcome, so a single pass gives them all. It gives the steps too. */
static void count_outcomes(Counter *counter) {
  const StoryMap *map = &counter->map;
  size_t outcomes = counter->story->outcome_count;
  for (uint32_t number = 0; number < map->all.passages.count; number++) {
    counter->turns[number] = 0;
    counter->gains[number] = has_choice(map_passage(map, number));
  }
  Spread spread = pass(counter, (Spread){.lanes = 1, .gains = counter->gains});
  if (counter->status != BATCH_DONE) return;

  counter->steps = spread.gain;
  memset(counter->shares, 0, outcomes * sizeof *counter->shares);
  counter->shares[STORY_STEP_CAP] = spread.capped;
  for (uint32_t number = 0; number < map->all.passages.count; number++) {
    MapPassage passage = map_passage(map, number);
    const StoryEvent *last = passage.count > 0 ? &passage.events[passage.count - 1] : NULL;
    if (last && last->kind == STORY_MARKED && last->id < outcomes)
      counter->shares[last->id] += counter->traffic[number];
  }
  double total = 0;
  for (size_t mark = 0; mark < outcomes; mark++) total += counter->shares[mark];
  for (size_t mark = 0; mark < outcomes; mark++) counter->shares[mark] /= total;
}

static double share_of(Counter *counter, uint32_t mark) {
  if (!isnan(counter->shares[mark])) return counter->shares[mark];
  if (mark < counter->story->outcome_count) {
    count_outcomes(counter);
    return counter->shares[mark];
  }
  for (uint32_t number = 0; number < counter->map.all.passages.count; number++)
    counter->turns[number] = has_mark(map_passage(&counter->map, number), mark) ? SPREAD_LEAVES : 0;
  return counter->shares[mark] = share_that_leaves(counter);
}

static bool passes(const Story *story, const StoryGate *gate, MapPassage passage) {
  for (const StoryEvent *event = passage.events; event < passage.events + passage.count; event++)
    if (event->kind == STORY_CHANGED && story_passes(story, gate, event->value, event->value))
      return true;
  return false;
}

static double hit_of(Counter *counter, size_t index) {
  if (!isnan(counter->hits[index])) return counter->hits[index];
  const Story *story = counter->story;
  const StoryGate *gate = &story->gates[index];
  for (uint32_t number = 0; number < counter->map.all.passages.count; number++)
    counter->turns[number] =
        passes(story, gate, map_passage(&counter->map, number)) ? SPREAD_LEAVES : 0;
  double share = share_that_leaves(counter);
  for (const StoryGate *twin = story->gates; twin < story->gates + story->gate_count; twin++)
    if (twin->variable == gate->variable && twin->comparison == gate->comparison &&
        story->knobs[twin->knob] == story->knobs[gate->knob])
      counter->hits[twin - story->gates] = share;
  return share;
}

/* What a passage adds to the variable. The one that starts the story adds its starting value. */
static double gain_of(MapPassage passage, bool is_start) {
  double before = 0, after = 0;
  for (size_t i = 0; i < passage.count; i++) {
    if (passage.events[i].kind != STORY_CHANGED) continue;
    after = passage.events[i].value;
    if (i == 0 && !is_start) before = after;
  }
  return after - before;
}

static void count_values(Counter *counter, size_t curve_length) {
  for (uint32_t number = 0; number < counter->map.all.passages.count; number++) {
    counter->turns[number] = 0;
    counter->gains[number] = gain_of(map_passage(&counter->map, number), number == 0);
  }
  Spread spread = {
      .lanes = 1, .gains = counter->gains, .curve = counter->curve, .curve_length = curve_length};
  counter->final = pass(counter, spread).gain;
  counter->has_curve = curve_length > 0;
}

static StoryShape shape_after(StoryShape shape, MapPassage passage) {
  double value = NAN;
  for (const StoryEvent *event = passage.events; event < passage.events + passage.count; event++) {
    if (event->kind != STORY_CHANGED) continue;
    shape = story_shape_after(shape, event->value - value);
    value = event->value;
  }
  return shape;
}

static void count_shapes(Counter *counter) {
  uint8_t *turn = counter->turns;
  for (uint32_t number = 0; number < counter->map.all.passages.count; number++)
    for (StoryShape shape = 0; shape < STORY_SHAPES; shape++)
      *turn++ = shape_after(shape, map_passage(&counter->map, number));
  Spread spread = pass(counter, (Spread){.lanes = STORY_SHAPES});
  double total = 0;
  for (size_t shape = 0; shape < STORY_SHAPES; shape++) total += spread.ended[shape];
  for (size_t shape = 0; shape < STORY_SHAPES; shape++)
    counter->shapes[shape] = spread.ended[shape] / total;
}

/* Whether a metric, or a part of it, is to be read from the map of this variable. */
static bool needs(const Story *story, StoryMetric metric, uint32_t variable) {
  if (metric.kind == STORY_SHARE || metric.kind == STORY_STEPS) return variable == MAP_NO_VARIABLE;
  if (metric.kind == STORY_HIT) return story->gates[metric.id].variable == variable;
  if (metric.kind != STORY_GATES_HIT) return metric.id == variable;
  for (size_t gate = 0; gate < story->gate_count; gate++)
    if (story->gates[gate].variable == variable) return true;
  return false;
}

static double gates_hit(Counter *counter) {
  double sum = 0;
  for (size_t gate = 0; gate < counter->story->gate_count; gate++)
    if (counter->story->gates[gate].variable == counter->map.variable) sum += hit_of(counter, gate);
  return sum;
}

static double measure(Counter *counter, StoryMetric metric) {
  switch (metric.kind) {
  case STORY_SHARE:
    return share_of(counter, metric.id);
  case STORY_HIT:
    return hit_of(counter, metric.id);
  case STORY_GATES_HIT:
    return gates_hit(counter);
  case STORY_STEPS:
    if (isnan(counter->steps)) count_outcomes(counter);
    return counter->steps;
  case STORY_FINAL:
    if (isnan(counter->final)) count_values(counter, 0);
    return counter->final;
  case STORY_VALUE:
    if (!counter->has_curve) count_values(counter, counter->curve_length);
    return counter->curve[metric.detail];
  case STORY_SHAPE:
    if (isnan(counter->shapes[0])) count_shapes(counter);
    return counter->shapes[metric.detail];
  }
  return NAN;
}

static BatchStatus open_map(Counter *counter, const Batch *batch, uint32_t variable) {
  Story *story = counter->story;
  story_listen(story, false);
  if (variable == MAP_NO_VARIABLE) {
    memset(story->log.marks, true, story->outcome_count * sizeof *story->log.marks);
    story_listen_for_marks(story, batch);
  }
  counter->steps = counter->final = counter->shapes[0] = NAN;
  counter->has_curve = false;
  counter->gains = NULL;
  counter->order = NULL;
  BatchStatus status = story_map_explore(&counter->map, story, variable);
  if (status != BATCH_DONE) return status;

  counter->order = spread_order(&counter->map.all, story->step_cap);
  size_t count = counter->map.all.passages.count, each = 2 * sizeof(double) + SPREAD_MOST_LANES;
  counter->gains = budget_allocate(&counter->map.all.budget, count, each);
  if (!counter->gains) return map_too_large(&counter->map);
  counter->traffic = counter->gains + count;
  counter->turns = (uint8_t *)(counter->traffic + count);
  return BATCH_DONE;
}

/* Adds to the row what the map of one variable has to tell, if any metric needs that. */
static void count_variable(Counter *counter, const Batch *batch, uint32_t variable, double *row) {
  bool is_open = false;
  for (size_t i = 0; counter->status == BATCH_DONE && i < batch->metric_count; i++) {
    StoryMetric metric = counter->story->metrics[batch->metrics[i]];
    if (!needs(counter->story, metric, variable)) continue;
    if (!is_open) counter->status = open_map(counter, batch, variable);
    is_open = true;
    if (counter->status == BATCH_DONE) row[i] += measure(counter, metric);
  }
  if (!is_open) return;
  memory_free(counter->gains);
  memory_free(counter->order);
  story_map_release(&counter->map);
}

static void count_case(Counter *counter, Batch *batch, size_t c) {
  Story *story = counter->story;
  story_enter_case(story, batch, c);
  counter->work = map_work(story->budget, batch->interrupted);
  uint64_t ways = WAYS_PER_INSTRUCTION * story->work;
  counter->is_bound_by_work = ways != 0 && ways < counter->work.ways;
  if (counter->is_bound_by_work) counter->work.ways = ways;
  forget(counter->shares, story->mark_count);
  forget(counter->hits, story->gate_count);
  double *row = memset(batch_row(batch, c, 0), 0, batch->metric_count * sizeof *row);
  /* The variables' maps are the largest: if the story is to be sampled, learn it early. */
  for (uint32_t variable = 0; variable < story->variable_count; variable++)
    count_variable(counter, batch, variable, row);
  count_variable(counter, batch, MAP_NO_VARIABLE, row);
}

BatchStatus story_count(void *kernel, Batch *batch) {
  Story *story = kernel;
  Counter counter = {.story = story};
  for (size_t i = 0; i < batch->metric_count; i++) {
    StoryMetric metric = story->metrics[batch->metrics[i]];
    if (metric.kind == STORY_VALUE && metric.detail >= counter.curve_length)
      counter.curve_length = metric.detail + 1;
  }
  double *memory =
      memory_zeroed(story->mark_count + story->gate_count + counter.curve_length, sizeof *memory);
  if (!memory) return story_out_of_memory(story);
  counter.shares = memory;
  counter.hits = counter.shares + story->mark_count;
  counter.curve = counter.hits + story->gate_count;

  for (size_t c = 0; counter.status == BATCH_DONE && c < batch->case_count; c++)
    count_case(&counter, batch, c);
  memory_free(memory);
  return counter.status;
}
