#include "base/text/names.h"
#include "functions/families.h"

#include <assert.h>

static const Function *const FAMILIES[] = {CHOICE_FUNCTIONS, MATH_FUNCTIONS,   CELL_FUNCTIONS,
                                           TEXT_FUNCTIONS,   DATE_FUNCTIONS,   AGGREGATE_FUNCTIONS,
                                           PICK_FUNCTIONS,   LIST_FUNCTIONS,   ACROSS_FUNCTIONS,
                                           JUDGE_FUNCTIONS,  BALLOT_FUNCTIONS, RATING_FUNCTIONS};

/* What spreadsheets and SQL call them. */
static const char *const OTHER_NAMES[][2] = {
    {"average", "mean"},       {"avg", "mean"},
    {"total", "sum"},          {"coalesce", "default"},
    {"ifnull", "default"},     {"rank", "place"},
    {"countif", "count"},      {"sumif", "sum"},
    {"large", "largest"},      {"small", "smallest"},
    {"ceiling", "ceil"},       {"unique", "distinct"},
    {"trimmean", "trim"},      {"best", "largest"},
    {"top", "largest"},        {"left", "match"},
    {"right", "match"},        {"mid", "match"},
    {"regexextract", "match"}, {"substr", "match"},
    {"concat", "join"},        {"concatenate", "join"},
    {"textjoin", "join"},      {"search", "contains"},
    {"find", "contains"},      {"regexmatch", "contains"},
    {"split", "part"},         {"value", "number"},
    {"stddev", "stdev"},       {"std", "stdev"},
    {"sd", "stdev"},           {"stdevp", "stdev"},
    {"irv", "runoff"},         {"rcv", "runoff"},
    {"condorcet", "schulze"},  {"log", "ln"},
    {"log10", "ln"},           {"log2", "ln"},
    {"weeknum", "week"},       {"isoweeknum", "week"},
    {"datedif", "age"},        {"yearfrac", "age"},
};

const Function *function_at(size_t index) {
  for (size_t family = 0; family < COUNT_OF(FAMILIES); family++)
    for (const Function *function = FAMILIES[family]; function->name; function++)
      if (index-- == 0) return function;
  return NULL;
}

const Function *function_find(Text name) {
  for (size_t family = 0; family < COUNT_OF(FAMILIES); family++)
    for (const Function *function = FAMILIES[family]; function->name; function++)
      if (text_is_word(name, function->name)) return function;
  return NULL;
}

const Function *function_named(const char *name) {
  const Function *function = function_find(text_of(name));
  assert(function);
  return function;
}

const Function *function_nearest(Text name) {
  for (size_t i = 0; i < COUNT_OF(OTHER_NAMES); i++)
    if (text_is_word(name, OTHER_NAMES[i][0])) return function_named(OTHER_NAMES[i][1]);
  Nearest nearest = {.wanted = name};
  for (size_t i = 0; function_at(i); i++) nearest_offer(&nearest, text_of(function_at(i)->name));
  return nearest_is_close(&nearest) ? function_find(nearest.best) : NULL;
}

const Parameter *function_parameter(const Function *function, size_t index, size_t count) {
  const Parameter *parameters = function->parameters;
  if (function_has(function, FUNCTION_TESTS_IN_PAIRS))
    return &parameters[index % 2 == 1 || index + 1 == count];
  if (function_takes_size(function)) return &parameters[index + 1 == count];
  size_t at = 0;
  while (at < index && at + 1 < MOST_PARAMETERS && parameters[at + 1].kind) at++;
  return &parameters[at];
}
