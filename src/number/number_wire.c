#include "number/number_wire.h"

#include "base/hash_table.h"
#include "number/bounded/bounded.h"

enum { SENT_BLANK, SENT_WHOLE, SENT_FRACTION, SENT_RATIONAL, SENT_INEXACT, SENT_MAKING, SENT_BEFORE };

/* No bounded number is nearly so deep. */
enum { MOST_DEPTH = 1000 };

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

static void put_plain(Buffer *out, Number number) {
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

/* `sent` numbers the bounded ones as each is finished. */
static void put(Buffer *out, HashTable *sent, Number number) {
  if (out->failed) return;
  if (!number_is_bounded(number)) {
    put_plain(out, number);
    return;
  }
  const void *address[MEMORY_PADDING / sizeof(void *) + 1] = {number.bounded};
  Cell key = {.bytes = (const char *)address, .size = sizeof *address};
  uint32_t id = NO_INDEX;
  hash_table_find(sent, &key, 1, &id);
  wire_put(out, id == NO_INDEX ? SENT_MAKING : SENT_BEFORE);
  if (id != NO_INDEX) {
    wire_put(out, id);
    return;
  }
  Making making = bounded_making(number);
  wire_put(out, making.operand_count > 0 ? (uint8_t)making.operation : '+');
  wire_put(out, making.terms ? making.terms->count : size_max(making.operand_count, 1));
  for (size_t i = 0; making.terms && i < making.terms->count; i++) put_plain(out, term_at(making.terms, i));
  for (size_t i = 0; i < making.operand_count; i++) put(out, sent, making.operands[i]);
  if (!making.terms && making.operand_count == 0) put_plain(out, number);
  if (!hash_table_add(sent, &key, 1, &id)) buffer_fail(out);
}

void numbers_put(Buffer *out, const Numbers *numbers, size_t from, size_t count) {
  HashTable sent;
  hash_table_init(&sent, 0);
  for (size_t i = from; i < from + count; i++) put(out, &sent, numbers_get(numbers, i));
  hash_table_free(&sent);
}

void number_put(Buffer *out, Number number) {
  if (number_is_bounded(number))
    numbers_put(out, &(Numbers){1, .loose = &number}, 0, 1);
  else
    put_plain(out, number);
}

static Number take_plain(Wire *wire, Arena *arena, uint64_t form) {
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

typedef struct {
  Wire *wire;
  Arena *arena;
  Number *made;
  size_t made_count, capacity;
} Taking;

static Number take(Taking *taking, size_t depth);

static Number take_making(Taking *taking, size_t depth) {
  Wire *wire = taking->wire;
  char operation = (char)wire_take(wire, '/');
  size_t count = wire_take_count(wire);
  bool is_known =
      operation == '+' || (count == 2 && (operation == '-' || operation == '*' || operation == '/'));
  if (!wire_expect(wire, is_known && depth < MOST_DEPTH)) return number_blank();
  Number *operands = memory_array(count, sizeof *operands);
  taking->arena->failed |= !operands;
  size_t taken = 0;
  for (; operands && taken < count && wire_goes_on(wire, taking->arena); taken++)
    operands[taken] = take(taking, depth + 1);
  Number number = !operands || taken < count ? number_blank()
                  : operation == '+'         ? number_sum(taking->arena, operands, count)
                                     : number_work(taking->arena, operands[0], operation, operands[1]);
  memory_free(operands);
  taking->arena->failed |=
      !memory_grow(&taking->made, &taking->capacity, taking->made_count + 1, sizeof number);
  if (!wire_goes_on(wire, taking->arena) || !wire_expect(wire, !number_is_blank(number)))
    return number_blank();
  return taking->made[taking->made_count++] = number;
}

static Number take(Taking *taking, size_t depth) {
  uint64_t form = wire_take(taking->wire, SENT_BEFORE);
  if (form < SENT_MAKING) return take_plain(taking->wire, taking->arena, form);
  if (form == SENT_MAKING) return take_making(taking, depth);
  uint64_t id = wire_take(taking->wire, NO_INDEX);
  return wire_expect(taking->wire, id < taking->made_count) && taking->made ? taking->made[id]
                                                                            : number_blank();
}

Number number_take_from(Wire *wire, Arena *arena) {
  Taking taking = {wire, arena, .made = NULL};
  Number number = take(&taking, 0);
  memory_free(taking.made);
  return number;
}

bool numbers_take_from(Wire *wire, Arena *arena, size_t count, Numbers *numbers) {
  Taking taking = {wire, arena, .made = NULL};
  Number *values = arena_array(arena, count, sizeof *values);
  for (size_t i = 0; values && i < count; i++) values[i] = take(&taking, 0);
  memory_free(taking.made);
  return wire_goes_on(wire, arena) && numbers_pack(arena, values, count, numbers);
}
