#include "kernel/story/ink/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernel/story/ink/value.h"

enum { TEXT_SIZE = 40, COST_OF_A_DIGIT = 1000 };
static const double ROUNDING_ERROR = 1e-4;

static InkValue real(double number) {
  return (InkValue){.type = INK_FLOAT, .number = isnan(number) ? NAN : number};
}

InkValue ink_number(double number) {
  /* Adding 0 turns -0 into 0, so that equal states have equal bytes. */
  return isfinite(number) && number == floor(number) ? ink_int(number + 0.0) : real(number);
}

static int32_t wrap(double whole) {
  return (int32_t)(uint32_t)(int64_t)(fabs(whole) < 0x1p62 ? whole : fmod(whole, 0x1p32));
}

static bool is_test(InkOp op) {
  return op == INK_NOT || (op >= INK_EQUAL && op <= INK_OR);
}

static bool is_arithmetic(InkOp op) {
  return (op >= INK_NEGATE && op <= INK_TO_FLOAT) || (op >= INK_ADD && op <= INK_OR);
}

/* What an operator gives before a runtime rounds it. */
static inline double evaluate(InkOp op, double x, double y) {
  /* clang-format off */
  switch (op) {
  case INK_NEGATE: return -x;
  case INK_NOT: return x == 0;
  case INK_FLOOR: return floor(x);
  case INK_CEILING: return ceil(x);
  case INK_ADD: return x + y;
  case INK_SUBTRACT: return x - y;
  case INK_MULTIPLY: return x * y;
  case INK_DIVIDE: return x / y;
  case INK_REMAINDER: return fmod(x, y);
  case INK_POWER: return pow(x, y);
  case INK_MIN: return x < y || isnan(x) ? x : y;
  case INK_MAX: return x > y || isnan(x) ? x : y;
  case INK_EQUAL: return x == y;
  case INK_UNEQUAL: return x != y;
  case INK_GREATER: return x > y;
  case INK_LESS: return x < y;
  case INK_AT_LEAST: return x >= y;
  case INK_AT_MOST: return x <= y;
  case INK_AND: return x != 0 && y != 0;
  case INK_OR: return x != 0 || y != 0;
  default: return x;
  }
  /* clang-format on */
}

static InkValue in_inkjs(InkOp op, InkValue left, InkValue right) {
  double result = evaluate(op, left.number, right.number);
  bool is_whole = left.type != INK_FLOAT && right.type != INK_FLOAT;
  if (is_test(op)) return ink_bool(result != 0);
  if (op == INK_TO_INT || (op == INK_DIVIDE && is_whole)) return ink_number(floor(result));
  if (op == INK_TO_FLOAT || (op < INK_ADD && !is_whole)) return real(result + 0.0);
  return ink_number(result);
}

static float single(double number) {
  static const double ROUNDS_TO_INFINITY = 0x1.ffffffp127;
  return (float)(fabs(number) >= ROUNDS_TO_INFINITY ? copysign(INFINITY, number) : number);
}

/* A whole number is not divided by 0. */
static InkValue in_csharp(InkOp op, InkValue left, InkValue right) {
  bool is_whole = left.type != INK_FLOAT && right.type != INK_FLOAT;
  double x = is_whole ? (double)wrap(left.number) : single(left.number);
  double y = is_whole ? (double)wrap(right.number) : single(right.number);
  if (is_whole && op == INK_MULTIPLY) return ink_int((int32_t)(uint32_t)((int64_t)x * (int64_t)y));
  double result = evaluate(op, x, y);
  if (is_test(op)) return ink_bool(result != 0);
  if (op == INK_TO_INT) return ink_int(fabs(result) < 0x1p31 ? (int32_t)result : INT32_MIN);
  bool stays_whole = is_whole && op != INK_POWER && op != INK_TO_FLOAT;
  return stays_whole ? ink_int(wrap(result)) : real(single(result));
}

/* A number's `id` is 0, or one more than the bits of the float that C# would hold. */
static InkValue as_csharp_has_it(InkValue value) {
  if (value.id == 0) return value;
  uint32_t bits = value.id - 1;
  float number = 0;
  memcpy(&number, &bits, sizeof number);
  return real(number);
}

static InkValue remembering(InkValue value, float number) {
  if (value.type == INK_FLOAT && single(value.number) == number) return value;
  memcpy(&value.id, &number, sizeof number);
  value.id++;
  return value;
}

static bool agree(double x, double y) {
  return x == y || (isfinite(x) && fabs(x - y) <= ROUNDING_ERROR * fmax(fabs(x), 1));
}

static bool is_plain_int(InkValue value) {
  return value.type != INK_FLOAT && value.id == 0 && fabs(value.number) < 0x1p30;
}

static InkValue calculate_both(InkRunner *runner, InkOp op, InkValue left, InkValue right) {
  InkValue x = as_csharp_has_it(left), y = as_csharp_has_it(right);
  bool is_whole = x.type != INK_FLOAT && y.type != INK_FLOAT;
  bool divides = op == INK_DIVIDE || op == INK_REMAINDER;
  if (divides && is_whole && wrap(y.number) == 0)
    return ink_stop(runner, INK_FAULTED, "a number is divided by 0");
  InkValue theirs = in_csharp(op, x, y);
  if (runner->program->is_csharp) return theirs;

  InkValue ours = in_inkjs(op, left, right);
  if (isnan(ours.number))
    return ink_stop(runner, INK_FAULTED, "a result is no number, as when 0 is divided by 0");
  bool compares = runner->difference != INK_NONE;
  bool agrees =
      theirs.type == INK_FLOAT ? agree(ours.number, theirs.number) : ours.number == theirs.number;
  if (compares && !agrees) story_mark(runner->log, runner->difference);
  if (theirs.type != INK_FLOAT) return ours;
  /* Rounding is followed only while comparing, since it tells more states apart. */
  return remembering(ours, single(compares && agrees ? theirs.number : ours.number));
}

InkValue ink_calculate(InkRunner *runner, InkOp op, InkValue left, InkValue right) {
  if (is_plain_int(left) && is_plain_int(right)) {
    if (is_test(op)) return ink_bool(evaluate(op, left.number, right.number) != 0);
    if (op == INK_ADD || op == INK_SUBTRACT)
      return ink_int(evaluate(op, left.number, right.number));
  }
  if (is_arithmetic(op)) return calculate_both(runner, op, left, right);
  return op < INK_ADD ? ink_refuse(runner, op, left) : ink_refuse_pair(runner, op, left, right);
}

/* Writes the fewest digits that give the number back, as "1.5e+03", and returns how many. */
static int write_shortest(InkRunner *runner, char *text, double number, bool is_single) {
  for (int digits = 1;; digits++) {
    ink_spend(runner, COST_OF_A_DIGIT);
    snprintf(text, TEXT_SIZE, "%.*e", digits - 1, number);
    if (digits == 17 || (is_single ? strtof(text, NULL) : strtod(text, NULL)) == number)
      return digits;
  }
}

/* Each runtime uses an exponent only for what it finds huge or tiny. */
InkValue ink_number_text(InkRunner *runner, InkValue value) {
  bool is_single = runner->program->is_csharp && value.type == INK_FLOAT;
  double number = is_single ? single(value.number) : value.number;
  if (!isfinite(number)) {
    const char *word = isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    return ink_string(word, strlen(word));
  }
  char text[TEXT_SIZE];
  int digits = write_shortest(runner, text, number, is_single);
  char *tail = strchr(text, 'e');
  int exponent = (int)strtol(tail + 1, NULL, 10), decimals = digits - 1 - exponent;
  if (is_single && (exponent < -4 || (exponent >= 7 && decimals < 0)))
    *tail = 'E';
  else if (exponent < -6 || exponent > 20)
    snprintf(tail, sizeof text - (tail - text), "e%+d", exponent);
  else
    snprintf(text, sizeof text, "%.*f", decimals > 0 ? decimals : 0, number);
  return ink_copy_string(runner, text, strlen(text));
}
