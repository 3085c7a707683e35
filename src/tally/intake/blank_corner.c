#include "tally/intake/blank_corner.h"

#include "base/text/display.h"

enum { ROWS_COMPARED = 100 };

static bool is_number_at(Preview *preview, size_t row, size_t position) {
  return typed_evidence(cell_text(preview_cell(preview, row, position))) != EVIDENCE_NO_NUMBER;
}

bool blank_corner_check(const Plan *plan, const Input *input, const Names *header, Preview *preview,
                        Diagnostics *diagnostics) {
  if (!plan->entry_is_default) return true;
  size_t taken = input->columns[plan->keys[plan->key_count - 1].node->column].position;
  if (taken == 0 || !name_is_no_heading(header->names[taken - 1])) return true;
  size_t rows = size_min(preview_row_count(preview), ROWS_COMPARED);
  size_t words = 0;
  size_t numbers = 0;
  for (size_t row = 0; row < rows; row++) {
    words += preview_cell(preview, row, taken - 1).size > 0 && !is_number_at(preview, row, taken - 1);
    numbers += is_number_at(preview, row, taken);
  }
  return 2 * words <= rows || 3 * numbers <= rows ||
         doubt_stop(diagnostics, input->allowed, DOUBT_DEFAULT_ENTRY,
                    input_location(input, preview_line(preview, 0), 0),
                    (Facts){.name = header->names[taken - 1], .column = header->names[taken]},
                    "the rules do not say what is ranked, and the first column that has a heading, %s, holds "
                    "numbers",
                    quoted(header->names[taken]).text);
}
