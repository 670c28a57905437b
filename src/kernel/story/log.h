/* What happened during a play, in order: all that the analyses ever learn about one.
 *
 * A mark is a numbered thing that can happen: a place entered, a gate found open, a choice taken,
 * an outcome reached. The analyses ask on what share of plays it happens, and by what shortest way;
 * only the Lua side knows what each number means. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  STORY_MARKED,  /* `id` is the mark */
  STORY_CHANGED, /* `id` is the variable, and `value` its new value */
  STORY_CHOSE,   /* `id` is the choice's mark, and `value` its position among those open */
  STORY_DREW,    /* `value` is the position of what chance picked */
} StoryEventKind;

typedef struct {
  uint32_t kind, id;
  double value;
} StoryEvent;

typedef struct {
  /* What to keep: a flag for each mark and each variable. While `is_on` is false nothing is wanted,
   * and a machine may skip the work of reporting. */
  bool is_on, *marks, *variables;
  StoryEvent *events;
  size_t count, capacity;
  bool has_overflowed; /* events were lost for want of memory */
} StoryLog;

/* Makes room for more events, or sets `has_overflowed` and returns false. */
bool story_log_grow(StoryLog *log);

static inline void story_log(StoryLog *log, StoryEventKind kind, uint32_t id, double value) {
  if (log->count < log->capacity || story_log_grow(log))
    log->events[log->count++] = (StoryEvent){kind, id, value};
}

static inline void story_mark(StoryLog *log, uint32_t mark) {
  if (log->marks[mark]) story_log(log, STORY_MARKED, mark, 0);
}

/* A variable's first change in a play is its starting value. `value` is finite. */
static inline void story_change(StoryLog *log, uint32_t variable, double value) {
  if (log->variables[variable]) story_log(log, STORY_CHANGED, variable, value);
}
