/* Counting, distributions and random numbers. */
#include "kernel/formula/functions.h"

enum { LARGEST_FACTORIAL = 170, MOST_TERMS = 10000000 };

/* Infinite as soon as it overflows, which is within about a thousand steps. */
static double combinations(double total, double chosen) {
  double count = 1;
  chosen = fmin(chosen, total - chosen);
  for (int i = 1; i <= chosen && isfinite(count); i++) count = count * (total - chosen + i) / i;
  return round(count);
}

static Value combin(const Call *call) {
  double total = trunc(call->arguments[0]), chosen = trunc(call->arguments[1]);
  return chosen < 0 || total < chosen ? value_error(ERR_NUM)
                                      : value_checked(combinations(total, chosen));
}

static Value factorial(const Call *call) {
  double number = call->arguments[0], product = 1;
  if (number < 0 || number >= LARGEST_FACTORIAL + 1) return value_error(ERR_NUM);
  for (int factor = 2; factor <= number; factor++) product *= factor;
  return product;
}

/* A product of many factors, which would leave a double's range on the way. */
typedef struct {
  double fraction, twos;
} Wide;

static Wide times(Wide product, double factor) {
  int twos = 0;
  double fraction = frexp(product.fraction * factor, &twos);
  return (Wide){fraction, product.twos + twos};
}

static Wide wide_power(double base, double exponent) {
  double plain = pow(base, exponent), twos = exponent * log2(base);
  return plain > 1e-300 ? (Wide){plain, 0} : (Wide){exp2(twos - floor(twos)), floor(twos)};
}

static double narrow(Wide product) {
  return product.twos < -2000 ? 0 : ldexp(product.fraction, (int)product.twos);
}

static Value binomial(const Call *call) {
  double hits = trunc(call->arguments[0]), tries = trunc(call->arguments[1]);
  double chance = call->arguments[2];
  bool is_cumulative = call->arguments[3] != 0;
  if (hits < 0 || hits > tries || chance < 0 || chance > 1 || hits > MOST_TERMS)
    return value_error(ERR_NUM);
  if (chance == 1) return hits == tries;
  Wide term = wide_power(1 - chance, tries);
  double sum = narrow(term);
  for (int i = 1; i <= hits; i++) {
    term = times(term, (tries - i + 1) / i * (chance / (1 - chance)));
    sum += narrow(term);
  }
  return value_checked(is_cumulative ? fmin(sum, 1) : narrow(term));
}

static Value poisson(const Call *call) {
  double hits = trunc(call->arguments[0]), mean = call->arguments[1];
  if (hits < 0 || mean < 0 || hits > MOST_TERMS) return value_error(ERR_NUM);
  Wide term = mean < 600 ? (Wide){exp(-mean), 0} : wide_power(exp(-1), mean);
  double sum = narrow(term);
  for (int i = 1; i <= hits; i++) sum += narrow(term = times(term, mean / i));
  return value_checked(call->arguments[2] != 0 ? fmin(sum, 1) : narrow(term));
}

static Value hypergeometric(const Call *call) {
  double hits = trunc(call->arguments[0]), drawn = trunc(call->arguments[1]);
  double good = trunc(call->arguments[2]), total = trunc(call->arguments[3]), ways = 0;
  if (hits < 0 || hits > drawn || drawn > total || good < 0 || good > total || hits > MOST_TERMS)
    return value_error(ERR_NUM);
  for (int i = call_optional(call, 4, 0) != 0 ? 0 : (int)hits;
       i <= hits && i <= good && isfinite(ways); i++)
    if (drawn - i <= total - good)
      ways += combinations(good, i) * combinations(total - good, drawn - i);
  double all = combinations(total, drawn);
  return isfinite(all) ? value_checked(ways / all) : value_error(ERR_NUM);
}

static double normal_below(double z) {
  return erfc(-z / sqrt(2)) / 2;
}
static double normal_density(double z) {
  return exp(-z * z / 2) / 2.5066282746310002;
}

static Value standard_normal(const Call *call) {
  return (call_optional(call, 1, 1) != 0 ? normal_below : normal_density)(call->arguments[0]);
}

static Value normal(const Call *call) {
  double spread = call->arguments[2], z = (call->arguments[0] - call->arguments[1]) / spread;
  if (spread <= 0) return value_error(ERR_NUM);
  return value_checked(call->arguments[3] != 0 ? normal_below(z) : normal_density(z) / spread);
}

/* Newton's method on the logarithm of the lower tail, which is concave, so it cannot overshoot. */
static Value inverse_normal(const Call *call) {
  double share = call->arguments[0], spread = call_optional(call, 2, 1);
  if (share <= 0 || share >= 1 || spread <= 0) return value_error(ERR_NUM);
  double tail = fmin(share, 1 - share), z = -sqrt(-2 * log(2 * tail));
  for (int i = 0; i < 8; i++)
    z -= log(normal_below(z) / tail) * normal_below(z) / normal_density(z);
  return value_checked(call_optional(call, 1, 0) + spread * (share > 0.5 ? -z : z));
}

static Value uniform(const Call *call) {
  return rng_float(&call->calculator->rng);
}

static Value between(const Call *call) {
  double low = ceil(call->arguments[0]), high = fmax(floor(call->arguments[1]), low);
  if (call->arguments[0] > call->arguments[1] || fmax(-low, high) > 0x1p53)
    return value_error(ERR_NUM);
  return (double)rng_int(&call->calculator->rng, (int64_t)low, (int64_t)high);
}

const Function formula_probability[] = {
    {"COMBIN", "nn", 2, .body = combin},
    {"FACT", "n", 1, .body = factorial},
    {"BINOM.DIST", "nnnb", 4, .body = binomial},
    {"BINOMDIST", "nnnb", 4, .body = binomial},
    {"POISSON.DIST", "nnb", 3, .body = poisson},
    {"POISSON", "nnb", 3, .body = poisson},
    {"HYPGEOM.DIST", "nnnnb", 5, .body = hypergeometric},
    {"HYPGEOMDIST", "nnnn", 4, .body = hypergeometric},
    {"NORM.S.DIST", "nb", 2, .body = standard_normal},
    {"NORMSDIST", "n", 1, .body = standard_normal},
    {"NORM.DIST", "nnnb", 4, .body = normal},
    {"NORMDIST", "nnnb", 4, .body = normal},
    {"NORM.INV", "nnn", 3, .body = inverse_normal},
    {"NORMINV", "nnn", 3, .body = inverse_normal},
    {"NORM.S.INV", "n", 1, .body = inverse_normal},
    {"NORMSINV", "n", 1, .body = inverse_normal},
    {"RAND", "", 0, uniform, .gives = GIVES_CHANCE},
    {"RANDBETWEEN", "nn", 2, between, .gives = GIVES_CHANCE},
    {0},
};
