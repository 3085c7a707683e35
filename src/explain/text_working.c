/* How an entry's values were reached, as prose and tables. */
#include "base/text/display.h"
#include "explain/explanation.h"

enum {
  WIDEST_HEADING = 36,           /* A wider one gives way to a letter. */
  MOST_COLUMNS_OF_LONE_ROW = 12, /* With more, it is turned on its side. */
  MOST_COLUMNS_TOGETHER = 10,    /* With more, those that are worked out get a table of their own. */
  REMARKS_LISTED = 4,
};

static bool needs_letter(Text label) { return display_prefix(label, WIDEST_HEADING).size < label.size; }

static void print_letter(Buffer *out, size_t number) {
  buffer_add_byte(out, '[');
  column_letters_print(number, out);
  buffer_add_byte(out, ']');
}

static void add_words(Document *document, const char *words, CellStyle style) {
  buffer_add_string(&document->draft, words);
  document_add_cell(document, style);
}

/* What was treated is said once, below the table. */
static size_t count_dropped(const WorksheetRow *row) {
  size_t count = 0;
  for (size_t i = 0; i < row->remark_count; i++) count += row->remarks[i].kind == REMARK_DROPPED;
  return count;
}

static bool has_remarks(const Worksheet *sheet) {
  for (size_t i = 0; i < sheet->listed; i++)
    if (count_dropped(&sheet->rows[i]) > 0) return true;
  return false;
}

static void print_remarks(Buffer *out, const WorksheetRow *row) {
  size_t listed = 0;
  for (size_t i = 0; i < row->remark_count && listed < REMARKS_LISTED; i++) {
    if (row->remarks[i].kind != REMARK_DROPPED) continue;
    if (listed++ > 0) buffer_add_string(out, "; ");
    buffer_add(out, row->remarks[i].text);
  }
  if (listed < count_dropped(row)) buffer_format(out, "; and %zu more", count_dropped(row) - listed);
}

static void print_lone_row(const Worksheet *sheet, Document *document) {
  document_add_table(document, 2);
  add_words(document, "column", STYLE_PLAIN);
  add_words(document, "value", STYLE_PLAIN);
  for (size_t c = 0; c < sheet->column_count; c++) {
    buffer_add(&document->draft, sheet->columns[c].label);
    document_add_cell(document, STYLE_PLAIN);
    shown_add_cell(document, sheet->rows[0].values[c], PLACES_IN_FILES);
  }
  for (size_t i = 0; i < sheet->rows[0].remark_count; i++) {
    if (sheet->rows[0].remarks[i].kind != REMARK_DROPPED) continue;
    buffer_add(&document->draft, sheet->rows[0].remarks[i].text);
    document_add(document, BLOCK_ITEM);
  }
}

/* Has these of the columns. `letters` counts those that earlier tables have used. */
static void print_table(const Worksheet *sheet, size_t from, size_t to, const TallyContext *context,
                        size_t *letters, Document *document) {
  Buffer *out = &document->draft;
  bool with_remarks = from == 0 && has_remarks(sheet);
  size_t letter = *letters;
  document_add_table(document, 1 + to - from + with_remarks);
  buffer_add_string(out,
                    input_has_rows(context_input(context, sheet->rows[0].lines.first[0])) ? "row" : "line");
  add_words(document, sheet->per.size > 0 ? "s" : "", STYLE_PLAIN);
  for (size_t c = from; c < to; c++) {
    if (needs_letter(sheet->columns[c].label))
      print_letter(out, ++letter);
    else
      buffer_add(out, sheet->columns[c].label);
    document_add_cell(document, STYLE_PLAIN);
  }
  if (with_remarks) add_words(document, "note", STYLE_PLAIN);
  for (const WorksheetRow *row = sheet->rows; row < sheet->rows + sheet->listed; row++) {
    lines_print_briefly(out, context, row->lines);
    document_add_cell(document, sheet->per.size > 0 || context_has_several_inputs(context) ? STYLE_PLAIN
                                                                                           : STYLE_FIGURE);
    for (size_t c = from; c < to; c++) shown_add_cell(document, row->values[c], PLACES_IN_FILES);
    if (with_remarks) print_remarks(out, row);
    if (with_remarks) document_add_cell(document, STYLE_NOTE);
  }
  for (size_t c = from; c < to; c++) {
    if (!needs_letter(sheet->columns[c].label)) continue;
    print_letter(out, ++*letters);
    buffer_add_string(out, " is ");
    buffer_add(out, sheet->columns[c].label);
    document_add(document, BLOCK_ITEM);
  }
}

static void print_summary(const Worksheet *sheet, Document *document) {
  Buffer *out = &document->draft;
  buffer_format(out, "Over all %zu %s:", sheet->count, sheet->per.size > 0 ? "groups" : "rows");
  document_add(document, BLOCK_PARAGRAPH);
  for (const WorksheetColumn *column = sheet->columns; column < sheet->columns + sheet->column_count;
       column++) {
    bool has_numbers = !shown_is_blank(column->least);
    if (!has_numbers && column->blanks == 0) continue;
    buffer_add(out, column->label);
    if (has_numbers) {
      buffer_add_string(out, " runs from ");
      shown_print(out, column->least, PLACES_IN_FILES);
      buffer_add_string(out, " to ");
      shown_print(out, column->greatest, PLACES_IN_FILES);
    }
    if (column->blanks > 0)
      buffer_format(out, "%s is blank in %zu", has_numbers ? ", and" : "", column->blanks);
    document_add(document, BLOCK_ITEM);
  }
  size_t dropped = sheet->remark_totals[REMARK_DROPPED];
  if (dropped == 0) return;
  buffer_format(out, "%zu %s dropped", dropped, dropped > 1 ? "values were" : "value was");
  document_add(document, BLOCK_ITEM);
}

static void print_lead(const Worksheet *sheet, const TallyContext *context, bool is_lone, Buffer *out) {
  if (sheet->per.size > 0) {
    buffer_add_string(out, "For each ");
    buffer_add(out, sheet->per);
  } else {
    buffer_add_string(out, "From ");
    if (is_lone)
      lines_print(out, context, sheet->rows[0].lines);
    else
      say_count(out, sheet->count, "row");
    if (!context_has_several_inputs(context))
      buffer_format(out, " of %s", context_input(context, sheet->rows[0].lines.first[0])->name);
  }
  if (sheet->listed < sheet->count && sheet->per.size > 0)
    buffer_format(out, " (there are %zu)", sheet->count);
  if (sheet->listed < sheet->count) buffer_format(out, ", of which these are %zu", sheet->listed);
  buffer_add_byte(out, ':');
}

static void print_sheet(const Worksheet *sheet, const TallyContext *context, size_t *letters,
                        Document *document) {
  bool is_lone = sheet->count == 1 && sheet->per.size == 0 && sheet->column_count > MOST_COLUMNS_OF_LONE_ROW;
  size_t split = sheet->column_count > MOST_COLUMNS_TOGETHER && sheet->given_count > 0 ? sheet->given_count
                                                                                       : sheet->column_count;
  print_lead(sheet, context, is_lone, &document->draft);
  document_add(document, BLOCK_PARAGRAPH);
  if (is_lone)
    print_lone_row(sheet, document);
  else
    print_table(sheet, 0, split, context, letters, document);
  if (!is_lone && split < sheet->column_count) {
    buffer_add_string(&document->draft, "Worked out for each:");
    document_add(document, BLOCK_PARAGRAPH);
    print_table(sheet, split, sheet->column_count, context, letters, document);
  }
  if (sheet->listed < sheet->count) print_summary(sheet, document);
}

static void print_omission(const OmittedRows *omission, const TallyContext *context, Buffer *out) {
  static const char *const REASONS[][2] = {[OMITTED_BY_WHERE] = {"Left out by `", "`: "},
                                           [OMITTED_BY_ONCE] = {"Left out as repeated, by `once … ", "`: "},
                                           [OMITTED_UNPLAYED] = {"Not yet played", ": "}};
  buffer_add_string(out, REASONS[omission->kind][0]);
  buffer_add(out, omission->rule);
  buffer_add_string(out, REASONS[omission->kind][1]);
  lines_print(out, context, omission->lines);
  buffer_add_byte(out, '.');
}

static bool has_term(const Working *working, Text name) {
  for (size_t i = 0; i < working->term_count; i++)
    if (text_equal(working->terms[i].name, name)) return true;
  return false;
}

static void print_treated(const Treated *treated, Buffer *out) {
  buffer_add_string(out, treated->from.size > 0 ? "\"" : "a blank");
  buffer_add(out, treated->from);
  buffer_add_string(out, treated->from.size > 0 ? "\" is treated as " : " is treated as ");
  shown_print(out, (Shown){.text = treated->to}, 0);
  buffer_format(out, ", in %zu %s", treated->count, treated->count > 1 ? "cells" : "cell");
  if (treated->column.size > 0) buffer_add_string(out, " of ");
  buffer_add(out, treated->column);
}

void working_print_terms(const Working *working, const Working *earlier, Document *document) {
  Buffer *out = &document->draft;
  for (size_t i = 0; !earlier && i < working->treated_count; i++) {
    print_treated(&working->treated[i], out);
    document_add(document, BLOCK_ITEM);
  }
  for (size_t i = 0; working->sheets[0].count > 0 && i < working->term_count; i++) {
    if (earlier && has_term(earlier, working->terms[i].name)) continue;
    buffer_add(out, working->terms[i].name);
    buffer_add_string(out, " is ");
    buffer_add(out, working->terms[i].formula);
    document_add(document, BLOCK_ITEM);
  }
}

void working_print(const Working *working, const TallyContext *context, const Working *earlier,
                   Document *document) {
  Buffer *out = &document->draft;
  size_t letters = 0;
  for (size_t i = 0; i < working->sheet_count; i++)
    if (working->sheets[i].count > 0) print_sheet(&working->sheets[i], context, &letters, document);
  working_print_terms(working, earlier, document);
  for (size_t i = 0; i < working->omission_count; i++) {
    print_omission(&working->omissions[i], context, out);
    document_add(document, BLOCK_PARAGRAPH);
  }
  if (working->sheets[0].count == 0)
    buffer_add_string(out, working->step_count > 0 ? "No row counts for it, so:" : "No row counts for it.");
  else if (working->step_count > 0)
    buffer_add_string(out, "That gives:");
  if (out->size > 0) document_add(document, BLOCK_PARAGRAPH);
  for (size_t i = 0; i < working->step_count; i++) {
    buffer_add(out, working->steps[i].sentence);
    document_add(document, BLOCK_ITEM);
    if (working->steps[i].command.size == 0) continue;
    buffer_add_string(out, "To repeat the draw: ");
    buffer_add(out, working->steps[i].command);
    document_add(document, BLOCK_ITEM);
  }
}
