/* Marks that are missing from an otherwise full panel.
 *
 * A room is a set of entries and judges that marks link together. Its panel is the judges who marked more
 * than half of its items, and is otherwise full where all of those marked two in three of the items, or all
 * but one. A sheet on which each entry drew a few judges of many has no such panel, and an item with a
 * stand-in lacks nothing. */
#include "audit/auditor.h"
#include "audit/words.h"

/* The least and the greatest mark that each judge gave. */
typedef struct {
  Number ends[2];
} Reach;

typedef struct {
  Auditor *auditor;
  const ContestAudit *contest;
  size_t which; /* Marking. */
  size_t seats;
  const uint32_t *rooms; /* As auditor_link_panels gives them. */
  Lists panels;          /* For each room. */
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

/* Notes one item's marks, and counts it for each judge unless `counts` is NULL. Returns how many marked it.
 */
static size_t call_roll(Roll *roll, size_t at, size_t end, uint32_t *counts) {
  const Mark *marks = roll->contest->markings[roll->which].marks;
  size_t present = 0;
  for (const Mark *mark = marks + at; mark < marks + end; mark++) {
    if (mark->judge == NO_INDEX || has_mark(roll, mark->judge, mark->item)) continue;
    roll->seen[mark->judge] = mark;
    if (number_is_blank(mark->value)) continue;
    present++;
    if (counts) counts[mark->judge]++;
  }
  return present;
}

static void start_pass(Roll *roll) {
  memset((void *)roll->seen, 0, roll->contest->judge_count * sizeof(Mark *));
}

static uint32_t room_of(const Roll *roll, const Mark *mark) {
  return roll->rooms[auditor_seat(roll->auditor, roll->contest, mark->entry)];
}

/* Sets `panels`, and counts each room's items. */
static bool find_panels(Roll *roll, uint32_t *items) {
  const Marking *marking = &roll->contest->markings[roll->which];
  size_t judges = roll->contest->judge_count;
  uint32_t *counts = arena_zeroed(&roll->auditor->scratch, judges, sizeof *counts);
  if (!counts) return false;
  start_pass(roll);
  for (size_t at = 0, end = 0; at < marking->mark_count; at = end) {
    end = marking_item_end(marking, at);
    items[room_of(roll, &marking->marks[at])] += call_roll(roll, at, end, counts) > 0;
  }
  for (size_t judge = 0; judge < judges; judge++) {
    uint32_t room = roll->rooms[roll->seats + judge];
    bool sits = counts[judge] > 0 && (2 * (size_t)counts[judge] > items[room] || items[room] == 2);
    counts[judge] = sits ? room : NO_INDEX;
  }
  return lists_make(&roll->auditor->scratch, counts, judges, roll->seats, &roll->panels);
}

/* Counts, for each room, the items that its whole panel marked. */
static void count_full(Roll *roll, uint32_t *full) {
  const Marking *marking = &roll->contest->markings[roll->which];
  start_pass(roll);
  for (size_t at = 0, end = 0; at < marking->mark_count; at = end) {
    end = marking_item_end(marking, at);
    uint32_t room = room_of(roll, &marking->marks[at]);
    bool is_full = call_roll(roll, at, end, NULL) >= size_max(lists_size(roll->panels, room), 1);
    for (size_t i = 0; is_full && i < lists_size(roll->panels, room); i++)
      is_full = has_mark(roll, lists_items(roll->panels, room)[i], marking->marks[at].item);
    full[room] += is_full;
  }
}

/* Fills a blank cell, or else adds the judge's whole row. */
static bool try_end(Roll *roll, PendingFinding *pending, const Mark *given, const Mark *blank, uint32_t judge,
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
  return auditor_try(auditor, pending, trial);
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
    say_lines(out, auditor->frame->context, &line, 1);
  }
  buffer_add_byte(out, '.');
  PendingFinding *pending = auditor_suspect(auditor, contest,
                                            (Finding){FINDING_MISSING_MARK, .entries = &given->entry,
                                                      .entry_count = 1, .judges = &judge, .judge_count = 1,
                                                      .lines = &line, .line_count = blank != NULL});
  if (pending) pending->either = "With that judge's highest mark or lowest";
  return try_end(roll, pending, given, blank, judge, 1) && try_end(roll, pending, given, blank, judge, 0);
}

static bool look_at_marking(Roll *roll) {
  const Marking *marking = &roll->contest->markings[roll->which];
  uint32_t *items = arena_zeroed(&roll->auditor->scratch, roll->seats, sizeof *items);
  uint32_t *full = arena_zeroed(&roll->auditor->scratch, roll->seats, sizeof *full);
  if (!items || !full || !find_panels(roll, items)) return false;
  count_full(roll, full);
  start_pass(roll);
  for (size_t at = 0, end = 0; at < marking->mark_count; at = end) {
    end = marking_item_end(marking, at);
    const Mark *given = &marking->marks[at];
    uint32_t room = room_of(roll, given);
    size_t present = call_roll(roll, at, end, NULL);
    size_t size = lists_size(roll->panels, room);
    bool is_otherwise_full =
        3 * (size_t)full[room] >= 2 * (size_t)items[room] || full[room] + 1 == items[room];
    if (present == 0 || present >= size || !is_otherwise_full) continue;
    while (number_is_blank(given->value)) given++;
    for (const uint32_t *judge = lists_items(roll->panels, room); size-- > 0; judge++)
      if (!has_mark(roll, *judge, given->item) && !report(roll, given, *judge)) return false;
  }
  return true;
}

bool find_missing_marks(Auditor *auditor, ContestAudit *contest) {
  if (contest->judge_count < 2 || contest->has_votes) return true;
  Arena *arena = &auditor->scratch;
  Roll roll = {auditor,
               contest,
               .seats = contest->span.end - contest->span.start,
               .rooms = auditor_link_panels(auditor, contest),
               .seen = arena_array(arena, contest->judge_count, sizeof(Mark *)),
               .reaches = arena_array(arena, contest->marking_count, sizeof(Reach *))};
  for (size_t i = 0; roll.reaches && i < contest->marking_count; i++)
    roll.reaches[i] = find_reaches(arena, contest, &contest->markings[i]);
  if (arena->failed) return false;
  for (; roll.which < contest->marking_count; roll.which++)
    if (!look_at_marking(&roll)) return false;
  return true;
}
