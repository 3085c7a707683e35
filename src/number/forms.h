/* Moving a column between its forms, for this folder alone. */
#ifndef PODIUM_NUMBER_FORMS_H
#define PODIUM_NUMBER_FORMS_H

#include "number/big.h"
#include "number/numbers.h"

static inline bool numbers_is_constant(const Numbers *numbers) {
  return !numbers->scaled && !numbers->loose && !numbers->numerators;
}

/* The exponent of the only power of five that may have this many bits. 431/1000 is just over 1 / log2(5). */
static inline int fives_for_bits(int bits) { return bits * 431 / 1000; }

/* The fewest places that a fraction with this denominator needs, or -1 if it is more than LARGEST_SCALE. */
int denominator_scale(int64_t denominator);

/* Whether the column is decimal, and would fit at this scale, which is no less than its own. */
bool numbers_fits_scale(const Numbers *numbers, int scale);

/* A column that fits the scale, as an array at that scale. */
bool numbers_at_scale(Arena *arena, const Numbers *numbers, int scale, Numbers *result);

/* Finds whole numbers which, over the denominator that is returned, are the column. 0 where it has none. */
int64_t numbers_numerators(const Numbers *numbers, Numbers *wholes);

/* The reverse. */
Numbers numbers_over(Numbers wholes, int64_t denominator);

/* Takes the array as it is. */
Numbers numbers_of_loose(const Number *values, size_t count);

/* Asks for a value that a loop over the indexes will soon reach. */
static inline void look_ahead(const void *values, size_t size, const uint32_t *indexes, size_t i,
                              size_t count) {
  uint32_t ahead = i + PREFETCH_DISTANCE < count ? indexes[i + PREFETCH_DISTANCE] : NO_INDEX;
  if (values && ahead != NO_INDEX) prefetch((const char *)values + ahead * size);
}

#endif
