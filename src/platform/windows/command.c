#include <glib.h>
#include <string.h>

#include "platform/windows/shared.h"

/* Beside sandbox.exe as well, since few designers have a PATH to put a program on. Never in the
 * working folder, which may hold anybody's files. npm installs its programs as .cmd files. */
char *command_find(const char *name) {
  g_autofree char *home = g_path_get_dirname(program_path());
  g_autofree char *folders = g_strconcat(home, ";", g_getenv("PATH"), NULL);
  char found[1 << 12];
  bool is_found = SearchPathA(folders, name, ".exe", sizeof found, found, NULL) > 0 ||
                  SearchPathA(folders, name, ".cmd", sizeof found, found, NULL) > 0;
  return is_found ? g_strdup(found) : NULL;
}

/* Backslashes count double only before a quote. */
static void add_word(GString *line, const char *word) {
  g_string_append_c(line, '"');
  for (const char *at = word; *at; at++) {
    char next = at[strspn(at, "\\")];
    if (next == '"' || next == '\0') g_string_append_c(line, '\\');
    g_string_append_c(line, *at);
  }
  g_string_append(line, "\" ");
}

static char *command_line(const char *const *words) {
  g_autoptr(GString) line = g_string_new("");
  for (const char *const *word = words; *word; word++) add_word(line, *word);
  if (!g_str_has_suffix(words[0], ".cmd")) return g_strdup(line->str);
  return g_strdup_printf("\"%s\" /d /s /c \"%s\"", g_getenv("COMSPEC"), g_strchomp(line->str));
}

static char *read_to_end(HANDLE pipe) {
  GString *text = g_string_new("");
  char piece[1 << 12];
  for (DWORD count = 0; ReadFile(pipe, piece, sizeof piece, &count, NULL);)
    g_string_append_len(text, piece, count);
  return g_string_free(text, FALSE);
}

char *command_run(const char *const *words, bool *has_succeeded) {
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
  HANDLE ours = NULL, theirs = NULL;
  *has_succeeded = false;
  if (!CreatePipe(&ours, &theirs, &inherited, 0)) return g_strdup(describe_error(GetLastError()));
  STARTUPINFOA start = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdOutput = theirs,
                        .hStdError = theirs};
  PROCESS_INFORMATION started;
  g_autofree char *line = command_line(words);
  bool has_started = CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &started);
  DWORD code = GetLastError();
  CloseHandle(theirs);
  char *printed = has_started ? read_to_end(ours) : g_strdup(describe_error(code));
  CloseHandle(ours);
  if (!has_started) return printed;
  WaitForSingleObject(started.hProcess, INFINITE);
  *has_succeeded = GetExitCodeProcess(started.hProcess, &code) && code == 0;
  CloseHandle(started.hThread);
  CloseHandle(started.hProcess);
  return printed;
}
