#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/platform.h"

bool terminal_size(int stream, int *columns, int *rows) {
  struct winsize size = {0};
  if (!isatty(stream)) return false;
  ioctl(stream, TIOCGWINSZ, &size);
  *columns = size.ws_col > 0 ? size.ws_col : 80;
  *rows = size.ws_row > 0 ? size.ws_row : 24;
  return true;
}

bool terminal_is_piped(void) {
  struct stat output = {0};
  fstat(STDOUT_FILENO, &output);
  return S_ISFIFO(output.st_mode) || S_ISSOCK(output.st_mode);
}

int terminal_read(char *bytes, int size, bool may_wait) {
  int ready = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, may_wait ? -1 : 0);
  if (ready <= 0) return ready == 0 ? 0 : KEYBOARD_WOKEN;
  ssize_t count = read(STDIN_FILENO, bytes, (size_t)size);
  return count > 0 ? (int)count : KEYBOARD_END;
}
