#include "count/roll.h"

#include <stdlib.h>

#define LARGEST_BONUS INT64_C(1000000000000)

typedef struct {
  const char *text;
  size_t length, at;
} Reader;

/* The next character that is not a space, in lower case, or 0 at the end. */
static int peek(Reader *reader) {
  while (reader->at < reader->length && reader->text[reader->at] == ' ') reader->at++;
  int next = reader->at < reader->length ? reader->text[reader->at] : 0;
  return next >= 'A' && next <= 'Z' ? next - 'A' + 'a' : next;
}

static bool accept(Reader *reader, int wanted) {
  if (peek(reader) != wanted) return false;
  reader->at++;
  return true;
}

static bool is_digit(int character) {
  return character >= '0' && character <= '9';
}

/* A number too large for any use stops growing. */
static int64_t read_number(Reader *reader, int64_t absent) {
  if (!is_digit(peek(reader))) return absent;
  int64_t number = 0;
  for (; reader->at < reader->length && is_digit(reader->text[reader->at]); reader->at++)
    if (number <= LARGEST_BONUS) number = number * 10 + (reader->text[reader->at] - '0');
  return number;
}

/* What follows the "d". */
static const char *read_dice(Reader *reader, Dice *dice) {
  int64_t sides = read_number(reader, 0), kept = dice->count;
  if (sides < 1 || sides > ROLL_MOST_SIDES) return "a die of 1 to 1,000,000 sides";
  dice->explodes = accept(reader, '!');
  if (accept(reader, 'k')) {
    dice->keeps_lowest = accept(reader, 'l');
    if (!dice->keeps_lowest && !accept(reader, 'h')) return "kh or kl, as in 4d6kh3";
    kept = read_number(reader, 1);
    if (kept > dice->count) return "to keep no more dice than are rolled";
    dice->explodes = dice->explodes || accept(reader, '!');
  }
  if (dice->explodes && sides == 1) return "a die that explodes to have 2 sides or more";
  dice->sides = (int32_t)sides;
  dice->kept = (int32_t)kept;
  return NULL;
}

static const char *read_term(Reader *reader, Roll *roll, bool subtracts) {
  int64_t number = read_number(reader, -1);
  if (!accept(reader, 'd')) {
    if (number < 0) return "dice or a number, as in 2d6+1";
    roll->bonus += subtracts ? -number : number;
    return llabs(roll->bonus) > LARGEST_BONUS ? "a bonus of at most 1e12" : NULL;
  }
  if (number < 0) number = 1;
  if (number > ROLL_MOST_DICE - (int64_t)roll->dice_count) return "at most 10,000 dice";
  if (roll->term_count == ROLL_MOST_TERMS) return "at most 32 kinds of dice";
  roll->dice_count += (size_t)number;
  Dice *dice = &roll->terms[roll->term_count++];
  *dice = (Dice){.count = (int32_t)number, .subtracts = subtracts};
  return read_dice(reader, dice);
}

/* Signs may repeat, since "1d6+" .. bonus gives "1d6+-2". */
static bool read_signs(Reader *reader) {
  bool subtracts = false;
  while (peek(reader) == '+' || peek(reader) == '-') subtracts ^= reader->text[reader->at++] == '-';
  return subtracts;
}

const char *roll_parse(Roll *roll, const char *text, size_t length) {
  Reader reader = {text, length, 0};
  *roll = (Roll){0};
  do {
    const char *expected = read_term(&reader, roll, read_signs(&reader));
    if (expected) return expected;
  } while (peek(&reader) == '+' || peek(&reader) == '-');
  return reader.at == length
             ? NULL
             : "sums and differences of whole numbers and dice, as in 4d6kh3 + 2d20kl1 - d6! + 2";
}

static int by_highest(const void *a, const void *b) {
  int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
  return (first < second) - (first > second);
}

static void sort_faces(int64_t *faces, size_t count) {
  if (count > 32) {
    qsort(faces, count, sizeof *faces, by_highest);
    return;
  }
  for (size_t i = 1; i < count; i++) {
    int64_t face = faces[i];
    size_t at = i;
    for (; at > 0 && faces[at - 1] < face; at--) faces[at] = faces[at - 1];
    faces[at] = face;
  }
}

void roll_faces(Rng *rng, int64_t sides, int64_t *faces, size_t count) {
  for (size_t i = 0; i < count; i++) faces[i] = rng_int(rng, 1, sides);
  sort_faces(faces, count);
}

static int64_t sample_dice(const Dice *dice, Rng *rng, int64_t *faces) {
  for (int32_t i = 0; i < dice->count; i++) {
    int64_t face = faces[i] = rng_int(rng, 1, dice->sides);
    while (dice->explodes && face == dice->sides) faces[i] += face = rng_int(rng, 1, dice->sides);
  }
  if (dice->kept < dice->count) sort_faces(faces, (size_t)dice->count);
  const int64_t *kept = dice->keeps_lowest ? faces + (dice->count - dice->kept) : faces;
  int64_t total = 0;
  for (int32_t i = 0; i < dice->kept; i++) total += kept[i];
  return dice->subtracts ? -total : total;
}

int64_t roll_sample(const Roll *roll, Rng *rng, int64_t *faces) {
  int64_t total = roll->bonus;
  for (size_t i = 0; i < roll->term_count; i++) total += sample_dice(&roll->terms[i], rng, faces);
  return total;
}
