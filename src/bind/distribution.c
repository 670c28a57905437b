/* A metric's values in one case, their statistics, and intervals by resampling. */
#include "bind/distribution.h"

#include <stdlib.h>

#define DISTRIBUTION "sandbox.Distribution"
#define ROUNDING_ERROR 1e-12 /* as between the sd of some values and that of the same, shifted */

Distribution *distribution_check(lua_State *L, int index) {
  return luaL_checkudata(L, index, DISTRIBUTION);
}

static size_t check_size(lua_State *L, int index) {
  return (size_t)luaL_checkinteger(L, index);
}

static Statistic check_statistic(lua_State *L, int index) {
  if (lua_type(L, index) == LUA_TNUMBER)
    return (Statistic){STATISTIC_PERCENTILE, lua_tonumber(L, index)};
  bool is_sd = luaL_checkoption(L, index, "mean", (const char *[]){"mean", "sd", NULL}) == 1;
  return (Statistic){is_sd ? STATISTIC_SD : STATISTIC_MEAN, 0};
}

static int create(lua_State *L) {
  size_t groups = bind_boolean_field(L, 1, "resamples") ? DISTRIBUTION_GROUPS : 1;
  lua_getfield(L, 1, "statistic");
  Statistic statistic = check_statistic(L, -1);
  Distribution *distribution = bind_allocate(L, 1, distribution_size(groups));
  distribution->statistic = statistic;
  distribution->is_exact = bind_boolean_field(L, 1, "is_exact");
  distribution->histogram =
      (Histogram){.most_bins = (size_t)bind_integer_field(L, 1, "bins"), .groups = groups};
  luaL_setmetatable(L, DISTRIBUTION);
  return 1;
}

static int clear(lua_State *L) {
  distribution_clear(distribution_check(L, 1));
  return 0;
}

static int add(lua_State *L) {
  Distribution *distribution = distribution_check(L, 1);
  const Column *rows = column_check(L, 2);
  size_t first = check_size(L, 3) - 1, stride = check_size(L, 4), count = check_size(L, 5);
  size_t groups = distribution->histogram.groups;
  size_t group = (size_t)((uint64_t)luaL_optinteger(L, 6, 0) % groups);
  luaL_argcheck(L, count == 0 || first + (count - 1) * stride < rows->length, 2, "too short");
  for (size_t i = 0; i < count; i++, group = group + 1 < groups ? group + 1 : 0)
    if (!distribution_add(distribution, rows->values[first + i * stride], 1, group))
      return bind_out_of_memory(L);
  return 0;
}

static int weight(lua_State *L) {
  bind_push_number(L, distribution_weight(distribution_check(L, 1)));
  return 1;
}

static int statistics(lua_State *L) {
  enum { MOST = 8 };
  const Distribution *distribution = distribution_check(L, 1);
  int count = lua_gettop(L) - 1;
  luaL_argcheck(L, count <= MOST, MOST + 2, "too many statistics");
  Statistic wanted[MOST];
  double results[MOST];
  for (int i = 0; i < count; i++) wanted[i] = check_statistic(L, i + 2);
  if (!distribution_statistics(distribution, wanted, (size_t)count, NULL, 1, results))
    return bind_out_of_memory(L);
  for (int i = 0; i < count; i++) bind_push_number(L, results[i]);
  return count;
}

static int draw_groups(lua_State *L) {
  /* No trial has this stream, so the resamples are independent of the trials. */
  Rng rng = rng_stream((uint64_t)luaL_checkinteger(L, 1), UINT64_C(1) << 60);
  size_t count = check_size(L, 2);
  distribution_resample(&rng, column_push(L, count * DISTRIBUTION_GROUPS)->values, count);
  return 1;
}

static int resample(lua_State *L) {
  const Distribution *distribution = distribution_check(L, 1);
  const Column *times = column_check(L, 2);
  size_t count = check_size(L, 3);
  luaL_argcheck(L, distribution->histogram.groups == DISTRIBUTION_GROUPS, 1, "has no groups");
  luaL_argcheck(L, count * DISTRIBUTION_GROUPS <= times->length, 2, "too short");
  double *results = column_push(L, count)->values;
  if (!distribution_statistics(distribution, &distribution->statistic, 1, times->values, count,
                               results))
    return bind_out_of_memory(L);
  return 1;
}

static int ascending(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

static int interval(lua_State *L) {
  const Column *own = column_check(L, 1), *base = lua_isnil(L, 2) ? NULL : column_check(L, 2);
  double tail = luaL_checknumber(L, 3);
  luaL_argcheck(L, own->length > 0 && (!base || base->length == own->length), 1, "no resamples");
  luaL_argcheck(L, tail >= 0 && tail <= 0.5, 3, "not a tail");
  double *values = bind_allocate(L, own->length, sizeof *values);
  size_t count = 0;
  for (size_t i = 0; i < own->length; i++) {
    values[count] = own->values[i] - (base ? base->values[i] : 0);
    if (base && fabs(values[count]) <= ROUNDING_ERROR * fabs(own->values[i])) values[count] = 0;
    if (!isnan(values[count]))
      count++;
    else if (i == 0)
      return 0;
  }
  double value = values[0];
  qsort(values, count, sizeof *values, ascending);
  size_t outside = (size_t)(tail * (double)(count - 1));
  bind_push_number(L, value);
  bind_push_number(L, fmin(value, values[outside]));
  bind_push_number(L, fmax(value, values[count - 1 - outside]));
  return 3;
}

static int bins(lua_State *L) {
  const Histogram *histogram = &distribution_check(L, 1)->histogram;
  luaL_argcheck(L, histogram->groups == 1, 1, "has groups");
  Column *mins = column_push(L, histogram->count), *maxes = column_push(L, histogram->count);
  Column *weights = column_push(L, histogram->count);
  Ranking ranking;
  bool has_room = ranking_of(&ranking, histogram);
  for (size_t i = 0; has_room && i < ranking.count; i++) {
    mins->values[i] = ranking.bins[i].min;
    maxes->values[i] = ranking.bins[i].max;
    weights->values[i] = ranking.weights[i];
  }
  ranking_release(&ranking);
  return has_room ? 3 : bind_out_of_memory(L);
}

int luaopen_sandbox_distribution(lua_State *L) {
  static const luaL_Reg functions[] = {{"new", create},
                                       {"__gc", clear},
                                       {"clear", clear},
                                       {"add", add},
                                       {"weight", weight},
                                       {"statistics", statistics},
                                       {"draw_groups", draw_groups},
                                       {"resample", resample},
                                       {"interval", interval},
                                       {"bins", bins},
                                       {NULL, NULL}};
  return bind_class(L, DISTRIBUTION, functions);
}
