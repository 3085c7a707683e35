#include "audit/trials/ways.h"

#include "audit/trials/recount.h"
#include "audit/trials/terms.h"

/* A set of Ways. */
static unsigned ways_of(const Ways *ways, Nodes nodes) {
  unsigned set = 0;
  for (size_t i = 0; i < nodes.count; i++)
    if (nodes.items[i]) set |= 1U << ways->of[nodes.items[i]->id];
  return set;
}

static const unsigned NEEDS_ROWS = 1U << WAY_NONE | 1U << WAY_OF_JUDGE | 1U << WAY_LIST;

/* As zscore does, or place per judge. Calibration sets each judge against the others. */
static bool looks_within_judge(const Plan *plan, const Node *node) {
  if (node->kind != NODE_ACROSS || node_calls(node, FUNCTION_TAKES_OFF_OFFSET | FUNCTION_RATES)) return false;
  for (size_t k = 0; k < node->key_count; k++)
    if (node_keys(node).items[k] == plan->judge) return true;
  return false;
}

static Way find_way_in_rows(const Ways *ways, const Node *node) {
  bool has_own_inputs = !(ways_of(ways, node->inputs) & ~(1U << WAY_OF_JUDGE));
  return has_own_inputs && (!node_looks_across(node) || looks_within_judge(&ways->plan, node)) ? WAY_OF_JUDGE
                                                                                               : WAY_NONE;
}

static bool is_total(const Ways *ways, const Node *node) {
  for (size_t i = 0; i < node->inputs.count; i++)
    if (node->inputs.items[i]->kind != NODE_FEED || node->inputs.items[i]->inputs.items[2]) return false;
  return node_calls(node, FUNCTION_ADDS | FUNCTION_COUNTS) &&
         ways_of(ways, node->inputs) == 1U << WAY_OF_JUDGE;
}

/* For a node of the entries that the standings have worked out. WAY_NONE where it is not made from rows. */
static Way find_way_from_rows(const Ways *ways, const Node *node) {
  if (node_calls(node, FUNCTION_COUNTS_BALLOTS))
    return recount_suits(node) && !(ways_of(ways, node_criteria(node)) & NEEDS_ROWS) ? WAY_RECOUNT : WAY_NONE;
  bool has_terms = terms_suit(node);
  if (has_terms && node->kind == NODE_ONE_VALUE) return WAY_KEPT;
  if (node->kind == NODE_AGGREGATE && is_total(ways, node)) return WAY_TOTAL;
  bool takes_marks = has_terms || (ways_of(ways, node->inputs) & ~(1U << WAY_KEPT)) == 1U << WAY_LIST;
  bool pools = node->kind == NODE_LIST || node->kind == NODE_AGGREGATE;
  if (!takes_marks || !pools || node->has_text || node_calls(node, FUNCTION_NEEDS_ORDER)) return WAY_NONE;
  return node_is_list(node) ? WAY_LIST : WAY_VARIED;
}

static Way find_way(const Ways *ways, const Frame *whole, const Node *node) {
  const Scope *scope = node->scope;
  bool is_done = scope->kind == SCOPE_ENTRY && whole->results[node->id].is_done;
  if (scope->kind == SCOPE_ROW) return find_way_in_rows(ways, node);
  if ((scope->kind == SCOPE_POOL ? scope->base : scope)->kind != SCOPE_ENTRY) return WAY_NONE;
  if (node_spans_contests(node)) return is_done ? WAY_KEPT : WAY_NONE;
  unsigned inputs = ways_of(ways, node->inputs) | ways_of(ways, scope->keys);
  if (inputs & NEEDS_ROWS) return is_done ? find_way_from_rows(ways, node) : WAY_NONE;
  bool has_own_values = !node_is(node, TRAIT_LOOKS_ACROSS | TRAIT_LIST | TRAIT_ACCUMULATES) &&
                        node->kind != NODE_FEED && node->kind != NODE_CRITERION &&
                        !(node->uses & USES_STANDINGS);
  return is_done && has_own_values && !(inputs & ~(1U << WAY_KEPT)) ? WAY_KEPT : WAY_WORKED;
}

static void spread_needs(const Ways *ways, bool *is_needed) {
  for (size_t id = ways->plan.node_count; id-- > 0;) {
    const Node *node = ways->plan.nodes[id];
    Way way = is_needed[id] ? ways->of[id] : WAY_NONE;
    if (way == WAY_RECOUNT) nodes_mark(node_criteria(node), is_needed);
    if (way == WAY_WORKED) nodes_mark(node->scope->keys, is_needed);
    if (way == WAY_WORKED || ((way == WAY_LIST || way == WAY_VARIED) && !terms_suit(node)))
      nodes_mark(node->inputs, is_needed);
  }
}

static bool is_at_hand(const Ways *ways, const Node *node) {
  return !(1U << ways->of[node->id] & NEEDS_ROWS);
}

/* Variations may be too many to work out. That must not close the way to every trial for the sake of a
 * tie-break, so one that needs them is left out, unless the first criterion does too. */
static size_t count_criteria(const Ways *ways, const bool *is_varied) {
  const Plan *plan = &ways->plan;
  size_t count = 0;
  while (count < plan->criterion_count && !plan->outputs[count].block &&
         is_at_hand(ways, plan->outputs[count].node) &&
         (is_varied[plan->outputs[0].node->id] || !is_varied[plan->outputs[count].node->id]))
    count++;
  return count;
}

/* Says whether all the outputs that are left can be had. */
static bool choose_outputs(Ways *ways, size_t criteria) {
  Plan *plan = &ways->plan;
  bool suffices = criteria > 0;
  for (size_t i = 0; i < plan->output_count; i++) {
    bool is_left_out = (i >= criteria && i < plan->criterion_count) ||
                       (i == plan->list_by && !is_at_hand(ways, plan->outputs[i].node));
    plan->outputs[i].is_late |= is_left_out;
    if (is_left_out && i == plan->list_by) plan->list_by = NO_INDEX;
    if (is_left_out || !variant_uses_output(plan, i)) continue;
    ways->is_needed[plan->outputs[i].node->id] = true;
    suffices &= is_at_hand(ways, plan->outputs[i].node);
  }
  for (size_t i = 0; i < plan->prize_count; i++) nodes_mark(plan->prizes[i].amounts, ways->is_needed);
  plan->criterion_count = criteria;
  return suffices;
}

bool ways_find(Ways *ways, Auditor *auditor) {
  Arena *arena = &auditor->arena;
  const Plan *bare = auditor->bare;
  *ways = (Ways){arena_zeroed(arena, bare->node_count, sizeof(Way)),
                 arena_zeroed(arena, bare->node_count, sizeof(bool)), *bare};
  ways->plan.outputs = arena_copy(arena, bare->outputs, bare->output_count, sizeof(Output));
  bool *is_varied = arena_zeroed(arena, bare->node_count, sizeof *is_varied);
  if (arena->failed) return false;
  for (size_t id = 0; id < bare->node_count; id++) {
    const Node *node = bare->nodes[id];
    ways->of[id] = find_way(ways, auditor->frame, node);
    is_varied[id] = ways->of[id] == WAY_VARIED;
    for (size_t i = 0; i < node->inputs.count; i++)
      is_varied[id] |= node->inputs.items[i] && is_varied[node->inputs.items[i]->id];
  }
  if (!choose_outputs(ways, count_criteria(ways, is_varied))) return false;
  spread_needs(ways, ways->is_needed);
  return true;
}
