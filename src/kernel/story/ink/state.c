/* Whole numbers take seven bits a byte. Globals and counters are written only where they differ
 * from the start, each after its number plus 1, and a 0 closes the list. */
#include "kernel/story/ink/state.h"

#include <math.h>
#include <string.h>

#include "kernel/story/ink/calls.h"
#include "kernel/story/ink/list.h"
#include "kernel/story/ink/value.h"

/* Stands in place of a type for the commonest value: a whole number near 0. */
enum { SMALL_INT = INK_TEMP_REFERENCE + 1, SMALL_LIMIT = 1 << 30 };

typedef struct {
  InkRunner *runner;
  const uint64_t *live;
  uint8_t *bytes;
  size_t size; /* counts on when the bytes no longer fit */
} Writer;

typedef struct {
  InkRunner *runner;
  const uint8_t *bytes;
} Reader;

static void put_bytes(Writer *writer, const void *bytes, size_t size) {
  if (writer->size + size <= INK_STATE_BYTES) memcpy(writer->bytes + writer->size, bytes, size);
  writer->size += size;
}

static void put(Writer *writer, uint64_t number) {
  do {
    uint8_t byte = number % 128 + (number >= 128 ? 128 : 0);
    put_bytes(writer, &byte, 1);
    number /= 128;
  } while (number > 0);
}

static void get_bytes(Reader *reader, void *bytes, size_t size) {
  if (bytes) memcpy(bytes, reader->bytes, size);
  reader->bytes += size;
}

static uint64_t get(Reader *reader) {
  uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    number |= (uint64_t)(*reader->bytes % 128) << shift;
    if (*reader->bytes++ < 128) return number;
  }
}

static bool has_id(uint64_t type) {
  return type >= INK_INT && type != INK_LIST;
}

static void put_value(Writer *writer, InkValue value) {
  if (value.type == INK_INT && value.id == 0 && fabs(value.number) < SMALL_LIMIT) {
    put(writer, SMALL_INT + (uint64_t)(2 * fabs(value.number)) + (value.number < 0));
    return;
  }
  put(writer, value.type);
  if (has_id(value.type)) put(writer, value.id);
  if (value.type == INK_BOOL || value.type == INK_TEMP_REFERENCE) put(writer, value.number);
  if (value.type == INK_INT || value.type == INK_FLOAT)
    put_bytes(writer, &value.number, sizeof value.number);
  if (value.type == INK_STRING) put_bytes(writer, value.chars, value.id);
  if (value.type == INK_LIST)
    for (uint32_t word = 0; word < ink_list_words(writer->runner->program); word++)
      put(writer, value.bits[word]);
}

static InkValue get_list(Reader *reader) {
  uint32_t words = ink_list_words(reader->runner->program);
  uint64_t *bits = ink_allocate(reader->runner, words * sizeof *bits);
  for (uint32_t word = 0; word < words; word++) {
    uint64_t read = get(reader);
    if (bits) bits[word] = read;
  }
  return bits ? (InkValue){.type = INK_LIST, .bits = bits} : ink_int(0);
}

static InkValue get_value(Reader *reader) {
  uint64_t type = get(reader);
  if (type >= SMALL_INT) {
    int64_t size = (int64_t)(type - SMALL_INT) / 2;
    return ink_int((double)((type - SMALL_INT) % 2 == 1 ? -size : size));
  }
  if (type == INK_LIST) return get_list(reader);
  InkValue value = {.type = type};
  if (has_id(type)) value.id = get(reader);
  if (type == INK_BOOL || type == INK_TEMP_REFERENCE) value.number = (double)get(reader);
  if (type == INK_INT || type == INK_FLOAT) get_bytes(reader, &value.number, sizeof value.number);
  if (type != INK_STRING) return value;
  reader->bytes += value.id;
  return ink_copy_string(reader->runner, (const char *)reader->bytes - value.id, value.id);
}

static bool keeps(const Writer *writer, uint32_t slot) {
  return !writer->live || ink_bit(writer->live, slot);
}

static void put_cells(Writer *writer, const InkCell *cells, uint32_t count) {
  for (const InkCell *cell = cells; cell < cells + count; cell++) {
    bool is_temp = cell->kind == INK_TEMP_CELL;
    if (is_temp && !keeps(writer, ink_temp_slot(writer->runner->program, cell->id))) continue;
    put(writer, 1 + cell->kind + 4 * (uint64_t)cell->id);
    put_value(writer, cell->value);
  }
  put(writer, 0);
}

static uint32_t get_cells(Reader *reader, InkCell *cells) {
  uint32_t count = 0;
  for (uint64_t head = get(reader); head-- > 0; head = get(reader))
    cells[count++] = (InkCell){head % 4, head / 4, get_value(reader)};
  return count;
}

static void put_offers(Writer *writer) {
  const InkRunner *runner = writer->runner;
  put(writer, runner->offer_count);
  for (uint32_t at = 0; at < runner->offer_count; at++) {
    const InkOffer *offer = &runner->offers[at];
    put(writer, offer->choice);
    put(writer, offer->from);
    put_cells(writer, runner->offered_cells + offer->first_cell, offer->cell_count);
  }
}

static void get_offers(Reader *reader) {
  InkRunner *runner = reader->runner;
  runner->offer_count = runner->option_count = get(reader);
  for (uint32_t at = 0; at < runner->offer_count; at++) {
    InkOffer *offer = &runner->offers[at];
    *offer = (InkOffer){.choice = get(reader), .first_cell = runner->offered_cell_count};
    offer->from = get(reader);
    offer->cell_count = get_cells(reader, runner->offered_cells + offer->first_cell);
    runner->offered_cell_count += offer->cell_count;
  }
}

/* What only a runner in the middle of a turn has. */
static void put_turn(Writer *writer) {
  const InkRunner *runner = writer->runner;
  put(writer, runner->address);
  put(writer, runner->from);
  put(writer, runner->option_count);
  put_cells(writer, runner->cells, runner->cell_count);
  put(writer, runner->open_strings > 0 ? runner->piece_count : 0);
  for (uint32_t at = 0; runner->open_strings > 0 && at < runner->piece_count; at++) {
    put(writer, runner->pieces[at].kind);
    put_value(writer, runner->pieces[at].text);
  }
}

static void get_turn(Reader *reader) {
  InkRunner *runner = reader->runner;
  runner->address = get(reader);
  runner->from = get(reader);
  runner->option_count = get(reader);
  runner->cell_count = get_cells(reader, runner->cells);
  ink_find_thread(runner);
  runner->piece_count = get(reader);
  for (uint32_t at = 0; at < runner->piece_count; at++) {
    runner->pieces[at].kind = get(reader);
    runner->pieces[at].text = get_value(reader);
    runner->open_strings += runner->pieces[at].kind == INK_STRING_PIECE;
  }
}

/* Lists are compared from word `first` on. */
static bool is_same(const InkProgram *program, InkValue x, InkValue y, uint32_t first) {
  if (x.type != y.type || x.id != y.id) return false;
  if (x.type == INK_STRING) return memcmp(x.chars, y.chars, x.id) == 0;
  if (x.type != INK_LIST) return x.number == y.number && !signbit(x.number) == !signbit(y.number);
  size_t size = (ink_list_words(program) - first) * sizeof(uint64_t);
  return memcmp(x.bits + first, y.bits + first, size) == 0;
}

/* A dead list still passes its origins on to an empty list that replaces it. */
static void put_origins(Writer *writer, uint32_t global) {
  const InkProgram *program = writer->runner->program;
  InkValue list = writer->runner->globals[global];
  if (is_same(program, list, writer->runner->declared[global], ink_item_words(program))) return;
  put(writer, global + 1);
  put(writer, INK_LIST);
  for (uint32_t word = 0; word < ink_list_words(program); word++)
    put(writer, word < ink_item_words(program) ? 0 : list.bits[word]);
}

static void put_globals(Writer *writer) {
  const InkRunner *runner = writer->runner;
  for (uint32_t global = 0; global < runner->program->global_count; global++) {
    InkValue value = runner->globals[global];
    if (!keeps(writer, global)) {
      if (value.type == INK_LIST) put_origins(writer, global);
    } else if (!is_same(runner->program, value, runner->declared[global], 0)) {
      put(writer, global + 1);
      put_value(writer, value);
    }
  }
  put(writer, 0);
}

static void put_counters(Writer *writer) {
  const InkProgram *program = writer->runner->program;
  for (uint32_t counter = ink_next_counter(writer->runner, 0); counter != INK_NONE;
       counter = ink_next_counter(writer->runner, counter + 1)) {
    if (!keeps(writer, ink_counter_slot(program, counter))) continue;
    InkCounter rule = program->counters[counter];
    uint32_t count = writer->runner->counters[counter];
    if (writer->live && count > rule.cap) count = rule.cap + (count - rule.cap) % rule.period;
    if (count == 0) continue;
    put(writer, counter + 1);
    put(writer, count);
  }
  put(writer, 0);
}

size_t ink_save(InkRunner *runner, const uint64_t *live, uint8_t *bytes) {
  Writer writer = {runner, live, bytes, 0};
  bool is_steered = runner->visits_left != 0 || runner->named_ending != 0;
  put(&writer, 4 * runner->halt + 2 * is_steered + runner->is_seeded);
  if (is_steered) {
    put(&writer, runner->visits_left);
    put(&writer, runner->named_ending);
  }
  if (runner->is_seeded) {
    put(&writer, runner->seed);
    put(&writer, runner->last_random);
  }
  put_offers(&writer);
  if (runner->halt != INK_AT_CHOICE) put_turn(&writer);
  put(&writer, runner->value_count);
  for (uint32_t at = 0; at < runner->value_count; at++) put_value(&writer, runner->values[at]);
  put_globals(&writer);
  put_counters(&writer);
  return writer.size <= INK_STATE_BYTES ? writer.size : 0;
}

void ink_restore(InkRunner *runner, const uint8_t *bytes) {
  Reader reader = {runner, bytes};
  ink_reset(runner);
  uint64_t head = get(&reader);
  runner->is_seeded = head % 2;
  if (head / 2 % 2 == 1) {
    runner->visits_left = get(&reader);
    runner->named_ending = get(&reader);
  }
  if (runner->is_seeded) {
    runner->seed = (int64_t)get(&reader);
    runner->last_random = (int64_t)get(&reader);
  }
  get_offers(&reader);
  if (head / 4 != INK_AT_CHOICE) get_turn(&reader);
  runner->value_count = get(&reader);
  for (uint32_t at = 0; at < runner->value_count; at++) runner->values[at] = get_value(&reader);
  for (uint32_t global = get(&reader); global-- > 0; global = get(&reader))
    runner->globals[global] = get_value(&reader);
  for (uint32_t counter = get(&reader); counter-- > 0; counter = get(&reader))
    ink_set_counter(runner, counter, get(&reader));
  if (runner->halt == INK_RUNNING) runner->halt = head / 4;
}
