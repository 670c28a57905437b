#include <check.h>

#include "count/best.h"

enum { BUDGET = 64 << 20, GOES_ON = 0, WINS = 1 };

static const Stake stakes[] = {[GOES_ON] = {0, true, false}, [WINS] = {1, true, false}};

typedef struct {
  Map map;
  MapWork work;
  Outlook outlook;
  double traffic[2], finishing[2];
} Solved;

/* Each state leads to three others, as the digits of a counter shift, or wins with some chance. */
static void solve_tangle(Solved *solved, uint32_t size, double exit) {
  *solved = (Solved){.map.budget = BUDGET, .work = map_work(BUDGET, NULL)};
  Map *map = &solved->map;
  for (int passage = GOES_ON; passage <= WINS; passage++)
    pool_add(&map->passages, &map->budget, &passage, sizeof passage);
  for (uint32_t state = 0; state < size; state++) {
    ck_assert_uint_eq(map_find_state(map, &state, sizeof state, (MapState){0}), state);
    map_add_way(map, state, (MapWay){MAP_END, WINS, exit});
    for (uint32_t digit = 0; digit < 3; digit++)
      map_add_way(map, state, (MapWay){(3 * state + digit) % size, GOES_ON, (1 - exit) / 3});
  }
  solved->outlook = (Outlook){.map = map, .stakes = stakes, .work = &solved->work};
  ck_assert(outlook_open(&solved->outlook));
  ck_assert_int_eq(best_solve(&solved->outlook), MAP_DONE);
  ck_assert_int_eq(
      outlook_follow(&solved->outlook, &(Flow){solved->traffic, solved->finishing, MAP_END}),
      MAP_DONE);
}

static void check_and_release(Solved *solved, double exit) {
  ck_assert_double_eq_tol(solved->outlook.worths[0].payoff, 1, 1e-13);
  ck_assert_double_eq_tol(solved->outlook.worths[0].steps * exit, 1, 1e-13);
  ck_assert_double_eq_tol(solved->traffic[WINS], 1, 1e-13);
  ck_assert_double_eq_tol(solved->traffic[GOES_ON] * exit, 1 - exit, 1e-13);
  Map *map = &solved->map;
  outlook_release(&solved->outlook);
  pool_release(&map->saved, &map->budget);
  pool_release(&map->passages, &map->budget);
  size_t held = map->state_capacity * sizeof(MapState) + map->way_capacity * sizeof(MapWay);
  ck_assert_uint_eq(map->budget + held, BUDGET);
  map_release(map);
}

START_TEST(a_loop_that_is_seldom_left_is_eliminated) {
  Solved solved;
  solve_tangle(&solved, 200, 1e-14);
  ck_assert_uint_eq(solved.outlook.loop.sweeps, 0);
  check_and_release(&solved, 1e-14);
}
END_TEST

START_TEST(a_large_loop_that_is_soon_left_is_swept) {
  Solved solved;
  solve_tangle(&solved, 5000, 0.25);
  ck_assert_uint_gt(solved.outlook.loop.sweeps, 0);
  check_and_release(&solved, 0.25);
}
END_TEST

START_TEST(sizes_that_overflow_fit_no_budget) {
  size_t budget = SIZE_MAX - 1, capacity = 0;
  ck_assert_ptr_null(budget_allocate(&budget, SIZE_MAX / 8 + 2, 8));
  ck_assert_ptr_null(budget_grow(&budget, NULL, &capacity, SIZE_MAX / 8, 8));
  ck_assert_uint_eq(budget, SIZE_MAX - 1);
  ck_assert_uint_eq(map_work((size_t)4000 << 20, NULL).ways, UINT64_C(256000) << 20);
}
END_TEST

void count_tests(TCase *tests) {
  tcase_add_test(tests, a_loop_that_is_seldom_left_is_eliminated);
  tcase_add_test(tests, a_large_loop_that_is_soon_left_is_swept);
  tcase_add_test(tests, sizes_that_overflow_fit_no_budget);
}
