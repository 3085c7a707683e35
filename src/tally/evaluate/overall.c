/* overall: finding each unit's pool, and taking that pool's value. */
#include "tally/evaluate/evaluate.h"

/* The pools' own keys, numbered as the pools are. */
static bool index_pools(Frame *frame, const Scope *scope, bool by_contest, HashTable *index) {
  const Units *pools = &frame->units[scope->id];
  Cell **parts = arena_array(frame->arena, scope->keys.count, sizeof(Cell *));
  uint32_t *ids = arena_array(frame->arena, pools->count, sizeof *ids);
  for (size_t k = 0; parts && k < scope->keys.count; k++)
    parts[k] =
        frame_pick_cells(frame, frame->arena, scope->keys.items[k], pools->grouping.first, pools->count);
  return !frame->arena->failed &&
         keys_add(index,
                  (Keys){pools->count, parts, scope->keys.count, by_contest ? pools->contest : NULL,
                         .exact = frame->plan->rules->names_exact},
                  ids);
}

static bool find_pools(Frame *frame, const Scope *scope, Keys ours, uint32_t *found) {
  HashTable index;
  hash_table_init(&index, 0);
  bool ok =
      index_pools(frame, scope, ours.within, &index) && keys_find_by_ids(&index, ours, frame->threads, found);
  hash_table_free(&index);
  return ok;
}

/* Whether the pools are entries, which something other than the entry's own name seeks: its opponent. */
static bool seeks_other_entries(const Plan *plan, const Node *node) {
  Nodes theirs = node->inputs.items[0]->scope->keys;
  for (size_t i = 0; i < theirs.count; i++)
    if (plan_names_entry(plan, theirs.items[i]) && !plan_names_entry(plan, node->inputs.items[i + 1]))
      return true;
  return false;
}

static bool mark_other_contests(Frame *frame, const Node *node, Keys ours, const uint32_t *found,
                                Result *result) {
  if (!ours.within || !seeks_other_entries(frame->plan, node) || frame->is_among_tied ||
      rules_allow(frame->plan->rules, DOUBT_OTHER_CONTEST))
    return true;
  uint32_t *anywhere = arena_array(frame->arena, ours.count, sizeof *anywhere);
  ours.within = NULL;
  if (!anywhere || !find_pools(frame, node->inputs.items[0]->scope, ours, anywhere)) return false;
  for (size_t i = 0; i < ours.count; i++)
    if (found[i] == NO_INDEX && anywhere[i] != NO_INDEX &&
        !result_mark(frame, result, i, PROBLEM_OTHER_CONTEST))
      return false;
  return true;
}

/* Whether each unit seeks the pool that it is in. */
static bool seeks_own_pool(const Node *node) {
  const Scope *pools = node->inputs.items[0]->scope;
  for (size_t k = 0; k < node->key_count; k++)
    if (node_keys(node).items[k] != pools->keys.items[k]) return false;
  return pools->base == node->scope;
}

bool evaluate_overall(Frame *frame, const Node *node, size_t count, Result *result) {
  const Node *pooled = node->inputs.items[0];
  Keys ours;
  if (!faults_report(frame, pooled, NULL) || !frame_keys_by_ids(frame, node->scope, node_keys(node), &ours) ||
      (!pooled->scope->spans_contests && !frame_contests(frame, node->scope, &ours.within)))
    return false;
  const Units *pools = frame_units(frame, pooled->scope);
  if (!pools) return false;
  uint32_t *found = pools->grouping.of;
  if (!seeks_own_pool(node)) {
    found = arena_array(frame->arena, count, sizeof *found);
    if (!found || !find_pools(frame, pooled->scope, ours, found) ||
        !mark_other_contests(frame, node, ours, found, result))
      return false;
  }
  return vector_gather(frame->arena, frame_vector(frame, pooled), found, count, &result->vector);
}
