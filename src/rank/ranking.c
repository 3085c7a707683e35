#include "rank/ranking.h"

typedef struct {
  SortKey *keys;
  size_t count;
} SortKeys;

Standing scores_standing(const Plan *plan, const Scores *scores, size_t entry) {
  if (scores_exclusion(plan, scores, entry).size > 0) return UNPLACED_EXCLUDED;
  if (plan->absence_loses_place && !numbers_true_at(&scores->outputs[plan->added].vector.numbers, entry))
    return UNPLACED_ABSENT;
  return score_blank_at(&scores->outputs[0], entry) ? UNPLACED_BLANK : PLACED;
}

/* Sets `unplaced` to 1 for each entry with no place; it stays NULL where there are none. */
static bool find_standings(Ranking *ranking, Arena *arena, uint32_t **unplaced) {
  const Plan *plan = ranking->plan;
  const Score *first = &ranking->scores->outputs[0];
  size_t count = ranking->scores->entries.count;
  if (plan->exclusion == NO_INDEX && !plan->absence_loses_place && !first->vector.numbers.has_blank)
    return true;
  ranking->standings = arena_array(arena, count, sizeof(uint32_t));
  *unplaced = arena_array(arena, count, sizeof(uint32_t));
  for (size_t entry = 0; !arena->failed && entry < count; entry++) {
    ranking->standings[entry] = scores_standing(plan, ranking->scores, entry);
    (*unplaced)[entry] = ranking->standings[entry] != PLACED;
  }
  return !arena->failed;
}

static void add_listing_keys(const Ranking *ranking, bool ends_with_rows, SortKeys *keys) {
  static const Alphabet BYTES = {0};
  const Plan *plan = ranking->plan;
  const Entries *entries = &ranking->scores->entries;
  if (plan->list_by != NO_INDEX)
    keys->keys[keys->count++] =
        criterion_sort_key(&plan->outputs[plan->list_by], &ranking->scores->outputs[plan->list_by],
                           &ranking->alphabet, PARTED_BY_LISTING);
  for (size_t k = plan->contest_key_count; k < plan->key_count; k++)
    keys->keys[keys->count++] = alphabet_sort_key(&ranking->alphabet, entries->keys[k], PARTED_BY_LISTING);
  for (size_t k = plan->contest_key_count; ranking->alphabet.collator && k < plan->key_count; k++)
    keys->keys[keys->count++] = alphabet_sort_key(&BYTES, entries->keys[k], PARTED_BY_LISTING);
  if (entries->rows && ends_with_rows)
    keys->keys[keys->count++] = sort_key_of_words(entries->rows, UINT64_MAX, PARTED_BY_LISTING);
}

static bool refine(Ranking *ranking, SortKeys *keys) {
  size_t count = keys->count;
  keys->count = 0;
  return ordering_refine(&ranking->ordering, keys->keys, count);
}

/* Leaves the last keys in `keys`, so that they can share a sort with the listing's. */
static bool apply_criteria(Ranking *ranking, RankRequest request, SortKeys *keys) {
  const Plan *plan = ranking->plan;
  for (size_t i = 0, end = 0; i < plan->criterion_count; i = end) {
    const Output *criterion = &plan->outputs[i];
    for (end = i + 1;
         criterion->block && end < plan->criterion_count && plan->outputs[end].block == criterion->block;)
      end++;
    if (!criterion->block)
      keys->keys[keys->count++] = criterion_sort_key(criterion, &ranking->scores->outputs[i],
                                                     &ranking->alphabet, (uint16_t)(PARTED_BY_CRITERION + i));
    else if (!refine(ranking, keys) || !ranking_apply_block(ranking, request, i, end - i))
      return false;
  }
  return true;
}

size_t ranking_tie_end(const Ranking *ranking, size_t position) {
  while (ranking->ordering.parted[position] >= PARTED_BY_LISTING) position++;
  return position + 1;
}

static void find_spans(Ranking *ranking) {
  const Entries *entries = &ranking->scores->entries;
  const Ordering *ordering = &ranking->ordering;
  uint64_t top = ranking->plan->rules->top;
  for (size_t contest = 0, at = 0; contest < entries->contest_count; contest++) {
    ContestSpan span = {at, at, at, at};
    if (at < ordering->count && entries_contest(entries, ordering->order[at]) == contest) {
      while (ordering->parted[at] > PARTED_BY_STANDING) at++;
      span.placed_end =
          ranking_standing(ranking, ordering->order[span.start]) == PLACED ? at + 1 : span.start;
      while (ordering->parted[at] != PARTED_BY_CONTEST) at++;
      span.end = ++at;
    }
    span.top_end = top == 0 ? span.end
                   : top >= span.placed_end - span.start
                       ? span.placed_end
                       : ranking_tie_end(ranking, span.start + (size_t)top - 1);
    ranking->contests[contest] = span;
  }
}

/* Criteria do not order the entries that have no place, and nothing need order those far past the cut. */
static void prepare_listing(Ranking *ranking, bool lists_all) {
  uint16_t *parted = ranking->ordering.parted;
  for (size_t contest = 0; contest < ranking->scores->entries.contest_count; contest++) {
    ContestSpan span = ranking->contests[contest];
    for (size_t at = span.placed_end; at + 1 < span.end; at++) parted[at] = STILL_LEVEL;
    size_t needed = span.top_end < span.placed_end ? ranking_tie_end(ranking, span.top_end) : span.top_end;
    for (size_t at = needed; !lists_all && at < span.end; at++)
      if (parted[at] == STILL_LEVEL) parted[at] = PARTED_BY_LISTING;
  }
}

bool ranking_make(Ranking *ranking, RankRequest request) {
  const Plan *plan = request.plan;
  const Entries *entries = &request.scores->entries;
  *ranking = (Ranking){.plan = plan,
                       .scores = request.scores,
                       .contests = arena_array(request.arena, entries->contest_count, sizeof(ContestSpan))};
  SortKeys keys = {
      arena_array(request.arena, plan->criterion_count + 2 * plan->key_count + 4, sizeof(SortKey)), 0};
  uint32_t *unplaced = NULL;
  if (!find_standings(ranking, request.arena, &unplaced) || request.arena->failed ||
      !ordering_init(&ranking->ordering, entries->count, request.threads) ||
      (plan->rules->locale.size > 0 && alphabet_open(&ranking->alphabet, plan->rules->locale) != ALPHABET_OK))
    return false;
  if (entries->contest)
    keys.keys[keys.count++] =
        sort_key_of_ids(entries->contest, size_max(entries->contest_count, 1) - 1, PARTED_BY_CONTEST);
  if (unplaced) keys.keys[keys.count++] = sort_key_of_ids(unplaced, 1, PARTED_BY_STANDING);
  if (!apply_criteria(ranking, request, &keys)) return false;
  if (plan->rules->top == 0) add_listing_keys(ranking, true, &keys);
  if (!refine(ranking, &keys)) return false;
  find_spans(ranking);
  if (plan->rules->top == 0 && !unplaced) return true;
  prepare_listing(ranking, request.lists_all);
  /* Namesakes with no place stay in the order of their criteria, which holds whether rows are known or not.
   */
  add_listing_keys(ranking, plan->rules->top > 0, &keys);
  return refine(ranking, &keys);
}

void ranking_free(Ranking *ranking) {
  ordering_free(&ranking->ordering);
  alphabet_close(&ranking->alphabet);
}

uint32_t ranking_decider(const Ranking *ranking, size_t position) {
  uint16_t parted = ranking->ordering.parted[position];
  return parted >= PARTED_BY_CRITERION && parted < PARTED_BY_LISTING
             ? (uint32_t)(parted - PARTED_BY_CRITERION)
             : NO_INDEX;
}

void ranking_parted_scores(const Ranking *ranking, size_t position, ScoreOf *ahead, ScoreOf *behind) {
  uint32_t criterion = ranking_decider(ranking, position);
  const Round *round =
      ranking->plan->outputs[criterion].block ? ranking->rounds[ranking->round_of[position]] : NULL;
  ScoreOf *both[] = {ahead, behind};
  for (size_t i = 0; i < COUNT_OF(both); i++) {
    uint32_t entry = ranking->ordering.order[position + i];
    *both[i] = round ? (ScoreOf){&round->scores[criterion - round->first_criterion], round_find(round, entry)}
                     : (ScoreOf){&ranking->scores->outputs[criterion], entry};
  }
}

bool ranking_prune(const Plan *plan, const Scores *scores, uint32_t *kept, size_t *kept_count, Number *bars) {
  Arena arena = {0};
  Ranking ranking;
  bool ok =
      ranking_make(&ranking, (RankRequest){.plan = plan, .scores = scores, .arena = &arena, .threads = 1});
  *kept_count = 0;
  for (size_t contest = 0; ok && contest < scores->entries.contest_count; contest++) {
    ContestSpan span = ranking.contests[contest];
    bool has_next = span.top_end < span.placed_end;
    for (size_t at = span.start; at < span.top_end + has_next; at++)
      kept[(*kept_count)++] = ranking.ordering.order[at];
    if (has_next)
      bars[contest] = numbers_get(&scores->outputs[0].vector.numbers, ranking.ordering.order[span.top_end]);
    /* One entry stays even where none has a place, to show that there were some. */
    if (span.placed_end == span.start && span.start < span.end)
      kept[(*kept_count)++] = ranking.ordering.order[span.start];
  }
  ranking_free(&ranking);
  arena_free(&arena);
  return ok;
}
