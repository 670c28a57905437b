/* Rolls in dice notation, such as "4d6kh3+2": reading them, rolling them, and the chance of each
 * total. Only + - * / are used, so the chances are the same on every platform. */
#pragma once

#include "base/rng.h"

enum { ROLL_MOST_TERMS = 32, ROLL_MOST_DICE = 10000, ROLL_MOST_SIDES = 1000000 };

typedef struct {
  int32_t count, sides;
  int32_t kept; /* at most `count` */
  bool keeps_lowest;
  bool explodes; /* a die that shows its highest face is rolled again and added, as one die */
  bool subtracts;
} Dice;

typedef struct {
  Dice terms[ROLL_MOST_TERMS];
  size_t term_count;
  size_t dice_count; /* in all its terms */
  int64_t bonus;
} Roll;

/* NULL, or what was expected instead, for a designer to read. */
const char *roll_parse(Roll *roll, const char *text, size_t length);

/* Takes one draw for each die and each explosion. `faces` is room for `dice_count` numbers. */
int64_t roll_sample(const Roll *roll, Rng *rng, int64_t *faces);

/* Rolls `count` dice, and sorts them with the highest first. */
void roll_faces(Rng *rng, int64_t sides, int64_t *faces, size_t count);

/* The totals that a roll can give: `count` whole numbers from `lowest`. */
typedef struct {
  int64_t lowest;
  size_t count;
} Totals;

/* False if their chances would take more than about a second to work out. Explosions are followed
 * until they are less likely than 1e-20. */
bool roll_totals(const Roll *roll, Totals *totals);

/* Fills in the chance of each total that roll_totals gave. False if memory runs out. */
bool roll_chances(const Roll *roll, double *chances);
