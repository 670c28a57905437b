#include "kernel/story/log.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 256, MOST_EVENTS = 1 << 24 };

bool story_log_grow(StoryLog *log) {
  size_t capacity = log->capacity != 0 ? 2 * log->capacity : FIRST_CAPACITY;
  StoryEvent *events =
      capacity <= MOST_EVENTS ? memory_resize(log->events, capacity * sizeof *events) : NULL;
  if (!events) {
    log->has_overflowed = true;
    return false;
  }
  log->events = events;
  log->capacity = capacity;
  return true;
}
