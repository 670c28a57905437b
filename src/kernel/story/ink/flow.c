#include "kernel/story/ink/flow.h"

#include <string.h>

#include "kernel/story/ink/calls.h"
#include "kernel/story/ink/value.h"

void ink_visit(InkRunner *runner, const InkContainer *container) {
  if (container->visits != INK_NONE)
    ink_set_counter(runner, container->visits, runner->counters[container->visits] + 1);
  if (container->age != INK_NONE) ink_set_counter(runner, container->age, 1);
  if (container->mark != INK_NONE) story_mark(runner->log, container->mark);
  if (container->ending != 0 && runner->halt == INK_RUNNING) {
    runner->halt = INK_ENDED;
    runner->ending = container->ending;
  }
}

/* A divert enters each container around its target, up to the first that the story is already in.
 * Choices and gathers count only when entered at their start, but then even from within. */
void ink_divert(InkRunner *runner, uint32_t place) {
  if (place == INK_NONE) return;
  const InkPlace *target = &runner->program->places[place];
  bool is_at_start = target->is_at_start;
  runner->address = target->address;
  for (uint32_t id = target->container; id != INK_NONE; runner->work_left--) {
    const InkContainer *container = &runner->program->containers[id];
    bool is_inside = id <= runner->from && runner->from <= container->last_inside;
    if (is_inside && !container->counts_start_only) break;
    if (is_at_start || !container->counts_start_only) ink_visit(runner, container);
    is_at_start = is_at_start && container->is_first;
    id = container->parent;
  }
}

uint32_t ink_place_of(InkRunner *runner, InkValue value) {
  if (value.type == INK_TARGET) return value.id;
  ink_stop(runner, INK_FAULTED, "a variable that should hold a divert target holds something else");
  return INK_NONE;
}

void ink_offer(InkRunner *runner, uint32_t choice, uint32_t from) {
  const InkChoice *offered = &runner->program->choices[choice];
  bool holds = !(offered->flags & INK_HAS_CONDITION) || ink_is_true(runner, ink_pop(runner));
  InkValue own_text = offered->flags & INK_HAS_OWN_TEXT ? ink_pop(runner) : ink_string("", 0);
  InkValue start_text = offered->flags & INK_HAS_START_TEXT ? ink_pop(runner) : ink_string("", 0);
  if (!holds || (offered->once != INK_NONE && runner->counters[offered->once] > 0)) return;

  uint32_t first = runner->offered_cell_count, count = runner->cell_count - runner->thread_start;
  if (runner->offer_count == INK_MOST_OFFERS || count > INK_MOST_OFFERED_CELLS - first) {
    ink_stop(runner, INK_RAN_AWAY, "choices are offered without end");
    return;
  }
  memcpy(runner->offered_cells + first, runner->cells + runner->thread_start,
         count * sizeof(InkCell));
  runner->offered_cell_count += count;
  runner->work_left -= count;
  runner->offers[runner->offer_count++] =
      (InkOffer){choice, from, first, count, start_text, own_text};
  story_mark(runner->log, offered->open);
}

void ink_follow(InkRunner *runner, uint32_t position) {
  const InkOffer *offer = &runner->offers[position];
  memcpy(runner->cells, runner->offered_cells + offer->first_cell,
         offer->cell_count * sizeof(InkCell));
  runner->cell_count = offer->cell_count;
  runner->thread_start = runner->offer_count = runner->offered_cell_count = 0;
  runner->from = offer->from;
  ink_divert(runner, runner->program->choices[offer->choice].place);
}

/* Withdraws the fallback choices if there is any other, and says whether there is. */
static bool keep_visible_offers(InkRunner *runner) {
  uint32_t kept = 0;
  for (uint32_t at = 0; at < runner->offer_count; at++)
    if (!(runner->program->choices[runner->offers[at].choice].flags & INK_IS_FALLBACK))
      runner->offers[kept++] = runner->offers[at];
  if (kept > 0) runner->offer_count = runner->option_count = kept;
  return kept > 0;
}

void ink_end(InkRunner *runner, uint32_t outcome) {
  runner->offer_count = runner->offered_cell_count = 0;
  runner->ending = runner->named_ending != 0 ? runner->named_ending : outcome;
  if (runner->visits_left == 0) {
    runner->halt = INK_ENDED;
    return;
  }
  runner->visits_left--;
  runner->named_ending = runner->value_count = runner->cell_count = runner->thread_start = 0;
  ink_divert(runner, runner->program->entries);
}

bool ink_finish_thread(InkRunner *runner) {
  if (ink_pop_thread(runner)) return true;
  if (keep_visible_offers(runner)) {
    runner->halt = INK_AT_CHOICE;
  } else if (runner->offer_count > 0) {
    story_mark(runner->log, runner->program->choices[runner->offers[0].choice].taken);
    ink_follow(runner, 0);
  } else {
    return false;
  }
  return true;
}
