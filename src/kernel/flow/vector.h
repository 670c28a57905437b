/* For loops that take several cases or players side by side, one to a lane of a vector register.
 * Lanes are doubles, which hold the rules' integers exactly and need no integer division. */
#pragma once

#include "base/vectorised.h"

/* For the body of a loop over lanes, which is only vectorised if it is inlined. */
#define ONE_LANE static inline __attribute__((always_inline))

static inline double lane_min(double a, double b) {
  return a < b ? a : b;
}

static inline double lane_max(double a, double b) {
  return a > b ? a : b;
}

/* gap // lag, given 1 / lag and (lag - 1) / 2. It is the whole number nearest to (gap - middle) /
 * lag, which is never within 0.5 / lag of a tie: far more than the rounding error. Adding and
 * taking away 1.5 * 2^52 rounds. */
static inline double lane_divide(double gap, double per_lag, double middle) {
  const double rounder = 0x1.8p52;
  return (gap - middle) * per_lag + rounder - rounder;
}
