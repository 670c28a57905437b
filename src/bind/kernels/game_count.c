/* The map of a game: making it, solving it, and reading it. Counters, endings and states count from
 * 1 in Lua. A method that runs out of room or of work returns nil and why. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "bind/kernels/game.h"
#include "count/best.h"

enum { PATHS_PER_REPORT = 1 << 19 };
enum { BYTES_PER_ENDING = 256 }; /* about what Lua needs for a result */

void game_forget_map(lua_State *L, Game *game) {
  chart_release(&game->chart);
  outlook_release(&game->outlook);
  totals_release(&game->spread, &game->map.budget);
  pool_release(&game->endings, &game->map.budget);
  map_release(&game->map);
  memory_free(game->stakes);
  memory_free(game->amounts);
  game->stakes = NULL;
  game->amounts = NULL;
  game->is_solved = false;
  game->choices_left = 0;
  lua_pushnil(L);
  lua_setiuservalue(L, 1, GAME_ENDINGS);
}

static int forget(lua_State *L) {
  game_forget_map(L, game_check(L));
  return 0;
}

static int give_up(lua_State *L, const Game *game, MapStatus status) {
  if (status == MAP_INTERRUPTED) return luaL_error(L, "interrupted");
  const char *why = status == MAP_TOO_LARGE ? "large" : "slow";
  lua_pushnil(L);
  lua_pushstring(L, game->chart.is_too_wide ? "wide" : game->chart.is_too_deep ? "deep" : why);
  return 2;
}

static Encoded saved_state(const Game *game, uint32_t state) {
  Encoded encoded = {0};
  encoded.bytes = pool_get(&game->map.saved, state, &encoded.size);
  return encoded;
}

/* The stack of `explore`. */
enum { STATES = 2, RESULTS, ENDINGS, CALL, STATE = CALL + 4 };

typedef struct {
  lua_State *L;
  Game *game;
  uint64_t paths;
  bool knows_table; /* whether the state's codec has written the table that it last read */
} Explorer;

/* For the result on top of the stack. */
static void add_ending(lua_State *L, Game *game) {
  Encoded result = codec_write(L, RESULTS, -1);
  uint32_t known = game->endings.count;
  uint32_t number = pool_add(&game->endings, &game->map.budget, result.bytes, result.size);
  if (number == POOL_FULL ||
      (number == known && !budget_spend(&game->map.budget, BYTES_PER_ENDING))) {
    game->chart.status = MAP_TOO_LARGE;
    return;
  }
  chart_end(&game->chart, number);
  if (number != known) return;
  codec_read(L, RESULTS, result);
  lua_rawseti(L, ENDINGS, (lua_Integer)number + 1);
}

static void explore_step(Chart *chart, uint32_t from) {
  Explorer *explorer = chart->host;
  lua_State *L = explorer->L;
  Game *game = explorer->game;
  if (++explorer->paths % PATHS_PER_REPORT == 0) {
    lua_pushinteger(L, game->map.saved.count - game->map.saved.skipped);
    game_call(L, "on_progress", 1, 0);
  }
  bool has_ended = false;
  if (from == 0) {
    game_start(L, game);
  } else {
    (explorer->knows_table ? codec_read_again : codec_read)(L, STATES, saved_state(game, from));
    if (!explorer->knows_table) {
      lua_pushvalue(L, -1);
      lua_setiuservalue(L, 1, GAME_STATE);
    }
    has_ended = game_step(L, game, CALL);
  }
  if (!replay_finish(&chart->replay)) game_call(L, "refuse_memory", 0, 0);
  if (has_ended && !chart->replay.is_cut) add_ending(L, game);
  Encoded to = codec_write(L, STATES, STATE);
  if (!has_ended) chart_reach(chart, to.bytes, to.size);
  explorer->knows_table = from != 0;
  lua_settop(L, STATE - 1);
}

static MapStatus make_room(Game *game) {
  Map *map = &game->map;
  game->stakes = budget_allocate(&map->budget, map->passages.count, sizeof *game->stakes);
  game->amounts = budget_allocate(&map->budget, map->passages.count, 2 * sizeof *game->amounts);
  game->outlook = (Outlook){.map = map, .stakes = game->stakes, .work = &game->work};
  return game->stakes && game->amounts && outlook_open(&game->outlook) ? MAP_DONE : MAP_TOO_LARGE;
}

static int explore(lua_State *L) {
  Game *game = game_check(L);
  game_forget_map(L, game);
  lua_settop(L, 1);
  lua_getiuservalue(L, 1, GAME_STATE_CODEC);
  lua_getiuservalue(L, 1, GAME_RESULT_CODEC);
  lua_newtable(L);
  lua_pushvalue(L, ENDINGS);
  lua_setiuservalue(L, 1, GAME_ENDINGS);
  game_push_call(L);

  Explorer explorer = {.L = L, .game = game};
  game->map.budget = game->budget;
  game->work = map_work(game->budget, game->luck->batch->interrupted);
  game->chart =
      (Chart){&game->map, &game->work, explore_step, &explorer, .most_steps = game->step_cap};
  game->mode = GAME_COUNTING;
  game->luck->replay = &game->chart.replay;
  MapStatus status = chart_explore(&game->chart);
  game->luck->replay = NULL;
  if (status == MAP_DONE) status = make_room(game);
  if (status != MAP_DONE) return give_up(L, game, status);
  lua_pushvalue(L, ENDINGS);
  lua_pushnumber(L, game->chart.unexplored);
  return 2;
}

/* After an error in `explore`. */
static int met_uncountable(lua_State *L) {
  Game *game = game_check(L);
  game->luck->replay = NULL;
  lua_pushboolean(L, game->chart.replay.is_uncountable);
  return 1;
}

static Game *check_mapped(lua_State *L) {
  Game *game = game_check(L);
  luaL_argcheck(L, game->outlook.map, 1, "no map");
  return game;
}

/* What a passage adds to a metric. On the stack are each ending's amount, and then its counter. */
static double amount_of(lua_State *L, const Game *game, uint32_t passage) {
  ChartEvents events = chart_events(&game->map, passage);
  double sum = 0;
  for (const ChartEvent *event = events.first; event < events.end; event++) {
    if (event->kind == CHART_ADDED && event->id + 1 == lua_tointeger(L, 3)) sum += event->amount;
    if (event->kind != CHART_ENDED) continue;
    lua_rawgeti(L, 2, (lua_Integer)event->id + 1);
    sum += lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  return sum;
}

static bool is_step(const Map *map, uint32_t passage) {
  ChartEvents events = chart_events(map, passage);
  for (const ChartEvent *event = events.first; event < events.end; event++)
    if (event->kind == CHART_ADDED && event->id == GAME_STEPS) return true;
  return false;
}

static void push_worth(lua_State *L, Worth worth) {
  lua_newtable(L);
  bind_set_number(L, "payoff", worth.payoff);
  bind_set_number(L, "runaway", worth.runaway);
  bind_set_number(L, "unfinished", worth.unfinished);
  bind_set_number(L, "steps", worth.steps);
}

static int solve(lua_State *L) {
  Game *game = check_mapped(L);
  double sign = luaL_checknumber(L, 4);
  lua_Integer banned = luaL_optinteger(L, 6, -1);
  for (uint32_t passage = 0; passage < game->map.passages.count; passage++)
    game->stakes[passage] =
        (Stake){sign * amount_of(L, game, passage), is_step(&game->map, passage),
                (lua_Integer)chart_last(&game->map, passage, CHART_OPTION) + 1 == banned};
  game->outlook.endless = sign * luaL_checknumber(L, 5);
  game->work = map_work(game->budget, game->work.interrupted);
  MapStatus status = best_solve(&game->outlook);
  game->is_solved = status == MAP_DONE;
  if (status != MAP_DONE) return give_up(L, game, status);
  push_worth(L, game->outlook.worths[0]);
  return 1;
}

static void push_list(lua_State *L, const double *values, size_t count) {
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    lua_pushnumber(L, values[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static int follow(lua_State *L) {
  Game *game = check_mapped(L);
  Flow flow = {game->amounts, game->amounts + game->map.passages.count, MAP_END};
  MapStatus status = outlook_follow(&game->outlook, &flow);
  if (status != MAP_DONE) return give_up(L, game, status);

  double *chances = bind_allocate(L, game->endings.count + game->counter_count, sizeof *chances);
  double *sums = chances + game->endings.count;
  for (uint32_t passage = 0; passage < game->map.passages.count; passage++) {
    ChartEvents events = chart_events(&game->map, passage);
    for (const ChartEvent *event = events.first; event < events.end; event++) {
      if (event->kind == CHART_ENDED) chances[event->id] += flow.traffic[passage];
      if (event->kind == CHART_ADDED) sums[event->id] += flow.finishing[passage] * event->amount;
    }
  }
  push_list(L, chances, game->endings.count);
  push_list(L, sums, game->counter_count);
  bind_push_number(L, flow.trap == MAP_END ? NAN : flow.trap + 1.0);
  return 3;
}

static int spread(lua_State *L) {
  Game *game = check_mapped(L);
  double sign = luaL_optnumber(L, 4, 1);
  for (uint32_t passage = 0; passage < game->map.passages.count; passage++)
    game->amounts[passage] = sign * amount_of(L, game, passage);
  totals_release(&game->spread, &game->map.budget);
  MapStatus status = totals_find(&game->spread, &game->outlook, game->amounts, lua_isnumber(L, 4));
  if (status != MAP_DONE) return give_up(L, game, status);
  lua_createtable(L, (int)game->spread.pairs.count, 0);
  for (uint32_t i = 0; i < game->spread.pairs.count; i++) {
    lua_pushnumber(L, sign * totals_get(&game->spread, i) + 0.0); /* never -0 */
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  push_list(L, game->spread.chances, game->spread.pairs.count);
  lua_pushnumber(L, game->spread.left_out);
  return 3;
}

static const MapWay *draw_way(Ways ways, Rng *rng) {
  if (ways.end - ways.first == 1) return ways.first;
  double left = rng_float(rng);
  const MapWay *way = ways.first;
  for (; way + 1 < ways.end && left >= way->probability; way++) left -= way->probability;
  return way;
}

static bool is_stopped(lua_State *L, const Game *game, uint32_t state) {
  if (game->totals[GAME_STEPS] >= game->step_cap) return true;
  if (!game->is_observed || saved_state(game, state).size == 0) return false;
  game_decode(L, saved_state(game, state));
  bool stops = game_observe(L, game);
  lua_pop(L, 1);
  return stops;
}

/* Best play is known only on the map, so that is where it is sampled. */
bool game_walk(lua_State *L, Game *game) {
  uint32_t state = 0, ending = CHART_NO_LABEL;
  while (state != MAP_END && !is_stopped(L, game, state)) {
    Ways ways = ways_from(&game->map, game->outlook.picks, state);
    const MapWay *way = draw_way(ways, &game->luck->stream);
    ChartEvents events = chart_events(&game->map, way->passage);
    for (const ChartEvent *event = events.first; event < events.end; event++) {
      if (event->kind == CHART_ADDED) game_add(L, game, event->id, event->amount);
      if (event->kind == CHART_ENDED) ending = event->id;
    }
    state = way->to;
    if (batch_is_interrupted(game->luck->batch)) give_up(L, game, MAP_INTERRUPTED);
  }
  lua_getiuservalue(L, 1, GAME_ENDINGS);
  lua_rawgeti(L, -1, (lua_Integer)ending + 1);
  game_total_up(L, game);
  return ending != CHART_NO_LABEL;
}

static void push_way(lua_State *L, const Game *game, const MapWay *way) {
  push_worth(L, outlook_of_way(&game->outlook, way));
  uint32_t option = chart_last(&game->map, way->passage, CHART_OPTION);
  bind_set_number(L, "probability", way->probability);
  bind_set_number(L, "to", way->to == MAP_END ? NAN : way->to + 1.0);
  bind_set_number(L, "option", option == CHART_NO_LABEL ? NAN : option + 1.0);
}

static int look_at(lua_State *L) {
  Game *game = game_check(L);
  lua_Integer number = luaL_checkinteger(L, 2);
  luaL_argcheck(L, number >= 1 && (size_t)number <= game->map.state_count, 2, "no such state");
  uint32_t state = (uint32_t)number - 1;
  lua_newtable(L);
  if (saved_state(game, state).size > 0) {
    game_decode(L, saved_state(game, state));
    lua_setfield(L, -2, "state");
  }
  if (!game->is_solved) return 1;
  if (game->map.states[state].chooser != 0)
    bind_set_integer(L, "pick", (lua_Integer)game->outlook.picks[state] + 1);
  Ways ways = ways_from(&game->map, NULL, state);
  for (const MapWay *way = ways.first; way < ways.end; way++) {
    push_way(L, game, way);
    lua_rawseti(L, -2, way - ways.first + 1);
  }
  return 1;
}

static int size(lua_State *L) {
  const Game *game = game_check(L);
  lua_pushinteger(L, (lua_Integer)game->map.state_count);
  lua_pushinteger(L, (lua_Integer)(game->budget - game->map.budget));
  return 2;
}

/* Marks each option of a choice that matters as one of its best or as worse. */
static void rate_choice(const Game *game, uint32_t state, double scale, bool *is_best,
                        bool *is_worse) {
  const Outlook *outlook = &game->outlook;
  Ways ways = ways_from(&game->map, NULL, state);
  Worth best = outlook_of_way(outlook, ways.first + outlook->picks[state]);
  uint8_t chooser = game->map.states[state].chooser;
  bool matters = false;
  for (const MapWay *way = ways.first; way < ways.end; way++)
    matters |= best_compare(outlook_of_way(outlook, way), best, chooser, scale) < 0;
  for (const MapWay *way = ways.first; matters && way < ways.end; way++) {
    bool *flags =
        best_compare(outlook_of_way(outlook, way), best, chooser, scale) < 0 ? is_worse : is_best;
    flags[chart_last(&game->map, way->passage, CHART_OPTION)] = true;
  }
}

static int find_useless(lua_State *L) {
  Game *game = check_mapped(L);
  luaL_argcheck(L, game->is_watched && game->is_solved, 1, "no options on the map");
  bool *is_best = bind_allocate(L, game->counter_count, 2),
       *is_worse = is_best + game->counter_count;
  double scale = 0;
  for (uint32_t passage = 0; passage < game->map.passages.count; passage++)
    scale = fmax(scale, fabs(game->stakes[passage].payoff));
  for (uint32_t state = 0; state < game->map.state_count; state++)
    if (game->map.states[state].chooser != 0) rate_choice(game, state, scale, is_best, is_worse);
  lua_newtable(L);
  for (size_t option = 0; option < game->counter_count; option++) {
    if (is_best[option] || !is_worse[option]) continue;
    lua_pushinteger(L, (lua_Integer)option + 1);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
  return 1;
}

const luaL_Reg game_counting[] = {
    {"explore", explore},
    {"met_uncountable", met_uncountable},
    {"solve", solve},
    {"follow", follow},
    {"spread", spread},
    {"look_at", look_at},
    {"find_useless", find_useless},
    {"size", size},
    {"forget", forget},
    {NULL, NULL},
};
