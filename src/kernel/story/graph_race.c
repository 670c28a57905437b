/* Several plays in turn, a step of each, so that the processor need not wait for any one. */
#include <string.h>

#include "kernel/story/graph.h"

/* One of the plays that are under way. */
typedef struct {
  GraphPlay play; /* its `at` is only kept for slow steps */
  const QuickNode *node;
  const QuickMenu *menu;
  uint8_t *cells;
  StoryResult *result; /* NULL once the racer is idle */
} Racer;

typedef struct {
  Graph *graph;
  const Rng *streams;
  StoryResult *results;
  size_t started, finished, count;
  uint32_t step_cap;
  const QuickMenu *first_menu;
} Race;

static inline void start_next(Race *race, Racer *racer) {
  static const QuickMenu idle;
  const Graph *graph = race->graph;
  if (race->started == race->count) {
    *racer = (Racer){.menu = &idle};
    return;
  }
  racer->play.rng = race->streams[race->started];
  racer->play.result.steps = 0;
  racer->node = &graph->quick_nodes[graph->start];
  racer->menu = race->first_menu;
  racer->result = &race->results[race->started++];
  memcpy(racer->cells, graph->starting_cells, graph->cell_count);
}

/* Returns the outcome, or GRAPH_NONE if the play goes on. */
static uint32_t step_slowly(Race *race, Racer *racer) {
  racer->play.at = racer->node->number;
  if (!graph_step(race->graph, &racer->play, racer->cells, race->step_cap))
    return racer->play.result.outcome;
  racer->node = &race->graph->quick_nodes[racer->play.at];
  racer->menu = quick_menu(racer->node, racer->node->tests, racer->cells);
  return GRAPH_NONE;
}

static void step_otherwise(Race *race, Racer *racer) {
  uint32_t outcome = racer->node->outcomes[racer->menu - racer->node->menus];
  if (outcome == GRAPH_NONE) outcome = step_slowly(race, racer);
  if (outcome == GRAPH_NONE) return;
  *racer->result = (StoryResult){outcome, racer->play.result.steps};
  race->finished++;
  start_next(race, racer);
}

static inline const QuickChoice *choose(Racer *racer) {
  size_t position = rng_below(&racer->play.rng, racer->menu->count);
  const QuickChoice *choice = &racer->node->choices[racer->menu->places[position]];
  racer->node = choice->target;
  racer->menu = quick_menu(choice->target, choice->tests, racer->cells);
  racer->play.result.steps++;
  return choice;
}

/* The effects come last: a store whose address is not known yet may hold up every later load. */
static inline void step_all(Race *race, Racer *racers) {
  const QuickChoice *chosen[QUICK_RACERS] = {0};
#pragma GCC unroll 4
  for (size_t i = 0; i < QUICK_RACERS; i++) {
    if (racers[i].menu->count > 0 && racers[i].play.result.steps < race->step_cap)
      chosen[i] = choose(&racers[i]);
    else if (racers[i].result)
      step_otherwise(race, &racers[i]);
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < QUICK_RACERS; i++)
    if (chosen[i]) quick_apply(chosen[i], race->graph->sums, racers[i].cells, NULL);
}

void graph_walk_many(void *self, const Rng *streams, size_t count, uint32_t step_cap,
                     StoryResult *results) {
  Graph *graph = self;
  const QuickNode *start = &graph->quick_nodes[graph->start];
  Race race = {graph, streams, results, .count = count, .step_cap = step_cap};
  race.first_menu = quick_menu(start, start->tests, graph->starting_cells);
  Racer racers[QUICK_RACERS] = {0};
  for (size_t i = 0; i < QUICK_RACERS; i++) {
    racers[i].cells = graph->cells + i * (graph->cell_count + QUICK_EFFECTS);
    start_next(&race, &racers[i]);
  }
  while (race.finished < count) step_all(&race, racers);
}
