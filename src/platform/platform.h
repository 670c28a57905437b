/* All that the program asks of the system it runs on. Paths and text are UTF-8.
 *
 * Each folder here is a back end, with a file for each part below that it provides. bare/ has every
 * part, in ISO C alone, and stands in for any that the chosen back ends lack. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* ---- system.c: the process, the clock, the machine and Ctrl-C ---- */

enum { EXIT_INTERRUPTED = 130 };

/* Set by Ctrl-C, which also ends every wait below. Whoever deals with it clears it. */
extern volatile sig_atomic_t platform_interrupted;

/* Call it before anything else. `on_interrupt` may be called from a signal handler or another
 * thread. A second Ctrl-C ends the process, if the first is still not dealt with a moment later. */
void platform_start(void (*on_interrupt)(void));

/* Seconds on a clock that never goes back. */
double platform_now(void);
void platform_sleep(double seconds);

/* What this process may use. The bytes are a safe cap, and so fewer than the machine has. */
int platform_cores(void);
size_t platform_memory_bytes(void);

/* The program's path if it was started by a double click, in a window that closes with it. */
const char *platform_own_window(void);

/* ---- files.c: a call that gives false or NULL leaves its reason for file_failure ---- */

typedef struct {
  enum { FILE_REGULAR, FILE_FOLDER, FILE_STREAM } kind; /* a stream is a pipe or a device */
  uint64_t size;
  uint64_t identity, modified; /* only to compare: a save changes one of them */
} FileStatus;

const char *file_failure(void);
bool file_status(const char *path, FileStatus *status);

/* Opens a file to read its bytes, even if another program has it open. */
FILE *file_open(const char *path);

/* Names each entry but "." and "..", in no order. A folder that cannot be read has none. */
void folder_list(const char *path, void (*visit)(void *context, const char *name), void *context);

/* A file that is being written. Its path keeps the old content until draft_finish. */
typedef struct Draft Draft;

Draft *draft_open(const char *path); /* makes the folders too */
bool draft_write(Draft *draft, const void *bytes, size_t size);
bool draft_finish(Draft *draft);
void draft_close(Draft *draft); /* always; it removes a draft that was not finished */

/* ---- workers.c: copies of this process, which send bytes back to it ---- */

enum { MOST_WORKERS = 256 };

typedef struct Workers Workers;

typedef struct {
  int count;
  void (*run)(void *context, int worker); /* in each copy, which then ends */
  void *context;                          /* in the heap: a copy does not get the stack */
  void (*drop_garbage)(void *context);    /* called first if a copy could not free what is unused */
  bool is_silent;                         /* they ignore Ctrl-C, and what they print goes nowhere */
} WorkerPlan;

/* About how long workers_start takes; infinite where there are no workers. */
double workers_start_seconds(void);

/* NULL if they cannot all be started, with the reason in `why_not`. They end with this process. */
Workers *workers_start(const WorkerPlan *plan, const char **why_not);

/* Takes up to `size` bytes that a worker has sent, and says how many. Waits no longer than told. */
size_t workers_receive(Workers *workers, int worker, void *bytes, size_t size, double seconds);

/* How a worker ended, or NULL while it runs. What it sent can still be received. */
const char *workers_ending(Workers *workers, int worker);

void workers_interrupt(Workers *workers); /* passes Ctrl-C on */
void workers_stop(Workers *workers);      /* ends them at once, and frees them */

/* Inside a worker. Sending waits while the parent is far behind. */
void worker_send(const void *bytes, size_t size);
bool worker_has_printed(void); /* for a silent one */

/* ---- terminal.c, and keyboard.c, which is the same everywhere ---- */

enum { KEYBOARD_END = -1, KEYBOARD_INTERRUPTED = -2, KEYBOARD_WOKEN = -3 /* as by a new size */ };

/* False unless the stream (0 input, 1 output, 2 errors) is a terminal. */
bool terminal_size(int stream, int *columns, int *rows);

/* Whether standard output is a pipe. Writing to one fails, and no more, once its reader has left.
 */
bool terminal_is_piped(void);

/* Bytes of standard input: a count, a KEYBOARD_ code, or 0 if none has come and it may not wait. */
int terminal_read(char *bytes, int size, bool may_wait);

/* The same through a buffer, so that the prompt can see whether more of a paste is waiting. */
int keyboard_take(void);                   /* the next byte, or a KEYBOARD_ code */
const char *keyboard_peek(size_t *length); /* what has come and not been taken; never waits */
void keyboard_discard(void);

/* ---- editor.c: a line typed at a terminal ---- */

typedef struct {
  const char *prompt;
  void *context;
  /* For Tab: text to insert, or else NULL and perhaps a listing to show. */
  const char *(*complete)(void *context, const char *typed, size_t length, const char **listing);
  /* For Ctrl-R: the line found or NULL, and perhaps a key to act on next. */
  const char *(*search)(void *context, const char **key);
} LineRequest;

/* The line, up to a line break or its end, until the next call. NULL at the end or on Ctrl-C. */
const char *editor_read(const LineRequest *request);
int32_t editor_key(void); /* the next character, during a search; negative if there is none */
void editor_remember(const char *line);

/* ---- text.c ---- */

typedef enum { TEXT_DECODED, TEXT_UNKNOWN_ENCODING, TEXT_INVALID } Decoding;

enum { TEXT_MOST_GROWTH = 3, CHECKSUM_SIZE = 65 };

/* Into `utf8`, which has room for TEXT_MOST_GROWTH times `*length`; `*length` becomes its own. */
Decoding text_decode(const char *encoding, const char *bytes, size_t *length, char *utf8);

/* Without differences of letter case, width or stored accents. NULL if the text is not UTF-8. */
char *text_fold(const char *text);

/* Frees a `char *` that any function here gave. Accepts NULL. */
void text_free(char *text);

/* Cells in a terminal; or bytes, if the text is not UTF-8. */
size_t text_width(const char *text, size_t length);

/* SHA-256 in hexadecimal, of the bytes and then of `rest`, which may be NULL. False where there
 * is no such sum. */
bool text_checksum(const char *bytes, size_t size, FILE *rest, char digits[CHECKSUM_SIZE]);

/* ---- command.c: other programs ---- */

/* Where the PATH has a program of that name, or NULL. */
char *command_find(const char *name);

/* Runs a list of words that ends in NULL, with no shell and no input. Gives its output and then its
 * errors, or why it could not be run; NULL where no program can be. */
char *command_run(const char *const *words, bool *has_succeeded);
