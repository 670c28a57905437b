/* What is live in one state: what its addresses may read, and what its values lead to in turn. */
#include "kernel/story/ink/state.h"

typedef struct {
  const InkProgram *program;
  const InkLiveness *liveness;
  uint64_t *live;
  bool has_grown;
} Search;

static void add_address(Search *search, uint32_t address) {
  const InkLiveness *liveness = search->liveness;
  const uint64_t *row = liveness->rows + (size_t)liveness->row_of[address] * liveness->words;
  for (uint32_t word = 0; word < liveness->words; word++) {
    search->has_grown |= (row[word] & ~search->live[word]) != 0;
    search->live[word] |= row[word];
  }
}

static void add_slot(Search *search, uint32_t slot) {
  search->has_grown |= !ink_bit(search->live, slot);
  ink_set_bit(search->live, slot);
}

static void add_value(Search *search, InkValue value) {
  if (value.type == INK_TARGET) add_address(search, search->program->places[value.id].address);
  if (value.type == INK_GLOBAL_REFERENCE) add_slot(search, value.id);
  if (value.type == INK_TEMP_REFERENCE) add_slot(search, ink_temp_slot(search->program, value.id));
}

static void add_cells(Search *search, const InkCell *cells, uint32_t count) {
  for (const InkCell *cell = cells; cell < cells + count; cell++) {
    if (cell->kind != INK_TEMP_CELL)
      add_address(search, cell->id);
    else if (ink_bit(search->live, ink_temp_slot(search->program, cell->id)))
      add_value(search, cell->value);
  }
}

void ink_find_live(const InkRunner *runner, const InkLiveness *liveness, uint64_t *live) {
  const InkProgram *program = runner->program;
  const InkOffer *offers = runner->offers, *end = offers + runner->offer_count;
  Search search = {program, liveness, live, false};
  bool is_under_way = runner->halt != INK_AT_CHOICE;
  if (is_under_way) add_address(&search, runner->address);
  for (const InkOffer *offer = offers; offer < end; offer++)
    add_address(&search, program->places[program->choices[offer->choice].place].address);
  for (uint32_t at = 0; at < runner->value_count; at++) add_value(&search, runner->values[at]);
  do {
    search.has_grown = false;
    if (is_under_way) add_cells(&search, runner->cells, runner->cell_count);
    for (const InkOffer *offer = offers; offer < end; offer++)
      add_cells(&search, runner->offered_cells + offer->first_cell, offer->cell_count);
    for (uint32_t global = 0; global < program->global_count; global++)
      if (ink_bit(live, global)) add_value(&search, runner->globals[global]);
  } while (search.has_grown);
}
