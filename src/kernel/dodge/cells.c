#include "kernel/dodge/cells.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/memory.h"
#include "base/vectorised.h"

enum { BITS = 64, VECTOR_WORDS = 4 };
#define ALL UINT64_MAX

/* A few rows of a strip, at any address. */
typedef uint64_t Vector
    __attribute__((vector_size(VECTOR_WORDS * sizeof(uint64_t)), aligned(8), may_alias));

/* The words of a set. Those that round it up to whole vectors stay 0. */
static size_t size_of(const Cells *cells) {
  return ((size_t)cells->strips * cells->rows + VECTOR_WORDS - 1) / VECTOR_WORDS * VECTOR_WORDS;
}

static uint64_t *strip_of(const Cells *cells, int64_t strip) {
  return cells->words + strip * cells->rows;
}

/* The bits of a strip that lie in columns `first` to `last`. */
static uint64_t mask_of(int64_t strip, int64_t first, int64_t last) {
  int64_t low = greater(first - strip * BITS, 0), high = lesser(last - strip * BITS, BITS - 1);
  return low > high ? 0 : (ALL << low) & (ALL >> (BITS - 1 - high));
}

bool cells_create(Cells *sets, size_t count, const Grid *grid) {
  Cells shape = {grid->columns, grid->rows, (grid->columns + BITS - 1) / BITS, NULL};
  uint64_t *words = memory_zeroed(count * size_of(&shape), sizeof *words);
  for (size_t i = 0; i < count; i++) {
    sets[i] = shape;
    sets[i].words = words ? words + i * size_of(&shape) : NULL;
  }
  return words != NULL;
}

void cells_free(Cells *sets) {
  memory_free(sets->words);
  sets->words = NULL;
}

void cells_clear(Cells *cells) {
  memset(cells->words, 0, size_of(cells) * sizeof(uint64_t));
}

void cells_copy(Cells *cells, const Cells *other) {
  memcpy(cells->words, other->words, size_of(cells) * sizeof(uint64_t));
}

void cells_invert(Cells *cells) {
  for (int strip = 0, rows = cells->rows; strip < cells->strips; strip++) {
    uint64_t *words = strip_of(cells, strip), mask = mask_of(strip, 0, cells->columns - 1);
    for (int row = 0; row < rows; row++) words[row] ^= mask;
  }
}

VECTORISED(cells_add, (Cells * cells, const Cells *other), (cells, other)) {
  Vector *to = (Vector *)cells->words, *from = (Vector *)other->words;
  for (size_t i = 0, count = size_of(cells) / VECTOR_WORDS; i < count; i++) to[i] |= from[i];
}

VECTORISED(cells_remove, (Cells * cells, const Cells *other), (cells, other)) {
  Vector *to = (Vector *)cells->words, *from = (Vector *)other->words;
  for (size_t i = 0, count = size_of(cells) / VECTOR_WORDS; i < count; i++) to[i] &= ~from[i];
}

VECTORISED(cells_keep, (Cells * cells, const Cells *other), (cells, other)) {
  Vector *to = (Vector *)cells->words, *from = (Vector *)other->words;
  for (size_t i = 0, count = size_of(cells) / VECTOR_WORDS; i < count; i++) to[i] &= from[i];
}

void cells_add_row(Cells *cells, int row, int first, int last) {
  for (int strip = first / BITS; strip <= last / BITS; strip++)
    strip_of(cells, strip)[row] |= mask_of(strip, first, last);
}

/* A strip of the result straddles two of the source. One that does not exist is masked away. */
VECTORISED(cells_add_shifted, (Cells * cells, const Cells *other, int dx, int dy),
           (cells, other, dx, dy)) {
  int64_t count = cells->rows - abs(dy), last = cells->strips - 1, skip = floor_divide(-dx, BITS);
  int down = (int)(-dx - skip * BITS), up = (BITS - down) % BITS;
  for (int64_t strip = 0; strip <= last && count > 0; strip++) {
    int64_t source = strip + skip;
    uint64_t inside = mask_of(strip, 0, cells->columns - 1);
    uint64_t low_mask = source >= 0 && source <= last ? inside : 0;
    uint64_t high_mask = source >= -1 && source < last && down != 0 ? inside : 0;
    if ((low_mask | high_mask) == 0) continue;
    uint64_t *to = strip_of(cells, strip) + greater(dy, 0);
    const uint64_t *low = strip_of(other, clamp(source, 0, last)) + greater(-dy, 0);
    const uint64_t *high = strip_of(other, clamp(source + 1, 0, last)) + greater(-dy, 0);
    int64_t i = 0;
    for (; i + VECTOR_WORDS <= count; i += VECTOR_WORDS)
      *(Vector *)(to + i) |= (*(const Vector *)(low + i) >> down & low_mask) |
                             (*(const Vector *)(high + i) << up & high_mask);
    for (; i < count; i++) to[i] |= (low[i] >> down & low_mask) | (high[i] << up & high_mask);
  }
}

static void pile_on_side(Cells *cells, const Cells *other, int dx) {
  int last = cells->columns - 1, edge = dx > 0 ? last : 0;
  uint64_t *pile = strip_of(cells, edge / BITS);
  for (int strip = 0, rows = cells->rows; strip < cells->strips; strip++) {
    uint64_t leaving = dx > 0 ? mask_of(strip, last - dx + 1, last) : mask_of(strip, 0, -dx - 1);
    const uint64_t *words = strip_of(other, strip);
    for (int row = 0; leaving != 0 && row < rows; row++)
      pile[row] |= (uint64_t)((words[row] & leaving) != 0) << edge % BITS;
  }
}

static void pile_on_end(Cells *cells, const Cells *other, int dy) {
  int64_t count = lesser(abs(dy), cells->rows), first = dy > 0 ? cells->rows - count : 0;
  for (int strip = 0; strip < cells->strips; strip++) {
    uint64_t pile = 0;
    for (int64_t row = first; row < first + count; row++) pile |= strip_of(other, strip)[row];
    strip_of(cells, strip)[dy > 0 ? cells->rows - 1 : 0] |= pile;
  }
}

void cells_add_slid(Cells *cells, const Cells *other, Cell by, Cells *scratch) {
  cells_clear(scratch);
  cells_add_shifted(scratch, other, by.x, 0);
  pile_on_side(scratch, other, by.x);
  cells_add_shifted(cells, scratch, 0, by.y);
  pile_on_end(cells, scratch, by.y);
}

bool cells_are_empty(const Cells *cells) {
  for (size_t i = 0, size = size_of(cells); i < size; i++)
    if (cells->words[i] != 0) return false;
  return true;
}

static VECTORISED(count_words, (const Cells *cells, size_t *total), (cells, total)) {
  size_t count = 0;
  for (size_t i = 0, size = size_of(cells); i < size; i++)
    count += (size_t)__builtin_popcountll(cells->words[i]);
  *total = count;
}

size_t cells_count(const Cells *cells) {
  size_t count = 0;
  count_words(cells, &count);
  return count;
}

bool cells_cover(const Cells *cells, const Cells *other) {
  for (int strip = 0; strip < cells->strips; strip++) {
    const uint64_t *a = strip_of(cells, strip), *b = strip_of(other, strip);
    uint64_t inside = mask_of(strip, 0, cells->columns - 1);
    for (int row = 0; row < cells->rows; row++)
      if ((a[row] | b[row]) != inside) return false;
  }
  return true;
}

bool cells_next(const Cells *cells, Cell *cell) {
  for (int x = cell->x + 1, y = cell->y; y < cells->rows; x = 0, y++)
    for (; x < cells->columns; x += BITS - x % BITS) {
      uint64_t rest = strip_of(cells, x / BITS)[y] >> x % BITS;
      if (rest == 0) continue;
      *cell = (Cell){x + __builtin_ctzll(rest), y};
      return true;
    }
  return false;
}

Cell cells_middle(const Cells *cells) {
  int64_t count = greater((int64_t)cells_count(cells), 1), least = INT64_MAX;
  Point sum = {0, 0};
  for (Cell cell = CELLS_BEGIN; cells_next(cells, &cell);)
    sum = (Point){sum.x + cell.x, sum.y + cell.y};
  Point mean = {sum.x / count, sum.y / count};
  Cell middle = {0, 0};
  for (Cell cell = CELLS_BEGIN; cells_next(cells, &cell);) {
    int64_t dx = cell.x - mean.x, dy = cell.y - mean.y;
    if (dx * dx + dy * dy >= least) continue;
    least = dx * dx + dy * dy;
    middle = cell;
  }
  return middle;
}

static bool reserve(Archive *archive, size_t more) {
  if (archive->count + more <= archive->capacity) return true;
  size_t capacity = 2 * archive->count + more;
  WordRun *runs = memory_resize(archive->runs, capacity * sizeof *runs);
  if (runs) *archive = (Archive){runs, archive->count, capacity};
  return runs != NULL;
}

bool archive_pack(Archive *archive, const Cells *cells, Packed *packed) {
  uint32_t size = (uint32_t)size_of(cells);
  if (!reserve(archive, size)) return false;
  const uint64_t *words = cells->words;
  WordRun *runs = archive->runs + archive->count;
  size_t count = 0;
  for (uint32_t first = 0, end = 0; first < size; first = end) {
    while (end < size && words[end] == words[first]) end++;
    if (words[first] != 0) runs[count++] = (WordRun){words[first], first, end - first};
  }
  *packed = (Packed){archive->count, count};
  archive->count += count;
  return true;
}

void archive_add_to(const Archive *archive, Packed packed, Cells *cells) {
  for (size_t i = 0; i < packed.run_count; i++) {
    WordRun run = archive->runs[packed.first_run + i];
    uint64_t *words = cells->words + run.first;
    for (size_t j = 0; j < run.count; j++) words[j] |= run.word;
  }
}

bool archive_has(const Archive *archive, Packed packed, const Grid *grid, Cell cell) {
  if (cell.x < 0 || cell.x >= grid->columns || cell.y < 0 || cell.y >= grid->rows) return false;
  uint32_t index = (uint32_t)(cell.x / BITS * grid->rows + cell.y);
  for (size_t low = packed.first_run, high = low + packed.run_count; low < high;) {
    size_t middle = (low + high) / 2;
    WordRun run = archive->runs[middle];
    if (index < run.first)
      high = middle;
    else if (index >= run.first + run.count)
      low = middle + 1;
    else
      return run.word >> cell.x % BITS & 1;
  }
  return false;
}
