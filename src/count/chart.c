/* Paths come depth first, so the tree of a step is read as a parser reads text: each function takes
 * the paths that lie under its own node, and leaves the next for its caller. A path's choices cut
 * it into stretches, numbered from 0, and each stretch becomes a way. */
#include "count/chart.h"

#include <stdlib.h>
#include <string.h>

enum { WAYS_PER_PATH = 1024 }; /* the work of running a step once */
enum { FEW_WAYS = 8 };

static void check_room(Chart *chart, bool has_room) {
  if (!has_room && chart->status == MAP_DONE) chart->status = MAP_TOO_LARGE;
}

void chart_log(Chart *chart, ChartEvent event) {
  if (chart->replay.is_cut) return;
  size_t *budget = &chart->map->budget;
  bool fits = BUDGET_RESERVE(budget, chart->events, chart->event_capacity, chart->event_count + 1);
  if (fits) chart->events[chart->event_count++] = event;
  check_room(chart, fits);
}

size_t chart_choose(Chart *chart, size_t count, uint8_t chooser) {
  Replay *replay = &chart->replay;
  if (chart->choice_count == CHART_MOST_CHOICES && !replay->is_cut)
    chart->is_too_wide = replay->is_cut = true;
  if (!replay->is_cut)
    chart->choices[chart->choice_count++] =
        (struct ChartChoice){replay->depth, chart->event_count, CHART_NO_LABEL};
  return replay_choice(replay, count, chooser);
}

void chart_label(Chart *chart, uint32_t label) {
  if (!chart->replay.is_cut) chart->choices[chart->choice_count - 1].label = label;
}

void chart_reach(Chart *chart, const void *bytes, size_t size) {
  if (chart->replay.is_cut) return;
  size_t end = chart->byte_count + size;
  bool fits = BUDGET_RESERVE(&chart->map->budget, chart->bytes, chart->byte_capacity, end);
  check_room(chart, fits);
  if (!fits) return;
  memcpy(chart->bytes + chart->byte_count, bytes, size);
  chart->byte_count = end;
  pool_expect(&chart->map->saved, bytes, size);
}

void chart_end(Chart *chart, uint32_t result) {
  chart_log(chart, (ChartEvent){CHART_ENDED, result, 0});
}

/* A path that is cut leads to the end, with no result. */
static void run_path(Chart *chart) {
  chart->choice_count = chart->event_count = 0;
  chart->is_too_wide |= chart->replay.paths > CHART_MOST_PATHS;
  if (chart->status == MAP_DONE) chart->status = map_spend(chart->work, WAYS_PER_PATH);
  if (chart->status == MAP_DONE) chart->step(chart, chart->from);
  if (chart->is_too_wide || chart->is_too_deep) chart->status = MAP_TOO_SLOW;
  chart->has_path = chart->status == MAP_DONE;
}

static uint32_t add_passage(Chart *chart, const ChartEvent *events, size_t count) {
  Map *map = chart->map;
  uint32_t passage = pool_add(&map->passages, &map->budget, events, count * sizeof *events);
  check_room(chart, passage != MAP_FULL);
  return passage;
}

static size_t first_fork(const Chart *chart, size_t stretch) {
  return stretch > 0 ? chart->choices[stretch - 1].depth + 1 : 0;
}

static MapWay way_of(Chart *chart, size_t stretch) {
  const struct ChartChoice *next = stretch < chart->choice_count ? &chart->choices[stretch] : NULL;
  size_t first = stretch > 0 ? chart->choices[stretch - 1].first_event : 0;
  size_t count = (next ? next->first_event : chart->event_count) - first;
  MapWay way = {MAP_END, add_passage(chart, count > 0 ? chart->events + first : NULL, count), 1};
  for (size_t i = first_fork(chart, stretch); i < (next ? next->depth : chart->replay.depth); i++)
    way.probability *= chart->replay.forks[i].share;
  return way;
}

static void add_pending(Chart *chart, MapWay way) {
  bool fits = BUDGET_RESERVE(&chart->map->budget, chart->pending, chart->pending_capacity,
                             chart->pending_count + 1);
  if (fits) chart->pending[chart->pending_count++] = way;
  check_room(chart, fits);
}

/* Gives the pending ways the states that they have reached. */
static void find_arrivals(Chart *chart) {
  size_t start = 0;
  for (size_t i = 0; chart->status == MAP_DONE && i < chart->arrival_count; i++) {
    struct ChartArrival arrival = chart->arrivals[i];
    MapState state = {.parent = chart->from};
    uint32_t to = map_find_state(chart->map, chart->bytes + start, arrival.end - start, state);
    check_room(chart, to != MAP_FULL);
    chart->pending[arrival.way].to = to;
    start = arrival.end;
  }
  if (start > 0) memmove(chart->bytes, chart->bytes + start, chart->byte_count -= start);
  chart->arrival_count = 0;
}

/* Adds the last way of a path, and runs the next path. */
static void end_path(Chart *chart, MapWay way) {
  size_t count = chart->arrival_count;
  if (chart->byte_count > (count > 0 ? chart->arrivals[count - 1].end : 0))
    chart->arrivals[chart->arrival_count++] =
        (struct ChartArrival){chart->pending_count, chart->byte_count};
  add_pending(chart, way);
  if (chart->arrival_count == CHART_MOST_ARRIVALS) find_arrivals(chart);
  chart->has_path = replay_next(&chart->replay);
  if (chart->has_path) run_path(chart);
}

static int by_outcome(const void *left, const void *right) {
  const MapWay *a = left, *b = right;
  if (a->to != b->to) return a->to < b->to ? -1 : 1;
  if (a->passage != b->passage) return a->passage < b->passage ? -1 : 1;
  return (a->probability > b->probability) - (a->probability < b->probability);
}

/* Many falls of the dice often have one outcome. */
static void merge_pending(Chart *chart, size_t first) {
  MapWay *ways = chart->pending + first, *last = ways;
  size_t count = chart->pending_count - first;
  find_arrivals(chart);
  qsort(ways, count, sizeof *ways, by_outcome);
  for (const MapWay *way = ways + 1; way < ways + count; way++)
    if (way->to == last->to && way->passage == last->passage)
      last->probability += way->probability;
    else
      *++last = *way;
  chart->pending_count = (size_t)(last + 1 - chart->pending);
}

/* Gives the pending ways from `first` to a state, or to a new one for MAP_END. Returns it. */
static uint32_t complete(Chart *chart, uint32_t state, uint8_t chooser, size_t first) {
  find_arrivals(chart);
  if (state == MAP_END) state = map_add_state(chart->map, (MapState){.parent = chart->from});
  check_room(chart, state != MAP_FULL);
  if (chart->status == MAP_DONE) chart->map->states[state].chooser = chooser;
  for (size_t i = first; chart->status == MAP_DONE && i < chart->pending_count; i++)
    check_room(chart, map_add_way(chart->map, state, chart->pending[i]));
  chart->pending_count = first;
  return state;
}

static uint32_t read_choice(Chart *chart, size_t number, uint32_t state);

/* Leaves the ways of a stretch pending. */
static void read_draws(Chart *chart, size_t stretch) {
  size_t first = chart->pending_count, fork = first_fork(chart, stretch);
  do {
    MapWay way = way_of(chart, stretch);
    if (stretch < chart->choice_count) {
      way.to = read_choice(chart, stretch, MAP_END);
      add_pending(chart, way);
    } else {
      end_path(chart, way);
    }
  } while (chart->has_path && chart->replay.shared >= fork);
  if (chart->pending_count - first > FEW_WAYS) merge_pending(chart, first);
}

static uint32_t read_choice(Chart *chart, size_t number, uint32_t state) {
  size_t first = chart->pending_count, fork = chart->choices[number].depth;
  uint8_t chooser = (uint8_t)chart->replay.forks[fork].chooser;
  do {
    ChartEvent option = {CHART_OPTION, chart->choices[number].label, 0};
    bool has_label = option.id != CHART_NO_LABEL;
    size_t own = chart->pending_count;
    read_draws(chart, number + 1);
    if (!has_label && chart->pending_count == own + 1) {
      chart->pending[own].probability = 1;
    } else {
      uint32_t draws = complete(chart, MAP_END, 0, own);
      add_pending(chart, (MapWay){draws, add_passage(chart, &option, has_label), 1});
    }
  } while (chart->has_path && chart->replay.shared == fork);
  return complete(chart, state, chooser, first);
}

static void read_step(Chart *chart, uint32_t state) {
  chart->from = state;
  replay_start(&chart->replay);
  run_path(chart);
  if (!chart->has_path) return;
  const struct ChartChoice *first = chart->choices;
  if (chart->choice_count > 0 && first->depth == 0 && first->first_event == 0) {
    read_choice(chart, 0, state);
  } else {
    read_draws(chart, 0);
    complete(chart, state, 0, 0);
  }
  if (chart->replay.unexplored > chart->unexplored) chart->unexplored = chart->replay.unexplored;
}

MapStatus chart_explore(Chart *chart) {
  Map *map = chart->map;
  check_room(chart, map_add_state(map, (MapState){0}) != MAP_FULL);
  for (uint32_t state = 0, steps = 0; chart->status == MAP_DONE && state < map->state_count;
       steps++) {
    chart->is_too_deep = steps > chart->most_steps;
    for (size_t end = map->state_count; chart->status == MAP_DONE && state < end; state++)
      if (map->states[state].way_count == 0) read_step(chart, state);
  }
  return chart->status;
}

void chart_release(Chart *chart) {
  if (!chart->map) return;
  budget_free(&chart->map->budget, chart->events, chart->event_capacity, sizeof *chart->events);
  budget_free(&chart->map->budget, chart->pending, chart->pending_capacity, sizeof *chart->pending);
  budget_free(&chart->map->budget, chart->bytes, chart->byte_capacity, 1);
  replay_release(&chart->replay);
  *chart = (Chart){0};
}
