/* One finding for each prize that is close: its contenders are level, or only a tie-break parts them, or it
 * would change without one judge or after calibration. */
#include "audit/auditor.h"
#include "audit/words.h"

#include <stdlib.h>

/* In the order in which they are said. */
typedef enum { WHY_LEVEL, WHY_JUDGE, WHY_CALIBRATION, WHY_TIE_BREAK, WHYS } Why;

/* A reason for which one entry contends for one prize. */
typedef struct {
  PrizeId prize;
  Why why;
  uint32_t by; /* The judge, or the output that breaks the tie. */
  uint32_t entry;
} Reason;

typedef struct {
  Auditor *auditor;
  const ContestAudit *contest;
  Reason *items;
  size_t count;
} Reasons;

static void add_reason(Reasons *reasons, Reason reason) {
  Reason *slot = arena_push(&reasons->auditor->scratch, &reasons->items, &reasons->count, sizeof *slot);
  if (slot) *slot = reason;
}

static void add_changes(Reasons *reasons, const TrialOutcome *outcome, Why why, uint32_t by) {
  for (size_t i = 0; i < outcome->change_count; i++)
    add_reason(reasons, (Reason){outcome->changes[i].prize, why, by, outcome->changes[i].entry});
}

/* ---- Ties and tie-breaks ---- */

static void add_pair(Reasons *reasons, Reason reason, uint32_t other) {
  add_reason(reasons, reason);
  reason.entry = other;
  add_reason(reasons, reason);
}

/* The first of the criteria that parts two entries, as the standings found it. */
static uint32_t first_decider(const Auditor *auditor, uint32_t ahead, uint32_t behind) {
  uint32_t first = NO_INDEX;
  for (size_t at = auditor->audit->positions[ahead]; at < auditor->audit->positions[behind] && first > 0;
       at++)
    first = (uint32_t)size_min(first, ranking_decider(&auditor->standings->ranking, at));
  return first;
}

/* Within a cut, only the last of those who are in can be close. */
static void look_at_places(Reasons *reasons) {
  const Auditor *auditor = reasons->auditor;
  const ContestAudit *contest = reasons->contest;
  const Ranking *ranking = &auditor->standings->ranking;
  const uint32_t *order = ranking->ordering.order;
  bool is_cut = auditor->audit->prize_source == PRIZES_OF_TOP;
  for (size_t at = contest->span.start, end = 0; at < contest->span.start + contest->holding_count;
       at = end) {
    end = ranking_tie_end(ranking, at);
    if (is_cut && end < contest->span.top_end) continue;
    PrizeId prize = contest->holdings[at - contest->span.start].prize;
    bool is_shared = is_cut ? contest->holding_count > auditor->plan->rules->top : end - at > 1;
    for (size_t i = at; is_shared && i < end; i++)
      add_reason(reasons, (Reason){prize, WHY_LEVEL, 0, order[i]});
    uint32_t decider = ranking_decider(ranking, end - 1);
    if (decider > 0 && decider != NO_INDEX)
      add_pair(reasons, (Reason){prize, WHY_TIE_BREAK, decider, order[end - 1]}, order[end]);
  }
}

/* The output that parts two contenders who are level on the first criterion; otherwise NO_INDEX. */
static uint32_t find_tie_break(const Auditor *auditor, const Award *award, uint32_t ahead, uint32_t behind) {
  uint32_t first = award->prize->by_count > 0 ? award->planned->first_criterion : 0;
  uint32_t decider = award->prize->by_count > 0 ? first : first_decider(auditor, ahead, behind);
  while (award->prize->by_count > 0 && decider + 1 < first + award->prize->by_count &&
         scores_are_level(&auditor->standings->scores->outputs[decider], ahead, behind))
    decider++;
  return decider > first ? decider : NO_INDEX;
}

/* Whether it is better to be the winner of this number, from 0, than the next. */
static bool is_step(const Auditor *auditor, const Award *award, uint32_t field, size_t number) {
  Nodes amounts = award->planned->amounts;
  bool has_places = award->prize->quota != QUOTA_ALL && award->prize->quota != QUOTA_SPENDING;
  if (has_places && number + 1 == award_places(award, field)) return true;
  if (prize_pays_each(award->prize) || number >= amounts.count) return false;
  return number + 1 == amounts.count ||
         number_compare(numbers_get(frame_numbers(auditor->frame, amounts.items[number]), 0),
                        numbers_get(frame_numbers(auditor->frame, amounts.items[number + 1]), 0)) != 0;
}

static void add_level(Reasons *reasons, const Award *award, PrizeId prize, uint32_t rank) {
  for (size_t at = award->starts[prize.field]; at < award->starts[prize.field + 1]; at++)
    if (award->ranks[award->contenders[at]] == rank && award->verdicts[award->contenders[at]] == VERDICT_WON)
      add_reason(reasons, (Reason){prize, WHY_LEVEL, 0, award->contenders[at]});
}

static void look_at_field(Reasons *reasons, PrizeId prize) {
  const Auditor *auditor = reasons->auditor;
  const Award *award = &auditor->standings->awards.items[prize.number];
  uint32_t ahead = NO_INDEX;
  uint32_t level_rank = NO_INDEX;
  for (size_t at = award->starts[prize.field], winners = 0; at < award->starts[prize.field + 1]; at++) {
    uint32_t entry = award->contenders[at];
    if (award->verdicts[entry] == VERDICT_HAS_ANOTHER) continue;
    bool wins = award->verdicts[entry] == VERDICT_WON;
    if (ahead != NO_INDEX && (!wins || is_step(auditor, award, prize.field, winners - 1))) {
      bool is_level = award->ranks[ahead] == award->ranks[entry];
      uint32_t by = is_level ? NO_INDEX : find_tie_break(auditor, award, ahead, entry);
      if (by != NO_INDEX) add_pair(reasons, (Reason){prize, WHY_TIE_BREAK, by, ahead}, entry);
      if (is_level && wins && level_rank != award->ranks[entry]) {
        level_rank = award->ranks[entry];
        add_level(reasons, award, prize, level_rank);
      }
    }
    ahead = wins ? entry : NO_INDEX;
    winners += wins;
  }
}

static void look_at_awards(Reasons *reasons) {
  const ContestAudit *contest = reasons->contest;
  for (size_t i = 0; i < contest->holding_count; i++)
    if (i == 0 || prize_ids_compare(contest->holdings[i - 1].prize, contest->holdings[i].prize) != 0)
      look_at_field(reasons, contest->holdings[i].prize);
}

/* ---- A prize's finding ---- */

static int compare_reasons(const void *left, const void *right) {
  const Reason *a = left;
  const Reason *b = right;
  int order = prize_ids_compare(a->prize, b->prize);
  return order != 0 ? order : a->why != b->why ? (a->why < b->why ? -1 : 1) : indexes_compare(&a->by, &b->by);
}

typedef struct {
  const Holding *items;
  size_t count;
} Holders;

static Holders find_holders(const ContestAudit *contest, PrizeId prize) {
  Holders holders = {contest->holdings, 0};
  for (const Holding *holding = contest->holdings; holding < contest->holdings + contest->holding_count;
       holding++)
    if (prize_ids_compare(holding->prize, prize) == 0 && holders.count++ == 0) holders.items = holding;
  return holders;
}

/* A tie that is a fault has a finding of its own, and would make nearly every judge decisive. */
static bool is_at_fault(const Reasons *reasons, const Reason *first) {
  const Auditor *auditor = reasons->auditor;
  if (auditor->audit->prize_source == PRIZES_OF_RULES)
    return first->prize.field != NO_INDEX &&
           tie_of_award_is_fault(auditor, &auditor->standings->awards.items[first->prize.number],
                                 first->prize.field);
  return first->why == WHY_LEVEL &&
         tie_of_places_is_fault(auditor, reasons->contest, auditor->audit->positions[first->entry]);
}

/* The holders who could lose it come first, or else the last holder. Then come the others. */
typedef struct {
  uint32_t *entries;
  size_t holders, count;
} Contenders;

static Contenders list_contenders(Auditor *auditor, const Reason *reasons, size_t count, Holders holders) {
  uint32_t *positions = arena_array(&auditor->scratch, count, sizeof *positions);
  Contenders list = {arena_array(&auditor->scratch, count + 1, sizeof(uint32_t)), 0, 0};
  if (auditor->scratch.failed) return (Contenders){0};
  for (size_t i = 0; i < count; i++) positions[i] = auditor->audit->positions[reasons[i].entry];
  qsort(positions, count, sizeof *positions, indexes_compare);
  size_t others = 0;
  for (size_t i = 0, held = 0, last = SIZE_MAX; i < count; i++) {
    if (positions[i] == last) continue;
    last = positions[i];
    while (held < holders.count && holders.items[held].position < last) held++;
    if (held < holders.count && holders.items[held].position == last)
      list.entries[list.count++] = standings_entry(auditor->standings, last);
    else
      positions[others++] = (uint32_t)last;
  }
  if (list.count == 0 && holders.count > 0)
    list.entries[list.count++] =
        standings_entry(auditor->standings, holders.items[holders.count - 1].position);
  list.holders = list.count;
  for (size_t i = 0; i < others; i++)
    list.entries[list.count++] = standings_entry(auditor->standings, positions[i]);
  return list;
}

static void say_contenders(Auditor *auditor, Text prize, Contenders list) {
  Buffer *out = &auditor->draft;
  bool is_cut = auditor->audit->prize_source == PRIZES_OF_TOP;
  say_name(out, prize);
  if (is_cut && !out->failed) out->bytes[0] = 'T';
  buffer_add_string(out, " is close: ");
  say_entries(out, auditor->standings, list.entries, list.holders);
  if (list.holders == 0) buffer_add_string(out, "nobody");
  buffer_add_string(out,
                    list.holders > 1 ? (is_cut ? " are in" : " hold it") : (is_cut ? " is in" : " holds it"));
  if (list.count == list.holders) return;
  buffer_add_string(out, ", against ");
  say_entries(out, auditor->standings, list.entries + list.holders, list.count - list.holders);
}

static void say_judges(Buffer *out, const ContestAudit *contest, const uint32_t *judges, size_t count) {
  enum { JUDGES_SAID = 4 };
  if (count > JUDGES_SAID) {
    buffer_format(out, "without any one of %zu of the %zu judges", count, contest->judge_count);
    return;
  }
  buffer_add_string(out, "without ");
  for (size_t i = 0; i < count; i++) {
    if (i > 0) buffer_add_string(out, i + 1 < count ? ", " : " or ");
    say_name(out, contest->judges[judges[i]]);
  }
}

static void say_why(Auditor *auditor, const ContestAudit *contest, const Reason *const *firsts,
                    const Finding *finding) {
  Buffer *out = &auditor->draft;
  buffer_add_byte(out, '.');
  if (firsts[WHY_LEVEL])
    buffer_add_string(out, auditor->audit->prize_source == PRIZES_OF_TOP ? " A tie lies across the cut."
                                                                         : " Level entries share it.");
  if (firsts[WHY_TIE_BREAK]) {
    buffer_add_string(out, " The tie-break ");
    criterion_print(out, auditor->plan, firsts[WHY_TIE_BREAK]->by);
    buffer_add_string(out, " decides it.");
  }
  if (!firsts[WHY_JUDGE] && !firsts[WHY_CALIBRATION]) return;
  buffer_add_string(out, " It changes ");
  if (firsts[WHY_JUDGE]) say_judges(out, contest, finding->judges, finding->judge_count);
  if (firsts[WHY_CALIBRATION])
    buffer_add_string(out, firsts[WHY_JUDGE] ? ", and after calibration" : "after calibration");
  buffer_add_byte(out, '.');
}

static bool report_prize(const Reasons *all, const Reason *reasons, size_t count) {
  static const FindingCode CODES[WHYS] = {[WHY_LEVEL] = FINDING_TIE,
                                          [WHY_JUDGE] = FINDING_DECISIVE_JUDGE,
                                          [WHY_CALIBRATION] = FINDING_CALIBRATION,
                                          [WHY_TIE_BREAK] = FINDING_TIE_BREAK};
  Auditor *auditor = all->auditor;
  const ContestAudit *contest = all->contest;
  Holders holders = find_holders(contest, reasons->prize);
  /* A place that a tie has passed over is close only as that tie is. */
  if ((holders.count == 0 && auditor->audit->prize_source != PRIZES_OF_RULES) || is_at_fault(all, reasons))
    return true;
  Contenders list = list_contenders(auditor, reasons, count, holders);
  uint32_t *judges = arena_array(&auditor->scratch, count, sizeof *judges);
  if (auditor->scratch.failed) return false;
  say_prize(&auditor->draft, auditor->audit, reasons->prize);
  Finding finding = {CODES[reasons->why],     .is_closeness = true,      .prize = auditor_take_draft(auditor),
                     .entries = list.entries, .entry_count = list.count, .judges = judges};
  const Reason *firsts[WHYS] = {0};
  for (const Reason *reason = reasons; reason < reasons + count; reason++) {
    if (reason->why == WHY_JUDGE && (!firsts[WHY_JUDGE] || reason[-1].by != reason->by))
      judges[finding.judge_count++] = reason->by;
    if (!firsts[reason->why]) firsts[reason->why] = reason;
  }
  if (reasons->why == WHY_JUDGE) finding.outcome = contest->without[reasons->by];
  if (reasons->why == WHY_CALIBRATION) finding.outcome = contest->calibrated;
  say_contenders(auditor, finding.prize, list);
  say_why(auditor, contest, firsts, &finding);
  return auditor_suspect(auditor, contest, finding);
}

/* ---- What could not be measured ---- */

static bool report_failure(Auditor *auditor, const ContestAudit *contest, Finding finding) {
  buffer_add_string(&auditor->draft, ", the rules give no result, so its effect is not known: ");
  buffer_add(&auditor->draft, finding.outcome.failure);
  buffer_add_byte(&auditor->draft, '.');
  finding.code = FINDING_RERUN_FAILED;
  finding.is_closeness = true;
  return auditor_suspect(auditor, contest, finding);
}

static bool report_failures(Auditor *auditor, const ContestAudit *contest) {
  uint32_t *judges = arena_array(&auditor->scratch, contest->judge_count, sizeof *judges);
  if (!judges) return false;
  size_t count = 0;
  for (uint32_t judge = 0; contest->without && judge < contest->judge_count; judge++)
    if (contest->without[judge].kind == OUTCOME_FAILED) judges[count++] = judge;
  if (count > 0) {
    say_judges(&auditor->draft, contest, judges, count);
    if (!auditor->draft.failed) auditor->draft.bytes[0] = 'W';
    if (!report_failure(
            auditor, contest,
            (Finding){.judges = judges, .judge_count = count, .outcome = contest->without[judges[0]]}))
      return false;
  }
  if (contest->calibrated.kind != OUTCOME_FAILED) return true;
  buffer_add_string(&auditor->draft, "After calibration");
  return report_failure(auditor, contest, (Finding){.outcome = contest->calibrated});
}

bool find_closeness(Auditor *auditor, ContestAudit *contest) {
  Reasons reasons = {auditor, contest, NULL, 0};
  (auditor->audit->prize_source == PRIZES_OF_RULES ? look_at_awards : look_at_places)(&reasons);
  for (uint32_t judge = 0; contest->without && judge < contest->judge_count; judge++)
    add_changes(&reasons, &contest->without[judge], WHY_JUDGE, judge);
  add_changes(&reasons, &contest->calibrated, WHY_CALIBRATION, 0);
  if (auditor->scratch.failed) return false;
  if (reasons.count > 0) qsort(reasons.items, reasons.count, sizeof(Reason), compare_reasons);
  for (size_t at = 0, end = 0; at < reasons.count; at = end) {
    while (end < reasons.count && prize_ids_compare(reasons.items[end].prize, reasons.items[at].prize) == 0)
      end++;
    if (!report_prize(&reasons, reasons.items + at, end - at)) return false;
  }
  return report_failures(auditor, contest);
}
