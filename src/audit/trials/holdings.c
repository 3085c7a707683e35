/* Who holds which prize, in the standings or in a trial, and how the two differ. */
#include "audit/auditor.h"

#include <stdlib.h>

/* Fields come in the order of their best entries, and so by contest. */
static uint32_t first_field_from(const Award *award, const Entries *entries, uint32_t contest) {
  size_t low = 0;
  for (size_t high = award->field_count; low < high;) {
    size_t middle = (low + high) / 2;
    if (entries_contest(entries, award->namers[middle]) < contest)
      low = middle + 1;
    else
      high = middle;
  }
  return (uint32_t)low;
}

void award_fields_in(const Award *award, const Entries *entries, uint32_t contest, uint32_t *from,
                     uint32_t *to) {
  *from = first_field_from(award, entries, contest);
  *to = first_field_from(award, entries, contest + 1);
}

static uint32_t own_entry(Ranked ranked, uint32_t entry) {
  return ranked.entries ? ranked.entries[entry] : entry;
}

/* An entry that is in no field of the standings joins that of its fellow contenders. */
static uint32_t own_field(const Audit *audit, Ranked ranked, size_t number, uint32_t entry) {
  const Award *award = &ranked.awards->items[number];
  const uint32_t *own = audit->standings->awards.items[number].field_of;
  uint32_t field = own[own_entry(ranked, entry)];
  for (size_t at = award->starts[award->field_of[entry]];
       field == NO_INDEX && at < award->starts[award->field_of[entry] + 1]; at++)
    field = own[own_entry(ranked, award->contenders[at])];
  return field;
}

static Holding hold_award(Arena *arena, const Audit *audit, Ranked ranked, uint32_t number, uint32_t entry) {
  const Award *award = &ranked.awards->items[number];
  Holding holding = {{number, own_field(audit, ranked, number, entry)},
                     .position = audit->positions[own_entry(ranked, entry)]};
  if (award->amounts) holding.amount = holding.share = award->amounts[entry];
  if (award->planned->factor != NO_INDEX)
    holding.share = number_work(
        arena, holding.amount, '/',
        numbers_get(&ranked.ranking->scores->outputs[award->planned->factor].vector.numbers, entry));
  return holding;
}

static void add_awards(Arena *arena, const Audit *audit, Ranked ranked, Holding **holdings, size_t *count) {
  for (size_t at = ranked.span.start; at < ranked.span.placed_end; at++) {
    uint32_t entry = ranked.ranking->ordering.order[at];
    for (uint32_t i = ranked.awards->first_won[entry]; i < ranked.awards->count; i++) {
      if (ranked.awards->items[i].verdicts[entry] != VERDICT_WON) continue;
      Holding *holding = arena_push(arena, holdings, count, sizeof *holding);
      if (holding) *holding = hold_award(arena, audit, ranked, i, entry);
    }
  }
}

/* Level entries all hold the best of the places that they fill. */
static void add_places(Arena *arena, const Audit *audit, Ranked ranked, Holding **holdings, size_t *count) {
  const Rules *rules = audit->standings->plan->rules;
  ContestSpan span = ranked.span;
  for (size_t at = span.start, ties = 0; at < span.placed_end; ties++) {
    size_t place = rules->ties == TIES_DENSE ? ties : at - span.start;
    bool is_cut = audit->prize_source == PRIZES_OF_TOP;
    if (is_cut ? at - span.start >= rules->top : place >= LEADING_PLACES) return;
    for (size_t end = ranking_tie_end(ranked.ranking, at); at < end; at++) {
      Holding *holding = arena_push(arena, holdings, count, sizeof *holding);
      if (holding)
        *holding =
            (Holding){{is_cut ? 0 : (uint32_t)place, NO_INDEX},
                      .position = audit->positions[own_entry(ranked, ranked.ranking->ordering.order[at])]};
    }
  }
}

static int compare_holdings(const void *left, const void *right) {
  const Holding *a = left;
  const Holding *b = right;
  int order = prize_ids_compare(a->prize, b->prize);
  return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

Holding *holdings_list(Arena *arena, const Audit *audit, Ranked ranked, size_t *count) {
  Holding *holdings = arena_array(arena, 0, sizeof *holdings);
  *count = 0;
  (audit->prize_source == PRIZES_OF_RULES ? add_awards : add_places)(arena, audit, ranked, &holdings, count);
  if (arena->failed) return NULL;
  qsort(holdings, *count, sizeof *holdings, compare_holdings);
  return holdings;
}

static bool differ(Number a, Number b) {
  return !number_is_blank(a) && !number_is_blank(b) && number_compare(a, b) != 0;
}

bool holdings_compare(Arena *arena, const Audit *audit, const Holding *holdings, size_t count, Trial *trial) {
  const ContestAudit *contest = &audit->contests[trial->contest];
  TrialOutcome *outcome = &trial->outcome;
  const Holding *before = contest->holdings;
  const Holding *after = holdings;
  while (before < contest->holdings + contest->holding_count || after < holdings + count) {
    int order = after == holdings + count                              ? -1
                : before == contest->holdings + contest->holding_count ? 1
                                                                       : compare_holdings(before, after);
    const Holding *holding = order < 0 ? before : after;
    PrizeChange change = {holding->prize, standings_entry(audit->standings, holding->position),
                          order < 0   ? CHANGE_LOSES
                          : order > 0 ? CHANGE_GAINS
                                      : CHANGE_AMOUNT,
                          order > 0 ? number_blank() : before->amount,
                          order < 0 ? number_blank() : after->amount};
    bool is_change = order != 0 || (trial->is_probe ? differ(before->share, after->share)
                                                    : differ(before->amount, after->amount));
    before += order <= 0;
    after += order >= 0;
    if (!is_change) continue;
    change.after = number_keep(arena, change.after);
    PrizeChange *slot = arena_push(arena, &outcome->changes, &outcome->change_count, sizeof *slot);
    if (slot) *slot = change;
  }
  outcome->kind = outcome->change_count > 0 ? OUTCOME_CHANGED : OUTCOME_SAME;
  return !arena->failed;
}
