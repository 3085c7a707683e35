/* An entry that nobody judged: only a roster names it, or all its marks are blank. lookups.c finds those that
 * only a lookup names. */
#include "audit/auditor.h"
#include "audit/words.h"

typedef struct {
  uint32_t blanks;
  bool is_judged;
} Seen;

/* A word that `treat` makes blank, such as "absent", says that the entry was not forgotten. */
static bool was_filled_in(const Auditor *auditor, const Mark *mark) {
  const PlanSheet *sheet = &auditor->plan->sheets[0];
  Cell *const *originals = auditor->frame->rows.columns + sheet->row_width;
  if (!number_is_blank(mark->value)) return true;
  if (mark->node->kind == NODE_READ && mark->node->sheet == 0 && mark->node->column != NO_INDEX)
    return !cell_is_blank(originals[mark->node->column][mark->row]);
  for (size_t c = 0; c < sheet->row_width; c++)
    if (sheet->columns[c].is_numeric && !cell_is_blank(originals[c][mark->row])) return true;
  return false;
}

/* Lists its blank marks twice over: as the highest mark that anyone got, and as the lowest. */
static void fill_marks(const Marking *marking, uint32_t entry, Edit *const *edits, size_t *count) {
  Number ends[2] = {0};
  const Mark *end = marking->marks + marking->mark_count;
  for (const Mark *mark = marking->marks; mark < end; mark++) {
    if (number_is_blank(mark->value)) continue;
    if (number_is_blank(ends[0]) || number_compare(mark->value, ends[0]) > 0) ends[0] = mark->value;
    if (number_is_blank(ends[1]) || number_compare(mark->value, ends[1]) < 0) ends[1] = mark->value;
  }
  for (const Mark *mark = marking->marks; mark < end; mark++) {
    if (mark->entry != entry) continue;
    for (size_t i = 0; i < COUNT_OF(ends); i++) edits[i][*count] = (Edit){mark->node, mark->row, ends[i]};
    ++*count;
  }
}

static bool try_marks(Auditor *auditor, const ContestAudit *contest, PendingFinding *pending, size_t blanks) {
  Edit *edits[] = {arena_array(&auditor->scratch, blanks, sizeof(Edit)),
                   arena_array(&auditor->scratch, blanks, sizeof(Edit))};
  if (!pending || auditor->scratch.failed) return false;
  size_t count = 0;
  for (size_t i = 0; i < contest->marking_count; i++)
    fill_marks(&contest->markings[i], pending->finding.entries[0], edits, &count);
  pending->either = "With the highest marks that were given or the lowest";
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    buffer_format(&auditor->draft, "With the %s marks that were given", i == 0 ? "highest" : "lowest");
    if (!auditor_try(auditor, pending, (Trial){.edits = edits[i], .edit_count = count})) return false;
  }
  return true;
}

static bool report(Auditor *auditor, const ContestAudit *contest, uint32_t entry, size_t blanks,
                   bool is_tried) {
  Line line = auditor->frame->entries.lines[entry];
  Buffer *out = &auditor->draft;
  buffer_add_string(out, "Nobody judged ");
  say_entry(out, auditor->standings, entry);
  buffer_add_string(out,
                    blanks > 0 ? ": its marks are all blank, from " : ": it has no marks, and is named on ");
  context_print_line(auditor->frame->context, line,
                     auditor->frame->rows.count > 0 ? auditor->frame->rows.lines[0] : line, out);
  buffer_add_string(out, ". Have it judged, or `exclude` it.");
  PendingFinding *pending = auditor_suspect(auditor, contest,
                                            (Finding){FINDING_UNJUDGED_ENTRY, true, .entries = &entry,
                                                      .entry_count = 1, .lines = &line, .line_count = 1});
  return is_tried ? try_marks(auditor, contest, pending, blanks) : pending != NULL;
}

bool find_unjudged_entries(Auditor *auditor, ContestAudit *contest) {
  /* Past so many, they are taken to matter with no trial. */
  enum { MOST_TRIED = 50 };
  /* A side may have yet to play, and an entry may get no votes. */
  if (auditor->plan->has_sides || contest->has_votes) return true;
  size_t seats = contest->span.end - contest->span.start;
  Seen *seen = arena_zeroed(&auditor->scratch, seats, sizeof *seen);
  if (!seen) return false;
  for (const Marking *marking = contest->markings; marking < contest->markings + contest->marking_count;
       marking++) {
    for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++) {
      Seen *own = &seen[auditor_seat(auditor, contest, mark->entry)];
      own->blanks++;
      own->is_judged = own->is_judged || was_filled_in(auditor, mark);
    }
  }
  for (size_t seat = 0, tried = 0; seat < seats; seat++) {
    uint32_t entry = auditor_entry_at(auditor, contest, seat);
    bool is_unjudged = seen[seat].blanks > 0 ? !seen[seat].is_judged
                                             : lists_size(auditor->entry_rows, entry) == 0 &&
                                                   !auditor_allows(auditor, DOUBT_NO_ROWS);
    if (is_unjudged && ranking_standing(&auditor->standings->ranking, entry) != UNPLACED_EXCLUDED &&
        !report(auditor, contest, entry, seen[seat].blanks, seen[seat].blanks > 0 && tried++ < MOST_TRIED))
      return false;
  }
  return true;
}

bool find_empty_lines(Auditor *auditor) {
  const SideNotes *notes = &auditor->standings->tally->side_notes;
  const Entries *entries = &auditor->frame->entries;
  if (notes->empty_line_count == 0) return true;
  Cell *names = arena_array(&auditor->scratch, entries->count + notes->empty_line_count, sizeof *names);
  if (!names) return false;
  memcpy(names, entries->keys[auditor->plan->key_count - 1], entries->count * sizeof *names);
  for (size_t i = 0; i < notes->empty_line_count; i++) names[entries->count + i] = notes->empty_lines[i].name;
  Grouping alike;
  Keys keys = {entries->count + notes->empty_line_count, &names, 1,
               .exact = auditor->plan->rules->names_exact};
  if (!keys_group(&auditor->scratch, keys, NULL, &alike)) return false;
  for (size_t at = entries->count; at < keys.count; at++) {
    if (alike.first[alike.of[at]] != at) continue;
    const Line *line = &notes->empty_lines[at - entries->count].line;
    buffer_add_string(&auditor->draft, "Nobody judged ");
    say_name(&auditor->draft, cell_text(names[at]));
    buffer_add_string(&auditor->draft, ": its marks on ");
    say_lines(&auditor->draft, auditor->frame->context, line, 1);
    buffer_add_string(&auditor->draft,
                      " are all blank, so it is not in the standings. Have it judged, or take its row out.");
    if (!auditor_suspect(auditor, NULL,
                         (Finding){FINDING_UNJUDGED_ENTRY, true, .lines = line, .line_count = 1}))
      return false;
  }
  return true;
}
