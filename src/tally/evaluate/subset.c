#include "tally/evaluate/subset.h"

bool frame_pick_entries(Frame *frame, const Entries *all, uint32_t contest, const uint32_t *picked,
                        size_t count, uint32_t *entry_of_row) {
  Entries entries;
  if (!entries_pick(frame->arena, frame->plan, all, picked, count, &entries)) return false;
  for (size_t k = 0; k < frame->plan->contest_key_count; k++) entries.keys[k] = all->keys[k] + contest;
  if (entries.contest) memset(entries.contest, 0, count * sizeof *entries.contest);
  entries.contest_count = 1;
  frame_set_entries(frame, entries, entry_of_row);
  return true;
}

/* Groups are numbered in the order of their first rows, and the two sides of a match share a row. */
static uint32_t find_group(const Units *groups, uint64_t first_row, uint32_t entry) {
  size_t low = 0;
  for (size_t high = groups->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (groups->rows[middle] < first_row)
      low = middle + 1;
    else
      high = middle;
  }
  while (low < groups->count && groups->entry[low] != entry) low++;
  return low < groups->count ? (uint32_t)low : NO_INDEX;
}

const uint32_t *subset_units(const Subset *subset, Frame *frame, const Scope *scope) {
  if (scope->kind != SCOPE_GROUP) return scope->kind == SCOPE_ROW ? subset->rows : subset->entries;
  const Units *ours = frame_units(frame, scope);
  const Units *all = &subset->whole->units[scope->id];
  uint32_t *theirs = ours ? arena_array(frame->arena, ours->count, sizeof *theirs) : NULL;
  for (size_t unit = 0; theirs && unit < ours->count; unit++) {
    if (frame_has_cells(subset->whole))
      theirs[unit] = all->grouping.of[subset->rows[ours->grouping.first[unit]]];
    else if (unit > 0 && ours->rows[unit] == ours->rows[unit - 1] &&
             ours->entry[unit] == ours->entry[unit - 1])
      theirs[unit] = theirs[unit - 1] + 1;
    else
      theirs[unit] = find_group(all, ours->rows[unit], subset->entries[ours->entry[unit]]);
  }
  return theirs;
}

/* A rewritten plan has the whole's nodes, and then its own. */
bool subset_keep_values(const Subset *subset, Frame *frame, NodeTest *test) {
  const Frame *whole = subset->whole;
  for (size_t id = 0; whole->plan && id < whole->plan->node_count; id++) {
    const Node *node = whole->plan->nodes[id];
    if (node->scope->kind == SCOPE_POOL || !whole->results[id].is_done || !test(node)) continue;
    const uint32_t *theirs = subset_units(subset, frame, node->scope);
    if (!theirs || !vector_gather(frame->arena, frame_vector(whole, node), theirs,
                                  frame->units[node->scope->id].count, &frame->results[id].vector))
      return false;
    frame->results[id].is_done = true;
  }
  return true;
}

Number *frame_begin_override(Frame *frame, const Node *node) {
  if (!frame_evaluate(frame, node)) return NULL;
  const Numbers *numbers = frame_numbers(frame, node);
  Number *values = arena_array(frame->arena, numbers->count, sizeof *values);
  for (size_t i = 0; values && i < numbers->count; i++) values[i] = numbers_get(numbers, i);
  return values;
}

bool frame_end_override(Frame *frame, const Node *node, const Number *values) {
  Vector *vector = &frame->results[node->id].vector;
  Numbers *numbers = &vector->numbers;
  if (vector->cells) vector->cells = arena_copy(frame->arena, vector->cells, numbers->count, sizeof(Cell));
  for (size_t i = 0; vector->cells && i < numbers->count; i++)
    if (number_is_blank(values[i]) && !numbers_blank_at(numbers, i)) vector->cells[i] = cell_blank();
  return numbers_pack(frame->arena, values, numbers->count, numbers);
}
