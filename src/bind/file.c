/* Whole files in, and files out that appear complete or not at all. */
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bind/bind.h"

/* An open file that is closed, and its draft removed, however the function that holds it ends. */
typedef struct {
  FILE *stream;
  char *target; /* with links resolved, so that a link stays a link */
  char *draft;  /* TARGET.part, which becomes the target when it is complete */
  int lock;     /* a descriptor that keeps other processes off the draft, or -1 */
} OpenFile;

static void unlock(OpenFile *file) {
  if (file->lock >= 0) close(file->lock);
  file->lock = -1;
}

static int release(lua_State *L) {
  OpenFile *file = lua_touserdata(L, 1);
  if (file->stream) fclose(file->stream);
  if (file->lock >= 0) unlink(file->draft);
  unlock(file);
  g_free(file->draft);
  g_free(file->target);
  return 0;
}

static OpenFile *push_open_file(lua_State *L) {
  OpenFile *file = bind_allocate(L, 1, sizeof *file);
  file->lock = -1;
  bind_class(L, "sandbox.OpenFile", (luaL_Reg[]){{"__close", release}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  lua_toclose(L, -1);
  return file;
}

static int push_failure(lua_State *L) {
  const char *cause = g_strerror(errno);
  lua_pushnil(L);
  lua_pushfstring(L, "%c%s", g_ascii_tolower(cause[0]), cause + 1);
  return 2;
}

static int read_file(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  size_t limit = (size_t)luaL_checkinteger(L, 2);
  OpenFile *file = push_open_file(L);
  struct stat status;
  file->stream = fopen(path, "rb");
  if (!file->stream || fstat(fileno(file->stream), &status) != 0) return push_failure(L);

  /* A pipe has no size, so it is measured as it is read. */
  size_t size = (size_t)status.st_size;
  luaL_Buffer bytes;
  luaL_buffinit(L, &bytes);
  for (size_t chunk = size + 1; size <= limit && !feof(file->stream); chunk = 1 << 16) {
    size_t count = fread(luaL_prepbuffsize(&bytes, chunk), 1, chunk, file->stream);
    if (ferror(file->stream)) return push_failure(L);
    luaL_addsize(&bytes, count);
    size = luaL_bufflen(&bytes);
  }
  luaL_pushresult(&bytes);
  if (size <= limit) return 1;
  lua_pushnil(L);
  lua_pushfstring(L, "larger than the limit of %d MiB", (int)(limit >> 20));
  return 2;
}

/* A draft has one name, so the next save takes over what a killed run left, and two runs take
 * turns. Returns a descriptor, or -1. */
static int lock_draft(const char *draft) {
  for (;;) {
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return -1;
    struct stat held, named;
    bool was_stopped = flock(descriptor, LOCK_EX) != 0 && errno == EINTR;
    /* The run that had the turn before may have renamed this very file. */
    if (!was_stopped && fstat(descriptor, &held) == 0 && stat(draft, &named) == 0 &&
        held.st_ino == named.st_ino)
      return descriptor;
    close(descriptor);
    if (was_stopped) return -1;
  }
}

static bool open_for_writing(OpenFile *file, const char *path) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {
    file->stream = fopen(path, "wb"); /* a pipe or a device cannot be replaced */
    return file->stream != NULL;
  }
  char *folder = g_path_get_dirname(path);
  int made = g_mkdir_with_parents(folder, 0777);
  g_free(folder);
  if (made != 0) return false;

  file->target = exists ? realpath(path, NULL) : g_strdup(path);
  if (!file->target) return false;
  file->draft = g_strconcat(file->target, ".part", NULL);
  file->lock = lock_draft(file->draft);
  if (file->lock < 0 || ftruncate(file->lock, 0) != 0) return false;
  /* The owner must be able to write to a draft, or one that is left behind could not be reused. */
  if (exists) fchmod(file->lock, (status.st_mode & 0777) | S_IWUSR);
  file->stream = fdopen(dup(file->lock), "wb");
  return file->stream != NULL;
}

static bool finish_writing(OpenFile *file) {
  int closed = fclose(file->stream);
  file->stream = NULL;
  if (closed != 0 || !file->draft) return closed == 0;
  if (rename(file->draft, file->target) != 0) return false;
  unlock(file);
  return true;
}

static int replace_file(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  OpenFile *file = push_open_file(L);
  if (!open_for_writing(file, path)) return push_failure(L);
  for (;; lua_pop(L, 1)) {
    lua_pushvalue(L, 2);
    lua_call(L, 0, 1);
    size_t length = 0;
    const char *piece = lua_tolstring(L, -1, &length);
    if (!piece) break;
    if (fwrite(piece, 1, length, file->stream) != length) return push_failure(L);
  }
  if (!finish_writing(file)) return push_failure(L);
  lua_pushboolean(L, true);
  return 1;
}

static int stamp(lua_State *L) {
  struct stat status;
  if (stat(luaL_checkstring(L, 1), &status) != 0) return push_failure(L);
  lua_pushfstring(L, "%I %I %I.%I", (lua_Integer)status.st_ino, (lua_Integer)status.st_size,
                  (lua_Integer)status.st_mtim.tv_sec, (lua_Integer)status.st_mtim.tv_nsec);
  return 1;
}

static int list(lua_State *L) {
  GDir *folder = g_dir_open(luaL_checkstring(L, 1), 0, NULL);
  lua_newtable(L);
  if (!folder) return 1;
  for (const char *name; (name = g_dir_read_name(folder));) {
    bool is_folder =
        g_file_test(lua_pushfstring(L, "%s/%s", lua_tostring(L, 1), name), G_FILE_TEST_IS_DIR);
    lua_pushfstring(L, is_folder ? "%s/" : "%s", name);
    lua_rawseti(L, -3, luaL_len(L, -3) + 1);
    lua_pop(L, 1);
  }
  g_dir_close(folder);
  return 1;
}

/* Frees the checksum. */
static void push_hash(lua_State *L, GChecksum *checksum) {
  char digits[65];
  g_strlcpy(digits, g_checksum_get_string(checksum), sizeof digits);
  g_checksum_free(checksum);
  lua_pushstring(L, digits);
}

static int hash(lua_State *L) {
  size_t size = 0;
  const char *bytes = luaL_checklstring(L, 1, &size);
  GChecksum *checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, (const guchar *)bytes, (gssize)size);
  push_hash(L, checksum);
  return 1;
}

static int hash_file(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  struct stat status;
  bool exists = stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
  FILE *stream = exists && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
  if (stream) {
    GChecksum *checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar piece[1 << 14];
    while (!feof(stream) && !ferror(stream))
      g_checksum_update(checksum, piece, (gssize)fread(piece, 1, sizeof piece, stream));
    fclose(stream);
    push_hash(L, checksum);
  } else {
    lua_pushnil(L);
  }
  lua_pushboolean(L, exists && !S_ISREG(status.st_mode));
  return 2;
}

int luaopen_sandbox_file(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"read", read_file}, {"replace", replace_file}, {"stamp", stamp}, {"list", list},
      {"hash", hash},      {"hash_file", hash_file},  {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
