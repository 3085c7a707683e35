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

/* A quick way for a float or a double with at most `scale` places: its shortest decimal × 10^scale. No two
 * decimals of 6 digits round to one float, nor two of 15 to one double, so any that does is the shortest. */
enum { LARGEST_QUICK_SCALE = 6 };
static inline bool float_to_scaled(uint64_t bits, size_t size, int scale, int64_t *scaled) {
  bool is_double = size == sizeof(double);
  double value = 0;
  float single = 0;
  memcpy(&value, &bits, sizeof value);
  memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
  double power = (double)POWERS_OF_TEN[scale];
  double product = (is_double ? value : single) * power;
  if (size < sizeof(float) || !(fabs(product) < (double)POWERS_OF_TEN[is_double ? DBL_DIG : FLT_DIG]))
    return false;
  *scaled = (int64_t)(product + copysign(0.5, product));
  double quotient = (double)*scaled / power;
  return is_double ? quotient == value : (float)quotient == single;
}

#endif
