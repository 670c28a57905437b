/* Sets of a grid's cells, a bit for each. The sets in one call must be of one grid, and distinct.
 *
 * The grid is cut into upright strips 64 cells wide, and a strip's rows lie together in memory. So
 * moving a set in any direction is a few long loops, which compilers turn into vector code. */
#pragma once

#include "kernel/dodge/level.h"

typedef struct {
  int columns, rows, strips;
  uint64_t *words;
} Cells;

/* Gives each of `count` sets its memory, and leaves it empty. Free them even if this fails. */
bool cells_create(Cells *sets, size_t count, const Grid *grid);
void cells_free(Cells *sets);

void cells_clear(Cells *cells);
void cells_copy(Cells *cells, const Cells *other);
void cells_invert(Cells *cells);
void cells_add(Cells *cells, const Cells *other);
void cells_remove(Cells *cells, const Cells *other);
void cells_keep(Cells *cells, const Cells *other);

/* Adds columns `first` to `last` of a row, all of them on the grid. */
void cells_add_row(Cells *cells, int row, int first, int last);

/* Adds `other`, moved. What would leave the grid is lost by a shift, and stops at its edge in a
 * slide, which overwrites `scratch`. */
void cells_add_shifted(Cells *cells, const Cells *other, int dx, int dy);
void cells_add_slid(Cells *cells, const Cells *other, Cell by, Cells *scratch);

bool cells_are_empty(const Cells *cells);
size_t cells_count(const Cells *cells);

/* Whether every cell of the grid is in one set or the other. These two may be the same. */
bool cells_cover(const Cells *cells, const Cells *other);

/* Moves `cell` on to the next member, or returns false. Start from CELLS_BEGIN. */
bool cells_next(const Cells *cells, Cell *cell);
#define CELLS_BEGIN ((Cell){-1, 0})

/* The member nearest to the members' mean. The set must not be empty. */
Cell cells_middle(const Cells *cells);

/* Sets at rest are packed into an archive, as runs of equal words. */
typedef struct {
  uint64_t word;
  uint32_t first, count;
} WordRun;

typedef struct {
  WordRun *runs;
  size_t count, capacity;
} Archive;

typedef struct {
  size_t first_run, run_count;
} Packed;

/* False if memory ran out. */
bool archive_pack(Archive *archive, const Cells *cells, Packed *packed);
void archive_add_to(const Archive *archive, Packed packed, Cells *cells);
bool archive_has(const Archive *archive, Packed packed, const Grid *grid, Cell cell);
