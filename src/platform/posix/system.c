#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "platform/platform.h"

enum { GRACE_MICROSECONDS = 300000 };

volatile sig_atomic_t platform_interrupted;
static void (*notify)(void);

static void give_up(int signal_number) {
  (void)signal_number;
  static const char message[] = "\ninterrupted inside a call that cannot be stopped\n";
  if (!platform_interrupted) return;
  ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
  (void)written;
  _exit(EXIT_INTERRUPTED);
}

/* A second Ctrl-C waits a moment, so that an impatient double press does not end a session. */
static void interrupt(int signal_number) {
  (void)signal_number;
  ualarm(platform_interrupted ? GRACE_MICROSECONDS : 0, 0);
  platform_interrupted = true;
  notify();
}

void platform_start(void (*on_interrupt)(void)) {
  notify = on_interrupt;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up, .sa_flags = SA_RESTART}, NULL);
  /* Without SA_RESTART, so that waiting for a key or a worker ends too. */
  sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt}, NULL);
  signal(SIGXFSZ, SIG_IGN); /* a file past its quota is then an ordinary failed write */
}

double platform_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void platform_sleep(double seconds) {
  time_t whole = (time_t)seconds;
  nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

int platform_cores(void) {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static size_t available_bytes(void) {
  size_t machine = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  char limit[32] = "";
  FILE *file = fopen("/sys/fs/cgroup/memory.max", "r");
  if (!file) return machine;
  size_t container = fgets(limit, sizeof limit, file) ? strtoull(limit, NULL, 10) : 0;
  fclose(file);
  return container > 0 && container < machine ? container : machine;
}

size_t platform_memory_bytes(void) {
  struct rlimit system = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &system);
  size_t half = available_bytes() / 2;
  return system.rlim_cur < half ? system.rlim_cur : half;
}
