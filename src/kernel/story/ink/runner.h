/* Plays a flattened ink story from one stop to the next.
 *
 * Every stack has a fixed size and every run a fixed amount of work, so no story can crash or hang
 * it. An operation that goes wrong sets `halt` and yields a harmless value; the run then stops
 * after that instruction. */
#pragma once

#include "kernel/story/ink/bits.h"
#include "kernel/story/log.h"

enum {
  INK_MOST_WORK = 20000000, /* instructions, or their like in copying, between two stops */
  INK_MOST_VALUES = 1 << 16,
  INK_MOST_CELLS = 1 << 16,
  INK_MOST_OFFERS = 10000,
  INK_MOST_OFFERED_CELLS = 1 << 18,
  INK_MOST_PIECES = 1 << 18,
  INK_HEAP_BYTES = 16 << 20,
  INK_MESSAGE_SIZE = 200,
};

typedef enum {
  INK_RUNNING,
  INK_AT_CHOICE,   /* `offers` holds the options */
  INK_AT_CHANCE,   /* among `option_count` equally likely options */
  INK_ENDED,       /* `ending` is the outcome */
  INK_RAN_OUT,     /* of content: a dead end */
  INK_FAULTED,     /* the story did what ink forbids; `message` says what */
  INK_RAN_AWAY,    /* it met one of the limits above; `message` says which */
  INK_HOST_FAILED, /* an EXTERNAL function failed */
} InkHalt;

typedef enum { INK_TEMP_CELL, INK_FUNCTION_CELL, INK_TUNNEL_CELL, INK_THREAD_CELL } InkCellKind;

/* The call stack is one array, so that forking a thread is one copy. A frame's cell is followed by
 * its temporaries, and a thread's cell by its own copy of its parent's frames. */
typedef struct {
  uint32_t kind;
  uint32_t id;    /* a temporary's name, or the address to go back to */
  InkValue value; /* for a function, where its text starts, until it has some; then void */
} InkCell;

/* A choice that has been offered, with the thread that it will continue. */
typedef struct {
  uint32_t choice;
  uint32_t from; /* the container that the story was in just before */
  uint32_t first_cell, cell_count;
  InkValue start_text, own_text;
} InkOffer;

typedef enum {
  INK_WORDS_PIECE,
  INK_BLANK_PIECE,
  INK_NEWLINE_PIECE,
  INK_GLUE_PIECE,
  INK_STRING_PIECE, /* what follows is being gathered into a string */
  INK_TAG_PIECE,
  INK_TAG_END_PIECE,
} InkPieceKind;

typedef struct {
  uint32_t kind;
  InkValue text;
} InkPiece;

typedef struct InkRunner InkRunner;

/* Calls an EXTERNAL function. It may halt the runner, or ask for a draw with ink_draw. */
typedef InkValue InkExternal(InkRunner *runner, uint32_t id, const InkValue *arguments,
                             uint32_t count);

struct InkRunner {
  const InkProgram *program;
  const double *knobs;
  int64_t most_work; /* between two stops */
  StoryLog *log;
  InkExternal *external;
  void *host;   /* for `external` */
  bool renders; /* whether to keep the text since the last choice, in `pieces` and `offers` */

  InkHalt halt;
  uint32_t address;
  uint32_t from; /* the container of the last instruction, or INK_NONE */
  uint32_t ending, option_count;
  uint32_t drawn; /* the option given for the draw that the runner stopped at, or INK_NONE */
  int64_t work_left;
  uint32_t difference;   /* the mark of the runtimes differing on this instruction, or INK_NONE */
  uint32_t visits_left;  /* to the program's entries */
  uint32_t named_ending; /* the outcome that a tag has named, or 0 */

  InkValue *globals, *declared; /* now, and as the story declares them */
  uint32_t *counters;
  uint64_t *touched; /* a bit for each counter that may not be 0: few are, in a large story */
  bool is_seeded;
  int64_t seed, last_random;

  InkValue *values;
  InkCell *cells, *offered_cells;
  InkOffer *offers;
  InkPiece *pieces;
  uint32_t value_count, cell_count, offered_cell_count, offer_count, piece_count;
  uint32_t thread_start; /* the current thread's first cell */
  uint32_t open_strings;

  /* Strings and lists made during a play. The first `declared_bytes` hold those in `declared`. */
  char *heap;
  size_t heap_used, declared_bytes;
  char message[INK_MESSAGE_SIZE];
};

/* Returns false if memory ran out. Either way, ink_close must follow. */
bool ink_open(InkRunner *runner, const InkProgram *program);
void ink_close(InkRunner *runner);

/* Runs the story's declarations, once, before the first ink_reset. False if that went wrong. */
bool ink_declare(InkRunner *runner);

/* Forgets the play: the globals are as declared, and nothing has been visited. */
void ink_reset(InkRunner *runner);

/* Each of these leaves the runner ready for ink_run. */
void ink_begin(InkRunner *runner, uint32_t place);
void ink_choose(InkRunner *runner, uint32_t option); /* at a choice or a draw */

/* Runs until it halts, or for about this much work or all that is left: then it is INK_RUNNING. */
InkHalt ink_run(InkRunner *runner, int64_t work);

/* Where the runner last was: the innermost container, and its knot and stitch as a string. */
const InkContainer *ink_last_container(const InkRunner *runner);
InkValue ink_whereabouts(const InkRunner *runner);

/* The rest is for the parts of the runner. */

/* Halts with a message, unless the runner has already halted. Returns a harmless value. */
InkValue ink_stop(InkRunner *runner, InkHalt halt, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Charges for work that grows with the size of something, in bytes or their like. */
static inline void ink_spend(InkRunner *runner, size_t bytes) {
  runner->work_left -= (int64_t)(bytes / 16);
}

static inline void ink_set_counter(InkRunner *runner, uint32_t counter, uint32_t count) {
  runner->counters[counter] = count;
  ink_set_bit(runner->touched, counter);
}

/* The first counter from `counter` on that may not be 0, or INK_NONE. */
static inline uint32_t ink_next_counter(const InkRunner *runner, uint32_t counter) {
  return ink_next_bit(runner->touched, runner->program->counter_count / 64 + 1, counter);
}

static inline void ink_push(InkRunner *runner, InkValue value) {
  if (runner->value_count < INK_MOST_VALUES)
    runner->values[runner->value_count++] = value;
  else
    ink_stop(runner, INK_RAN_AWAY, "calls or expressions pile up without end");
}

static inline InkValue ink_pop(InkRunner *runner) {
  if (runner->value_count > 0) return runner->values[--runner->value_count];
  return ink_stop(runner, INK_FAULTED, "a value is missing: is an argument left out?");
}
