/* Rows of a lookup that no row of the sheet matches.
 *
 * A lookup that has most entries and little else is a list of the entrants, so such a row is an entry that
 * nobody judged. A table of points for places is expected to have rows to spare. In any other small lookup,
 * such as one of penalties, the row may have been meant for a key that has none. */
#include "audit/auditor.h"
#include "audit/words.h"
#include "rules/column_roles.h"

enum { MOST_ROWS_OF_SMALL_LOOKUP = 50 };

typedef struct {
  size_t sheet;
  const LookupTable *table;
  uint32_t *rows;
  size_t count;
} Unmatched;

static bool is_by_entry(const Plan *plan, const Node *match) {
  for (size_t i = 0; i < match->inputs.count; i++)
    if (plan_names_entry(plan, match->inputs.items[i])) return true;
  return false;
}

static bool bears_on_result(const Auditor *auditor, size_t sheet) {
  const Plan *plan = auditor->plan;
  for (size_t id = 0; id < plan->node_count; id++)
    if (auditor->needed[id] && plan->nodes[id]->kind == NODE_MATCH && plan->nodes[id]->sheet == sheet)
      return true;
  return false;
}

/* Says which rows they are, and adds the finding. */
static bool report(Auditor *auditor, Unmatched unmatched, Finding finding, const char *ending) {
  const PlanSheet *sheet = &auditor->plan->sheets[unmatched.sheet];
  Buffer *out = &auditor->draft;
  Line *lines =
      array_gather(&auditor->scratch, unmatched.table->lines, sizeof(Line), unmatched.rows, unmatched.count);
  if (!lines) return false;
  for (size_t i = 0; i < size_min(unmatched.count, NAMES_SAID); i++) {
    say_joiner(out, i, unmatched.count);
    for (size_t k = 0; k < sheet->key_count; k++) {
      buffer_add_byte(out, k == 0 ? '"' : ' ');
      say_name(out, cell_text(unmatched.table->columns[sheet->keys[k]][unmatched.rows[i]]));
    }
    buffer_add_string(out, "\" (");
    context_print_line(auditor->frame->context, lines[i], line_of(line_input(lines[i]) + 1, 0), out);
    buffer_add_byte(out, ')');
  }
  say_rest(out, unmatched.count);

  buffer_add_string(out, ending);
  finding.lines = lines;
  finding.line_count = unmatched.count;
  return auditor_suspect(auditor, NULL, finding);
}

/* The cells of the lookup's key that holds places, or NULL. It is named so, or mostly counts up from 1. */
static const Cell *find_places(const PlanSheet *sheet, const LookupTable *table) {
  for (size_t k = 0; k < sheet->key_count; k++) {
    const Cell *keys = table->columns[sheet->keys[k]];
    uint64_t numbers = 0;
    size_t numbered = 0;
    for (size_t row = 0; row < table->count; row++) {
      numbers |= key_number_bit(keys[row]);
      numbered += key_number_bit(keys[row]) != 0;
    }
    uint64_t from_one = numbers >> 1;
    bool counts_up = from_one > 1 && (from_one & (from_one + 1)) == 0 && 2 * numbered > table->count;
    if (counts_up || column_names_a_place(sheet->columns[sheet->keys[k]].folded)) return keys;
  }
  return NULL;
}

/* A place that nobody took is amiss only if the sheet may have it in another spelling, as "2nd" for 2. */
static void pass_over_spare_places(const Plan *plan, const LookupUse *use, Unmatched *unmatched) {
  const Cell *places = find_places(&plan->sheets[unmatched->sheet], unmatched->table);
  if (!places) return;
  size_t kept = 0;
  for (size_t i = 0; i < unmatched->count; i++)
    if (key_number_bit(places[unmatched->rows[i]]) & use->strangers_numbers)
      unmatched->rows[kept++] = unmatched->rows[i];
  unmatched->count = kept;
}

static bool lists_entrants(const Auditor *auditor, const LookupUse *use, Unmatched unmatched) {
  size_t matched = unmatched.table->count - unmatched.count;
  bool has_votes = auditor->audit->contest_count > 0 && auditor->audit->contests[0].has_votes;
  return !has_votes && !auditor->plan->has_sides && unmatched.count <= matched &&
         (!use->has_strangers || 3 * matched >= 2 * auditor->frame->entries.count);
}

static bool look_at(Auditor *auditor, size_t sheet, const LookupUse *use) {
  const LookupTable *table = &auditor->frame->context->tables[sheet - 1];
  Unmatched unmatched = {sheet, table, arena_array(&auditor->scratch, table->count, sizeof(uint32_t)), 0};
  if (!unmatched.rows) return false;
  for (uint32_t row = 0; row < table->count; row++)
    if (!use->is_named[row]) unmatched.rows[unmatched.count++] = row;
  bool names_entries = is_by_entry(auditor->plan, auditor->plan->sheets[sheet].match);
  if (!names_entries) pass_over_spare_places(auditor->plan, use, &unmatched);
  if (unmatched.count == 0) return true;
  bool is_small = table->count <= MOST_ROWS_OF_SMALL_LOOKUP;
  bool matters = is_small && use->has_strangers && bears_on_result(auditor, sheet);
  if (names_entries && !matters && lists_entrants(auditor, use, unmatched)) {
    if (auditor_allows(auditor, DOUBT_NO_ROWS)) return true;
    buffer_add_string(&auditor->draft, "Nobody judged ");
    return report(auditor, unmatched, (Finding){FINDING_UNJUDGED_ENTRY, .could_change_prize = true},
                  ", though all the others in that list have marks. Have each judged, or take its row out.");
  }
  if (!is_small || auditor_allows(auditor, DOUBT_NEAR_MATCH)) return true;
  buffer_add_string(&auditor->draft, "No row of the sheet matches ");
  return report(auditor, unmatched, (Finding){FINDING_UNMATCHED_LOOKUP, .could_change_prize = matters},
                matters ? ". If such a row is meant to count, correct its key." : ".");
}

bool find_unmatched_lookups(Auditor *auditor) {
  const Plan *plan = auditor->plan;
  for (size_t sheet = 1; sheet < plan->sheet_count; sheet++) {
    const Node *match = plan->sheets[sheet].match;
    if (match && match->is_local && !plan->rules->lookups[sheet - 1].is_roster &&
        !look_at(auditor, sheet, &auditor->standings->tally->side_notes.lookups[sheet - 1]))
      return false;
  }
  return true;
}
