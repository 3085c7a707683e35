/* Entries in order, and what parted each from the next. The sort itself records that, so a reason that is
 * given for a place cannot disagree with the place. */
#ifndef PODIUM_RANK_RANKING_H
#define PODIUM_RANK_RANKING_H

#include "tally/criteria.h"

/* What parts a position from the next. Criterion i has the label PARTED_BY_CRITERION + i. */
enum { PARTED_BY_CONTEST, PARTED_BY_STANDING, PARTED_BY_CRITERION, PARTED_BY_LISTING = STILL_LEVEL - 1 };

typedef enum { PLACED, UNPLACED_EXCLUDED, UNPLACED_BLANK, UNPLACED_ABSENT } Standing;

Standing scores_standing(const Plan *plan, const Scores *scores, size_t entry);

/* One application of a block of criteria `among tied`, to every group that was level at the time. */
typedef struct {
  size_t first_criterion, criterion_count;
  Frame frame;             /* Each group is one of its contests, and its rows are their matches. */
  const uint32_t *entries; /* In rising order: which of the ranking's entries each of the frame's is. */
  Score *scores;           /* For each criterion of the block. */
} Round;

/* Positions of one contest: those with a place come first. */
typedef struct {
  size_t start, placed_end, end;
  size_t top_end; /* Of those that `top` prints, or `end` where there is no `top`. */
} ContestSpan;

typedef struct {
  const Plan *plan;
  const Scores *scores;
  Ordering ordering;
  uint32_t *standings; /* A Standing for each entry; NULL where all are placed. */
  ContestSpan *contests;
  Round **rounds;
  size_t round_count;
  uint32_t
      *round_of; /* For each position that a criterion `among tied` parts from the next: in which round. */
  Alphabet alphabet;
} Ranking;

typedef struct {
  const Plan *plan;
  const Scores *scores;
  Frame *frame; /* Needed only for `among tied`. */
  Arena *arena;
  size_t threads;
  bool lists_all; /* Otherwise, level entries that `top` does not print may be left in any order. */
} RankRequest;

/* Whether it succeeds or not, call ranking_free. */
bool ranking_make(Ranking *ranking, RankRequest request);
void ranking_free(Ranking *ranking);

static inline Standing ranking_standing(const Ranking *ranking, size_t entry) {
  return ranking->standings ? (Standing)ranking->standings[entry] : PLACED;
}

/* The position after the last that shares this one's place. */
size_t ranking_tie_end(const Ranking *ranking, size_t position);

/* The criterion that puts this position ahead of the next, or NO_INDEX where none does. */
uint32_t ranking_decider(const Ranking *ranking, size_t position);

/* The values that a criterion compared, and the index of an entry among them. */
typedef struct {
  const Score *score;
  size_t index;
} ScoreOf;

/* Those of the entry at `position` and of the next, by the criterion that parts them. */
void ranking_parted_scores(const Ranking *ranking, size_t position, ScoreOf *ahead, ScoreOf *behind);

/* The entry's index in the round's frame, or NO_INDEX if it had no part in it. */
uint32_t round_find(const Round *round, uint32_t entry);

/* A Pruner. */
bool ranking_prune(const Plan *plan, const Scores *scores, uint32_t *kept, size_t *kept_count, Number *bars);

/* ---- head_to_head.c ---- */

/* Applies the block that begins at this criterion to the placed entries that are still level. */
bool ranking_apply_block(Ranking *ranking, RankRequest request, size_t first, size_t count);

#endif
