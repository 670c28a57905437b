#include "draw/cairo/layout.h"

#include <pango/pangocairo.h>

/* The first is a dependency and has Latin and Chinese, so pictures look alike on every machine. */
static const char FAMILIES[] = "WenQuanYi Micro Hei,sans-serif";

static const PangoAlignment ALIGNMENTS[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER,
                                            PANGO_ALIGN_RIGHT};

static PangoContext *new_context(void) {
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  /* Otherwise the locale would choose the fallback fonts, and so the bytes. */
  pango_context_set_language(context, pango_language_from_string("en"));
  return context;
}

static PangoContext *shared_context(void) {
  static PangoContext *context;
  if (context == NULL) {
    context = new_context();
  }
  return context;
}

bool label_has_font(void) {
  static bool has_font;
  if (!has_font) {
    g_autoptr(PangoFontDescription) wanted = pango_font_description_from_string("sans-serif 12");
    g_autoptr(PangoFont) font = pango_context_load_font(shared_context(), wanted);
    has_font = font != NULL;
  }
  return has_font;
}

static void set_font(PangoLayout *layout, const Label *label) {
  PangoFontDescription *font = pango_font_description_new();
  pango_font_description_set_family_static(font, FAMILIES);
  pango_font_description_set_absolute_size(font, label->size_px * PANGO_SCALE);
  pango_font_description_set_weight(font, label->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
}

static void set_limits(PangoLayout *layout, const Label *label) {
  bool wraps = label->max_lines > 1;
  pango_layout_set_width(layout, (int)(label->width_px * PANGO_SCALE));
  pango_layout_set_height(layout, wraps ? -label->max_lines : -1);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  /* Names in a series tend to differ at their ends: "difficulty[16]", "Forest Temple 12". */
  pango_layout_set_ellipsize(layout, wraps ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
}

PangoLayout *label_layout(const Label *label) {
  PangoLayout *layout = pango_layout_new(shared_context());
  char *valid = g_utf8_make_valid(label->text, (gssize)label->length);
  pango_layout_set_text(layout, valid, -1);
  g_free(valid);
  set_font(layout, label);
  pango_layout_set_alignment(layout, ALIGNMENTS[label->align]);
  if (label->width_px > 0) {
    set_limits(layout, label);
  }
  return layout;
}

LabelSize label_measure(const Label *label) {
  PangoLayout *layout = label_layout(label);
  PangoRectangle extent;
  pango_layout_get_extents(layout, NULL, &extent);
  LabelSize size = {
      .width_px = pango_units_to_double(extent.width),
      .height_px = pango_units_to_double(extent.height),
      .shortened = pango_layout_is_ellipsized(layout),
      .missing_glyphs = pango_layout_get_unknown_glyphs_count(layout),
  };
  g_object_unref(layout);
  return size;
}
