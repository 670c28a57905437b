#include <check.h>
#include <math.h>
#include <string.h>

#include "kernel/cards/cards.h"

enum { KINDS = 6, KNOBS = CARDS_PARAMS + KINDS * CARD_FIELDS, MOST = 64 };

static CardsRules rules;
static Fight fight;

static double *fields_of(double *knobs, int kind) {
  return knobs + CARDS_PARAMS + kind * CARD_FIELDS;
}

static void invent_game(double *knobs, Rng *rng) {
  const int most[CARD_FIELDS] = {3, 2, 5, 4, 3, 1, 2, 1};
  const double params[CARDS_PARAMS] = {rng_int(rng, 1, 40),
                                       rng_int(rng, 1, rng_chance(rng, 0.5) ? 30 : 600),
                                       rng_int(rng, 0, 8),
                                       rng_int(rng, 0, 4),
                                       rng_int(rng, 1, 12),
                                       rng_int(rng, 1, 12),
                                       rng_chance(rng, 0.5) ? NAN : 1};
  memcpy(knobs, params, sizeof params);
  for (int kind = 0; kind < KINDS; kind++)
    for (int field = 0; field < CARD_FIELDS; field++)
      fields_of(knobs, kind)[field] = (double)rng_int(rng, 0, most[field]);
}

/* The rules as the manual words them, with three separate heaps. */
typedef struct {
  int cards[MOST], size;
} Heap;

typedef struct {
  Heap pile, hand, discards;
  Rng rng;
  int64_t player_hp, enemy_hp, turn, wasted_energy;
} Plain;

static int take(Heap *heap, int position) {
  int card = heap->cards[position];
  for (heap->size--; position < heap->size; position++)
    heap->cards[position] = heap->cards[position + 1];
  return card;
}

static void shuffle_discards(Plain *plain) {
  uint64_t bits = 0;
  plain->pile = plain->discards;
  plain->discards.size = 0;
  for (int i = 0; i < plain->pile.size; i++) {
    if (i % 4 == 0) bits = rng_next(&plain->rng);
    int other = (int)(((__uint128_t)bits * (i + 1)) >> 64), card = plain->pile.cards[i];
    bits *= i + 1;
    plain->pile.cards[i] = plain->pile.cards[other];
    plain->pile.cards[other] = card;
  }
}

static void draw_plainly(Plain *plain, int64_t count) {
  for (; count > 0; count--) {
    if (plain->pile.size == 0) shuffle_discards(plain);
    if (plain->pile.size > 0) plain->hand.cards[plain->hand.size++] = take(&plain->pile, 0);
  }
}

/* Returns whether the fight goes on. `step` is how far the pattern has got. */
static bool play_plain_turn(Plain *plain, const CardsStrategy *pattern, int *step) {
  int64_t energy = rules.energy_max, block = 0, rally = 0;
  int length = pattern->action_count * pattern->repeats;
  draw_plainly(plain, rules.hand_size);
  for (int plays = 0; plays < 100;) {
    if (*step == length) return false;
    int slot = pattern->actions[(*step)++ % pattern->action_count];
    if (slot == CARDS_END_TURN) break;
    if (slot >= plain->hand.size || rules.cards[plain->hand.cards[slot]].needs > energy) continue;
    Card card = rules.cards[take(&plain->hand, slot)];
    energy += card.energy - card.cost, block += card.block, rally += card.rally, plays++;
    if ((plain->enemy_hp -= card.damage) <= 0) return false;
    draw_plainly(plain, card.draw);
    plain->discards.cards[plain->discards.size++] = card.kind;
  }
  while (plain->hand.size > 0)
    plain->discards.cards[plain->discards.size++] = take(&plain->hand, 0);
  plain->wasted_energy += energy;
  if (rules.has_ally) plain->enemy_hp -= rules.ally_attack + rally;
  if (plain->enemy_hp <= 0) return false;
  if (rules.enemy_attack > block) plain->player_hp -= rules.enemy_attack - block;
  return plain->player_hp > 0 && plain->turn < rules.turn_limit && *step < length;
}

static Plain fight_plainly(const CardsStrategy *pattern, Rng stream) {
  rng_split(&stream);
  Plain plain = {
      .rng = stream, .player_hp = rules.player_hp, .enemy_hp = rules.enemy_hp, .turn = 1};
  for (int i = 0; i < rules.deck_size; i++)
    plain.discards.cards[plain.discards.size++] = rules.deck[i]->kind;
  for (int step = 0; play_plain_turn(&plain, pattern, &step);) plain.turn++;
  return plain;
}

START_TEST(patterns_follow_the_plain_rules) {
  int wins = 0, endless = 0;
  for (uint64_t trial = 1; trial <= 5000; trial++) {
    Rng rng = rng_stream(6, trial);
    double knobs[KNOBS];
    int actions[6];
    invent_game(knobs, &rng);
    for (int i = 0; i < 6; i++) actions[i] = (int)rng_int(&rng, CARDS_END_TURN, 2);
    CardsStrategy pattern = {CARDS_PATTERN, actions, rng_int(&rng, 1, 6),
                             rng_int(&rng, 1, trial % 2 ? 8 : 400)};
    cards_read_rules(&rules, knobs, KNOBS);
    cards_start(&fight, &rules, rng);
    cards_finish(&fight, &(CardsKernel){.strategies = &pattern}, &(Batch){0});

    Plain plain = fight_plainly(&pattern, rng);
    bool agrees = fight.enemy_hp == fmax(0, plain.enemy_hp) && fight.turn == plain.turn &&
                  fight.player_hp == fmax(0, plain.player_hp) &&
                  fight.wasted_energy == plain.wasted_energy;
    if (!agrees) ck_abort_msg("game %d differs", (int)trial);
    wins += cards_is_won(&fight);
    endless += fight.endless_turns > 0;
  }
  ck_assert_msg(wins > 200 && wins < 4800 && endless > 0, "%d won, %d endless", wins, endless);
}

/* Six cards take two random words. With 719 degrees of freedom, chi-square has an sd of 38. */
START_TEST(every_order_is_as_likely) {
  enum { ORDERS = 720, EACH = 100 };
  double knobs[KNOBS] = {1, 1, 0, 0, KINDS, 1}, chi_square = 0;
  int seen[ORDERS] = {0};
  for (int kind = 0; kind < KINDS; kind++) fields_of(knobs, kind)[CARD_COUNT] = 1;
  cards_read_rules(&rules, knobs, KNOBS);
  for (uint64_t trial = 1; trial <= ORDERS * EACH; trial++) {
    cards_start(&fight, &rules, rng_stream(1, trial));
    int order = 0;
    for (int i = 0; i < KINDS; i++) {
      order *= KINDS - i;
      for (int j = i + 1; j < KINDS; j++) order += fight.hand[j]->kind < fight.hand[i]->kind;
    }
    seen[order]++;
  }
  for (int order = 0; order < ORDERS; order++) chi_square += pow(seen[order] - EACH, 2) / EACH;
  ck_assert_double_eq_tol(chi_square, ORDERS - 1, 4 * 38);
}

START_TEST(the_largest_deck_fits_and_one_more_card_does_not) {
  double knobs[KNOBS] = {1, 1e9, 0, 0, CARDS_MOST_COPIES, 3, NAN};
  double *card = fields_of(knobs, 0);
  card[CARD_COUNT] = card[CARD_DRAW] = CARDS_MOST_COPIES;
  card[CARD_DAMAGE] = card[CARD_ALLOWED] = 1;
  ck_assert(cards_read_rules(&rules, knobs, KNOBS));
  cards_start(&fight, &rules, rng_stream(1, 1));
  cards_finish(&fight, &(CardsKernel){.strategies = &(CardsStrategy){.method = CARDS_RANDOM}},
               &(Batch){0});
  ck_assert_int_eq(fight.plays[0], 3 * CARDS_MOST_PLAYS);

  fields_of(knobs, 1)[CARD_COUNT] = 1;
  ck_assert(!cards_read_rules(&rules, knobs, KNOBS));
}

START_TEST(a_fight_can_be_interrupted) {
  static const volatile sig_atomic_t pressed = 1;
  double knobs[KNOBS] = {1, 1, 0, 0, 1, 1, NAN};
  cards_read_rules(&rules, knobs, KNOBS);
  cards_start(&fight, &rules, rng_stream(1, 1));
  CardsKernel kernel = {.strategies = &(CardsStrategy){.method = CARDS_RANDOM}};
  ck_assert(cards_finish(&fight, &kernel, &(Batch){.interrupted = &pressed}) == BATCH_INTERRUPTED);
}

void cards_tests(TCase *tests) {
  tcase_add_test(tests, patterns_follow_the_plain_rules);
  tcase_add_test(tests, every_order_is_as_likely);
  tcase_add_test(tests, the_largest_deck_fits_and_one_more_card_does_not);
  tcase_add_test(tests, a_fight_can_be_interrupted);
}
