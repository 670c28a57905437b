/* Tarjan's search, with one mark for each state (Pearce, "A space-efficient algorithm for finding
 * strongly connected components", 2016), and with its own stack, since paths are long. */
#include "count/parts.h"

#include <string.h>

#define LISTED UINT32_MAX

struct PartsVisit {
  uint32_t state, ways_followed;
  uint32_t arrival;        /* its first mark, which falls if it leads back to an earlier arrival */
  uint32_t waiting_before; /* how many states were waiting for their part when it was reached */
};

static bool add_part(Parts *parts, PartsFinder *finder, size_t *budget, Part part) {
  size_t end = parts->state_count + part.count;
  if (!BUDGET_RESERVE(budget, parts->states, parts->state_capacity, end) ||
      !BUDGET_RESERVE(budget, parts->ends, parts->capacity, parts->count + 1))
    return false;
  memcpy(parts->states + parts->state_count, part.states, part.count * sizeof *part.states);
  parts->state_count = end;
  parts->ends[parts->count++] = (uint32_t)end;
  for (size_t i = 0; i < part.count; i++) finder->marks[part.states[i]] = LISTED;
  return true;
}

/* The next state beyond this one that has no mark yet, or MAP_END. */
static uint32_t next_unmarked(PartsVisit *visit, Ways ways, uint32_t *marks) {
  for (const MapWay *way = ways.first + visit->ways_followed; way < ways.end; way++) {
    if (way->to == MAP_END) continue;
    if (marks[way->to] == 0) {
      visit->ways_followed = (uint32_t)(way - ways.first);
      return way->to;
    }
    if (marks[way->to] < marks[visit->state]) marks[visit->state] = marks[way->to];
  }
  return MAP_END;
}

/* The states of a large map lie far apart in memory, so fetch the next few together. */
static void expect_beyond(const Map *map, const uint32_t *marks, Ways ways) {
  for (const MapWay *way = ways.first; way < ways.end; way++) {
    if (way->to == MAP_END) continue;
    __builtin_prefetch(&marks[way->to]);
    __builtin_prefetch(&map->states[way->to]);
  }
}

bool parts_find(Parts *parts, PartsFinder *finder, Map *map, const uint32_t *picks,
                uint32_t start) {
  uint32_t arrivals = 0, waiting = 0, next = start;
  size_t depth = 0, *budget = &map->budget;
  if (finder->marks[start] != 0) return true;
  do {
    if (next != MAP_END) {
      if (!BUDGET_RESERVE(budget, finder->path, finder->path_capacity, depth + 1)) return false;
      finder->marks[next] = ++arrivals;
      expect_beyond(map, finder->marks, ways_from(map, picks, next));
      finder->path[depth++] = (PartsVisit){next, 0, arrivals, waiting};
    }
    PartsVisit *visit = &finder->path[depth - 1];
    next = next_unmarked(visit, ways_from(map, picks, visit->state), finder->marks);
    if (next != MAP_END) continue;

    depth--;
    if (!BUDGET_RESERVE(budget, finder->waiting, finder->waiting_capacity, waiting + 1))
      return false;
    finder->waiting[waiting++] = visit->state;
    if (finder->marks[visit->state] != visit->arrival) continue;
    Part part = {finder->waiting + visit->waiting_before, waiting - visit->waiting_before};
    if (!add_part(parts, finder, budget, part)) return false;
    waiting = visit->waiting_before;
  } while (depth > 0);
  return true;
}

void parts_release(Parts *parts, size_t *budget) {
  budget_free(budget, parts->states, parts->state_capacity, sizeof *parts->states);
  budget_free(budget, parts->ends, parts->capacity, sizeof *parts->ends);
  *parts = (Parts){0};
}

void parts_release_finder(PartsFinder *finder, size_t *budget) {
  budget_free(budget, finder->waiting, finder->waiting_capacity, sizeof *finder->waiting);
  budget_free(budget, finder->path, finder->path_capacity, sizeof *finder->path);
  *finder = (PartsFinder){0};
}
