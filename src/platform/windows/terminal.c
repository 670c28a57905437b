#include <glib.h>
#include <stdlib.h>

#include "platform/windows/shared.h"

enum { MOST_KEY_BYTES = 4, PIPE_POLL_MILLISECONDS = 10 };

static const DWORD STREAMS[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};

static UINT shells_code_page;

static bool is_console(int stream) {
  return GetConsoleMode(GetStdHandle(STREAMS[stream]), &(DWORD){0});
}

static void restore_console(void) {
  fflush(NULL);
  SetConsoleOutputCP(shells_code_page);
}

void console_start(void) {
  SetConsoleCtrlHandler(NULL, FALSE); /* whoever started this may have been ignoring Ctrl-C */
  shells_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  atexit(restore_console);
  for (int stream = 1; stream <= 2; stream++) {
    HANDLE console = GetStdHandle(STREAMS[stream]);
    DWORD mode = 0;
    if (GetConsoleMode(console, &mode) &&
        !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
      _putenv("TERM=dumb"); /* the "legacy console" has no colour */
  }
}

bool terminal_size(int stream, int *columns, int *rows) {
  CONSOLE_SCREEN_BUFFER_INFO screen = {.srWindow = {.Right = 79, .Bottom = 23}};
  if (!is_console(stream)) return false;
  GetConsoleScreenBufferInfo(GetStdHandle(STREAMS[MAX(stream, 1)]), &screen);
  *columns = screen.srWindow.Right - screen.srWindow.Left + 1;
  *rows = screen.srWindow.Bottom - screen.srWindow.Top + 1;
  return true;
}

bool terminal_is_piped(void) {
  return GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE;
}

static gunichar editing_key(const KEY_EVENT_RECORD *key) {
  bool by_word = key->dwControlKeyState & (LEFT_CTRL_PRESSED | RIGHT_CTRL_PRESSED);
  switch (key->wVirtualKeyCode) {
  case VK_LEFT:
    return by_word ? KEY_WORD_LEFT : KEY_LEFT;
  case VK_RIGHT:
    return by_word ? KEY_WORD_RIGHT : KEY_RIGHT;
  case VK_UP:
    return KEY_UP;
  case VK_DOWN:
    return KEY_DOWN;
  case VK_HOME:
    return KEY_HOME;
  case VK_END:
    return KEY_END;
  case VK_DELETE:
    return KEY_DELETE;
  default:
    return 0;
  }
}

/* 0 if the event types nothing. A rare character comes as two events, and one that is typed by its
 * number, or pasted, may come as Alt is let go. */
static gunichar character_of(const KEY_EVENT_RECORD *key) {
  static WCHAR first_half;
  WCHAR unit = key->uChar.UnicodeChar;
  if (!key->bKeyDown && (key->wVirtualKeyCode != VK_MENU || unit == 0)) return 0;
  if (unit == 0) return key->dwControlKeyState & LEFT_ALT_PRESSED ? 0 : editing_key(key);
  if (IS_LOW_SURROGATE(unit)) return 0x10000 + ((first_half & 0x3ffU) << 10) + (unit & 0x3ffU);
  first_half = unit;
  return IS_HIGH_SURROGATE(unit) ? 0 : unit;
}

static int read_keys(HANDLE console, char *bytes, int size, bool may_wait) {
  HANDLE events[] = {interrupt_event, console};
  if (may_wait) WaitForMultipleObjects(2, events, FALSE, INFINITE);
  int length = 0;
  for (DWORD waiting = 0; length + MOST_KEY_BYTES <= size;) {
    INPUT_RECORD event;
    if (!GetNumberOfConsoleInputEvents(console, &waiting)) return KEYBOARD_END;
    if (waiting == 0 || !ReadConsoleInputW(console, &event, 1, &waiting)) break;
    gunichar character = event.EventType == KEY_EVENT ? character_of(&event.Event.KeyEvent) : 0;
    if (character != 0) length += g_unichar_to_utf8(character, bytes + length);
  }
  return length == 0 && may_wait ? KEYBOARD_WOKEN : length;
}

/* With output in a file there is no editor, so the console itself shows and edits the line. */
static int read_console_line(HANDLE console, char *bytes, int size) {
  WCHAR units[512];
  DWORD count = 0;
  if (!ReadConsoleW(console, units, G_N_ELEMENTS(units), &count, NULL)) return KEYBOARD_END;
  if (count == 0) return KEYBOARD_WOKEN;
  if (units[0] == 'Z' - '@') return KEYBOARD_END;
  return WideCharToMultiByte(CP_UTF8, 0, units, (int)count, bytes, size, NULL, NULL);
}

/* Ctrl-C cannot end a read of a pipe, so an empty one is looked at now and then. */
static int read_file(HANDLE file, char *bytes, int size, bool may_wait) {
  DWORD count = 0;
  if (GetFileType(file) == FILE_TYPE_PIPE) {
    bool is_known = PeekNamedPipe(file, NULL, 0, NULL, &count, NULL);
    if (count == 0 && !may_wait) return 0;
    if (count == 0 && is_known) {
      WaitForSingleObject(interrupt_event, PIPE_POLL_MILLISECONDS);
      return KEYBOARD_WOKEN;
    }
  }
  return ReadFile(file, bytes, (DWORD)size, &count, NULL) && count > 0 ? (int)count : KEYBOARD_END;
}

int terminal_read(char *bytes, int size, bool may_wait) {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  if (!is_console(0)) return read_file(input, bytes, size, may_wait);
  if (is_console(1)) return read_keys(input, bytes, size, may_wait);
  return may_wait ? read_console_line(input, bytes, size) : 0;
}
