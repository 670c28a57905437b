/* Makes cairo's SVG repeatable, and safe to set beside others in one HTML page. */
#pragma once

#include <glib.h>

/* Rewrites the document in place. Its ids come to depend on its content alone, and it gains the
 * title (UTF-8) as text, since cairo draws every label as outlines. */
void svg_tidy(GString *svg, const char *title);
