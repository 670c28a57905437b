/* Programs of random instructions: whatever passes the check must be safe to run, and a state that
 * has been saved and restored must carry on as the original does. */
#include <check.h>

#include "kernel/story/ink/machine.h"
#include "kernel/story/ink/seeded.h"

enum { LENGTH = 48, COUNT = 4, PROGRAMS = 20000, OPENING = 8, STOPS = 12 };

typedef struct {
  InkInstruction code[LENGTH];
  InkPlace places[LENGTH];
  InkChoice choices[COUNT];
  InkProgram program;
} Sample;

static const uint64_t LIST[] = {5, 1};
static const InkValue CONSTANTS[] = {
    {.type = INK_STRING, .id = 3, .chars = "a \n"},
    {.type = INK_INT, .number = 1},
    {.type = INK_INT, .number = 3},
    {.type = INK_FLOAT, .number = -2.5},
    {.type = INK_LIST, .bits = LIST},
    {.type = INK_TARGET, .id = LENGTH - 2},
    {.type = INK_VOID},
};
static const InkContainer CONTAINER = {.parent = INK_NONE, .age = 1, .mark = INK_NONE};
static const InkCounter COUNTERS[COUNT] = {
    {INK_NONE, 1}, {INK_NONE, 1}, {INK_NONE, 1}, {INK_NONE, 1}};
static const InkAge AGE = {.counter = 1};
static const InkShuffle SHUFFLE = {.size = 3, .dealt = 3};
static const InkItem ITEMS[] = {{.value = 1}, {.value = 2}, {.value = 3}};
static const InkGlobal GLOBALS[COUNT] = {{INK_NONE}, {INK_NONE}, {INK_NONE}, {INK_NONE}};

/* A program opens with some numbers, and its diverts lead forward: else most would soon fault or
 * loop. */
static InkInstruction random_instruction(Rng *rng, uint32_t address) {
  static const InkOp common[] = {INK_PUSH, INK_PUSH, INK_PUSH, INK_CHOICE, INK_COUNTER};
  if (address < OPENING) return (InkInstruction){.op = INK_PUSH, .a = 1 + address % 2};
  bool is_common = rng_chance(rng, 0.5);
  InkInstruction it = {.op = is_common ? common[rng_below(rng, 5)]
                                       : rng_below(rng, INK_OPERATION_COUNT)};
  if (it.op == INK_PUSH) it.a = rng_below(rng, sizeof CONSTANTS / sizeof *CONSTANTS);
  if (it.op >= INK_BEGIN && it.op <= INK_THREAD) it.a = rng_int(rng, address + 1, LENGTH - 1);
  if (it.op == INK_CHOICE || (it.op >= INK_GET_GLOBAL && it.op <= INK_COUNTER))
    it.a = rng_below(rng, COUNT);
  return it;
}

static void make_sample(Sample *sample, Rng *rng) {
  for (uint32_t at = 0; at < LENGTH; at++) {
    sample->code[at] =
        at + 1 < LENGTH ? random_instruction(rng, at) : (InkInstruction){.op = INK_RUN_OUT};
    sample->places[at] = (InkPlace){.address = at};
  }
  for (uint32_t at = 0; at < COUNT; at++)
    sample->choices[at] = (InkChoice){.place = rng_below(rng, LENGTH), .once = INK_NONE};
  sample->program = (InkProgram){
      .code = sample->code,
      .code_count = LENGTH,
      .constants = CONSTANTS,
      .constant_count = sizeof CONSTANTS / sizeof *CONSTANTS,
      .containers = &CONTAINER,
      .container_count = 1,
      .places = sample->places,
      .place_count = LENGTH,
      .choices = sample->choices,
      .choice_count = COUNT,
      .counters = COUNTERS,
      .counter_count = COUNT,
      .ages = &AGE,
      .age_count = 1,
      .shuffles = &SHUFFLE,
      .shuffle_count = 1,
      .items = ITEMS,
      .item_count = 3,
      .origin_count = 1,
      .globals = GLOBALS,
      .global_count = COUNT,
      .temp_count = COUNT,
      .knob_count = 1,
      .mark_count = 1,
      .declarations = INK_NONE,
  };
}

/* Plays two machines in step, of which one forgets its dead state at every stop. */
static int play_pair(InkMachine *plain, InkMachine *forgetful, Rng *rng) {
  bool unwanted = false;
  StoryLog log = {.marks = &unwanted};
  Batch batch = {0};
  ink_rules.tune(plain, &(double){2}, &batch);
  ink_rules.tune(forgetful, plain->runner.knobs, &batch);
  ink_release_liveness(&forgetful->liveness);
  ck_assert_uint_lt(ink_rules.focus(forgetful, NULL, SIZE_MAX), SIZE_MAX);
  StoryStop stop = ink_rules.start(plain, &log), other = ink_rules.start(forgetful, &log);
  for (int stops = 0;; stops++) {
    ck_assert(stop.kind == other.kind && stop.count == other.count &&
              stop.outcome == other.outcome);
    if (stop.kind >= STORY_END || stops == STOPS) return stops;
    uint32_t option = rng_below(rng, stop.count);
    ck_assert_uint_eq(ink_rules.restore(forgetful, ink_rules.save(forgetful)).count, stop.count);
    stop = ink_rules.take(plain, option, &log);
    other = ink_rules.take(forgetful, option, &log);
  }
}

START_TEST(dead_state_makes_no_difference) {
  Rng rng = rng_stream(1, 1);
  Sample sample;
  make_sample(&sample, &rng);
  InkMachine *plain = ink_create_machine(&sample.program);
  InkMachine *forgetful = ink_create_machine(&sample.program);
  int stops = 0;
  for (int round = 0; round < PROGRAMS; round++, make_sample(&sample, &rng)) {
    ck_assert_ptr_null(ink_program_flaw(&sample.program));
    stops += play_pair(plain, forgetful, &rng);
  }
  ck_assert_int_gt(stops, PROGRAMS / 10);
  ink_rules.release(plain);
  ink_rules.release(forgetful);
}
END_TEST

START_TEST(numbers_out_of_range_are_flaws) {
  Rng rng = rng_stream(1, 2);
  Sample sample;
  make_sample(&sample, &rng);
  sample.places[3].address = LENGTH;
  ck_assert_str_eq(ink_program_flaw(&sample.program), "places");
  sample.code[0] = (InkInstruction){.op = INK_GET_GLOBAL, .a = COUNT};
  ck_assert_str_eq(ink_program_flaw(&sample.program), "code");

  make_sample(&sample, &rng);
  sample.code[LENGTH - 1].op = INK_POP; /* the runner would walk off the end */
  ck_assert_str_eq(ink_program_flaw(&sample.program), "code");
}
END_TEST

/* The first numbers of `new System.Random(seed)`, as every .NET gives them. */
START_TEST(seeded_chance_follows_system_random) {
  static const int64_t KNOWN[][3] = {
      {0, 1559595546, 1755192844}, {1, 534011718, 237820880}, {42, 1434747710, 302596119}};
  for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++) {
    InkGenerator generator;
    ink_start_generator(&generator, true, KNOWN[i][0]);
    ck_assert_int_eq(ink_generate(&generator), KNOWN[i][1]);
    ck_assert_int_eq(ink_generate(&generator), KNOWN[i][2]);
  }
}
END_TEST

void ink_tests(TCase *tests) {
  tcase_add_test(tests, seeded_chance_follows_system_random);
  tcase_add_test(tests, dead_state_makes_no_difference);
  tcase_add_test(tests, numbers_out_of_range_are_flaws);
}
