#include "tally/partial/wire/accumulators.h"

#include "tally/partial/wire/notes.h"

enum { LOAD_STEP = 1024 };

static void put_value(void *context, const SavedValue *value) {
  Buffer *out = context;
  wire_put(out, value->group);
  wire_put(out, (uint64_t)value->count);
  number_put(out, value->number);
  wire_put(out, value->row);
  if (value->row == 0) return;
  save_line(out, value->line);
  number_put(out, value->key);
  save_cell(out, value->cell);
}

bool save_stage(Buffer *out, StageState state) {
  for (size_t i = 0; i < state.stage->aggregates.count; i++) {
    const Accumulator *accumulator = &state.accumulators[i];
    const Aggregate *aggregate = &accumulator->aggregate;
    Buffer values = {0};
    Arena scratch = {0};
    bool ok = aggregate->operations->save(aggregate, stage_slots(state, i), &scratch, put_value, &values);
    if (!ok && !scratch.failed)
      (void)diagnostics_fail(&accumulator->log->diagnostics, PODIUM_BAD_DATA,
                             span_location(accumulator->node->span),
                             "this sum is past the limit of 100,000 digits; round the values that it adds");
    arena_free(&scratch);
    wire_put_buffer(out, &values);
    if (!ok) return false;
    save_faults(out, accumulator->log->context, accumulator->faults.items, accumulator->faults.count);
  }
  return true;
}

typedef struct {
  const uint32_t *records;
  size_t count;
  uint64_t counted; /* All the counts so far, which must not overflow. */
} Targets;

static bool load_some_values(Loader *loader, Arena *arena, Aggregate *aggregate, StateSlots slots,
                             Targets *targets) {
  Wire *wire = &loader->wire;
  uint32_t *owners = arena_array(arena, LOAD_STEP, sizeof *owners);
  int64_t *counts = arena_array(arena, LOAD_STEP, sizeof *counts);
  Number *numbers = arena_array(arena, LOAD_STEP, sizeof *numbers);
  Number *keys = arena_array(arena, LOAD_STEP, sizeof *keys);
  Cell *cells = arena_array(arena, LOAD_STEP, sizeof *cells);
  uint64_t *rows = arena_array(arena, LOAD_STEP, sizeof *rows);
  Line *lines = arena_array(arena, LOAD_STEP, sizeof *lines);
  size_t i = 0;
  for (; !arena->failed && i < LOAD_STEP && wire_has_more(wire); i++) {
    uint64_t saved = wire_take(wire, NO_INDEX);
    if (!wire_expect(wire, saved < targets->count && targets->records[saved] != NO_INDEX)) return false;
    owners[i] = targets->records[saved];
    counts[i] = (int64_t)wire_take(wire, ROSTER_ROWS - targets->counted);
    targets->counted += (uint64_t)counts[i];
    numbers[i] = number_take_from(wire, arena);
    uint64_t row = wire_take(wire, UINT64_MAX);
    rows[i] = row > 0 ? load_row_number(loader, row, loader->context->plan->item_bits) : 0;
    lines[i] = row > 0 ? load_line(loader) : 0;
    keys[i] = row > 0 ? number_take_from(wire, arena) : number_blank();
    cells[i] = row > 0 ? load_cell(loader, arena) : cell_blank();
  }
  AggregateInput input = {owners, .values.cells = cells, .rows = rows, .lines = lines, .counts = counts};
  return !arena->failed && wire_is_sound(wire) && numbers_pack(arena, numbers, i, &input.values.numbers) &&
         numbers_pack(arena, keys, i, &input.keys) &&
         aggregate->operations->update(aggregate, slots, &input) && !aggregate->arena.failed;
}

static bool load_accumulator(Loader *loader, Accumulator *accumulator, StateSlots slots, Targets targets) {
  Arena arena = {0};
  Loader values = load_section(loader);
  bool ok = true;
  for (; ok && wire_has_more(&values.wire); arena_reset(&arena))
    ok = load_some_values(&values, &arena, &accumulator->aggregate, slots, &targets);
  arena_free(&arena);
  /* A fault's code and the names in its place are not copied when it is carried. */
  Arena *lasting = &accumulator->log->arena;
  Faults **faults = ok ? load_faults(loader, lasting, targets.count) : NULL;
  for (size_t saved = 0; ok && faults && saved < targets.count; saved++)
    ok = !faults[saved] || (wire_expect(&loader->wire, targets.records[saved] != NO_INDEX) &&
                            accumulator_carry(accumulator, targets.records[saved], faults[saved]));
  return ok && !lasting->failed && !accumulator->aggregate.arena.failed && wire_is_sound(&loader->wire);
}

bool load_stage(Loader *loader, StageState state, const uint32_t *records, size_t count) {
  for (size_t i = 0; i < state.stage->aggregates.count; i++)
    if (!load_accumulator(loader, &state.accumulators[i], stage_slots(state, i),
                          (Targets){records, count, 0}))
      return false;
  return true;
}
