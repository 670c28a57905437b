/* A second layout of a graph, for walks that report nothing but their end.
 *
 * A random walk cannot be predicted, so its time goes on mispredicted branches. Here every node has
 * the same number of tests and every choice the same number of effects, padded with ones that do
 * nothing, and the tests' answers pick a ready list of the open choices. What is left is the wait
 * for each step's result, so a choice carries its own copy of the node that it leads to, with the
 * thresholds moved back by its effects: the next step need not wait for those to be applied.
 * A node that does not fit is left to the ordinary layout. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { QUICK_LANES = 4 }; /* plays under way at once */
enum { QUICK_TESTS = 3, QUICK_EFFECTS = 3, QUICK_MOST_CHOICES = 7, QUICK_MOST_CELLS = 60000 };

typedef struct {
  uint16_t cell;
  uint8_t low, span;
} QuickTest;

/* An effect is a look-up, from `offset` on, in a table of clamped sums: 100 zeros, 0 to 100, 100
 * hundreds, and for setting a flag two ones. */
enum { QUICK_UNCHANGED = 100, QUICK_SET = 301, QUICK_SUMS = 303 };

typedef struct {
  uint16_t cell, offset;
} QuickEffect;

/* In 4 bits each, from the lowest: how many choices are open, then their places in the node. */
typedef uint32_t QuickMenu;

typedef struct {
  QuickTest tests[QUICK_TESTS];
  uint32_t first_option;
  QuickMenu menus[1 << QUICK_TESTS]; /* all 0 at a node that does not fit, or is an ending */
} QuickNode;

typedef struct {
  QuickNode next; /* to be asked before the effects */
  QuickEffect effects[QUICK_EFFECTS];
  uint32_t target;
} QuickChoice;

static inline QuickMenu quick_menu(const QuickNode *node, const uint8_t *cells) {
  unsigned answers = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < QUICK_TESTS; i++) {
    QuickTest test = node->tests[i];
    answers |= (unsigned)((uint8_t)(cells[test.cell] - test.low) <= test.span) << i;
  }
  return node->menus[answers];
}

static inline uint32_t quick_count(QuickMenu menu) {
  return menu & 15;
}

static inline const QuickChoice *quick_choice(const QuickChoice *choices, const QuickNode *node,
                                              QuickMenu menu, uint32_t position) {
  return choices + node->first_option + (menu >> 4 >> 4 * position & 15);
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
