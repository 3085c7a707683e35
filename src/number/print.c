#include "number/print.h"

#include "number/big.h"

const char DIGIT_PAIRS[201] =
    "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
    "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
    "8081828384858687888990919293949596979899";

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
  return ends ? (int64_t)size_max(twos, fives) : -1;
}

bool number_decimals_end(Number number) { return number_is_blank(number) || ending_places(number) >= 0; }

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
  BigView view;
  mpz_t whole;
  mpz_init(whole);
  big_round(whole, big_view(&view, number), (int64_t)places, ROUND_HALF_AWAY);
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

void number_print(Buffer *out, Number number, int places) {
  if (number_is_blank(number)) return;
  int64_t ending = ending_places(number);
  int64_t shown = ending >= 0 ? ending : places;
  if (!number_is_big(number) && shown <= LARGEST_SCALE) {
    UnsignedWide twice = (UnsignedWide)magnitude(number.numerator) * (uint64_t)POWERS_OF_TEN[shown] * 2;
    UnsignedWide size = (twice + (uint64_t)number.denominator) / (2 * (uint64_t)number.denominator);
    if (size <= INT64_MAX) {
      char *room = buffer_room(out, LONGEST_DECIMAL);
      int64_t value = number.numerator < 0 ? -(int64_t)size : (int64_t)size;
      if (room) out->size += (size_t)(print_decimal(room, value, (int)shown, ending >= 0) - room);
      return;
    }
  }
  print_big(out, number, (size_t)shown, ending >= 0);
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
  char *at = print_whole(clock, seconds >= 3600 ? seconds / 3600 : seconds / 60);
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
