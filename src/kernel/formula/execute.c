/* Each instruction is first tried as if its operands were numbers, as they nearly always are. Any
 * other value is a NaN, so it spoils that result, and the instruction is done again with care. */
#include "kernel/formula/execute.h"

#include "kernel/formula/functions.h"

/* Excel shows 0 where a formula's last step leaves only the error of binary fractions. */
static inline double add(double a, double b, const Instruction *step) {
  double sum = a + b;
  return step->is_last && fabs(sum) < fabs(a) * 0x1p-50 ? 0 : sum;
}

static inline Value judge(Operation comparison, int order) {
  static const unsigned char WHEN[] = {2, 5, 1, 3, 4, 6}; /* a bit for less, equal and greater */
  return value_boolean((WHEN[comparison - OP_EQUAL] >> (order + 1) & 1) != 0);
}

static Value compute(Operation operation, double a, double b, const Instruction *step) {
  switch (operation) {
  case OP_ADD:
    return value_checked(add(a, b, step));
  case OP_SUBTRACT:
    return value_checked(add(a, -b, step));
  case OP_MULTIPLY:
    return value_checked(a * b);
  case OP_DIVIDE:
    return b == 0 ? value_error(ERR_DIV0) : value_checked(a / b);
  default:
    return formula_power(a, b);
  }
}

__attribute__((noinline)) static Value evaluate(const Calculator *calculator,
                                                const Instruction *step) {
  const Value *values = calculator->values;
  Value a = values[step->a], b = values[step->b];
  if (step->operation == OP_COPY) return a;
  if (step->operation == OP_IF) {
    Value truth = formula_truth(calculator, a);
    return value_is_number(truth) ? values[truth != 0 ? step->b : step->c] : truth;
  }
  bool is_comparison = step->operation >= OP_EQUAL;
  if (!is_comparison) {
    a = formula_number(calculator, a);
    b = formula_number(calculator, b);
  }
  if (value_is_error(a) || value_is_error(b)) return value_is_error(a) ? a : b;
  return is_comparison ? judge(step->operation, formula_order(calculator, a, b))
                       : compute(step->operation, a, b, step);
}

/* A cell with a formula is never empty. */
static inline Value settle(Value value, const Instruction *step) {
  return value_kind(value) == VALUE_EMPTY && step->is_last ? 0 : value;
}

/* Turns the arguments into what the signature asks for. Returns 0, or an error among them. */
static Value convert(const Call *call, const char *letter, Value *arguments) {
  const char *repeated = letter;
  for (uint32_t i = 0; i < call->count; i++, letter++) {
    if (*letter == '*') repeated = ++letter;
    if (*letter == '\0') letter = repeated;
    if (value_is_number(arguments[i])) continue;
    if (*letter == 'b') arguments[i] = formula_truth(call->calculator, arguments[i]);
    if (*letter == 'n') arguments[i] = formula_number(call->calculator, arguments[i]);
    if (value_is_error(arguments[i]) && strchr("nbt", *letter)) return arguments[i];
  }
  return 0;
}

__attribute__((noinline)) static Value call_function(Calculator *calculator,
                                                     const Instruction *step, Value *arguments) {
  uint32_t number = step->operation - OP_CALL;
  const Function *function = &formula_families[number / FAMILY_SIZE][number % FAMILY_SIZE];
  Call call = {calculator, arguments, calculator->operands + step->a, step->b, function->variant,
               step->c,    true};
  for (uint32_t i = 0; i < call.count; i++) {
    arguments[i] = calculator->values[call.places[i] & ~IS_REFERENCE];
    if (!value_is_number(arguments[i])) call.has_only_numbers = false;
  }
  Value error = call.has_only_numbers ? 0 : convert(&call, function->signature, arguments);
  return error != 0 ? error : settle(function->body(&call), step);
}

/* The usual cases of formula_power. `pow` would give 1 for 1 to the power of a NaN. */
static inline double power(double base, double exponent) {
  if (exponent == 2) return base * base;
  return base > 0 && base != 1 ? pow(base, exponent) : NAN;
}

static inline Value choose(Value truth, const Value *values, const Instruction *step) {
  if (value_bits(truth) == value_bits(value_boolean(true))) return values[step->b];
  return value_bits(truth) == value_bits(value_boolean(false)) ? values[step->c] : NAN;
}

static inline double take_shortcut(Operation operation, double a, double b,
                                   const Instruction *step) {
  if (isunordered(a, b)) return NAN;
  if (operation == OP_ROUND) return round_digits(a, b, (Rounding)step->c);
  return (operation == OP_MIN ? b < a : b > a) ? b : a;
}

#define A values[step->a]
#define B values[step->b]

void formula_execute(Calculator *calculator, Stretch stretch) {
  Value *values = calculator->values, arguments[MOST_ARGUMENTS];
  const Instruction *end = calculator->code + stretch.end;
  for (const Instruction *step = calculator->code + stretch.first; step < end; step++) {
    Value result;
    switch (step->operation) {
    case OP_COPY:
      result = A;
      break;
    case OP_ADD:
      result = add(A, B, step);
      break;
    case OP_SUBTRACT:
      result = add(A, -B, step);
      break;
    case OP_MULTIPLY:
      result = A * B;
      break;
    case OP_DIVIDE:
      result = A / B;
      break;
    case OP_POWER:
      result = power(A, B);
      break;
    case OP_IF:
      result = choose(A, values, step);
      break;
    case OP_EQUAL:
    case OP_UNEQUAL:
    case OP_LESS:
    case OP_AT_MOST:
    case OP_GREATER:
    case OP_AT_LEAST:
      values[step->to] = fabs(A - B) > fabs(A) * 1e-14 ? judge(step->operation, A < B ? -1 : 1)
                                                       : evaluate(calculator, step);
      continue;
    case OP_MIN:
    case OP_MAX:
    case OP_ROUND:
      result = take_shortcut(step->operation, A, B, step);
      if (isfinite(result)) values[step++->to] = result;
      continue;
    default:
      values[step->to] = call_function(calculator, step, arguments);
      continue;
    }
    values[step->to] = isfinite(result) ? result : settle(evaluate(calculator, step), step);
  }
}
