/* A compiled ink story, flattened: one array of instructions in which every path and name has
 * become a number. lua/sandbox/kernels/story/ink/flatten.lua makes it; nothing here changes during
 * a play.
 *
 * ink's JSON is a tree of containers. What is left of the tree serves to count visits: a divert
 * enters those of its target's ancestors that do not also hold the divert. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kernel/story/ink/operations.h"

#define INK_NONE UINT32_MAX

typedef struct {
  uint32_t op, a, b;
  uint32_t container; /* the innermost one around it */
} InkInstruction;

typedef enum {
  INK_VOID,
  INK_BOOL,
  INK_INT,
  INK_FLOAT,
  INK_STRING,
  INK_LIST,
  INK_TARGET,
  INK_GLOBAL_REFERENCE,
  INK_TEMP_REFERENCE,
} InkType;

/* What a value points to never changes, and belongs to the program or to the runner's heap. */
typedef struct {
  uint32_t type;
  uint32_t id; /* a string's length, a target's place, a reference's variable; see number.c */
  union {
    double number;        /* for a reference to a temporary, its frame's depth */
    const char *chars;    /* with no closing zero */
    const uint64_t *bits; /* see list.h */
  };
} InkValue;

/* Numbered so that a container comes just before all that it holds. */
typedef struct {
  uint32_t parent, last_inside;
  uint32_t visits, age; /* counters, or INK_NONE where nothing reads them */
  uint32_t mark;        /* of entering it, or INK_NONE */
  uint32_t error, hang; /* the marks of an error, and of meeting a limit, in its knot or stitch */
  uint32_t ending;      /* the outcome of a play that enters it, or 0 if that goes on */
  uint32_t name;        /* a string constant: its knot and stitch, for messages */
  uint32_t is_first;    /* whether its parent starts with it */
  uint32_t counts_start_only;
} InkContainer;

/* Where a divert leads. */
typedef struct {
  uint32_t address;
  uint32_t container; /* the innermost one that the divert itself may enter, or INK_NONE */
  uint32_t is_at_start;
  uint32_t subject; /* the container that the path names, or INK_NONE */
  uint32_t name;    /* a string constant: the path */
} InkPlace;

enum {
  INK_HAS_CONDITION = 1,
  INK_HAS_START_TEXT = 2,
  INK_HAS_OWN_TEXT = 4,
  INK_IS_FALLBACK = 8,
};

typedef struct {
  uint32_t place, flags;
  uint32_t once;        /* the counter that hides it once it is not 0, or INK_NONE */
  uint32_t open, taken; /* marks */
} InkChoice;

/* Counts from `cap` up differ to the story only by their remainder on division by `period`. */
typedef struct {
  uint32_t cap, period;
} InkCounter;

/* A counter that holds one more than the turns since something happened, or 0 if it never did. */
typedef struct {
  uint32_t counter, start;
} InkAge;

typedef struct {
  uint32_t size;
  uint32_t dealt; /* the first of the counters that hold a bit for each line dealt in this round */
  uint32_t salt;  /* its share in the order that it has after SEED_RANDOM */
} InkShuffle;

/* List items are sorted by value, then by their list's name: the order in which they print. */
typedef struct {
  uint32_t origin; /* the LIST that declares it */
  uint32_t name;   /* a string constant */
  int32_t value;
} InkItem;

typedef struct {
  uint32_t variable; /* or INK_NONE */
} InkGlobal;

/* A global that starts as a number or a truth value. */
typedef struct {
  uint32_t global;
  uint32_t knob; /* of its starting value, or INK_NONE if the program sets it first */
} InkVariable;

typedef struct {
  const InkInstruction *code;
  const InkValue *constants;
  const InkContainer *containers;
  const InkPlace *places;
  const InkChoice *choices;
  const InkCounter *counters;
  const InkAge *ages;
  const InkShuffle *shuffles;
  const InkItem *items;
  const InkGlobal *globals;
  const InkVariable *variables;
  uint32_t code_count, constant_count, container_count, place_count, choice_count, counter_count;
  uint32_t age_count, shuffle_count, item_count, global_count, variable_count;
  uint32_t origin_count, temp_count, knob_count, mark_count;
  uint32_t declarations; /* the place that gives the globals their starting values, or INK_NONE */
  uint32_t start;        /* a place */
  bool is_csharp;        /* whether it follows inkle's C# runtime, and not inkjs */

  /* A story that the game starts knot by knot goes on, wherever it would end, to the place
   * `entries`, as many times as the knob `visits` says. */
  bool has_entries;
  uint32_t entries, visits;
} InkProgram;

const char *ink_operation_name(InkOp op);

/* NULL if every number in the program is in range, so that it is safe to run; or else which of its
 * tables is at fault. List constants must be ink_list_words long. */
const char *ink_program_flaw(const InkProgram *program);

static inline uint32_t ink_shuffle_counters(const InkShuffle *shuffle) {
  return shuffle->size / 32 + 1;
}
