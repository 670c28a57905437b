/* What the files of this back end share. The program's manifest makes UTF-8 its code page, so the
 * system's narrow functions take our paths as they are. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "platform/platform.h"

/* Signalled by Ctrl-C, to end one wait. */
extern HANDLE interrupt_event;

/* The system's words for an error code, until the next call. */
const char *describe_error(DWORD code);

/* The path of sandbox.exe. */
const char *program_path(void);

/* Sets the console up for UTF-8 and colour, until the program ends. */
void console_start(void);

/* In a process that workers_start made, does the work and never returns. Otherwise returns. */
void worker_take_over(void);

/* A copy of the heap and the static variables, which another process can inherit; or NULL. */
HANDLE heap_snapshot(void);

/* Makes a snapshot this process's own. Call it before anything is allocated. */
bool heap_restore(HANDLE snapshot);

/* The build links all the code whose variables a worker gets between the files that define these.
 */
extern char first_data, first_bss, last_data, last_bss;

/* terminal_read gives the keys that have no character as these control codes. */
enum {
  KEY_HOME = 'A' - '@',
  KEY_LEFT = 'B' - '@',
  KEY_END = 'E' - '@',
  KEY_RIGHT = 'F' - '@',
  KEY_DOWN = 'N' - '@',
  KEY_UP = 'P' - '@',
  KEY_DELETE = 0x1c,
  KEY_WORD_LEFT,
  KEY_WORD_RIGHT,
};
