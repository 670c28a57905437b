/* Standard input for the REPL. It keeps its own buffer, so that the REPL can see whether more of a
 * paste is waiting before it runs a line. */
#pragma once

#include <stddef.h>

enum {
  KEYBOARD_END = -1,
  KEYBOARD_INTERRUPTED = -2, /* Ctrl-C */
  KEYBOARD_WOKEN = -3,       /* some other signal */
};

/* Waits for the next byte. */
int keyboard_take(void);

/* What has arrived and has not been taken. Never waits. */
const char *keyboard_peek(size_t *length);

/* Throws away what has arrived. */
void keyboard_discard(void);
