/* An audit as JSON. Its shape is promised for good: keys may be added, but none changed or taken away. */
#include "audit/words.h"
#include "write/json/json_text.h"

#include <inttypes.h>

typedef struct {
  const Audit *audit;
  const Standings *standings;
  Buffer out, scratch;
} Printer;

static void add(Printer *printer, const char *json) { buffer_add_string(&printer->out, json); }
static void add_text(Printer *printer, Text text) { json_add_string(&printer->out, text); }
static void add_comma(Printer *printer, size_t index) { add(printer, index > 0 ? ", " : ""); }

static void begin_item(Printer *printer, size_t index, size_t indent) {
  add(printer, index > 0 ? ",\n" : "\n");
  buffer_repeat(&printer->out, ' ', indent);
}

static void add_number(Printer *printer, const char *key, Number number, int places) {
  buffer_format(&printer->out, "\"%s\": %s", key, number_is_blank(number) ? "null" : "");
  number_print(&printer->out, number, places);
}

static void add_exact(Printer *printer, Number number) {
  add(printer, ", \"exact\": ");
  number_print_exact(&printer->scratch, number);
  json_add_taken(&printer->out, &printer->scratch);
}

/* The object of some of the plan's keys. */
static void add_keys(Printer *printer, size_t from, size_t to, size_t index) {
  add(printer, "{");
  for (size_t k = from; k < to; k++) {
    add_comma(printer, k - from);
    add_text(printer, printer->standings->plan->keys[k].label);
    add(printer, ": ");
    add_text(printer, cell_text(printer->standings->scores->entries.keys[k][index]));
  }
  add(printer, "}");
}

static void add_entry(Printer *printer, uint32_t entry) {
  add_keys(printer, printer->standings->plan->contest_key_count, printer->standings->plan->key_count, entry);
}

static void add_contest_key(Printer *printer, size_t contest) {
  add(printer, "\"contest\": ");
  add_keys(printer, 0, printer->standings->plan->contest_key_count, contest);
}

static void add_leaders(Printer *printer, const TrialOutcome *outcome) {
  int places = outcome_places(outcome, PLACES_IN_FILES);
  add(printer, "\"leaders\": [");
  for (size_t i = 0; i < outcome->leader_count; i++) {
    add(printer, i > 0 ? ", {" : "{");
    add_number(printer, "place", outcome->leaders[i].place, 1);
    add(printer, ", \"entry\": ");
    add_entry(printer, outcome->leaders[i].entry);
    add(printer, ", ");
    add_number(printer, "value", outcome->leaders[i].value, places);
    add_exact(printer, outcome->leaders[i].value);
    add(printer, "}");
  }
  buffer_format(&printer->out, "], \"more_leaders\": %zu", outcome->more);
}

static void add_outcome(Printer *printer, const TrialOutcome *outcome) {
  static const char *const RESULTS[] = {
      [OUTCOME_SAME] = "same", [OUTCOME_CHANGED] = "changed", [OUTCOME_FAILED] = "failed"};
  if (outcome->kind == OUTCOME_NOT_TRIED) {
    add(printer, "null");
    return;
  }
  buffer_format(&printer->out, "{\"result\": \"%s\", ", RESULTS[outcome->kind]);
  add_leaders(printer, outcome);
  add(printer, ", \"error\": ");
  buffer_add(&printer->scratch, outcome->failure);
  json_add_taken(&printer->out, &printer->scratch);
  add(printer, "}");
}

static void add_finding(Printer *printer, const Finding *finding) {
  buffer_format(&printer->out, "{\"code\": \"%s\", \"could_change_prize\": %s, ", finding_code(finding->kind),
                finding->could_change_prize ? "true" : "false");
  add_contest_key(printer, finding->contest);
  add(printer, ",\n     \"message\": ");
  add_text(printer, finding->message);
  add(printer, ",\n     \"entries\": [");
  for (size_t i = 0; i < finding->entry_count; i++) {
    add_comma(printer, i);
    add_entry(printer, finding->entries[i]);
  }
  add(printer, "], \"judges\": [");
  for (size_t i = 0; i < finding->judge_count; i++) {
    add_comma(printer, i);
    add_text(printer, printer->audit->contests[finding->contest].judges[finding->judges[i]]);
  }
  add(printer, "], \"lines\": [");
  for (size_t i = 0; i < finding->line_count; i++) {
    add(printer, i > 0 ? ", {\"file\": " : "{\"file\": ");
    add_text(printer, text_of(context_input(&printer->standings->tally->context, finding->lines[i])->name));
    buffer_format(&printer->out, ", \"line\": %" PRIu64 "}", line_number(finding->lines[i]));
  }
  add(printer, "],\n     \"rerun\": ");
  add_outcome(printer, &finding->outcome);
  add(printer, "}");
}

static void add_margin(Printer *printer, const Margin *margin) {
  add(printer, "{\"ahead\": ");
  add_entry(printer, standings_entry(printer->standings, margin->position));
  add(printer, ", \"behind\": ");
  add_entry(printer, standings_entry(printer->standings, margin->position + 1));
  add(printer, ", \"decided_by\": ");
  criterion_print(&printer->scratch, printer->standings->plan, margin->criterion);
  json_add_taken(&printer->out, &printer->scratch);
  add(printer, ", ");
  add_number(printer, "margin", margin->size, PLACES_IN_FILES);
  add_exact(printer, margin->size);
  add(printer, "}");
}

static void add_marking(Printer *printer, const ContestAudit *contest, const Marking *marking) {
  add(printer, "{\"label\": ");
  add_text(printer, marking->label);
  add(printer, ", \"judges\": [");
  for (size_t judge = 0; judge < contest->judge_count; judge++) {
    const Habit *habit = &marking->judge_stats[judge];
    begin_item(printer, judge, 9);
    add(printer, "{\"judge\": ");
    add_text(printer, contest->judges[judge]);
    buffer_format(&printer->out, ", \"count\": %zu, ", habit->count);
    add_number(printer, "mean", habit->mean, PLACES_IN_FILES);
    add(printer, ", ");
    add_number(printer, "spread", habit->spread, PLACES_IN_FILES);
    add(printer, ", ");
    add_number(printer, "offset", habit->offset, PLACES_IN_FILES);
    add(printer, "}");
  }
  add(printer, "]}");
}

static void add_contest(Printer *printer, size_t number) {
  const ContestAudit *contest = &printer->audit->contests[number];
  add(printer, "{");
  add_contest_key(printer, number);
  buffer_format(
      &printer->out,
      ", \"entry_count\": %zu, \"judge_count\": %zu, \"fewest_marks\": %zu, \"most_marks\": %zu,\n     ",
      contest->span.end - contest->span.start, contest->judge_count, contest->fewest_marks,
      contest->most_marks);
  add_leaders(printer, &contest->result);
  add(printer, ",\n     \"margins\": [");
  for (size_t i = 0; i < contest->margin_count; i++) {
    begin_item(printer, i, 7);
    add_margin(printer, &contest->margins[i]);
  }
  add(printer, "],\n     \"marks\": [");
  for (size_t i = 0; i < contest->marking_count; i++) {
    begin_item(printer, i, 7);
    add_marking(printer, contest, &contest->markings[i]);
  }
  add(printer, "],\n     \"by_mean\": ");
  add_outcome(printer, &contest->by_mean);
  add(printer, ",\n     \"calibrated\": ");
  add_outcome(printer, &contest->calibrated);
  add(printer, "}");
}

static void add_basis(Printer *printer) {
  const Audit *audit = printer->audit;
  add(printer, "\n  ],\n  \"left_out\": [");
  for (size_t i = 0; i < audit->omission_count; i++) {
    begin_item(printer, i, 4);
    buffer_format(&printer->out, "{\"code\": \"%s\", \"message\": ", audit->omissions[i].code);
    add_text(printer, audit->omissions[i].message);
    add(printer, "}");
  }
  add(printer, "\n  ],\n  \"fingerprints\": [");
  for (size_t i = 0; i < audit->fingerprint_count; i++) {
    begin_item(printer, i, 4);
    buffer_format(&printer->out, "{\"role\": \"%s\", \"name\": ", audit->fingerprints[i].role);
    add_text(printer, text_of(audit->fingerprints[i].name));
    add(printer, ", \"sha256\": ");
    buffer_add_string(&printer->scratch, audit->fingerprints[i].sha256);
    json_add_taken(&printer->out, &printer->scratch);
    add(printer, "}");
  }
  buffer_format(&printer->out, "\n  ],\n  \"version\": \"%s\",\n  \"warnings\": ", podium_version());
  json_add_warnings(&printer->out, &printer->standings->tally->diagnostics);
  add(printer, "\n}\n");
}

bool audit_write_json(const Audit *audit, const Destination *destination) {
  Printer printer = {.audit = audit, .standings = audit->standings};
  bool ok = true;
  add(&printer, "{\n  \"title\": ");
  buffer_add(&printer.scratch, audit->standings->plan->rules->title);
  json_add_taken(&printer.out, &printer.scratch);
  buffer_format(&printer.out, ",\n  \"prize_findings\": %zu,\n  \"findings\": [", audit->prize_count);
  for (size_t i = 0; ok && i < audit->finding_count; i++) {
    begin_item(&printer, i, 4);
    add_finding(&printer, &audit->findings[i]);
    ok = destination_send_some(destination, &printer.out);
  }
  add(&printer, "\n  ],\n  \"contests\": [");
  for (size_t i = 0; ok && i < audit->contest_count; i++) {
    begin_item(&printer, i, 4);
    add_contest(&printer, i);
    ok = destination_send_some(destination, &printer.out);
  }
  add_basis(&printer);
  ok = ok && destination_send(destination, &printer.out);
  buffer_free(&printer.out);
  buffer_free(&printer.scratch);
  return ok;
}
