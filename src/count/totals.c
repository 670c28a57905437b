#include "count/totals.h"

#include <string.h>

static const double LEAST_LEFT = 1e-15, NEGLIGIBLE = 1e-24;

enum { WAYS_PER_PAIR = 1024 }; /* far above its cost, since sampling gives a distribution quickly */

typedef struct {
  uint64_t state;
  double total;
} Pair;

static Pair pair_of(const Totals *totals, uint32_t number) {
  size_t size = 0;
  Pair pair;
  memcpy(&pair, pool_get(&totals->pairs, number, &size), sizeof pair);
  return pair;
}

double totals_get(const Totals *totals, uint32_t number) {
  return pair_of(totals, number).total;
}

static bool add(Totals *totals, size_t *budget, Pair pair, double chance) {
  uint32_t known = totals->pairs.count;
  if (!BUDGET_RESERVE(budget, totals->chances, totals->capacity, known + 1U)) return false;
  totals->chances[known] = 0;
  uint32_t number = pool_add(&totals->pairs, budget, &pair, sizeof pair);
  if (number != POOL_FULL) totals->chances[number] += chance;
  return number != POOL_FULL;
}

typedef struct {
  const Outlook *outlook;
  const double *amounts;
  bool is_payoff;
  Totals *ended, next;
  double left; /* the sum of `next` */
} Round;

static bool move(Round *round, Pair from, double chance) {
  const Outlook *outlook = round->outlook;
  size_t *budget = &outlook->map->budget;
  if (outlook_is_trap(outlook, (uint32_t)from.state)) {
    Pair last = {MAP_END, from.total + outlook->worths[from.state].payoff};
    return !round->is_payoff || add(round->ended, budget, last, chance);
  }
  Ways ways = ways_from(outlook->map, outlook->picks, (uint32_t)from.state);
  for (const MapWay *way = ways.first; way < ways.end; way++) {
    Pair to = {way->to, from.total + round->amounts[way->passage]};
    double part = chance * way->probability;
    if (way->to != MAP_END) round->left += part;
    if (!add(way->to == MAP_END ? round->ended : &round->next, budget, to, part)) return false;
  }
  return true;
}

MapStatus totals_find(Totals *totals, const Outlook *outlook, const double *amounts,
                      bool is_payoff) {
  size_t *budget = &outlook->map->budget;
  Round round = {outlook, amounts, is_payoff, totals, .left = 1};
  MapStatus status = add(&round.next, budget, (Pair){0}, 1) ? MAP_DONE : MAP_TOO_LARGE;
  while (status == MAP_DONE && round.left >= LEAST_LEFT) {
    Totals now = round.next;
    round.next = (Totals){0};
    round.left = 0;
    for (uint32_t i = 0; status == MAP_DONE && i < now.pairs.count; i++) {
      if (now.chances[i] < NEGLIGIBLE) {
        totals->left_out += now.chances[i];
        continue;
      }
      bool fits = move(&round, pair_of(&now, i), now.chances[i]);
      status = fits ? map_spend(outlook->work, WAYS_PER_PAIR) : MAP_TOO_LARGE;
    }
    totals_release(&now, budget);
  }
  totals->left_out += round.left;
  totals_release(&round.next, budget);
  return status;
}

void totals_release(Totals *totals, size_t *budget) {
  pool_release(&totals->pairs, budget);
  budget_free(budget, totals->chances, totals->capacity, sizeof *totals->chances);
  *totals = (Totals){0};
}
