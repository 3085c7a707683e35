/* Who judged what: rows that name no judge, and panels that never meet. */
#include "audit/auditor.h"
#include "audit/words.h"

bool find_unnamed_judges(Auditor *auditor, ContestAudit *contest) {
  if (!auditor->judge_of_row) return true;
  size_t number = auditor_contest_number(auditor, contest);
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  Line *lines = arena_array(&auditor->scratch, lists_size(auditor->contest_rows, number), sizeof *lines);
  size_t count = 0;
  for (size_t i = 0; lines && i < lists_size(auditor->contest_rows, number); i++) {
    Line line = auditor->frame->rows.lines[rows[i]];
    if (auditor->judge_of_row[rows[i]] == NO_INDEX && (count == 0 || lines[count - 1] != line))
      lines[count++] = line;
  }
  if (count == 0) return lines;
  buffer_add_string(&auditor->draft, "No judge is named on ");
  say_lines(&auditor->draft, auditor->frame->context, lines, count);
  buffer_add_string(&auditor->draft, ". Those marks count, but are not in any judge's figures.");
  return auditor_suspect(auditor, contest,
                         (Finding){FINDING_UNNAMED_JUDGE, .lines = lines, .line_count = count});
}

static uint32_t find_root(uint32_t *parents, uint32_t item) {
  for (; parents[item] != item; item = parents[item]) parents[item] = parents[parents[item]];
  return item;
}

const uint32_t *auditor_link_panels(Auditor *auditor, const ContestAudit *contest) {
  uint32_t seats = (uint32_t)(contest->span.end - contest->span.start);
  uint32_t *parents = array_of_indexes(&auditor->scratch, seats + contest->judge_count);
  for (const Marking *marking = contest->markings;
       parents && marking < contest->markings + contest->marking_count; marking++) {
    for (const Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++) {
      if (mark->judge == NO_INDEX || number_is_blank(mark->value)) continue;
      uint32_t a = find_root(parents, auditor_seat(auditor, contest, mark->entry));
      uint32_t b = find_root(parents, seats + mark->judge);
      parents[a > b ? a : b] = a > b ? b : a;
    }
  }
  for (uint32_t i = 0; parents && i < seats + contest->judge_count; i++) parents[i] = parents[parents[i]];
  return parents;
}

/* A band sets no entry against another, and nor do the judges decide a prize that goes by a plain column. */
static bool goes_by_marks(const Plan *plan, const Award *award) {
  const Node *by = award->prize->by_count > 0 ? plan->outputs[award->planned->first_criterion].node : NULL;
  return award->prize->quota != QUOTA_ALL && (!by || !(by->uses & USES_ONE_VALUE));
}

/* Whether entries of different panels contend for one prize. `sizes` has each panel's number of judges. */
static bool prize_spans_panels(const Auditor *auditor, const ContestAudit *contest, const uint32_t *panels,
                               const uint32_t *sizes) {
  const Awards *awards = &auditor->standings->awards;
  for (const Award *award = awards->items; awards->count > 0 && award < awards->items + awards->count;
       award++) {
    uint32_t field = 0;
    uint32_t end = 0;
    award_fields_in(award, &auditor->frame->entries, auditor_contest_number(auditor, contest), &field, &end);
    for (; field < end && goes_by_marks(auditor->plan, award); field++) {
      uint32_t first = NO_INDEX;
      for (size_t at = award->starts[field]; at < award->starts[field + 1]; at++) {
        uint32_t panel = panels[auditor_seat(auditor, contest, award->contenders[at])];
        if (sizes[panel] == 0) continue;
        if (first != NO_INDEX && panel != first) return true;
        first = panel;
      }
    }
  }
  return auditor->audit->prize_source != PRIZES_OF_RULES;
}

bool find_separate_panels(Auditor *auditor, ContestAudit *contest) {
  if (contest->judge_count < 2 || contest->has_votes) return true;
  uint32_t seats = (uint32_t)(contest->span.end - contest->span.start);
  const uint32_t *panels = auditor_link_panels(auditor, contest);
  uint32_t *sizes = arena_zeroed(&auditor->scratch, seats, sizeof *sizes);
  uint32_t *best = arena_array(&auditor->scratch, seats, sizeof *best);
  if (auditor->scratch.failed) return false;
  for (uint32_t judge = 0; judge < contest->judge_count; judge++)
    if (panels[seats + judge] < seats) sizes[panels[seats + judge]]++;
  size_t count = 0;
  for (size_t at = contest->span.start; at < contest->span.placed_end; at++)
    if (sizes[at - contest->span.start] > 0) best[count++] = standings_entry(auditor->standings, at);
  if (count < 2) return true;
  Buffer *out = &auditor->draft;
  buffer_format(out, "The entries were marked by %zu panels that share no judge, led by ", count);
  for (size_t i = 0; i < size_min(count, NAMES_SAID); i++) {
    say_joiner(out, i, count);
    say_entry(out, auditor->standings, best[i]);
    buffer_add_string(out, " (");
    say_count(out, sizes[auditor_seat(auditor, contest, best[i])], "judge");
    buffer_add_byte(out, ')');
  }
  say_rest(out, count);
  bool matters = prize_spans_panels(auditor, contest, panels, sizes);
  buffer_add_string(out, matters ? ". The marks cannot tell a harsh panel from a weak field, and nor can "
                                   "calibration; have one judge mark the best of each."
                                 : ". No prize sets one panel against another, but the places do.");
  return auditor_suspect(auditor, contest,
                         (Finding){FINDING_SEPARATE_PANELS, matters, .entries = best, .entry_count = count});
}
