/* Every place at which a value has been seen, such as score[2], has a number. A table is then a
 * list of fields, each a place and a value, in order of place. A place is numbered after the table
 * that holds it, so reading needs no recursion. */
#include "bind/kernels/game_codec.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/pool.h"

#define CODEC "sandbox.Codec"

enum { MOST_DEPTH = 32, MOST_PLACES = 1 << 20, FEW_FIELDS = 32, MOST_FIELD_BYTES = 16 };

/* User values. For each place: its places by key; its key; the table that was last read into it. */
enum { CHILDREN = 1, KEYS, TABLES, REFUSE, USER_VALUES = REFUSE };

/* A whole number from 0 is SMALL plus itself. */
enum { IS_FALSE, IS_TRUE, IS_TABLE, IS_TEXT, IS_FLOAT, IS_INTEGER, SMALL };

typedef struct {
  uint32_t parent;

  /* Keys mostly come in the same order as last time, which saves looking them up. */
  uint32_t first_child, next;
  const void *text_key;
  lua_Integer integer_key;
  bool has_integer_key;

  int list_size, size; /* of its table when last written, to make the next with enough room */
  const void *table;   /* as in TABLES */
  uint64_t kept_in;    /* the last reading that kept that table */
} Place;

typedef struct {
  uint32_t place, tag;
  uint64_t bits;       /* of a number, or the length of a text */
  const void *pointer; /* to a text or a table */
} Field;

typedef struct {
  bool allows_shared_tables, has_new_tables;
  Place *places; /* place 0 is the whole table */
  Field *fields; /* those last written */
  unsigned char *bytes;
  size_t place_count, field_count, place_capacity, field_capacity, byte_capacity, budget;
  size_t text_size; /* of those fields */
  uint64_t readings;
} Codec;

#define RESERVE(L, codec, items, capacity, needed)                                                 \
  do {                                                                                             \
    if (!BUDGET_RESERVE(&(codec)->budget, (codec)->items, (codec)->capacity, needed))              \
      bind_out_of_memory(L);                                                                       \
  } while (0)

static int release(lua_State *L) {
  Codec *codec = lua_touserdata(L, 1);
  memory_free(codec->places);
  memory_free(codec->fields);
  memory_free(codec->bytes);
  *codec = (Codec){0};
  return 0;
}

void codec_push(lua_State *L, bool allows_shared_tables) {
  Codec *codec = lua_newuserdatauv(L, sizeof *codec, USER_VALUES);
  *codec = (Codec){.allows_shared_tables = allows_shared_tables, .budget = SIZE_MAX};
  bind_class(L, CODEC, (luaL_Reg[]){{"__gc", release}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, REFUSE);
  for (int slot = CHILDREN; slot <= TABLES; slot++) {
    lua_newtable(L);
    lua_setiuservalue(L, -2, slot);
  }
  RESERVE(L, codec, places, place_capacity, 1);
  codec->places[codec->place_count++] = (Place){0};
}

typedef struct {
  lua_State *L;
  Codec *codec;
  int index; /* of the codec */
} Call;

static void push_item(const Call *call, int slot, uint32_t place) {
  lua_getiuservalue(call->L, call->index, slot);
  lua_rawgeti(call->L, -1, place);
  lua_remove(call->L, -2);
}

/* Pops the value. */
static void set_item(const Call *call, int slot, uint32_t place) {
  lua_getiuservalue(call->L, call->index, slot);
  lua_insert(call->L, -2);
  lua_rawseti(call->L, -2, place);
  lua_pop(call->L, 1);
}

static void push_keys(const Call *call, uint32_t place) {
  if (place == 0) {
    lua_newtable(call->L);
    return;
  }
  push_keys(call, call->codec->places[place].parent);
  push_item(call, KEYS, place);
  lua_rawseti(call->L, -2, (lua_Integer)lua_rawlen(call->L, -2) + 1);
}

/* About the value on top of the stack. */
static void refuse(const Call *call, const char *problem, uint32_t place, uint32_t other) {
  lua_getiuservalue(call->L, call->index, REFUSE);
  lua_pushstring(call->L, problem);
  lua_pushvalue(call->L, -3);
  push_keys(call, place);
  push_keys(call, other);
  lua_call(call->L, 4, 0);
}

/* For the key on top of the stack, which it pops. */
static uint32_t add_place(const Call *call, uint32_t parent) {
  lua_State *L = call->L;
  Codec *codec = call->codec;
  int type = lua_type(L, -1);
  if (type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TBOOLEAN)
    refuse(call, "key", parent, 0);
  if (codec->place_count == MOST_PLACES) refuse(call, "large", parent, 0);
  RESERVE(L, codec, places, place_capacity, codec->place_count + 1);
  uint32_t number = (uint32_t)codec->place_count;
  Place place = {.parent = parent, .text_key = lua_topointer(L, -1)};
  place.has_integer_key = lua_isinteger(L, -1);
  place.integer_key = place.has_integer_key ? lua_tointeger(L, -1) : 0;
  set_item(call, KEYS, number);
  codec->places[codec->place_count++] = place;
  return number;
}

/* The place of the key that lies under a value on the stack. */
static uint32_t look_up(const Call *call, uint32_t parent) {
  lua_State *L = call->L;
  push_item(call, CHILDREN, parent);
  if (lua_isnil(L, -1)) {
    lua_newtable(L);
    lua_copy(L, -1, -2);
    set_item(call, CHILDREN, parent);
  }
  lua_pushvalue(L, -3);
  uint32_t place = lua_rawget(L, -2) == LUA_TNIL ? 0 : (uint32_t)lua_tointeger(L, -1);
  if (place == 0) {
    lua_copy(L, -4, -1);
    lua_pushvalue(L, -1);
    place = add_place(call, parent);
    lua_pushinteger(L, place);
    lua_rawset(L, -3);
    lua_pushnil(L);
  }
  lua_pop(L, 2);
  return place;
}

static inline bool has_key(lua_State *L, const Place *place) {
  if (place->text_key) return lua_topointer(L, -2) == place->text_key;
  return place->has_integer_key && lua_isinteger(L, -2) &&
         lua_tointeger(L, -2) == place->integer_key;
}

static void gather(const Call *call, uint32_t parent, int depth);

/* Adds the value on top of the stack. */
static inline void add_field(const Call *call, uint32_t place, int depth) {
  lua_State *L = call->L;
  Codec *codec = call->codec;
  RESERVE(L, codec, fields, field_capacity, codec->field_count + 1);
  Field *field = &codec->fields[codec->field_count++];
  *field = (Field){.place = place, .tag = IS_INTEGER};
  if (lua_isinteger(L, -1)) {
    field->bits = (uint64_t)lua_tointeger(L, -1);
    return;
  }
  int type = lua_type(L, -1);
  if (type == LUA_TTABLE) {
    *field = (Field){place, IS_TABLE, 0, lua_topointer(L, -1)};
    codec->has_new_tables |= field->pointer != codec->places[place].table;
    gather(call, place, depth + 1);
  } else if (type == LUA_TSTRING) {
    size_t length = 0;
    const char *text = lua_tolstring(L, -1, &length);
    *field = (Field){place, IS_TEXT, length, text};
    codec->text_size += length;
  } else if (type == LUA_TBOOLEAN) {
    field->tag = lua_toboolean(L, -1) ? IS_TRUE : IS_FALSE;
  } else if (type == LUA_TNUMBER) {
    double number = lua_tonumber(L, -1);
    field->tag = IS_FLOAT;
    memcpy(&field->bits, &number, sizeof number);
  } else {
    refuse(call, "type", place, 0);
  }
}

/* Adds the fields of the table on top of the stack. */
static void gather(const Call *call, uint32_t parent, int depth) {
  lua_State *L = call->L;
  Codec *codec = call->codec;
  if (depth > 1) luaL_checkstack(L, LUA_MINSTACK, NULL);
  if (depth > MOST_DEPTH) refuse(call, "deep", parent, 0);
  if (lua_getmetatable(L, -1)) refuse(call, "metatable", parent, 0);
  uint32_t place = 0;
  int list_size = 0, size = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    uint32_t before = place;
    place = before != 0 ? codec->places[before].next : codec->places[parent].first_child;
    if (!has_key(L, &codec->places[place])) {
      place = look_up(call, parent);
      *(before != 0 ? &codec->places[before].next : &codec->places[parent].first_child) = place;
    }
    list_size += codec->places[place].integer_key == ++size;
    add_field(call, place, depth);
  }
  codec->places[parent].list_size = list_size;
  codec->places[parent].size = size;
}

static int by_place(const void *left, const void *right) {
  const Field *a = left, *b = right;
  return (a->place > b->place) - (a->place < b->place);
}

static void sort_fields(Field *fields, size_t count) {
  for (size_t i = 1; i < count; i++) {
    Field field = fields[i];
    size_t at = i;
    for (; at > 0 && fields[at - 1].place > field.place; at--) fields[at] = fields[at - 1];
    fields[at] = field;
    if (i - at <= FEW_FIELDS) continue;
    qsort(fields, count, sizeof *fields, by_place);
    return;
  }
}

/* A table in two places would be two tables once it was read, and the rules would change. */
static void check_sharing(const Call *call) {
  const Codec *codec = call->codec;
  const Field *end = codec->fields + codec->field_count;
  for (const Field *field = codec->fields; field < end; field++) {
    if (field->tag != IS_TABLE || field->pointer == codec->places[field->place].table) continue;
    for (const Field *other = codec->fields; other < end; other++)
      if (other != field && other->pointer == field->pointer)
        refuse(call, "shared", field->place, other->place);
  }
}

static inline unsigned char *put_number(unsigned char *at, uint64_t number) {
  for (; number >= 0x80; number >>= 7) *at++ = (unsigned char)(number | 0x80);
  *at = (unsigned char)number;
  return at + 1;
}

static inline const unsigned char *get_number(const unsigned char *at, uint64_t *number) {
  uint64_t sum = *at & 0x7f;
  for (int shift = 7; *at++ >= 0x80; shift += 7) sum |= (uint64_t)(*at & 0x7f) << shift;
  *number = sum;
  return at;
}

static inline unsigned char *put_field(unsigned char *at, const Field *field) {
  bool is_small = field->tag == IS_INTEGER && field->bits <= INT64_MAX;
  at = put_number(put_number(at, field->place), is_small ? SMALL + field->bits : field->tag);
  if (is_small || field->tag < IS_TEXT) return at;
  at = put_number(at, field->tag == IS_INTEGER ? ~field->bits : field->bits);
  if (field->tag != IS_TEXT) return at;
  memcpy(at, field->pointer, (size_t)field->bits);
  return at + field->bits;
}

static inline const unsigned char *get_field(const unsigned char *at, Field *field) {
  uint64_t place = 0, tag = 0;
  at = get_number(get_number(at, &place), &tag);
  *field = (Field){(uint32_t)place, tag >= SMALL ? IS_INTEGER : (uint32_t)tag, 0, NULL};
  if (tag >= SMALL) field->bits = tag - SMALL;
  if (tag >= SMALL || tag < IS_TEXT) return at;
  field->pointer = at = get_number(at, &field->bits);
  if (tag == IS_INTEGER) field->bits = ~field->bits;
  return tag == IS_TEXT ? at + field->bits : at;
}

Encoded codec_write(lua_State *L, int index, int table) {
  Codec *codec = lua_touserdata(L, index);
  const Call call = {L, codec, lua_absindex(L, index)};
  codec->field_count = codec->text_size = 0;
  codec->has_new_tables = false;
  lua_pushvalue(L, table);
  gather(&call, 0, 0);
  sort_fields(codec->fields, codec->field_count);
  if (codec->has_new_tables && !codec->allows_shared_tables) check_sharing(&call);
  lua_pop(L, 1);

  /* A last byte of 0, which is no place, also keeps an empty table from having no bytes. */
  RESERVE(L, codec, bytes, byte_capacity,
          codec->field_count * MOST_FIELD_BYTES + codec->text_size + 1);
  unsigned char *at = codec->bytes;
  const Field *end = codec->fields + codec->field_count;
  for (const Field *field = codec->fields; field < end; field++) at = put_field(at, field);
  *at++ = 0;
  return (Encoded){codec->bytes, (size_t)(at - codec->bytes)};
}

static void push_value(lua_State *L, const Field *field) {
  double number = 0;
  memcpy(&number, &field->bits, sizeof number);
  if (field->tag == IS_INTEGER)
    lua_pushinteger(L, (lua_Integer)field->bits);
  else if (field->tag == IS_FLOAT)
    lua_pushnumber(L, number);
  else if (field->tag == IS_TEXT)
    lua_pushlstring(L, field->pointer, (size_t)field->bits);
  else
    lua_pushboolean(L, field->tag == IS_TRUE);
}

/* While reading, TABLES and KEYS are on top of the stack. This pushes a table for a place. */
static void push_new_table(lua_State *L, Codec *codec, int tables, uint32_t place) {
  const Place *like = &codec->places[place];
  lua_createtable(L, like->list_size, like->size - like->list_size);
  codec->places[place].table = lua_topointer(L, -1);
  lua_pushvalue(L, -1);
  lua_rawseti(L, tables, place);
}

/* Sets a place to a field's value, or to nil for no field. */
static void set_place(lua_State *L, Codec *codec, uint32_t place, const Field *field) {
  lua_rawgeti(L, -2, codec->places[place].parent);
  lua_rawgeti(L, -2, place);
  if (!field)
    lua_pushnil(L);
  else if (field->tag == IS_TABLE)
    push_new_table(L, codec, lua_absindex(L, -4), place);
  else
    push_value(L, field);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

/* Whether a field that was written is still there: its table has not been replaced. */
static inline bool is_there(const Codec *codec, const Field *old) {
  return codec->places[codec->places[old->place].parent].kept_in == codec->readings;
}

static inline bool can_stay(const Codec *codec, const Field *old, const Field *field) {
  if (old->tag != field->tag || old->bits != field->bits || !is_there(codec, old)) return false;
  if (old->tag == IS_TABLE) return old->pointer == codec->places[old->place].table;
  return old->tag != IS_TEXT || memcmp(old->pointer, field->pointer, (size_t)old->bits) == 0;
}

/* Turns the fields that were written into those that are read. */
static void decode(lua_State *L, int index, Encoded encoded, bool is_again) {
  Codec *codec = lua_touserdata(L, index);
  index = lua_absindex(L, index);
  lua_getiuservalue(L, index, TABLES);
  lua_getiuservalue(L, index, KEYS);
  codec->places[0].kept_in = ++codec->readings;
  if (!is_again) {
    codec->field_count = 0;
    push_new_table(L, codec, lua_absindex(L, -2), 0);
    lua_pop(L, 1);
  }
  size_t old = 0;
  for (const unsigned char *at = encoded.bytes;;) {
    Field field = {.place = UINT32_MAX};
    if (*at != 0) at = get_field(at, &field);
    for (; old < codec->field_count && codec->fields[old].place < field.place; old++)
      if (is_there(codec, &codec->fields[old])) set_place(L, codec, codec->fields[old].place, NULL);
    if (field.place == UINT32_MAX) break;
    bool had_value = old < codec->field_count && codec->fields[old].place == field.place;
    if (had_value && can_stay(codec, &codec->fields[old], &field))
      codec->places[field.place].kept_in = field.tag == IS_TABLE ? codec->readings : 0;
    else
      set_place(L, codec, field.place, &field);
    old += had_value;
  }
  lua_rawgeti(L, -2, 0);
  lua_copy(L, -1, -3);
  lua_pop(L, 2);
}

void codec_read(lua_State *L, int codec, Encoded encoded) {
  decode(L, codec, encoded, false);
}

void codec_read_again(lua_State *L, int codec, Encoded encoded) {
  decode(L, codec, encoded, true);
}
