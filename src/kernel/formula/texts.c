/* Functions of text. Places and lengths count characters, and not bytes. */
#include <stdio.h>

#include "kernel/formula/functions.h"

enum { LONGEST_TEXT = 32767, MOST_BYTES = 4 * LONGEST_TEXT };

typedef char Room[SPELLED_NUMBER_SIZE];

static Span text_of(const Call *call, uint32_t argument, Room room) {
  return formula_spell(call->calculator, call->arguments[argument], room);
}

/* Takes up to `count` characters off a text, and returns them. */
static Span take(Span *text, double count) {
  const char *start = text->bytes;
  for (; count >= 1 && text->length > 0; count--) span_take(text);
  return (Span){start, (size_t)(text->bytes - start)};
}

static double length_of(Span text) {
  size_t length = 0;
  for (; text.length > 0; length++) span_take(&text);
  return (double)length;
}

static bool starts_with(Span text, Span start) {
  return text.length >= start.length && memcmp(text.bytes, start.bytes, start.length) == 0;
}

/* Building the result */

static void begin(const Call *call) {
  call->calculator->texts[call->room].length = 0;
}

/* False once the result is surely too long. */
static bool add(const Call *call, Span more) {
  return call->calculator->texts[call->room].length <= MOST_BYTES &&
         calculator_append(call->calculator, call->room, more);
}

static Value finish(const Call *call) {
  Value result = value_make(VALUE_TEXT, call->room);
  Span text = calculator_text(call->calculator, result);
  return text.length > LONGEST_TEXT && length_of(text) > LONGEST_TEXT ? value_error(ERR_VALUE)
                                                                      : result;
}

static Value give(const Call *call, Span text) {
  begin(call);
  add(call, text);
  return finish(call);
}

/* The functions */

/* TEXTJOIN's first two arguments are a separator, and whether to pass over empty texts. */
static Value join(const Call *call) {
  Room room, separator_room;
  uint32_t first = (uint32_t)call->variant;
  Span separator = first > 0 ? text_of(call, 0, separator_room) : (Span){"", 0};
  bool keeps_empty = first > 0 && call->arguments[1] == 0 && separator.length > 0,
       has_begun = false;
  begin(call);
  for (uint32_t i = first; i < call->count; i++) {
    Area area = call_area(call, i);
    for (uint32_t row = 0; row < (keeps_empty ? area.rows : area.filled_rows); row++) {
      for (uint32_t column = 0; column < (keeps_empty ? area.columns : area.filled_columns);
           column++) {
        Value value = calculator_at(call->calculator, &area, row, column);
        if (value_is_error(value)) return value;
        Span text = formula_spell(call->calculator, value, room);
        if (text.length == 0 && !keeps_empty) continue;
        if ((has_begun && !add(call, separator)) || !add(call, text)) return finish(call);
        has_begun = true;
      }
    }
  }
  return finish(call);
}

enum { LEFT, RIGHT, MID };

static Value part(const Call *call) {
  Room room;
  Span text = text_of(call, 0, room);
  double count = floor(call_optional(call, call->variant == MID ? 2 : 1, 1));
  if (count < 0 || (call->variant == MID && call->arguments[1] < 1)) return value_error(ERR_VALUE);
  if (call->variant != LEFT)
    take(&text, call->variant == MID ? call->arguments[1] - 1 : length_of(text) - count);
  return give(call, take(&text, count));
}

static Value length(const Call *call) {
  Room room;
  return length_of(text_of(call, 0, room));
}

static uint32_t upper(uint32_t code) {
  if (code >= 32 && span_lower(code - 32) == code) return code - 32;
  return code >= 80 && span_lower(code - 80) == code ? code - 80 : code;
}

/* Every letter that changes takes one or two bytes, before and after. */
static Value change_case(const Call *call) {
  Room room;
  begin(call);
  for (Span text = text_of(call, 0, room); text.length > 0;) {
    Span letter = take(&text, 1), rest = letter;
    uint32_t old = span_take(&rest), code = call->variant != 0 ? upper(old) : span_lower(old);
    char bytes[] = {(char)(code < 0x80 ? code : 0xC0 | code >> 6), (char)(0x80 | (code & 0x3F))};
    add(call, code == old ? letter : (Span){bytes, code < 0x80 ? 1 : 2});
  }
  return finish(call);
}

static Value trim(const Call *call) {
  Room room;
  bool has_begun = false, owes_space = false;
  begin(call);
  for (Span text = text_of(call, 0, room); text.length > 0;) {
    Span letter = take(&text, 1);
    bool is_space = letter.bytes[0] == ' ';
    if (!is_space && owes_space) add(call, (Span){" ", 1});
    if (!is_space) has_begun = add(call, letter);
    owes_space = is_space && has_begun;
  }
  return finish(call);
}

static Value repeat(const Call *call) {
  Room room;
  Span text = text_of(call, 0, room);
  if (call->arguments[1] < 0) return value_error(ERR_VALUE);
  begin(call);
  for (int i = 1; text.length > 0 && i <= call->arguments[1] && add(call, text);) i++;
  return finish(call);
}

static Value substitute(const Call *call) {
  Room rooms[3];
  Span text = text_of(call, 0, rooms[0]), old = text_of(call, 1, rooms[1]);
  Span replacement = text_of(call, 2, rooms[2]);
  double only = floor(call_optional(call, 3, 0)), seen = 0;
  if (call->count == 4 && only < 1) return value_error(ERR_VALUE);
  begin(call);
  while (text.length > 0) {
    bool is_found = old.length > 0 && starts_with(text, old);
    Span taken = take(&text, is_found ? length_of(old) : 1);
    add(call, is_found && (only == 0 || ++seen == only) ? replacement : taken);
  }
  return finish(call);
}

/* SEARCH is blind to case and has wildcards, so it matches against its text and then a *. */
static Value find(const Call *call) {
  Room rooms[2];
  Span wanted = text_of(call, 0, rooms[0]), text = text_of(call, 1, rooms[1]);
  double start = floor(call_optional(call, 2, 1));
  if (start < 1 || start > length_of(text) + 1) return value_error(ERR_VALUE);
  if (call->variant != 0) {
    give(call, wanted);
    add(call, (Span){"*", 1});
    wanted = calculator_text(call->calculator, value_make(VALUE_TEXT, call->room));
  }
  take(&text, start - 1);
  for (int place = (int)start;; place++) {
    if (call->variant != 0 ? span_matches(text, wanted) : starts_with(text, wanted)) return place;
    if (take(&text, 1).length == 0) return value_error(ERR_VALUE);
  }
}

static Value is_exactly(const Call *call) {
  Room rooms[2];
  Span a = text_of(call, 0, rooms[0]), b = text_of(call, 1, rooms[1]);
  return value_boolean(a.length == b.length && starts_with(a, b));
}

static Value as_number(const Call *call) {
  Value value = call->arguments[0];
  return value_kind(value) == VALUE_BOOLEAN ? value_error(ERR_VALUE)
                                            : formula_number(call->calculator, value);
}

static Value character(const Call *call) {
  double code = call->arguments[0];
  if (code < 1 || code >= 128) return value_error(ERR_VALUE); /* the rest depend on the country */
  return give(call, (Span){&(char){(char)code}, 1});
}

typedef struct {
  int zeros, decimals, most_decimals;
  bool has_point, has_groups, is_percent;
} Layout;

static Layout read_layout(Span format) {
  Layout layout = {0};
  while (format.length > 0) {
    uint32_t code = span_take(&format);
    layout.has_point |= code == '.';
    layout.has_groups |= code == ',';
    layout.is_percent |= code == '%';
    if (code == '0') ++*(layout.has_point ? &layout.decimals : &layout.zeros);
    if (layout.has_point && (code == '0' || code == '#')) layout.most_decimals++;
  }
  return layout;
}

/* TEXT, for the formats that the compiler lets through: #,##0.0#% and what is left of it. */
static Value format_number(const Call *call) {
  Room room, format_room;
  Value number = formula_number(call->calculator, call->arguments[0]);
  if (!value_is_number(number) || value_kind(call->arguments[0]) == VALUE_BOOLEAN)
    return give(call, text_of(call, 0, room));
  Layout layout = read_layout(text_of(call, 1, format_room));
  double size =
      round_digits(fabs(number) * (layout.is_percent ? 100 : 1), layout.most_decimals, NEAREST);
  if (!(size < 1e15)) return value_error(ERR_NUM);

  char digits[2 * SPELLED_NUMBER_SIZE];
  int length =
      snprintf(digits, sizeof digits, "%0*.*f",
               layout.zeros + layout.has_point + layout.most_decimals, layout.most_decimals, size);
  int point = (int)strcspn(digits, "."), first = layout.zeros == 0 && size < 1;
  while (length > point + 1 + layout.decimals && digits[length - 1] == '0') length--;
  begin(call);
  if (number < 0 && size > 0) add(call, (Span){"-", 1});
  for (int i = first; i < length; i++) {
    if (layout.has_groups && i > first && i < point && (point - i) % 3 == 0)
      add(call, (Span){",", 1});
    add(call, (Span){digits + i, 1});
  }
  if (layout.is_percent) add(call, (Span){"%", 1});
  return finish(call);
}

const Function formula_texts[] = {
    {"CONCATENATE", "*t", 1, join, 0, .gives = GIVES_TEXT},
    {"CONCAT", "*r", 1, join, 0, .gives = GIVES_TEXT},
    {"TEXTJOIN", "tb*r", 3, join, 2, .gives = GIVES_TEXT},
    {"LEFT", "tn", 1, part, LEFT, .gives = GIVES_TEXT},
    {"RIGHT", "tn", 1, part, RIGHT, .gives = GIVES_TEXT},
    {"MID", "tnn", 3, part, MID, .gives = GIVES_TEXT},
    {"LOWER", "t", 1, change_case, 0, .gives = GIVES_TEXT},
    {"UPPER", "t", 1, change_case, 1, .gives = GIVES_TEXT},
    {"TRIM", "t", 1, trim, 0, .gives = GIVES_TEXT},
    {"REPT", "tn", 2, repeat, 0, .gives = GIVES_TEXT},
    {"SUBSTITUTE", "tttn", 3, substitute, 0, .gives = GIVES_TEXT},
    {"TEXT", "tt", 2, format_number, 0, .gives = GIVES_TEXT},
    {"CHAR", "n", 1, character, 0, .gives = GIVES_TEXT},
    {"FIND", "ttn", 2, find, 0, .gives = GIVES_VALUE},
    {"SEARCH", "ttn", 2, find, 1, .gives = GIVES_TEXT},
    {"LEN", "t", 1, .body = length},
    {"EXACT", "tt", 2, .body = is_exactly},
    {"VALUE", "t", 1, .body = as_number},
    {0},
};
