/* The spreadsheet functions, and Excel's rules for turning one kind of value into another. */
#pragma once

#include "kernel/formula/calculator.h"
#include "kernel/formula/rounding.h"

enum { MOST_ARGUMENTS = 255 };

/* Added to the place of an argument that is one cell, which a list of ranges takes as it is. */
#define IS_REFERENCE 0x80000000U

typedef struct {
  Calculator *calculator;
  const Value *arguments; /* already turned into what the function's signature asks for */
  const uint32_t *places; /* where each came from */
  uint32_t count;
  int variant;
  uint32_t room; /* the text or area that it may fill; 0 if it must give an area's one value */
  bool has_only_numbers;
} Call;

/* A signature has a letter for each argument, and those after a * repeat.
 *
 *   n  a number    b  a truth: 0 is false   t  anything but an error    v  any one value
 *   r  a range, or one value                a  likewise, and its arithmetic works on whole arrays
 *   p  a value that may become the result, so a range if the caller takes one
 *
 * An error given as n, b or t is the result, and the function is not called. */
typedef struct {
  const char *name, *signature;
  size_t fewest;
  Value (*body)(const Call *call);
  int variant; /* for a body that serves several functions */
  enum { GIVES_VALUE, GIVES_TEXT, GIVES_AREA, GIVES_CHANCE } gives;
  Operation shortcut; /* unless 0, what does the same for one or two numbers, with `variant` as c */
} Function;

/* Each family ends with an entry that has no name. */
extern const Function formula_arithmetic[], formula_probability[], formula_logic[],
    formula_statistics[], formula_conditions[], formula_lookups[], formula_texts[];

/* A function's number is FAMILY_SIZE times its family's place here, plus its own place there. */
enum { FAMILY_COUNT = 7, FAMILY_SIZE = 64 };
extern const Function *const formula_families[FAMILY_COUNT];

/* A number, or an error. */
Value formula_number(const Calculator *calculator, Value value);

/* 0 or 1, or an error. */
Value formula_truth(const Calculator *calculator, Value value);

/* A value that is no error, as text. A number is written into `room`. */
Span formula_spell(const Calculator *calculator, Value value, char room[SPELLED_NUMBER_SIZE]);

/* -1, 0 or 1, as the operators see it: an empty cell is like the other's 0, "" or FALSE. */
int formula_order(const Calculator *calculator, Value a, Value b);

Value formula_power(double base, double exponent);

/* An argument as an area; a single value is an area of one cell. */
Area call_area(const Call *call, uint32_t argument);

/* Whether an argument is a range or a cell, where texts do not count, and not a value by itself. */
static inline bool call_is_range(const Call *call, uint32_t argument) {
  return value_kind(call->arguments[argument]) == VALUE_AREA ||
         (call->places[argument] & IS_REFERENCE) != 0;
}

/* An argument that may be left out, or `otherwise`. */
static inline Value call_optional(const Call *call, uint32_t argument, Value otherwise) {
  return argument < call->count ? call->arguments[argument] : otherwise;
}
