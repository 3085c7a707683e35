#include "tally/evaluate/evaluate.h"
#include "tally/evaluate/sample.h"

/* An aggregate reads its feed's inputs, and the last stage sets the values of its own nodes. */
static bool leave_blank(Frame *frame, const Node *node, size_t count, Result *result) {
  (void)frame, (void)node, (void)count, (void)result;
  return true;
}

static bool evaluate_aggregate(Frame *frame, const Node *node, size_t count, Result *result) {
  return (node->function->operations ? evaluate_accumulated : evaluate_call)(frame, node, count, result);
}

static Evaluator *const EVALUATORS[NODE_KIND_COUNT] = {
    [NODE_CONSTANT] = evaluate_constant, [NODE_COLUMN] = evaluate_column,
    [NODE_ROW] = evaluate_row,           [NODE_KEY] = evaluate_key,
    [NODE_MATCH] = evaluate_match,       [NODE_TABLE_CELL] = evaluate_table_cell,
    [NODE_READ] = evaluate_read,         [NODE_TO_TEXT] = evaluate_to_text,
    [NODE_SIDE] = evaluate_side,         [NODE_ARITHMETIC] = evaluate_arithmetic,
    [NODE_COMPARE] = evaluate_compare,   [NODE_SAME] = evaluate_same,
    [NODE_IS_BLANK] = evaluate_is_blank, [NODE_AND] = evaluate_logic,
    [NODE_OR] = evaluate_logic,          [NODE_BROADCAST] = evaluate_broadcast,
    [NODE_FEED] = leave_blank,           [NODE_ONE_VALUE] = evaluate_accumulated,
    [NODE_LIST] = evaluate_accumulated,  [NODE_OVERALL] = evaluate_overall,
    [NODE_SCALAR] = evaluate_call,       [NODE_AGGREGATE] = evaluate_aggregate,
    [NODE_ACROSS] = evaluate_call,       [NODE_CRITERION] = evaluate_criterion,
    [NODE_STANDING] = leave_blank,       [NODE_WON] = leave_blank,
    [NODE_PAID] = leave_blank,
};

bool frame_init(Frame *frame, WarningLog *log, Arena *arena, Rows rows) {
  const Plan *plan = log->context->plan;
  *frame = (Frame){.context = log->context, .plan = plan, .log = log, .arena = arena, .threads = 1};
  frame->results = arena_zeroed(arena, plan->node_count, sizeof(Result));
  frame->units = arena_zeroed(arena, plan->scope_count, sizeof(Units));
  if (!frame->results || !frame->units) return false;
  frame_set_rows(frame, rows);
  return true;
}

void frame_set_rows(Frame *frame, Rows rows) {
  frame->rows = rows;
  frame->units[plan_rows(frame->plan)->id] =
      (Units){true, rows.count, rows.numbers, rows.lines, .entry = NULL};
}

void frame_set_entries(Frame *frame, Entries entries, uint32_t *entry_of_row) {
  frame->entries = entries;
  frame->has_entries = true;
  frame->sample = NULL;
  frame->entry_of_row = entry_of_row;
  frame->units[plan_rows(frame->plan)->id].entry = entry_of_row;
  frame->units[plan_entries(frame->plan)->id] =
      (Units){true, entries.count, entries.rows, entries.lines, .contest = entries.contest};
}

bool frame_pick_rows(const Frame *frame, const uint32_t *picked, size_t count, Frame *result) {
  const Frame from = *frame;
  Rows rows;
  if (!rows_gather(from.arena, &from.rows, picked, count, &rows) ||
      !frame_init(result, from.log, from.arena, rows))
    return false;
  result->threads = from.threads;
  result->input = from.input;
  return true;
}

bool frame_drop_absent(Frame *frame, uint32_t *owners) {
  if (!frame->rows.presence) return true;
  uint32_t *present = arena_array(frame->arena, frame->rows.count, sizeof *present);
  size_t count = 0;
  for (size_t i = 0; present && i < frame->rows.count; i++) {
    present[count] = (uint32_t)i;
    owners[count] = owners[i];
    count += rows_present_at(&frame->rows, i);
  }
  if (!present || !frame_pick_rows(frame, present, count, frame)) return false;
  frame->rows.presence = NULL;
  for (size_t k = 0; k < frame->plan->key_count; k++) {
    const Node *key = frame->plan->keys[k].node;
    if (!frame_ids(frame, key) && !frame_evaluate(frame, key)) return false;
  }
  return true;
}

/* An error in a cell is found only by reading it. */
const TextIds *frame_ids(const Frame *frame, const Node *node) {
  if (!frame_has_cells(frame)) return frame->results[node->id].ids;
  uint32_t column = node_text_column(node);
  return column == NO_INDEX || frame->rows.has_error_cells ? NULL : rows_ids(&frame->rows, column);
}

Cell *frame_pick_cells(const Frame *frame, Arena *arena, const Node *node, const uint32_t *picked,
                       size_t count) {
  Cell *cells = arena_array(arena, count, sizeof *cells);
  for (size_t i = 0; cells && i < count; i++) cells[i] = frame_cell(frame, node, picked ? picked[i] : i);
  return cells;
}

/* Rows that stand in for folded ones have nothing but their keys' ids. */
static const Result *spell_out(Frame *frame, Result *result) {
  size_t count = frame->rows.count;
  result->vector = vector_of_cells(text_ids_gather(frame->arena, result->ids, NULL, count), count);
  result->is_done = result->vector.cells;
  return result->is_done ? result : NULL;
}

/* Only the top of an expression that may grow huge is sampled, because an `if` in it may pass over a part. */
static const Result *evaluate(Frame *frame, const Node *node, bool is_sampled) {
  Result *result = &frame->results[node->id];
  if (result->is_done) return result;
  if (result->ids && !frame_has_cells(frame)) return spell_out(frame, result);
  if (node->may_grow_huge && !is_sampled && !sample_try(frame, node)) return NULL;
  bool has_faults = false;
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    bool is_key = node_looks_across(node) && i >= node->inputs.count - node->key_count;
    if (is_key && frame_ids(frame, input)) continue;
    if (input && !evaluate(frame, input, node->may_grow_huge)) return NULL;
    has_faults |= input && input->scope == node->scope && frame->results[input->id].has_faults;
  }
  const Units *units = frame_units(frame, node->scope);
  if (!units) return NULL;
  result->vector = vector_of_cells(NULL, units->count);
  if (!EVALUATORS[node->kind](frame, node, units->count, result) || frame->arena->failed ||
      !log_ok(frame->log))
    return NULL;
  result->has_faults = has_faults || result->problems || result->faults;
  result->is_done = true;
  return result;
}

const Result *frame_evaluate(Frame *frame, const Node *node) { return evaluate(frame, node, false); }

bool result_mark(Frame *frame, Result *result, size_t unit, Problem problem) {
  return problems_mark(frame->arena, &result->problems,
                       frame->units[frame->plan->nodes[result - frame->results]->scope->id].count, unit,
                       problem);
}
