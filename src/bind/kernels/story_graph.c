/* The machine for sandbox's own story format. lua/sandbox/kernels/story/graph/compile.lua lays it
 * out. */

#include "base/memory.h"
#include "bind/kernels/story.h"
#include "kernel/story/graph.h"

enum { NODE_FIELDS = 6, OPTION_FIELDS = 9, TEST_FIELDS = 5, EFFECT_FIELDS = 3 };

/* -1 stands for GRAPH_NONE. */
static uint32_t next_field(const double **field) {
  return (uint32_t)(int32_t) * (*field)++;
}

static void read_nodes(Graph *graph, const double *field) {
  for (GraphNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
    node->kind = (uint8_t)next_field(&field);
    node->first_option = next_field(&field);
    node->option_count = next_field(&field);
    node->mark = next_field(&field);
    node->dead_end_mark = next_field(&field);
    node->outcome = next_field(&field);
  }
}

static void read_options(Graph *graph, const double *field) {
  for (size_t i = 0; i < graph->option_count; i++) {
    GraphOption *option = &graph->options[i];
    option->entry = (int32_t)next_field(&field);
    option->first_test = next_field(&field);
    option->test_count = next_field(&field);
    option->open_mark = next_field(&field);
    option->taken_mark = next_field(&field);
    option->first_effect = next_field(&field);
    option->effect_count = next_field(&field);
    option->target = next_field(&field);
    option->weight_knob = next_field(&field);
  }
}

static void read_tests(Graph *graph, const double *field) {
  for (GraphTest *test = graph->tests; test < graph->tests + graph->test_count; test++) {
    test->cell = next_field(&field);
    test->comparison = (uint8_t)next_field(&field);
    test->knob = next_field(&field);
    test->next[true] = (int32_t)next_field(&field);
    test->next[false] = (int32_t)next_field(&field);
  }
}

static void read_effects(Graph *graph, const double *field) {
  for (size_t i = 0; i < graph->effect_count; i++) {
    GraphEffect *effect = &graph->effects[i];
    effect->cell = next_field(&field);
    effect->amount = (int16_t)next_field(&field);
    effect->knob = next_field(&field);
    effect->ceiling = graph_ceiling(graph, effect->cell);
  }
}

static int create_machine(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  const Column *nodes = column_field(L, 1, "nodes"), *options = column_field(L, 1, "options");
  const Column *tests = column_field(L, 1, "tests"), *effects = column_field(L, 1, "effects");
  StoryMachine *machine = story_machine_push(L, &graph_rules);
  Graph *graph = machine->self = memory_zeroed(1, sizeof *graph);
  if (!graph) return bind_out_of_memory(L);
  *graph = (Graph){
      .node_count = nodes->length / NODE_FIELDS,
      .option_count = options->length / OPTION_FIELDS,
      .test_count = tests->length / TEST_FIELDS,
      .effect_count = effects->length / EFFECT_FIELDS,
      .variable_count = (size_t)bind_integer_field(L, 1, "variable_count"),
      .cell_count = (size_t)bind_integer_field(L, 1, "cell_count"),
      .start = (uint32_t)bind_integer_field(L, 1, "start"),
      .finale_mark = (uint32_t)bind_integer_field(L, 1, "finale_mark"),
  };
  if (!graph_allocate(graph)) return bind_out_of_memory(L);
  read_nodes(graph, nodes->values);
  read_options(graph, options->values);
  read_tests(graph, tests->values);
  read_effects(graph, effects->values);
  return 1;
}

typedef struct {
  Story *story;
  GraphClassic counts;
} Classic;

static BatchStatus walk_classic(void *data, Batch *batch) {
  Classic *classic = data;
  story_enter_case(classic->story, batch, 0);
  return graph_classic(classic->story, &classic->counts);
}

static BatchStatus run_classic(void *classic, Batch *batch) {
  return story_occupy(((Classic *)classic)->story, batch, walk_classic, classic);
}

static void push_counts(lua_State *L, const uint64_t *counts, size_t length) {
  lua_createtable(L, (int)length, 0);
  for (size_t i = 0; i < length; i++) {
    lua_pushinteger(L, (lua_Integer)counts[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static int count_classic(lua_State *L) {
  Story *story = kernel_check(L, 1, story_run);
  luaL_argcheck(L, story->machine.rules == &graph_rules, 1, "a story of another format");
  GraphClassic counts = {.seed = (uint32_t)luaL_checkinteger(L, 3),
                         .paths = (uint64_t)luaL_checkinteger(L, 4)};
  counts.hits = bind_allocate(L, story->gate_count, sizeof *counts.hits);
  counts.histogram = bind_allocate(L, story->gate_count + 1, sizeof *counts.histogram);
  story_perform(L, 1, 2, run_classic, &(Classic){story, counts});
  push_counts(L, counts.hits, story->gate_count);
  push_counts(L, counts.histogram, story->gate_count + 1);
  return 2;
}

int luaopen_sandbox_story_graph(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"machine", create_machine}, {"classic", count_classic}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
