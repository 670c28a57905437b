/* A level's rules, applied to whole sets of cells at once. */
#pragma once

#include <signal.h>

#include "kernel/dodge/cells.h"
#include "kernel/dodge/sweep.h"

enum { BOARD_MOST_REACH = 40, BOARD_MOST_CELLS = 1 << 24, BOARD_SCRATCH = 4 };

typedef struct {
  const DodgeLevel *level;
  const volatile sig_atomic_t *interrupted;

  /* A step reaches the cells of a disc. Here is a quarter of it: how far it goes across for each
   * distance down, and the corners of its hull, from (reach, 0) to (0, reach). */
  int across[BOARD_MOST_REACH + 1];
  Cell corners[BOARD_MOST_REACH + 2];
  int corner_count;

  Cells scratch[BOARD_SCRATCH];
  Cells *dash_danger; /* for each tick of a dash, if its invulnerability ends before it does */
} Board;

/* The board must be freed even if this fails. `interrupted` may be NULL. */
Problem board_create(Board *board, const DodgeLevel *level,
                     const volatile sig_atomic_t *interrupted);
void board_free(Board *board);

static inline bool board_is_interrupted(const Board *board) {
  return board->interrupted && *board->interrupted;
}

void board_add_sweep(const Board *board, Cells *cells, const Sweep *sweep);

/* Sets `danger` to where a hitbox of radius `hitbox` is hurt in `tick`. */
void board_danger(const Board *board, Cells *danger, int64_t tick, int64_t hitbox);

/* Adds the cells at which a hitbox of radius `hitbox` would stick out of the arena. */
void board_add_rim(const Board *board, Cells *cells, int64_t hitbox);

/* Each of these replaces a set with where its players can be after the move. */

/* Walking with no regard to hazards. The cost grows with the logarithm of `steps`. */
void board_walk(Board *board, Cells *cells, int64_t steps);

/* A dash that begins at `step`, and one step more to get back onto the grid. Unless the player
 * `is_in_grace`, whatever part of that is vulnerable must keep clear of the hazards. */
void board_dash(Board *board, Cells *cells, int64_t step, bool is_in_grace);

/* The knockback of a hit in `tick`, which must hurt all of the cells. */
void board_knock(Board *board, Cells *cells, int64_t tick);

/* The same moves for a single cell. */
int64_t board_steps_between(const Board *board, Cell from, Cell to);
Cell board_dash_offset(const Board *board, int direction);
Cell board_knocked(const Board *board, Cell cell, int64_t tick);
