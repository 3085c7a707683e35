/* Making nodes and scopes, each only once. */
#include "base/text/display.h"
#include "rules/plan/planner.h"

/* To find a node again takes only one part of a step, so that no sum that can be typed out is too long. */
enum { WORK_LIMIT = 1000000, PARTS_OF_A_STEP = 4 };

bool graph_spend(Planner *planner, size_t work, Span span) {
  planner->work += work * PARTS_OF_A_STEP;
  return planner->work / PARTS_OF_A_STEP <= WORK_LIMIT ||
         span_fail(planner->diagnostics, span,
                   "with their ranges written out, the rules are past the limit of 1,000,000 steps");
}

static void add_word(Buffer *key, uint64_t word) {
  buffer_add(key, (Text){(const char *)&word, sizeof word});
}

static bool may_be_text(const Node *node) {
  if (node->kind == NODE_CONSTANT) return node->text.size > 0;
  if (node->kind == NODE_ROW) return node->variant != ORIGIN_NUMBER;
  if (node->kind == NODE_READ)
    return node->variant == READ_TEXT || node->variant == READ_ANY || node->variant == READ_SHOWN;
  for (size_t i = 0; node_is(node, TRAIT_PASSES_FIRST | TRAIT_PASSES_ANY) && i < node->inputs.count; i++)
    if (node_carries(node, i) && node->inputs.items[i]->has_text) return true;
  return node_is(node, TRAIT_TEXT);
}

static unsigned uses_of(const Rules *rules, const Node *node) {
  unsigned uses = 0;
  if (node_calls(node, FUNCTION_MOUNTS_UP | FUNCTION_COUNTS)) uses = USES_TOTAL;
  if (node->kind == NODE_ONE_VALUE) uses = USES_ONE_VALUE;
  if (node->kind == NODE_MATCH && rules->lookups[node->sheet - 1].is_roster) uses = USES_THE_ROSTER;
  if (node->kind == NODE_ARITHMETIC || node->function) uses |= USES_CALCULATION;
  if (node->kind == NODE_STANDING || node->kind == NODE_WON || node->kind == NODE_PAID) uses = USES_STANDINGS;
  for (size_t i = 0; i < node->scope->keys.count; i++)
    uses |= node->scope->keys.items[i]->uses & USES_STANDINGS;
  if (node->scope->spans_contests) uses |= USES_ALL_CONTESTS;
  for (size_t i = 0; i < node->inputs.count; i++)
    if (node->inputs.items[i]) uses |= node->inputs.items[i]->uses;
  if (node->kind == NODE_READ) uses |= USES_OWN_CELLS;
  if (node->kind == NODE_BROADCAST || node->kind == NODE_OVERALL) uses &= ~(unsigned)USES_OWN_CELLS;
  return uses;
}

const Node *graph_intern(Planner *planner, Node model, const Node *const *inputs, size_t count) {
  Plan *plan = planner->plan;
  Buffer *key = &planner->key;
  if (!model.scope) return NULL;
  if (model.kind != NODE_COLUMN && model.kind != NODE_TABLE_CELL && model.kind != NODE_READ)
    model.column = NO_INDEX;
  key->size = 0;
  uint64_t parts[] = {model.kind,          (uint64_t)model.variant,
                      model.scope->id,     model.sheet,
                      model.column,        model.is_quiet,
                      model.text.size,     count,
                      model.key_count,     (uintptr_t)model.function,
                      model.prefers_lowest};
  for (size_t i = 0; i < COUNT_OF(parts); i++) add_word(key, parts[i]);
  for (size_t i = 0; i < count; i++) add_word(key, inputs[i] ? inputs[i]->id : NO_INDEX);
  buffer_add(key, cell_text(model.text));
  if (model.operators) buffer_add(key, (Text){model.operators, count - 1});
  number_print_exact(key, model.number);

  uint32_t id = 0;
  plan->arena.failed |=
      key->failed ||
      !hash_table_add(&planner->nodes, &(Cell){.bytes = key->bytes, .size = (uint32_t)key->size}, 1, &id);
  if (plan->arena.failed) return NULL;
  bool is_known = id < plan->node_count;
  planner->work += is_known;
  if (!graph_spend(planner, !is_known, model.span)) return NULL;
  if (is_known) return plan->nodes[id];
  model.id = id;
  model.inputs = (Nodes){arena_copy(&plan->arena, inputs, count, sizeof(Node *)), count};
  if (model.text.size == 0) model.text = cell_blank();
  Node *node = arena_copy(&plan->arena, &model, 1, sizeof model);
  Node **slot = arena_push(&plan->arena, &plan->nodes, &plan->node_count, sizeof(Node *));
  if (plan->arena.failed) return NULL;
  node->has_text = may_be_text(node);
  node->uses = uses_of(planner->rules, node);
  *slot = node;
  return node;
}

static bool all_made(const Node *const *inputs, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!inputs[i]) return false;
  return count > 0;
}

const Node *graph_apply(Planner *planner, NodeKind kind, int variant, Span span, const Node *const *inputs,
                        size_t count) {
  if (!all_made(inputs, count)) return NULL;
  return graph_intern(planner,
                      (Node){.kind = kind, .variant = variant, .scope = inputs[0]->scope, .span = span},
                      inputs, count);
}

const Node *graph_number(Planner *planner, const Scope *scope, Number number, Span span) {
  return graph_intern(planner, (Node){.kind = NODE_CONSTANT, .scope = scope, .number = number, .span = span},
                      NULL, 0);
}

const Node *graph_text(Planner *planner, const Scope *scope, Text text, Span span) {
  Cell cell = cell_new(&planner->plan->arena, text, CELL_PLAIN);
  return graph_intern(planner, (Node){.kind = NODE_CONSTANT, .scope = scope, .text = cell, .span = span},
                      NULL, 0);
}

const Node *graph_feed(Planner *planner, const Node *value) {
  if (!value) return NULL;
  return graph_intern(planner, (Node){.kind = NODE_FEED, .scope = value->scope, .span = value->span},
                      (const Node *[]){value, NULL, NULL}, 3);
}

const Node *graph_call(Planner *planner, const Function *function, Span span, const Node *const *inputs,
                       size_t count) {
  if (!all_made(inputs, count)) return NULL;
  return graph_intern(planner, node_of_call(function, inputs[0]->scope, span), inputs, count);
}

const Node *graph_aggregate(Planner *planner, const Function *function, const Scope *scope, Span span,
                            Nodes inputs) {
  if (!all_made(inputs.items, inputs.count)) return NULL;
  return graph_intern(planner, node_of_call(function, scope, span), inputs.items, inputs.count);
}

const Node *graph_count(Planner *planner, const Scope *scope, Span span, Nodes inputs) {
  return graph_aggregate(planner, function_named("count"), scope, span, inputs);
}

static bool has_all_keys(Nodes whole, Nodes part) {
  for (size_t i = 0; i < part.count; i++) {
    size_t k = 0;
    while (k < whole.count && whole.items[k] != part.items[i]) k++;
    if (k == whole.count) return false;
  }
  return true;
}

bool scope_is_within(const Scope *fine, const Scope *coarse) {
  if (fine == coarse || fine->kind == SCOPE_ROW) return true;
  return fine->kind == SCOPE_GROUP &&
         (coarse->kind == SCOPE_ENTRY ||
          (coarse->kind == SCOPE_GROUP && has_all_keys(fine->keys, coarse->keys)));
}

bool graph_fail_on_scope(Planner *planner, Span use) {
  Excerpt name = excerpt(span_text(use));
  return span_fail(planner->diagnostics, use,
                   "%s has a value for each group of its `per`, and one value is needed here; pass it to an "
                   "aggregate, as in sum(%s)",
                   name.text, name.text);
}

const Node *graph_move(Planner *planner, const Node *node, const Scope *scope, Span use) {
  if (!node || node->scope == scope) return node;
  if (scope_is_within(scope, node->scope))
    return graph_intern(planner, (Node){.kind = NODE_BROADCAST, .scope = scope, .span = use}, &node, 1);
  if (node->scope->kind == SCOPE_ROW) {
    const Node *feed = graph_feed(planner, node);
    return feed ? graph_intern(planner, (Node){.kind = NODE_ONE_VALUE, .scope = scope, .span = use}, &feed, 1)
                : NULL;
  }
  (void)graph_fail_on_scope(planner, use);
  return NULL;
}

static bool same_keys(ScopeKind kind, Nodes a, Nodes b) {
  /* A pool's keys are matched one by one with others, so their order counts. */
  if (kind == SCOPE_POOL)
    return a.count == b.count && (a.count == 0 || memcmp(a.items, b.items, a.count * sizeof(Node *)) == 0);
  return has_all_keys(a, b) && has_all_keys(b, a);
}

const Scope *graph_scope(Planner *planner, Scope model) {
  Plan *plan = planner->plan;
  for (size_t i = 0; i < plan->scope_count; i++) {
    const Scope *known = plan->scopes[i];
    if (known->kind == model.kind && known->base == model.base &&
        known->spans_contests == model.spans_contests && same_keys(model.kind, known->keys, model.keys))
      return known;
  }
  model.id = plan->scope_count;
  Scope *scope = arena_copy(&plan->arena, &model, 1, sizeof model);
  Scope **slot = scope ? arena_push(&plan->arena, &plan->scopes, &plan->scope_count, sizeof(Scope *)) : NULL;
  if (slot) *slot = scope;
  return slot ? scope : NULL;
}

bool graph_push(Planner *planner, Nodes *nodes, const Node *node) {
  const Node **slot =
      node ? arena_push(&planner->plan->arena, &nodes->items, &nodes->count, sizeof(Node *)) : NULL;
  if (slot) *slot = node;
  return slot;
}
