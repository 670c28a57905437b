/* Bytes that grow, for code that must not raise an error, such as another library's callback.
 * They come from Lua's allocator, so --memory counts them, and running out is not a crash. */
#pragma once

#include <lua.h>
#include <stdbool.h>

/* All zero when empty. Its owner must free it. */
typedef struct {
  char *bytes;
  size_t length, capacity;
} Buffer;

/* False, with nothing changed, if there is no memory. */
bool buffer_add(lua_State *L, Buffer *buffer, const void *bytes, size_t size);

void buffer_free(lua_State *L, Buffer *buffer);
