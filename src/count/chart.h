/* Maps a game by replaying each of its steps for every way that its draws and choices can fall.
 *
 * The states between steps are merged. Within a step, each choice gets a state of its own, and so
 * do the draws that follow an option; these have no bytes. A passage is a list of events. */
#pragma once

#include "count/map.h"
#include "count/replay.h"

enum { CHART_MOST_CHOICES = 200, CHART_MOST_PATHS = 2000000 }; /* in one step */

enum { CHART_MOST_ARRIVALS = 16 };

typedef enum {
  CHART_ADDED,  /* `amount` to the counter `id` */
  CHART_OPTION, /* the way is the option labelled `id`; it is then the only event */
  CHART_ENDED,  /* the play, with the result `id` */
} ChartEventKind;

typedef struct {
  uint32_t kind, id;
  double amount;
} ChartEvent;

typedef struct {
  const ChartEvent *first, *end;
} ChartEvents;

#define CHART_NO_LABEL UINT32_MAX

typedef struct Chart Chart;

/* Plays a step from a state, drawing through `replay`, and ends with chart_reach or chart_end.
 * State 0 stands for the time before the start. It need not return at all. */
typedef void ChartStep(Chart *chart, uint32_t state);

/* Zero it to begin, but for the first five fields. */
struct Chart {
  Map *map;
  MapWork *work;
  ChartStep *step;
  void *host;          /* for `step` */
  uint32_t most_steps; /* on the shortest way to any state */

  Replay replay;
  double unexplored; /* the greatest chance that one step has left out */
  bool is_too_wide;  /* a step passed CHART_MOST_PATHS or CHART_MOST_CHOICES */
  bool is_too_deep;  /* a state lies beyond `most_steps` */

  MapStatus status;
  uint32_t from;
  bool has_path;
  struct ChartChoice {
    size_t depth, first_event; /* its fork, and the events after it */
    uint32_t label;
  } choices[CHART_MOST_CHOICES];
  ChartEvent *events;
  MapWay *pending; /* the ways of states that are not complete yet */
  size_t choice_count, event_count, event_capacity, pending_count, pending_capacity;

  /* States that paths have reached wait here a moment, since the map is slow to look things up. */
  struct ChartArrival {
    size_t way, end; /* in `pending`; of its bytes */
  } arrivals[CHART_MOST_ARRIVALS];
  unsigned char *bytes; /* theirs, and then this path's if it has reached a state */
  size_t arrival_count, byte_count, byte_capacity;
};

/* Fills an empty map. One that is too wide or too deep gives MAP_TOO_SLOW. */
MapStatus chart_explore(Chart *chart);

void chart_release(Chart *chart);

/* The rest is for `step`. A failure is kept in `status`, and the step may just go on. */

void chart_log(Chart *chart, ChartEvent event);

/* The option to try now, from 0. */
size_t chart_choose(Chart *chart, size_t count, uint8_t chooser);

/* Gives the option that was just tried a label, for those who read the map. */
void chart_label(Chart *chart, uint32_t label);

/* The step has led to this state. */
void chart_reach(Chart *chart, const void *bytes, size_t size);

/* The step has ended the play. */
void chart_end(Chart *chart, uint32_t result);

static inline ChartEvents chart_events(const Map *map, uint32_t passage) {
  size_t size = 0;
  const ChartEvent *events = pool_get(&map->passages, passage, &size);
  return (ChartEvents){events, events + size / sizeof *events};
}

/* The `id` of a passage's last event if it is of this kind, or else CHART_NO_LABEL. */
static inline uint32_t chart_last(const Map *map, uint32_t passage, ChartEventKind kind) {
  ChartEvents events = chart_events(map, passage);
  return events.first < events.end && events.end[-1].kind == kind ? events.end[-1].id
                                                                  : CHART_NO_LABEL;
}
