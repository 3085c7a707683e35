#include "number/number_wire.h"

#include "number/bounded/bounded.h"

/* A sum's terms follow it up to a blank. */
enum { SENT_BLANK, SENT_WHOLE, SENT_FRACTION, SENT_RATIONAL, SENT_INEXACT, SENT_SUM };

static void put_signed(Buffer *out, int64_t value) { wire_put(out, magnitude(value) << 1 | (value < 0)); }

static int64_t take_signed(Wire *wire) {
  uint64_t word = wire_take(wire, UINT64_MAX);
  return word & 1 ? -(int64_t)(word >> 1) : (int64_t)(word >> 1);
}

static void put_magnitude(Buffer *out, mpz_srcptr whole) {
  const mp_limb_t *limbs = mpz_limbs_read(whole);
  size_t size = mpz_size(whole) * sizeof *limbs;
  wire_put(out, size);
  for (size_t i = 0; i < size; i++)
    buffer_add_byte(out, (char)(limbs[i / sizeof *limbs] >> 8 * (i % sizeof *limbs)));
}

static void put_rational(Buffer *out, mpq_srcptr rational) {
  wire_put(out, mpq_sgn(rational) < 0);
  put_magnitude(out, mpq_numref(rational));
  put_magnitude(out, mpq_denref(rational));
}

static void take_magnitude(Wire *wire, mpz_ptr whole) {
  Text bytes = wire_take_text(wire);
  mpz_import(whole, bytes.size, -1, 1, 0, 0, bytes.bytes);
}

static void take_rational(Wire *wire, mpq_ptr rational) {
  bool is_negative = wire_take_flag(wire);
  take_magnitude(wire, mpq_numref(rational));
  take_magnitude(wire, mpq_denref(rational));
  if (!wire_expect(wire, mpz_sgn(mpq_denref(rational)) != 0)) mpq_set_ui(rational, 0, 1);
  mpq_canonicalize(rational);
  if (is_negative) mpq_neg(rational, rational);
}

/* One that is bounded is worked out. */
static void put_term(void *out, Number number) {
  BigView view;
  if (number_is_blank(number)) {
    wire_put(out, SENT_BLANK);
  } else if (!number_is_big(number)) {
    wire_put(out, number.denominator == 1 ? SENT_WHOLE : SENT_FRACTION);
    put_signed(out, number.numerator);
    if (number.denominator > 1) wire_put(out, (uint64_t)number.denominator);
  } else {
    wire_put(out, number_is_inexact(number) ? SENT_INEXACT : SENT_RATIONAL);
    put_rational(out, big_view(&view, number));
    if (number_is_inexact(number)) put_rational(out, big_view_fully(&view, number));
  }
}

void number_put(Buffer *out, Number number) {
  if (number_is_bounded(number)) {
    wire_put(out, SENT_SUM);
    bounded_list_terms(number, put_term, out);
    number = number_blank();
  }
  put_term(out, number);
}

static Number take_term(Wire *wire, Arena *arena, uint64_t form) {
  if (form == SENT_BLANK) return number_blank();
  if (form <= SENT_FRACTION) {
    int64_t numerator = take_signed(wire);
    int64_t denominator = form == SENT_WHOLE ? 1 : (int64_t)wire_take(wire, INT64_MAX);
    return wire_expect(wire, denominator > 0) ? (Number){.numerator = numerator, .denominator = denominator}
                                              : number_blank();
  }
  mpq_t rational;
  mpq_t full;
  mpq_inits(rational, full, NULL);
  take_rational(wire, rational);
  if (form == SENT_INEXACT) take_rational(wire, full);
  Number number = form == SENT_INEXACT ? big_store_both(arena, rational, full) : big_store(arena, rational);
  mpq_clears(rational, full, NULL);
  return number;
}

Number number_take_from(Wire *wire, Arena *arena) {
  uint64_t form = wire_take(wire, SENT_SUM);
  if (form != SENT_SUM) return take_term(wire, arena, form);
  Number *terms = NULL;
  size_t count = 0;
  for (size_t capacity = 0; !arena->failed && (form = wire_take(wire, SENT_RATIONAL)) != SENT_BLANK;) {
    arena->failed = !memory_grow(&terms, &capacity, count + 1, sizeof *terms);
    if (!arena->failed) terms[count++] = take_term(wire, arena, form);
  }
  Number sum = number_sum(arena, terms, count);
  memory_free(terms);
  return wire_goes_on(wire, arena) ? sum : number_blank();
}
