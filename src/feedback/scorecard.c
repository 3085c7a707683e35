#include "feedback/scorecard.h"

#include "explain/replay.h"
#include "feedback/disguise.h"

#include <stdlib.h>

enum { MOST_ROWS_LISTED = 100, LONGEST_FORMULA_AS_HEADING = 30 };

static bool needs_short_name(const WorksheetColumn *column) {
  return column->label.size > LONGEST_FORMULA_AS_HEADING && node_beneath(column->node)->kind != NODE_COLUMN &&
         column->node->name.size == 0;
}

static void print_short_name(Buffer *out, size_t number) {
  buffer_add_string(out, "combined");
  if (number > 1) buffer_format(out, " %zu", number);
}

static void print_long_formulas(const DisguisedSheet *disguised, size_t *named, Document *document) {
  for (size_t c = 0; c < disguised->column_count; c++) {
    const WorksheetColumn *column = &disguised->sheet->columns[disguised->columns[c]];
    if (!needs_short_name(column)) continue;
    print_short_name(&document->draft, ++*named);
    buffer_add_string(&document->draft, " is ");
    buffer_add(&document->draft, column->label);
    document_add(document, BLOCK_ITEM);
  }
}

/* `named` counts the formulas that earlier tables have given a short name. */
static void print_sheet(const DisguisedSheet *disguised, size_t *named, Document *document) {
  const Worksheet *sheet = disguised->sheet;
  if (sheet->count == 0 || disguised->column_count == 0) return;
  if (sheet->count > MOST_ROWS_LISTED) {
    if (sheet->per.size > 0) return;
    buffer_format(&document->draft, "%zu rows count for this entry, which are too many to list.",
                  sheet->count);
    document_add(document, BLOCK_PARAGRAPH);
    return;
  }
  document_add_table(document, disguised->has_judges + disguised->column_count);
  if (disguised->has_judges) document_add_cell(document, STYLE_PLAIN);
  for (size_t c = 0, number = *named; c < disguised->column_count; c++) {
    const WorksheetColumn *column = &sheet->columns[disguised->columns[c]];
    if (needs_short_name(column))
      print_short_name(&document->draft, ++number);
    else
      buffer_add(&document->draft, column->label);
    document_add_cell(document, STYLE_PLAIN);
  }
  for (const DisguisedRow *row = disguised->rows; row < disguised->rows + sheet->count; row++) {
    if (row->judge > 0) buffer_format(&document->draft, "Judge %zu", row->judge);
    if (disguised->has_judges) document_add_cell(document, STYLE_PLAIN);
    for (size_t c = 0; c < disguised->column_count; c++)
      shown_add_cell(document, row->row->values[disguised->columns[c]], PLACES_IN_FILES);
  }
  print_long_formulas(disguised, named, document);
}

static int compare_comments(const void *left, const void *right) {
  const Comment *a = left;
  const Comment *b = right;
  return text_compare(a->text, b->text);
}

/* The rows that `stack` makes of one line all have its comment. */
static bool is_said_already(const Scorecard *card, Comment comment) {
  for (size_t i = card->comment_count; i-- > 0 && card->comments[i].judge == comment.judge;)
    if (card->comments[i].line == comment.line && text_equal(card->comments[i].heading, comment.heading) &&
        text_equal(card->comments[i].text, comment.text))
      return true;
  return false;
}

/* With no judge for each row, a column of comments may be one judge's, so its heading and its turn stay
 * unsaid. */
static void list_comments(Scorecard *card, Arena *arena, const DisguisedSheet *rows, Secrets *secrets,
                          uint32_t entry) {
  Buffer *text = &card->working.draft;
  for (const DisguisedRow *row = rows->rows; row < rows->rows + rows->sheet->count; row++) {
    for (size_t i = 0; i < rows->comment_count; i++) {
      Text said = text_trim(row->row->values[rows->comments[i]].text);
      if (said.size == 0) continue;
      Comment comment = {.judge = row->judge, .line = row->row->lines.first[0]};
      if (rows->has_judges && rows->comment_count > 1)
        buffer_add(text, rows->sheet->columns[rows->comments[i]].label);
      comment.heading = text_take(arena, text);
      size_t covered = name_cover_apply(&secrets->names, said, entry, text);
      comment.text = text_take(arena, text);
      Comment *slot = is_said_already(card, comment)
                          ? NULL
                          : arena_push(arena, &card->comments, &card->comment_count, sizeof comment);
      if (slot) *slot = comment;
      if (slot) card->covered_names += covered;
    }
  }
  if (!rows->has_judges && card->comment_count > 0)
    qsort(card->comments, card->comment_count, sizeof(Comment), compare_comments);
}

bool scorecard_make(Scorecard *card, Arena *arena, const Standings *standings, Secrets *secrets,
                    uint32_t entry) {
  *card = (Scorecard){0};
  Document *document = &card->working;
  Working working;
  const DisguisedSheet *sheets = working_make_veiled(&working, arena, standings, entry, &secrets->veil)
                                     ? working_disguise(&working, arena, standings->plan, &secrets->veil)
                                     : NULL;
  if (!sheets) return false;
  card->numbers_judges = sheets[0].has_judges || worksheet_has_marks(&working.sheets[0], &secrets->veil);
  list_comments(card, arena, &sheets[0], secrets, entry);
  if (secrets->veil.criterion_count == 0) return !arena->failed && !document->draft.failed;
  for (size_t i = 0, named = 0; i < working.sheet_count; i++) print_sheet(&sheets[i], &named, document);
  working_print_terms(&working, NULL, document);
  if (document->block_count > 0 && working.step_count > 0) {
    buffer_add_string(&document->draft, "That gives:");
    document_add(document, BLOCK_PARAGRAPH);
  }
  for (size_t i = 0; i < working.step_count; i++) {
    buffer_add(&document->draft, working.steps[i].sentence);
    document_add(document, BLOCK_ITEM);
  }
  return document_ok(document) && !arena->failed && name_cover_ok(&secrets->names);
}
