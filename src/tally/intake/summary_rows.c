#include "tally/intake/summary_rows.h"

#include "read/table/summary_labels.h"

bool name_is_a_summarys(Text name, Buffer *scratch) {
  SummaryLabel label = summary_label(name, scratch);
  return (label.kind == LABEL_TOTAL || label.kind == LABEL_MEAN) && !label.is_common &&
         label.qualifier.size == 0;
}

/* The number of the first line that is left out at or after this one. */
static size_t first_from(const Array *left_out, Line line) {
  const Line *lines = left_out->items;
  size_t low = 0;
  for (size_t high = left_out->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (lines[middle] < line)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

bool summary_rows_drop(const SummaryRows *summaries, Arena *arena, Rows *rows) {
  const Line *left_out = summaries->left_out.items;
  size_t next =
      rows->count > 0 ? first_from(&summaries->left_out, rows->lines[0]) : summaries->left_out.count;
  if (next == summaries->left_out.count || left_out[next] > rows->lines[rows->count - 1]) return true;
  uint32_t *kept = arena_array(arena, rows->count, sizeof *kept);
  size_t count = 0;
  for (uint32_t row = 0; kept && row < rows->count; row++) {
    while (next < summaries->left_out.count && left_out[next] < rows->lines[row]) next++;
    if (next == summaries->left_out.count || left_out[next] != rows->lines[row]) kept[count++] = row;
  }
  return kept && rows_gather(arena, rows, kept, count, rows);
}

/* The label stands where the entry's name would, or else the row names no entry and has it further left. */
void summary_rows_drop_last(WarningLog *log, Batch *batch) {
  const TallyContext *context = log->context;
  const PlanSheet *sheet = &context->plan->sheets[0];
  if (!batch->ends_sheet || !context->summary_rows->is_unseen || context->keeps_last_row) return;
  size_t last = batch->count - 1;
  Text name = batch->last_label;
  size_t named = 0;
  for (size_t c = 0; c < sheet->column_count; c++) {
    if (!sheet->columns[c].names_entry || sheet->columns[c].kind != COLUMN_OF_SHEET ||
        cell_is_blank(batch->columns[c][last]))
      continue;
    name = cell_text(batch->columns[c][last]);
    named++;
  }
  if (named > 1 || !name_is_a_summarys(name, &log->scratch)) return;
  log_occurrence(log, &log->occurrences[OCCURRENCE_TOTALS_ROW], batch->lines[last], text_trim(name));
  batch->count--;
}

void summary_rows_free(SummaryRows *summaries) {
  array_free(&summaries->left_out);
  array_free(&summaries->suspects);
}
