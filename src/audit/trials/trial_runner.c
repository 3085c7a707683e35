/* Running a trial: the engine works out and ranks a contest again, on a changed copy of its rows.
 *
 * Where no entry's values depend on another's, the entries that a trial does not touch keep their order. Only
 * the first of those can reach the leading places or the cut, so only they and the touched ones are ranked.
 */
#include "audit/trials/trial_runner.h"

#include "tally/evaluate/subset.h"

#include <stdlib.h>

static const uint32_t DROPPED = NO_INDEX - 1;

/* ---- Choosing entries and rows ---- */

static void take_entry(TrialRunner *runner, uint32_t entry) {
  if (runner->entry_map[entry] != NO_INDEX) return;
  runner->entry_map[entry] = (uint32_t)runner->entry_count;
  runner->entries[runner->entry_count++] = entry;
}

static void take_touched(TrialRunner *runner, const Trial *trial) {
  const Auditor *auditor = runner->auditor;
  for (size_t i = 0; i < trial->dropped_count; i++)
    take_entry(runner, auditor_entry(auditor, trial->dropped[i]));
  for (size_t i = 0; i < trial->edit_count; i++)
    if (trial->edits[i].row != NO_INDEX) take_entry(runner, auditor_entry(auditor, trial->edits[i].row));
  for (size_t i = 0; i < trial->swap_count; i++)
    take_entry(runner, auditor_entry(auditor, trial->swaps[i].row));
  if (trial->parted) take_entry(runner, auditor_entry(auditor, trial->parted[0]));
  if (trial->added) take_entry(runner, auditor_entry(auditor, trial->added[0]));
  for (size_t i = 0; trial->merged && i < 2; i++) take_entry(runner, trial->merged[i]);
}

static bool takes_all(const TrialRunner *runner, const Trial *trial) {
  return runner->entries_interact || trial->plan || runner->auditor->plan->prize_count > 0;
}

static void take_entries(TrialRunner *runner, const Trial *trial) {
  const Standings *standings = runner->auditor->standings;
  ContestSpan span = standings->ranking.contests[trial->contest];
  if (takes_all(runner, trial)) {
    for (size_t at = span.start; at < span.end; at++) take_entry(runner, standings_entry(standings, at));
    return;
  }
  take_touched(runner, trial);
  bool is_dense = standings->plan->rules->ties == TIES_DENSE;
  uint64_t top = standings->plan->rules->top;
  for (size_t at = span.start, taken = 0; at < span.placed_end && (taken < LEADING_PLACES || taken < top);) {
    size_t before = runner->entry_count;
    for (size_t end = ranking_tie_end(&standings->ranking, at); at < end; at++)
      take_entry(runner, standings_entry(standings, at));
    taken += is_dense ? runner->entry_count > before : runner->entry_count - before;
  }
}

static void release_entries(TrialRunner *runner) {
  for (size_t i = 0; i < runner->entry_count; i++) runner->entry_map[runner->entries[i]] = NO_INDEX;
  runner->entry_count = 0;
}

static void take_rows(TrialRunner *runner, const Trial *trial, Lists lists, size_t list) {
  const uint32_t *rows = lists_items(lists, list);
  for (size_t i = 0; i < lists_size(lists, list); i++) {
    if (runner->row_map[rows[i]] == DROPPED) continue;
    runner->rows[runner->row_count++] = rows[i];
    if (trial->added && rows[i] == trial->added[0]) runner->rows[runner->row_count++] = rows[i];
  }
}

/* Rows keep the order of the input. An added row comes just after the one that it copies. */
static void choose_rows(TrialRunner *runner, const Trial *trial) {
  const Auditor *auditor = runner->auditor;
  for (size_t i = 0; i < trial->dropped_count; i++) runner->row_map[trial->dropped[i]] = DROPPED;
  if (takes_all(runner, trial)) {
    take_rows(runner, trial, auditor->contest_rows, trial->contest);
  } else {
    for (size_t i = 0; i < runner->entry_count; i++)
      take_rows(runner, trial, auditor->entry_rows, runner->entries[i]);
    qsort(runner->rows, runner->row_count, sizeof(uint32_t), indexes_compare);
  }
  for (size_t i = 0; i < trial->dropped_count; i++) runner->row_map[trial->dropped[i]] = NO_INDEX;
  for (size_t i = runner->row_count; i-- > 0;) runner->row_map[runner->rows[i]] = (uint32_t)i;
}

static uint32_t owner(const Trial *trial, uint32_t entry) {
  return trial->merged && entry == trial->merged[1] ? trial->merged[0] : entry;
}

/* An entry that has lost all its rows would never have been heard of, unless a roster names it. */
static bool drop_emptied(TrialRunner *runner, const Trial *trial) {
  const Auditor *auditor = runner->auditor;
  bool *has_rows = arena_zeroed(&runner->arena, runner->entry_count, sizeof *has_rows);
  if (!has_rows) return false;
  for (size_t i = 0; i < runner->row_count; i++)
    has_rows[runner->entry_map[owner(trial, auditor_entry(auditor, runner->rows[i]))]] = true;
  size_t kept = 0;
  for (size_t i = 0; i < runner->entry_count; i++) {
    uint32_t entry = runner->entries[i];
    bool stays =
        has_rows[i] || (owner(trial, entry) == entry &&
                        (auditor->plan->roster_match || lists_size(auditor->entry_rows, entry) == 0));
    runner->entry_map[entry] = stays ? (uint32_t)kept : NO_INDEX;
    if (stays) runner->entries[kept++] = entry;
  }
  runner->entry_count = kept;
  return true;
}

/* ---- The changed frame ---- */

static bool copy_rows(TrialRunner *runner, const Trial *trial, Rows *rows) {
  const Plan *plan = runner->auditor->plan;
  Rows all = runner->auditor->frame->rows;
  all.column_count = plan->sheets[0].row_width;
  if (!rows_gather(&runner->arena, &all, runner->rows, runner->row_count, rows)) return false;
  for (size_t i = 0; i < trial->swap_count; i++) {
    const Rows *rivals = &runner->auditor->frame->rivals->rows;
    for (size_t c = 0; c < rows->column_count; c++)
      rows->columns[c][runner->row_map[trial->swaps[i].row]] = rivals->columns[c][trial->swaps[i].rival];
  }
  if (trial->added && plan->judge->column != NO_INDEX && plan->judge->sheet == 0)
    rows->columns[plan->judge->column][runner->row_map[trial->added[0]] + 1] =
        all.columns[plan->judge->column][trial->added[1]];
  return true;
}

static bool seat_entries(TrialRunner *runner, const Trial *trial, Frame *frame) {
  const Auditor *auditor = runner->auditor;
  const uint32_t *opponents = auditor->frame->opponent_of_row;
  Arena *arena = &runner->arena;
  uint32_t *entry_of_row = arena_array(arena, runner->row_count, sizeof *entry_of_row);
  if (opponents) frame->opponent_of_row = arena_array(arena, runner->row_count, sizeof(uint32_t));
  if (arena->failed) return false;
  for (size_t i = 0; i < runner->row_count; i++) {
    uint32_t row = runner->rows[i];
    entry_of_row[i] = runner->entry_map[owner(trial, auditor_entry(auditor, row))];
    if (opponents)
      frame->opponent_of_row[i] =
          opponents[row] == NO_INDEX ? NO_INDEX : runner->entry_map[owner(trial, opponents[row])];
  }
  for (size_t i = 0; i < trial->parted_count; i++)
    entry_of_row[runner->row_map[trial->parted[i]]] = (uint32_t)runner->entry_count;
  if (trial->parted) runner->entries[runner->entry_count++] = auditor_entry(auditor, trial->parted[0]);
  return frame_pick_entries(frame, &auditor->frame->entries, trial->contest, runner->entries,
                            runner->entry_count, entry_of_row);
}

/* Matching the judges' names again would be a good part of a trial's work. Those with none make one more. */
static bool seat_judges(TrialRunner *runner, const Trial *trial, Frame *frame, Grouping *judges) {
  const Auditor *auditor = runner->auditor;
  if (!auditor->judge_of_row || !runner->entries_interact) return true;
  size_t named = auditor->audit->contests[trial->contest].judge_count;
  *judges = (Grouping){
      named + 1,
      array_gather(&runner->arena, auditor->judge_of_row, sizeof(uint32_t), runner->rows, runner->row_count),
      arena_zeroed(&runner->arena, named + 1, sizeof(uint32_t))};
  if (runner->arena.failed) return false;
  if (trial->added) judges->of[runner->row_map[trial->added[0]] + 1] = auditor->judge_of_row[trial->added[1]];
  for (size_t i = runner->row_count; i-- > 0;) {
    judges->of[i] = (uint32_t)size_min(judges->of[i], named);
    judges->first[judges->of[i]] = (uint32_t)i;
  }
  frame->judges = judges;
  return true;
}

/* A trial has the rows of one contest, so what `overall` found in all contests stays as it was. */
static bool apply_edits(TrialRunner *runner, const Trial *trial, Frame *frame) {
  for (size_t at = 0; at < trial->edit_count;) {
    const Node *node = trial->edits[at].node;
    Number *values = frame_begin_override(frame, node);
    if (!values) return false;
    for (; at < trial->edit_count && trial->edits[at].node == node; at++) {
      const Edit *edit = &trial->edits[at];
      values[node->scope->kind == SCOPE_ENTRY ? runner->entry_map[auditor_entry(runner->auditor, edit->row)]
             : edit->row == NO_INDEX          ? runner->row_map[trial->added[0]] + 1
                                              : runner->row_map[edit->row]] = edit->value;
    }
    if (!frame_end_override(frame, node, values)) return false;
  }
  return true;
}

static bool spare_entries(TrialRunner *runner, const Trial *trial, const Plan *plan, Scores *scores) {
  if (!trial->is_probe || plan->exclusion == NO_INDEX) return true;
  Vector *reasons = &scores->outputs[plan->exclusion].vector;
  reasons->cells = arena_copy(&runner->arena, reasons->cells, runner->entry_count, sizeof(Cell));
  for (size_t i = 0; reasons->cells && i < runner->entry_count; i++)
    if (ranking_standing(&runner->auditor->standings->ranking, runner->entries[i]) != UNPLACED_EXCLUDED)
      reasons->cells[i] = cell_blank();
  return reasons->cells;
}

/* ---- Outcomes ---- */

/* Whether a tie stands where a further criterion could change the leaders or a prize. */
static bool has_telling_tie(const Auditor *auditor, Ranked ranked) {
  const Ranking *ranking = ranked.ranking;
  uint64_t top = auditor->plan->rules->top;
  size_t end = leaders_end(ranking, ranked.span);
  for (size_t at = 0; at + 1 < ranked.span.placed_end; at++) {
    bool is_telling =
        at < end || at + 1 == top || auditor->prizes_use_places ||
        (ranked.awards->count > 0 && (ranked.awards->first_won[ranking->ordering.order[at]] != NO_INDEX ||
                                      ranked.awards->first_won[ranking->ordering.order[at + 1]] != NO_INDEX));
    if (is_telling && ranking->ordering.parted[at] >= PARTED_BY_LISTING) return true;
  }
  return ranked.awards->undecided.size > 0;
}

/* A ranking that lacks the last criteria gives no outcome where it needs them. */
static bool judge_ranking(TrialRunner *runner, Ranked ranked, Trial *trial) {
  const Auditor *auditor = runner->auditor;
  if (ranked.ranking->plan->criterion_count < auditor->plan->criterion_count &&
      has_telling_tie(auditor, ranked))
    return true;
  size_t count = 0;
  const Holding *holdings = holdings_list(&runner->arena, auditor->audit, ranked, &count);
  return holdings && holdings_compare(&runner->kept, auditor->audit, holdings, count, trial) &&
         outcome_fill(&runner->kept, ranked.ranking, ranked.span, runner->entries, &trial->outcome);
}

/* A lookup's bad cell is reported only once, and the next trial must meet it afresh. */
static void forget_reports(const TrialRunner *runner) {
  const Plan *plan = runner->auditor->plan;
  for (size_t i = 0; i + 1 < plan->sheet_count; i++)
    memset(runner->tables[i].noted, 0,
           runner->tables[i].count * plan->sheets[i + 1].column_count * sizeof(atomic_bool));
}

/* The advice is left out, since it is for a sheet that really is so. */
static bool record_failure(TrialRunner *runner, const Diagnostics *diagnostics, Trial *trial) {
  const Diagnostic *first = diagnostics->listed > 0 ? &diagnostics->errors[0] : &diagnostics->failure;
  if (!first->message) return false;
  Text failure = diagnostic_fault(first);
  trial->outcome =
      (TrialOutcome){OUTCOME_FAILED, .failure = cell_text(cell_new(&runner->kept, failure, CELL_PLAIN))};
  forget_reports(runner);
  return !runner->kept.failed;
}

/* `is_ready` is false where the frame could not be made. */
static bool rank_frame(TrialRunner *runner, Trial *trial, WarningLog *log, Frame *frame, bool is_ready) {
  Scores scores;
  Ranking ranking = {0};
  Awards awards = {0};
  bool ok = is_ready && scores_evaluate(frame, &scores) &&
            spare_entries(runner, trial, frame->plan, &scores) &&
            diagnostics_status(&log->diagnostics) == PODIUM_OK &&
            ranking_make(&ranking, (RankRequest){frame->plan, &scores, frame, &runner->arena, 1, false}) &&
            (frame->plan->prize_count == 0 || awards_give(&awards, frame, &scores, &ranking)) &&
            diagnostics_status(&log->diagnostics) == PODIUM_OK;
  ok = !runner->arena.failed && log_ok(log) &&
       (ok ? judge_ranking(runner, (Ranked){&ranking, ranking.contests[0], &awards, runner->entries}, trial)
           : record_failure(runner, &log->diagnostics, trial));
  ranking_free(&ranking);
  return ok;
}

static bool take_readout(TrialRunner *runner, const Readout *readout, Frame *frame) {
  for (size_t k = 0; k < readout->nodes.count; k++) {
    if (!frame_evaluate(frame, readout->nodes.items[k])) return false;
    for (const uint32_t *id = readout->ids; id < readout->ids + readout->id_count; id++) {
      uint32_t entry = runner->entry_map[readout->entries[*id]];
      if (entry != NO_INDEX)
        readout->values[*id * readout->nodes.count + k] =
            number_keep(&runner->kept, numbers_get(frame_numbers(frame, readout->nodes.items[k]), entry));
    }
  }
  return true;
}

static bool rank_again(TrialRunner *runner, Trial *trial, WarningLog *log) {
  Rows rows;
  Frame frame;
  Subset subset = {runner->auditor->frame, runner->entries, runner->rows};
  Grouping judges;
  bool is_ready = drop_emptied(runner, trial) && copy_rows(runner, trial, &rows) &&
                  frame_init(&frame, log, &runner->arena, rows) && seat_entries(runner, trial, &frame) &&
                  seat_judges(runner, trial, &frame, &judges) &&
                  subset_keep_values(&subset, &frame, node_spans_contests) &&
                  apply_edits(runner, trial, &frame);
  if (!trial->readout) return rank_frame(runner, trial, log, &frame, is_ready);
  /* What a readout cannot find, the trials that wanted it will meet for themselves. */
  bool is_taken = is_ready && take_readout(runner, trial->readout, &frame);
  if (diagnostics_status(&log->diagnostics) != PODIUM_OK) forget_reports(runner);
  return (is_taken || log->diagnostics.failure.message) && log_ok(log) && !runner->arena.failed &&
         !runner->kept.failed;
}

static TallyContext context_for(const TrialRunner *runner, const Plan *plan) {
  TallyContext context = *runner->auditor->frame->context;
  context.plan = plan;
  context.tables = runner->tables;
  context.threads = 1;
  context.audits = false;
  return context;
}

bool trial_runner_run(TrialRunner *runner, Trial *trial) {
  TallyContext context = context_for(runner, trial->plan ? trial->plan : runner->auditor->bare);
  take_entries(runner, trial);
  choose_rows(runner, trial);
  WarningLog log;
  bool ok = log_init(&log, &context) && rank_again(runner, trial, &log);
  log_free(&log);
  release_entries(runner);
  for (size_t i = 0; i < runner->row_count; i++) runner->row_map[runner->rows[i]] = NO_INDEX;
  runner->row_count = 0;
  arena_reset(&runner->arena);
  return ok;
}

/* A plan may have thousands of nodes that a shortcut never looks at, so its frame and its log are made once.
 */
bool trial_runner_take_shortcut(TrialRunner *runner, const Shortcut *shortcut, Trial *trial) {
  WarningLog *log = &runner->shortcut_log;
  if (!log->context) {
    runner->shortcut_context = context_for(runner, shortcut_plan(shortcut));
    if (!log_init(log, &runner->shortcut_context)) return false;
  }
  if (!runner->shortcut_frame.plan && !frame_init(&runner->shortcut_frame, log, &runner->own, (Rows){0}))
    return false;
  Frame frame = runner->shortcut_frame;
  frame.arena = &runner->arena;
  take_entries(runner, trial);
  ShortcutEnd end = shortcut_fill(shortcut, trial,
                                  (Picked){runner->entries, runner->entry_count, runner->entry_map}, &frame);
  bool ok = end == SHORTCUT_CLOSED || rank_frame(runner, trial, log, &frame, end == SHORTCUT_TAKEN);
  if (trial->outcome.kind == OUTCOME_FAILED) {
    log_free(log);
    *log = (WarningLog){0};
  }
  release_entries(runner);
  arena_reset(&runner->arena);
  return ok;
}

void trial_runner_free(TrialRunner *runner) {
  if (runner->shortcut_log.context) log_free(&runner->shortcut_log);
  arena_free(&runner->own);
  arena_free(&runner->arena);
}

/* ---- Before any is run ---- */

static uint32_t *blank_map(Arena *arena, size_t count) {
  uint32_t *map = arena_array(arena, count, sizeof *map);
  return map ? memset(map, 0xFF, count * sizeof *map) : NULL;
}

bool trial_runner_init(TrialRunner *runner, Arena *arena, const Auditor *auditor, bool entries_interact) {
  const Frame *frame = auditor->frame;
  size_t lookups = auditor->plan->sheet_count - 1;
  *runner = (TrialRunner){auditor,
                          entries_interact,
                          .tables = arena_copy(arena, frame->context->tables, lookups, sizeof(LookupTable)),
                          .entry_map = blank_map(arena, frame->entries.count),
                          .row_map = blank_map(arena, frame->rows.count),
                          .entries = arena_array(arena, frame->entries.count + 1, sizeof(uint32_t)),
                          .rows = arena_array(arena, frame->rows.count + 1, sizeof(uint32_t))};
  for (size_t i = 0; !arena->failed && i < lookups; i++)
    runner->tables[i].noted = arena_zeroed(
        arena, runner->tables[i].count * auditor->plan->sheets[i + 1].column_count, sizeof(atomic_bool));
  return !arena->failed;
}

size_t trial_runner_best_seat(TrialRunner *runner, const Trial *trial) {
  const Auditor *auditor = runner->auditor;
  size_t seat = trial->plan ? 0 : SIZE_MAX;
  take_touched(runner, trial);
  for (size_t i = 0; i < runner->entry_count; i++)
    seat =
        size_min(seat, auditor_seat(auditor, &auditor->audit->contests[trial->contest], runner->entries[i]));
  release_entries(runner);
  return seat;
}

TrialSize trial_runner_measure(TrialRunner *runner, const Trial *trial) {
  ContestSpan span = runner->auditor->standings->ranking.contests[trial->contest];
  if (takes_all(runner, trial))
    return (TrialSize){span.end - span.start, lists_size(runner->auditor->contest_rows, trial->contest)};
  take_entries(runner, trial);
  TrialSize size = {runner->entry_count, 0};
  for (size_t i = 0; i < runner->entry_count; i++)
    size.rows += lists_size(runner->auditor->entry_rows, runner->entries[i]);
  release_entries(runner);
  return size;
}
