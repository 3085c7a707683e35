/* Bounded numbers: exact values that have not been worked out, for src/number alone.
 *
 * A sum of fractions with many denominators has about as many digits as all its terms together. So it is kept
 * as its terms, with tight bounds, and whatever is worked out from it as an operation on its operands, with
 * bounds again. A question goes to those bounds, then to finer ones, and only then to the exact value. The
 * answer is always that of exact arithmetic, so nothing that is printed depends on the bounds.
 *
 * Any number of threads may use one at once. Once the budget has stopped, answers mean nothing. */
#ifndef PODIUM_NUMBER_BOUNDED_BOUNDED_H
#define PODIUM_NUMBER_BOUNDED_BOUNDED_H

#include "number/bounded/terms.h"

#include <mpfr.h>

/* ---- node.c: making them. Each is freed when its last holder lets go. A call that makes one gives the
 * caller a hold on it, or a blank where memory runs out. ---- */

/* These two do nothing for any other kind of number. */
Number bounded_hold(Number number);
void bounded_release(Number number);

/* Passes the caller's hold to the arena. A blank makes the arena fail. */
Number bounded_hand_over(Arena *arena, Number number);

/* Takes over the terms, unless it fails. */
Number bounded_of_terms(TermList *terms);

/* The rational, in a form that may be a part of a sum. */
Number bounded_of_rational(mpq_srcptr rational);

/* The parts are bounded, or fit 64 bits. */
Number bounded_sum(const Number *parts, size_t count);

/* `operation` is one of + - * /, an operand is bounded or long, neither is inexact, and no divisor is 0. */
Number bounded_apply(char operation, Number a, Number b);

/* Whether it is so large, so small or so far from its terms that only its exact value can be held to
 * COMPUTED_DIGITS_LIMIT. */
bool bounded_is_unwieldy(Number number);

/* How one was made: as the sum of its terms, or else by an operation on its operands, of which only a sum may
 * have more than two. One that has neither was exact from the start. */
typedef struct {
  const TermList *terms;
  char operation;
  const Number *operands;
  size_t operand_count;
} Making;

Making bounded_making(Number number);

/* ---- settle.c ---- */

/* The exact value, which lasts as long as the number. */
mpq_srcptr bounded_settle(Number number);

/* ---- questions.c. Unless a call says otherwise, the number is bounded. ---- */

/* One of the two is bounded. */
int bounded_compare(Number a, Number b);

/* Numbers that have the same one are equal. */
uint64_t bounded_identity(Number number);

/* As big_round, for any number. */
void number_round_to_whole(mpz_ptr whole, Number number, int64_t places, Rounding rounding);

/* The same, where the roughest bounds are enough. False otherwise, and for a number that is not bounded. */
bool bounded_round_quickly(Number number, int64_t places, Rounding rounding, int64_t *whole);

/* Rounds it correctly to the real's precision. */
void bounded_to_real(mpfr_ptr real, Number number, mpfr_rnd_t rounding);

/* Cuts it off towards 0, after at least this many significant digits. */
void bounded_cut_off(mpq_ptr rational, Number number, int digits);

/* These are false only where the answer is surely no. */
bool bounded_may_be_whole(Number number);
bool bounded_may_end(Number number);

/* ---- length.c ---- */

/* Whether its lowest terms may both fit this many bits. It is false only where they surely do not. */
bool bounded_may_fit(Number number, uint64_t bits);

#endif
