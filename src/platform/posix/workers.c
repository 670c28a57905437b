/* Workers are forked, and each writes to a pipe of its own. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/platform.h"

enum { PIPE_BYTES = 1 << 20 };

typedef struct {
  pid_t process;
  int pipe;
  const char *ending; /* once it has been waited for */
} Worker;

struct Workers {
  int count;
  Worker each[MOST_WORKERS];
};

static int to_parent = -1;

static _Noreturn void serve(const WorkerPlan *plan, int worker, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  if (plan->is_silent) {
    signal(SIGINT, SIG_IGN);
    int printed = memfd_create("printed", 0);
    dup2(printed, STDOUT_FILENO);
    dup2(printed, STDERR_FILENO);
  }
  plan->run(plan->context, worker);
  fflush(NULL);
  _exit(0);
}

static bool add_worker(Workers *workers, const WorkerPlan *plan) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return false;
  fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
  pid_t parent = getpid(), process = fork();
  if (process == 0) {
    to_parent = ends[1];
    serve(plan, workers->count, parent);
  }
  close(ends[1]);
  workers->each[workers->count++] = (Worker){process, ends[0], process < 0 ? "not started" : NULL};
  return process > 0;
}

double workers_start_seconds(void) {
  return 0.002;
}

Workers *workers_start(const WorkerPlan *plan, const char **why_not) {
  Workers *workers = calloc(1, sizeof *workers);
  fflush(NULL); /* or each worker would print it again */
  bool has_started = workers != NULL;
  while (has_started && workers->count < plan->count) has_started = add_worker(workers, plan);
  if (has_started) return workers;
  *why_not = strerror(errno);
  if (workers) workers_stop(workers);
  return NULL;
}

size_t workers_receive(Workers *workers, int worker, void *bytes, size_t size, double seconds) {
  struct pollfd pipe = {.fd = workers->each[worker].pipe, .events = POLLIN};
  ssize_t count = poll(&pipe, 1, (int)(1000 * seconds)) > 0 ? read(pipe.fd, bytes, size) : 0;
  return count > 0 ? (size_t)count : 0;
}

const char *workers_ending(Workers *workers, int worker) {
  Worker *one = &workers->each[worker];
  int status = 0;
  if (!one->ending && waitpid(one->process, &status, WNOHANG) != 0)
    one->ending = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the model ended it";
  return one->ending;
}

static void signal_all(const Workers *workers, int signal_number) {
  for (int i = 0; i < workers->count; i++)
    if (!workers->each[i].ending) kill(workers->each[i].process, signal_number);
}

void workers_interrupt(Workers *workers) {
  signal_all(workers, SIGINT);
}

void workers_stop(Workers *workers) {
  signal_all(workers, SIGKILL);
  for (const Worker *one = workers->each; one < workers->each + workers->count; one++) {
    close(one->pipe);
    while (!one->ending && waitpid(one->process, NULL, 0) < 0 && errno == EINTR) {
    }
  }
  free(workers);
}

void worker_send(const void *bytes, size_t size) {
  for (size_t sent = 0; sent < size;) {
    ssize_t count = write(to_parent, (const char *)bytes + sent, size - sent);
    if (count < 0 && errno != EINTR) _exit(1);
    if (count > 0) sent += (size_t)count;
  }
}

bool worker_has_printed(void) {
  fflush(NULL);
  return lseek(STDOUT_FILENO, 0, SEEK_CUR) != 0;
}
