/* Aggregates that keep one running number for each group. */
#include "functions/aggregate.h"
#include "functions/families.h"

/* ---- sum, min and max. The state is a Totals, and the variant its kind. ---- */

static Totals *totals_of(const Aggregate *aggregate) {
  Totals *totals = aggregate->state;
  if (totals->kind != (TotalKind)aggregate->variant) totals->kind = (TotalKind)aggregate->variant;
  return totals;
}

static bool update_totals(Aggregate *aggregate, StateSlots slots, const AggregateInput *input) {
  return totals_add(totals_of(aggregate), slots, input->owners, &input->values.numbers);
}

static bool begin_merging_totals(Aggregate *aggregate, const Aggregate *other) {
  return totals_begin_merge(totals_of(aggregate), totals_of(other));
}

static bool merge_totals(Aggregate *aggregate, StateSlots slots, const Merge *merge) {
  return totals_merge(totals_of(aggregate), slots, merge->targets, totals_of(merge->from), merge->from_slots,
                      merge->sources, merge->count);
}

static bool finish_totals(Aggregate *aggregate, StateSlots slots, Call *call) {
  return totals_finish(totals_of(aggregate), slots, call->arena, &call->value.numbers, &call->problems);
}

static bool save_totals(const Aggregate *aggregate, StateSlots slots, Arena *scratch, ValueSink *take,
                        void *context) {
  for (uint32_t group = 0; group < slots.count; group++) {
    if (*slot_at(slots, group) == 0) continue;
    Number terms[2];
    size_t count = totals_terms(totals_of(aggregate), slots, group, scratch, terms);
    if (count == 0) return false;
    for (size_t i = 0; i < count; i++) take(context, &(SavedValue){group, .number = terms[i]});
  }
  return true;
}

static void release_totals(Aggregate *aggregate) { totals_free(aggregate->state); }

static const AggregateOperations TOTALS = {
    sizeof(Totals),           update_totals, merge_totals, finish_totals, save_totals, begin_merging_totals,
    .release = release_totals};

/* ---- count. A group's word is its count. ---- */

static bool update_counts(Aggregate *aggregate, StateSlots slots, const AggregateInput *input) {
  (void)aggregate;
  const Vector values = input->values;
  const uint32_t *owners = input->owners;
  if (input->counts) {
    for (size_t i = 0; i < values.numbers.count; i++) *slot_at(slots, owners[i]) += input->counts[i];
  } else if (!values.numbers.has_blank) {
    for (size_t i = 0; i < values.numbers.count; i++) ++*slot_at(slots, owners[i]);
  } else {
    for (size_t i = 0; i < values.numbers.count; i++)
      *slot_at(slots, owners[i]) += !vector_blank_at(&values, i);
  }
  return true;
}

static bool begin_merging_counts(Aggregate *aggregate, const Aggregate *other) {
  (void)aggregate, (void)other;
  return true;
}

static bool merge_counts(Aggregate *aggregate, StateSlots slots, const Merge *merge) {
  (void)aggregate;
  for (size_t i = 0; i < merge->count; i++)
    *slot_at(slots, merge->targets[i]) += *slot_at(merge->from_slots, merge->sources[i]);
  return true;
}

static bool finish_counts(Aggregate *aggregate, StateSlots slots, Call *call) {
  (void)aggregate;
  int64_t *counts = arena_array(call->arena, slots.count, sizeof *counts);
  if (!counts) return false;
  for (size_t group = 0; group < slots.count; group++) counts[group] = *slot_at(slots, group);
  call->value.numbers = numbers_of_scaled(counts, slots.count, 0);
  return true;
}

static bool save_counts(const Aggregate *aggregate, StateSlots slots, Arena *scratch, ValueSink *take,
                        void *context) {
  (void)aggregate, (void)scratch;
  for (uint32_t group = 0; group < slots.count; group++)
    take(context, &(SavedValue){group, .count = *slot_at(slots, group)});
  return true;
}

static const AggregateOperations COUNTS = {
    0, update_counts, merge_counts, finish_counts, save_counts, .begin_merge = begin_merging_counts};

/* ---- mean ---- */

/* The mean of no values is blank, and no fault. */
static bool divide_by_count(Call *call) {
  uint8_t *faults = NULL;
  if (!numbers_apply(call->arena, '/', call_numbers(call, 0), call_numbers(call, 1), &call->value.numbers,
                     &faults))
    return false;
  for (size_t unit = 0; faults && unit < call->count; unit++)
    if (faults[unit] == NUMBER_TOO_LONG && !call_mark(call, unit, PROBLEM_TOO_LONG)) return false;
  return true;
}

/* clang-format off */
const Function AGGREGATE_FUNCTIONS[] = {
    {"sum", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_AS_ARGUMENTS, "The total.", "sum(score)",
     FUNCTION_ADDS | FUNCTION_MOUNTS_UP | FUNCTION_RISES, TOTAL_SUM, .operations = &TOTALS,
     .joiner = "+", .wording = "the sum"},
    {"min", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_QUANTITY, .name = "x"}},
     GIVES_QUANTITY, PRINTS_AS_ARGUMENTS, "The lowest value.", "min(time)",
     FUNCTION_RISES, TOTAL_LEAST, .operations = &TOTALS, .wording = "the least"},
    {"max", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_QUANTITY, .name = "x"}},
     GIVES_QUANTITY, PRINTS_AS_ARGUMENTS, "The highest value.", "max(score)",
     FUNCTION_RISES, TOTAL_GREATEST, .operations = &TOTALS, .wording = "the greatest"},
    {"count", FUNCTION_AGGREGATE, 0, ANY_NUMBER, {{TAKES_ANYTHING, .name = "x"}},
     GIVES_NUMBER, PRINTS_PLAIN, "The number of rows, of values, or of times that a condition is true.",
     "count(score > 5)", FUNCTION_COUNTS, .operations = &COUNTS},
    {"mean", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_QUANTITY, .name = "x"}},
     GIVES_QUANTITY, PRINTS_AS_ARGUMENTS, "The total, divided by the number of values.", "mean(score)",
     FUNCTION_AVERAGES | FUNCTION_RISES, .kernel = divide_by_count, .parts = {"sum", "count"},
     .wording = "the mean"},
    {0},
};
