#include "host/keyboard.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "bind/bind.h"

static char buffer[1 << 12];
static size_t start, end;

/* Returns 0 if it timed out, and otherwise a count of bytes or a KEYBOARD_ code. */
static ssize_t fill(int milliseconds) {
  memmove(buffer, buffer + start, end - start);
  end -= start;
  start = 0;
  int ready = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds);
  if (ready <= 0) return ready == 0 ? 0 : KEYBOARD_WOKEN;
  ssize_t count = read(STDIN_FILENO, buffer + end, sizeof buffer - end);
  if (count <= 0) return KEYBOARD_END;
  end += (size_t)count;
  return count;
}

int keyboard_take(void) {
  ssize_t filled = start < end || bind_interrupted ? 0 : fill(-1);
  if (bind_interrupted) return KEYBOARD_INTERRUPTED;
  return filled < 0 ? (int)filled : (unsigned char)buffer[start++];
}

const char *keyboard_peek(size_t *length) {
  if (end - start < sizeof buffer / 2) fill(0);
  *length = end - start;
  return buffer + start;
}

void keyboard_discard(void) {
  do start = end = 0;
  while (fill(0) > 0);
}
