/* What is built into the program, so that it runs from anywhere. tools/embed.sh writes the lists.
 */
#pragma once

#include <lauxlib.h>

typedef struct {
  const char *path; /* as in the source tree */
  const char *start, *end;
} EmbeddedFile;

/* Each list ends with an entry of zeros. */
extern const EmbeddedFile embedded_files[];
extern const luaL_Reg embedded_modules[];

#define EMBED(name, path)                                                                          \
  __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name "_end:\n.popsection");   \
  extern const char name[], name##_end[] /* NOLINT(bugprone-macro-parentheses): a declarator */
