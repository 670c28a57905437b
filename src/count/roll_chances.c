/* The chance of each total of a roll. Dice that are all kept are added one by one. Where only some
 * are, the faces are dealt out from the best to the worst until enough dice have one. */
#include <string.h>

#include "base/memory.h"
#include "count/hands.h"
#include "count/roll.h"

#define RAREST_EXPLOSION 1e-20
#define MOST_STEPS 1e9
#define MOST_CELLS 4e6

/* How many results one die has, counting those that explosions skip. */
static size_t face_count(const Dice *dice) {
  size_t rounds = 1;
  double reached = 1.0 / dice->sides;
  for (; dice->explodes && reached >= RAREST_EXPLOSION; rounds++) reached /= dice->sides;
  return rounds * (size_t)dice->sides;
}

/* chances[i] is that of i + 1. The last round does not explode, so they add up to 1. */
static void fill_faces(const Dice *dice, double *chances, size_t faces) {
  double chance = 1.0 / dice->sides;
  for (size_t i = 0; i < faces; i++) {
    bool explodes = (i + 1) % (size_t)dice->sides == 0 && i + 1 < faces;
    chances[i] = explodes ? 0 : chance;
    if (explodes) chance /= dice->sides;
  }
}

static void reverse(double *values, size_t count) {
  for (size_t low = 0, high = count - 1; low < high; low++, high--) {
    double kept = values[low];
    values[low] = values[high];
    values[high] = kept;
  }
}

/* Adds an independent part to a sum, in place, and returns the sum's new length. */
static size_t convolve(double *sum, size_t length, const double *part, size_t part_length) {
  memset(sum + length, 0, (part_length - 1) * sizeof *sum);
  for (size_t i = length; i-- > 0;) {
    double chance = sum[i];
    sum[i] = 0;
    for (size_t j = 0; chance > 0 && j < part_length; j++) sum[i + j] += chance * part[j];
  }
  return length + part_length - 1;
}

static void add_scaled(double *to, const double *from, size_t count, double scale) {
  for (size_t i = 0; i < count; i++) to[i] += from[i] * scale;
}

/* The sum of the lowest `kept` dice, with faces counted from 0. Row n of `open` holds the chance of
 * each sum when just n dice show a face that has been dealt. */
static bool keep_lowest(const Dice *dice, const double *die, size_t faces, double *sums) {
  size_t count = (size_t)dice->count, kept = (size_t)dice->kept, width = kept * (faces - 1) + 1;
  double *open = memory_zeroed(kept * width + faces + count + 1, sizeof *open);
  if (!open) return false;
  double *above = open + kept * width, *showing = above + faces;
  for (size_t face = faces - 1; face > 0; face--) above[face - 1] = above[face] + die[face];
  memset(sums, 0, width * sizeof *sums);
  open[0] = 1;
  for (size_t face = 0; face < faces; face++) {
    for (size_t dealt = kept; die[face] > 0 && dealt-- > 0;) {
      double *row = open + dealt * width, enough = 0;
      size_t used = dealt * face + 1, wanted = kept - dealt;
      hands_binomial(showing, count - dealt, die[face], above[face]);
      for (size_t more = count - dealt; more >= wanted; more--) enough += showing[more];
      add_scaled(sums + wanted * face, row, used, enough);
      for (size_t more = 1; more < wanted; more++)
        add_scaled(row + more * (width + face), row, used, showing[more]);
      for (size_t i = 0; i < used; i++) row[i] *= showing[0];
    }
  }
  memory_free(open);
  return true;
}

/* Adds one term to the sum. The highest dice are the lowest of a die that is turned around. */
static bool add_dice(const Dice *dice, double *sum, size_t *length) {
  if (dice->kept == 0) return true;
  bool keeps_all = dice->kept == dice->count, is_turned = !keeps_all && !dice->keeps_lowest;
  size_t faces = face_count(dice), width = keeps_all ? faces : (size_t)dice->kept * (faces - 1) + 1;
  double *die = memory_take((faces + width) * sizeof *die);
  if (!die) return false;
  double *part = keeps_all ? die : die + faces;
  fill_faces(dice, die, faces);
  if (is_turned) reverse(die, faces);
  bool is_done = keeps_all || keep_lowest(dice, die, faces, part);
  if (is_done && is_turned != dice->subtracts) reverse(part, width);
  for (int32_t i = 0; is_done && i < (keeps_all ? dice->count : 1); i++)
    *length = convolve(sum, *length, part, width);
  memory_free(die);
  return is_done;
}

bool roll_totals(const Roll *roll, Totals *totals) {
  double length = 1, steps = 0, cells = 0;
  totals->lowest = roll->bonus;
  for (const Dice *dice = roll->terms; dice < roll->terms + roll->term_count; dice++) {
    double faces = (double)face_count(dice), kept = dice->kept, width = kept * (faces - 1);
    if (dice->kept == dice->count) {
      steps += kept * faces * (length + (width - faces + 1) / 2);
    } else {
      steps += faces * kept * (4.0 * dice->count + kept * width / 12) + length * width;
      cells += kept * width;
    }
    length += width;
    totals->lowest += dice->subtracts ? -(int64_t)(kept * faces) : dice->kept;
  }
  if (steps > MOST_STEPS || length + cells > MOST_CELLS) return false;
  totals->count = (size_t)length;
  return true;
}

bool roll_chances(const Roll *roll, double *chances) {
  size_t length = 1;
  chances[0] = 1;
  for (size_t i = 0; i < roll->term_count; i++)
    if (!add_dice(&roll->terms[i], chances, &length)) return false;
  return true;
}
