/* Dates and timestamps, as exact seconds since 1970-01-01 00:00 UTC. One without a zone is taken as UTC. */
#ifndef PODIUM_NUMBER_READ_DATE_H
#define PODIUM_NUMBER_READ_DATE_H

#include "number/number.h"

typedef enum {
  DATE_ISO_ONLY,
  DATE_ANY_CLEAR, /* Also the spellings that name the month. */
  DATE_DAY_FIRST, /* Also 03/04/2026, as 3 April. */
  DATE_MONTH_FIRST,
} DateStyle;

typedef enum {
  DATE_OK,
  DATE_NOT_A_DATE,
  DATE_NEEDS_ORDER, /* Such as 03/04/2026, under DATE_ANY_CLEAR. */
  DATE_IMPOSSIBLE,  /* Shaped like a date, but there is no such day or time. */
} DateVerdict;

/* `seconds` is blank unless the verdict is DATE_OK. */
DateVerdict date_read(Arena *arena, Text text, DateStyle style, Number *seconds);

/* A number below this is more likely a year, or a date such as 20260301, than seconds since 1970. */
enum { FEWEST_SECONDS_OF_A_DATE = 100000000 };

typedef struct {
  int year, month, day;
  int64_t since_1970;
} CalendarDay;

/* False for a blank, and outside the years 0 to 9999. */
bool date_find_day(Arena *arena, Number seconds, CalendarDay *day);

/* As ISO 8601 numbers them. */
void date_find_week(CalendarDay day, int *year, int *week);

/* "2026-03-01", or "2026-03-01 10:00:00" with any fraction of a second. A blank prints nothing. */
void date_print(Buffer *out, Number seconds);

#endif
