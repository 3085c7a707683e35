/* What to tell someone who has given a sheet and no rules. */
#include "base/text/display.h"
#include "tally/column_roles.h"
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

static void add_shell_word(Buffer *out, Text word) {
  bool is_plain = word.size > 0;
  for (size_t i = 0; i < word.size; i++) {
    char c = ascii_lower(word.bytes[i]);
    is_plain &= (c >= 'a' && c <= 'z') || ascii_is_digit(c) || c == '.' || c == '_' || c == '/' ||
                (c == '-' && i > 0);
  }
  buffer_add_string(out, is_plain ? " " : " '");
  for (size_t from = 0, at = 0; at <= word.size; at++) {
    if (at < word.size && word.bytes[at] != '\'') continue;
    display_add(out, text_slice(word, from, at));
    if (at < word.size) buffer_add_string(out, "'\\''");
    from = at + 1;
  }
  if (!is_plain) buffer_add_byte(out, '\'');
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
static void add_command(Buffer *out, SheetHeader header, const Sheet *sheet) {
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
  buffer_add_string(out, "\nFor example:\n  podium rank");
  bool names_entry = entry > 0 || column_names_a_sender(names->folded[0]);
  if (names_entry) buffer_add_string(out, " --entry");
  if (names_entry) add_shell_word(out, names->names[entry]);
  buffer_add_string(out, " --by");
  add_shell_word(out, text_of(buffer_string(&criterion)));
  if (header.at.file[0] != '<') add_shell_word(out, text_of(header.at.file));
  if (criterion.failed) buffer_fail(out);
  buffer_free(&criterion);
}

bool tally_fail_for_criterion(SheetHeader header, const Sheet *sheet, Diagnostics *diagnostics) {
  Buffer message = {0};
  buffer_add_string(
      &message,
      "nothing says what to rank by; give --by CRITERION, or rules that have `rank by`\nIts columns are ");
  plan_print_columns(&message, header.names);
  buffer_add_byte(&message, '.');
  if (sheet && header.names->count > 0) add_command(&message, header, sheet);
  const char *text = buffer_string(&message);
  if (!message.failed) diagnostics_fail(diagnostics, PODIUM_BAD_REQUEST, header.at, "%s", text);
  buffer_free(&message);
  return false;
}
