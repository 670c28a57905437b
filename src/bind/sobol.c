/* The design behind `sensitivity`: it writes each sample's cases into a job, and sums their rows.
 * A sample's cases are A, then A with each group of knobs in turn taken from B, then B. */
#include <math.h>

#include "bind/kernel.h"
#include "numeric/sobol.h"
#include "numeric/variance.h"

#define DESIGN "sandbox.Design"

enum { MOST_FACTORS = SOBOL_DIMENSIONS / 2 };

typedef struct {
  uint32_t knob;
  size_t group;
  double min, max;
  bool is_whole;
  SobolAxis a, b;
} Factor;

typedef struct {
  size_t factor_count, group_count, metric_count;
  Variance *variances; /* [group][metric] */
  Factor factors[];
} Design;

static int create(lua_State *L) {
  size_t count = (size_t)luaL_len(L, 1);
  uint64_t seed = (uint64_t)luaL_checkinteger(L, 3);
  luaL_argcheck(L, count <= MOST_FACTORS, 1, "too many knobs");
  Design *design = lua_newuserdatauv(L, sizeof *design + count * sizeof(Factor), 1);
  *design = (Design){.factor_count = count, .metric_count = (size_t)luaL_checkinteger(L, 2)};
  luaL_setmetatable(L, DESIGN);
  for (unsigned i = 0; i < count; i++, lua_pop(L, 1)) {
    lua_geti(L, 1, i + 1);
    double given = bind_number_field(L, -1, "group");
    size_t group = isnan(given) ? i + 1 : (size_t)given;
    if (group > design->group_count) design->group_count = group;
    design->factors[i] = (Factor){(uint32_t)bind_integer_field(L, -1, "slot"),
                                  group - 1,
                                  bind_number_field(L, -1, "min"),
                                  bind_number_field(L, -1, "max"),
                                  bind_boolean_field(L, -1, "is_whole"),
                                  sobol_axis(2 * i, seed),
                                  sobol_axis(2 * i + 1, seed)};
  }
  design->variances =
      bind_allocate(L, design->group_count * design->metric_count, sizeof(Variance));
  lua_setiuservalue(L, -2, 1);
  return 1;
}

/* Whole values get equal shares; rounding would give the two ends half as much. */
static Setting draw(const Factor *factor, const SobolAxis *axis, size_t sample) {
  double unit = sobol_coordinate(axis, (uint32_t)sample), span = factor->max - factor->min;
  return (Setting){factor->knob,
                   factor->min + (factor->is_whole ? floor(unit * (span + 1)) : unit * span)};
}

static int fill(lua_State *L) {
  const Design *design = luaL_checkudata(L, 1, DESIGN);
  size_t first = (size_t)luaL_checkinteger(L, 3) - 1, count = (size_t)luaL_checkinteger(L, 4);
  size_t width = design->factor_count, cases = design->group_count + 2;
  Setting *a = job_reserve(L, 2, count * cases, width);
  for (size_t sample = first; sample < first + count; sample++, a += cases * width) {
    Setting *b = a + (cases - 1) * width;
    for (size_t i = 0; i < width; i++) {
      a[i] = draw(&design->factors[i], &design->factors[i].a, sample);
      b[i] = draw(&design->factors[i], &design->factors[i].b, sample);
    }
    for (size_t mixed = 0; mixed < design->group_count; mixed++)
      for (size_t i = 0; i < width; i++)
        a[(mixed + 1) * width + i] = design->factors[i].group == mixed ? b[i] : a[i];
  }
  return 0;
}

static int values(lua_State *L) {
  const Design *design = luaL_checkudata(L, 1, DESIGN);
  size_t index = (size_t)luaL_checkinteger(L, 2) - 1;
  luaL_argcheck(L, index < design->factor_count, 2, "no such knob");
  /* The first dimensions of the sequence are the most even, so none is skipped. */
  const Factor *owner = &design->factors[index / 2];
  const SobolAxis *axis = index % 2 == 0 ? &owner->a : &owner->b;
  Column *column = column_push(L, (size_t)luaL_checkinteger(L, 3));
  for (size_t sample = 0; sample < column->length; sample++)
    column->values[sample] = draw(&design->factors[index], axis, sample).value;
  return 1;
}

static double case_mean(const double *first, size_t trials, size_t metrics) {
  if (trials == 1) return *first;
  Tally tally = tally_values(first, NULL, trials, metrics);
  return tally_mean(&tally);
}

static int add(lua_State *L) {
  Design *design = luaL_checkudata(L, 1, DESIGN);
  const Column *rows = column_check(L, 2);
  size_t first = (size_t)luaL_checkinteger(L, 3) - 1, count = (size_t)luaL_checkinteger(L, 4);
  size_t trials = (size_t)luaL_checkinteger(L, 5), metrics = design->metric_count;
  size_t width = design->group_count, stride = trials * metrics;
  luaL_argcheck(L, count * (width + 2) * stride <= rows->length, 2, "too short");
  for (size_t sample = 0; sample < count; sample++) {
    for (size_t m = 0; m < metrics; m++) {
      const double *row = rows->values + sample * (width + 2) * stride + m;
      double a = case_mean(row, trials, metrics);
      double b = case_mean(row + (width + 1) * stride, trials, metrics);
      for (size_t i = 0; i < width; i++)
        variance_add(&design->variances[i * metrics + m], first + sample, a, b,
                     case_mean(row + (i + 1) * stride, trials, metrics));
    }
  }
  return 0;
}

static int widen(lua_State *L) {
  Design *design = luaL_checkudata(L, 1, DESIGN);
  const Column *sources = column_check(L, 2);
  Variance *wider = bind_allocate(L, design->group_count * sources->length, sizeof *wider);
  for (size_t i = 0; i < design->group_count; i++) {
    for (size_t m = 0; m < sources->length; m++) {
      size_t position = (size_t)fabs(sources->values[m]);
      if (position == 0) continue;
      const Variance *like = &design->variances[i * design->metric_count + position - 1];
      wider[i * sources->length + m] = sources->values[m] > 0 ? *like : variance_zeros(like);
    }
  }
  lua_setiuservalue(L, 1, 1);
  design->variances = wider;
  design->metric_count = sources->length;
  return 0;
}

static int indices(lua_State *L) {
  const Design *design = luaL_checkudata(L, 1, DESIGN);
  size_t group = (size_t)luaL_checkinteger(L, 2) - 1, metric = (size_t)luaL_checkinteger(L, 3) - 1;
  luaL_argcheck(L, group < design->group_count && metric < design->metric_count, 2, "no such pair");
  SobolIndices found = variance_indices(&design->variances[group * design->metric_count + metric],
                                        luaL_checknumber(L, 4));
  lua_newtable(L);
  bind_set_number(L, "count", found.count);
  bind_set_number(L, "first", found.first);
  bind_set_number(L, "firstLow", found.first_interval.low);
  bind_set_number(L, "firstHigh", found.first_interval.high);
  bind_set_number(L, "total", found.total);
  bind_set_number(L, "totalLow", found.total_interval.low);
  bind_set_number(L, "totalHigh", found.total_interval.high);
  return 1;
}

int luaopen_sandbox_sobol(lua_State *L) {
  static const luaL_Reg functions[] = {{"new", create}, {"fill", fill},   {"values", values},
                                       {"add", add},    {"widen", widen}, {"indices", indices},
                                       {NULL, NULL}};
  bind_class(L, DESIGN, functions);
  lua_pushinteger(L, MOST_FACTORS);
  lua_setfield(L, -2, "most_knobs");
  return 1;
}
