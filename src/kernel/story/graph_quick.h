/* A second layout of a graph, for walks that report nothing but their end.
 *
 * A random walk cannot be predicted, so its time goes on mispredicted branches. Here every node has
 * the same number of tests and every choice the same number of effects, padded with ones that do
 * nothing, and the tests' answers pick a ready list of the open choices. What is left is the wait
 * for each step's result, so a choice carries its own copy of the tests that it leads to, with the
 * thresholds moved back by its effects: the next step need not wait for those to be applied.
 * A node that does not fit is left to the ordinary layout. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { QUICK_RACERS = 4 }; /* plays under way at once */
enum { QUICK_TESTS = 3, QUICK_EFFECTS = 3, QUICK_MOST_CHOICES = 7, QUICK_MOST_CELLS = 60000 };

/* Whether a cell is below a bound. A test for equality takes two. */
typedef struct {
  uint16_t cell, bound;
} QuickTest;

/* An effect is a look-up, from `offset` on, in a table of clamped sums: 100 zeros, 0 to 100, 100
 * hundreds, and for setting a flag two ones. */
enum { QUICK_UNCHANGED = 100, QUICK_SET = 301, QUICK_SUMS = 303 };

typedef struct {
  uint16_t cell, offset;
} QuickEffect;

/* The choices that are open, by their places in the node. */
typedef struct {
  uint8_t count, places[QUICK_MOST_CHOICES];
} QuickMenu;

typedef struct QuickChoice QuickChoice;

typedef struct {
  /* By the tests' answers. A node that does not fit has neither choices nor outcomes. */
  QuickMenu menus[1 << QUICK_TESTS];
  uint32_t outcomes[1 << QUICK_TESTS]; /* GRAPH_NONE where the play does not end */
  const QuickChoice *choices;
  QuickTest tests[QUICK_TESTS];
  uint32_t number;
} QuickNode;

struct QuickChoice {
  const QuickNode *target;
  QuickTest tests[QUICK_TESTS]; /* the target's, to be asked before the effects */
  QuickEffect effects[QUICK_EFFECTS];
};

static inline const QuickMenu *quick_menu(const QuickNode *node, const QuickTest *tests,
                                          const uint8_t *cells) {
  size_t answers = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < QUICK_TESTS; i++)
    answers += answers + (cells[tests[i].cell] < (uint8_t)tests[i].bound);
  return &node->menus[answers];
}

/* Unless `peaks` is NULL, it keeps each cell's maximum there. */
static inline void quick_apply(const QuickChoice *choice, const uint8_t *sums, uint8_t *cells,
                               uint8_t *peaks) {
#pragma GCC unroll 4
  for (unsigned i = 0; i < QUICK_EFFECTS; i++) {
    size_t cell = choice->effects[i].cell;
    uint8_t value = cells[cell] = (sums + choice->effects[i].offset)[cells[cell]];
    if (peaks) peaks[cell] = value > peaks[cell] ? value : peaks[cell];
  }
}
