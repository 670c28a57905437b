/* The story kernel, for lua/sandbox/kernels/story. */
#include "bind/kernels/story.h"

#include "base/memory.h"
#include "kernel/story/search.h"
#include "kernel/story/survey.h"
#include "kernel/story/walk.h"

typedef struct {
  const Story *story;
  StoryStop stop;
  double *weights;
} Question;

static void push_marks(lua_State *L, StoryStop stop) {
  lua_createtable(L, (int)stop.count, 0);
  for (uint32_t i = 0; i < stop.count; i++) {
    lua_pushinteger(L, stop.marks[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

static int put_question(lua_State *L) {
  const Question *question = lua_touserdata(L, 1);
  const Story *story = question->story;
  lua_getfield(L, 2, "weigh");
  lua_pushinteger(L, story->player.id);
  push_marks(L, question->stop);
  lua_createtable(L, (int)story->variable_count, 0);
  for (uint32_t i = 0; i < story->variable_count; i++) {
    bind_push_number(L, story->machine.rules->value(story->machine.self, i));
    lua_rawseti(L, -2, i + 1);
  }
  lua_call(L, 3, 1);
  for (uint32_t i = 0; i < question->stop.count; i++) {
    lua_rawgeti(L, -1, i + 1);
    question->weights[i] = lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  return 0;
}

static BatchStatus ask(Story *story, StoryStop stop, double *weights) {
  return kernel_call(story->batch, put_question, &(Question){story, stop, weights});
}

static void read_lists(lua_State *L, Story *story) {
  const Column *list = column_field(L, 1, "metrics");
  StoryMetric *metrics = bind_keep(L, 1, list->length / 3, sizeof *metrics);
  story->metrics = metrics;
  for (const double *row = list->values; row < list->values + list->length; row += 3)
    *metrics++ = (StoryMetric){(StoryMetricKind)row[0], (uint32_t)row[1], (uint32_t)row[2]};

  list = column_field(L, 1, "gates");
  StoryGate *gates = bind_keep(L, 1, story->gate_count = list->length / 3, sizeof *gates);
  story->gates = gates;
  for (const double *row = list->values; row < list->values + list->length; row += 3)
    *gates++ = (StoryGate){(uint32_t)row[0], (uint32_t)row[1], (StoryComparison)row[2]};

  list = column_field(L, 1, "players");
  StoryPlayer *players = bind_keep(L, 1, list->length / 2, sizeof *players);
  story->players = players;
  for (const double *row = list->values; row < list->values + list->length; row += 2)
    *players++ = (StoryPlayer){(StoryPlayerKind)row[0], (uint32_t)row[1]};

  list = column_field(L, 1, "is_read");
  bool *is_read = bind_keep(L, 1, list->length, sizeof *is_read);
  story->is_read = is_read;
  for (size_t knob = 0; knob < list->length; knob++) is_read[knob] = list->values[knob] != 0;
}

static void release(void *story) {
  story_release(story);
}

static int create_kernel(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_getfield(L, 1, "machine");
  StoryMachine machine = *story_machine_check(L, -1, NULL);
  Story *story = bind_keep(L, 1, 1, sizeof *story);
  *story = (Story){
      .machine = machine,
      .mark_count = (size_t)bind_integer_field(L, 1, "mark_count"),
      .outcome_count = (size_t)bind_integer_field(L, 1, "outcome_count"),
      .variable_count = (size_t)bind_integer_field(L, 1, "variable_count"),
      .budget = (size_t)bind_integer_field(L, 1, "budget"),
      .work = (uint64_t)bind_integer_field(L, 1, "work"),
      .ask = ask,
  };
  story->log.marks = bind_keep(L, 1, story->mark_count, sizeof(bool));
  story->log.variables = bind_keep(L, 1, story->variable_count, sizeof(bool));
  story->kept = bind_keep(L, 1, story->variable_count, sizeof(bool));
  story->taken = bind_keep(L, 1, story->mark_count, sizeof *story->taken);
  read_lists(L, story);

  kernel_push(L, (Kernel){story_run, story, release});
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

static void set_range(lua_State *L, const char *low, const char *high, SurveyRange range) {
  if (range.low > range.high) return;
  bind_set_number(L, low, range.low);
  bind_set_number(L, high, range.high);
}

/* Sets `moves`, the last first. */
static void set_route(lua_State *L, const Survey *survey, uint32_t last) {
  lua_newtable(L);
  for (lua_Integer count = 1; last != SURVEY_NOWHERE; last = survey->moves[last].previous) {
    lua_createtable(L, 0, 2);
    bind_set_number(L, "option", survey->moves[last].option + 1.0);
    if (!survey->moves[last].is_draw) bind_set_number(L, "mark", survey->moves[last].mark);
    lua_rawseti(L, -2, count++);
  }
  lua_setfield(L, -2, "moves");
}

static void push_sightings(lua_State *L, const Survey *survey) {
  lua_newtable(L);
  for (size_t mark = 0; mark < survey->story->mark_count; mark++) {
    const Sighting *sighting = &survey->sightings[mark];
    if (sighting->steps == SURVEY_NOWHERE) continue;
    lua_newtable(L);
    bind_set_number(L, "steps", sighting->steps);
    set_range(L, "min", "max", sighting->values);
    if (survey->wants_route[mark]) set_route(L, survey, sighting->last_move);
    lua_rawseti(L, -2, (lua_Integer)mark);
  }
}

static void push_ranges(lua_State *L, const Survey *survey) {
  lua_newtable(L);
  for (size_t i = 0; i < survey->story->variable_count; i++) {
    lua_newtable(L);
    set_range(L, "min", "max", survey->variables[i].values);
    set_range(L, "minAtChoice", "maxAtChoice", survey->variables[i].values_at_choices);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static void release_survey(void *survey) {
  memory_free(((Survey *)survey)->moves);
}

static const bool *check_marks(lua_State *L, int index, size_t count) {
  bool *is_listed = bind_allocate(L, count, sizeof *is_listed);
  for (size_t mark = 0; mark < count; mark++, lua_pop(L, 1))
    is_listed[mark] = lua_rawgeti(L, index, (lua_Integer)mark) != LUA_TNIL;
  return is_listed;
}

static int survey_story(lua_State *L) {
  Story *story = kernel_check(L, 1, story_run);
  luaL_checktype(L, 3, LUA_TTABLE);
  luaL_checktype(L, 4, LUA_TTABLE);
  Survey *survey = bind_allocate(L, 1, sizeof *survey);
  /* A kernel that is never run: it frees the moves, even after an error. */
  kernel_push(L, (Kernel){story_survey, survey, release_survey});
  lua_pushvalue(L, -2);
  lua_setiuservalue(L, -2, 1);
  const Column *seeds = column_field(L, 3, "seeds");
  *survey = (Survey){
      .story = story,
      .variable = (uint32_t)(bind_integer_field(L, 3, "variable") - 1),
      .trials = (uint64_t)bind_integer_field(L, 3, "trials"),
      .seed = (uint64_t)bind_integer_field(L, 3, "seed"),
      .seeds = seeds ? seeds->values : NULL,
      .wants_route = check_marks(L, 4, story->mark_count),
      .sightings = bind_allocate(L, story->mark_count, sizeof *survey->sightings),
      .variables = bind_allocate(L, story->variable_count, sizeof *survey->variables),
  };
  lua_getfield(L, 3, "follows_all");
  survey->follows_all = lua_toboolean(L, -1) && survey->trials > 0;
  if (story_perform(L, 1, 2, story_survey, survey) == BATCH_NEEDS_SAMPLING) return 1;

  push_sightings(L, survey);
  push_ranges(L, survey);
  return 2;
}

static int search_story(lua_State *L) {
  StorySearch search = {
      .story = kernel_check(L, 1, story_run),
      .seed = (uint64_t)luaL_checkinteger(L, 3),
      .work = (uint64_t)luaL_checkinteger(L, 4),
  };
  search.is_found = bind_allocate(L, search.story->mark_count, sizeof(bool));
  story_perform(L, 1, 2, story_search, &search);
  lua_newtable(L);
  for (size_t mark = 0; mark < search.story->mark_count; mark++) {
    if (!search.is_found[mark]) continue;
    lua_pushboolean(L, true);
    lua_rawseti(L, -2, (lua_Integer)mark);
  }
  lua_pushboolean(L, search.is_settled);
  return 2;
}

typedef struct {
  Story *story;
  uint64_t seed, plays;
} Pilot;

static BatchStatus try_plays(void *data, Batch *batch) {
  Pilot *pilot = data;
  story_enter_case(pilot->story, batch, 0);
  pilot->plays = story_afford(pilot->story, pilot->seed, pilot->plays);
  return pilot->plays > 0 ? BATCH_DONE : story_failure(pilot->story);
}

static BatchStatus run_pilot(void *pilot, Batch *batch) {
  return story_occupy(((Pilot *)pilot)->story, batch, try_plays, pilot);
}

static int afford_plays(lua_State *L) {
  Pilot pilot = {kernel_check(L, 1, story_run), (uint64_t)luaL_checkinteger(L, 3),
                 (uint64_t)luaL_checkinteger(L, 4)};
  story_perform(L, 1, 2, run_pilot, &pilot);
  lua_pushinteger(L, (lua_Integer)pilot.plays);
  return 1;
}

typedef struct {
  Story *story;
  StoryRoute route;
  StoryStop stop;
} Replay;

static BatchStatus follow_route(void *data, Batch *batch) {
  Replay *replay = data;
  story_enter_case(replay->story, batch, 0);
  story_listen(replay->story, true);
  replay->stop = story_replay(replay->story, &replay->route);
  if (replay->stop.kind == STORY_FAILED) return story_failure(replay->story);
  return replay->story->log.has_overflowed ? story_out_of_memory(replay->story) : BATCH_DONE;
}

static BatchStatus run_replay(void *replay, Batch *batch) {
  return story_occupy(((Replay *)replay)->story, batch, follow_route, replay);
}

static const uint32_t *check_options(lua_State *L, int index, size_t *count) {
  const Column *list = column_check(L, index);
  uint32_t *options = bind_allocate(L, *count = list->length, sizeof *options);
  for (size_t i = 0; i < list->length; i++) options[i] = (uint32_t)list->values[i] - 1;
  return options;
}

static void push_events(lua_State *L, const StoryLog *log) {
  static const char *const kinds[] = {"marked", "changed", "chose", "drew"};
  lua_createtable(L, (int)log->count, 0);
  for (size_t i = 0; i < log->count; i++) {
    lua_createtable(L, 0, 3);
    lua_pushstring(L, kinds[log->events[i].kind]);
    lua_setfield(L, -2, "kind");
    bind_set_number(L, "id", log->events[i].id);
    bind_set_number(L, "value", log->events[i].value);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static int replay_route(lua_State *L) {
  Replay replay = {.story = kernel_check(L, 1, story_run)};
  replay.route.choices = check_options(L, 3, &replay.route.choice_count);
  replay.route.draws = check_options(L, 4, &replay.route.draw_count);
  story_perform(L, 1, 2, run_replay, &replay);

  push_events(L, &replay.story->log);
  lua_newtable(L);
  bind_set_number(L, "steps", (double)replay.route.choices_used);
  if (replay.stop.kind == STORY_END) bind_set_number(L, "outcome", replay.stop.outcome);
  if (replay.stop.kind == STORY_CHOICE) {
    push_marks(L, replay.stop);
    lua_setfield(L, -2, "open");
  }
  return 2;
}

int luaopen_sandbox_story(lua_State *L) {
  static const luaL_Reg functions[] = {{"kernel", create_kernel}, {"survey", survey_story},
                                       {"search", search_story},  {"afford", afford_plays},
                                       {"replay", replay_route},  {NULL, NULL}};
  luaL_newlib(L, functions);
  KERNEL_SLOTS(L, "knobs", [STORY_KNOB_STEP_CAP] = "stepCap", [STORY_KNOB_PLAYER] = "player");
  return 1;
}
