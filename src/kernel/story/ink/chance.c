#include "kernel/story/ink/chance.h"

#include <math.h>
#include <string.h>

#include "kernel/story/ink/list.h"
#include "kernel/story/ink/seeded.h"
#include "kernel/story/ink/value.h"

static void start_generator(InkRunner *runner, InkGenerator *generator, int64_t offset) {
  ink_start_generator(generator, runner->program->is_csharp, runner->seed + offset);
  if (generator->is_csharp) ink_spend(runner, 4 * sizeof generator->lags);
}

uint32_t ink_draw(InkRunner *runner, uint32_t count) {
  uint32_t option = count == 1 ? 0 : runner->drawn;
  runner->drawn = INK_NONE;
  if (option < count) return option;
  if (runner->halt == INK_RUNNING) {
    runner->halt = INK_AT_CHANCE;
    runner->option_count = count;
    runner->address--;
  }
  return INK_NONE;
}

static uint32_t roll(InkRunner *runner, uint32_t count) {
  if (!runner->is_seeded) return ink_draw(runner, count);
  InkGenerator generator;
  start_generator(runner, &generator, runner->last_random);
  runner->last_random = ink_generate(&generator);
  return (uint32_t)(runner->last_random % count);
}

void ink_random(InkRunner *runner) {
  InkValue high = ink_pop(runner), low = ink_pop(runner);
  double count = low.type == INK_INT && high.type == INK_INT ? high.number - low.number + 1 : 0;
  if (count < 1 || count > INK_NONE) {
    ink_stop(runner, INK_FAULTED, "RANDOM needs two whole numbers, the lower first");
    return;
  }
  uint32_t option = roll(runner, (uint32_t)count);
  if (option == INK_NONE)
    runner->value_count += 2;
  else
    ink_push(runner, ink_int(low.number + option));
}

void ink_list_random(InkRunner *runner) {
  InkValue list = ink_pop(runner);
  if (list.type != INK_LIST) {
    ink_stop(runner, INK_FAULTED, "LIST_RANDOM needs a list");
    return;
  }
  uint32_t count = ink_list_count(runner, list), option = count > 0 ? roll(runner, count) : 0;
  ink_push(runner, option == INK_NONE ? list : ink_list_pick(runner, list, option));
}

void ink_pick(InkRunner *runner, uint32_t first, uint32_t last_option) {
  InkValue wanted = ink_pop(runner);
  bool is_given = wanted.type == INK_INT && wanted.number >= 0 && wanted.number <= last_option;
  uint32_t option = is_given ? (uint32_t)wanted.number : ink_draw(runner, last_option + 1);
  ink_push(runner, option == INK_NONE ? wanted : runner->program->constants[first + option]);
}

/* Deals the line at `option` among those not yet dealt. */
static uint32_t deal(InkRunner *runner, const InkShuffle *shuffle, uint32_t option) {
  uint32_t *dealt = runner->counters + shuffle->dealt, line = 0;
  for (; line + 1 < shuffle->size; line++)
    if (!(dealt[line / 32] >> line % 32 & 1) && option-- == 0) break;
  ink_set_counter(runner, shuffle->dealt + line / 32, dealt[line / 32] | (uint32_t)1 << line % 32);
  runner->work_left -= line;
  return line;
}

static void gather_up(InkRunner *runner, const InkShuffle *shuffle) {
  memset(runner->counters + shuffle->dealt, 0, ink_shuffle_counters(shuffle) * sizeof(uint32_t));
}

static uint32_t deal_seeded(InkRunner *runner, const InkShuffle *shuffle, uint32_t visits) {
  InkGenerator generator;
  start_generator(runner, &generator, (int64_t)shuffle->salt + visits / shuffle->size);
  uint32_t line = 0;
  gather_up(runner, shuffle);
  for (uint32_t turn = 0; turn <= visits % shuffle->size && runner->work_left > 0; turn++)
    line = deal(runner, shuffle, (uint32_t)(ink_generate(&generator) % (shuffle->size - turn)));
  gather_up(runner, shuffle);
  return line;
}

static uint32_t deal_drawn(InkRunner *runner, const InkShuffle *shuffle) {
  uint32_t left = shuffle->size;
  for (uint32_t word = 0; word < ink_shuffle_counters(shuffle); word++, runner->work_left--)
    left -= __builtin_popcount(runner->counters[shuffle->dealt + word]);
  uint32_t option = ink_draw(runner, left > 0 ? left : 1);
  if (option == INK_NONE) return INK_NONE;
  uint32_t line = deal(runner, shuffle, option);
  if (left == 1) gather_up(runner, shuffle);
  return line;
}

void ink_shuffle(InkRunner *runner, const InkShuffle *shuffle) {
  InkValue visits = ink_pop(runner);
  if (visits.type != INK_INT || visits.number < 0 || visits.number > INK_NONE) {
    ink_stop(runner, INK_FAULTED, "a shuffle has no count of its visits");
    return;
  }
  uint32_t line = runner->is_seeded ? deal_seeded(runner, shuffle, (uint32_t)visits.number)
                                    : deal_drawn(runner, shuffle);
  ink_push(runner, line == INK_NONE ? visits : ink_int(line));
}

void ink_seed_random(InkRunner *runner) {
  InkValue seed = ink_pop(runner);
  if (seed.type != INK_INT) {
    ink_stop(runner, INK_FAULTED, "SEED_RANDOM needs a whole number");
    return;
  }
  runner->is_seeded = true;
  runner->seed = (int64_t)fmod(seed.number, 0x1p53);
  runner->last_random = 0;
  ink_push(runner, (InkValue){.type = INK_VOID});
}
