#include "kernel/story/ink/liveness.h"

#include <string.h>

#include "base/memory.h"
#include "base/pool.h"

/* Instructions times words of slots: some seconds' work. */
static const uint64_t MOST_WORK = 1000000000;

/* The analysis takes one word of slots at a time, so it needs only a word for each instruction. */
typedef struct {
  const InkProgram *program;
  uint32_t word;
  uint32_t *first_source,
      *next_source; /* lists of incoming edges: 2 * address + which of its two */
  uint64_t *live;
  uint32_t *queue;
  bool *is_queued;
} Analysis;

/* The other address that an instruction leads to, besides the next; or INK_NONE. */
static uint32_t branch_of(const InkProgram *program, InkInstruction it) {
  switch (it.op) {
  case INK_SKIP:
  case INK_THREAD:
    return it.a;
  case INK_DONE:
  case INK_END:
    return program->has_entries ? program->places[program->entries].address : INK_NONE;
  case INK_BEGIN:
  case INK_JUMP:
  case INK_JUMP_IF:
  case INK_CALL:
  case INK_TUNNEL:
    return it.a != INK_NONE ? program->places[it.a].address : INK_NONE;
  case INK_CHOICE:
    return program->places[program->choices[it.a].place].address;
  case INK_PUSH:
    if (program->constants[it.a].type != INK_TARGET) return INK_NONE;
    return program->places[program->constants[it.a].id].address;
  default:
    return INK_NONE;
  }
}

static bool leads_on(InkOp op) {
  return op != INK_SKIP && op != INK_BEGIN && op != INK_JUMP && op != INK_RETURN &&
         op != INK_TUNNEL_RETURN && op != INK_DONE && op != INK_END && op != INK_RUN_OUT;
}

static uint32_t number_rows(const InkProgram *program, uint32_t *row_of) {
  for (uint32_t at = 0; at < program->code_count; at++) {
    InkInstruction it = program->code[at];
    uint32_t branch = branch_of(program, it);
    bool is_kept = it.op == INK_THREAD || it.op == INK_CHOICE || it.op == INK_PUSH;
    if (is_kept && branch != INK_NONE) row_of[branch] = true;
    if (it.op == INK_CALL || it.op == INK_TUNNEL) row_of[at + 1] = true;
    if (it.op == INK_EXTERNAL || (it.op >= INK_PICK && it.op <= INK_LIST_RANDOM)) row_of[at] = true;
  }
  uint32_t count = 0;
  for (uint32_t at = 0; at < program->code_count; at++)
    row_of[at] = row_of[at] ? count++ : INK_NONE;
  return count;
}

static void link_sources(const Analysis *analysis) {
  const InkProgram *program = analysis->program;
  memset(analysis->first_source, 0xff, program->code_count * sizeof(uint32_t));
  for (uint32_t edge = 0; edge < 2 * program->code_count; edge++) {
    InkInstruction it = program->code[edge / 2];
    uint32_t next = leads_on(it.op) ? edge / 2 + 1 : INK_NONE;
    uint32_t target = edge % 2 == 0 ? next : branch_of(program, it);
    if (target == INK_NONE) continue;
    analysis->next_source[edge] = analysis->first_source[target];
    analysis->first_source[target] = edge;
  }
}

static uint64_t bit(const Analysis *analysis, uint32_t slot) {
  return slot / 64 == analysis->word ? (uint64_t)1 << slot % 64 : 0;
}

static uint64_t counter_bits(const Analysis *analysis, uint32_t first, uint32_t count) {
  uint64_t bits = 0;
  for (uint32_t i = 0; first != INK_NONE && i < count; i++)
    bits |= bit(analysis, ink_counter_slot(analysis->program, first + i));
  return bits;
}

/* The counters that READ_COUNT or TURNS_SINCE may read through a variable. */
static uint64_t target_counters(const Analysis *analysis, InkOp op) {
  const InkProgram *program = analysis->program;
  uint64_t bits = 0;
  for (uint32_t id = 0; id < program->constant_count; id++) {
    if (program->constants[id].type != INK_TARGET) continue;
    uint32_t subject = program->places[program->constants[id].id].subject;
    if (subject == INK_NONE) continue;
    const InkContainer *container = &program->containers[subject];
    bits |= counter_bits(analysis, op == INK_READ_COUNT ? container->visits : container->age, 1);
  }
  return bits;
}

static uint64_t reads(const Analysis *analysis, InkInstruction it) {
  const InkProgram *program = analysis->program;
  switch (it.op) {
  case INK_GET_GLOBAL:
    return it.b ? 0 : bit(analysis, it.a);
  case INK_REFER_GLOBAL:
    return bit(analysis, it.a);
  case INK_GET_TEMP:
  case INK_SET_TEMP: /* it may hold a reference */
  case INK_REFER_TEMP:
    return bit(analysis, ink_temp_slot(program, it.a));
  case INK_COUNTER:
    return counter_bits(analysis, it.a, 1);
  case INK_CHOICE:
    return counter_bits(analysis, program->choices[it.a].once, 1);
  case INK_SHUFFLE:
    return counter_bits(analysis, program->shuffles[it.a].dealt,
                        ink_shuffle_counters(&program->shuffles[it.a]));
  default:
    return 0;
  }
}

static uint64_t overwrites(const Analysis *analysis, InkInstruction it) {
  if (it.op == INK_NEW_TEMP) return bit(analysis, ink_temp_slot(analysis->program, it.a));
  return it.op == INK_SET_GLOBAL && !it.b ? bit(analysis, it.a) : 0;
}

static void solve_word(const Analysis *analysis) {
  const InkProgram *program = analysis->program;
  uint64_t visits = target_counters(analysis, INK_READ_COUNT);
  uint64_t ages = target_counters(analysis, INK_TURNS_SINCE);
  uint32_t count = 0;
  for (uint32_t at = 0; at < program->code_count; at++) {
    InkInstruction it = program->code[at];
    analysis->live[at] = it.op == INK_READ_COUNT    ? visits
                         : it.op == INK_TURNS_SINCE ? ages
                                                    : reads(analysis, it);
    analysis->is_queued[at] = analysis->live[at] != 0;
    if (analysis->is_queued[at]) analysis->queue[count++] = at;
  }
  while (count > 0) {
    uint32_t at = analysis->queue[--count];
    analysis->is_queued[at] = false;
    for (uint32_t edge = analysis->first_source[at]; edge != INK_NONE;
         edge = analysis->next_source[edge]) {
      uint32_t source = edge / 2;
      uint64_t passed = analysis->live[at] & ~overwrites(analysis, program->code[source]);
      if ((passed & ~analysis->live[source]) == 0) continue;
      analysis->live[source] |= passed;
      if (!analysis->is_queued[source]) analysis->queue[count++] = source;
      analysis->is_queued[source] = true;
    }
  }
}

static bool fill_rows(InkLiveness *liveness, const InkProgram *program) {
  size_t count = program->code_count;
  Analysis analysis = {
      .program = program,
      .first_source = memory_zeroed(count, sizeof(uint32_t)),
      .next_source = memory_zeroed(2 * count, sizeof(uint32_t)),
      .live = memory_zeroed(count, sizeof(uint64_t)),
      .queue = memory_zeroed(count, sizeof(uint32_t)),
      .is_queued = memory_zeroed(count, sizeof(bool)),
  };
  bool has_memory = liveness->rows && analysis.first_source && analysis.next_source &&
                    analysis.live && analysis.queue && analysis.is_queued;
  if (has_memory) link_sources(&analysis);
  for (; has_memory && analysis.word < liveness->words; analysis.word++) {
    solve_word(&analysis);
    for (size_t at = 0; at < count; at++)
      if (liveness->row_of[at] != INK_NONE)
        liveness->rows[(size_t)liveness->row_of[at] * liveness->words + analysis.word] =
            analysis.live[at];
  }
  memory_free(analysis.first_source);
  memory_free(analysis.next_source);
  memory_free(analysis.live);
  memory_free(analysis.queue);
  memory_free(analysis.is_queued);
  return has_memory;
}

size_t ink_find_liveness(InkLiveness *liveness, const InkProgram *program, size_t budget) {
  if (liveness->rows) return liveness->bytes;
  liveness->words = ink_slot_words(program);
  if ((uint64_t)liveness->words * program->code_count > MOST_WORK) return SIZE_MAX;
  liveness->row_of = memory_zeroed(program->code_count, sizeof(uint32_t));
  if (!liveness->row_of) return SIZE_MAX;
  size_t words = (size_t)number_rows(program, liveness->row_of) * liveness->words + 1;
  size_t bytes = budget_bytes(2 * (uint64_t)words + program->code_count, sizeof(uint32_t));
  if (bytes <= budget) {
    liveness->rows = memory_zeroed(words, sizeof(uint64_t));
    liveness->bytes = bytes;
    if (fill_rows(liveness, program)) return bytes;
  }
  ink_release_liveness(liveness);
  return bytes <= budget ? SIZE_MAX : bytes;
}

void ink_release_liveness(InkLiveness *liveness) {
  memory_free(liveness->row_of);
  memory_free(liveness->rows);
  *liveness = (InkLiveness){0};
}
