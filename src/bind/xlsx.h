/* A workbook is a zip archive of XML parts. Everything here works on bytes in memory.
 *
 * xlsx.c holds the archive, xlsx_xml.c walks through a part, and xlsx_sheet.c keeps a sheet's
 * cells. Which part holds what is decided in Lua. */
#pragma once

#include <stdbool.h>

#include "bind/bind.h"
#include "bind/buffer.h"

typedef struct Walk Walk;

/* What to do on the way through a part. Names come without their prefix. A handler may raise a Lua
 * error, and may use the stack above what it finds there. */
typedef struct {
  void (*open)(Walk *walk, const char *name, const char **attributes);
  void (*close)(Walk *walk, const char *name);
} Handlers;

struct Walk {
  lua_State *L;
  void *context;
  bool wants_text; /* while a handler leaves this set, characters are added to `text` */
  Buffer text;

  /* The rest belongs to xlsx_xml.c. */
  Handlers handlers;
  struct XML_ParserStruct *parser;
  struct zip_file *part;
  int depth;
  size_t pending; /* bytes given to the parser since it last found a tag or a text */
  const char *fault;
};

/* The archive at `index`. */
struct zip *xlsx_check_archive(lua_State *L, int index);

/* Walks through the part that index 2 names in the archive at index 1, unpacking it piece by piece.
 * Returns NULL, or what is wrong with the part. */
const char *xlsx_walk(lua_State *L, Handlers handlers, void *context);

/* Ends a walk, which then returns `fault`. */
void xlsx_stop(Walk *walk, const char *fault);

/* Where the tag being handled starts and ends in the part, in bytes from 0. */
uint32_t xlsx_tag_start(const Walk *walk);
uint32_t xlsx_tag_end(const Walk *walk);

/* An attribute's value, or NULL. */
const char *xlsx_attribute(const char **attributes, const char *name);

/* Pushes the text gathered so far, with escapes such as _x000D_ resolved, and empties it. */
void xlsx_push_text(Walk *walk);

/* Pushes nil and the fault, for a Lua function to return. */
int xlsx_push_fault(lua_State *L, const char *fault);

/* Methods of an archive. */
int xlsx_elements(lua_State *L);
int xlsx_strings(lua_State *L);
int xlsx_cells(lua_State *L);
