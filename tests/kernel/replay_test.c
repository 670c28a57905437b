#include <check.h>
#include <math.h>

#include "count/hands.h"

typedef double Play(Replay *replay);

/* The mean over every path. `replay` is left with the counts of its work. */
static double mean_of(Replay *replay, Play *play) {
  double mean = 0;
  replay_start(replay);
  do {
    double result = play(replay);
    if (!replay_finish(replay)) break;
    if (!replay->is_cut) mean += replay->chance * result;
  } while (replay_next(replay));
  return mean;
}

static double die_then_that_many_sides(Replay *replay) {
  return (double)replay_even(replay, replay_even(replay, 4) + 1);
}

START_TEST(every_path_is_taken_once) {
  Replay replay = {0};
  ck_assert_double_eq_tol(mean_of(&replay, die_then_that_many_sides), 0.75, 1e-15);
  ck_assert_uint_eq(replay.paths, 1 + 2 + 3 + 4);
  ck_assert_double_eq(replay.unexplored, 0);
  replay_release(&replay);
}

static double with_empty_ways(Replay *replay) {
  return (double)replay_weighted(replay, (double[]){0, 1, 0, 3, 0}, 5, 4);
}

START_TEST(a_way_of_no_weight_is_no_path) {
  Replay replay = {0};
  ck_assert_double_eq(mean_of(&replay, with_empty_ways), 2.5);
  ck_assert_uint_eq(replay.paths, 2);
  replay_release(&replay);
}

static double tosses_until_heads(Replay *replay) {
  double tosses = 1;
  while (replay_even(replay, 2) == 0) tosses++;
  return tosses;
}

START_TEST(an_endless_tail_is_cut_and_owned_up_to) {
  Replay replay = {0};
  ck_assert_double_eq_tol(mean_of(&replay, tosses_until_heads), 2, 1e-12);
  ck_assert_double_eq(replay.unexplored, 0x1p-49); /* the last power of 2 above 1e-15 */
  replay_release(&replay);
}

START_TEST(a_choice_keeps_the_chance_and_names_its_chooser) {
  Replay replay = {0};
  const size_t shared[] = {0, 1, 1, 0, 1, 1};
  replay_start(&replay);
  for (size_t path = 0; path < 6; path++) {
    ck_assert_uint_eq(replay_even(&replay, 2), path / 3);
    ck_assert_uint_eq(replay_choice(&replay, 3, 2), path % 3);
    ck_assert_double_eq(replay.chance, 0.5);
    ck_assert_uint_eq(replay.forks[1].chooser, 2);
    ck_assert_uint_eq(replay.shared, shared[path]);
    ck_assert(replay_finish(&replay));
    ck_assert(replay_next(&replay) == (path < 5));
  }
  replay_release(&replay);
}

static double grows_its_die(Replay *replay) {
  return (double)replay_even(replay, replay->paths + 1);
}

static double stops_drawing(Replay *replay) {
  return replay->paths == 1 ? (double)replay_even(replay, 2) : 0;
}

static double never_ends(Replay *replay) {
  while (!replay->problem) replay_even(replay, 6);
  return 0;
}

START_TEST(bad_functions_are_caught) {
  Replay replay = {0};
  mean_of(&replay, grows_its_die);
  ck_assert_int_eq(replay.problem, REPLAY_CHANGED);
  mean_of(&replay, stops_drawing);
  ck_assert_int_eq(replay.problem, REPLAY_CHANGED);
  mean_of(&replay, never_ends);
  ck_assert_int_eq(replay.problem, REPLAY_ENDLESS);
  replay_release(&replay);
}

static double best_three_of_four(Replay *replay) {
  int64_t faces[4];
  hands_count_dice(replay, 6, faces, 4, (double[5]){0});
  return (double)(faces[0] + faces[1] + faces[2]);
}

static double holds_two_aces(Replay *replay) {
  int64_t hand[3];
  hands_count_cards(replay, (Deck){(int64_t[]){4, 0, 48}, 3, 52}, hand, 5, (double[6]){0});
  ck_assert_int_eq(hand[0] + hand[1] + hand[2], 5);
  return hand[0] == 2;
}

START_TEST(a_hand_is_one_path_in_any_order) {
  Replay replay = {0};
  ck_assert_double_eq_tol(mean_of(&replay, best_three_of_four), 15869.0 / 1296, 1e-13);
  ck_assert_uint_eq(replay.paths, 126);
  ck_assert_double_eq_tol(mean_of(&replay, holds_two_aces), 6.0 * 17296 / 2598960, 1e-16);
  ck_assert_uint_eq(replay.paths, 5);
  replay_release(&replay);
}

void replay_tests(TCase *tests) {
  tcase_add_test(tests, every_path_is_taken_once);
  tcase_add_test(tests, a_way_of_no_weight_is_no_path);
  tcase_add_test(tests, an_endless_tail_is_cut_and_owned_up_to);
  tcase_add_test(tests, a_choice_keeps_the_chance_and_names_its_chooser);
  tcase_add_test(tests, bad_functions_are_caught);
  tcase_add_test(tests, a_hand_is_one_path_in_any_order);
}
