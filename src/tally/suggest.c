/* What to tell someone who has given a sheet and no rules. */
#include "rules/column_roles.h"
#include "tally/tally.h"

/* Columns that are seldom entries or scores. */
static const char *const LABELS[] = {"id",
                                     "no",
                                     "number",
                                     "bib",
                                     "round",
                                     "week",
                                     "year",
                                     "season",
                                     "day",
                                     "date",
                                     "race",
                                     "heat",
                                     "age",
                                     "place",
                                     "rank",
                                     "status",
                                     "progress",
                                     "finished",
                                     "comment",
                                     "comments",
                                     "notes",
                                     "feedback",
                                     "duration (in seconds)",
                                     "first name",
                                     "last name",
                                     "custom data 1",
                                     "last modified time",
                                     "ipaddress",
                                     "responseset",
                                     "recipientlastname",
                                     "recipientfirstname",
                                     "recipientemail",
                                     "externalreference",
                                     "locationlatitude",
                                     "locationlongitude",
                                     "distributionchannel",
                                     "userlanguage"};

static bool is_label(Text folded) {
  if (text_is_among(folded, LABELS, COUNT_OF(LABELS))) return true;
  return folded.size > 3 && text_is_word(text_slice(folded, folded.size - 3, folded.size), " id");
}

static bool is_usable(const Names *names, size_t at) {
  return names->names[at].size > 0 && names_find(names, names, at).verdict == NAME_FOUND;
}

static bool begins_with_sender(const Names *names) {
  for (size_t at = 0; at < names->count; at++) {
    if (column_names_a_sender(names->folded[at])) return true;
    if (!is_label(names->folded[at])) break;
  }
  return false;
}

/* These two say how likely a column is in that part. At 0 it cannot have it. */
static int rate_as_entry(const Names *names, size_t at, const Sheet *sheet, bool is_form) {
  Text name = names->folded[at];
  if (!is_usable(names, at)) return 0;
  if (column_names_a_sender(name)) return 1;
  bool is_text = !sheet_column_is_numeric(sheet, at);
  if (is_form && column_names_an_entry(name) && !column_names_a_score(name)) return is_text ? 6 : 3;
  if (!is_text || is_label(name)) return 2;
  return is_form && (text_is_word(name, "name") || text_is_word(name, "username")) ? 4 : 5;
}

static int rate_as_score(const Names *names, size_t at, const Sheet *sheet) {
  Text name = names->folded[at];
  if (!is_usable(names, at) || !sheet_column_is_numeric(sheet, at) || column_names_a_sender(name) ||
      is_label(name))
    return 0;
  return column_names_a_score(name) ? 2 : 1;
}

/* The entry is the first of the likeliest columns, and the score the last. */
static bool add_proposal(Diagnostic *failure, SheetHeader header, const Sheet *sheet) {
  const Names *names = header.names;
  bool is_form = begins_with_sender(names);
  size_t entry = 0;
  int best = 0;
  for (size_t at = 0; at < names->count; at++) {
    int rating = rate_as_entry(names, at, sheet, is_form);
    if (rating <= best) continue;
    best = rating;
    entry = at;
  }
  size_t score = names->count;
  best = 1;
  for (size_t at = 0; at < names->count; at++) {
    int rating = at == entry ? 0 : rate_as_score(names, at, sheet);
    if (rating < best) continue;
    best = rating;
    score = at;
  }

  Buffer criterion = {0};
  buffer_add_string(&criterion, score == names->count ? "count(" : "sum(");
  if (score < names->count) plan_print_whole_name(&criterion, names->names[score]);
  buffer_add_byte(&criterion, ')');
  if (entry > 0 || column_names_a_sender(names->folded[0]))
    diagnostic_add_fact(failure, "entry", names->names[entry]);
  diagnostic_add_fact(failure, "criterion", buffer_text(&criterion));
  diagnostic_add_fact(failure, "file", text_of(header.at.file));
  bool ok = !criterion.failed;
  buffer_free(&criterion);
  return ok;
}

bool tally_fail_for_criterion(SheetHeader header, const Sheet *sheet, Diagnostics *diagnostics) {
  Buffer columns = {0};
  plan_print_columns(&columns, header.names);
  Diagnostic failure =
      diagnostic_new("no-criterion", header.at,
                     "nothing says what to rank by; give rules that have `rank by`\nIts columns are %s.",
                     buffer_string(&columns));
  diagnostics->out_of_memory |=
      columns.failed || (sheet && header.names->count > 0 && !add_proposal(&failure, header, sheet));
  diagnostics_add_failure(diagnostics, PODIUM_BAD_REQUEST, failure);
  buffer_free(&columns);
  return false;
}
