/* The instruction set of a flattened ink story. Operations keep ink's names, where it has them. */
#pragma once

/* Each operation, its name, and what its operands `a` and `b` count. On arithmetic, `b` marks a
 * result on which ink's runtimes differ. */
#define INK_OPERATIONS(X)                                                                          \
  X(ENTER, "enter", CONTAINER, ANY)                                                                \
  X(MARK, "mark", MARK, ANY)                                                                       \
  X(BEGIN, "begin", PLACE, ANY) /* a jump from outside the story */                                \
  X(SKIP, "skip", ADDRESS, ANY) /* to `a`, past mere wording, unless text is being rendered */     \
  X(JUMP, "jump", PLACE_OR_NONE, ANY) /* with no place, here and below, the target is popped */    \
  X(CALL, "call", PLACE_OR_NONE, ANY)                                                              \
  X(TUNNEL, "tunnel", PLACE_OR_NONE, ANY)                                                          \
  X(JUMP_IF, "jump if", PLACE, ANY)                                                                \
  X(THREAD, "thread", ADDRESS, ANY) /* the parent resumes at `a` */                                \
  X(RETURN, "~ret", ANY, ANY)                                                                      \
  X(TUNNEL_RETURN, "->->", ANY, ANY)                                                               \
  X(DONE, "done", MARK, ANY) /* `a` is the outcome, should the play end here */                    \
  X(END, "end", MARK, ANY)                                                                         \
  X(NAME_ENDING, "name ending", MARK, ANY)  /* `a` is the outcome, wherever the play ends */       \
  X(RUN_OUT, "run out", MARK, MARK_OR_NONE) /* a dead end in this knot, and at this spot */        \
  X(CHOICE, "choice", CHOICE, ANY)                                                                 \
  X(EXTERNAL, "external", ANY, ANY) /* `b` is the number of arguments */                           \
  X(TEXT, "text", STRING, MARK_OR_NONE)                                                            \
  X(GLUE, "<>", ANY, ANY)                                                                          \
  X(TAG_BEGIN, "#", ANY, ANY)                                                                      \
  X(TAG_END, "/#", ANY, ANY)                                                                       \
  X(OUT, "out", ANY, ANY)                                                                          \
  X(STRING_BEGIN, "str", ANY, ANY) /* `a` is 1 for a choice's text, which no condition can need */ \
  X(STRING_END, "/str", ANY, ANY)                                                                  \
  X(PUSH, "push", CONSTANT, ANY)                                                                   \
  X(POP, "pop", ANY, ANY)                                                                          \
  X(DUPLICATE, "du", ANY, ANY)                                                                     \
  X(GET_GLOBAL, "get global", GLOBAL, ANY) /* `b` is 1 in both halves of x = x + constant */       \
  X(SET_GLOBAL, "set global", GLOBAL, ANY)                                                         \
  X(REFER_GLOBAL, "refer global", GLOBAL, ANY)                                                     \
  X(NEW_TEMP, "new temp", TEMP, ANY)                                                               \
  X(GET_TEMP, "get temp", TEMP, ANY)                                                               \
  X(SET_TEMP, "set temp", TEMP, ANY)                                                               \
  X(REFER_TEMP, "refer temp", TEMP, ANY)                                                           \
  X(COUNTER, "counter", COUNTER, ANY) /* less `b` */                                               \
  X(READ_COUNT, "readc", ANY, ANY)                                                                 \
  X(TURNS_SINCE, "turns", ANY, ANY)                                                                \
  X(CHOICE_COUNT, "choiceCnt", ANY, ANY)                                                           \
  X(KNOB, "knob", KNOB, ANY)                                                                       \
  X(GATE, "gate", MARK, MARK_OR_NONE) /* after its comparison: marks `a`, and `b` if it held */    \
  X(PICK, "pick", CONSTANT, ANY)      /* one of the constants from `a` to `a + b` */               \
  X(SHUFFLE, "seq", SHUFFLE, ANY)                                                                  \
  X(RANDOM, "rnd", ANY, ANY)                                                                       \
  X(LIST_RANDOM, "lrnd", ANY, ANY)                                                                 \
  X(SEED_RANDOM, "srnd", ANY, ANY)                                                                 \
  X(LIST_FROM_INT, "listInt", ANY, ANY)                                                            \
  X(LIST_RANGE, "range", ANY, ANY)                                                                 \
  X(NEGATE, "_", ANY, MARK_OR_NONE) /* the operators of one value */                               \
  X(NOT, "!", ANY, MARK_OR_NONE)                                                                   \
  X(FLOOR, "FLOOR", ANY, MARK_OR_NONE)                                                             \
  X(CEILING, "CEILING", ANY, MARK_OR_NONE)                                                         \
  X(TO_INT, "INT", ANY, MARK_OR_NONE)                                                              \
  X(TO_FLOAT, "FLOAT", ANY, MARK_OR_NONE)                                                          \
  X(LIST_MIN, "LIST_MIN", ANY, ANY)                                                                \
  X(LIST_MAX, "LIST_MAX", ANY, ANY)                                                                \
  X(LIST_ALL, "LIST_ALL", ANY, ANY)                                                                \
  X(LIST_INVERT, "LIST_INVERT", ANY, ANY)                                                          \
  X(LIST_COUNT, "LIST_COUNT", ANY, ANY)                                                            \
  X(LIST_VALUE, "LIST_VALUE", ANY, ANY)                                                            \
  X(ADD, "+", ANY, MARK_OR_NONE) /* the operators of two */                                        \
  X(SUBTRACT, "-", ANY, MARK_OR_NONE)                                                              \
  X(MULTIPLY, "*", ANY, MARK_OR_NONE)                                                              \
  X(DIVIDE, "/", ANY, MARK_OR_NONE)                                                                \
  X(REMAINDER, "%", ANY, MARK_OR_NONE)                                                             \
  X(POWER, "POW", ANY, MARK_OR_NONE)                                                               \
  X(MIN, "MIN", ANY, MARK_OR_NONE)                                                                 \
  X(MAX, "MAX", ANY, MARK_OR_NONE)                                                                 \
  X(EQUAL, "==", ANY, MARK_OR_NONE)                                                                \
  X(UNEQUAL, "!=", ANY, MARK_OR_NONE)                                                              \
  X(GREATER, ">", ANY, MARK_OR_NONE)                                                               \
  X(LESS, "<", ANY, MARK_OR_NONE)                                                                  \
  X(AT_LEAST, ">=", ANY, MARK_OR_NONE)                                                             \
  X(AT_MOST, "<=", ANY, MARK_OR_NONE)                                                              \
  X(AND, "&&", ANY, MARK_OR_NONE)                                                                  \
  X(OR, "||", ANY, MARK_OR_NONE)                                                                   \
  X(HAS, "?", ANY, ANY)                                                                            \
  X(HAS_NOT, "!?", ANY, ANY)                                                                       \
  X(INTERSECT, "L^", ANY, ANY)

#define INK_ENUMERATE(op, name, a, b) INK_##op,
typedef enum { INK_OPERATIONS(INK_ENUMERATE) INK_OPERATION_COUNT } InkOp;
