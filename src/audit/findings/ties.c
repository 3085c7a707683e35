/* Ties that leave something to put right: those that the rules refuse, and those that hand out more than the
 * rules meant to. Any other tie is only closeness, and so is a shared prize for one winner, which `exactly 1`
 * is there to refuse. */
#include "audit/auditor.h"
#include "audit/words.h"
#include "functions/across/ballots.h"

#include <inttypes.h>

static const char SHARE_OR_PART[] = "Add a criterion that parts them, or say `ties share` if that is meant.";
static const char NO_RESULT[] = "so there is no result until a further criterion parts them.";

static bool report(Auditor *auditor, const ContestAudit *contest, Text prize, const uint32_t *entries,
                   size_t count) {
  return auditor_suspect(
      auditor, contest,
      (Finding){FINDING_TIE, true, .prize = prize, .entries = entries, .entry_count = count});
}

static Text name_prize(Auditor *auditor, PrizeId prize) {
  say_prize(&auditor->draft, auditor->audit, prize);
  return auditor_take_draft(auditor);
}

/* ---- In the standings ---- */

static bool overflows_top(const Auditor *auditor, const ContestAudit *contest, size_t position) {
  const Rules *rules = auditor->plan->rules;
  size_t end = ranking_tie_end(&auditor->standings->ranking, position);
  return rules->top > 0 && end == contest->span.top_end && end - contest->span.start > rules->top;
}

bool tie_of_places_is_fault(const Auditor *auditor, const ContestAudit *contest, size_t position) {
  const Rules *rules = auditor->plan->rules;
  return rules->ties == TIES_REFUSE ||
         (!rules_state(rules, ONCE_TIES) && overflows_top(auditor, contest, position));
}

static bool report_places(Auditor *auditor, const ContestAudit *contest, size_t at, size_t end) {
  const Rules *rules = auditor->plan->rules;
  Buffer *out = &auditor->draft;
  const uint32_t *entries = auditor->standings->ranking.ordering.order + at;
  bool is_cut = auditor->audit->prize_source == PRIZES_OF_TOP && overflows_top(auditor, contest, at);
  Text prize = is_cut ? name_prize(auditor, (PrizeId){0, NO_INDEX}) : (Text){0};
  say_entries(out, auditor->standings, entries, end - at);
  buffer_add_string(out, " are level on every criterion, and share place ");
  number_print(out, standings_place(auditor->standings, at), 1);
  if (rules->ties == TIES_REFUSE)
    buffer_format(out, ". The rules refuse ties, %s", NO_RESULT);
  else
    buffer_format(out, ". That sends %zu entries through a top %" PRIu64 ". %s", end - contest->span.start,
                  rules->top, SHARE_OR_PART);
  return report(auditor, contest, prize, entries, end - at);
}

static bool find_in_places(Auditor *auditor, const ContestAudit *contest) {
  size_t shown_end = standings_shown_end(auditor->standings, contest->span);
  for (size_t at = contest->span.start, end = 0; at < shown_end; at = end) {
    end = ranking_tie_end(&auditor->standings->ranking, at);
    if (end - at > 1 && tie_of_places_is_fault(auditor, contest, at) &&
        !report_places(auditor, contest, at, end))
      return false;
  }
  return true;
}

/* ---- In prizes ---- */

typedef struct {
  size_t winners, undecided;
  uint32_t last_rank; /* Of the winners. */
} FieldCount;

static FieldCount count_field(const Award *award, uint32_t field) {
  FieldCount count = {0};
  for (size_t at = award->starts[field]; at < award->starts[field + 1]; at++) {
    uint32_t entry = award->contenders[at];
    count.undecided += award->is_undecided && award->is_undecided[entry];
    if (award->verdicts[entry] != VERDICT_WON) continue;
    count.winners++;
    count.last_rank = award->ranks[entry];
  }
  return count;
}

bool tie_of_award_is_fault(const Auditor *auditor, const Award *award, uint32_t field) {
  FieldCount count = count_field(award, field);
  bool has_places = award->prize->quota == QUOTA_TOP || award->prize->quota == QUOTA_SHARE;
  return count.undecided > 0 ||
         (has_places && !award->amounts && !rules_state(auditor->plan->rules, ONCE_TIES) &&
          award_places(award, field) > 1 && count.winners > award_places(award, field));
}

static bool report_award(Auditor *auditor, const ContestAudit *contest, PrizeId id) {
  const Award *award = &auditor->standings->awards.items[id.number];
  FieldCount count = count_field(award, id.field);
  uint32_t *level = arena_array(&auditor->scratch, count.winners + count.undecided, sizeof *level);
  if (!level) return false;
  size_t level_count = 0;
  for (size_t at = award->starts[id.field]; at < award->starts[id.field + 1]; at++) {
    uint32_t entry = award->contenders[at];
    if (count.undecided > 0 ? award->is_undecided[entry]
                            : award->verdicts[entry] == VERDICT_WON && award->ranks[entry] == count.last_rank)
      level[level_count++] = entry;
  }
  Buffer *out = &auditor->draft;
  Text prize = name_prize(auditor, id);
  say_entries(out, auditor->standings, level, level_count);
  buffer_add_string(out, " are level for ");
  say_name(out, prize);
  if (count.undecided > 0)
    buffer_format(out, ". Only some of them can have it, %s", NO_RESULT);
  else
    buffer_format(out, ". That gives it to %zu entries, where the rules name %" PRIu64 ". %s", count.winners,
                  award_places(award, id.field), SHARE_OR_PART);
  return report(auditor, contest, prize, level, level_count);
}

static bool find_in_awards(Auditor *auditor, const ContestAudit *contest) {
  const Awards *awards = &auditor->standings->awards;
  for (uint32_t number = 0; number < awards->count; number++) {
    uint32_t field = 0;
    uint32_t end = 0;
    award_fields_in(&awards->items[number], &auditor->frame->entries,
                    auditor_contest_number(auditor, contest), &field, &end);
    for (; field < end; field++)
      if (tie_of_award_is_fault(auditor, &awards->items[number], field) &&
          !report_award(auditor, contest, (PrizeId){number, field}))
        return false;
  }
  return true;
}

/* ---- In a run-off ---- */

static bool find_in_runoff(Auditor *auditor, const ContestAudit *contest) {
  const Node *first = auditor->plan->outputs[0].node;
  if (!node_calls(first, FUNCTION_ORDERS) || contest->span.start == contest->span.end) return true;
  const Count *count =
      count_of_entry(auditor->frame->results[first->id].call, auditor_entry_at(auditor, contest, 0));
  if (count->tied_count == 0) return true;
  say_entries(&auditor->draft, auditor->standings, count->tied, count->tied_count);
  buffer_format(&auditor->draft,
                " are level for the fewest votes in the run-off. It matters which goes out, %s", NO_RESULT);
  return report(auditor, contest, (Text){0}, count->tied, count->tied_count);
}

bool find_ties(Auditor *auditor, ContestAudit *contest) {
  return find_in_runoff(auditor, contest) && find_in_places(auditor, contest) &&
         find_in_awards(auditor, contest);
}
