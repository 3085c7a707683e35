/* What the rows near the top say about each column: whether it holds numbers, and with which decimal mark. */
#ifndef PODIUM_READ_SURVEY_H
#define PODIUM_READ_SURVEY_H

#include "read/records.h"
#include "read/sheet.h"

enum { SURVEYED_BYTES = 1 << 20 };

typedef struct {
  DecimalMark shown; /* By the first cell that left no doubt. */
  uint32_t numbers, texts;
  uint32_t maybe_points, maybe_commas;
} ColumnSurvey;

typedef struct {
  ColumnSurvey *columns;
  size_t width;
  Arena *arena;
} Survey;

bool survey_init(Survey *survey, Arena *arena, size_t width);
void survey_add(Survey *survey, const Record *record);
bool survey_is_numeric(const Survey *survey, size_t position);

/* Settles the mark of each column that is to be read. `usual` serves where no cell in any column shows it. */
void survey_settle(const Survey *survey, DecimalMark usual, InputColumn *columns, size_t count);

#endif
