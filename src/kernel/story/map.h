/* The map of a story. A passage is what the log heard on a way. States and passages are found
 * breadth first, so the first way to each is a shortest. State 0 is a draw whose one option is to
 * start, and a choice beyond the step cap has no ways. */
#pragma once

#include "count/map.h"
#include "kernel/story/story.h"

#define MAP_NO_VARIABLE UINT32_MAX /* to follow none */

typedef struct {
  Map all;
  Story *story;
  uint32_t variable;
  uint32_t *origins; /* for each passage, the first state that it leaves */
  size_t origin_capacity;
  uint64_t work_before;
} StoryMap;

/* Maps the entered case, for the marks that the log listens to and for one variable or none. A
 * passage opens with that variable's value before it, if there was one. Release the map whatever
 * this returns. */
BatchStatus story_map_explore(StoryMap *map, Story *story, uint32_t variable);

void story_map_release(StoryMap *map);

typedef struct {
  const StoryEvent *events;
  size_t count;
} MapPassage;

static inline MapPassage map_passage(const StoryMap *map, uint32_t number) {
  size_t size = 0;
  const StoryEvent *events = pool_get(&map->all.passages, number, &size);
  return (MapPassage){events, size / sizeof *events};
}

/* Says that the story does not fit its budget. */
static inline BatchStatus map_too_large(const StoryMap *map) {
  return batch_after_counting(map->story->batch, MAP_TOO_LARGE, map->story->budget);
}
