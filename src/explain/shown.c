/* Printing the values and the lines that an explanation names. */
#include "explain/explanation.h"

#include <inttypes.h>

Shown shown_of_score(const Standings *standings, size_t criterion, ScoreOf score) {
  return (Shown){numbers_get(&score.score->vector.numbers, score.index),
                 cell_text(vector_cell(&score.score->vector, score.index)),
                 standings->formats[standings->plan->outputs[criterion].node->id], .is_condition = false};
}

int shown_compare(Shown a, Shown b) {
  if (shown_is_blank(a) || shown_is_blank(b)) return shown_is_blank(a) - shown_is_blank(b);
  if (number_is_blank(a.number) != number_is_blank(b.number)) return number_is_blank(a.number) ? 1 : -1;
  int order = number_is_blank(a.number) ? 0 : number_compare(a.number, b.number);
  if (order == 0) order = (a.text.size > b.text.size) - (a.text.size < b.text.size);
  return order != 0 ? order : text_compare(a.text, b.text);
}

int contrast_places(const Contrast *contrast) {
  const Numbers *numbers = &contrast->ours.score->vector.numbers;
  return contrast->ours.score->list
             ? PLACES_IN_FILES
             : places_to_part(numbers_get(numbers, contrast->ours.index),
                              numbers_get(numbers, contrast->theirs.index), PLACES_IN_FILES);
}

void shown_print(Buffer *out, Shown shown, int places) {
  if (shown_is_blank(shown))
    buffer_add_string(out, "blank");
  else if (shown.text.size > 0)
    buffer_add(out, shown.text);
  else if (shown.is_condition)
    buffer_add_string(out, number_sign(shown.number) != 0 ? "yes" : "no");
  else
    value_print(out, shown.number, shown.format, places);
}

void shown_add_cell(Document *document, Shown shown, int places) {
  bool is_figure = !number_is_blank(shown.number) && !shown.is_condition && shown.format <= FORMAT_TIME;
  shown_print(&document->draft, shown, places);
  document_add_cell(document, is_figure ? STYLE_FIGURE : shown_is_blank(shown) ? STYLE_NOTE : STYLE_PLAIN);
}

/* The end of the run of lines that follow each other, where that is long enough to be written as one. */
static size_t run_end(Lines lines, size_t from) {
  size_t end = from + 1;
  while (end < lines.listed && lines.first[end] == lines.first[end - 1] + 1) end++;
  return end - from > 2 ? end : from + 1;
}

static void print_run(Buffer *out, Lines lines, size_t from, size_t end) {
  buffer_format(out, "%" PRIu64, line_number(lines.first[from]));
  if (end > from + 1) buffer_format(out, "–%" PRIu64, line_number(lines.first[end - 1]));
}

void lines_print(Buffer *out, const TallyContext *context, Lines lines) {
  for (size_t at = 0, end = 0; at < lines.listed; at = end) {
    const Input *input = context_input(context, lines.first[at]);
    end = run_end(lines, at);
    if (at > 0) buffer_add_string(out, end == lines.count ? " and " : ", ");
    bool ends_input = end == lines.listed || line_input(lines.first[end]) != input->index;
    if (at == 0 || line_input(lines.first[at - 1]) != input->index)
      buffer_format(out, "%s%s ", input_has_rows(input) ? "row" : "line",
                    ends_input && end == at + 1 ? "" : "s");
    print_run(out, lines, at, end);
    if (!ends_input || (!context_has_several_inputs(context) && context_sheet(context, lines.first[at]) == 0))
      continue;
    buffer_add_string(out, " of ");
    context_print_input(context, input, out);
  }
  if (lines.listed < lines.count) buffer_format(out, " and %zu more", lines.count - lines.listed);
}

void lines_print_briefly(Buffer *out, const TallyContext *context, Lines lines) {
  for (size_t at = 0, end = 0; at < lines.listed; at = end) {
    end = run_end(lines, at);
    if (at > 0) buffer_add_string(out, ", ");
    if (context_has_several_inputs(context) &&
        (at == 0 || line_input(lines.first[at - 1]) != line_input(lines.first[at]))) {
      context_print_input(context, context_input(context, lines.first[at]), out);
      buffer_add_byte(out, ':');
    }
    print_run(out, lines, at, end);
  }
  if (lines.listed < lines.count) buffer_format(out, " and %zu more", lines.count - lines.listed);
}

Text text_take(Arena *arena, Buffer *buffer) {
  Text text = {arena_string(arena, buffer->bytes, buffer->size), buffer->size};
  buffer->size = 0;
  return text.bytes ? text : (Text){0};
}
