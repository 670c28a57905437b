/* Whole files in, and files out that appear complete or not at all. */
#include <ctype.h>

#include "bind/bind.h"

/* It is closed however the function that holds it ends. */
typedef struct {
  FILE *stream;
  Draft *draft;
} OpenFile;

static int release(lua_State *L) {
  const OpenFile *file = lua_touserdata(L, 1);
  if (file->stream) fclose(file->stream);
  if (file->draft) draft_close(file->draft);
  return 0;
}

static OpenFile *push_open_file(lua_State *L) {
  OpenFile *file = bind_allocate(L, 1, sizeof *file);
  bind_class(L, "sandbox.OpenFile", (luaL_Reg[]){{"__close", release}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  lua_toclose(L, -1);
  return file;
}

static int refuse(lua_State *L, const char *kind, const char *cause) {
  lua_pushnil(L);
  lua_pushfstring(L, "%c%s", tolower((unsigned char)cause[0]), cause + 1);
  lua_pushstring(L, kind);
  return 3;
}

static int push_failure(lua_State *L) {
  return refuse(L, "other", file_failure());
}

static int read_file(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  uint64_t limit = (uint64_t)luaL_checkinteger(L, 2);
  OpenFile *file = push_open_file(L);
  FileStatus status;
  if (!file_status(path, &status)) return refuse(L, "missing", file_failure());
  if (status.kind == FILE_FOLDER) return refuse(L, "folder", "is a directory");
  file->stream = file_open(path);
  if (!file->stream) return push_failure(L);

  /* A pipe has no size, so it is measured as it is read. */
  uint64_t size = status.size;
  luaL_Buffer bytes;
  luaL_buffinit(L, &bytes);
  for (size_t chunk = (size_t)size + 1; size <= limit && !feof(file->stream); chunk = 1 << 16) {
    size_t count = fread(luaL_prepbuffsize(&bytes, chunk), 1, chunk, file->stream);
    if (ferror(file->stream)) return push_failure(L);
    luaL_addsize(&bytes, count);
    size = luaL_bufflen(&bytes);
  }
  luaL_pushresult(&bytes);
  if (size <= limit) return 1;
  return refuse(L, "large",
                lua_pushfstring(L, "larger than the limit of %d MiB", (int)(limit >> 20)));
}

static int replace_file(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  OpenFile *file = push_open_file(L);
  file->draft = draft_open(path);
  if (!file->draft) return push_failure(L);
  for (;; lua_pop(L, 1)) {
    lua_pushvalue(L, 2);
    lua_call(L, 0, 1);
    size_t length = 0;
    const char *piece = lua_tolstring(L, -1, &length);
    if (!piece) break;
    if (!draft_write(file->draft, piece, length)) return push_failure(L);
  }
  if (!draft_finish(file->draft)) return push_failure(L);
  lua_pushboolean(L, true);
  return 1;
}

static int stamp(lua_State *L) {
  FileStatus status;
  if (!file_status(luaL_checkstring(L, 1), &status)) return push_failure(L);
  lua_pushfstring(L, "%I %I %I", (lua_Integer)status.identity, (lua_Integer)status.size,
                  (lua_Integer)status.modified);
  return 1;
}

static void add_entry(void *L, const char *name) {
  FileStatus status;
  bool exists = file_status(lua_pushfstring(L, "%s/%s", lua_tostring(L, 1), name), &status);
  lua_pushfstring(L, exists && status.kind == FILE_FOLDER ? "%s/" : "%s", name);
  lua_rawseti(L, -3, luaL_len(L, -3) + 1);
  lua_pop(L, 1);
}

static int list(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  lua_newtable(L);
  folder_list(path, add_entry, L);
  return 1;
}

static void push_hash(lua_State *L, const char *bytes, size_t size, FILE *rest) {
  char digits[CHECKSUM_SIZE];
  if (!text_checksum(bytes, size, rest, digits)) luaL_error(L, "this build has no checksums");
  lua_pushstring(L, digits);
}

static int hash(lua_State *L) {
  size_t size = 0;
  const char *bytes = luaL_checklstring(L, 1, &size);
  push_hash(L, bytes, size, NULL);
  return 1;
}

static int hash_file(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  OpenFile *file = push_open_file(L);
  FileStatus status;
  bool exists = file_status(path, &status);
  file->stream = exists && status.kind == FILE_REGULAR ? file_open(path) : NULL;
  if (file->stream)
    push_hash(L, "", 0, file->stream);
  else
    lua_pushnil(L);
  lua_pushboolean(L, exists && status.kind == FILE_STREAM);
  return 2;
}

int luaopen_sandbox_file(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"read", read_file}, {"replace", replace_file}, {"stamp", stamp}, {"list", list},
      {"hash", hash},      {"hash_file", hash_file},  {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
