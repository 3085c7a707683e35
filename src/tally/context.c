#include "tally/context.h"

#include "base/text/display.h"
#include "number/read/word_form.h"

#include <inttypes.h>

Location context_cell_location(const TallyContext *context, size_t sheet, uint32_t column, Line line) {
  const InputColumn *found = context_column(context, sheet, column, line);
  if (found && context->plan->sheets[sheet].columns[column].kind != COLUMN_OF_SHEET) found = NULL;
  return input_location(context_input(context, line), line_number(line), found ? found->position + 1 : 0);
}

/* Several files of one sheet must all count out of the same number. */
static bool is_usual_denominator(const TallyContext *context, const InputColumn *column, Line line,
                                 Text out_of) {
  if (!text_equal(column->out_of, out_of)) return false;
  size_t index = (size_t)(column - context_input(context, line)->columns);
  for (size_t i = context->plan->sheet_count - 1; i < line_input(line); i++) {
    Text earlier = context->inputs[i]->columns[index].out_of;
    if (earlier.size > 0) return text_equal(earlier, out_of);
  }
  return true;
}

/* Whether "9 / 10" and "45 min" are numbers depends on the rest of their column. */
static Typed read_in_column(const TallyContext *context, Arena *arena, const InputColumn *column, Line line,
                            Cell cell) {
  DecimalMark mark = cell.kind == CELL_PLAIN ? MARK_POINT : column ? column->mark : MARK_OPEN;
  Typed typed = typed_number(arena, cell_text(cell), mark);
  WordForm form;
  bool may_depend = column && (typed.is_word_form ? column->has_bare : column->out_of.size > 0);
  if (!may_depend || !word_form_parse(text_trim(cell_text(cell)), &form)) return typed;
  if (form.kind == WORDS_OUT_OF && is_usual_denominator(context, column, line, form.out_of))
    return typed_word_form(arena, &form, mark);
  return word_form_lacks_seconds(&form) ? (Typed){.verdict = TYPED_TEXT} : typed;
}

Typed context_read_cell(const TallyContext *context, Arena *arena, const InputColumn *column, Line line,
                        Cell cell) {
  Typed typed = read_in_column(context, arena, column, line, cell);
  /* A contest format has plain numbers alone: to it, N/A and 1,000 are mistakes. */
  bool is_plain = typed.verdict != TYPED_BLANK && !typed.is_percent && typed.currency.size == 0 &&
                  !typed.is_word_form && !memchr(cell.bytes, ',', cell.size);
  return is_plain || cell.size == 0 || !context_input(context, line)->is_layout
             ? typed
             : (Typed){.verdict = TYPED_TEXT};
}

void context_print_line(const TallyContext *context, Line line, Line beside, Buffer *out) {
  const Input *input = context_input(context, line);
  buffer_format(out, "%s %" PRIu64, input_has_rows(input) ? "row" : "line", line_number(line));
  if (line_input(line) == line_input(beside)) return;
  buffer_add_string(out, " of ");
  context_print_input(context, input, out);
}

bool context_repeats_file(const TallyContext *context, const Input *input) {
  const Input *before = input->index >= context->plan->sheet_count ? context->inputs[input->index - 1] : NULL;
  return before && input->sheet && before->sheet && strcmp(before->name, input->name) == 0 &&
         strcmp(before->sheet, input->sheet) != 0;
}

void context_print_input(const TallyContext *context, const Input *input, Buffer *out) {
  bool has_other_tabs = context_repeats_file(context, input) ||
                        (input->index + 1 < context->input_count &&
                         context_repeats_file(context, context->inputs[input->index + 1]));
  buffer_add_string(out, excerpt(text_of(input->name)).text);
  if (has_other_tabs) buffer_format(out, ":%s", excerpt(text_of(input->sheet)).text);
}
