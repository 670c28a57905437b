/* Several plays in turn, a step of each, so that the processor need not wait for any one. */
#include <string.h>

#include "kernel/story/graph.h"

/* One of the plays that are under way. */
typedef struct {
  GraphPlay play;
  const QuickNode *node;
  QuickMenu menu;
  uint8_t *cells;
  StoryResult *result; /* NULL once the lane is idle */
} Lane;

typedef struct {
  Graph *graph;
  const Rng *streams;
  StoryResult *results;
  size_t started, finished, count;
  uint32_t step_cap;
} Race;

static void enter_node(const Graph *graph, Lane *lane) {
  lane->node = &graph->quick_nodes[lane->play.at];
  lane->menu = lane->result ? quick_menu(lane->node, lane->cells) : 0;
}

static void start_next(Race *race, Lane *lane) {
  lane->result = NULL;
  if (race->started < race->count) {
    lane->play = (GraphPlay){race->streams[race->started], race->graph->start, {0, 0}};
    lane->result = &race->results[race->started++];
    memcpy(lane->cells, race->graph->starting_cells, race->graph->cell_count);
  }
  enter_node(race->graph, lane);
}

static void step_slowly(Race *race, Lane *lane) {
  if (graph_step(race->graph, &lane->play, lane->cells, race->step_cap)) {
    enter_node(race->graph, lane);
    return;
  }
  *lane->result = lane->play.result;
  race->finished++;
  start_next(race, lane);
}

static inline bool is_quick(const Lane *lane, uint32_t step_cap) {
  return lane->menu != 0 && lane->play.result.steps < step_cap;
}

static inline const QuickChoice *choose(const QuickChoice *choices, Lane *lane) {
  uint32_t position = (uint32_t)rng_below(&lane->play.rng, quick_count(lane->menu));
  const QuickChoice *choice = quick_choice(choices, lane->node, lane->menu, position);
  lane->node = &choice->next;
  lane->menu = quick_menu(&choice->next, lane->cells);
  lane->play.at = choice->target;
  lane->play.result.steps++;
  return choice;
}

/* The effects come last: a store whose address is not known yet may hold up every later load. */
static inline void step_all(Race *race, Lane *lanes) {
  const Graph *graph = race->graph;
  const QuickChoice *chosen[QUICK_LANES] = {0};
#pragma GCC unroll 4
  for (size_t i = 0; i < QUICK_LANES; i++) {
    if (is_quick(&lanes[i], race->step_cap))
      chosen[i] = choose(graph->quick_choices, &lanes[i]);
    else if (lanes[i].result)
      step_slowly(race, &lanes[i]);
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < QUICK_LANES; i++)
    if (chosen[i]) quick_apply(chosen[i], graph->sums, lanes[i].cells, NULL);
}

void graph_walk_many(void *self, const Rng *streams, size_t count, uint32_t step_cap,
                     StoryResult *results) {
  Graph *graph = self;
  Race race = {graph, streams, results, .count = count, .step_cap = step_cap};
  Lane lanes[QUICK_LANES] = {0};
  for (size_t i = 0; i < QUICK_LANES; i++) {
    lanes[i].cells = graph->cells + i * (graph->cell_count + QUICK_EFFECTS);
    start_next(&race, &lanes[i]);
  }
  while (race.finished < count) step_all(&race, lanes);
}
