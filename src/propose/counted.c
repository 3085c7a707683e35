/* Which columns of marks count, where a sheet also has their totals. */
#include "propose/draft.h"
#include "rules/column_roles.h"

#include <math.h>

/* A mean may have been rounded to one decimal. */
static const double ROUNDING = 0.051;

/* The number of rows in which the column is the sum or the mean of the parts. */
static size_t count_sums(const Sample *sample, const SampleColumn *total, SampleColumns parts,
                         bool may_be_mean) {
  size_t rows = 0;
  for (size_t row = 0; row < sample->row_count; row++) {
    double sum = 0;
    double count = 0;
    for (size_t c = 0; c < parts.count; c++) {
      double value = parts.items[c]->values[row];
      if (isnan(value)) continue;
      sum += column_is(parts.items[c], HEADING_PENALTY) ? -fabs(value) : value;
      count++;
    }
    double value = total->values[row];
    rows +=
        fabs(value - sum) < ROUNDING || (may_be_mean && count > 0 && fabs(value - sum / count) < ROUNDING);
  }
  return rows;
}

static SampleColumns without(Sample *sample, SampleColumns marks, const SampleColumn *one,
                             bool drops_subtotals) {
  SampleColumns rest = {0};
  for (size_t c = 0; c < marks.count; c++)
    if (marks.items[c] != one && !(drops_subtotals && column_is(marks.items[c], HEADING_SUBTOTAL)))
      sample_list(sample, &rest, marks.items[c]);
  return rest;
}

static SampleColumn *find_total(const Sample *sample) {
  SampleColumn *total = sample_find(sample, HOLDS_MARK, HEADING_TOTAL);
  return total ? total : sample_find(sample, HOLDS_MARK, HEADING_SCORE);
}

bool draft_total_agrees(const Draft *draft, SampleColumns parts) {
  const SampleColumn *total = find_total(draft->sample);
  return total && 2 * count_sums(draft->sample, total, parts, true) > total->numbers;
}

bool draft_total_counts_attendance(const Draft *draft, SampleColumns parts) {
  const SampleColumn *total = find_total(draft->sample);
  bool has_gaps = false;
  for (size_t c = 0; total && c < parts.count; c++) has_gaps |= parts.items[c]->numbers < total->numbers;
  return has_gaps && 2 * count_sums(draft->sample, total, parts, false) > total->numbers;
}

SampleColumns draft_choose_marks(Draft *draft) {
  Sample *sample = draft->sample;
  SampleColumns marks = sample_with_role(sample, HOLDS_MARK);
  SampleColumn *total = find_total(sample);
  SampleColumns parts = without(sample, marks, total, true);
  if (parts.count < 2) parts = without(sample, marks, total, false);
  if (!total) {
    if (parts.count < 3 || sample->row_count < 3) return parts;
    SampleColumn *last = parts.items[parts.count - 1];
    SampleColumns rest = without(sample, parts, last, false);
    bool is_named = column_names_a_score(last->folded);
    return count_sums(sample, last, rest, is_named) == sample->row_count ? rest : parts;
  }
  if (parts.count > 1 && draft_total_agrees(draft, parts)) return parts;

  /* A total that is not the plain sum has the organiser's own weights in it. */
  SampleColumns chosen = {0};
  sample_list(sample, &chosen, total);
  for (size_t c = 0; !column_is(total, HEADING_TOTAL) && c < parts.count; c++)
    if (column_is(parts.items[c], HEADING_PENALTY) || column_is(parts.items[c], HEADING_BONUS))
      sample_list(sample, &chosen, parts.items[c]);
  return chosen;
}
