/* A worker is this program, started again with a snapshot of the heap (see heap.c) and a pipe. */
#include <glib.h>
#include <io.h>
#include <stdlib.h>

#include "platform/windows/shared.h"

/* A worker's command line holds its number, and the addresses and handles that it needs. */
#define WORKER_LINE "sandbox --be-worker %d %d %p %p %p %p"

enum { PIPE_BYTES = 1 << 20, MOST_DESCRIPTORS = 512 };

typedef struct {
  HANDLE process, pipe;
} Worker;

struct Workers {
  HANDLE job; /* closing it ends them all, even if this process is killed */
  HANDLE arrival;
  int count;
  Worker each[MOST_WORKERS];
};

static HANDLE to_parent;
static int inherited_descriptors;

static void ignore_misuse(const wchar_t *test, const wchar_t *function, const wchar_t *file,
                          unsigned line, uintptr_t reserved) {
  (void)test, (void)function, (void)file, (void)line, (void)reserved;
}

static int count_descriptors(void) {
  _set_invalid_parameter_handler(ignore_misuse); /* such as asking about one that is closed */
  int count = 0;
  for (int descriptor = 3; descriptor < MOST_DESCRIPTORS; descriptor++)
    count += _get_osfhandle(descriptor) != -1;
  return count;
}

static bool silence(void) {
  SetConsoleCtrlHandler(NULL, TRUE);
  FILE *printed = tmpfile();
  return printed && _dup2(_fileno(printed), 1) == 0 && _dup2(_fileno(printed), 2) == 0;
}

void worker_take_over(void) {
  inherited_descriptors = count_descriptors();
  int worker = 0, is_silent = 0;
  void *run = NULL, *context = NULL, *snapshot = NULL;
  if (sscanf(GetCommandLineA(), WORKER_LINE, &worker, &is_silent, &run, &context, &snapshot,
             &to_parent) != 6)
    return;
  if (!heap_restore(snapshot) || (is_silent && !silence())) _exit(EXIT_FAILURE);
  CloseHandle(snapshot);
  worker_send("", 1); /* it is ready */
  ((void (*)(void *, int))run)(context, worker);
  fflush(NULL);
  _exit(EXIT_SUCCESS);
}

/* Only a named pipe can be read with a time limit. Returns the end to write to. */
static HANDLE open_pipe(Worker *worker) {
  g_autofree char *name =
      g_strdup_printf("\\\\.\\pipe\\sandbox-%lu-%p", GetCurrentProcessId(), (void *)worker);
  DWORD mode = PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
  worker->pipe =
      CreateNamedPipeA(name, mode, PIPE_REJECT_REMOTE_CLIENTS, 1, 0, PIPE_BYTES, 0, NULL);
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
  return CreateFileA(name, GENERIC_WRITE, 0, &inherited, OPEN_EXISTING, 0, NULL);
}

static bool add_worker(Workers *workers, const WorkerPlan *plan, HANDLE snapshot) {
  Worker *worker = &workers->each[workers->count];
  HANDLE pipe = open_pipe(worker);
  g_autofree char *line = g_strdup_printf(WORKER_LINE, workers->count++, plan->is_silent,
                                          (void *)plan->run, plan->context, snapshot, pipe);
  if (pipe == INVALID_HANDLE_VALUE) return false;
  PROCESS_INFORMATION started = {0};
  bool has_started = CreateProcessA(program_path(), line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL,
                                    NULL, &(STARTUPINFOA){.cb = sizeof(STARTUPINFOA)}, &started);
  CloseHandle(pipe);
  if (!has_started) return false;
  worker->process = started.hProcess;
  AssignProcessToJobObject(workers->job, started.hProcess);
  ResumeThread(started.hThread);
  CloseHandle(started.hThread);
  return true;
}

static bool becomes_ready(Workers *workers, int worker) {
  for (bool has_ended = false; !has_ended;) {
    has_ended = workers_ending(workers, worker) != NULL;
    if (workers_receive(workers, worker, &(char){0}, 1, 1) == 1) return true;
  }
  return false;
}

static Workers *new_workers(void) {
  Workers *workers = g_new0(Workers, 1);
  workers->arrival = CreateEventA(NULL, TRUE, FALSE, NULL);
  workers->job = CreateJobObjectA(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                     JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                     JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
  SetInformationJobObject(workers->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return workers;
}

double workers_start_seconds(void) {
  return 0.03;
}

Workers *workers_start(const WorkerPlan *plan, const char **why_not) {
  plan->drop_garbage(plan->context);
  *why_not = "the script holds a file open, which another process could not use; close it first";
  if (count_descriptors() > inherited_descriptors) return NULL;
  *why_not = "there is no memory for a copy of the script";
  HANDLE snapshot = heap_snapshot();
  if (!snapshot) return NULL;

  fflush(NULL);
  Workers *workers = new_workers();
  bool has_started = true;
  while (has_started && workers->count < plan->count)
    has_started = add_worker(workers, plan, snapshot);
  CloseHandle(snapshot);
  for (int i = 0; has_started && i < plan->count; i++) has_started = becomes_ready(workers, i);
  if (has_started) return workers;
  *why_not = "Windows did not let the program start a copy of itself";
  workers_stop(workers);
  return NULL;
}

size_t workers_receive(Workers *workers, int worker, void *bytes, size_t size, double seconds) {
  HANDLE pipe = workers->each[worker].pipe;
  OVERLAPPED reading = {.hEvent = workers->arrival};
  if (!ReadFile(pipe, bytes, MIN(size, PIPE_BYTES), NULL, &reading)) {
    if (GetLastError() != ERROR_IO_PENDING) return 0;
    HANDLE events[] = {workers->arrival, interrupt_event};
    if (WaitForMultipleObjects(2, events, FALSE, (DWORD)(1000 * seconds)) != WAIT_OBJECT_0)
      CancelIo(pipe);
  }
  DWORD count = 0;
  GetOverlappedResult(pipe, &reading, &count, TRUE);
  return count;
}

const char *workers_ending(Workers *workers, int worker) {
  HANDLE process = workers->each[worker].process;
  DWORD code = 0;
  if (WaitForSingleObject(process, 0) == WAIT_TIMEOUT) return NULL;
  GetExitCodeProcess(process, &code);
  return code >= ERROR_SEVERITY_ERROR ? "it crashed" : "the model or another program ended it";
}

void workers_interrupt(Workers *workers) {
  (void)workers; /* the console has told each of them */
}

void workers_stop(Workers *workers) {
  for (const Worker *one = workers->each; one < workers->each + workers->count; one++) {
    if (one->process) {
      TerminateProcess(one->process, EXIT_FAILURE);
      WaitForSingleObject(one->process, INFINITE);
      CloseHandle(one->process);
    }
    CloseHandle(one->pipe);
  }
  CloseHandle(workers->job);
  CloseHandle(workers->arrival);
  g_free(workers);
}

void worker_send(const void *bytes, size_t size) {
  DWORD count = 0;
  for (size_t sent = 0; sent < size; sent += count)
    if (!WriteFile(to_parent, (const char *)bytes + sent, MIN(size - sent, PIPE_BYTES), &count,
                   NULL))
      _exit(EXIT_FAILURE);
}

bool worker_has_printed(void) {
  fflush(NULL);
  return _telli64(1) != 0;
}
