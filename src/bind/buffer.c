#include "bind/buffer.h"

#include <string.h>

static bool resize(lua_State *L, Buffer *buffer, size_t capacity) {
  void *context = NULL;
  lua_Alloc allocate = lua_getallocf(L, &context);
  char *moved = allocate(context, buffer->bytes, buffer->capacity, capacity);
  if (!moved && capacity > 0) return false;
  buffer->bytes = moved;
  buffer->capacity = capacity;
  return true;
}

bool buffer_add(lua_State *L, Buffer *buffer, const void *bytes, size_t size) {
  if (size == 0) return true;
  size_t length = buffer->length + size;
  if (length > buffer->capacity && !resize(L, buffer, length + length / 2)) return false;
  memcpy(buffer->bytes + buffer->length, bytes, size);
  buffer->length = length;
  return true;
}

void buffer_free(lua_State *L, Buffer *buffer) {
  resize(L, buffer, 0);
  buffer->length = 0;
}
