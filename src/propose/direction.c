/* Whether the highest number wins. Strokes and seconds look much like points, so it takes a sign of that. */
#include "propose/draft.h"
#include "rules/column_roles.h"
#include "rules/plan/judge_columns.h"

#include <math.h>

enum { HIGHEST_PLAIN_MARK = 20 };

/* Nobody's strokes or seconds are twice another's, and a runner's tries are within a quarter of each other.
 */
static const double WIDE_FIELD = 2, WIDE_TRIES = 1.25;

static bool is_called_a_score(const SampleColumn *column) {
  return column_names_a_score(column->folded) || heading_names_a_criterion(column->folded) ||
         heading_numbers_a_judge(column->folded) || column_is(column, HEADING_SCORE) ||
         column_is(column, HEADING_GOALS) || column_is(column, HEADING_TOTAL) ||
         column_is(column, HEADING_VOTE) || column_is(column, HEADING_BONUS) ||
         column_is(column, HEADING_MEASURE) || column_is(column, HEADING_DISTANCE);
}

/* Whole and half numbers, as in a quiz. */
static bool are_plain_marks(const Sample *sample, SampleColumns marks) {
  for (size_t c = 0; c < marks.count; c++)
    for (size_t row = 0; row < sample->row_count; row++) {
      double value = marks.items[c]->values[row];
      if (!isnan(value) && (value > HIGHEST_PLAIN_MARK || 2 * value != floor(2 * value))) return false;
    }
  return true;
}

/* Whether, among the marks in these rows, the highest is so many times the lowest. */
static bool spread_over(SampleColumns marks, size_t from, size_t to, double ratio) {
  double least = INFINITY;
  double most = 0;
  for (size_t c = 0; c < marks.count; c++)
    for (size_t row = from; !column_adjusts(marks.items[c]) && row < to; row++) {
      least = fmin(least, marks.items[c]->values[row]);
      most = fmax(most, marks.items[c]->values[row]);
    }
  return most >= ratio * least;
}

/* Jumps and throws have fouls, and vary more than times do. */
static bool tries_are_distances(const Sample *sample, SampleColumns marks) {
  for (size_t row = 0; row < sample->row_count; row++) {
    if (spread_over(marks, row, row + 1, WIDE_TRIES)) return true;
    for (size_t c = 0; c < marks.count; c++) {
      Text key = sample_key(sample, marks.items[c], row);
      if (word_is_a_foul(key) && !word_is_unplaced(key)) return true;
    }
  }
  return false;
}

bool draft_highest_wins(const Draft *draft, SampleColumns marks) {
  const Sample *sample = draft->sample;
  if (draft->wanted != KIND_ANY || draft->is_form || draft->tabs.meaning == TABS_JUDGES ||
      column_is(draft->entry, HEADING_WORK))
    return true;
  for (size_t c = 0; c < marks.count; c++) {
    const SampleColumn *column = marks.items[c];
    /* A total that takes a penalty off is one of points. */
    if (column_is(column, HEADING_PENALTY) ? column->most > 0 && draft_total_agrees(draft, marks)
                                           : is_called_a_score(column) || column->scale != NO_SCALE)
      return true;
  }
  if (marks.count == 1 && !heading_numbers_a_part(marks.items[0]->folded)) return false;
  if (column_is(marks.items[0], HEADING_TRY)) return tries_are_distances(sample, marks);
  return are_plain_marks(sample, marks) || spread_over(marks, 0, sample->row_count, WIDE_FIELD);
}
