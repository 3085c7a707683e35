#include "audit/auditor.h"
#include "audit/words.h"

#include <stdlib.h>

static const char *const CODES[FINDING_KINDS] = {
    [FINDING_REPEATED_ROWS] = "repeated-rows",       [FINDING_JUDGED_TWICE] = "judged-twice",
    [FINDING_SIMILAR_CONTESTS] = "similar-contests", [FINDING_SIMILAR_ENTRIES] = "similar-entries",
    [FINDING_SIMILAR_JUDGES] = "similar-judges",     [FINDING_MISSING_MARK] = "missing-mark",
    [FINDING_UNNAMED_JUDGE] = "unnamed-judge",       [FINDING_OUTLYING_MARK] = "outlying-mark",
    [FINDING_UNEQUAL_MARKS] = "unequal-marks",       [FINDING_TIE] = "tie",
    [FINDING_DECISIVE_JUDGE] = "decisive-judge",     [FINDING_CALIBRATION] = "calibration",
    [FINDING_SEPARATE_PANELS] = "separate-panels",   [FINDING_RERUN_FAILED] = "rerun-failed",
    [FINDING_RERUNS_SKIPPED] = "reruns-skipped",
};

const char *finding_code(FindingKind kind) { return CODES[kind]; }

static Finder *const FINDERS[] = {
    auditor_gather_marks, find_margins,       find_repeats,         find_similar_entries,
    find_similar_judges,  find_missing_marks, find_unnamed_judges,  find_outliers,
    find_unequal_marks,   find_ties,          find_decisive_judges, find_calibration,
    find_separate_panels,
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
  auditor->bare = variant_bare(arena, auditor->plan);
  if (!auditor->bare || !measures_find(arena, auditor->plan, &auditor->measures)) return false;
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
  if (!outcome_fill(&auditor->audit->arena, ranking, contest->span, NULL, &contest->result)) return false;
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
    buffer_add_string(out, ", the first three places stay as they are");
  } else if (outcome->kind == OUTCOME_FAILED) {
    buffer_add_string(out, ", the rules give no result, so its effect is not known: ");
    buffer_add(out, outcome->failure);
  } else {
    buffer_add_string(out, ": ");
    say_leaders(out, auditor->audit, outcome);
  }
  buffer_add_byte(out, '.');
}

/* Where nothing is known of its effect, a fault in a leader's own rows is taken to matter. */
static bool concerns_leader(const Auditor *auditor, const Finding *finding) {
  const ContestAudit *contest = &auditor->audit->contests[finding->contest];
  for (size_t i = 0; i < finding->entry_count; i++)
    if (auditor_seat(auditor, contest, finding->entries[i]) <
        contest->result.leader_count + contest->result.more)
      return true;
  return false;
}

/* Says whether it is a finding. */
static bool conclude(Auditor *auditor, PendingFinding *pending) {
  Finding *finding = &pending->finding;
  if (!pending->trials[0]) return true;
  size_t which = telling_trial(pending);
  finding->outcome = pending->trials[which]->outcome;
  OutcomeKind kind = finding->outcome.kind;
  if (pending->report) *pending->report = finding->outcome;
  if (pending->needs_change && (kind == OUTCOME_SAME || kind == OUTCOME_NOT_TRIED)) return false;
  if (pending->needs_change && kind == OUTCOME_FAILED)
    finding->kind = FINDING_RERUN_FAILED;
  else
    buffer_add(&auditor->draft, finding->message);
  say_outcome(auditor, pending, which);
  finding->message = auditor_take_draft(auditor);
  finding->could_change_prize =
      kind == OUTCOME_CHANGED || (kind != OUTCOME_SAME && concerns_leader(auditor, finding));
  return true;
}

/* A contest's trials stand together. */
static bool report_skipped(Auditor *auditor) {
  for (size_t at = 0, end = 0; at < auditor->trial_count; at = end) {
    uint32_t contest = auditor->trials[at]->contest;
    size_t skipped = 0;
    for (; end < auditor->trial_count && auditor->trials[end]->contest == contest; end++)
      skipped += auditor->trials[end]->outcome.kind == OUTCOME_NOT_TRIED;
    if (skipped == 0) continue;
    buffer_format(&auditor->draft,
                  "The sheet is too large to rank again for every judge and every finding: %zu of %zu such "
                  "rankings were left out, those that touch the lowest places.",
                  skipped, end - at);
    if (!auditor_suspect(auditor, &auditor->audit->contests[contest],
                         (Finding){.kind = FINDING_RERUNS_SKIPPED}))
      return false;
  }
  return true;
}

static int compare_suspicions(const void *left, const void *right) {
  const Finding *a = *(const Finding *const *)left;
  const Finding *b = *(const Finding *const *)right;
  if (a->could_change_prize != b->could_change_prize) return a->could_change_prize ? -1 : 1;
  if (a->contest != b->contest) return a->contest < b->contest ? -1 : 1;
  if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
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
  }
  return audit->findings;
}

bool audit_make(Audit *audit, const Standings *standings) {
  *audit = (Audit){.standings = standings, .contest_count = standings->scores->entries.contest_count};
  audit->contests = arena_zeroed(&audit->arena, audit->contest_count, sizeof(ContestAudit));
  Auditor auditor = {
      .audit = audit, .standings = standings, .plan = standings->plan, .frame = &standings->tally->frame};
  bool ok = audit->contests && index_rows(&auditor) && read_plan(&auditor) && auditor_find_judges(&auditor) &&
            find_similar_contests(&auditor);
  for (size_t contest = 0; ok && contest < audit->contest_count; contest++) ok = look_over(&auditor, contest);
  ok = ok && auditor_run_trials(&auditor) && report_skipped(&auditor) && list_findings(&auditor) &&
       auditor_list_omissions(&auditor) && auditor_list_fingerprints(&auditor) && is_sound(&auditor);
  arena_free(&auditor.arena);
  arena_free(&auditor.scratch);
  buffer_free(&auditor.draft);
  return ok;
}

void audit_free(Audit *audit) { arena_free(&audit->arena); }
