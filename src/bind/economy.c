/* The economy kernel, for lua/sandbox/economy. */
#include "kernel/economy.h"
#include "bind/kernel.h"
#include "kernel/arithmetic.h"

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

static void read_links(lua_State *L, Economy *economy) {
  for (size_t f = 0; f < economy->flow_count; f++, lua_pop(L, 1)) {
    lua_geti(L, 2, (lua_Integer)f + 1);
    economy->flows[f] = (Flow){.from = link_field(L, "from"), .to = link_field(L, "to")};
  }
  for (size_t p = 0; p < economy->purchase_count; p++, lua_pop(L, 1)) {
    lua_geti(L, 3, (lua_Integer)p + 1);
    economy->purchases[p] = (Purchase){.currency = link_field(L, "currency"),
                                       .raises = link_field(L, "raises"),
                                       .room = (size_t)bind_integer_field(L, -1, "room")};
  }
}

static int create_kernel(lua_State *L) {
  const Economy shape = {.currency_count = (size_t)bind_integer_field(L, 1, "currencies"),
                         .source_count = (size_t)bind_integer_field(L, 1, "sources"),
                         .converter_count = (size_t)bind_integer_field(L, 1, "converters"),
                         .session_room = (size_t)bind_integer_field(L, 1, "sessions"),
                         .flow_count = (size_t)luaL_len(L, 2),
                         .purchase_count = (size_t)luaL_len(L, 3),
                         .ask = ask};
  Kernel *kernel = kernel_push(L, (Kernel){.run = economy_run, .release = economy_destroy});
  lua_pushvalue(L, 4);
  lua_setiuservalue(L, -2, 1);
  kernel->data = economy_create(&shape);
  if (!kernel->data) return luaL_error(L, "not enough memory");
  read_links(L, kernel->data);
  return economy_allocate(kernel->data) ? 1 : luaL_error(L, "not enough memory");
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
  return 1;
}
