#include "kernel/dodge/search.h"

#include "base/arithmetic.h"
#include "base/memory.h"

enum { DANGER, MEMBERS, COVERED, MOVED, LEAPERS, ONE_FRONT, SCRATCH };
enum { MOST_RUNS = 1 << 27 }; /* 2 GiB */

/* What one step hands to the next: who survived it, by their standing after it. */
typedef struct {
  Fronts fronts;
  Archive archive;
} Survivors;

SearchQuery search_whole_level(const DodgeLevel *level, bool may_dash, bool may_be_hit) {
  return (SearchQuery){.may_dash = may_dash && level->rules.dash_steps > 0,
                       .may_be_hit = may_be_hit,
                       .end_step = level->ticks * level->rules.steps_per_tick,
                       .hitbox = level->rules.hitbox};
}

int standing_compare(Standing a, Standing b) {
  int64_t difference = a.hits != b.hits               ? a.hits - b.hits
                       : a.stun_steps != b.stun_steps ? a.stun_steps - b.stun_steps
                                                      : a.recharge_steps - b.recharge_steps;
  return (difference > 0) - (difference < 0);
}

static bool is_no_worse(Standing a, Standing b) {
  return a.hits <= b.hits && a.stun_steps <= b.stun_steps && a.recharge_steps <= b.recharge_steps;
}

Standing standing_after_step(Standing standing) {
  return (Standing){standing.hits, greater(standing.stun_steps - 1, 0),
                    greater(standing.recharge_steps - 1, 0)};
}

bool standing_after_leap(const DodgeRules *rules, const Leap *leap, Standing *standing) {
  int64_t helpless = leap->is_hit ? 1 + rules->stun_steps : 0;
  bool is_ready = standing->recharge_steps <= helpless && (leap->is_hit || !standing->stun_steps);
  int64_t recharge = leap->has_dash ? helpless + rules->recharge_steps : standing->recharge_steps;
  *standing = (Standing){standing->hits + leap->is_hit, greater(helpless - leap->steps, 0),
                         greater(recharge - leap->steps, 0)};
  return is_ready || !leap->has_dash;
}

static void add_leap(Search *search, Leap leap) {
  search->leaps[search->leap_count++] = leap;
  search->last_step = greater(search->last_step, search->query.end_step + leap.steps);
}

static void list_leaps(Search *search) {
  const DodgeRules *rules = &search->board->level->rules;
  int64_t landing = rules->dash_steps + 1, dash = greater(rules->shield_steps, landing);
  int64_t in_control = rules->grace_steps - 1 - rules->stun_steps;
  if (search->query.may_dash) add_leap(search, (Leap){false, true, dash, dash - landing});
  if (!search->query.may_be_hit) return;
  add_leap(search, (Leap){true, false, rules->grace_steps, greater(in_control, 0)});
  if (search->query.may_dash && in_control >= dash)
    add_leap(search, (Leap){true, true, rules->grace_steps, in_control - landing});
}

static bool add_front(Fronts *fronts, Archive *archive, Standing standing, const Cells *cells) {
  if (fronts->count == fronts->capacity) {
    Front *items = memory_resize(fronts->items, (2 * fronts->count + 16) * sizeof *items);
    if (!items) return false;
    *fronts = (Fronts){items, fronts->count, 2 * fronts->count + 16};
  }
  Front *front = &fronts->items[fronts->count++];
  front->standing = standing;
  return archive_pack(archive, cells, &front->cells);
}

Fronts search_fronts(const Search *search, int64_t step) {
  if (step < search->query.first_step || step > search->last_step) return (Fronts){0};
  const size_t *start = search->step_starts + (step - search->query.first_step);
  if (start[1] <= start[0]) return (Fronts){0};
  return (Fronts){.items = search->fronts.items + start[0], .count = start[1] - start[0]};
}

void search_departures(Search *search, const Front *front, const Leap *leap, int64_t step,
                       Cells *cells, Cells *scratch) {
  const DodgeRules *rules = &search->board->level->rules;
  cells_clear(cells);
  archive_add_to(&search->archive, front->cells, cells);
  if (!leap->is_hit) return;
  if (front->standing.stun_steps == 0) board_walk(search->board, cells, 1);
  board_danger(search->board, scratch, step / rules->steps_per_tick, rules->hitbox);
  cells_keep(cells, scratch);
}

/* Adds to MEMBERS those who land at `step` from one kind of leap, with this standing. */
static bool land(Search *search, const Leap *leap, int64_t step, Standing standing) {
  const DodgeRules *rules = &search->board->level->rules;
  Cells *sets = search->sets, *leapers = &sets[LEAPERS];
  int64_t began = step - leap->steps;
  Fronts fronts = search_fronts(search, began);
  bool has_leapers = false;
  for (size_t i = 0; i < fronts.count; i++) {
    Standing after = fronts.items[i].standing;
    if (!standing_after_leap(rules, leap, &after) || standing_compare(after, standing)) continue;
    Cells *into = has_leapers ? &sets[ONE_FRONT] : leapers;
    search_departures(search, &fronts.items[i], leap, began, into, &sets[SCRATCH]);
    if (has_leapers) cells_add(leapers, into);
    has_leapers = true;
  }
  if (!has_leapers || cells_are_empty(leapers)) return false;
  if (leap->is_hit) board_knock(search->board, leapers, began / rules->steps_per_tick);
  if (leap->has_dash) board_dash(search->board, leapers, began, leap->is_hit);
  board_walk(search->board, leapers, leap->walking_steps);
  cells_add(&sets[MEMBERS], leapers);
  return true;
}

static void keep_if_next(Standing candidate, Standing after, Standing *next) {
  if (standing_compare(candidate, after) > 0 && standing_compare(candidate, *next) < 0)
    *next = candidate;
}

/* Moves `standing` on to the next that anyone may have at `step`, or returns false. */
static bool next_standing(const Search *search, const Survivors *survivors, int64_t step,
                          Standing *standing) {
  Standing next = {.hits = INT64_MAX / 2};
  for (size_t i = 0; i < survivors->fronts.count; i++)
    keep_if_next(survivors->fronts.items[i].standing, *standing, &next);
  for (const Leap *leap = search->leaps; leap < search->leaps + search->leap_count; leap++) {
    Fronts fronts = search_fronts(search, step - leap->steps);
    for (size_t i = 0; i < fronts.count; i++) {
      Standing after = fronts.items[i].standing;
      if (standing_after_leap(&search->board->level->rules, leap, &after))
        keep_if_next(after, *standing, &next);
    }
  }
  *standing = next;
  return next.hits != INT64_MAX / 2;
}

/* Sets MEMBERS to the survivors with this standing, and COVERED to those who stand better. */
static void gather(Search *search, const Survivors *survivors, int64_t step, Standing standing) {
  cells_clear(&search->sets[MEMBERS]);
  cells_clear(&search->sets[COVERED]);
  for (size_t i = 0; i < survivors->fronts.count; i++) {
    const Front *front = &survivors->fronts.items[i];
    if (standing_compare(front->standing, standing) == 0)
      archive_add_to(&survivors->archive, front->cells, &search->sets[MEMBERS]);
  }
  Fronts better = search_fronts(search, step);
  for (size_t i = 0; i < better.count; i++)
    if (is_no_worse(better.items[i].standing, standing))
      archive_add_to(&search->archive, better.items[i].cells, &search->sets[COVERED]);
}

/* Sets MOVED to where MEMBERS and COVERED can survive the step. Is that every safe cell? */
static bool move(Search *search, Standing standing) {
  Cells *sets = search->sets, *moved = &sets[MOVED];
  cells_copy(moved, &sets[MEMBERS]);
  cells_add(moved, &sets[COVERED]);
  if (standing.stun_steps == 0 && !cells_cover(moved, moved)) board_walk(search->board, moved, 1);
  cells_remove(moved, &sets[DANGER]);
  return cells_cover(moved, &sets[DANGER]) && !cells_are_empty(moved);
}

/* Completes MEMBERS and MOVED. Leaps are slow, so they are made only if walking leaves a hole. */
static bool fill_front(Search *search, int64_t step, Standing standing) {
  bool is_open = move(search, standing);
  for (size_t i = 0; i < search->leap_count && !is_open; i++)
    if (land(search, &search->leaps[i], step, standing)) is_open = move(search, standing);
  cells_remove(&search->sets[MEMBERS], &search->sets[COVERED]);
  return is_open;
}

static bool take_step(Search *search, int64_t step, const Survivors *before, Survivors *after) {
  const Cells *members = &search->sets[MEMBERS], *moved = &search->sets[MOVED];
  size_t *end = &search->step_starts[step - search->query.first_step + 1];
  *end = search->fronts.count;
  after->fronts.count = after->archive.count = 0;
  for (Standing standing = {.hits = -1}; next_standing(search, before, step, &standing);) {
    gather(search, before, step, standing);
    bool is_open = fill_front(search, step, standing);
    if (!cells_are_empty(members)) {
      if (!add_front(&search->fronts, &search->archive, standing, members)) return false;
      *end = search->fronts.count;
      if (!cells_are_empty(moved) &&
          !add_front(&after->fronts, &after->archive, standing_after_step(standing), moved))
        return false;
    }
    if (is_open && standing.stun_steps == 0 && standing.recharge_steps == 0) {
      search->open_step = step;
      break;
    }
  }
  return true;
}

/* A larger hitbox may not fit at the start, so the rim waits until it could have walked clear. */
static void mark_danger(Search *search, int64_t step) {
  const DodgeLevel *level = search->board->level;
  int64_t hitbox = search->query.hitbox, growth = hitbox - level->rules.hitbox;
  board_danger(search->board, &search->sets[DANGER], step / level->rules.steps_per_tick, hitbox);
  if (growth > 0 && step * level->grid.reach * level->grid.spacing >= 2 * growth)
    board_add_rim(search->board, &search->sets[DANGER], hitbox);
}

static Problem take_steps(Search *search, Survivors survivors[2]) {
  const DodgeLevel *level = search->board->level;
  SearchQuery query = search->query;
  Cell start = grid_nearest(&level->grid, level->start);
  cells_add_row(&search->sets[MEMBERS], start.y, start.x, start.x);
  Survivors *first = &survivors[query.first_step % 2];
  const Cells *from = query.from ? query.from : &search->sets[MEMBERS];
  if (!add_front(&first->fronts, &first->archive, (Standing){0}, from)) return DODGE_NO_MEMORY;

  int64_t longest_leap = search->last_step - query.end_step, last_seen = query.first_step;
  for (int64_t step = query.first_step; step <= search->last_step; step++) {
    mark_danger(search, step);
    if (!take_step(search, step, &survivors[step % 2], &survivors[(step + 1) % 2]))
      return DODGE_NO_MEMORY;
    if (board_is_interrupted(search->board)) return DODGE_INTERRUPTED;
    if (search->archive.count > MOST_RUNS)
      return "the search would pass its limit of 2 GiB: check the level in parts";
    if (search_fronts(search, step).count > 0) last_seen = step;
    if (step - last_seen > longest_leap) break;
  }
  return NULL;
}

Problem search_run(Search *search, Board *board, SearchQuery query) {
  *search = (Search){
      .board = board, .query = query, .open_step = query.first_step, .last_step = query.end_step};
  list_leaps(search);
  search->step_starts =
      memory_zeroed((size_t)(search->last_step - query.first_step + 2), sizeof(size_t));
  if (!search->step_starts || !cells_create(search->sets, SEARCH_SETS, &board->level->grid))
    return DODGE_NO_MEMORY;
  Survivors survivors[2] = {0};
  Problem problem = take_steps(search, survivors);
  for (size_t i = 0; i < 2; i++) {
    memory_free(survivors[i].fronts.items);
    memory_free(survivors[i].archive.runs);
  }
  Fronts last = search_fronts(search, search->last_step);
  search->has_route = last.count > 0;
  search->hits = last.count > 0 ? last.items[0].standing.hits : 1;
  return problem;
}

/* Most levels have a clean route, and looking for one alone is several times quicker. */
Problem search_fewest_hits(Search *search, Board *board, bool may_dash) {
  Problem problem = search_run(search, board, search_whole_level(board->level, may_dash, false));
  if (problem || search->has_route) return problem;
  search_free(search);
  return search_run(search, board, search_whole_level(board->level, may_dash, true));
}

void search_free(Search *search) {
  memory_free(search->fronts.items);
  memory_free(search->step_starts);
  memory_free(search->archive.runs);
  cells_free(search->sets);
  *search = (Search){0};
}

void search_leaders(const Search *search, int64_t step, Cells *cells) {
  Fronts fronts = search_fronts(search, step);
  cells_clear(cells);
  for (size_t i = 0; i < fronts.count; i++)
    if (fronts.items[i].standing.hits == fronts.items[0].standing.hits)
      archive_add_to(&search->archive, fronts.items[i].cells, cells);
}

void search_space(Search *search, int64_t tick, double *safe, double *reachable) {
  const DodgeLevel *level = search->board->level;
  Cells *danger = &search->sets[DANGER], *leaders = &search->sets[MEMBERS];
  double all = (double)level->grid.columns * level->grid.rows;
  board_danger(search->board, danger, tick, level->rules.hitbox);
  search_leaders(search, (tick + 1) * level->rules.steps_per_tick, leaders);
  cells_remove(leaders, danger);
  *safe = 1 - (double)cells_count(danger) / all;
  *reachable = (double)cells_count(leaders) / all;
}

void search_forced_hits(Search *search, ForcedHit *forced) {
  int64_t hits = search->hits;
  for (int64_t step = search->last_step; hits > 0 && step >= search->query.first_step; step--) {
    Fronts fronts = search_fronts(search, step);
    while (fronts.count > 0 && fronts.items[0].standing.hits < hits) {
      const DodgeLevel *level = search->board->level;
      search_leaders(search, step, &search->sets[MEMBERS]);
      Point at = grid_point(&level->grid, cells_middle(&search->sets[MEMBERS]));
      int64_t tick = step / level->rules.steps_per_tick;
      forced[--hits] = (ForcedHit){step, at, dodge_strike(level, tick, at, search->query.hitbox)};
    }
  }
}
