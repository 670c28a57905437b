#include <string.h>

#include "platform/platform.h"

static char buffer[1 << 12];
static int start, end;

static int fill(bool may_wait) {
  memmove(buffer, buffer + start, (size_t)(end - start));
  end -= start;
  start = 0;
  int count = terminal_read(buffer + end, (int)sizeof buffer - end, may_wait);
  if (count > 0) end += count;
  return count;
}

int keyboard_take(void) {
  int filled = start < end || platform_interrupted ? 0 : fill(true);
  if (platform_interrupted) return KEYBOARD_INTERRUPTED;
  return filled < 0 ? filled : (unsigned char)buffer[start++];
}

const char *keyboard_peek(size_t *length) {
  if (end - start < (int)sizeof buffer / 2) fill(false);
  *length = (size_t)(end - start);
  return buffer + start;
}

void keyboard_discard(void) {
  do start = end = 0;
  while (fill(false) > 0);
}
