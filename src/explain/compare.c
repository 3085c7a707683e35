/* Setting an entry beside others. Nothing is compared here: it all comes from what the ranking recorded. */
#include "explain/explanation.h"

enum { MINI_TABLE_ROWS = 20 };

/* ---- Head-to-head ---- */

static uint32_t group_in(const Standings *standings, const Round *round, size_t position) {
  uint32_t index = round_find(round, standings_entry(standings, position));
  return index == NO_INDEX ? NO_INDEX : round->frame.entries.contest[index];
}

/* Later criteria only reorder a group within itself, so it still fills one run of positions. */
static void find_group(const Explanation *explanation, MiniTable *table) {
  const Standings *standings = explanation->standings;
  size_t position = explanation->position;
  uint32_t group = group_in(standings, table->round, position);
  size_t start = position;
  size_t end = position + 1;
  while (start > explanation->contest.start && group_in(standings, table->round, start - 1) == group) start--;
  while (end < explanation->contest.placed_end && group_in(standings, table->round, end) == group) end++;
  size_t listed = size_min(end - start, MINI_TABLE_ROWS);
  table->start = start;
  table->end = end;
  table->from = size_min(position - size_min(position - start, listed / 2), end - listed);
  table->to = table->from + listed;
}

bool explanation_find_rounds(Explanation *explanation, Arena *arena) {
  const Ranking *ranking = &explanation->standings->ranking;
  for (size_t i = 0, number = 0; i < ranking->round_count; i++) {
    const Round *round = ranking->rounds[i];
    number = i > 0 && ranking->rounds[i - 1]->first_criterion == round->first_criterion ? number + 1 : 1;
    if (round_find(round, explanation->entry) == NO_INDEX) continue;
    MiniTable *table =
        arena_push(arena, &explanation->mini_tables, &explanation->mini_table_count, sizeof *table);
    if (!table) return false;
    *table = (MiniTable){.round = round, .number = number};
    find_group(explanation, table);
  }
  return true;
}

/* ---- What parted two entries ---- */

/* When the ranking parted a position from the next. Under `repeat`, a later round's first criterion comes
 * after an earlier round's last. */
typedef struct {
  uint32_t criterion; /* NO_INDEX where it never did. */
  uint32_t round;     /* Among the ranking's; NO_INDEX unless the criterion is `among tied`. */
} Parting;

static Parting parting_at(const Ranking *ranking, size_t position) {
  uint32_t criterion = ranking_decider(ranking, position);
  bool is_among_tied = criterion != NO_INDEX && ranking->plan->outputs[criterion].block;
  return (Parting){criterion, is_among_tied ? ranking->round_of[position] : NO_INDEX};
}

static bool came_before(Parting a, Parting b) {
  return a.round != NO_INDEX && b.round != NO_INDEX && a.round != b.round ? a.round < b.round
                                                                          : a.criterion < b.criterion;
}

/* Two entries were level until the first parting of any neighbours between them. */
static Parting first_parting(const Ranking *ranking, size_t a, size_t b) {
  Parting first = {NO_INDEX, NO_INDEX};
  for (size_t at = size_min(a, b); at < size_max(a, b) && first.criterion != 0; at++)
    if (came_before(parting_at(ranking, at), first)) first = parting_at(ranking, at);
  return first;
}

typedef struct {
  const Explanation *explanation;
  Arena *arena;
  Comparison *comparison;
  Parting parting;
} Retracing;

/* Adds what a criterion made of the two. False once that is the one that parted them. */
static bool retrace_criterion(const Retracing *retracing, size_t criterion, const MiniTable *table) {
  const Standings *standings = retracing->explanation->standings;
  Comparison *comparison = retracing->comparison;
  uint32_t ours = retracing->explanation->entry;
  uint32_t theirs = standings_entry(standings, comparison->position);
  const Score *score = &standings->scores->outputs[criterion];
  if (table) {
    score = &table->round->scores[criterion - table->round->first_criterion];
    ours = round_find(table->round, ours);
    theirs = round_find(table->round, theirs);
  }
  Contrast contrast = {criterion, table ? table->number : 0, {score, ours}, {score, theirs}};
  if (criterion == retracing->parting.criterion &&
      (!table || table->round == standings->ranking.rounds[retracing->parting.round])) {
    comparison->decider = contrast;
    return false;
  }
  Contrast *slot = arena_push(retracing->arena, &comparison->level, &comparison->level_count, sizeof *slot);
  if (slot) *slot = contrast;
  return slot;
}

static void retrace(const Retracing *retracing) {
  const Explanation *explanation = retracing->explanation;
  const Plan *plan = explanation->standings->plan;
  for (size_t criterion = 0, t = 0; criterion < plan->criterion_count; criterion++) {
    if (!plan->outputs[criterion].block && !retrace_criterion(retracing, criterion, NULL)) return;
    for (;
         t < explanation->mini_table_count && explanation->mini_tables[t].round->first_criterion == criterion;
         t++)
      for (size_t i = 0; i < explanation->mini_tables[t].round->criterion_count; i++)
        if (!retrace_criterion(retracing, criterion + i, &explanation->mini_tables[t])) return;
  }
}

static Shown margin_of(const Standings *standings, Arena *arena, Contrast contrast) {
  const Output *output = &standings->plan->outputs[contrast.criterion];
  PrintFormat format = standings->formats[output->node->id];
  if (output->is_countback || output->direction == DIRECTION_ALPHABETICAL || format > FORMAT_TIME)
    return (Shown){0};
  Number gap = number_work(arena, shown_of_score(standings, contrast.criterion, contrast.ours).number, '-',
                           shown_of_score(standings, contrast.criterion, contrast.theirs).number);
  return (Shown){.number = number_is_blank(gap) ? gap : number_abs(arena, gap), .format = format};
}

static void compare(Explanation *explanation, Arena *arena, Relation relation, size_t other) {
  const Standings *standings = explanation->standings;
  Comparison *comparison =
      arena_push(arena, &explanation->comparisons, &explanation->comparison_count, sizeof *comparison);
  if (!comparison) return;
  *comparison = (Comparison){.relation = relation, .position = other, .outcome = OUTCOME_UNPLACED};
  if (size_max(explanation->position, other) >= explanation->contest.placed_end) return;
  Parting parting = first_parting(&standings->ranking, explanation->position, other);
  comparison->outcome = parting.criterion == NO_INDEX   ? OUTCOME_LEVEL
                        : explanation->position < other ? OUTCOME_AHEAD
                                                        : OUTCOME_BEHIND;
  retrace(&(Retracing){explanation, arena, comparison, parting});
  if (comparison_is_decided(comparison) && !arena->failed)
    comparison->margin = margin_of(standings, arena, comparison->decider);
}

bool explanation_compare(Explanation *explanation, Arena *arena, ExplainRequest request) {
  size_t position = explanation->position;
  size_t start = explanation->tie_start;
  size_t end = explanation->tie_end;
  for (size_t i = 0; i < request.other_count; i++)
    compare(explanation, arena, RELATION_ASKED, request.others[i]);
  if (request.other_count == 0 && position < explanation->contest.placed_end) {
    if (start > explanation->contest.start) compare(explanation, arena, RELATION_ABOVE, start - 1);
    if (end - start > 1)
      compare(explanation, arena, RELATION_JOINT, position + 1 < end ? position + 1 : position - 1);
    if (end < explanation->contest.placed_end) compare(explanation, arena, RELATION_BELOW, end);
  }
  return !arena->failed;
}
