#include "number/bounded/terms.h"

#include "base/budget.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 8, FIRST_GATHERING = 64, MOST_FIVES = 27, MOST_TERMS_MEASURED = 1024 };

/* Terms are looked for in a table that the processor's cache can hold. One that is missed there stays apart.
 */
enum { MOST_TABLE_BITS = 16 };

static bool join(Number *term, Number other) {
  Wide numerator = (Wide)term->numerator + other.numerator;
  if (term->denominator != other.denominator || !wide_fits(numerator)) return false;
  term->numerator = (int64_t)numerator;
  return true;
}

static bool is_narrow(Number term) {
  return magnitude(term.numerator) <= INT32_MAX && term.denominator <= UINT32_MAX;
}

static void put_term(int64_t *words, bool is_wide, size_t i, Number term) {
  if (is_wide) {
    words[2 * i] = term.numerator;
    words[2 * i + 1] = term.denominator;
  } else {
    words[i] = (int64_t)((uint64_t)term.numerator << 32 | (uint64_t)term.denominator);
  }
}

/* Each entry of the table has a term's index, below some bits of its hash, so a miss seldom reads the term.
 */
static bool gather(TermList *terms) {
  enum { INDEX_BITS = 48 };
  const uint64_t index_mask = ((uint64_t)1 << INDEX_BITS) - 1;
  int bits = (int)size_min((size_t)bits_for(terms->count) + 1, MOST_TABLE_BITS);
  uint64_t *table = memory_zeroed((size_t)1 << bits, sizeof *table);
  if (!table) return false;
  size_t kept = 0;
  for (size_t i = 0; i < terms->count; i++) {
    Number term = term_at(terms, i);
    uint64_t hash = (uint64_t)term.denominator * 0x9E3779B97F4A7C15U;
    uint64_t *seen = &table[hash >> (64 - bits)];
    uint64_t tag = hash << bits >> INDEX_BITS | 1;
    if (*seen >> INDEX_BITS == tag) {
      Number both = term_at(terms, (size_t)(*seen & index_mask));
      if (join(&both, term) && (terms->is_wide || is_narrow(both))) {
        put_term(terms->words, terms->is_wide, (size_t)(*seen & index_mask), both);
        continue;
      }
    }
    *seen = tag << INDEX_BITS | kept;
    put_term(terms->words, terms->is_wide, kept++, term);
  }
  memory_free(table);
  /* Where that gained little, it is not tried again soon. */
  terms->gather_at = size_max(FIRST_GATHERING, kept * (kept > terms->count / 4 * 3 ? 8 : 2));
  terms->count = kept;
  return true;
}

static bool make_room(TermList **list, bool is_wide) {
  TermList *terms = *list;
  if (terms && terms->count >= terms->gather_at && !gather(terms)) return false;
  is_wide |= terms && terms->is_wide;
  size_t capacity = !terms ? FIRST_CAPACITY : terms->capacity << (terms->count == terms->capacity);
  TermList *larger =
      memory_resize(terms, (capacity << is_wide) + sizeof *terms / sizeof(int64_t), sizeof(int64_t));
  if (!larger) return false;
  if (!terms) *larger = (TermList){.power_of_five = 1, .gather_at = FIRST_GATHERING};
  for (size_t i = larger->count; is_wide && !larger->is_wide && i > 0; i--)
    put_term(larger->words, true, i - 1, term_at(larger, i - 1));
  larger->is_wide = is_wide;
  larger->capacity = capacity;
  *list = larger;
  return true;
}

bool term_list_add(TermList **list, Number term) {
  TermList *terms = *list;
  if (!terms || terms->count == terms->capacity || !(terms->is_wide || is_narrow(term))) {
    if (!make_room(list, !is_narrow(term))) return false;
    terms = *list;
  }
  put_term(terms->words, terms->is_wide, terms->count++, term);

  uint64_t below = (uint64_t)term.denominator;
  int64_t rest = term.numerator % term.denominator;
  terms->whole += term.numerator / term.denominator - (rest < 0);
  uint64_t high =
      (uint64_t)(((UnsignedWide)(uint64_t)(rest < 0 ? rest + term.denominator : rest) << 64) / below);
  terms->high += high;
  terms->low += (uint64_t)(((UnsignedWide)(0 - high * below) << 64) / below);
  terms->added++;

  if (__builtin_ctzll(below) > terms->most_powers[TWO]) terms->most_powers[TWO] = __builtin_ctzll(below);
  for (; terms->most_powers[FIVE] < MOST_FIVES && below % (5 * terms->power_of_five) == 0;
       terms->power_of_five *= 5)
    terms->most_powers[FIVE]++;
  return true;
}

uint64_t term_list_bits(const TermList *terms) {
  uint64_t bits = 64 + (uint64_t)bits_for(terms->count);
  if (terms->count > MOST_TERMS_MEASURED) return bits + 63 * (uint64_t)terms->count;
  for (size_t i = 0; i < terms->count; i++)
    bits += (uint64_t)bits_for((uint64_t)term_at(terms, i).denominator);
  return bits;
}

/* ---- Exact sums ---- */

/* Clears the level. GMP's own memory is not counted, so the budget is asked for about what it will take. */
static void take_level(mpq_ptr sum, mpq_ptr level) {
  enum { COPIES = 8 };
  if (budget_affords(COPIES * sizeof(mp_limb_t) * mpz_size(mpq_denref(level)), NULL))
    mpq_add(sum, sum, level);
  mpq_clear(level);
}

void adder_add(Adder *adder, mpq_srcptr rational) {
  if (mpq_sgn(rational) == 0) return;
  int free_level = __builtin_ctzll(++adder->count);
  mpq_ptr sum = adder->levels[free_level];
  mpq_init(sum);
  mpq_set(sum, rational);
  for (int level = 0; level < free_level; level++) take_level(sum, adder->levels[level]);
}

static int compare_denominators(const void *a, const void *b) {
  int64_t x = ((const Number *)a)->denominator;
  int64_t y = ((const Number *)b)->denominator;
  return (x > y) - (x < y);
}

void adder_add_fractions(Adder *adder, Number *fractions, size_t count) {
  qsort(fractions, count, sizeof *fractions, compare_denominators);
  BigView view;
  Number run = number_whole(0);
  for (size_t i = 0; i < count;) {
    Number term = fractions[i++];
    while (i < count && join(&term, fractions[i])) i++;
    if (term.numerator == 0 || small_apply('+', run, term, &run)) continue;
    adder_add(adder, big_view(&view, run));
    run = term;
  }
  adder_add(adder, big_view(&view, run));
}

void adder_finish(Adder *adder, mpq_ptr sum) {
  mpq_set_ui(sum, 0, 1);
  for (; adder->count > 0; adder->count &= adder->count - 1)
    take_level(sum, adder->levels[__builtin_ctzll(adder->count)]);
}
