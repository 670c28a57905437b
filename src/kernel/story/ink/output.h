/* The text of a turn, kept as pieces because what comes later can still remove line ends: glue
 * joins lines, and a function's text loses the line ends and spaces around it. */
#pragma once

#include "kernel/story/ink/runner.h"

/* When this is false nobody will read the text, and none of the others need be called. */
static inline bool ink_wants_text(const InkRunner *runner) {
  return runner->renders || runner->open_strings > 0;
}

void ink_write(InkRunner *runner, InkValue text);

/* Adds a piece that is not text: glue, a tag's start or end, or a string's start. */
void ink_write_sign(InkRunner *runner, InkPieceKind kind);

/* Takes what was written since the string's start out of the text, leaving out tags. */
InkValue ink_close_string(InkRunner *runner);

/* Drops the blanks and line ends at the end of the text of the function that `frame` called. */
void ink_trim_function(InkRunner *runner, const InkCell *frame);
