/* Rules that are valid, and yet give a wrong place on some sheets. The plan gains what it takes to tell. */
#include "rules/plan/planner.h"

enum { DEEPEST_SEARCH = 6 };

/* Gathers a count of the values in each sum, and says whether fewer values make the node lower. Rules that
 * count the values themselves, as a mean does, are taken to make up for those that are missing. */
static bool gather_counts(Planner *planner, const Node *node, int depth, Nodes *counts) {
  if (node_calls(node, FUNCTION_MOUNTS_UP))
    return graph_push(planner, &planner->plan->added_sums, node) &&
           graph_push(planner, counts, graph_count(planner, node->scope, node->span, node->inputs));
  if (!(node->uses & USES_TOTAL)) return true;
  if (depth == DEEPEST_SEARCH || (!node_calls(node, FUNCTION_ROUNDS) && node->kind != NODE_ARITHMETIC))
    return false;
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    bool grows =
        i == 0 || (node->operators && (node->operators[i - 1] == '+' || node->operators[i - 1] == '*'));
    if (!graph_spend(planner, 1, node->span) ||
        (grows ? !gather_counts(planner, input, depth + 1, counts) : (input->uses & USES_TOTAL) != 0))
      return false;
  }
  return true;
}

static bool guard_absence(Planner *planner) {
  Plan *plan = planner->plan;
  Output first = plan->outputs[0];
  Nodes counts = {0};
  if (first.direction != DIRECTION_LOWEST) return true;
  if (!gather_counts(planner, first.node, 0, &counts) || counts.count == 0)
    return diagnostics_status(planner->diagnostics) == PODIUM_OK;
  plan->absence_loses_place = node_calls(first.node, FUNCTION_MOUNTS_UP);
  const Node *added = counts.items[0];
  char *pluses = arena_bytes(&plan->arena, counts.count);
  if (!pluses) return false;
  memset(pluses, '+', counts.count);
  if (counts.count > 1)
    added = graph_intern(
        planner,
        (Node){.kind = NODE_ARITHMETIC, .scope = added->scope, .operators = pluses, .span = added->span},
        counts.items, counts.count);
  return plan_add_output(planner, added, &plan->added);
}

/* The column that an entry's min, max or mean runs over, if it is just one column. */
static uint32_t summarised_column(const Node *node) {
  bool summarises = node->kind == NODE_AGGREGATE && node->function->result == GIVES_QUANTITY;
  if (node_has_parts(node)) node = node->inputs.items[0];
  if (node->scope->kind != SCOPE_ENTRY || !summarises || !node_is(node, TRAIT_ACCUMULATES) ||
      node->inputs.count != 1)
    return NO_INDEX;
  const Node *feed = node->inputs.items[0];
  const Node *value = feed->kind == NODE_FEED ? feed->inputs.items[0] : feed;
  return value->kind == NODE_READ && value->sheet == 0 ? value->column : NO_INDEX;
}

static void note_bare(const Node *node, bool *is_bare) {
  if (node && node->kind == NODE_READ && node->sheet == 0 && node->column != NO_INDEX)
    is_bare[node->column] = true;
}

/* Looks in one output for a column that stands, outside any aggregate, beside its own summary. */
static const Node *find_self_compared(const Plan *plan, const Node *output, bool *reached, bool *is_bare) {
  memset(reached, 0, plan->node_count * sizeof *reached);
  memset(is_bare, 0, plan->sheets[0].column_count * sizeof *is_bare);
  reached[output->id] = true;
  plan_mark_inputs(plan, reached);
  for (size_t id = 0; id <= output->id; id++) {
    const Node *node = plan->nodes[id];
    if (!reached[id]) continue;
    if (node->scope->kind == SCOPE_ENTRY) note_bare(node, is_bare);
    bool takes_entry_value = false;
    for (size_t i = 0; node->kind != NODE_FEED && i < node->inputs.count; i++)
      takes_entry_value |= node->inputs.items[i] && node->inputs.items[i]->kind == NODE_BROADCAST;
    for (size_t i = 0; takes_entry_value && node->kind == NODE_ARITHMETIC && i < node->inputs.count; i++)
      note_bare(node->inputs.items[i], is_bare);
  }
  for (size_t id = 0; id <= output->id; id++) {
    uint32_t column = reached[id] ? summarised_column(plan->nodes[id]) : NO_INDEX;
    if (column != NO_INDEX && is_bare[column]) return plan->nodes[id];
  }
  return NULL;
}

static bool guard_self_comparison(Plan *plan) {
  bool has_summary = false;
  for (size_t id = 0; id < plan->node_count; id++)
    has_summary |= summarised_column(plan->nodes[id]) != NO_INDEX;
  if (!has_summary) return true;
  bool *reached = memory_array(plan->node_count + plan->sheets[0].column_count, sizeof *reached);
  for (size_t i = 0; reached && !plan->self_compared && i < plan->output_count; i++)
    plan->self_compared =
        find_self_compared(plan, plan->outputs[i].node, reached, reached + plan->node_count);
  bool ok = reached != NULL;
  memory_free(reached);
  return ok;
}

bool plan_safeguards(Planner *planner) {
  Plan *plan = planner->plan;
  const Rules *rules = planner->rules;
  bool several_rows_are_meant = rules->entry_per_row || rules->judge || plan->has_sides ||
                                rules->once_per.count > 0 || rules->stacked.count > 0 ||
                                rules->split_count > 0;
  plan->expects_one_row =
      !several_rows_are_meant && planner->aggregates > 0 && planner->range_aggregates == planner->aggregates;
  if (!guard_self_comparison(plan) || !guard_absence(planner)) return false;
  if (!plan->expects_one_row && !plan->self_compared) return true;
  Span span = plan->outputs[0].node->span;
  const Node *feed = graph_feed(planner, graph_number(planner, plan_rows(plan), number_whole(1), span));
  return plan_add_output(planner, graph_count(planner, plan_entries(plan), span, (Nodes){&feed, 1}),
                         &plan->row_count);
}
