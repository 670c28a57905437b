#include "count/map.h"

#include "base/memory.h"

static uint32_t keep_if_new(Map *map, uint32_t number, MapState state) {
  if (number != map->state_count) return number;
  MapState *states =
      budget_grow(&map->budget, map->states, &map->state_capacity, number + 1, sizeof *states);
  if (!states) return MAP_FULL;
  map->states = states;
  states[map->state_count++] = state;
  return number;
}

uint32_t map_find_state(Map *map, const void *bytes, size_t size, MapState state) {
  return keep_if_new(map, pool_add(&map->saved, &map->budget, bytes, size), state);
}

uint32_t map_add_state(Map *map, MapState state) {
  return keep_if_new(map, pool_skip(&map->saved, &map->budget), state);
}

bool map_add_way(Map *map, uint32_t from, MapWay way) {
  MapWay *ways =
      budget_grow(&map->budget, map->ways, &map->way_capacity, map->way_count + 1, sizeof *ways);
  if (ways) map->ways = ways;
  if (!ways || map->way_count == UINT32_MAX) return false;
  if (map->states[from].way_count++ == 0) map->states[from].first_way = (uint32_t)map->way_count;
  ways[map->way_count++] = way;
  return true;
}

void map_release(Map *map) {
  memory_free(map->states);
  memory_free(map->ways);
  pool_release(&map->saved, &map->budget);
  pool_release(&map->passages, &map->budget);
  *map = (Map){0};
}
