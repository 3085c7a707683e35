/* Rows that were pasted twice, and a judge who marked an entry twice.
 *
 * Only the columns that the rules use are known, so two rows that look alike may be two judges who agree, or
 * two goals in a log. A row is taken for a copy only where there is more to go on: it lies in a long run of
 * rows that repeats an earlier run, or it makes one row too many in its slot. A slot is a judge's rows for an
 * entry; a pairing, in a sheet of matches; or else an entry's rows. */
#include "audit/auditor.h"
#include "audit/words.h"

#include <stdlib.h>

/* A run this long, with this many different values in some column, is no chance in a small sheet. */
enum { SHORTEST_RUN = 8, VALUES_IN_RUN = 3 };

/* The contest's rows, with a match counted once. */
typedef struct {
  Auditor *auditor;
  const ContestAudit *contest;
  uint32_t *rows;
  size_t count;
  Grouping alike;
  bool *is_copy;  /* It has been reported as one. */
  bool *is_extra; /* It equals an earlier row, and is one too many in its slot. */
  size_t copy_findings;
} Ledger;

static bool open_ledger(Ledger *ledger) {
  Auditor *auditor = ledger->auditor;
  Arena *arena = &auditor->scratch;
  const Rows *all = &auditor->frame->rows;
  size_t number = auditor_contest_number(auditor, ledger->contest);
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  size_t width = auditor->plan->sheets[0].row_width;
  ledger->rows = arena_array(arena, lists_size(auditor->contest_rows, number), sizeof(uint32_t));
  Cell **parts = arena_array(arena, width, sizeof(Cell *));
  if (arena->failed) return false;
  for (size_t i = 0; i < lists_size(auditor->contest_rows, number); i++)
    if (i == 0 || all->numbers[rows[i - 1]] != all->numbers[rows[i]]) ledger->rows[ledger->count++] = rows[i];
  for (size_t c = 0; c < width; c++)
    parts[c] = array_gather(arena, all->columns[width + c], sizeof(Cell), ledger->rows, ledger->count);
  ledger->is_copy = arena_zeroed(arena, ledger->count, sizeof(bool));
  ledger->is_extra = arena_zeroed(arena, ledger->count, sizeof(bool));
  Keys keys = {ledger->count, parts, width,
               .apart = array_gather(arena, all->blocks, sizeof(uint64_t), ledger->rows, ledger->count),
               .exact = true};
  return !arena->failed && keys_group(arena, keys, NULL, &ledger->alike);
}

static Line line_of_record(const Ledger *ledger, size_t record) {
  return ledger->auditor->frame->rows.lines[ledger->rows[record]];
}

static bool has_original(const Ledger *ledger, size_t record) {
  return ledger->alike.first[ledger->alike.of[record]] != record;
}

static bool uses_every_column(const Auditor *auditor) {
  return auditor->plan->sheets[0].column_count == auditor->plan->sheets[0].header->count;
}

static const char *so_far_as_known(const Auditor *auditor) {
  return uses_every_column(auditor) ? "" : " in every column that the rules use";
}

/* Adds the finding, about the lines of `involved`, with a trial that leaves out `dropped`. */
static bool suspect(Ledger *ledger, Finding finding, const uint32_t *involved, size_t involved_count,
                    const uint32_t *dropped, size_t dropped_count) {
  Auditor *auditor = ledger->auditor;
  Line *lines = arena_array(&auditor->scratch, involved_count, sizeof *lines);
  uint32_t *rows = arena_array(&auditor->scratch, 2 * dropped_count, sizeof *rows);
  if (!lines || !rows) return false;
  for (size_t i = 0; i < involved_count; i++) lines[i] = line_of_record(ledger, involved[i]);
  finding.lines = lines;
  finding.line_count = involved_count;
  Trial trial = {.dropped = rows};
  for (size_t i = 0; i < dropped_count; i++) {
    uint32_t row = ledger->rows[dropped[i]];
    rows[trial.dropped_count++] = row;
    if (auditor_has_twin(auditor, row)) rows[trial.dropped_count++] = row + 1;
  }
  for (size_t i = 0; finding.code == FINDING_REPEATED_ROWS && i < dropped_count; i++)
    ledger->is_copy[dropped[i]] = true;
  ledger->copy_findings += finding.code == FINDING_REPEATED_ROWS;
  PendingFinding *pending = auditor_suspect(auditor, ledger->contest, finding);
  buffer_add_string(&auditor->draft, "Without ");
  if (dropped_count == 1)
    say_lines(&auditor->draft, auditor->frame->context, &auditor->frame->rows.lines[rows[0]], 1);
  else
    buffer_format(&auditor->draft, "the %s", finding.code == FINDING_REPEATED_ROWS ? "copies" : "extra rows");
  return auditor_try(auditor, pending, trial);
}

/* ---- Runs ---- */

static bool is_varied(const Ledger *ledger, size_t from, size_t length) {
  const Auditor *auditor = ledger->auditor;
  const PlanSheet *sheet = &auditor->plan->sheets[0];
  for (size_t c = 0; c < sheet->row_width; c++) {
    Text seen[VALUES_IN_RUN];
    size_t count = 0;
    for (size_t i = from; !sheet->columns[c].is_key && i < from + length; i++) {
      size_t known = 0;
      seen[count] = cell_text(auditor->frame->rows.columns[c][ledger->rows[i]]);
      while (!text_equal(seen[known], seen[count])) known++;
      if (known == count && ++count == VALUES_IN_RUN) return true;
    }
  }
  return false;
}

static bool is_same_file(const Ledger *ledger, size_t a, size_t b) {
  const Input *first = context_input(ledger->auditor->frame->context, line_of_record(ledger, a));
  const Input *second = context_input(ledger->auditor->frame->context, line_of_record(ledger, b));
  bool is_other_tab = first->sheet && second->sheet && strcmp(first->sheet, second->sheet) != 0;
  return first != second && !is_other_tab && first->sha256[0] != '\0' &&
         strcmp(first->sha256, second->sha256) == 0;
}

/* The different entries or judges of these records, rising. `of_row` is NULL where each row is its own. */
static const uint32_t *list_owners(const Ledger *ledger, const uint32_t *of_row, const uint32_t *records,
                                   size_t count, size_t *found) {
  uint32_t *owners = arena_array(&ledger->auditor->scratch, count, sizeof *owners);
  if (!owners) return NULL;
  for (size_t i = 0; i < count; i++)
    owners[i] = of_row ? of_row[ledger->rows[records[i]]] : ledger->rows[records[i]];
  qsort(owners, count, sizeof *owners, indexes_compare);
  for (size_t i = 0; i < count && owners[i] != NO_INDEX; i++)
    if (*found == 0 || owners[*found - 1] != owners[i]) owners[(*found)++] = owners[i];
  return owners;
}

static bool suspect_copies(Ledger *ledger, const uint32_t *copies, size_t count) {
  const Auditor *auditor = ledger->auditor;
  Finding finding = {.code = FINDING_REPEATED_ROWS};
  finding.entries = list_owners(ledger, auditor->frame->entry_of_row, copies, count, &finding.entry_count);
  if (auditor->judge_of_row)
    finding.judges = list_owners(ledger, auditor->judge_of_row, copies, count, &finding.judge_count);
  return suspect(ledger, finding, copies, count, copies, count);
}

static bool report_run(Ledger *ledger, size_t original, size_t copy, size_t length) {
  Auditor *auditor = ledger->auditor;
  Buffer *out = &auditor->draft;
  uint32_t *copies = arena_array(&auditor->scratch, length, sizeof *copies);
  if (!copies) return false;
  for (size_t i = 0; i < length; i++) copies[i] = (uint32_t)(copy + i);
  buffer_add_string(out, "A run of ");
  say_count(out, length, "row");
  buffer_add_string(out, " from ");
  say_lines(out, auditor->frame->context, (Line[]){line_of_record(ledger, copy)}, 1);
  buffer_add_string(out, " repeats that from ");
  say_lines(out, auditor->frame->context, (Line[]){line_of_record(ledger, original)}, 1);
  buffer_format(out, "%s.", so_far_as_known(auditor));
  return suspect_copies(ledger, copies, length);
}

/* How many rows from `at` on repeat those from its original on. Each must be `among` these, unless NULL. */
static size_t measure_run(const Ledger *ledger, size_t at, const bool *among) {
  const uint32_t *of = ledger->alike.of;
  size_t original = ledger->alike.first[of[at]];
  size_t length = 0;
  while (original + length < at && at + length < ledger->count && of[original + length] == of[at + length] &&
         (!among || among[at + length]))
    length++;
  return length;
}

static bool find_runs(Ledger *ledger) {
  size_t shortest = size_max(SHORTEST_RUN, (size_t)bits_for(ledger->count));
  for (size_t at = 0, length = 0; at < ledger->count; at += size_max(length, 1)) {
    size_t original = ledger->alike.first[ledger->alike.of[at]];
    length = measure_run(ledger, at, NULL);
    bool is_copy = length > 0 && (is_same_file(ledger, original, at) ||
                                  (length >= shortest && is_varied(ledger, at, length)));
    if (is_copy && !report_run(ledger, original, at, length)) return false;
    if (length < shortest && !is_copy) length = 0;
  }
  return true;
}

/* ---- Slots ---- */

static bool group_slots(Ledger *ledger, Grouping *slots) {
  Auditor *auditor = ledger->auditor;
  Arena *arena = &auditor->scratch;
  const Plan *plan = auditor->plan;
  const Scope *items = auditor->measures.count > 0 && auditor->judge_of_row ? auditor->measures.items[0].items
                                                                            : plan_entries(plan);
  size_t name_parts = plan->key_count - plan->contest_key_count;
  uint32_t *entries = arena_array(arena, ledger->count, sizeof *entries);
  uint64_t *apart = arena_zeroed(arena, ledger->count, sizeof *apart);
  Cell **names = arena_array(arena, name_parts, sizeof(Cell *));
  if (arena->failed) return false;
  for (size_t i = 0; i < ledger->count; i++) {
    uint32_t row = ledger->rows[i];
    uint32_t beside = auditor->judge_of_row            ? auditor->judge_of_row[row]
                      : auditor_has_twin(auditor, row) ? auditor_entry(auditor, row + 1)
                                                       : NO_INDEX;
    entries[i] = auditor_entry(auditor, row);
    apart[i] = (uint64_t)(plan->rules->entry_per_row ? 0 : auditor_item(auditor, items, row)) << 32 | beside;
  }
  for (size_t k = 0; k < name_parts; k++)
    names[k] = array_gather(arena, auditor->frame->entries.keys[plan->contest_key_count + k], sizeof(Cell),
                            entries, ledger->count);
  return !arena->failed &&
         keys_group(arena, (Keys){ledger->count, names, name_parts, .apart = apart, .exact = true}, NULL,
                    slots);
}

static bool report_slot(Ledger *ledger, const uint32_t *slot, size_t size, const uint32_t *extra,
                        size_t extra_count, bool are_copies) {
  Auditor *auditor = ledger->auditor;
  Buffer *out = &auditor->draft;
  uint32_t row = ledger->rows[slot[0]];
  uint32_t entry = auditor_entry(auditor, row);
  uint32_t judge = auditor->judge_of_row ? auditor->judge_of_row[row] : NO_INDEX;
  Line *lines = arena_array(&auditor->scratch, size, sizeof *lines);
  if (!lines) return false;
  for (size_t i = 0; i < size; i++) lines[i] = line_of_record(ledger, slot[i]);
  if (are_copies) {
    buffer_add_string(out, "A row for ");
    say_entry(out, auditor->standings, entry);
    if (judge != NO_INDEX) buffer_add_string(out, " from ");
    if (judge != NO_INDEX) say_name(out, ledger->contest->judges[judge]);
    buffer_add_string(out, " may have been pasted twice: ");
    say_lines(out, auditor->frame->context, lines, size);
    buffer_format(out, " are the same%s.", so_far_as_known(auditor));
  } else {
    say_name(out, ledger->contest->judges[judge]);
    buffer_add_string(out, " marked ");
    say_entry(out, auditor->standings, entry);
    if (size == 2) buffer_add_string(out, " twice, on ");
    if (size > 2) buffer_format(out, " %zu times, on ", size);
    say_lines(out, auditor->frame->context, lines, size);
    buffer_add_byte(out, '.');
  }
  Finding finding = {are_copies ? FINDING_REPEATED_ROWS : FINDING_JUDGED_TWICE, .entries = &entry,
                     .entry_count = 1, .judges = &judge, .judge_count = judge != NO_INDEX};
  return suspect(ledger, finding, slot, size, extra, extra_count);
}

/* `slot` lists its records, which are `excess` too many. Of a judge's different marks the latest may be the
 * correction or the slip, so each is tried. */
static bool look_at_slot(Ledger *ledger, uint32_t *slot, size_t size, size_t excess) {
  Auditor *auditor = ledger->auditor;
  /* Where there are more copies than rows too many, the last are the likeliest to have been pasted. */
  size_t copies = 0;
  for (size_t i = 0; i < size; i++) copies += has_original(ledger, slot[i]);
  size_t left = 0;
  for (size_t i = 0; i < size; i++) {
    if (!has_original(ledger, slot[i]) || copies-- > excess) {
      slot[left++] = slot[i];
      continue;
    }
    excess--;
    ledger->is_extra[slot[i]] = true;
  }
  if (excess == 0 || !auditor->judge_of_row || auditor->plan->rules->entry_per_row) return true;
  if (!report_slot(ledger, slot, left, slot + left - excess, excess, false)) return false;
  if (left > 2 || auditor->frame->rows.sides) return true;
  PendingFinding *pending = &auditor->pending_findings[auditor->pending_count - 1];
  pending->either = "Without either line";
  buffer_add_string(&auditor->draft, "Without ");
  say_lines(&auditor->draft, auditor->frame->context, (Line[]){line_of_record(ledger, slot[0])}, 1);
  return auditor_try(auditor, pending, (Trial){.dropped = &ledger->rows[slot[0]], .dropped_count = 1});
}

/* Rows that were pasted together are tried together: one by one, they may move no place, or the wrong one. */
static bool report_extras(Ledger *ledger, bool is_sure) {
  for (size_t at = 0, length = 0; at < ledger->count; at += size_max(length, 1)) {
    uint32_t pair[] = {ledger->alike.first[ledger->alike.of[at]], (uint32_t)at};
    length = measure_run(ledger, at, ledger->is_extra);
    if (length == 0 || (!is_sure && !is_varied(ledger, at, length))) continue;
    if (length == 1 ? !report_slot(ledger, pair, 2, pair + 1, 1, true)
                    : !report_run(ledger, pair[0], at, length))
      return false;
  }
  return true;
}

/* The rows that a slot may have, or SIZE_MAX where there is no telling. `is_sure` says whether one alike row
 * too many is a sign of a copy by itself. */
static size_t find_allowance(const Ledger *ledger, Lists lists, size_t slot_count, bool *is_sure) {
  Auditor *auditor = ledger->auditor;
  uint32_t *sizes = arena_array(&auditor->scratch, slot_count, sizeof *sizes);
  if (!sizes) return SIZE_MAX;
  for (size_t slot = 0; slot < slot_count; slot++) sizes[slot] = (uint32_t)lists_size(lists, slot);
  Usual usual = usual_count(&auditor->scratch, sizes, slot_count);
  bool any_differ = false;
  bool is_telling = true; /* Slots have alike rows where they have too many, and only there. */
  for (size_t slot = 0; slot < slot_count; slot++) {
    size_t copies = 0;
    for (size_t i = 0; i < sizes[slot]; i++) copies += has_original(ledger, lists_items(lists, slot)[i]);
    any_differ |= copies + 1 < sizes[slot];
    is_telling &= (copies > 0) == (sizes[slot] > usual.count);
  }
  /* A sheet that the rules use the whole of has no column to tell alike rows apart. */
  bool is_whole = uses_every_column(auditor);
  *is_sure = auditor->judge_of_row || is_whole || is_telling;
  if (auditor->judge_of_row) return is_whole && !any_differ ? 1 : usual.count;
  return usual.prevails ? usual.count : SIZE_MAX;
}

static bool find_crowded_slots(Ledger *ledger) {
  Auditor *auditor = ledger->auditor;
  Grouping slots;
  Lists lists;
  if (!group_slots(ledger, &slots)) return false;
  for (size_t i = 0; i < ledger->count; i++)
    if (ledger->is_copy[i] || auditor->rematches[ledger->rows[i]] == REMATCH_OF_NEXT_CYCLE ||
        (auditor->judge_of_row && auditor->judge_of_row[ledger->rows[i]] == NO_INDEX))
      slots.of[i] = NO_INDEX;
  if (!lists_make(&auditor->scratch, slots.of, ledger->count, slots.count, &lists)) return false;
  bool is_sure = false;
  size_t allowed = find_allowance(ledger, lists, slots.count, &is_sure);
  for (size_t slot = 0; slot < slots.count; slot++) {
    size_t size = lists_size(lists, slot);
    if (size > allowed && !look_at_slot(ledger, lists.items + lists.starts[slot], size, size - allowed))
      return false;
  }
  return report_extras(ledger, is_sure);
}

/* The sides of a copy need not have met more often than others, if both rows have the same date or round. */
static bool find_copied_matches(Ledger *ledger) {
  for (uint32_t at = 0; at < ledger->count; at++) {
    uint32_t pair[] = {ledger->alike.first[ledger->alike.of[at]], at};
    if (ledger->auditor->rematches[ledger->rows[at]] == REMATCH_IS_COPY && !ledger->is_copy[at] &&
        pair[0] != at && !report_slot(ledger, pair, 2, pair + 1, 1, true))
      return false;
  }
  return true;
}

/* Copies that are each harmless may move a place between them. */
static bool try_all_copies(Ledger *ledger) {
  if (ledger->copy_findings < 2) return true;
  Auditor *auditor = ledger->auditor;
  uint32_t *copies = arena_array(&auditor->scratch, ledger->count, sizeof *copies);
  if (!copies) return false;
  size_t count = 0;
  for (uint32_t i = 0; i < ledger->count; i++)
    if (ledger->is_copy[i]) copies[count++] = i;
  buffer_format(&auditor->draft, "In all, %zu rows may have been pasted twice.", count);
  if (!suspect_copies(ledger, copies, count)) return false;
  auditor->pending_findings[auditor->pending_count - 1].needs_change = true;
  return true;
}

bool find_repeats(Auditor *auditor, ContestAudit *contest) {
  /* `once` has said which rows may repeat, and has dealt with the others. */
  if (rules_state(auditor->plan->rules, ONCE_ONCE)) return true;
  Ledger ledger = {.auditor = auditor, .contest = contest};
  return open_ledger(&ledger) && find_runs(&ledger) && find_crowded_slots(&ledger) &&
         find_copied_matches(&ledger) && try_all_copies(&ledger);
}
