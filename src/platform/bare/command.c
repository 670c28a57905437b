#include "platform/platform.h"

char *command_find(const char *name) {
  (void)name;
  return NULL;
}

char *command_run(const char *const *words, bool *has_succeeded) {
  (void)words;
  *has_succeeded = false;
  return NULL;
}
