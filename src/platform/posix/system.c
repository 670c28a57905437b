#include <math.h>
#include <sched.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "platform/platform.h"
#include "platform/posix/container.h"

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

/* Unlike SIG_IGN, this is not handed down to the programs that a script starts. */
static void ignore(int signal_number) {
  (void)signal_number;
}

void platform_start(void (*on_interrupt)(void)) {
  notify = on_interrupt;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up, .sa_flags = SA_RESTART}, NULL);
  /* Without SA_RESTART, so that waiting for a key or a worker ends too. */
  sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt}, NULL);
  /* A file past its quota, or a closed pipe, is then an ordinary failed write. */
  signal(SIGXFSZ, ignore);
  signal(SIGPIPE, ignore);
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
  int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return (int)fmin(cores, ceil(container_limits("").cores));
}

size_t platform_memory_bytes(void) {
  struct rlimit process = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &process);
  double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  return (size_t)fmin(fmin(machine, container_limits("").bytes) / 2, (double)process.rlim_cur);
}

const char *platform_own_window(void) {
  return NULL;
}
