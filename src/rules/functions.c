#include "rules/functions.h"

#include "base/text/names.h"
#include "number/numbers.h"

#define MANY SIZE_MAX

static const Function FUNCTIONS[] = {
    {"if", FAMILY_IF, 0, 2, MANY, "if(score > 5, 1, 0)"},
    {"default", FAMILY_DEFAULT, 0, 2, 2, "default(bonus, 0)"},
    {"round", FAMILY_ROUND, ROUND_HALF_AWAY, 1, 2, "round(score, 2)"},
    {"floor", FAMILY_ROUND, ROUND_DOWN, 1, 1, "floor(score)"},
    {"ceil", FAMILY_ROUND, ROUND_UP, 1, 1, "ceil(score)"},
    {"abs", FAMILY_ABS, 0, 1, 1, "abs(guess - 100)"},
    {"least", FAMILY_EXTREME, IF_LESS, 1, MANY, "least(total, 10)"},
    {"greatest", FAMILY_EXTREME, IF_GREATER, 1, MANY, "greatest(total, 0)"},
    {"nth", FAMILY_NTH, 0, 2, MANY, "nth(finish, 25, 18, 15)"},
    {"number", FAMILY_NUMBER, 0, 1, 1, "number(position)"},
    {"date", FAMILY_DATE, 0, 1, 2, "date(day, \"dmy\")"},
    {"lot", FAMILY_LOT, 0, 1, 1, "lot(\"spring 2026\")"},
    {"sum", FAMILY_FOLD, FOLD_SUM, 1, MANY, "sum(score)"},
    {"min", FAMILY_FOLD, FOLD_MIN, 1, MANY, "min(time)"},
    {"max", FAMILY_FOLD, FOLD_MAX, 1, MANY, "max(score)"},
    {"count", FAMILY_FOLD, FOLD_COUNT, 0, MANY, "count(score > 5)"},
    {"first", FAMILY_FOLD, FOLD_FIRST, 1, MANY, "first(score by day)"},
    {"last", FAMILY_FOLD, FOLD_LAST, 1, MANY, "last(score by day)"},
    {"mean", FAMILY_MEAN, 0, 1, MANY, "mean(score)"},
    {"median", FAMILY_MEDIAN, 0, 1, MANY, "median(score)"},
    {"largest", FAMILY_CUT, CUT_LARGEST, 2, MANY, "sum(largest(score, 3))"},
    {"smallest", FAMILY_CUT, CUT_SMALLEST, 2, MANY, "sum(smallest(time, 3))"},
    {"drop_largest", FAMILY_CUT, CUT_DROP_LARGEST, 2, MANY, "sum(drop_largest(points, 1))"},
    {"drop_smallest", FAMILY_CUT, CUT_DROP_SMALLEST, 2, MANY, "sum(drop_smallest(score, 1))"},
    {"trim", FAMILY_CUT, CUT_TRIM, 2, MANY, "mean(trim(score, 1))"},
    {"distinct", FAMILY_CUT, CUT_DISTINCT, 1, MANY, "count(distinct(judge))"},
    {"countback", FAMILY_COUNTBACK, 0, 1, MANY, "then lowest countback(finish)"},
    {"overall", FAMILY_OVERALL, 0, 1, 1, "overall(min(time) per race)"},
    {"place", FAMILY_PLACE, 0, 1, 2, "place(lowest time per race)"},
    {"calibrate", FAMILY_CALIBRATE, 0, 1, 2, "mean(calibrate(score))"},
    {"zscore", FAMILY_ZSCORE, 0, 1, 1, "mean(zscore(score))"},
    {"elapsed", FAMILY_ELAPSED, 0, 1, 1, "sum(elapsed(time per race))"},
};

/* What spreadsheets and SQL call them. */
static const char *const OTHER_NAMES[][2] = {
    {"average", "mean"},   {"avg", "mean"},       {"total", "sum"},     {"coalesce", "default"},
    {"ifnull", "default"}, {"rank", "place"},     {"countif", "count"}, {"sumif", "sum"},
    {"large", "largest"},  {"small", "smallest"}, {"ceiling", "ceil"},  {"unique", "distinct"},
    {"trimmean", "trim"},  {"best", "largest"},   {"top", "largest"},
};

const Function *function_find(Text name) {
  for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
    if (text_is_word(name, FUNCTIONS[i].name)) return &FUNCTIONS[i];
  return NULL;
}

const Function *function_nearest(Text name) {
  for (size_t i = 0; i < COUNT_OF(OTHER_NAMES); i++)
    if (text_is_word(name, OTHER_NAMES[i][0])) return function_find(text_of(OTHER_NAMES[i][1]));
  Nearest nearest = {.wanted = name};
  for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) nearest_offer(&nearest, text_of(FUNCTIONS[i].name));
  return nearest_is_close(&nearest) ? function_find(nearest.best) : NULL;
}
