/* Players, and single plays of the case that a story has entered. */
#pragma once

#include "kernel/story/story.h"

/* The outcome of a play in which the machine or the player failed. */
#define STORY_NO_OUTCOME UINT32_MAX

/* The machine's current stop, with the player's weights at a choice. These are never all 0: a
 * player who wants nothing takes anything. The arrays last until the next call on the machine. */
StoryStop story_weigh(Story *story, StoryStop stop);

/* Logs the choice or the draw, and takes it. */
StoryStop story_take(Story *story, StoryStop stop, uint32_t option);

/* One draw, however many options there are, so that paired plays stay in step. */
static inline uint32_t story_pick(Rng *rng, const double *weights, uint32_t count) {
  return (uint32_t)(weights ? rng_weighted(rng, weights, count) : rng_below(rng, count));
}

/* NULL if the weights are all 0, or else the weights. */
const double *story_unless_all_zero(const double *weights, uint32_t count);

/* Call once a case, before its walks. */
void story_prepare_walks(Story *story);

/* A whole play, by `start` and `take`. It adds all but its outcome to the log. */
StoryResult story_walk_plainly(Story *story, Rng *rng);

/* The same play by the fastest way that there is, into an empty log. */
static inline StoryResult story_walk(Story *story, Rng *rng) {
  const StoryMachine machine = story->machine;
  story->log.count = 0;
  return machine.rules->walk && story->player.kind == STORY_BY_WEIGHT
             ? machine.rules->walk(machine.self, rng, story->step_cap, &story->log)
             : story_walk_plainly(story, rng);
}

/* How many plays fit in the story's `work`, from 1 to `most`, going by the first few of a seed's.
 * 0 if one of them failed. */
uint64_t story_afford(Story *story, uint64_t seed, uint64_t most);

/* The options to take, from 0, and then how many of each were used. */
typedef struct {
  const uint32_t *choices, *draws;
  size_t choice_count, draw_count, choices_used, draws_used;
} StoryRoute;

/* Follows a route until it or the play ends, or it names an option that is not there. */
StoryStop story_replay(Story *story, StoryRoute *route);
