/* Cards: one player with a deck against an enemy who strikes every turn. docs/cards.md has the
 * rules. A fight lives in fixed arrays, so a batch allocates once and a fight never.
 *
 * Health, energy and a card's fields are at most 1e9. With the limits below, every sum stays under
 * 2^53, and every fight ends. */
#pragma once

#include "kernel/batch.h"

enum {
  CARDS_MOST_KINDS = 1000,
  CARDS_MOST_COPIES = 10000, /* in the whole deck */
  CARDS_MOST_PLAYS = 100,    /* in a turn, which then ends by itself */
  CARDS_MOST_PLAYER_TYPES = 100,
};

/* The knobs: these, then CARD_FIELDS for each kind of card. */
enum {
  CARDS_PLAYER_HP,
  CARDS_ENEMY_HP,
  CARDS_ENEMY_ATTACK,
  CARDS_ENERGY_MAX,
  CARDS_HAND_SIZE,
  CARDS_TURN_LIMIT,
  CARDS_ALLY_ATTACK, /* unset when there is no ally */
  CARDS_STRATEGY,
  CARDS_PARAMS,
};

enum {
  CARD_COUNT,
  CARD_COST,
  CARD_DAMAGE,
  CARD_BLOCK,
  CARD_DRAW,
  CARD_ENERGY,
  CARD_RALLY,
  CARD_ALLOWED,
  CARD_FIELDS,
};

/* The metrics: these, then one for each player type, then how often each kind was played. */
enum {
  CARDS_WIN,
  CARDS_TURNS,
  CARDS_HP_LEFT,
  CARDS_DAMAGE,
  CARDS_PLAYED,
  CARDS_DISTINCT,
  CARDS_WASTED_ENERGY,
  CARDS_BEST_TURN,
  CARDS_ENDLESS_TURNS,
  CARDS_COMPETENCE,
  CARDS_AUTONOMY,
  CARDS_RELATEDNESS,
  CARDS_METRICS,
};

/* An action is a slot of the hand, from 0, or this. */
enum { CARDS_END_TURN = -1 };

typedef enum {
  CARDS_RANDOM,
  CARDS_MOST_DAMAGE,
  CARDS_MOST_BLOCK,
  CARDS_PATTERN,
  CARDS_ADVISED, /* by a designer's function */
} CardsMethod;

typedef struct {
  CardsMethod method;
  const int *actions; /* a pattern's */
  int action_count, repeats;
} CardsStrategy;

typedef struct {
  int64_t cost, damage, block, draw, energy, rally;
  int64_t needs; /* the energy that it takes to play: its cost, or INT64_MAX if it is not allowed */
  int kind;
} Card;

/* One case's knobs, as a fight reads them. */
typedef struct {
  int64_t player_hp, enemy_hp, enemy_attack, energy_max, hand_size, turn_limit, ally_attack;
  bool has_ally;
  int strategy, kind_count, deck_size;
  Card cards[CARDS_MOST_KINDS];
  const Card *deck[CARDS_MOST_COPIES];
} CardsRules;

typedef struct {
  const CardsRules *rules;
  Rng shuffles, choices;       /* apart, so that a strategy's dice leave the draws alone */
  int64_t player_hp, enemy_hp; /* never below 0, so damage beyond the kill does not count */
  int64_t turn, energy, block, rally, turn_plays, turn_start_enemy_hp;
  int64_t ally_damage, wasted_energy, best_turn, endless_turns;
  int plays[CARDS_MOST_KINDS];

  /* The cards lie in one row: the discards, the hand, the pile. So drawing and discarding only move
   * a boundary. A reshuffle fills the other row. */
  const Card **discards, **hand, **pile, **end;
  const Card *rows[2][CARDS_MOST_COPIES];
} Fight;

static inline int cards_hand_size(const Fight *fight) {
  return (int)(fight->pile - fight->hand);
}

/* A fight is won when the enemy has no health left. */
static inline bool cards_is_won(const Fight *fight) {
  return fight->enemy_hp == 0;
}

static inline bool cards_can_play(const Fight *fight, int slot) {
  return slot < fight->pile - fight->hand && fight->hand[slot]->needs <= fight->energy;
}

/* What a watcher hears of, each time just after it has happened. */
typedef enum { CARDS_DEALT, CARDS_CARD_PLAYED, CARDS_TURN_OVER } CardsEvent;

/* `kind` is the card played. */
typedef BatchStatus CardsWatch(Batch *batch, const Fight *fight, CardsEvent event, int kind);

/* Gives the action of a CARDS_ADVISED strategy: a slot that can be played, or CARDS_END_TURN. */
typedef BatchStatus CardsAdvise(Batch *batch, Fight *fight, int *action);

/* The kernel's data. */
typedef struct {
  const CardsStrategy *strategies; /* for each choice of the knob */
  const double *weights;           /* [player type][CARDS_METRICS] */
  size_t player_type_count;
  CardsAdvise *advise;
  CardsWatch *watch; /* or NULL; it hears nothing of the fights that autonomy imagines */
} CardsKernel;

/* Reads a case's knobs. Returns false if the deck is too large. */
bool cards_read_rules(CardsRules *rules, const double *knobs, size_t knob_count);

/* Sets up a fight and deals the opening hand. The same stream gives the same fight. */
void cards_start(Fight *fight, const CardsRules *rules, Rng stream);

/* Plays a slot for which cards_can_play holds. */
void cards_play(Fight *fight, int slot);

/* Lets the rules' strategy, from its start, play out the fight. */
BatchStatus cards_finish(Fight *fight, const CardsKernel *kernel, Batch *batch);

/* `kernel` is a CardsKernel. */
BatchStatus cards_run(void *kernel, Batch *batch);
