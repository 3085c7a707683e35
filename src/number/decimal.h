/* Decimals of up to 128 bits, such as the product of two floats that a program has printed.
 *
 * They are no form of Number. A call takes this way where it can, as it needs no division and no heap. */
#ifndef PODIUM_NUMBER_DECIMAL_H
#define PODIUM_NUMBER_DECIMAL_H

#include "number/big.h"

/* digits / 10^scale. A zeroed one is 0. */
typedef struct {
  Wide digits;
  int scale;
} Decimal;

/* False for one that is no such decimal, and for one that is blank, inexact or bounded. */
bool decimal_of(Number number, Decimal *decimal);

/* `operation` is one of + - *. False, with the result untouched, where it may not fit. */
bool decimal_apply(char operation, Decimal a, Decimal b, Decimal *result);

/* In the smallest form that holds it. */
Number decimal_store(Arena *arena, Decimal decimal);

/* With as many decimals as its scale. */
void decimal_print(Buffer *out, Decimal decimal);

#endif
