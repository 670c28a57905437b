/* The shape of a variable's curve, read one change at a time. */
#pragma once

typedef enum {
  STORY_FLAT,
  STORY_RISING,
  STORY_FALLING,
  STORY_PEAK,
  STORY_VALLEY,
  STORY_OSCILLATING,
  STORY_SHAPES,
} StoryShape;

/* A change of 0 or NaN leaves the shape as it is. */
static inline StoryShape story_shape_after(StoryShape shape, double change) {
  static const unsigned char after[STORY_SHAPES][3] = {
      [STORY_FLAT] = {STORY_FALLING, STORY_FLAT, STORY_RISING},
      [STORY_RISING] = {STORY_PEAK, STORY_RISING, STORY_RISING},
      [STORY_FALLING] = {STORY_FALLING, STORY_FALLING, STORY_VALLEY},
      [STORY_PEAK] = {STORY_PEAK, STORY_PEAK, STORY_OSCILLATING},
      [STORY_VALLEY] = {STORY_OSCILLATING, STORY_VALLEY, STORY_VALLEY},
      [STORY_OSCILLATING] = {STORY_OSCILLATING, STORY_OSCILLATING, STORY_OSCILLATING},
  };
  return after[shape][1 + (change > 0) - (change < 0)];
}
