/* Exact values of bounded numbers.
 *
 * To work out each operand in turn would take time by the square of the rows, as when each row is divided by
 * one long mean. So a value is first multiplied out into pieces, and like pieces are added before anything
 * long is touched. What cancels, as all does in most ties, is never worked out. */
#include "base/budget.h"
#include "number/bounded/node.h"

#include <stdlib.h>

/* A node that might be reached in more ways than MOST_WAYS is not multiplied out, but stands as a factor. */
enum { MOST_FACTORS = 4, MOST_WAYS = 64 };

/* In the order of their addresses. */
typedef struct {
  size_t count;
  struct {
    Number number;
    bool divides;
  } items[MOST_FACTORS];
} Factors;

/* The coefficient, times the factors, times a node of terms unless that is blank. */
typedef struct {
  mpq_t coefficient;
  Factors factors;
  Number terms;
} Piece;

typedef struct {
  Piece *items;
  size_t count, capacity;
} Pieces;

/* The right operands of the products that are being multiplied out. */
typedef struct Waiting {
  Number number;
  const struct Waiting *next;
} Waiting;

/* What a number that is being multiplied out is itself multiplied by. */
typedef struct {
  mpq_srcptr coefficient;
  Factors factors;
  const Waiting *waiting;
  bool is_in_product;
  uint64_t ways;
} Multiplier;

static void expand(Pieces *pieces, Number number, Multiplier by);

static void add_piece(Pieces *pieces, Number terms, Multiplier by) {
  if (by.waiting) {
    Number next = by.waiting->number;
    by.waiting = by.waiting->next;
    expand(pieces, next, by);
    return;
  }
  if (pieces->count == pieces->capacity) {
    size_t capacity = size_max(2 * pieces->capacity, 4);
    if (!budget_affords(capacity * sizeof(Piece), NULL)) return;
    pieces->items = scratch_resize(pieces->items, pieces->capacity * sizeof(Piece), capacity * sizeof(Piece));
    pieces->capacity = capacity;
  }
  Piece *piece = &pieces->items[pieces->count++];
  *piece = (Piece){.factors = by.factors, .terms = terms};
  mpq_init(piece->coefficient);
  mpq_set(piece->coefficient, by.coefficient);
}

static uintptr_t address_of(Number number) { return (uintptr_t)number.bounded; }

/* False where there is no room for it. */
static bool add_factor(Factors *factors, Number number, bool divides) {
  size_t at = 0;
  while (at < factors->count && address_of(factors->items[at].number) < address_of(number)) at++;
  const size_t size = sizeof *factors->items;
  if (at < factors->count && factors->items[at].number.bounded == number.bounded &&
      factors->items[at].divides != divides) {
    memmove(factors->items + at, factors->items + at + 1, (--factors->count - at) * size);
    return true;
  }
  if (factors->count == MOST_FACTORS) return false;
  memmove(factors->items + at + 1, factors->items + at, (factors->count++ - at) * size);
  factors->items[at].number = number;
  factors->items[at].divides = divides;
  return true;
}

/* Takes the factor as it stands, and goes on with `rest`, which may be blank. */
static void expand_with(Pieces *pieces, Number factor, bool divides, Number rest, Multiplier by) {
  mpq_t coefficient;
  mpq_init(coefficient);
  if (operand_is_plain(factor) || !add_factor(&by.factors, factor, divides)) {
    BigView view;
    (divides ? mpq_div : mpq_mul)(coefficient, by.coefficient, big_view(&view, factor));
    by.coefficient = coefficient;
  }
  (number_is_blank(rest) ? add_piece : expand)(pieces, rest, by);
  mpq_clear(coefficient);
}

static void expand_node(Pieces *pieces, Number number, Multiplier by) {
  const Bounded *node = number.bounded;
  const Number *operands = node->operands;
  if (node->operation == OF_TERMS) {
    add_piece(pieces, number, by);
  } else if (node->operation == '/' || (node->operation == '*' && operand_is_plain(operands[1]))) {
    expand_with(pieces, operands[1], node->operation == '/', operands[0], by);
  } else if (node->operation == '*' && operand_is_plain(operands[0])) {
    expand_with(pieces, operands[0], false, operands[1], by);
  } else if (node->operation == '*') {
    Waiting waiting = {operands[1], by.waiting};
    expand(pieces, operands[0], (Multiplier){by.coefficient, by.factors, &waiting, true, 2 * by.ways});
  } else {
    if (by.is_in_product) by.ways *= 2;
    for (size_t i = 0; i < node->operand_count && budget_holds(); i++) {
      if (node->operation == '-' && i == 1)
        expand_with(pieces, number_whole(-1), false, operands[i], by);
      else
        expand(pieces, operands[i], by);
    }
  }
}

static void expand(Pieces *pieces, Number number, Multiplier by) {
  const Bounded *node = operand_is_plain(number) ? NULL : number.bounded;
  uint64_t ways = node ? by.ways * uint64_max(node->uses, 1) : 0;
  bool is_sum = node && (node->operation == OF_TERMS || node->operation == OF_PARTS);
  if (!node || ways > MOST_WAYS || (is_sum && by.is_in_product)) {
    expand_with(pieces, number, false, number_blank(), by);
    return;
  }
  by.ways = ways;
  expand_node(pieces, number, by);
}

/* ---- Adding the pieces up ---- */

static int compare_factors(const Factors *a, const Factors *b) {
  if (a->count != b->count) return a->count < b->count ? -1 : 1;
  for (size_t i = 0; i < a->count; i++) {
    uintptr_t x = address_of(a->items[i].number) + a->items[i].divides;
    uintptr_t y = address_of(b->items[i].number) + b->items[i].divides;
    if (x != y) return x < y ? -1 : 1;
  }
  return 0;
}

/* Pieces are level here if their terms can go into one list, or if they have none. */
static int compare_pieces(const void *first, const void *second) {
  const Piece *a = first;
  const Piece *b = second;
  int order = compare_factors(&a->factors, &b->factors);
  if (order == 0) order = number_is_blank(a->terms) - number_is_blank(b->terms);
  if (order != 0 || number_is_blank(a->terms)) return order;
  order = mpz_cmpabs(mpq_numref(a->coefficient), mpq_numref(b->coefficient));
  return order != 0 ? order : mpz_cmp(mpq_denref(a->coefficient), mpq_denref(b->coefficient));
}

/* Adds the terms of these pieces, with the signs of their coefficients. */
static void sum_terms(mpq_ptr sum, const Piece *pieces, size_t count) {
  size_t total = 0;
  for (size_t k = 0; k < count; k++) total += pieces[k].terms.bounded->terms->count;
  if (!budget_affords(total * sizeof(Number), NULL)) return;
  Number *all = scratch_resize(NULL, 0, total * sizeof *all);
  for (size_t k = 0, at = 0; k < count; k++) {
    const TermList *terms = pieces[k].terms.bounded->terms;
    for (size_t i = 0; i < terms->count; i++) {
      all[at] = term_at(terms, i);
      all[at++].numerator *= mpq_sgn(pieces[k].coefficient);
    }
  }
  Adder adder = {0};
  adder_add_fractions(&adder, all, total);
  scratch_free(all, total * sizeof *all);
  adder_finish(&adder, sum);
}

/* Adds level pieces, without their factors. */
static void add_level(Adder *adder, Piece *pieces, size_t count) {
  if (number_is_blank(pieces->terms)) {
    for (size_t i = 0; i < count; i++) adder_add(adder, pieces[i].coefficient);
    return;
  }
  mpq_t sum;
  mpq_init(sum);
  sum_terms(sum, pieces, count);
  mpq_abs(pieces->coefficient, pieces->coefficient);
  mpq_mul(sum, sum, pieces->coefficient);
  adder_add(adder, sum);
  mpq_clear(sum);
}

/* Frees the pieces. */
static void add_up(mpq_ptr sum, Pieces *pieces) {
  Piece *items = pieces->items;
  if (pieces->count > 1) qsort(items, pieces->count, sizeof *items, compare_pieces);
  /* Settling a factor comes back here, so these are kept off the stack. */
  Adder *adders = memset(scratch_resize(NULL, 0, 2 * sizeof *adders), 0, 2 * sizeof *adders);
  Adder *all = &adders[0];
  Adder *alike = &adders[1];
  for (size_t from = 0, to = 0; from < pieces->count; from = to) {
    while (to < pieces->count && compare_pieces(&items[from], &items[to]) == 0) to++;
    add_level(alike, items + from, to - from);
    const Factors *factors = &items[from].factors;
    if (to < pieces->count && compare_factors(factors, &items[to].factors) == 0) continue;
    adder_finish(alike, sum);
    for (size_t i = 0; i < factors->count && mpq_sgn(sum) != 0 && budget_holds(); i++)
      (factors->items[i].divides ? mpq_div : mpq_mul)(sum, sum, bounded_settle(factors->items[i].number));
    adder_add(all, sum);
  }
  adder_finish(all, sum);
  scratch_free(adders, 2 * sizeof *adders);
  for (size_t i = 0; i < pieces->count; i++) mpq_clear(items[i].coefficient);
  scratch_free(items, pieces->capacity * sizeof *items);
}

static void expand_whole(Pieces *pieces, Number number, int sign) {
  BigView view;
  Multiplier by = {big_view(&view, number_whole(sign)), .ways = 1};
  (operand_is_plain(number) ? expand : expand_node)(pieces, number, by);
}

mpq_srcptr bounded_settle(Number number) {
  /* Any value but 0 will do once the budget has stopped. */
  static mp_limb_t limb = 1;
  static const mpq_t ONE = {{{0, 1, &limb}, {0, 1, &limb}}};
  Bounded *node = number.bounded;
  if (node->exact) return node->exact;
  if (!budget_holds()) return ONE;
  Pieces pieces = {0};
  expand_whole(&pieces, number, 1);
  mpq_ptr exact = scratch_resize(NULL, 0, sizeof(mpq_t));
  mpq_init(exact);
  add_up(exact, &pieces);
  if (budget_holds() && atomic_compare_exchange_strong(&node->exact, &(mpq_ptr){NULL}, exact)) return exact;
  mpq_clear(exact);
  scratch_free(exact, sizeof(mpq_t));
  return node->exact ? node->exact : ONE;
}

int settle_order(Number a, Number b) {
  Pieces pieces = {0};
  expand_whole(&pieces, a, 1);
  expand_whole(&pieces, b, -1);
  mpq_t gap;
  mpq_init(gap);
  add_up(gap, &pieces);
  int order = mpq_sgn(gap);
  mpq_clear(gap);
  return order;
}
