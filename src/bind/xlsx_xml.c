/* Walks through the XML parts of a workbook with expat.
 *
 * A part is never held whole. It may not declare a document type, so it has no entities to expand
 * or fetch; and its depth and the length of a tag are limited, so expat's own memory is too. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#include "bind/xlsx.h"

enum { PIECE = 1 << 16, DEEPEST = 200, LONGEST_TAG = 4 << 20, LONGEST_TEXT = 4 << 20 };

static const char *local_name(const char *name) {
  for (const char *at = name; *at; at++)
    if (*at == ':') return at + 1;
  return name;
}

const char *xlsx_attribute(const char **attributes, const char *name) {
  for (; *attributes; attributes += 2)
    if (strcmp(*attributes, name) == 0) return attributes[1];
  return NULL;
}

void xlsx_stop(Walk *walk, const char *fault) {
  if (!walk->fault) walk->fault = fault;
  XML_StopParser(walk->parser, XML_FALSE);
}

/* The newest expat prefers calls of 64 bits, which older ones lack and no part is long enough for.
 */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

uint32_t xlsx_tag_start(const Walk *walk) {
  return (uint32_t)XML_GetCurrentByteIndex(walk->parser);
}

uint32_t xlsx_tag_end(const Walk *walk) {
  return xlsx_tag_start(walk) + (uint32_t)XML_GetCurrentByteCount(walk->parser);
}

/* The character that an escape such as _x000D_ stands for, or 0. */
static long escaped(const char *at, const char *end) {
  if (end - at < 7 || at[0] != '_' || at[1] != 'x' || at[6] != '_') return 0;
  char digits[5] = {at[2], at[3], at[4], at[5]};
  long code = strspn(digits, "0123456789ABCDEFabcdef") == 4 ? strtol(digits, NULL, 16) : 0;
  return code >= 0xD800 && code <= 0xDFFF ? 0 : code;
}

void xlsx_push_text(Walk *walk) {
  const char *at = walk->text.length > 0 ? walk->text.bytes : "", *end = at + walk->text.length;
  luaL_Buffer text;
  luaL_buffinit(walk->L, &text);
  while (at < end) {
    long code = escaped(at, end);
    if (code == 0) {
      luaL_addchar(&text, *at++);
      continue;
    }
    lua_pushfstring(walk->L, "%U", code);
    luaL_addvalue(&text);
    at += 7;
  }
  luaL_pushresult(&text);
  walk->text.length = 0;
}

/* The walk */

static void on_open(void *context, const char *name, const char **attributes) {
  Walk *walk = context;
  walk->pending = 0;
  if (++walk->depth > DEEPEST) xlsx_stop(walk, "its XML is nested too deeply");
  if (!walk->fault) walk->handlers.open(walk, local_name(name), attributes);
}

static void on_close(void *context, const char *name) {
  Walk *walk = context;
  walk->depth--;
  if (!walk->fault) walk->handlers.close(walk, local_name(name));
}

static void on_text(void *context, const char *text, int length) {
  Walk *walk = context;
  walk->pending = 0;
  if (!walk->wants_text) return;
  if (walk->text.length > LONGEST_TEXT)
    xlsx_stop(walk, "it holds a text of more than 4 MiB");
  else if (!buffer_add(walk->L, &walk->text, text, (size_t)length))
    bind_out_of_memory(walk->L);
}

static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset) {
  (void)name, (void)system, (void)public, (void)has_subset;
  xlsx_stop(context, "its XML declares a document type, which no spreadsheet program writes");
}

static int release(lua_State *L) {
  Walk *walk = lua_touserdata(L, 1);
  if (walk->parser) XML_ParserFree(walk->parser);
  if (walk->part) zip_fclose(walk->part);
  buffer_free(L, &walk->text);
  return 0;
}

static const char *feed(Walk *walk, zip_uint64_t stated_size) {
  for (zip_uint64_t fed = 0;;) {
    if (platform_interrupted) luaL_error(walk->L, "interrupted");
    void *room = XML_GetBuffer(walk->parser, PIECE);
    if (!room) bind_out_of_memory(walk->L);
    zip_int64_t size = zip_fread(walk->part, room, PIECE);
    if (size < 0) return "it cannot be unpacked";
    fed += (zip_uint64_t)size;
    if (fed > stated_size) return "it unpacks to more than its stated size";
    if (XML_ParseBuffer(walk->parser, (int)size, size == 0) != XML_STATUS_OK)
      return walk->fault ? walk->fault : "its XML is broken";
    if (size == 0) return NULL;
    walk->pending += (size_t)size;
    if (walk->pending > LONGEST_TAG) return "a tag is longer than 4 MiB";
  }
}

const char *xlsx_walk(lua_State *L, Handlers handlers, void *context) {
  zip_t *zip = xlsx_check_archive(L, 1);
  zip_stat_t status;
  if (zip_stat(zip, luaL_checkstring(L, 2), 0, &status) != 0) return "it is missing";
  Walk *walk = bind_allocate(L, 1, sizeof *walk);
  bind_class(L, "sandbox.Walk", (luaL_Reg[]){{"__close", release}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  lua_toclose(L, -1);

  *walk = (Walk){.L = L, .context = context, .handlers = handlers};
  walk->part = zip_fopen_index(zip, status.index, 0);
  walk->parser = XML_ParserCreate(NULL);
  if (!walk->parser) bind_out_of_memory(L);
  XML_SetUserData(walk->parser, walk);
  XML_SetElementHandler(walk->parser, on_open, on_close);
  XML_SetCharacterDataHandler(walk->parser, on_text);
  XML_SetStartDoctypeDeclHandler(walk->parser, on_doctype);
  int top = lua_gettop(L);
  const char *fault = walk->part ? feed(walk, status.size) : "it cannot be unpacked";
  lua_closeslot(L, top);
  lua_settop(L, top - 1);
  return fault;
}

/* Small parts, as lists of elements */

enum { WANTED = 3, FOUND, LAST, MOST_ELEMENTS = 1000000 };

static void open_element(Walk *walk, const char *name, const char **attributes) {
  lua_State *L = walk->L;
  bool is_wanted = lua_getfield(L, WANTED, name) != LUA_TNIL;
  lua_pop(L, 1);
  if (!is_wanted) return;
  if (luaL_len(L, FOUND) == MOST_ELEMENTS) xlsx_stop(walk, "it has more than 1,000,000 entries");
  lua_newtable(L);
  for (; *attributes; attributes += 2) {
    lua_pushstring(L, attributes[1]);
    lua_setfield(L, -2, local_name(attributes[0]));
  }
  lua_pushstring(L, name);
  lua_setfield(L, -2, "tag");
  lua_copy(L, -1, LAST);
  lua_rawseti(L, FOUND, luaL_len(L, FOUND) + 1);
  walk->wants_text = true;
  walk->text.length = 0;
}

static void close_element(Walk *walk, const char *name) {
  (void)name;
  if (!walk->wants_text) return;
  walk->wants_text = false;
  xlsx_push_text(walk);
  lua_setfield(walk->L, LAST, "text");
}

int xlsx_elements(lua_State *L) {
  luaL_checktype(L, WANTED, LUA_TTABLE);
  lua_settop(L, WANTED);
  lua_newtable(L);
  lua_pushnil(L);
  const char *fault = xlsx_walk(L, (Handlers){open_element, close_element}, NULL);
  lua_settop(L, FOUND);
  return fault ? xlsx_push_fault(L, fault) : 1;
}

/* The shared strings */

enum { STRINGS = 3 };

static void open_string(Walk *walk, const char *name, const char **attributes) {
  (void)attributes;
  bool *is_in_pronunciation = walk->context;
  if (strcmp(name, "rPh") == 0) *is_in_pronunciation = true;
  walk->wants_text = strcmp(name, "t") == 0 && !*is_in_pronunciation;
}

static void close_string(Walk *walk, const char *name) {
  walk->wants_text = false;
  if (strcmp(name, "rPh") == 0) *(bool *)walk->context = false;
  if (strcmp(name, "si") != 0) return;
  xlsx_push_text(walk);
  lua_rawseti(walk->L, STRINGS, (lua_Integer)lua_rawlen(walk->L, STRINGS) + 1);
}

int xlsx_strings(lua_State *L) {
  lua_settop(L, STRINGS - 1);
  lua_newtable(L);
  bool is_in_pronunciation = false;
  const char *fault = xlsx_walk(L, (Handlers){open_string, close_string}, &is_in_pronunciation);
  return fault ? xlsx_push_fault(L, fault) : 1;
}
