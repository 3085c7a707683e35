/* Gathering each group's values into a list. They are kept as they come, each with its group, and are sorted
 * by group at the end. A group's word says whether it was offered a blank. */
#include "base/tuple_table.h"
#include "functions/middles.h"

/* Ends take room of their own, so they are watched only once the groups have this many times their values. */
enum { ENDS_WORTH_WATCHING = 4 };

typedef struct {
  Array owners, origins;
  VectorStore values;
  NumberStore keys;
  bool is_keyed;
  Middles middles;
  /* Where repeats are dropped: the values as they are spelled, and the pairs of a group and one of those. */
  HashTable spellings;
  TupleTable seen;
  bool has_seen;
} Gathered;

/* No UTF-8 begins as a number's spelling does. */
static Cell spell_value(Arena *scratch, Buffer *key, const Vector *values, size_t i) {
  if (numbers_blank_at(&values->numbers, i)) return values->cells[i];
  key->size = 0;
  buffer_add_byte(key, '\xFF');
  number_add_spelling(key, numbers_get(&values->numbers, i));
  buffer_add(key, cell_text(vector_cell(values, i)));
  return cell_new(scratch, buffer_text(key), CELL_PLAIN);
}

/* Leaves in `filled` those that their groups have not had before. */
static bool drop_repeats(Gathered *gathered, Arena *scratch, const AggregateInput *input, uint32_t *filled,
                         size_t *count) {
  if (!gathered->has_seen) hash_table_init(&gathered->spellings, 0);
  gathered->has_seen = true;
  Cell *keys = arena_array(scratch, *count, sizeof *keys);
  uint32_t *spellings = arena_array(scratch, *count, sizeof *spellings);
  uint32_t *ids = arena_array(scratch, *count, sizeof *ids);
  const uint32_t *pair[] = {array_gather(scratch, input->owners, sizeof(uint32_t), filled, *count),
                            spellings};
  Buffer key = {0};
  for (size_t i = 0; keys && i < *count; i++) keys[i] = spell_value(scratch, &key, &input->values, filled[i]);
  size_t next = gathered->seen.count;
  bool ok = !key.failed && !scratch->failed &&
            hash_table_add(&gathered->spellings, keys, *count, spellings) &&
            tuple_table_add(&gathered->seen, pair, COUNT_OF(pair), *count, ids);
  buffer_free(&key);
  size_t kept = 0;
  for (size_t i = 0; ok && i < *count; i++) {
    filled[kept] = filled[i];
    kept += ids[i] == next + kept;
  }
  *count = kept;
  return ok;
}

static bool drop_middles(Aggregate *aggregate, Arena *scratch, size_t group_count,
                         const AggregateInput *input, uint32_t *filled, size_t *count) {
  Gathered *gathered = aggregate->state;
  bool pays = gathered->middles.running.count > 0 ||
              gathered->owners.count / (2 * ENDS_WORTH_WATCHING * aggregate->end_size) >= group_count;
  return !pays ||
         middles_take(&gathered->middles, scratch, aggregate->end_size, group_count, input, filled, count);
}

/* The rows that `stack` makes of one have the same text, so one copy serves them all. */
static bool keep_runs(Aggregate *aggregate, Arena *scratch, Vector values) {
  Gathered *gathered = aggregate->state;
  const Cell *cells = values.cells;
  values.cells = arena_array(scratch, values.numbers.count, sizeof(Cell));
  for (size_t i = 0; values.cells && i < values.numbers.count; i++)
    values.cells[i] = i > 0 && cell_equal(cells[i], cells[i - 1]) ? values.cells[i - 1]
                                                                  : cell_keep(&aggregate->arena, cells[i]);
  return values.cells && vector_store_add(&gathered->values, NULL, &values);
}

static bool keep_values(Aggregate *aggregate, Arena *scratch, const AggregateInput *input,
                        const uint32_t *filled, size_t count) {
  Gathered *gathered = aggregate->state;
  Vector values = input->values;
  Numbers keys = input->keys;
  uint32_t *owners = array_add(&gathered->owners, NULL, count, sizeof *owners);
  Origin *origins =
      aggregate->keeps_origins ? array_add(&gathered->origins, NULL, count, sizeof *origins) : NULL;
  for (size_t i = 0; owners && i < count; i++) owners[i] = input->owners[filled[i]];
  for (size_t i = 0; origins && i < count; i++) origins[i] = input_origin(input, filled[i]);
  gathered->is_keyed |= input->is_keyed;
  return owners && (origins || !aggregate->keeps_origins) &&
         (count == values.numbers.count || (vector_gather(scratch, &values, filled, count, &values) &&
                                            numbers_gather(scratch, &keys, filled, count, &keys))) &&
         (aggregate->variant == GATHER_AS_THEY_COME && values.cells
              ? keep_runs(aggregate, scratch, values)
              : vector_store_add(&gathered->values, &aggregate->arena, &values)) &&
         number_store_add(&gathered->keys, &aggregate->arena, &keys);
}

static bool update(Aggregate *aggregate, StateSlots slots, const AggregateInput *input) {
  Arena scratch = {0};
  uint32_t *filled = arena_array(&scratch, input->values.numbers.count, sizeof *filled);
  size_t count = 0;
  for (size_t i = 0; filled && i < input->values.numbers.count; i++) {
    if (vector_blank_at(&input->values, i))
      *slot_at(slots, input->owners[i]) = true;
    else
      filled[count++] = (uint32_t)i;
  }
  bool drops_repeats =
      aggregate->variant == GATHER_WITHOUT_REPEATS && !aggregate->keeps_origins && !input->is_keyed;
  bool drops_middles = aggregate->end_size > 0 && !aggregate->keeps_origins && !input->is_keyed;
  bool ok = filled && (!drops_repeats || drop_repeats(aggregate->state, &scratch, input, filled, &count)) &&
            (!drops_middles || drop_middles(aggregate, &scratch, slots.count, input, filled, &count)) &&
            keep_values(aggregate, &scratch, input, filled, count);
  arena_free(&scratch);
  return ok;
}

static bool begin_merge(Aggregate *aggregate, const Aggregate *other) {
  (void)aggregate, (void)other;
  return true;
}

static bool merge(Aggregate *aggregate, StateSlots slots, const Merge *merge) {
  (void)aggregate;
  for (size_t i = 0; i < merge->count; i++)
    *slot_at(slots, merge->targets[i]) |= *slot_at(merge->from_slots, merge->sources[i]);
  return true;
}

static void forget_seen(Gathered *gathered) {
  if (gathered->has_seen) hash_table_free(&gathered->spellings);
  tuple_table_free(&gathered->seen);
  gathered->has_seen = false;
}

static bool take_values(Aggregate *aggregate, Aggregate *other, const uint32_t *map) {
  Gathered *ours = aggregate->state;
  Gathered *theirs = other->state;
  uint32_t *owners = theirs->owners.items;
  for (size_t i = 0; i < theirs->owners.count; i++) owners[i] = map[owners[i]];
  forget_seen(theirs);
  if (!middles_merge(&ours->middles, &theirs->middles, map, &aggregate->arena)) return false;
  if (other == aggregate) return true;
  arena_adopt(&aggregate->arena, &other->arena);
  if (theirs->owners.count == 0) return true;
  Vector values = vector_store_view(&theirs->values);
  Numbers keys = number_store_view(&theirs->keys);
  ours->is_keyed |= theirs->is_keyed;
  return array_add(&ours->owners, owners, theirs->owners.count, sizeof *owners) &&
         vector_store_add(&ours->values, NULL, &values) && number_store_add(&ours->keys, NULL, &keys);
}

static void release(Aggregate *aggregate) {
  Gathered *gathered = aggregate->state;
  array_free(&gathered->owners);
  array_free(&gathered->origins);
  vector_store_free(&gathered->values);
  number_store_free(&gathered->keys);
  middles_free(&gathered->middles);
  forget_seen(gathered);
}

static bool hand_over(Aggregate *aggregate, StateSlots slots, Call *call) {
  Gathered *gathered = aggregate->state;
  List list = {slots.count, .is_keyed = gathered->is_keyed,
               .owners = array_hand_over(&gathered->owners, call->arena)};
  if (!vector_store_hand_over(&gathered->values, call->arena, &list.values) ||
      !number_store_hand_over(&gathered->keys, call->arena, &list.keys))
    return false;
  call->list = arena_copy(call->arena, &list, 1, sizeof list);
  return call->list;
}

/* A counting sort by group. */
static bool finish(Aggregate *aggregate, StateSlots slots, Call *call) {
  if (aggregate->variant == GATHER_AS_THEY_COME) return hand_over(aggregate, slots, call);
  Gathered *gathered = aggregate->state;
  const uint32_t *owners = gathered->owners.items;
  size_t count = gathered->owners.count;
  uint32_t *starts = arena_zeroed(call->arena, slots.count + 2, sizeof *starts);
  List all = {slots.count,
              NULL,
              vector_store_view(&gathered->values),
              number_store_view(&gathered->keys),
              gathered->is_keyed,
              arena_array(call->arena, slots.count, sizeof(bool)),
              .origins = gathered->origins.items};
  forget_seen(gathered);
  uint32_t *order = middles_hand_over(&gathered->middles, call->arena, &all.middles)
                        ? memory_array(count, sizeof *order)
                        : NULL;
  if (!order) return false;
  for (size_t i = 0; i < count; i++) starts[owners[i] + 2]++;
  for (size_t group = 0; group < slots.count; group++) {
    all.only_blanks[group] = starts[group + 2] == 0 && *slot_at(slots, group) != 0;
    starts[group + 2] += starts[group + 1];
  }
  for (size_t i = 0; i < count; i++) order[starts[owners[i] + 1]++] = (uint32_t)i;
  array_free(&gathered->owners);
  call->list = list_pick(call->arena, &all, starts, order);
  memory_free(order);
  release(aggregate);
  return call->list;
}

const AggregateOperations GATHER_LIST = {sizeof(Gathered), update,      merge,  finish, NULL,
                                         begin_merge,      take_values, release};
