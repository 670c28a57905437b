#include "kernel/story/map.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "kernel/story/walk.h"

typedef struct {
  StoryMap *map;
  Pool saved; /* the machine's bytes for each state but the first, needed only while exploring */
  double *chances;
  size_t chance_capacity;
} Explorer;

BatchStatus map_too_large(const StoryMap *map) {
  return batch_stop(map->story->batch, BATCH_NEEDS_SAMPLING,
                    "its states do not fit in the budget of %zu MiB (the option budget)",
                    map->story->budget >> 20);
}

static bool add_state(StoryMap *map, MapState state) {
  MapState *states = budget_grow(&map->budget, map->states, &map->state_capacity,
                                 map->state_count + 1, sizeof *states);
  if (!states) return false;
  map->states = states;
  states[map->state_count++] = state;
  return true;
}

/* The number of the passage that is in the log, or POOL_FULL. */
static uint32_t add_passage(StoryMap *map, uint32_t from) {
  const StoryLog *log = &map->story->log;
  uint32_t known = map->passages.count;
  uint32_t *origins =
      budget_grow(&map->budget, map->origins, &map->origin_capacity, known + 1, sizeof *origins);
  if (origins) map->origins = origins;
  if (!origins || log->has_overflowed) return POOL_FULL;
  origins[known] = from;
  return pool_add(&map->passages, &map->budget, log->events, log->count * sizeof *log->events);
}

/* Records the way by which the machine has just come from a state to a stop. */
static BatchStatus add_way(Explorer *explorer, uint32_t from, double probability, StoryStop stop) {
  StoryMap *map = explorer->map;
  Story *story = map->story;
  if (stop.kind == STORY_FAILED) return story_failure(story);
  if (stop.kind == STORY_END) story_mark(&story->log, stop.outcome);
  MapWay way = {MAP_END, add_passage(map, from), probability};
  if (way.passage == POOL_FULL) return map_too_large(map);

  if (stop.kind != STORY_END) {
    StoryState state = story->machine.rules->save(story->machine.self);
    uint32_t number =
        state.bytes ? pool_add(&explorer->saved, &map->budget, state.bytes, state.size) : POOL_FULL;
    if (number == POOL_FULL) return map_too_large(map);
    way.to = number + 1;
    MapState found = {
        .parent = from, .passage = way.passage, .is_choice = stop.kind == STORY_CHOICE};
    if (way.to == map->state_count && !add_state(map, found)) return map_too_large(map);
  }

  MapWay *ways =
      budget_grow(&map->budget, map->ways, &map->way_capacity, map->way_count + 1, sizeof *ways);
  if (!ways) return map_too_large(map);
  map->ways = ways;
  ways[map->way_count++] = way;
  map->states[from].way_count++;
  return BATCH_DONE;
}

/* Puts the machine in a state, and opens a passage from it. */
static StoryStop revisit(const Explorer *explorer, uint32_t number) {
  Story *story = explorer->map->story;
  const StoryMachine machine = story->machine;
  StoryState state = {0};
  assert(explorer->saved.ends); /* every state but the root was saved when it was found */
  state.bytes = pool_get(&explorer->saved, number - 1, &state.size);
  StoryStop stop = machine.rules->restore(machine.self, state);

  uint32_t variable = explorer->map->variable;
  double value = variable != MAP_NO_VARIABLE ? machine.rules->value(machine.self, variable) : NAN;
  story->log.count = 0;
  if (isfinite(value)) story_change(&story->log, variable, value);
  return stop;
}

/* Each option's probability, in memory that outlasts the stop's. */
static const double *chances_of(Explorer *explorer, StoryStop stop) {
  double *chances = budget_grow(&explorer->map->budget, explorer->chances,
                                &explorer->chance_capacity, stop.count, sizeof *chances);
  if (!chances) return NULL;
  double total = 0;
  for (uint32_t i = 0; i < stop.count; i++) total += stop.weights ? stop.weights[i] : 1;
  for (uint32_t i = 0; i < stop.count; i++)
    chances[i] = (stop.weights ? stop.weights[i] : 1) / total;
  return explorer->chances = chances;
}

static BatchStatus expand(Explorer *explorer, uint32_t state) {
  StoryMap *map = explorer->map;
  StoryStop stop = story_weigh(map->story, revisit(explorer, state));
  if (stop.kind == STORY_FAILED) return story_failure(map->story);
  const double *chances = chances_of(explorer, stop);
  if (!chances) return map_too_large(map);

  map->states[state].first_way = (uint32_t)map->way_count;
  for (uint32_t option = 0, count = stop.count, taken = 0; option < count; option++) {
    if (chances[option] == 0) continue;
    if (taken++ > 0) stop = revisit(explorer, state);
    if (stop.kind == STORY_FAILED || batch_is_interrupted(map->story->batch))
      return story_failure(map->story);
    BatchStatus status =
        add_way(explorer, state, chances[option], story_take(map->story, stop, option));
    if (status != BATCH_DONE) return status;
  }
  return BATCH_DONE;
}

/* Layer by layer. Draws are no steps, so what they lead to joins their own layer. */
static BatchStatus search(Explorer *explorer) {
  StoryMap *map = explorer->map;
  Story *story = map->story;
  if (!add_state(map, (MapState){0})) return map_too_large(map);
  story->log.count = 0;
  BatchStatus status =
      add_way(explorer, 0, 1, story->machine.rules->start(story->machine.self, &story->log));

  for (uint32_t first = 1, steps = 0; status == BATCH_DONE && first < map->state_count; steps++) {
    uint32_t end = first;
    for (; status == BATCH_DONE && end < map->state_count; end++)
      if (!map->states[end].is_choice) status = expand(explorer, end);
    if (steps == story->step_cap) break;
    for (; status == BATCH_DONE && first < end; first++)
      if (map->states[first].is_choice) status = expand(explorer, first);
  }
  return status;
}

/* Kahn's sort, which also finds the most steps to each state. Its arrays start as zeros. */
static bool sort_states(const StoryMap *map, uint32_t *order, uint32_t *waiting, uint32_t *steps) {
  for (size_t way = 0; way < map->way_count; way++)
    if (map->ways[way].to != MAP_END) waiting[map->ways[way].to]++;
  size_t count = 1;
  for (size_t done = 0; done < count; done++) {
    const MapState *state = &map->states[order[done]];
    uint32_t after = steps[order[done]] + state->is_choice;
    if (after > map->story->step_cap) return false;
    for (uint32_t i = 0; i < state->way_count; i++) {
      uint32_t to = map->ways[state->first_way + i].to;
      if (to == MAP_END) continue;
      if (after > steps[to]) steps[to] = after;
      if (--waiting[to] == 0) order[count++] = to;
    }
  }
  return count == map->state_count;
}

static void find_order(StoryMap *map) {
  size_t count = map->state_count;
  if (map->budget < 3 * count * sizeof *map->order) return;
  uint32_t *order = calloc(count, sizeof *order), *work = calloc(2 * count, sizeof *work);
  if (order && work && sort_states(map, order, work, work + count)) {
    map->order = order;
    map->budget -= count * sizeof *order;
  } else {
    free(order);
  }
  free(work);
}

/* Has the machine keep the variable that is followed, and those that the player looks at. */
static bool focus(StoryMap *map) {
  Story *story = map->story;
  bool *kept = story->kept, is_scripted = story->player.kind == STORY_SCRIPTED;
  for (size_t i = 0; i < story->variable_count; i++) {
    story->log.variables[i] = i == map->variable;
    kept[i] = i == map->variable || (story->player.kind == STORY_COURTING && i == story->player.id);
  }
  size_t size =
      story->machine.rules->focus(story->machine.self, is_scripted ? NULL : kept, map->budget);
  return budget_spend(&map->budget, size);
}

BatchStatus map_explore(StoryMap *map, Story *story, uint32_t variable) {
  *map = (StoryMap){.story = story, .variable = variable, .budget = story->budget};
  if (!focus(map)) return map_too_large(map);
  story->log.is_on = true;

  Explorer explorer = {.map = map};
  BatchStatus status = search(&explorer);
  pool_release(&explorer.saved, &map->budget);
  free(explorer.chances);
  if (status == BATCH_DONE) find_order(map);
  return status;
}

void map_release(StoryMap *map) {
  free(map->states);
  free(map->ways);
  free(map->origins);
  free(map->order);
  pool_release(&map->passages, &map->budget);
}
