/* Each contest's judges and marks, and how each judge marked. */
#include "audit/auditor.h"
#include "functions/across/judges.h"
#include "functions/across/offsets.h"

#include <stdlib.h>

/* The rules need not have used the judge, so it is worked out in a frame of the audit's own. */
static Cell *read_judges(Auditor *auditor) {
  WarningLog log;
  Frame frame;
  const Result *result = log_init(&log, auditor->frame->context) &&
                                 frame_init(&frame, &log, &auditor->arena, auditor->frame->rows)
                             ? frame_evaluate(&frame, auditor->plan->judge)
                             : NULL;
  log_free(&log);
  return result ? result->vector.cells : NULL;
}

/* `numbers` has each group's number within its contest, and starts as NO_INDEX. */
static bool number_judges(Auditor *auditor, size_t number, const Cell *cells, const Grouping *groups,
                          uint32_t *numbers) {
  ContestAudit *contest = &auditor->audit->contests[number];
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  size_t count = 0;
  for (size_t i = 0; i < lists_size(auditor->contest_rows, number); i++) {
    uint32_t *judge = &numbers[groups->of[rows[i]]];
    if (*judge == NO_INDEX && !cell_is_blank(cells[rows[i]])) {
      uint32_t *first = arena_push(&auditor->arena, &auditor->judge_rows[number], &count, sizeof *first);
      if (!first) return false;
      *first = rows[i];
      *judge = (uint32_t)count - 1;
    }
    auditor->judge_of_row[rows[i]] = *judge;
  }
  Arena *arena = &auditor->audit->arena;
  Cell *names = array_gather(&auditor->arena, cells, sizeof(Cell), auditor->judge_rows[number], count);
  contest->judges = arena_array(arena, count, sizeof(Text));
  if (!names || !contest->judges || !keys_tidy(&auditor->arena, names, count)) return false;
  for (size_t judge = 0; judge < count; judge++)
    contest->judges[judge] = cell_text(cell_keep(arena, names[judge]));
  contest->judge_count = count;
  return true;
}

static bool name_columns(Auditor *auditor) {
  Audit *audit = auditor->audit;
  size_t count = auditor->measures.judge_column_count;
  Text *names = arena_array(&audit->arena, count, sizeof *names);
  for (size_t judge = 0; names && judge < count; judge++)
    names[judge] = auditor->plan->sheets[0].columns[auditor->measures.judge_columns[judge]].name;
  for (size_t contest = 0; contest < audit->contest_count; contest++) {
    audit->contests[contest].judges = names;
    audit->contests[contest].judge_count = count;
  }
  return names;
}

bool auditor_find_judges(Auditor *auditor) {
  if (!auditor->plan->judge) return name_columns(auditor);
  Arena *arena = &auditor->arena;
  const Frame *frame = auditor->frame;
  size_t count = frame->rows.count;
  Cell *cells = read_judges(auditor);
  uint32_t *contests = arena_array(arena, count, sizeof *contests);
  uint32_t *numbers = arena_array(arena, count, sizeof *numbers);
  auditor->judge_of_row = arena_array(arena, count, sizeof(uint32_t));
  auditor->judge_rows = arena_zeroed(arena, auditor->audit->contest_count, sizeof(uint32_t *));
  if (!cells || arena->failed) return false;
  for (size_t row = 0; row < count; row++) {
    contests[row] = entries_contest(&frame->entries, auditor_entry(auditor, row));
    numbers[row] = NO_INDEX;
  }
  Grouping groups;
  bool ok = keys_group(arena, (Keys){count, &cells, 1, contests, .exact = auditor->plan->rules->names_exact},
                       NULL, &groups);
  for (size_t contest = 0; ok && contest < auditor->audit->contest_count; contest++)
    ok = number_judges(auditor, contest, cells, &groups, numbers);
  return ok;
}

/* ---- Marks ---- */

uint32_t auditor_item(const Auditor *auditor, const Scope *items, uint32_t row) {
  return items->kind == SCOPE_ROW     ? row
         : items->kind == SCOPE_GROUP ? auditor->frame->units[items->id].grouping.of[row]
                                      : auditor_entry(auditor, row);
}

size_t marking_item_end(const Marking *marking, size_t at) {
  size_t end = at + 1;
  while (end < marking->mark_count && marking->marks[end].item == marking->marks[at].item) end++;
  return end;
}

size_t contest_count_judges(const ContestAudit *contest) {
  size_t count = 0;
  for (size_t judge = 0; judge < contest->judge_count; judge++) {
    bool has_marked = contest->marking_count == 0;
    for (size_t i = 0; i < contest->marking_count; i++)
      has_marked |= contest->markings[i].judge_stats[judge].count > 0;
    count += has_marked;
  }
  return count;
}

static int compare_marks(const void *left, const void *right) {
  const Mark *a = left;
  const Mark *b = right;
  if (a->item != b->item) return a->item < b->item ? -1 : 1;
  if (a->row != b->row) return a->row < b->row ? -1 : 1;
  return (a->node->id > b->node->id) - (a->node->id < b->node->id);
}

bool auditor_list_marks(const Auditor *auditor, Arena *arena, size_t contest, const Measure *measure,
                        Marking *marking) {
  const uint32_t *rows = lists_items(auditor->contest_rows, contest);
  size_t row_count = lists_size(auditor->contest_rows, contest);
  marking->marks = arena_array(arena, row_count * measure->source_count, sizeof(Mark));
  if (!marking->marks) return false;
  for (size_t i = 0; i < row_count; i++) {
    for (const MarkSource *source = measure->sources; source < measure->sources + measure->source_count;
         source++) {
      const Node *condition = source->feed ? source->feed->inputs.items[1] : NULL;
      if (condition && !numbers_true_at(frame_numbers(auditor->frame, condition), rows[i])) continue;
      marking->marks[marking->mark_count++] =
          (Mark){.entry = auditor_entry(auditor, rows[i]),
                 .judge = auditor->judge_of_row ? auditor->judge_of_row[rows[i]] : source->judge,
                 .item = auditor_item(auditor, measure->items, rows[i]),
                 .row = rows[i],
                 .node = source->value,
                 .value = numbers_get(frame_numbers(auditor->frame, source->value), rows[i])};
    }
  }
  qsort(marking->marks, marking->mark_count, sizeof(Mark), compare_marks);
  return true;
}

/* ---- JudgeStats ---- */

static bool is_signed(const Mark *mark) { return mark->judge != NO_INDEX && !number_is_blank(mark->value); }

static bool make_panel(Auditor *auditor, const ContestAudit *contest, const Marking *marking, Panel *panel) {
  Arena *arena = &auditor->scratch;
  Number *values = arena_array(arena, marking->mark_count, sizeof *values);
  uint32_t *entries = arena_array(arena, marking->mark_count, sizeof *entries);
  uint32_t *judges = arena_array(arena, marking->mark_count, sizeof *judges);
  if (arena->failed) return false;
  size_t count = 0;
  for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++) {
    if (!is_signed(mark)) continue;
    values[count] = mark->value;
    entries[count] = auditor_seat(auditor, contest, mark->entry);
    judges[count++] = mark->judge;
  }
  *panel = (Panel){.entry = entries,
                   .judge = judges,
                   .entry_count = contest->span.end - contest->span.start,
                   .judge_count = contest->judge_count};
  return numbers_pack(arena, values, count, &panel->marks);
}

/* Where the rules calibrate, the offsets are read off their result, and so cannot disagree with it. */
static bool find_offsets(Auditor *auditor, const Measure *measure, const Panel *panel, Marking *marking) {
  if (measure->correction && node_calls(measure->correction, FUNCTION_TAKES_OFF_OFFSET)) {
    const Numbers *calibrated = frame_numbers(auditor->frame, measure->correction);
    for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++)
      if (is_signed(mark) && number_is_blank(marking->judge_stats[mark->judge].offset))
        marking->judge_stats[mark->judge].offset =
            number_work(&auditor->audit->arena, mark->value, '-', numbers_get(calibrated, mark->row));
    return true;
  }
  Numbers offsets;
  bool settled = false;
  if (!offsets_find(&auditor->scratch, panel, number_whole(1), &offsets, &settled)) return false;
  for (size_t judge = 0; settled && judge < panel->judge_count; judge++)
    if (marking->judge_stats[judge].count > 0)
      marking->judge_stats[judge].offset = numbers_get(&offsets, judge);
  return true;
}

static bool find_judge_stats(Auditor *auditor, const ContestAudit *contest, const Measure *measure,
                             Marking *marking) {
  Arena *arena = &auditor->audit->arena;
  Panel panel;
  Spreads spreads;
  marking->judge_stats = arena_zeroed(arena, contest->judge_count, sizeof(JudgeStats));
  if (!marking->judge_stats || !make_panel(auditor, contest, marking, &panel) ||
      !judges_find_spreads(&auditor->scratch, &panel.marks,
                           &(Grouping){panel.judge_count, (uint32_t *)panel.judge, NULL}, &spreads))
    return false;
  for (size_t i = 0; i < panel.marks.count; i++) marking->judge_stats[panel.judge[i]].count++;
  for (size_t judge = 0; judge < contest->judge_count; judge++) {
    Number variance = numbers_get(&spreads.variances, judge);
    marking->judge_stats[judge].mean = number_keep(arena, numbers_get(&spreads.means, judge));
    if (marking->judge_stats[judge].count > 1 && !number_is_blank(variance))
      marking->judge_stats[judge].spread = number_root(arena, variance, OFFSET_PLACES);
  }
  return find_offsets(auditor, measure, &panel, marking);
}

/* The columns of a range share their span, so a column by itself goes by its heading. */
Text auditor_label(Auditor *auditor, const Measure *measure) {
  const PlanColumn *column = node_column(auditor->plan, measure->sources[0].value);
  if (measure->source_count == 1 && column) return column->name;
  if (measure->source_count == 1 && measure->sources[0].value->name.size > 0)
    return measure->sources[0].value->name;
  return span_words(&auditor->audit->arena, measure->span);
}

static bool mark_alike(const JudgeStats *a, const JudgeStats *b) {
  return !number_is_blank(a->mean) && !number_is_blank(b->mean) && number_compare(a->mean, b->mean) == 0;
}

/* Voters each give the same points to some of the entries, so most of them agree in their mean. A few
 * judges may do that by chance. */
static bool gives_votes(const ContestAudit *contest, const Marking *marking) {
  enum { FEWEST_VOTERS = 4 };
  if (contest->judge_count < FEWEST_VOTERS) return false;
  const JudgeStats *usual = marking->judge_stats;
  size_t lead = 0;
  for (const JudgeStats *stats = marking->judge_stats; stats < marking->judge_stats + contest->judge_count;
       stats++) {
    if (lead == 0) usual = stats;
    lead = stats == usual || mark_alike(stats, usual) ? lead + 1 : lead - 1;
  }
  size_t alike = 0;
  for (size_t judge = 0; judge < contest->judge_count; judge++)
    alike += mark_alike(&marking->judge_stats[judge], usual);
  return alike >= FEWEST_VOTERS && 3 * alike >= 2 * contest->judge_count &&
         usual->count < contest->span.end - contest->span.start;
}

bool auditor_gather_marks(Auditor *auditor, ContestAudit *contest) {
  size_t number = auditor_contest_number(auditor, contest);
  contest->markings = arena_zeroed(&auditor->audit->arena, auditor->measures.count, sizeof(Marking));
  for (size_t i = 0; contest->markings && i < auditor->measures.count; i++) {
    const Measure *measure = &auditor->measures.items[i];
    Marking *marking = &contest->markings[contest->marking_count++];
    marking->label =
        number > 0 ? auditor->audit->contests[0].markings[i].label : auditor_label(auditor, measure);
    marking->format = auditor->standings->formats[measure->sources[0].value->id];
    if (!auditor_list_marks(auditor, &auditor->audit->arena, number, measure, marking) ||
        (contest->judge_count > 0 && !find_judge_stats(auditor, contest, measure, marking)))
      return false;
  }
  if (!contest->markings) return false;
  contest->has_votes = node_calls(auditor->plan->outputs[0].node, FUNCTION_COUNTS_BALLOTS) ||
                       (contest->marking_count > 0 && gives_votes(contest, contest->markings));
  return true;
}
