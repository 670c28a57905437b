/* A small line editor: libedit does not run on Windows, and the console's own editor forgets its
 * history when the window closes. A long line scrolls sideways, so that drawing needs only "\r". */
#include <glib.h>
#include <string.h>

#include "platform/windows/shared.h"

#define CONTROL(letter) ((letter) - '@')

enum { ESCAPE = 27, CONTROL_BACKSPACE = 127 };

static GPtrArray *history;

typedef struct {
  const LineRequest *request;
  GString *text;
  size_t cursor;  /* in bytes */
  guint recalled; /* the place in the history, which is its length for a new line */
  char *unsent;   /* that new line, while an old one is showing */
} Line;

static size_t before(const Line *line, size_t at) {
  return at > 0 ? (size_t)(g_utf8_prev_char(line->text->str + at) - line->text->str) : 0;
}

static size_t after(const Line *line, size_t at) {
  const char *text = line->text->str;
  return at < line->text->len ? (size_t)(g_utf8_next_char(text + at) - text) : at;
}

static bool is_in_word(char byte) {
  return g_ascii_isalnum(byte) || byte == '_' || (byte & 0x80) != 0;
}

static size_t word_before(const Line *line) {
  size_t at = line->cursor;
  while (at > 0 && !is_in_word(line->text->str[at - 1])) at--;
  while (at > 0 && is_in_word(line->text->str[at - 1])) at--;
  return at;
}

static size_t word_after(const Line *line) {
  size_t at = line->cursor;
  while (at < line->text->len && !is_in_word(line->text->str[at])) at++;
  while (is_in_word(line->text->str[at])) at++;
  return at;
}

static int cells(const Line *line, size_t from, size_t to) {
  return (int)text_width(line->text->str + from, to - from);
}

static int room(const Line *line) {
  int columns = 80;
  terminal_size(1, &columns, &(int){0});
  return MAX(2, columns - 1 - (int)strlen(line->request->prompt));
}

/* Shows the bytes from `first` to `last`, then blanks up to `width` cells. */
static void show(const Line *line, size_t first, size_t last, int width) {
  g_autofree char *part = g_strdelimit(g_strndup(line->text->str + first, last - first), "\t", ' ');
  g_autofree char *blanks = g_strnfill(MAX(0, width - cells(line, first, last)), ' ');
  g_autofree char *row = g_strconcat("\r", line->request->prompt, part, blanks, NULL);
  fputs(row, stdout);
  fflush(stdout);
}

static void draw(const Line *line) {
  int width = room(line);
  size_t first = line->cursor, last = line->cursor;
  while (first > 0 && cells(line, before(line, first), last) < width) first = before(line, first);
  while (last < line->text->len && cells(line, first, after(line, last)) <= width)
    last = after(line, last);
  show(line, first, last, width);
  show(line, first, line->cursor, 0);
}

static void insert(Line *line, const char *text) {
  g_string_insert(line->text, (gssize)line->cursor, text);
  line->cursor += strlen(text);
}

static void erase(Line *line, size_t from, size_t to) {
  g_string_erase(line->text, (gssize)from, (gssize)(to - from));
  line->cursor = from;
}

static void replace(Line *line, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  erase(line, 0, line->text->len);
  insert(line, valid);
}

static void recall(Line *line, guint place) {
  if (place > history->len) return;
  if (line->recalled == history->len) {
    g_free(line->unsent);
    line->unsent = g_strdup(line->text->str);
  }
  line->recalled = place;
  replace(line, place < history->len ? history->pdata[place] : line->unsent);
}

static bool is_more_waiting(void) {
  size_t length = 0;
  keyboard_peek(&length);
  return length > 0;
}

/* The console does not mark a paste, but nobody types on before a Tab is answered. */
static void complete(Line *line) {
  if (is_more_waiting()) {
    insert(line, "\t");
    return;
  }
  const LineRequest *request = line->request;
  const char *listing = NULL;
  const char *addition =
      request->complete(request->context, line->text->str, line->cursor, &listing);
  if (addition) insert(line, addition);
  if (!listing) return;
  draw(line);
  g_autofree char *lines = g_strconcat("\n", listing, "\n", NULL);
  fputs(lines, stdout);
}

/* Returns the key that ended the search, or 0. */
static int32_t search(Line *line) {
  const char *key = NULL;
  const char *found = line->request->search(line->request->context, &key);
  if (found) replace(line, found);
  return key && key[0] != ESCAPE ? key[0] : 0;
}

static void act_on(Line *line, int32_t key) {
  char character[8] = "";
  switch (key) {
  case KEY_HOME:
    line->cursor = 0;
    break;
  case KEY_END:
    line->cursor = line->text->len;
    break;
  case KEY_LEFT:
    line->cursor = before(line, line->cursor);
    break;
  case KEY_RIGHT:
    line->cursor = after(line, line->cursor);
    break;
  case KEY_WORD_LEFT:
    line->cursor = word_before(line);
    break;
  case KEY_WORD_RIGHT:
    line->cursor = word_after(line);
    break;
  case KEY_UP:
    recall(line, line->recalled - 1);
    break;
  case KEY_DOWN:
    recall(line, line->recalled + 1);
    break;
  case '\b':
    erase(line, before(line, line->cursor), line->cursor);
    break;
  case KEY_DELETE:
  case CONTROL('D'):
    erase(line, line->cursor, after(line, line->cursor));
    break;
  case CONTROL_BACKSPACE:
  case CONTROL('W'):
    erase(line, word_before(line), line->cursor);
    break;
  case CONTROL('K'):
    erase(line, line->cursor, line->text->len);
    break;
  case ESCAPE:
  case CONTROL('U'):
    erase(line, 0, line->text->len);
    break;
  case CONTROL('L'):
    fputs("\033[H\033[2J", stdout);
    break;
  case '\t':
    complete(line);
    break;
  default:
    if (key >= ' ') g_unichar_to_utf8((gunichar)key, character);
    insert(line, character);
  }
}

/* False at the end of input, and on Ctrl-C. */
static bool edit(Line *line) {
  for (;;) {
    if (!is_more_waiting()) draw(line);
    int32_t key = editor_key();
    if (key == CONTROL('R')) key = search(line);
    bool is_end = (key == CONTROL('D') || key == CONTROL('Z')) && line->text->len == 0;
    if (key < 0 || is_end) return false;
    if (key == '\r' || key == '\n') return true;
    act_on(line, key);
  }
}

const char *editor_read(const LineRequest *request) {
  static GString *text;
  if (!text) text = g_string_new("");
  if (!history) history = g_ptr_array_new();
  Line line = {request, g_string_truncate(text, 0), .recalled = history->len};
  bool is_entered = edit(&line);
  g_free(line.unsent);
  show(&line, 0, text->len, room(&line));
  if (is_entered) puts("");
  fflush(stdout);
  return is_entered ? text->str : NULL;
}

int32_t editor_key(void) {
  char bytes[4];
  for (gssize length = 0; length < (gssize)sizeof bytes;) {
    int byte = keyboard_take();
    if (byte == KEYBOARD_WOKEN) continue;
    if (byte < 0) return byte;
    bytes[length++] = (char)byte;
    int32_t character = (int32_t)g_utf8_get_char_validated(bytes, length);
    if (character >= 0) return character;
  }
  return 0;
}

void editor_remember(const char *line) {
  if (!history) history = g_ptr_array_new();
  if (history->len == 0 || strcmp(history->pdata[history->len - 1], line) != 0)
    g_ptr_array_add(history, g_strdup(line));
}
