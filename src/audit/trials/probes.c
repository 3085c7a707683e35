/* The trials that measure how close a result is: each judge left out, and the marks calibrated.
 *
 * Leaving out a judge must not cost an entry anything but that judge's opinion. So an entry keeps a mark that
 * is its only one. And a total keeps its number of marks, with the mean of the others in the judge's place,
 * unless all the entries would lose a mark alike and no prize could go by the size of a total. */
#include "audit/auditor.h"

static bool is_given(const Mark *mark) { return !number_is_blank(mark->value); }

static bool is_full_grid(const ContestAudit *contest, const Marking *marking) {
  size_t items = 0;
  for (size_t at = 0; at < marking->mark_count; at = marking_item_end(marking, at)) items++;
  size_t most = 0;
  for (size_t judge = 0; judge < contest->judge_count; judge++)
    most = size_max(most, marking->judge_stats[judge].count);
  for (size_t judge = 0; judge < contest->judge_count; judge++)
    if (marking->judge_stats[judge].count > 0 && marking->judge_stats[judge].count < most) return false;
  return items > 0 && most >= items && most % items == 0;
}

static bool needs_stand_ins(const Auditor *auditor, const ContestAudit *contest) {
  for (size_t i = 0; i < contest->marking_count && !contest->has_votes; i++)
    if ((auditor->by_mean || auditor->measures.items[i].is_summed) &&
        (auditor->plan->prize_count > 0 || !is_full_grid(contest, &contest->markings[i])))
      return true;
  return false;
}

/* ---- Other values for a judge's marks ---- */

typedef struct {
  Number sum;
  size_t count;
} MarkSum;

typedef struct {
  Auditor *auditor;
  bool stands_in; /* Otherwise the marks become blank. */
  Lists readings; /* For each column, the nodes that read it. */
  MarkSum *own;   /* For each judge, within one item. */
  Array edits, owners;
} Editing;

static bool list_readings(Editing *editing) {
  Auditor *auditor = editing->auditor;
  const Plan *plan = auditor->plan;
  uint32_t *columns = arena_array(&auditor->scratch, plan->node_count, sizeof *columns);
  for (size_t id = 0; columns && id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    bool reads =
        auditor->needed[id] && node->kind == NODE_READ && node->sheet == 0 && node->scope->kind == SCOPE_ROW;
    columns[id] = reads ? node->column : NO_INDEX;
  }
  return columns && lists_make(&auditor->scratch, columns, plan->node_count, plan->sheets[0].column_count,
                               &editing->readings);
}

static bool add_edit(Editing *editing, const Mark *mark, const Node *node, Number value) {
  return array_add(&editing->edits, &(Edit){node, mark->row, value}, 1, sizeof(Edit)) &&
         array_add(&editing->owners, &mark->judge, 1, sizeof(uint32_t));
}

static bool blank_cell(Editing *editing, const Mark *mark) {
  const Auditor *auditor = editing->auditor;
  uint32_t column = auditor->measures.judge_columns[mark->judge];
  for (size_t i = 0; i < lists_size(editing->readings, column); i++)
    if (!add_edit(editing, mark, auditor->plan->nodes[lists_items(editing->readings, column)[i]],
                  number_blank()))
      return false;
  return true;
}

static void add_to(Arena *arena, MarkSum *sum, Number value) {
  sum->sum = sum->count++ == 0 ? value : number_work(arena, sum->sum, '+', value);
}

static bool edit_item(Editing *editing, const Mark *marks, const Mark *end, bool keeps_last_mark) {
  Arena *arena = &editing->auditor->arena;
  MarkSum all = {0};
  for (const Mark *mark = marks; mark < end; mark++)
    if (mark->judge != NO_INDEX) editing->own[mark->judge].count = 0;
  for (const Mark *mark = marks; mark < end; mark++) {
    if (is_given(mark)) add_to(arena, &all, mark->value);
    if (is_given(mark) && mark->judge != NO_INDEX) add_to(arena, &editing->own[mark->judge], mark->value);
  }
  for (const Mark *mark = marks; mark < end; mark++) {
    if (mark->judge == NO_INDEX || !is_given(mark)) continue;
    MarkSum own = editing->own[mark->judge];
    if (keeps_last_mark && own.count == all.count) continue;
    bool ok = editing->stands_in ? add_edit(editing, mark, mark->node,
                                            number_work(arena, number_work(arena, all.sum, '-', own.sum), '/',
                                                        number_whole((int64_t)(all.count - own.count))))
                                 : blank_cell(editing, mark);
    if (!ok) return false;
  }
  return true;
}

static bool edit_value(Editing *editing, const ContestAudit *contest, const Node *node) {
  Auditor *auditor = editing->auditor;
  for (size_t seat = 0; seat < contest->span.end - contest->span.start; seat++) {
    uint32_t entry = auditor_entry_at(auditor, contest, seat);
    const uint32_t *rows = lists_items(auditor->entry_rows, entry);
    size_t count = lists_size(auditor->entry_rows, entry);
    Mark *marks = arena_array(&auditor->scratch, count, sizeof *marks);
    for (size_t i = 0; marks && i < count; i++)
      marks[i] = (Mark){entry, auditor->judge_of_row[rows[i]], .row = rows[i], .node = node,
                        .value = numbers_get(frame_numbers(auditor->frame, node), rows[i])};
    if (!marks || !edit_item(editing, marks, marks + count, true)) return false;
  }
  return true;
}

/* The judge has a say in tie-breaks and in prizes too, through values that are not the first criterion's. */
static bool edit_other_values(Editing *editing, const ContestAudit *contest) {
  Auditor *auditor = editing->auditor;
  const Measures *measures = &auditor->measures;
  bool *is_edited = arena_zeroed(&auditor->scratch, auditor->plan->node_count, sizeof *is_edited);
  if (!is_edited) return false;
  for (size_t i = 0; i < measures->count; i++) is_edited[measures->items[i].sources[0].value->id] = true;
  for (size_t id = 0; id < auditor->plan->node_count; id++) {
    const Node *feed = auditor->plan->nodes[id];
    if (!measures->is_marked[id] || feed->kind != NODE_FEED || !feed->is_local) continue;
    const Node *value = feed->inputs.items[0];
    if (is_edited[value->id] || value->has_text || value->kind == NODE_CONSTANT ||
        !auditor->frame->results[value->id].is_done)
      continue;
    is_edited[value->id] = true;
    if (!edit_value(editing, contest, value)) return false;
  }
  return true;
}

static bool try_edits(Editing *editing, ContestAudit *contest) {
  Auditor *auditor = editing->auditor;
  if (editing->edits.count == 0) return true;
  Lists lists;
  if (!lists_make(&auditor->scratch, editing->owners.items, editing->owners.count, contest->judge_count,
                  &lists))
    return false;
  const Edit *edits =
      array_gather(&auditor->scratch, editing->edits.items, sizeof(Edit), lists.items, editing->edits.count);
  for (size_t judge = 0; edits && judge < contest->judge_count; judge++)
    if (!auditor_add_trial(auditor, auditor_contest_number(auditor, contest),
                           (Trial){.edits = edits + lists.starts[judge],
                                   .edit_count = lists_size(lists, judge),
                                   .is_probe = true,
                                   .report = &contest->without[judge]}))
      return false;
  return edits;
}

static bool edit_marks(Auditor *auditor, ContestAudit *contest, bool stands_in) {
  Editing editing = {auditor, stands_in,
                     .own = arena_array(&auditor->scratch, contest->judge_count, sizeof(MarkSum))};
  bool ok = editing.own && (stands_in || list_readings(&editing));
  for (size_t i = 0; i < contest->marking_count; i++) {
    const Marking *marking = &contest->markings[i];
    for (size_t at = 0, end = 0; ok && at < marking->mark_count; at = end) {
      end = marking_item_end(marking, at);
      ok = edit_item(&editing, marking->marks + at, marking->marks + end, !contest->has_votes);
    }
  }
  ok = ok && (!auditor->judge_of_row || edit_other_values(&editing, contest)) && try_edits(&editing, contest);
  array_free(&editing.edits);
  array_free(&editing.owners);
  return ok;
}

/* ---- Without a judge's rows ---- */

static bool has_one_judge(const Auditor *auditor, uint32_t entry) {
  const uint32_t *rows = lists_items(auditor->entry_rows, entry);
  for (size_t i = 1; i < lists_size(auditor->entry_rows, entry); i++)
    if (auditor->judge_of_row[rows[i]] != auditor->judge_of_row[rows[0]]) return false;
  return true;
}

static bool drop_rows(Auditor *auditor, ContestAudit *contest) {
  uint32_t number = auditor_contest_number(auditor, contest);
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  size_t count = lists_size(auditor->contest_rows, number);
  size_t seats = contest->span.end - contest->span.start;
  uint32_t *judges = array_gather(&auditor->scratch, auditor->judge_of_row, sizeof(uint32_t), rows, count);
  bool *is_kept = arena_zeroed(&auditor->scratch, seats, sizeof *is_kept);
  if (!judges || !is_kept) return false;
  bool are_ballots = contest->has_votes || contest->marking_count == 0 || auditor->counts_ballots;
  for (size_t seat = 0; !are_ballots && seat < seats; seat++)
    is_kept[seat] = has_one_judge(auditor, auditor_entry_at(auditor, contest, seat));
  bool keeps_any = false;
  for (size_t i = 0; i < count; i++) {
    if (!is_kept[auditor_seat(auditor, contest, auditor_entry(auditor, rows[i]))]) continue;
    judges[i] = NO_INDEX;
    keeps_any = true;
  }
  Lists lists;
  if (!lists_make(&auditor->scratch, judges, count, contest->judge_count, &lists)) return false;
  for (size_t i = 0; i < lists.starts[contest->judge_count]; i++) lists.items[i] = rows[lists.items[i]];
  for (size_t judge = 0; judge < contest->judge_count; judge++)
    if (!auditor_add_trial(auditor, number,
                           (Trial){.dropped = lists_items(lists, judge),
                                   .dropped_count = lists_size(lists, judge),
                                   .drops_judge = !keeps_any,
                                   .is_probe = true,
                                   .report = &contest->without[judge]}))
      return false;
  return true;
}

bool probe_without_judges(Auditor *auditor, ContestAudit *contest) {
  if (contest_count_judges(contest) < 2) return true;
  contest->without = arena_zeroed(&auditor->audit->arena, contest->judge_count, sizeof(TrialOutcome));
  bool stands_in = needs_stand_ins(auditor, contest);
  return contest->without && (stands_in || !auditor->judge_of_row ? edit_marks(auditor, contest, stands_in)
                                                                  : drop_rows(auditor, contest));
}

/* ---- Calibration ---- */

bool probe_calibration(Auditor *auditor, ContestAudit *contest) {
  if (!auditor->with_stand_ins || contest->has_votes || contest_count_judges(contest) < 2) return true;
  size_t count = 0;
  for (size_t i = 0; i < contest->marking_count; i++) count += contest->markings[i].mark_count;
  Edit *edits = arena_array(&auditor->scratch, count, sizeof *edits);
  if (!edits) return false;
  count = 0;
  for (const Marking *marking = contest->markings; marking < contest->markings + contest->marking_count;
       marking++) {
    for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++) {
      if (!is_given(mark)) continue;
      Number offset = mark->judge == NO_INDEX ? number_whole(0) : marking->judge_stats[mark->judge].offset;
      if (number_is_blank(offset)) {
        contest->calibrated = (TrialOutcome){
            OUTCOME_FAILED,
            .failure = text_of("the marks are too large for the offsets to be found to 9 places")};
        return true;
      }
      edits[count++] = (Edit){auditor->stand_ins[mark->node->id], mark->row,
                              number_work(&auditor->arena, mark->value, '-', offset)};
    }
  }
  return auditor_add_trial(auditor, auditor_contest_number(auditor, contest),
                           (Trial){.plan = auditor->with_stand_ins,
                                   .edits = edits,
                                   .edit_count = count,
                                   .is_probe = true,
                                   .report = &contest->calibrated});
}
