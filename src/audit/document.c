/* An audit for people to read. Long lists are cut short here; the JSON has everything. */
#include "audit/words.h"

#include <stdlib.h>

/* How many findings of one code are listed for one contest, and how many judges. */
enum { PRIZE_FINDINGS_LISTED = 10, OTHER_FINDINGS_LISTED = 5, JUDGES_LISTED = 50, EXTREME_JUDGES_LISTED = 5 };

static void add_line(Document *document, BlockKind kind, const char *text) {
  buffer_add_string(&document->draft, text);
  document_add(document, kind);
}

static void add_headings(Document *document, const char *const *headings, size_t count) {
  document_add_table(document, count);
  for (size_t i = 0; i < count; i++) {
    buffer_add_string(&document->draft, headings[i]);
    document_add_cell(document, STYLE_PLAIN);
  }
}

static void add_figure(Document *document, Number number, PrintFormat format, int places) {
  value_print(&document->draft, number, format, places);
  document_add_cell(document, STYLE_FIGURE);
}

/* "week 3". */
static void say_contest(Buffer *out, const Audit *audit, size_t contest) {
  const Plan *plan = audit->standings->plan;
  for (size_t k = 0; k < plan->contest_key_count; k++) {
    if (k > 0) buffer_add_string(out, ", ");
    say_name(out, plan->keys[k].label);
    buffer_add_byte(out, ' ');
    say_name(out, cell_text(audit->standings->scores->entries.keys[k][contest]));
  }
}

/* ---- Findings ---- */

static void begin_item(const Audit *audit, uint32_t contest, Document *document) {
  if (audit->contest_count == 1 || contest == NO_INDEX) return;
  buffer_add_byte(&document->draft, '[');
  say_contest(&document->draft, audit, contest);
  buffer_add_string(&document->draft, "] ");
}

static void add_findings(const Audit *audit, size_t from, size_t to, size_t listed, Document *document) {
  Buffer *out = &document->draft;
  for (size_t at = from, end = from; at < to; at = end) {
    const Finding *first = &audit->findings[at];
    while (end < to && audit->findings[end].code == first->code &&
           audit->findings[end].contest == first->contest)
      end++;
    size_t said = end - at - 1 > listed ? listed : end - at;
    for (size_t i = 0; i < said + (said < end - at); i++) {
      begin_item(audit, first->contest, document);
      if (i < said) buffer_add(out, first[i].message);
      if (i == said)
        buffer_format(out, "There are %zu more like this (%s); --to json lists them all.", end - at - said,
                      finding_code_name(first->code));
      document_add(document, BLOCK_ITEM);
    }
  }
}

static bool has_unknown_effects(const Audit *audit) {
  for (size_t i = 0; i < audit->fault_count; i++)
    if (audit->findings[i].outcome.kind == OUTCOME_FAILED ||
        audit->findings[i].code == FINDING_RERUNS_SKIPPED)
      return true;
  return false;
}

void audit_describe_findings(const Audit *audit, Document *document) {
  Buffer *out = &document->draft;
  Text title = audit->standings->plan->rules->title;
  buffer_add_string(out, title.size > 0 ? "Audit: " : "Audit");
  buffer_add(out, title);
  document_add(document, BLOCK_HEADING);
  if (audit->prize_count > 0) {
    say_count(out, audit->prize_count, "fault");
    add_line(document, BLOCK_SUBHEADING, " could change a prize");
  } else {
    buffer_add_string(out, "Nothing was found that could change a prize");
    add_line(document, BLOCK_PARAGRAPH,
             has_unknown_effects(audit) ? ", but not everything could be tried." : ".");
  }
  add_findings(audit, 0, audit->prize_count, PRIZE_FINDINGS_LISTED, document);
  if (audit->fault_count > audit->prize_count) add_line(document, BLOCK_SUBHEADING, "Also worth a look");
  add_findings(audit, audit->prize_count, audit->fault_count, OTHER_FINDINGS_LISTED, document);
  if (audit->finding_count > audit->fault_count) add_line(document, BLOCK_SUBHEADING, "How close it was");
  add_findings(audit, audit->fault_count, audit->finding_count, SIZE_MAX, document);
}

/* ---- The first places ---- */

static void say_margin(Buffer *out, const Standings *standings, const Margin *margin) {
  ScoreOf ahead;
  ScoreOf behind;
  ranking_parted_scores(&standings->ranking, margin->position, &ahead, &behind);
  bool is_plain = margin->criterion == 0 && !number_is_blank(margin->size);
  if (is_plain) {
    value_print(out, margin->size, standings->formats[standings->plan->outputs[margin->criterion].node->id],
                PLACES_IN_TABLES);
    buffer_add_byte(out, ' ');
  }
  buffer_add_string(out, is_plain ? "ahead of " : "beats ");
  say_entry(out, standings, standings_entry(standings, margin->position + 1));
  if (is_plain) return;
  buffer_add_string(out, margin->criterion == 0 ? " on " : " on the tie-break ");
  criterion_print(out, standings->plan, margin->criterion);
  buffer_add_string(out, ": ");
  contrast_print(out, standings, margin->criterion, ahead, behind, PLACES_IN_TABLES);
}

static void add_leaders(const Audit *audit, const ContestAudit *contest, Document *document) {
  const Standings *standings = audit->standings;
  const Output *first = &standings->plan->outputs[0];
  Buffer *out = &document->draft;
  int places = outcome_places(&contest->result, PLACES_IN_TABLES);
  Text headings[] = {text_of("place"), standings->plan->keys[standings->plan->key_count - 1].label,
                     first->label, text_of("margin")};
  document_add_table(document, COUNT_OF(headings));
  for (size_t i = 0; i < COUNT_OF(headings); i++) {
    say_name(out, headings[i]);
    document_add_cell(document, STYLE_PLAIN);
  }
  const Margin *margin = contest->margins;
  for (size_t i = 0; i < contest->result.leader_count; i++) {
    size_t position = contest->span.start + i;
    const Leader *leader = &contest->result.leaders[i];
    if (standings_is_shared(standings, position)) buffer_add_byte(out, '=');
    add_figure(document, leader->place, FORMAT_PLAIN, 1);
    say_entry(out, standings, leader->entry);
    document_add_cell(document, STYLE_PLAIN);
    score_print(out, (ScoreOf){&standings->scores->outputs[0], leader->entry},
                standings->formats[first->node->id], places);
    document_add_cell(document, number_is_blank(leader->value) ? STYLE_NOTE : STYLE_FIGURE);
    if (margin < contest->margins + contest->margin_count && margin->position == position)
      say_margin(out, standings, margin++);
    else if (ranking_tie_end(&standings->ranking, position) > position + 1)
      buffer_add_string(out, "level with the next");
    document_add_cell(document, STYLE_NOTE);
  }
}

/* ---- Judges ---- */

static int compare_offsets(const void *left, const void *right) {
  const JudgeStats *a = *(const JudgeStats *const *)left;
  const JudgeStats *b = *(const JudgeStats *const *)right;
  int order =
      number_is_blank(a->offset) || number_is_blank(b->offset) ? 0 : number_compare(a->offset, b->offset);
  return order != 0 ? order : (a > b) - (a < b);
}

static void add_rounded(Document *document, Number number, PrintFormat format) {
  (void)number_round(&document->arena, number, value_places(number, PLACES_IN_TABLES), ROUND_HALF_AWAY,
                     &number);
  add_figure(document, number, format, PLACES_IN_TABLES);
}

static void add_judge(const ContestAudit *contest, const Marking *marking, const JudgeStats *stats,
                      Document *document) {
  say_name(&document->draft, contest->judges[stats - marking->judge_stats]);
  document_add_cell(document, STYLE_PLAIN);
  add_figure(document, number_whole((int64_t)stats->count), FORMAT_PLAIN, 0);
  add_rounded(document, stats->mean, marking->format);
  add_rounded(document, stats->spread, FORMAT_PLAIN);
  if (!number_is_blank(stats->offset) && number_sign(stats->offset) > 0)
    buffer_add_byte(&document->draft, '+');
  add_figure(document, stats->offset, FORMAT_PLAIN, PLACES_IN_FILES);
}

static void add_judges(const ContestAudit *contest, const Marking *marking, Document *document) {
  static const char *const HEADINGS[] = {"judge", "marks", "mean", "spread", "offset"};
  const JudgeStats **judge_stats = arena_array(&document->arena, contest->judge_count, sizeof(JudgeStats *));
  size_t count = 0;
  for (size_t judge = 0; judge_stats && judge < contest->judge_count; judge++)
    if (marking->judge_stats[judge].count > 0) judge_stats[count++] = &marking->judge_stats[judge];
  if (count == 0) return;
  bool is_cut = count > JUDGES_LISTED;
  if (is_cut) qsort((void *)judge_stats, count, sizeof(JudgeStats *), compare_offsets);
  buffer_add_string(&document->draft, "The judges' marks for ");
  say_name(&document->draft, marking->label);
  if (is_cut)
    buffer_format(&document->draft, " (the %d lowest and highest offsets of %zu; --to json has them all)",
                  EXTREME_JUDGES_LISTED, count);
  add_line(document, BLOCK_PARAGRAPH, ":");
  add_headings(document, HEADINGS, COUNT_OF(HEADINGS));
  for (size_t i = 0; i < count; i++)
    if (!is_cut || i < EXTREME_JUDGES_LISTED || i >= count - EXTREME_JUDGES_LISTED)
      add_judge(contest, marking, judge_stats[i], document);
}

static void add_calibrated(const Audit *audit, const ContestAudit *contest, Document *document) {
  if (contest->calibrated.kind != OUTCOME_SAME && contest->calibrated.kind != OUTCOME_CHANGED) return;
  buffer_add_string(&document->draft, contest->calibrated.kind == OUTCOME_SAME
                                          ? "After calibration no prize changes: "
                                          : "After calibration: ");
  say_leaders(&document->draft, audit, &contest->calibrated);
  add_line(document, BLOCK_PARAGRAPH, ".");
}

static void add_summary(const Audit *audit, const ContestAudit *contest, Document *document) {
  Buffer *out = &document->draft;
  size_t entries = contest->span.end - contest->span.start;
  size_t unplaced = contest->span.end - contest->span.placed_end;
  buffer_format(out, "%zu %s", entries, entries == 1 ? "entry" : "entries");
  if (unplaced > 0) buffer_format(out, " (%zu with no place)", unplaced);
  if (contest->judge_count > 0) buffer_add_string(out, ", ");
  if (contest->judge_count > 0) say_count(out, contest->judge_count, "judge");
  if (contest->most_marks > 0) {
    buffer_add_string(out, ", ");
    if (contest->fewest_marks < contest->most_marks) buffer_format(out, "%zu to ", contest->fewest_marks);
    say_count(out, contest->most_marks, mark_noun(audit));
    buffer_add_string(out, " for each entry");
  }
  buffer_add_byte(out, '.');
  if (contest->result.more > 0)
    buffer_format(out, " A tie puts %zu more in the first places than are listed.", contest->result.more);
  document_add(document, BLOCK_PARAGRAPH);
}

void audit_describe_contest(const Audit *audit, size_t contest, Document *document) {
  const ContestAudit *of = &audit->contests[contest];
  buffer_add_string(&document->draft,
                    audit->standings->plan->contest_key_count > 0 ? "The result in " : "The result");
  say_contest(&document->draft, audit, contest);
  document_add(document, BLOCK_SUBHEADING);
  add_summary(audit, of, document);
  if (of->result.leader_count > 0) add_leaders(audit, of, document);
  for (size_t i = 0; of->judge_count > 0 && i < of->marking_count; i++)
    add_judges(of, &of->markings[i], document);
  add_calibrated(audit, of, document);
}

/* ---- The basis ---- */

static bool has_judge_stats(const Audit *audit) {
  for (size_t i = 0; i < audit->contest_count; i++)
    if (audit->contests[i].judge_count > 0 && audit->contests[i].marking_count > 0) return true;
  return false;
}

void audit_describe_basis(const Audit *audit, Document *document) {
  Buffer *out = &document->draft;
  add_line(document, BLOCK_SUBHEADING, "About this audit");
  buffer_add_string(out, "It changes no result, and tries each fault by itself. ");
  add_line(document, BLOCK_ITEM,
           audit->prize_source == PRIZES_OF_RULES ? "The prizes are those that the rules name."
           : audit->prize_source == PRIZES_OF_TOP ? "The prize is taken to be a place within `top`."
                                                  : "The prizes are taken to be the first three places.");
  if (audit->judges_are_columns)
    add_line(document, BLOCK_ITEM,
             "Each column of the range that the rules aggregate is taken to be a judge.");
  if (has_judge_stats(audit)) {
    buffer_add_string(out,
                      "An offset estimates how far a judge marks above others who saw the same entries. ");
    add_line(
        document, BLOCK_ITEM,
        audit->rules_calibrate
            ? "These are the offsets that the rules took off each mark."
            : "Calibration takes it off each mark; that allows for harshness, but not for taste or bias.");
  }
  for (size_t i = 0; i < audit->omission_count; i++) {
    buffer_add(out, audit->omissions[i].message);
    document_add(document, BLOCK_ITEM);
  }
  buffer_format(out, "Made by podium %s from these, by SHA-256:", podium_version());
  document_add(document, BLOCK_PARAGRAPH);
  for (const Fingerprint *print = audit->fingerprints; print < audit->fingerprints + audit->fingerprint_count;
       print++) {
    buffer_format(out, "%s %s (%s)", print->sha256[0] ? print->sha256 : "none for", print->name, print->role);
    document_add(document, BLOCK_ITEM);
  }
}

bool audit_write_text(const Audit *audit, const Destination *destination) {
  Document document = {0};
  Buffer out = {0};
  audit_describe_findings(audit, &document);
  for (size_t contest = 0; contest < audit->contest_count; contest++)
    audit_describe_contest(audit, contest, &document);
  audit_describe_basis(audit, &document);
  if (document_ok(&document)) document_print_text(&out, &document, destination);
  bool ok = document_ok(&document) && destination_send(destination, &out);
  buffer_free(&out);
  document_free(&document);
  return ok;
}
