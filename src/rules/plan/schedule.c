/* Deciding, once, what can be worked out as the rows go by and whether they must be kept. */
#include "functions/aggregate.h"
#include "rules/plan/planner.h"

#include <math.h>

enum { HUGE_GROWTH = 100 };

void plan_mark_inputs(const Plan *plan, bool *reached) {
  for (size_t id = plan->node_count; id-- > 0;) {
    const Node *node = plan->nodes[id];
    for (size_t i = 0; reached[id] && i < node->inputs.count; i++)
      if (node->inputs.items[i]) reached[node->inputs.items[i]->id] = true;
    /* A scope's keys are made before any node in it. */
    for (size_t i = 0; reached[id] && i < node->scope->keys.count; i++)
      reached[node->scope->keys.items[i]->id] = true;
  }
}

static void mark_used(Plan *plan, bool *used) {
  for (size_t i = 0; i < plan->key_count; i++) node_mark(used, plan->keys[i].node);
  for (size_t i = 0; i < plan->check_count; i++) node_mark(used, plan->checks[i].node);
  for (size_t i = 0; i < plan->output_count; i++) node_mark(used, plan->outputs[i].node);
  for (size_t i = 0; i < plan->once_keys.count; i++) node_mark(used, plan->once_keys.items[i]);
  for (size_t i = 0; i < plan->opponent.count; i++) node_mark(used, plan->opponent.items[i]);
  for (size_t i = 0; i < plan->spread_count; i++) node_mark(used, plan->spreads[i].node);
  for (size_t i = 0; i < plan->comments.count; i++) node_mark(used, plan->comments.items[i]);
  node_mark(used, plan->once_by);
  node_mark(used, plan->where);
  node_mark(used, plan->where_apart_from_roster);
  node_mark(used, plan->roster_match);
  plan_mark_inputs(plan, used);
  for (size_t id = 0; id < plan->node_count; id++) plan->nodes[id]->is_used = used[id];
}

/* How many of its first inputs a node needs for every unit. */
static size_t certain_inputs(const Node *node) {
  switch (node->kind) {
  case NODE_AND:
  case NODE_OR: return 1;
  case NODE_SIDE:
  case NODE_FEED:
  case NODE_BROADCAST: return 0;
  default: return node_looks_across(node) ? 0 : node_is(node, TRAIT_CHOOSES) ? 1 : node->inputs.count;
  }
}

static void mark_certain(Plan *plan) {
  for (size_t i = 0; i < plan->output_count; i++)
    if (plan->outputs[i].block == 0 && !plan->outputs[i].is_late &&
        (plan->exclusion == NO_INDEX || plan->exclusion == i))
      plan->nodes[plan->outputs[i].node->id]->is_certain = true;
  for (size_t id = plan->node_count; id-- > 0;) {
    const Node *node = plan->nodes[id];
    for (size_t i = 0; node->is_certain && i < certain_inputs(node); i++)
      if (node->inputs.items[i]) plan->nodes[node->inputs.items[i]->id]->is_certain = true;
  }
}

/* For an exponent or a number of places. One that is worked out could be anything. */
static double size_of_count(const Node *node) {
  return node->kind == NODE_CONSTANT ? fabs(number_approximate(node->number)) : COMPUTED_DIGITS_LIMIT;
}

static double growth_of(const Node *node) {
  double growth = node->kind == NODE_CONSTANT ? (double)span_text(node->span).size / LARGEST_SCALE : 1;
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    int operation = node->kind == NODE_ARITHMETIC && i > 0 ? node->operators[i - 1] : '+';
    if (!input) continue;
    if (operation == '*' || operation == '/') growth += input->growth;
    if (operation == '^') growth *= fmin(size_of_count(input), COMPUTED_DIGITS_LIMIT);
    if (node_calls(node, FUNCTION_ROUNDS) && i > 0) growth += size_of_count(input) / LARGEST_SCALE;
    growth = fmin(fmax(growth, input->growth), COMPUTED_DIGITS_LIMIT);
  }
  return growth;
}

static bool is_keyed(const Node *node) {
  while (node_is_list(node)) node = node->inputs.items[0];
  return node->inputs.items[2] != NULL;
}

/* Threads gather a list's values in no set order. Most of what is done with lists does not mind. */
static bool needs_input_order(const Node *node) {
  if (node_calls(node, FUNCTION_GIVES_LIST)) return is_keyed(node);
  if (!node_calls(node, FUNCTION_NEEDS_ORDER)) return false;
  const Node *last = node->inputs.items[node->inputs.count - 1];
  return node_is_list(last) && (node_is(node, TRAIT_ACCUMULATES) || !node_calls(last, FUNCTION_SORTS));
}

static bool has_row_input(const Node *node) {
  for (size_t i = 0; i < node->inputs.count; i++)
    if (node->inputs.items[i] && node->inputs.items[i]->scope->kind == SCOPE_ROW) return true;
  return false;
}

static bool are_local(Nodes nodes) {
  for (size_t i = 0; i < nodes.count; i++)
    if (nodes.items[i] && !nodes.items[i]->is_local) return false;
  return true;
}

/* A sum that fails in a key, or in what a pool is fed, is no error if its entry turns out to be excluded.
 * Only rows that are kept can wait to learn that. */
static bool need_not_wait(const Plan *plan, Nodes nodes) {
  for (size_t i = 0; plan->exclusion != NO_INDEX && i < nodes.count; i++)
    if (nodes.items[i]->uses & USES_CALCULATION) return false;
  return true;
}

/* Whether the scope's units can be found from each row by itself. */
static bool is_found_as_rows_go_by(const Plan *plan, const Scope *scope) {
  return scope->kind == SCOPE_ENTRY ||
         (scope->kind != SCOPE_ROW && scope->base->kind == SCOPE_ROW && !plan->entry_is_block &&
          are_local(scope->keys) && need_not_wait(plan, scope->keys));
}

/* Groups by one `per` may be pooled by another only if none straddles two, and it takes every row to tell. */
static bool pools_other_groups(const Node *node) {
  for (size_t i = 0; node->scope->kind == SCOPE_GROUP && i < node->inputs.count; i++) {
    const Scope *theirs = node->inputs.items[i] ? node->inputs.items[i]->scope : node->scope;
    if (!scope_is_within(theirs, node->scope) && !scope_is_within(node->scope, theirs)) return true;
  }
  return false;
}

static bool divides_rows(const Scope *scope) {
  return scope->kind != SCOPE_ENTRY && scope->base && scope->base->kind == SCOPE_ROW;
}

static bool folds(const Plan *plan, const Node *node) {
  const Scope *scope = node->scope;
  if (scope->kind == SCOPE_ROW) return node->is_local;
  if ((divides_rows(scope) && !is_found_as_rows_go_by(plan, scope)) || pools_other_groups(node)) return false;
  /* In a pool of entries, even the order of the entries is not set. */
  bool picks_in_pool = scope->kind == SCOPE_POOL && node_calls(node, FUNCTION_NEEDS_ORDER);
  return !picks_in_pool && !needs_input_order(node) && (node->is_streamed || !has_row_input(node));
}

enum { USES_HEADINGS = 1, USES_ITEMS = 2 };

/* Whether a node goes by what `stack` and `split` make: the headings, or the values and items. */
static uint8_t reshaped_parts(const Plan *plan, const Node *node, const uint8_t *parts) {
  uint8_t used = 0;
  for (size_t i = 0; i < node->inputs.count; i++)
    used |= node->inputs.items[i] ? parts[node->inputs.items[i]->id] : 0;
  if (node->kind != NODE_COLUMN) return used;
  ColumnKind kind = node_column(plan, node)->kind;
  for (size_t i = 0; i < plan->rules->split_count; i++)
    used |= plan->split[i] == node->column ? USES_ITEMS : 0;
  return used | (kind == COLUMN_OF_HEADINGS ? USES_HEADINGS : kind == COLUMN_OF_VALUES ? USES_ITEMS : 0);
}

static bool choose_once_unit(Plan *plan) {
  if (plan->item_bits == 0 || !rules_state(plan->rules, ONCE_ONCE)) return true;
  uint8_t *parts = arena_array(&plan->arena, plan->node_count, 1);
  if (!parts) return false;
  bool counts_ballots = false;
  for (size_t id = 0; id < plan->node_count; id++) {
    parts[id] = reshaped_parts(plan, plan->nodes[id], parts);
    counts_ballots |= node_calls(plan->nodes[id], FUNCTION_COUNTS_BALLOTS);
  }
  uint8_t of_entry = 0;
  uint8_t of_once = plan->once_by ? parts[plan->once_by->id] : 0;
  for (size_t k = 0; k < plan->key_count; k++) of_entry |= parts[plan->keys[k].node->id];
  for (size_t k = 0; k < plan->once_keys.count; k++) of_once |= parts[plan->once_keys.items[k]->id];
  /* With only `split`, the ranks stand in a column of the sheet, so a ranked ballot takes several lines. */
  bool line_is_ballot = counts_ballots ? plan->stacked_count > 0 : (of_entry & USES_ITEMS) != 0;
  if (!of_once && !of_entry) plan->once_unit = ONCE_AMONG_LINES;
  if (!of_once && of_entry && plan->once_keys.count > 0 && plan->rules->once_keep != KEEP_NEITHER &&
      line_is_ballot)
    plan->once_unit = ONCE_AMONG_BALLOTS;
  return true;
}

/* Which row `keep` takes is known only at the end. */
static bool once_folds(const Plan *plan) {
  return !rules_state(plan->rules, ONCE_ONCE) ||
         (plan->rules->once_keep == KEEP_NEITHER && plan->once_unit == ONCE_AMONG_ROWS &&
          are_local(plan->once_keys) && !(plan->entry_is_block && plan->once_keys.count > 0));
}

static Mode choose_mode(const Plan *plan) {
  const Rules *rules = plan->rules;
  bool each_row =
      !plan->roster_match && !plan->has_sides && !rules->layout_has_blocks; /* No entry lacks a row. */
  bool fold = true;
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (!node->is_used) continue;
    each_row &= !node_looks_across(node);
    fold &= folds(plan, node);
  }
  for (size_t i = 0; i < plan->output_count; i++)
    each_row &= !plan->outputs[i].is_countback && !plan->outputs[i].is_late;
  each_row &= plan->prize_count == 0 && plan->spread_count == 0;
  if (rules->entry_per_row) return each_row ? MODE_EACH_ROW : MODE_KEEP_ROWS;
  return fold && once_folds(plan) && plan->opponent.count == 0 ? MODE_FOLD : MODE_KEEP_ROWS;
}

/* ---- What is folded, and what is kept ---- */

static bool push_new(Plan *plan, Nodes *nodes, Nodes more) {
  for (size_t i = 0; i < more.count; i++) {
    size_t at = 0;
    while (at < nodes->count && nodes->items[at] != more.items[i]) at++;
    if (at == nodes->count && !nodes_push(&plan->arena, nodes, more.items[i])) return false;
  }
  return true;
}

/* A group is within its entry, and a pool within its contest. */
static bool add_stage(Plan *plan, const Scope *scope) {
  FoldStage *stage = arena_push(&plan->arena, &plan->stages, &plan->stage_count, sizeof *stage);
  if (!stage) return false;
  stage->scope = scope;
  for (size_t k = 0; k < (scope->kind == SCOPE_POOL ? plan->contest_key_count : plan->key_count); k++)
    if (!nodes_push(&plan->arena, &stage->keys, plan->keys[k].node)) return false;
  return push_new(plan, &stage->keys, scope->keys) && push_new(plan, &plan->row_keys, stage->keys);
}

static bool list_fold_stages(Plan *plan) {
  if (!add_stage(plan, plan_entries(plan))) return false;
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (!node->is_streamed && !(node->is_used && divides_rows(node->scope))) continue;
    size_t at = 0;
    while (at < plan->stage_count && plan->stages[at].scope != node->scope) at++;
    if ((at == plan->stage_count && !add_stage(plan, node->scope)) ||
        (node->is_streamed && !nodes_push(&plan->arena, &plan->stages[at].aggregates, node)))
      return false;
  }
  return push_new(plan, &plan->row_keys, plan->once_keys);
}

static bool list_row_keys(Plan *plan) {
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (node->is_used && divides_rows(node->scope) && !push_new(plan, &plan->row_keys, node->scope->keys))
      return false;
    for (size_t k = 0; node->is_used && k < node->key_count; k++) {
      Nodes key = {node_keys(node).items + k, 1};
      if (key.items[0]->scope->kind == SCOPE_ROW && !push_new(plan, &plan->row_keys, key)) return false;
    }
  }
  return push_new(plan, &plan->row_keys, plan->once_keys);
}

bool plan_schedule(Plan *plan) {
  bool *used = memory_zeroed(plan->node_count, sizeof *used);
  if (!used) return false;
  mark_used(plan, used);
  memory_free(used);
  mark_certain(plan);
  for (size_t id = 0; id < plan->node_count; id++) {
    Node *node = plan->nodes[id];
    node->growth = growth_of(node);
    node->may_grow_huge = node->growth > HUGE_GROWTH && node_is(node, TRAIT_UNIT_BY_UNIT);
    node->is_local = node->scope->kind == SCOPE_ROW && !node_looks_across(node) && are_local(node->inputs);
    node->is_streamed = node->is_used && node_is(node, TRAIT_ACCUMULATES) && are_local(node->inputs) &&
                        is_found_as_rows_go_by(plan, node->scope) &&
                        (node->scope->kind != SCOPE_POOL || need_not_wait(plan, node->inputs));
  }
  if (!choose_once_unit(plan)) return false;
  plan->mode = choose_mode(plan);
  plan->thins_rows = plan->rules->once_keep != KEEP_NEITHER && plan->once_unit == ONCE_AMONG_ROWS &&
                     are_local(plan->once_keys) && (!plan->once_by || plan->once_by->is_local);
  return (plan->mode == MODE_FOLD ? list_fold_stages(plan) : list_row_keys(plan)) && plan_storage(plan);
}
