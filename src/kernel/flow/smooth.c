#include "kernel/flow/smooth.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Drafts are shelved by how far their total ability is from the best one's: exactly within
 * 2 * SHELVES_AN_OCTAVE, and ever more coarsely beyond. Since a shelf favours the cheap, two more
 * hold the lowest and the highest draft at any cost: the steepest ramps there are. */
enum { SHELVES_AN_OCTAVE = 4, SHELVES_A_SIDE = 48 * SHELVES_AN_OCTAVE, DEEPEST_SHELF = 8 };
enum { LOWEST_SHELF = 2 * SHELVES_A_SIDE + 1, HIGHEST_SHELF, SHELF_COUNT };
enum { MOST_DRAFTS = SHELF_COUNT * DEEPEST_SHELF };

/* Shelves are as deep as this allows, so that long games take neither much time nor memory. */
enum { DEPTH_TIMES_LEVELS = 16384 };

/* A wide band allows so many difficulties that a long game would take hours. Once wide ranges have
 * cost this many steps of one player, only the best draft tries all through them. */
enum { WIDE_RANGE = 64, MOST_WIDE_STEPS = 1 << 30 };

/* One level of a draft. The choices of all drafts form a tree. */
typedef struct {
  uint32_t previous;
  int32_t difficulty;
} Choice;

typedef struct {
  double cost; /* the sum of the changes, and a trifle for each so that fewer win a tie */
  Choice last;
  int64_t total_ability, ability[SMOOTH_MOST_PLAYERS];
} Draft;

typedef struct {
  size_t count;
  Draft drafts[DEEPEST_SHELF];
} Shelf;

typedef struct {
  int64_t low, high;
} Range;

typedef struct {
  const Smoothing *problem;
  size_t depth;
  Range table; /* from the lower of 0 and its easiest level, to its hardest */
  Choice *tree;
  size_t tree_size, tree_room;
  Draft drafts[MOST_DRAFTS]; /* those so far, whose choices are the last in the tree */
  size_t draft_count, best;
  Shelf shelves[SHELF_COUNT]; /* those that are one level longer */
  int64_t centre;             /* the total ability on the middle shelf */
  int64_t steps, wide_steps;
} Search;

/* The difficulties that suit every player. It is empty, low above high, if there is none. */
static Range suitable(const Search *search, const Draft *draft, size_t level) {
  const Smoothing *problem = search->problem;
  FlowIntent intent = problem->intents[level];
  Range range = {search->table.low, FLOW_LARGEST_DIFFICULTY};
  for (size_t p = 0; p < problem->player_count; p++) {
    int64_t ability = draft->ability[p], band = problem->players[p].band;
    if (intent.lowest == FLOW_ANXIOUS) range.low = greater(range.low, ability + band + 1);
    if (intent.lowest == FLOW_IN_FLOW) range.low = greater(range.low, ability - band);
    if (intent.highest == FLOW_IN_FLOW) range.high = lesser(range.high, ability + band);
  }
  if (intent.highest == FLOW_ANXIOUS) /* a peak has no top, but trying all heights would be slow */
    range.high = lesser(range.high, greater(range.low, search->table.high));
  return range;
}

static int64_t original(const Search *search, size_t level) {
  return (int64_t)search->problem->difficulties[level];
}

static bool can_serve(const Search *search, const Draft *draft, size_t level) {
  Range range = suitable(search, draft, level);
  if (!search->problem->is_locked[level]) return range.low <= range.high;
  return range.low <= original(search, level) && original(search, level) <= range.high;
}

static Shelf *shelf_for(Search *search, int64_t total_ability) {
  int64_t distance = llabs(total_ability - search->centre), octaves = 0;
  for (; distance >= 2 * SHELVES_AN_OCTAVE; distance /= 2) octaves++;
  int64_t steps = lesser(octaves * SHELVES_AN_OCTAVE + distance, SHELVES_A_SIDE);
  return &search->shelves[SHELVES_A_SIDE + (total_ability < search->centre ? -steps : steps)];
}

/* Takes the place of a dearer draft with the same abilities, a free place, or the dearest's. */
static void shelve(const Search *search, Shelf *shelf, const Draft *draft) {
  size_t size = search->problem->player_count * sizeof *draft->ability;
  Draft *rival = shelf->drafts;
  bool is_twin = false;
  for (Draft *other = shelf->drafts; other < shelf->drafts + shelf->count && !is_twin; other++) {
    is_twin = memcmp(other->ability, draft->ability, size) == 0;
    if (is_twin || other->cost > rival->cost) rival = other;
  }
  if (!is_twin && shelf->count < search->depth)
    shelf->drafts[shelf->count++] = *draft;
  else if (draft->cost < rival->cost)
    *rival = *draft;
}

/* `direction` is 1 for the highest draft, and -1 for the lowest. */
static void keep_extreme(Shelf *shelf, const Draft *draft, int direction) {
  int64_t lead = direction * (draft->total_ability - shelf->drafts->total_ability);
  if (shelf->count == 0 || lead > 0 || (lead == 0 && draft->cost < shelf->drafts->cost))
    shelf->drafts[0] = *draft;
  shelf->count = 1;
}

/* Gives `next` one level more than draft `from`. */
static void extend(const Search *search, size_t from, size_t level, int64_t difficulty,
                   Draft *next) {
  const Draft *draft = &search->drafts[from];
  difficulty = clamp(difficulty, search->table.low, FLOW_LARGEST_DIFFICULTY);
  int64_t change = llabs(difficulty - original(search, level));
  next->total_ability = 0;
  next->cost = draft->cost + (double)change + (change != 0 ? 0x1p-20 : 0);
  next->last = (Choice){search->tree_size - search->draft_count + from, (int32_t)difficulty};
  for (size_t p = 0; p < search->problem->player_count; p++) {
    int64_t ability = draft->ability[p];
    next->ability[p] = flow_learn(&search->problem->players[p], ability, difficulty - ability);
    next->total_ability += next->ability[p];
  }
}

static void try_difficulty(Search *search, size_t from, size_t level, int64_t difficulty) {
  Draft next;
  extend(search, from, level, difficulty, &next);
  search->steps += (int64_t)search->problem->player_count + (int64_t)search->depth;
  shelve(search, shelf_for(search, next.total_ability), &next);
  keep_extreme(&search->shelves[LOWEST_SHELF], &next, -1);
  keep_extreme(&search->shelves[HIGHEST_SHELF], &next, 1);
}

/* Tries both ends of the range, every difficulty near the original, and fewer further out. */
static void try_range(Search *search, size_t from, size_t level, Range range) {
  try_difficulty(search, from, level, range.low);
  try_difficulty(search, from, level, range.high);
  int64_t nearest = clamp(original(search, level), range.low, range.high);
  bool is_wide = range.high - range.low > WIDE_RANGE;
  if (is_wide && search->wide_steps > MOST_WIDE_STEPS && from != search->best) {
    try_difficulty(search, from, level, nearest);
    return;
  }
  int64_t steps_before = search->steps;
  for (int64_t away = 0; nearest + away < range.high; away += 1 + away / 16)
    try_difficulty(search, from, level, nearest + away);
  for (int64_t away = 1; nearest - away > range.low; away += 1 + away / 16)
    try_difficulty(search, from, level, nearest - away);
  if (is_wide) search->wide_steps += search->steps - steps_before;
}

static void try_level(Search *search, size_t level) {
  bool is_locked = search->problem->is_locked[level], is_served = false;
  for (size_t from = 0; from < search->draft_count && !is_served; from++)
    is_served = can_serve(search, &search->drafts[from], level);

  Draft likely;
  Range range = suitable(search, &search->drafts[search->best], level);
  int64_t kept = original(search, level);
  extend(search, search->best, level, is_locked ? kept : clamp(kept, range.low, range.high),
         &likely);
  search->centre = likely.total_ability;

  for (size_t from = 0; from < search->draft_count; from++) {
    if (is_served && !can_serve(search, &search->drafts[from], level)) continue;
    if (is_locked)
      try_difficulty(search, from, level, kept);
    else
      try_range(search, from, level, suitable(search, &search->drafts[from], level));
  }
}

/* Makes the shelved drafts the current ones. Returns false if there is no memory for them. */
static bool clear_shelves(Search *search) {
  if (search->tree_size + MOST_DRAFTS > search->tree_room) {
    search->tree_room = 2 * (search->tree_size + MOST_DRAFTS);
    Choice *grown = memory_resize(search->tree, search->tree_room * sizeof *grown);
    if (!grown) return false;
    search->tree = grown;
  }
  search->draft_count = search->best = 0;
  for (Shelf *shelf = search->shelves; shelf < search->shelves + SHELF_COUNT; shelf++) {
    for (; shelf->count > 0; search->draft_count++) {
      Draft *draft = &search->drafts[search->draft_count];
      *draft = shelf->drafts[--shelf->count];
      search->tree[search->tree_size++] = draft->last;
      if (draft->cost < search->drafts[search->best].cost) search->best = search->draft_count;
    }
  }
  return true;
}

static void begin(Search *search, const Smoothing *problem) {
  search->problem = problem;
  search->depth = clamp(DEPTH_TIMES_LEVELS / (int64_t)problem->level_count, 1, DEEPEST_SHELF);
  for (size_t level = 0; level < problem->level_count; level++) {
    search->table.low = lesser(search->table.low, original(search, level));
    search->table.high = greater(search->table.high, original(search, level));
  }
  for (size_t p = 0; p < problem->player_count; p++)
    search->shelves[0].drafts[0].ability[p] = problem->players[p].start;
  search->shelves[0].count = 1;
}

static bool run(Search *search, double *edited) {
  const Smoothing *problem = search->problem;
  if (!clear_shelves(search)) return false;
  for (size_t level = 0; level < problem->level_count; level++) {
    try_level(search, level);
    if (!clear_shelves(search) || (problem->interrupted && *problem->interrupted)) return false;
  }
  Choice choice = search->drafts[search->best].last;
  for (size_t level = problem->level_count; level-- > 0; choice = search->tree[choice.previous])
    edited[level] = choice.difficulty;
  return true;
}

bool flow_smooth(const Smoothing *problem, double *edited) {
  Search *search = memory_zeroed(1, sizeof *search);
  if (!search) return false;
  begin(search, problem);
  bool is_done = run(search, edited);
  memory_free(search->tree);
  memory_free(search);
  return is_done;
}
