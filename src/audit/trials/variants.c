/* Plans that differ from the rules' own in one respect. Only the first criterion is ever rewritten, so what
 * is excluded and how ties are broken stay as the rules have them. */
#include "audit/audit.h"
#include "audit/measures.h"
#include "rules/plan/rewrite.h"

const Plan *variant_bare(Arena *arena, const Plan *plan) {
  Plan *bare = plan_for_result_alone(arena, plan);
  Rules *rules = arena_copy(arena, plan->rules, 1, sizeof *rules);
  if (arena->failed) return NULL;
  rules->top = LEADING_PLACES;
  rules->allowed = ~(DoubtSet)0; /* A trial asks who would win, and not whether its sheet is in doubt. */
  bare->rules = rules;
  return bare;
}

bool variant_uses_output(const Plan *plan, size_t output) {
  bool is_shown = output >= plan->criterion_count && output < plan->criterion_count + plan->show_count;
  return !is_shown && output != plan->display;
}

bool *variant_needs(Arena *arena, const Plan *plan) {
  bool *needed = arena_zeroed(arena, plan->node_count, sizeof *needed);
  if (!needed) return NULL;
  for (size_t i = 0; i < plan->output_count; i++)
    needed[plan->outputs[i].node->id] |= variant_uses_output(plan, i);
  for (size_t i = 0; i < plan->prize_count; i++) nodes_mark(plan->prizes[i].amounts, needed);
  plan_mark_inputs(plan, needed);
  return needed;
}

/* ---- Totals ---- */

typedef enum { TOTAL_FORM_OTHER, TOTAL_FORM_CONSTANT, TOTAL_FORM_FACTOR, TOTAL_FORM_TOTAL } TotalForm;

/* A chain has + and -, or else * and /. A total stays one when it is scaled, or has a constant added. */
static TotalForm form_of_chain(const Node *node, const uint8_t *forms) {
  TotalForm form = forms[node->inputs.items[0]->id];
  for (size_t i = 1; i < node->inputs.count && form != TOTAL_FORM_OTHER; i++) {
    TotalForm next = forms[node->inputs.items[i]->id];
    char operation = node->operators[i - 1];
    bool has_total = form == TOTAL_FORM_TOTAL || next == TOTAL_FORM_TOTAL;
    bool holds = operation == '+' || operation == '-' ? form != TOTAL_FORM_FACTOR && next != TOTAL_FORM_FACTOR
                 : operation == '*'                   ? form != next
                                                      : operation == '/' && next != TOTAL_FORM_TOTAL;
    form = next == TOTAL_FORM_OTHER || (has_total && !holds) ? TOTAL_FORM_OTHER : next > form ? next : form;
  }
  return form;
}

static TotalForm form_of(const Node *node, const uint8_t *forms) {
  if (node->kind == NODE_CONSTANT) return TOTAL_FORM_CONSTANT;
  if (node->kind == NODE_READ) return TOTAL_FORM_FACTOR;
  if (node_calls(node, FUNCTION_ROUNDS)) return forms[node->inputs.items[0]->id];
  if (node->kind == NODE_ARITHMETIC) return form_of_chain(node, forms);
  return node_calls(node, FUNCTION_ADDS) ? TOTAL_FORM_TOTAL : TOTAL_FORM_OTHER;
}

/* A TotalForm for each of the entries' nodes. */
static const uint8_t *find_forms(Arena *arena, const Plan *plan) {
  uint8_t *forms = arena_zeroed(arena, plan->node_count, 1);
  for (size_t id = 0; forms && id < plan->node_count; id++)
    if (plan->nodes[id]->scope->kind == SCOPE_ENTRY) forms[id] = (uint8_t)form_of(plan->nodes[id], forms);
  return forms;
}

const Plan *variant_by_mean(Arena *arena, const Plan *plan) {
  Rewriting rewriting;
  const uint8_t *forms = find_forms(arena, plan);
  bool *is_term = arena_zeroed(arena, plan->node_count, sizeof *is_term);
  if (arena->failed || forms[plan->outputs[0].node->id] != TOTAL_FORM_TOTAL ||
      !rewriting_init(&rewriting, arena, plan))
    return NULL;
  is_term[plan->outputs[0].node->id] = true;
  size_t sums = 0;
  bool has_condition = false;
  for (size_t id = plan->node_count; id-- > 0;) {
    const Node *node = plan->nodes[id];
    if (!is_term[id] || forms[id] != TOTAL_FORM_TOTAL) continue;
    for (size_t i = 0; i < node->inputs.count; i++) {
      const Node *input = node->inputs.items[i];
      is_term[input->id] |= !node_calls(node, FUNCTION_ADDS);
      has_condition |= input->kind == NODE_FEED && input->inputs.items[1];
    }
    if (!node_calls(node, FUNCTION_ADDS)) continue;
    sums++;
    Node count = *node;
    count.function = function_named("count");
    const Node *inputs[] = {node, rewriting_add(&rewriting, count)};
    Node mean = node_of_call(function_named("mean"), node->scope, node->span);
    mean.inputs = (Nodes){inputs, COUNT_OF(inputs)};
    rewriting.instead[id] = rewriting_add(&rewriting, mean);
  }
  /* Sums over different rows would be divided by different numbers, and lose their weights. */
  return sums > 1 && has_condition ? NULL : rewriting_finish(&rewriting);
}

const Plan *variant_with_stand_ins(Arena *arena, const Plan *plan, const Measures *measures,
                                   const Node ***stand_ins) {
  Rewriting rewriting;
  *stand_ins = arena_zeroed(arena, plan->node_count, sizeof(Node *));
  if (!rewriting_init(&rewriting, arena, plan)) return NULL;
  for (const Measure *measure = measures->items; measure < measures->items + measures->count; measure++) {
    for (const MarkSource *source = measure->sources; source < measure->sources + measure->source_count;
         source++) {
      if (rewriting.instead[source->feed->id]) continue;
      const Node **stand_in = &(*stand_ins)[source->value->id];
      if (!*stand_in)
        *stand_in = rewriting_add(&rewriting, (Node){.kind = NODE_CONSTANT,
                                                     .scope = plan_rows(plan),
                                                     .column = NO_INDEX,
                                                     .span = measure->span});
      Node *feed = rewriting_add(&rewriting, *source->feed);
      if (feed) feed->inputs.items[0] = *stand_in;
      rewriting.instead[source->feed->id] = feed;
    }
  }
  return rewriting_finish(&rewriting);
}
