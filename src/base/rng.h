/* Random streams: xoshiro256++ (Blackman and Vigna), started through the SplitMix64 mixer.
 * Users' results depend on every bit of this file, and on how many draws each function takes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t state[4];
} Rng;

/* A bijection in which every input bit changes about half of the output bits. */
static inline uint64_t rng_mix(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/* The stream of one trial of one seed. Trials count from 1; stream 0 serves outside trials. */
static inline Rng rng_stream(uint64_t seed, uint64_t trial) {
  const uint64_t golden = 0x9e3779b97f4a7c15;
  uint64_t key = rng_mix(seed + golden) + trial * 4 * golden;
  return (Rng){
      {rng_mix(key), rng_mix(key + golden), rng_mix(key + 2 * golden), rng_mix(key + 3 * golden)}};
}

static inline uint64_t rng_next(Rng *rng) {
  uint64_t *s = rng->state;
  uint64_t sum = s[0] + s[3], result = (sum << 23 | sum >> 41) + s[0], shifted = s[1] << 17;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = s[3] << 45 | s[3] >> 19;
  return result;
}

/* A separate stream, for draws that must not disturb their parent's. Takes one draw. */
static inline Rng rng_split(Rng *rng) {
  return rng_stream(rng_next(rng), 0);
}

/* A whole number in [0, bound). Always one draw, so that paired cases stay in step; the price is a
 * bias below bound / 2^64. */
static inline uint64_t rng_below(Rng *rng, uint64_t bound) {
  return (uint64_t)(((__uint128_t)rng_next(rng) * bound) >> 64);
}

/* A whole number in [low, high]. */
static inline int64_t rng_int(Rng *rng, int64_t low, int64_t high) {
  uint64_t span = (uint64_t)high - (uint64_t)low + 1;
  return (int64_t)((uint64_t)low + (span != 0 ? rng_below(rng, span) : rng_next(rng)));
}

/* A real number in [0, 1). */
static inline double rng_float(Rng *rng) {
  return (double)(int64_t)(rng_next(rng) >> 11) * 0x1p-53;
}

static inline bool rng_chance(Rng *rng, double probability) {
  return rng_float(rng) < probability;
}

/* A normal deviate with mean 0 and standard deviation 1. Takes two draws. */
double rng_normal(Rng *rng);

/* An index, drawn in proportion to weights that are at least 0 and not all 0. Takes one draw. */
size_t rng_weighted(Rng *rng, const double *weights, size_t count);
