/* Line editing by libedit. */
#include <histedit.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

#include "platform/platform.h"

enum { HISTORY_LINES = 1000 };

#define MARK_PASTES "\033[?2004h"
#define STOP_MARKING_PASTES "\033[?2004l"

/* libedit's callbacks carry no context, and there is one terminal. */
static struct {
  EditLine *line;
  History *history;
  const LineRequest *request;
  bool is_vi;      /* as ~/.editrc may ask */
  bool is_pasting; /* between the marks that a terminal puts round a paste */
} editor;

static char *prompt(EditLine *line) {
  (void)line;
  return (char *)editor.request->prompt;
}

static void wake(int signal_number) {
  (void)signal_number;
}

/* The window was resized, or the process came back from Ctrl-Z. */
static void redraw(EditLine *line) {
  el_resize(line);
  el_set(line, EL_PREP_TERM, 0);
  el_set(line, EL_PREP_TERM, 1);
  fputs("\r\033[K", stdout);
  el_set(line, EL_REFRESH);
}

static int read_character(EditLine *line, wchar_t *character) {
  mbstate_t state = {0};
  for (;;) {
    int key = keyboard_take();
    if (key == KEYBOARD_WOKEN) {
      redraw(line);
      continue;
    }
    if (key < 0) return key == KEYBOARD_END ? 0 : -1;
    size_t length = mbrtowc(character, &(char){(char)key}, 1, &state);
    if (length <= 1) return 1;
    if (length == (size_t)-1) state = (mbstate_t){0};
  }
}

static unsigned char begin_paste(EditLine *line, int key) {
  (void)line, (void)key;
  editor.is_pasting = true;
  return CC_NORM;
}

static unsigned char end_paste(EditLine *line, int key) {
  (void)line, (void)key;
  editor.is_pasting = false;
  return CC_NORM;
}

static unsigned char complete(EditLine *line, int key) {
  (void)key;
  if (editor.is_pasting) return el_insertstr(line, "\t") == 0 ? CC_REFRESH : CC_ERROR;
  const LineInfo *typed = el_line(line);
  const char *listing = NULL;
  const char *addition = editor.request->complete(
      editor.request->context, typed->buffer, (size_t)(typed->cursor - typed->buffer), &listing);
  if (addition && el_insertstr(line, addition) == 0) return CC_REFRESH;
  if (!listing) return CC_ERROR;
  printf("\n%s\n", listing);
  return CC_REDISPLAY;
}

/* libedit has a search of its own, but it takes Chinese characters for control keys. */
static unsigned char search(EditLine *line, int key) {
  (void)key;
  const char *next_key = NULL;
  const char *found = editor.request->search(editor.request->context, &next_key);
  if (found) {
    const LineInfoW *typed = el_wline(line);
    el_deletestr(line, el_cursor(line, (int)(typed->lastchar - typed->cursor)));
    el_insertstr(line, found);
  }
  if (next_key) el_push(line, next_key);
  return CC_REDISPLAY;
}

/* In vi's mode Escape is a key of its own, so it can begin no other, nor the mark of a paste. */
static void bind_keys(EditLine *line) {
  const char *mode = "";
  el_get(line, EL_EDITOR, &mode);
  editor.is_vi = strcmp(mode, "vi") == 0;
  static const char *const keys[][2] = {
      {"^I", "complete"},
      {"\\e[200~", "begin-paste"},
      {"\\e[201~", "end-paste"},
      {"^R", "search"},
      {"^W", "ed-delete-prev-word"},
      {"\\e[3~", "ed-delete-next-char"},
      {"\\e[1~", "ed-move-to-beg"},
      {"\\e[4~", "ed-move-to-end"},
      {"\\e[1;5D", "ed-prev-word"},
      {"\\e[1;5C", "em-next-word"},
  };
  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
    if (!editor.is_vi || keys[i][0][0] == '^') el_set(line, EL_BIND, keys[i][0], keys[i][1], NULL);
}

static void open_editor(void) {
  if (editor.line) return;
  setlocale(LC_CTYPE, "C.UTF-8"); /* or libedit drops Chinese input */
  editor.history = history_init();
  history(editor.history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
  history(editor.history, &(HistEvent){0}, H_SETUNIQUE, 1);

  EditLine *line = editor.line = el_init("sandbox", stdin, stdout, stderr);
  el_set(line, EL_EDITOR, "emacs");
  el_set(line, EL_PROMPT, prompt);
  el_set(line, EL_HIST, history, editor.history);
  el_wset(line, EL_GETCFN, read_character);
  el_set(line, EL_ADDFN, "complete", "Complete a name", complete);
  el_set(line, EL_ADDFN, "search", "Search the history", search);
  el_set(line, EL_ADDFN, "begin-paste", "Take tabs as text", begin_paste);
  el_set(line, EL_ADDFN, "end-paste", "Take tabs as keys again", end_paste);
  el_source(line, NULL); /* first, since its "bind -v" or "bind -e" resets every key */
  bind_keys(line);

  struct sigaction action = {.sa_handler = wake, .sa_flags = SA_RESTART};
  sigaction(SIGWINCH, &action, NULL);
  sigaction(SIGCONT, &action, NULL);
}

const char *editor_read(const LineRequest *request) {
  editor.request = request;
  open_editor();
  el_resize(editor.line);
  if (!editor.is_vi) fputs(MARK_PASTES, stdout);
  const char *typed = el_gets(editor.line, &(int){0});
  fputs(STOP_MARKING_PASTES, stdout);
  fflush(stdout);
  if (platform_interrupted) editor.is_pasting = false;
  return typed;
}

int32_t editor_key(void) {
  wchar_t key = 0;
  return read_character(editor.line, &key) > 0 ? key : KEYBOARD_END;
}

void editor_remember(const char *line) {
  open_editor();
  history(editor.history, &(HistEvent){0}, H_ENTER, line);
}
