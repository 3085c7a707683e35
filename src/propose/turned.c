/* A sheet with the entries across the top, and the rounds down the side. */
#include "propose/draft.h"
#include "rules/column_roles.h"
#include "rules/plan/judge_columns.h"

static bool holds_rounds(const Sample *sample, const SampleColumn *column) {
  if (column->role != HOLDS_NAME && column->role != HOLDS_LABEL) return false;
  size_t rounds = 0;
  for (size_t row = 0; row < sample->row_count; row++) {
    Text key = sample_key(sample, column, row);
    rounds += heading_numbers_a_part(key) || heading_is(key, HEADING_ROUND);
  }
  return column->distinct == column->filled &&
         (column_is(column, HEADING_PART) ||
          (2 * rounds > column->filled && !column_is(column, HEADING_ENTRY)));
}

bool draft_turned(Draft *draft) {
  Sample *sample = draft->sample;
  if (!draft_may_be(draft, KIND_TOTALS) || draft->is_form || sample->columns.count == 0) return false;
  SampleColumn *rounds = sample->columns.items[0];
  if (!holds_rounds(sample, rounds)) return false;
  /* A second column of names may be the rounds' subjects, unless its heading says that they are entries. */
  if (draft->entry != rounds && draft_has_entry(draft) &&
      (column_is(draft->entry, HEADING_ENTRY) || column_is(draft->entry, HEADING_NAME)))
    return false;
  SampleColumns marks = sample_with_role(sample, HOLDS_MARK);
  SampleColumns entries = {0};
  for (size_t c = 0; c < marks.count; c++) {
    SampleColumn *column = marks.items[c];
    if (column_is(column, HEADING_SUBTOTAL) || text_starts_with(column->folded, "max ") ||
        text_is_word(column->folded, "max") || text_is_word(column->folded, "out of"))
      continue;
    if (column_names_a_score(column->folded) || heading_numbers_a_judge(column->folded)) return false;
    sample_list(sample, &entries, column);
  }
  if (entries.count < 2) return false;
  draft_stack(draft, entries);
  draft_add(draft, "entry   entry = question\n");
  draft_rank_by(draft, KIND_TOTALS);
  if (column_is(rounds, HEADING_LOWEST)) draft_add(draft, "lowest ");
  draft_add(draft, "sum(answer) as \"total\"\n");
  return true;
}
