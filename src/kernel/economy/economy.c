#include "kernel/economy/economy.h"

#include "base/arithmetic.h"

/* What a flow moves in this session, or -1 if it does not fire. The draw's low half decides whether
 * it fires and its high bits how much, without a branch that luck would make hard to predict. */
static inline int64_t draw(const Flow *flow, uint32_t session, Rng *rng) {
  uint64_t bits = rng_next(rng);
  if (flow->every > 1 && session % flow->every != 0) return -1;
  int64_t amount = flow->least + (int64_t)(((__uint128_t)bits * (uint64_t)flow->span) >> 64);
  return amount | -(int64_t)((bits & UINT32_MAX) >= flow->odds);
}

static inline void earn(Wallet *wallet, int64_t amount) {
  wallet->balance += amount;
  wallet->earned += amount;
}

static inline int64_t spendable(const Economy *economy, int32_t currency) {
  return economy->player.wallets[currency].balance - economy->currencies[currency].reserve;
}

static inline void convert(const Economy *economy, const Flow *flow, int64_t amount) {
  int64_t spare = spendable(economy, flow->from);
  int64_t times =
      flow->limit == 1 ? spare >= flow->cost : clamp(spare / flow->cost, 0, flow->limit);
  times &= ~(amount >> 63);
  economy->player.wallets[flow->from].balance -= times * flow->cost;
  earn(&economy->player.wallets[flow->to], times * amount);
}

static inline void run_flows(const Economy *economy, uint32_t session, Rng *rng) {
  const Flow *flow = economy->flows,
             *sinks = flow + economy->source_count + economy->converter_count;
  const Flow *end = flow + economy->flow_count;
  Wallet *wallets = economy->player.wallets;
  for (size_t f = 0; f < economy->source_count; f++, flow++) {
    int64_t amount = draw(flow, session, rng);
    earn(&wallets[flow->to], (amount + economy->player.raised[f]) & ~(amount >> 63));
  }
  for (; flow < sinks; flow++) convert(economy, flow, draw(flow, session, rng));
  for (; flow < end; flow++) wallets[flow->from].balance -= greater(draw(flow, session, rng), 0);
}

static inline bool can_afford(const Economy *economy, size_t p) {
  return economy->player.holdings[p].price <= spendable(economy, economy->purchases[p].currency);
}

static inline bool is_preferred(const Economy *economy, int32_t p, int32_t chosen) {
  if (chosen == ECONOMY_NONE) return true;
  int64_t price = economy->player.holdings[p].price, other = economy->player.holdings[chosen].price;
  return economy->policy == POLICY_CHEAPEST ? price < other : price > other;
}

/* What a built-in policy buys next with one currency. */
static inline int32_t choose(const Economy *economy, const Currency *currency) {
  int32_t chosen = ECONOMY_NONE;
  for (int32_t p = currency->first_purchase; p != ECONOMY_NONE; p = economy->purchases[p].next) {
    if (can_afford(economy, (size_t)p) && is_preferred(economy, p, chosen)) chosen = p;
    if (economy->policy == POLICY_IN_ORDER && economy->player.holdings[p].price != ECONOMY_SOLD_OUT)
      break;
  }
  return chosen;
}

static void buy(Economy *economy, size_t p) {
  const Purchase *purchase = &economy->purchases[p];
  Player *player = &economy->player;
  Holding *holding = &player->holdings[p];
  player->wallets[purchase->currency].balance -= holding->price;
  holding->bought_at[holding->owned++] = (double)player->session;
  holding->price = purchase->prices[holding->owned];
  if (purchase->raises != ECONOMY_NONE) player->raised[purchase->raises] += purchase->by;
  player->longest_wait = greater(player->longest_wait, player->session - player->last_bought - 1);
  player->last_bought = player->session;
}

static BatchStatus shop_as_asked(Economy *economy, Batch *batch) {
  while (!batch_is_interrupted(batch)) {
    int32_t choice = ECONOMY_NONE;
    BatchStatus status = economy->ask(batch, economy, &choice);
    if (status != BATCH_DONE || choice == ECONOMY_NONE || !can_afford(economy, (size_t)choice))
      return status;
    buy(economy, (size_t)choice);
  }
  return BATCH_INTERRUPTED;
}

/* A purchase leaves the other currencies as they were, so each can be spent by itself. One player
 * of a vast economy can take minutes, so this is also where a run is interrupted. */
static inline BatchStatus shop(Economy *economy, Batch *batch) {
  if (economy->policy >= POLICY_CUSTOM) return shop_as_asked(economy, batch);
  for (size_t c = 0; c < economy->currency_count && economy->policy != POLICY_NONE; c++)
    for (int32_t choice; (choice = choose(economy, &economy->currencies[c])) != ECONOMY_NONE;)
      buy(economy, (size_t)choice);
  return batch_is_interrupted(batch) ? BATCH_INTERRUPTED : BATCH_DONE;
}

static inline void end_session(const Economy *economy, int64_t session) {
  const Player *player = &economy->player;
  for (size_t c = 0; c < economy->currency_count; c++) {
    Wallet *wallet = &player->wallets[c];
    int64_t held = greater(wallet->balance, 0), kept = lesser(held, economy->currencies[c].cap);
    wallet->short_sessions += wallet->balance < 0;
    wallet->lost += held - kept;
    wallet->balance = kept;
    if (session == economy->sessions / 2) wallet->halfway = kept;
    if (player->balances) player->balances[c * economy->session_room + session - 1] = (double)kept;
  }
}

static void start_player(Economy *economy) {
  Player *player = &economy->player;
  player->last_bought = player->longest_wait = 0;
  for (size_t c = 0; c < economy->currency_count; c++) {
    int64_t start = economy->currencies[c].start;
    player->wallets[c] = (Wallet){.balance = start, .halfway = start};
  }
  for (size_t f = 0; f < economy->source_count; f++) player->raised[f] = 0;
  for (size_t p = 0; p < economy->purchase_count; p++) {
    player->holdings[p].owned = 0;
    player->holdings[p].price = economy->purchases[p].prices[0];
  }
}

static void end_last_wait(Economy *economy) {
  Player *player = &economy->player;
  for (size_t p = 0; p < economy->purchase_count; p++)
    if (player->holdings[p].price != ECONOMY_SOLD_OUT)
      player->longest_wait = greater(player->longest_wait, economy->sessions - player->last_bought);
}

BatchStatus economy_play(Economy *economy, Batch *batch, Rng rng) {
  start_player(economy);
  economy->player.own = rng_split(&rng);
  for (int64_t session = 1; session <= economy->sessions; session++) {
    economy->player.session = session;
    run_flows(economy, (uint32_t)session, &rng);
    BatchStatus status = shop(economy, batch);
    if (status != BATCH_DONE) return status;
    end_session(economy, session);
  }
  end_last_wait(economy);
  return BATCH_DONE;
}
