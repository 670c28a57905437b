/* Sampling: one play a trial, and its metrics read from the log. */
#include <math.h>

#include "base/memory.h"
#include "kernel/story/shape.h"
#include "kernel/story/walk.h"

enum { PLAYS_AT_ONCE = 256 };

/* One variable through one play. */
typedef struct {
  double value, low, high;
  StoryShape shape;
  double *curve; /* its value before each choice, as far as any metric asks */
  size_t curve_length;
} Track;

typedef struct {
  Story *story;
  uint64_t play;     /* counts the plays, so that nothing need be cleared between them */
  uint64_t *seen_in; /* the last play in which each mark happened */
  Track *tracks;     /* by variable */
  Track **followed;  /* those of the variables that are logged */
  size_t followed_count;
  bool has_curves;
} Sampler;

static Track *follow(Sampler *sampler, uint32_t variable) {
  StoryLog *log = &sampler->story->log;
  Track *track = &sampler->tracks[variable];
  if (!log->variables[variable]) sampler->followed[sampler->followed_count++] = track;
  log->variables[variable] = log->is_on = true;
  return track;
}

static void follow_metric(Sampler *sampler, StoryMetric metric) {
  const Story *story = sampler->story;
  if (metric.kind == STORY_HIT) follow(sampler, story->gates[metric.id].variable);
  if (metric.kind == STORY_FINAL || metric.kind == STORY_SHAPE) follow(sampler, metric.id);
  for (size_t gate = 0; metric.kind == STORY_GATES_HIT && gate < story->gate_count; gate++)
    follow(sampler, story->gates[gate].variable);
  if (metric.kind == STORY_VALUE) {
    Track *track = follow(sampler, metric.id);
    if (metric.detail >= track->curve_length) track->curve_length = metric.detail + 1;
    sampler->has_curves = true;
  }
}

static bool open_sampler(Sampler *sampler, const Batch *batch) {
  Story *story = sampler->story;
  sampler->seen_in = memory_zeroed(story->mark_count, sizeof *sampler->seen_in);
  sampler->tracks = memory_zeroed(story->variable_count + 1, sizeof *sampler->tracks);
  sampler->followed = memory_zeroed(story->variable_count + 1, sizeof(Track *));
  if (!sampler->seen_in || !sampler->tracks || !sampler->followed) return false;

  story_listen(story, false);
  story->log.is_on = story_listen_for_marks(story, batch);
  for (size_t i = 0; i < batch->metric_count; i++)
    follow_metric(sampler, story->metrics[batch->metrics[i]]);
  for (size_t i = 0; i < sampler->followed_count; i++) {
    Track *track = sampler->followed[i];
    track->curve = memory_zeroed(track->curve_length + 1, sizeof *track->curve);
    if (!track->curve) return false;
  }
  return true;
}

static void close_sampler(Sampler *sampler) {
  for (size_t i = 0; i < sampler->followed_count; i++) memory_free(sampler->followed[i]->curve);
  memory_free((void *)sampler->followed);
  memory_free(sampler->tracks);
  memory_free(sampler->seen_in);
}

static void extend_track(Track *track, double value) {
  track->shape = story_shape_after(track->shape, value - track->value);
  track->value = value;
  track->low = value < track->low ? value : track->low;
  track->high = value > track->high ? value : track->high;
}

static void extend_curves(const Sampler *sampler, size_t step) {
  for (size_t i = 0; i < sampler->followed_count; i++) {
    Track *track = sampler->followed[i];
    if (step < track->curve_length) track->curve[step] = track->value;
  }
}

static void read_log(Sampler *sampler) {
  for (size_t i = 0; i < sampler->followed_count; i++) {
    Track *track = sampler->followed[i];
    *track = (Track){NAN, INFINITY, -INFINITY, STORY_FLAT, track->curve, track->curve_length};
  }
  const StoryLog *log = &sampler->story->log;
  for (size_t i = 0, step = 0; i < log->count; i++) {
    StoryEvent event = log->events[i];
    if (event.kind == STORY_CHANGED)
      extend_track(&sampler->tracks[event.id], event.value);
    else if (event.kind != STORY_DREW)
      sampler->seen_in[event.id] = sampler->play;
    if (sampler->has_curves && event.kind == STORY_CHOSE) extend_curves(sampler, step++);
  }
}

static bool is_hit(const Sampler *sampler, size_t index) {
  const StoryGate *gate = &sampler->story->gates[index];
  const Track *track = &sampler->tracks[gate->variable];
  return story_passes(sampler->story, gate, track->low, track->high);
}

static double measure(const Sampler *sampler, StoryMetric metric, uint32_t steps) {
  if (metric.kind == STORY_SHARE) return sampler->seen_in[metric.id] == sampler->play;
  if (metric.kind == STORY_HIT) return is_hit(sampler, metric.id);
  if (metric.kind == STORY_STEPS) return steps;
  if (metric.kind == STORY_GATES_HIT) {
    uint32_t count = 0;
    for (size_t gate = 0; gate < sampler->story->gate_count; gate++) count += is_hit(sampler, gate);
    return count;
  }
  const Track *track = &sampler->tracks[metric.id];
  if (metric.kind == STORY_SHAPE) return track->shape == metric.detail;
  bool is_under_way = metric.kind == STORY_VALUE && track->curve && metric.detail < steps;
  return is_under_way ? track->curve[metric.detail] : track->value;
}

static BatchStatus sample_one_by_one(Sampler *sampler, Batch *batch, size_t c) {
  Story *story = sampler->story;
  story_prepare_walks(story);
  for (size_t t = 0; t < batch->trial_count; t++) {
    if (batch_is_interrupted(batch)) return BATCH_INTERRUPTED;
    Rng rng = batch_enter_trial(batch, t);
    StoryResult result = story_walk(story, &rng);
    if (result.outcome == STORY_NO_OUTCOME) return story_failure(story);
    if (story->log.has_overflowed) return story_out_of_memory(story);

    sampler->seen_in[result.outcome] = ++sampler->play;
    read_log(sampler);
    double *row = batch_row(batch, c, t);
    for (size_t i = 0; i < batch->metric_count; i++)
      row[i] = measure(sampler, story->metrics[batch->metrics[i]], result.steps);
  }
  return BATCH_DONE;
}

/* With the log off, a metric is an outcome, the steps, or a count of no gates at all. */
static void store_results(const Story *story, const StoryResult *results, size_t count,
                          double *rows) {
  const Batch *batch = story->batch;
  for (size_t i = 0; i < batch->metric_count; i++) {
    StoryMetric metric = story->metrics[batch->metrics[i]];
    for (size_t t = 0; t < count; t++) {
      bool is_outcome = metric.kind == STORY_SHARE && results[t].outcome == metric.id;
      rows[t * batch->metric_count + i] =
          metric.kind == STORY_STEPS ? results[t].steps : is_outcome;
    }
  }
}

static BatchStatus sample_many_at_once(const Story *story, Batch *batch, size_t c) {
  Rng streams[PLAYS_AT_ONCE];
  StoryResult results[PLAYS_AT_ONCE];
  for (size_t first = 0, count = 0; first < batch->trial_count; first += count) {
    if (batch_is_interrupted(batch)) return BATCH_INTERRUPTED;
    for (count = 0; count < PLAYS_AT_ONCE && first + count < batch->trial_count; count++)
      streams[count] = batch_enter_trial(batch, first + count);
    story->machine.rules->walk_many(story->machine.self, streams, count, story->step_cap, results);
    store_results(story, results, count, batch_row(batch, c, first));
  }
  return BATCH_DONE;
}

static BatchStatus sample_case(Sampler *sampler, Batch *batch, size_t c) {
  Story *story = sampler->story;
  story_enter_case(story, batch, c);
  bool is_simple = !story->log.is_on && story->player.kind == STORY_BY_WEIGHT;
  return is_simple && story->machine.rules->walk_many ? sample_many_at_once(story, batch, c)
                                                      : sample_one_by_one(sampler, batch, c);
}

BatchStatus story_sample(void *kernel, Batch *batch) {
  Sampler sampler = {.story = kernel};
  BatchStatus status = open_sampler(&sampler, batch) ? BATCH_DONE : story_out_of_memory(kernel);
  for (size_t c = 0; status == BATCH_DONE && c < batch->case_count; c++)
    status = sample_case(&sampler, batch, c);
  close_sampler(&sampler);
  return status;
}
