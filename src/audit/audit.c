#include "audit/auditor.h"
#include "audit/words.h"

#include <stdlib.h>

/* The rows that all the trials together may go through: this many, and as many again for each of the sheet's.
 */
enum { ROWS_ALLOWED = 100000000, ROWS_ALLOWED_FOR_EACH = 50 };

static const char *const CODE_NAMES[FINDING_CODES] = {
    [FINDING_REPEATED_ROWS] = "repeated-rows",
    [FINDING_JUDGED_TWICE] = "judged-twice",
    [FINDING_MATCH_TWICE] = "match-twice",
    [FINDING_OLDER_ROW_KEPT] = "older-row-kept",
    [FINDING_SIMILAR_CONTESTS] = "similar-contests",
    [FINDING_SIMILAR_ENTRIES] = "similar-entries",
    [FINDING_NAMESAKES] = "namesakes",
    [FINDING_SIMILAR_JUDGES] = "similar-judges",
    [FINDING_UNJUDGED_ENTRY] = "unjudged-entry",
    [FINDING_UNMATCHED_LOOKUP] = "unmatched-lookup",
    [FINDING_MISSING_MARK] = "missing-mark",
    [FINDING_UNNAMED_JUDGE] = "unnamed-judge",
    [FINDING_OUTLYING_MARK] = "outlying-mark",
    [FINDING_UNEQUAL_MARKS] = "unequal-marks",
    [FINDING_TIE] = "tie",
    [FINDING_SEPARATE_PANELS] = "separate-panels",
    [FINDING_DECISIVE_JUDGE] = "decisive-judge",
    [FINDING_CALIBRATION] = "calibration",
    [FINDING_TIE_BREAK] = "tie-break",
    [FINDING_RERUN_FAILED] = "rerun-failed",
    [FINDING_RERUNS_SKIPPED] = "reruns-skipped",
};

const char *finding_code_name(FindingCode code) { return CODE_NAMES[code]; }

static Finder *const FINDERS[] = {
    auditor_gather_marks, find_margins,        find_matches_twice,   find_repeats,
    find_similar_entries, find_namesakes,      find_similar_judges,  find_unjudged_entries,
    find_missing_marks,   find_unnamed_judges, find_marks_off_scale, find_outliers,
    find_unequal_marks,   find_ties,           find_separate_panels, probe_without_judges,
    probe_calibration,
};

static bool is_sound(const Auditor *auditor) {
  return !auditor->audit->arena.failed && !auditor->arena.failed && !auditor->scratch.failed &&
         !auditor->draft.failed;
}

static bool index_rows(Auditor *auditor) {
  Arena *arena = &auditor->arena;
  const Entries *entries = &auditor->standings->scores->entries;
  size_t rows = auditor->frame->rows.count;
  const uint32_t *owners =
      auditor->frame->entry_of_row ? auditor->frame->entry_of_row : array_of_indexes(arena, rows);
  auditor->audit->positions = arena_array(&auditor->audit->arena, entries->count, sizeof(uint32_t));
  auditor->is_mistyped = arena_zeroed(arena, rows, sizeof(bool));
  auditor->has_blank_told = arena_zeroed(arena, rows, sizeof(bool));
  auditor->rematches = arena_zeroed(arena, rows, sizeof(uint8_t));
  if (!is_sound(auditor)) return false;
  for (uint32_t at = 0; at < entries->count; at++)
    auditor->audit->positions[standings_entry(auditor->standings, at)] = at;
  const uint32_t *contests = array_gather(arena, entries->contest, sizeof(uint32_t), owners, rows);
  return lists_make(arena, owners, rows, entries->count, &auditor->entry_rows) &&
         lists_make(arena, contests, rows, entries->contest_count, &auditor->contest_rows);
}

static bool read_plan(Auditor *auditor) {
  Arena *arena = &auditor->arena;
  const Measures *measures = &auditor->measures;
  auditor->audit->prize_source = auditor->plan->prize_count > 0  ? PRIZES_OF_RULES
                                 : auditor->plan->rules->top > 0 ? PRIZES_OF_TOP
                                                                 : PRIZES_OF_PLACES;
  auditor->bare = variant_bare(arena, auditor->plan);
  if (!auditor->bare || !measures_find(arena, auditor->plan, &auditor->measures)) return false;
  const bool *needed = variant_needs(arena, auditor->bare);
  if (!needed) return false;
  for (size_t id = 0; id < auditor->plan->node_count; id++) {
    auditor->counts_ballots |= needed[id] && node_calls(auditor->plan->nodes[id], FUNCTION_COUNTS_BALLOTS);
    auditor->prizes_use_places |= needed[id] && auditor->plan->nodes[id]->kind == NODE_STANDING;
  }
  auditor->needed = needed;
  if (measures->count == 0) return true;
  const Node *correction = measures->items[0].correction;
  auditor->audit->judges_are_columns = measures->judge_column_count > 0;
  auditor->audit->rules_calibrate = correction && node_calls(correction, FUNCTION_TAKES_OFF_OFFSET);
  auditor->by_mean = variant_by_mean(arena, auditor->bare);
  if (!correction && (auditor->plan->judge || measures->judge_column_count > 0))
    auditor->with_stand_ins = variant_with_stand_ins(arena, auditor->bare, measures, &auditor->stand_ins);
  return !arena->failed;
}

static bool look_over(Auditor *auditor, size_t number) {
  const Ranking *ranking = &auditor->standings->ranking;
  ContestAudit *contest = &auditor->audit->contests[number];
  contest->span = ranking->contests[number];
  contest->result.kind = OUTCOME_SAME;
  contest->holdings = holdings_list(&auditor->audit->arena, auditor->audit,
                                    (Ranked){ranking, contest->span, &auditor->standings->awards, NULL},
                                    &contest->holding_count);
  if (!contest->holdings ||
      !outcome_fill(&auditor->audit->arena, ranking, contest->span, NULL, &contest->result))
    return false;
  for (size_t i = 0; i < COUNT_OF(FINDERS); i++) {
    if (!FINDERS[i](auditor, contest) || !is_sound(auditor)) return false;
    arena_reset(&auditor->scratch);
  }
  return true;
}

/* ---- From suspicions to findings ---- */

static size_t telling_trial(const PendingFinding *pending) {
  static const int WEIGHTS[] = {
      [OUTCOME_SAME] = 0, [OUTCOME_NOT_TRIED] = 1, [OUTCOME_FAILED] = 2, [OUTCOME_CHANGED] = 3};
  Trial *const *trials = pending->trials;
  return trials[1] && WEIGHTS[trials[1]->outcome.kind] > WEIGHTS[trials[0]->outcome.kind];
}

static void say_outcome(Auditor *auditor, const PendingFinding *pending, size_t which) {
  Buffer *out = &auditor->draft;
  const TrialOutcome *outcome = &pending->trials[which]->outcome;
  if (outcome->kind == OUTCOME_NOT_TRIED) return;
  if (out->size > 0) buffer_add_byte(out, ' ');
  if (outcome->kind == OUTCOME_SAME && pending->trials[1])
    buffer_add_string(out, pending->either);
  else
    buffer_add(out, pending->suppositions[which]);
  if (outcome->kind == OUTCOME_SAME) {
    buffer_add_string(out, ", no prize changes");
  } else if (outcome->kind == OUTCOME_FAILED) {
    buffer_add_string(out, ", the rules give no result, so its effect is not known: ");
    buffer_add(out, outcome->failure);
  } else {
    bool are_places = auditor->audit->prize_source == PRIZES_OF_PLACES;
    buffer_add_string(out, are_places ? ", the first places would be " : ", ");
    (are_places ? say_leaders : say_changes)(out, auditor->audit, outcome);
  }
  buffer_add_byte(out, '.');
}

/* Where nothing is known of its effect, a fault in the rows of one who has a prize is taken to matter. */
static bool concerns_holder(const Audit *audit, const Finding *finding) {
  const ContestAudit *contest = &audit->contests[finding->contest];
  for (size_t i = 0; i < finding->entry_count; i++)
    for (size_t k = 0; k < contest->holding_count; k++)
      if (contest->holdings[k].position == audit->positions[finding->entries[i]]) return true;
  return false;
}

/* Says whether it is a finding. */
static bool conclude(Auditor *auditor, PendingFinding *pending) {
  Finding *finding = &pending->finding;
  if (!pending->trials[0]) return true;
  size_t which = telling_trial(pending);
  finding->outcome = pending->trials[which]->outcome;
  OutcomeKind kind = finding->outcome.kind;
  if (pending->needs_change && (kind == OUTCOME_SAME || kind == OUTCOME_NOT_TRIED)) return false;
  buffer_add(&auditor->draft, finding->message);
  if (pending->needs_change && kind == OUTCOME_FAILED) finding->code = FINDING_RERUN_FAILED;
  say_outcome(auditor, pending, which);
  finding->message = auditor_take_draft(auditor);
  finding->could_change_prize =
      kind == OUTCOME_CHANGED || (kind != OUTCOME_SAME && concerns_holder(auditor->audit, finding));
  return true;
}

/* It stands for a fault if the trial of one was left out. */
static bool report_skipped(Auditor *auditor) {
  typedef struct {
    size_t trials, skipped;
    bool has_fault;
  } Skips;
  Skips *skips = arena_zeroed(&auditor->arena, auditor->audit->contest_count, sizeof *skips);
  if (!skips) return false;
  for (size_t i = 0; i < auditor->trial_count; i++) {
    const Trial *trial = auditor->trials[i];
    skips[trial->contest].trials++;
    if (trial->outcome.kind != OUTCOME_NOT_TRIED) continue;
    skips[trial->contest].skipped++;
    skips[trial->contest].has_fault |= !trial->is_probe;
  }
  for (size_t contest = 0; contest < auditor->audit->contest_count; contest++) {
    if (skips[contest].skipped == 0) continue;
    buffer_format(&auditor->draft,
                  "The sheet is too large to rank again for every judge and every fault: %zu of %zu such "
                  "rankings were left out, those that touch the lowest places.",
                  skips[contest].skipped, skips[contest].trials);
    if (!auditor_suspect(auditor, &auditor->audit->contests[contest],
                         (Finding){FINDING_RERUNS_SKIPPED, .is_closeness = !skips[contest].has_fault}))
      return false;
  }
  return true;
}

/* Closeness is found in the order of the prizes, and stays in it. */
static int compare_suspicions(const void *left, const void *right) {
  const Finding *a = *(const Finding *const *)left;
  const Finding *b = *(const Finding *const *)right;
  if (a->could_change_prize != b->could_change_prize) return a->could_change_prize ? -1 : 1;
  if (a->is_closeness != b->is_closeness) return a->is_closeness ? 1 : -1;
  if (a->contest != b->contest) return a->contest < b->contest ? -1 : 1;
  if (a->code != b->code && !a->is_closeness) return a->code < b->code ? -1 : 1;
  return (a > b) - (a < b);
}

static bool list_findings(Auditor *auditor) {
  Audit *audit = auditor->audit;
  const Finding **found = arena_array(&auditor->arena, auditor->pending_count, sizeof(Finding *));
  if (!found) return false;
  size_t count = 0;
  for (size_t i = 0; i < auditor->pending_count; i++)
    if (conclude(auditor, &auditor->pending_findings[i]))
      found[count++] = &auditor->pending_findings[i].finding;
  qsort(found, count, sizeof(Finding *), compare_suspicions);
  audit->findings = arena_array(&audit->arena, count, sizeof(Finding));
  for (size_t i = 0; audit->findings && i < count; i++) {
    audit->findings[audit->finding_count++] = *found[i];
    audit->prize_count += found[i]->could_change_prize;
    audit->fault_count += !found[i]->is_closeness;
  }
  return audit->findings;
}

bool audit_make_within(Audit *audit, const Standings *standings, uint64_t allowance) {
  *audit = (Audit){.standings = standings, .contest_count = standings->scores->entries.contest_count};
  audit->contests = arena_zeroed(&audit->arena, audit->contest_count, sizeof(ContestAudit));
  Auditor auditor = {
      .audit = audit, .standings = standings, .plan = standings->plan, .frame = &standings->tally->frame};
  bool ok = audit->contests && index_rows(&auditor) && read_plan(&auditor) && auditor_find_judges(&auditor) &&
            find_similar_contests(&auditor) && is_sound(&auditor);
  for (size_t contest = 0; ok && contest < audit->contest_count; contest++) ok = look_over(&auditor, contest);
  ok = ok && find_older_rows_kept(&auditor) && find_empty_lines(&auditor) &&
       find_unmatched_lookups(&auditor) && is_sound(&auditor) && auditor_run_trials(&auditor, allowance);
  for (size_t contest = 0; ok && contest < audit->contest_count; contest++) {
    arena_reset(&auditor.scratch);
    ok = find_closeness(&auditor, &audit->contests[contest]) && is_sound(&auditor);
  }
  ok = ok && report_skipped(&auditor) && list_findings(&auditor) && auditor_list_omissions(&auditor) &&
       auditor_list_fingerprints(&auditor) && is_sound(&auditor);
  arena_free(&auditor.arena);
  arena_free(&auditor.scratch);
  buffer_free(&auditor.draft);
  return ok;
}

bool audit_make(Audit *audit, const Standings *standings) {
  return audit_make_within(
      audit, standings, ROWS_ALLOWED + ROWS_ALLOWED_FOR_EACH * (uint64_t)standings->tally->frame.rows.count);
}

void audit_free(Audit *audit) { arena_free(&audit->arena); }
