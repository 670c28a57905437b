/* Turns tables of plain values into bytes and back. Equal tables give equal bytes, in whatever
 * order they were filled. The bytes mean something only to the codec that made them. */
#pragma once

#include "bind/bind.h"

typedef struct {
  const void *bytes;
  size_t size;
} Encoded;

/* Pushes a codec. It takes the function on top of the stack, which must raise an error: it is
 * called with what is wrong ("type", "key", "metatable", "deep", "large" or "shared"), the value,
 * the list of keys that leads to it, and for "shared" the other such list. */
void codec_push(lua_State *L, bool allows_shared_tables);

/* The bytes of the table at `table`, valid until the codec at `codec` next writes. */
Encoded codec_write(lua_State *L, int codec, int table);

/* Pushes a new table. */
void codec_read(lua_State *L, int codec, Encoded encoded);

/* The same, but far quicker: it changes the table that the codec last read, which it must have
 * written since, and which nothing may have changed since that. */
void codec_read_again(lua_State *L, int codec, Encoded encoded);
