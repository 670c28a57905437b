#include <time.h>

#include "platform/platform.h"

volatile sig_atomic_t platform_interrupted;

void platform_start(void (*on_interrupt)(void)) {
  (void)on_interrupt; /* Ctrl-C simply ends the process */
}

double platform_now(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

void platform_sleep(double seconds) {
  for (double end = platform_now() + seconds; platform_now() < end;) {
  }
}

int platform_cores(void) {
  return 1;
}

size_t platform_memory_bytes(void) {
  return (size_t)1 << 30;
}

const char *platform_own_window(void) {
  return NULL;
}
