/* RANDOM, LIST_RANDOM and shuffles. Each stops the runner for a draw, and is run again with the
 * option drawn. After SEED_RANDOM they never stop: the story is then as fixed as it is in a game.
 */
#pragma once

#include "kernel/story/ink/runner.h"

/* The option drawn among `count`, or INK_NONE after halting to ask for it. The instruction must
 * then leave the runner as it found it. */
uint32_t ink_draw(InkRunner *runner, uint32_t count);

/* Pops an option and pushes that constant, counted from `first`. Chance picks if there is no such
 * option. It stands for the game, so SEED_RANDOM does not fix it. */
void ink_pick(InkRunner *runner, uint32_t first, uint32_t last_option);

void ink_random(InkRunner *runner);
void ink_list_random(InkRunner *runner);
void ink_shuffle(InkRunner *runner, const InkShuffle *shuffle);
void ink_seed_random(InkRunner *runner);
