#include "number/spill.h"

#include "number/bounded/bounded.h"

/* `rest` is set aside as a part once its denominator is this much longer than twice that of what is added. */
enum { LONGEST_REST_BITS = 4096 };

/* A sum of terms with no more bits than this is worked out at once. For a longer one, bounds are quicker. */
enum { PLAIN_BITS = 320 };

/* Longer lists are shared, and not copied. */
enum { MOST_TERMS_COPIED = 256 };

void spill_init(Spill *spill) {
  *spill = (Spill){0};
  mpq_init(spill->rest);
}

void spill_free(Spill *spill) {
  mpq_clear(spill->rest);
  memory_free(spill->terms);
  for (size_t i = 0; i < spill->part_count; i++) bounded_release(spill->parts[i]);
  memory_free(spill->parts);
}

/* Takes over the caller's hold. A blank is a part that could not be made. */
static bool add_part(Spill *spill, Number part) {
  bool ok = !number_is_blank(part) &&
            memory_grow(&spill->parts, &spill->part_capacity, spill->part_count + 1, sizeof part);
  if (ok)
    spill->parts[spill->part_count++] = part;
  else
    bounded_release(part);
  return ok;
}

/* ---- Sums ---- */

static bool set_rest_aside(Spill *spill) {
  if (mpq_sgn(spill->rest) == 0) return true;
  if (!add_part(spill, bounded_of_rational(spill->rest))) return false;
  mpq_set_ui(spill->rest, 0, 1);
  return true;
}

static bool set_terms_aside(Spill *spill) {
  if (!spill->terms) return true;
  Number part = bounded_of_terms(spill->terms);
  if (!number_is_blank(part)) spill->terms = NULL;
  return add_part(spill, part);
}

static void move_decimals_to_rest(Spill *spill) {
  if (spill->decimals.digits == 0) return;
  mpq_t part;
  mpq_init(part);
  big_set_wide(mpq_numref(part), spill->decimals.digits);
  big_shift_point(part, spill->decimals.scale);
  mpq_add(spill->rest, spill->rest, part);
  mpq_clear(part);
  spill->decimals = (Decimal){0};
}

static void add_decimals(Spill *spill, Decimal decimals) {
  if (decimal_apply('+', spill->decimals, decimals, &spill->decimals)) return;
  move_decimals_to_rest(spill);
  spill->decimals = decimals;
}

static bool add_to_rest(Spill *spill, mpq_srcptr value, bool is_inexact) {
  spill->is_inexact |= is_inexact;
  mpq_add(spill->rest, spill->rest, value);
  return mpz_size(mpq_denref(spill->rest)) <=
             2 * mpz_size(mpq_denref(value)) + LONGEST_REST_BITS / LIMB_BITS ||
         set_rest_aside(spill);
}

static bool add_to_sum(Spill *spill, Number value) {
  BigView view;
  Decimal decimal;
  if (decimal_of(value, &decimal)) {
    add_decimals(spill, decimal);
    return true;
  }
  if (!number_is_big(value)) return term_list_add(&spill->terms, value);
  if (number_is_bounded(value)) return add_part(spill, bounded_hold(value));
  return add_to_rest(spill, big_view_fully(&view, value), number_is_inexact(value));
}

static bool merge_sums(Spill *spill, Spill *other) {
  add_decimals(spill, other->decimals);
  bool ok = add_to_rest(spill, other->rest, other->is_inexact) &&
            (!other->terms || other->terms->count <= MOST_TERMS_COPIED || set_terms_aside(other));
  for (size_t i = 0; ok && other->terms && i < other->terms->count; i++)
    ok = term_list_add(&spill->terms, term_at(other->terms, i));
  for (size_t i = 0; ok && i < other->part_count; i++) ok = add_part(spill, bounded_hold(other->parts[i]));
  return ok;
}

/* Each term has at least one of the list's PLAIN_BITS. */
static void move_terms_to_rest(Spill *spill) {
  Adder adder;
  adder.count = 0;
  adder_add(&adder, spill->rest);
  Number fractions[PLAIN_BITS];
  for (size_t i = 0; i < spill->terms->count; i++) fractions[i] = term_at(spill->terms, i);
  adder_add_fractions(&adder, fractions, spill->terms->count);
  adder_finish(&adder, spill->rest);
  memory_free(spill->terms);
  spill->terms = NULL;
}

static Number store(const Spill *spill, Arena *arena, mpq_srcptr total) {
  return big_is_too_long(total) ? number_blank()
                                : (spill->is_inexact ? inexact_store : big_store)(arena, total);
}

static Number finish_sum(Spill *spill, Arena *arena) {
  move_decimals_to_rest(spill);
  if (spill->terms && spill->part_count == 0 && term_list_bits(spill->terms) <= PLAIN_BITS)
    move_terms_to_rest(spill);
  /* Whether a long sum has parts depends on the order of its values, which must not decide that it is too
   * long. */
  if (!spill->terms && spill->part_count == 0 && !big_is_too_long(spill->rest))
    return store(spill, arena, spill->rest);
  bool ok = set_terms_aside(spill) && set_rest_aside(spill);
  Number sum = bounded_hand_over(arena, ok ? bounded_sum(spill->parts, spill->part_count) : number_blank());
  if (bounded_is_unwieldy(sum)) return store(spill, arena, bounded_settle(sum));
  return spill->is_inexact ? inexact_nearest(arena, sum) : sum;
}

/* ---- Least and greatest values. Of two that are level, an exact one is kept. ---- */

static bool is_better(TotalKind kind, int order) { return kind == TOTAL_GREATEST ? order > 0 : order < 0; }

static void offer_rational(Spill *spill, TotalKind kind, mpq_srcptr value, bool is_inexact) {
  int order = spill->has_rest ? mpq_cmp(value, spill->rest) : 0;
  if (spill->has_rest && (order == 0 ? is_inexact : !is_better(kind, order))) return;
  mpq_set(spill->rest, value);
  spill->is_inexact = is_inexact;
  spill->has_rest = true;
}

static bool offer_bounded(Spill *spill, TotalKind kind, Number value) {
  if (spill->part_count == 0) return add_part(spill, bounded_hold(value));
  if (!is_better(kind, number_compare(value, spill->parts[0]))) return true;
  bounded_release(spill->parts[0]);
  spill->parts[0] = bounded_hold(value);
  return true;
}

static Number finish_extreme(const Spill *spill, TotalKind kind, Arena *arena) {
  if (spill->part_count == 0) return store(spill, arena, spill->rest);
  Number rest = spill->has_rest ? big_store(arena, spill->rest) : number_blank();
  return !number_is_blank(rest) && is_better(kind, number_compare(rest, spill->parts[0]))
             ? store(spill, arena, spill->rest)
             : number_keep(arena, spill->parts[0]);
}

/* ---- Either ---- */

bool spill_add(Spill *spill, TotalKind kind, Number value) {
  BigView view;
  if (kind == TOTAL_SUM) return add_to_sum(spill, value);
  if (number_is_bounded(value)) return offer_bounded(spill, kind, value);
  offer_rational(spill, kind, big_view_fully(&view, value), number_is_inexact(value));
  return true;
}

bool spill_merge(Spill *spill, TotalKind kind, Spill *other) {
  if (kind == TOTAL_SUM) return merge_sums(spill, other);
  if (other->has_rest) offer_rational(spill, kind, other->rest, other->is_inexact);
  return other->part_count == 0 || offer_bounded(spill, kind, other->parts[0]);
}

Number spill_finish(Spill *spill, TotalKind kind, Arena *arena) {
  return kind == TOTAL_SUM ? finish_sum(spill, arena) : finish_extreme(spill, kind, arena);
}

/* An inexact sum is rounded only at its end. Until then it is all its digits, and an inexact 0. */
size_t spill_terms(Spill *spill, TotalKind kind, Arena *arena, Number terms[2]) {
  bool waits = kind == TOTAL_SUM && spill->is_inexact;
  if (waits) spill->is_inexact = false;
  terms[0] = spill_finish(spill, kind, arena);
  spill->is_inexact |= waits;
  if (waits) terms[1] = inexact_nearest(arena, number_whole(0));
  return number_is_blank(terms[0]) || arena->failed ? 0 : 1U + waits;
}

Number number_sum(Arena *arena, const Number *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (number_is_blank(values[i])) return values[i];
  Spill spill;
  spill_init(&spill);
  for (size_t i = 0; i < count && !arena->failed; i++) arena->failed = !add_to_sum(&spill, values[i]);
  Number sum = arena->failed ? number_blank() : finish_sum(&spill, arena);
  spill_free(&spill);
  return sum;
}
