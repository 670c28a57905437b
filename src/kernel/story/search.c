#include "kernel/story/search.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "kernel/story/walk.h"

enum { HASHED_LEADS = 1 << 13, LONGEST_OUTING = 40, RIVALS = 4, LEAST_PATIENCE = 30000 };

typedef struct {
  void *state;
  size_t size;
  uint32_t steps;
  uint64_t wear; /* how often it has been seen, or gone back to */
} Lead;

typedef struct {
  StorySearch *search;
  Story *story;
  Rng rng;
  Lead *leads;    /* one for each mark, then those that hashes share */
  uint32_t *held; /* the leads that have a state */
  size_t held_count, bytes;
  uint64_t turns, last_find;
} Searcher;

static Lead *hashed_lead(const Searcher *searcher, uint64_t hash) {
  return &searcher->leads[searcher->story->mark_count + rng_mix(hash) % HASHED_LEADS];
}

/* Small values each stand alone; larger ones go by their order of size. */
static uint64_t hash_of_value(StoryEvent event) {
  double size = fabs(event.value), band = size <= 32 ? floor(size) : 32 + ilogb(size);
  return rng_mix(event.id + 1) + (uint64_t)(2 * band) + (event.value < 0);
}

/* A lead trades its state for a later one now and then, so that it is not stuck with a poor one. */
static void follow_lead(Searcher *searcher, Lead *lead, uint32_t steps) {
  if (rng_below(&searcher->rng, ++lead->wear) != 0) return;
  StoryState state = searcher->story->machine.rules->save(searcher->story->machine.self);
  if (!state.bytes || searcher->bytes + state.size > searcher->story->budget) return;
  void *copy = memory_resize(lead->state, state.size);
  if (!copy) return;
  if (!lead->state) searcher->held[searcher->held_count++] = (uint32_t)(lead - searcher->leads);
  searcher->bytes += state.size - lead->size;
  *lead = (Lead){memcpy(copy, state.bytes, state.size), state.size, steps, lead->wear};
}

/* Empties the log of a turn. Only at a choice is there a state to come back to. */
static void read_turn(Searcher *searcher, bool is_at_choice, uint32_t steps) {
  StoryLog *log = &searcher->story->log;
  uint64_t combination = 0;
  for (const StoryEvent *event = log->events; event < log->events + log->count; event++) {
    if (event->kind == STORY_DREW) continue;
    bool is_mark = event->kind != STORY_CHANGED;
    Lead *lead =
        is_mark ? &searcher->leads[event->id] : hashed_lead(searcher, hash_of_value(*event));
    if (is_mark && !searcher->search->is_found[event->id]) searcher->last_find = searcher->turns;
    if (is_mark) searcher->search->is_found[event->id] = true;
    if (is_mark) combination |= (uint64_t)1 << rng_mix(event->id + 1) % 64;
    if (is_at_choice) follow_lead(searcher, lead, steps);
  }
  if (is_at_choice) follow_lead(searcher, hashed_lead(searcher, combination), steps);
  log->count = 0;
  searcher->turns++;
}

/* Of two random choices, the one that has been taken less. */
static uint32_t pick(Searcher *searcher, StoryStop stop) {
  uint32_t one = story_pick(&searcher->rng, NULL, stop.count);
  if (stop.kind == STORY_CHANCE) return one;
  uint32_t other = story_pick(&searcher->rng, NULL, stop.count);
  const Lead *leads = searcher->leads;
  return leads[stop.marks[other]].wear < leads[stop.marks[one]].wear ? other : one;
}

/* Plays on from a stop for a while. False if the machine failed. */
static bool go_on(Searcher *searcher, StoryStop stop, uint32_t steps) {
  Story *story = searcher->story;
  uint32_t last = steps + 1 + (uint32_t)rng_below(&searcher->rng, LONGEST_OUTING);
  for (uint32_t draws = 0; stop.kind != STORY_FAILED; draws++) {
    if (stop.kind == STORY_END) story_mark(&story->log, stop.outcome);
    if (stop.kind != STORY_CHANCE || draws == STORY_MOST_DRAWS) {
      read_turn(searcher, stop.kind == STORY_CHOICE, steps);
      if (stop.kind != STORY_CHOICE || steps == last || steps == story->step_cap) return true;
      steps++;
      draws = 0;
    }
    stop = story_take(story, stop, pick(searcher, stop));
  }
  return false;
}

/* The least worn of a few leads; or NULL, now and then, to start afresh. */
static Lead *choose_lead(Searcher *searcher) {
  if (searcher->held_count == 0 || rng_below(&searcher->rng, 16) == 0) return NULL;
  Lead *best = NULL;
  for (int rival = 0; rival < RIVALS; rival++) {
    Lead *lead = &searcher->leads[searcher->held[rng_below(&searcher->rng, searcher->held_count)]];
    if (!best || lead->wear < best->wear) best = lead;
  }
  best->wear++;
  return best;
}

static BatchStatus make_outings(Searcher *searcher, const Batch *batch) {
  Story *story = searcher->story;
  const StoryMachine machine = story->machine;
  machine.rules->focus(machine.self, NULL, story->budget);
  while (story_work(story) < searcher->search->work &&
         searcher->turns < LEAST_PATIENCE + 8 * searcher->last_find) {
    const Lead *lead = choose_lead(searcher);
    StoryStop stop =
        lead ? machine.rules->restore(machine.self, (StoryState){lead->state, lead->size})
             : machine.rules->start(machine.self, &story->log);
    if (!go_on(searcher, stop, lead ? lead->steps : 0) || batch_is_interrupted(batch))
      return story_failure(story);
  }
  searcher->search->is_settled = searcher->turns >= LEAST_PATIENCE + 2 * searcher->last_find;
  return BATCH_DONE;
}

static BatchStatus run(void *data, Batch *batch) {
  StorySearch *search = data;
  size_t count = search->story->mark_count + HASHED_LEADS;
  Searcher searcher = {
      .search = search,
      .story = search->story,
      .rng = rng_stream(search->seed, 0),
      .leads = memory_zeroed(count, sizeof(Lead)),
      .held = memory_zeroed(count, sizeof(uint32_t)),
  };
  story_enter_case(search->story, batch, 0);
  story_listen(search->story, true);
  bool has_memory = searcher.leads && searcher.held;
  BatchStatus status =
      has_memory ? make_outings(&searcher, batch) : story_out_of_memory(search->story);
  for (size_t i = 0; i < searcher.held_count; i++)
    memory_free(searcher.leads[searcher.held[i]].state);
  memory_free(searcher.leads);
  memory_free(searcher.held);
  return status;
}

BatchStatus story_search(void *search, Batch *batch) {
  return story_occupy(((StorySearch *)search)->story, batch, run, search);
}
