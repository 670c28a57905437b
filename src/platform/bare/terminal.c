#include "platform/platform.h"

bool terminal_size(int stream, int *columns, int *rows) {
  (void)stream, (void)columns, (void)rows;
  return false;
}

bool terminal_is_piped(void) {
  return false;
}

int terminal_read(char *bytes, int size, bool may_wait) {
  (void)size;
  if (!may_wait) return 0;
  return fread(bytes, 1, 1, stdin) == 1 ? 1 : KEYBOARD_END;
}
