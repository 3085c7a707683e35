/* Seeded draws, the same on every machine. */
#ifndef PODIUM_TESTS_CHANCE_H
#define PODIUM_TESTS_CHANCE_H

#include "base/memory.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct {
  uint64_t state;
} Chance;

/* SplitMix64. */
static inline uint64_t chance_word(Chance *chance) {
  uint64_t z = chance->state += 0x9E3779B97F4A7C15U;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
  z = (z ^ z >> 27) * 0x94D049BB133111EBU;
  return z ^ z >> 31;
}

static inline size_t below(Chance *chance, size_t limit) {
  return limit > 0 ? (size_t)(chance_word(chance) % limit) : 0;
}
static inline bool one_in(Chance *chance, size_t odds) { return below(chance, odds) == 0; }

#define ONE_OF(chance, array) ((array)[below(chance, COUNT_OF(array))])

#endif
