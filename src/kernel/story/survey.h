/* What can happen at all in a story, by what shortest way, and with what values of a variable. */
#pragma once

#include "kernel/story/map.h"

#define SURVEY_NOWHERE UINT32_MAX

/* A choice or a draw, and the one before it: routes that begin alike share their moves. */
typedef struct {
  uint32_t previous; /* or SURVEY_NOWHERE */
  uint32_t option, mark, steps;
  bool is_draw;
} SurveyMove;

/* Low is above high until a value is seen. */
typedef struct {
  double low, high;
} SurveyRange;

typedef struct {
  uint32_t steps;     /* the fewest that lead to the mark, or SURVEY_NOWHERE */
  uint32_t last_move; /* of such a route, or SURVEY_NOWHERE if it has none */
  SurveyRange values; /* of the variable, whenever the mark happened */
} Sighting;

typedef struct {
  double now;
  SurveyRange values, values_at_choices;
} SurveyVariable;

typedef struct {
  Story *story;
  uint32_t variable; /* whose values the sightings hold, or MAP_NO_VARIABLE */

  /* With 0 trials the survey is complete, and proves that what it did not find cannot happen. It
   * leaves out STORY_STEP_CAP, which no state can foresee. */
  uint64_t trials, seed;
  const double *seeds; /* NULL, or as in a batch */

  const bool *wants_route; /* for each mark; sampled plays need sight the others only once */
  Sighting *sightings;     /* room for each mark */
  bool follows_all;        /* whether trials follow every variable; a map follows only `variable` */
  SurveyVariable *variables; /* room for each */
  SurveyMove *moves;         /* the caller frees these */
  size_t move_count, move_capacity;
} Survey;

/* A KernelRun that surveys the working point. */
BatchStatus story_survey(void *survey, Batch *batch);
