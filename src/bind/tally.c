/* Tallies of a batch's rows. A column holds tallies one after another. */
#include <math.h>
#include <string.h>

#include "bind/bind.h"
#include "numeric/tally.h"

enum { TALLY_SIZE = sizeof(Tally) / sizeof(double) };

static Tally *check_tallies(lua_State *L, int index, size_t count) {
  Column *column = column_check(L, index);
  luaL_argcheck(L, count * TALLY_SIZE <= column->length, index, "too short");
  return (Tally *)column->values;
}

static size_t check_count(lua_State *L, int index) {
  return (size_t)luaL_checkinteger(L, index);
}

static int fold(lua_State *L) {
  size_t cases = check_count(L, 3), trials = check_count(L, 4), metrics = check_count(L, 5);
  const Column *rows = column_check(L, 2),
               *base = lua_isnoneornil(L, 6) ? NULL : column_check(L, 6);
  luaL_argcheck(L, cases * trials * metrics <= rows->length, 2, "too short");
  luaL_argcheck(L, !base || trials * metrics <= base->length, 6, "too short");
  Tally *tally = check_tallies(L, 1, (base ? 2 * cases + 1 : cases) * metrics);
  for (size_t m = 0; base && m < metrics; m++)
    *tally++ = tally_values(base->values + m, NULL, trials, metrics);
  for (size_t c = 0; c < cases; c++) {
    const double *first = rows->values + c * trials * metrics;
    for (size_t m = 0; m < metrics; m++) *tally++ = tally_values(first + m, NULL, trials, metrics);
    for (size_t m = 0; base && m < metrics; m++)
      *tally++ = tally_values(first + m, base->values + m, trials, metrics);
  }
  return 0;
}

static int merge(lua_State *L) {
  size_t count = column_check(L, 1)->length / TALLY_SIZE;
  Tally *total = check_tallies(L, 1, count);
  const Tally *part = check_tallies(L, 2, count);
  bool restarts = lua_toboolean(L, 3);
  for (size_t i = 0; i < count; i++) {
    if (restarts) total[i] = (Tally){0};
    tally_merge(&total[i], &part[i]);
  }
  return 0;
}

/* A cell for a metric that was 0 wherever `like` was defined, or never defined if that is NULL. */
static void fill_new_cell(double *cell, const double *like, size_t size) {
  if (size == TALLY_SIZE)
    *(Tally *)cell = like ? tally_zeros((const Tally *)like) : (Tally){0};
  else
    *cell = like && !isnan(*like) ? 0 : NAN;
}

static int widen(lua_State *L) {
  const Column *old = column_check(L, 1), *sources = column_check(L, 4);
  size_t rows = check_count(L, 2), width = check_count(L, 3), size = check_count(L, 5);
  luaL_argcheck(L, rows * width * size <= old->length, 1, "too short");
  double *cell = column_push(L, rows * sources->length * size)->values;
  for (size_t row = 0; row < rows; row++) {
    for (size_t m = 0; m < sources->length; m++, cell += size) {
      size_t position = (size_t)fabs(sources->values[m]);
      const double *like = position ? old->values + (row * width + position - 1) * size : NULL;
      if (like && sources->values[m] > 0)
        memcpy(cell, like, size * sizeof *cell);
      else
        fill_new_cell(cell, like, size);
    }
  }
  return 1;
}

static int push_numbers(lua_State *L, const double *numbers, int count) {
  for (int i = 0; i < count; i++) bind_push_number(L, numbers[i]);
  return count;
}

static Tally *check_position(lua_State *L) {
  size_t position = check_count(L, 2);
  luaL_argcheck(L, position >= 1, 2, "no such tally");
  return &check_tallies(L, 1, position)[position - 1];
}

static double check_confidence(lua_State *L, int index) {
  return luaL_optnumber(L, index, USUAL_CONFIDENCE);
}

static int read_tally(lua_State *L) {
  const Tally *tally = check_position(L);
  bool is_share = lua_toboolean(L, 3);
  Interval interval = tally_interval(tally, is_share, check_confidence(L, 4));
  return push_numbers(L,
                      (double[]){tally->count, tally_mean(tally), interval.low, interval.high,
                                 tally->changed, tally_error(tally, is_share),
                                 tally_carriers(tally)},
                      7);
}

static int set_longest_odds(lua_State *L) {
  Tally *tally = check_position(L);
  tally->longest_odds = luaL_checknumber(L, 3);
  tally->longest_trial = luaL_checknumber(L, 4);
  return 0;
}

static int longest_odds(lua_State *L) {
  const Tally *tally = check_position(L);
  if (tally->longest_odds == 0) return 0;
  return push_numbers(L, (double[]){tally->longest_odds, tally->longest_trial}, 2);
}

static int wilson(lua_State *L) {
  Interval interval =
      interval_wilson(luaL_checknumber(L, 1), luaL_checknumber(L, 2), check_confidence(L, 3));
  return push_numbers(L, (double[]){interval.low, interval.high}, 2);
}

static int student(lua_State *L) {
  bind_push_number(L, student_t(luaL_checknumber(L, 1), check_confidence(L, 2)));
  return 1;
}

int luaopen_sandbox_tally(lua_State *L) {
  static const luaL_Reg functions[] = {{"fold", fold},
                                       {"merge", merge},
                                       {"widen", widen},
                                       {"read", read_tally},
                                       {"wilson", wilson},
                                       {"student", student},
                                       {"set_longest_odds", set_longest_odds},
                                       {"longest_odds", longest_odds},

                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  lua_pushinteger(L, TALLY_SIZE);
  lua_setfield(L, -2, "size");
  return 1;
}
