#include <cairo.h>
#include <check.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#include "draw/canvas.h"

static const CanvasPaint RED = {.fill = {0xff0000, 1}};

static Label label_of(const char *text) {
  return (Label){.text = text, .length = strlen(text), .size_px = 12};
}

static GString *finish(Canvas *canvas) {
  const char *bytes = NULL;
  size_t length = 0;
  ck_assert_ptr_null(canvas_finish(canvas, &bytes, &length));
  GString *file = g_string_new_len(bytes, (gssize)length);
  canvas_free(canvas);
  return file;
}

static GString *draw(CanvasFormat format, const char *text) {
  Canvas *canvas = canvas_new(format, 120, 40, text);
  Label label = label_of(text);
  canvas_clip(canvas, (CanvasPoint){5, 5}, (CanvasPoint){15, 15});
  canvas_circle(canvas, (CanvasPoint){10, 10}, 6);
  canvas_paint(canvas, &RED);
  canvas_unclip(canvas);
  canvas_label(canvas, &label, (CanvasPoint){20, 10}, 0, (CanvasInk){0, 1});
  return finish(canvas);
}

static cairo_status_t take(void *file, unsigned char *data, unsigned int length) {
  memcpy(data, ((GString *)file)->str, length);
  g_string_erase(file, 0, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *decode(GString *png) {
  cairo_surface_t *image = cairo_image_surface_create_from_png_stream(take, png);
  g_string_free(png, TRUE);
  return image;
}

static uint32_t colour_at(cairo_surface_t *image, size_t x_px, size_t y_px) {
  size_t offset = 2 * y_px * (size_t)cairo_image_surface_get_stride(image) + 2 * x_px * 4;
  uint32_t dot = 0;
  memcpy(&dot, cairo_image_surface_get_data(image) + offset, sizeof dot);
  return dot & 0xffffffU;
}

START_TEST(bytes_do_not_depend_on_earlier_pictures) {
  CanvasFormat format = (CanvasFormat)_i;
  GString *first = draw(format, "第一关 level");
  GString *other = draw(format, "another");
  GString *again = draw(format, "第一关 level");
  ck_assert(g_string_equal(first, again));
  ck_assert(!g_string_equal(first, other));
  g_string_free(first, TRUE);
  g_string_free(other, TRUE);
  g_string_free(again, TRUE);
}

START_TEST(a_png_has_two_dots_to_the_pixel) {
  cairo_surface_t *image = decode(draw(CANVAS_PNG, ""));
  ck_assert_int_eq(cairo_image_surface_get_width(image), 240);
  ck_assert_int_eq(cairo_image_surface_get_height(image), 80);
  ck_assert_uint_eq(colour_at(image, 10, 10), 0xff0000);
  ck_assert_uint_eq(colour_at(image, 15, 10), 0xffffff); /* In the circle, but clipped. */
  cairo_surface_destroy(image);
}

START_TEST(an_svg_is_in_pixels_and_its_title_is_not_markup) {
  GString *svg = draw(CANVAS_SVG, "<b>&");
  ck_assert_ptr_nonnull(strstr(svg->str, "width=\"120px\""));
  ck_assert_ptr_nonnull(strstr(svg->str, "<title>&lt;b&gt;&amp;</title>"));
  ck_assert_ptr_null(strstr(svg->str, "\"surface"));
  g_string_free(svg, TRUE);
}

START_TEST(far_points_do_not_wrap_round) {
  Canvas *canvas = canvas_new(CANVAS_PNG, 40, 40, "");
  const CanvasPoint corners[] = {{20, 20}, {1e7, 20}, {1e7, 1e300}, {20, 1e300}};
  canvas_path(canvas, corners, 4, true);
  canvas_paint(canvas, &RED);
  cairo_surface_t *image = decode(finish(canvas));
  ck_assert_uint_eq(colour_at(image, 30, 30), 0xff0000);
  ck_assert_uint_eq(colour_at(image, 10, 30), 0xffffff);
  cairo_surface_destroy(image);
}

START_TEST(nan_breaks_a_line) {
  Canvas *canvas = canvas_new(CANVAS_PNG, 40, 40, "");
  const CanvasPoint points[] = {{0, 20}, {10, 20}, {NAN, 20}, {30, 20}, {40, 20}};
  canvas_path(canvas, points, 5, false);
  canvas_paint(canvas, &(CanvasPaint){.stroke = {0xff0000, 1}, .width_px = 4});
  cairo_surface_t *image = decode(finish(canvas));
  ck_assert_uint_eq(colour_at(image, 5, 20), 0xff0000);
  ck_assert_uint_eq(colour_at(image, 20, 20), 0xffffff);
  ck_assert_uint_eq(colour_at(image, 35, 20), 0xff0000);
  cairo_surface_destroy(image);
}

START_TEST(impossible_sizes_are_refused) {
  ck_assert_ptr_null(canvas_new(CANVAS_PNG, 0, 10, ""));
  ck_assert_ptr_null(canvas_new(CANVAS_SVG, 10, CANVAS_MAX_SIDE_PX + 1, ""));
}

START_TEST(markup_is_drawn_as_text) {
  Label tagged = label_of("<b>x</b>");
  Label plain = label_of("x");
  ck_assert_double_gt(label_measure(&tagged).width_px, 4 * label_measure(&plain).width_px);
}

START_TEST(missing_glyphs_are_counted) {
  Label known = label_of("迷雾森林 ‰ \u2212");
  Label unknown = label_of("a\U0010FFF0");
  ck_assert_int_eq(label_measure(&known).missing_glyphs, 0);
  ck_assert_int_eq(label_measure(&unknown).missing_glyphs, 1);
}

START_TEST(long_text_wraps_and_then_is_shortened) {
  Label label = label_of("迷雾森林迷雾森林迷雾森林");
  LabelSize whole = label_measure(&label);
  label.width_px = whole.width_px * 0.6;
  LabelSize cut = label_measure(&label);
  label.max_lines = 2;
  LabelSize wrapped = label_measure(&label);
  ck_assert(cut.shortened && !wrapped.shortened);
  ck_assert_double_le(fmax(cut.width_px, wrapped.width_px), label.width_px);
  ck_assert_double_eq_tol(wrapped.height_px, 2 * whole.height_px, 1);
}

void canvas_tests(TCase *tests) {
  tcase_add_loop_test(tests, bytes_do_not_depend_on_earlier_pictures, CANVAS_SVG, CANVAS_PDF + 1);
  tcase_add_test(tests, a_png_has_two_dots_to_the_pixel);
  tcase_add_test(tests, an_svg_is_in_pixels_and_its_title_is_not_markup);
  tcase_add_test(tests, far_points_do_not_wrap_round);
  tcase_add_test(tests, nan_breaks_a_line);
  tcase_add_test(tests, impossible_sizes_are_refused);
  tcase_add_test(tests, markup_is_drawn_as_text);
  tcase_add_test(tests, missing_glyphs_are_counted);
  tcase_add_test(tests, long_text_wraps_and_then_is_shortened);
}
