/* What is built into the program, so that it runs from anywhere. tools/embed.c writes the list. */
#pragma once

#include <stddef.h>

typedef struct {
  const char *path; /* as in the source tree */
  const char *bytes;
  size_t size;
} EmbeddedFile;

/* It ends with an entry of zeros. */
extern const EmbeddedFile embedded_files[];
