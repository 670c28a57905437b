/* The map's parts are solved from the last to the first, each by strategy iteration (Hoffman and
 * Karp, "On nonterminating stochastic games", 1966): the second player improves until their picks
 * are a best reply, then the first improves once, and so on until neither can.
 *
 * No single change of pick shows that staying in a loop for ever would pay, so that is a second way
 * to improve (Chatterjee, de Alfaro and Henzinger, "Termination criteria for solving concurrent
 * safety and reachability games", 2009). Only strict gains change a pick, so no other change can
 * close a loop, unless its payoff runs away. */
#include "count/best.h"

#include <math.h>
#include <string.h>

/* Figures that differ by less than this share of their size are equal. */
static const double ROUNDING_ERROR = 1e-13;

enum { MOST_GUESSES = 64, STEADY_GUESSES = 3 };

typedef struct {
  Outlook *outlook;
  Part part;
  double scale; /* of the part's payoffs, which sets that of their rounding errors */
} Solver;

static inline int compare(double a, double b, double scale) {
  double tolerance = ROUNDING_ERROR * (fabs(a) + fabs(b) + scale);
  return (a > b + tolerance) - (a < b - tolerance);
}

int best_compare(Worth a, Worth b, uint8_t player, double scale) {
  bool runs_away = a.runaway != 0 || b.runaway != 0;
  int order = runs_away ? compare(a.runaway, b.runaway, 0) : compare(a.payoff, b.payoff, scale);
  return player == 1 ? order : -order;
}

static inline int compare_lengths(Worth a, Worth b) {
  int order = compare(b.unfinished, a.unfinished, 0);
  return order != 0 ? order : compare(b.steps, a.steps, 0);
}

static uint8_t chooser_of(const Solver *solver, uint32_t state) {
  return solver->outlook->map->states[state].chooser;
}

static bool is_banned(const Outlook *outlook, const MapWay *way) {
  return outlook->stakes[way->passage].is_banned;
}

/* What it takes for an option to replace a pick. */
typedef enum {
  BETTER_PAYOFF,
  SHORTER,       /* or a payoff as good, and a shorter play */
  AS_GOOD_FIRST, /* or all as good, and an earlier place among the options */
} Reason;

static bool improve_state(const Solver *solver, uint32_t state, Reason reason) {
  Outlook *outlook = solver->outlook;
  Ways ways = ways_from(outlook->map, NULL, state);
  const MapWay *before = ways.first + outlook->picks[state], *pick = before;
  Worth best = outlook_of_way(outlook, pick);
  for (const MapWay *way = ways.first; way < ways.end; way++) {
    if (way == before || is_banned(outlook, way)) continue;
    Worth worth = outlook_of_way(outlook, way);
    int order = best_compare(worth, best, chooser_of(solver, state), solver->scale);
    if (order == 0 && reason >= SHORTER) order = compare_lengths(worth, best);
    if (order == 0 && reason >= AS_GOOD_FIRST) order = way < pick;
    if (order <= 0 && !is_banned(outlook, pick)) continue;
    pick = way;
    best = worth;
  }
  outlook->picks[state] = (uint32_t)(pick - ways.first);
  return pick != before;
}

/* Improves the picks of one player, or of both for 0. Returns whether any changed. */
static bool improve(const Solver *solver, uint8_t player, Reason reason) {
  bool has_changed = false;
  for (size_t i = 0; i < solver->part.count; i++) {
    uint32_t state = solver->part.states[i];
    uint8_t chooser = chooser_of(solver, state);
    if (chooser != 0 && (player == 0 || chooser == player))
      has_changed |= improve_state(solver, state, reason);
  }
  return has_changed;
}

/* While a stall is sought, `places` marks the states that may be part of it. */
static bool stays(const Outlook *outlook, const MapWay *way) {
  return way->to != MAP_END && outlook->places[way->to] != LOOP_OUTSIDE &&
         outlook->stakes[way->passage].payoff == 0;
}

static bool is_as_good(const Solver *solver, uint32_t state, const MapWay *way) {
  const Outlook *outlook = solver->outlook;
  const MapWay *pick = ways_from(outlook->map, outlook->picks, state).first;
  if (way == pick) return true;
  Worth worth = outlook_of_way(outlook, way), picked = outlook_of_way(outlook, pick);
  return !is_banned(outlook, way) && best_compare(worth, picked, 1, solver->scale) == 0;
}

/* An option of the state's own chooser that stays and loses nothing, the pick if it can; or NULL.
 */
static const MapWay *way_to_stall(const Solver *solver, uint32_t state) {
  const Outlook *outlook = solver->outlook;
  Ways ways = ways_from(outlook->map, NULL, state);
  if (stays(outlook, ways.first + outlook->picks[state])) return ways.first + outlook->picks[state];
  for (const MapWay *way = ways.first; way < ways.end; way++)
    if (stays(outlook, way) && is_as_good(solver, state, way)) return way;
  return NULL;
}

/* The second player replies to the first one's picks; the first must expect any reply as good. */
static bool can_stall(const Solver *solver, uint32_t state, uint8_t player) {
  const Outlook *outlook = solver->outlook;
  uint8_t chooser = chooser_of(solver, state);
  if (chooser == player) return way_to_stall(solver, state) != NULL;
  Ways ways = ways_from(outlook->map, chooser == 1 ? outlook->picks : NULL, state);
  for (const MapWay *way = ways.first; way < ways.end; way++)
    if (!stays(outlook, way) && (chooser == 0 || is_as_good(solver, state, way))) return false;
  return true;
}

/* Has a player stay for ever wherever they can, and would be better off. */
static bool stall(const Solver *solver, uint8_t player) {
  Outlook *outlook = solver->outlook;
  const Part part = solver->part;
  const Worth endless = {.payoff = outlook->endless};
  for (size_t i = 0; i < part.count; i++)
    if (best_compare(endless, outlook->worths[part.states[i]], player, solver->scale) > 0)
      outlook->places[part.states[i]] = 0;

  bool has_shrunk = true, has_changed = false;
  for (bool is_backwards = false; has_shrunk; is_backwards = !is_backwards) {
    has_shrunk = false;
    for (size_t i = 0; i < part.count; i++) {
      uint32_t state = part.states[is_backwards ? part.count - 1 - i : i];
      if (outlook->places[state] == LOOP_OUTSIDE || can_stall(solver, state, player)) continue;
      outlook->places[state] = LOOP_OUTSIDE;
      has_shrunk = true;
    }
    if (map_spend(outlook->work, part.count) != MAP_DONE) return true;
  }

  for (size_t i = 0; i < part.count; i++) {
    uint32_t state = part.states[i];
    if (outlook->places[state] == LOOP_OUTSIDE || chooser_of(solver, state) != player) continue;
    uint32_t pick =
        (uint32_t)(way_to_stall(solver, state) - ways_from(outlook->map, NULL, state).first);
    has_changed |= pick != outlook->picks[state];
    outlook->picks[state] = pick;
  }
  for (size_t i = 0; i < part.count; i++) outlook->places[part.states[i]] = LOOP_OUTSIDE;
  return has_changed;
}

/* Picks from the worths as they stand, and updates each worth at once. For a part that is no loop,
 * that is the answer. */
static bool sweep(const Solver *solver, Reason reason) {
  bool has_changed = false;
  for (size_t i = 0; i < solver->part.count; i++) {
    uint32_t state = solver->part.states[i];
    if (chooser_of(solver, state) != 0) has_changed |= improve_state(solver, state, reason);
    solver->outlook->worths[state] = outlook_of_state(solver->outlook, state);
  }
  return has_changed;
}

/* Sweeps are far quicker than evaluations, and a few of them find most picks. */
static MapStatus guess(const Solver *solver) {
  MapStatus status = MAP_DONE;
  for (size_t i = 0; i < solver->part.count; i++)
    solver->outlook->worths[solver->part.states[i]] = (Worth){.payoff = solver->outlook->endless};
  for (int count = 0, steady = 0; count < MOST_GUESSES && steady < STEADY_GUESSES; count++) {
    steady = sweep(solver, BETTER_PAYOFF) ? 0 : steady + 1;
    status = map_spend(solver->outlook->work, 4 * (uint64_t)solver->part.count);
    if (status != MAP_DONE) break;
  }
  return status;
}

static MapStatus evaluate(Solver *solver) {
  MapStatus status = map_spend(solver->outlook->work, 0);
  if (status == MAP_DONE) status = outlook_evaluate(solver->outlook, solver->part);
  solver->scale = 0;
  for (size_t i = 0; i < solver->part.count; i++) {
    double size = fabs(solver->outlook->worths[solver->part.states[i]].payoff);
    if (size > solver->scale) solver->scale = size;
  }
  return status;
}

static bool improve_payoff(const Solver *solver) {
  return improve(solver, 2, BETTER_PAYOFF) || stall(solver, 2) ||
         improve(solver, 1, BETTER_PAYOFF) || stall(solver, 1);
}

static MapStatus solve_loop(Solver *solver) {
  bool has_choices = false;
  for (size_t i = 0; i < solver->part.count; i++)
    has_choices |= chooser_of(solver, solver->part.states[i]) != 0;
  MapStatus status = has_choices ? guess(solver) : MAP_DONE;
  if (status == MAP_DONE) status = evaluate(solver);
  if (!has_choices) return status;
  while (status == MAP_DONE && improve_payoff(solver)) status = evaluate(solver);
  while (status == MAP_DONE && improve(solver, 0, SHORTER)) status = evaluate(solver);
  if (status == MAP_DONE && improve(solver, 0, AS_GOOD_FIRST)) status = evaluate(solver);
  return status;
}

static bool is_loop(const Map *map, Part part) {
  Ways ways = ways_from(map, NULL, part.states[0]);
  for (const MapWay *way = ways.first; way < ways.end; way++)
    if (way->to == part.states[0]) return true;
  return part.count > 1;
}

MapStatus best_solve(Outlook *outlook) {
  Map *map = outlook->map;
  Parts parts = {0};
  memset(outlook->picks, 0, map->state_count * sizeof *outlook->picks);
  memset(outlook->finder.marks, 0, map->state_count * sizeof *outlook->finder.marks);
  MapStatus status = parts_find(&parts, &outlook->finder, map, NULL, 0) ? MAP_DONE : MAP_TOO_LARGE;
  for (size_t number = 0; status == MAP_DONE && number < parts.count; number++) {
    Solver solver = {.outlook = outlook, .part = parts_get(&parts, number)};
    if (is_loop(map, solver.part)) {
      status = solve_loop(&solver);
    } else {
      sweep(&solver, AS_GOOD_FIRST);
      status = map_spend(outlook->work, 1);
    }
  }
  parts_release(&parts, &map->budget);
  return status;
}
