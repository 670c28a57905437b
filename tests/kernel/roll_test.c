#include <check.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "count/roll.h"

enum { MOST_TOTALS = 4096 };

typedef struct {
  Roll roll;
  Totals totals;
  double chances[MOST_TOTALS];
} Counted;

static void count(Counted *counted, const char *text) {
  ck_assert_ptr_null(roll_parse(&counted->roll, text, strlen(text)));
  ck_assert(roll_totals(&counted->roll, &counted->totals));
  ck_assert_uint_le(counted->totals.count, MOST_TOTALS);
  ck_assert(roll_chances(&counted->roll, counted->chances));
}

static double mean_of(const char *text) {
  Counted counted;
  count(&counted, text);
  double mean = 0;
  for (size_t i = 0; i < counted.totals.count; i++)
    mean += counted.chances[i] * (double)(counted.totals.lowest + (int64_t)i);
  return mean;
}

/* The first two are from icepool 2.2.2. An exploding die's mean is S(S + 1) / 2(S - 1). */
START_TEST(means_are_the_known_ones) {
  ck_assert_double_eq_tol(mean_of("4d6kh3"), 12.2445987654, 5e-11);
  ck_assert_double_eq_tol(mean_of("10d10kh3"), 25.96209171, 5e-9);
  ck_assert_double_eq_tol(mean_of("2D20KL"), 7.175, 1e-13);
  ck_assert_double_eq_tol(mean_of("3d6!"), 12.6, 1e-13);
  ck_assert_double_eq_tol(mean_of(" d8 - 2d4 +-3 + 0d6 + 10"), 6.5, 1e-13);
  ck_assert_double_eq(mean_of("-7"), -7);
}

/* The plain way: every order of the faces, one by one. */
static void list_totals(Dice dice, double *chances) {
  int orders = (int)pow(dice.sides, dice.count);
  for (int order = 0; order < orders; order++) {
    int showing[8] = {0}, total = 0, wanted = dice.kept;
    for (int die = 0, rest = order; die < dice.count; die++, rest /= dice.sides)
      showing[rest % dice.sides]++;
    for (int rank = 0; rank < dice.sides; rank++) {
      int face = dice.keeps_lowest ? rank : dice.sides - 1 - rank;
      for (; showing[face] > 0 && wanted > 0; showing[face]--, wanted--) total += face;
    }
    chances[total]++;
  }
  for (int total = 0; total <= dice.kept * (dice.sides - 1); total++) chances[total] /= orders;
}

START_TEST(kept_dice_agree_with_a_plain_list) {
  for (int code = 0; code < 5 * 6 * 6 * 2; code++) {
    int rolled = code % 5 + 1, sides = code / 5 % 6 + 1, kept = code / 30 % 6;
    if (kept > rolled) continue;
    char text[64];
    snprintf(text, sizeof text, "%dd%dk%c%d", rolled, sides, code < 180 ? 'h' : 'l', kept);
    Counted counted;
    count(&counted, text);
    double plain[32] = {0};
    list_totals(counted.roll.terms[0], plain);
    ck_assert_int_eq(counted.totals.lowest, kept);
    for (size_t i = 0; i < counted.totals.count; i++)
      ck_assert_double_eq_tol(counted.chances[i], plain[i], 1e-15);
  }
}

START_TEST(rolling_agrees_with_counting) {
  enum { ROLLS = 40000 };
  const char *rolls[] = {"4d6!kh2 - 3d4kl2", "2 - 3d3kh2! + 2d4!", "40d6kl35"};
  for (size_t r = 0; r < 3; r++) {
    Counted counted;
    count(&counted, rolls[r]);
    Rng rng = rng_stream(r, 1);
    double seen[MOST_TOTALS] = {0};
    for (int i = 0; i < ROLLS; i++)
      seen[roll_sample(&counted.roll, &rng, (int64_t[40]){0}) - counted.totals.lowest]++;
    for (size_t i = 0; i < counted.totals.count; i++)
      ck_assert_double_eq_tol(seen[i], ROLLS * counted.chances[i],
                              4 * sqrt(ROLLS * counted.chances[i]) + 2);
  }
}

START_TEST(what_is_no_roll_is_refused) {
  const char *wrong[] = {
      "",      "d",    "2d0",     "1d6+", "2d6kh3",          "4d6k3",
      "1d1!",  "2d6x", "1d6 1d6", "1.5",  "1000000d1000000", "99999999999999999999",
      "4d6dl1"};
  Roll roll;
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
    ck_assert_msg(roll_parse(&roll, wrong[i], strlen(wrong[i])), "%s", wrong[i]);
  ck_assert_ptr_null(roll_parse(&roll, "10000d1000000", 13));
  ck_assert(!roll_totals(&roll, &(Totals){0}));
}

void roll_tests(TCase *tests) {
  tcase_add_test(tests, means_are_the_known_ones);
  tcase_add_test(tests, kept_dice_agree_with_a_plain_list);
  tcase_add_test(tests, rolling_agrees_with_counting);
  tcase_add_test(tests, what_is_no_roll_is_refused);
}
