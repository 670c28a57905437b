#include "kernel/story/walk.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum { MOST_TIMES_TAKEN = 1 << 20 }; /* above any step cap */

static const StoryStop failed = {.kind = STORY_FAILED};

static void *borrow_scratch(Story *story, size_t size) {
  if (size > story->scratch_size) {
    memory_free(story->scratch);
    story->scratch = memory_take(2 * size);
    story->scratch_size = story->scratch ? 2 * size : 0;
  }
  if (!story->scratch) story_out_of_memory(story);
  return story->scratch;
}

/* Turns scores into weights, which leave only the options with the best score. */
static StoryStop keep_best(StoryStop stop, double *scores) {
  double best = -INFINITY;
  for (uint32_t option = 0; option < stop.count; option++) best = fmax(best, scores[option]);
  bool is_weighted = false;
  for (uint32_t option = 0; stop.weights && option < stop.count; option++)
    is_weighted |= scores[option] == best && stop.weights[option] > 0;
  for (uint32_t option = 0; option < stop.count; option++)
    scores[option] = scores[option] < best ? 0 : is_weighted ? stop.weights[option] : 1;
  stop.weights = scores;
  return stop;
}

/* Tries each option, to see where it leaves the variable, and takes it back. */
static StoryStop court(Story *story, StoryStop stop) {
  const StoryRules *rules = story->machine.rules;
  void *self = story->machine.self;
  StoryState state = rules->save(self);
  if (!state.bytes) story_out_of_memory(story);
  double *scores =
      state.bytes ? borrow_scratch(story, stop.count * sizeof *scores + state.size) : NULL;
  if (!scores) return failed;
  state.bytes = memcpy(scores + stop.count, state.bytes, state.size);

  size_t logged = story->log.count;
  for (uint32_t option = 0, count = stop.count; option < count; option++) {
    if (rules->take(self, option, &story->log).kind == STORY_FAILED) return failed;
    scores[option] = fmax(rules->value(self, story->player.id), -INFINITY);
    story->log.count = logged;
    stop = rules->restore(self, state);
    if (stop.kind == STORY_FAILED) return failed;
  }
  return keep_best(stop, scores);
}

static uint64_t times_taken(const Story *story, uint32_t mark) {
  return story->taken[mark] > story->taken_before ? story->taken[mark] - story->taken_before : 0;
}

static StoryStop explore(Story *story, StoryStop stop) {
  double *scores = borrow_scratch(story, stop.count * sizeof *scores);
  if (!scores) return failed;
  for (uint32_t option = 0; option < stop.count; option++)
    scores[option] = -(double)times_taken(story, stop.marks[option]);
  return keep_best(stop, scores);
}

static StoryStop ask(Story *story, StoryStop stop) {
  double *weights = borrow_scratch(story, stop.count * sizeof *weights);
  if (!weights || story->ask(story, stop, weights) != BATCH_DONE) return failed;
  stop.weights = weights;
  return stop;
}

const double *story_unless_all_zero(const double *weights, uint32_t count) {
  for (uint32_t option = 0; weights && option < count; option++)
    if (weights[option] > 0) return weights;
  return NULL;
}

StoryStop story_weigh(Story *story, StoryStop stop) {
  static StoryStop (*const WEIGH[])(Story *, StoryStop) = {
      [STORY_COURTING] = court, [STORY_SCRIPTED] = ask, [STORY_EXPLORING] = explore};
  if (stop.kind == STORY_CHOICE && stop.count > 1 && story->player.kind != STORY_BY_WEIGHT)
    stop = WEIGH[story->player.kind](story, stop);
  stop.weights = story_unless_all_zero(stop.weights, stop.count);
  return stop;
}

StoryStop story_take(Story *story, StoryStop stop, uint32_t option) {
  StoryLog *log = &story->log;
  if (story->player.kind == STORY_EXPLORING && stop.kind == STORY_CHOICE) {
    uint32_t mark = stop.marks[option];
    story->taken[mark] = story->taken_before + times_taken(story, mark) + 1;
  }
  if (log->is_on && stop.kind == STORY_CHOICE)
    story_log(log, STORY_CHOSE, stop.marks[option], option);
  else if (log->is_on)
    story_log(log, STORY_DREW, 0, option);
  return story->machine.rules->take(story->machine.self, option, log);
}

void story_prepare_walks(Story *story) {
  if (story->player.kind == STORY_COURTING)
    story->machine.rules->focus(story->machine.self, NULL, SIZE_MAX);
}

StoryResult story_walk_plainly(Story *story, Rng *rng) {
  StoryStop stop = story->machine.rules->start(story->machine.self, &story->log);
  uint32_t steps = 0, draws = 0;
  story->taken_before += MOST_TIMES_TAKEN;
  while (stop.kind == STORY_CHOICE || stop.kind == STORY_CHANCE) {
    bool is_choice = stop.kind == STORY_CHOICE;
    if (is_choice ? steps == story->step_cap : draws == STORY_MOST_DRAWS)
      return (StoryResult){STORY_STEP_CAP, steps};
    steps += is_choice;
    draws = is_choice ? 0 : draws + 1;
    stop = batch_is_interrupted(story->batch) ? failed : story_weigh(story, stop);
    if (stop.kind != STORY_FAILED)
      stop = story_take(story, stop, story_pick(rng, stop.weights, stop.count));
  }
  return (StoryResult){stop.kind == STORY_END ? stop.outcome : STORY_NO_OUTCOME, steps};
}

uint64_t story_afford(Story *story, uint64_t seed, uint64_t most) {
  enum { PILOT_SHARE = 4 };
  uint64_t plays = 0;
  story_listen(story, false);
  story_prepare_walks(story);
  while (plays * PILOT_SHARE < most && story_work(story) * PILOT_SHARE < story->work) {
    Rng rng = rng_stream(seed, ++plays);
    if (story_walk(story, &rng).outcome == STORY_NO_OUTCOME) return 0;
  }
  double afforded = (double)story->work * (double)plays / fmax((double)story_work(story), 1);
  return (uint64_t)fmax(1, fmin(afforded, (double)most));
}

StoryStop story_replay(Story *story, StoryRoute *route) {
  StoryStop stop = story->machine.rules->start(story->machine.self, &story->log);
  while (stop.kind == STORY_CHOICE || stop.kind == STORY_CHANCE) {
    bool is_choice = stop.kind == STORY_CHOICE;
    size_t *used = is_choice ? &route->choices_used : &route->draws_used;
    if (is_choice && *used == story->step_cap)
      return (StoryStop){.kind = STORY_END, .outcome = STORY_STEP_CAP};
    if (*used == (is_choice ? route->choice_count : route->draw_count)) break;
    uint32_t option = (is_choice ? route->choices : route->draws)[*used];
    if (option >= stop.count) break;
    ++*used;
    stop = story_take(story, stop, option);
  }
  return stop;
}
