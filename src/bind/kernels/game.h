/* What the files of the game binding share. A Game plays one designer's rules for one experiment.
 * Every function here expects it at index 1 of the stack. */
#pragma once

#include "bind/kernels/game_codec.h"
#include "bind/rng.h"
#include "count/chart.h"
#include "count/search.h"
#include "count/totals.h"

/* Its user values. */
enum {
  GAME_RULES = 1, /* the table that it was made from, for what is seldom needed */
  GAME_STEP,
  GAME_KNOBS,
  GAME_RNG, /* the one that the rules now get */
  GAME_PLAIN_RNG,
  GAME_TRACED_RNG,
  GAME_PLAY,
  GAME_STATE, /* of the step that is running */
  GAME_STRATEGIES,
  GAME_COUNTERS,
  GAME_NAMES,
  GAME_STATE_CODEC,
  GAME_RESULT_CODEC,
  GAME_STEP_START, /* the bytes of the state before a step in which a player may search */
  GAME_METRICS,    /* of the last play; the same table every time */
  GAME_ENDINGS,
  GAME_USER_VALUES = GAME_ENDINGS,
};

enum { GAME_STEPS = 0 }; /* the first counter */

typedef enum { SEAT_BEST, SEAT_RANDOM, SEAT_SEARCH, SEAT_STRATEGY } SeatKind;

typedef struct {
  SeatKind kind;
  uint8_t chooser; /* on the map, for best play */
  double sign;     /* 1 if the player wants their payoff high, else -1 */
} Seat;

typedef enum {
  GAME_SAMPLING,
  GAME_REHEARSING, /* likewise, but best play and search pick at random, and nothing is added */
  GAME_COUNTING,
  GAME_REWINDING, /* a playout runs the real step again, up to the choice that it is for */
  GAME_PLAYING_OUT,
} GameMode;

enum { GAME_MOST_CHOICES = 10000 }; /* in one step */

typedef struct {
  Luck *luck;
  const void *play;
  size_t players, budget;
  uint32_t step_cap, thinking;
  Seat seats[SEARCH_MOST_PLAYERS];
  bool has_best, has_search, is_watched, is_observed;

  GameMode mode;
  size_t choices_left; /* in this step, plus 1; 0 between steps */
  double *totals;      /* by counter */
  size_t counter_count, total_capacity;

  /* The case that was last seen. */
  double *knobs;
  size_t knob_capacity;
  size_t trial; /* in its batch */
  bool has_case, has_ended;

  /* Search. */
  Search search;
  Rng step_stream, playout_stream;
  uint32_t picks[GAME_MOST_CHOICES]; /* that search has made in the real step */
  size_t pick_count, picks_rewound;
  uint64_t trace; /* a hash of the draws and the choices of this step */
  bool has_given_up;

  /* Counting. */
  Map map;
  MapWork work;
  Chart chart;
  Outlook outlook;
  Totals spread;
  Pool endings;
  Stake *stakes;
  double *amounts; /* two lists, with one for each passage */
  bool is_solved;
} Game;

Game *game_check(lua_State *L);

/* Calls the function of that name in GAME_RULES, with the `count` values on top of the stack. */
void game_call(lua_State *L, const char *name, int count, int results);

/* Pushes the table that `start` returns. */
void game_start(lua_State *L, Game *game);

/* Pushes the step and its last three arguments, to serve for many steps from the index `call`. */
void game_push_call(lua_State *L);

/* Runs a step on the state on top of the stack. If that ends the play, it pushes the result. */
bool game_step(lua_State *L, Game *game, int call);

/* Runs steps until the play ends or meets the cap, and replaces the state by all its metrics.
 * Returns whether it ended. */
bool game_play_on(lua_State *L, Game *game);

/* Replaces the result on top of the stack, or nil for none, by GAME_METRICS with it and the totals.
 */
void game_total_up(lua_State *L, const Game *game);

void game_add(lua_State *L, Game *game, uint32_t counter, double amount);

/* The bytes of the state at an index; and a new state from bytes. */
Encoded game_encode(lua_State *L, int state);
void game_decode(lua_State *L, Encoded encoded);

/* Whether an observer of the state on top of the stack wants the play stopped. */
bool game_observe(lua_State *L, const Game *game);

/* game_choose.c: pushes the `play` that steps get. */
void game_push_play(lua_State *L);

/* game_search.c */
void game_push_traced_rng(lua_State *L);
void game_prepare_search(lua_State *L, Game *game); /* before a step */
size_t game_search(lua_State *L, Game *game, size_t count, size_t player);

/* game_count.c: methods of a Game. */
extern const luaL_Reg game_counting[];
void game_forget_map(lua_State *L, Game *game);

/* Samples a play on the solved map, and pushes its metrics. Returns whether it ended. */
bool game_walk(lua_State *L, Game *game);
