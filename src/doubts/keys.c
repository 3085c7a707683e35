/* Doubts about keys: two that may be one, and one that may be two. */
#include "base/text/case_fold.h"
#include "base/text/near_keys.h"
#include "doubts/checks.h"
#include "doubts/key_sources.h"

#include <inttypes.h>

/* ---- Spellings that were taken as one ---- */

static const Spelling *spelling_of(const Inquiry *inquiry, Text variant) {
  uint32_t id = 0;
  hash_table_find(&inquiry->log->spellings, &(Cell){.bytes = variant.bytes, .size = (uint32_t)variant.size},
                  1, &id);
  return hash_table_payload(&inquiry->log->spellings, id);
}

void check_spellings(Inquiry *inquiry) {
  trace_spellings_to_lookups(inquiry);
  const HashTable *table = &inquiry->log->spellings;
  Occurrences variants = {0};
  for (size_t id = 0; id < table->count; id++)
    log_occurrence(inquiry->log, &variants, ((const Spelling *)hash_table_payload(table, id))->line,
                   cell_text(hash_table_key(table, id)));
  if (variants.count == 0 || !inquiry_ok(inquiry)) return;
  Buffer *out = &inquiry->text;
  for (size_t i = 0; i < occurrences_listed(&variants); i++) {
    const Spelling *spelling = spelling_of(inquiry, variants.samples[i]);
    buffer_format(out, "%s%s is taken for %s (", i > 0 ? ", " : "", quoted(variants.samples[i]).text,
                  quoted(spelling->first).text);
    context_print_line(inquiry->context, spelling->first_line, variants.lines[0], out);
    buffer_add_byte(out, ')');
  }
  if (variants.count > LINES_LISTED)
    buffer_format(out, " and likewise %" PRIu64 " more", variants.count - LINES_LISTED);
  Facts facts = {.cell = variants.samples[0],
                 .other = spelling_of(inquiry, variants.samples[0])->first,
                 .in_lookup = is_in_lookup(inquiry, variants.lines[0])};
  inquiry_warn(inquiry, context_location(inquiry->context, variants.lines[0]), &variants, facts, "%s%s",
               inquiry_take(inquiry).bytes, facts.in_lookup ? "; spell them alike in this file" : "");
}

static bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
static bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

/* A generated id has capitals after small letters, and nothing that reads as a word. */
static bool looks_generated(Text key, Text other) {
  enum { LETTERS_OF_A_WORD = 3, LONG_ID = 10 };
  size_t humps = 0;
  size_t digits = 0;
  size_t longest_word = 0;
  for (size_t at = 0, word = 0; at < key.size; at++) {
    char c = key.bytes[at];
    if (!is_small_letter(c) && !is_capital(c) && !ascii_is_digit(c) && c != '_' && c != '-') return false;
    humps += at > 0 && is_capital(c) && is_small_letter(key.bytes[at - 1]);
    digits += ascii_is_digit(c);
    word = is_small_letter(c) ? word + 1 : 0;
    longest_word = size_max(longest_word, word);
  }
  return key.size == other.size && longest_word < LETTERS_OF_A_WORD + (key.size >= LONG_ID) &&
         (humps > 1 ||
          (digits > 0 && (humps > 0 || (digits > 2 && key.size >= LONG_ID && longest_word > 0))));
}

static bool draws_lots(const Plan *plan) {
  for (size_t id = 0; id < plan->node_count; id++)
    if (node_calls(plan->nodes[id], FUNCTION_OF_ENTRY) && plan->nodes[id]->is_used) return true;
  return false;
}

static void check_merged_keys(Inquiry *inquiry) {
  trace_spellings_to_lookups(inquiry);
  const HashTable *table = &inquiry->log->spellings;
  bool has_lots = table->count > 0 && draws_lots(inquiry->plan);
  for (size_t id = 0; id < table->count; id++) {
    const Spelling *spelling = hash_table_payload(table, id);
    Text variant = cell_text(hash_table_key(table, id));
    bool are_ids = (looks_generated(variant, spelling->first) || looks_generated(spelling->first, variant)) &&
                   !rules_mention(inquiry->plan->rules, variant, &inquiry->scratch);
    Location at = context_location(inquiry->context, spelling->line);
    if ((!are_ids && !(has_lots && spelling->names_entry)) || !diagnostics_admits(inquiry->diagnostics, at))
      continue;
    Facts facts = are_ids ? (Facts){.value = words_in_quotes(inquiry, variant),
                                    .rule = words_in_quotes(inquiry, spelling->first)}
                          : (Facts){.cell = variant, .other = spelling->first};
    facts.in_lookup = is_in_lookup(inquiry, spelling->line);
    inquiry_stop(
        inquiry, at, facts, "%s is %s on %s, spelled another way; %s", quoted(variant).text,
        quoted(spelling->first).text, words_of_line(inquiry, spelling->first_line, spelling->line),
        are_ids ? "they look like generated ids, in which letter case counts, so they could be one or two"
                : "the lot is drawn from the spelling, so it would depend on which comes first");
  }
}

/* ---- Each column of keys ---- */

typedef struct {
  Keys keys;
  const uint64_t *rows; /* Both are NULL for contests, which come in the order of their first rows. */
  const Line *lines;
  const Node *first_part;
  const Ranking *ranking; /* Only for the entries' names. */
} KeyColumn;

typedef void KeyCheck(Inquiry *inquiry, const KeyColumn *column);

static bool may_be_padded(Cell key) {
  if (key.size < 2) return false;
  if (key.bytes[key.size - 1] == '.' || key.bytes[key.size - 1] == '*') return true;
  if (key.bytes[key.size - 2] == '.' && key.bytes[key.size - 1] == '0') return true;
  for (size_t at = 0; at + 1 < key.size; at++)
    if (ascii_is_digit(key.bytes[at])) return key.bytes[at] == '0' && ascii_is_digit(key.bytes[at + 1]);
  return false;
}

/* A spreadsheet writes a number so from twelve digits up. */
static bool is_mangled(Cell key) {
  size_t size = key.size;
  if (size < strlen("1E+11") || !ascii_is_digit(key.bytes[0]) || memcmp(key.bytes + size - 4, "E+", 2) != 0 ||
      !ascii_is_digit(key.bytes[size - 2]) || !ascii_is_digit(key.bytes[size - 1]) ||
      memcmp(key.bytes + size - 2, "11", 2) < 0)
    return false;
  for (size_t at = 1; at < size - 4; at++)
    if (at == 1 ? key.bytes[at] != '.' && key.bytes[at] != ',' : !ascii_is_digit(key.bytes[at])) return false;
  return true;
}

static bool any_may_be_doubted(const Cell *keys, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (may_be_padded(keys[i]) || is_mangled(keys[i])) return true;
  return false;
}

/* Each thread leaves its own stand-ins for the rows that it has folded. So a key is checked, and held to the
 * limit, by its spellings, which are the same for any number of threads. */
static void check_key_by_spellings(Inquiry *inquiry, KeyCheck *check, const Node *key) {
  const Frame *frame = &inquiry->tally->frame;
  const Units *units = &frame->units[key->scope->id];
  const Result *result = &frame->results[key->id];
  if (result->ids ? !any_may_be_doubted(result->ids->texts, result->ids->text_count)
                  : !any_may_be_doubted(result->vector.cells, units->count))
    return;
  Arena *arena = &inquiry->arena;
  Keys keys = {units->count, &result->vector.cells, .part_count = 1, .exact = true, .ids = &result->ids};
  Grouping spellings;
  inquiry->failed |= !keys_group_by_ids(arena, keys, units->rows, 1, &spellings, &(bool){false});
  if (inquiry->failed || spellings.count > SMALL_SHEET_ROWS) return;
  Cell *cells = frame_pick_cells(frame, arena, key, spellings.first, spellings.count);
  const uint64_t *rows = array_gather(arena, units->rows, sizeof *rows, spellings.first, spellings.count);
  const Line *lines = array_gather(arena, units->lines, sizeof *lines, spellings.first, spellings.count);
  if (arena->failed) return;
  check(inquiry, &(KeyColumn){{spellings.count, &cells, .part_count = 1}, rows, lines, .first_part = key});
}

static void check_rows_keys(Inquiry *inquiry, KeyCheck *check) {
  const Plan *plan = inquiry->plan;
  bool *is_key = find_rows_keys(inquiry);
  if (!is_key) return;
  const Frame *frame = &inquiry->tally->frame;
  const KeyRows *once = &frame->once_keys;
  for (size_t k = 0; once->parts && once->count <= SMALL_SHEET_ROWS && k < plan->once_keys.count; k++) {
    const Node *key = plan->once_keys.items[k];
    is_key[key->id] = false;
    if (key->has_text && !plan_names_entry(plan, key))
      check(inquiry,
            &(KeyColumn){
                {once->count, &once->parts[k], .part_count = 1}, once->rows, once->lines, .first_part = key});
  }
  for (size_t id = 0; frame->plan && id < plan->node_count; id++) {
    const Node *key = plan->nodes[id];
    bool was_used = frame->results[id].is_done || frame->results[id].ids;
    if (is_key[id] && key->has_text && was_used && !plan_names_entry(plan, key))
      check_key_by_spellings(inquiry, check, key);
  }
}

static void check_each_key(Inquiry *inquiry, KeyCheck *check, bool takes_entries) {
  const Plan *plan = inquiry->plan;
  const Entries *entries = inquiry->entries;
  size_t split = plan->contest_key_count;
  if (split > 0 && entries->contest_count <= SMALL_SHEET_ROWS)
    check(inquiry, &(KeyColumn){{entries->contest_count, entries->keys, .part_count = split},
                                .first_part = plan->keys[0].node});
  if (takes_entries && entries->count <= SMALL_SHEET_ROWS)
    check(inquiry, &(KeyColumn){{entries->count, entries->keys + split, plan->key_count - split,
                                 .within = entries->contest},
                                entries->rows,
                                entries->lines,
                                plan->keys[split].node,
                                &inquiry->standings->ranking});
  check_rows_keys(inquiry, check);
}

static Location location_of(const Inquiry *inquiry, const KeyColumn *column, size_t i) {
  if (!column->lines) return input_location(inquiry->context->inputs[inquiry->plan->sheet_count - 1], 0, 0);
  return context_cell_location(inquiry->context, 0,
                               column->first_part->sheet == 0 ? column->first_part->column : NO_INDEX,
                               column->lines[i]);
}

static bool is_excluded(const KeyColumn *column, size_t i) {
  return column->ranking && ranking_standing(column->ranking, i) == UNPLACED_EXCLUDED;
}

/* ---- 020, 20 and 20.0 ---- */

static Cell *strip_padding(Inquiry *inquiry, const Cell *keys, size_t count) {
  Cell *stripped = arena_copy(&inquiry->arena, keys, count, sizeof *keys);
  for (size_t i = 0; stripped && i < count; i++) {
    if (!may_be_padded(keys[i])) continue;
    key_strip_padding(&inquiry->text, cell_text(keys[i]));
    stripped[i] = inquiry_take_cell(inquiry);
  }
  return stripped;
}

static void stop_for_padding(Inquiry *inquiry, const KeyColumn *column, size_t key, size_t first) {
  for (size_t p = 0; p < column->keys.part_count; p++) {
    Text one = cell_text(column->keys.parts[p][key]);
    Text other = cell_text(column->keys.parts[p][first]);
    if (case_fold_same(&inquiry->scratch, one, other)) continue;
    Facts facts = {.cell = one.size > other.size ? one : other, .other = one.size > other.size ? other : one};
    const PlanColumn *treated =
        column->keys.part_count == 1 ? node_column(inquiry->plan, column->first_part) : NULL;
    if (treated) facts.column = treated->name;
    facts.in_lookup = column->first_part->sheet > 0;
    inquiry_stop(inquiry, location_of(inquiry, column, key), facts, "%s and %s%s%s could be one key or two",
                 quoted(one).text, quoted(other).text, column->lines ? " on " : "",
                 column->lines ? words_of_line(inquiry, column->lines[first], column->lines[key]) : "");
    return;
  }
}

static void check_padding(Inquiry *inquiry, const KeyColumn *column) {
  Keys keys = column->keys;
  bool has_padding = false;
  for (size_t p = 0; p < keys.part_count; p++)
    for (size_t i = 0; i < keys.count && !has_padding; i++) has_padding = may_be_padded(keys.parts[p][i]);
  Cell **parts = has_padding ? arena_array(&inquiry->arena, keys.part_count, sizeof(Cell *)) : NULL;
  if (!parts) return;
  for (size_t p = 0; p < keys.part_count; p++) parts[p] = strip_padding(inquiry, keys.parts[p], keys.count);
  Grouping spelled;
  Grouping stripped;
  inquiry->failed |=
      !inquiry_ok(inquiry) || !keys_group(&inquiry->arena, keys, column->rows, &spelled) ||
      !keys_group(&inquiry->arena, (Keys){keys.count, parts, keys.part_count, .within = keys.within},
                  column->rows, &stripped);
  for (size_t group = 0; !inquiry->failed && group < spelled.count; group++) {
    size_t key = spelled.first[group];
    size_t first = stripped.first[stripped.of[key]];
    if (first != key && !(is_excluded(column, key) && is_excluded(column, first)))
      stop_for_padding(inquiry, column, key, first);
  }
}

/* A roster has settled which entries there are, and where each row or block is one, namesakes stay apart
 * anyway. */
void check_similar_keys(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  if (plan->rules->names_exact) return;
  check_merged_keys(inquiry);
  bool takes_entries = !plan->roster_match && !plan->rules->entry_per_row && !plan->entry_is_block;
  check_each_key(inquiry, check_padding, takes_entries);
  /* A pair that differs in padding is not asked about twice. */
  if (takes_entries && diagnostics_status(inquiry->diagnostics) == PODIUM_OK) check_split_entries(inquiry);
}

/* ---- 1.23457E+11 ---- */

static void check_mangling(Inquiry *inquiry, const KeyColumn *column) {
  for (size_t p = 0; p < column->keys.part_count; p++)
    for (size_t i = 0; i < column->keys.count; i++)
      if (is_mangled(column->keys.parts[p][i]) && !is_excluded(column, i))
        inquiry_stop(
            inquiry, location_of(inquiry, column, i), (Facts){0},
            "%s looks like a long id that a spreadsheet has rounded, so it may stand for several; export the "
            "sheet again with that column as text",
            quoted(cell_text(column->keys.parts[p][i])).text);
}

void check_mangled_keys(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  /* Under `top`, which of the rows are still at hand is chance. */
  check_each_key(inquiry, check_mangling, !plan->rules->entry_per_row || plan->rules->top == 0);
  for (size_t sheet = 1; sheet < plan->sheet_count; sheet++) {
    const LookupTable *table = &inquiry->context->tables[sheet - 1];
    for (size_t k = 0; plan->sheets[sheet].match && k < plan->sheets[sheet].key_count; k++)
      check_mangling(
          inquiry, &(KeyColumn){{table->count, &table->columns[plan->sheets[sheet].keys[k]], .part_count = 1},
                                .lines = table->lines,
                                .first_part = plan->sheets[sheet].match});
  }
}
