#include "audit/trials/terms.h"

bool terms_suit(const Node *aggregate) {
  for (size_t i = 0; i < aggregate->inputs.count; i++) {
    const Node *feed = aggregate->inputs.items[i];
    if (feed->kind != NODE_FEED || !feed->is_local || feed->inputs.items[2]) return false;
  }
  return node_is(aggregate, TRAIT_ACCUMULATES);
}

bool terms_add(Arena *arena, Terms *terms, const Node *aggregate, uint32_t number, bool *is_indirect) {
  for (size_t i = 0; i < aggregate->inputs.count; i++) {
    const Node *feed = aggregate->inputs.items[i];
    RowTerm *term = arena_push(arena, &terms->items, &terms->count, sizeof *term);
    if (!term) return false;
    *term = (RowTerm){number, feed};
    nodes_mark(feed->inputs.items[0]->inputs, is_indirect);
    nodes_mark((Nodes){feed->inputs.items + 1, 1}, is_indirect);
  }
  return true;
}

bool terms_index(Arena *arena, Terms *terms, const Plan *plan) {
  uint32_t *values = arena_array(arena, terms->count, sizeof *values);
  for (size_t i = 0; values && i < terms->count; i++)
    values[i] = (uint32_t)terms->items[i].feed->inputs.items[0]->id;
  return values && lists_make(arena, values, terms->count, plan->node_count, &terms->of_node);
}

static bool is_fed(const Auditor *auditor, RowTerm term, uint32_t row) {
  const Node *condition = term.feed->inputs.items[1];
  return !condition || numbers_true_at(frame_numbers(auditor->frame, condition), row);
}

bool term_has_value(const Auditor *auditor, RowTerm term, uint32_t row) {
  return is_fed(auditor, term, row) &&
         !vector_blank_at(frame_vector(auditor->frame, term.feed->inputs.items[0]), row);
}

/* Returns how many changes it has put there. */
static size_t put_change(const Auditor *auditor, RowTerm term, uint32_t row, Number after,
                         TermChange *change) {
  if (!is_fed(auditor, term, row)) return 0;
  *change = (TermChange){term.aggregate, auditor_entry(auditor, row), term_has_value(auditor, term, row),
                         numbers_get(frame_numbers(auditor->frame, term.feed->inputs.items[0]), row), after};
  return 1;
}

const TermChange *terms_list_changes(Arena *arena, const Terms *terms, const Auditor *auditor,
                                     const Trial *trial, size_t *count) {
  size_t most = trial->dropped_count * terms->count;
  for (size_t i = 0; i < trial->edit_count; i++) most += lists_size(terms->of_node, trial->edits[i].node->id);
  TermChange *changes = arena_array(arena, most, sizeof *changes);
  *count = 0;
  for (size_t i = 0; changes && i < trial->dropped_count; i++)
    for (size_t k = 0; k < terms->count; k++)
      *count += put_change(auditor, terms->items[k], trial->dropped[i], number_blank(), changes + *count);
  for (size_t i = 0; changes && i < trial->edit_count; i++) {
    const Edit *edit = &trial->edits[i];
    const uint32_t *own = lists_items(terms->of_node, edit->node->id);
    for (size_t k = 0; k < lists_size(terms->of_node, edit->node->id); k++)
      *count += put_change(auditor, terms->items[own[k]], edit->row, edit->value, changes + *count);
  }
  return changes;
}
