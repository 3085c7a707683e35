#include "audit/findings/opinions.h"

void reach_extend(Reach *reach, Number value) {
  Number *ends = reach->ends;
  if (number_is_blank(value)) return;
  if (number_is_blank(ends[0]) || number_compare(value, ends[0]) < 0) ends[0] = value;
  if (number_is_blank(ends[1]) || number_compare(value, ends[1]) > 0) ends[1] = value;
}

static bool is_term(const Auditor *auditor, const Node *node) {
  return auditor->measures.is_marked[node->id] && node->scope->kind == SCOPE_ROW && node->is_local &&
         !node->has_text && auditor->frame->results[node->id].is_done &&
         (node->kind == NODE_READ || node->kind == NODE_SCALAR || node_is(node, TRAIT_CONDITION));
}

static bool divides_a_panel(const Auditor *auditor, const Marking *marking, const Node *node) {
  const Numbers *values = frame_numbers(auditor->frame, node);
  const Mark *last = NULL;
  for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++) {
    if (numbers_blank_at(values, mark->row)) continue;
    if (last && last->item == mark->item &&
        number_compare(numbers_get(values, last->row), numbers_get(values, mark->row)) != 0)
      return true;
    last = mark;
  }
  return false;
}

/* A mark of the first criterion is taken whole, unless it is arithmetic on terms that are opinions. */
static void choose_nodes(const Auditor *auditor, const ContestAudit *contest, bool *is_chosen,
                         bool *has_chosen) {
  const Plan *plan = auditor->plan;
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    is_chosen[id] = is_term(auditor, node) && divides_a_panel(auditor, contest->markings, node);
    for (size_t i = 0; node->kind == NODE_ARITHMETIC && i < node->inputs.count; i++)
      has_chosen[id] |= is_chosen[node->inputs.items[i]->id] || has_chosen[node->inputs.items[i]->id];
  }
  for (size_t i = 0; i < auditor->measures.count; i++) {
    size_t id = auditor->measures.items[i].sources[0].value->id;
    is_chosen[id] = !has_chosen[id];
  }
}

static void find_directions(const Auditor *auditor, bool *counts_against) {
  for (size_t id = auditor->plan->node_count; id-- > 0;) {
    const Node *node = auditor->plan->nodes[id];
    if (!auditor->measures.is_marked[id] || node->kind != NODE_ARITHMETIC) continue;
    for (size_t i = 0; i < node->inputs.count; i++)
      counts_against[node->inputs.items[i]->id] =
          counts_against[id] != (i > 0 && (node->operators[i - 1] == '-' || node->operators[i - 1] == '/'));
  }
}

bool opinions_find(Auditor *auditor, const ContestAudit *contest, Opinions *opinions) {
  Arena *arena = &auditor->scratch;
  const Plan *plan = auditor->plan;
  bool *is_chosen = arena_zeroed(arena, plan->node_count, sizeof *is_chosen);
  bool *has_chosen = arena_zeroed(arena, plan->node_count, sizeof *has_chosen);
  bool *counts_against = arena_zeroed(arena, plan->node_count, sizeof *counts_against);
  if (arena->failed) return false;
  choose_nodes(auditor, contest, is_chosen, has_chosen);
  find_directions(auditor, counts_against);
  size_t number = auditor_contest_number(auditor, contest);
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  for (size_t id = 0; id < plan->node_count; id++) {
    if (!is_chosen[id]) continue;
    Reach *reaches = arena_zeroed(arena, contest->judge_count, sizeof *reaches);
    Opinion *opinion = arena_push(arena, &opinions->items, &opinions->count, sizeof *opinion);
    if (!reaches || !opinion) return false;
    *opinion = (Opinion){plan->nodes[id], counts_against[id], reaches};
    for (size_t i = 0; i < lists_size(auditor->contest_rows, number); i++)
      if (auditor->judge_of_row[rows[i]] != NO_INDEX)
        reach_extend(&reaches[auditor->judge_of_row[rows[i]]],
                     numbers_get(frame_numbers(auditor->frame, opinion->node), rows[i]));
  }
  return true;
}
