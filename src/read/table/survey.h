/* What the rows near the top say about each column: whether it holds numbers, and with which decimal mark. */
#ifndef PODIUM_READ_TABLE_SURVEY_H
#define PODIUM_READ_TABLE_SURVEY_H

#include "read/records.h"
#include "read/sheet.h"

enum { SURVEYED_BYTES = 1 << 20, SURVEY_RECENT_BITS = 10 };

typedef struct {
  DecimalMark shown; /* By the first cell that left no doubt. */
  uint32_t numbers, texts;
  uint32_t maybe_points, maybe_commas;
  uint32_t maybe_prices; /* Those of the two kinds above that have a currency. */
  /* The most digits before the mark, among the numbers of those two kinds and among the others. It is 0 where
   * there are none, or only zeros. */
  uint32_t maybe_digits, clear_digits;
  uint32_t out_ofs; /* The numbers that are like "9 / 10", with the denominator of the first. */
  Text out_of;
  bool has_long_forms;
  bool has_bare; /* A number other than 0 that is no time and has no words. */
} ColumnSurvey;

/* A short cell that has been looked at. To meet it again only adds to one of its column's counts. */
typedef struct {
  uint64_t spelling;
  const ColumnSurvey *column;
  uint32_t *count;
} SurveyedCell;

typedef struct {
  ColumnSurvey *columns;
  size_t width;
  Arena *arena;
  SurveyedCell recent[1 << SURVEY_RECENT_BITS];
} Survey;

bool survey_init(Survey *survey, Arena *arena, size_t width);
void survey_add(Survey *survey, const Record *record);
bool survey_is_numeric(const Survey *survey, size_t position);

/* Settles how each column that is to be read spells its numbers. A mark that a column has already is kept.
 * `usual` serves where no cell in any column shows one. */
void survey_settle(const Survey *survey, DecimalMark usual, InputColumn *columns, size_t count);

#endif
