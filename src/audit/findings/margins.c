/* How close it was: the margins between the first places, and the ties that are left. */
#include "audit/auditor.h"
#include "audit/words.h"

bool find_margins(Auditor *auditor, ContestAudit *contest) {
  Arena *arena = &auditor->audit->arena;
  const Ranking *ranking = &auditor->standings->ranking;
  size_t end = leaders_end(ranking, contest->span);
  contest->margins = arena_array(arena, PRIZE_PLACES, sizeof(Margin));
  for (size_t at = contest->span.start; contest->margins && at < end; at++) {
    Margin margin = {at, ranking_decider(ranking, at), number_blank()};
    if (margin.criterion == NO_INDEX) continue;
    const Output *criterion = &auditor->plan->outputs[margin.criterion];
    ScoreOf ahead;
    ScoreOf behind;
    ranking_parted_scores(ranking, at, &ahead, &behind);
    if (!criterion->is_countback && auditor->standings->formats[criterion->node->id] <= FORMAT_TIME)
      margin.size =
          number_abs(arena, number_work(arena, numbers_get(&ahead.score->vector.numbers, ahead.index), '-',
                                        numbers_get(&behind.score->vector.numbers, behind.index)));
    contest->margins[contest->margin_count++] = margin;
  }
  return contest->margins;
}

bool find_ties(Auditor *auditor, ContestAudit *contest) {
  const Standings *standings = auditor->standings;
  const Rules *rules = auditor->plan->rules;
  Buffer *out = &auditor->draft;
  size_t prizes_end = leaders_end(&standings->ranking, contest->span);
  size_t printed_end = size_min(contest->span.top_end, contest->span.placed_end);
  for (size_t at = contest->span.start, end = 0; at < size_max(printed_end, prizes_end); at = end) {
    end = ranking_tie_end(&standings->ranking, at);
    if (end - at == 1) continue;
    const uint32_t *entries = standings->ranking.ordering.order + at;
    for (size_t i = 0; i < size_min(end - at, NAMES_SAID); i++) {
      say_joiner(out, i, end - at);
      say_entry(out, standings, entries[i]);
    }
    say_rest(out, end - at);
    buffer_add_string(out, " are level on every criterion, and share place ");
    number_print(out, standings_place(standings, at), 1);
    bool is_refused = rules->ties == TIES_REFUSE && at < printed_end;
    bool is_unforeseen = at < prizes_end && !rules_state(rules, ONCE_TIES);
    buffer_add_string(
        out,
        is_refused ? ". The rules refuse ties, so there is no result until a further criterion parts them."
        : is_unforeseen ? ". Add a criterion that parts them, or say `ties share` if they are to share it."
                        : ".");
    if (!auditor_suspect(
            auditor, contest,
            (Finding){FINDING_TIE, is_refused || is_unforeseen, .entries = entries, .entry_count = end - at}))
      return false;
  }
  return true;
}
