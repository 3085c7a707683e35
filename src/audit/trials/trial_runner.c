/* Running a trial: the engine works out and ranks a contest again, on a changed copy of its rows.
 *
 * Where no entry's values depend on another's, the entries that a trial does not touch keep their order. Only
 * the first of those can reach the first three places, so only they and the touched ones are ranked. */
#include "audit/trials/trial_runner.h"

#include <stdlib.h>

static const uint32_t DROPPED = NO_INDEX - 1;

/* ---- Choosing entries and rows ---- */

static void take_entry(Bench *bench, uint32_t entry) {
  if (bench->entry_map[entry] != NO_INDEX) return;
  bench->entry_map[entry] = (uint32_t)bench->entry_count;
  bench->entries[bench->entry_count++] = entry;
}

static void take_touched(Bench *bench, const Trial *trial) {
  const Auditor *auditor = bench->auditor;
  for (size_t i = 0; i < trial->dropped_count; i++)
    take_entry(bench, auditor_entry(auditor, trial->dropped[i]));
  for (size_t i = 0; i < trial->edit_count; i++)
    if (trial->edits[i].row != NO_INDEX) take_entry(bench, auditor_entry(auditor, trial->edits[i].row));
  if (trial->added) take_entry(bench, auditor_entry(auditor, trial->added[0]));
  for (size_t i = 0; trial->merged && i < 2; i++) take_entry(bench, trial->merged[i]);
}

static bool takes_all(const Bench *bench, const Trial *trial) {
  return bench->entries_interact || trial->plan || trial->blanked;
}

static void take_entries(Bench *bench, const Trial *trial) {
  const Standings *standings = bench->auditor->standings;
  ContestSpan span = standings->ranking.contests[trial->contest];
  if (takes_all(bench, trial)) {
    for (size_t at = span.start; at < span.end; at++) take_entry(bench, standings_entry(standings, at));
    return;
  }
  take_touched(bench, trial);
  bool is_dense = standings->plan->rules->ties == TIES_DENSE;
  for (size_t at = span.start, taken = 0; at < span.placed_end && taken < PRIZE_PLACES;) {
    size_t before = bench->entry_count;
    for (size_t end = ranking_tie_end(&standings->ranking, at); at < end; at++)
      take_entry(bench, standings_entry(standings, at));
    taken += is_dense ? bench->entry_count > before : bench->entry_count - before;
  }
}

static void release_entries(Bench *bench) {
  for (size_t i = 0; i < bench->entry_count; i++) bench->entry_map[bench->entries[i]] = NO_INDEX;
  bench->entry_count = 0;
}

static void take_rows(Bench *bench, const Trial *trial, Lists lists, size_t list) {
  const uint32_t *rows = lists_items(lists, list);
  for (size_t i = 0; i < lists_size(lists, list); i++) {
    if (bench->row_map[rows[i]] == DROPPED) continue;
    bench->rows[bench->row_count++] = rows[i];
    if (trial->added && rows[i] == trial->added[0]) bench->rows[bench->row_count++] = rows[i];
  }
}

/* Rows keep the order of the input. An added row comes just after the one that it copies. */
static void choose_rows(Bench *bench, const Trial *trial) {
  const Auditor *auditor = bench->auditor;
  for (size_t i = 0; i < trial->dropped_count; i++) bench->row_map[trial->dropped[i]] = DROPPED;
  if (takes_all(bench, trial)) {
    take_rows(bench, trial, auditor->contest_rows, trial->contest);
  } else {
    for (size_t i = 0; i < bench->entry_count; i++)
      take_rows(bench, trial, auditor->entry_rows, bench->entries[i]);
    qsort(bench->rows, bench->row_count, sizeof(uint32_t), indexes_compare);
  }
  for (size_t i = 0; i < trial->dropped_count; i++) bench->row_map[trial->dropped[i]] = NO_INDEX;
  for (size_t i = bench->row_count; i-- > 0;) bench->row_map[bench->rows[i]] = (uint32_t)i;
}

static uint32_t owner(const Trial *trial, uint32_t entry) {
  return trial->merged && entry == trial->merged[1] ? trial->merged[0] : entry;
}

/* An entry that has lost all its rows would never have been heard of, unless a roster names it. */
static bool drop_emptied(Bench *bench, const Trial *trial) {
  const Auditor *auditor = bench->auditor;
  bool *has_rows = arena_zeroed(&bench->arena, bench->entry_count, sizeof *has_rows);
  if (!has_rows) return false;
  for (size_t i = 0; i < bench->row_count; i++)
    has_rows[bench->entry_map[owner(trial, auditor_entry(auditor, bench->rows[i]))]] = true;
  size_t kept = 0;
  for (size_t i = 0; i < bench->entry_count; i++) {
    uint32_t entry = bench->entries[i];
    bool stays =
        has_rows[i] || (owner(trial, entry) == entry &&
                        (auditor->plan->roster_match || lists_size(auditor->entry_rows, entry) == 0));
    bench->entry_map[entry] = stays ? (uint32_t)kept : NO_INDEX;
    if (stays) bench->entries[kept++] = entry;
  }
  bench->entry_count = kept;
  return true;
}

/* ---- The changed frame ---- */

static bool copy_rows(Bench *bench, const Trial *trial, Rows *rows) {
  const Plan *plan = bench->auditor->plan;
  Rows all = bench->auditor->frame->rows;
  all.column_count = plan->sheets[0].column_count;
  if (!rows_gather(&bench->arena, &all, bench->rows, bench->row_count, rows)) return false;
  for (size_t i = 0; trial->blanked && i < rows->count; i++) rows->columns[*trial->blanked][i] = cell_blank();
  if (trial->added && plan->judge->kind == NODE_READ && plan->judge->sheet == 0)
    rows->columns[plan->judge->column][bench->row_map[trial->added[0]] + 1] =
        all.columns[plan->judge->column][trial->added[1]];
  return true;
}

static bool seat_entries(Bench *bench, const Trial *trial, Frame *frame) {
  const Auditor *auditor = bench->auditor;
  const uint32_t *opponents = auditor->frame->opponent_of_row;
  Arena *arena = &bench->arena;
  Entries entries;
  uint32_t *entry_of_row = arena_array(arena, bench->row_count, sizeof *entry_of_row);
  if (opponents) frame->opponent_of_row = arena_array(arena, bench->row_count, sizeof(uint32_t));
  if (!entries_pick(arena, auditor->plan, &auditor->frame->entries, bench->entries, bench->entry_count,
                    &entries))
    return false;
  for (size_t k = 0; k < auditor->plan->contest_key_count; k++) entries.keys[k] += trial->contest;
  if (entries.contest) memset(entries.contest, 0, entries.count * sizeof(uint32_t));
  entries.contest_count = 1;
  for (size_t i = 0; i < bench->row_count; i++) {
    uint32_t row = bench->rows[i];
    entry_of_row[i] = bench->entry_map[owner(trial, auditor_entry(auditor, row))];
    if (opponents)
      frame->opponent_of_row[i] =
          opponents[row] == NO_INDEX ? NO_INDEX : bench->entry_map[owner(trial, opponents[row])];
  }
  frame_set_entries(frame, entries, entry_of_row);
  return true;
}

/* Matching the judges' names again would be a good part of a trial's work. Those with none make one more. */
static bool seat_judges(Bench *bench, const Trial *trial, Frame *frame, Grouping *judges) {
  const Auditor *auditor = bench->auditor;
  if (!auditor->judge_of_row || !bench->entries_interact) return true;
  size_t named = auditor->audit->contests[trial->contest].judge_count;
  *judges = (Grouping){
      named + 1,
      array_gather(&bench->arena, auditor->judge_of_row, sizeof(uint32_t), bench->rows, bench->row_count),
      arena_zeroed(&bench->arena, named + 1, sizeof(uint32_t))};
  if (bench->arena.failed) return false;
  if (trial->added) judges->of[bench->row_map[trial->added[0]] + 1] = auditor->judge_of_row[trial->added[1]];
  for (size_t i = bench->row_count; i-- > 0;) {
    judges->of[i] = (uint32_t)size_min(judges->of[i], named);
    judges->first[judges->of[i]] = (uint32_t)i;
  }
  frame->judges = judges;
  return true;
}

/* A trial has the rows of one contest, so what `overall` found in all contests stays as it was. */
static bool keep_values_of_all_contests(Bench *bench, Frame *frame) {
  const Frame *whole = bench->auditor->frame;
  for (size_t id = 0; id < size_min(frame->plan->node_count, whole->plan->node_count); id++) {
    const Node *node = frame->plan->nodes[id];
    if (node->kind != NODE_OVERALL || !node->inputs.items[0]->scope->spans_contests ||
        !whole->results[id].is_done)
      continue;
    const Units *units = frame_units(frame, node->scope);
    const uint32_t *theirs = node->scope->kind == SCOPE_ENTRY ? bench->entries : bench->rows;
    if (units && node->scope->kind == SCOPE_GROUP) {
      theirs = array_gather(&bench->arena, theirs, sizeof *theirs, units->grouping.first, units->count);
      if (theirs)
        theirs = array_gather(&bench->arena, whole->units[node->scope->id].grouping.of, sizeof *theirs,
                              theirs, units->count);
    }
    if (!units || !theirs ||
        !vector_gather(&bench->arena, frame_vector(whole, node), theirs, units->count,
                       &frame->results[id].vector))
      return false;
    frame->results[id].is_done = true;
  }
  return true;
}

static bool apply_edits(Bench *bench, const Trial *trial, Frame *frame) {
  for (size_t at = 0; at < trial->edit_count;) {
    const Node *node = trial->edits[at].node;
    Number *values = arena_array(&bench->arena, bench->row_count, sizeof *values);
    if (!values || !frame_evaluate(frame, node)) return false;
    Numbers *numbers = &frame->results[node->id].vector.numbers;
    for (size_t i = 0; i < bench->row_count; i++) values[i] = numbers_get(numbers, i);
    for (; at < trial->edit_count && trial->edits[at].node == node; at++) {
      const Edit *edit = &trial->edits[at];
      values[edit->row == NO_INDEX ? bench->row_map[trial->added[0]] + 1 : bench->row_map[edit->row]] =
          edit->value;
    }
    if (!numbers_pack(&bench->arena, values, bench->row_count, numbers)) return false;
  }
  return true;
}

static bool spare_entries(Bench *bench, const Trial *trial, const Plan *plan, Scores *scores) {
  if (!trial->spares || plan->exclusion == NO_INDEX) return true;
  Vector *reasons = &scores->outputs[plan->exclusion].vector;
  reasons->cells = arena_copy(&bench->arena, reasons->cells, bench->entry_count, sizeof(Cell));
  for (size_t i = 0; reasons->cells && i < bench->entry_count; i++)
    if (ranking_standing(&bench->auditor->standings->ranking, bench->entries[i]) != UNPLACED_EXCLUDED)
      reasons->cells[i] = cell_blank();
  return reasons->cells;
}

/* ---- Outcomes ---- */

static bool judge_ranking(Bench *bench, const Ranking *ranking, Trial *trial) {
  const Auditor *auditor = bench->auditor;
  const Outcome *result = &auditor->audit->contests[trial->contest].result;
  ContestSpan span = ranking->contests[0];
  size_t count = leaders_end(ranking, span);
  const uint32_t *halves = leaders_number(&bench->arena, ranking, span);
  if (!halves) return false;
  bool is_same = count == result->leader_count + result->more;
  for (size_t at = 0; is_same && at < count; at++)
    is_same = halves[at] ==
              auditor->standings
                  ->half_places[auditor->audit->positions[bench->entries[ranking->ordering.order[at]]]];
  trial->outcome.kind = is_same ? OUTCOME_SAME : OUTCOME_CHANGED;
  return outcome_fill(&bench->kept, ranking, span, bench->entries, &trial->outcome);
}

/* A lookup's bad cell is reported only once, and the next trial must meet it afresh. */
static void forget_reports(const Bench *bench) {
  const Plan *plan = bench->auditor->plan;
  for (size_t i = 0; i + 1 < plan->sheet_count; i++)
    memset(bench->tables[i].noted, 0,
           bench->tables[i].count * plan->sheets[i + 1].column_count * sizeof(atomic_bool));
}

/* The engine's message goes on to a cure, which is for a sheet that really is so. */
static bool record_failure(Bench *bench, const Diagnostics *diagnostics, Trial *trial) {
  const char *message =
      diagnostics->listed > 0 ? diagnostics->errors[0].message : diagnostics->failure.message;
  if (!message) return false;
  const char *cure = strrchr(message, ';');
  Text failure = {message, size_min(strcspn(message, "\n"), cure ? (size_t)(cure - message) : SIZE_MAX)};
  trial->outcome =
      (Outcome){OUTCOME_FAILED, .failure = cell_text(cell_new(&bench->kept, failure, CELL_PLAIN))};
  forget_reports(bench);
  return !bench->kept.failed;
}

static bool rank_again(Bench *bench, Trial *trial, Notes *notes) {
  Rows rows;
  Frame frame;
  Grouping judges;
  Scores scores;
  Ranking ranking = {0};
  bool ok = drop_emptied(bench, trial) && copy_rows(bench, trial, &rows) &&
            frame_init(&frame, notes, &bench->arena, rows) && seat_entries(bench, trial, &frame) &&
            seat_judges(bench, trial, &frame, &judges) && keep_values_of_all_contests(bench, &frame) &&
            apply_edits(bench, trial, &frame) && scores_evaluate(&frame, &scores) &&
            spare_entries(bench, trial, frame.plan, &scores) &&
            diagnostics_status(&notes->diagnostics) == PODIUM_OK &&
            ranking_make(&ranking, (RankRequest){frame.plan, &scores, &frame, &bench->arena, 1, false}) &&
            diagnostics_status(&notes->diagnostics) == PODIUM_OK;
  ok = !bench->arena.failed && notes_ok(notes) &&
       (ok ? judge_ranking(bench, &ranking, trial) : record_failure(bench, &notes->diagnostics, trial));
  ranking_free(&ranking);
  return ok;
}

bool bench_run(Bench *bench, Trial *trial) {
  Ground ground = *bench->auditor->frame->ground;
  ground.plan = trial->plan ? trial->plan : bench->auditor->bare;
  ground.tables = bench->tables;
  ground.threads = 1;
  take_entries(bench, trial);
  choose_rows(bench, trial);
  Notes notes;
  bool ok = notes_init(&notes, &ground) && rank_again(bench, trial, &notes);
  notes_free(&notes);
  release_entries(bench);
  for (size_t i = 0; i < bench->row_count; i++) bench->row_map[bench->rows[i]] = NO_INDEX;
  bench->row_count = 0;
  arena_reset(&bench->arena);
  return ok;
}

/* ---- Before any is run ---- */

static uint32_t *blank_map(Arena *arena, size_t count) {
  uint32_t *map = arena_array(arena, count, sizeof *map);
  return map ? memset(map, 0xFF, count * sizeof *map) : NULL;
}

bool bench_init(Bench *bench, Arena *arena, const Auditor *auditor, bool entries_interact) {
  const Frame *frame = auditor->frame;
  size_t lookups = auditor->plan->sheet_count - 1;
  *bench = (Bench){auditor,
                   entries_interact,
                   .tables = arena_copy(arena, frame->ground->tables, lookups, sizeof(LookupTable)),
                   .entry_map = blank_map(arena, frame->entries.count),
                   .row_map = blank_map(arena, frame->rows.count),
                   .entries = arena_array(arena, frame->entries.count, sizeof(uint32_t)),
                   .rows = arena_array(arena, frame->rows.count + 1, sizeof(uint32_t))};
  for (size_t i = 0; !arena->failed && i < lookups; i++)
    bench->tables[i].noted = arena_zeroed(
        arena, bench->tables[i].count * auditor->plan->sheets[i + 1].column_count, sizeof(atomic_bool));
  return !arena->failed;
}

size_t bench_best_seat(Bench *bench, const Trial *trial) {
  const Auditor *auditor = bench->auditor;
  size_t seat = trial->plan || trial->blanked ? 0 : SIZE_MAX;
  take_touched(bench, trial);
  for (size_t i = 0; i < bench->entry_count; i++)
    seat =
        size_min(seat, auditor_seat(auditor, &auditor->audit->contests[trial->contest], bench->entries[i]));
  release_entries(bench);
  return seat;
}

size_t bench_rows_needed(Bench *bench, const Trial *trial) {
  if (takes_all(bench, trial)) return lists_size(bench->auditor->contest_rows, trial->contest);
  size_t rows = 0;
  take_entries(bench, trial);
  for (size_t i = 0; i < bench->entry_count; i++)
    rows += lists_size(bench->auditor->entry_rows, bench->entries[i]);
  release_entries(bench);
  return rows;
}
