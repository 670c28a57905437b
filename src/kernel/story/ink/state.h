/* A runner's state as a few bytes, equal for any two plays whose futures are the same. */
#pragma once

#include "kernel/story/ink/liveness.h"
#include "kernel/story/ink/runner.h"

enum { INK_STATE_BYTES = 8 << 20 };

/* Adds to `live` the slots that the story may still read from where the runner has halted. */
void ink_find_live(const InkRunner *runner, const InkLiveness *liveness, uint64_t *live);

/* Writes the state of a runner that has not ended, with only the slots in `live` or, if that is
 * NULL, whole, into INK_STATE_BYTES at `bytes`. Returns their number, or 0 if they do not fit. Text
 * that no string is gathering is lost, and so is the text of choices. */
size_t ink_save(InkRunner *runner, const uint64_t *live, uint8_t *bytes);

/* `bytes` must come from ink_save on the same program. Slots that it dropped are as at the start.
 */
void ink_restore(InkRunner *runner, const uint8_t *bytes);
