#pragma once

#include <pango/pango.h>

#include "draw/label.h"

/* Shapes the label, for a canvas to draw. The caller releases it with g_object_unref. */
PangoLayout *label_layout(const Label *label);
