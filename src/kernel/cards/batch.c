/* Fights as a model: their metrics, the three motivation components and the player types. */
#include <math.h>

#include "base/memory.h"
#include "kernel/cards/cards.h"

typedef struct {
  const CardsKernel *kernel;
  CardsKernel unwatched; /* for the fights that autonomy only imagines */
  bool wants_autonomy;
  CardsRules rules;
  Fight fight;
  double metrics[CARDS_METRICS + CARDS_MOST_PLAYER_TYPES + CARDS_MOST_KINDS];
} Table;

static void measure_fight(const Fight *fight, double *metrics, double *plays) {
  int64_t damage = fight->rules->enemy_hp - fight->enemy_hp;
  int played = 0, distinct = 0;
  for (int kind = 0; kind < fight->rules->kind_count; kind++) {
    plays[kind] = fight->plays[kind];
    played += fight->plays[kind];
    distinct += fight->plays[kind] > 0;
  }
  metrics[CARDS_WIN] = cards_is_won(fight);
  metrics[CARDS_TURNS] = (double)fight->turn;
  metrics[CARDS_HP_LEFT] = (double)fight->player_hp;
  metrics[CARDS_DAMAGE] = (double)damage;
  metrics[CARDS_PLAYED] = played;
  metrics[CARDS_DISTINCT] = distinct;
  metrics[CARDS_WASTED_ENERGY] = (double)fight->wasted_energy;
  metrics[CARDS_BEST_TURN] = (double)fight->best_turn;
  metrics[CARDS_ENDLESS_TURNS] = (double)fight->endless_turns;
  metrics[CARDS_COMPETENCE] = 1000 * metrics[CARDS_WIN];
  int64_t share = fight->ally_damage > 0 ? 1000 * fight->ally_damage / damage : 0;
  metrics[CARDS_RELATEDNESS] = fight->rules->has_ally ? (double)share : NAN;
}

/* Plays the same fight again for each card of the opening hand, with that card first. */
static BatchStatus measure_autonomy(Table *table, Batch *batch, Rng stream) {
  Fight *fight = &table->fight;
  cards_start(fight, &table->rules, stream);
  int opening = cards_hand_size(fight), viable = 0;
  for (int slot = 0; slot < opening; slot++) {
    if (!cards_can_play(fight, slot)) continue;
    cards_play(fight, slot);
    BatchStatus status = cards_finish(fight, &table->unwatched, batch);
    if (status != BATCH_DONE) return status;
    viable += cards_is_won(fight);
    cards_start(fight, &table->rules, stream);
  }
  int permille = opening > 0 ? 1000 * viable / opening : 0;
  table->metrics[CARDS_AUTONOMY] = permille;
  return BATCH_DONE;
}

/* A metric that is not defined makes the sum so too, unless it has no weight. */
static double weigh(const double *metrics, const double *weights) {
  double sum = 0;
  for (int metric = 0; metric < CARDS_METRICS; metric++)
    if (weights[metric] != 0) sum += weights[metric] * metrics[metric];
  return sum;
}

static BatchStatus run_trial(Table *table, Batch *batch, Rng stream) {
  const CardsKernel *kernel = table->kernel;
  double *metrics = table->metrics, *types = metrics + CARDS_METRICS;
  cards_start(&table->fight, &table->rules, stream);
  BatchStatus status = cards_finish(&table->fight, kernel, batch);
  measure_fight(&table->fight, metrics, types + kernel->player_type_count);
  if (status == BATCH_DONE && table->wants_autonomy)
    status = measure_autonomy(table, batch, stream);
  for (size_t type = 0; type < kernel->player_type_count; type++)
    types[type] = weigh(metrics, kernel->weights + type * CARDS_METRICS);
  return status;
}

static BatchStatus run_cases(Table *table, Batch *batch) {
  for (size_t c = 0; c < batch->case_count; c++) {
    if (!cards_read_rules(&table->rules, batch_enter_case(batch, c), batch->knob_count))
      return batch_stop(batch, BATCH_FAILED, "the deck has more than the limit of 10,000 cards");
    for (size_t t = 0; t < batch->trial_count; t++) {
      BatchStatus status = run_trial(table, batch, batch_enter_trial(batch, t));
      if (status != BATCH_DONE) return status;
      batch_store(batch, c, t, table->metrics);
    }
  }
  return BATCH_DONE;
}

static bool wants_autonomy(const CardsKernel *kernel, const Batch *batch) {
  for (size_t type = 0; type < kernel->player_type_count; type++)
    if (kernel->weights[type * CARDS_METRICS + CARDS_AUTONOMY] != 0 &&
        batch_wants(batch, CARDS_METRICS + type, 1))
      return true;
  return batch_wants(batch, CARDS_AUTONOMY, 1);
}

/* Nothing reads a card that is absent or not allowed, nor any rally without an ally. */
static void mark_used(const Batch *batch) {
  batch_use(batch, 0, CARDS_PARAMS);
  for (size_t first = CARDS_PARAMS; first < batch->knob_count; first += CARD_FIELDS) {
    const double *fields = batch->point + first;
    batch_use(batch, first + CARD_COUNT, 1);
    if (fields[CARD_COUNT] == 0) continue;
    batch_use(batch, first + CARD_ALLOWED, 1);
    if (fields[CARD_ALLOWED] == 0) continue;
    batch_use(batch, first + CARD_COST, CARD_RALLY - CARD_COST);
    if (!isnan(batch->point[CARDS_ALLY_ATTACK])) batch_use(batch, first + CARD_RALLY, 1);
  }
}

BatchStatus cards_run(void *kernel, Batch *batch) {
  Table *table = memory_take(sizeof *table); /* too large for a stack on which models may nest */
  if (!table) return batch_out_of_memory(batch);
  table->kernel = kernel;
  table->unwatched = *table->kernel;
  table->unwatched.watch = NULL;
  table->wants_autonomy = wants_autonomy(kernel, batch);
  table->metrics[CARDS_AUTONOMY] = NAN;
  if (batch->used) mark_used(batch);
  BatchStatus status = run_cases(table, batch);
  memory_free(table);
  return status;
}
