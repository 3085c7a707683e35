/* Entries with different numbers of marks, and how they would stand by the mean. */
#include "audit/auditor.h"
#include "audit/words.h"
#include "rules/column_roles.h"
#include "rules/plan/judge_columns.h"

static bool names_rounds(Text folded) {
  return heading_names_occasion(folded) || heading_names_parts(folded) || heading_numbers_a_part(folded);
}

/* Whether the marks are the results of rounds or matches, of which an entry may well miss some. Where no
 * heading says what they are, they are taken for a panel's if most entries have the same number. */
static bool are_rounds(Auditor *auditor, const ContestAudit *contest, const uint32_t *counts) {
  const Plan *plan = auditor->plan;
  if (contest->judge_count > 0 || plan->entry_is_block) return false;
  if (plan->has_sides) return true;
  const SideNotes *notes = &auditor->standings->tally->side_notes;
  bool has_rounds = false;
  for (size_t c = 0; c < notes->column_count; c++) {
    if (column_names_a_judge(notes->columns[c].folded)) return false;
    has_rounds |= names_rounds(notes->columns[c].folded);
  }
  for (size_t c = 0; c < plan->sheets[0].column_count; c++)
    has_rounds |= !plan->sheets[0].columns[c].is_key && names_rounds(plan->sheets[0].columns[c].folded);
  return has_rounds ||
         !usual_count(&auditor->scratch, counts, contest->span.placed_end - contest->span.start).prevails;
}

/* Lists, the best first, those that have not the usual number, or else those that have the fewest. */
static size_t say_unusual(Auditor *auditor, const ContestAudit *contest, const uint32_t *counts,
                          size_t fewest, uint32_t *entries) {
  Buffer *out = &auditor->draft;
  size_t placed = contest->span.placed_end - contest->span.start;
  Usual usual = usual_count(&auditor->scratch, counts, placed);
  size_t count = 0;
  for (size_t seat = 0; seat < placed; seat++)
    if (usual.prevails ? counts[seat] != usual.count : counts[seat] == fewest)
      entries[count++] = auditor_entry_at(auditor, contest, seat);
  if (usual.prevails) buffer_format(out, " Most have %zu, but", usual.count);
  buffer_add_byte(out, ' ');
  for (size_t i = 0; i < size_min(count, NAMES_SAID); i++) {
    say_joiner(out, i, count);
    say_entry(out, auditor->standings, entries[i]);
    if (usual.prevails) buffer_format(out, " has %u", counts[auditor_seat(auditor, contest, entries[i])]);
  }
  say_rest(out, count);
  if (!usual.prevails) buffer_format(out, " %s only %zu", count == 1 ? "has" : "have", fewest);
  buffer_add_string(out, usual.prevails && count > NAMES_SAID ? " differ too." : ".");
  return count;
}

bool find_unequal_marks(Auditor *auditor, ContestAudit *contest) {
  size_t placed = contest->span.placed_end - contest->span.start;
  if (contest->marking_count == 0 || placed == 0) return true;
  uint32_t *counts = arena_zeroed(&auditor->scratch, contest->span.end - contest->span.start, sizeof *counts);
  uint32_t *entries = arena_array(&auditor->scratch, placed, sizeof *entries);
  if (!counts || !entries) return false;
  /* The first marking in which they differ is the one to report. */
  const Marking *marking = contest->markings;
  size_t fewest = 0;
  size_t most = 0;
  for (size_t i = 0; i < contest->marking_count && fewest == most; i++) {
    marking = &contest->markings[i];
    memset(counts, 0, placed * sizeof *counts);
    for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++)
      counts[auditor_seat(auditor, contest, mark->entry)] += !number_is_blank(mark->value);
    fewest = most = counts[0];
    for (size_t seat = 1; seat < placed; seat++) {
      fewest = size_min(fewest, counts[seat]);
      most = size_max(most, counts[seat]);
    }
    if (i == 0) contest->fewest_marks = fewest;
    if (i == 0) contest->most_marks = most;
  }
  if (fewest == most || contest->has_votes || auditor_allows(auditor, DOUBT_UNEQUAL_COUNTS) ||
      are_rounds(auditor, contest, counts))
    return true;

  Buffer *out = &auditor->draft;
  buffer_format(out, "The entries have from %zu to %zu %ss", fewest, most, mark_noun(auditor->audit));
  if (contest->marking_count > 1) buffer_add_string(out, " for ");
  if (contest->marking_count > 1) say_name(out, marking->label);
  if (auditor->by_mean) buffer_add_string(out, ", and the rules add them up");
  buffer_add_byte(out, '.');
  size_t count = say_unusual(auditor, contest, counts, fewest, entries);
  PendingFinding *pending = auditor_suspect(
      auditor, contest, (Finding){FINDING_UNEQUAL_MARKS, .entries = entries, .entry_count = count});
  if (!pending || !auditor->by_mean) return pending;
  buffer_add_string(out, "By the mean");
  return auditor_try(auditor, pending, (Trial){.plan = auditor->by_mean, .report = &contest->by_mean});
}
