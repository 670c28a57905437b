/* Functions of numbers. */
#include "kernel/formula/functions.h"

static Value round_to_digits(const Call *call) {
  return value_checked(round_digits(call->arguments[0], call_optional(call, 1, 0), call->variant));
}

/* FLOOR, CEILING and MROUND. */
static Value round_to_multiple(const Call *call) {
  double number = call->arguments[0], step = call->arguments[1];
  if (number == 0 || step == 0)
    return number != 0 && call->variant == DOWNWARDS ? value_error(ERR_DIV0) : 0;
  if (number * step < 0 && (step < 0 || call->variant == NEAREST)) return value_error(ERR_NUM);
  return value_checked(round_whole(number / step, call->variant) * step);
}

/* FLOOR.MATH and CEILING.MATH. */
static Value round_to_any_multiple(const Call *call) {
  double number = call->arguments[0], step = fabs(call_optional(call, 1, 1));
  if (number < 0 && call_optional(call, 2, 0) != 0) step = -step;
  return step == 0 ? 0 : value_checked(round_whole(number / step, call->variant) * step);
}

/* EVEN and ODD. */
static Value round_to_parity(const Call *call) {
  double size = round_whole(fabs(call->arguments[0]), UPWARDS);
  size += fmod(size, 2) != call->variant;
  return call->arguments[0] < 0 ? -size : size;
}

static Value modulo(const Call *call) {
  double divisor = call->arguments[1], rest = fmod(call->arguments[0], divisor);
  if (divisor == 0) return value_error(ERR_DIV0);
  return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

static Value quotient(const Call *call) {
  if (call->arguments[1] == 0) return value_error(ERR_DIV0);
  return value_checked(trunc(call->arguments[0] / call->arguments[1]));
}

Value formula_power(double base, double exponent) {
  if (base == 0 && exponent <= 0) return value_error(exponent == 0 ? ERR_NUM : ERR_DIV0);
  if (exponent == 2) return value_checked(base * base);
  /* Excel takes odd roots of negative numbers. */
  if (base < 0 && fabs(exponent) < 1 && fabs(fmod(1 / exponent, 2)) == 1)
    return value_checked(-pow(-base, exponent));
  return value_checked(pow(base, exponent));
}

static Value power(const Call *call) {
  return formula_power(call->arguments[0], call->arguments[1]);
}

static Value logarithm(const Call *call) {
  double number = call->arguments[0], base = call_optional(call, 1, 10);
  if (number <= 0 || base <= 0) return value_error(ERR_NUM);
  if (base == 1) return value_error(ERR_DIV0);
  return base == 10 ? log10(number) : log(number) / log(base);
}

static double sign(double number) {
  return (number > 0) - (number < 0);
}

static const double PI = 3.14159265358979323846;

static double radians(double degrees) {
  return degrees * PI / 180;
}
static double degrees(double radians) {
  return radians * 180 / PI;
}

enum { RADIANS, DEGREES, ABS, SIGN, SQRT, EXP, LN, SIN, COS, TAN, ASIN, ACOS, ATAN, TANH };

static Value apply(const Call *call) {
  static double (*const BODIES[])(double) = {radians, degrees, fabs, sign, sqrt, exp,  log,
                                             sin,     cos,     tan,  asin, acos, atan, tanh};
  return value_checked(BODIES[call->variant](call->arguments[0]));
}

static Value pi(const Call *call) {
  (void)call;
  return PI;
}

const Function formula_arithmetic[] = {
    {"ROUND", "nn", 2, round_to_digits, NEAREST, .shortcut = OP_ROUND},
    {"ROUNDUP", "nn", 2, round_to_digits, AWAY_FROM_ZERO, .shortcut = OP_ROUND},
    {"ROUNDDOWN", "nn", 2, round_to_digits, TOWARDS_ZERO, .shortcut = OP_ROUND},
    {"TRUNC", "nn", 1, round_to_digits, TOWARDS_ZERO, .shortcut = OP_ROUND},
    {"INT", "n", 1, round_to_digits, DOWNWARDS, .shortcut = OP_ROUND},
    {"FLOOR", "nn", 2, round_to_multiple, .variant = DOWNWARDS},
    {"CEILING", "nn", 2, round_to_multiple, .variant = UPWARDS},
    {"MROUND", "nn", 2, round_to_multiple, .variant = NEAREST},
    {"FLOOR.MATH", "nnn", 1, round_to_any_multiple, .variant = DOWNWARDS},
    {"CEILING.MATH", "nnn", 1, round_to_any_multiple, .variant = UPWARDS},
    {"EVEN", "n", 1, round_to_parity, .variant = 0},
    {"ODD", "n", 1, round_to_parity, .variant = 1},
    {"MOD", "nn", 2, .body = modulo},
    {"QUOTIENT", "nn", 2, .body = quotient},
    {"POWER", "nn", 2, .body = power},
    {"LOG", "nn", 1, .body = logarithm},
    {"LOG10", "n", 1, .body = logarithm},
    {"RADIANS", "n", 1, apply, .variant = RADIANS},
    {"DEGREES", "n", 1, apply, .variant = DEGREES},
    {"ABS", "n", 1, apply, .variant = ABS},
    {"SIGN", "n", 1, apply, .variant = SIGN},
    {"SQRT", "n", 1, apply, .variant = SQRT},
    {"EXP", "n", 1, apply, .variant = EXP},
    {"LN", "n", 1, apply, .variant = LN},
    {"SIN", "n", 1, apply, .variant = SIN},
    {"COS", "n", 1, apply, .variant = COS},
    {"TAN", "n", 1, apply, .variant = TAN},
    {"ASIN", "n", 1, apply, .variant = ASIN},
    {"ACOS", "n", 1, apply, .variant = ACOS},
    {"ATAN", "n", 1, apply, .variant = ATAN},
    {"TANH", "n", 1, apply, .variant = TANH},
    {"PI", "", 0, .body = pi},
    {0},
};
