/* Hands every call to canvas.js, which knows a canvas by its address. Whatever the format, the
 * bytes are SVG: the page turns them into a PNG or a PDF when that is downloaded. */
#include "draw/canvas.h"

#include <emscripten.h>
#include <stdlib.h>
#include <string.h>

struct Canvas {
  char *svg;
};

/* clang-format off */
EM_JS(void, js_open, (Canvas *id, int width, int height, const char *title), {
  Module.canvases.set(id, new Module.Canvas(width, height, UTF8ToString(title)));
})

EM_JS(void, js_call, (Canvas *id, const char *method, const double *numbers, size_t count), {
  const values = HEAPF64.subarray(numbers >> 3, (numbers >> 3) + count);
  Module.canvases.get(id)[UTF8ToString(method)](values);
})

/* The label that the next two calls are about. */
EM_JS(void, js_label, (const char *text, size_t length, double size, bool bold, int align,
                       double width, int lines), {
  const font = {size, bold: Boolean(bold), align, width, lines};
  Module.label = Module.layOut(UTF8ToString(text, length), font);
})

EM_JS(void, js_measure, (double *size), {
  HEAPF64.set([Module.label.width, Module.label.height, Module.label.isShortened], size >> 3);
})

EM_JS(void, js_write, (Canvas *id, double x, double y, double radians, uint32_t rgb), {
  Module.canvases.get(id).write(Module.label, x, y, radians, rgb);
})

EM_JS(char *, js_finish, (Canvas *id), { return allocateUTF8(Module.canvases.get(id).finish()); })
/* clang-format on */

#define CALL(canvas, method, ...)                                                                  \
  js_call(canvas, method, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void lay_out(const Label *label) {
  js_label(label->text, label->length, label->size_px, label->bold, label->align, label->width_px,
           label->max_lines);
}

bool label_has_font(void) {
  return true;
}

LabelSize label_measure(const Label *label) {
  double size[3];
  lay_out(label);
  js_measure(size);
  return (LabelSize){.width_px = size[0], .height_px = size[1], .shortened = size[2] != 0};
}

Canvas *canvas_new(CanvasFormat format, int width_px, int height_px, const char *title) {
  (void)format;
  Canvas *canvas = calloc(1, sizeof *canvas);
  if (canvas) js_open(canvas, width_px, height_px, title);
  return canvas;
}

void canvas_free(Canvas *canvas) {
  if (canvas) free(canvas->svg);
  free(canvas);
}

void canvas_path(Canvas *canvas, const CanvasPoint *points, size_t count, bool closed) {
  js_call(canvas, closed ? "polygon" : "line", (const double *)points, 2 * count);
}

void canvas_circle(Canvas *canvas, CanvasPoint centre, double radius_px) {
  CALL(canvas, "circle", centre.x, centre.y, radius_px);
}

void canvas_paint(Canvas *canvas, const CanvasPaint *paint) {
  CALL(canvas, "paint", paint->fill.rgb, paint->fill.opacity, paint->stroke.rgb,
       paint->stroke.opacity, paint->width_px, paint->dash_px, paint->gap_px);
}

void canvas_clip(Canvas *canvas, CanvasPoint top_left, CanvasPoint bottom_right) {
  CALL(canvas, "clip", top_left.x, top_left.y, bottom_right.x, bottom_right.y);
}

void canvas_unclip(Canvas *canvas) {
  js_call(canvas, "unclip", NULL, 0);
}

void canvas_label(Canvas *canvas, const Label *label, CanvasPoint top_left, double radians,
                  CanvasInk ink) {
  lay_out(label);
  if (ink.opacity > 0) js_write(canvas, top_left.x, top_left.y, radians, ink.rgb);
}

const char *canvas_finish(Canvas *canvas, const char **bytes, size_t *length) {
  *bytes = canvas->svg = js_finish(canvas);
  if (!canvas->svg) return "not enough memory";
  *length = strlen(canvas->svg);
  return NULL;
}
