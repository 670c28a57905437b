/* ISO C knows no folders, so it can neither make nor list them. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/platform.h"

struct Draft {
  FILE *stream;
  char target[FILENAME_MAX], part[FILENAME_MAX + sizeof ".part"];
};

const char *file_failure(void) {
  return strerror(errno);
}

bool file_status(const char *path, FileStatus *status) {
  FILE *stream = file_open(path);
  *status = (FileStatus){.kind = FILE_REGULAR};
  return stream && fclose(stream) == 0;
}

FILE *file_open(const char *path) {
  return fopen(path, "rb");
}

void folder_list(const char *path, void (*visit)(void *context, const char *name), void *context) {
  (void)path, (void)visit, (void)context;
}

Draft *draft_open(const char *path) {
  Draft *draft = malloc(sizeof *draft);
  if (!draft) return NULL;
  snprintf(draft->target, sizeof draft->target, "%s", path);
  snprintf(draft->part, sizeof draft->part, "%s.part", path);
  draft->stream = fopen(draft->part, "wb");
  if (draft->stream) return draft;
  free(draft);
  return NULL;
}

bool draft_write(Draft *draft, const void *bytes, size_t size) {
  return fwrite(bytes, 1, size, draft->stream) == size;
}

bool draft_finish(Draft *draft) {
  int closed = fclose(draft->stream);
  draft->stream = NULL;
  return closed == 0 && rename(draft->part, draft->target) == 0;
}

void draft_close(Draft *draft) {
  if (draft->stream) fclose(draft->stream);
  remove(draft->part);
  free(draft);
}
