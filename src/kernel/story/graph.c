#include "kernel/story/graph.h"

#include <string.h>

#include "base/memory.h"
#include "kernel/story/walk.h"

bool graph_allocate(Graph *graph) {
  size_t options = graph->option_count + 1, cells = graph->cell_count + QUICK_EFFECTS;
  graph->nodes = memory_zeroed(graph->node_count, sizeof *graph->nodes);
  graph->options = memory_zeroed(options, sizeof *graph->options);
  graph->tests = memory_zeroed(graph->test_count + 1, sizeof *graph->tests);
  graph->effects = memory_zeroed(graph->effect_count + 1, sizeof *graph->effects);
  graph->open = memory_zeroed(options, sizeof *graph->open);
  graph->open_marks = memory_zeroed(options, sizeof *graph->open_marks);
  graph->open_weights = memory_zeroed(options, sizeof *graph->open_weights);
  graph->quick_nodes = memory_zeroed(graph->node_count, sizeof *graph->quick_nodes);
  graph->quick_choices = memory_zeroed(options, sizeof *graph->quick_choices);
  graph->cells = memory_zeroed(QUICK_RACERS, cells);
  graph->starting_cells = memory_zeroed(cells, 1);
  graph->saved = memory_zeroed(sizeof graph->node + cells, 1);
  return graph->nodes && graph->options && graph->tests && graph->effects && graph->open &&
         graph->open_marks && graph->open_weights && graph->cells && graph->starting_cells &&
         graph->saved && graph->quick_nodes && graph->quick_choices;
}

static void release(void *self) {
  Graph *graph = self;
  void *arrays[] = {graph->nodes,        graph->options,      graph->tests, graph->effects,
                    graph->open,         graph->open_marks,   graph->cells, graph->starting_cells,
                    graph->saved,        graph->open_weights, graph->spans, graph->quick_nodes,
                    graph->quick_choices};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) memory_free(arrays[i]);
  memory_free(graph);
}

static void tune_node(const Graph *graph, GraphNode *node) {
  node->has_weights = false;
  for (uint32_t i = 0; node->kind == GRAPH_DIALOGUE && i < node->option_count; i++)
    node->has_weights |= graph->knobs[graph->options[node->first_option + i].weight_knob] != 1;
}

static void tune(void *self, const double *knobs, Batch *batch) {
  (void)batch;
  Graph *graph = self;
  graph->knobs = knobs;
  for (size_t cell = 0; cell < graph->variable_count; cell++)
    graph->starting_cells[cell] = (uint8_t)knobs[cell];
  for (GraphTest *test = graph->tests; test < graph->tests + graph->test_count; test++) {
    int threshold = test->knob != GRAPH_NONE ? (int)knobs[test->knob] : 1;
    test->low = (uint8_t)(threshold + (test->comparison == GRAPH_ABOVE));
    test->span = test->comparison == GRAPH_EQUAL ? 0 : GRAPH_CEILING;
  }
  for (size_t i = 0; i < graph->effect_count; i++) {
    GraphEffect *effect = &graph->effects[i];
    if (effect->knob != GRAPH_NONE) effect->amount = (int16_t)knobs[effect->knob];
  }
  for (size_t i = 0; i < graph->node_count; i++) tune_node(graph, &graph->nodes[i]);
  graph_lay_out_quick(graph);
}

/* From here on, the log may be NULL. */
static inline void begin(Graph *graph, StoryLog *log) {
  memcpy(graph->cells, graph->starting_cells, graph->cell_count);
  for (uint32_t cell = 0; log && cell < graph->cell_count; cell++)
    story_change(log, cell, graph->cells[cell]);
}

static inline uint32_t list_open(Graph *graph, const GraphNode *node, StoryLog *log) {
  uint32_t count = 0;
  for (uint32_t i = node->first_option; i < node->first_option + node->option_count; i++) {
    const GraphOption *option = &graph->options[i];
    bool holds = graph_holds(graph->tests, option->entry, graph->cells);
    if (log && option->test_count > 0 && holds) story_mark(log, option->open_mark);
    graph->open[count] = i;
    count += holds;
  }
  return count;
}

static inline const double *weigh(Graph *graph, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    graph->open_weights[i] = graph->knobs[graph->options[graph->open[i]].weight_knob];
  return graph->open_weights;
}

/* The outcome at a node that offers no choice. */
static inline uint32_t finish(Graph *graph, const GraphNode *node, StoryLog *log) {
  if (node->kind == GRAPH_NAMED_ENDING) return node->outcome;
  if (log) story_mark(log, node->kind == GRAPH_FINALE ? graph->finale_mark : node->dead_end_mark);
  if (node->kind == GRAPH_DIALOGUE) return STORY_DEAD_END;
  return list_open(graph, node, log) > 0 ? graph->options[graph->open[0]].taken_mark
                                         : GRAPH_NO_ENDING;
}

static inline void apply(Graph *graph, const GraphOption *option, StoryLog *log) {
  const GraphEffect *effects = graph->effects + option->first_effect;
  for (const GraphEffect *effect = effects; effect < effects + option->effect_count; effect++) {
    uint8_t value = graph_apply(effect, graph->cells);
    if (log) story_change(log, effect->cell, value);
  }
}

static StoryStop arrive(Graph *graph, uint32_t target, StoryLog *log) {
  const GraphNode *node = &graph->nodes[graph->node = target];
  if (log) story_mark(log, node->mark);
  uint32_t count = node->kind == GRAPH_DIALOGUE ? list_open(graph, node, log) : 0;
  if (count == 0) return (StoryStop){.kind = STORY_END, .outcome = finish(graph, node, log)};
  for (uint32_t i = 0; i < count; i++)
    graph->open_marks[i] = graph->options[graph->open[i]].taken_mark;
  const double *weights = node->has_weights ? weigh(graph, count) : NULL;
  return (StoryStop){STORY_CHOICE, .count = count, .marks = graph->open_marks, .weights = weights};
}

static StoryStop start(void *self, StoryLog *log) {
  begin(self, log);
  return arrive(self, ((Graph *)self)->start, log);
}

static StoryStop take(void *self, uint32_t position, StoryLog *log) {
  Graph *graph = self;
  const GraphOption *option = &graph->options[graph->open[position]];
  apply(graph, option, log);
  return arrive(graph, option->target, log);
}

static double value(const void *self, uint32_t variable) {
  return ((const Graph *)self)->cells[variable];
}

static GraphSpan span_of(const Graph *graph, size_t cell) {
  return graph->keeps_all ? (GraphSpan){1, GRAPH_CEILING}
                          : graph->spans[graph->node * graph->cell_count + cell];
}

/* Values beyond the last threshold that matters are all alike, as are those below the first. */
static StoryState save(void *self) {
  Graph *graph = self;
  size_t size = sizeof graph->node;
  memcpy(graph->saved, &graph->node, size);
  for (size_t cell = 0; cell < graph->cell_count; cell++) {
    GraphSpan span = span_of(graph, cell);
    uint8_t held = graph->cells[cell] > span.last ? span.last : graph->cells[cell];
    if (span.first <= span.last) graph->saved[size++] = held < span.first ? span.first - 1 : held;
  }
  return (StoryState){graph->saved, size};
}

static StoryStop restore(void *self, StoryState state) {
  Graph *graph = self;
  memcpy(&graph->node, state.bytes, sizeof graph->node);
  const uint8_t *next = (const uint8_t *)state.bytes + sizeof graph->node;
  for (size_t cell = 0; cell < graph->cell_count; cell++) {
    GraphSpan span = span_of(graph, cell);
    graph->cells[cell] = span.first <= span.last ? *next++ : 0;
  }
  return arrive(graph, graph->node, NULL);
}

/* Takes a choice, or returns false with the play's outcome. */
static inline bool step(Graph *graph, GraphPlay *play, uint32_t step_cap, StoryLog *log) {
  const GraphNode *node = &graph->nodes[play->at];
  if (log) story_mark(log, node->mark);
  uint32_t count = node->kind == GRAPH_DIALOGUE ? list_open(graph, node, log) : 0;
  if (count == 0 || play->result.steps == step_cap) {
    play->result.outcome = count == 0 ? finish(graph, node, log) : STORY_STEP_CAP;
    return false;
  }
  const double *weights =
      node->has_weights ? story_unless_all_zero(weigh(graph, count), count) : NULL;
  uint32_t position = story_pick(&play->rng, weights, count);
  const GraphOption *option = &graph->options[graph->open[position]];
  if (log) story_log(log, STORY_CHOSE, option->taken_mark, position);
  apply(graph, option, log);
  play->at = option->target;
  play->result.steps++;
  return true;
}

bool graph_step(Graph *graph, GraphPlay *play, uint8_t *cells, uint32_t step_cap) {
  uint8_t *own = graph->cells;
  graph->cells = cells;
  bool goes_on = step(graph, play, step_cap, NULL);
  graph->cells = own;
  return goes_on;
}

static StoryResult walk(void *self, Rng *rng, uint32_t step_cap, StoryLog *log) {
  Graph *graph = self;
  GraphPlay play = {*rng, graph->start, {0, 0}};
  log = log->is_on ? log : NULL;
  begin(graph, log);
  while (step(graph, &play, step_cap, log)) continue;
  *rng = play.rng;
  return play.result;
}

const StoryRules graph_rules = {
    .tune = tune,
    .start = start,
    .take = take,
    .value = value,
    .focus = graph_focus,
    .save = save,
    .restore = restore,
    .walk = walk,
    .release = release,
    .walk_many = graph_walk_many,
};
