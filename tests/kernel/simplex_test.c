#include "numeric/simplex.h"

#include <check.h>
#include <math.h>

#include "base/rng.h"

enum { INPUTS = 2, OUTPUTS = 3, STEPS = 80 };

static double cost_of(const SimplexVariable *variable, double value) {
  double cost = variable->slopes[1] * (value - variable->corners[0]);
  if (value < variable->corners[0]) return variable->slopes[0] * (value - variable->corners[0]);
  for (size_t i = 1; i < variable->corner_count; i++)
    if (value > variable->corners[i] + 1e-12)
      cost += (variable->slopes[i + 1] - variable->slopes[i]) * (value - variable->corners[i]);
  return cost;
}

typedef struct {
  SimplexVariable inputs[INPUTS], outputs[OUTPUTS];
  double rates[INPUTS][OUTPUTS];
} Program;

static double total_cost(const Program *program, const double *values) {
  double total = 0;
  for (int i = 0; i < INPUTS; i++)
    total += cost_of(&program->inputs[i], fmax(-1, fmin(1, values[i])));
  for (int row = 0; row < OUTPUTS; row++) {
    double value = program->outputs[row].value;
    for (int i = 0; i < INPUTS; i++) value += program->rates[i][row] * values[i];
    total += cost_of(&program->outputs[row], value);
  }
  return total;
}

/* Small whole numbers, so that there are zeros and ties. */
static Program draw_program(Rng *rng) {
  Program program;
  for (int i = 0; i < INPUTS; i++) {
    program.inputs[i] = (SimplexVariable){
        .corner_count = 3, .corners = {-1, 0, 1}, .slopes = {-INFINITY, -1, 1, INFINITY}};
    for (int row = 0; row < OUTPUTS; row++) program.rates[i][row] = (double)rng_below(rng, 9) - 4;
  }
  for (int row = 0; row < OUTPUTS; row++)
    program.outputs[row] = (SimplexVariable){.value = (double)rng_below(rng, 9) - 4,
                                             .corner_count = 2,
                                             .corners = {0, (double)rng_below(rng, 3)},
                                             .slopes = {-3, 0, 2}};
  return program;
}

static void solve(Program program, double *values) {
  SimplexColumn columns[INPUTS];
  for (int i = 0; i < INPUTS; i++) columns[i] = (SimplexColumn){program.rates[i], 0, OUTPUTS, 0};
  Simplex simplex = {INPUTS, OUTPUTS, program.inputs, program.outputs, columns};
  simplex_start(&simplex);
  for (int moves = 0; simplex_move(&simplex); moves++) ck_assert_int_lt(moves, 50);
  for (int i = 0; i < INPUTS + OUTPUTS; i++) {
    const SimplexVariable *one = i < INPUTS ? &program.inputs[i] : &program.outputs[i - INPUTS];
    if (one->input != 0) values[one->input - 1] = one->value;
  }
}

START_TEST(no_point_of_a_fine_grid_costs_less) {
  for (uint64_t seed = 1; seed <= 300; seed++) {
    Rng rng = rng_stream(seed, 1);
    Program program = draw_program(&rng);
    double found[INPUTS] = {NAN, NAN}, least = INFINITY;
    solve(program, found);
    for (int x = 0; x <= STEPS; x++)
      for (int y = 0; y <= STEPS; y++)
        least =
            fmin(least, total_cost(&program, (double[]){2.0 * x / STEPS - 1, 2.0 * y / STEPS - 1}));
    ck_assert_double_le(fmax(fabs(found[0]), fabs(found[1])), 1 + 1e-9);
    ck_assert_double_le(total_cost(&program, found), least + 1e-9);
  }
}

void simplex_tests(TCase *tests) {
  tcase_add_test(tests, no_point_of_a_fine_grid_costs_less);
}
