/* Marks that are missing from an otherwise full panel.
 *
 * The panel is the judges who marked more than half of the items. It is otherwise full where at least half of
 * the items have all its marks; a sheet on which each entry drew a few judges of many has no such panel. */
#include "review/audit_words.h"
#include "review/auditor.h"

/* The least and the greatest mark that each judge gave. */
typedef struct {
  Number ends[2];
} Reach;

typedef struct {
  Auditor *auditor;
  const ContestAudit *contest;
  size_t which; /* Marking. */
  uint32_t *panel;
  size_t panel_size;
  const Mark *
      *seen; /* For each judge, the latest mark that was looked at; a blank only if the item has no other. */
  Reach **reaches; /* For each marking. */
} Roll;

static Reach *find_reaches(Arena *arena, const ContestAudit *contest, const Marking *marking) {
  Reach *reaches = arena_zeroed(arena, contest->judge_count, sizeof *reaches);
  for (const Mark *mark = marking->marks; reaches && mark < marking->marks + marking->mark_count; mark++) {
    if (mark->judge == NO_INDEX || number_is_blank(mark->value)) continue;
    Number *ends = reaches[mark->judge].ends;
    if (number_is_blank(ends[0]) || number_compare(mark->value, ends[0]) < 0) ends[0] = mark->value;
    if (number_is_blank(ends[1]) || number_compare(mark->value, ends[1]) > 0) ends[1] = mark->value;
  }
  return reaches;
}

static bool has_mark(const Roll *roll, uint32_t judge, uint32_t item) {
  const Mark *mark = roll->seen[judge];
  return mark && mark->item == item && !number_is_blank(mark->value);
}

/* Notes the item's marks, and counts it for each judge unless `counts` is NULL. Gives one that is not blank.
 */
static const Mark *call_roll(Roll *roll, size_t at, size_t end, uint32_t *counts) {
  const Mark *marks = roll->contest->markings[roll->which].marks;
  const Mark *given = NULL;
  for (const Mark *mark = marks + at; mark < marks + end; mark++) {
    if (mark->judge == NO_INDEX || has_mark(roll, mark->judge, mark->item)) continue;
    roll->seen[mark->judge] = mark;
    if (number_is_blank(mark->value)) continue;
    given = mark;
    if (counts) counts[mark->judge]++;
  }
  return given;
}

static void start_pass(Roll *roll) {
  memset((void *)roll->seen, 0, roll->contest->judge_count * sizeof(Mark *));
}

static bool find_full_panel(Roll *roll) {
  const Marking *marking = &roll->contest->markings[roll->which];
  uint32_t *counts = roll->panel;
  size_t items = 0;
  memset(counts, 0, roll->contest->judge_count * sizeof *counts);
  start_pass(roll);
  for (size_t at = 0, end = 0; at < marking->mark_count; at = end) {
    end = marking_item_end(marking, at);
    items += call_roll(roll, at, end, counts) != NULL;
  }
  roll->panel_size = 0;
  for (uint32_t judge = 0; judge < roll->contest->judge_count; judge++)
    if (2 * (size_t)counts[judge] > items || (items == 2 && counts[judge] == 1))
      roll->panel[roll->panel_size++] = judge;
  size_t full = 0;
  start_pass(roll);
  for (size_t at = 0, end = 0; at < marking->mark_count; at = end) {
    end = marking_item_end(marking, at);
    if (!call_roll(roll, at, end, NULL)) continue;
    size_t present = 0;
    while (present < roll->panel_size && has_mark(roll, roll->panel[present], marking->marks[at].item))
      present++;
    full += present == roll->panel_size;
  }
  return roll->panel_size > 1 && 2 * full >= items;
}

/* Fills a blank cell, or else adds the judge's whole row. */
static bool try_end(Roll *roll, Suspicion *suspicion, const Mark *given, const Mark *blank, uint32_t judge,
                    size_t end) {
  Auditor *auditor = roll->auditor;
  const ContestAudit *contest = roll->contest;
  Edit *edits = arena_array(&auditor->scratch, contest->marking_count, sizeof *edits);
  if (!edits) return false;
  Trial trial = {.edits = edits};
  uint32_t rows[] = {given->row,
                     blank ? 0 : auditor->judge_rows[auditor_contest_number(auditor, contest)][judge]};
  if (blank)
    edits[trial.edit_count++] = (Edit){blank->node, blank->row, roll->reaches[roll->which][judge].ends[end]};
  if (!blank) trial.added = rows;
  for (size_t i = 0; !blank && i < contest->marking_count; i++)
    edits[trial.edit_count++] =
        (Edit){auditor->measures.items[i].sources[0].value, NO_INDEX, roll->reaches[i][judge].ends[end]};
  Buffer *out = &auditor->draft;
  buffer_add_string(out, "Had it been ");
  if (trial.edit_count == 1) {
    value_print(out, edits[0].value, contest->markings[roll->which].format, PLACES_IN_TABLES);
    buffer_add_string(out, ", ");
  }
  buffer_format(out, "that judge's %s", end == 0 ? "lowest" : "highest");
  return auditor_try(auditor, suspicion, trial);
}

static bool report(Roll *roll, const Mark *given, uint32_t judge) {
  Auditor *auditor = roll->auditor;
  const ContestAudit *contest = roll->contest;
  const Mark *blank = roll->seen[judge] && roll->seen[judge]->item == given->item ? roll->seen[judge] : NULL;
  /* A row that is not there is missing from every marking, and is reported with the first. */
  if (!blank && (roll->which > 0 || !auditor->judge_of_row)) return true;
  Line line = auditor->frame->rows.lines[(blank ? blank : given)->row];
  Buffer *out = &auditor->draft;
  say_entry(out, auditor->standings, given->entry);
  buffer_add_string(out, " has no mark from ");
  say_name(out, contest->judges[judge]);
  if (blank && contest->marking_count > 1) {
    buffer_add_string(out, " for ");
    say_name(out, contest->markings[roll->which].label);
  }
  if (blank || auditor->measures.items[roll->which].items->kind != SCOPE_ENTRY) {
    buffer_add_string(out, blank ? " on " : " beside that on ");
    say_lines(out, auditor->frame->ground, &line, 1);
  }
  buffer_add_byte(out, '.');
  Suspicion *suspicion = auditor_suspect(auditor, contest,
                                         (Finding){FINDING_MISSING_MARK, .entries = &given->entry,
                                                   .entry_count = 1, .judges = &judge, .judge_count = 1,
                                                   .lines = &line, .line_count = blank != NULL});
  if (suspicion) suspicion->either = "With that judge's highest mark or lowest";
  return try_end(roll, suspicion, given, blank, judge, 1) && try_end(roll, suspicion, given, blank, judge, 0);
}

static bool report_all(Roll *roll) {
  const Marking *marking = &roll->contest->markings[roll->which];
  start_pass(roll);
  for (size_t at = 0, end = 0; at < marking->mark_count; at = end) {
    end = marking_item_end(marking, at);
    const Mark *given = call_roll(roll, at, end, NULL);
    for (size_t i = 0; given && i < roll->panel_size; i++)
      if (!has_mark(roll, roll->panel[i], given->item) && !report(roll, given, roll->panel[i])) return false;
  }
  return true;
}

bool find_missing_marks(Auditor *auditor, ContestAudit *contest) {
  if (contest->judge_count < 2) return true;
  Arena *arena = &auditor->scratch;
  Roll roll = {auditor, contest, .panel = arena_array(arena, contest->judge_count, sizeof(uint32_t)),
               .seen = arena_array(arena, contest->judge_count, sizeof(Mark *)),
               .reaches = arena_array(arena, contest->marking_count, sizeof(Reach *))};
  for (size_t i = 0; roll.reaches && i < contest->marking_count; i++)
    roll.reaches[i] = find_reaches(arena, contest, &contest->markings[i]);
  if (arena->failed) return false;
  for (; roll.which < contest->marking_count; roll.which++)
    if (find_full_panel(&roll) && !report_all(&roll)) return false;
  return true;
}
