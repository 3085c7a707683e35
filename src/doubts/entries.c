/* Doubts about what the entries are, and which rows belong to each. */
#include "base/text/case_fold.h"
#include "doubts/checks.h"
#include "rules/column_roles.h"
#include "tally/keys/lookups.h"

enum { NAMES_SAMPLED = 20 };

static const Node *default_entry(const Plan *plan) { return plan->keys[plan->key_count - 1].node; }

static const Input *first_input(const Inquiry *inquiry) {
  return inquiry->context->inputs[inquiry->plan->sheet_count - 1];
}

static Location header_location(const Inquiry *inquiry) { return input_location(first_input(inquiry), 0, 0); }

static Location entry_location(const Inquiry *inquiry, size_t entry) {
  const Line *lines = inquiry->entries->lines;
  return lines ? context_location(inquiry->context, lines[entry]) : header_location(inquiry);
}

/* Whether the names of the first entries are all dates, and with `needs_time` have a time of day too. */
static bool names_are_dates(Inquiry *inquiry, bool needs_time) {
  const Cell *names = inquiry->entries->keys[inquiry->plan->key_count - 1];
  size_t count = size_min(inquiry->standings->row_count, NAMES_SAMPLED);
  for (size_t row = 0; row < count; row++) {
    Text name =
        cell_text(names[standings_entry(inquiry->standings, standings_position(inquiry->standings, row))]);
    Number ignored;
    DateVerdict verdict = date_read(&inquiry->arena, name, DATE_ANY_CLEAR, &ignored);
    if ((verdict != DATE_OK && verdict != DATE_NEEDS_ORDER) ||
        (needs_time && !memchr(name.bytes, ':', name.size)))
      return false;
  }
  return count > 0;
}

static bool may_name_entries(Text folded_name) {
  return column_names_an_entry(folded_name) && !column_names_a_sender(folded_name);
}

static bool is_called_name(Text folded_name) {
  static const char *const NAMES[] = {"name", "nom", "nombre", "nome", "naam"};
  return text_is_among(folded_name, NAMES, COUNT_OF(NAMES));
}

/* The first column that is no sender's, and that the rules do not use as a number. */
static Text first_free_column(const Inquiry *inquiry) {
  const PlanSheet *sheet = &inquiry->plan->sheets[0];
  for (size_t position = 0; position < sheet->header->count; position++) {
    bool is_free = !name_is_no_heading(sheet->header->names[position]) &&
                   !column_names_a_sender(sheet->header->folded[position]);
    for (size_t c = 0; is_free && c < sheet->column_count; c++)
      is_free = sheet->columns[c].position != position ||
                !(sheet->columns[c].is_key || sheet->columns[c].is_numeric);
    if (is_free) return sheet->header->names[position];
  }
  return (Text){0};
}

static bool is_first_name(Text folded_name) {
  static const char *const NAMES[] = {"first name", "firstname", "first", "forename", "vorname", "prénom"};
  return text_is_among(folded_name, NAMES, COUNT_OF(NAMES));
}

static bool is_last_name(Text folded_name) {
  static const char *const NAMES[] = {"last name", "lastname", "last", "surname", "nachname", "nom"};
  return text_is_among(folded_name, NAMES, COUNT_OF(NAMES));
}

static bool winner_is_an_address(const Inquiry *inquiry) {
  if (inquiry->standings->row_count == 0) return false;
  Cell name =
      inquiry->entries->keys[inquiry->plan->key_count - 1]
                            [standings_entry(inquiry->standings, standings_position(inquiry->standings, 0))];
  const char *at = name.size > 1 ? memchr(name.bytes + 1, '@', name.size - 1) : NULL;
  return at && memchr(at, '.', (size_t)(name.bytes + name.size - at)) && !memchr(name.bytes, ' ', name.size);
}

/* What is amiss with the first column, where another is named like an entry. */
static const char *why_unlikely(Inquiry *inquiry, const PlanColumn *column, Text heading, bool merges_rows) {
  if (names_are_dates(inquiry, false)) return "holds dates";
  if (column->is_numeric) return "is also used as a number";
  if (winner_is_an_address(inquiry)) return "holds e-mail addresses";
  return merges_rows && (column_names_a_place(heading) || column_names_a_round(heading))
             ? "is shared by several rows"
             : NULL;
}

void check_default_entry(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  if (!plan->entry_is_default) return;
  const PlanColumn *column = node_column(plan, default_entry(plan));
  Text heading = plan->sheets[0].header->folded[column->position];
  bool merges_rows = !plan->rules->entry_per_row && inquiry->tally->rows_read > inquiry->entries->count;
  Text likely = inquiry_find_heading(inquiry, may_name_entries);
  if (likely.size == 0) likely = inquiry_find_heading(inquiry, is_called_name);
  const char *cause = names_are_dates(inquiry, true)   ? "holds timestamps"
                      : column_names_a_sender(heading) ? "seems to say who sent each row"
                      : likely.size > 0                ? why_unlikely(inquiry, column, heading, merges_rows)
                                                       : NULL;
  Facts facts = {.name = likely.size > 0 ? likely : first_free_column(inquiry), .column = column->name};
  Text surname = inquiry_find_heading(inquiry, is_last_name);
  if (!cause && merges_rows && is_first_name(heading) && surname.size > 0) {
    cause = "may be shared by several people";
    plan_print_whole_name(&inquiry->text, column->name);
    buffer_add_string(&inquiry->text, ", ");
    plan_print_whole_name(&inquiry->text, surname);
    facts = (Facts){.rule = inquiry_take(inquiry), .column = column->name};
  }
  if (cause)
    inquiry_stop(inquiry, header_location(inquiry), facts,
                 "the rules do not say what is ranked, and the first column, %s, %s",
                 quoted(column->name).text, cause);
}

void check_entry_is_score(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  const PlanColumn *column = plan->entry_is_default ? node_column(plan, default_entry(plan)) : NULL;
  if (column && column->is_numeric)
    inquiry_warn(inquiry, header_location(inquiry), NULL, (Facts){.column = first_free_column(inquiry)},
                 "the entries are taken from the first column, %s, which is also used as a number",
                 quoted(column->name).text);
}

/* ---- Summary rows ---- */

/* Whether the row came through `where`, kept its name and belongs to an entry that is not excluded. */
static bool suspect_counts(Inquiry *inquiry, const SuspectRow *suspect) {
  const Look *look = inquiry_counted(inquiry);
  if (!look) return true;
  const Rows *rows = &look->frame.rows;
  const PlanSheet *sheet = &inquiry->plan->sheets[0];
  for (size_t row = 0; row < rows->count; row++) {
    if (rows->lines[row] != suspect->line || inquiry_is_excluded(inquiry, plan_rows(inquiry->plan), row))
      continue;
    if (suspect->is_beside_entry) return true;
    for (size_t c = 0; c < sheet->row_width; c++)
      if (sheet->columns[c].names_entry &&
          case_fold_same(&inquiry->scratch, cell_text(rows->columns[c][row]), suspect->label))
        return true;
  }
  return false;
}

static void stop_for_suspect(Inquiry *inquiry, const SuspectRow *suspect) {
  Facts facts = {.cell = suspect->label,
                 .column = suspect->column,
                 .name = suspect->label.size == 0 ? suspect->column : (Text){0},
                 .value = text_of(suspect->is_last ? "keep-last-row" : "")};
  inquiry_stop(inquiry, context_location(inquiry->context, suspect->line), facts,
               "%s could be an entry or a summary: %s",
               suspect->label.size > 0 ? quoted(suspect->label).text : "this row",
               suspect->kind == SUSPECT_BY_NUMBERS
                   ? "it is the last row, and its numbers are the sums of those above"
                   : "it is named like one, but its numbers do not show that it sums up the other rows");
}

/* In a sheet that was too large to be looked over, a total would still come first. */
static void check_winners_names(Inquiry *inquiry) {
  const Entries *entries = inquiry->entries;
  const Plan *plan = inquiry->plan;
  for (size_t contest = 0; plan->key_count == plan->contest_key_count + 1 && contest < entries->contest_count;
       contest++) {
    ContestSpan span = inquiry->standings->ranking.contests[contest];
    if (span.placed_end == span.start) continue;
    uint32_t winner = standings_entry(inquiry->standings, span.start);
    Text name = cell_text(entries->keys[plan->contest_key_count][winner]);
    if (name_is_a_summarys(name, &inquiry->scratch) && !inquiry->context->keeps_last_row)
      inquiry_stop(
          inquiry, entry_location(inquiry, winner),
          (Facts){.cell = name, .column = plan->keys[plan->contest_key_count].label},
          "%s comes first, and could be an entry or a summary: the sheet is too large to tell by its numbers",
          quoted(name).text);
  }
}

/* A frame's rows are not looked over, but one that was added below them comes last. pandas calls it All.
 * Where each row is an entry, only the winner is sure to have been kept. */
static void check_name_in_frame(Inquiry *inquiry, ContestSpan span) {
  const Entries *entries = inquiry->entries;
  const Plan *plan = inquiry->plan;
  if (span.placed_end == span.start) return;
  uint32_t suspect = standings_entry(inquiry->standings, span.start);
  for (size_t at = span.start; entries->lines && plan->mode != MODE_EACH_ROW && at < span.placed_end; at++) {
    uint32_t entry = standings_entry(inquiry->standings, at);
    if (entries->lines[entry] > entries->lines[suspect]) suspect = entry;
  }
  Text name = cell_text(entries->keys[plan->contest_key_count][suspect]);
  if ((text_equal(name, text_of("All")) || name_is_a_summarys(name, &inquiry->scratch)) &&
      !roster_lists_name(inquiry->context, name, &inquiry->scratch))
    inquiry_stop(inquiry, entry_location(inquiry, suspect),
                 (Facts){.cell = name, .column = plan->keys[plan->contest_key_count].label},
                 "%s could be an entry, or a summary of the other rows", quoted(name).text);
}

void check_totals_rows(Inquiry *inquiry) {
  const SummaryRows *summaries = &inquiry->tally->summary_rows;
  const SuspectRow *suspects = summaries->suspects.items;
  for (size_t i = 0, stops = 0; i < summaries->suspects.count && stops < ERRORS_LISTED; i++) {
    if (!suspect_counts(inquiry, &suspects[i])) continue;
    stop_for_suspect(inquiry, &suspects[i]);
    stops++;
  }
  if (summaries->has_unseen) check_winners_names(inquiry);
  if ((first_input(inquiry)->is_arrow || inquiry->tally->options.is_frame) &&
      !inquiry->context->keeps_last_row)
    for (size_t contest = 0; contest < inquiry->entries->contest_count; contest++)
      check_name_in_frame(inquiry, inquiry->standings->ranking.contests[contest]);
  const Occurrences *left_out = &inquiry->log->occurrences[OCCURRENCE_TOTALS_ROW];
  if (left_out->count > 0)
    inquiry_warn(inquiry, context_location(inquiry->context, left_out->lines[0]), left_out, (Facts){0},
                 "%s, and left out: %s; to rank every row, write `allow totals-row`",
                 left_out->count == 1 ? "a row is taken for a summary" : "some rows are taken for summaries",
                 words_of_occurrences(inquiry, left_out));
}

/* ---- The rows of each entry ---- */

void check_nameless_rows(Inquiry *inquiry) {
  const Occurrences *nameless = &inquiry->log->occurrences[OCCURRENCE_NAMELESS];
  if (nameless->count > 0)
    inquiry_warn(inquiry, context_location(inquiry->context, nameless->lines[0]), nameless, (Facts){0},
                 "no entry is named on %s; such rows are left out", words_of_occurrences(inquiry, nameless));
}

static void log_entry(Inquiry *inquiry, Occurrences *occurrences, size_t entry) {
  Line line = inquiry->entries->lines[entry];
  if (!occurrences_admit(occurrences, line)) return;
  entries_print_name(inquiry->plan, inquiry->entries, entry, &inquiry->text);
  log_occurrence(inquiry->log, occurrences, line, inquiry_take(inquiry));
}

void check_entries_without_rows(Inquiry *inquiry) {
  Occurrences absent = {0};
  for (size_t entry = 0; inquiry->plan->roster_match && entry < inquiry->entries->count; entry++)
    if (inquiry->entries->rows[entry] >= ROSTER_ROWS) log_entry(inquiry, &absent, entry);
  if (absent.count > 0)
    inquiry_warn(inquiry, context_location(inquiry->context, absent.lines[0]), &absent, (Facts){0},
                 "there are no marks for %s; an entry with none is still ranked",
                 words_of_occurrences(inquiry, &absent));
}

static bool has_several_rows(const Inquiry *inquiry, size_t entry) {
  const Numbers *counts = &inquiry->tally->scores.outputs[inquiry->plan->row_count].vector.numbers;
  return number_compare(numbers_get(counts, entry), number_whole(1)) > 0;
}

void check_several_rows(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  Occurrences several = {0};
  for (size_t entry = 0; plan->expects_one_row && entry < inquiry->entries->count; entry++)
    if (has_several_rows(inquiry, entry) &&
        ranking_standing(&inquiry->standings->ranking, entry) != UNPLACED_EXCLUDED)
      log_entry(inquiry, &several, entry);
  if (several.count == 0) return;
  for (size_t k = plan->contest_key_count; k < plan->key_count && !plan->keys[k].definition; k++) {
    if (k > plan->contest_key_count) buffer_add_string(&inquiry->text, ", ");
    plan_print_key(plan, k, &inquiry->text);
  }
  Facts facts = {.rule = inquiry_take(inquiry),
                 .name = inquiry_find_heading(inquiry, column_names_a_judge),
                 .column = inquiry_find_heading(inquiry, column_names_a_round)};
  inquiry_stop(inquiry, context_location(inquiry->context, several.lines[0]), facts,
               "there is more than one row for %s; they could be meant to count together, or be a namesake "
               "or a row pasted twice",
               words_of_occurrences(inquiry, &several));
}

void check_own_summary(Inquiry *inquiry) {
  const Node *summary = inquiry->plan->self_compared;
  if (!summary || inquiry->entries->count < 2) return;
  for (size_t entry = 0; entry < inquiry->entries->count; entry++)
    if (has_several_rows(inquiry, entry)) return;
  Text call = span_words(&inquiry->arena, summary->span);
  Text changed = words_format(inquiry, "overall(%.*s)", (int)call.size, call.bytes);
  rules_print_changed(inquiry->plan->rules, summary->span, changed, &inquiry->arena, &inquiry->text);
  Facts facts = {.rule = inquiry_take(inquiry)};
  inquiry_stop(
      inquiry, span_location(summary->span), facts,
      "each entry has one row, so %s is just the entry's own value; to compare with all the entries, "
      "change the statement to use overall",
      excerpt(span_text(summary->span)).text);
}
