/* Marks that are missing from an otherwise full panel.
 *
 * A room is a set of entries and judges that marks link together. Its panel is the judges who marked more
 * than half of its items, and is otherwise full where all of those marked two in three of the items, or all
 * but one. A sheet on which each entry drew a few judges of many has no such panel, and an item with a
 * stand-in lacks nothing. */
#include "audit/findings/opinions.h"
#include "audit/words.h"

typedef struct {
  Auditor *auditor;
  const ContestAudit *contest;
  const Measure *measure;
  const Marking *marking;
  size_t seats;
  const uint32_t *rooms; /* As auditor_link_panels gives them. */
  Lists panels;          /* For each room. */
  /* For each judge, the latest mark that was looked at; a blank only if the item has no other. */
  const Mark **seen;
  Reach *reaches;    /* For each judge, in this marking. */
  Opinions opinions; /* Found when first needed. There are none where the judges are columns. */
} Roll;

static bool has_mark(const Roll *roll, uint32_t judge, uint32_t item) {
  const Mark *mark = roll->seen[judge];
  return mark && mark->item == item && !number_is_blank(mark->value);
}

/* Notes one item's marks, and counts it for each judge unless `counts` is NULL. Returns how many marked it.
 */
static size_t call_roll(Roll *roll, size_t at, size_t end, uint32_t *counts) {
  const Mark *marks = roll->marking->marks;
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
  const Marking *marking = roll->marking;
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
    bool sits = counts[judge] > 0 && room < roll->seats &&
                (2 * (size_t)counts[judge] > items[room] || items[room] == 2);
    counts[judge] = sits ? room : NO_INDEX;
  }
  return lists_make(&roll->auditor->scratch, counts, judges, roll->seats, &roll->panels);
}

/* Counts, for each room, the items that its whole panel marked. */
static void count_full(Roll *roll, uint32_t *full) {
  const Marking *marking = roll->marking;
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

static bool is_blank_in(const Roll *roll, const Node *node, uint32_t row) {
  return numbers_blank_at(frame_numbers(roll->auditor->frame, node), row);
}

/* A `treat` allows blanks too, but says nothing of a cell that was never filled in. */
static bool allows_blank(const Roll *roll, const Node *node) {
  const PlanColumn *column = node_column(roll->auditor->plan, node);
  return auditor_allows(roll->auditor, DOUBT_BLANK_CELLS) ||
         (column && column->allows_blank && roll->auditor->plan->rules->allow_blank.count > 0);
}

/* Whether `allow blank` covers the mark's own column, or else each blank cell of its row. */
static bool is_allowed(const Roll *roll, const Mark *blank) {
  if (blank->node->kind == NODE_READ) return allows_blank(roll, blank->node);
  bool has_blank = false;
  for (size_t i = 0; i < roll->opinions.count; i++) {
    const Node *node = roll->opinions.items[i].node;
    if (node->kind != NODE_READ || !is_blank_in(roll, node, blank->row)) continue;
    if (!allows_blank(roll, node)) return false;
    has_blank = true;
  }
  return has_blank;
}

/* Fills the blank cells of the judge's row, or else adds that row. */
static bool try_end(Roll *roll, PendingFinding *pending, const Mark *given, const Mark *blank, uint32_t judge,
                    size_t end) {
  Auditor *auditor = roll->auditor;
  Edit *edits = arena_array(&auditor->scratch, roll->opinions.count + 1, sizeof *edits);
  if (!edits) return false;
  uint32_t rows[] = {given->row,
                     blank ? 0 : auditor->judge_rows[auditor_contest_number(auditor, roll->contest)][judge]};
  Trial trial = {.edits = edits, .added = blank ? NULL : rows};
  const Opinion *last = NULL;
  for (size_t i = 0; i < roll->opinions.count; i++) {
    const Opinion *opinion = &roll->opinions.items[i];
    if (blank && (!is_blank_in(roll, opinion->node, blank->row) || allows_blank(roll, opinion->node)))
      continue;
    edits[trial.edit_count++] = (Edit){opinion->node, blank ? blank->row : NO_INDEX,
                                       opinion->reaches[judge].ends[end != opinion->counts_against]};
    last = opinion;
  }
  /* One value by itself is named, so it must be the end that the sentence says. */
  if (last && trial.edit_count == 1) edits[0].value = last->reaches[judge].ends[end];
  if (blank && (!last || (blank->node->kind != NODE_ARITHMETIC && blank->node != last->node)))
    edits[trial.edit_count++] = (Edit){blank->node, blank->row, roll->reaches[judge].ends[end]};
  Buffer *out = &auditor->draft;
  buffer_add_string(out, "Had it been ");
  if (trial.edit_count == 1) {
    value_print(out, edits[0].value, auditor->standings->formats[edits[0].node->id], PLACES_IN_TABLES);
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
  if (!blank && (roll->marking != contest->markings || !auditor->judge_of_row)) return true;
  if (auditor->judge_of_row && roll->opinions.count == 0 && !opinions_find(auditor, contest, &roll->opinions))
    return false;
  if (blank && is_allowed(roll, blank)) return true;
  if (blank && auditor->judge_of_row) {
    if (auditor->has_blank_told[blank->row]) return true;
    auditor->has_blank_told[blank->row] = true;
  }
  Line line = auditor->frame->rows.lines[(blank ? blank : given)->row];
  Buffer *out = &auditor->draft;
  say_entry(out, auditor->standings, given->entry);
  buffer_add_string(out, " has no mark from ");
  say_name(out, contest->judges[judge]);
  if (blank && contest->marking_count + auditor->measures.other_count > 1) {
    buffer_add_string(out, " for ");
    say_name(out, roll->marking->label);
  }
  if (blank || roll->measure->items->kind != SCOPE_ENTRY) {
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

static bool look_at_marking(Roll *roll, const Measure *measure, const Marking *marking) {
  Arena *arena = &roll->auditor->scratch;
  uint32_t *items = arena_zeroed(arena, roll->seats, sizeof *items);
  uint32_t *full = arena_zeroed(arena, roll->seats, sizeof *full);
  roll->measure = measure;
  roll->marking = marking;
  roll->reaches = arena_zeroed(arena, roll->contest->judge_count, sizeof(Reach));
  if (arena->failed || !find_panels(roll, items)) return false;
  for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++)
    if (mark->judge != NO_INDEX) reach_extend(&roll->reaches[mark->judge], mark->value);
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

/* What a tie-break or a prize aggregates has no marking in the report, so it gets one here. */
static bool look_at_other(Roll *roll, const Measure *measure) {
  Auditor *auditor = roll->auditor;
  const MarkSource *source = measure->sources;
  const Node *condition = source->feed ? source->feed->inputs.items[1] : NULL;
  const Result *results = auditor->frame->results;
  if (!source->value->is_local || !results[source->value->id].is_done ||
      (condition && !results[condition->id].is_done))
    return true;
  Marking *marking = arena_zeroed(&auditor->scratch, 1, sizeof *marking);
  if (!marking) return false;
  marking->label = auditor_label(auditor, measure);
  return auditor_list_marks(auditor, &auditor->scratch, auditor_contest_number(auditor, roll->contest),
                            measure, marking) &&
         look_at_marking(roll, measure, marking);
}

bool find_missing_marks(Auditor *auditor, ContestAudit *contest) {
  if (contest->judge_count < 2 || contest->has_votes || contest->marking_count == 0) return true;
  Roll roll = {auditor, contest, .seats = contest->span.end - contest->span.start,
               .rooms = auditor_link_panels(auditor, contest),
               .seen = arena_array(&auditor->scratch, contest->judge_count, sizeof(Mark *))};
  bool ok = !auditor->scratch.failed;
  for (size_t i = 0; ok && i < contest->marking_count; i++)
    ok = look_at_marking(&roll, &auditor->measures.items[i], &contest->markings[i]);
  for (size_t i = 0; ok && i < auditor->measures.other_count; i++)
    ok = look_at_other(&roll, &auditor->measures.others[i]);
  return ok;
}
