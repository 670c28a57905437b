/* One fight: its rules, and the strategies that play it. */
#include "kernel/cards/cards.h"

#include <math.h>
#include <string.h>

#include "base/arithmetic.h"

static Card read_card(int kind, const double *fields, bool has_ally) {
  return (Card){
      .cost = (int64_t)fields[CARD_COST],
      .damage = (int64_t)fields[CARD_DAMAGE],
      .block = (int64_t)fields[CARD_BLOCK],
      .draw = (int64_t)fields[CARD_DRAW],
      .energy = (int64_t)fields[CARD_ENERGY],
      .rally = has_ally ? (int64_t)fields[CARD_RALLY] : 0,
      .needs = fields[CARD_ALLOWED] != 0 ? (int64_t)fields[CARD_COST] : INT64_MAX,
      .kind = kind,
  };
}

bool cards_read_rules(CardsRules *rules, const double *knobs, size_t knob_count) {
  rules->player_hp = (int64_t)knobs[CARDS_PLAYER_HP];
  rules->enemy_hp = (int64_t)knobs[CARDS_ENEMY_HP];
  rules->enemy_attack = (int64_t)knobs[CARDS_ENEMY_ATTACK];
  rules->energy_max = (int64_t)knobs[CARDS_ENERGY_MAX];
  rules->hand_size = (int64_t)knobs[CARDS_HAND_SIZE];
  rules->turn_limit = (int64_t)knobs[CARDS_TURN_LIMIT];
  rules->has_ally = !isnan(knobs[CARDS_ALLY_ATTACK]);
  rules->ally_attack = rules->has_ally ? (int64_t)knobs[CARDS_ALLY_ATTACK] : 0;
  rules->strategy = (int)knobs[CARDS_STRATEGY];
  rules->kind_count = (int)((knob_count - CARDS_PARAMS) / CARD_FIELDS);
  rules->deck_size = 0;
  for (int kind = 0; kind < rules->kind_count; kind++) {
    const double *fields = knobs + CARDS_PARAMS + kind * CARD_FIELDS;
    if (rules->deck_size + fields[CARD_COUNT] > CARDS_MOST_COPIES) return false;
    rules->cards[kind] = read_card(kind, fields, rules->has_ally);
    for (int copy = 0; copy < fields[CARD_COUNT]; copy++)
      rules->deck[rules->deck_size++] = &rules->cards[kind];
  }
  return true;
}

/* Fisher and Yates's shuffle, turned inside out so that it also copies. One random word serves four
 * cards, as what a multiplication leaves in the low half is still random: the bias is below
 * count^4 / 2^64. */
static void shuffle_into(const Card **to, const Card *const *from, size_t count, Rng *rng) {
  uint64_t bits = 0;
  for (size_t i = 0; i < count; i++) {
    if (i % 4 == 0) bits = rng_next(rng);
    __uint128_t scaled = (__uint128_t)bits * (uint32_t)(i + 1);
    size_t place = (size_t)(scaled >> 64);
    bits = (uint64_t)scaled;
    to[i] = to[place];
    to[place] = from[i];
  }
}

/* Moves to the other row: the hand and what is left of the pile, then the discards, shuffled. */
static void reshuffle(Fight *fight) {
  const Card **row = fight->discards == fight->rows[0] ? fight->rows[1] : fight->rows[0];
  size_t kept = fight->end - fight->hand, discarded = fight->hand - fight->discards;
  memcpy(row, fight->hand, kept * sizeof(Card *));
  shuffle_into(row + kept, fight->discards, discarded, &fight->shuffles);
  fight->pile = row + cards_hand_size(fight);
  fight->discards = fight->hand = row;
  fight->end = row + kept + discarded;
}

static inline void draw(Fight *fight, int64_t count) {
  if (count > fight->end - fight->pile) {
    reshuffle(fight);
    count = lesser(count, fight->end - fight->pile);
  }
  fight->pile += count;
}

static inline void start_turn(Fight *fight) {
  fight->turn++;
  fight->energy = fight->rules->energy_max;
  fight->block = fight->rally = fight->turn_plays = 0;
  fight->turn_start_enemy_hp = fight->enemy_hp;
  draw(fight, fight->rules->hand_size);
}

void cards_start(Fight *fight, const CardsRules *rules, Rng stream) {
  fight->rules = rules;
  fight->choices = rng_split(&stream);
  fight->shuffles = stream;
  fight->player_hp = rules->player_hp;
  fight->enemy_hp = rules->enemy_hp;
  fight->turn = fight->ally_damage = fight->wasted_energy = 0;
  fight->best_turn = fight->endless_turns = 0;
  fight->discards = fight->hand = fight->pile = fight->rows[0];
  fight->end = fight->pile + rules->deck_size;
  shuffle_into(fight->rows[0], rules->deck, rules->deck_size, &fight->shuffles);
  memset(fight->plays, 0, rules->kind_count * sizeof *fight->plays);
  start_turn(fight);
}

/* Brings a card to the front of the hand; the others keep their order. */
static inline const Card *bring_forward(const Card **hand, int slot) {
  const Card *carried = hand[0];
  for (int i = 1; i <= slot; i++) {
    const Card *next = hand[i];
    hand[i] = carried;
    carried = next;
  }
  return hand[0] = carried;
}

static inline int play(Fight *fight, int slot) {
  const Card *card = bring_forward(fight->hand, slot);
  fight->enemy_hp = greater(0, fight->enemy_hp - card->damage);
  fight->block += card->block;
  fight->energy += card->energy - card->cost;
  fight->rally += card->rally;
  draw(fight, card->draw);
  fight->hand++; /* discarded only now, so that a card cannot draw itself */
  fight->plays[card->kind]++;
  fight->turn_plays++;
  return card->kind;
}

void cards_play(Fight *fight, int slot) {
  play(fight, slot);
}

static inline void end_turn(Fight *fight) {
  const CardsRules *rules = fight->rules;
  fight->hand = fight->pile;
  fight->wasted_energy += fight->energy;
  fight->endless_turns += fight->turn_plays == CARDS_MOST_PLAYS;

  int64_t blow = lesser(fight->enemy_hp, rules->ally_attack + fight->rally);
  fight->ally_damage += blow;
  fight->enemy_hp -= blow;
  if (!cards_is_won(fight))
    fight->player_hp -= clamp(rules->enemy_attack - fight->block, 0, fight->player_hp);
}

static inline int choose_at_random(Fight *fight) {
  int playable = 0;
  for (int slot = 0; slot < cards_hand_size(fight); slot++) playable += cards_can_play(fight, slot);
  if (playable == 0) return CARDS_END_TURN;
  int slot = -1;
  for (int left = (int)rng_below(&fight->choices, (uint64_t)playable); left >= 0;)
    left -= cards_can_play(fight, ++slot);
  return slot;
}

/* The other of damage and block breaks a tie; both stay below 2^31. Rally counts as damage. */
static inline int64_t worth(const Card *card, CardsMethod method) {
  int64_t damage = card->damage + card->rally;
  return method == CARDS_MOST_BLOCK ? card->block << 31 | damage : damage << 31 | card->block;
}

/* Of cards that are worth the same, the cheapest, and then the one furthest left. */
static inline int choose_most(const Fight *fight, CardsMethod method) {
  int best = CARDS_END_TURN;
  int64_t most = -1, its_cost = 0;
  for (int slot = 0; slot < cards_hand_size(fight); slot++) {
    const Card *card = fight->hand[slot];
    int64_t own = worth(card, method);
    if (card->needs <= fight->energy && (own > most || (own == most && card->cost < its_cost)))
      best = slot, most = own, its_cost = card->cost;
  }
  return best;
}

/* A strategy in the course of one fight. */
typedef struct {
  Batch *batch;
  CardsAdvise *advise;
  CardsWatch *watch;
  CardsStrategy strategy; /* its `repeats` count down */
  int next_action;
  BatchStatus status;
} Player;

/* No further action: a pattern has run out, or the batch must stop. */
enum { GIVE_UP = CARDS_END_TURN - 1 };

static inline int follow_pattern(const Fight *fight, Player *player) {
  while (player->strategy.repeats > 0) {
    int action = player->strategy.actions[player->next_action++];
    if (player->next_action == player->strategy.action_count) {
      player->next_action = 0;
      player->strategy.repeats--;
    }
    if (action == CARDS_END_TURN || cards_can_play(fight, action)) return action;
  }
  return GIVE_UP;
}

static inline int choose(Fight *fight, Player *player) {
  CardsMethod method = player->strategy.method;
  if (method == CARDS_PATTERN) return follow_pattern(fight, player);
  if (method == CARDS_RANDOM) return choose_at_random(fight);
  if (method != CARDS_ADVISED) return choose_most(fight, method);
  int action = CARDS_END_TURN;
  player->status = player->advise(player->batch, fight, &action);
  return player->status == BATCH_DONE ? action : GIVE_UP;
}

static inline void tell(const Fight *fight, Player *player, CardsEvent event, int kind) {
  if (player->watch && player->status == BATCH_DONE)
    player->status = player->watch(player->batch, fight, event, kind);
}

/* Returns whether the player got as far as ending the turn. */
static inline bool play_cards(Fight *fight, Player *player) {
  while (!cards_is_won(fight)) {
    int action = fight->turn_plays < CARDS_MOST_PLAYS ? choose(fight, player) : CARDS_END_TURN;
    if (action < 0) return action == CARDS_END_TURN;
    tell(fight, player, CARDS_CARD_PLAYED, play(fight, action));
  }
  return false;
}

static inline bool goes_on(const Fight *fight, const Player *player) {
  bool has_run_out = player->strategy.method == CARDS_PATTERN && player->strategy.repeats == 0;
  return !cards_is_won(fight) && fight->player_hp > 0 && fight->turn < fight->rules->turn_limit &&
         !has_run_out && player->status == BATCH_DONE;
}

static inline BatchStatus play_turns(Fight *fight, Player player) {
  while (!batch_is_interrupted(player.batch)) {
    tell(fight, &player, CARDS_DEALT, 0);
    if (play_cards(fight, &player)) end_turn(fight);
    fight->best_turn = greater(fight->best_turn, fight->turn_start_enemy_hp - fight->enemy_hp);
    tell(fight, &player, CARDS_TURN_OVER, 0);
    if (!goes_on(fight, &player)) return player.status;
    start_turn(fight);
  }
  return BATCH_INTERRUPTED;
}

/* Flattened, so that the first call gets a copy of the rules of its own, compiled with no test for
 * another kind of strategy or for a watcher. That saves a sixth of the time. */
__attribute__((flatten)) BatchStatus cards_finish(Fight *fight, const CardsKernel *kernel,
                                                  Batch *batch) {
  CardsStrategy strategy = kernel->strategies[fight->rules->strategy];
  Player player = {.batch = batch, .advise = kernel->advise, .strategy = strategy};
  if (strategy.method == CARDS_PATTERN && !kernel->watch) return play_turns(fight, player);
  player.watch = kernel->watch;
  return play_turns(fight, player);
}
