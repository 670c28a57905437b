#include "count/outlook.h"

#include <math.h>
#include <string.h>

enum { WIDTH = sizeof(Worth) / sizeof(double) };

/* A round of a trap that gains less than this, for each unit at stake, gains nothing. */
static const double ROUNDING_ERROR = 1e-10;

bool outlook_open(Outlook *outlook) {
  size_t *budget = &outlook->map->budget, count = outlook->map->state_count;
  outlook->state_count = count;
  outlook->picks = budget_allocate(budget, count, sizeof *outlook->picks);
  outlook->worths = budget_allocate(budget, count, sizeof *outlook->worths);
  outlook->places = budget_allocate(budget, count, sizeof *outlook->places);
  outlook->finder.marks = budget_allocate(budget, count, sizeof *outlook->finder.marks);
  if (!outlook->picks || !outlook->worths || !outlook->places || !outlook->finder.marks)
    return false;
  for (size_t state = 0; state < count; state++) outlook->places[state] = LOOP_OUTSIDE;
  return true;
}

void outlook_release(Outlook *outlook) {
  if (!outlook->map) return;
  size_t *budget = &outlook->map->budget, count = outlook->state_count;
  budget_free(budget, outlook->picks, count, sizeof *outlook->picks);
  budget_free(budget, outlook->worths, count, sizeof *outlook->worths);
  budget_free(budget, outlook->places, count, sizeof *outlook->places);
  budget_free(budget, outlook->finder.marks, count, sizeof *outlook->finder.marks);
  budget_free(budget, outlook->sums, outlook->sum_capacity, sizeof *outlook->sums);
  parts_release_finder(&outlook->finder, budget);
  parts_release(&outlook->parts, budget);
  loop_release(&outlook->loop, budget);
  *outlook = (Outlook){0};
}

Worth outlook_of_state(const Outlook *outlook, uint32_t state) {
  Ways ways = ways_from(outlook->map, outlook->picks, state);
  Worth mean = {0};
  for (const MapWay *way = ways.first; way < ways.end; way++) {
    Worth worth = outlook_of_way(outlook, way);
    mean.runaway += way->probability * worth.runaway;
    mean.payoff += way->probability * worth.payoff;
    mean.unfinished += way->probability * worth.unfinished;
    mean.steps += way->probability * worth.steps;
  }
  return mean;
}

static void place(Outlook *outlook, Part part, bool is_inside) {
  for (uint32_t i = 0; i < part.count; i++)
    outlook->places[part.states[i]] = is_inside ? i : LOOP_OUTSIDE;
}

static bool is_placed(const Outlook *outlook, uint32_t state) {
  return state != MAP_END && outlook->places[state] != LOOP_OUTSIDE;
}

typedef enum { PASSED_ONCE, LEFT_IN_THE_END, NEVER_LEFT } PartKind;

/* Of a part that is placed. */
static PartKind kind_of(const Outlook *outlook, Part part) {
  bool stays = false, leaves = false;
  for (size_t i = 0; i < part.count && !(stays && leaves); i++) {
    Ways ways = ways_from(outlook->map, outlook->picks, part.states[i]);
    for (const MapWay *way = ways.first; way < ways.end; way++)
      *(is_placed(outlook, way->to) ? &stays : &leaves) = true;
  }
  if (!stays) return PASSED_ONCE;
  return leaves ? LEFT_IN_THE_END : NEVER_LEFT;
}

/* Prepares the equations of a part that is placed, and room for two lists of sums. */
static MapStatus prepare(Outlook *outlook, Part part, size_t width) {
  Map *map = outlook->map;
  if (!BUDGET_RESERVE(&map->budget, outlook->sums, outlook->sum_capacity, 2 * width * part.count))
    return MAP_TOO_LARGE;
  return loop_prepare(&outlook->loop, map, outlook->picks, part, outlook->places, outlook->work);
}

static MapStatus evaluate_loop(Outlook *outlook, Part part) {
  MapStatus status = prepare(outlook, part, WIDTH);
  if (status != MAP_DONE) return status;
  double *gains = outlook->sums, *totals = gains + WIDTH * part.count;
  for (size_t i = 0; i < part.count; i++) outlook->worths[part.states[i]] = (Worth){0};
  for (size_t i = 0; i < part.count; i++) {
    Worth gain = outlook_of_state(outlook, part.states[i]);
    memcpy(gains + WIDTH * i, &gain, sizeof gain);
  }
  status = loop_gather(&outlook->loop, WIDTH, gains, totals, outlook->work);
  for (size_t i = 0; i < part.count; i++)
    memcpy(&outlook->worths[part.states[i]], totals + WIDTH * i, sizeof(Worth));
  return status;
}

/* Moves the state that was found first to the end of its part, and returns it. */
static uint32_t first_found(Part part) {
  size_t first = 0;
  for (size_t i = 1; i < part.count; i++)
    if (part.states[i] < part.states[first]) first = i;
  uint32_t state = part.states[first];
  memmove(part.states + first, part.states + first + 1, (part.count - 1 - first) * sizeof state);
  return part.states[part.count - 1] = state;
}

/* A play in a trap is taken to stop at the trap's first state. One more round from there shows
 * whether its payoff runs away. */
static MapStatus evaluate_trap(Outlook *outlook, Part part) {
  uint32_t first = first_found(part);
  Part rest = {part.states, part.count - 1};
  place(outlook, rest, true);
  outlook->places[first] = LOOP_OUTSIDE;
  outlook->worths[first] = (Worth){0};
  MapStatus status = rest.count > 0 ? evaluate_loop(outlook, rest) : MAP_DONE;

  double gain = outlook_of_state(outlook, first).payoff, at_stake = 0;
  for (size_t i = 0; i < part.count; i++) {
    Ways ways = ways_from(outlook->map, outlook->picks, part.states[i]);
    for (const MapWay *way = ways.first; way < ways.end; way++)
      at_stake += way->probability * fabs(outlook->stakes[way->passage].payoff);
  }
  double runaway = fabs(gain) > ROUNDING_ERROR * at_stake ? copysign(1, gain) : 0;
  for (size_t i = 0; i < part.count; i++) {
    Worth *worth = &outlook->worths[part.states[i]];
    *worth = (Worth){runaway, worth->payoff + outlook->endless, 1, 0};
  }
  return status;
}

/* Lists the parts that the picks leave of some states, which must have no marks. */
static bool list_parts(Outlook *outlook, Part starts) {
  outlook->parts.count = outlook->parts.state_count = 0;
  for (size_t i = starts.count; i-- > 0;)
    if (!parts_find(&outlook->parts, &outlook->finder, outlook->map, outlook->picks,
                    starts.states[i]))
      return false;
  return true;
}

MapStatus outlook_evaluate(Outlook *outlook, Part part) {
  for (size_t i = 0; i < part.count; i++) outlook->finder.marks[part.states[i]] = 0;
  MapStatus status = list_parts(outlook, part) ? MAP_DONE : MAP_TOO_LARGE;
  for (size_t number = 0; status == MAP_DONE && number < outlook->parts.count; number++) {
    Part inner = parts_get(&outlook->parts, number);
    place(outlook, inner, true);
    PartKind kind = kind_of(outlook, inner);
    if (kind == PASSED_ONCE)
      outlook->worths[inner.states[0]] = outlook_of_state(outlook, inner.states[0]);
    else
      status = kind == NEVER_LEFT ? evaluate_trap(outlook, inner) : evaluate_loop(outlook, inner);
    place(outlook, inner, false);
  }
  return status == MAP_DONE ? map_spend(outlook->work, 16 * (uint64_t)part.count) : status;
}

/* Turns the chances of entering a loop at each of its states into the mean visits to each. */
static MapStatus visit_loop(Outlook *outlook, Part part, double *visits) {
  MapStatus status = prepare(outlook, part, 1);
  if (status != MAP_DONE) return status;
  double *entries = outlook->sums, *found = entries + part.count;
  for (size_t i = 0; i < part.count; i++) entries[i] = visits[part.states[i]];
  status = loop_visit(&outlook->loop, entries, found, outlook->work);
  for (size_t i = 0; i < part.count; i++) visits[part.states[i]] = found[i];
  return status;
}

static void pass_on(const Outlook *outlook, uint32_t state, double *visits, Flow *flow) {
  Ways ways = ways_from(outlook->map, outlook->picks, state);
  for (const MapWay *way = ways.first; way < ways.end; way++) {
    double amount = visits[state] * way->probability;
    flow->traffic[way->passage] += amount;
    flow->finishing[way->passage] += amount * fmax(0, 1 - outlook_of_way(outlook, way).unfinished);
    if (way->to != MAP_END && !is_placed(outlook, way->to)) visits[way->to] += amount;
  }
}

static MapStatus follow_part(Outlook *outlook, Part part, double *visits, Flow *flow) {
  PartKind kind = kind_of(outlook, part);
  if (kind == NEVER_LEFT) {
    uint32_t first = first_found(part);
    if (flow->trap == MAP_END || outlook->worths[first].runaway != 0) flow->trap = first;
    for (size_t i = 0; i < part.count; i++) outlook->finder.marks[part.states[i]] = 0;
    return MAP_DONE;
  }
  MapStatus status = kind == PASSED_ONCE ? MAP_DONE : visit_loop(outlook, part, visits);
  for (size_t i = 0; i < part.count; i++) pass_on(outlook, part.states[i], visits, flow);
  return status == MAP_DONE ? map_spend(outlook->work, part.count) : status;
}

MapStatus outlook_follow(Outlook *outlook, Flow *flow) {
  Map *map = outlook->map;
  uint32_t start = 0;
  memset(flow->traffic, 0, map->passages.count * sizeof *flow->traffic);
  memset(flow->finishing, 0, map->passages.count * sizeof *flow->finishing);
  memset(outlook->finder.marks, 0, map->state_count * sizeof *outlook->finder.marks);
  flow->trap = MAP_END;
  double *visits = budget_allocate(&map->budget, map->state_count, sizeof *visits);
  MapStatus status = visits && list_parts(outlook, (Part){&start, 1}) ? MAP_DONE : MAP_TOO_LARGE;
  if (visits) visits[start] = 1;
  for (size_t number = outlook->parts.count; status == MAP_DONE && number-- > 0;) {
    Part part = parts_get(&outlook->parts, number);
    place(outlook, part, true);
    status = follow_part(outlook, part, visits, flow);
    place(outlook, part, false);
  }
  budget_free(&map->budget, visits, map->state_count, sizeof *visits);
  return status;
}
