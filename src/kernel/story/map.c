#include "kernel/story/map.h"

#include <math.h>

#include "base/memory.h"
#include "kernel/story/walk.h"

typedef struct {
  StoryMap *map;
  double *chances;
  size_t chance_capacity;
} Mapper;

/* The number of the passage that is in the log, or MAP_FULL. */
static uint32_t add_passage(StoryMap *map, uint32_t from) {
  const StoryLog *log = &map->story->log;
  uint32_t known = map->all.passages.count;
  uint32_t *origins = budget_grow(&map->all.budget, map->origins, &map->origin_capacity, known + 1,
                                  sizeof *origins);
  if (origins) map->origins = origins;
  if (!origins || log->has_overflowed) return MAP_FULL;
  origins[known] = from;
  return pool_add(&map->all.passages, &map->all.budget, log->events,
                  log->count * sizeof *log->events);
}

/* Records the way by which the machine has just come from a state to a stop. */
static BatchStatus add_way(StoryMap *map, uint32_t from, double probability, StoryStop stop) {
  Story *story = map->story;
  if (stop.kind == STORY_FAILED) return story_failure(story);
  if (story->work != 0 && story_work(story) - map->work_before > story->work)
    return story_out_of_work(story);
  if (stop.kind == STORY_END) story_mark(&story->log, stop.outcome);
  MapWay way = {MAP_END, add_passage(map, from), probability};
  if (way.passage == MAP_FULL) return map_too_large(map);

  if (stop.kind != STORY_END) {
    StoryState state = story->machine.rules->save(story->machine.self);
    MapState found = {.parent = from, .passage = way.passage, .chooser = stop.kind == STORY_CHOICE};
    way.to = state.bytes ? map_find_state(&map->all, state.bytes, state.size, found) : MAP_FULL;
    if (way.to == MAP_FULL) return map_too_large(map);
  }
  return map_add_way(&map->all, from, way) ? BATCH_DONE : map_too_large(map);
}

/* Puts the machine in a state, and opens a passage from it. */
static StoryStop revisit(const Mapper *mapper, uint32_t number) {
  Story *story = mapper->map->story;
  const StoryMachine machine = story->machine;
  StoryState state = {0};
  state.bytes = pool_get(&mapper->map->all.saved, number, &state.size);
  StoryStop stop = machine.rules->restore(machine.self, state);

  uint32_t variable = mapper->map->variable;
  double value = variable != MAP_NO_VARIABLE ? machine.rules->value(machine.self, variable) : NAN;
  story->log.count = 0;
  if (isfinite(value)) story_change(&story->log, variable, value);
  return stop;
}

/* Each option's probability, in memory that outlasts the stop's. */
static const double *chances_of(Mapper *mapper, StoryStop stop) {
  double *chances = budget_grow(&mapper->map->all.budget, mapper->chances, &mapper->chance_capacity,
                                stop.count, sizeof *chances);
  if (!chances) return NULL;
  double total = 0;
  for (uint32_t i = 0; i < stop.count; i++) total += stop.weights ? stop.weights[i] : 1;
  for (uint32_t i = 0; i < stop.count; i++)
    chances[i] = (stop.weights ? stop.weights[i] : 1) / total;
  return mapper->chances = chances;
}

static BatchStatus expand(Mapper *mapper, uint32_t state) {
  StoryMap *map = mapper->map;
  StoryStop stop = story_weigh(map->story, revisit(mapper, state));
  if (stop.kind == STORY_FAILED) return story_failure(map->story);
  const double *chances = chances_of(mapper, stop);
  if (!chances) return map_too_large(map);

  for (uint32_t option = 0, count = stop.count, taken = 0; option < count; option++) {
    if (chances[option] == 0) continue;
    if (taken++ > 0) stop = revisit(mapper, state);
    if (stop.kind == STORY_FAILED || batch_is_interrupted(map->story->batch))
      return story_failure(map->story);
    BatchStatus status = add_way(map, state, chances[option], story_take(map->story, stop, option));
    if (status != BATCH_DONE) return status;
  }
  return BATCH_DONE;
}

/* Layer by layer. Draws are no steps, so what they lead to joins their own layer. */
static BatchStatus search(Mapper *mapper) {
  StoryMap *map = mapper->map;
  Story *story = map->story;
  if (map_add_state(&map->all, (MapState){0}) == MAP_FULL) return map_too_large(map);
  story->log.count = 0;
  BatchStatus status =
      add_way(map, 0, 1, story->machine.rules->start(story->machine.self, &story->log));

  for (uint32_t first = 1, steps = 0; status == BATCH_DONE && first < map->all.state_count;
       steps++) {
    uint32_t end = first;
    for (; status == BATCH_DONE && end < map->all.state_count; end++)
      if (!map->all.states[end].chooser) status = expand(mapper, end);
    if (steps == story->step_cap) break;
    for (; status == BATCH_DONE && first < end; first++)
      if (map->all.states[first].chooser) status = expand(mapper, first);
  }
  return status;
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
      story->machine.rules->focus(story->machine.self, is_scripted ? NULL : kept, map->all.budget);
  return budget_spend(&map->all.budget, size);
}

BatchStatus story_map_explore(StoryMap *map, Story *story, uint32_t variable) {
  *map = (StoryMap){.story = story, .variable = variable, .all.budget = story->budget};
  map->work_before = story_work(story);
  if (story->player.kind == STORY_EXPLORING)
    return batch_stop(story->batch, BATCH_NEEDS_SAMPLING, "the explorer remembers its choices");
  if (!focus(map)) return map_too_large(map);
  story->log.is_on = true;

  Mapper mapper = {.map = map};
  BatchStatus status = search(&mapper);
  pool_release(&map->all.saved, &map->all.budget);
  memory_free(mapper.chances);
  return status;
}

void story_map_release(StoryMap *map) {
  map_release(&map->all);
  memory_free(map->origins);
}
