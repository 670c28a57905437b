/* An economy: one player's currencies, session by session.
 *
 * In each session the sources pay, the converters trade, the sinks take what they can, and then a
 * policy buys; each in the order given. Last, whatever is over a currency's cap is lost.
 * Balances are whole and never negative. Rules under which one could pass ECONOMY_LARGEST are
 * refused, so a price above that is simply out of reach. */
#pragma once

#include "kernel/batch.h"

static const int64_t ECONOMY_LARGEST = 1000000000000000;
static const int64_t ECONOMY_SOLD_OUT = INT64_MAX; /* the price after the last copy */
enum { ECONOMY_NONE = -1 };

/* Knobs: these two, then each part's own, in the order currencies, flows, purchases. */
enum { ECONOMY_SESSIONS, ECONOMY_POLICY, ECONOMY_KNOBS };
enum { CURRENCY_START, CURRENCY_RESERVE, CURRENCY_CAP /* may be unset */, CURRENCY_KNOBS };
enum { FLOW_AMOUNT, FLOW_SPREAD, FLOW_CHANCE, FLOW_EVERY, FLOW_KNOBS };
enum { CONVERTER_COST = FLOW_KNOBS, CONVERTER_LIMIT, CONVERTER_KNOBS };
enum { PURCHASE_PRICE, PURCHASE_GROWTH, PURCHASE_LIMIT, PURCHASE_BY /* if it raises a source */ };

/* Metrics: the longest wait; each currency's, then each purchase's; each currency's balance by
 * session; the session in which each purchase's each copy was bought. */
enum { ECONOMY_LONGEST_WAIT, ECONOMY_METRICS };
enum {
  CURRENCY_FINAL,
  CURRENCY_EARNED,
  CURRENCY_SPENT,
  CURRENCY_RATIO,
  CURRENCY_SURPLUS,
  CURRENCY_SHORT,
  CURRENCY_METRICS
};
enum { PURCHASE_REACHED, PURCHASE_SESSIONS_TO, PURCHASE_BOUGHT, PURCHASE_METRICS };

/* From POLICY_CUSTOM on, the policy is one of the designer's. */
enum { POLICY_CHEAPEST, POLICY_DEAREST, POLICY_IN_ORDER, POLICY_NONE, POLICY_CUSTOM };

typedef struct {
  int64_t start, reserve, cap;
  int64_t outlay;         /* the most that its sinks and converters take in one session */
  double most_income;     /* in one session, with every purchase made */
  int32_t first_purchase; /* of those that it buys, or ECONOMY_NONE */
} Currency;

/* A source has no `from` and a sink no `to`. A converter has both, and pays `cost` for the amount
 * up to `limit` times. The amount is from `least` to `least + span - 1`. */
typedef struct {
  int32_t from, to;
  int64_t least, span, cost, limit;
  uint64_t odds; /* of firing, in 2^32 */
  uint32_t every;
} Flow;

typedef struct {
  int32_t currency, raises; /* each copy adds `by` to the amount of the source that it raises */
  int32_t next;             /* with the same currency, or ECONOMY_NONE */
  size_t room;              /* the most copies that any case may have */
  int64_t by, limit;
  int64_t *prices; /* room + 1: of each copy, then ECONOMY_SOLD_OUT */
} Purchase;

typedef struct {
  int64_t balance; /* below 0, until the session ends, if the sinks could not be paid */
  int64_t earned, lost, short_sessions;
  int64_t halfway; /* the balance after half of the sessions */
} Wallet;

typedef struct {
  int64_t price, owned;
  double *bought_at; /* the session of each copy so far; economy_run points it into `metrics` */
} Holding;

typedef struct {
  int64_t session, last_bought;
  int64_t longest_wait; /* the most sessions in a row with nothing bought, and something on sale */
  Wallet *wallets;
  Holding *holdings;
  int64_t *raised;  /* by source: what purchases have added to its amount */
  double *balances; /* NULL, or room for [currency][session_room] */
  Rng own;          /* for a designer's policy, whose draws must not disturb the flows */
} Player;

typedef struct Economy Economy;

/* Sets `choice` to the purchase that a designer's policy wants next, or ECONOMY_NONE. One that
 * the player cannot afford ends the session's shopping too. */
typedef BatchStatus EconomyPolicy(Batch *batch, Economy *economy, int32_t *choice);

/* Its maker gives the counts, `ask`, the parts' links (from, to, currency, raises) and `room`, and
 * the memory of each list here, in the purchases and in the player. The rest comes from the knobs.
 */
struct Economy {
  size_t currency_count, source_count, converter_count, flow_count, purchase_count, session_room;
  Currency *currencies;
  Flow *flows; /* sources, converters, sinks */
  Purchase *purchases;
  EconomyPolicy *ask;
  int64_t sessions, policy;
  bool is_random, is_running;
  Player player;
  double *metrics; /* economy_metric_count of them */
};

size_t economy_metric_count(const Economy *economy);

void economy_read(Economy *economy, const double *knobs);

/* Of the rules last read: a currency whose balance could pass ECONOMY_LARGEST; a purchase whose
 * last price does. Or else ECONOMY_NONE. */
int32_t economy_overflowing_currency(const Economy *economy);
int32_t economy_overflowing_purchase(const Economy *economy);

/* Plays every session of the rules last read, and leaves the outcome in `player`. `batch` is only
 * for a designer's policy and interruption. Each flow takes one draw in each session, whatever the
 * knobs are. */
BatchStatus economy_play(Economy *economy, Batch *batch, Rng rng);

/* `kernel` is an Economy. */
BatchStatus economy_run(void *kernel, Batch *batch);
