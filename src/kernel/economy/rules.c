/* An economy's rules, as one case's knobs give them. */
#include <math.h>

#include "base/arithmetic.h"
#include "kernel/economy/economy.h"

/* Each reader returns the knobs that follow its own. */
static const double *read_currency(Currency *currency, const double *knobs) {
  *currency = (Currency){.start = (int64_t)knobs[CURRENCY_START],
                         .reserve = (int64_t)knobs[CURRENCY_RESERVE],
                         .cap = (int64_t)fmin(knobs[CURRENCY_CAP], (double)ECONOMY_LARGEST)};
  return knobs + CURRENCY_KNOBS;
}

/* The spread shrinks to fit a small amount, so that the mean is always the amount. */
static const double *read_flow(Flow *flow, const double *knobs) {
  int64_t spread = (int64_t)fmin(knobs[FLOW_SPREAD], knobs[FLOW_AMOUNT]);
  flow->least = (int64_t)knobs[FLOW_AMOUNT] - spread;
  flow->span = 2 * spread + 1;
  flow->odds = (uint64_t)(knobs[FLOW_CHANCE] * 0x1p32 + 0.5);
  flow->every = (uint32_t)knobs[FLOW_EVERY];
  flow->limit = 1;
  if (flow->from == ECONOMY_NONE || flow->to == ECONOMY_NONE) return knobs + FLOW_KNOBS;
  flow->cost = (int64_t)knobs[CONVERTER_COST];
  flow->limit = (int64_t)knobs[CONVERTER_LIMIT];
  return knobs + CONVERTER_KNOBS;
}

/* As a spreadsheet's ROUND(price * growth ^ owned), to which 50 * 1.15 is 57.5, not just under. */
static const double *read_purchase(Purchase *purchase, const double *knobs) {
  purchase->limit = (int64_t)knobs[PURCHASE_LIMIT];
  double price = knobs[PURCHASE_PRICE];
  for (int64_t owned = 0; owned < purchase->limit; owned++) {
    purchase->prices[owned] = (int64_t)fmin(price + 0.5000001, (double)ECONOMY_LARGEST + 1);
    price *= knobs[PURCHASE_GROWTH];
  }
  purchase->prices[purchase->limit] = ECONOMY_SOLD_OUT;
  if (purchase->raises == ECONOMY_NONE) return knobs + PURCHASE_BY;
  purchase->by = (int64_t)knobs[PURCHASE_BY];
  return knobs + PURCHASE_BY + 1;
}

static void add_outlay(Economy *economy, const Flow *flow) {
  if (flow->from == ECONOMY_NONE || flow->odds == 0) return;
  int64_t most = flow->to == ECONOMY_NONE ? flow->least + flow->span - 1 : flow->cost * flow->limit;
  Currency *currency = &economy->currencies[flow->from];
  currency->outlay = lesser(currency->outlay + most, ECONOMY_LARGEST);
}

static void add_income(Economy *economy, const Flow *flow, double amount) {
  if (flow->to != ECONOMY_NONE) economy->currencies[flow->to].most_income += amount;
}

static void link_purchases(Economy *economy) {
  for (size_t c = 0; c < economy->currency_count; c++)
    economy->currencies[c].first_purchase = ECONOMY_NONE;
  for (int32_t p = (int32_t)economy->purchase_count - 1; p >= 0; p--) {
    Purchase *purchase = &economy->purchases[p];
    purchase->next = economy->currencies[purchase->currency].first_purchase;
    economy->currencies[purchase->currency].first_purchase = p;
    if (purchase->raises != ECONOMY_NONE)
      add_income(economy, &economy->flows[purchase->raises],
                 (double)(purchase->by * purchase->limit));
  }
}

void economy_read(Economy *economy, const double *knobs) {
  economy->sessions = (int64_t)knobs[ECONOMY_SESSIONS];
  economy->policy = (int64_t)knobs[ECONOMY_POLICY];
  economy->is_random = economy->policy >= POLICY_CUSTOM;
  knobs += ECONOMY_KNOBS;
  for (size_t c = 0; c < economy->currency_count; c++)
    knobs = read_currency(&economy->currencies[c], knobs);
  for (Flow *flow = economy->flows; flow < economy->flows + economy->flow_count; flow++) {
    knobs = read_flow(flow, knobs);
    add_outlay(economy, flow);
    add_income(economy, flow, (double)(flow->least + flow->span - 1) * (double)flow->limit);
    economy->is_random |= flow->odds > 0 && (flow->span > 1 || flow->odds <= UINT32_MAX);
  }
  for (size_t p = 0; p < economy->purchase_count; p++)
    knobs = read_purchase(&economy->purchases[p], knobs);
  link_purchases(economy);
}

int32_t economy_overflowing_currency(const Economy *economy) {
  for (int32_t c = 0; c < (int32_t)economy->currency_count; c++) {
    double income = (double)economy->sessions * economy->currencies[c].most_income;
    if ((double)economy->currencies[c].start + income > (double)ECONOMY_LARGEST) return c;
  }
  return ECONOMY_NONE;
}

int32_t economy_overflowing_purchase(const Economy *economy) {
  for (int32_t p = 0; p < (int32_t)economy->purchase_count; p++) {
    const Purchase *purchase = &economy->purchases[p];
    if (purchase->limit > 0 && purchase->prices[purchase->limit - 1] > ECONOMY_LARGEST) return p;
  }
  return ECONOMY_NONE;
}
