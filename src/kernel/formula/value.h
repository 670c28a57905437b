/* What a cell can hold, in one double. A number is itself, and is always finite. Anything else is a
 * NaN whose spare bits say what it is, so arithmetic can go first and look afterwards. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef double Value;

/* Values of different kinds sort in this order. */
typedef enum {
  VALUE_NUMBER,
  VALUE_TEXT,
  VALUE_BOOLEAN,
  VALUE_ERROR,
  VALUE_EMPTY,
  VALUE_AREA
} ValueKind;

typedef enum { ERR_NULL, ERR_DIV0, ERR_VALUE, ERR_REF, ERR_NAME, ERR_NUM, ERR_NA } ErrorCode;

/* Their names, such as "#N/A". */
extern const char *const value_errors[ERR_NA + 1];

/* `detail` is a truth, an error's code, or the number of a text or an area. */
static inline Value value_make(ValueKind kind, uint32_t detail) {
  uint64_t bits = 0x7FF8000000000000 | (uint64_t)kind << 32 | detail;
  Value value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static inline uint64_t value_bits(Value value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static inline bool value_is_number(Value value) {
  return !isnan(value);
}

static inline ValueKind value_kind(Value value) {
  return value_is_number(value) ? VALUE_NUMBER : (ValueKind)(value_bits(value) >> 32 & 7);
}

static inline uint32_t value_detail(Value value) {
  return (uint32_t)value_bits(value);
}
static inline bool value_is_error(Value value) {
  return value_kind(value) == VALUE_ERROR;
}
static inline Value value_error(ErrorCode code) {
  return value_make(VALUE_ERROR, code);
}
static inline Value value_boolean(bool truth) {
  return value_make(VALUE_BOOLEAN, truth);
}
static inline Value value_empty(void) {
  return value_make(VALUE_EMPTY, 0);
}

/* The result of arithmetic on numbers: #NUM! unless it is finite. */
static inline Value value_checked(double number) {
  return isfinite(number) ? number : value_error(ERR_NUM);
}

/* Whether two numbers agree in the 15 digits that a spreadsheet keeps. */
bool value_agrees(double a, double b);

/* UTF-8, with no zero at its end. */
typedef struct {
  const char *bytes;
  size_t length;
} Span;

enum { SPELLED_NUMBER_SIZE = 40 };

/* A number as & would join it: 15 digits at most, and an exponent only if it would be long. */
Span span_of_number(double number, char room[SPELLED_NUMBER_SIZE]);

/* The number that a text stands for, or NaN. */
double span_number(Span text);

/* The first character's code. Takes it off the text, which must not be empty. */
uint32_t span_take(Span *text);

/* The lower case of a Latin, Greek or Cyrillic letter; any other character as it is. */
uint32_t span_lower(uint32_t code);

/* As strcmp, but blind to case. */
int span_compare(Span a, Span b);

/* Likewise blind. In the pattern, * is any text, ? is any character, and ~ quotes the next. */
bool span_matches(Span text, Span pattern);
