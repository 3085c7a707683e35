#include "read/workbook/workbook_value.h"

#include "number/print.h"
#include "number/read/date.h"
#include "number/read/scan.h"
#include "number/read/typed.h"

#include <inttypes.h>
#include <stdlib.h>

__extension__ typedef __int128 Product;

enum { SHOWN_DIGITS = 15, MICRO_PLACES = 6, LARGEST_EXPONENT = 1 << 20 };

/* In days. A spreadsheet's calendar ends with the year 9999. */
enum { FROM_1900_TO_1970 = 25569, FROM_1904_TO_1970 = 24107, FALSE_LEAP_DAY = 60, DAYS_LIMIT = 2958466 };

/* A time of this many days is no result. It is a date since 1927, of which only the time of day is shown. */
enum { DAYS_OF_A_DATE = 10000 };

static const int64_t SECOND = 1000000; /* Times are worked out in microseconds. */
static const int64_t DAY = 86400000000;

/* digits × 10^exponent, cut off after LARGEST_SCALE significant digits. */
typedef struct {
  int64_t digits;
  int count, exponent;
  bool negative;
} Decimal;

static void add_digits(Decimal *decimal, Text digits) {
  for (size_t i = 0; i < digits.size; i++) {
    if (decimal->count == LARGEST_SCALE) {
      decimal->exponent++;
      continue;
    }
    decimal->digits = decimal->digits * 10 + (digits.bytes[i] - '0');
    decimal->count += decimal->digits > 0;
  }
}

static bool take_minus(Text *rest) { return !take_byte(rest, '+') && take_byte(rest, '-'); }

static bool take_decimal(Text *rest, Decimal *decimal) {
  *decimal = (Decimal){.negative = take_minus(rest)};
  Text whole = take_digits(rest);
  Text fraction = take_byte(rest, '.') ? take_digits(rest) : (Text){0};
  add_digits(decimal, whole);
  add_digits(decimal, fraction);
  decimal->exponent -= (int)fraction.size;
  if (take_byte(rest, 'e') || take_byte(rest, 'E')) {
    bool negative = take_minus(rest);
    Text digits = take_digits(rest);
    if (digits.size == 0 || digits_value(digits) > LARGEST_EXPONENT) return false;
    decimal->exponent += negative ? -digits_value(digits) : digits_value(digits);
  }
  return whole.size + fraction.size > 0;
}

/* value / 10^places, for a value that is not negative, with halves rounded up. */
static Product shift_down(Product value, int places) {
  for (; places > 1 && value > 0; places--) value /= 10;
  return places > 0 ? (value + 5) / 10 : value;
}

static void add_shown_digits(Buffer *out, Decimal decimal) {
  if (decimal.count > SHOWN_DIGITS) {
    decimal.digits = (int64_t)shift_down(decimal.digits, decimal.count - SHOWN_DIGITS);
    decimal.exponent += decimal.count - SHOWN_DIGITS;
    decimal.count = SHOWN_DIGITS;
  }
  if (decimal.digits == 0) decimal.exponent = 0;
  for (; decimal.digits % 10 == 0 && decimal.exponent < 0; decimal.exponent++) decimal.digits /= 10;
  int64_t value = decimal.negative ? -decimal.digits : decimal.digits;
  if (decimal.exponent < -LARGEST_SCALE || decimal.exponent + decimal.count > 2 * LARGEST_SCALE) {
    buffer_format(out, "%" PRId64 "e%d", value, decimal.exponent);
    return;
  }
  char spelled[LONGEST_DECIMAL];
  char *end = print_decimal(spelled, value, decimal.exponent < 0 ? -decimal.exponent : 0, false);
  buffer_add(out, (Text){spelled, (size_t)(end - spelled)});
  if (decimal.exponent > 0) buffer_repeat(out, '0', (size_t)decimal.exponent);
}

/* The size of so many units, in microseconds. False past the end of the calendar. */
static bool scale(Decimal decimal, int64_t unit, int64_t *micros) {
  Product size = shift_down((Product)decimal.digits * unit, -decimal.exponent);
  for (int i = 0; i < decimal.exponent && size > 0 && size < INT64_MAX; i++) size *= 10;
  if (size >= (Product)DAYS_LIMIT * DAY) return false;
  *micros = (int64_t)size;
  return true;
}

/* Fifteen digits of a day in this century are good to four microseconds, so 10:00 is saved as a little more
 * or less. A whole millisecond that lies within the doubt is what was meant. */
static int64_t without_noise(int64_t micros) {
  int64_t doubt = DAY / 2;
  for (int64_t days = llabs(micros) / DAY; days > 0; days /= 10) doubt *= 10;
  doubt = doubt / POWERS_OF_TEN[SHOWN_DIGITS];
  int64_t round = (llabs(micros) + 500) / 1000 * 1000;
  if (doubt == 0 || llabs(round - llabs(micros)) > doubt + 1) return micros;
  return micros < 0 ? -round : round;
}

static void add_time(Buffer *out, int64_t micros) {
  number_print_time(out, number_decimal(without_noise(micros), MICRO_PLACES), MICRO_PLACES);
}

static int64_t days_to_1970(bool from_1904) { return from_1904 ? FROM_1904_TO_1970 : FROM_1900_TO_1970; }

static void add_date(Buffer *out, int64_t micros, bool from_1904) {
  /* Excel counts a 29 February 1900, which puts the days before it out by one. */
  if (!from_1904 && micros >= 0 && micros < FALSE_LEAP_DAY * DAY) micros += DAY;
  date_print(out, number_decimal(without_noise(micros) - days_to_1970(from_1904) * DAY, MICRO_PLACES));
}

static bool is_dated(ShownAs shown, int64_t micros) {
  return shown != SHOWN_AS_DURATION && micros >= DAYS_OF_A_DATE * DAY;
}

bool value_add_number(Buffer *out, Text saved, ShownAs shown, bool from_1904) {
  Decimal decimal;
  int64_t micros = 0;
  if (!take_decimal(&saved, &decimal) || saved.size > 0) return false;
  if (shown == SHOWN_AS_PERCENT) {
    decimal.exponent += 2;
    add_shown_digits(out, decimal);
    buffer_add_byte(out, '%');
  } else if (shown == SHOWN_AS_NUMBER || !scale(decimal, DAY, &micros))
    add_shown_digits(out, decimal);
  else if (shown == SHOWN_AS_DATE ? micros < DAY : decimal.negative || !is_dated(shown, micros))
    add_time(out, decimal.negative ? -micros : micros);
  else
    add_date(out, decimal.negative ? -micros : micros, from_1904);
  return true;
}

static bool add_duration(Buffer *out, Text rest, ShownAs shown, bool from_1904) {
  static const struct {
    char letter;
    int64_t seconds;
  } UNITS[] = {{'D', 86400}, {'H', 3600}, {'M', 60}, {'S', 1}};
  bool negative = take_minus(&rest);
  if (!take_byte(&rest, 'P') || rest.size == 0) return false;
  int64_t total = 0;
  for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
    /* Before the T, an M would be months. */
    if (i == 1 && !take_byte(&rest, 'T')) break;
    Text after = rest;
    Decimal count;
    int64_t micros = 0;
    if (!take_decimal(&after, &count) || !take_byte(&after, UNITS[i].letter)) continue;
    if (count.negative || !scale(count, UNITS[i].seconds * SECOND, &micros)) return false;
    total += micros;
    rest = after;
  }
  if (rest.size > 0) return false;
  if (!negative && is_dated(shown, total) && total < DAYS_LIMIT * DAY)
    add_date(out, total, from_1904);
  else
    add_time(out, negative ? -total : total);
  return true;
}

static bool to_micros(Arena *arena, Number seconds, int64_t *micros) {
  Number rounded;
  (void)number_round(arena, seconds, MICRO_PLACES, ROUND_HALF_AWAY, &rounded);
  return number_to_whole(number_work(arena, rounded, '*', number_whole(SECOND)), micros) &&
         llabs(*micros) < DAYS_LIMIT * DAY;
}

static bool add_moment(Buffer *out, Arena *arena, Text saved, ShownAs shown, bool from_1904) {
  Number seconds;
  int64_t micros = 0;
  if (date_read(arena, saved, DATE_ISO_ONLY, &seconds) != DATE_OK) {
    Typed clock = typed_number(arena, saved, MARK_POINT);
    if (!clock.is_time || !to_micros(arena, clock.value, &micros)) return false;
    add_time(out, micros);
    return true;
  }
  if (!to_micros(arena, seconds, &micros)) return false;
  bool is_time = shown == SHOWN_AS_TIME || shown == SHOWN_AS_DURATION;
  if (!is_time || is_dated(shown, micros + days_to_1970(from_1904) * DAY)) {
    date_print(out, number_decimal(without_noise(micros), MICRO_PLACES));
    return true;
  }
  /* A duration that was saved as a date in the calendar's first days. */
  micros += days_to_1970(from_1904) * DAY;
  add_time(out, !from_1904 && micros >= DAY && micros <= FALSE_LEAP_DAY * DAY ? micros - DAY : micros);
  return true;
}

bool value_add_iso(Buffer *out, Text saved, ShownAs shown, bool from_1904) {
  if (add_duration(out, saved, shown, from_1904)) return true;
  Arena arena = {0};
  bool found = add_moment(out, &arena, saved, shown, from_1904);
  buffer_add_buffer(out, &(Buffer){.failed = arena.failed});
  arena_free(&arena);
  return found;
}
