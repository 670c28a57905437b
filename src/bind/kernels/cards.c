/* The cards kernel, for lua/sandbox/kernels/cards, and its ways back into Lua. */
#include "kernel/cards/cards.h"
#include "bind/kernel.h"

/* The stack of a call from the kernel. */
enum { CALL = 1, DESCRIPTION, IDS };

static void push_card(lua_State *L, const Fight *fight, int slot) {
  const Card *card = fight->hand[slot];
  lua_createtable(L, 0, 8);
  lua_rawgeti(L, IDS, card->kind + 1);
  lua_setfield(L, -2, "id");
  bind_set_integer(L, "cost", card->cost);
  bind_set_integer(L, "damage", card->damage);
  bind_set_integer(L, "block", card->block);
  bind_set_integer(L, "draw", card->draw);
  bind_set_integer(L, "energy", card->energy);
  bind_set_integer(L, "rally", card->rally);
  bind_set_boolean(L, "playable", cards_can_play(fight, slot));
}

/* A fresh copy each time, so that a strategy may sort or spoil it freely. */
static void push_fight(lua_State *L, const Fight *fight) {
  lua_createtable(L, 0, 11);
  bind_set_integer(L, "turn", fight->turn);
  bind_set_integer(L, "energy", fight->energy);
  bind_set_integer(L, "block", fight->block);
  bind_set_integer(L, "rally", fight->rally);
  bind_set_integer(L, "playerHp", fight->player_hp);
  bind_set_integer(L, "enemyHp", fight->enemy_hp);
  bind_set_integer(L, "enemyAttack", fight->rules->enemy_attack);
  bind_set_integer(L, "pileSize", fight->end - fight->pile);
  bind_set_integer(L, "discardSize", fight->hand - fight->discards);
  lua_createtable(L, cards_hand_size(fight), 0);
  for (int slot = 0; slot < cards_hand_size(fight); slot++) {
    push_card(L, fight, slot);
    lua_rawseti(L, -2, slot + 1);
  }
  lua_setfield(L, -2, "hand");
}

typedef struct {
  Fight *fight;
  int action;
} Question;

static int ask(lua_State *L) {
  Question *question = lua_touserdata(L, CALL);
  Fight *fight = question->fight;
  lua_getfield(L, DESCRIPTION, "ids");
  lua_getfield(L, DESCRIPTION, "strategies");
  lua_rawgeti(L, -1, fight->rules->strategy + 1);
  lua_getfield(L, -1, "advise");
  push_fight(L, fight);
  Rng *stream = rng_push(L);
  *stream = fight->choices;
  lua_call(L, 2, 1);
  fight->choices = *stream;
  int action = question->action = (int)lua_tointeger(L, -1);
  if (action != CARDS_END_TURN && (action < 0 || !cards_can_play(fight, action)))
    return luaL_error(L, "the strategy chose a card that cannot be played");
  return 0;
}

static BatchStatus advise(Batch *batch, Fight *fight, int *action) {
  Question question = {fight, CARDS_END_TURN};
  BatchStatus status = kernel_call(batch, ask, &question);
  *action = question.action;
  return status;
}

typedef struct {
  const Fight *fight;
  CardsEvent event;
  int kind;
} News;

static int tell(lua_State *L) {
  static const char *const events[] = {"dealt", "played", "over"};
  const News *news = lua_touserdata(L, CALL);
  lua_getfield(L, DESCRIPTION, "ids");
  lua_getfield(L, DESCRIPTION, "watch");
  lua_pushstring(L, events[news->event]);
  push_fight(L, news->fight);
  lua_rawgeti(L, IDS, news->kind + 1);
  lua_call(L, 3, 0);
  return 0;
}

static BatchStatus watch(Batch *batch, const Fight *fight, CardsEvent event, int kind) {
  return kernel_call(batch, tell, &(News){fight, event, kind});
}

/* Reads the strategy on top of the stack. */
static CardsStrategy read_strategy(lua_State *L, int owner) {
  CardsStrategy strategy = {.method = (CardsMethod)bind_integer_field(L, -1, "method")};
  if (strategy.method != CARDS_PATTERN) return strategy;
  const Column *given = column_field(L, -1, "actions");
  int *actions = bind_keep(L, owner, given->length, sizeof *actions);
  for (size_t i = 0; i < given->length; i++) actions[i] = (int)given->values[i];
  strategy.actions = actions;
  strategy.action_count = (int)given->length;
  strategy.repeats = (int)bind_integer_field(L, -1, "repeats");
  return strategy;
}

static int create_kernel(lua_State *L) {
  enum { GIVEN = 1, STRATEGIES };
  lua_settop(L, GIVEN);
  lua_getfield(L, GIVEN, "strategies");
  size_t count = (size_t)luaL_len(L, STRATEGIES);
  CardsStrategy *strategies = bind_keep(L, GIVEN, count, sizeof *strategies);
  for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, STRATEGIES, (lua_Integer)i + 1);
    strategies[i] = read_strategy(L, GIVEN);
  }
  const Column *weights = column_field(L, GIVEN, "weights");
  CardsKernel *kernel = bind_keep(L, GIVEN, 1, sizeof *kernel);
  *kernel = (CardsKernel){strategies, weights->values, weights->length / CARDS_METRICS, advise,
                          lua_getfield(L, GIVEN, "watch") == LUA_TFUNCTION ? watch : NULL};
  kernel_push(L, (Kernel){.run = cards_run, .data = kernel});
  lua_pushvalue(L, GIVEN);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

int luaopen_sandbox_cards(lua_State *L) {
  static const luaL_Reg functions[] = {{"kernel", create_kernel}, {NULL, NULL}};
  luaL_newlib(L, functions);
  KERNEL_SLOTS(L, "knobs", [CARDS_PLAYER_HP] = "playerHp", [CARDS_ENEMY_HP] = "enemyHp",
               [CARDS_ENEMY_ATTACK] = "enemyAttack", [CARDS_ENERGY_MAX] = "energyMax",
               [CARDS_HAND_SIZE] = "handSize", [CARDS_TURN_LIMIT] = "turnLimit",
               [CARDS_ALLY_ATTACK] = "allyAttack");
  KERNEL_SLOTS(L, "card_knobs", [CARD_COUNT] = "count", [CARD_COST] = "cost",
               [CARD_DAMAGE] = "damage", [CARD_BLOCK] = "block", [CARD_DRAW] = "draw",
               [CARD_ENERGY] = "energy", [CARD_RALLY] = "rally", [CARD_ALLOWED] = "allowed");
  KERNEL_SLOTS(
      L, "metrics", [CARDS_WIN] = "win", [CARDS_TURNS] = "turns", [CARDS_HP_LEFT] = "hpLeft",
      [CARDS_DAMAGE] = "damage", [CARDS_PLAYED] = "cardsPlayed", [CARDS_DISTINCT] = "distinctCards",
      [CARDS_WASTED_ENERGY] = "wastedEnergy", [CARDS_BEST_TURN] = "bestTurn",
      [CARDS_ENDLESS_TURNS] = "endlessTurns", [CARDS_COMPETENCE] = "competence",
      [CARDS_AUTONOMY] = "autonomy", [CARDS_RELATEDNESS] = "relatedness");
  return 1;
}
