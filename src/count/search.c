/* Options are picked by an upper confidence bound (Kocsis and Szepesvari, "Bandit based Monte-Carlo
 * planning", 2006). Its bonus uses roots in place of a logarithm, and so is the same everywhere. */
#include "count/search.h"

#include <math.h>

#include "base/memory.h"

static const double EXPLORATION = 0.5; /* as a share of the range of payoffs seen */

struct SearchChoice {
  size_t first_option;
  uint32_t tries;
};

struct SearchTry {
  size_t option, player;
  double gained;
};

void search_start(Search *search, size_t budget) {
  search_release(search);
  search->budget = budget;
  for (size_t player = 0; player < SEARCH_MOST_PLAYERS; player++) {
    search->lowest[player] = INFINITY;
    search->highest[player] = -INFINITY;
  }
}

void search_enter(Search *search) {
  search->is_in_tree = true;
  search->try_count = 0;
}

/* NULL if the budget is spent. */
static SearchChoice *find_choice(Search *search, uint64_t key, size_t count) {
  size_t *budget = &search->budget, known = search->keys.count, end = search->option_count + count;
  if (!BUDGET_RESERVE(budget, search->choices, search->choice_capacity, known + 1) ||
      !BUDGET_RESERVE(budget, search->options, search->option_capacity, end) ||
      !BUDGET_RESERVE(budget, search->tries, search->try_capacity, search->try_count + 1))
    return NULL;
  uint64_t whole[] = {key, count};
  uint32_t number = pool_add(&search->keys, budget, whole, sizeof whole);
  if (number == POOL_FULL) return NULL;
  if (number == known) {
    search->choices[number] = (SearchChoice){search->option_count, 0};
    while (search->option_count < end) search->options[search->option_count++] = (SearchOption){0};
  }
  return &search->choices[number];
}

static double mean_of(const SearchOption *option) {
  return option->results > 0 ? option->sum / option->results : 0;
}

/* Ties, as between options not yet tried, are broken at random. */
static size_t most_promising(const SearchOption *options, size_t count, double bonus, Rng *rng) {
  size_t best = 0, ties = 0;
  double highest = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    double bound =
        options[i].tries > 0 ? mean_of(&options[i]) + bonus / sqrt(options[i].tries) : INFINITY;
    if (bound > highest) ties = 0;
    if (bound < highest || rng_below(rng, ++ties) != 0) continue;
    best = i;
    highest = bound;
  }
  return best;
}

size_t search_pick(Search *search, uint64_t key, size_t count, size_t player, double gained,
                   Rng *rng) {
  SearchChoice *choice = find_choice(search, key, count);
  search->is_in_tree = choice && choice->tries > 0;
  if (!choice) return (size_t)rng_below(rng, count);
  double range = search->highest[player] - search->lowest[player];
  double bonus = EXPLORATION * (range > 0 ? range : 1) * sqrt(sqrt(++choice->tries));
  size_t pick = most_promising(search->options + choice->first_option, count, bonus, rng);
  search->options[choice->first_option + pick].tries++;
  search->tries[search->try_count++] = (SearchTry){choice->first_option + pick, player, gained};
  return pick;
}

void search_learn(Search *search, const double *payoffs, size_t players) {
  for (size_t player = 0; player < players; player++) {
    search->lowest[player] = fmin(search->lowest[player], payoffs[player]);
    search->highest[player] = fmax(search->highest[player], payoffs[player]);
  }
  for (size_t i = 0; i < search->try_count; i++) {
    const SearchTry *tried = &search->tries[i];
    search->options[tried->option].results++;
    search->options[tried->option].sum += payoffs[tried->player] - tried->gained;
  }
}

size_t search_answer(const Search *search, size_t count) {
  const SearchOption *options = search->options;
  size_t best = 0;
  for (size_t i = 1; i < count && i < search->option_count; i++) {
    bool is_tied = options[i].tries == options[best].tries;
    if (is_tied ? mean_of(&options[i]) > mean_of(&options[best])
                : options[i].tries > options[best].tries)
      best = i;
  }
  return best;
}

void search_release(Search *search) {
  pool_release(&search->keys, &search->budget);
  memory_free(search->choices);
  memory_free(search->options);
  memory_free(search->tries);
  *search = (Search){0};
}
