#include "read/survey.h"

enum { LONGEST_BLANK_WORD = 4 };

bool survey_init(Survey *survey, Arena *arena, size_t width) {
  *survey = (Survey){arena_zeroed(arena, width, sizeof(ColumnSurvey)), width, arena};
  return survey->columns != NULL;
}

static void add_cell(ColumnSurvey *column, Cell cell, Arena *arena) {
  Text text = cell_text(cell);
  MarkEvidence evidence = cell.kind == CELL_ERROR ? EVIDENCE_NO_NUMBER : typed_evidence(text);
  if (evidence == EVIDENCE_NO_NUMBER) {
    column->texts +=
        text.size > LONGEST_BLANK_WORD || typed_number(arena, text, MARK_OPEN).verdict != TYPED_BLANK;
    return;
  }
  column->numbers++;
  if (cell.kind != CELL_TYPED) return;
  column->maybe_points += evidence == EVIDENCE_MAYBE_POINT;
  column->maybe_commas += evidence == EVIDENCE_MAYBE_COMMA;
  if (column->shown == MARK_OPEN && evidence == EVIDENCE_POINT) column->shown = MARK_POINT;
  if (column->shown == MARK_OPEN && evidence == EVIDENCE_COMMA) column->shown = MARK_COMMA;
}

void survey_add(Survey *survey, const Record *record) {
  for (size_t i = 0; i < size_min(record->count, survey->width); i++)
    if (record->cells[i].size > 0) add_cell(&survey->columns[i], record->cells[i], survey->arena);
}

bool survey_is_numeric(const Survey *survey, size_t position) {
  return position < survey->width && survey->columns[position].numbers > 0 &&
         survey->columns[position].texts == 0;
}

/* The marks that columns show, as a set. A stray "1.5" among names or remarks speaks for no other column. */
static unsigned witness(const ColumnSurvey *column) {
  return column->shown != MARK_OPEN && column->numbers >= column->texts ? 1U << column->shown : 0;
}

static DecimalMark shared_mark(const Survey *survey, DecimalMark usual, unsigned marks) {
  bool wanted_are_silent = marks == 0;
  for (size_t i = 0; wanted_are_silent && i < survey->width; i++) marks |= witness(&survey->columns[i]);
  if (marks == 1U << MARK_POINT) return MARK_POINT;
  return marks == 1U << MARK_COMMA ? MARK_COMMA : usual;
}

void survey_settle(const Survey *survey, DecimalMark usual, InputColumn *columns, size_t count) {
  unsigned marks = 0;
  for (size_t i = 0; i < count; i++) marks |= witness(&survey->columns[columns[i].position]);
  DecimalMark shared = shared_mark(survey, usual, marks);
  for (size_t i = 0; i < count; i++) {
    const ColumnSurvey *seen = &survey->columns[columns[i].position];
    columns[i].mark = seen->shown != MARK_OPEN ? seen->shown : shared;
    if (columns[i].mark != MARK_OPEN || seen->numbers == 0) continue;
    if (seen->maybe_points == seen->numbers) columns[i].mark = MARK_POINT;
    if (seen->maybe_commas == seen->numbers) columns[i].mark = MARK_COMMA;
    columns[i].mark_is_guessed = columns[i].mark != MARK_OPEN;
  }
}
