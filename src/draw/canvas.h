/* A white page to draw on, which ends as the bytes of an SVG, PNG or PDF file.
 *
 * Lengths are in pixels from the top left corner; a PNG has two dots to the pixel. The same calls
 * give the same bytes on one machine, whatever was drawn before. Outlines are gathered with
 * canvas_path and canvas_circle, then painted together by canvas_paint. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "draw/label.h"

enum { CANVAS_MAX_SIDE_PX = 16000 };

typedef enum { CANVAS_SVG, CANVAS_PNG, CANVAS_PDF } CanvasFormat;

typedef struct Canvas Canvas;

typedef struct {
  double x, y;
} CanvasPoint;

typedef struct {
  uint32_t rgb;   /* 0xRRGGBB */
  double opacity; /* 0 to 1; at 0 nothing is drawn */
} CanvasInk;

typedef struct {
  CanvasInk fill;
  CanvasInk stroke; /* drawn over the fill */
  double width_px;  /* of the stroke */
  double dash_px;   /* 0 for a solid stroke */
  double gap_px;    /* between dashes */
} CanvasPaint;

/* NULL unless both sides are from 1 to CANVAS_MAX_SIDE_PX. The title goes in the file's metadata.
 */
Canvas *canvas_new(CanvasFormat format, int width_px, int height_px, const char *title);

/* Accepts NULL. */
void canvas_free(Canvas *canvas);

/* Adds a run of straight lines. A point that is not finite breaks the run, and one far off the
 * page is brought nearer, as a back end's coordinates may wrap round. */
void canvas_path(Canvas *canvas, const CanvasPoint *points, size_t count, bool closed);

void canvas_circle(Canvas *canvas, CanvasPoint centre, double radius_px);

/* Fills and strokes the outlines that were added, and forgets them. */
void canvas_paint(Canvas *canvas, const CanvasPaint *paint);

/* Confines drawing to a rectangle, in place of any earlier one, until canvas_unclip. */
void canvas_clip(Canvas *canvas, CanvasPoint top_left, CanvasPoint bottom_right);
void canvas_unclip(Canvas *canvas);

/* Draws the label in the box that label_measure gives, turned clockwise about its top left. */
void canvas_label(Canvas *canvas, const Label *label, CanvasPoint top_left, double radians,
                  CanvasInk ink);

/* Ends the drawing; call it once. Returns NULL and the file's bytes, which the canvas owns, or
 * else what went wrong. */
const char *canvas_finish(Canvas *canvas, const char **bytes, size_t *length);
