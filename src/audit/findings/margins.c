/* The margins between the leading places. */
#include "audit/auditor.h"

bool find_margins(Auditor *auditor, ContestAudit *contest) {
  Arena *arena = &auditor->audit->arena;
  const Ranking *ranking = &auditor->standings->ranking;
  size_t end = leaders_end(ranking, contest->span);
  contest->margins = arena_array(arena, LEADING_PLACES, sizeof(Margin));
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
