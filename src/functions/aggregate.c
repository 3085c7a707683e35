#include "functions/aggregate.h"

#include "base/platform/threads.h"

Origin input_origin(const AggregateInput *input, size_t i) {
  if (input->origins) return input->origins[i];
  uint32_t unit = input->units ? input->units[i] : (uint32_t)i;
  return (Origin){input->feed, unit, input->rows[unit], input->lines[unit]};
}

bool aggregate_init(Aggregate *aggregate, const AggregateOperations *operations, int variant) {
  *aggregate = (Aggregate){operations, variant, .state = memory_zeroed(1, operations->state_size)};
  return aggregate->state;
}

void aggregate_free(Aggregate *aggregate) {
  if (aggregate->state && aggregate->operations->release) aggregate->operations->release(aggregate);
  memory_free(aggregate->state);
  arena_free(&aggregate->arena);
  *aggregate = (Aggregate){0};
}

/* ---- Sharing. The first share goes to the aggregate itself, and each other to one of its own. ---- */

/* A share has at least this many values for each group, or merging it would cost more than was saved. */
enum { VALUES_WORTH_A_MERGE = 4 };

typedef struct {
  Aggregate *aggregate;
  StateSlots slots;
  AggregateInput input;
} UpdateShare;

static bool update_share(void *context, size_t job, size_t thread) {
  (void)thread;
  UpdateShare *share = (UpdateShare *)context + job;
  return share->aggregate->operations->update(share->aggregate, share->slots, &share->input);
}

static bool start_share(Arena *arena, UpdateShare *share) {
  const Aggregate *whole = share->aggregate;
  size_t count = share->slots.count;
  share->slots = (StateSlots){arena_zeroed(arena, count, sizeof(int64_t)), sizeof(int64_t), count};
  share->aggregate = arena_zeroed(arena, 1, sizeof(Aggregate));
  return !arena->failed && aggregate_init(share->aggregate, whole->operations, whole->variant);
}

bool aggregate_update_shared(Aggregate *aggregate, StateSlots slots, const AggregateInput *input,
                             size_t threads) {
  const AggregateOperations *operations = aggregate->operations;
  const Numbers *values = &input->values.numbers;
  size_t count = size_min(threads, values->count / VALUES_WORTH_A_MERGE / size_max(slots.count, RANGE_ITEMS));
  /* These need nothing but the numbers, and keep none of them. */
  bool only_runs = operations->begin_merge && !operations->take_values && !input->counts &&
                   !input->values.cells && numbers_all_decimal(values);
  if (count < 2 || !only_runs) return operations->update(aggregate, slots, input);
  Arena arena = {0};
  UpdateShare *shares = arena_zeroed(&arena, count, sizeof *shares);
  const uint32_t *groups = array_of_indexes(&arena, slots.count);
  bool ok = !arena.failed;
  for (size_t i = 0, from = 0; ok && i < count; i++) {
    size_t size = (values->count - from) / (count - i);
    shares[i] = (UpdateShare){
        aggregate, slots, {input->owners + from, .values.numbers = numbers_slice(values, from, size)}};
    ok = i == 0 || start_share(&arena, &shares[i]);
    from += size;
  }
  ok = ok && threads_run(count, count, update_share, shares);
  for (size_t i = 1; shares && i < count && shares[i].aggregate; i++) {
    if (ok) (void)operations->begin_merge(aggregate, shares[i].aggregate);
    ok = ok && operations->merge(aggregate, slots,
                                 &(Merge){shares[i].aggregate, shares[i].slots, groups, groups, slots.count});
    aggregate_free(shares[i].aggregate);
  }
  arena_free(&arena);
  return ok;
}
