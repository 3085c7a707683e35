/* Deciding how little of each column and each list a tally can keep: ids or numbers in place of text, and the
 * ends of a list without its middle. */
#include "functions/aggregate.h"
#include "rules/plan/planner.h"

enum { LARGEST_END = 1000 };

static bool is_read_as_number(const Node *node) {
  return node->kind == NODE_READ && (node->variant == READ_NUMBER || node->variant == READ_LENIENT);
}

/* A `check` that fails quotes its cells as they were typed. Under `once … keep`, the form of a cell must not
 * be noted before its row is known to count. */
static bool find_parsed_columns(Plan *plan) {
  if (plan->rules->once_keep != KEEP_NEITHER) return true;
  bool *is_quoted = arena_zeroed(&plan->arena, plan->node_count, sizeof *is_quoted);
  if (!is_quoted) return false;
  for (size_t i = 0; i < plan->check_count; i++)
    if (plan->checks[i].node->scope->kind == SCOPE_ROW) is_quoted[plan->checks[i].node->id] = true;
  plan_mark_inputs(plan, is_quoted);
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    for (size_t i = 0; node->is_used && i < node->inputs.count; i++) {
      const Node *input = node->inputs.items[i];
      if (!input || input->kind != NODE_COLUMN) continue;
      PlanColumn *column = &plan->sheets[0].columns[input->column];
      is_quoted[input->id] |= !is_read_as_number(node) || column->has_gaps;
      column->parsed_by = is_quoted[input->id] ? NULL : node;
    }
  }
  return true;
}

/* `treat`, `stack` and `split` work on cells. */
static void find_columns_without_text(Plan *plan) {
  PlanSheet *sheet = &plan->sheets[0];
  for (size_t c = 0; plan->item_bits == 0 && c < sheet->column_count; c++) {
    PlanColumn *column = &sheet->columns[c];
    column->needs_no_text = column->is_numeric && column->treatment_count == 0 && !column->has_gaps;
  }
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (!node->is_used || is_read_as_number(node) ||
        (node->kind == NODE_READ && node->variant == READ_ORDERED))
      continue;
    for (size_t i = 0; i < node->inputs.count; i++)
      if (node->inputs.items[i] && node->inputs.items[i]->kind == NODE_COLUMN)
        sheet->columns[node->inputs.items[i]->column].needs_no_text = false;
  }
}

/* How many values at each end of its list a node looks at singly, or SIZE_MAX. A cut looks at one more than
 * it takes or drops, which may be the least or the greatest of what is left. */
static size_t end_needed(const Node *node, const Node *list) {
  int64_t size = 0;
  if (node->scope != list->scope) return SIZE_MAX;
  if (node_cuts(list))
    return node->kind == NODE_AGGREGATE && node->function->operations &&
                   !node_calls(node, FUNCTION_NEEDS_ORDER) &&
                   node_calls(node, FUNCTION_ADDS | FUNCTION_COUNTS | FUNCTION_RISES)
               ? 0
               : SIZE_MAX;
  const Node *count = node_cuts(node) ? node->inputs.items[1] : NULL;
  return count && count->kind == NODE_CONSTANT && number_to_whole(count->number, &size) && size >= 0 &&
                 size < LARGEST_END
             ? (size_t)size + 1
             : SIZE_MAX;
}

/* An explanation shows the values of a pool's list as the tally had them. */
static void find_end_sizes(Plan *plan) {
  for (size_t i = 0; i < plan->output_count; i++) plan->nodes[plan->outputs[i].node->id]->end_size = SIZE_MAX;
  for (size_t id = plan->node_count; id-- > 0;) {
    Node *node = plan->nodes[id];
    /* A cut that sorts gives only values from an end, so anything may be done with those. */
    bool passes_on_all = node_cuts(node) && !node_calls(node, FUNCTION_SORTS) && node->end_size == SIZE_MAX;
    for (size_t i = 0; node->is_used && i < node->inputs.count; i++) {
      if (!node->inputs.items[i] || !node_is_list(node->inputs.items[i])) continue;
      Node *list = plan->nodes[node->inputs.items[i]->id];
      list->end_size = size_max(list->end_size, passes_on_all ? SIZE_MAX : end_needed(node, list));
    }
    if (node->end_size == SIZE_MAX || node->kind != NODE_LIST || node->variant != GATHER_ALL ||
        !node->is_streamed || node->has_text || node->scope->kind == SCOPE_POOL)
      node->end_size = 0;
  }
}

static void keep_as_ids(Plan *plan, Nodes keys) {
  for (size_t k = 0; k < keys.count; k++)
    if (node_text_column(keys.items[k]) != NO_INDEX)
      plan->sheets[0].columns[node_text_column(keys.items[k])].is_kept_as_ids = true;
}

static void find_columns_of_ids(Plan *plan) {
  bool names_repeat = !plan->rules->entry_per_row && !plan->entry_is_block;
  for (size_t k = 0; names_repeat && k < plan->key_count; k++)
    keep_as_ids(plan, (Nodes){&plan->keys[k].node, 1});
  keep_as_ids(plan, plan->once_keys);
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (node->is_used) keep_as_ids(plan, node->scope->keys);
    if (node->is_used) keep_as_ids(plan, node_keys(node));
  }
}

bool plan_storage(Plan *plan) {
  find_columns_of_ids(plan);
  find_columns_without_text(plan);
  find_end_sizes(plan);
  return plan->mode == MODE_FOLD || find_parsed_columns(plan);
}
