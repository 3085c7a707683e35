#include "tally/gather/entry_store.h"

static size_t name_count(const Plan *plan) { return plan->key_count - plan->contest_key_count; }

/* The names, the outputs, and one for all the rest. */
static size_t column_count(const Plan *plan) { return name_count(plan) + plan->output_count + 1; }

EntryStore *entry_store_new(const Plan *plan) {
  EntryStore *kept = memory_array(1, sizeof *kept);
  if (!kept) return NULL;
  *kept = (EntryStore){plan, memory_zeroed(name_count(plan), sizeof(Array)),
                       memory_zeroed(plan->output_count, sizeof(VectorStore)),
                       .turns = memory_array(column_count(plan), sizeof(Sequencer))};
  for (size_t c = 0; kept->turns && c < column_count(plan); c++)
    kept->turns[c] = (Sequencer)SEQUENCER_INITIALIZER;
  if (kept->names && kept->outputs && kept->turns) return kept;
  entry_store_free(kept);
  return NULL;
}

void entry_store_free(EntryStore *kept) {
  if (!kept) return;
  for (size_t k = 0; kept->names && k < name_count(kept->plan); k++) array_free(&kept->names[k]);
  for (size_t i = 0; kept->outputs && i < kept->plan->output_count; i++) vector_store_free(&kept->outputs[i]);
  for (size_t c = 0; kept->turns && c < column_count(kept->plan); c++) sequencer_free(&kept->turns[c]);
  memory_free(kept->names);
  memory_free(kept->outputs);
  memory_free(kept->turns);
  array_free(&kept->contest);
  array_free(&kept->rows);
  array_free(&kept->lines);
  memory_free(kept);
}

/* Such an output is not kept, since the name is. */
static const Node *name_behind(const Output *output) {
  return output->is_entry && output->direction == DIRECTION_ALPHABETICAL ? output->node->inputs.items[0]
                                                                         : NULL;
}

static bool add_origins(EntryStore *kept, const Entries *entries, size_t *first) {
  *first = kept->count;
  kept->count += entries->count;
  return (!entries->contest ||
          array_add(&kept->contest, entries->contest, entries->count, sizeof(uint32_t))) &&
         (!entries->rows || (array_add(&kept->rows, entries->rows, entries->count, sizeof(uint64_t)) &&
                             array_add(&kept->lines, entries->lines, entries->count, sizeof(Line))));
}

bool entry_store_add(EntryStore *kept, Arena *text, Arena *scratch, const Scores *scores, size_t *first) {
  const Plan *plan = kept->plan;
  const size_t count = scores->entries.count;
  Cell **names = arena_array(scratch, name_count(plan), sizeof(Cell *));
  for (size_t k = 0; names && k < name_count(plan); k++) {
    names[k] = arena_array(scratch, count, sizeof(Cell));
    if (!names[k] || !cells_keep(text, scores->entries.keys[plan->contest_key_count + k], count, names[k]) ||
        !keys_tidy(text, names[k], count))
      return false;
  }
  if (!names) return false;
  size_t batch = kept->batches++;
  /* Every turn is taken even after a failure, or the later batches would wait for ever. */
  for (size_t c = 0; c < column_count(plan); c++) {
    sequencer_wait(&kept->turns[c], batch);
    size_t i = c - name_count(plan);
    bool ok = !kept->failed &&
              (c < name_count(plan) ? array_add(&kept->names[c], names[c], count, sizeof(Cell)) != NULL
               : i == plan->output_count
                   ? add_origins(kept, &scores->entries, first)
                   : name_behind(&plan->outputs[i]) ||
                         vector_store_add(&kept->outputs[i], text, &scores->outputs[i].vector));
    if (!ok) kept->failed = true;
    sequencer_pass(&kept->turns[c]);
  }
  return !kept->failed;
}

bool entry_store_view(const EntryStore *kept, size_t contest_count, Arena *arena, Scores *scores) {
  const Plan *plan = kept->plan;
  *scores = (Scores){{kept->count, contest_count, arena_zeroed(arena, plan->key_count, sizeof(Cell *)),
                      kept->contest.items, kept->rows.items, kept->lines.items},
                     arena_array(arena, plan->output_count, sizeof(Score))};
  if (arena->failed) return false;
  for (size_t k = 0; k < name_count(plan); k++)
    scores->entries.keys[plan->contest_key_count + k] = kept->names[k].items;
  for (size_t i = 0; i < plan->output_count; i++) {
    const Node *name = name_behind(&plan->outputs[i]);
    scores->outputs[i] = (Score){name ? vector_of_cells(scores->entries.keys[name->variant], kept->count)
                                      : vector_store_view(&kept->outputs[i]),
                                 .list = NULL};
  }
  return true;
}

bool entry_store_hand_over(EntryStore *kept, Arena *arena) {
  Vector ignored;
  for (size_t k = 0; k < name_count(kept->plan); k++) (void)array_hand_over(&kept->names[k], arena);
  for (size_t i = 0; i < kept->plan->output_count; i++)
    (void)vector_store_hand_over(&kept->outputs[i], arena, &ignored);
  (void)array_hand_over(&kept->contest, arena);
  (void)array_hand_over(&kept->rows, arena);
  (void)array_hand_over(&kept->lines, arena);
  return !arena->failed;
}
