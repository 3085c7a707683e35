/* A binary float as the decimal that was meant: the shortest that rounds to it, and of those the nearest. */
#ifndef PODIUM_NUMBER_READ_FLOATS_H
#define PODIUM_NUMBER_READ_FLOATS_H

#include "number/number.h"

#include <math.h>

typedef enum { FLOAT_FINITE, FLOAT_INFINITE, FLOAT_NAN } FloatKind;

/* digits × 10^exponent, where `digits` does not end in 0 unless it is 0. For an infinity it is 1 or -1. */
typedef struct {
  int64_t digits;
  int exponent;
  FloatKind kind;
} FloatDecimal;

/* `bits` are those of an IEEE 754 float that has `size` bytes: 2, 4 or 8. */
FloatDecimal float_shortest(uint64_t bits, size_t size);

/* A quick way for a double with at most `scale` places: its shortest decimal × 10^scale. No two decimals of
 * 15 digits round to one double, so any that does is the shortest. */
static inline bool double_to_scaled(double value, int scale, int64_t *scaled) {
  double power = (double)POWERS_OF_TEN[scale];
  double product = value * power;
  if (!(fabs(product) < (double)POWERS_OF_TEN[DBL_DIG])) return false;
  *scaled = (int64_t)(product + copysign(0.5, product));
  return (double)((double)*scaled / power) == value;
}

#endif
