#include "functions/picks.h"

#include "functions/families.h"

bool pick_keep(Arena *arena, Pick **pick, const Pick *value) {
  if (!*pick) *pick = arena_zeroed(arena, 1, sizeof **pick);
  Pick *kept = *pick;
  if (!kept) return false;
  if (value->cell.size > kept->room) {
    kept->room = kept->room > 0 ? 2 * (size_t)value->cell.size : value->cell.size;
    kept->storage = arena_bytes(arena, kept->room);
    if (!kept->storage) return false;
  }
  *kept = (Pick){number_keep(arena, value->number),
                 number_keep(arena, value->key),
                 value->cell,
                 kept->storage,
                 kept->room,
                 value->row,
                 value->line,
                 kept->rival};
  kept->cell.bytes =
      value->cell.size > 0 ? memcpy(kept->storage, value->cell.bytes, value->cell.size) : CELL_NOTHING;
  return true;
}

static bool offer(Aggregate *aggregate, int64_t *slot, const Pick *value, PickRule *rule) {
  Pick *held = slot_pointer(slot);
  bool ok = held ? rule(aggregate, &held, value) : pick_keep(&aggregate->arena, &held, value);
  slot_set_pointer(slot, held);
  return ok;
}

bool picks_update(Aggregate *aggregate, StateSlots slots, const AggregateInput *input, PickRule *rule,
                  bool takes_blanks) {
  for (size_t i = 0; i < input->values.numbers.count; i++) {
    if (!takes_blanks && vector_blank_at(&input->values, i)) continue;
    Origin origin = input_origin(input, i);
    Pick value = {numbers_get(&input->values.numbers, i), numbers_get(&input->keys, i),
                  vector_cell(&input->values, i), .row = origin.row, .line = origin.line};
    if (!offer(aggregate, slot_at(slots, input->owners[i]), &value, rule)) return false;
  }
  return true;
}

bool picks_merge(Aggregate *aggregate, StateSlots slots, const Merge *merge, PickRule *rule) {
  for (size_t i = 0; i < merge->count; i++)
    for (const Pick *pick = slot_pointer(slot_at(merge->from_slots, merge->sources[i])); pick;
         pick = pick->rival)
      if (!offer(aggregate, slot_at(slots, merge->targets[i]), pick, rule)) return false;
  return true;
}

bool picks_finish(Aggregate *aggregate, StateSlots slots, Call *call) {
  (void)aggregate;
  Number *numbers = arena_zeroed(call->arena, slots.count, sizeof *numbers);
  Cell *cells = call->value.cells = arena_array(call->arena, slots.count, sizeof *cells);
  if (!numbers || !cells) return false;
  for (size_t group = 0; group < slots.count; group++) {
    const Pick *pick = slot_pointer(slot_at(slots, group));
    if (pick) numbers[group] = pick->number;
    cells[group] = pick ? pick->cell : (Cell){.bytes = CELL_NOTHING, .noted = true};
  }
  return numbers_pack(call->arena, numbers, slots.count, &call->value.numbers);
}

bool picks_save(const Aggregate *aggregate, StateSlots slots, Arena *scratch, ValueSink *take,
                void *context) {
  (void)aggregate, (void)scratch;
  for (uint32_t group = 0; group < slots.count; group++)
    for (const Pick *pick = slot_pointer(slot_at(slots, group)); pick; pick = pick->rival)
      take(context, &(SavedValue){group, 0, pick->number, pick->row, pick->line, pick->key, pick->cell});
  return true;
}

/* ---- first and last. The variant says whether the earlier wins. ---- */

static bool keep_end(Aggregate *aggregate, Pick **held, const Pick *value) {
  int order = number_is_blank(value->key) || number_is_blank((*held)->key)
                  ? 0
                  : number_compare(value->key, (*held)->key);
  bool is_earlier = order != 0 ? order < 0 : value->row < (*held)->row;
  return is_earlier != aggregate->variant || pick_keep(&aggregate->arena, held, value);
}

static bool update_ends(Aggregate *aggregate, StateSlots slots, const AggregateInput *input) {
  return picks_update(aggregate, slots, input, keep_end, false);
}

static bool merge_ends(Aggregate *aggregate, StateSlots slots, const Merge *merge) {
  return picks_merge(aggregate, slots, merge, keep_end);
}

static const AggregateOperations ENDS = {0, update_ends, merge_ends, picks_finish, .save = picks_save};

/* clang-format off */
const Function PICK_FUNCTIONS[] = {
    {"first", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_VALUE, .name = "x"}},
     GIVES_ARGUMENT, PRINTS_AS_ARGUMENTS, "The first value that is not blank.", "first(score by day)",
     FUNCTION_TAKES_BY | FUNCTION_NEEDS_ORDER | FUNCTION_RISES, true, .operations = &ENDS, .wording = "the first"},
    {"last", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_VALUE, .name = "x"}},
     GIVES_ARGUMENT, PRINTS_AS_ARGUMENTS, "The last value that is not blank.", "last(score by day)",
     FUNCTION_TAKES_BY | FUNCTION_NEEDS_ORDER | FUNCTION_RISES, false, .operations = &ENDS, .wording = "the last"},
    {0},
};
