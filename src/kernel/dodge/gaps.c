#include "kernel/dodge/gaps.h"

#include <math.h>
#include <stdlib.h>

#include "base/arithmetic.h"

enum {
  WIDE_HITBOX = TIGHT_WIDTH / 2 + 25, /* any less could step over the neck of a thin wall's gap */
  RESOLUTION = 4,                     /* of the bisection, in radius */
  AFTERMATH_TICKS = 30,
  EDGES = 4,
  COARSE = 25, /* the spacings at which room is measured */
  FINE = 5,
};

typedef struct {
  Board *board;
  SearchQuery query; /* the stretch under study; it starts from `cells` */
  Cells cells;
  Search wide, widest, trial;
} Survey;

size_t dodge_most_gaps(const DodgeLevel *level) {
  return (size_t)(level->ticks / AFTERMATH_TICKS + 1);
}

static Problem run(Survey *survey, Search *search, int64_t hitbox) {
  survey->query.hitbox = hitbox;
  search_free(search);
  return search_run(search, survey->board, survey->query);
}

/* Narrows the stretch to where the wide hitbox died. It goes on until the killer has had time to
 * close on a narrow hitbox too: a wall with no gap at all must not pass for a tight one. */
static void close_in(Survey *survey) {
  const DodgeLevel *level = survey->board->level;
  ForcedHit death = {.step = survey->query.first_step};
  search_forced_hits(&survey->wide, &death);
  Point velocity = death.hazard ? death.hazard->velocity : (Point){0, 0};
  int64_t speed = greater(llabs(velocity.x), llabs(velocity.y));
  int64_t ticks = AFTERMATH_TICKS + (speed > 0 ? TIGHT_WIDTH * DODGE_TICKS_PER_SECOND / speed : 0);
  survey->query.first_step = survey->wide.open_step;
  survey->query.end_step =
      lesser(death.step + ticks * level->rules.steps_per_tick, survey->query.end_step);
  search_leaders(&survey->wide, survey->query.first_step, &survey->cells);
}

/* Leaves in `widest` the search for the widest hitbox that gets by, if even the rules' does. */
static Problem bisect(Survey *survey) {
  int64_t fits = survey->board->level->rules.hitbox, too_wide = WIDE_HITBOX;
  Problem problem = run(survey, &survey->widest, fits);
  while (!problem && survey->widest.has_route && too_wide - fits > RESOLUTION) {
    int64_t middle = (fits + too_wide) / 2;
    problem = run(survey, &survey->trial, middle);
    *(survey->trial.has_route ? &fits : &too_wide) = middle;
    if (!survey->trial.has_route) continue;
    search_free(&survey->widest);
    survey->widest = survey->trial;
    survey->trial = (Search){0};
  }
  return problem;
}

/* The most room at the points of a square lattice around `centre`, 5 to each side of it. */
static int64_t room_around(const DodgeLevel *level, int64_t tick, Point centre, int64_t spacing) {
  int64_t most = 0;
  for (int64_t dy = -5; dy <= 5; dy++)
    for (int64_t dx = -5; dx <= 5; dx++) {
      Point point = {centre.x + dx * spacing, centre.y + dy * spacing};
      most = greater(most, dodge_room(level, tick, point, TIGHT_WIDTH));
    }
  return most;
}

/* Whether the hazard is close by, and there both before and after the player's move in `tick`. */
static bool stands_near(const Hazard *hazard, int64_t tick, Point point) {
  return hazard_is_live(hazard, tick - 1) && hazard_hurts(hazard, tick, point, TIGHT_WIDTH);
}

/* The way from `point` to the nearest place in the box that a hazard's radius is drawn around. */
static Point way_to(const Hazard *hazard, int64_t tick, Point point) {
  Point centre = hazard_centre(hazard, tick), half = hazard->half;
  return (Point){clamp(point.x, centre.x - half.x, centre.x + half.x) - point.x,
                 clamp(point.y, centre.y - half.y, centre.y + half.y) - point.y};
}

static int64_t distance_apart(const Hazard *a, const Hazard *b, int64_t tick) {
  Point from = hazard_centre(a, tick), to = hazard_centre(b, tick);
  int64_t dx = greater(llabs(to.x - from.x) - a->half.x - b->half.x, 0);
  int64_t dy = greater(llabs(to.y - from.y) - a->half.y - b->half.y, 0);
  return (int64_t)sqrt((double)(dx * dx + dy * dy)) - a->radius - b->radius;
}

/* INT64_MAX unless `point` lies between the two, and they are neither closing nor parting. */
static int64_t width_between(const Hazard *a, const Hazard *b, int64_t tick, Point point) {
  Point to_a = way_to(a, tick, point), to_b = way_to(b, tick, point);
  if (to_a.x * to_b.x + to_a.y * to_b.y >= 0) return INT64_MAX;
  int64_t width = distance_apart(a, b, tick);
  return width == distance_apart(a, b, tick - 1) ? width : INT64_MAX;
}

/* The arena's edges, as hazards of no thickness. */
static void list_edges(Point arena, Hazard edges[EDGES]) {
  for (int64_t side = 0; side < 2; side++) {
    edges[side] = (Hazard){.from = {side * arena.x, 0}, .half = {0, arena.y}};
    edges[2 + side] = (Hazard){.from = {0, side * arena.y}, .half = {arena.x, 0}};
  }
}

/* The narrowest neck beside a hazard that a route can have stepped over at `point`. Room that
 * is measured only where the steps land would make such a gap seem wider than it is. */
static int64_t neck_at(const Search *search, int64_t tick, Point point) {
  const Grid *grid = &search->board->level->grid;
  int64_t diameter = 2 * search->query.hitbox, stride = grid->reach * grid->spacing;
  int64_t passable = (int64_t)sqrt((double)greater(diameter * diameter - stride * stride, 1));
  int64_t least = INT64_MAX;
  HazardList near = dodge_hazards_near(search->board->level, tick);
  Hazard edges[EDGES];
  list_edges(search->board->level->arena, edges);
  for (size_t i = 0; i < near.count; i++) {
    if (!stands_near(near.items[i], tick, point)) continue;
    for (size_t j = 0; j < i + EDGES; j++) {
      const Hazard *other = j < i ? near.items[j] : &edges[j - i];
      if (j < i && !stands_near(other, tick, point)) continue;
      int64_t width = width_between(near.items[i], other, tick, point);
      if (width >= passable) least = lesser(least, width);
    }
  }
  return least;
}

/* A route may brush a hazard where there is room to spare, so look at the room beside it. */
static TightGap narrowest(const Search *search, const Move *moves) {
  const DodgeLevel *level = search->board->level;
  SearchQuery query = search->query;
  TightGap gap = {.width = INT64_MAX}, neck = gap;
  int64_t least = INT64_MAX;
  for (int64_t step = query.first_step; step < query.end_step; step++) {
    Point at = moves[step - query.first_step].target;
    int64_t tick = step / level->rules.steps_per_tick;
    const Hazard *hazard = dodge_strike(level, tick, at, TIGHT_WIDTH);
    if (!hazard) continue;
    int64_t width = neck_at(search, tick, at), room = room_around(level, tick, at, COARSE);
    if (width < neck.width) neck = (TightGap){step, width, at, .hazard = hazard};
    if (room >= least) continue;
    least = room;
    int64_t radius = lesser(room_around(level, tick, at, FINE), query.hitbox + RESOLUTION + COARSE);
    gap = (TightGap){step, 2 * radius, at, .hazard = hazard};
  }
  if (neck.width < gap.width) gap = neck;
  if (neck.width - gap.width <= 2 * (int64_t)FINE) gap.width = neck.width; /* which is exact */
  for (int64_t i = 0; i < GAP_PATH_STEPS; i++) {
    int64_t step = clamp(gap.step + i - GAP_PATH_STEPS / 2, query.first_step, query.end_step - 1);
    gap.path[i] = moves[step - query.first_step].target;
  }
  return gap;
}

/* Starts the next stretch from the far side of the gap, or else once the hit there is over. */
static void move_on(Survey *survey, const Search *walk) {
  const Search *from = survey->widest.has_route ? &survey->widest : walk;
  int64_t step = survey->query.end_step;
  if (from == walk) step += survey->board->level->rules.grace_steps;
  while (step < walk->query.end_step && search_fronts(from, step).count == 0) step++;
  search_leaders(from, step, &survey->cells);
  survey->query.first_step = step;
  survey->query.end_step = walk->query.end_step;
}

static Problem survey_level(Survey *survey, const Search *walk, Move *moves, TightGap *gaps,
                            size_t *count) {
  search_leaders(walk, 0, &survey->cells);
  for (; survey->query.first_step < walk->query.end_step; move_on(survey, walk)) {
    Problem problem = run(survey, &survey->wide, WIDE_HITBOX);
    if (problem || survey->wide.has_route) return problem;
    close_in(survey);
    problem = bisect(survey);
    if (!problem && survey->widest.has_route) problem = search_route(&survey->widest, moves);
    if (problem) return problem;
    if (!survey->widest.has_route) continue;
    TightGap gap = narrowest(&survey->widest, moves);
    if (gap.width <= TIGHT_WIDTH) gaps[(*count)++] = gap;
  }
  return NULL;
}

Problem dodge_find_gaps(const Search *walk, Move *moves, TightGap *gaps, size_t *count) {
  const DodgeLevel *level = walk->board->level;
  *count = 0;
  if (level->rules.hitbox >= WIDE_HITBOX) return NULL;
  Survey survey = {.board = walk->board, .query = search_whole_level(level, false, false)};
  survey.query.from = &survey.cells;
  Problem problem = cells_create(&survey.cells, 1, &level->grid)
                        ? survey_level(&survey, walk, moves, gaps, count)
                        : DODGE_NO_MEMORY;
  search_free(&survey.wide);
  search_free(&survey.widest);
  search_free(&survey.trial);
  cells_free(&survey.cells);
  return problem;
}
