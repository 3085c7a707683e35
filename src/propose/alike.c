/* Whether columns of numbers measure the same thing. Where that is in doubt, the organiser is asked. */
#include "propose/draft.h"
#include "rules/plan/judge_columns.h"

#include <math.h>

/* Columns whose highest values are further apart than the ratio are on different scales. */
enum { WIDEST_RATIO = 12, WIDEST_JUDGED_RATIO = 20, FEWEST_TELLING_ROWS = 4, MOST_COMPARED = 24 };

static const double SLACK = 1e-6;

static bool is_numbered(const SampleColumn *column) {
  return heading_numbers_a_part(column->folded) || heading_numbers_a_judge(column->folded) ||
         heading_numbers_a_try(column->folded) || heading_is_a_date(column->folded);
}

static bool is_a_known_part(const SampleColumn *column) {
  return is_numbered(column) || column_adjusts(column) || column_is(column, HEADING_ROUND) ||
         heading_names_a_criterion(column->folded);
}

static bool counts_the_rows(const Sample *sample, const SampleColumn *column) {
  for (size_t row = 1; row < sample->row_count; row++)
    if (column->values[row] != column->values[0] + (double)row) return false;
  return sample->row_count >= FEWEST_TELLING_ROWS;
}

/* Whether, in every row, the total is these neighbours added to `first`. */
static bool is_sum(const Sample *sample, const SampleColumn *total, const SampleColumn *first,
                   SampleColumns rest) {
  size_t rows = 0;
  for (size_t row = 0; row < sample->row_count; row++) {
    double others = 0;
    for (size_t c = 0; c < rest.count; c++) others += rest.items[c]->values[row];
    double gap = total->values[row] - first->values[row] - others;
    if (fabs(gap) > SLACK) return false;
    rows += !isnan(gap) && others != 0 && first->values[row] != 0;
  }
  return rows >= FEWEST_TELLING_ROWS - 1;
}

/* A difference is found too, since what it is taken from is a sum. */
static bool sums_others(const Sample *sample, SampleColumns marks, size_t total) {
  size_t count = size_min(marks.count, MOST_COMPARED);
  for (size_t first = 0; first < count; first++)
    for (size_t from = first + 1; first != total && from < count; from++)
      for (size_t to = from; to < count && to != total; to++)
        if (is_sum(sample, marks.items[total], marks.items[first],
                   (SampleColumns){marks.items + from, to - from + 1}))
          return true;
  return false;
}

static bool share_a_scale(const Draft *draft, SampleColumns marks) {
  double least = INFINITY;
  double most = 0;
  for (size_t c = 0; c < marks.count; c++) {
    if (column_adjusts(marks.items[c]) || marks.items[c]->most <= 0) continue;
    least = fmin(least, marks.items[c]->most);
    most = fmax(most, marks.items[c]->most);
  }
  return most <= (draft->judge ? WIDEST_JUDGED_RATIO : WIDEST_RATIO) * least;
}

/* In a sheet that is kept by hand, a number that stands before the name, or that is unlike the numbered
 * rounds beside it, may well say something else about the entry. */
static bool has_a_stranger(const Draft *draft, SampleColumns marks) {
  size_t numbered = 0;
  size_t judges = 0;
  size_t adjustments = 0;
  for (size_t c = 0; c < marks.count; c++) {
    numbered += is_numbered(marks.items[c]);
    judges += heading_numbers_a_judge(marks.items[c]->folded);
    adjustments += column_adjusts(marks.items[c]);
  }
  if (judges > 1) return judges + adjustments < marks.count;
  for (size_t c = 0; !draft->is_form && c < marks.count; c++) {
    const SampleColumn *column = marks.items[c];
    if (!is_a_known_part(column) &&
        (numbered > 1 || column->position < draft->entry->position || counts_the_rows(draft->sample, column)))
      return true;
  }
  return false;
}

/* Even where the numbers are of one size, a heading may show that its column is of another sort. */
static bool headings_differ(SampleColumns marks) {
  size_t asides = 0;
  for (size_t c = 0; c < marks.count; c++) {
    const SampleColumn *column = marks.items[c];
    if (is_numbered(column) || column_adjusts(column)) continue;
    if (column_is(column, HEADING_MEASURE) || column_is(column, HEADING_TRY)) return true;
    asides += column_is(column, HEADING_ASIDE) && !column_is(column, HEADING_GOALS);
  }
  return asides > 0 && asides < marks.count;
}

/* The lowest might win, or a time might count beside the marks. */
static bool may_be_timed(Draft *draft, SampleColumns marks) {
  if (draft->is_form || draft->wanted != KIND_ANY) return false;
  SampleColumns times = sample_with_role(draft->sample, HOLDS_TIME);
  size_t parts = 0;
  for (size_t c = 0; c < marks.count; c++) {
    if (column_is(marks.items[c], HEADING_RUN) && !column_is(marks.items[c], HEADING_GOALS)) return true;
    parts +=
        heading_numbers_a_part(marks.items[c]->folded) || heading_names_a_criterion(marks.items[c]->folded);
  }
  return sample_find(draft->sample, HOLDS_TIME, HEADING_PENALTY) ||
         (times.count > 0 && marks.count > 1 && 2 * parts <= marks.count);
}

/* The top of the shortest usual scale that holds the column. */
static double top_of_scale(const SampleColumn *column) {
  static const double TOPS[] = {5, 10, 25, 100};
  for (size_t i = 0; i < COUNT_OF(TOPS); i++)
    if (column->most <= TOPS[i]) return TOPS[i];
  return INFINITY;
}

/* Judges' marks are on one scale, unless the headings give each its own, as "Taste (out of 20)" does. Where
 * most headings do that, a column that has none is no mark. */
static bool scales_are_plain(SampleColumns marks) {
  size_t stated = 0;
  size_t unstated = 0;
  double top = 0;
  bool differ = false;
  for (size_t c = 0; c < marks.count; c++) {
    const SampleColumn *column = marks.items[c];
    if (column_adjusts(column)) continue;
    bool is_stated = heading_has_a_digit(column->folded);
    stated += is_stated;
    unstated += !is_stated;
    if (column->numbers < FEWEST_TELLING_ROWS) continue;
    differ |= top > 0 && top_of_scale(column) != top;
    top = top_of_scale(column);
  }
  return unstated == 0 || (stated <= unstated && !differ);
}

/* Whether the column varies, but never between rows that have the same key. */
static bool is_fixed_by(Sample *sample, const SampleColumn *column, const SampleColumn *key) {
  if (!key || column->distinct < 2) return false;
  size_t keys = sample_combinations(sample, key, NULL, NULL);
  return column->filled >= keys + FEWEST_TELLING_ROWS &&
         sample_combinations(sample, key, column, NULL) == keys;
}

/* Among opinions, a number that every judge gives alike is a fact about the entry, and one that a judge gives
 * every entry is a fact about the judge. */
static bool has_a_fact(const Draft *draft, SampleColumns marks) {
  size_t facts = 0;
  size_t opinions = 0;
  for (size_t c = 0; c < size_min(marks.count, MOST_COMPARED); c++) {
    const SampleColumn *column = marks.items[c];
    if (column_adjusts(column)) continue;
    bool is_a_mark = is_a_known_part(column) || heading_has_a_digit(column->folded) || column->numbers == 0;
    bool is_a_fact = !is_a_mark && (is_fixed_by(draft->sample, column, draft->entry) ||
                                    is_fixed_by(draft->sample, column, draft->judge));
    facts += is_a_fact;
    opinions += !is_a_fact;
  }
  return facts > 0 && opinions > 0;
}

bool draft_marks_are_alike(Draft *draft, SampleColumns marks) {
  const Sample *sample = draft->sample;
  if (may_be_timed(draft, marks)) return false;
  if (draft_total_agrees(draft, marks)) return true;
  if (sample_find_key(sample, HEADING_TWIST) || sample_find(sample, HOLDS_MARK, HEADING_TWIST)) return false;
  if (marks.count == 1) return true;
  for (size_t c = 0; c < size_min(marks.count, MOST_COMPARED); c++)
    if (!is_numbered(marks.items[c]) && sums_others(sample, marks, c)) return false;
  if (draft->is_form && (!scales_are_plain(marks) || has_a_fact(draft, marks))) return false;
  return share_a_scale(draft, marks) && !has_a_stranger(draft, marks) && !headings_differ(marks);
}
