/* An audit as JSON. Its shape is promised for good: keys may be added, but none changed or taken away. */
#include "audit/words.h"
#include "write/json/members.h"

static void add_leaders(Json *json, const Audit *audit, const TrialOutcome *outcome) {
  int places = outcome_places(outcome, PLACES_IN_FILES);
  json_array(json, "leaders");
  for (size_t i = 0; i < outcome->leader_count; i++) {
    json_object(json, NULL);
    json_number(json, "place", outcome->leaders[i].place, 1);
    json_entry(json, "entry", audit->standings, outcome->leaders[i].entry);
    json_number(json, "value", outcome->leaders[i].value, places);
    json_exact(json, "exact", outcome->leaders[i].value);
    json_end_object(json);
  }
  json_end_array(json);
  json_count(json, "more_leaders", outcome->more);
}

static void add_changes(Json *json, const Audit *audit, const TrialOutcome *outcome) {
  static const char *const KINDS[] = {
      [CHANGE_GAINS] = "gains", [CHANGE_LOSES] = "loses", [CHANGE_AMOUNT] = "amount"};
  json_array(json, "changes");
  for (size_t i = 0; i < outcome->change_count; i++) {
    json_object(json, NULL);
    say_prize(&json->draft, audit, outcome->changes[i].prize);
    json_draft(json, "prize");
    json_entry(json, "entry", audit->standings, outcome->changes[i].entry);
    json_string(json, "change", KINDS[outcome->changes[i].kind]);
    json_number(json, "amount", outcome->changes[i].after, PLACES_IN_FILES);
    json_end_object(json);
  }
  json_end_array(json);
}

static void add_outcome(Json *json, const char *key, const Audit *audit, const TrialOutcome *outcome) {
  static const char *const RESULTS[] = {
      [OUTCOME_SAME] = "same", [OUTCOME_CHANGED] = "changed", [OUTCOME_FAILED] = "failed"};
  json_break(json, 5);
  if (outcome->kind == OUTCOME_NOT_TRIED) {
    json_null(json, key);
    return;
  }
  json_object(json, key);
  json_string(json, "result", RESULTS[outcome->kind]);
  add_leaders(json, audit, outcome);
  json_text_or_null(json, "error", outcome->failure);
  add_changes(json, audit, outcome);
  json_end_object(json);
}

static void add_finding(Json *json, const Audit *audit, const Finding *finding) {
  json_object(json, NULL);
  json_string(json, "code", finding_code_name(finding->code));
  json_string(json, "kind", finding->is_closeness ? "closeness" : "fault");
  json_bool(json, "could_change_prize", finding->could_change_prize);
  if (finding->contest == NO_INDEX) {
    json_object(json, "contest");
    json_end_object(json);
  } else {
    json_contest(json, "contest", audit->standings, finding->contest);
  }
  json_text_or_null(json, "prize", finding->prize);
  json_break(json, 5);
  json_text(json, "message", finding->message);
  json_break(json, 5);
  json_array(json, "entries");
  for (size_t i = 0; i < finding->entry_count; i++)
    json_entry(json, NULL, audit->standings, finding->entries[i]);
  json_end_array(json);
  json_array(json, "judges");
  for (size_t i = 0; i < finding->judge_count; i++)
    json_text(json, NULL, audit->contests[finding->contest].judges[finding->judges[i]]);
  json_end_array(json);
  json_array(json, "lines");
  for (size_t i = 0; i < finding->line_count; i++) json_line(json, NULL, audit->standings, finding->lines[i]);
  json_end_array(json);
  add_outcome(json, "rerun", audit, &finding->outcome);
  json_end_object(json);
}

static void add_margin(Json *json, const Standings *standings, const Margin *margin) {
  json_object(json, NULL);
  json_entry(json, "ahead", standings, standings_entry(standings, margin->position));
  json_entry(json, "behind", standings, standings_entry(standings, margin->position + 1));
  criterion_print(&json->draft, standings->plan, margin->criterion);
  json_draft(json, "decided_by");
  json_number(json, "margin", margin->size, PLACES_IN_FILES);
  json_exact(json, "exact", margin->size);
  json_end_object(json);
}

static void add_marking(Json *json, const ContestAudit *contest, const Marking *marking) {
  json_object(json, NULL);
  json_text(json, "label", marking->label);
  json_array(json, "judges");
  for (size_t judge = 0; judge < contest->judge_count; judge++) {
    const JudgeStats *stats = &marking->judge_stats[judge];
    json_break(json, 9);
    json_object(json, NULL);
    json_text(json, "judge", contest->judges[judge]);
    json_count(json, "count", stats->count);
    json_number(json, "mean", stats->mean, PLACES_IN_FILES);
    json_number(json, "spread", stats->spread, PLACES_IN_FILES);
    json_number(json, "offset", stats->offset, PLACES_IN_FILES);
    json_end_object(json);
  }
  json_end_array(json);
  json_end_object(json);
}

static void add_contest(Json *json, const Audit *audit, size_t number) {
  const ContestAudit *contest = &audit->contests[number];
  json_object(json, NULL);
  json_contest(json, "contest", audit->standings, number);
  json_count(json, "entry_count", contest->span.end - contest->span.start);
  json_count(json, "judge_count", contest->judge_count);
  json_count(json, "fewest_marks", contest->fewest_marks);
  json_count(json, "most_marks", contest->most_marks);
  json_break(json, 5);
  add_leaders(json, audit, &contest->result);
  json_break(json, 5);
  json_array(json, "margins");
  for (size_t i = 0; i < contest->margin_count; i++) {
    json_break(json, 7);
    add_margin(json, audit->standings, &contest->margins[i]);
  }
  json_end_array(json);
  json_break(json, 5);
  json_array(json, "marks");
  for (size_t i = 0; i < contest->marking_count; i++) {
    json_break(json, 7);
    add_marking(json, contest, &contest->markings[i]);
  }
  json_end_array(json);
  add_outcome(json, "by_mean", audit, &contest->by_mean);
  add_outcome(json, "calibrated", audit, &contest->calibrated);
  json_end_object(json);
}

static void add_basis(Json *json, const Audit *audit) {
  json_section(json, "left_out");
  for (size_t i = 0; i < audit->omission_count; i++) {
    json_break(json, 4);
    json_object(json, NULL);
    json_string(json, "code", audit->omissions[i].code);
    json_text(json, "message", audit->omissions[i].message);
    json_end_object(json);
  }
  json_end_section(json);
  json_section(json, "fingerprints");
  for (size_t i = 0; i < audit->fingerprint_count; i++) {
    json_break(json, 4);
    json_object(json, NULL);
    json_string(json, "role", audit->fingerprints[i].role);
    json_string(json, "name", audit->fingerprints[i].name);
    json_text_or_null(json, "sha256", text_of(audit->fingerprints[i].sha256));
    json_end_object(json);
  }
  json_end_section(json);
  json_break(json, 2);
  json_string(json, "version", podium_version());
}

bool audit_write_json(const Audit *audit, const Destination *destination) {
  Json json = {0};
  bool ok = true;
  json_begin_report(&json, audit->standings);
  json_break(&json, 2);
  json_count(&json, "prize_findings", audit->prize_count);
  json_section(&json, "findings");
  for (size_t i = 0; ok && i < audit->finding_count; i++) {
    json_break(&json, 4);
    add_finding(&json, audit, &audit->findings[i]);
    ok = destination_send_some(destination, &json.out);
  }
  json_end_section(&json);
  json_section(&json, "contests");
  for (size_t i = 0; ok && i < audit->contest_count; i++) {
    json_break(&json, 4);
    add_contest(&json, audit, i);
    ok = destination_send_some(destination, &json.out);
  }
  json_end_section(&json);
  add_basis(&json, audit);
  json_end_report(&json, &audit->standings->tally->diagnostics);
  ok = ok && destination_send(destination, &json.out);
  json_free(&json);
  return ok;
}
