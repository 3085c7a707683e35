#include "propose/draft.h"

#include "number/read/date.h"
#include "rules/syntax/quoting.h"

#include <math.h>

enum { SHORTEST_RANGE = 4, LONGEST_ENTRY_HEADING = 16 };

void draft_add(Draft *draft, const char *form, ...) {
  Buffer *out = &draft->proposal->rules;
  va_list columns;
  va_start(columns, form);
  for (; *form; form++) {
    if (*form == '@' || *form == '$')
      (*form == '@' ? quote_name : quote_text)(out, va_arg(columns, SampleColumn *)->name);
    else
      buffer_add_byte(out, *form);
  }
  va_end(columns);
}

void draft_add_columns(Draft *draft, SampleColumns columns) {
  for (size_t i = 0; i < columns.count; i++) {
    size_t run = 1;
    while (i + run < columns.count && columns.items[i + run]->position == columns.items[i]->position + run)
      run++;
    draft_add(draft, i > 0 ? ", @" : "@", columns.items[i]);
    if (run < SHORTEST_RANGE) continue;
    i += run - 1;
    draft_add(draft, "..@", columns.items[i]);
  }
}

void draft_rank_by(Draft *draft, ContestKind kind) {
  draft->proposal->kind = kind;
  draft->proposal->has_criterion = true;
  draft_add(draft, "\nrank by ");
}

/* A form's whole question would head the entries' column, so one word of it is taken, if no column has that.
 */
static Text short_name(const Draft *draft) {
  Text noun = heading_noun(draft->entry->folded);
  bool is_wanted = draft->is_form && !draft->surname && draft->entry->name.size > LONGEST_ENTRY_HEADING;
  for (size_t c = 0; c < draft->sample->columns.count; c++)
    is_wanted &= !text_equal(draft->sample->columns.items[c]->folded, noun);
  return is_wanted ? noun : (Text){0};
}

void draft_entry(Draft *draft) {
  if (draft->contest) draft_add(draft, "contest @\n", draft->contest);
  if (!draft->entry) return;
  draft_add(draft, "entry   ");
  Text name = short_name(draft);
  if (name.size > 0) {
    quote_name(&draft->proposal->rules, name);
    draft_add(draft, " = ");
  }
  draft_add(draft, draft->surname ? "@, @\n" : "@\n", draft->entry, draft->surname);
}

void draft_stack(Draft *draft, SampleColumns columns) {
  draft_add(draft, "stack   ");
  draft_add_columns(draft, columns);
  draft_add(draft, " as question, answer\n");
}

/* The word that the columns have for that step, or else the usual one. */
static Text word_for_step(const Sample *sample, SampleColumns columns, int step) {
  size_t scale = columns.items[0]->scale;
  for (size_t c = 0; c < columns.count; c++)
    for (size_t row = 0; row < sample->row_count; row++)
      if (scale_step(scale, sample_key(sample, columns.items[c], row)) == step)
        return cell_text(columns.items[c]->cells[row]);
  return scale_word(scale, step);
}

void draft_numbered_words(Draft *draft, SampleColumns columns, int (*number_of)(Text key), const char *in) {
  Sample *sample = draft->sample;
  bool *is_seen = arena_zeroed(&sample->arena, sample->keys.count, sizeof *is_seen);
  for (size_t c = 0; is_seen && c < columns.count; c++)
    for (size_t row = 0; row < sample->row_count; row++) {
      const SampleColumn *column = columns.items[c];
      if (column->ids[row] == NO_INDEX || is_seen[column->ids[row]]) continue;
      is_seen[column->ids[row]] = true;
      int number = number_of(sample_key(sample, column, row));
      if (number < 0) continue;
      draft_add(draft, "treat   ");
      quote_text(&draft->proposal->rules, cell_text(column->cells[row]));
      buffer_format(&draft->proposal->rules, " as %d in %s", number, in ? in : "");
      if (!in) draft_add_columns(draft, columns);
      draft_add(draft, "\n");
    }
}

void draft_scales(Draft *draft, SampleColumns marks) {
  Buffer *out = &draft->proposal->rules;
  draft_numbered_words(draft, marks, word_figure, NULL);
  for (size_t scale = 0; scale < SCALE_COUNT; scale++) {
    SampleColumns columns = {0};
    for (size_t c = 0; c < marks.count; c++)
      if (marks.items[c]->scale == scale) sample_list(draft->sample, &columns, marks.items[c]);
    for (int step = 1; columns.count > 0 && scale_word(scale, step).size > 0; step++) {
      draft_add(draft, "treat   ");
      quote_text(out, word_for_step(draft->sample, columns, step));
      buffer_format(out, " as %d in ", step);
      draft_add_columns(draft, columns);
      draft_add(draft, "\n");
    }
  }
}

void draft_prizes(Draft *draft) {
  if (draft->track)
    draft_add(draft, "show    @\n\nprize   \"Overall\" top 3\nprize   \"First\" per @\n", draft->track,
              draft->track);
}

void draft_comments(Draft *draft) {
  SampleColumns comments = sample_with_role(draft->sample, HOLDS_COMMENT);
  if (comments.count == 0) return;
  draft_add(draft, "\ncomments ");
  draft_add_columns(draft, comments);
  draft_add(draft, "\n");
}

/* From the first moment to the last, or infinity where one cannot be read in that style. */
static double span_of(Sample *sample, const SampleColumn *column, DateStyle style) {
  double first = INFINITY;
  double last = -INFINITY;
  for (size_t row = 0; row < sample->row_count; row++) {
    Number seconds;
    if (date_read(&sample->arena, cell_text(column->cells[row]), style, &seconds) != DATE_OK) return INFINITY;
    first = fmin(first, number_approximate(seconds));
    last = fmax(last, number_approximate(seconds));
  }
  return last - first;
}

/* Where day and month could change places, the reading that brings the forms closer together is taken. */
void draft_end_once(Draft *draft) {
  if (draft->sent) {
    double day_first = span_of(draft->sample, draft->sent, DATE_DAY_FIRST);
    double month_first = span_of(draft->sample, draft->sent, DATE_MONTH_FIRST);
    draft_add(draft, " keep last");
    if (isfinite(span_of(draft->sample, draft->sent, DATE_ANY_CLEAR)))
      draft_add(draft, " by date(@)", draft->sent);
    else if (isfinite(day_first) || isfinite(month_first))
      draft_add(draft, day_first < month_first ? " by date(@, \"dmy\")" : " by date(@, \"mdy\")",
                draft->sent);
  }
  draft_add(draft, "\n");
}

size_t draft_add_words(Draft *draft, SampleColumns columns, bool (*passes)(Text key)) {
  Sample *sample = draft->sample;
  bool *is_seen = arena_zeroed(&sample->arena, sample->keys.count, sizeof *is_seen);
  size_t count = 0;
  for (size_t c = 0; is_seen && c < columns.count; c++)
    for (size_t row = 0; row < sample->row_count; row++) {
      const SampleColumn *column = columns.items[c];
      if (column->ids[row] == NO_INDEX || is_seen[column->ids[row]]) continue;
      is_seen[column->ids[row]] = true;
      if (!passes(sample_key(sample, column, row))) continue;
      if (count++ > 0) draft_add(draft, ", ");
      quote_text(&draft->proposal->rules, cell_text(column->cells[row]));
    }
  return count;
}

void draft_blanks(Draft *draft, SampleColumns columns, bool (*passes)(Text key)) {
  size_t start = draft->proposal->rules.size;
  draft_add(draft, "treat   ");
  if (draft_add_words(draft, columns, passes) == 0) {
    if (!draft->proposal->rules.failed) draft->proposal->rules.size = start;
    return;
  }
  draft_add(draft, " as blank in ");
  draft_add_columns(draft, columns);
  draft_add(draft, "\n");
}
