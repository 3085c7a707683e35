#include "read/table/survey.h"

#include "number/read/figures.h"
#include "number/read/word_form.h"

enum { LONGEST_BLANK_WORD = 4, DIGITS_BELOW_100 = 2 };

bool survey_init(Survey *survey, Arena *arena, size_t width) {
  *survey = (Survey){arena_zeroed(arena, width, sizeof(ColumnSurvey)), width, .arena = arena};
  return survey->columns != NULL;
}

/* How many digits a number has before its mark. It is 0 for zero, and 1 for any other below 10. */
static uint32_t count_digits(Text text, MarkEvidence evidence) {
  char mark = evidence == EVIDENCE_COMMA || evidence == EVIDENCE_MAYBE_COMMA ? ',' : '.';
  uint32_t digits = 0;
  bool is_past_mark = false;
  for (size_t i = 0; i < text.size; i++) {
    is_past_mark |= text.bytes[i] == mark;
    if (ascii_is_digit(text.bytes[i]) && (digits > 0 ? !is_past_mark : text.bytes[i] != '0')) digits++;
  }
  return digits;
}

static void add_figures(Survey *survey, ColumnSurvey *column, Text text, MarkEvidence evidence) {
  if (evidence == EVIDENCE_MAYBE_POINT || evidence == EVIDENCE_MAYBE_COMMA) {
    *(evidence == EVIDENCE_MAYBE_POINT ? &column->maybe_points : &column->maybe_commas) += 1;
    column->maybe_digits = (uint32_t)size_max(column->maybe_digits, count_digits(text, evidence));
    if (!ascii_is_digit(text.bytes[0]) || !ascii_is_digit(text.bytes[text.size - 1]))
      column->maybe_prices += typed_number(survey->arena, text, MARK_POINT).currency.size > 0;
  } else if (text.size > column->clear_digits) {
    column->clear_digits = (uint32_t)size_max(column->clear_digits, count_digits(text, evidence));
  }
}

/* Gives the evidence of a word form's figures, which then stand for the cell. */
static MarkEvidence add_word_form(Survey *survey, ColumnSurvey *column, Text *text) {
  WordForm form;
  if (!word_form_parse(text_trim(*text), &form)) return EVIDENCE_NO_NUMBER;
  if (form.kind == WORDS_OUT_OF) {
    if (column->out_ofs == 0) column->out_of = cell_text(cell_new(survey->arena, form.out_of, CELL_TYPED));
    column->out_ofs += text_equal(form.out_of, column->out_of);
  }
  *text = form.figures;
  return form.mark == MARK_OPEN ? typed_evidence(form.figures) : EVIDENCE_NO_MARK;
}

static bool is_long_form(Text text) {
  size_t digits = 0;
  for (size_t i = 0; i < text.size; i++) digits += ascii_is_digit(text.bytes[i]);
  return digits > 0 && digits < text.size && !figures_lead(text_slice(text, text.bytes[0] == '-', text.size));
}

static void add_cell(Survey *survey, ColumnSurvey *column, Cell cell) {
  Text text = cell_text(cell);
  column->has_long_forms = column->has_long_forms || is_long_form(text);
  MarkEvidence evidence = cell.kind == CELL_ERROR ? EVIDENCE_NO_NUMBER : typed_evidence(text);
  if (evidence == EVIDENCE_NO_NUMBER)
    evidence = add_word_form(survey, column, &text);
  else if (!column->has_bare)
    column->has_bare = !memchr(text.bytes, ':', text.size) && count_digits(text, evidence) > 0;
  if (evidence == EVIDENCE_NO_NUMBER) {
    column->texts +=
        text.size > LONGEST_BLANK_WORD || typed_number(survey->arena, text, MARK_OPEN).verdict != TYPED_BLANK;
    return;
  }
  column->numbers++;
  if (cell.kind != CELL_TYPED) evidence = EVIDENCE_NO_MARK;
  add_figures(survey, column, text, evidence);
  if (column->shown == MARK_OPEN && evidence == EVIDENCE_POINT) column->shown = MARK_POINT;
  if (column->shown == MARK_OPEN && evidence == EVIDENCE_COMMA) column->shown = MARK_COMMA;
}

static uint32_t rarer_counts(const ColumnSurvey *column) {
  return column->maybe_points + column->maybe_commas + column->out_ofs;
}

/* Marks and short names come again and again. */
static void add_short_cell(Survey *survey, size_t position, Cell cell) {
  ColumnSurvey *column = &survey->columns[position];
  uint64_t spelling = cell_word(cell, 0) << 8 | (uint64_t)cell.kind << 4 | cell.size;
  SurveyedCell *recent =
      &survey->recent[(spelling + (position << 4)) * 0x9E3779B97F4A7C15U >> (64 - SURVEY_RECENT_BITS)];
  if (recent->spelling == spelling && recent->column == column) {
    ++*recent->count;
    return;
  }
  const ColumnSurvey before = *column;
  add_cell(survey, column, cell);
  uint32_t *count = column->numbers > before.numbers ? &column->numbers
                    : column->texts > before.texts   ? &column->texts
                                                     : NULL;
  if (count && rarer_counts(column) == rarer_counts(&before))
    *recent = (SurveyedCell){spelling, column, count};
}

void survey_add(Survey *survey, const Record *record) {
  for (size_t i = 0; i < size_min(record->count, survey->width); i++)
    if (record->cells[i].size >= sizeof(uint64_t))
      add_cell(survey, &survey->columns[i], record->cells[i]);
    else if (record->cells[i].size > 0)
      add_short_cell(survey, i, record->cells[i]);
}

bool survey_is_numeric(const Survey *survey, size_t position) {
  return position < survey->width && survey->columns[position].numbers > 0 &&
         survey->columns[position].texts == 0;
}

/* The marks that columns show, as a set. A stray "1.5" among names or remarks speaks for no other column. */
static unsigned witness(const ColumnSurvey *column) {
  return column->shown != MARK_OPEN && column->numbers >= column->texts ? 1U << column->shown : 0;
}

static DecimalMark only_mark(unsigned marks) {
  return marks == 1U << MARK_POINT ? MARK_POINT : marks == 1U << MARK_COMMA ? MARK_COMMA : MARK_OPEN;
}

/* Whether this mark would put the cells like "1.250" far from the column's other numbers: as thousands where
 * those are all below 100, or as a few units where those reach the hundreds. */
static bool is_far_fetched(const ColumnSurvey *column, DecimalMark mark) {
  uint32_t decimals = mark == MARK_POINT ? column->maybe_points : column->maybe_commas;
  uint32_t thousands = column->maybe_points + column->maybe_commas - decimals;
  if (column->clear_digits > DIGITS_BELOW_100)
    return decimals > 0 && column->maybe_digits + 1 < column->clear_digits;
  return column->clear_digits > 0 && thousands > column->maybe_prices;
}

/* `used` and `unused` are the marks on which such columns agree. */
static DecimalMark settle_mark(const ColumnSurvey *column, DecimalMark usual, DecimalMark used,
                               DecimalMark unused) {
  if (column->shown == MARK_COMMA || (column->shown == MARK_POINT && usual == MARK_OPEN))
    return column->shown;
  DecimalMark mark = column->shown != MARK_OPEN ? column->shown : used != MARK_OPEN ? used : unused;
  if (usual != MARK_OPEN && (mark == MARK_OPEN || mark == usual))
    return column->clear_digits <= DIGITS_BELOW_100 && is_far_fetched(column, usual) ? MARK_OPEN : usual;
  /* A column may be used as a name, and the class 7.1 says nothing about 1.250. */
  if (used != MARK_OPEN) return is_far_fetched(column, used) ? MARK_OPEN : used;
  return column->clear_digits > 0 ? MARK_OPEN : unused;
}

void survey_settle(const Survey *survey, DecimalMark usual, InputColumn *columns, size_t count) {
  unsigned used = 0;
  unsigned unused = 0;
  for (size_t i = 0; i < count; i++) used |= witness(&survey->columns[columns[i].position]);
  for (size_t i = 0; used == 0 && i < survey->width; i++) unused |= witness(&survey->columns[i]);
  for (size_t i = 0; i < count; i++) {
    const ColumnSurvey *seen = &survey->columns[columns[i].position];
    columns[i].has_bare = seen->has_bare;
    columns[i].has_numbers = seen->numbers > 0;
    columns[i].has_long_forms = seen->has_long_forms;
    columns[i].has_text = seen->texts > 0;
    if (seen->out_ofs == seen->numbers) columns[i].out_of = seen->out_of;
    if (columns[i].mark != MARK_OPEN) continue;
    columns[i].mark = settle_mark(seen, usual, only_mark(used), only_mark(unused));
    if (columns[i].mark != MARK_OPEN || seen->numbers == 0) continue;
    if (seen->maybe_points == seen->numbers) columns[i].mark = MARK_POINT;
    if (seen->maybe_commas == seen->numbers) columns[i].mark = MARK_COMMA;
    columns[i].mark_is_guessed = columns[i].mark != MARK_OPEN;
  }
}
