/* Functions of dates. */
#include "functions/families.h"
#include "number/read/date.h"

typedef enum { PERIOD_YEAR, PERIOD_MONTH, PERIOD_DAY, PERIOD_WEEK } Period;

static const char NOT_A_DATE[] =
    "needs a date such as \"2026-03-01\", or seconds since 1970; a year is not enough";

/* The operand is not blank. */
static bool find_day(Call *call, size_t operand, size_t unit, CalendarDay *day) {
  Number seconds = call_number(call, operand, unit);
  bool was_number = call->word >> operand & 1;
  return (!was_number || number_compare(seconds, number_whole(FEWEST_SECONDS_OF_A_DATE)) >= 0) &&
         date_find_day(call->arena, seconds, day);
}

static Problem print_period(Call *call, size_t unit, Buffer *out) {
  Period period = (Period)call->function->variant;
  CalendarDay day;
  int week = 0;
  if (numbers_blank_at(call_numbers(call, 0), unit)) return PROBLEM_NONE;
  if (!find_day(call, 0, unit, &day)) return PROBLEM_OUT_OF_RANGE;
  if (period == PERIOD_WEEK) date_find_week(day, &day.year, &week);
  buffer_format(out, "%04d", day.year);
  if (period == PERIOD_WEEK) buffer_format(out, "-W%02d", week);
  if (period == PERIOD_MONTH || period == PERIOD_DAY) buffer_format(out, "-%02d", day.month);
  if (period == PERIOD_DAY) buffer_format(out, "-%02d", day.day);
  return PROBLEM_NONE;
}

static bool name_periods(Call *call) { return call_each_text(call, print_period); }

static bool find_ages(Call *call) {
  int64_t *ages = arena_array(call->arena, call->count, sizeof *ages);
  for (size_t unit = 0; ages && unit < call->count; unit++) {
    CalendarDay born;
    CalendarDay on;
    ages[unit] = SCALED_BLANK;
    if (numbers_blank_at(call_numbers(call, 0), unit) || numbers_blank_at(call_numbers(call, 1), unit))
      continue;
    bool are_dates = find_day(call, 0, unit, &born) && find_day(call, 1, unit, &on);
    if (are_dates && born.since_1970 <= on.since_1970)
      ages[unit] = on.year - born.year - (on.month != born.month ? on.month < born.month : on.day < born.day);
    else if (!call_mark(call, unit, are_dates ? PROBLEM_AMBIGUOUS : PROBLEM_OUT_OF_RANGE))
      return false;
  }
  if (ages) call->value.numbers = numbers_of_scaled(ages, call->count, 0);
  return ages;
}

/* clang-format off */
#define PERIOD(word, period, what, use)                                                                        \
    {word, FUNCTION_SCALAR, 1, 1, {{TAKES_MOMENT, .name = "date"}}, GIVES_TEXT, PRINTS_PLAIN, what, use, 0,    \
     period, .kernel = name_periods, .out_of_range = NOT_A_DATE}

const Function DATE_FUNCTIONS[] = {
    PERIOD("year", PERIOD_YEAR, "The year, as text such as 2026.", "year(day)"),
    PERIOD("month", PERIOD_MONTH, "The month, as text such as 2026-03.", "month(day)"),
    PERIOD("day", PERIOD_DAY, "The day, as text such as 2026-03-01.", "day(day)"),
    PERIOD("week", PERIOD_WEEK, "The ISO week, as text such as 2026-W09.", "week(day)"),
    {"age", FUNCTION_SCALAR, 2, 2, {{TAKES_MOMENT, .name = "born"}, {TAKES_MOMENT, .name = "on"}},
     GIVES_NUMBER, PRINTS_PLAIN, "The whole years between two dates.", "age(day, \"2040-06-14\")",
     .kernel = find_ages, .out_of_range = NOT_A_DATE,
     .ambiguous = "has a birth that is later than its second date; correct the cell, or put the birth first"},
    {0},
};
