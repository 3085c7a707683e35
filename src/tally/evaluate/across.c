/* overall and place: values that depend on the other entries of the contest. */
#include "tally/evaluate/evaluate.h"

/* The pools' own keys, numbered as the pools are. */
static bool index_pools(Frame *frame, const Scope *scope, bool by_contest, HashTable *index) {
  const Units *pools = &frame->units[scope->id];
  Cell **parts = arena_array(frame->arena, scope->keys.count, sizeof(Cell *));
  uint32_t *ids = arena_array(frame->arena, pools->count, sizeof *ids);
  for (size_t k = 0; parts && k < scope->keys.count; k++)
    parts[k] = array_gather(frame->arena, frame_vector(frame, scope->keys.items[k])->cells, sizeof(Cell),
                            pools->grouping.first, pools->count);
  return !frame->arena->failed &&
         keys_add(index,
                  (Keys){pools->count, parts, scope->keys.count, by_contest ? pools->contest : NULL,
                         .exact = frame->plan->rules->names_exact},
                  ids);
}

static bool find_pools(Frame *frame, const Scope *scope, Keys ours, uint32_t *found) {
  HashTable index;
  hash_table_init(&index, 0);
  bool ok = index_pools(frame, scope, ours.within, &index) && keys_find(&index, ours, found);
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

bool evaluate_overall(Frame *frame, const Node *node, size_t count, Result *result) {
  const Node *pooled = node->inputs.items[0];
  uint32_t *found = arena_array(frame->arena, count, sizeof *found);
  Keys ours;
  return found && faults_report(frame, pooled, NULL) &&
         frame_keys(frame, node->scope, (Nodes){node->inputs.items + 1, node->inputs.count - 1}, &ours) &&
         (pooled->scope->spans_contests || frame_contests(frame, node->scope, &ours.within)) &&
         find_pools(frame, pooled->scope, ours, found) &&
         mark_other_contests(frame, node, ours, found, result) &&
         vector_gather(frame->arena, frame_vector(frame, pooled), found, count, &result->vector);
}

enum { PARTED_BY_FIELD, PARTED_BY_VALUE };

/* Places are kept in tenths, which holds the halves of "average". */
static void number_places(const Ordering *ordering, const Numbers *values, bool averages, int64_t *places) {
  for (size_t at = 0, field_start = 0, end = 0; at < ordering->count; at = end) {
    end = ordering_run_end(ordering, at);
    int64_t first = (int64_t)(at - field_start) + 1;
    int64_t place = averages ? 5 * (first + (int64_t)(end - field_start)) : first;
    for (size_t i = at; i < end; i++)
      places[ordering->order[i]] = numbers_blank_at(values, ordering->order[i]) ? SCALED_BLANK : place;
    if (ordering->parted[end - 1] == PARTED_BY_FIELD) field_start = end;
  }
}

bool evaluate_place(Frame *frame, const Node *node, size_t count, Result *result) {
  const Node *feed = node->inputs.items[0];
  Numbers values = *input_numbers(frame, feed, 0);
  if (!faults_report_across(frame, feed)) return false;
  if (feed->inputs.items[1]) {
    uint32_t *competing = array_of_indexes(frame->arena, count);
    for (size_t i = 0; competing && i < count; i++)
      if (!numbers_true_at(input_numbers(frame, feed, 1), i)) competing[i] = NO_INDEX;
    if (!competing || !numbers_gather(frame->arena, &values, competing, count, &values)) return false;
  }
  Grouping fields;
  int64_t *places = arena_array(frame->arena, count, sizeof *places);
  Ordering ordering;
  Nodes per = {node->inputs.items + 1, node->inputs.count - 1};
  if (!places || !frame_group_in_contests(frame, node->scope, per, &fields) ||
      !ordering_init(&ordering, count, frame->threads))
    return false;
  frame_note_blank_keys(frame, per);
  SortKey keys[] = {sort_key_of_ids(fields.of, fields.count, PARTED_BY_FIELD),
                    numbers_sort_key(&values, !(node->variant & PLACE_LOWEST), PARTED_BY_VALUE)};
  bool ok = ordering_refine(&ordering, keys, COUNT_OF(keys));
  if (ok) number_places(&ordering, &values, node->variant & PLACE_AVERAGE, places);
  if (ok) result->vector.numbers = numbers_of_scaled(places, count, node->variant & PLACE_AVERAGE ? 1 : 0);
  ordering_free(&ordering);
  return ok;
}
