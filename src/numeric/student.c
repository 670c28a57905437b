#include "numeric/student.h"

#include <math.h>

static const double USUAL_REACH = 1.959963984540054, PI = 3.141592653589793;

/* Newton's method on the logarithm of the tails, which is concave, from above. */
double normal_reach(double confidence) {
  if (confidence == USUAL_CONFIDENCE) return USUAL_REACH;
  double risk = 1 - confidence, z = sqrt(-2 * log(risk));
  for (int step = 0; step < 6; step++) {
    double tails = erfc(z / sqrt(2));
    z += log(tails / risk) * tails / (sqrt(2 / PI) * exp(-z * z / 2));
  }
  return z;
}

/* Cornish and Fisher's, of t around the normal's z. */
static double expansion(double z, double v) {
  double z2 = z * z;
  return z * (1 + (z2 + 1) / (4 * v) + ((5 * z2 + 16) * z2 + 3) / (96 * v * v) +
              (((3 * z2 + 19) * z2 + 17) * z2 - 15) / (384 * v * v * v));
}

/* The chance that t lies within sqrt(v) tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4. */
static double chance_within(double angle, int v) {
  double cosine = cos(angle), term = v % 2 ? cosine : 1, sum = 0;
  for (int power = v % 2; power <= v - 2; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return v % 2 ? 2 / PI * (angle + sin(angle) * sum) : sin(angle) * sum;
}

static double t_by_bisection(int v, double confidence) {
  double low = 0, high = PI / 2;
  for (int step = 0; step < 52; step++) {
    double middle = (low + high) / 2;
    *(chance_within(middle, v) < confidence ? &low : &high) = middle;
  }
  return sqrt(v) * tan(low);
}

double student_t(double degrees_of_freedom, double confidence) {
  static const double usual[] = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060};
  double v = degrees_of_freedom;
  if (v < 1) return NAN;
  if (confidence == USUAL_CONFIDENCE && v <= 8) return usual[(int)v - 1];
  if (confidence != USUAL_CONFIDENCE && v <= 100) return t_by_bisection((int)v, confidence);
  return expansion(normal_reach(confidence), v);
}
