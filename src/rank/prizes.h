/* Giving the prizes. Each keeps a verdict on every entry, and the order in which it went through them, so the
 * reason that is given for a prize cannot disagree with the prize. */
#ifndef PODIUM_RANK_PRIZES_H
#define PODIUM_RANK_PRIZES_H

#include "rank/ranking.h"

typedef enum {
  VERDICT_UNPLACED,
  VERDICT_NOT_ADMITTED,
  VERDICT_NO_GROUP,
  VERDICT_NO_VALUE,
  /* From here on, the entry is a contender. */
  VERDICT_HAS_ANOTHER,
  VERDICT_BEHIND,
  VERDICT_TOO_DEAR,
  VERDICT_WON,
} Verdict;

/* One prize, in all the contests. A field is a contest, or one group of its `per`. */
typedef struct {
  const Prize *prize;
  const PlanPrize *planned;
  uint8_t *verdicts;     /* For each entry. */
  Number *amounts;       /* Likewise; NULL where it pays nothing. */
  Number *left;          /* Likewise under `spending`: what was left when its turn came. */
  bool *is_undecided;    /* Likewise: a tie that the rules refuse leaves it open. NULL where none does. */
  uint32_t *field_of;    /* Likewise; NO_INDEX for one that is in none. */
  const uint32_t *ranks; /* Likewise: it is lower for one that is ahead. */
  size_t field_count;    /* They come in the order of their best entries. */
  uint32_t *namers;      /* For each field, the entry that spells its name. */
  uint32_t *sizes;       /* For each field, how many entries the condition admits. */
  uint32_t *starts;      /* For each field and then the end, where its contenders begin in `contenders`. */
  uint32_t *contenders;  /* The best first. */
} Award;

typedef struct {
  Award *items;
  size_t count;
  uint32_t *first_won; /* For each entry, the number of its first prize, or NO_INDEX. */
  Number *paid;        /* For each entry. */
  bool pays;
  Text undecided; /* Says where a tie first stood in the way of a prize; empty if none did. */
  Line undecided_line;
  bool undecided_has_own_order; /* That prize has a `by`, so no `then` statement would settle it. */
} Awards;

/* Gives the prizes, and with them sets the values of the frame's nodes that wait for the last stage. */
bool awards_give(Awards *awards, Frame *frame, Scores *scores, const Ranking *ranking);

/* How many could have it in that field, if none were level. Not for `all` or `spending`. */
uint64_t award_places(const Award *award, size_t field);

/* "Track: Climate". With NO_INDEX, the name alone. */
void award_print_name(const Award *award, const Scores *scores, uint32_t field, Buffer *out);

/* "Climate". */
void award_print_group(const Award *award, const Scores *scores, uint32_t field, Buffer *out);

#endif
