#include "draw/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <pango/pangocairo.h>

#include "draw/cairo/layout.h"
#include "draw/cairo/svg.h"

enum { PNG_DOTS_PER_PX = 2 };
static const double PDF_POINTS_PER_PX = 0.75;
static const double FURTHEST_PX = 1e5;

struct Canvas {
  CanvasFormat format;
  cairo_surface_t *surface;
  cairo_t *cairo;
  char *title;
  GString *bytes;
};

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned int length) {
  g_string_append_len(bytes, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

static double units_per_px(CanvasFormat format) {
  return format == CANVAS_PNG ? PNG_DOTS_PER_PX : format == CANVAS_PDF ? PDF_POINTS_PER_PX : 1;
}

static cairo_surface_t *new_surface(const Canvas *canvas, double width, double height) {
  if (canvas->format == CANVAS_PNG) {
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
  }
  if (canvas->format == CANVAS_SVG) {
    cairo_surface_t *svg =
        cairo_svg_surface_create_for_stream(append, canvas->bytes, width, height);
    cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PX);
    return svg;
  }
  cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(append, canvas->bytes, width, height);
  cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE, canvas->title);
  /* Left alone, this would be the time of day. */
  cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
  return pdf;
}

static bool is_side(int px) {
  return px >= 1 && px <= CANVAS_MAX_SIDE_PX;
}

Canvas *canvas_new(CanvasFormat format, int width_px, int height_px, const char *title) {
  if (!is_side(width_px) || !is_side(height_px)) {
    return NULL;
  }
  double scale = units_per_px(format);
  Canvas *canvas = g_new0(Canvas, 1);
  canvas->format = format;
  canvas->title = g_utf8_make_valid(title, -1);
  canvas->bytes = g_string_new(NULL);
  canvas->surface = new_surface(canvas, width_px * scale, height_px * scale);
  canvas->cairo = cairo_create(canvas->surface);
  cairo_scale(canvas->cairo, scale, scale);
  cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_set_source_rgb(canvas->cairo, 1, 1, 1);
  cairo_paint(canvas->cairo);
  return canvas;
}

void canvas_free(Canvas *canvas) {
  if (canvas == NULL) {
    return;
  }
  cairo_destroy(canvas->cairo);
  cairo_surface_destroy(canvas->surface);
  g_string_free(canvas->bytes, TRUE);
  g_free(canvas->title);
  g_free(canvas);
}

static bool is_finite(CanvasPoint point) {
  return isfinite(point.x) && isfinite(point.y);
}

static double within_reach(double px) {
  return fmax(-FURTHEST_PX, fmin(px, FURTHEST_PX));
}

void canvas_path(Canvas *canvas, const CanvasPoint *points, size_t count, bool closed) {
  cairo_new_sub_path(canvas->cairo);
  for (size_t i = 0; i < count; i++) {
    if (is_finite(points[i])) {
      cairo_line_to(canvas->cairo, within_reach(points[i].x), within_reach(points[i].y));
    } else {
      cairo_new_sub_path(canvas->cairo);
    }
  }
  if (closed) {
    cairo_close_path(canvas->cairo);
  }
}

void canvas_circle(Canvas *canvas, CanvasPoint centre, double radius_px) {
  if (is_finite(centre) && radius_px > 0) {
    cairo_new_sub_path(canvas->cairo);
    cairo_arc(canvas->cairo, within_reach(centre.x), within_reach(centre.y),
              within_reach(radius_px), 0, 2 * G_PI);
    cairo_close_path(canvas->cairo);
  }
}

static double channel(uint32_t rgb, unsigned shift) {
  return ((rgb >> shift) & 0xffU) / 255.0;
}

static void set_ink(cairo_t *cairo, CanvasInk ink) {
  cairo_set_source_rgba(cairo, channel(ink.rgb, 16), channel(ink.rgb, 8), channel(ink.rgb, 0),
                        ink.opacity);
}

void canvas_paint(Canvas *canvas, const CanvasPaint *paint) {
  cairo_t *cairo = canvas->cairo;
  if (paint->fill.opacity > 0) {
    set_ink(cairo, paint->fill);
    cairo_fill_preserve(cairo);
  }
  if (paint->stroke.opacity > 0) {
    const double dashes[] = {paint->dash_px, paint->gap_px};
    set_ink(cairo, paint->stroke);
    cairo_set_line_width(cairo, paint->width_px);
    cairo_set_dash(cairo, dashes, paint->dash_px > 0 ? 2 : 0, 0);
    cairo_stroke_preserve(cairo);
  }
  cairo_new_path(cairo);
}

void canvas_clip(Canvas *canvas, CanvasPoint top_left, CanvasPoint bottom_right) {
  cairo_reset_clip(canvas->cairo);
  cairo_rectangle(canvas->cairo, top_left.x, top_left.y, bottom_right.x - top_left.x,
                  bottom_right.y - top_left.y);
  cairo_clip(canvas->cairo);
}

void canvas_unclip(Canvas *canvas) {
  cairo_reset_clip(canvas->cairo);
}

void canvas_label(Canvas *canvas, const Label *label, CanvasPoint top_left, double radians,
                  CanvasInk ink) {
  cairo_t *cairo = canvas->cairo;
  PangoLayout *layout = label_layout(label);
  PangoRectangle extent;
  pango_layout_get_extents(layout, NULL, &extent);
  cairo_save(cairo);
  cairo_translate(cairo, top_left.x, top_left.y);
  cairo_rotate(cairo, radians);
  cairo_move_to(cairo, -pango_units_to_double(extent.x), -pango_units_to_double(extent.y));
  set_ink(cairo, ink);
  if (canvas->format == CANVAS_PNG) {
    /* cairo 1.16 would move each glyph to a whole dot, which spaces small text unevenly. */
    pango_cairo_layout_path(cairo, layout);
    cairo_fill(cairo);
  } else {
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
  }
  cairo_restore(cairo);
  g_object_unref(layout);
}

static cairo_status_t write_file(Canvas *canvas) {
  if (canvas->format == CANVAS_PNG) {
    return cairo_surface_write_to_png_stream(canvas->surface, append, canvas->bytes);
  }
  cairo_surface_finish(canvas->surface);
  if (canvas->format == CANVAS_SVG) {
    svg_tidy(canvas->bytes, canvas->title);
  }
  return cairo_surface_status(canvas->surface);
}

const char *canvas_finish(Canvas *canvas, const char **bytes, size_t *length) {
  cairo_status_t status = cairo_status(canvas->cairo);
  if (status == CAIRO_STATUS_SUCCESS) {
    status = write_file(canvas);
  }
  *bytes = canvas->bytes->str;
  *length = canvas->bytes->len;
  return status == CAIRO_STATUS_SUCCESS ? NULL : cairo_status_to_string(status);
}
