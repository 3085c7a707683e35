/* Gathering lists, and the functions of them. */
#include "tally/evaluate/lists.h"

#include "tally/evaluate/accumulator.h"
#include "tally/evaluate/evaluate.h"

#include <stdlib.h>

/* ---- Gathering. A group's word says whether it was offered a blank. ---- */

bool pooled_add(Accumulator *accumulator, StateSlots slots, const AggregateInput *offer) {
  Pooled *pooled = &accumulator->pooled;
  size_t offered = offer->values.numbers.count;
  Arena scratch = {0};
  uint32_t *filled = arena_array(&scratch, offered, sizeof *filled);
  size_t count = 0;
  for (size_t i = 0; filled && i < offered; i++) {
    if (vector_blank_at(&offer->values, i))
      *slot_at(slots, offer->owners[i]) = true;
    else
      filled[count++] = (uint32_t)i;
  }
  Vector values = offer->values;
  Numbers keys = offer->keys;
  uint32_t *owners = filled ? array_add(&pooled->owners, NULL, count, sizeof *owners) : NULL;
  Origin *origins = pooled->keeps_origins ? array_add(&pooled->origins, NULL, count, sizeof *origins) : NULL;
  for (size_t i = 0; owners && i < count; i++) owners[i] = offer->owners[filled[i]];
  for (size_t i = 0; origins && i < count; i++) origins[i] = input_origin(offer, filled[i]);
  pooled->is_keyed |= offer->is_keyed;
  bool ok = owners && (origins || !pooled->keeps_origins) &&
            (count == offered || (vector_gather(&scratch, &values, filled, count, &values) &&
                                  numbers_gather(&scratch, &keys, filled, count, &keys))) &&
            vector_store_add(&pooled->values, &accumulator->arena, &values) &&
            number_store_add(&pooled->keys, &accumulator->arena, &keys);
  arena_free(&scratch);
  return ok;
}

void pooled_free(Pooled *pooled) {
  array_free(&pooled->owners);
  array_free(&pooled->origins);
  vector_store_free(&pooled->values);
  number_store_free(&pooled->keys);
}

/* A list with the same units and these of the values. */
static List *list_pick(Arena *arena, const List *list, uint32_t *starts, const uint32_t *picked,
                       size_t count) {
  List *result = arena_copy(arena, list, 1, sizeof *list);
  if (!result) return NULL;
  result->starts = starts;
  result->origins = array_gather(arena, list->origins, sizeof(Origin), picked, count);
  return vector_gather(arena, &list->values, picked, count, &result->values) &&
                 numbers_gather(arena, &list->keys, picked, count, &result->keys)
             ? result
             : NULL;
}

/* Orders each unit's values. The caller frees the ordering if this succeeds. */
static bool order_list(const Frame *frame, const List *list, size_t unit_count, const SortKey *keys,
                       size_t key_count, Ordering *ordering) {
  if (!ordering_init(ordering, list->starts[unit_count], frame->threads)) return false;
  for (size_t unit = 1; unit < unit_count; unit++)
    if (list->starts[unit] > 0) ordering->parted[list->starts[unit] - 1] = 0;
  if (ordering_refine(ordering, keys, key_count)) return true;
  ordering_free(ordering);
  return false;
}

static bool order_by_value(const Frame *frame, const List *list, size_t unit_count, bool descending,
                           Ordering *ordering) {
  SortKey key = numbers_sort_key(&list->values.numbers, descending, 0);
  return order_list(frame, list, unit_count, &key, 1, ordering);
}

static const List *sorted_list(Frame *frame, const List *list, size_t unit_count, const SortKey *keys,
                               size_t key_count) {
  Ordering ordering;
  if (!order_list(frame, list, unit_count, keys, key_count, &ordering)) return NULL;
  const List *sorted = list_pick(frame->arena, list, list->starts, ordering.order, ordering.count);
  ordering_free(&ordering);
  return sorted;
}

static void encode_rows(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const Origin *origins = key->data;
  for (size_t i = 0; i < count; i++) codes[i] = origins[items[i]].row;
}

bool pooled_finish(Accumulator *accumulator, StateSlots slots, Frame *frame, Result *result) {
  Pooled *pooled = &accumulator->pooled;
  const uint32_t *owners = pooled->owners.items;
  size_t count = pooled->owners.count;
  uint32_t *starts = arena_zeroed(frame->arena, slots.count + 2, sizeof *starts);
  List all = {NULL,
              vector_store_view(&pooled->values),
              number_store_view(&pooled->keys),
              pooled->is_keyed,
              arena_array(frame->arena, slots.count, sizeof(bool)),
              pooled->origins.items};
  uint32_t *order = frame->arena->failed ? NULL : memory_array(count, sizeof *order);
  if (!order) return false;
  /* A counting sort. A unit with faults gets no values. */
  for (size_t i = 0; i < count; i++) starts[owners[i] + 2] += !result->faults || !result->faults[owners[i]];
  for (size_t unit = 0; unit < slots.count; unit++) {
    all.only_blanks[unit] =
        starts[unit + 2] == 0 && (*slot_at(slots, unit) != 0 || (result->faults && result->faults[unit]));
    starts[unit + 2] += starts[unit + 1];
  }
  for (size_t i = 0; i < count; i++)
    if (!result->faults || !result->faults[owners[i]]) order[starts[owners[i] + 1]++] = (uint32_t)i;
  array_free(&pooled->owners);
  result->list = list_pick(frame->arena, &all, starts, order, starts[slots.count]);
  free(order);
  pooled_free(pooled);
  if (result->list && result->list->origins &&
      (accumulator->node->inputs.count > 1 || accumulator->node->inputs.items[0]->kind != NODE_FEED)) {
    SortKey by_row = {.encode = encode_rows, .data = result->list->origins, .bits = 64};
    result->list = sorted_list(frame, result->list, slots.count, &by_row, 1);
  }
  return result->list;
}

const List *list_for_countback(Frame *frame, const List *list, size_t unit_count, bool lowest_is_best) {
  SortKey keys[] = {numbers_sort_key(&list->keys, true, 0),
                    numbers_sort_key(&list->values.numbers, !lowest_is_best, 0)};
  return sorted_list(frame, list, unit_count, keys, COUNT_OF(keys));
}

/* ---- Functions of lists ---- */

static const List *input_list(const Frame *frame, const Node *node, size_t i) {
  return frame->results[node->inputs.items[i]->id].list;
}

static bool mark_distinct(Frame *frame, const List *list, size_t unit_count, bool *kept) {
  size_t count = list->starts[unit_count];
  Cell *texts = arena_array(frame->arena, count, sizeof *texts);
  uint32_t *owners = arena_array(frame->arena, count, sizeof *owners);
  Buffer *exact = &frame->log->scratch;
  for (size_t unit = 0; texts && owners && unit < unit_count; unit++) {
    for (size_t i = list->starts[unit]; i < list->starts[unit + 1]; i++) {
      exact->size = 0;
      number_print_exact(exact, numbers_get(&list->values.numbers, i));
      if (exact->size > 0) buffer_add_byte(exact, '\0'); /* A half is not the text "1/2". */
      texts[i] = exact->size > 0 ? cell_new(frame->arena, buffer_text(exact), CELL_PLAIN)
                                 : vector_cell(&list->values, i);
      owners[i] = (uint32_t)unit;
    }
  }
  Grouping grouping;
  if (frame->arena->failed ||
      !keys_group(frame->arena, (Keys){count, &texts, 1, .within = owners}, NULL, &grouping))
    return false;
  for (size_t group = 0; group < grouping.count; group++) kept[grouping.first[group]] = true;
  return true;
}

/* Of equal values, the earliest is the first to be taken or dropped. */
static bool mark_by_size(Frame *frame, const Node *node, size_t unit_count, Result *result, bool *kept,
                         bool *only_blanks) {
  const List *list = input_list(frame, node, 0);
  Cut cut = (Cut)node->variant;
  Ordering ordering;
  if (!order_by_value(frame, list, unit_count, cut == CUT_LARGEST || cut == CUT_DROP_LARGEST, &ordering))
    return false;
  for (size_t unit = 0; unit < unit_count; unit++) {
    Number asked = numbers_get(input_numbers(frame, node, 1), unit);
    size_t size = list->starts[unit + 1] - list->starts[unit];
    int64_t n = 0;
    if (!number_to_whole(asked, &n) || n < 0) {
      only_blanks[unit] = true;
      if (!number_is_blank(asked)) (void)result_mark(frame, result, unit, PROBLEM_NOT_WHOLE);
      continue;
    }
    size_t taken = size_min((size_t)n, size);
    if (cut == CUT_TRIM && size > 0 && 2 * taken >= size) {
      if (!rules_allow(frame->plan->rules, DOUBT_TOO_FEW_TO_TRIM))
        (void)result_mark(frame, result, unit, PROBLEM_SHORT_TRIM);
      taken = 0;
    }
    size_t from = cut <= CUT_SMALLEST ? 0 : taken;
    size_t to = cut <= CUT_SMALLEST ? taken : cut == CUT_TRIM ? size - taken : size;
    for (size_t i = from; i < to; i++) kept[ordering.order[list->starts[unit] + i]] = true;
  }
  ordering_free(&ordering);
  return true;
}

bool evaluate_cut(Frame *frame, const Node *node, size_t count, Result *result) {
  Arena *arena = frame->arena;
  List list = *input_list(frame, node, 0);
  bool *kept = arena_zeroed(arena, list.starts[count], sizeof *kept);
  uint32_t *picked = arena_array(arena, list.starts[count] + 1U, sizeof *picked);
  uint32_t *starts = arena_zeroed(arena, count + 1, sizeof *starts);
  list.only_blanks = arena_copy(arena, list.only_blanks, count, sizeof(bool));
  if (arena->failed ||
      !(node->variant == CUT_DISTINCT ? mark_distinct(frame, &list, count, kept)
                                      : mark_by_size(frame, node, count, result, kept, list.only_blanks)))
    return false;
  for (uint32_t unit = 0, size = 0; unit < count; starts[++unit] = size) {
    for (uint32_t i = list.starts[unit]; i < list.starts[unit + 1]; i++) {
      picked[size] = i;
      size += kept[i];
    }
  }
  result->list = list_pick(arena, &list, starts, picked, starts[count]);
  return result->list;
}

bool evaluate_median(Frame *frame, const Node *node, size_t count, Result *result) {
  Arena *arena = frame->arena;
  const List *list = input_list(frame, node, 0);
  uint32_t *middles = arena_array(arena, 2 * count, sizeof *middles);
  Ordering ordering;
  if (!middles || !order_by_value(frame, list, count, false, &ordering)) return false;
  for (size_t unit = 0; unit < count; unit++) {
    size_t both_ends = (size_t)list->starts[unit] + list->starts[unit + 1];
    bool is_empty = list->starts[unit] == list->starts[unit + 1];
    middles[unit] = is_empty ? NO_INDEX : ordering.order[(both_ends - 1) / 2];
    middles[count + unit] = is_empty ? NO_INDEX : ordering.order[both_ends / 2];
  }
  ordering_free(&ordering);
  Numbers *median = &result->vector.numbers;
  Numbers upper;
  Numbers two = numbers_constant(count, number_whole(2));
  return numbers_gather(arena, &list->values.numbers, middles, count, median) &&
         numbers_gather(arena, &list->values.numbers, middles + count, count, &upper) &&
         numbers_apply(arena, '+', median, &upper, median, &result->problems) &&
         numbers_apply(arena, '/', median, &two, median, &result->problems);
}

bool evaluate_list_nth(Frame *frame, const Node *node, size_t count, Result *result) {
  const Node *source = node->inputs.items[1];
  const List *list = input_list(frame, node, 1);
  const uint32_t *map = frame_map(frame, node->scope, source->scope);
  uint32_t *picked = arena_array(frame->arena, count, sizeof *picked);
  if (source->kind == NODE_CUT && source->variant <= CUT_SMALLEST) {
    SortKey key = numbers_sort_key(&list->values.numbers, source->variant == CUT_LARGEST, 0);
    list = sorted_list(frame, list, frame->units[source->scope->id].count, &key, 1);
  }
  if (!map || !picked || !list) return false;
  for (size_t unit = 0; unit < count; unit++) {
    Number asked = numbers_get(input_numbers(frame, node, 0), unit);
    uint32_t start = list->starts[map[unit]];
    int64_t n = 0;
    picked[unit] = number_to_whole(asked, &n) && n >= 1 && n <= list->starts[map[unit] + 1] - start
                       ? start + (uint32_t)n - 1
                       : NO_INDEX;
    if (!mark_bad_position(frame, result, unit, asked)) return false;
  }
  return vector_gather(frame->arena, &list->values, picked, count, &result->vector) &&
         (source->scope == node->scope || faults_hand_down(frame, source, map, count, result));
}
