/* The generators that ink's runtimes start afresh for each use after SEED_RANDOM: in inkjs MINSTD
 * (Park and Miller), and in C# System.Random, which is Knuth's subtractive method. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { INK_LAGS = 55 };

typedef struct {
  bool is_csharp;
  int64_t state; /* MINSTD's, or how many numbers have been drawn */
  int32_t lags[INK_LAGS];
} InkGenerator;

void ink_start_generator(InkGenerator *generator, bool is_csharp, int64_t seed);

/* A number from 0 to 2^31 - 2. */
int64_t ink_generate(InkGenerator *generator);
