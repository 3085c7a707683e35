#include "tally/evaluate/accumulator.h"

#include "tally/evaluate/evaluate.h"
#include "tally/faults/blank_terms.h"

#include <stdlib.h>

enum { LIST_STEP = 2048 };

static bool is_fold(const Node *node, Fold fold) {
  return node->kind == NODE_FOLD && node->variant == (int)fold;
}
static bool keeps_totals(const Node *node) { return node->kind == NODE_FOLD && node->variant < FOLD_COUNT; }
static bool keeps_picks(const Node *node) { return node->kind == NODE_FOLD && node->variant > FOLD_COUNT; }

/* Where a group's value may never be needed, a second word carries its faults. */
static bool carries_faults(const Node *node) { return !node->is_certain && node->scope->kind != SCOPE_POOL; }

size_t accumulator_slots(const Node *node) { return 1U + carries_faults(node); }

void accumulator_init(Accumulator *accumulator, const Node *node, WarningLog *log) {
  TotalKind kind = is_fold(node, FOLD_MIN)   ? TOTAL_LEAST
                   : is_fold(node, FOLD_MAX) ? TOTAL_GREATEST
                                             : TOTAL_SUM;
  *accumulator = (Accumulator){.node = node, .log = log, .totals = {.kind = kind}};
}

void accumulator_free(Accumulator *accumulator) {
  arena_free(&accumulator->arena);
  totals_free(&accumulator->totals);
  pooled_free(&accumulator->pooled);
}

Origin input_origin(const AggregateInput *offer, size_t i) {
  if (offer->origins) return offer->origins[i];
  uint32_t unit = offer->units ? offer->units[i] : (uint32_t)i;
  return (Origin){offer->feed, unit, offer->rows[unit], offer->lines[unit]};
}

static void carry(Accumulator *accumulator, int64_t *slot, const Faults *more) {
  Faults *faults = slot_pointer(slot + 1);
  faults_add_all(&accumulator->arena, &faults, more);
  slot_set_pointer(slot + 1, faults);
}

static bool take_faults(Accumulator *accumulator, StateSlots slots, Frame *frame, const Node *input,
                        const uint32_t *owners) {
  if (accumulator->node->scope->kind == SCOPE_POOL) return faults_report_across(frame, input);
  if (!carries_faults(accumulator->node)) return faults_report(frame, input, NULL);
  Faults **faults = NULL;
  if (!faults_gather(frame, input, &faults)) return false;
  for (size_t unit = 0; faults && unit < frame->units[input->scope->id].count; unit++)
    if (faults[unit]) carry(accumulator, slot_at(slots, owners[unit]), faults[unit]);
  return true;
}

static bool take_blank_terms(Accumulator *accumulator, StateSlots slots, Frame *frame, const Node *feed,
                             const uint32_t *owners) {
  const Node *const *inputs = feed->inputs.items;
  const Numbers *values = frame_numbers(frame, inputs[0]);
  if (!values->has_blank || !accumulator->node->is_summed ||
      rules_allow(frame->plan->rules, DOUBT_BLANK_TERM))
    return true;
  for (size_t unit = 0; unit < values->count; unit++) {
    BlankTerm term = blank_term_find(frame, inputs[0], unit);
    if (!term.read || (inputs[1] && !numbers_true_at(frame_numbers(frame, inputs[1]), unit))) continue;
    Fault fault = {.error = blank_term_describe(frame, term, unit)};
    if (!fault.error.message) return false;
    if (carries_faults(accumulator->node))
      carry(accumulator, slot_at(slots, owners[unit]), &(Faults){.first = &fault});
    else if (accumulator->node->scope->kind == SCOPE_POOL)
      fault_raise_across(frame, feed->scope, unit, &fault);
    else
      fault_raise(frame->log, &fault);
    free(fault.error.message);
  }
  return true;
}

static bool offer_feed(Frame *frame, const Node *feed, const uint32_t *owners, AggregateInput *offer) {
  Arena *arena = frame->arena;
  const Node *const *inputs = feed->inputs.items;
  const Units *units = &frame->units[feed->scope->id];
  const Line *own_lines = frame->results[inputs[0]->id].lines;
  *offer = (AggregateInput){owners,
                            *frame_vector(frame, inputs[0]),
                            .is_keyed = inputs[2],
                            .feed = feed,
                            .rows = units->rows,
                            .lines = own_lines ? own_lines : units->lines};
  offer->keys = inputs[2] ? *frame_numbers(frame, inputs[2]) : numbers_constant(units->count, number_blank());
  bool has_blank_key = offer->is_keyed && offer->keys.has_blank;
  if (!inputs[1] && !has_blank_key) return true;

  uint32_t *picked =
      inputs[1] ? arena_array(arena, units->count, sizeof *picked) : array_of_indexes(arena, units->count);
  if (!picked) return false;
  size_t count = inputs[1] ? numbers_find_true(frame_numbers(frame, inputs[1]), picked) : units->count;
  if (has_blank_key) {
    /* A value with no key has no place in the order. */
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
      if (!numbers_blank_at(&offer->keys, picked[i])) picked[kept++] = picked[i];
    count = kept;
  }
  offer->units = picked;
  offer->owners = array_gather(arena, owners, sizeof *owners, picked, count);
  return vector_gather(arena, &offer->values, picked, count, &offer->values) &&
         numbers_gather(arena, &offer->keys, picked, count, &offer->keys);
}

static void count_values(StateSlots slots, const AggregateInput *offer) {
  const Vector values = offer->values;
  const uint32_t *owners = offer->owners;
  if (!values.numbers.has_blank) {
    for (size_t i = 0; i < values.numbers.count; i++) ++*slot_at(slots, owners[i]);
  } else {
    for (size_t i = 0; i < values.numbers.count; i++)
      *slot_at(slots, owners[i]) += !vector_blank_at(&values, i);
  }
}

static bool take_offer(Accumulator *accumulator, StateSlots slots, const AggregateInput *offer) {
  const Node *node = accumulator->node;
  if (is_fold(node, FOLD_COUNT)) count_values(slots, offer);
  bool ok = keeps_totals(node)
                ? totals_add(&accumulator->totals, slots, offer->owners, &offer->values.numbers)
            : keeps_picks(node) ? picks_add(accumulator, slots, offer)
                                : node->kind == NODE_FOLD || pooled_add(accumulator, slots, offer);
  return ok && !accumulator->arena.failed;
}

/* A step at a time, since a list may have as many values as the sheet has rows. */
static bool feed_list(Accumulator *accumulator, StateSlots slots, const Frame *frame, const Node *input,
                      const uint32_t *owners) {
  const List *list = frame->results[input->id].list;
  const Units *units = &frame->units[input->scope->id];
  for (size_t unit = 0; unit < units->count; unit++) {
    if (list->only_blanks[unit] && keeps_totals(accumulator->node)) totals_add_blank(slots, owners[unit]);
    if (list->only_blanks[unit] && accumulator->node->kind == NODE_POOL) *slot_at(slots, owners[unit]) = true;
  }
  uint32_t value_units[LIST_STEP];
  uint32_t value_owners[LIST_STEP];
  bool ok = true;
  /* An empty list is offered too, to say whether it is keyed. */
  for (size_t from = 0, unit = 0; ok && from < size_max(list->values.numbers.count, 1); from += LIST_STEP) {
    size_t count = size_min(LIST_STEP, list->values.numbers.count - from);
    for (size_t i = 0; i < count; i++) {
      while (list->starts[unit + 1] <= from + i) unit++;
      value_units[i] = (uint32_t)unit;
      value_owners[i] = owners[unit];
    }
    Vector values = {numbers_slice(&list->values.numbers, from, count),
                     list->values.cells ? list->values.cells + from : NULL};
    ok = take_offer(accumulator, slots,
                    &(AggregateInput){value_owners, values, numbers_slice(&list->keys, from, count),
                                      list->is_keyed, list->origins ? list->origins + from : NULL, input,
                                      value_units, units->rows, units->lines});
  }
  return ok;
}

bool accumulator_feed(Accumulator *accumulator, StateSlots slots, Frame *frame, const Node *input,
                      const uint32_t *owners) {
  AggregateInput offer;
  return take_faults(accumulator, slots, frame, input, owners) &&
         (node_is_list(input)
              ? feed_list(accumulator, slots, frame, input, owners)
              : take_blank_terms(accumulator, slots, frame, input, owners) &&
                    offer_feed(frame, input, owners, &offer) && take_offer(accumulator, slots, &offer));
}

bool accumulator_begin_merge(Accumulator *accumulator, const Accumulator *other) {
  const Node *node = accumulator->node;
  return (!keeps_totals(node) || totals_begin_merge(&accumulator->totals, &other->totals)) &&
         !keeps_picks(node) && !carries_faults(node);
}

bool accumulator_merge(Accumulator *accumulator, StateSlots slots, const uint32_t *targets,
                       const Accumulator *other, StateSlots other_slots, const uint32_t *sources,
                       size_t count) {
  const Node *node = accumulator->node;
  if (keeps_totals(node) &&
      !totals_merge(&accumulator->totals, slots, targets, &other->totals, other_slots, sources, count))
    return false;
  for (size_t i = 0; i < count && (!keeps_totals(node) || carries_faults(node)); i++) {
    int64_t *slot = slot_at(slots, targets[i]);
    const int64_t *theirs = slot_at(other_slots, sources[i]);
    if (keeps_picks(node) && !picks_merge(accumulator, slot, *theirs)) return false;
    if (!keeps_picks(node) && !keeps_totals(node)) *slot += *theirs;
    if (carries_faults(node) && theirs[1] != 0) carry(accumulator, slot, slot_pointer(theirs + 1));
  }
  return !accumulator->arena.failed;
}

bool accumulator_take_values(Accumulator *accumulator, Accumulator *other, const uint32_t *map) {
  Pooled *ours = &accumulator->pooled;
  Pooled *theirs = &other->pooled;
  uint32_t *owners = theirs->owners.items;
  for (size_t i = 0; i < theirs->owners.count; i++) owners[i] = map[owners[i]];
  if (other == accumulator) return true;
  arena_adopt(&accumulator->arena, &other->arena);
  if (theirs->owners.count == 0) return true;
  Vector values = vector_store_view(&theirs->values);
  Numbers keys = number_store_view(&theirs->keys);
  ours->is_keyed |= theirs->is_keyed;
  return array_add(&ours->owners, owners, theirs->owners.count, sizeof *owners) &&
         vector_store_add(&ours->values, NULL, &values) && number_store_add(&ours->keys, NULL, &keys);
}

static bool finish_counts(StateSlots slots, Arena *arena, Numbers *result) {
  int64_t *counts = arena_array(arena, slots.count, sizeof *counts);
  if (!counts) return false;
  for (size_t group = 0; group < slots.count; group++) counts[group] = *slot_at(slots, group);
  *result = numbers_of_scaled(counts, slots.count, 0);
  return true;
}

bool accumulator_finish(Accumulator *accumulator, StateSlots slots, Frame *frame, Result *result) {
  const Node *node = accumulator->node;
  result->vector = vector_of_cells(NULL, slots.count);
  for (size_t group = 0; carries_faults(node) && group < slots.count; group++) {
    Faults *faults = slot_pointer(slot_at(slots, group) + 1);
    if (faults && !result->faults) result->faults = arena_zeroed(frame->arena, slots.count, sizeof(Faults *));
    if (faults && result->faults) result->faults[group] = faults;
  }
  bool ok = keeps_totals(node)        ? totals_finish(&accumulator->totals, slots, frame->arena,
                                                      &result->vector.numbers, &result->problems)
            : keeps_picks(node)       ? picks_finish(accumulator, slots, frame, result)
            : node->kind == NODE_FOLD ? finish_counts(slots, frame->arena, &result->vector.numbers)
                                      : pooled_finish(accumulator, slots, frame, result);
  arena_adopt(frame->arena, &accumulator->arena);
  result->has_faults = result->problems || result->faults;
  result->is_done = ok;
  return ok && faults_blank_out(frame->arena, result->faults, &result->vector) && !frame->arena->failed;
}

/* Where each row is an entry, a column's one value is the row's. */
static bool take_rows_value(Frame *frame, const Node *node, Result *result) {
  const Node *feed = node->inputs.items[0];
  const Result *value = &frame->results[feed->inputs.items[0]->id];
  result->vector = value->vector;
  result->lines = value->lines;
  return node->is_certain ? faults_report(frame, feed, NULL) : faults_gather(frame, feed, &result->faults);
}

bool evaluate_aggregate(Frame *frame, const Node *node, size_t count, Result *result) {
  if (is_fold(node, FOLD_ONLY) && node->scope->kind == SCOPE_ENTRY && !frame->entry_of_row)
    return take_rows_value(frame, node, result);
  size_t stride = accumulator_slots(node) * sizeof(int64_t);
  StateSlots slots = {memory_zeroed(count, stride), stride, count};
  Accumulator accumulator;
  accumulator_init(&accumulator, node, frame->log);
  accumulator.pooled.keeps_origins = true;
  bool ok = slots.first;
  const uint32_t *owners = NULL;
  for (size_t i = 0; ok && i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    if (i == 0 || input->scope != node->inputs.items[i - 1]->scope)
      owners = frame_map(frame, input->scope, node->scope);
    ok = owners && accumulator_feed(&accumulator, slots, frame, input, owners);
  }
  ok = ok && accumulator_finish(&accumulator, slots, frame, result);
  accumulator_free(&accumulator);
  free(slots.first);
  return ok;
}
