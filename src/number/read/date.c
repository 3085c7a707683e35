#include "number/read/date.h"

#include "number/read/scan.h"
#include "number/read/typed.h"

#include <inttypes.h>

enum {
  DAY_SECONDS = 86400,
  ERA_DAYS = 146097,       /* In 400 years. */
  DAYS_TO_1970 = 719468,   /* From 1 March of the year 0. */
  FIRST_SHORT_YEAR = 1950, /* Two digits stand for a year from this one on, as in today's Excel. */
  PRINTED_PLACES = 6,
};

static const char *const MONTHS[] = {"january", "february", "march",     "april",   "may",      "june",
                                     "july",    "august",   "september", "october", "november", "december"};
static const char *const WEEKDAYS[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday"};
static const char *const ORDINAL_ENDINGS[] = {"st", "nd", "rd", "th"};

/* The names that form exports put in place of an offset, with their hours ahead of UTC. */
static const struct {
  const char *name;
  int hours;
} ZONES[] = {{"Z", 0},    {"UTC", 0},  {"GMT", 0},   {"WET", 0},   {"WEST", 1},  {"BST", 1},   {"CET", 1},
             {"CEST", 2}, {"EET", 2},  {"EEST", 3},  {"JST", 9},   {"AEST", 10}, {"AEDT", 11}, {"AST", -4},
             {"ADT", -3}, {"EST", -5}, {"EDT", -4},  {"CST", -6},  {"CDT", -5},  {"MST", -7},  {"MDT", -6},
             {"PST", -8}, {"PDT", -7}, {"AKST", -9}, {"AKDT", -8}, {"HST", -10}};

typedef struct {
  int year, month, day;
  int hour, minute, second;
  Text fraction;
  int offset; /* Minutes ahead of UTC. */
  bool is_iso, needs_order, is_impossible;
} Moment;

static bool take_spaces(Text *rest) {
  size_t before = rest->size;
  for (size_t size = 0; rest->size > 0 && character_is_space(text_next(*rest, &size)); size = 0)
    (void)take_bytes(rest, size);
  return rest->size < before;
}

static bool take_number(Text *rest, size_t fewest_digits, size_t most_digits, int *value) {
  Text digits = take_digits(rest);
  *value = digits_value(digits);
  return digits.size >= fewest_digits && digits.size <= most_digits;
}

static bool take_word(Text *rest, const char *word) {
  Text after = *rest;
  if (!text_is_word(take_letters(&after), word)) return false;
  *rest = after;
  return true;
}

/* One of the names, or three or more of its first letters. Returns its number from 1, or 0. */
static int take_name(Text *rest, const char *const *names, size_t count) {
  Text after = *rest;
  Text word = take_letters(&after);
  for (size_t i = 0; i < count && word.size >= 3; i++) {
    size_t same = 0;
    while (same < word.size && ascii_lower(word.bytes[same]) == names[i][same]) same++;
    if (same < word.size) continue;
    (void)take_byte(&after, '.');
    *rest = after;
    return (int)i + 1;
  }
  return 0;
}

/* What stands between the parts of a date that names its month. */
static void take_gap(Text *rest) {
  (void)(take_byte(rest, ',') || take_byte(rest, '-') || take_byte(rest, '/') || take_byte(rest, '.'));
  (void)take_spaces(rest);
}

static void take_ordinal_ending(Text *rest) {
  for (size_t i = 0; i < COUNT_OF(ORDINAL_ENDINGS); i++)
    if (take_word(rest, ORDINAL_ENDINGS[i])) return;
}

static bool take_year(Text *rest, Moment *moment) {
  Text digits = take_digits(rest);
  moment->year = digits_value(digits);
  if (digits.size == 2) moment->year = FIRST_SHORT_YEAR + (moment->year + 100 - FIRST_SHORT_YEAR % 100) % 100;
  return digits.size == 2 || digits.size == 4;
}

/* The mark between the parts of a date in figures, or 0. */
static char take_divider(Text *rest) {
  if (take_byte(rest, '-')) return '-';
  if (take_byte(rest, '/')) return '/';
  if (!take_byte(rest, '.')) return 0;
  (void)take_spaces(rest);
  return '.';
}

/* 2026-03-01 or 2026/3/1, after the year. */
static bool take_month_and_day(Text *rest, Moment *moment) {
  size_t before = rest->size;
  char divider = take_divider(rest);
  if (!divider || !take_number(rest, 1, 2, &moment->month) || take_divider(rest) != divider ||
      !take_number(rest, 1, 2, &moment->day))
    return false;
  moment->is_iso = divider == '-' && before - rest->size == strlen("-03-01");
  return true;
}

/* 3 Mar 2026, 3-Mar-26 or 03/04/2026, after the first number. */
static bool take_rest_of_date(Text *rest, DateStyle style, int first, Moment *moment) {
  Text named = *rest;
  take_ordinal_ending(&named);
  take_gap(&named);
  moment->day = first;
  moment->month = take_name(&named, MONTHS, COUNT_OF(MONTHS));
  if (moment->month > 0) {
    *rest = named;
    take_gap(rest);
    return take_year(rest, moment);
  }
  char divider = take_divider(rest);
  if (!divider || !take_number(rest, 1, 2, &moment->month) || take_divider(rest) != divider) return false;
  moment->needs_order = style == DATE_ANY_CLEAR;
  if (style == DATE_MONTH_FIRST) {
    moment->day = moment->month;
    moment->month = first;
  }
  return take_year(rest, moment);
}

static bool take_date(Text *rest, DateStyle style, Moment *moment) {
  if (style != DATE_ISO_ONLY) {
    if (take_name(rest, WEEKDAYS, COUNT_OF(WEEKDAYS))) take_gap(rest);
    moment->month = take_name(rest, MONTHS, COUNT_OF(MONTHS));
  }
  if (moment->month > 0) {
    take_gap(rest);
    if (!take_number(rest, 1, 2, &moment->day)) return false;
    take_ordinal_ending(rest);
    take_gap(rest);
    return take_year(rest, moment);
  }
  Text digits = take_digits(rest);
  int first = digits_value(digits);
  if (digits.size == strlen("20260301")) {
    /* With no time after it, this is a plain number unless a date was asked for. */
    *moment = (Moment){first / 10000, first / 100 % 100, first % 100, .is_iso = text_starts_with(*rest, "T")};
    return true;
  }
  moment->year = first;
  if (digits.size == 4) return take_month_and_day(rest, moment);
  return digits.size > 0 && digits.size <= 2 && take_rest_of_date(rest, style, first, moment);
}

/* "AM", "pm" or "p.m."; the hour becomes one of 24. */
static bool take_half_of_day(Text *rest, Moment *moment) {
  Text after = *rest;
  (void)take_spaces(&after);
  Text word = take_letters(&after);
  bool is_pm = text_is_word(word, "pm") || text_is_word(word, "p");
  if (!is_pm && !text_is_word(word, "am") && !text_is_word(word, "a")) return false;
  if (word.size == 1 && !(take_byte(&after, '.') && take_word(&after, "m") && take_byte(&after, '.')))
    return false;
  moment->is_impossible |= moment->hour > 12 || (moment->hour == 0 && is_pm);
  moment->hour = moment->hour % 12 + (is_pm ? 12 : 0);
  *rest = after;
  return true;
}

static bool take_clock(Text *rest, bool is_after_t, Moment *moment) {
  Text digits = take_digits(rest);
  int first = digits_value(digits);
  bool has_seconds = digits.size == strlen("100000");
  bool has_minutes = true;
  if (is_after_t && (has_seconds || digits.size == strlen("1000"))) {
    if (!has_seconds) first *= 100;
    moment->hour = first / 10000;
    moment->minute = first / 100 % 100;
    moment->second = first % 100;
  } else {
    if (digits.size == 0 || digits.size > 2) return false;
    moment->hour = first;
    has_minutes = take_byte(rest, ':');
    if (has_minutes && !take_number(rest, 2, 2, &moment->minute)) return false;
    has_seconds = has_minutes && take_byte(rest, ':');
    if (has_seconds && !take_number(rest, 2, 2, &moment->second)) return false;
  }
  if (has_seconds && (take_byte(rest, '.') || take_byte(rest, ','))) {
    moment->fraction = take_digits(rest);
    if (moment->fraction.size == 0 || moment->fraction.size > CELL_DIGITS_LIMIT) return false;
  }
  return take_half_of_day(rest, moment) || has_minutes || is_after_t;
}

/* Nothing, "Z", "+01:00", "-0500", "GMT+5:30" or "PST". */
static bool take_zone(Text *rest, Moment *moment) {
  (void)take_spaces(rest);
  for (size_t i = 0; i < COUNT_OF(ZONES) && rest->size > 0; i++) {
    if (!take_word(rest, ZONES[i].name)) continue;
    moment->offset = ZONES[i].hours * 60;
    break;
  }
  if (rest->size == 0) return true;
  int sign = take_byte(rest, '+') ? 1 : -1;
  if (sign < 0 && text_starts_with(*rest, "\u2212"))
    (void)take_bytes(rest, strlen("\u2212"));
  else if (sign < 0 && !take_byte(rest, '-'))
    return false;
  Text digits = take_digits(rest);
  if (moment->offset != 0 || (digits.size != 1 && digits.size != 2 && digits.size != 4)) return false;
  int hours = digits_value(text_slice(digits, 0, size_min(digits.size, 2)));
  int minutes = digits_value(text_slice(digits, 2, digits.size));
  if (digits.size <= 2 && take_byte(rest, ':') && !take_number(rest, 2, 2, &minutes)) return false;
  moment->is_impossible |= hours > 23 || minutes > 59;
  moment->offset = sign * (hours * 60 + minutes);
  return true;
}

static bool take_time_of_day(Text *rest, Moment *moment) {
  bool is_after_t = take_word(rest, "T");
  if (!is_after_t) {
    bool has_comma = take_byte(rest, ',');
    if (!take_spaces(rest) && !has_comma) return false;
    if (take_word(rest, "at")) (void)take_spaces(rest);
  }
  return take_clock(rest, is_after_t, moment) && take_zone(rest, moment);
}

/* Years are counted from March, which puts the leap day last. */
static int64_t days_since_1970(int64_t year, int month, int day) {
  year += 400 - (month <= 2);
  int months = (month + 9) % 12;
  return year * 365 + year / 4 - year / 100 + year / 400 + (153 * months + 2) / 5 + day - 1 - ERA_DAYS -
         DAYS_TO_1970;
}

static bool exists(const Moment *moment) {
  int year = moment->year;
  int month = moment->month;
  if (moment->is_impossible || month < 1 || month > 12 || moment->day < 1 ||
      days_since_1970(year, month, moment->day) >= days_since_1970(year + month / 12, month % 12 + 1, 1))
    return false;
  if (moment->hour == 24) return moment->minute + moment->second == 0 && digits_value(moment->fraction) == 0;
  return moment->hour < 24 && moment->minute < 60 && moment->second < 60;
}

DateVerdict date_read(Arena *arena, Text text, DateStyle style, Number *seconds) {
  *seconds = number_blank();
  Moment moment = {0};
  Text rest = text_trim(text);
  if (!take_date(&rest, style, &moment) || (style == DATE_ISO_ONLY && !moment.is_iso)) return DATE_NOT_A_DATE;
  if (rest.size > 0 && (!take_time_of_day(&rest, &moment) || rest.size > 0)) return DATE_NOT_A_DATE;
  if (moment.needs_order) return DATE_NEEDS_ORDER;
  if (!exists(&moment)) return DATE_IMPOSSIBLE;
  int time_of_day = (moment.hour * 60 + moment.minute - moment.offset) * 60 + moment.second;
  int64_t whole = days_since_1970(moment.year, moment.month, moment.day) * DAY_SECONDS + time_of_day;
  Number fraction = number_from_digits(arena, moment.fraction, -(int)moment.fraction.size, false);
  *seconds = number_work(arena, number_whole(whole), '+', fraction);
  return DATE_OK;
}

static CalendarDay day_of(int64_t days) {
  int64_t year = 1970 + days * 400 / ERA_DAYS + 1; /* Never too early. */
  while (days_since_1970(year, 1, 1) > days) year--;
  int month = 12;
  while (days_since_1970(year, month, 1) > days) month--;
  return (CalendarDay){(int)year, month, (int)(days - days_since_1970(year, month, 0)), days};
}

static int64_t whole_days(int64_t seconds) { return seconds / DAY_SECONDS - (seconds % DAY_SECONDS < 0); }

static bool is_in_calendar(int64_t seconds) {
  return seconds >= days_since_1970(0, 1, 1) * DAY_SECONDS &&
         seconds < days_since_1970(10000, 1, 1) * DAY_SECONDS;
}

bool date_find_day(Arena *arena, Number seconds, CalendarDay *day) {
  int64_t whole = 0;
  (void)number_round(arena, seconds, 0, ROUND_DOWN, &seconds);
  if (!number_to_whole(seconds, &whole) || !is_in_calendar(whole)) return false;
  *day = day_of(whole_days(whole));
  return true;
}

/* A week begins on Monday, and belongs to the year of its Thursday. 1970 began on a Thursday. */
void date_find_week(CalendarDay day, int *year, int *week) {
  int64_t thursday = day.since_1970 + 3 - ((day.since_1970 + 3) % 7 + 7) % 7;
  *year = day_of(thursday).year;
  *week = (int)(thursday - days_since_1970(*year, 1, 1)) / 7 + 1;
}

/* Returns the seconds since that day began. */
static int print_day(Buffer *out, int64_t seconds) {
  CalendarDay day = day_of(whole_days(seconds));
  buffer_format(out, "%04d-%02d-%02d", day.year, day.month, day.day);
  return (int)(seconds - day.since_1970 * DAY_SECONDS);
}

static void print_moment(Buffer *out, int64_t whole, Number fraction) {
  int clock = print_day(out, whole);
  if (clock == 0 && number_sign(fraction) == 0) return;
  buffer_format(out, " %02d:%02d:%d", clock / 3600, clock / 60 % 60, clock % 60 / 10);
  /* The fraction begins with a 0, in whose place the seconds' last digit goes. */
  size_t last_digit = out->size;
  number_print(out, fraction, PRINTED_PLACES);
  if (!out->failed) out->bytes[last_digit] = (char)('0' + clock % 10);
}

void date_print(Buffer *out, Number seconds) {
  Arena arena = {0};
  Number floor;
  int64_t whole = 0;
  if (!number_decimals_end(seconds))
    (void)number_round(&arena, seconds, PRINTED_PLACES, ROUND_HALF_AWAY, &seconds);
  (void)number_round(&arena, seconds, 0, ROUND_DOWN, &floor);
  if (number_to_whole(floor, &whole) && is_in_calendar(whole))
    print_moment(out, whole, number_work(&arena, seconds, '-', floor));
  else
    number_print(out, seconds, PRINTED_PLACES);
  buffer_add_buffer(out, &(Buffer){.failed = arena.failed});
  arena_free(&arena);
}
