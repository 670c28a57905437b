/* How often good players pick each option of a fair game: the mix that no option beats. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `leads[a * count + b]` is how far option a is ahead when it meets b, and minus b's lead over a.
 * Of several such mixes it gives the most even: the one with the least sum of squares. If a lead is
 * NaN, so is the mix. Returns false if memory runs out. */
bool equilibrium_mix(const double *leads, size_t count, double *mix);
