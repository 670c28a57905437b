#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/platform.h"

struct Draft {
  FILE *stream;
  int lock;                             /* keeps other processes off the part; or -1 */
  char target[PATH_MAX];                /* with links resolved, so that a link stays a link */
  char part[PATH_MAX + sizeof ".part"]; /* becomes the target when it is complete */
};

const char *file_failure(void) {
  return strerror(errno);
}

bool file_status(const char *path, FileStatus *status) {
  struct stat found;
  if (stat(path, &found) != 0) return false;
  *status = (FileStatus){
      .kind = S_ISDIR(found.st_mode) ? FILE_FOLDER : FILE_STREAM,
      .size = (uint64_t)found.st_size,
      .identity = found.st_ino,
      .modified = (uint64_t)found.st_mtim.tv_sec * 1000000000 + (uint64_t)found.st_mtim.tv_nsec,
  };
  if (S_ISREG(found.st_mode)) status->kind = FILE_REGULAR;
  return true;
}

FILE *file_open(const char *path) {
  return fopen(path, "rb");
}

void folder_list(const char *path, void (*visit)(void *context, const char *name), void *context) {
  DIR *folder = opendir(path);
  if (!folder) return;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      visit(context, entry->d_name);
  closedir(folder);
}

/* A folder that cannot be made is reported, as that is the cause and a missing file the effect. */
static bool make_folders(char *path) {
  for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    bool exists = !*path || access(path, F_OK) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST;
    *slash = '/';
    if (!exists) return false;
  }
  return true;
}

/* A part has one name, so the next save takes over what a killed run left, and two runs take
 * turns. Returns a descriptor, or -1. */
static int lock_part(const char *part) {
  for (;;) {
    int descriptor = open(part, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return -1;
    struct stat held, named;
    bool was_stopped = flock(descriptor, LOCK_EX) != 0 && errno == EINTR;
    /* The run that had the turn before may have renamed this very file. */
    if (!was_stopped && fstat(descriptor, &held) == 0 && stat(part, &named) == 0 &&
        held.st_ino == named.st_ino)
      return descriptor;
    close(descriptor);
    if (was_stopped) return -1;
  }
}

static FILE *open_stream(Draft *draft, const char *path) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (!exists && errno == ENAMETOOLONG) return NULL;
  if (exists && !S_ISREG(status.st_mode)) return fopen(path, "wb"); /* it cannot be replaced */
  snprintf(draft->target, sizeof draft->target, "%s", path);
  if (exists ? !realpath(path, draft->target) : !make_folders(draft->target)) return NULL;
  snprintf(draft->part, sizeof draft->part, "%s.part", draft->target);
  draft->lock = lock_part(draft->part);
  if (draft->lock < 0 || ftruncate(draft->lock, 0) != 0) return NULL;
  /* The owner must be able to write to a part, or one that is left behind could not be reused. */
  if (exists) fchmod(draft->lock, (status.st_mode & 0777) | S_IWUSR);
  return fdopen(dup(draft->lock), "wb");
}

Draft *draft_open(const char *path) {
  Draft *draft = malloc(sizeof *draft);
  if (!draft) return NULL;
  draft->lock = -1;
  draft->stream = open_stream(draft, path);
  if (draft->stream) return draft;
  int cause = errno;
  draft_close(draft);
  errno = cause;
  return NULL;
}

bool draft_write(Draft *draft, const void *bytes, size_t size) {
  return fwrite(bytes, 1, size, draft->stream) == size;
}

bool draft_finish(Draft *draft) {
  int closed = fclose(draft->stream);
  draft->stream = NULL;
  if (closed != 0 || draft->lock < 0) return closed == 0;
  if (rename(draft->part, draft->target) != 0) return false;
  close(draft->lock);
  draft->lock = -1;
  return true;
}

void draft_close(Draft *draft) {
  if (draft->stream) fclose(draft->stream);
  if (draft->lock >= 0) {
    unlink(draft->part);
    close(draft->lock);
  }
  free(draft);
}
