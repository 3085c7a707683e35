/* The exponents of 2 and 5 in a divisor, which say after how many places a quotient's decimals could end.
 * They are found from its last digits in those bases, without its exact value. */
#include "base/budget.h"
#include "number/bounded/node.h"

/* Two values below a modulus can be multiplied in 64 bits, and any `long` holds one. */
static const struct {
  uint32_t base, modulus;
  int digits;
} BASES[PRIMES] = {[TWO] = {2, 1 << 30, 30}, [FIVE] = {5, 1220703125, 13}};

/* 0 is a multiple of any power. This one is past all that a value can have. */
static const int64_t POWER_IN_ZERO = (int64_t)1 << 48;

static uint64_t reduce(uint64_t value, int prime) {
  return prime == TWO ? value % BASES[TWO].modulus : value % BASES[FIVE].modulus;
}

static int64_t remove_small(uint64_t *value, int prime) {
  int64_t power = prime == TWO ? __builtin_ctzll(*value) : 0;
  *value >>= power;
  for (; prime == FIVE && *value % 5 == 0; *value /= 5) power++;
  *value = reduce(*value, prime);
  return power;
}

static int64_t remove_big(mpz_srcptr whole, int prime, uint64_t *rest) {
  mpz_t left;
  mpz_init_set_ui(left, BASES[prime].base);
  int64_t power = (int64_t)mpz_remove(left, whole, left);
  *rest = mpz_fdiv_ui(left, BASES[prime].modulus);
  mpz_clear(left);
  return power;
}

static Residue of_exact(Number number, int prime) {
  Residue result = {POWER_IN_ZERO, 1, 1, BASES[prime].digits};
  if (number_is_big(number)) {
    BigView view;
    mpq_srcptr rational = big_view(&view, number);
    if (mpq_sgn(rational) != 0)
      result.power = remove_big(mpq_numref(rational), prime, &result.above) -
                     remove_big(mpq_denref(rational), prime, &result.below);
  } else if (number.numerator != 0) {
    result.above = magnitude(number.numerator);
    result.below = (uint64_t)number.denominator;
    result.power = remove_small(&result.above, prime) - remove_small(&result.below, prime);
    if (number.numerator < 0) result.above = BASES[prime].modulus - result.above;
  }
  return result;
}

static int fewer_digits(Residue a, Residue b) { return a.digits < b.digits ? a.digits : b.digits; }

static Residue add(Residue a, Residue b, int prime) {
  if (a.power > b.power) return add(b, a, prime);
  uint64_t more = b.power - a.power < BASES[prime].digits ? reduce(b.above * a.below, prime) : 0;
  for (int64_t power = a.power; more != 0 && power < b.power; power++)
    more = reduce(more * BASES[prime].base, prime);
  return (Residue){a.power, reduce(a.above * b.below + more, prime), reduce(a.below * b.below, prime),
                   fewer_digits(a, b)};
}

static Residue multiply(Residue a, Residue b, int prime) {
  return (Residue){a.power + b.power, reduce(a.above * b.above, prime), reduce(a.below * b.below, prime),
                   fewer_digits(a, b)};
}

static Residue residue_of(Number number, int prime);

/* One whose `above` is no multiple of the prime either. Where all its known digits are 0, that takes the
 * exact value. */
static Residue in_lowest_terms(Number number, int prime) {
  Residue result = residue_of(number, prime);
  for (; result.digits > 0 && result.above % BASES[prime].base == 0; result.digits--) {
    result.above /= BASES[prime].base;
    result.power++;
  }
  return result.digits > 0 ? result : of_exact(number, prime);
}

static Number part_at(const Bounded *node, size_t i) {
  return node->terms ? term_at(node->terms, i) : node->operands[i];
}

static Residue work_out(const Bounded *node, int prime) {
  size_t count = node->terms ? node->terms->count : node->operand_count;
  Residue result = residue_of(part_at(node, 0), prime);
  for (size_t i = 1; i < count; i++) {
    Residue next = (node->operation == '/' ? in_lowest_terms : residue_of)(part_at(node, i), prime);
    if (node->operation == '/') next = (Residue){-next.power, next.below, next.above, next.digits};
    if (node->operation == '-') next.above = reduce(BASES[prime].modulus - next.above, prime);
    result = (node->operation == '*' || node->operation == '/' ? multiply : add)(result, next, prime);
  }
  return result;
}

static Residue residue_of(Number number, int prime) {
  if (operand_is_plain(number)) return of_exact(number, prime);
  Bounded *node = number.bounded;
  if (node->residues) return node->residues[prime];
  if (!budget_holds()) return of_exact(number_whole(1), prime);
  Residue found[PRIMES] = {work_out(node, TWO), work_out(node, FIVE)};
  Residue *kept = memcpy(scratch_resize(NULL, 0, sizeof found), found, sizeof found);
  if (!budget_holds() || !atomic_compare_exchange_strong(&node->residues, &(Residue *){NULL}, kept))
    scratch_free(kept, sizeof found);
  return found[prime];
}

int64_t power_in(Number number, int prime) { return in_lowest_terms(number, prime).power; }
