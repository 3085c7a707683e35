/* The bridge between Number and GMP, for this folder alone. */
#ifndef PODIUM_NUMBER_BIG_H
#define PODIUM_NUMBER_BIG_H

#include "number/number.h"

#include <gmp.h>

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

/* The denominators that mark a Number as `big` or as `bounded`. number_is_big holds for both. */
enum { LIMBS_FORM = -1, BOUNDED_FORM = -2 };

static inline bool number_is_big(Number number) { return number.denominator < 0; }
static inline bool number_is_bounded(Number number) { return number.denominator == BOUNDED_FORM; }
static inline bool wide_fits(Wide value) { return value >= -INT64_MAX && value <= INT64_MAX; }
static inline uint64_t magnitude(int64_t value) { return value < 0 ? -(uint64_t)value : (uint64_t)value; }

/* A limb has 32 or 64 bits. So has the `long` of GMP's _si and _ui calls, which serve only small values. */
enum { LIMB_BITS = 8 * sizeof(mp_limb_t), LIMBS_IN_64_BITS = 64 / LIMB_BITS };

/* A number as GMP can read it, with nothing allocated. It must stay where it is while it is in use. */
typedef struct {
  mpq_t rational;
  mp_limb_t limbs[2][LIMBS_IN_64_BITS];
} BigView;

/* In lowest terms. The number must not be blank. A bounded one is worked out exactly. */
mpq_srcptr big_view(BigView *view, Number number);

/* The rational, which is in lowest terms, in the smallest form that holds it. */
Number big_store(Arena *arena, mpq_srcptr rational);

/* The same, if 64 bits hold it. */
bool big_fits(mpq_srcptr rational, Number *number);

/* number.c: + - * / on two that are not big, if the result fits without being reduced. */
bool small_apply(char operation, Number a, Number b, Number *result);

/* ---- Inexact numbers ---- */

bool number_is_inexact(Number number);

/* As big_view, but with all the digits that arithmetic goes by. */
mpq_srcptr big_view_fully(BigView *view, Number number);

/* An inexact number with these two values. */
Number big_store_both(Arena *arena, mpq_srcptr rounded, mpq_srcptr full);

/* inexact.c: the inexact number that is nearest to the rational. */
Number inexact_store(Arena *arena, mpq_srcptr rational);

/* inexact.c: the same, for a number in any form, or a blank. */
Number inexact_nearest(Arena *arena, Number number);

/* inexact.c: for a base or an exponent that is inexact, or an exponent that is not whole. */
NumberFault inexact_raise(Arena *arena, Number base, Number exponent, Number *result);

/* ---- Rationals ---- */

/* Divides the rational, which is whole, by 10^places. */
void big_shift_point(mpq_ptr rational, int64_t places);

/* Whether either of its terms has more digits than this. */
bool big_is_longer(mpq_srcptr rational, size_t digits);

static inline bool big_is_too_long(mpq_srcptr rational) {
  return big_is_longer(rational, COMPUTED_DIGITS_LIMIT);
}

/* The bits of the longer of its terms. */
size_t big_bits(mpq_srcptr rational);

void big_set_wide(mpz_ptr whole, Wide value);

/* The rational × 10^places, rounded to a whole number. */
void big_round(mpz_ptr whole, mpq_srcptr rational, int64_t places, Rounding rounding);

void big_power_of_ten(mpz_ptr power, uint64_t exponent);

/* The lowest 64 bits of its magnitude. */
uint64_t big_low_bits(mpz_srcptr whole);

uint64_t greatest_common_divisor(uint64_t a, uint64_t b);

/* Of two numbers above 0. It is 0 where it does not fit. */
int64_t least_common_multiple(int64_t a, int64_t b);

#endif
