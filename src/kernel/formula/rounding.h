/* A spreadsheet rounds what it shows, 15 digits, and not the binary fraction beneath: 1.005 goes to
 * 1.01, and INT(4.35 * 100) is 435. */
#pragma once

#include "kernel/formula/value.h"

typedef enum { NEAREST, AWAY_FROM_ZERO, TOWARDS_ZERO, DOWNWARDS, UPWARDS } Rounding;

/* As `floor`, which on many processors is a call into the C library. */
static inline double whole_below(double number) {
  if (!(fabs(number) < 0x1p52)) return number;
  double whole = (double)(int64_t)number;
  return whole > number ? whole - 1 : whole;
}

/* The largest whole number that is not above the number's first 15 digits. */
static inline double round_down(double number) {
  double below = whole_below(number);
  bool is_close = below + 1 - number <= fabs(number) * 1e-14 && below != number;
  return is_close && value_agrees(number, below + 1) ? below + 1 : below;
}

/* NEAREST takes a half away from 0. */
static inline double round_whole(double number, Rounding direction) {
  if (direction == NEAREST) {
    double size = fabs(number);
    return size >= 1e14 ? round(number)
                        : copysign(whole_below(round_down(2 * size) / 2 + 0.5), number);
  }
  bool goes_up = direction == UPWARDS || direction == (number > 0 ? AWAY_FROM_ZERO : TOWARDS_ZERO);
  return goes_up ? -round_down(-number) : round_down(number);
}

static inline double round_digits(double number, double digits, Rounding direction) {
  static const double TENS[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  if (digits == 0) return round_whole(number, direction);
  double scale =
      fabs(digits) < 10 ? TENS[(int)fabs(digits)] : pow(10, fmin(trunc(fabs(digits)), 308));
  if (digits < 0) return round_whole(number / scale, direction) * scale;
  return fabs(number * scale) >= 1e15 ? number : round_whole(number * scale, direction) / scale;
}
