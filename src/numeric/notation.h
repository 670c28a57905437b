/* Numbers as spreadsheets write them in different countries.
 *
 * A cell is read twice, once with a point and once with a comma as the decimal mark. Most cells
 * allow one reading, or two that agree. For the rest (1,250 and 1.250) the other cells of the
 * column decide, then the file's delimiter, and otherwise nobody does. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  double with_point, with_comma; /* NaN where the cell is no number with that decimal mark */
  bool is_plain;                 /* as a program writes it: -12, 0.25 or 1e-05 */
  bool is_code;                  /* digits that a number would not keep: 007, or too many */
  bool has_point;
  bool ends_in_zero;
} Readings;

/* What a column shows of how it was written. Start with the delimiter alone. */
typedef struct {
  char delimiter;
  bool point, comma; /* some cell is a number only with this decimal mark */
  bool bare;         /* some cell has neither mark */
} Habits;

/* Reads UTF-8 text. It may have a sign, marks or spaces between thousands, an exponent or a percent
 * sign, and full-width characters. */
Readings notation_read(const char *text, size_t length);

bool notation_is_number(const Readings *cell);

/* Adds what one cell shows to its column's habits. */
void notation_observe(Habits *habits, const Readings *cell);

/* The cell's value, or NaN if it has none or the column leaves it in doubt. */
double notation_settle(const Habits *habits, const Readings *cell);
