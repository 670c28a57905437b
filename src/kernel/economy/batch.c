/* An economy as a model: a trial is one player. */
#include <math.h>

#include "base/arithmetic.h"
#include "kernel/economy/economy.h"

static size_t balances_at(const Economy *economy) {
  return ECONOMY_METRICS + economy->currency_count * CURRENCY_METRICS +
         economy->purchase_count * PURCHASE_METRICS;
}

static size_t copies_at(const Economy *economy) {
  return balances_at(economy) + economy->currency_count * economy->session_room;
}

size_t economy_metric_count(const Economy *economy) {
  size_t count = copies_at(economy);
  for (size_t p = 0; p < economy->purchase_count; p++) count += economy->purchases[p].room;
  return count;
}

/* The player writes the metrics that have an index in place. */
static void point_at_lists(Economy *economy, const Batch *batch) {
  bool is_wanted = batch_wants(batch, balances_at(economy), UINT32_MAX);
  economy->player.balances = is_wanted ? economy->metrics + balances_at(economy) : NULL;
  double *bought_at = economy->metrics + copies_at(economy);
  for (size_t p = 0; p < economy->purchase_count; p++) {
    economy->player.holdings[p].bought_at = bought_at;
    bought_at += economy->purchases[p].room;
  }
}

/* What piled up in each session of the second half, beyond anything that it could be meant for: the
 * reserve, one round of bills, and the most costly thing still on sale. */
static double surplus(const Economy *economy, size_t c) {
  int64_t saved_for = 0;
  int32_t first = economy->currencies[c].first_purchase;
  for (int32_t p = first; p != ECONOMY_NONE; p = economy->purchases[p].next) {
    int64_t price = economy->player.holdings[p].price;
    if (price != ECONOMY_SOLD_OUT) saved_for = greater(saved_for, price);
  }
  const Wallet *wallet = &economy->player.wallets[c];
  int64_t needed = economy->currencies[c].reserve + economy->currencies[c].outlay + saved_for;
  int64_t sessions = economy->sessions - economy->sessions / 2;
  return (double)greater(wallet->balance - greater(needed, wallet->halfway), 0) / (double)sessions;
}

static void measure_currency(const Economy *economy, size_t c, double *metrics) {
  const Wallet *wallet = &economy->player.wallets[c];
  int64_t spent = economy->currencies[c].start + wallet->earned - wallet->lost - wallet->balance;
  metrics[CURRENCY_FINAL] = (double)wallet->balance;
  metrics[CURRENCY_EARNED] = (double)wallet->earned;
  metrics[CURRENCY_SPENT] = (double)spent;
  metrics[CURRENCY_RATIO] = spent > 0 ? (double)wallet->earned / (double)spent : NAN;
  metrics[CURRENCY_SURPLUS] = surplus(economy, c);
  metrics[CURRENCY_SHORT] = (double)wallet->short_sessions;
}

static void measure_purchase(const Holding *holding, double *metrics) {
  metrics[PURCHASE_REACHED] = holding->owned > 0;
  metrics[PURCHASE_SESSIONS_TO] = holding->owned > 0 ? holding->bought_at[0] : NAN;
  metrics[PURCHASE_BOUGHT] = (double)holding->owned;
}

static void measure(const Economy *economy) {
  double *metrics = economy->metrics + ECONOMY_METRICS;
  economy->metrics[ECONOMY_LONGEST_WAIT] =
      economy->purchase_count > 0 ? (double)economy->player.longest_wait : NAN;
  for (size_t c = 0; c < economy->currency_count; c++, metrics += CURRENCY_METRICS)
    measure_currency(economy, c, metrics);
  for (size_t p = 0; p < economy->purchase_count; p++, metrics += PURCHASE_METRICS)
    measure_purchase(&economy->player.holdings[p], metrics);
}

static void blank(double *values, size_t first, size_t end) {
  for (size_t i = first; i < end; i++) values[i] = NAN;
}

static void blank_unbought(const Economy *economy) {
  for (size_t p = 0; p < economy->purchase_count; p++) {
    const Holding *holding = &economy->player.holdings[p];
    blank(holding->bought_at, (size_t)holding->owned, (size_t)economy->purchases[p].limit);
  }
}

static BatchStatus run_case(Economy *economy, Batch *batch, size_t c) {
  economy_read(economy, batch_enter_case(batch, c));
  if (economy_overflowing_currency(economy) != ECONOMY_NONE)
    return batch_stop(batch, BATCH_FAILED, "a balance could overflow the limit of 1e15");
  if (batch->exact && economy->is_random)
    return batch_stop(batch, BATCH_NEEDS_SAMPLING, "it has a spread, a chance or your own policy");
  /* Sessions that are not played, and copies that are not on sale, stay blank for a whole case. */
  if (economy->player.balances)
    blank(economy->metrics, balances_at(economy), economy_metric_count(economy));
  for (size_t t = 0; t < batch->trial_count; t++) {
    BatchStatus status = economy_play(economy, batch, batch_enter_trial(batch, t));
    if (status != BATCH_DONE) return status;
    measure(economy);
    if (economy->player.balances) blank_unbought(economy);
    batch_store(batch, c, t, economy->metrics);
  }
  return BATCH_DONE;
}

BatchStatus economy_run(void *kernel, Batch *batch) {
  Economy *economy = kernel;
  if (economy->is_running)
    return batch_stop(batch, BATCH_FAILED, "a policy cannot run its own economy; load another");
  point_at_lists(economy, batch);
  batch_use(batch, 0, batch->knob_count);

  BatchStatus status = BATCH_DONE;
  economy->is_running = true;
  for (size_t c = 0; c < batch->case_count && status == BATCH_DONE; c++)
    status = run_case(economy, batch, c);
  economy->is_running = false;
  return status;
}
