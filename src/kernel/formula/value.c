#include "kernel/formula/value.h"

#include <stdio.h>
#include <stdlib.h>

#include "numeric/notation.h"

enum { KEPT_DIGITS = 15, LONGEST_PLAIN_NUMBER = 20 };

const char *const value_errors[] = {"#NULL!", "#DIV/0!", "#VALUE!", "#REF!",
                                    "#NAME?", "#NUM!",   "#N/A"};

bool value_agrees(double a, double b) {
  double gap = fabs(a - b), size = fabs(a);
  if (gap == 0 || gap > size * 5e-15) return gap == 0;
  double leading = 1; /* what the first digit counts */
  while (leading * 10 <= size) leading *= 10;
  while (leading > size) leading /= 10;
  return gap < leading * 5e-15;
}

Span span_of_number(double number, char room[SPELLED_NUMBER_SIZE]) {
  if (fabs(number) < 1e15 && number == floor(number))
    return (Span){room, (size_t)snprintf(room, SPELLED_NUMBER_SIZE, "%.0f", number + 0.0)};
  char digits[SPELLED_NUMBER_SIZE];
  snprintf(digits, sizeof digits, "%.*e", KEPT_DIGITS - 1, fabs(number));
  int exponent = (int)strtol(digits + KEPT_DIGITS + 2, NULL, 10), count = KEPT_DIGITS;
  memmove(digits + 1, digits + 2, KEPT_DIGITS - 1);
  while (count > 1 && digits[count - 1] == '0') count--;

  char *end = room;
  if (number < 0) *end++ = '-';
  bool is_plain = exponent < LONGEST_PLAIN_NUMBER && count - exponent < LONGEST_PLAIN_NUMBER;
  int units = is_plain ? exponent : 0; /* the place of the digit before the point */
  for (int place = units < 0 ? units : 0; place < count || place <= units; place++) {
    if (place == units + 1) *end++ = '.';
    *end++ = place >= 0 && place < count ? digits[place] : '0';
  }
  if (!is_plain) end += snprintf(end, sizeof "E+308", "E%+03d", exponent % 1000);
  return (Span){room, (size_t)(end - room)};
}

double span_number(Span text) {
  while (text.length > 0 && text.bytes[0] == ' ') text.bytes++, text.length--;
  while (text.length > 0 && text.bytes[text.length - 1] == ' ') text.length--;
  double number = notation_read(text.bytes, text.length).with_point;
  return isfinite(number) ? number : NAN;
}

uint32_t span_take(Span *text) {
  uint32_t code = (unsigned char)text->bytes[0];
  size_t size = code < 0xC0 ? 1 : code < 0xE0 ? 2 : code < 0xF0 ? 3 : 4;
  if (size > text->length) size = 1;
  if (size > 1) code &= 0x7FU >> size;
  for (size_t i = 1; i < size; i++) code = code << 6 | ((unsigned char)text->bytes[i] & 0x3FU);
  text->bytes += size;
  text->length -= size;
  return code;
}

uint32_t span_lower(uint32_t code) {
  bool is_capital =
      (code >= 'A' && code <= 'Z') || (code >= 0xC0 && code <= 0xDE && code != 0xD7) ||
      (code >= 0x391 && code <= 0x3AB && code != 0x3A2) || (code >= 0x410 && code <= 0x42F);
  return is_capital ? code + 32 : code >= 0x400 && code <= 0x40F ? code + 80 : code;
}

int span_compare(Span a, Span b) {
  while (a.length > 0 && b.length > 0) {
    uint32_t first = span_lower(span_take(&a)), second = span_lower(span_take(&b));
    if (first != second) return first < second ? -1 : 1;
  }
  return (a.length > 0) - (b.length > 0);
}

/* Takes one character off both, and says whether they match. */
static bool take_match(Span *text, Span *pattern) {
  uint32_t wanted = span_take(pattern), found = span_take(text);
  if (wanted == '?') return true;
  if (wanted == '~' && pattern->length > 0) wanted = span_take(pattern);
  return span_lower(wanted) == span_lower(found);
}

/* After a mismatch only the last * needs to take more, so nothing recurses. */
bool span_matches(Span text, Span pattern) {
  Span after_star = {NULL, 0}, retry = text;
  while (text.length > 0 || pattern.length > 0) {
    if (pattern.length > 0 && pattern.bytes[0] == '*') {
      span_take(&pattern);
      after_star = pattern;
      retry = text;
    } else if (text.length == 0 || pattern.length == 0 || !take_match(&text, &pattern)) {
      if (!after_star.bytes || retry.length == 0) return false;
      span_take(&retry);
      text = retry;
      pattern = after_star;
    }
  }
  return true;
}
