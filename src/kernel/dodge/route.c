/* A search's route, found from its end: each cell of a front was reached by a step or by a leap. */
#include <stdlib.h>

#include "base/arithmetic.h"
#include "kernel/dodge/search.h"

typedef struct {
  Search *search;
  Move *moves;
  int64_t step; /* the player is at `cell`, with `standing`, as this step begins */
  Cell cell;
  Standing standing;
} Trail;

/* One way to make a leap. */
typedef struct {
  Cell departure, landing;
  int dash;
  int64_t walking_steps;
} Way;

static const DodgeLevel *level_of(const Trail *trail) {
  return trail->search->board->level;
}

static void write_move(const Trail *trail, int64_t step, Cell target, int dash) {
  const SearchQuery *query = &trail->search->query;
  if (step < query->end_step)
    trail->moves[step - query->first_step] =
        (Move){grid_point(&level_of(trail)->grid, target), dash};
}

static int64_t squared_distance(Cell a, Cell b) {
  int64_t dx = a.x - b.x, dy = a.y - b.y;
  return dx * dx + dy * dy;
}

/* Moves the trail a step back, to a cell of `front` from which `to` is in reach. It takes the one
 * nearest the start, so that a route shows the dodging and does not wait it out at an edge. */
static bool step_into(Trail *trail, const Front *front, int64_t step, Cell to) {
  const Search *search = trail->search;
  const Grid *grid = &level_of(trail)->grid;
  Cell home = grid_nearest(grid, level_of(trail)->start);
  int reach = front->standing.stun_steps > 0 ? 0 : grid->reach;
  int64_t least = INT64_MAX;
  for (int dy = -reach; dy <= reach; dy++)
    for (int dx = -reach; dx <= reach; dx++) {
      Cell from = {to.x + dx, to.y + dy};
      if (dx * dx + dy * dy > reach * reach || squared_distance(from, home) >= least ||
          !archive_has(&search->archive, front->cells, grid, from))
        continue;
      least = squared_distance(from, home);
      *trail = (Trail){trail->search, trail->moves, step, from, front->standing};
    }
  if (trail->step == step) write_move(trail, step, to, NO_DASH);
  return trail->step == step;
}

static bool undo_step(Trail *trail) {
  const DodgeLevel *level = level_of(trail);
  int64_t step = trail->step - 1, tick = step / level->rules.steps_per_tick;
  if (dodge_strike(level, tick, grid_point(&level->grid, trail->cell), level->rules.hitbox))
    return false;
  Fronts fronts = search_fronts(trail->search, step);
  for (size_t i = 0; i < fronts.count; i++)
    if (standing_compare(standing_after_step(fronts.items[i].standing), trail->standing) == 0 &&
        step_into(trail, &fronts.items[i], step, trail->cell))
      return true;
  return false;
}

static bool dash_is_clean(const DodgeLevel *level, int64_t step, const Way *way) {
  Avatar avatar = {.at = grid_point(&level->grid, way->departure), .step = step};
  Move move = {grid_point(&level->grid, way->landing), way->dash};
  for (int64_t i = 0; i <= level->rules.dash_steps; i++, move.dash = NO_DASH)
    if (avatar_step(&avatar, level, move)) return false;
  return true;
}

/* Improves on `best` with ways in one direction, so that the least walking is left to do. */
static void try_direction(const Trail *trail, const Leap *leap, const Cells *departures, int dash,
                          Way *best) {
  const Board *board = trail->search->board;
  const DodgeLevel *level = board->level;
  const Grid *grid = &level->grid;
  int64_t began = trail->step - leap->steps, tick = began / level->rules.steps_per_tick;
  bool is_knocked = leap->is_hit && level->rules.knockback > 0;
  Cell offset = dash != NO_DASH ? board_dash_offset(board, dash) : (Cell){0, 0};
  for (Cell cell = CELLS_BEGIN; best->walking_steps > 0 && cells_next(departures, &cell);) {
    Cell from = is_knocked ? board_knocked(board, cell, tick) : cell;
    Cell landing = {(int)clamp(from.x + offset.x, 0, grid->columns - 1),
                    (int)clamp(from.y + offset.y, 0, grid->rows - 1)};
    int64_t farthest = (best->walking_steps - 1) * grid->reach;
    bool is_row_too_far = abs(landing.y - trail->cell.y) > farthest;
    if (is_row_too_far || abs(landing.x - trail->cell.x) > farthest) {
      if (is_row_too_far && !is_knocked) cell.x = grid->columns;
      continue;
    }
    Way way = {cell, landing, dash, board_steps_between(board, landing, trail->cell)};
    if (way.walking_steps >= best->walking_steps) continue;
    if (leap->is_hit || dash_is_clean(level, began, &way)) *best = way;
  }
}

/* Of the steps that bring `to` a step nearer, the one that ends closest to it. */
static Cell step_towards(const Board *board, Cell from, Cell to) {
  int reach = board->level->grid.reach;
  int x_sign = to.x < from.x ? -1 : 1, y_sign = to.y < from.y ? -1 : 1;
  int64_t steps = board_steps_between(board, from, to), least = INT64_MAX;
  Cell best = from;
  for (int down = 0; down <= lesser(reach, abs(to.y - from.y)); down++) {
    int across = (int)lesser(board->across[down], abs(to.x - from.x));
    Cell next = {from.x + x_sign * across, from.y + y_sign * down};
    if (board_steps_between(board, next, to) >= steps || squared_distance(next, to) >= least)
      continue;
    least = squared_distance(next, to);
    best = next;
  }
  return best;
}

static void write_leap(const Trail *trail, const Leap *leap, const Way *way) {
  int64_t began = trail->step - leap->steps;
  int64_t dash_step = began + (leap->is_hit ? 1 + level_of(trail)->rules.stun_steps : 0);
  Cell cell = way->landing;
  for (int64_t step = began; step < trail->step; step++) {
    if (step >= trail->step - leap->walking_steps)
      cell = step_towards(trail->search->board, cell, trail->cell);
    write_move(trail, step, cell, step == dash_step ? way->dash : NO_DASH);
  }
}

static bool undo_leap_from(Trail *trail, const Leap *leap, const Front *front) {
  Search *search = trail->search;
  int64_t began = trail->step - leap->steps;
  Standing after = front->standing;
  if (!standing_after_leap(&level_of(trail)->rules, leap, &after) ||
      standing_compare(after, trail->standing) != 0)
    return false;
  search_departures(search, front, leap, began, &search->sets[0], &search->sets[1]);
  Way way = {.walking_steps = leap->walking_steps + 1};
  for (int dash = leap->has_dash; dash <= (leap->has_dash ? DASH_DIRECTIONS : NO_DASH); dash++)
    try_direction(trail, leap, &search->sets[0], dash, &way);
  if (way.walking_steps > leap->walking_steps) return false;
  write_leap(trail, leap, &way);
  if (leap->is_hit) return step_into(trail, front, began, way.departure);
  *trail = (Trail){search, trail->moves, began, way.departure, front->standing};
  return true;
}

static bool undo_leap(Trail *trail) {
  const Search *search = trail->search;
  for (const Leap *leap = search->leaps; leap < search->leaps + search->leap_count; leap++) {
    Fronts fronts = search_fronts(search, trail->step - leap->steps);
    for (size_t i = 0; i < fronts.count; i++)
      if (undo_leap_from(trail, leap, &fronts.items[i])) return true;
  }
  return false;
}

Problem search_route(Search *search, Move *moves) {
  const Front *last = search_fronts(search, search->last_step).items;
  cells_clear(&search->sets[0]);
  archive_add_to(&search->archive, last->cells, &search->sets[0]);
  Trail trail = {search, moves, search->last_step, cells_middle(&search->sets[0]), last->standing};
  while (trail.step > search->query.first_step) {
    if (board_is_interrupted(search->board)) return DODGE_INTERRUPTED;
    /* On foot a hit is put off, or the route would run to meet it. */
    if (!search->query.may_dash && undo_leap(&trail)) continue;
    if (!undo_step(&trail) && !undo_leap(&trail))
      return "the search lost its own route, which is a fault in sandbox";
  }
  return NULL;
}

/* The first direction that ends somewhere safe, if any does. */
static int way_out(const DodgeLevel *level, const Avatar *avatar) {
  const DodgeRules *rules = &level->rules;
  int64_t tick = (avatar->step + rules->shield_steps) / rules->steps_per_tick;
  int direction = DASH_DIRECTIONS;
  for (; direction > 1; direction--) {
    Point by = dodge_dash_offset(rules, direction, rules->dash_steps * rules->pieces_per_step);
    Point landing = dodge_confine(level, (Point){avatar->at.x + by.x, avatar->at.y + by.y});
    if (!dodge_strike(level, tick, landing, rules->hitbox)) break;
  }
  return direction;
}

void dodge_chain_route(const DodgeLevel *level, Move *moves) {
  Avatar avatar = {.at = level->start};
  while (avatar.step < level->ticks * level->rules.steps_per_tick) {
    Move *move = &moves[avatar.step];
    Avatar idle = avatar;
    *move = (Move){avatar.at, NO_DASH};
    if (avatar_step(&idle, level, *move)) move->dash = way_out(level, &avatar);
    avatar_step(&avatar, level, *move);
  }
}
