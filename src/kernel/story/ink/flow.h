/* Where the story goes next: diverts and the visits that they count, choices, and stopping. */
#pragma once

#include "kernel/story/ink/runner.h"

void ink_visit(InkRunner *runner, const InkContainer *container);

/* Diverts to a place. With INK_NONE, does nothing. */
void ink_divert(InkRunner *runner, uint32_t place);

/* The place of a divert target, or INK_NONE after halting because the value is none. */
uint32_t ink_place_of(InkRunner *runner, InkValue value);

/* Offers a choice, if its condition holds and it is not used up. */
void ink_offer(InkRunner *runner, uint32_t choice, uint32_t from);

/* Continues with the offer at `position`, and withdraws all offers. */
void ink_follow(InkRunner *runner, uint32_t position);

/* The thread has no more to do. Returns whether another thread or a choice can carry on. */
bool ink_finish_thread(InkRunner *runner);

/* Ends the play, or the visit if the game starts another entry. */
void ink_end(InkRunner *runner, uint32_t outcome);
