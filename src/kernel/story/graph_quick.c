#include "kernel/story/graph.h"

static bool fits(const Graph *graph, const GraphNode *node) {
  if (node->kind != GRAPH_DIALOGUE || node->has_weights ||
      node->option_count > QUICK_MOST_CHOICES || graph->cell_count > QUICK_MOST_CELLS)
    return false;
  uint32_t tests = 0;
  for (uint32_t i = node->first_option; i < node->first_option + node->option_count; i++) {
    tests += graph->options[i].test_count;
    if (graph->options[i].effect_count > QUICK_EFFECTS) return false;
  }
  return tests <= QUICK_TESTS;
}

/* The open choices, given the answer to each of the node's tests. */
static QuickMenu menu_for(const Graph *graph, const GraphNode *node, unsigned answers) {
  const GraphOption *options = graph->options + node->first_option;
  QuickMenu menu = 0;
  for (uint32_t place = 0; place < node->option_count; place++) {
    int32_t at = options[place].entry;
    while (at >= 0) at = graph->tests[at].next[answers >> ((uint32_t)at - options->first_test) & 1];
    if (at == GRAPH_HOLDS) menu += (place << 4 << 4 * quick_count(menu)) + 1;
  }
  return menu;
}

/* The least value that an effect takes to `bound` or above; above the ceiling if there is none. */
static int bound_before(int bound, GraphEffect effect) {
  if (bound > effect.ceiling) return bound;
  return bound <= 0 || bound < effect.amount ? 0 : bound - effect.amount;
}

static void move_back(QuickTest *test, GraphEffect effect) {
  int low = bound_before(test->low, effect), end = bound_before(test->low + test->span + 1, effect);
  bool can_hold = low < end && low <= effect.ceiling;
  test->low = (uint8_t)(can_hold ? low : GRAPH_CEILING + 1);
  test->span = (uint8_t)(can_hold ? (end > effect.ceiling ? effect.ceiling : end - 1) - low : 0);
}

static int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

static uint16_t offset_of(GraphEffect effect) {
  if (effect.ceiling == 1) return effect.amount > 0 ? QUICK_SET : 0;
  return (uint16_t)(QUICK_UNCHANGED + clamp(effect.amount, -GRAPH_CEILING, GRAPH_CEILING));
}

static QuickChoice lay_out_choice(const Graph *graph, const GraphOption *option) {
  QuickChoice choice = {graph->quick_nodes[option->target], .target = option->target};
  for (uint32_t i = 0; i < QUICK_EFFECTS; i++)
    choice.effects[i] = (QuickEffect){(uint16_t)(graph->cell_count + i), QUICK_UNCHANGED};
  for (uint32_t i = option->effect_count; i-- > 0;) {
    GraphEffect effect = graph->effects[option->first_effect + i];
    choice.effects[i] = (QuickEffect){(uint16_t)effect.cell, offset_of(effect)};
    for (QuickTest *test = choice.next.tests; test < choice.next.tests + QUICK_TESTS; test++)
      if (test->cell == effect.cell) move_back(test, effect);
  }
  return choice;
}

static void lay_out_node(const Graph *graph, const GraphNode *node, QuickNode *quick) {
  quick->first_option = node->first_option;
  QuickTest *next = quick->tests;
  for (uint32_t i = node->first_option; i < node->first_option + node->option_count; i++) {
    const GraphOption *option = &graph->options[i];
    const GraphTest *tests = graph->tests + option->first_test;
    for (const GraphTest *test = tests; test < tests + option->test_count; test++)
      *next++ = (QuickTest){(uint16_t)test->cell, test->low, test->span};
  }
  for (unsigned answers = 0; answers < 1 << QUICK_TESTS; answers++)
    quick->menus[answers] = menu_for(graph, node, answers);
}

void graph_lay_out_quick(Graph *graph) {
  for (int i = 0; i < QUICK_SUMS; i++)
    graph->sums[i] = (uint8_t)(i < QUICK_SET ? clamp(i - QUICK_UNCHANGED, 0, GRAPH_CEILING) : 1);
  for (size_t i = 0; i < graph->node_count; i++) {
    graph->quick_nodes[i] = (QuickNode){0};
    if (fits(graph, &graph->nodes[i]))
      lay_out_node(graph, &graph->nodes[i], &graph->quick_nodes[i]);
  }
  for (size_t i = 0; i < graph->option_count; i++) {
    const GraphOption *option = &graph->options[i];
    if (option->target != GRAPH_NONE && option->effect_count <= QUICK_EFFECTS)
      graph->quick_choices[i] = lay_out_choice(graph, option);
  }
}
