/* Flow for cases that each change one level of a long game, without replaying the whole of it.
 *
 * The game is cut into legs. What comes before the changed leg is as at the working point. What
 * comes after depends only on the ability that it starts with. Rounding may keep that ability off
 * the working point's for good, but only a few values are left a while after any change, so the
 * rest of the game is remembered by leg and ability. */

#include "base/memory.h"
#include "kernel/flow/score.h"
#include "kernel/flow/vector.h"

enum { LEG_LEVELS = 64, ABILITIES_A_LEG = 32 };

/* A score, and the runs of unintended levels at its ends, which may join a neighbour's. */
typedef struct {
  FlowScore score;
  double opening_run, closing_run;
} Stretch;

/* Levels from the start of a leg, and the ability that they were entered with. */
typedef struct {
  int64_t ability;
  Stretch stretch; /* of no levels, while nothing is known */
} Passage;

typedef struct {
  const FlowCourse *course;
  FlowPlayer player;
  size_t leg_count;
  Stretch *before; /* by leg: the working point's levels before it */
  Passage *rests;  /* by leg, then by ability modulo ABILITIES_A_LEG: to the end of the game */
  Passage *legs;   /* by leg: that leg alone, in the case at hand */
} Memory;

static const Stretch NO_LEVELS = {.score = {.max_gap = -INFINITY, .min_gap = INFINITY}};

static inline Stretch join(Stretch first, Stretch second) {
  FlowScore a = first.score, b = second.score;
  double bridge = first.closing_run + second.opening_run;
  return (Stretch){
      .score = {.levels = a.levels + b.levels,
                .bored = a.bored + b.bored,
                .anxious = a.anxious + b.anxious,
                .max_gap = lane_max(a.max_gap, b.max_gap),
                .min_gap = lane_min(a.min_gap, b.min_gap),
                .flips = a.flips + b.flips,
                .unintended = a.unintended + b.unintended,
                .longest_run = lane_max(lane_max(a.longest_run, b.longest_run), bridge)},
      .opening_run = a.unintended == a.levels ? bridge : first.opening_run,
      .closing_run = b.unintended == b.levels ? bridge : second.closing_run};
}

static Stretch one_level(const Memory *memory, size_t level, int64_t gap) {
  FlowZone zone = flow_zone(&memory->player, gap);
  double miss = !flow_is_intended(memory->course->intents[level], zone);
  FlowScore score = {.levels = 1,
                     .bored = zone == FLOW_BORED,
                     .anxious = zone == FLOW_ANXIOUS,
                     .max_gap = (double)gap,
                     .min_gap = (double)gap,
                     .flips = zone != memory->course->base[level].zone,
                     .unintended = miss,
                     .longest_run = miss};
  return (Stretch){score, miss, miss};
}

/* Moves `ability` on to the start of the next leg. */
static Stretch play_leg(const Memory *memory, const double *knobs, size_t leg, int64_t *ability) {
  Stretch played = NO_LEVELS;
  size_t first = leg * LEG_LEVELS, end = memory->course->level_count;
  for (size_t level = first; level < first + LEG_LEVELS && level < end; level++) {
    int64_t gap = (int64_t)knobs[FLOW_DIFFICULTY + level] - *ability;
    played = join(played, one_level(memory, level, gap));
    *ability = flow_learn(&memory->player, *ability, gap);
  }
  return played;
}

static Passage *remembered(const Memory *memory, size_t leg, int64_t ability) {
  return &memory->rests[leg * ABILITIES_A_LEG + (uint64_t)ability % ABILITIES_A_LEG];
}

/* Plays on until the rest is known, then goes back over those legs to remember theirs. */
static Stretch play_rest(const Memory *memory, const double *knobs, size_t first, int64_t ability) {
  Stretch rest = NO_LEVELS;
  size_t leg = first;
  for (; leg < memory->leg_count; leg++) {
    const Passage *known = remembered(memory, leg, ability);
    if (known->stretch.score.levels > 0 && known->ability == ability) {
      rest = known->stretch;
      break;
    }
    memory->legs[leg].ability = ability;
    memory->legs[leg].stretch = play_leg(memory, knobs, leg, &ability);
  }
  while (leg-- > first) {
    const Passage *played = &memory->legs[leg];
    rest = join(played->stretch, rest);
    *remembered(memory, leg, played->ability) = (Passage){played->ability, rest};
  }
  return rest;
}

static BatchStatus score_cases(Batch *batch, const Memory *memory, FlowScore *scores) {
  int64_t ability = memory->player.start;
  memory->before[0] = NO_LEVELS;
  for (size_t leg = 0; leg < memory->leg_count; leg++)
    memory->before[leg + 1] =
        join(memory->before[leg], play_leg(memory, batch->point, leg, &ability));

  for (size_t c = 0; c < batch->case_count; c++) {
    if (batch_is_interrupted(batch)) return BATCH_INTERRUPTED;
    const double *knobs = batch_enter_case(batch, c);
    size_t leg = (batch->settings[c].knob - FLOW_DIFFICULTY) / LEG_LEVELS;
    ability = memory->course->base[leg * LEG_LEVELS].ability;
    Stretch so_far = join(memory->before[leg], play_leg(memory, knobs, leg, &ability));
    scores[c] = join(so_far, play_rest(memory, knobs, leg + 1, ability)).score;
  }
  return BATCH_DONE;
}

BatchStatus flow_score_edits(Batch *batch, const FlowCourse *course, FlowScore *scores) {
  size_t legs = (course->level_count + LEG_LEVELS - 1) / LEG_LEVELS;
  Memory memory = {.course = course,
                   .player = flow_player(batch->point),
                   .leg_count = legs,
                   .before = memory_zeroed(legs + 1, sizeof(Stretch)),
                   .rests = memory_zeroed(legs * ABILITIES_A_LEG, sizeof(Passage)),
                   .legs = memory_zeroed(legs, sizeof(Passage))};
  BatchStatus status = memory.before && memory.rests && memory.legs
                           ? score_cases(batch, &memory, scores)
                           : batch_out_of_memory(batch);
  memory_free(memory.before);
  memory_free(memory.rests);
  memory_free(memory.legs);
  return status;
}
