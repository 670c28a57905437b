/* Nothing counts as a terminal here, so the prompt reads plain lines and never calls these. */
#include "platform/platform.h"

const char *editor_read(const LineRequest *request) {
  (void)request;
  return NULL;
}

int32_t editor_key(void) {
  return KEYBOARD_END;
}

void editor_remember(const char *line) {
  (void)line;
}
