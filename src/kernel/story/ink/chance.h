/* RANDOM, LIST_RANDOM and shuffles. Each stops the runner for a draw, and is run again with the
 * option drawn. After SEED_RANDOM they never stop: the story is then as fixed as it is in a game.
 */
#pragma once

#include "kernel/story/ink/runner.h"

/* The option drawn among `count`, or INK_NONE after halting to ask for it. The instruction must
 * then leave the runner as it found it. */
uint32_t ink_draw(InkRunner *runner, uint32_t count);

void ink_random(InkRunner *runner);
void ink_list_random(InkRunner *runner);
void ink_shuffle(InkRunner *runner, const InkShuffle *shuffle);
void ink_seed_random(InkRunner *runner);
