/* Counting ballots. ballots.c sorts the marks into ballots, and pairs.c and runoff.c count them.
 *
 * A call has a value for each entry. Its operands are lists that run in step, as their values came: the
 * marks, the weight of each mark's ballot, and that ballot's judge. Without judges, a mark's key is its row.
 * A weight or a judge that the rules do not have is no list. The last operand says which entries take part.
 */
#ifndef PODIUM_FUNCTIONS_ACROSS_BALLOTS_H
#define PODIUM_FUNCTIONS_ACROSS_BALLOTS_H

#include "functions/function.h"

enum { BALLOT_MARKS, BALLOT_WEIGHTS, BALLOT_JUDGES, BALLOT_TAKES_PART };

/* The table of pairs grows with the square of the entries, and Schulze's paths with the cube. */
enum { BALLOT_ENTRIES_LIMIT = 1000 };

/* These pass a weight and a judge on, and fail for one that is missing. */
extern const Function BALLOT_WEIGHT, BALLOT_JUDGE;

typedef struct {
  uint32_t seat;
  uint32_t rank; /* The lower, the better. */
} Preference;

typedef struct {
  Preference *choices; /* No seat comes twice. */
  uint32_t count;
  uint32_t mark; /* One of its marks, among the call's. */
  int64_t weight;
} Ballot;

/* One contest's. Its entries have seats, in the order of their first rows. Votes are whole numbers, of which
 * `one_vote` make one, and all of them together fit in 62 bits. */
typedef struct Count Count;
struct Count {
  size_t seat_count;
  uint32_t *entries; /* For each seat. */
  int64_t one_vote;
  /* For seats a and b, at a * seat_count + b. */
  int64_t *above; /* The votes that put a above b. */
  int64_t *paths; /* Schulze's: the strongest path from a to b. */
  /* A run-off's. */
  size_t round_count;
  int64_t *votes;       /* For each round, and then each seat. */
  uint32_t *last_round; /* For each seat, the last that it reached. */
  uint32_t *tied;       /* The entries that were first level where it mattered which went out. */
  size_t tied_count;
  /* Where the field keeps them. */
  const Ballot *ballots;
  size_t ballot_count;
  /* In a recount: the count of all the ballots, and the one that is now left out. */
  const Count *whole;
  const Ballot *absent;
};

/* A call's notes are a Count for each group of its field. */
static inline const Count *count_of_entry(const Call *call, size_t entry) {
  return (const Count *)call->notes + call->field.groups.of[entry];
}

static inline Number count_votes(const Count *count, int64_t votes) {
  return (Number){.numerator = votes, .denominator = count->one_vote};
}

/* Sets the value of each entry that has a seat, and with a run-off its order too. It returns false only when
 * memory runs out. */
typedef bool Counter(Call *call, Count *count, const Ballot *ballots, size_t ballot_count, Number *values,
                     Number *order);

Counter count_copeland, count_schulze, count_runoff;

/* Counts a contest's kept ballots again without one, starting from what was found with it. `call` is a copy
 * of the one that counted them, with its own memory and no refusal. */
bool ballots_recount(Call *call, const Count *whole, const Ballot *absent, Number *values, Number *order);

#endif
