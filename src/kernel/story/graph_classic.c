#include <string.h>

#include "base/memory.h"
#include "kernel/story/graph.h"

enum { VALUES = GRAPH_CEILING + 1 };

static inline uint32_t minstd_next(uint32_t state) {
  return (uint32_t)((uint64_t)state * 48271 % 2147483647);
}

/* A step from a node that the quick layout lacks. Returns GRAPH_NONE where the path ends. */
static uint32_t step_slowly(Graph *graph, uint32_t at, uint32_t *state, uint8_t *peaks) {
  const GraphNode *node = &graph->nodes[at];
  uint32_t count = 0;
  for (uint32_t i = 0; node->kind == GRAPH_DIALOGUE && i < node->option_count; i++) {
    graph->open[count] = node->first_option + i;
    count += graph_holds(graph->tests, graph->options[node->first_option + i].entry, graph->cells);
  }
  if (count == 0) return GRAPH_NONE;
  *state = minstd_next(*state);
  const GraphOption *option = &graph->options[graph->open[*state % count]];
  for (uint32_t i = 0; i < option->effect_count; i++) {
    const GraphEffect *effect = &graph->effects[option->first_effect + i];
    uint8_t value = graph_apply(effect, graph->cells);
    if (value > peaks[effect->cell]) peaks[effect->cell] = value;
  }
  return option->target;
}

/* Leaves each cell's maximum in `peaks`, and returns the stream's new state. */
static uint32_t walk_path(Graph *graph, uint32_t state, uint32_t step_cap, uint8_t *peaks) {
  uint8_t *cells = memcpy(graph->cells, graph->starting_cells, graph->cell_count);
  memcpy(peaks, graph->starting_cells, graph->cell_count);
  for (uint32_t at = graph->start, steps = 0; at != GRAPH_NONE && steps < step_cap; steps++) {
    const QuickNode *node = &graph->quick_nodes[at];
    const QuickMenu *menu = quick_menu(node, node->tests, cells);
    for (; menu->count > 0 && steps < step_cap; steps++) {
      state = minstd_next(state);
      const QuickChoice *choice = &node->choices[menu->places[state % menu->count]];
      menu = quick_menu(node = choice->target, choice->tests, cells);
      quick_apply(choice, graph->sums, cells, peaks);
    }
    if (steps < step_cap) at = step_slowly(graph, node->number, &state, peaks);
  }
  return state;
}

/* For one variable and one maximum. With these, a path costs nothing for each gate. */
typedef struct {
  uint64_t paths, gates_hit;
} Peak;

BatchStatus graph_classic(const Story *story, const GraphClassic *classic) {
  Graph *graph = story->machine.self;
  const Batch *batch = story->batch;
  Peak(*table)[VALUES] =
      memory_zeroed(1, graph->variable_count * sizeof *table + graph->cell_count + QUICK_EFFECTS);
  if (!table) return story_out_of_memory(story);
  uint8_t *peaks = (uint8_t *)(table + graph->variable_count);
  for (size_t gate = 0; gate < story->gate_count; gate++)
    for (size_t peak = (size_t)story->knobs[story->gates[gate].knob]; peak < VALUES; peak++)
      table[story->gates[gate].variable][peak].gates_hit++;

  uint32_t state = classic->seed;
  for (uint64_t path = 0; path < classic->paths && !batch_is_interrupted(batch); path++) {
    state = walk_path(graph, state, story->step_cap, peaks);
    uint64_t gates_hit = 0;
    for (size_t cell = 0; cell < graph->variable_count; cell++) {
      table[cell][peaks[cell]].paths++;
      gates_hit += table[cell][peaks[cell]].gates_hit;
    }
    classic->histogram[gates_hit]++;
  }

  for (size_t gate = 0; gate < story->gate_count; gate++)
    for (size_t peak = (size_t)story->knobs[story->gates[gate].knob]; peak < VALUES; peak++)
      classic->hits[gate] += table[story->gates[gate].variable][peak].paths;
  memory_free(table);
  return batch_is_interrupted(batch) ? BATCH_INTERRUPTED : BATCH_DONE;
}
