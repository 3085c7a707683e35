/* The first three places of a ranking. */
#include "audit/auditor.h"

size_t leaders_end(const Ranking *ranking, ContestSpan span) {
  bool is_dense = ranking->plan->rules->ties == TIES_DENSE;
  size_t at = span.start;
  for (size_t ties = 0; at < span.placed_end && (is_dense ? ties : at - span.start) < LEADING_PLACES; ties++)
    at = ranking_tie_end(ranking, at);
  return at;
}

/* Twice the place of each of the leaders. */
static uint32_t *leaders_number(Arena *arena, const Ranking *ranking, ContestSpan span) {
  span.end = span.placed_end = leaders_end(ranking, span);
  uint32_t *halves = arena_array(arena, span.end - span.start, sizeof *halves);
  if (halves) ranking_number_places(ranking, span, halves);
  return halves;
}

bool outcome_fill(Arena *arena, const Ranking *ranking, ContestSpan span, const uint32_t *entries,
                  TrialOutcome *outcome) {
  size_t count = leaders_end(ranking, span) - span.start;
  const uint32_t *halves = leaders_number(arena, ranking, span);
  outcome->leader_count = size_min(count, LEADERS_KEPT);
  outcome->more = count - outcome->leader_count;
  outcome->leaders = arena_array(arena, outcome->leader_count, sizeof(Leader));
  for (size_t i = 0; !arena->failed && i < outcome->leader_count; i++) {
    uint32_t entry = ranking->ordering.order[span.start + i];
    const Score *first = &ranking->scores->outputs[0];
    outcome->leaders[i] = (Leader){
        entries ? entries[entry] : entry, place_of_halves(halves[i]),
        first->list ? number_blank() : number_keep(arena, numbers_get(&first->vector.numbers, entry))};
  }
  return !arena->failed;
}
