/* What the result owes to who judged: each judge left out, the marks calibrated, and panels that never meet.
 */
#include "audit/auditor.h"
#include "audit/words.h"

static bool list_judges_rows(Auditor *auditor, const ContestAudit *contest, Lists *lists) {
  size_t number = auditor_contest_number(auditor, contest);
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  size_t count = lists_size(auditor->contest_rows, number);
  const uint32_t *judges =
      array_gather(&auditor->scratch, auditor->judge_of_row, sizeof(uint32_t), rows, count);
  if (!judges || !lists_make(&auditor->scratch, judges, count, contest->judge_count, lists)) return false;
  for (size_t i = 0; i < lists->starts[contest->judge_count]; i++) lists->items[i] = rows[lists->items[i]];
  return true;
}

static bool has_marked(const ContestAudit *contest, size_t judge) {
  for (size_t i = 0; i < contest->marking_count; i++)
    if (contest->markings[i].judge_stats[judge].count > 0) return true;
  return contest->marking_count == 0;
}

static size_t count_judges(const ContestAudit *contest) {
  size_t count = 0;
  for (size_t judge = 0; judge < contest->judge_count; judge++) count += has_marked(contest, judge);
  return count;
}

bool find_decisive_judges(Auditor *auditor, ContestAudit *contest) {
  Lists rows = {0};
  if (count_judges(contest) < 2) return true;
  if (auditor->judge_of_row && !list_judges_rows(auditor, contest, &rows)) return false;
  for (uint32_t judge = 0; judge < contest->judge_count; judge++) {
    PendingFinding *pending = auditor_suspect(
        auditor, contest, (Finding){FINDING_DECISIVE_JUDGE, .judges = &judge, .judge_count = 1});
    if (!pending) return false;
    pending->needs_change = true;
    buffer_add_string(&auditor->draft, "Without ");
    say_name(&auditor->draft, contest->judges[judge]);
    Trial trial = rows.starts
                      ? (Trial){.dropped = lists_items(rows, judge), .dropped_count = lists_size(rows, judge)}
                      : (Trial){.blanked = &auditor->measures.judge_columns[judge]};
    /* A rule such as `exclude if count(score) < 3` would otherwise make every judge decisive. */
    trial.spares = true;
    if (!auditor_try(auditor, pending, trial)) return false;
  }
  return true;
}

bool find_unnamed_judges(Auditor *auditor, ContestAudit *contest) {
  if (!auditor->judge_of_row) return true;
  size_t number = auditor_contest_number(auditor, contest);
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  Line *lines = arena_array(&auditor->scratch, lists_size(auditor->contest_rows, number), sizeof *lines);
  size_t count = 0;
  for (size_t i = 0; lines && i < lists_size(auditor->contest_rows, number); i++) {
    Line line = auditor->frame->rows.lines[rows[i]];
    if (auditor->judge_of_row[rows[i]] == NO_INDEX && (count == 0 || lines[count - 1] != line))
      lines[count++] = line;
  }
  if (count == 0) return lines;
  buffer_add_string(&auditor->draft, "No judge is named on ");
  say_lines(&auditor->draft, auditor->frame->context, lines, count);
  buffer_add_string(&auditor->draft, ". Those marks count, but are not in any judge's figures.");
  return auditor_suspect(auditor, contest,
                         (Finding){FINDING_UNNAMED_JUDGE, .lines = lines, .line_count = count});
}

/* ---- Calibration ---- */

/* False where some judge's offset could not be found. */
static bool add_calibrated(Auditor *auditor, const Marking *marking, const Node *source, Edit *edits,
                           size_t *count) {
  for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++) {
    if (mark->node != source || number_is_blank(mark->value)) continue;
    Number offset = mark->judge == NO_INDEX ? number_whole(0) : marking->judge_stats[mark->judge].offset;
    if (number_is_blank(offset)) return false;
    edits[(*count)++] = (Edit){auditor->stand_ins[source->id], mark->row,
                               number_work(&auditor->arena, mark->value, '-', offset)};
  }
  return true;
}

bool find_calibration(Auditor *auditor, ContestAudit *contest) {
  if (!auditor->with_stand_ins || count_judges(contest) < 2) return true;
  size_t count = 0;
  for (size_t i = 0; i < contest->marking_count; i++) count += contest->markings[i].mark_count;
  Edit *edits = arena_array(&auditor->scratch, count, sizeof *edits);
  if (!edits) return false;
  count = 0;
  for (size_t i = 0; i < contest->marking_count; i++) {
    const Measure *measure = &auditor->measures.items[i];
    for (size_t s = 0; s < measure->source_count; s++) {
      if (add_calibrated(auditor, &contest->markings[i], measure->sources[s].value, edits, &count)) continue;
      contest->calibrated = (TrialOutcome){
          OUTCOME_FAILED,
          .failure = text_of("the marks are too large for the offsets to be found to 9 places")};
      buffer_add_string(
          &auditor->draft,
          "The marks are too large to calibrate, so the effect of the judges' harshness is not known.");
      return auditor_suspect(auditor, contest,
                             (Finding){FINDING_RERUN_FAILED, .outcome = contest->calibrated});
    }
  }
  buffer_add_string(&auditor->draft, "The order may depend on how harshly each judge marks.");
  PendingFinding *pending = auditor_suspect(auditor, contest, (Finding){.kind = FINDING_CALIBRATION});
  if (!pending) return false;
  pending->needs_change = true;
  pending->report = &contest->calibrated;
  buffer_add_string(&auditor->draft, "After calibration");
  return auditor_try(auditor, pending,
                     (Trial){.plan = auditor->with_stand_ins, .edits = edits, .edit_count = count});
}

/* ---- Panels ---- */

static uint32_t find_root(uint32_t *parents, uint32_t item) {
  for (; parents[item] != item; item = parents[item]) parents[item] = parents[parents[item]];
  return item;
}

const uint32_t *auditor_link_panels(Auditor *auditor, const ContestAudit *contest) {
  uint32_t seats = (uint32_t)(contest->span.end - contest->span.start);
  uint32_t *parents = array_of_indexes(&auditor->scratch, seats + contest->judge_count);
  for (const Marking *marking = contest->markings;
       parents && marking < contest->markings + contest->marking_count; marking++) {
    for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++) {
      if (mark->judge == NO_INDEX || number_is_blank(mark->value)) continue;
      uint32_t a = find_root(parents, auditor_seat(auditor, contest, mark->entry));
      uint32_t b = find_root(parents, seats + mark->judge);
      parents[a > b ? a : b] = a > b ? b : a;
    }
  }
  for (uint32_t i = 0; parents && i < seats + contest->judge_count; i++) parents[i] = parents[parents[i]];
  return parents;
}

bool find_separate_panels(Auditor *auditor, ContestAudit *contest) {
  if (contest->judge_count < 2) return true;
  uint32_t seats = (uint32_t)(contest->span.end - contest->span.start);
  const uint32_t *panels = auditor_link_panels(auditor, contest);
  uint32_t *sizes = arena_zeroed(&auditor->scratch, seats, sizeof *sizes);
  uint32_t *best = arena_array(&auditor->scratch, seats, sizeof *best);
  if (auditor->scratch.failed) return false;
  for (uint32_t judge = 0; judge < contest->judge_count; judge++)
    if (panels[seats + judge] < seats) sizes[panels[seats + judge]]++;
  size_t count = 0;
  for (size_t at = contest->span.start; at < contest->span.placed_end; at++)
    if (sizes[at - contest->span.start] > 0) best[count++] = standings_entry(auditor->standings, at);
  if (count < 2) return true;
  Buffer *out = &auditor->draft;
  buffer_format(out, "The entries were marked by %zu panels that share no judge, led by ", count);
  for (size_t i = 0; i < size_min(count, NAMES_SAID); i++) {
    say_joiner(out, i, count);
    say_entry(out, auditor->standings, best[i]);
    buffer_add_string(out, " (");
    say_count(out, sizes[auditor_seat(auditor, contest, best[i])], "judge");
    buffer_add_byte(out, ')');
  }
  say_rest(out, count);
  buffer_add_string(out, ". The marks cannot tell a harsh panel from a weak field, and nor can calibration; "
                         "have one judge mark the best of each.");
  return auditor_suspect(auditor, contest,
                         (Finding){FINDING_SEPARATE_PANELS, true, .entries = best, .entry_count = count});
}
