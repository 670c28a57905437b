/* Several plays in turn, a step of each, so that the processor need not wait for any one. */
#include <string.h>

#include "kernel/story/graph.h"

/* One of the plays that are under way. */
typedef struct {
  GraphPlay play; /* its `at` is only kept for slow steps */
  const QuickNode *node;
  const QuickMenu *menu;
  uint8_t *cells;
  StoryResult *result; /* NULL once the lane is idle */
} Lane;

typedef struct {
  Graph *graph;
  const Rng *streams;
  StoryResult *results;
  size_t started, finished, count;
  uint32_t step_cap;
  const QuickMenu *first_menu;
} Race;

static inline void start_next(Race *race, Lane *lane) {
  static const QuickMenu idle;
  const Graph *graph = race->graph;
  if (race->started == race->count) {
    *lane = (Lane){.menu = &idle};
    return;
  }
  lane->play.rng = race->streams[race->started];
  lane->play.result.steps = 0;
  lane->node = &graph->quick_nodes[graph->start];
  lane->menu = race->first_menu;
  lane->result = &race->results[race->started++];
  memcpy(lane->cells, graph->starting_cells, graph->cell_count);
}

/* Returns the outcome, or GRAPH_NONE if the play goes on. */
static uint32_t step_slowly(Race *race, Lane *lane) {
  lane->play.at = lane->node->number;
  if (!graph_step(race->graph, &lane->play, lane->cells, race->step_cap))
    return lane->play.result.outcome;
  lane->node = &race->graph->quick_nodes[lane->play.at];
  lane->menu = quick_menu(lane->node, lane->node->tests, lane->cells);
  return GRAPH_NONE;
}

static void step_otherwise(Race *race, Lane *lane) {
  uint32_t outcome = lane->node->outcomes[lane->menu - lane->node->menus];
  if (outcome == GRAPH_NONE) outcome = step_slowly(race, lane);
  if (outcome == GRAPH_NONE) return;
  *lane->result = (StoryResult){outcome, lane->play.result.steps};
  race->finished++;
  start_next(race, lane);
}

static inline const QuickChoice *choose(Lane *lane) {
  size_t position = rng_below(&lane->play.rng, lane->menu->count);
  const QuickChoice *choice = &lane->node->choices[lane->menu->places[position]];
  lane->node = choice->target;
  lane->menu = quick_menu(choice->target, choice->tests, lane->cells);
  lane->play.result.steps++;
  return choice;
}

/* The effects come last: a store whose address is not known yet may hold up every later load. */
static inline void step_all(Race *race, Lane *lanes) {
  const QuickChoice *chosen[QUICK_LANES] = {0};
#pragma GCC unroll 4
  for (size_t i = 0; i < QUICK_LANES; i++) {
    if (lanes[i].menu->count > 0 && lanes[i].play.result.steps < race->step_cap)
      chosen[i] = choose(&lanes[i]);
    else if (lanes[i].result)
      step_otherwise(race, &lanes[i]);
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < QUICK_LANES; i++)
    if (chosen[i]) quick_apply(chosen[i], race->graph->sums, lanes[i].cells, NULL);
}

void graph_walk_many(void *self, const Rng *streams, size_t count, uint32_t step_cap,
                     StoryResult *results) {
  Graph *graph = self;
  const QuickNode *start = &graph->quick_nodes[graph->start];
  Race race = {graph, streams, results, .count = count, .step_cap = step_cap};
  race.first_menu = quick_menu(start, start->tests, graph->starting_cells);
  Lane lanes[QUICK_LANES] = {0};
  for (size_t i = 0; i < QUICK_LANES; i++) {
    lanes[i].cells = graph->cells + i * (graph->cell_count + QUICK_EFFECTS);
    start_next(&race, &lanes[i]);
  }
  while (race.finished < count) step_all(&race, lanes);
}
