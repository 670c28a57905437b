#include "numeric/notation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "numeric/column.h"

enum { LONGEST_CELL = 64, EXACT_DIGITS = 15, LARGEST_EXPONENT = 9999 };

static const char DIGITS[] = "0123456789";

static const struct {
  const char *typed;
  char ascii;
} LOOKALIKES[] = {
    {u8"\u2212", '-'}, {u8"\u2019", '\''}, {u8"\u00A0", ' '},
    {u8"\u202F", ' '}, {u8"\u2009", ' '},  {u8"\u3000", ' '},
};

/* A number taken apart: digits * 10^exponent. */
typedef struct {
  char digits[LONGEST_CELL + 16];
  size_t count;
  long exponent;
} Decimal;

/* Gives the ASCII that the first character stands for, and returns its bytes, or 0 for none. */
static size_t take_character(const char *text, size_t length, char *ascii) {
  const unsigned char *bytes = (const unsigned char *)text;
  *ascii = *text;
  if (bytes[0] < 0x80) return 1;
  /* U+FF01 to U+FF1F are the full-width ! to ?, which include digits and signs. */
  if (length >= 3 && bytes[0] == 0xEF && bytes[1] == 0xBC && bytes[2] > 0x80 && bytes[2] < 0xA0) {
    *ascii = (char)(bytes[2] - 0x80 + ' ');
    return 3;
  }
  for (size_t i = 0; i < sizeof LOOKALIKES / sizeof *LOOKALIKES; i++) {
    size_t size = strlen(LOOKALIKES[i].typed);
    *ascii = LOOKALIKES[i].ascii;
    if (size <= length && memcmp(text, LOOKALIKES[i].typed, size) == 0) return size;
  }
  return 0;
}

/* Writes the text as ASCII without spaces around it, and returns that length, or 0 on failure. */
static size_t to_ascii(const char *text, size_t length, char ascii[LONGEST_CELL + 1]) {
  size_t count = 0;
  for (size_t at = 0; at < length;) {
    size_t size = count < LONGEST_CELL ? take_character(text + at, length - at, &ascii[count]) : 0;
    if (size == 0 || ascii[count] > 'e') return 0;
    count += count > 0 || ascii[count] != ' ';
    at += size;
  }
  while (count > 0 && ascii[count - 1] == ' ') count--;
  ascii[count] = '\0';
  return count;
}

static bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

static size_t take_digits(const char **at, Decimal *number) {
  size_t before = number->count;
  while (is_digit(**at)) number->digits[number->count++] = *(*at)++;
  return number->count - before;
}

/* Digits, perhaps in groups of three. False if a group has another size. */
static bool take_whole_part(const char **at, char separator, Decimal *number) {
  size_t lead = take_digits(at, number);
  bool may_group = lead >= 1 && lead <= 3 && number->digits[0] != '0';
  while (may_group && (**at == separator || **at == ' ' || **at == '\'') && is_digit((*at)[1])) {
    ++*at;
    if (take_digits(at, number) != 3) return false;
  }
  return true;
}

/* What may follow the digits: nothing, a percent sign or an exponent. */
static bool take_suffix(const char *at, Decimal *number) {
  if (*at == '\0') return true;
  if (strcmp(at, "%") == 0 || strcmp(at, " %") == 0) {
    number->exponent -= 2;
    return true;
  }
  if ((*at != 'e' && *at != 'E') || at[1] == ' ') return false;
  char *end = NULL;
  long exponent = strtol(at + 1, &end, 10);
  if (end == at + 1 || *end || exponent > LARGEST_EXPONENT || exponent < -LARGEST_EXPONENT)
    return false;
  number->exponent += exponent;
  return true;
}

static double value_of(Decimal *number) {
  if (number->count <= EXACT_DIGITS && number->exponent <= 0 && number->exponent >= -EXACT_DIGITS) {
    /* Both are exact, so the quotient is correctly rounded. */
    double digits = 0, divisor = 1;
    for (size_t i = 0; i < number->count; i++) digits = digits * 10 + (number->digits[i] - '0');
    for (long i = 0; i > number->exponent; i--) divisor *= 10;
    return digits / divisor;
  }
  /* Written without a decimal mark, since strtod would want the locale's. */
  size_t room = sizeof number->digits - number->count;
  snprintf(number->digits + number->count, room, "e%ld", number->exponent);
  double value = strtod(number->digits, NULL);
  return isfinite(value) ? value : NAN;
}

static double read_with(const char *at, char mark, char separator) {
  Decimal number;
  number.count = 0;
  number.exponent = 0;
  double sign = *at == '-' ? -1 : 1;
  at += *at == '-' || *at == '+';
  if (!take_whole_part(&at, separator, &number)) return NAN;
  if (*at == mark) {
    at++;
    number.exponent = -(long)take_digits(&at, &number);
  }
  return number.count > 0 && take_suffix(at, &number) ? sign * value_of(&number) : NAN;
}

/* An exponent needs its sign here, since 12E3 is more often a name. */
static bool is_plain(const char *digits) {
  const char *at = digits + strspn(digits, DIGITS);
  if (at == digits || (digits[0] == '0' && at > digits + 1)) return false;
  if (*at == '.' && is_digit(at[1])) at += 1 + strspn(at + 1, DIGITS);
  return *at == '\0' || ((*at == 'e' || *at == 'E') && !is_digit(at[1]));
}

/* The commonest cell by far, read without taking it apart. */
static bool read_count(const char *text, size_t length, Readings *cell) {
  if (length == 0 || length > EXACT_DIGITS || (text[0] == '0' && length > 1)) return false;
  double value = 0;
  for (size_t i = 0; i < length; i++) {
    if (!is_digit(text[i])) return false;
    value = value * 10 + (text[i] - '0');
  }
  *cell = (Readings){value, value, .is_plain = true, .ends_in_zero = text[length - 1] == '0'};
  return true;
}

Readings notation_read(const char *text, size_t length) {
  Readings cell = {.with_point = NAN, .with_comma = NAN};
  if (read_count(text, length, &cell)) return cell;
  char ascii[LONGEST_CELL + 1] = "";
  size_t count = to_ascii(text, length, ascii);
  if (count == 0) return cell;

  const char *digits = ascii + (ascii[0] == '-');
  bool only_digits = digits[strspn(digits, DIGITS)] == '\0';
  cell.with_point = read_with(ascii, '.', ',');
  cell.with_comma = only_digits ? cell.with_point : read_with(ascii, ',', '.');
  cell.is_code =
      only_digits && ((digits[0] == '0' && digits[1]) || fabs(cell.with_point) >= WHOLE_LIMIT);
  cell.is_plain = count == length && !cell.is_code && !isnan(cell.with_point) &&
                  (only_digits || is_plain(digits));
  cell.has_point = !only_digits && strchr(ascii, '.');
  cell.ends_in_zero = ascii[count - 1] == '0';
  return cell;
}

bool notation_is_number(const Readings *cell) {
  return !isnan(cell->with_point) || !isnan(cell->with_comma);
}

void notation_observe(Habits *habits, const Readings *cell) {
  if (!notation_is_number(cell)) return;
  if (isnan(cell->with_comma)) habits->point = true;
  if (isnan(cell->with_point)) habits->comma = true;
  if (cell->with_point == cell->with_comma) habits->bare = true;
}

double notation_settle(const Habits *habits, const Readings *cell) {
  if (isnan(cell->with_point)) return cell->with_comma;
  if (isnan(cell->with_comma) || cell->with_point == cell->with_comma) return cell->with_point;
  if (habits->point && habits->comma) return NAN;
  if (habits->comma) return cell->with_comma;
  if (habits->point || habits->delimiter == ',') return cell->with_point;
  /* Semicolons suggest a decimal comma. So does 1.300 beside 12, which is not written 12.000. */
  bool suspect =
      habits->delimiter == ';' || !cell->has_point || (habits->bare && cell->ends_in_zero);
  return suspect ? NAN : cell->with_point;
}
