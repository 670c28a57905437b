/* The tuned parts of the dodge kernel, against plain versions of them. */
#include <check.h>
#include <math.h>
#include <string.h>

#include "base/rng.h"
#include "kernel/dodge/search.h"

enum { ENTRIES = 6, TICKS = 60 };

/* A second of random hazards in a small arena. */
static DodgeLevel random_level(Rng *rng, double width, double height, double speed) {
  double knobs[DODGE_FIXED_KNOBS + ENTRIES * ENTRY_FIELDS] = {
      [DODGE_HITBOX_RADIUS] = 0.15, [DODGE_SPEED] = speed,      [DODGE_STUN] = 0.05,
      [DODGE_GRACE] = 0.2,          [DODGE_ARENA] = width,      [DODGE_ARENA + 1] = height,
      [DODGE_START] = width / 2,    [DODGE_START + 1] = height, [DODGE_DURATION] = 1};
  for (size_t entry = 0; entry < ENTRIES; entry++) {
    double *field = knobs + DODGE_FIXED_KNOBS + entry;
    field[ENTRY_AT * ENTRIES] = rng_float(rng);
    field[ENTRY_LASTS * ENTRIES] = 0.4 * rng_float(rng);
    field[ENTRY_COUNT * ENTRIES] = 1;
    field[ENTRY_RADIUS * ENTRIES] = entry % 2 ? rng_float(rng) : 0;
    for (size_t axis = 0; axis < 2; axis++) {
      field[(ENTRY_BOX + axis) * ENTRIES] = entry % 2 ? 0 : 3 * rng_float(rng);
      field[(ENTRY_FROM + axis) * ENTRIES] = (axis ? height : width) * rng_float(rng);
      field[(ENTRY_VELOCITY + axis) * ENTRIES] = 10 * rng_float(rng) - 5;
    }
  }
  DodgeLevel level;
  ck_assert_ptr_null(dodge_level_build(&level, knobs, (DodgeLayout){0, ENTRIES}));
  return level;
}

static double plain_distance(const Sweep *sweep, Point point) {
  double least = INFINITY;
  for (int i = 0; i <= 1000; i++) {
    double x = sweep->from.x + (sweep->to.x - sweep->from.x) * (i / 1000.0);
    double y = sweep->from.y + (sweep->to.y - sweep->from.y) * (i / 1000.0);
    least = fmin(least, hypot(fmax(fabs(point.x - x) - sweep->half.x, 0),
                              fmax(fabs(point.y - y) - sweep->half.y, 0)));
  }
  return least;
}

START_TEST(a_sweep_hurts_what_it_passes_near) {
  Rng rng = rng_stream(1, 1);
  int hurt = 0;
  for (int i = 0; i < 3000; i++) {
    Hazard hazard = {.end_tick = 1,
                     .velocity = {rng_int(&rng, -9, 9) * 9000, rng_int(&rng, -9, 9) * 9000},
                     .half = {i % 2 * rng_int(&rng, 1, 500), i % 2 * rng_int(&rng, 1, 500)},
                     .radius = i % 2 ? 0 : 400};
    Point point = {rng_int(&rng, -1200, 1200), rng_int(&rng, -1200, 1200)};
    Sweep sweep = hazard_sweep(&hazard, 0, 1, 150);
    double clearance = plain_distance(&sweep, point) - (double)sweep.radius;
    if (fabs(clearance) > 2) ck_assert(hazard_hurts(&hazard, 0, point, 150) == (clearance < 0));
    hurt += clearance < 0;
  }
  ck_assert_int_gt(hurt, 500);
}
END_TEST

START_TEST(a_long_walk_is_many_steps) {
  Rng rng = rng_stream(2, _i);
  DodgeLevel level = random_level(&rng, 9, 5, 3 + _i);
  Board board;
  Cells sets[2];
  ck_assert(!board_create(&board, &level, NULL) && cells_create(sets, 2, &level.grid));
  Cell from = {(int)rng_below(&rng, 100), _i % 3};
  cells_add_row(&sets[0], from.y, from.x, from.x);
  cells_copy(&sets[1], &sets[0]);
  board_walk(&board, &sets[0], 17);
  for (int step = 0; step < 17; step++) board_walk(&board, &sets[1], 1);
  size_t in_reach = 0;
  for (int y = 0; y < level.grid.rows; y++)
    for (int x = 0; x < level.grid.columns; x++)
      in_reach += board_steps_between(&board, from, (Cell){x, y}) <= 17;
  ck_assert_uint_eq(cells_count(&sets[0]), in_reach);
  ck_assert_uint_eq(cells_count(&sets[1]), in_reach);
  cells_remove(&sets[0], &sets[1]);
  ck_assert(cells_are_empty(&sets[0]));
  cells_free(sets);
  board_free(&board);
  dodge_level_free(&level);
}
END_TEST

enum { SIDE = 32, GRACE = 12, STUN = 3, NEVER = 99 };
typedef unsigned char Table[GRACE + 1][SIDE][SIDE]; /* fewest hits, by ticks since the last */

static void plain_move(const DodgeLevel *level, int tick, int since, Cell to, Table now,
                       Table next) {
  const Grid *grid = &level->grid;
  int reach = since <= STUN ? 0 : grid->reach, hits = NEVER;
  for (int y = 0; y < grid->rows; y++)
    for (int x = to.x - reach; x <= to.x + reach && (y - to.y) * (y - to.y) <= reach * reach; x++)
      if (x >= 0 && x < grid->columns && now[since][y][x] < hits &&
          (x - to.x) * (x - to.x) + (y - to.y) * (y - to.y) <= reach * reach)
        hits = now[since][y][x];
  bool is_hit = since == GRACE && dodge_strike(level, tick, grid_point(grid, to), 150);
  unsigned char *cell = &next[is_hit ? 1 : since + (since < GRACE)][to.y][to.x];
  if (hits + is_hit < *cell) *cell = (unsigned char)(hits + is_hit);
}

static int plain_fewest_hits(const DodgeLevel *level) {
  Table now, next;
  memset(now, NEVER, sizeof now);
  Cell start = grid_nearest(&level->grid, level->start);
  now[GRACE][start.y][start.x] = 0;
  for (int tick = 0; tick < TICKS + GRACE; tick++) {
    memset(next, NEVER, sizeof next);
    for (int since = 1; since <= GRACE; since++)
      for (int y = 0; y < level->grid.rows; y++)
        for (int x = 0; x < level->grid.columns; x++)
          plain_move(level, tick, since, (Cell){x, y}, now, next);
    memcpy(now, next, sizeof now);
  }
  return now[GRACE][start.y][start.x];
}

START_TEST(the_search_equals_a_plain_one) {
  Rng rng = rng_stream(3, _i);
  DodgeLevel level = random_level(&rng, 1.3, 0.7, 6);
  Board board;
  Search search;
  ck_assert(level.grid.columns <= SIDE && !board_create(&board, &level, NULL));
  ck_assert_ptr_null(search_run(&search, &board, search_whole_level(&level, false, true)));
  ck_assert_int_eq(search.hits, plain_fewest_hits(&level));
  search_free(&search);

  const volatile sig_atomic_t interrupted = true;
  board.interrupted = &interrupted;
  Problem problem = search_run(&search, &board, search_whole_level(&level, false, true));
  ck_assert_str_eq(problem, DODGE_INTERRUPTED);
  search_free(&search);
  board_free(&board);
  dodge_level_free(&level);
}
END_TEST

void dodge_tests(TCase *tests) {
  tcase_add_test(tests, a_sweep_hurts_what_it_passes_near);
  tcase_add_loop_test(tests, a_long_walk_is_many_steps, 0, 16);
  tcase_add_loop_test(tests, the_search_equals_a_plain_one, 0, 16);
}
