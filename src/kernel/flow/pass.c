#include "kernel/flow/pass.h"

int pass_permille(PassCurve curve, int64_t gap) {
  return (int)(1000 / (1 + exp(((double)gap - curve.offset) / curve.scale)) + 0.5);
}

/* The lowest gap whose rate is at most `permille`, which is from 0 to below 1000. */
static int64_t first_gap_down_to(PassCurve curve, double permille) {
  int64_t reach = (int64_t)(8 * curve.scale) + 1; /* exp(8) is over 2000: the curve is flat there */
  int64_t above = (int64_t)curve.offset - reach, within = (int64_t)curve.offset + reach;
  while (within - above > 1) {
    int64_t middle = above + (within - above) / 2;
    *(pass_permille(curve, middle) > permille ? &above : &within) = middle;
  }
  return within;
}

void pass_table(PassCurve curve, double hardest[1000]) {
  for (int die = 0; die < 1000;) {
    int64_t gap = first_gap_down_to(curve, die) - 1;
    for (int rate = pass_permille(curve, gap); die < rate; die++) hardest[die] = (double)gap;
  }
}

int64_t pass_nearest_gap(PassCurve curve, double permille) {
  int64_t harder = first_gap_down_to(curve, fmin(permille, 999));
  int under = pass_permille(curve, harder), over = pass_permille(curve, harder - 1);
  if (permille - under < over - permille) return harder;
  return over == 1000 ? harder - 1 : first_gap_down_to(curve, over);
}

void pass_calibrate(double *knobs, size_t level_count, const double *targets, int64_t jitter,
                    Rng *rng) {
  FlowPlayer player = flow_player(knobs);
  int64_t ability = player.start;
  for (size_t level = 0; level < level_count; level++) {
    int64_t gap = isnan(targets[level]) ? 0 : pass_nearest_gap(pass_curve(knobs), targets[level]);
    int64_t difficulty = ability + gap + rng_int(rng, -jitter, jitter);
    difficulty = clamp(difficulty, -FLOW_LARGEST_DIFFICULTY, FLOW_LARGEST_DIFFICULTY);
    knobs[FLOW_DIFFICULTY + level] = (double)difficulty;
    ability = flow_learn(&player, ability, difficulty - ability);
  }
}
