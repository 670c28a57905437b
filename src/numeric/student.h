/* How many standard errors an interval reaches to each side. */
#pragma once

#define USUAL_CONFIDENCE 0.95

/* The point that a normal deviate stays within, to either side, with this chance. */
double normal_reach(double confidence);

/* The same for Student's t, to three decimals. */
double student_t(double degrees_of_freedom, double confidence);
