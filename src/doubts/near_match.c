/* A row of a lookup that matches nothing, beside a key of the sheet that is nearly its own and matches
 * nothing either. */
#include "base/text/case_fold.h"
#include "base/text/near_keys.h"
#include "doubts/checks.h"
#include "tally/evaluate/evaluate.h"
#include "tally/keys/raw_keys.h"

/* Slips are sought in every pair of unmatched keys, up to this many pairs. */
enum { MOST_PAIRS = 20000000 };

/* The different keys of one side that match nothing. */
typedef struct {
  Cell *const *parts; /* Of all its keys. */
  const Line *lines;
  size_t count;
  uint32_t *indexes;       /* Into `parts`. */
  Cell *folded, *stripped; /* The parts joined, by case_fold_key and then by key_strip_all. */
} Unmatched;

static void fold_keys(Inquiry *inquiry, Unmatched *side, size_t part_count) {
  side->folded = arena_array(&inquiry->arena, side->count, sizeof(Cell));
  side->stripped = arena_array(&inquiry->arena, side->count, sizeof(Cell));
  for (size_t i = 0; !inquiry->arena.failed && i < side->count; i++) {
    for (size_t p = 0; p < part_count; p++) {
      case_fold_key(&inquiry->text, cell_text(side->parts[p][side->indexes[i]]));
      if (p + 1 < part_count) buffer_add_byte(&inquiry->text, '\n');
    }
    side->folded[i] = inquiry_take_cell(inquiry);
    for (size_t p = 0; p < part_count; p++)
      inquiry_add_stripped_key(inquiry, side->parts[p][side->indexes[i]]);
    side->stripped[i] = inquiry_take_cell(inquiry);
  }
}

static void stop_for_pair(Inquiry *inquiry, const Node *match, const Unmatched *ours, size_t our_key,
                          const Unmatched *theirs, size_t their_key) {
  size_t row = ours->indexes[our_key];
  size_t their_row = theirs->indexes[their_key];
  size_t p = 0;
  while (p + 1 < match->inputs.count && case_fold_same(&inquiry->scratch, cell_text(ours->parts[p][row]),
                                                       cell_text(theirs->parts[p][their_row])))
    p++;
  const Node *key = inquiry->plan->sheets[match->sheet].match->inputs.items[p];
  Facts facts = plan_column_facts(inquiry->plan, key->sheet, key->kind == NODE_READ ? key->column : NO_INDEX);
  facts.cell = cell_text(ours->parts[p][row]);
  facts.other = cell_text(theirs->parts[p][their_row]);
  Line line = theirs->lines[their_row];
  inquiry_stop(
      inquiry,
      context_cell_location(inquiry->context, match->sheet, inquiry->plan->sheets[match->sheet].keys[p],
                            line),
      facts, "%s matches no row of the sheet, and %s on %s matches no row here; they could be one key or two",
      quoted(facts.other).text, quoted(facts.cell).text, words_of_line(inquiry, ours->lines[row], line));
}

static void compare_sides(Inquiry *inquiry, const Node *match, Unmatched *ours, Unmatched *theirs) {
  fold_keys(inquiry, ours, match->inputs.count);
  fold_keys(inquiry, theirs, match->inputs.count);
  uint32_t *ids = arena_array(&inquiry->arena, ours->count, sizeof *ids);
  uint32_t *firsts = arena_array(&inquiry->arena, ours->count, sizeof *firsts);
  uint32_t *found = arena_array(&inquiry->arena, theirs->count, sizeof *found);
  HashTable index;
  hash_table_init(&index, 0);
  inquiry->failed |= !inquiry_ok(inquiry) || !hash_table_add(&index, ours->stripped, ours->count, ids);
  if (!inquiry->failed) hash_table_find(&index, theirs->stripped, theirs->count, found);
  hash_table_free(&index);
  for (size_t i = ours->count; !inquiry->failed && i-- > 0;) firsts[ids[i]] = (uint32_t)i;
  bool seeks_slips = ours->count * theirs->count <= MOST_PAIRS;
  for (size_t k = 0; !inquiry->failed && k < theirs->count; k++) {
    size_t near = found[k] != NO_INDEX ? firsts[found[k]] : seeks_slips ? 0 : ours->count;
    while (found[k] == NO_INDEX && near < ours->count &&
           !keys_differ_by_slip(cell_text(ours->folded[near]), cell_text(theirs->folded[k])))
      near++;
    /* Under `names exact`, keys that differ in letter case are meant to be two. */
    if (near < ours->count && !text_equal(cell_text(ours->folded[near]), cell_text(theirs->folded[k])))
      stop_for_pair(inquiry, match, ours, near, theirs, k);
  }
}

/* Whether the row came through `where`, or was left out for what the lookup says. */
static bool row_matters(const Inquiry *inquiry, const Node *match, size_t row) {
  return !inquiry->all_rows || inquiry_row_passes(inquiry, row) || look_needs(inquiry->all_rows, match, row);
}

static void check_match(Inquiry *inquiry, Frame *frame, const Node *match) {
  const LookupTable *table = &inquiry->context->tables[match->sheet - 1];
  const Units *units = &frame->units[match->scope->id];
  Arena *arena = &inquiry->arena;
  size_t part_count = match->inputs.count;
  Cell **parts = arena_array(arena, 2 * part_count, sizeof(Cell *));
  inquiry->failed |= !parts;
  if (!parts) return;
  bool *is_matched = arena_zeroed(arena, table->count, sizeof *is_matched);
  Unmatched ours = {parts, units->lines, .indexes = arena_array(arena, units->count, sizeof(uint32_t))};
  Unmatched theirs = {parts + part_count, table->lines,
                      .indexes = arena_array(arena, table->count, sizeof(uint32_t))};
  inquiry->failed |= arena->failed || !frame_evaluate(frame, match);
  if (inquiry->failed) return;
  for (size_t p = 0; p < part_count; p++) {
    parts[p] = input_vector(frame, match, p)->cells;
    parts[part_count + p] = table->columns[inquiry->plan->sheets[match->sheet].keys[p]];
  }
  for (size_t i = 0; i < units->count; i++) {
    int64_t row = 0;
    if (number_to_whole(numbers_get(frame_numbers(frame, match), i), &row)) is_matched[row] = true;
  }
  for (uint32_t row = 0; row < table->count; row++)
    if (!is_matched[row]) theirs.indexes[theirs.count++] = row;
  Grouping keys = {0};
  inquiry->failed |=
      theirs.count > 0 &&
      !keys_group(arena, (Keys){units->count, parts, .part_count = part_count}, units->rows, &keys);
  bool *is_listed = arena_zeroed(arena, keys.count, sizeof *is_listed);
  for (uint32_t i = 0; theirs.count > 0 && inquiry_ok(inquiry) && i < units->count; i++) {
    if (is_listed[keys.of[i]] || !numbers_blank_at(frame_numbers(frame, match), i) ||
        !row_matters(inquiry, match, i))
      continue;
    is_listed[keys.of[i]] = true;
    ours.indexes[ours.count++] = i;
  }
  if (ours.count > 0) compare_sides(inquiry, match, &ours, &theirs);
}

/* The keys that were noted as the rows went by. */
static void check_noted_keys(Inquiry *inquiry, const Node *match) {
  const LookupTable *table = &inquiry->context->tables[match->sheet - 1];
  const HashTable *noted = &inquiry->log->unmatched[match->sheet - 1];
  Arena *arena = &inquiry->arena;
  size_t part_count = match->inputs.count;
  KeyRows keys;
  if (noted->count == 0 || noted->count > MOST_UNMATCHED_KEYS) return;
  Cell **parts = arena_array(arena, part_count, sizeof(Cell *));
  Unmatched theirs = {parts, table->lines, .indexes = arena_array(arena, table->count, sizeof(uint32_t))};
  uint32_t *order = !arena->failed && spelled_key_rows(noted, arena, part_count, part_count, false, 1, &keys)
                        ? rows_order(arena, &(Rows){.count = keys.count, .numbers = keys.rows}, NULL)
                        : NULL;
  inquiry->failed |= !order;
  if (!order) return;
  for (size_t p = 0; p < part_count; p++)
    parts[p] = table->columns[inquiry->plan->sheets[match->sheet].keys[p]];
  for (uint32_t row = 0; row < table->count; row++)
    if (!table->matched[row]) theirs.indexes[theirs.count++] = row;
  compare_sides(inquiry, match, &(Unmatched){keys.parts, keys.lines, keys.count, .indexes = order}, &theirs);
}

/* Of a large sheet, what is left at the end is looked at: its entries, or its rows if they were kept. */
static const Node *match_at_hand(const Inquiry *inquiry, size_t sheet) {
  const Frame *frame = &inquiry->tally->frame;
  for (size_t id = 0; frame->plan && id < inquiry->plan->node_count; id++) {
    const Node *node = inquiry->plan->nodes[id];
    if (node->kind == NODE_MATCH && node->sheet == sheet && frame->results[id].is_done &&
        frame->units[node->scope->id].count > 0)
      return node;
  }
  return NULL;
}

void check_near_matches(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  for (size_t sheet = 1; sheet < plan->sheet_count; sheet++) {
    if (!plan->sheets[sheet].match || plan->rules->lookups[sheet - 1].is_roster) continue;
    Look *look = inquiry_all_rows(inquiry);
    const Node *match = look ? plan->sheets[sheet].match : match_at_hand(inquiry, sheet);
    if (match)
      check_match(inquiry, look ? &look->frame : &inquiry->tally->frame, match);
    else
      check_noted_keys(inquiry, plan->sheets[sheet].match);
  }
}
