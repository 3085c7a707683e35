#include "doubts/inquiry.h"

#include "base/text/case_fold.h"
#include "base/text/near_keys.h"
#include "rules/syntax/quoting.h"

#include <inttypes.h>

void inquiry_init(Inquiry *inquiry, Tally *tally, const Standings *standings) {
  *inquiry = (Inquiry){tally,
                       standings,
                       &tally->plan,
                       &tally->context,
                       &tally->scores.entries,
                       tally_log(tally),
                       .diagnostics = &tally_log(tally)->diagnostics};
}

bool inquiry_ok(const Inquiry *inquiry) {
  return !inquiry->failed && !inquiry->arena.failed && !inquiry->text.failed && !inquiry->scratch.failed &&
         log_ok(inquiry->log) && log_ok(&inquiry->second_log);
}

void inquiry_free(Inquiry *inquiry) {
  log_free(&inquiry->second_log);
  row_shares_free(&inquiry->tally->small_sheet);
  arena_free(&inquiry->arena);
  buffer_free(&inquiry->text);
  buffer_free(&inquiry->scratch);
}

void inquiry_stop(Inquiry *inquiry, Location at, Facts facts, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&inquiry->text, format, arguments);
  va_end(arguments);
  (void)doubt_stop(inquiry->diagnostics, 0, inquiry->doubt, at, facts, "%s", inquiry_take(inquiry).bytes);
}

void inquiry_warn(Inquiry *inquiry, Location at, const Occurrences *occurrences, Facts facts,
                  const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&inquiry->text, format, arguments);
  va_end(arguments);
  Diagnostic *warning =
      doubt_warn(inquiry->diagnostics, inquiry->doubt, at, facts, "%s", inquiry_take(inquiry).bytes);
  for (size_t i = 1; warning && occurrences && i < occurrences_listed(occurrences); i++)
    if (line_input(occurrences->lines[i]) == at.input)
      warning->lines[warning->line_count++] = line_number(occurrences->lines[i]);
}

Text inquiry_take(Inquiry *inquiry) {
  Text text = {arena_string(&inquiry->arena, inquiry->text.bytes, inquiry->text.size), inquiry->text.size};
  inquiry->text.size = 0;
  return text.bytes ? text : text_of("");
}

Cell inquiry_take_cell(Inquiry *inquiry) {
  Text text = inquiry_take(inquiry);
  return (Cell){.bytes = text.bytes, .size = (uint32_t)text.size};
}

void inquiry_add_stripped_key(Inquiry *inquiry, Cell part) {
  inquiry->scratch.size = 0;
  case_fold_key(&inquiry->scratch, cell_text(part));
  key_strip_all(&inquiry->text, buffer_text(&inquiry->scratch));
  buffer_add_byte(&inquiry->text, '\n');
}

Text words_format(Inquiry *inquiry, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&inquiry->text, format, arguments);
  va_end(arguments);
  return inquiry_take(inquiry);
}

Text words_in_quotes(Inquiry *inquiry, Text text) {
  quote_text(&inquiry->text, text);
  return inquiry_take(inquiry);
}

Text words_of_column(Inquiry *inquiry, size_t sheet, uint32_t column) {
  plan_print_column(inquiry->plan, sheet, column, &inquiry->text);
  return inquiry_take(inquiry);
}

Text words_of_condition(Inquiry *inquiry, size_t entry) {
  entries_print_condition(inquiry->plan, inquiry->entries, entry, &inquiry->text);
  return inquiry_take(inquiry);
}

const char *words_of_entry(Inquiry *inquiry, const Entries *entries, size_t entry) {
  entries_print_name(inquiry->plan, entries, entry, &inquiry->text);
  return words_format(inquiry, "%s", quoted(inquiry_take(inquiry)).text).bytes;
}

const char *words_of_line(Inquiry *inquiry, Line line, Line beside) {
  context_print_line(inquiry->context, line, beside, &inquiry->text);
  return inquiry_take(inquiry).bytes;
}

const char *words_of_occurrences(Inquiry *inquiry, const Occurrences *occurrences) {
  Buffer *out = &inquiry->text;
  size_t listed = occurrences_listed(occurrences);
  Line first = occurrences->lines[0];
  bool numbers_only = listed > 1 && occurrences->samples[0].size == 0 &&
                      line_input(occurrences->lines[listed - 1]) == line_input(first);
  if (numbers_only)
    buffer_add_string(out, input_has_rows(context_input(inquiry->context, first)) ? "rows " : "lines ");
  for (size_t i = 0; i < listed; i++) {
    buffer_add_joiner(out, i, listed + (occurrences->count > listed));
    bool has_sample = occurrences->samples[i].size > 0;
    if (has_sample) buffer_format(out, "%s (", quoted(occurrences->samples[i]).text);
    if (numbers_only)
      buffer_format(out, "%" PRIu64, line_number(occurrences->lines[i]));
    else
      context_print_line(inquiry->context, occurrences->lines[i], first, out);
    if (has_sample) buffer_add_byte(out, ')');
  }
  if (occurrences->count > listed) buffer_format(out, " and %" PRIu64 " more", occurrences->count - listed);
  return inquiry_take(inquiry).bytes;
}

Text inquiry_find_heading(const Inquiry *inquiry, bool (*test)(Text folded_name)) {
  const PlanSheet *sheet = &inquiry->plan->sheets[0];
  for (size_t position = 0; position < sheet->header->count; position++) {
    if (!test(sheet->header->folded[position])) continue;
    bool is_key = false;
    for (size_t c = 0; c < sheet->column_count; c++)
      is_key |= sheet->columns[c].position == position && sheet->columns[c].is_key;
    if (!is_key) return sheet->header->names[position];
  }
  return (Text){0};
}

const bool *inquiry_reached_from(Inquiry *inquiry, size_t first_output, size_t output_count) {
  bool *reached = arena_zeroed(&inquiry->arena, inquiry->plan->node_count, sizeof *reached);
  if (!reached) return NULL;
  for (size_t i = first_output; i < first_output + output_count; i++)
    reached[inquiry->plan->outputs[i].node->id] = true;
  plan_mark_inputs(inquiry->plan, reached);
  return reached;
}
