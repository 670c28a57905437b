#include <fcntl.h>
#include <glib.h>
#include <io.h>
#include <stdlib.h>

#include "platform/windows/shared.h"

enum { GRACE_MILLISECONDS = 300 };

volatile sig_atomic_t platform_interrupted;
HANDLE interrupt_event;
static void (*notify)(void);

/* Runs on a thread of its own. A second Ctrl-C waits a moment, so that an impatient double press
 * does not end a session. */
static BOOL WINAPI interrupt(DWORD event) {
  if (event != CTRL_C_EVENT) return FALSE;
  bool is_second = platform_interrupted;
  platform_interrupted = true;
  notify();
  SetEvent(interrupt_event);
  if (is_second) Sleep(GRACE_MILLISECONDS);
  if (!is_second || !platform_interrupted) return TRUE;
  static const char message[] = "\ninterrupted inside a call that cannot be stopped\n";
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, sizeof message - 1, &(DWORD){0}, NULL);
  _exit(EXIT_INTERRUPTED);
}

void platform_start(void (*on_interrupt)(void)) {
  /* No line end is ever changed, so files and output have the bytes that they have on Linux. */
  _set_fmode(_O_BINARY);
  for (int stream = 0; stream <= 2; stream++) _setmode(stream, _O_BINARY);
  /* There is no buffering by lines. With none, each write at least goes whole, and at once. */
  setvbuf(stderr, NULL, _IONBF, 0);
  if (terminal_size(1, &(int){0}, &(int){0})) setvbuf(stdout, NULL, _IONBF, 0);
  notify = on_interrupt;
  interrupt_event = CreateEventA(NULL, FALSE, FALSE, NULL);
  SetConsoleCtrlHandler(interrupt, TRUE);
  worker_take_over();
  console_start();
}

double platform_now(void) {
  LARGE_INTEGER ticks, per_second;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&per_second);
  return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

void platform_sleep(double seconds) {
  WaitForSingleObject(interrupt_event, (DWORD)(1000 * seconds));
}

int platform_cores(void) {
  DWORD_PTR allowed = 1, all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return allowed == all ? (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)
                        : __builtin_popcountll(allowed);
}

size_t platform_memory_bytes(void) {
  MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return memory.ullTotalPhys / 2;
}

const char *program_path(void) {
  static char path[1 << 12];
  if (!path[0]) GetModuleFileNameA(NULL, path, sizeof path);
  return path;
}

/* A console that no shell shares was made for this program, and closes with it. */
const char *platform_own_window(void) {
  DWORD processes[2];
  bool is_own = GetConsoleProcessList(processes, 2) == 1 && terminal_size(0, &(int){0}, &(int){0});
  return is_own ? program_path() : NULL;
}

/* The usual causes are worded as on other systems, and in English like the rest of a message. */
const char *describe_error(DWORD code) {
  switch (code) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
    return "No such file or directory";
  case ERROR_ACCESS_DENIED:
    return "Permission denied";
  case ERROR_DIRECTORY:
    return "Not a directory";
  case ERROR_DISK_FULL:
    return "No space left on device";
  case ERROR_FILE_READ_ONLY:
    return "The file is read-only";
  case ERROR_INVALID_NAME:
    return "Windows allows none of < > : \" | ? * in a name";
  case ERROR_LOCK_VIOLATION:
  case ERROR_SHARING_VIOLATION:
    return "Another program has the file open; close it there";
  default:
    break;
  }
  static char *message;
  g_free(message);
  return message = g_win32_error_message((gint)code);
}
