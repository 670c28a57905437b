#include <check.h>
#include <math.h>

#include "kernel/economy/economy.h"

enum { SESSIONS = 40, COPIES = 5 };

/* Gold and gems; wages, a trade of gold for gems, and rent; a tool that raises the wages. */
static Economy *create(void) {
  static Currency currencies[2];
  static Wallet wallets[2];
  static Flow flows[] = {
      {.from = ECONOMY_NONE, .to = 0}, {.from = 0, .to = 1}, {.from = 0, .to = ECONOMY_NONE}};
  static int64_t prices[COPIES + 1], raised;
  static double bought_at[COPIES];
  static Purchase tool = {.currency = 1, .raises = 0, .room = COPIES, .prices = prices};
  static Holding holding = {.bought_at = bought_at};
  static Economy economy = {
      .currency_count = 2,
      .source_count = 1,
      .converter_count = 1,
      .flow_count = 3,
      .purchase_count = 1,
      .currencies = currencies,
      .flows = flows,
      .purchases = &tool,
      .player = {.wallets = wallets, .holdings = &holding, .raised = &raised}};
  return &economy;
}

typedef struct {
  double sessions, policy, gold[CURRENCY_KNOBS], gems[CURRENCY_KNOBS];
  double wages[FLOW_KNOBS], trade[CONVERTER_KNOBS], rent[FLOW_KNOBS], tool[PURCHASE_BY + 1];
} Knobs;

static const Knobs USUAL = {SESSIONS,      POLICY_CHEAPEST,      {0, 0, NAN},
                            {0, 0, NAN},   {100, 0, 1, 1},       {1, 0, 1, 1, 10, 3},
                            {20, 0, 1, 1}, {50, 1.15, COPIES, 7}};

static void read_knobs(Economy *economy, Knobs knobs) {
  union {
    Knobs named;
    double listed[sizeof(Knobs) / sizeof(double)];
  } both = {knobs};
  economy_read(economy, both.listed);
}

START_TEST(prices_round_as_in_a_spreadsheet) {
  Economy *economy = create();
  read_knobs(economy, USUAL);
  const int64_t prices[] = {50, 58, 66, 76, 87, ECONOMY_SOLD_OUT};
  ck_assert_mem_eq(economy->purchases[0].prices, prices, sizeof prices);
}
END_TEST

START_TEST(a_random_flow_has_the_mean_and_variance_of_its_rule) {
  enum { PLAYERS = 20000 };
  Economy *economy = create();
  Knobs knobs = USUAL;
  knobs.sessions = 1, knobs.wages[FLOW_SPREAD] = 30, knobs.wages[FLOW_CHANCE] = 0.25;
  read_knobs(economy, knobs);
  double paid = 0, sum = 0, squares = 0, least = INFINITY, most = 0;
  for (uint64_t player = 1; player <= PLAYERS; player++) {
    economy_play(economy, &(Batch){0}, rng_stream(3, player));
    double earned = (double)economy->player.wallets[0].earned;
    if (earned == 0) continue;
    paid++, sum += earned, squares += (earned - 100) * (earned - 100);
    least = fmin(least, earned), most = fmax(most, earned);
  }
  const double variance = (61.0 * 61 - 1) / 12;
  ck_assert_double_eq_tol(paid / PLAYERS, 0.25, 4 * sqrt(0.25 * 0.75 / PLAYERS));
  ck_assert_double_eq_tol(sum / paid, 100, 4 * sqrt(variance / paid));
  ck_assert_double_eq_tol(squares / paid, variance, 4 * variance * sqrt(0.8 / paid));
  ck_assert(least == 70 && most == 130);
}
END_TEST

/* Under the sanitizers, this is what shows that the limits leave no arithmetic to overflow. */
START_TEST(the_largest_rules_that_are_let_in_can_be_played) {
  Economy *economy = create();
  Knobs knobs = {SESSIONS,           POLICY_DEAREST,
                 {1e12, 0, NAN},     {1e12, 1e12, NAN},
                 {1e12, 1e12, 1, 1}, {1e7, 1e7, 0.5, 1, 1e12, 1e6},
                 {1e12, 1e12, 1, 1}, {1e12, 1000, COPIES, 1e12}};
  read_knobs(economy, knobs);
  ck_assert_int_eq(economy_overflowing_currency(economy), ECONOMY_NONE);
  ck_assert_int_eq(economy_overflowing_purchase(economy), 0);
  ck_assert_int_eq(economy_play(economy, &(Batch){0}, rng_stream(1, 1)), BATCH_DONE);
  ck_assert_int_le(economy->player.wallets[0].earned, ECONOMY_LARGEST);

  knobs.trade[FLOW_AMOUNT] = 1e12;
  read_knobs(economy, knobs);
  ck_assert_int_eq(economy_overflowing_currency(economy), 1);
}
END_TEST

START_TEST(an_interruption_ends_a_player_in_the_first_session) {
  Economy *economy = create();
  read_knobs(economy, USUAL);
  const sig_atomic_t interrupted = 1;
  Batch batch = {.interrupted = &interrupted};
  ck_assert_int_eq(economy_play(economy, &batch, rng_stream(1, 1)), BATCH_INTERRUPTED);
  ck_assert_int_eq(economy->player.session, 1);
}
END_TEST

void economy_tests(TCase *tests) {
  tcase_add_test(tests, prices_round_as_in_a_spreadsheet);
  tcase_add_test(tests, a_random_flow_has_the_mean_and_variance_of_its_rule);
  tcase_add_test(tests, the_largest_rules_that_are_let_in_can_be_played);
  tcase_add_test(tests, an_interruption_ends_a_player_in_the_first_session);
}
