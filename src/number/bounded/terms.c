#include "number/bounded/terms.h"

#include "base/budget.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 4, FIRST_GATHERING = 64, MOST_FIVES = 27 };

/* Terms are looked for in a table that the processor's cache can hold. One that is missed there stays apart.
 */
enum { MOST_TABLE_BITS = 16 };

static bool join(Number *term, Number other) {
  Wide numerator = (Wide)term->numerator + other.numerator;
  if (term->denominator != other.denominator || !wide_fits(numerator)) return false;
  term->numerator = (int64_t)numerator;
  return true;
}

static bool gather(TermList *terms) {
  int bits = (int)size_min((size_t)bits_for(terms->count) + 1, MOST_TABLE_BITS);
  size_t *table = memory_zeroed((size_t)1 << bits, sizeof *table);
  if (!table) return false;
  size_t kept = 1;
  for (size_t i = 1; i < terms->count; i++) {
    Number term = terms->items[i];
    size_t *seen = &table[(uint64_t)term.denominator * 0x9E3779B97F4A7C15U >> (64 - bits)];
    if (join(&terms->items[*seen], term)) continue;
    *seen = kept;
    terms->items[kept++] = term;
  }
  memory_free(table);
  /* Where that gained little, it is not tried again soon. */
  terms->gather_at = size_max(FIRST_GATHERING, kept * (kept > terms->count / 4 * 3 ? 8 : 2));
  terms->count = kept;
  return true;
}

static bool make_room(TermList **list) {
  TermList *terms = *list;
  if (terms && terms->count >= terms->gather_at && !gather(terms)) return false;
  if (terms && terms->count < terms->capacity) return true;
  size_t capacity = terms ? 2 * terms->capacity : FIRST_CAPACITY;
  TermList *larger = memory_resize(terms, capacity + sizeof *terms / sizeof(Number) + 1, sizeof(Number));
  if (!larger) return false;
  if (!terms) *larger = (TermList){.power_of_five = 1, .gather_at = FIRST_GATHERING};
  larger->capacity = capacity;
  *list = larger;
  return true;
}

bool term_list_add(TermList **list, Number term) {
  if (!make_room(list)) return false;
  TermList *terms = *list;
  terms->items[terms->count++] = term;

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
  if (terms->count > (size_t)1 << MOST_TABLE_BITS) return bits + 63 * (uint64_t)terms->count;
  for (size_t i = 0; i < terms->count; i++) bits += (uint64_t)bits_for((uint64_t)terms->items[i].denominator);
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
