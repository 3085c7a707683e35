#include "rules/plan/rewrite.h"

#include <assert.h>

/* No node is replaced by more than two. */
enum { MOST_GROWTH = 3 };

static void shift_output(uint32_t *number, size_t by) {
  if (*number != NO_INDEX) *number -= (uint32_t)by;
}

Plan *plan_for_places_alone(Arena *arena, const Plan *plan) {
  Plan *bare = arena_copy(arena, plan, 1, sizeof *plan);
  Output *outputs = arena_copy(arena, plan->outputs, plan->output_count, sizeof *outputs);
  if (arena->failed) return NULL;
  bare->outputs = outputs;
  bare->output_count -= plan->show_count;
  memmove(outputs + plan->criterion_count, outputs + plan->criterion_count + plan->show_count,
          (bare->output_count - plan->criterion_count) * sizeof *outputs);
  uint32_t *later[] = {&bare->list_by, &bare->exclusion, &bare->added, &bare->row_count, &bare->display};
  for (size_t i = 0; i < COUNT_OF(later); i++) shift_output(later[i], plan->show_count);
  bare->show_count = bare->check_count = bare->prize_count = bare->spread_count = 0;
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
