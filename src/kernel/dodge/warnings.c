#include "kernel/dodge/warnings.h"

#include "base/arithmetic.h"

enum { OCCUPIED, DANGER, SAVED, CAUGHT, SETS };

typedef struct {
  Board *board;
  const Hazard *first, *end;
  int64_t end_tick;
  Cells sets[SETS];
} Volley;

/* Marks what the volley covers in `ticks` ticks. Could that be any of the arena? */
static bool mark(Volley *volley, Cells *cells, int64_t tick, int64_t ticks) {
  const DodgeLevel *level = volley->board->level;
  bool is_near = false;
  cells_clear(cells);
  for (const Hazard *hazard = volley->first; hazard < volley->end; hazard++) {
    if (!hazard_is_live(hazard, tick)) continue;
    Sweep sweep =
        hazard_sweep(hazard, tick, lesser(ticks, hazard->end_tick - tick), level->rules.hitbox);
    if (sweep.highest.x <= level->lowest.x || sweep.lowest.x >= level->highest.x ||
        sweep.highest.y <= level->lowest.y || sweep.lowest.y >= level->highest.y)
      continue;
    board_add_sweep(volley->board, cells, &sweep);
    is_near = true;
  }
  return is_near;
}

/* The first tick in which the volley covers a place where the player could be standing. Sets CAUGHT
 * to those places, and OCCUPIED to where nobody could be. */
static int64_t find_arrival(Volley *volley) {
  Cells *sets = volley->sets;
  int64_t tick = volley->first->first_tick;
  for (; tick < volley->end_tick && !board_is_interrupted(volley->board); tick++) {
    if (!mark(volley, &sets[CAUGHT], tick, 1)) continue;
    board_danger(volley->board, &sets[OCCUPIED], tick - 1, volley->board->level->rules.hitbox);
    cells_remove(&sets[CAUGHT], &sets[OCCUPIED]);
    if (!cells_are_empty(&sets[CAUGHT])) break;
  }
  return tick;
}

/* Walks SAVED outwards until it holds every place where the player could be, and returns the steps
 * that took. The last places to be reached are left in `last`. */
static int64_t steps_to_save_all(Volley *volley, Cells *last) {
  Cells *saved = &volley->sets[SAVED], *occupied = &volley->sets[OCCUPIED];
  int64_t steps = 0;
  for (; !cells_cover(saved, occupied) && !board_is_interrupted(volley->board); steps++) {
    cells_copy(last, saved);
    board_walk(volley->board, saved, 1);
  }
  if (steps == 0) return 0;
  cells_add(last, occupied);
  cells_invert(last);
  return steps;
}

/* The longest walk to a place that the volley never touches; across the arena if there is none. */
static int64_t steps_to_shelter(Volley *volley, int64_t arrival) {
  const Grid *grid = &volley->board->level->grid;
  Cells *saved = &volley->sets[SAVED];
  mark(volley, saved, arrival, volley->end_tick - arrival);
  cells_invert(saved);
  if (!cells_are_empty(saved)) return steps_to_save_all(volley, &volley->sets[DANGER]);
  return board_steps_between(volley->board, (Cell){0, 0}, (Cell){grid->columns, grid->rows});
}

/* Sets SAVED to the places, as `arrival` begins, from which the volley can be dodged for `steps`.
 */
static void mark_escapes(Volley *volley, int64_t arrival, int64_t steps) {
  int64_t steps_per_tick = volley->board->level->rules.steps_per_tick;
  Cells *saved = &volley->sets[SAVED], *danger = &volley->sets[DANGER];
  cells_clear(saved);
  cells_invert(saved);
  steps = lesser(steps, (volley->end_tick - arrival) * steps_per_tick);
  while (steps-- > 0 && !board_is_interrupted(volley->board)) {
    mark(volley, danger, arrival + steps / steps_per_tick, 1);
    cells_remove(saved, danger);
    board_walk(volley->board, saved, 1);
  }
}

/* The first of the volley to hit a player who stands at `point`. */
static const Hazard *find_culprit(const Volley *volley, int64_t arrival, Point point) {
  for (int64_t tick = arrival; tick < volley->end_tick; tick++)
    for (const Hazard *hazard = volley->first; hazard < volley->end; hazard++)
      if (hazard_hurts(hazard, tick, point, volley->board->level->rules.hitbox)) return hazard;
  return volley->first;
}

static ShortWarning judge(Volley *volley) {
  const DodgeLevel *level = volley->board->level;
  int64_t steps_per_tick = level->rules.steps_per_tick, arrival = find_arrival(volley);
  if (arrival == volley->end_tick) return (ShortWarning){0};
  int64_t spare_ticks = arrival - volley->first->seen_tick - level->rules.reaction_ticks;
  int64_t shelter = steps_to_shelter(volley, arrival);
  if (spare_ticks * steps_per_tick >= shelter) return (ShortWarning){0};

  mark_escapes(volley, arrival, 2 * shelter + 1);
  bool has_escape = !cells_are_empty(&volley->sets[SAVED]);
  int64_t steps = has_escape ? steps_to_save_all(volley, &volley->sets[CAUGHT]) : 0;
  int64_t travel_ticks = (steps + steps_per_tick - 1) / steps_per_tick;
  if (travel_ticks <= spare_ticks) return (ShortWarning){0};
  Point at = grid_point(&level->grid, cells_middle(&volley->sets[CAUGHT]));
  return (ShortWarning){find_culprit(volley, arrival, at), at, travel_ticks,
                        travel_ticks - spare_ticks};
}

/* Moves on to the next volley, or returns false. The level keeps each one's hazards together. */
static bool next_volley(Volley *volley) {
  const DodgeLevel *level = volley->board->level;
  const Hazard *first = volley->first = volley->end,
               *all_end = level->hazards + level->hazard_count;
  volley->end_tick = 0;
  for (; volley->end < all_end && volley->end->seen_tick == first->seen_tick &&
         volley->end->first_tick == first->first_tick;
       volley->end++)
    volley->end_tick = greater(volley->end_tick, volley->end->end_tick);
  return first < all_end;
}

Problem dodge_find_short_warnings(Board *board, ShortWarning *by_entry) {
  Volley volley = {.board = board, .end = board->level->hazards};
  if (!cells_create(volley.sets, SETS, &board->level->grid)) return DODGE_NO_MEMORY;
  while (next_volley(&volley) && !board_is_interrupted(board)) {
    ShortWarning warning = judge(&volley);
    if (warning.hazard && warning.missing_ticks > by_entry[warning.hazard->entry].missing_ticks)
      by_entry[warning.hazard->entry] = warning;
  }
  cells_free(volley.sets);
  return board_is_interrupted(board) ? DODGE_INTERRUPTED : NULL;
}
