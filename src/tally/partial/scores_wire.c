#include "tally/partial/scores_wire.h"

void save_scores(Buffer *out, const Plan *plan, const Scores *scores, size_t from, size_t count) {
  const Entries *entries = &scores->entries;
  wire_put(out, count);
  for (size_t entry = from; entry < from + count; entry++) {
    if (plan->contest_key_count > 0) wire_put(out, entries->contest[entry]);
    for (size_t k = plan->contest_key_count; k < plan->key_count; k++)
      save_cell(out, entries->keys[k][entry]);
    if (!entries->rows) continue;
    wire_put(out, entries->rows[entry]);
    save_line(out, entries->lines[entry]);
  }
  for (size_t i = 0; i < plan->output_count; i++) save_vector(out, &scores->outputs[i].vector, from, count);
}

bool load_scores(Loader *loader, Arena *arena, const uint32_t *contests, size_t contest_count,
                 bool has_origins, Scores *scores) {
  const Plan *plan = loader->context->plan;
  Wire *wire = &loader->wire;
  size_t count = wire_take_count(wire);
  *scores = (Scores){{count, 1, arena_zeroed(arena, plan->key_count, sizeof(Cell *)),
                      plan->contest_key_count > 0 ? arena_array(arena, count, sizeof(uint32_t)) : NULL,
                      arena_array(arena, count, sizeof(uint64_t)), arena_array(arena, count, sizeof(Line))},
                     arena_zeroed(arena, plan->output_count, sizeof(Score))};
  Entries *entries = &scores->entries;
  for (size_t k = plan->contest_key_count; entries->keys && k < plan->key_count; k++)
    entries->keys[k] = arena_array(arena, count, sizeof(Cell));
  if (!entries->keys || arena->failed ||
      !wire_expect(wire, count > 0 && (!entries->contest || contest_count > 0)))
    return false;
  for (size_t entry = 0; entry < count; entry++) {
    if (entries->contest) entries->contest[entry] = contests[wire_take(wire, contest_count - 1)];
    for (size_t k = plan->contest_key_count; k < plan->key_count; k++)
      entries->keys[k][entry] = load_cell(loader, arena);
    entries->rows[entry] =
        has_origins ? load_row_number(loader, wire_take(wire, ROSTER_ROWS - 1), plan->item_bits) : 0;
    entries->lines[entry] = has_origins ? load_row_line(loader) : 0;
  }
  for (size_t i = 0; i < plan->output_count; i++)
    scores->outputs[i].vector = load_vector(loader, arena, count, plan->outputs[i].node->has_text);
  return !arena->failed && wire_is_sound(wire);
}
