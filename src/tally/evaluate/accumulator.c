#include "tally/evaluate/accumulator.h"

#include "tally/evaluate/evaluate.h"
#include "tally/faults/blank_terms.h"

enum { LIST_STEP = 2048 };

/* Where a group's value may never be needed, it carries its faults. */
static bool carries_faults(const Node *node) { return !node->is_certain && node->scope->kind != SCOPE_POOL; }

bool accumulator_init(Accumulator *accumulator, const Node *node, WarningLog *log) {
  const Function *function = node->function;
  *accumulator = (Accumulator){.node = node, .log = log};
  bool ok = function ? aggregate_init(&accumulator->aggregate, function->operations, function->variant)
                     : aggregate_init(&accumulator->aggregate,
                                      node->kind == NODE_LIST ? &GATHER_LIST : &ONE_VALUE, node->variant);
  accumulator->aggregate.context = accumulator;
  accumulator->aggregate.end_size = node->end_size;
  return ok;
}

void accumulator_free(Accumulator *accumulator) {
  aggregate_free(&accumulator->aggregate);
  array_free(&accumulator->faults);
}

static Faults *carried_by(const Accumulator *accumulator, size_t group) {
  return group < accumulator->faults.count ? ((Faults **)accumulator->faults.items)[group] : NULL;
}

bool accumulator_carry(Accumulator *accumulator, size_t group, const Faults *more) {
  Array *all = &accumulator->faults;
  if (!more) return true;
  while (all->count <= group)
    if (!array_add(all, &(Faults *){NULL}, 1, sizeof(Faults *))) return false;
  faults_add_all(&accumulator->aggregate.arena, (Faults **)all->items + group, more);
  return true;
}

static bool take_faults(Accumulator *accumulator, Frame *frame, const Node *input, const uint32_t *owners) {
  if (accumulator->node->scope->kind == SCOPE_POOL) return faults_report_across(frame, input);
  if (!carries_faults(accumulator->node)) return faults_report(frame, input, NULL);
  Faults **faults = NULL;
  if (!faults_gather(frame, input, &faults)) return false;
  for (size_t unit = 0; faults && unit < frame->units[input->scope->id].count; unit++)
    if (!accumulator_carry(accumulator, owners[unit], faults[unit])) return false;
  return true;
}

static bool take_blank_terms(Accumulator *accumulator, Frame *frame, const Node *feed,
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
    bool ok = true;
    if (carries_faults(accumulator->node))
      ok = accumulator_carry(accumulator, owners[unit], &(Faults){.first = &fault});
    else if (accumulator->node->scope->kind == SCOPE_POOL)
      fault_raise_across(frame, feed->scope, unit, &fault);
    else
      fault_raise(frame->log, &fault);
    memory_free(fault.error.message);
    if (!ok) return false;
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
                            .feed = (uint32_t)feed->id,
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

static bool take_offer(Accumulator *accumulator, StateSlots slots, const AggregateInput *offer) {
  Aggregate *aggregate = &accumulator->aggregate;
  return aggregate->operations->update(aggregate, slots, offer) && !aggregate->arena.failed;
}

/* The least and the greatest are among the values that the list has kept. */
static bool feed_middles(Accumulator *accumulator, StateSlots slots, const Frame *frame, const List *list,
                         const uint32_t *owners) {
  const ListMiddles *middles = &list->middles;
  size_t count = middles->sums.count;
  if (count == 0 || !node_calls(accumulator->node, FUNCTION_ADDS | FUNCTION_COUNTS)) return true;
  /* A unit with faults has lost its other values, and these go with them. */
  uint32_t *picked = arena_array(frame->arena, count, sizeof *picked);
  size_t kept = 0;
  for (uint32_t i = 0; picked && i < count; i++)
    if (list_size(list, middles->units[i]) > 0) picked[kept++] = i;
  const uint32_t *units = array_gather(frame->arena, middles->units, sizeof *units, picked, kept);
  AggregateInput offer = {array_gather(frame->arena, owners, sizeof *owners, units, units ? kept : 0),
                          .keys = numbers_constant(kept, number_blank()),
                          .counts =
                              array_gather(frame->arena, middles->counts, sizeof(int64_t), picked, kept)};
  return !frame->arena->failed &&
         numbers_gather(frame->arena, &middles->sums, picked, kept, &offer.values.numbers) &&
         take_offer(accumulator, slots, &offer);
}

/* A step at a time, since a list may have as many values as the sheet has rows. */
static bool feed_list(Accumulator *accumulator, StateSlots slots, const Frame *frame, const Node *input,
                      const uint32_t *owners) {
  const List *list = frame->results[input->id].list;
  const Units *units = &frame->units[input->scope->id];
  Numbers blank = numbers_constant(1, number_blank());
  for (size_t unit = 0; unit < units->count; unit++)
    if (list->only_blanks[unit] &&
        !take_offer(accumulator, slots,
                    &(AggregateInput){
                        &owners[unit], {blank, NULL}, blank, .rows = units->rows, .lines = units->lines}))
      return false;
  if (!feed_middles(accumulator, slots, frame, list, owners)) return false;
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
                                      list->is_keyed, list->origins ? list->origins + from : NULL,
                                      (uint32_t)input->id, value_units, units->rows, .lines = units->lines});
  }
  return ok;
}

bool accumulator_feed(Accumulator *accumulator, StateSlots slots, Frame *frame, const Node *input,
                      const uint32_t *owners) {
  if (!take_faults(accumulator, frame, input, owners)) return false;
  if (node_is_list(input)) return feed_list(accumulator, slots, frame, input, owners);
  AggregateInput offer;
  return take_blank_terms(accumulator, frame, input, owners) && offer_feed(frame, input, owners, &offer) &&
         aggregate_update_shared(&accumulator->aggregate, slots, &offer, frame->threads) &&
         !accumulator->aggregate.arena.failed;
}

bool accumulator_begin_merge(Accumulator *accumulator, const Accumulator *other) {
  Aggregate *aggregate = &accumulator->aggregate;
  return aggregate->operations->begin_merge &&
         aggregate->operations->begin_merge(aggregate, &other->aggregate) && other->faults.count == 0;
}

bool accumulator_merge(Accumulator *accumulator, StateSlots slots, const Merge *merge) {
  Aggregate *aggregate = &accumulator->aggregate;
  const Accumulator *other = merge->from->context;
  for (size_t i = 0; other->faults.count > 0 && i < merge->count; i++)
    if (!accumulator_carry(accumulator, merge->targets[i], carried_by(other, merge->sources[i])))
      return false;
  return aggregate->operations->merge(aggregate, slots, merge) && !aggregate->arena.failed;
}

bool accumulator_take_values(Accumulator *accumulator, Accumulator *other, const uint32_t *map) {
  Aggregate *aggregate = &accumulator->aggregate;
  return !aggregate->operations->take_values ||
         aggregate->operations->take_values(aggregate, &other->aggregate, map);
}

/* A unit with faults has no values, as if they were all blank. */
static List *without_faulty(Arena *arena, List *list, Faults *const *faults) {
  bool *kept = arena_array(arena, list->starts[list->unit_count], sizeof *kept);
  for (size_t unit = 0; kept && unit < list->unit_count; unit++) {
    memset(kept + list->starts[unit], !faults[unit], list_size(list, unit));
    list->only_blanks[unit] |= faults[unit] != NULL;
  }
  return kept ? list_keep(arena, list, kept) : NULL;
}

/* Values come feed by feed, and a list has them as the sheet does. */
static bool take_list(const Node *node, Frame *frame, List *list, Result *result) {
  if (result->faults && list->starts) list = without_faulty(frame->arena, list, result->faults);
  if (list && list->origins && (node->inputs.count > 1 || node->inputs.items[0]->kind != NODE_FEED))
    list = list_sort_by_row(frame->arena, list, frame->threads);
  result->list = list;
  return list;
}

bool accumulator_finish(Accumulator *accumulator, StateSlots slots, Frame *frame, Result *result) {
  const Node *node = accumulator->node;
  Aggregate *aggregate = &accumulator->aggregate;
  for (size_t group = 0; group < accumulator->faults.count; group++) {
    Faults *faults = carried_by(accumulator, group);
    if (faults && !result->faults) result->faults = arena_zeroed(frame->arena, slots.count, sizeof(Faults *));
    if (faults && result->faults) result->faults[group] = faults;
  }
  Call call = {node->function, frame->arena, &frame->log->scratch,
               frame->threads, slots.count,  .value = vector_of_cells(NULL, slots.count)};
  bool ok = aggregate->operations->finish(aggregate, slots, &call);
  result->vector = (Vector){call.value.numbers, node->has_text ? call.value.cells : NULL};
  result->problems = call.problems;
  ok = ok && (!call.list || take_list(node, frame, call.list, result)) &&
       (node->kind != NODE_ONE_VALUE || one_value_check(node, slots, frame, result));
  arena_adopt(frame->arena, &aggregate->arena);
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

bool evaluate_accumulated(Frame *frame, const Node *node, size_t count, Result *result) {
  if (node->kind == NODE_ONE_VALUE && node->scope->kind == SCOPE_ENTRY && !frame->entry_of_row)
    return take_rows_value(frame, node, result);
  StateSlots slots = {memory_zeroed(count, sizeof(int64_t)), sizeof(int64_t), count};
  Accumulator accumulator;
  bool ok = accumulator_init(&accumulator, node, frame->log) && slots.first;
  accumulator.aggregate.keeps_origins = node->kind != NODE_LIST || node->variant != GATHER_AS_THEY_COME;
  const uint32_t *owners = NULL;
  for (size_t i = 0; ok && i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    if (i == 0 || input->scope != node->inputs.items[i - 1]->scope)
      owners = frame_map(frame, input->scope, node->scope);
    ok = owners && accumulator_feed(&accumulator, slots, frame, input, owners);
  }
  ok = ok && accumulator_finish(&accumulator, slots, frame, result);
  accumulator_free(&accumulator);
  memory_free(slots.first);
  return ok;
}
