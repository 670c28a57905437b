/* rng:roll, rng:dice and rng:draw. */
#include "bind/rng.h"
#include "count/hands.h"
#include "count/roll.h"

enum { FEW = 32, MOST_BYTES_CACHED = 1 << 25 };

/* The upvalues after the Luck: a table from notation to KnownRoll, and about how much it holds. */
#define CACHE lua_upvalueindex(2)
#define CACHED_BYTES lua_upvalueindex(3)

typedef struct {
  Roll roll;
  Totals totals;
  const double *chances; /* NULL until it is first counted; its user value owns them */
  int64_t faces[];
} KnownRoll;

/* Rules may spell a new roll in every trial, so a full cache starts again. */
static void note_cached(lua_State *L, size_t size) {
  lua_Integer bytes = lua_tointeger(L, CACHED_BYTES);
  if (bytes > MOST_BYTES_CACHED) {
    lua_newtable(L);
    lua_replace(L, CACHE);
    bytes = 0;
  }
  lua_pushinteger(L, bytes + (lua_Integer)size);
  lua_replace(L, CACHED_BYTES);
}

/* Pushes the roll that argument 2 spells. */
static KnownRoll *push_roll(lua_State *L) {
  lua_pushvalue(L, 2);
  if (lua_rawget(L, CACHE) != LUA_TNIL) return lua_touserdata(L, -1);
  lua_pop(L, 1);
  Roll roll;
  const char *expected = roll_parse(&roll, lua_tostring(L, 2), (size_t)lua_rawlen(L, 2));
  if (expected) luck_misuse(L, "roll", expected);
  size_t size = sizeof(KnownRoll) + roll.dice_count * sizeof(int64_t);
  KnownRoll *known = lua_newuserdatauv(L, size, 1);
  *known = (KnownRoll){.roll = roll};
  note_cached(L, size);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, -2);
  lua_rawset(L, CACHE);
  return known;
}

/* The roll is on top of the stack. */
static void find_chances(lua_State *L, KnownRoll *known) {
  if (!roll_totals(&known->roll, &known->totals))
    luaL_error(L, "rng:roll(\"%s\") is too large to count exactly; use method = \"sampled\"",
               lua_tostring(L, 2));
  double *chances = bind_allocate(L, known->totals.count, sizeof *chances);
  lua_setiuservalue(L, -2, 1);
  if (!roll_chances(&known->roll, chances)) bind_out_of_memory(L);
  known->chances = chances;
  note_cached(L, known->totals.count * sizeof *chances);
}

static int roll(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING) return luck_misuse(L, "roll", "text such as \"2d6+1\"");
  Luck *luck = luck_of_method(L);
  KnownRoll *known = push_roll(L);
  if (!luck->replay) {
    lua_pushinteger(L, roll_sample(&known->roll, luck_stream(L, luck), known->faces));
    return 1;
  }
  if (!known->chances) find_chances(L, known);
  size_t way = replay_weighted(luck->replay, known->chances, known->totals.count, 1);
  luck_check_path(L, luck->replay);
  lua_pushinteger(L, known->totals.lowest + (lua_Integer)way);
  return 1;
}

/* The whole number at `index` if it lies from 0 to `most`, or else -1. */
static lua_Integer to_count(lua_State *L, int index, lua_Integer most) {
  int is_whole = 0;
  lua_Integer count = lua_tointegerx(L, index, &is_whole);
  return is_whole && count >= 0 && count <= most ? count : -1;
}

/* Room for `count` items: `few`, which holds FEW, or else memory that this pushes. */
static void *room(lua_State *L, void *few, size_t count, size_t size) {
  return count <= FEW ? few : bind_allocate(L, count, size);
}

static int dice(lua_State *L) {
  lua_Integer count = to_count(L, 2, ROLL_MOST_DICE), sides = to_count(L, 3, ROLL_MOST_SIDES);
  if (count < 0 || sides < 1)
    return luck_misuse(L, "dice",
                       "how many dice (up to 10,000), then their sides (1 to 1,000,000)");
  Luck *luck = luck_of_method(L);
  int64_t few_faces[FEW], *faces = room(L, few_faces, (size_t)count, sizeof *faces);
  if (luck->replay) {
    if (!hands_can_count_dice(sides, (size_t)count))
      return luaL_error(L,
                        "rng:dice(%I, %I) has too many sets of faces to count exactly; use "
                        "rng:roll, or method = \"sampled\"",
                        count, sides);
    double few[FEW], *scratch = room(L, few, (size_t)count + 1, sizeof *scratch);
    hands_count_dice(luck->replay, sides, faces, (size_t)count, scratch);
    luck_check_path(L, luck->replay);
  } else {
    roll_faces(luck_stream(L, luck), sides, faces, (size_t)count);
  }
  lua_createtable(L, (int)count, 0);
  for (lua_Integer i = 0; i < count; i++) {
    lua_pushinteger(L, faces[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

enum { COUNTS = 2, WANTED, KINDS };

static int refuse_draw(lua_State *L, const char *wanted) {
  lua_settop(L, WANTED);
  return luck_misuse(L, "draw", wanted);
}

#define A_DECK "a count for each kind, as in { copper = 7, estate = 3 }"

static Deck read_deck(lua_State *L, int64_t *counts, size_t kinds) {
  Deck deck = {counts, kinds, 0};
  for (size_t kind = 0; kind < kinds; kind++, lua_pop(L, 1)) {
    lua_rawgeti(L, KINDS, (lua_Integer)kind + 1);
    bool is_number = lua_rawget(L, COUNTS) == LUA_TNUMBER;
    counts[kind] = is_number ? to_count(L, -1, (lua_Integer)WHOLE_LIMIT - deck.size) : -1;
    if (counts[kind] < 0) refuse_draw(L, A_DECK ": whole numbers, 0 or more");
    deck.size += counts[kind];
  }
  return deck;
}

/* Kinds are taken in the order of `pairs`, so that a deck deals alike on every run. */
static int draw(lua_State *L) {
  lua_Integer count = to_count(L, WANTED, ROLL_MOST_DICE);
  if (!lua_istable(L, COUNTS) || count < 0)
    return luck_misuse(L, "draw", A_DECK ", then how many cards (up to 10,000)");
  lua_settop(L, WANTED);
  size_t kinds = order_push_keys(L, COUNTS);
  int64_t few_counts[FEW], few_drawn[FEW], *hand = room(L, few_drawn, kinds, sizeof *hand);
  Deck deck = read_deck(L, room(L, few_counts, kinds, sizeof *hand), kinds);
  if (count > deck.size)
    return luaL_error(L, "rng:draw: cannot draw %I cards from a deck of %I", count,
                      (lua_Integer)deck.size);
  Luck *luck = luck_of_method(L);
  if (luck->replay) {
    double few[FEW], *scratch = room(L, few, (size_t)count + 1, sizeof *scratch);
    hands_count_cards(luck->replay, deck, hand, count, scratch);
    luck_check_path(L, luck->replay);
  } else {
    hands_sample_cards(luck_stream(L, luck), deck, hand, count);
  }
  lua_createtable(L, 0, (int)kinds);
  for (size_t kind = 0; kind < kinds; kind++) {
    lua_rawgeti(L, KINDS, (lua_Integer)kind + 1);
    lua_pushinteger(L, hand[kind]);
    lua_rawset(L, -3);
  }
  return 1;
}

void luck_add_dice(lua_State *L) {
  static const luaL_Reg methods[] = {{"roll", roll}, {"dice", dice}, {"draw", draw}, {NULL, NULL}};
  lua_newtable(L);
  lua_pushinteger(L, 0);
  luaL_setfuncs(L, methods, 3);
}
