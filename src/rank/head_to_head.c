/* `among tied`. All the groups that are level go through a round together, and each later round is made from
 * the one before, so a round costs no more than the entries and matches that are still in it. */
#include "rank/ranking.h"
#include "tally/evaluate/among.h"
#include "tally/faults/faults.h"

/* A chain, in which each entry met only the next, loses just its ends in each round. That would take time and
 * memory with the square of its length, so all the rounds' sizes together are limited. */
enum { SIZE_LIMIT = 2000000, FIRST_ROUNDS_MORE = 10 };

uint32_t round_find(const Round *round, uint32_t entry) {
  size_t low = 0;
  for (size_t high = round->frame.entries.count; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(round->entries[middle] <= entry ? &low : &high) = middle;
  }
  return round->entries[low] == entry ? (uint32_t)low : NO_INDEX;
}

/* The groups that go into a round, in order. */
typedef struct {
  const Frame *frame;
  const uint32_t *entries; /* The ranking's entry for each of the frame's; NULL where they are the same. */
  uint32_t *groups;        /* For each of the frame's entries, or NO_INDEX. */
  size_t group_count;
  uint32_t *positions; /* Those that the groups fill in the ranking. */
  size_t position_count;
} Level;

/* Finds the runs of an ordering of the frame's entries that are still level. `positions` gives the ranking's
 * position for each of its own. In a later round, a group that nothing parted would only go round again. */
static bool find_level(const Ranking *ranking, const Ordering *ordering, const uint32_t *positions,
                       Level *level) {
  Arena *arena = level->frame->arena;
  level->groups = arena_array(arena, ordering->count, sizeof(uint32_t));
  level->positions = arena_array(arena, ordering->count, sizeof(uint32_t));
  if (arena->failed) return false;
  for (size_t at = 0, end = 0; at < ordering->count; at = end) {
    end = ordering_run_end(ordering, at);
    bool is_whole = (at == 0 || ordering->parted[at - 1] == PARTED_BY_CONTEST) &&
                    ordering->parted[end - 1] == PARTED_BY_CONTEST;
    bool goes_in =
        end - at > 1 && (positions ? !is_whole : ranking_standing(ranking, ordering->order[at]) == PLACED);
    for (size_t i = at; i < end; i++) {
      level->groups[ordering->order[i]] = goes_in ? (uint32_t)level->group_count : NO_INDEX;
      if (goes_in) level->positions[level->position_count++] = positions ? positions[i] : (uint32_t)i;
    }
    level->group_count += goes_in;
  }
  return true;
}

static Round *start_round(Ranking *ranking, const Level *level, size_t first, size_t count) {
  Arena *arena = level->frame->arena;
  Round *round = arena_copy(arena, &(Round){first, count, .scores = arena_array(arena, count, sizeof(Score))},
                            1, sizeof *round);
  Round **slot = arena_push(arena, &ranking->rounds, &ranking->round_count, sizeof(Round *));
  uint32_t *picked = NULL;
  if (arena->failed || !frame_among(level->frame, level->groups, level->group_count, &round->frame, &picked))
    return NULL;
  *slot = round;
  round->entries = level->entries ? array_gather(arena, level->entries, sizeof(uint32_t), picked,
                                                 round->frame.entries.count)
                                  : picked;
  for (size_t i = 0; i < count; i++)
    if (!score_evaluate(&round->frame, &ranking->plan->outputs[first + i], NULL, &round->scores[i]))
      return NULL;
  for (size_t entry = 0; round->frame.entry_faults && entry < round->frame.entries.count; entry++)
    faults_raise(round->frame.log, round->frame.entry_faults[entry]);
  return arena->failed ? NULL : round;
}

/* Orders the groups, and replaces `level` with those that are left. */
static bool play_round(Ranking *ranking, Level *level, size_t first, size_t count) {
  const Round *round = start_round(ranking, level, first, count);
  SortKey *keys = round ? arena_array(round->frame.arena, count + 1, sizeof *keys) : NULL;
  Ordering ordering;
  if (!keys || !ordering_init(&ordering, round->frame.entries.count, round->frame.threads)) return false;
  keys[0] = sort_key_of_ids(round->frame.entries.contest, level->group_count, PARTED_BY_CONTEST);
  for (size_t i = 0; i < count; i++)
    keys[i + 1] = criterion_sort_key(&ranking->plan->outputs[first + i], &round->scores[i],
                                     &ranking->alphabet, (uint16_t)(PARTED_BY_CRITERION + first + i));
  bool ok = ordering_refine(&ordering, keys, count + 1);
  const uint32_t *positions = level->positions;
  for (size_t i = 0; ok && i < ordering.count; i++) {
    ranking->ordering.order[positions[i]] = round->entries[ordering.order[i]];
    if (ordering.parted[i] == PARTED_BY_CONTEST) continue;
    ranking->ordering.parted[positions[i]] = ordering.parted[i];
    ranking->round_of[positions[i]] = (uint32_t)ranking->round_count - 1;
  }
  *level = (Level){.frame = &round->frame, .entries = round->entries};
  ok = ok && (!ranking->plan->outputs[first].repeats || find_level(ranking, &ordering, positions, level));
  ordering_free(&ordering);
  return ok;
}

static size_t round_size(const Round *round) {
  return round->frame.entries.count + round->frame.rows.count / 2;
}

static bool refuse_rounds(const Round *round, size_t number) {
  const Frame *frame = &round->frame;
  Line first = UINT64_MAX;
  for (size_t entry = 0; entry < frame->entries.count; entry++)
    first = frame->entries.lines[entry] < first ? frame->entries.lines[entry] : first;
  return diagnostics_fail(
      &frame->log->diagnostics, PODIUM_BAD_DATA, context_location(frame->context, first),
      "`among tied repeat` still had %zu entries level in round %zu, and has passed its limit of "
      "2,000,000 entries and matches beyond ten times the first round's; leave out `repeat`, or "
      "put a criterion before it that parts more of them",
      frame->entries.count, number);
}

bool ranking_apply_block(Ranking *ranking, RankRequest request, size_t first, size_t count) {
  if (!ranking->round_of)
    ranking->round_of = arena_zeroed(request.arena, ranking->ordering.count, sizeof(uint32_t));
  Level level = {.frame = request.frame->matches ? request.frame->matches : request.frame};
  if (!ranking->round_of || !find_level(ranking, &ranking->ordering, NULL, &level)) return false;
  for (size_t number = 1, size = 0, limit = SIZE_LIMIT; level.group_count > 0; number++) {
    if (!play_round(ranking, &level, first, count)) return false;
    const Round *round = ranking->rounds[ranking->round_count - 1];
    if (number == 1) limit += FIRST_ROUNDS_MORE * round_size(round);
    size += round_size(round);
    if (size > limit && level.group_count > 0) return refuse_rounds(round, number);
  }
  return true;
}
