/* The instruction set of a flattened ink story. Operations keep ink's names, where it has them. */
#pragma once

/* Each operation, its name, and what its operands `a` and `b` count. */
#define INK_OPERATIONS(X)                                                                          \
  X(ENTER, "enter", CONTAINER, ANY)                                                                \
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
  X(RUN_OUT, "run out", MARK, ANY) /* `a` marks a dead end here */                                 \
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
  X(THRESHOLD, "threshold", GATE, ANY)                                                             \
  X(GATE, "gate", MARK, MARK_OR_NONE) /* after its comparison: marks `a`, and `b` if it held */    \
  X(SHUFFLE, "seq", SHUFFLE, ANY)                                                                  \
  X(RANDOM, "rnd", ANY, ANY)                                                                       \
  X(LIST_RANDOM, "lrnd", ANY, ANY)                                                                 \
  X(SEED_RANDOM, "srnd", ANY, ANY)                                                                 \
  X(LIST_FROM_INT, "listInt", ANY, ANY)                                                            \
  X(LIST_RANGE, "range", ANY, ANY)                                                                 \
  X(NEGATE, "_", ANY, ANY) /* the operators of one value */                                        \
  X(NOT, "!", ANY, ANY)                                                                            \
  X(FLOOR, "FLOOR", ANY, ANY)                                                                      \
  X(CEILING, "CEILING", ANY, ANY)                                                                  \
  X(TO_INT, "INT", ANY, ANY)                                                                       \
  X(TO_FLOAT, "FLOAT", ANY, ANY)                                                                   \
  X(LIST_MIN, "LIST_MIN", ANY, ANY)                                                                \
  X(LIST_MAX, "LIST_MAX", ANY, ANY)                                                                \
  X(LIST_ALL, "LIST_ALL", ANY, ANY)                                                                \
  X(LIST_INVERT, "LIST_INVERT", ANY, ANY)                                                          \
  X(LIST_COUNT, "LIST_COUNT", ANY, ANY)                                                            \
  X(LIST_VALUE, "LIST_VALUE", ANY, ANY)                                                            \
  X(ADD, "+", ANY, ANY) /* the operators of two */                                                 \
  X(SUBTRACT, "-", ANY, ANY)                                                                       \
  X(MULTIPLY, "*", ANY, ANY)                                                                       \
  X(DIVIDE, "/", ANY, ANY)                                                                         \
  X(REMAINDER, "%", ANY, ANY)                                                                      \
  X(POWER, "POW", ANY, ANY)                                                                        \
  X(MIN, "MIN", ANY, ANY)                                                                          \
  X(MAX, "MAX", ANY, ANY)                                                                          \
  X(EQUAL, "==", ANY, ANY)                                                                         \
  X(UNEQUAL, "!=", ANY, ANY)                                                                       \
  X(GREATER, ">", ANY, ANY)                                                                        \
  X(LESS, "<", ANY, ANY)                                                                           \
  X(AT_LEAST, ">=", ANY, ANY)                                                                      \
  X(AT_MOST, "<=", ANY, ANY)                                                                       \
  X(AND, "&&", ANY, ANY)                                                                           \
  X(OR, "||", ANY, ANY)                                                                            \
  X(HAS, "?", ANY, ANY)                                                                            \
  X(HAS_NOT, "!?", ANY, ANY)                                                                       \
  X(INTERSECT, "L^", ANY, ANY)

#define INK_ENUMERATE(op, name, a, b) INK_##op,
typedef enum { INK_OPERATIONS(INK_ENUMERATE) INK_OPERATION_COUNT } InkOp;
