#include "rules/plan/rewrite.h"

#include <assert.h>

/* No node is replaced by more than two. */
enum { MOST_GROWTH = 3 };

Plan *plan_for_result_alone(Arena *arena, const Plan *plan) {
  Plan *bare = arena_copy(arena, plan, 1, sizeof *plan);
  Output *outputs = arena_copy(arena, plan->outputs, plan->output_count, sizeof *outputs);
  if (arena->failed) return NULL;
  bare->outputs = outputs;
  for (size_t i = 0; i < plan->show_count; i++) outputs[plan->criterion_count + i].is_late = true;
  if (plan->display != NO_INDEX) outputs[plan->display].is_late = true;
  bare->check_count = bare->spread_count = 0;
  return bare;
}

bool rewriting_init(Rewriting *rewriting, Arena *arena, const Plan *plan) {
  *rewriting = (Rewriting){arena, plan, arena_array(arena, MOST_GROWTH * plan->node_count, sizeof(Node *)),
                           plan->node_count, arena_zeroed(arena, plan->node_count, sizeof(Node *))};
  if (!arena->failed) memcpy(rewriting->nodes, plan->nodes, plan->node_count * sizeof(Node *));
  return !arena->failed;
}

Node *rewriting_add(Rewriting *rewriting, Node model) {
  assert(rewriting->node_count < MOST_GROWTH * rewriting->from->node_count);
  model.id = rewriting->node_count;
  model.inputs.items = arena_copy(rewriting->arena, model.inputs.items, model.inputs.count, sizeof(Node *));
  Node *node = arena_copy(rewriting->arena, &model, 1, sizeof model);
  if (rewriting->arena->failed) return NULL;
  rewriting->nodes[rewriting->node_count++] = node;
  return node;
}

const Plan *rewriting_finish(Rewriting *rewriting) {
  const Plan *from = rewriting->from;
  const Node **instead = rewriting->instead;
  for (size_t id = 0; id < from->node_count; id++) {
    const Node *node = from->nodes[id];
    Node *copy = NULL;
    if (node_spans_contests(node))
      continue; /* Such a plan sees one contest, so it is given the whole's value. */
    for (size_t i = 0; !instead[id] && i < node->inputs.count; i++) {
      const Node *input = node->inputs.items[i];
      if (!input || !instead[input->id]) continue;
      if (!copy) copy = rewriting_add(rewriting, *node);
      if (copy) copy->inputs.items[i] = instead[input->id];
    }
    if (copy) instead[id] = copy;
  }
  Plan *plan = arena_copy(rewriting->arena, from, 1, sizeof *plan);
  Output *outputs = arena_copy(rewriting->arena, from->outputs, from->output_count, sizeof *outputs);
  if (rewriting->arena->failed) return NULL;
  if (instead[outputs[0].node->id]) outputs[0].node = instead[outputs[0].node->id];
  plan->outputs = outputs;
  plan->nodes = rewriting->nodes;
  plan->node_count = rewriting->node_count;
  return plan;
}
