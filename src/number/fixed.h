/* Numbers in the forms of fixed width that other programs take. */
#ifndef PODIUM_NUMBER_FIXED_H
#define PODIUM_NUMBER_FIXED_H

#include "number/number.h"

enum { FIXED_DIGITS = 38 };
__extension__ typedef __int128 Fixed;

/* The number × 10^scale, if that is whole and has at most FIXED_DIGITS digits. The number is not blank, and
 * the scale is from 0 to FIXED_DIGITS. */
bool number_to_fixed(Number number, int scale, Fixed *fixed);

/* The number is not blank. Past the range of a double it is an infinity. */
double number_nearest_double(Number number);

#endif
