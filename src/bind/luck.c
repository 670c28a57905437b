/* The state behind `rng`: whose trial it serves, and that trial's named streams. */
#include "bind/rng.h"

#define RNG "sandbox.rng"
#define LUCK "sandbox.luck"
#define NAMED "sandbox.NamedStream"

/* The Luck's user value: nil, or a table from key to NamedStream. */
enum { STREAMS = 1 };

typedef struct {
  Rng stream;
  uint64_t key; /* from its name, and those of the streams that it came from */
} NamedStream;

static Luck *push_userdata(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, LUCK);
  return lua_touserdata(L, -1);
}

void luck_create(lua_State *L) {
  lua_newtable(L);
  lua_setfield(L, LUA_REGISTRYINDEX, RNG);
  luaL_newmetatable(L, NAMED);
  lua_getfield(L, LUA_REGISTRYINDEX, RNG);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
  *(Luck *)lua_newuserdatauv(L, sizeof(Luck), STREAMS) = (Luck){.stream = rng_stream(1, 0)};
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, LUCK);
}

Luck *luck_push(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, RNG);
  Luck *luck = push_userdata(L);
  lua_pop(L, 1);
  return luck;
}

Rng *rng_push(lua_State *L) {
  return &luck_push(L)->stream;
}

Luck luck_enter_batch(lua_State *L, Batch *batch) {
  Luck *luck = push_userdata(L), outside = *luck;
  *luck = (Luck){.stream = outside.stream, .batch = batch};
  lua_getiuservalue(L, -1, STREAMS);
  lua_pushnil(L);
  lua_setiuservalue(L, -3, STREAMS);
  lua_remove(L, -2);
  return outside;
}

void luck_leave_batch(lua_State *L, Luck outside) {
  *push_userdata(L) = outside;
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, STREAMS);
  lua_pop(L, 1);
}

Rng *luck_named_stream(lua_State *L) {
  return &((NamedStream *)luaL_checkudata(L, 1, NAMED))->stream;
}

/* Pushes the named streams of the trial that is running. */
static void push_streams(lua_State *L, Luck *luck) {
  const Batch *batch = luck->batch;
  bool is_stale = batch && (luck->streams_case != batch->entered_case ||
                            luck->streams_trial != batch->entered_trial);
  if (lua_getiuservalue(L, lua_upvalueindex(1), STREAMS) == LUA_TTABLE && !is_stale) return;
  lua_newtable(L);
  lua_copy(L, -1, -2);
  lua_setiuservalue(L, lua_upvalueindex(1), STREAMS);
  luck->has_streams = true;
  luck->streams_case = batch ? batch->entered_case : 0;
  luck->streams_trial = batch ? batch->entered_trial : 0;
}

static uint64_t key_of(uint64_t parent, const char *name, size_t length) {
  uint64_t key = rng_mix(parent + length + 1);
  for (size_t i = 0; i < length; i++) key = rng_mix(key + (unsigned char)name[i]);
  return key;
}

/* A stream starts from its trial and its key alone, whatever has been drawn so far. */
static void push_new_stream(lua_State *L, Luck *luck, uint64_t key) {
  Batch *batch = luck->batch;
  Rng trial = batch ? batch_enter_trial(batch, batch->entered_trial) : luck->stream;
  *(NamedStream *)lua_newuserdatauv(L, sizeof(NamedStream), 0) =
      (NamedStream){rng_stream(rng_next(&trial) ^ key, 0), key};
  luaL_setmetatable(L, NAMED);
  /* An exact batch that does not count learns that it must sample by seeing the stream move. */
  if (batch && batch->exact) rng_next(&luck->stream);
}

int luck_name_stream(lua_State *L) {
  if (lua_type(L, 2) == LUA_TNUMBER) bind_push_number(L, lua_tonumber(L, 2)); /* 1.0 names 1 */
  size_t length = 0;
  const char *name = lua_gettop(L) >= 2 ? lua_tolstring(L, -1, &length) : NULL;
  if (!name) return luck_misuse(L, "stream", "a name or a number");
  Luck *luck = luck_of_method(L);
  if (luck->replay) {
    lua_settop(L, 1);
    return 1;
  }
  const NamedStream *parent = luaL_testudata(L, 1, NAMED);
  uint64_t key = key_of(parent ? parent->key : 0, name, length);
  push_streams(L, luck);
  if (lua_rawgeti(L, -1, (lua_Integer)key) != LUA_TNIL) return 1;
  push_new_stream(L, luck, key);
  lua_pushvalue(L, -1);
  lua_rawseti(L, -4, (lua_Integer)key);
  return 1;
}

int luck_misuse(lua_State *L, const char *method, const char *wanted) {
  int last = lua_gettop(L);
  lua_getfield(L, LUA_REGISTRYINDEX, RNG);
  if (last == 0 || !(lua_rawequal(L, 1, -1) || luaL_testudata(L, 1, NAMED)))
    return luaL_error(L, "write rng:%s(...) with a colon, not a dot", method);
  lua_pushfstring(L, "rng:%s(", method);
  for (int i = 2; i <= last; i++) {
    lua_pushstring(L, i > 2 ? ", " : "");
    if (lua_istable(L, i))
      lua_pushliteral(L, "{...}");
    else if (lua_type(L, i) == LUA_TSTRING)
      lua_pushfstring(L, "\"%s\"", lua_tostring(L, i));
    else
      luaL_tolstring(L, i, NULL);
    lua_concat(L, 3);
  }
  return luaL_error(L, "%s): expected %s", lua_tostring(L, -1), wanted);
}
