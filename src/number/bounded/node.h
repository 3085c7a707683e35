/* What a bounded number is made of, for this folder alone.
 *
 * It never changes once it is made. What is learnt about it later is set atomically: two threads may both
 * work that out, and one of them is kept. */
#ifndef PODIUM_NUMBER_BOUNDED_NODE_H
#define PODIUM_NUMBER_BOUNDED_NODE_H

#include "number/bounded/bounded.h"

#include <stdatomic.h>

/* A value is neither below `low` nor above `high`. */
typedef struct {
  mpfr_t low, high;
} Interval;

enum { FIRST_BITS = 128 };

/* An interval of FIRST_BITS, with nothing allocated. It must stay where it is. */
typedef struct {
  Interval bounds;
  mp_limb_t limbs[2][FIRST_BITS / LIMB_BITS];
} FirstInterval;

typedef struct FinerInterval {
  Interval bounds;
  struct FinerInterval *next;
} FinerInterval;

/* A value is prime^power × above / below, where `below` is no multiple of the prime. Those two are known
 * only in their last `digits` digits, with the prime as the base. */
typedef struct {
  int64_t power;
  uint64_t above, below;
  int digits;
} Residue;

/* Besides + - * /, which have two operands. */
enum { OF_TERMS = 't', OF_PARTS = 'p', OF_RATIONAL = 'r' };

struct Bounded {
  char operation;
  atomic_bool never_ends;       /* Its decimals are known not to end. */
  uint32_t height;              /* The longest chain of operands below it. */
  uint32_t degree;              /* The most sums that are multiplied together in it. */
  uint64_t bits;                /* Neither of its lowest terms has more. */
  int64_t least_powers[PRIMES]; /* Each prime's exponent in it is no lower. */
  FirstInterval first;          /* A divisor's never holds 0. */
  double rough_low, rough_high; /* The same, rounded outwards. */
  TermList *terms;

  atomic_size_t holders;
  atomic_size_t uses; /* How often it has been an operand. */
  _Atomic(mpq_ptr) exact;
  _Atomic(FinerInterval *) finer, inverses; /* Finer bounds on it, and on 1 over it. */
  _Atomic(Residue *) residues;              /* One for each prime. */
  _Atomic uint64_t tie;                     /* Those that share one, other than 0, are equal. */
  _Atomic uint64_t longer_than;             /* One of its lowest terms has more bits than this. */

  size_t operand_count;
  Number operands[]; /* Each is bounded, or fits 64 bits. */
};

/* Whether an operand's exact value was there from the start. */
static inline bool operand_is_plain(Number operand) {
  return !number_is_bounded(operand) || operand.bounded->operation == OF_RATIONAL;
}

/* As Bounded's `bits`, for any number. */
uint64_t operand_bits(Number number);

/* A question has no way to fail, so what it needs comes from GMP, as its digits do. */
void *scratch_resize(void *block, size_t old_size, size_t size);
void scratch_free(void *block, size_t size);

/* ---- interval.c ---- */

Interval *interval_init_first(FirstInterval *first);

/* Sets the first bounds of a node that has its operands. */
void interval_start(Bounded *node);

/* Any number's first bounds, which may be made in `room`. */
const Interval *interval_first(FirstInterval *room, Number number);

/* Starts an interval, and bounds any number in it, working to at least this many bits. */
void interval_init_finer(Interval *bounds, Number number, int64_t bits);
void interval_clear(Interval *bounds);

/* The sign of all that it holds, or 0 if it holds 0. */
int interval_sign(const Interval *bounds);

/* All that it holds is closer to 0 than 2 to this power. */
int64_t interval_exponent(const Interval *bounds);

/* `operation` is one of + - * /. The result is neither operand. */
void interval_apply(Interval *result, char operation, const Interval *a, const Interval *b);

/* ---- powers.c ---- */

/* The prime's exponent in a number that is not 0. */
int64_t power_in(Number number, int prime);

/* ---- settle.c ---- */

/* The exact sign of a - b, without working out what the two have in common. */
int settle_order(Number a, Number b);

#endif
