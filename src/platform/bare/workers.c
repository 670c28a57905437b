/* There are none, so only the first two of these are ever called. */
#include <math.h>

#include "platform/platform.h"

double workers_start_seconds(void) {
  return INFINITY;
}

Workers *workers_start(const WorkerPlan *plan, const char **why_not) {
  (void)plan;
  *why_not = "there are no other processes here";
  return NULL;
}

size_t workers_receive(Workers *workers, int worker, void *bytes, size_t size, double seconds) {
  (void)workers, (void)worker, (void)bytes, (void)size, (void)seconds;
  return 0;
}

const char *workers_ending(Workers *workers, int worker) {
  (void)workers, (void)worker;
  return NULL;
}

void workers_interrupt(Workers *workers) {
  (void)workers;
}

void workers_stop(Workers *workers) {
  (void)workers;
}

void worker_send(const void *bytes, size_t size) {
  (void)bytes, (void)size;
}

bool worker_has_printed(void) {
  return false;
}
