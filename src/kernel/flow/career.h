/* Inside the population: one player's start, dice and results, which both of its loops share. */
#pragma once

#include "kernel/flow/population.h"

typedef struct {
  int64_t ability, shift;
  uint32_t luck[2];
} Member;

typedef enum { CAREER_FINISHED, CAREER_FRUSTRATED, CAREER_BORED } CareerEnd;

typedef struct {
  CareerEnd end;
  size_t levels_reached;
  int64_t total_attempts;
} Career;

/* An attempt's two dice. */
typedef struct {
  int32_t pass; /* from 0 to 999 */
  double quit;  /* in [0, 1) */
} Roll;

Member career_begin(const Population *population, Rng *rng);

/* MurmurHash3's finaliser. Unlike rng_mix, it needs only what every vector unit can multiply. */
static inline uint32_t career_mix(uint32_t x) {
  x = (x ^ (x >> 16)) * 0x85ebca6b;
  x = (x ^ (x >> 13)) * 0xc2b2ae35;
  return x ^ (x >> 16);
}

/* Users' results depend on every bit of this. */
static inline Roll career_roll(uint32_t luck, uint32_t more_luck, uint32_t level,
                               uint32_t attempt) {
  const uint32_t golden = 0x9e3779b9;
  uint32_t pass = career_mix(career_mix(luck + level * golden) + more_luck + attempt * golden);
  uint32_t quit = career_mix(pass + luck);
  return (Roll){(int32_t)((pass >> 10) * 1000 >> 22), (int32_t)(quit >> 1) * 0x1p-31};
}

/* Nobody is bored away by a rest, or by the last level. */
static inline bool career_can_bore(const Population *population, size_t level) {
  return population->intents[level].lowest != FLOW_BORED && level + 1 < population->level_count;
}

/* The metrics before POPULATION_BY_LEVEL. */
void career_totals(Career career, double *metrics);

/* One of the metrics by level. `attempts` is not read at a level that was never reached. */
double career_at_level(Career career, size_t series, size_t level, int64_t attempts);
