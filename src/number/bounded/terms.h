/* The terms of a sum of 64-bit fractions, with bounds on that sum.
 *
 * Terms with the same denominator are gathered as the list grows, so few denominators take little room. */
#ifndef PODIUM_NUMBER_BOUNDED_TERMS_H
#define PODIUM_NUMBER_BOUNDED_TERMS_H

#include "number/big.h"

/* The primes that a denominator may hold if the decimals are to end. */
enum { TWO, FIVE, PRIMES };

enum { TERM_FRACTION_BITS = 128 };

typedef struct {
  /* The sum of the terms, each rounded down, is whole + high / 2^64 + low / 2^128. The true sum is no more
   * than `added` / 2^128 above that. */
  Wide whole;
  UnsignedWide high, low;
  uint64_t added;
  int most_powers[PRIMES]; /* In any denominator. */
  uint64_t power_of_five;  /* The one that `most_powers` counts. */
  size_t count, capacity, gather_at;
  bool is_wide; /* Until a term needs more, each is two halves of one word. Then it is two words. */
  int64_t words[];
} TermList;

static inline Number term_at(const TermList *terms, size_t i) {
  if (terms->is_wide)
    return (Number){.numerator = terms->words[2 * i], .denominator = terms->words[2 * i + 1]};
  return (Number){.numerator = terms->words[i] >> 32, .denominator = terms->words[i] & UINT32_MAX};
}

/* `*terms` starts as NULL, and is released with memory_free. */
bool term_list_add(TermList **terms, Number term);

/* No term of the exact sum has more bits than this. */
uint64_t term_list_bits(const TermList *terms);

/* Adds many rationals in a balanced tree, so that few additions are large. Start it zeroed. */
typedef struct {
  uint64_t count;
  mpq_t levels[64]; /* Level k is in use where bit k of `count` is set, and is the sum of 2^k of them. */
} Adder;

/* It adds nothing once the budget has stopped. */
void adder_add(Adder *adder, mpq_srcptr rational);

/* Adds 64-bit fractions, and leaves the array in disorder. Equal denominators meet first, so that terms which
 * cancel cost nothing more. */
void adder_add_fractions(Adder *adder, Number *fractions, size_t count);

/* Leaves the adder empty. */
void adder_finish(Adder *adder, mpq_ptr sum);

#endif
