#include "kernel/dodge/board.h"

#include <stdlib.h>

#include "base/arithmetic.h"
#include "base/memory.h"
#include "kernel/dodge/avatar.h"

static void add_corner(Board *board, Cell next) {
  for (; board->corner_count >= 2; board->corner_count--) {
    Cell a = board->corners[board->corner_count - 2], b = board->corners[board->corner_count - 1];
    if ((b.x - a.x) * (next.y - a.y) > (b.y - a.y) * (next.x - a.x)) break;
  }
  board->corners[board->corner_count++] = next;
}

static void shape_step(Board *board, int reach) {
  for (int down = 0, across = reach; down <= reach; down++) {
    while (across * across + down * down > reach * reach) across--;
    board->across[down] = across;
    add_corner(board, (Cell){across, down});
  }
}

Problem board_create(Board *board, const DodgeLevel *level,
                     const volatile sig_atomic_t *interrupted) {
  const Grid *grid = &level->grid;
  const DodgeRules *rules = &level->rules;
  *board = (Board){.level = level, .interrupted = interrupted};
  if ((int64_t)grid->columns * grid->rows > BOARD_MOST_CELLS)
    return "the search's grid would pass the limit of 16,777,216 cells: "
           "make the arena smaller, or the player's speed or hitbox larger";
  shape_step(board, grid->reach);
  if (!cells_create(board->scratch, BOARD_SCRATCH, grid)) return DODGE_NO_MEMORY;
  if (rules->shield_steps >= rules->dash_steps) return NULL;
  size_t ticks = (size_t)(rules->dash_steps / rules->steps_per_tick + 1);
  board->dash_danger = memory_zeroed(ticks, sizeof(Cells));
  return board->dash_danger && cells_create(board->dash_danger, ticks, grid) ? NULL
                                                                             : DODGE_NO_MEMORY;
}

void board_free(Board *board) {
  cells_free(board->scratch);
  if (board->dash_danger) cells_free(board->dash_danger);
  memory_free(board->dash_danger);
  board->dash_danger = NULL;
}

/* Of `count` grid lines from `origin`, those within a span. */
static Span lines_within(Span span, int64_t origin, int64_t spacing, int64_t count) {
  int64_t first = greater(span.first - origin, 0);
  int64_t last = lesser(span.last - origin, (count - 1) * spacing);
  if (first > last) return (Span){1, 0};
  return (Span){(first + spacing - 1) / spacing, last / spacing};
}

void board_add_sweep(const Board *board, Cells *cells, const Sweep *sweep) {
  const Grid *grid = &board->level->grid;
  Span height = {sweep->lowest.y, sweep->highest.y};
  Span rows = lines_within(height, grid->origin.y, grid->spacing, grid->rows);
  for (int64_t row = rows.first; row <= rows.last; row++) {
    Span hurt = sweep_span(sweep, grid->origin.y + row * grid->spacing);
    Span columns = lines_within(hurt, grid->origin.x, grid->spacing, grid->columns);
    if (columns.first <= columns.last)
      cells_add_row(cells, (int)row, (int)columns.first, (int)columns.last);
  }
}

void board_danger(const Board *board, Cells *danger, int64_t tick, int64_t hitbox) {
  cells_clear(danger);
  HazardList near = dodge_hazards_near(board->level, tick);
  for (size_t i = 0; i < near.count; i++) {
    if (!hazard_is_live(near.items[i], tick)) continue;
    Sweep sweep = hazard_sweep(near.items[i], tick, 1, hitbox);
    board_add_sweep(board, danger, &sweep);
  }
}

void board_add_rim(const Board *board, Cells *cells, int64_t hitbox) {
  const Grid *grid = &board->level->grid;
  Point arena = board->level->arena;
  Span width = {hitbox, arena.x - hitbox}, height = {hitbox, arena.y - hitbox};
  Span columns = lines_within(width, grid->origin.x, grid->spacing, grid->columns);
  Span rows = lines_within(height, grid->origin.y, grid->spacing, grid->rows);
  int last = grid->columns - 1;
  for (int row = 0; row < grid->rows; row++) {
    bool is_inside = row >= rows.first && row <= rows.last && columns.first <= columns.last;
    cells_add_row(cells, row, 0, is_inside ? (int)columns.first - 1 : last);
    if (is_inside && columns.last < last) cells_add_row(cells, row, (int)columns.last + 1, last);
  }
}

/* From the disc's top row to its middle, each row is the one before, widened. */
static void walk_one_step(Board *board, Cells *cells) {
  Cells *from = &board->scratch[0], *widened = &board->scratch[1];
  cells_copy(from, cells);
  cells_copy(widened, cells);
  for (int down = board->level->grid.reach, across = 0; down >= 0; down--) {
    while (across < board->across[down]) {
      across++;
      cells_add_shifted(widened, from, across, 0);
      cells_add_shifted(widened, from, -across, 0);
    }
    cells_add_shifted(cells, widened, 0, down);
    if (down > 0) cells_add_shifted(cells, widened, 0, -down);
  }
}

static void walk_to_corners(Board *board, Cells *cells, int steps) {
  Cells *from = &board->scratch[0];
  cells_copy(from, cells);
  for (int i = 0; i < board->corner_count; i++) {
    int dx = steps * board->corners[i].x, dy = steps * board->corners[i].y;
    cells_add_shifted(cells, from, dx, dy);
    cells_add_shifted(cells, from, -dx, -dy);
    if (dx == 0 || dy == 0) continue;
    cells_add_shifted(cells, from, -dx, dy);
    cells_add_shifted(cells, from, dx, -dy);
  }
}

/* n steps reach the cells in n times the hull. That shape, moved to each corner of a hull of up to
 * half its size, covers the sum of the two, and by ways that never leave the arena. */
void board_walk(Board *board, Cells *cells, int64_t steps) {
  int64_t done = 0;
  for (; done < lesser(steps, 2); done++) walk_one_step(board, cells);
  while (done < steps && !cells_cover(cells, cells)) {
    int64_t more = lesser(done / 2, steps - done);
    walk_to_corners(board, cells, (int)more);
    done += more;
  }
}

int64_t board_steps_between(const Board *board, Cell from, Cell to) {
  int64_t dx = abs(to.x - from.x), dy = abs(to.y - from.y), steps = 0;
  for (int i = 1; i < board->corner_count; i++) {
    Cell a = board->corners[i - 1], b = board->corners[i];
    int64_t one_step = a.x * b.y - a.y * b.x, needed = dx * (b.y - a.y) + dy * (a.x - b.x);
    steps = greater(steps, (needed + one_step - 1) / one_step);
  }
  return steps;
}

static Cell offset_after(const Board *board, int direction, int64_t pieces) {
  Point offset = dodge_dash_offset(&board->level->rules, direction, pieces);
  int64_t spacing = board->level->grid.spacing;
  return (Cell){(int)floor_divide(offset.x + spacing / 2, spacing),
                (int)floor_divide(offset.y + spacing / 2, spacing)};
}

Cell board_dash_offset(const Board *board, int direction) {
  const DodgeRules *rules = &board->level->rules;
  return offset_after(board, direction, rules->dash_steps * rules->pieces_per_step);
}

/* A dash runs between the cells, up to a spacing from them each way, so the danger is widened. */
static void mark_dash_danger(Board *board, int64_t step) {
  const DodgeRules *rules = &board->level->rules;
  int64_t hitbox = rules->hitbox + (3 * board->level->grid.spacing + 1) / 2;
  for (int64_t tick = 0; tick <= rules->dash_steps / rules->steps_per_tick; tick++)
    board_danger(board, &board->dash_danger[tick], step / rules->steps_per_tick + tick, hitbox);
}

/* Takes `cells` through a dash piece by piece, and drops those that are hit on the way. */
static void dash_exposed(Board *board, Cells *cells, int64_t step, int direction) {
  const DodgeRules *rules = &board->level->rules;
  Cells *before = &board->scratch[2];
  Cell gone = {0, 0};
  for (int64_t piece = rules->shield_steps * rules->pieces_per_step;
       piece < rules->dash_steps * rules->pieces_per_step && !board_is_interrupted(board);
       piece++) {
    Cell offset = offset_after(board, direction, piece + 1);
    cells_copy(before, cells);
    cells_clear(cells);
    cells_add_slid(cells, before, (Cell){offset.x - gone.x, offset.y - gone.y}, &board->scratch[3]);
    gone = offset;
    int64_t steps = step % rules->steps_per_tick + piece / rules->pieces_per_step;
    cells_remove(cells, &board->dash_danger[steps / rules->steps_per_tick]);
  }
}

void board_dash(Board *board, Cells *cells, int64_t step, bool is_in_grace) {
  const DodgeRules *rules = &board->level->rules;
  Cells *from = &board->scratch[0], *one_way = &board->scratch[1];
  bool is_exposed = !is_in_grace && rules->shield_steps < rules->dash_steps;
  if (is_exposed) mark_dash_danger(board, step);
  cells_copy(from, cells);
  cells_clear(cells);
  for (int direction = 1; direction <= DASH_DIRECTIONS; direction++) {
    if (is_exposed) {
      cells_copy(one_way, from);
      dash_exposed(board, one_way, step, direction);
      cells_add(cells, one_way);
    } else {
      cells_add_slid(cells, from, board_dash_offset(board, direction), one_way);
    }
  }
  if (is_in_grace || rules->shield_steps > rules->dash_steps) return;
  board_danger(board, from, (step + rules->dash_steps) / rules->steps_per_tick, rules->hitbox);
  cells_remove(cells, from);
}

Cell board_knocked(const Board *board, Cell cell, int64_t tick) {
  const DodgeLevel *level = board->level;
  if (level->rules.knockback == 0) return cell;
  Point point = grid_point(&level->grid, cell);
  const Hazard *hazard = dodge_strike(level, tick, point, level->rules.hitbox);
  return grid_nearest(&level->grid, dodge_knock(level, hazard, point));
}

void board_knock(Board *board, Cells *cells, int64_t tick) {
  if (board->level->rules.knockback == 0) return;
  Cells *from = &board->scratch[0];
  cells_copy(from, cells);
  cells_clear(cells);
  for (Cell cell = CELLS_BEGIN; cells_next(from, &cell) && !board_is_interrupted(board);) {
    Cell to = board_knocked(board, cell, tick);
    cells_add_row(cells, to.y, to.x, to.x);
  }
}
