#include "number/print.h"

#include "number/bounded/bounded.h"
#include "number/decimal.h"

enum { DECIMALS_OF_AN_EARLY_END = 6 };

/* Each list is the one before, for each digit in one more byte. */
#define TEN(n)                                                                                               \
  (n), (n) | 1 << 24, (n) | 2 << 24, (n) | 3 << 24, (n) | 4 << 24, (n) | 5 << 24, (n) | 6 << 24,             \
      (n) | 7 << 24, (n) | 8 << 24, (n) | 9 << 24
#define HUNDRED(n)                                                                                           \
  TEN((n) | 0 << 16), TEN((n) | 1 << 16), TEN((n) | 2 << 16), TEN((n) | 3 << 16), TEN((n) | 4 << 16),        \
      TEN((n) | 5 << 16), TEN((n) | 6 << 16), TEN((n) | 7 << 16), TEN((n) | 8 << 16), TEN((n) | 9 << 16)
#define THOUSAND(n)                                                                                          \
  HUNDRED((n) | 0 << 8), HUNDRED((n) | 1 << 8), HUNDRED((n) | 2 << 8), HUNDRED((n) | 3 << 8),                \
      HUNDRED((n) | 4 << 8), HUNDRED((n) | 5 << 8), HUNDRED((n) | 6 << 8), HUNDRED((n) | 7 << 8),            \
      HUNDRED((n) | 8 << 8), HUNDRED((n) | 9 << 8)

const uint32_t FOUR_DIGITS[10000] = {THOUSAND(0), THOUSAND(1), THOUSAND(2), THOUSAND(3), THOUSAND(4),
                                     THOUSAND(5), THOUSAND(6), THOUSAND(7), THOUSAND(8), THOUSAND(9)};

char *print_digits(char *into, uint64_t value, int count) {
  if (count > 8) into = print_digits(into, value / EIGHT_DIGITS, count - 8);
  return put_digits(into, spread_digits(value % EIGHT_DIGITS), count > 8 ? 8 : count);
}

char *print_long_decimal(char *into, uint64_t size, int scale, bool trim) {
  uint64_t whole = size / (uint64_t)POWERS_OF_TEN[scale];
  int count = bits_for(whole | 1) * 1233 >> 12; /* 1233/4096 is just under log10(2). */
  count += count > LARGEST_SCALE || (whole | 1) >= (uint64_t)POWERS_OF_TEN[count];
  into = print_digits(into, whole, count);
  if (scale == 0) return into;
  *into = '.';
  into = print_digits(into + 1, size % (uint64_t)POWERS_OF_TEN[scale], scale);
  while (trim && into[-1] == '0') into--;
  return into - (into[-1] == '.');
}

/* The places after which the decimals end, or -1 if they never do. It may be more than the fewest. */
static int64_t ending_places(Number number) {
  if (!number_is_big(number)) {
    uint64_t rest = (uint64_t)number.denominator;
    int twos = __builtin_ctzll(rest);
    int fives = 0;
    for (rest >>= twos; rest % 5 == 0; rest /= 5) fives++;
    if (rest > 1 && magnitude(number.numerator) % rest != 0) return -1;
    return twos > fives ? twos : fives;
  }
  Decimal decimal;
  if (decimal_of(number, &decimal)) return decimal.scale;
  if (number_is_bounded(number) && !bounded_may_end(number)) return -1;
  BigView view;
  mpz_srcptr below = mpq_denref(big_view(&view, number));
  mp_bitcnt_t twos = mpz_scan1(below, 0);
  mpz_t rest;
  mpz_t five;
  mpz_init(rest);
  mpz_init_set_ui(five, 5);
  mpz_tdiv_q_2exp(rest, below, twos);
  mp_bitcnt_t fives = mpz_remove(rest, rest, five);
  bool ends = mpz_cmp_ui(rest, 1) == 0;
  mpz_clears(rest, five, NULL);
  /* An inexact number has only been cut off, unless it ends early. */
  ends &= !number_is_inexact(number) || size_max(twos, fives) <= DECIMALS_OF_AN_EARLY_END;
  return ends ? (int64_t)size_max(twos, fives) : -1;
}

bool number_decimals_end(Number number) { return number_is_blank(number) || ending_places(number) >= 0; }

bool number_is_long(Number number) {
  enum { LONG_FRACTION_BITS = LONG_FRACTION_DIGITS * 10 / 3 };
  BigView view;
  if (number_is_bounded(number) && !bounded_may_fit(number, LONG_FRACTION_BITS)) return true;
  return number_is_big(number) && big_is_longer(big_view(&view, number), LONG_FRACTION_DIGITS);
}

static int first_place_in(mpq_srcptr rational) {
  if (mpq_sgn(rational) == 0) return 0;
  /* The count of digits may be one too many, so the search starts below the answer. */
  int place =
      (int)mpz_sizeinbase(mpq_denref(rational), 10) - (int)mpz_sizeinbase(mpq_numref(rational), 10) - 1;
  if (place < 0) place = 0;
  mpz_t size;
  mpz_init(size);
  big_power_of_ten(size, (uint64_t)place);
  mpz_mul(size, size, mpq_numref(rational));
  for (; mpz_cmpabs(size, mpq_denref(rational)) < 0; mpz_mul_ui(size, size, 10)) place++;
  mpz_clear(size);
  return place;
}

/* The place of the first decimal that is not 0, in a number between -1 and 1. For any other, and for 0, it is
 * 0. */
static int first_significant_place(Number number) {
  int place = 0;
  if (!number_is_big(number)) {
    for (UnsignedWide size = magnitude(number.numerator); size > 0 && size < (uint64_t)number.denominator;
         size *= 10)
      place++;
    return place;
  }
  BigView view;
  if (!number_is_bounded(number)) return first_place_in(big_view(&view, number));
  for (int64_t whole = 0; bounded_round_quickly(number, place, ROUND_DOWN, &whole); place++)
    if (whole > 0 || whole < -1) return place;
  mpq_t leading;
  mpq_init(leading);
  bounded_cut_off(leading, number, 1);
  place = first_place_in(leading);
  mpq_clear(leading);
  return place;
}

int print_places(Number number, int places, int digits) {
  enum { SMALL_NUMBERS_DIGITS = 3 };
  int first = first_significant_place(number);
  return first > 0 && first + digits - 1 > places ? first + SMALL_NUMBERS_DIGITS - 1 : places;
}

static void add_whole(Buffer *out, mpz_srcptr whole, int base, size_t least_digits) {
  char *room = buffer_room(out, size_max(mpz_sizeinbase(whole, base), least_digits) + 2);
  if (!room) return;
  size_t size = strlen(mpz_get_str(room, base, whole));
  size_t zeros = least_digits > size ? least_digits - size : 0;
  memmove(room + zeros, room, size);
  memset(room, '0', zeros);
  out->size += size + zeros;
}

static void print_big(Buffer *out, Number number, size_t places, bool trim) {
  mpz_t whole;
  mpz_init(whole);
  number_round_to_whole(whole, number, (int64_t)places, ROUND_HALF_AWAY);
  if (mpz_sgn(whole) < 0) buffer_add_byte(out, '-');
  mpz_abs(whole, whole);
  add_whole(out, whole, 10, places + 1);
  mpz_clear(whole);
  buffer_add_byte(out, '.');
  if (out->failed) return;
  char *point = out->bytes + out->size - 1 - places;
  memmove(point + 1, point, places);
  *point = '.';
  while (trim && out->bytes[out->size - 1] == '0') out->size--;
  if (out->bytes[out->size - 1] == '.') out->size--;
}

char *print_short(char *into, Number number, int places) {
  if (number_is_blank(number)) return into;
  if (number.denominator == 1) return print_decimal(into, number.numerator, 0, true);
  if (number_is_big(number)) return NULL;
  int64_t ending = ending_places(number);
  int64_t shown = ending >= 0 ? ending : print_places(number, places, 1);
  if (shown > LARGEST_SCALE) return NULL;
  UnsignedWide twice = (UnsignedWide)magnitude(number.numerator) * (uint64_t)POWERS_OF_TEN[shown] * 2;
  UnsignedWide size = (twice + (uint64_t)number.denominator) / (2 * (uint64_t)number.denominator);
  return size > INT64_MAX ? NULL
                          : print_decimal(into, number.numerator < 0 ? -(int64_t)size : (int64_t)size,
                                          (int)shown, ending >= 0);
}

void number_print(Buffer *out, Number number, int places) {
  char *room = buffer_room(out, LONGEST_DECIMAL);
  char *end = room ? print_short(room, number, places) : NULL;
  if (end) out->size += (size_t)(end - room);
  if (end || !room) return;
  /* A big one is in lowest terms, so its last decimal is not 0. */
  Decimal decimal;
  if (number_is_big(number) && decimal_of(number, &decimal)) {
    decimal_print(out, decimal);
    return;
  }
  int64_t ending = ending_places(number);
  print_big(out, number, (size_t)(ending >= 0 ? ending : print_places(number, places, 1)), ending >= 0);
}

void number_print_exact(Buffer *out, Number number) {
  if (number_is_blank(number)) return;
  BigView view;
  mpq_srcptr rational = big_view(&view, number);
  add_whole(out, mpq_numref(rational), 10, 0);
  if (mpz_cmp_ui(mpq_denref(rational), 1) == 0) return;
  buffer_add_byte(out, '/');
  add_whole(out, mpq_denref(rational), 10, 0);
}

/* The seconds are printed first and then rewritten, so that rounding carries into the minutes. */
void number_print_time(Buffer *out, Number number, int places) {
  size_t start = out->size;
  number_print(out, number, places);
  if (out->size <= start) return;
  if (out->bytes[start] == '-') start++;
  size_t end = start;
  uint64_t seconds = 0;
  for (; end < out->size && out->bytes[end] != '.'; end++)
    seconds = seconds * 10 + (uint64_t)(out->bytes[end] - '0');
  if (end - start > LARGEST_SCALE) return;

  char clock[LONGEST_DECIMAL];
  char *at = print_long_decimal(clock, seconds >= 3600 ? seconds / 3600 : seconds / 60, 0, false);
  if (seconds >= 3600) {
    *at++ = ':';
    at = print_digits(at, seconds / 60 % 60, 2);
  }
  *at++ = ':';
  size_t size = (size_t)(print_digits(at, seconds % 60, 2) - clock);
  if (!buffer_room(out, size)) return;
  memmove(out->bytes + start + size, out->bytes + end, out->size - end);
  memcpy(out->bytes + start, clock, size);
  out->size = start + size + (out->size - end);
}

void number_print_hex(Buffer *out, Number number, size_t digits) {
  BigView view;
  if (!number_is_blank(number)) add_whole(out, mpq_numref(big_view(&view, number)), 16, digits);
}
