/* The machine for sandbox's own story format: nodes, choices with conditions and effects, endings.
 *
 * Variables and flags are both cells: whole numbers from 0 to a ceiling, which is 1 for a flag. So
 * setting a flag adds 1, clearing it adds -1, and every test asks whether a cell lies in a range.
 * A condition is compiled to tests that each name the next for either answer; it needs no stack. */
#pragma once

#include "kernel/story/graph_quick.h"
#include "kernel/story/story.h"

enum { GRAPH_CEILING = 100, GRAPH_NO_ENDING = STORY_OWN_OUTCOMES };

/* In place of a test's number. */
enum { GRAPH_HOLDS = -1, GRAPH_FAILS = -2 };

#define GRAPH_NONE UINT32_MAX /* in place of a knob or an outcome */

typedef enum { GRAPH_AT_LEAST, GRAPH_ABOVE, GRAPH_EQUAL } GraphComparison;

typedef struct {
  uint32_t cell;
  int32_t next[2];   /* if it fails, if it holds */
  uint8_t low, span; /* from `tune`: it holds from `low` to `low + span` */
  uint8_t comparison;
  uint32_t knob; /* without one, the comparison is with 1 */
} GraphTest;

typedef struct {
  uint32_t cell;
  int16_t amount, ceiling; /* `tune` sets the amount where there is a knob */
  uint32_t knob;
} GraphEffect;

/* A choice or an entry of `endings`. `entry` is its first test, or GRAPH_HOLDS if it has none. */
typedef struct {
  int32_t entry;
  uint32_t first_test, test_count;
  uint32_t open_mark, taken_mark; /* an ending's `taken_mark` is its outcome */
  uint32_t first_effect, effect_count, target, weight_knob;
} GraphOption;

typedef enum { GRAPH_DIALOGUE, GRAPH_FINALE, GRAPH_NAMED_ENDING } GraphNodeKind;

/* A finale's options are the endings. */
typedef struct {
  uint32_t first_option, option_count;
  uint32_t mark, dead_end_mark, outcome;
  uint8_t kind;
  bool has_weights; /* from `tune` */
} GraphNode;

/* The thresholds at which a cell's value can still make a difference; none if `first` > `last`. */
typedef struct {
  uint8_t first, last;
} GraphSpan;

typedef struct {
  GraphNode *nodes;
  GraphOption *options;
  GraphTest *tests;
  GraphEffect *effects;
  size_t node_count, option_count, test_count, effect_count;
  size_t variable_count, cell_count; /* the variables come first, and so do their starting knobs */
  uint32_t start, finale_mark;

  const double *knobs;
  uint8_t *starting_cells;
  QuickNode *quick_nodes;
  QuickChoice *quick_choices;
  uint8_t sums[QUICK_SUMS];

  /* The current state, and the options open in it. */
  uint32_t node;
  uint8_t *cells; /* then QUICK_EFFECTS spare ones for padding to act on; all QUICK_RACERS times */
  uint32_t *open, *open_marks;
  double *open_weights;

  GraphSpan *spans; /* [node][cell], from `focus` */
  bool keeps_all;
  unsigned char *saved;
} Graph;

extern const StoryRules graph_rules;

/* Gives a graph whose counts are set its zeroed arrays. The rules release it in any case. */
bool graph_allocate(Graph *graph);

size_t graph_focus(void *self, const bool *kept, size_t budget);
void graph_lay_out_quick(Graph *graph);
void graph_walk_many(void *self, const Rng *streams, size_t count, uint32_t step_cap,
                     StoryResult *results);

typedef struct {
  Rng rng;
  uint32_t at;
  StoryResult result;
} GraphPlay;

/* Takes one choice of a play that has its own cells, or returns false with its outcome. */
bool graph_step(Graph *graph, GraphPlay *play, uint8_t *cells, uint32_t step_cap);

static inline uint8_t graph_ceiling(const Graph *graph, size_t cell) {
  return cell < graph->variable_count ? GRAPH_CEILING : 1;
}

static inline bool graph_holds(const GraphTest *tests, int32_t at, const uint8_t *cells) {
  while (at >= 0) {
    const GraphTest *test = &tests[at];
    at = test->next[(uint8_t)(cells[test->cell] - test->low) <= test->span];
  }
  return at == GRAPH_HOLDS;
}

/* Returns the cell's new value. */
static inline uint8_t graph_apply(const GraphEffect *effect, uint8_t *cells) {
  int value = cells[effect->cell] + effect->amount;
  value = value < 0 ? 0 : value;
  return cells[effect->cell] = (uint8_t)(value > effect->ceiling ? effect->ceiling : value);
}

/* The classic count: one MINSTD stream through all the paths, with weights and players ignored. */
typedef struct {
  uint32_t seed; /* from 1 to 2147483646 */
  uint64_t paths;
  uint64_t *hits;      /* zeroed room for the paths that hit each gate */
  uint64_t *histogram; /* and for those that hit 0, 1, ... all the gates */
} GraphClassic;

/* Walks the entered case of a story whose machine is a graph. */
BatchStatus graph_classic(const Story *story, const GraphClassic *classic);
