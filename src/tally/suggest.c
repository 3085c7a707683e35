/* What to tell someone who has given a sheet and no rules. */
#include "base/display.h"
#include "tally/tally.h"

/* Columns of numbers that are seldom scores. */
static const char *const LABELS[] = {"id",     "no",  "number", "bib",  "round", "week", "year",
                                     "season", "day", "race",   "heat", "judge", "age",  "timestamp"};

static bool is_label(Text folded) {
  for (size_t i = 0; i < COUNT_OF(LABELS); i++)
    if (text_is_word(folded, LABELS[i])) return true;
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

static void add_command(Buffer *out, Header header, const Sheet *sheet) {
  const Names *names = header.names;
  size_t entry = 0;
  while (entry < names->count && (sheet_column_is_numeric(sheet, entry) || is_label(names->folded[entry]) ||
                                  !is_usable(names, entry)))
    entry++;
  if (entry == names->count) entry = 0;
  size_t score = names->count;
  for (size_t at = names->count; at-- > 0 && (score == names->count || is_label(names->folded[score]));)
    if (at != entry && sheet_column_is_numeric(sheet, at) &&
        (score == names->count || !is_label(names->folded[at])) && is_usable(names, at))
      score = at;

  Buffer criterion = {0};
  buffer_add_string(&criterion, score == names->count ? "count(" : "sum(");
  if (score < names->count) plan_print_whole_name(&criterion, names->names[score]);
  buffer_add_byte(&criterion, ')');
  buffer_add_string(out, "\nFor example:\n  podium rank");
  if (entry > 0) buffer_add_string(out, " --entry");
  if (entry > 0) add_shell_word(out, names->names[entry]);
  buffer_add_string(out, " --by");
  add_shell_word(out, text_of(buffer_string(&criterion)));
  if (header.at.file[0] != '<') add_shell_word(out, text_of(header.at.file));
  if (criterion.failed) buffer_fail(out);
  buffer_free(&criterion);
}

bool tally_fail_for_criterion(Header header, const Sheet *sheet, Diagnostics *diagnostics) {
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
