/* Instant run-off. Each ballot lies on the pile of an entry that is still standing, and is looked at again
 * only when that entry goes out. A recount deals no ballots for as long as it has the same entries standing
 * as the whole count had, since it can take its votes from there. */
#include "base/text/display.h"
#include "functions/across/ballots.h"

enum { NAMES_LISTED = 20 };

typedef struct {
  Call *call;
  Count *count;
  const Ballot *ballots;
  uint32_t *next; /* For each ballot, the next on its pile. */
  uint32_t
      *piles;     /* The top of each seat's. After them comes that of the ballots whose best two are level. */
  int64_t *votes; /* For each seat. */
  uint32_t *standing; /* The seats that are. */
  size_t standing_count;
  bool *is_out;
  bool is_dealt;
} Runoff;

/* NO_INDEX for a ballot that has no entry left. */
static size_t find_pile(const Runoff *runoff, const Ballot *ballot) {
  size_t pile = NO_INDEX;
  uint32_t best = 0;
  for (const Preference *choice = ballot->choices; choice < ballot->choices + ballot->count; choice++) {
    if (runoff->is_out[choice->seat] || (pile != NO_INDEX && choice->rank > best)) continue;
    pile = pile != NO_INDEX && choice->rank == best ? runoff->count->seat_count : choice->seat;
    best = choice->rank;
  }
  return pile;
}

static void deal(Runoff *runoff, uint32_t number) {
  const Ballot *ballot = &runoff->ballots[number];
  size_t pile = find_pile(runoff, ballot);
  if (pile == NO_INDEX || ballot == runoff->count->absent) return;
  runoff->next[number] = runoff->piles[pile];
  runoff->piles[pile] = number;
  if (pile != runoff->count->seat_count) runoff->votes[pile] += ballot->weight;
}

static void deal_pile(Runoff *runoff, size_t pile) {
  uint32_t number = runoff->piles[pile];
  runoff->piles[pile] = NO_INDEX;
  while (number != NO_INDEX) {
    uint32_t next = runoff->next[number];
    deal(runoff, number);
    number = next;
  }
}

static bool follows_whole(const Runoff *runoff) {
  const Count *count = runoff->count;
  for (size_t seat = 0; count->whole && seat < count->seat_count; seat++)
    if (runoff->is_out[seat] != (count->whole->last_round[seat] < count->round_count)) return false;
  return count->whole;
}

/* Gives each entry that is standing its votes for the next round. */
static void open_round(Runoff *runoff, size_t ballot_count) {
  const Count *count = runoff->count;
  size_t seats = count->seat_count;
  if (runoff->is_dealt) {
    for (size_t pile = 0; pile <= seats; pile++)
      if (pile == seats || runoff->is_out[pile]) deal_pile(runoff, pile);
  } else if (follows_whole(runoff)) {
    memcpy(runoff->votes, count->whole->votes + count->round_count * seats, seats * sizeof(int64_t));
    size_t pile = find_pile(runoff, count->absent);
    if (pile < seats) runoff->votes[pile] -= count->absent->weight;
  } else {
    memset(runoff->votes, 0, seats * sizeof(int64_t));
    for (uint32_t number = 0; number < ballot_count; number++) deal(runoff, number);
    runoff->is_dealt = true;
  }
}

/* Notes the votes, and says whether the count is over. */
static bool close_round(Runoff *runoff) {
  Count *count = runoff->count;
  int64_t total = 0;
  int64_t most = 0;
  for (size_t i = 0; i < runoff->standing_count; i++) {
    uint32_t seat = runoff->standing[i];
    count->votes[count->round_count * count->seat_count + seat] = runoff->votes[seat];
    count->last_round[seat] = (uint32_t)count->round_count;
    total += runoff->votes[seat];
    if (runoff->votes[seat] > most) most = runoff->votes[seat];
  }
  count->round_count++;
  return runoff->standing_count == 1 || most > total - most;
}

/* Negative where `a` should go out before `b`: by this round, the earlier ones, and then the later criteria.
 */
static int compare_seats(const Runoff *runoff, uint32_t a, uint32_t b) {
  const Count *count = runoff->count;
  for (size_t round = count->round_count; round-- > 0;) {
    const int64_t *votes = count->votes + round * count->seat_count;
    if (votes[a] != votes[b]) return votes[a] < votes[b] ? -1 : 1;
  }
  const uint32_t *ranks = runoff->call->later_ranks;
  return ranks ? (ranks[count->entries[a]] < ranks[count->entries[b]]) -
                     (ranks[count->entries[a]] > ranks[count->entries[b]])
               : 0;
}

/* Whether the entries with the fewest votes lie in a bottom group that could not together catch the next. */
static bool are_all_doomed(const Runoff *runoff) {
  for (size_t i = 0; i < runoff->standing_count; i++) {
    int64_t next = runoff->votes[runoff->standing[i]];
    int64_t below = 0;
    bool has_any = false;
    for (size_t k = 0; k < runoff->standing_count; k++) {
      int64_t votes = runoff->votes[runoff->standing[k]];
      has_any |= votes < next;
      if (votes < next) below += votes;
    }
    if (has_any && below < next) return true;
  }
  return false;
}

static bool refuse_tie(Runoff *runoff, uint32_t last, size_t level) {
  Call *call = runoff->call;
  Count *count = runoff->count;
  if (count->tied) return true;
  count->tied = arena_array(call->arena, level, sizeof(uint32_t));
  if (!count->tied) return false;
  for (size_t i = 0; i < runoff->standing_count; i++)
    if (compare_seats(runoff, runoff->standing[i], last) == 0)
      count->tied[count->tied_count++] = count->entries[runoff->standing[i]];
  if (call->refusal) return true;
  Buffer *out = call->scratch;
  Buffer name = {0};
  size_t listed = size_min(level, NAMES_LISTED);
  out->size = 0;
  for (size_t i = 0; i < listed; i++) {
    name.size = 0;
    call->field.print_entry(&call->field, count->tied[i], &name);
    buffer_add_joiner(out, i, listed + (level > listed));
    buffer_add_string(out, quoted(buffer_text(&name)).text);
  }
  if (level > listed) buffer_format(out, " and %zu more", level - listed);
  buffer_format(out,
                " are level for the fewest votes in round %zu, and it matters which goes out; they need a "
                "criterion that parts them",
                runoff->count->round_count);
  bool ok = !name.failed;
  buffer_free(&name);
  call->refusal_kind = REFUSAL_OF_TIE;
  return ok && call_refuse(call, runoff->count->entries[last], buffer_text(out));
}

/* Past a tie that is refused, the first of the level entries goes out, unless no others are left. */
static bool put_out_last(Runoff *runoff) {
  uint32_t last = runoff->standing[0];
  size_t level = 1;
  for (size_t i = 1; i < runoff->standing_count; i++) {
    int order = compare_seats(runoff, runoff->standing[i], last);
    level = order < 0 ? 1 : level + (order == 0);
    if (order < 0) last = runoff->standing[i];
  }
  bool is_refused = level > 1 && !are_all_doomed(runoff);
  if (is_refused && !refuse_tie(runoff, last, level)) return false;
  bool goes_alone = is_refused && level < runoff->standing_count;
  size_t kept = 0;
  for (size_t i = 0; i < runoff->standing_count; i++) {
    uint32_t seat = runoff->standing[i];
    runoff->is_out[seat] = goes_alone ? seat == last : compare_seats(runoff, seat, last) == 0;
    if (!runoff->is_out[seat]) runoff->standing[kept++] = seat;
  }
  runoff->standing_count = kept;
  return true;
}

bool count_runoff(Call *call, Count *count, const Ballot *ballots, size_t ballot_count, Number *values,
                  Number *order) {
  Arena arena = {0};
  size_t seats = count->seat_count;
  Runoff runoff = {call,
                   count,
                   ballots,
                   arena_array(&arena, ballot_count, sizeof(uint32_t)),
                   arena_array(&arena, seats + 1, sizeof(uint32_t)),
                   arena_zeroed(&arena, seats, sizeof(int64_t)),
                   array_of_indexes(&arena, seats),
                   seats,
                   arena_zeroed(&arena, seats, sizeof(bool)),
                   false};
  count->votes = arena_zeroed(call->arena, seats * seats, sizeof(int64_t));
  count->last_round = arena_array(call->arena, seats, sizeof(uint32_t));
  bool ok = !arena.failed && !call->arena->failed;
  if (ok) memset(runoff.piles, 0xFF, (seats + 1) * sizeof(uint32_t));
  while (ok && runoff.standing_count > 0 && !(count->whole && call->refusal)) {
    open_round(&runoff, ballot_count);
    if (close_round(&runoff)) break;
    ok = put_out_last(&runoff);
  }
  for (size_t seat = 0; ok && seat < seats; seat++) {
    int64_t votes = count->votes[count->last_round[seat] * seats + seat];
    values[count->entries[seat]] = count_votes(count, votes);
    order[count->entries[seat]] =
        number_whole(runoff.is_out[seat] ? count->last_round[seat] : (int64_t)seats + votes);
  }
  arena_free(&arena);
  return ok;
}
