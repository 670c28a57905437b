#include <string.h>

#include "kernel/story/graph.h"

static int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

static uint32_t bounds_of(const GraphTest *test) {
  return test->comparison == GRAPH_EQUAL ? 2 : 1;
}

static bool fits(const Graph *graph, const GraphNode *node) {
  if (node->has_weights || node->option_count > QUICK_MOST_CHOICES ||
      graph->cell_count > QUICK_MOST_CELLS)
    return false;
  uint32_t bounds = 0;
  for (uint32_t i = node->first_option; i < node->first_option + node->option_count; i++) {
    const GraphOption *option = &graph->options[i];
    if (option->effect_count > QUICK_EFFECTS) return false;
    for (uint32_t test = 0; test < option->test_count; test++)
      bounds += bounds_of(&graph->tests[option->first_test + test]);
  }
  return bounds <= QUICK_TESTS;
}

/* Whether test `at` holds, given the answers for the node whose tests begin at `first`. */
static bool holds(const GraphTest *first, const GraphTest *at, unsigned answers) {
  unsigned bit = 1 << QUICK_TESTS >> 1;
  while (first < at) bit >>= bounds_of(first++);
  return !(answers & bit) && (bounds_of(at) == 1 || answers & bit >> 1);
}

static QuickMenu menu_for(const Graph *graph, const GraphNode *node, unsigned answers) {
  const GraphOption *options = graph->options + node->first_option;
  const GraphTest *tests = graph->tests;
  QuickMenu menu = {0};
  for (uint32_t place = 0; place < node->option_count; place++) {
    int32_t at = options[place].entry;
    while (at >= 0) at = tests[at].next[holds(tests + options->first_test, tests + at, answers)];
    if (at == GRAPH_HOLDS) menu.places[menu.count++] = (uint8_t)place;
  }
  return menu;
}

static uint32_t outcome_of(const Graph *graph, const GraphNode *node, QuickMenu open) {
  if (node->kind == GRAPH_DIALOGUE) return STORY_DEAD_END;
  if (node->kind == GRAPH_NAMED_ENDING) return node->outcome;
  const GraphOption *endings = graph->options + node->first_option;
  return open.count > 0 ? endings[open.places[0]].taken_mark : GRAPH_NO_ENDING;
}

/* The least value that an effect takes to `bound` or above; above the ceiling if there is none. */
static uint16_t bound_before(int bound, GraphEffect effect) {
  if (bound > effect.ceiling) return (uint16_t)bound;
  return bound <= 0 ? 0 : (uint16_t)clamp(bound - effect.amount, 0, GRAPH_CEILING + 1);
}

static uint16_t offset_of(GraphEffect effect) {
  if (effect.ceiling == 1) return effect.amount > 0 ? QUICK_SET : 0;
  return (uint16_t)(QUICK_UNCHANGED + clamp(effect.amount, -GRAPH_CEILING, GRAPH_CEILING));
}

static QuickChoice lay_out_choice(const Graph *graph, const GraphOption *option) {
  QuickChoice choice = {.target = &graph->quick_nodes[option->target]};
  memcpy(choice.tests, choice.target->tests, sizeof choice.tests);
  for (uint32_t i = 0; i < QUICK_EFFECTS; i++)
    choice.effects[i] = (QuickEffect){(uint16_t)(graph->cell_count + i), QUICK_UNCHANGED};
  for (uint32_t i = option->effect_count; i-- > 0;) {
    GraphEffect effect = graph->effects[option->first_effect + i];
    choice.effects[i] = (QuickEffect){(uint16_t)effect.cell, offset_of(effect)};
    for (QuickTest *test = choice.tests; test < choice.tests + QUICK_TESTS; test++)
      if (test->cell == effect.cell) test->bound = bound_before(test->bound, effect);
  }
  return choice;
}

static void lay_out_node(const Graph *graph, const GraphNode *node, QuickNode *quick) {
  quick->choices = graph->quick_choices + node->first_option;
  QuickTest *next = quick->tests;
  for (uint32_t i = node->first_option; i < node->first_option + node->option_count; i++) {
    const GraphOption *option = &graph->options[i];
    const GraphTest *tests = graph->tests + option->first_test;
    for (const GraphTest *test = tests; test < tests + option->test_count; test++)
      for (uint32_t above = 0; above < bounds_of(test); above++)
        *next++ = (QuickTest){(uint16_t)test->cell, (uint16_t)(test->low + above)};
  }
  for (unsigned answers = 0; answers < 1 << QUICK_TESTS; answers++) {
    QuickMenu menu = menu_for(graph, node, answers);
    if (node->kind == GRAPH_DIALOGUE && menu.count > 0)
      quick->menus[answers] = menu;
    else
      quick->outcomes[answers] = outcome_of(graph, node, menu);
  }
}

void graph_lay_out_quick(Graph *graph) {
  for (int i = 0; i < QUICK_SUMS; i++)
    graph->sums[i] = (uint8_t)(i < QUICK_SET ? clamp(i - QUICK_UNCHANGED, 0, GRAPH_CEILING) : 1);
  for (size_t i = 0; i < graph->node_count; i++) {
    graph->quick_nodes[i] = (QuickNode){.number = (uint32_t)i};
    for (unsigned answers = 0; answers < 1 << QUICK_TESTS; answers++)
      graph->quick_nodes[i].outcomes[answers] = GRAPH_NONE;
    if (fits(graph, &graph->nodes[i]))
      lay_out_node(graph, &graph->nodes[i], &graph->quick_nodes[i]);
  }
  for (size_t i = 0; i < graph->option_count; i++) {
    const GraphOption *option = &graph->options[i];
    if (option->target != GRAPH_NONE && option->effect_count <= QUICK_EFFECTS)
      graph->quick_choices[i] = lay_out_choice(graph, option);
  }
}
