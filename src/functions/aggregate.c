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

/* ---- Saving. A word is eight bytes, the lowest first, and a text has its size in front. ---- */

enum { WORD_BYTES = 8 };

static void write_word(Buffer *out, uint64_t word) {
  for (int i = 0; i < WORD_BYTES; i++) buffer_add_byte(out, (char)(word >> 8 * i));
}

static void write_number(Buffer *out, Number number) {
  Buffer digits = {0};
  number_print_exact(&digits, number);
  write_word(out, digits.size);
  buffer_add_buffer(out, &digits);
  buffer_free(&digits);
}

void saved_value_write(Buffer *out, SavedValue value) {
  uint64_t words[] = {value.group, value.row, value.line, value.cell.kind, value.cell.size};
  for (size_t i = 0; i < COUNT_OF(words); i++) write_word(out, words[i]);
  buffer_add(out, cell_text(value.cell));
  write_number(out, value.number);
  write_number(out, value.key);
}

static bool read_word(Text *saved, uint64_t *word) {
  if (saved->size < WORD_BYTES) return false;
  *word = 0;
  for (int i = 0; i < WORD_BYTES; i++) *word |= (uint64_t)(uint8_t)saved->bytes[i] << 8 * i;
  *saved = text_slice(*saved, WORD_BYTES, saved->size);
  return true;
}

static bool read_text(Text *saved, Text *text) {
  uint64_t size = 0;
  if (!read_word(saved, &size) || size > saved->size) return false;
  *text = text_slice(*saved, 0, (size_t)size);
  *saved = text_slice(*saved, (size_t)size, saved->size);
  return true;
}

static Number whole_of(Arena *arena, Text digits) {
  bool is_negative = text_starts_with(digits, "-");
  digits = text_slice(digits, is_negative, digits.size);
  for (size_t i = 0; i < digits.size; i++)
    if (!ascii_is_digit(digits.bytes[i])) return number_blank();
  return digits.size == 0 || digits.size > COMPUTED_DIGITS_LIMIT
             ? number_blank()
             : number_from_digits(arena, digits, 0, is_negative);
}

static bool read_number(Arena *arena, Text *saved, Number *number) {
  Text text;
  if (!read_text(saved, &text)) return false;
  const char *bar = memchr(text.bytes, '/', text.size);
  size_t split = bar ? (size_t)(bar - text.bytes) : text.size;
  *number = whole_of(arena, text_slice(text, 0, split));
  if (bar)
    *number = number_work(arena, *number, '/', whole_of(arena, text_slice(text, split + 1, text.size)));
  return text.size == 0 || !number_is_blank(*number);
}

bool saved_value_read(Arena *arena, Text *saved, size_t group_count, SavedValue *value) {
  uint64_t group = 0;
  uint64_t kind = 0;
  Text text;
  if (!read_word(saved, &group) || !read_word(saved, &value->row) || !read_word(saved, &value->line) ||
      !read_word(saved, &kind) || !read_text(saved, &text) || group >= group_count || kind > CELL_ERROR)
    return false;
  value->group = (uint32_t)group;
  value->cell = cell_new(arena, text, (CellKind)kind);
  return read_number(arena, saved, &value->number) && read_number(arena, saved, &value->key) &&
         !arena->failed;
}

bool aggregate_load_values(Aggregate *aggregate, StateSlots slots, Text saved) {
  Arena scratch = {0};
  bool ok = true;
  while (ok && saved.size > 0) {
    SavedValue value;
    arena_reset(&scratch);
    ok = saved_value_read(&scratch, &saved, slots.count, &value) &&
         aggregate->operations->update(
             aggregate, slots,
             &(AggregateInput){&value.group,
                               {numbers_constant(1, value.number), value.cell.size > 0 ? &value.cell : NULL},
                               numbers_constant(1, value.key),
                               !number_is_blank(value.key),
                               .rows = &value.row,
                               .lines = &value.line});
  }
  arena_free(&scratch);
  return ok;
}
