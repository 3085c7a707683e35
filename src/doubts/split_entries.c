/* Müller and Muller may well be two people. They are in doubt where each lacks just the rows that the other
 * has. In a small field, where such namesakes are rare, it is enough that one of them lacks rows. */
#include "base/text/case_fold.h"
#include "base/text/near_keys.h"
#include "doubts/checks.h"

#include <inttypes.h>

enum { SMALL_FIELD = 500 };

/* "Lowe, Ann" and "Ann Lowe (c)" are both "Ann Lowe". */
static Cell as_spoken(Inquiry *inquiry, Cell cell) {
  static const char *const CAPTAINS[] = {"(c)", "(capt)", "(capt.)", "(captain)"};
  Text name = cell_text(cell);
  const char *bracket = memchr(name.bytes, '(', name.size);
  size_t end = bracket ? (size_t)(bracket - name.bytes) : name.size;
  for (size_t i = 0; bracket && i < COUNT_OF(CAPTAINS); i++)
    if (text_is_word(text_slice(cell_text(cell), end, cell.size), CAPTAINS[i])) name.size = end;
  const char *comma = memchr(name.bytes, ',', name.size);
  if (!comma) return cell_new(&inquiry->arena, text_trim(name), CELL_TYPED);
  Buffer *turned = &inquiry->scratch;
  turned->size = 0;
  buffer_add(turned, text_trim(text_slice(name, (size_t)(comma - name.bytes) + 1, name.size)));
  buffer_add_byte(turned, ' ');
  buffer_add(turned, text_slice(name, 0, (size_t)(comma - name.bytes)));
  return cell_new(&inquiry->arena, text_trim(buffer_text(turned)), CELL_TYPED);
}

static bool may_be_spoken_otherwise(Cell name) {
  return !ascii_is_digit(name.bytes[0]) &&
         (memchr(name.bytes, ',', name.size) || memchr(name.bytes, '(', name.size));
}

/* Groups the entries whose names are the same by key_strip_all. Says whether any are. */
static bool group_alike(Inquiry *inquiry, const Entries *entries, bool are_spoken, Grouping *alike) {
  const Plan *plan = inquiry->plan;
  Cell *stripped = arena_array(&inquiry->arena, entries->count, sizeof *stripped);
  for (size_t entry = 0; stripped && entry < entries->count; entry++) {
    for (size_t k = plan->contest_key_count; k < plan->key_count; k++) {
      Cell name = entries->keys[k][entry];
      inquiry_add_stripped_key(inquiry,
                               are_spoken && may_be_spoken_otherwise(name) ? as_spoken(inquiry, name) : name);
    }
    stripped[entry] = inquiry_take_cell(inquiry);
  }
  inquiry->failed |= !inquiry_ok(inquiry) || !keys_group(&inquiry->arena,
                                                         (Keys){entries->count, &stripped, 1,
                                                                .within = entries->contest, .exact = true},
                                                         entries->rows, alike);
  return !inquiry->failed && alike->count < entries->count;
}

static void stop_for_split(Inquiry *inquiry, const Entries *entries, size_t entry, size_t first,
                           const char *cause) {
  const Plan *plan = inquiry->plan;
  size_t k = plan->contest_key_count;
  while (k + 1 < plan->key_count && case_fold_same(&inquiry->scratch, cell_text(entries->keys[k][entry]),
                                                   cell_text(entries->keys[k][first])))
    k++;
  const Node *key = plan->keys[k].node;
  Facts facts = plan_column_facts(plan, key->sheet, key->kind == NODE_READ ? key->column : NO_INDEX);
  facts.cell = cell_text(entries->keys[k][entry]);
  facts.other = cell_text(entries->keys[k][first]);
  inquiry_stop(inquiry, context_location(inquiry->context, entries->lines[entry]), facts,
               "%s and %s on %s could be one entry or two; %s", quoted(facts.cell).text,
               quoted(facts.other).text, words_of_line(inquiry, entries->lines[first], entries->lines[entry]),
               cause);
}

/* The number of rows that more than half of a contest's entries have, if there is one. */
typedef struct {
  uint64_t rows;
  size_t lead; /* Of that number over all others, as the majority is sought. */
  size_t holders, entries;
  uint64_t most; /* The rows of the entry that has the most. */
} Usual;

/* Entries with a near namesake have no say. */
static Usual *find_usual(Inquiry *inquiry, const Entries *entries, const uint64_t *rows,
                         const uint64_t *rows_together) {
  Usual *usuals = arena_zeroed(&inquiry->arena, entries->contest_count, sizeof *usuals);
  for (size_t entry = 0; usuals && entry < entries->count; entry++) {
    Usual *usual = &usuals[entries_contest(entries, entry)];
    if (rows[entry] > usual->most) usual->most = rows[entry];
    if (rows[entry] != rows_together[entry]) continue;
    if (usual->lead == 0) usual->rows = rows[entry];
    usual->lead = usual->rows == rows[entry] ? usual->lead + 1 : usual->lead - 1;
    usual->entries++;
  }
  for (size_t entry = 0; usuals && entry < entries->count; entry++) {
    Usual *usual = &usuals[entries_contest(entries, entry)];
    usual->holders += rows[entry] == rows_together[entry] && rows[entry] == usual->rows;
  }
  return usuals;
}

/* For each entry, whether it has played a match against a near namesake. */
static bool *find_meetings(Inquiry *inquiry, const Frame *frame, const Grouping *alike) {
  bool *has_met = arena_zeroed(&inquiry->arena, frame->entries.count, sizeof *has_met);
  for (size_t row = 1; has_met && inquiry->plan->has_sides && row < frame->rows.count; row++) {
    uint32_t home = frame->entry_of_row[row - 1];
    uint32_t away = frame->entry_of_row[row];
    if (frame->rows.numbers[row] == frame->rows.numbers[row - 1] && alike->of[home] == alike->of[away])
      has_met[home] = has_met[away] = true;
  }
  return has_met;
}

static void check_rows(Inquiry *inquiry, const Frame *frame, const Grouping *alike, bool are_spoken) {
  const Entries *entries = &frame->entries;
  uint64_t *rows = arena_zeroed(&inquiry->arena, entries->count, sizeof *rows);
  uint64_t *together = arena_zeroed(&inquiry->arena, entries->count, sizeof *together);
  if (!rows || !together) return;
  for (size_t row = 0; row < frame->rows.count; row++) {
    rows[frame->entry_of_row[row]]++;
    together[alike->first[alike->of[frame->entry_of_row[row]]]]++;
  }
  for (size_t entry = 0; entry < entries->count; entry++)
    together[entry] = together[alike->first[alike->of[entry]]];
  const Usual *usuals = find_usual(inquiry, entries, rows, together);
  const Scope *scope = plan_entries(inquiry->plan);
  const bool *has_met = find_meetings(inquiry, frame, alike);
  for (size_t entry = 0; usuals && has_met && entry < entries->count; entry++) {
    size_t first = alike->first[alike->of[entry]];
    if (first == entry || (has_met[entry] && has_met[first]) ||
        (inquiry_is_excluded(inquiry, scope, entry) && inquiry_is_excluded(inquiry, scope, first)))
      continue;
    Usual usual = usuals[entries_contest(entries, entry)];
    if (together[entry] == usual.rows && 2 * usual.holders > usual.entries)
      stop_for_split(
          inquiry, entries, entry, first,
          words_format(inquiry, "together they have %" PRIu64 " rows, as most others have alone", usual.rows)
              .bytes);
    else if (!are_spoken && usual.entries <= SMALL_FIELD &&
             (rows[entry] < usual.most || rows[first] < usual.most))
      stop_for_split(inquiry, entries, entry, first, "they are spelled nearly alike");
  }
}

static void check_alike(Inquiry *inquiry, bool are_spoken) {
  Grouping alike;
  if (!group_alike(inquiry, inquiry->entries, are_spoken, &alike)) return;
  const Look *look = inquiry_counted(inquiry);
  if (look && look->frame.entry_of_row && group_alike(inquiry, &look->frame.entries, are_spoken, &alike))
    check_rows(inquiry, &look->frame, &alike, are_spoken);
}

static bool has_unspoken_name(const Inquiry *inquiry) {
  for (size_t k = inquiry->plan->contest_key_count; k < inquiry->plan->key_count; k++)
    for (size_t entry = 0; entry < inquiry->entries->count; entry++)
      if (may_be_spoken_otherwise(inquiry->entries->keys[k][entry])) return true;
  return false;
}

void check_split_entries(Inquiry *inquiry) {
  if (!tally_is_small(inquiry->tally)) return;
  check_alike(inquiry, false);
  if (diagnostics_status(inquiry->diagnostics) == PODIUM_OK && has_unspoken_name(inquiry))
    check_alike(inquiry, true);
}
