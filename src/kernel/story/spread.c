#include "kernel/story/spread.h"

#include <stdlib.h>
#include <string.h>

/* Less than this is lost in the rounding of any sum of shares, and is not followed further. */
static const double NEGLIGIBLE = 1e-20;

/* Probability by state and lane. All of it lies in the states from `first` up to `end`. */
typedef struct {
  double *mass;
  size_t first, end;
} Front;

/* Returns whether any remains. */
static bool spend_work(const Spread *spread, size_t ways) {
  *spread->work -= ways < *spread->work ? ways : *spread->work;
  return *spread->work > 0;
}

/* Moves a state's probability along its ways, and returns how much that was. */
static inline double move(const StoryMap *map, Spread *spread, size_t state, Front *from,
                          Front *to) {
  const MapWay *ways = map->ways + map->states[state].first_way;
  size_t lanes = spread->lanes, count = map->states[state].way_count;
  double moved = 0;
  for (size_t lane = 0; lane < lanes; lane++) {
    double mass = from->mass[state * lanes + lane];
    if (mass == 0) continue;
    from->mass[state * lanes + lane] = 0;
    moved += mass;
    for (const MapWay *way = ways; way < ways + count; way++) {
      double part = mass * way->probability;
      uint8_t turn = spread->turns[way->passage * lanes + lane];
      spread->traffic[way->passage] += part;
      if (turn == SPREAD_LEAVES) {
        spread->left += part;
      } else if (way->to == MAP_END) {
        spread->ended[turn] += part;
      } else {
        to->mass[way->to * lanes + turn] += part;
        to->first = way->to < to->first ? way->to : to->first;
        to->end = way->to >= to->end ? way->to + 1 : to->end;
      }
    }
  }
  return moved;
}

static double move_all(const StoryMap *map, Spread *spread, bool choices, Front *from, Front *to) {
  double moved = 0;
  size_t ways_each = 1 + map->way_count / map->state_count;
  if (from->first >= from->end || !spend_work(spread, (from->end - from->first) * ways_each))
    return 0;
  for (size_t state = from->first; state < from->end; state++)
    if (map->states[state].is_choice == choices) moved += move(map, spread, state, from, to);
  return moved;
}

/* Ends the plays that are still at a choice, or those at a draw, and clears their states. */
static void cap(const StoryMap *map, Spread *spread, bool choices, Front *front) {
  for (size_t state = front->first; state < front->end; state++) {
    double *mass = front->mass + state * spread->lanes;
    for (size_t lane = 0; map->states[state].is_choice == choices && lane < spread->lanes; lane++) {
      spread->capped += mass[lane];
      spread->ended[lane] += mass[lane];
      mass[lane] = 0;
    }
  }
}

static void settle_draws(const StoryMap *map, Spread *spread, Front *front) {
  for (size_t round = 0; round < STORY_MOST_DRAWS; round++) {
    if (batch_is_interrupted(map->story->batch)) return;
    if (move_all(map, spread, false, front, front) < NEGLIGIBLE) break;
  }
  cap(map, spread, false, front);
}

static double mean_gain(const StoryMap *map, const Spread *spread) {
  double sum = 0;
  for (size_t passage = 0; spread->gains && passage < map->passages.count; passage++)
    sum += spread->traffic[passage] * spread->gains[passage];
  return sum;
}

static bool has_draws(const StoryMap *map) {
  for (size_t state = 1; state < map->state_count; state++)
    if (!map->states[state].is_choice) return true;
  return false;
}

static void spread_by_steps(const StoryMap *map, Spread *spread, Front now, Front next) {
  bool draws = has_draws(map);
  size_t step = 0;
  for (double moved = 1; moved >= NEGLIGIBLE && !batch_is_interrupted(map->story->batch);) {
    if (draws || step == 0) settle_draws(map, spread, &now);
    if (step < spread->curve_length) spread->curve[step] = mean_gain(map, spread);
    if (step++ == map->story->step_cap) {
      cap(map, spread, true, &now);
      break;
    }
    moved = move_all(map, spread, true, &now, &next);
    Front emptied = {now.mass, map->state_count, 0};
    now = next;
    next = emptied;
  }
  for (double last = mean_gain(map, spread); step < spread->curve_length; step++)
    spread->curve[step] = last;
}

BatchStatus spread_over(const StoryMap *map, Spread *spread) {
  bool by_steps = !map->order || spread->curve_length > 0;
  size_t cells = map->state_count * spread->lanes, size = (by_steps ? 2 : 1) * cells;
  double *mass = size * sizeof *mass <= map->budget ? calloc(size, sizeof *mass) : NULL;
  if (!mass) return map_too_large(map);
  memset(spread->traffic, 0, map->passages.count * sizeof *spread->traffic);

  mass[0] = 1;
  Front front = {mass, 0, 1};
  if (by_steps) spread_by_steps(map, spread, front, (Front){mass + cells, map->state_count, 0});
  for (size_t i = 0; !by_steps && i < map->state_count; i++)
    move(map, spread, map->order[i], &front, &front);
  free(mass);
  spread->gain = mean_gain(map, spread);
  if (batch_is_interrupted(map->story->batch)) return BATCH_INTERRUPTED;
  if (spend_work(spread, map->way_count)) return BATCH_DONE;
  return batch_stop(map->story->batch, BATCH_NEEDS_SAMPLING,
                    "it takes more work than the budget of %zu MiB allows (the option budget)",
                    map->story->budget >> 20);
}
