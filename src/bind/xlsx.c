/* The zip archive of a workbook, read from a string and written to one with libzip. */
#include "bind/xlsx.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

#define ARCHIVE "sandbox.Archive"

/* Every part that we write bears the first day that a zip can name, so that the bytes repeat. */
enum { FIRST_DAY = 1 << 5 | 1, DEFLATE_LEVEL = 6 };

typedef struct {
  zip_source_t *source;
  zip_t *zip;
} Archive;

static int release(lua_State *L) {
  Archive *archive = luaL_checkudata(L, 1, ARCHIVE);
  if (archive->zip) zip_discard(archive->zip);
  if (archive->source) zip_source_free(archive->source);
  *archive = (Archive){0};
  return 0;
}

zip_t *xlsx_check_archive(lua_State *L, int index) {
  const Archive *archive = luaL_checkudata(L, index, ARCHIVE);
  luaL_argcheck(L, archive->zip != NULL, index, "the archive is closed");
  return archive->zip;
}

int xlsx_push_fault(lua_State *L, const char *fault) {
  lua_pushnil(L);
  lua_pushstring(L, fault);
  return 2;
}

/* Pushes an archive over the string at index 1. Its `zip` is NULL if that is no whole archive. */
static Archive *push_archive(lua_State *L, int flags) {
  size_t size = 0;
  const char *bytes = luaL_checklstring(L, 1, &size);
  Archive *archive = lua_newuserdatauv(L, sizeof *archive, 1);
  *archive = (Archive){0};
  luaL_setmetatable(L, ARCHIVE);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);

  /* Once it has written to an archive, libzip frees the old bytes, even if they were only lent. */
  bool is_lent = flags == ZIP_RDONLY || size == 0;
  void *copy = is_lent ? NULL : malloc(size);
  if (copy) bytes = memcpy(copy, bytes, size);
  if (copy || is_lent) archive->source = zip_source_buffer_create(bytes, size, copy != NULL, NULL);
  if (!archive->source) {
    free(copy);
    bind_out_of_memory(L);
  }
  /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the source now owns the copy */
  archive->zip = zip_open_from_source(archive->source, flags, NULL);
  if (archive->zip) zip_source_keep(archive->source);
  return archive;
}

static int open_archive(lua_State *L) {
  return push_archive(L, ZIP_RDONLY)->zip ? 1 : 0;
}

static int archive_parts(lua_State *L) {
  zip_t *zip = xlsx_check_archive(L, 1);
  lua_newtable(L);
  for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
    zip_stat_t part;
    if (zip_stat_index(zip, (zip_uint64_t)i, 0, &part) != 0) continue;
    lua_createtable(L, 0, 3);
    lua_pushstring(L, part.name);
    lua_setfield(L, -2, "name");
    bind_set_number(L, "size", (double)part.size);
    bind_set_boolean(L, "is_locked", part.encryption_method != ZIP_EM_NONE);
    lua_rawseti(L, -2, luaL_len(L, -2) + 1);
  }
  return 1;
}

static int archive_read(lua_State *L) {
  zip_t *zip = xlsx_check_archive(L, 1);
  zip_stat_t status;
  if (zip_stat(zip, luaL_checkstring(L, 2), 0, &status) != 0 || status.size >= INT32_MAX) return 0;
  luaL_Buffer bytes;
  char *room = luaL_buffinitsize(L, &bytes, (size_t)status.size);
  zip_file_t *part = zip_fopen_index(zip, status.index, 0);
  if (!part) return 0;
  bool is_whole = zip_fread(part, room, status.size) == (zip_int64_t)status.size;
  zip_fclose(part);
  luaL_pushresultsize(&bytes, (size_t)status.size);
  return is_whole ? 1 : 0;
}

/* Adds or replaces the part on top of the stack: a list of its name and its content. */
static bool put_part(lua_State *L, zip_t *zip) {
  size_t size = 0;
  lua_geti(L, -1, 1);
  lua_geti(L, -2, 2);
  const char *name = luaL_checkstring(L, -2), *content = luaL_checklstring(L, -1, &size);
  lua_pop(L, 2);
  zip_source_t *source = zip_source_buffer(zip, content, size, 0);
  zip_int64_t index = source ? zip_file_add(zip, name, source, ZIP_FL_OVERWRITE) : -1;
  if (index < 0) zip_source_free(source);
  return index >= 0 && zip_file_set_dostime(zip, (zip_uint64_t)index, 0, FIRST_DAY, 0) == 0 &&
         zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_DEFLATE, DEFLATE_LEVEL) == 0;
}

static int push_bytes(lua_State *L, zip_source_t *source) {
  zip_stat_t status;
  if (zip_source_stat(source, &status) != 0) return 0;
  luaL_Buffer bytes;
  char *room = luaL_buffinitsize(L, &bytes, (size_t)status.size);
  if (zip_source_open(source) != 0) return 0;
  bool is_whole = zip_source_read(source, room, status.size) == (zip_int64_t)status.size;
  zip_source_close(source);
  luaL_pushresultsize(&bytes, (size_t)status.size);
  return is_whole ? 1 : 0;
}

static int pack(lua_State *L) {
  luaL_checktype(L, 2, LUA_TTABLE);
  Archive *archive = push_archive(L, ZIP_CREATE);
  lua_toclose(L, -1);
  if (!archive->zip) return 0;
  for (lua_Integer i = 1; lua_geti(L, 2, i) == LUA_TTABLE; i++, lua_pop(L, 1))
    if (!put_part(L, archive->zip)) return 0;
  if (zip_close(archive->zip) != 0) return 0;
  archive->zip = NULL;
  return push_bytes(L, archive->source);
}

int luaopen_sandbox_xlsx(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"parts", archive_parts},  {"read", archive_read}, {"elements", xlsx_elements},
      {"strings", xlsx_strings}, {"cells", xlsx_cells},  {"__gc", release},
      {"__close", release},      {NULL, NULL},
  };
  static const luaL_Reg functions[] = {{"open", open_archive}, {"pack", pack}, {NULL, NULL}};
  bind_class(L, ARCHIVE, methods);
  luaL_newlib(L, functions);
  return 1;
}
