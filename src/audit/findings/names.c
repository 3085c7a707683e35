/* Entries, judges and contests whose names are nearly the same. Nothing is ever merged but in a trial. */
#include "audit/auditor.h"
#include "audit/findings/likeness.h"
#include "audit/words.h"

static Text take_name(Auditor *auditor) {
  Cell name = cell_new(&auditor->scratch, buffer_text(&auditor->draft), CELL_PLAIN);
  auditor->draft.size = 0;
  return cell_text(name);
}

static void say_pair(Auditor *auditor, const char *what, const Text *names, NamePair pair,
                     const Line *lines) {
  Buffer *out = &auditor->draft;
  buffer_format(out, "The %s ", what);
  for (size_t i = 0; i < 2; i++) {
    buffer_add_string(out, i == 0 ? "\"" : " and \"");
    say_name(out, names[i == 0 ? pair.first : pair.second]);
    buffer_add_string(out, "\" (");
    say_lines(out, auditor->frame->context, &lines[i], 1);
    buffer_add_byte(out, ')');
  }
  buffer_add_string(out, " have nearly the same name.");
}

/* An entry that a slip has split in two is short of rows on one side or both. */
static bool may_be_split(const Auditor *auditor, const uint32_t *counts, NamePair pair, Usual usual,
                         bool all_have_one) {
  if (auditor->plan->rules->entry_per_row || auditor->plan->entry_is_block || all_have_one) return false;
  return !usual.prevails || usual.count == 1 || counts[pair.first] < usual.count ||
         counts[pair.second] < usual.count;
}

bool find_similar_entries(Auditor *auditor, ContestAudit *contest) {
  /* A roster has vouched for every name. */
  if (auditor->plan->roster_match || auditor_allows(auditor, DOUBT_SIMILAR_KEYS)) return true;
  const Entries *entries = &auditor->standings->scores->entries;
  const uint32_t *order = auditor->standings->ranking.ordering.order + contest->span.start;
  size_t count = contest->span.end - contest->span.start;
  Text *names = arena_array(&auditor->scratch, count, sizeof *names);
  uint32_t *counts = arena_array(&auditor->scratch, count, sizeof *counts);
  if (!names || !counts) return false;
  bool all_have_one = true;
  for (size_t seat = 0; seat < count; seat++) {
    entries_print_name(auditor->plan, entries, order[seat], &auditor->draft);
    names[seat] = take_name(auditor);
    counts[seat] = (uint32_t)lists_size(auditor->entry_rows, order[seat]);
    all_have_one &= counts[seat] <= 1;
  }
  NamePair *pairs = NULL;
  size_t pair_count = 0;
  Usual usual = usual_count(&auditor->scratch, counts, count);
  if (!likeness_find(&auditor->scratch, names, count, &pairs, &pair_count)) return false;
  for (const NamePair *pair = pairs; pair_count-- > 0; pair++) {
    uint32_t both[] = {order[pair->first], order[pair->second]};
    Line lines[] = {entries->lines[both[0]], entries->lines[both[1]]};
    say_pair(auditor, "entries", names, *pair, lines);
    PendingFinding *pending = auditor_suspect(auditor, contest,
                                              (Finding){FINDING_SIMILAR_ENTRIES, .entries = both,
                                                        .entry_count = 2, .lines = lines, .line_count = 2});
    if (!pending) return false;
    if (!may_be_split(auditor, counts, *pair, usual, all_have_one)) continue;
    buffer_add_string(&auditor->draft, "If they are one entry");
    if (!auditor_try(auditor, pending, (Trial){.merged = both})) return false;
  }
  return true;
}

bool find_similar_judges(Auditor *auditor, ContestAudit *contest) {
  if (!auditor->judge_of_row || auditor_allows(auditor, DOUBT_SIMILAR_KEYS)) return true;
  const uint32_t *rows = auditor->judge_rows[auditor_contest_number(auditor, contest)];
  NamePair *pairs = NULL;
  size_t count = 0;
  if (!likeness_find(&auditor->scratch, contest->judges, contest->judge_count, &pairs, &count)) return false;
  for (size_t i = 0; i < count; i++) {
    uint32_t both[] = {pairs[i].first, pairs[i].second};
    Line lines[] = {auditor->frame->rows.lines[rows[both[0]]], auditor->frame->rows.lines[rows[both[1]]]};
    say_pair(auditor, "judges", contest->judges, pairs[i], lines);
    if (!auditor_suspect(auditor, contest,
                         (Finding){FINDING_SIMILAR_JUDGES, .judges = both, .judge_count = 2, .lines = lines,
                                   .line_count = 2}))
      return false;
  }
  return true;
}

/* A slip in a contest's name makes a contest of a row or two, and gives it a winner. */
static bool is_stray(const Auditor *auditor, NamePair pair) {
  enum { TIMES_SMALLER = 3 };
  size_t first = lists_size(auditor->contest_rows, pair.first);
  size_t second = lists_size(auditor->contest_rows, pair.second);
  return TIMES_SMALLER * size_min(first, second) <= size_max(first, second);
}

bool find_similar_contests(Auditor *auditor) {
  if (auditor_allows(auditor, DOUBT_SIMILAR_KEYS)) return true;
  size_t count = auditor->audit->contest_count;
  Text *names = arena_array(&auditor->scratch, count, sizeof *names);
  for (size_t contest = 0; names && contest < count; contest++) {
    if (lists_size(auditor->contest_rows, contest) > 0)
      entries_print_contest(auditor->plan, &auditor->standings->scores->entries, contest, &auditor->draft);
    names[contest] = take_name(auditor);
  }
  NamePair *pairs = NULL;
  if (!names || !likeness_find(&auditor->scratch, names, count, &pairs, &count)) return false;
  for (size_t i = 0; i < count; i++) {
    if (!is_stray(auditor, pairs[i])) continue;
    Line lines[] = {auditor->frame->rows.lines[*lists_items(auditor->contest_rows, pairs[i].first)],
                    auditor->frame->rows.lines[*lists_items(auditor->contest_rows, pairs[i].second)]};
    say_pair(auditor, "contests", names, pairs[i], lines);
    buffer_add_string(&auditor->draft, " Each has its own winner.");
    Finding finding = {FINDING_SIMILAR_CONTESTS, true, .lines = lines, .line_count = 2};
    if (!auditor_suspect(auditor, &auditor->audit->contests[pairs[i].second], finding)) return false;
  }
  return true;
}
