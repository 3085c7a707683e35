#include "doubts/key_sources.h"

#include "base/text/case_fold.h"

static void mark_keys(Nodes keys, bool *is_key) {
  for (size_t i = 0; i < keys.count; i++) is_key[keys.items[i]->id] = true;
}

bool *find_rows_keys(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  bool *is_key = arena_zeroed(&inquiry->arena, plan->node_count, sizeof *is_key);
  for (size_t id = 0; is_key && id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (node->is_used) mark_keys(node->scope->keys, is_key);
    if (node->is_used) mark_keys(node_keys(node), is_key);
  }
  return is_key;
}

/* A flag for each node: whether it goes into a key of any kind. */
static const bool *find_sources_of_keys(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  bool *is_source = find_rows_keys(inquiry);
  if (!is_source) return NULL;
  mark_keys(plan->once_keys, is_source);
  for (size_t k = 0; k < plan->key_count; k++) is_source[plan->keys[k].node->id] = true;
  for (const PlanPrize *prize = plan->prizes; prize && prize < plan->prizes + plan->prize_count; prize++)
    for (size_t k = 0; k < prize->key_count; k++)
      is_source[plan->outputs[prize->first_key + k].node->id] = true;
  for (size_t sheet = 1; sheet < plan->sheet_count; sheet++)
    if (plan->sheets[sheet].match) mark_keys(plan->sheets[sheet].match->inputs, is_source);
  plan_mark_inputs(plan, is_source);
  return is_source;
}

/* Numbers a lookup's cells by their tidy spellings, each with the first line that has it. */
static bool index_spellings(Inquiry *inquiry, const Node *cells, HashTable *index) {
  const LookupTable *table = &inquiry->context->tables[cells->sheet - 1];
  for (size_t row = table->count; row-- > 0;) {
    text_add_tidy(&inquiry->text, cell_text(table->columns[cells->column][row]));
    Cell tidy = inquiry_take_cell(inquiry);
    uint32_t id = 0;
    if (!inquiry_ok(inquiry) || !hash_table_add(index, &tidy, 1, &id)) return false;
    *(Line *)hash_table_payload(index, id) = table->lines[row];
  }
  return true;
}

/* Whether the lookup that has this line finds its rows by these cells of another. */
static bool is_matched_by(const Inquiry *inquiry, Line line, const Node *cells) {
  const Node *match = inquiry->plan->sheets[context_sheet(inquiry->context, line)].match;
  for (size_t k = 0; match && k < match->inputs.count; k++)
    if (match->inputs.items[k]->sheet == cells->sheet && match->inputs.items[k]->column == cells->column)
      return true;
  return false;
}

static void trace_to_column(Inquiry *inquiry, const Node *cells) {
  const HashTable *spellings = &inquiry->log->spellings;
  HashTable index;
  hash_table_init(&index, sizeof(Line));
  inquiry->failed |= !index_spellings(inquiry, cells, &index);
  for (size_t id = 0; !inquiry->failed && id < spellings->count; id++) {
    Spelling *spelling = hash_table_payload(spellings, id);
    Cell both[] = {hash_table_key(spellings, id),
                   {.bytes = spelling->first.bytes, .size = (uint32_t)spelling->first.size}};
    uint32_t found[2];
    hash_table_find(&index, both, 2, found);
    if (found[0] == NO_INDEX || is_in_lookup(inquiry, spelling->line)) continue;
    bool is_match = is_matched_by(inquiry, spelling->first_line, cells);
    if (!is_match && (found[1] == NO_INDEX || is_in_lookup(inquiry, spelling->first_line))) continue;
    spelling->line = *(const Line *)hash_table_payload(&index, found[0]);
    if (!is_match) spelling->first_line = *(const Line *)hash_table_payload(&index, found[1]);
  }
  hash_table_free(&index);
}

void trace_spellings_to_lookups(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  const bool *is_source = inquiry->log->spellings.count > 0 ? find_sources_of_keys(inquiry) : NULL;
  for (size_t id = 0; is_source && id < plan->node_count; id++)
    if (plan->nodes[id]->kind == NODE_TABLE_CELL && is_source[id]) trace_to_column(inquiry, plan->nodes[id]);
}
