#include "rules/plan/sharing.h"

static bool numbers_rows(const Node *node) {
  return node->kind == NODE_ROW && node->variant == ORIGIN_NUMBER;
}

/* A part does not know how many rows came before it, and a block may be cut in two. */
static bool can_merge(const Plan *plan) {
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    bool keeps_values = plan->mode == MODE_FOLD && node->is_streamed && node->kind == NODE_LIST;
    if (node->is_used && (numbers_rows(node) || keeps_values)) return false;
  }
  return plan->mode != MODE_KEEP_ROWS && !plan->entry_is_block && !rules_state(plan->rules, ONCE_ONCE);
}

static bool any_marked(Nodes nodes, const bool *marks) {
  for (size_t i = 0; i < nodes.count; i++)
    if (nodes.items[i] && marks[nodes.items[i]->id]) return true;
  return false;
}

static bool is_made_of_rows(const Scope *scope) {
  while (scope->kind == SCOPE_POOL) scope = scope->base;
  return scope->kind != SCOPE_ENTRY;
}

static bool has_value_for_each_entry(const Node *node) {
  return node->scope->kind == SCOPE_ENTRY && !node_is_list(node) && node->kind != NODE_FEED &&
         node->kind != NODE_CRITERION;
}

static bool push(Arena *arena, Nodes *nodes, const Node *node) {
  const Node **slot = arena_push(arena, &nodes->items, &nodes->count, sizeof(Node *));
  if (slot) *slot = node;
  return slot;
}

static void mark(bool *marks, const Node *node) {
  if (node) marks[node->id] = true;
}

/* What stands only in `among tied` is worked out for a few matches, and never for all the rows. */
static const bool *find_used_for_all(Arena *arena, const Plan *plan) {
  bool *for_all = arena_zeroed(arena, plan->node_count, sizeof *for_all);
  if (!for_all) return NULL;
  for (size_t i = 0; i < plan->output_count; i++)
    if (plan->outputs[i].block == 0) mark(for_all, plan->outputs[i].node);
  for (size_t i = 0; i < plan->check_count; i++) mark(for_all, plan->checks[i].node);
  for (size_t i = 0; i < plan->prize_count; i++)
    for (size_t k = 0; k < plan->prizes[i].amounts.count; k++)
      mark(for_all, plan->prizes[i].amounts.items[k]);
  plan_mark_inputs(plan, for_all);
  return for_all;
}

/* Marks the nodes that cannot be had without the rows. */
static bool find_handed_on(Sharing *sharing, Arena *arena, const Plan *plan, bool *needs_rows) {
  const bool *is_used = find_used_for_all(arena, plan);
  if (!is_used) return false;
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    bool follows_rows = is_made_of_rows(node->scope) || any_marked(node->inputs, needs_rows);
    needs_rows[id] = follows_rows && !has_value_for_each_entry(node);
    if (!is_used[id] || !has_value_for_each_entry(node)) continue;
    if (follows_rows && !push(arena, &sharing->handed_on, node)) return false;
    if (node->kind == NODE_MATCH && !push(arena, &sharing->entry_matches, node)) return false;
  }
  return true;
}

static bool sifts_by_row_number(const Plan *plan, bool *marks) {
  memset(marks, 0, plan->node_count);
  mark(marks, plan->where);
  for (size_t k = 0; k < plan->key_count; k++) mark(marks, plan->keys[k].node);
  plan_mark_inputs(plan, marks);
  for (size_t id = 0; id < plan->node_count; id++)
    if (marks[id] && numbers_rows(plan->nodes[id])) return true;
  return false;
}

static const char *obstacle_in_statements(const Plan *plan, const bool *needs_rows) {
  if (plan->rules->entry_per_row || plan->entry_is_block) return "an entry for each row or block";

  if (plan->spread_count > 0) return "`show … per`";
  for (size_t i = 0; i < plan->output_count; i++)
    if (plan->outputs[i].block == 0 && needs_rows[plan->outputs[i].node->id]) return "a countback";
  for (size_t i = 0; i < plan->check_count; i++)
    if (plan->checks[i].node->scope->kind != SCOPE_ROW && needs_rows[plan->checks[i].node->id])
      return "a `check` of groups";
  return NULL;
}

static void mark_work_of_shards(const Sharing *sharing, const Plan *plan, bool *marks) {
  memset(marks, 0, plan->node_count);
  for (size_t i = 0; i < sharing->handed_on.count; i++) mark(marks, sharing->handed_on.items[i]);
  for (size_t i = 0; i < plan->once_keys.count; i++) mark(marks, plan->once_keys.items[i]);
  mark(marks, plan->once_by);
  for (size_t i = 0; i < plan->check_count; i++)
    if (plan->checks[i].node->scope->kind == SCOPE_ROW) mark(marks, plan->checks[i].node);
  plan_mark_inputs(plan, marks);
}

/* The sides of a match stay together, and a roster that names no contests must meet each of them. */
static bool keeps_contests_together(const Plan *plan) {
  bool together = plan->has_sides || plan->once_unit == ONCE_AMONG_BALLOTS;
  for (size_t k = 0; plan->roster_match && k < plan->contest_key_count; k++)
    together |= !plan->keys[k].follows_roster;
  return together;
}

bool sharing_find(Sharing *sharing, Arena *arena, const Plan *plan) {
  *sharing = (Sharing){.merges = can_merge(plan)};
  bool *marks = arena_zeroed(arena, plan->node_count, sizeof *marks);
  if (!marks || !find_handed_on(sharing, arena, plan, marks)) return false;
  sharing->obstacle = obstacle_in_statements(plan, marks);
  if (sifts_by_row_number(plan, marks)) sharing->obstacle = "the row's number in a key or a `where`";
  mark_work_of_shards(sharing, plan, marks);
  bool needs_contest = keeps_contests_together(plan);
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (!marks[id]) continue;
    needs_contest |= node_looks_across(node) || node->scope->kind == SCOPE_POOL;
    if (node->uses & USES_STANDINGS) sharing->obstacle = "a value of rows that waits for the places";
    if (node->scope->spans_contests) sharing->obstacle = "a value of rows `in all contests`";
  }
  if (!sharing->obstacle) sharing->shard_keys = needs_contest ? SHARDS_BY_CONTEST : SHARDS_BY_ENTRY;
  return true;
}
