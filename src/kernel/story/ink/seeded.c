#include "kernel/story/ink/seeded.h"

#include <stdlib.h>

enum { MODULUS = 2147483647, MULTIPLIER = 48271, GOLDEN = 161803398 };

static int32_t subtract(int32_t x, int32_t y) {
  int32_t difference = (int32_t)((uint32_t)x - (uint32_t)y);
  return difference < 0 ? difference + MODULUS : difference;
}

static void fill_lags(int32_t *lags, int32_t seed) {
  int32_t earlier = GOLDEN - (seed == INT32_MIN ? MODULUS : abs(seed)), later = 1;
  lags[INK_LAGS - 1] = earlier;
  for (int turn = 1; turn < INK_LAGS; turn++) {
    int32_t next = subtract(earlier, later);
    lags[21 * turn % INK_LAGS - 1] = earlier = later;
    later = next;
  }
  for (int turn = 0; turn < 4 * INK_LAGS; turn++)
    lags[turn % INK_LAGS] = subtract(lags[turn % INK_LAGS], lags[(turn + 31) % INK_LAGS]);
}

void ink_start_generator(InkGenerator *generator, bool is_csharp, int64_t seed) {
  generator->is_csharp = is_csharp;
  generator->state = is_csharp ? 0 : seed % MODULUS;
  if (is_csharp)
    fill_lags(generator->lags, (int32_t)(uint32_t)seed);
  else if (generator->state <= 0)
    generator->state += MODULUS - 1;
}

int64_t ink_generate(InkGenerator *generator) {
  if (!generator->is_csharp) return generator->state = generator->state * MULTIPLIER % MODULUS;
  int32_t *lags = generator->lags;
  int64_t at = generator->state++ % INK_LAGS;
  int32_t number = subtract(lags[at], lags[(at + 21) % INK_LAGS]);
  return lags[at] = number - (number == MODULUS);
}
