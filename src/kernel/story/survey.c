#include "kernel/story/survey.h"

#include <math.h>

#include "kernel/story/walk.h"

static const SurveyRange empty = {INFINITY, -INFINITY};

static void widen(SurveyRange *range, double value) {
  range->low = fmin(range->low, value);
  range->high = fmax(range->high, value);
}

static uint32_t steps_to(const Survey *survey, uint32_t move) {
  return move != SURVEY_NOWHERE ? survey->moves[move].steps : 0;
}

static bool is_move(StoryEvent event) {
  return event.kind == STORY_CHOSE || event.kind == STORY_DREW;
}

/* Adds a move after `*last`, and makes it the last. */
static bool add_move(Survey *survey, uint32_t *last, StoryEvent event) {
  size_t unlimited = SIZE_MAX;
  SurveyMove *moves = budget_grow(&unlimited, survey->moves, &survey->move_capacity,
                                  survey->move_count + 1, sizeof *moves);
  if (!moves) return false;
  survey->moves = moves;
  bool is_draw = event.kind == STORY_DREW;
  moves[survey->move_count] = (SurveyMove){*last, (uint32_t)event.value, event.id,
                                           steps_to(survey, *last) + !is_draw, is_draw};
  *last = (uint32_t)survey->move_count++;
  return true;
}

static void read_values(Survey *survey, const StoryEvent *events, size_t count) {
  bool is_one = !survey->follows_all;
  if (is_one && survey->variable == MAP_NO_VARIABLE) return;
  SurveyVariable *first = survey->variables + (is_one ? survey->variable : 0);
  SurveyVariable *end = first + (is_one ? 1 : survey->story->variable_count);
  for (SurveyVariable *it = first; it < end; it++) it->now = NAN;
  for (const StoryEvent *event = events; event < events + count; event++) {
    if (event->kind == STORY_CHANGED)
      widen(&survey->variables[event->id].values, survey->variables[event->id].now = event->value);
    for (SurveyVariable *it = first; event->kind == STORY_CHOSE && it < end; it++)
      widen(&it->values_at_choices, it->now);
  }
}

/* Reads the events that follow a move. Their own moves are kept only as far as they set a record.
 */
static bool read_events(Survey *survey, uint32_t last, const StoryEvent *events, size_t count) {
  size_t moves_needed = survey->move_count;
  double value = NAN;
  read_values(survey, events, count);
  for (const StoryEvent *event = events; event < events + count; event++) {
    if (event->kind == STORY_CHANGED && event->id == survey->variable) value = event->value;
    if (is_move(*event) && !add_move(survey, &last, *event)) return false;
    if (event->kind != STORY_MARKED && event->kind != STORY_CHOSE) continue;

    Sighting *sighting = &survey->sightings[event->id];
    widen(&sighting->values, value);
    if (survey->trials > 0 && survey->variable == MAP_NO_VARIABLE &&
        !survey->wants_route[event->id])
      survey->story->log.marks[event->id] = false;
    if (steps_to(survey, last) >= sighting->steps) continue;
    sighting->steps = steps_to(survey, last);
    sighting->last_move = last;
    moves_needed = survey->move_count;
  }
  survey->move_count = moves_needed;
  return true;
}

/* State 1 is the start, and each later one is reached by one move: state n by move n - 2. */
static uint32_t move_to(uint32_t state) {
  return state >= 2 ? state - 2 : SURVEY_NOWHERE;
}

static bool read_map(Survey *survey, const StoryMap *map) {
  for (size_t state = 2; state < map->all.state_count; state++) {
    const StoryEvent *event = map_passage(map, map->all.states[state].passage).events;
    while (!is_move(*event)) event++;
    uint32_t last = move_to(map->all.states[state].parent);
    if (!add_move(survey, &last, *event)) return false;
  }
  for (uint32_t number = 0; number < map->all.passages.count; number++) {
    MapPassage passage = map_passage(map, number);
    if (!read_events(survey, move_to(map->origins[number]), passage.events, passage.count))
      return false;
  }
  return true;
}

static BatchStatus survey_all(Survey *survey) {
  StoryMap map;
  BatchStatus status = story_map_explore(&map, survey->story, survey->variable);
  if (status == BATCH_DONE &&
      (map.all.state_count > map.all.budget / sizeof *survey->moves || !read_map(survey, &map)))
    status = map_too_large(&map);
  story_map_release(&map);
  return status;
}

static BatchStatus survey_trials(Survey *survey, const Batch *batch) {
  Story *story = survey->story;
  StoryLog *log = &story->log;
  for (size_t i = 0; i < story->variable_count; i++)
    log->variables[i] = survey->follows_all || i == survey->variable;
  story_prepare_walks(story);
  for (uint64_t trial = 1; trial <= survey->trials; trial++) {
    Rng rng = survey->seeds ? rng_stream((uint64_t)survey->seeds[trial - 1], 1)
                            : rng_stream(survey->seed, trial);
    StoryResult result = story_walk(story, &rng);
    if (result.outcome == STORY_NO_OUTCOME || batch_is_interrupted(batch))
      return story_failure(story);
    story_mark(log, result.outcome);
    if (log->has_overflowed || !read_events(survey, SURVEY_NOWHERE, log->events, log->count))
      return story_out_of_memory(story);
  }
  return BATCH_DONE;
}

static BatchStatus run(void *data, Batch *batch) {
  Survey *survey = data;
  for (size_t i = 0; i < survey->story->variable_count; i++)
    survey->variables[i] = (SurveyVariable){NAN, empty, empty};
  survey->move_count = 0;
  for (size_t mark = 0; mark < survey->story->mark_count; mark++)
    survey->sightings[mark] = (Sighting){SURVEY_NOWHERE, SURVEY_NOWHERE, empty};
  story_enter_case(survey->story, batch, 0);
  story_listen(survey->story, true);
  return survey->trials == 0 ? survey_all(survey) : survey_trials(survey, batch);
}

BatchStatus story_survey(void *survey, Batch *batch) {
  return story_occupy(((Survey *)survey)->story, batch, run, survey);
}
