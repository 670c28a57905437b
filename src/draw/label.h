/* Text in any script, never read as markup.
 *
 * Metrics are unhinted, so a label has one size on every kind of canvas and can be measured before
 * there is a canvas. Fonts are first touched by the first call. Call from one thread only. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { LABEL_LEFT, LABEL_CENTRE, LABEL_RIGHT } LabelAlign;

typedef struct {
  const char *text; /* UTF-8; a byte that is not becomes U+FFFD */
  size_t length;    /* of the text, in bytes */
  double size_px;
  bool bold;
  LabelAlign align; /* of several lines with each other */
  double width_px;  /* wrap at this width; 0 for no limit */
  int max_lines;    /* what does not fit becomes an ellipsis: in the middle, if there is one line */
} Label;

typedef struct {
  double width_px;
  double height_px;
  bool shortened;     /* an ellipsis stands for part of the text */
  int missing_glyphs; /* characters that no installed font has */
} LabelSize;

/* Whether there is any font at all. Without one, no label may be measured or drawn. */
bool label_has_font(void);

LabelSize label_measure(const Label *label);
