/* The economy kernel, for lua/sandbox/kernels/economy. */
#include "kernel/economy/economy.h"
#include "base/arithmetic.h"
#include "bind/kernel.h"

typedef struct {
  Economy *economy;
  int32_t choice;
} Question;

static void push_holdings(lua_State *L, const Economy *economy) {
  lua_createtable(L, (int)economy->purchase_count, 0);
  lua_createtable(L, (int)economy->purchase_count, 0);
  for (size_t p = 0; p < economy->purchase_count; p++) {
    const Holding *holding = &economy->player.holdings[p];
    lua_pushinteger(L, holding->owned);
    lua_rawseti(L, -3, (lua_Integer)p + 1);
    if (holding->price == ECONOMY_SOLD_OUT) continue;
    lua_pushinteger(L, holding->price);
    lua_rawseti(L, -2, (lua_Integer)p + 1);
  }
}

static int call_policy(lua_State *L) {
  Question *question = lua_touserdata(L, 1);
  Economy *economy = question->economy;
  lua_getfield(L, 2, "ask");
  lua_pushinteger(L, economy->policy - POLICY_CUSTOM + 1);
  Rng *stream = rng_push(L);
  lua_pushinteger(L, economy->player.session);
  lua_createtable(L, (int)economy->currency_count, 0);
  for (size_t c = 0; c < economy->currency_count; c++) {
    lua_pushinteger(L, greater(economy->player.wallets[c].balance, 0));
    lua_rawseti(L, -2, (lua_Integer)c + 1);
  }
  push_holdings(L, economy);
  *stream = economy->player.own;
  lua_call(L, 6, 1);
  economy->player.own = *stream;
  question->choice = (int32_t)luaL_optinteger(L, -1, 0) - 1;
  return 0;
}

static BatchStatus ask(Batch *batch, Economy *economy, int32_t *choice) {
  Question question = {economy, ECONOMY_NONE};
  BatchStatus status = kernel_call(batch, call_policy, &question);
  *choice = question.choice;
  return status;
}

/* A position from 1 in the table on top of the stack, or 0 for none. */
static int32_t link_field(lua_State *L, const char *name) {
  return (int32_t)bind_integer_field(L, -1, name) - 1;
}

/* The arguments of `kernel`, and the table that keeps its memory. */
enum { COUNTS = 1, FLOWS, PURCHASES, ASK, KEPT };

static void read_flows(lua_State *L, Economy *economy) {
  economy->flow_count = (size_t)luaL_len(L, FLOWS);
  economy->flows = bind_keep(L, KEPT, economy->flow_count, sizeof(Flow));
  economy->player.raised = bind_keep(L, KEPT, economy->source_count, sizeof(int64_t));
  for (size_t f = 0; f < economy->flow_count; f++, lua_pop(L, 1)) {
    lua_geti(L, FLOWS, (lua_Integer)f + 1);
    economy->flows[f] = (Flow){.from = link_field(L, "from"), .to = link_field(L, "to")};
  }
}

static void read_purchases(lua_State *L, Economy *economy) {
  economy->purchase_count = (size_t)luaL_len(L, PURCHASES);
  economy->purchases = bind_keep(L, KEPT, economy->purchase_count, sizeof(Purchase));
  economy->player.holdings = bind_keep(L, KEPT, economy->purchase_count, sizeof(Holding));
  for (size_t p = 0; p < economy->purchase_count; p++, lua_pop(L, 1)) {
    lua_geti(L, PURCHASES, (lua_Integer)p + 1);
    Purchase *purchase = &economy->purchases[p];
    purchase->currency = link_field(L, "currency");
    purchase->raises = link_field(L, "raises");
    purchase->room = (size_t)bind_integer_field(L, -1, "room");
    purchase->prices = bind_keep(L, KEPT, purchase->room + 1, sizeof(int64_t));
  }
}

static int create_kernel(lua_State *L) {
  lua_settop(L, ASK);
  lua_newtable(L);
  lua_pushvalue(L, ASK);
  lua_setfield(L, KEPT, "ask");
  Economy *economy = bind_keep(L, KEPT, 1, sizeof *economy);
  *economy = (Economy){.currency_count = (size_t)bind_integer_field(L, COUNTS, "currencies"),
                       .source_count = (size_t)bind_integer_field(L, COUNTS, "sources"),
                       .converter_count = (size_t)bind_integer_field(L, COUNTS, "converters"),
                       .session_room = (size_t)bind_integer_field(L, COUNTS, "sessions"),
                       .ask = ask};
  economy->currencies = bind_keep(L, KEPT, economy->currency_count, sizeof(Currency));
  economy->player.wallets = bind_keep(L, KEPT, economy->currency_count, sizeof(Wallet));
  read_flows(L, economy);
  read_purchases(L, economy);
  economy->metrics = bind_keep(L, KEPT, economy_metric_count(economy), sizeof(double));
  kernel_push(L, (Kernel){.run = economy_run, .data = economy});
  lua_pushvalue(L, KEPT);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

static int overflow(lua_State *L) {
  Economy *economy = kernel_check(L, 1, economy_run);
  if (economy->is_running)
    return luaL_error(L, "a policy cannot use its own economy; load another");
  economy_read(economy, column_check(L, 2)->values);
  lua_pushinteger(L, economy_overflowing_purchase(economy) + 1);
  lua_pushinteger(L, economy_overflowing_currency(economy) + 1);
  return 2;
}

int luaopen_sandbox_economy(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"kernel", create_kernel}, {"overflow", overflow}, {NULL, NULL}};
  luaL_newlib(L, functions);
  KERNEL_SLOTS(L, "currency_knobs", [CURRENCY_START] = "start", [CURRENCY_RESERVE] = "reserve",
               [CURRENCY_CAP] = "cap");
  KERNEL_SLOTS(L, "converter_knobs", [FLOW_AMOUNT] = "amount", [FLOW_SPREAD] = "spread",
               [FLOW_CHANCE] = "chance", [FLOW_EVERY] = "every", [CONVERTER_COST] = "cost",
               [CONVERTER_LIMIT] = "limit");
  KERNEL_SLOTS(L, "purchase_knobs", [PURCHASE_PRICE] = "price", [PURCHASE_GROWTH] = "growth",
               [PURCHASE_LIMIT] = "limit", [PURCHASE_BY] = "by");
  KERNEL_SLOTS(L, "currency_metrics", [CURRENCY_FINAL] = "final", [CURRENCY_EARNED] = "earned",
               [CURRENCY_SPENT] = "spent", [CURRENCY_RATIO] = "ratio",
               [CURRENCY_SURPLUS] = "surplus", [CURRENCY_SHORT] = "shortSessions");
  KERNEL_SLOTS(L, "purchase_metrics", [PURCHASE_REACHED] = "reached",
               [PURCHASE_SESSIONS_TO] = "sessionsTo", [PURCHASE_BOUGHT] = "bought");
  return 1;
}
