#include "tally/faults/merged_sums.h"

#include "base/text/case_fold.h"
#include "base/text/display.h"

#include <assert.h>

typedef struct {
  bool is_added;     /* As it is, to an entry's sum. It is cleared at the column's first stop. */
  size_t next_merge; /* Among the input's. */
} WatchedColumn;

/* A workbook's batches come in order, on one thread. */
typedef struct {
  const SheetReading *reading;
  const Plan *plan;
  const Input *input;
  Diagnostics *diagnostics;
  WatchedColumn *columns;
  Buffer key, key_above; /* The entries of two rows. */
  Buffer last_key;       /* That of the last row of the batch before. */
  uint64_t last_line;
} Watch;

/* Marks the inputs that a node adds up as they are. A factor may well be meant for each row. */
static void mark_terms(const Node *node, bool *is_term) {
  bool is_sum = node_calls(node, FUNCTION_ADDS);
  bool adds = node->kind == NODE_ARITHMETIC && (node->operators[0] == '+' || node->operators[0] == '-');
  bool passes_first = (node->kind == NODE_FEED && !node->inputs.items[1]) || node->kind == NODE_READ ||
                      node_calls(node, FUNCTION_FILLS_BLANKS) || node_cuts(node);
  size_t count = is_sum || adds || node->kind == NODE_LIST ? node->inputs.count : passes_first;
  for (size_t i = 0; i < count; i++) {
    assert(node->inputs.items[i]);
    is_term[node->inputs.items[i]->id] = true;
  }
}

static void mark_if_sum(const Plan *plan, const Node *node, bool *is_term) {
  if (node && node_calls(node, FUNCTION_ADDS) && node->scope == plan_entries(plan)) is_term[node->id] = true;
}

/* The sum within a mean does not count, as a mean of one number is the same however often it stands. */
static bool find_added_columns(Watch *watch, Arena *arena) {
  const Plan *plan = watch->plan;
  bool *is_term = arena_zeroed(arena, plan->node_count, sizeof *is_term);
  watch->columns = arena_zeroed(arena, plan->sheets[0].column_count, sizeof(WatchedColumn));
  if (!is_term || !watch->columns) return false;
  for (size_t i = 0; i < plan->output_count; i++) mark_if_sum(plan, plan->outputs[i].node, is_term);
  for (size_t id = plan->node_count; id-- > 0;) {
    const Node *node = plan->nodes[id];
    for (size_t i = 0; !node_has_parts(node) && i < node->inputs.count; i++)
      mark_if_sum(plan, node->inputs.items[i], is_term);
    if (!is_term[id]) continue;
    mark_terms(node, is_term);
    if (node->kind == NODE_COLUMN) watch->columns[node->column].is_added = true;
  }
  return true;
}

static void spell_entry(const Plan *plan, const Batch *batch, size_t row, Buffer *key) {
  key->size = 0;
  for (uint32_t c = 0; c < plan->sheets[0].column_count; c++) {
    if (!plan->sheets[0].columns[c].is_key ||
        (plan->judge && plan->judge->sheet == 0 && plan->judge->column == c))
      continue;
    case_fold_key(key, cell_text(batch->columns[c][row]));
    buffer_add_byte(key, '\0');
  }
}

/* The column's merge that holds both of these lines, or NULL. */
static const MergedNumber *merge_over(Watch *watch, size_t column, uint64_t above, uint64_t line) {
  const Input *input = watch->input;
  for (size_t *next = &watch->columns[column].next_merge; *next < input->merged_count; ++*next) {
    const MergedNumber *merged = &input->merged[*next];
    if (merged->position == input->columns[column].position && line <= merged->last_line)
      return merged->first_line <= above ? merged : NULL;
  }
  return NULL;
}

static void check_cell(Watch *watch, const Batch *batch, size_t column, size_t row) {
  uint64_t above = row > 0 ? line_number(batch->lines[row - 1]) : watch->last_line;
  const MergedNumber *merged = merge_over(watch, column, above, line_number(batch->lines[row]));
  if (!merged || text_is_word(cell_text(batch->columns[column][row]), "0")) return;
  if (row > 0) spell_entry(watch->plan, batch, row - 1, &watch->key_above);
  spell_entry(watch->plan, batch, row, &watch->key);
  if (text_compare(buffer_text(&watch->key), buffer_text(row > 0 ? &watch->key_above : &watch->last_key)) !=
      0)
    return;
  watch->columns[column].is_added = false;
  doubt_stop(watch->diagnostics, watch->input->allowed, DOUBT_MERGED_NUMBER,
             input_location(watch->input, merged->first_line, merged->position + 1), (Facts){0},
             "%s is merged down over several rows of one entry, so a sum would add it once for each row; if "
             "it should count once, unmerge it, or use it outside the sum",
             quoted(cell_text(batch->columns[column][row])).text);
}

static bool check_batch(void *context, size_t thread, Batch *batch) {
  Watch *watch = context;
  for (size_t column = 0; watch->input->merged_count > 0 && column < watch->reading->column_count; column++)
    for (size_t row = 0; watch->columns[column].is_added && row < batch->count; row++)
      check_cell(watch, batch, column, row);
  spell_entry(watch->plan, batch, batch->count - 1, &watch->last_key);
  watch->last_line = line_number(batch->lines[batch->count - 1]);
  return !watch->key.failed && !watch->key_above.failed && !watch->last_key.failed &&
         watch->reading->sink(watch->reading->context, thread, batch);
}

static bool pass_preview(void *context, const Input *input, const Names *header, Preview *preview) {
  const SheetReading *reading = ((const Watch *)context)->reading;
  return reading->preview(reading->context, input, header, preview);
}

bool merged_sums_read(Sheet *sheet, const SheetReading *reading, const Plan *plan, Diagnostics *diagnostics) {
  if (plan->rules->entry_per_row || rules_state(plan->rules, ONCE_ONCE)) return sheet_read(sheet, reading);
  Arena arena = {0};
  Watch watch = {reading, plan, sheet_input(sheet), diagnostics, .last_line = 0};
  SheetReading watched = *reading;
  watched.sink = check_batch;
  watched.preview = reading->preview ? pass_preview : NULL;
  watched.context = &watch;
  bool ok = find_added_columns(&watch, &arena) && sheet_read(sheet, &watched);
  buffer_free(&watch.key);
  buffer_free(&watch.key_above);
  buffer_free(&watch.last_key);
  arena_free(&arena);
  return ok;
}
