#include "count/spread.h"

#include <string.h>

#include "base/memory.h"

/* Less than this is lost in the rounding of any sum of shares, and is not followed further. */
static const double NEGLIGIBLE = 1e-20;

/* Probability by state and lane. All of it lies in the states from `first` up to `end`. */
typedef struct {
  double *mass;
  size_t first, end;
} Front;

static bool is_choice(const Map *map, size_t state) {
  return map->states[state].chooser != 0;
}

/* Moves a state's probability along its ways, and returns how much that was. */
static inline double move(const Map *map, Spread *spread, size_t state, Front *from, Front *to) {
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

static double move_all(const Map *map, Spread *spread, bool choices, Front *from, Front *to) {
  double moved = 0;
  size_t ways_each = 1 + map->way_count / map->state_count;
  if (from->first >= from->end) return 0;
  if (map_spend(spread->work, (uint64_t)(from->end - from->first) * ways_each) != MAP_DONE)
    return 0;
  for (size_t state = from->first; state < from->end; state++)
    if (is_choice(map, state) == choices) moved += move(map, spread, state, from, to);
  return moved;
}

/* Ends the plays that are still at a choice, or those at a draw, and clears their states. */
static void cap(const Map *map, Spread *spread, bool choices, Front *front) {
  for (size_t state = front->first; state < front->end; state++) {
    double *mass = front->mass + state * spread->lanes;
    for (size_t lane = 0; is_choice(map, state) == choices && lane < spread->lanes; lane++) {
      spread->capped += mass[lane];
      spread->ended[lane] += mass[lane];
      mass[lane] = 0;
    }
  }
}

static void settle_draws(const Map *map, Spread *spread, Front *front) {
  for (size_t round = 0; round < spread->draw_cap; round++)
    if (move_all(map, spread, false, front, front) < NEGLIGIBLE) break;
  cap(map, spread, false, front);
}

static double mean_gain(const Map *map, const Spread *spread) {
  double sum = 0;
  for (size_t passage = 0; spread->gains && passage < map->passages.count; passage++)
    sum += spread->traffic[passage] * spread->gains[passage];
  return sum;
}

static bool has_draws(const Map *map) {
  for (size_t state = 1; state < map->state_count; state++)
    if (!is_choice(map, state)) return true;
  return false;
}

static void spread_by_steps(const Map *map, Spread *spread, Front now, Front next) {
  bool draws = has_draws(map);
  size_t step = 0;
  for (double moved = 1; moved >= NEGLIGIBLE;) {
    if (draws || step == 0) settle_draws(map, spread, &now);
    if (step < spread->curve_length) spread->curve[step] = mean_gain(map, spread);
    if (step++ == spread->step_cap) {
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

MapStatus spread_over(const Map *map, Spread *spread) {
  bool by_steps = !spread->order || spread->curve_length > 0;
  size_t cells = map->state_count * spread->lanes, budget = map->budget;
  double *mass = budget_allocate(&budget, cells, (by_steps ? 2 : 1) * sizeof *mass);
  if (!mass) return MAP_TOO_LARGE;
  memset(spread->traffic, 0, map->passages.count * sizeof *spread->traffic);

  mass[0] = 1;
  Front front = {mass, 0, 1};
  if (by_steps) spread_by_steps(map, spread, front, (Front){mass + cells, map->state_count, 0});
  for (size_t i = 0; !by_steps && i < map->state_count; i++)
    move(map, spread, spread->order[i], &front, &front);
  memory_free(mass);
  spread->gain = mean_gain(map, spread);
  return map_spend(spread->work, map->way_count);
}

/* Kahn's sort, which also finds the most steps to each state. Its arrays start as zeros. */
static bool sort_states(const Map *map, uint32_t step_cap, uint32_t *order, uint32_t *waiting,
                        uint32_t *steps) {
  for (size_t way = 0; way < map->way_count; way++)
    if (map->ways[way].to != MAP_END) waiting[map->ways[way].to]++;
  size_t count = 1;
  for (size_t done = 0; done < count; done++) {
    const MapState *state = &map->states[order[done]];
    uint32_t after = steps[order[done]] + (state->chooser != 0);
    if (after > step_cap) return false;
    for (uint32_t i = 0; i < state->way_count; i++) {
      uint32_t to = map->ways[state->first_way + i].to;
      if (to == MAP_END) continue;
      if (after > steps[to]) steps[to] = after;
      if (--waiting[to] == 0) order[count++] = to;
    }
  }
  return count == map->state_count;
}

uint32_t *spread_order(Map *map, uint32_t step_cap) {
  size_t count = map->state_count, budget = map->budget;
  uint32_t *order = budget_allocate(&budget, count, sizeof *order);
  uint32_t *work = budget_allocate(&budget, count, 2 * sizeof *work);
  bool is_sorted = order && work && sort_states(map, step_cap, order, work, work + count);
  memory_free(work);
  if (is_sorted && budget_spend(&map->budget, count * sizeof *order)) return order;
  memory_free(order);
  return NULL;
}
