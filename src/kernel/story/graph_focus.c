/* Finds, for each node and cell, the thresholds at which the cell's value can still matter.
 *
 * A test of `cell >= n` makes n matter at its node. An effect that adds d makes n - d matter before
 * it, unless that lies outside the cell's range, when clamping has made every value alike. The
 * spans grow backwards from the tests until none changes. */
#include <string.h>

#include "base/memory.h"
#include "base/pool.h"
#include "kernel/story/graph.h"

static const GraphSpan nothing = {UINT8_MAX, 0};

typedef struct {
  uint32_t node, option, next; /* `next` counts from 1; 0 ends the list */
} Arrival;

typedef struct {
  Graph *graph;
  Arrival *arrivals;
  uint32_t *first_arrival; /* by node, counting from 1 */
  uint32_t *stack;         /* the nodes whose spans have grown */
  size_t depth;
  bool *is_stacked;
  GraphSpan *before; /* by cell: the spans before an option's effects */
} Analysis;

static GraphSpan within(int first, int last, int ceiling) {
  first = first < 1 ? 1 : first;
  last = last > ceiling ? ceiling : last;
  return first <= last ? (GraphSpan){(uint8_t)first, (uint8_t)last} : nothing;
}

static bool widen(GraphSpan *span, GraphSpan other) {
  bool grows = other.first < span->first || other.last > span->last;
  if (other.first < span->first) span->first = other.first;
  if (other.last > span->last) span->last = other.last;
  return grows;
}

static GraphSpan *spans_of(const Graph *graph, size_t node) {
  return graph->spans + node * graph->cell_count;
}

static void push(Analysis *analysis, uint32_t node) {
  if (!analysis->is_stacked[node]) analysis->stack[analysis->depth++] = node;
  analysis->is_stacked[node] = true;
}

static void add_tests(const Graph *graph, const GraphOption *option, GraphSpan *spans) {
  for (uint32_t i = 0; i < option->test_count; i++) {
    const GraphTest *test = &graph->tests[option->first_test + i];
    int last = test->low + (test->comparison == GRAPH_EQUAL);
    widen(&spans[test->cell], within(test->low, last, graph_ceiling(graph, test->cell)));
  }
}

static void begin_node(Analysis *analysis, uint32_t number, const bool *kept) {
  const Graph *graph = analysis->graph;
  const GraphNode *node = &graph->nodes[number];
  GraphSpan *spans = spans_of(graph, number);
  for (size_t cell = 0; cell < graph->cell_count; cell++)
    spans[cell] = kept[cell] ? (GraphSpan){1, graph_ceiling(graph, cell)} : nothing;
  for (uint32_t i = node->first_option; i < node->first_option + node->option_count; i++) {
    add_tests(graph, &graph->options[i], spans);
    if (node->kind != GRAPH_DIALOGUE) continue;
    uint32_t *first = &analysis->first_arrival[graph->options[i].target];
    analysis->arrivals[i] = (Arrival){number, i, *first};
    *first = i + 1;
  }
  push(analysis, number);
}

static void carry_back(Analysis *analysis, const Arrival *arrival) {
  const Graph *graph = analysis->graph;
  const GraphOption *option = &graph->options[arrival->option];
  GraphSpan *before = analysis->before, *spans = spans_of(graph, arrival->node);
  memcpy(before, spans_of(graph, option->target), graph->cell_count * sizeof *before);
  for (uint32_t i = option->effect_count; i-- > 0;) {
    const GraphEffect *effect = &graph->effects[option->first_effect + i];
    GraphSpan *span = &before[effect->cell];
    if (span->first <= span->last)
      *span = within(span->first - effect->amount, span->last - effect->amount, effect->ceiling);
  }
  bool has_grown = false;
  for (size_t cell = 0; cell < graph->cell_count; cell++)
    has_grown |= widen(&spans[cell], before[cell]);
  if (has_grown) push(analysis, arrival->node);
}

static void analyse(Analysis *analysis, const bool *kept) {
  for (uint32_t node = 0; node < analysis->graph->node_count; node++)
    begin_node(analysis, node, kept);
  while (analysis->depth > 0) {
    uint32_t node = analysis->stack[--analysis->depth];
    analysis->is_stacked[node] = false;
    for (uint32_t i = analysis->first_arrival[node]; i != 0; i = analysis->arrivals[i - 1].next)
      carry_back(analysis, &analysis->arrivals[i - 1]);
  }
}

size_t graph_focus(void *self, const bool *kept, size_t budget) {
  Graph *graph = self;
  graph->keeps_all = !kept;
  if (!kept) return 0;
  size_t size =
      budget_bytes((uint64_t)graph->node_count * graph->cell_count + 1, sizeof *graph->spans);
  if (size > budget) return size;

  if (!graph->spans) graph->spans = memory_take(size);
  Analysis analysis = {
      .graph = graph,
      .arrivals = memory_zeroed(graph->option_count + 1, sizeof *analysis.arrivals),
      .first_arrival = memory_zeroed(graph->node_count, sizeof *analysis.first_arrival),
      .stack = memory_zeroed(graph->node_count, sizeof *analysis.stack),
      .is_stacked = memory_zeroed(graph->node_count, sizeof *analysis.is_stacked),
      .before = memory_zeroed(graph->cell_count + 1, sizeof *analysis.before),
  };
  bool has_memory = graph->spans && analysis.arrivals && analysis.first_arrival && analysis.stack &&
                    analysis.is_stacked && analysis.before;
  if (has_memory) analyse(&analysis, kept);
  memory_free(analysis.arrivals);
  memory_free(analysis.first_arrival);
  memory_free(analysis.stack);
  memory_free(analysis.is_stacked);
  memory_free(analysis.before);
  return has_memory ? size : SIZE_MAX;
}
