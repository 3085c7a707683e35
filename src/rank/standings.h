/* The result: a ranking with its places numbered, and the rows of it that are printed. */
#ifndef PODIUM_RANK_STANDINGS_H
#define PODIUM_RANK_STANDINGS_H

#include "rank/prizes.h"
#include "tally/tally.h"

/* One of the columns that a `show … per` has made. */
typedef struct {
  const Spread *spread;
  Text label;
  Score score;
  const bool *is_in_contest; /* For each contest: some entry has a row for it. */
} SpreadColumn;

typedef struct {
  const Plan *plan;
  const Tally *tally;
  const Scores *scores;
  const PrintFormat *formats; /* For each node. */
  Ranking ranking;
  uint32_t *half_places; /* For each position, twice its place; 0 where it has none. */
  size_t row_count;
  uint32_t *positions; /* Of the printed rows; NULL where every position is one. */
  Awards awards;
  Score prizes, amounts; /* Where the rules have prizes: each entry's, as they are printed. */
  Score displayed;       /* Where they have `display`. */
  SpreadColumn *spread_columns;
  size_t spread_column_count;
  /* For each entry, twice its place in earlier standings, 0 where it had none, or one of the two values
   * below. NULL where there are no earlier standings. */
  const uint32_t *earlier_places;
} Standings;

/* The earlier standings lack the entry: because it is new, or perhaps only because `top` cut them short. */
#define EARLIER_ABSENT UINT32_MAX
#define EARLIER_CUT_OFF (UINT32_MAX - 1)

/* Ranks a finished tally, in whose arena the standings then live. Whether
 * it succeeds or not, call standings_free. */
bool standings_make(Standings *standings, Tally *tally, bool lists_all);
void standings_free(Standings *standings);

/* last_stage.c: the step of standings_make that follows the ranking. */
bool standings_finish(Standings *standings, Tally *tally);

/* What people are told that the entry is called. */
void standings_print_name(const Standings *standings, uint32_t entry, Buffer *out);

static inline size_t standings_position(const Standings *standings, size_t row) {
  return standings->positions ? standings->positions[row] : row;
}
static inline uint32_t standings_entry(const Standings *standings, size_t position) {
  return standings->ranking.ordering.order[position];
}

/* What parts a printed row from the one above, where both have a place; otherwise PARTED_BY_CONTEST. */
static inline uint16_t standings_parted_from_above(const Standings *standings, size_t row) {
  size_t position = standings_position(standings, row);
  bool follows = row > 0 && standings_position(standings, row - 1) + 1 == position &&
                 standings->half_places[position] > 0;
  return follows ? standings->ranking.ordering.parted[position - 1] : PARTED_BY_CONTEST;
}

/* Gives twice the place of each of the span's positions, the first at index 0, as `ties` numbers them. */
void ranking_number_places(const Ranking *ranking, ContestSpan span, uint32_t *half_places);

static inline Number place_of_halves(uint32_t halves) {
  return halves == 0       ? number_blank()
         : halves % 2 == 0 ? number_whole(halves / 2)
                           : number_decimal((int64_t)halves * 5, 1);
}

/* Blank where it has none. */
static inline Number standings_place(const Standings *standings, size_t position) {
  return place_of_halves(standings->half_places[position]);
}

/* Whether another entry has the same place. */
bool standings_is_shared(const Standings *standings, size_t position);

/* The position after the last whose place is made known. A prize names its winners, even where `top` leaves
 * them out. */
size_t standings_shown_end(const Standings *standings, ContestSpan span);

/* Fails where a place that is printed is shared under `ties refuse`, or a tie leaves a prize undecided. An
 * audit gets a warning instead. */
bool standings_refuse_ties(const Standings *standings, WarningLog *log);

#endif
