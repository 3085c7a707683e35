/* The methods that set each entry against each other: Copeland's and Schulze's. */
#include "base/platform/threads.h"
#include "base/text/display.h"
#include "functions/across/ballots.h"

static bool check_all_ranked(Call *call, const Count *count, const Ballot *ballots, size_t ballot_count) {
  size_t *marks = arena_zeroed(call->arena, count->seat_count, sizeof *marks);
  for (const Ballot *ballot = ballots; marks && ballot < ballots + ballot_count; ballot++)
    for (size_t i = 0; i < ballot->count; i++) marks[ballot->choices[i].seat]++;
  for (size_t seat = 0; marks && seat < count->seat_count; seat++) {
    if (marks[seat] == ballot_count) continue;
    Buffer *out = call->scratch;
    out->size = 0;
    call->field.print_entry(&call->field, count->entries[seat], out);
    Excerpt name = quoted(buffer_text(out));
    out->size = 0;
    buffer_format(out,
                  "%s is unranked on %zu of the %zu ballots, which could mean last, or no opinion; say which",
                  name.text, ballot_count - marks[seat], ballot_count);
    call->refusal_kind = REFUSAL_UNRANKED;
    return call_refuse(call, count->entries[seat], buffer_text(out));
  }
  return marks;
}

typedef struct {
  const Ballot *ballots;
  size_t seats;
  bool puts_last;
  _Atomic int64_t *sums; /* The table of pairs, and then the votes that rank each seat. */
} Pairing;

/* Where the unranked come last, a is above b on every ballot that has a, but for those that have b no lower.
 * So either way only the pairs that are on a ballot are gone through. */
static bool add_pairs(void *context, size_t from, size_t to) {
  const Pairing *pairing = context;
  size_t seats = pairing->seats;
  uint32_t flip = pairing->puts_last;
  int64_t *sums = memory_zeroed(seats * seats + seats, sizeof *sums);
  for (const Ballot *ballot = pairing->ballots + from; sums && ballot < pairing->ballots + to; ballot++) {
    const Preference *end = ballot->choices + ballot->count;
    int64_t weight = ballot->weight;
    for (const Preference *a = ballot->choices; a < end; a++) {
      int64_t *row = sums + a->seat * seats;
      uint32_t rank = a->rank;
      sums[seats * seats + a->seat] += weight;
      for (const Preference *b = ballot->choices; b < end; b++)
        row[b->seat] += -(int64_t)((rank < b->rank) ^ flip) & weight;
    }
  }
  for (size_t i = 0; sums && i < seats * seats + seats; i++) pairing->sums[i] += sums[i];
  bool ok = sums;
  memory_free(sums);
  return ok;
}

/* A recount takes the pairs of the absent ballot from those of the whole. */
static bool count_pairs(Call *call, Count *count, const Ballot *ballots, size_t ballot_count) {
  size_t seats = count->seat_count;
  if (count->whole) ballots = count->absent, ballot_count = 1;
  Pairing pairing = {ballots, seats, call->field.unranked == UNRANKED_LAST,
                     memory_zeroed(seats * seats + seats, sizeof *pairing.sums)};
  count->above = arena_array(call->arena, seats * seats, sizeof(int64_t));
  bool ok =
      count->above && pairing.sums &&
      (call->field.unranked != UNRANKED_UNSAID || check_all_ranked(call, count, ballots, ballot_count)) &&
      threads_share(call->threads, ballot_count, add_pairs, &pairing);
  for (size_t i = 0; ok && i < seats * seats; i++)
    count->above[i] =
        pairing.puts_last ? pairing.sums[seats * seats + i / seats] - pairing.sums[i] : pairing.sums[i];
  for (size_t i = 0; ok && count->whole && i < seats * seats; i++)
    count->above[i] = count->whole->above[i] - count->above[i];
  memory_free((void *)pairing.sums);
  return ok;
}

bool count_copeland(Call *call, Count *count, const Ballot *ballots, size_t ballot_count, Number *values,
                    Number *order) {
  (void)order;
  size_t seats = count->seat_count;
  if (!count_pairs(call, count, ballots, ballot_count)) return false;
  for (size_t a = 0; a < seats; a++) {
    int64_t halves = -1; /* It draws with itself. */
    for (size_t b = 0; b < seats; b++) {
      int64_t lead = count->above[a * seats + b] - count->above[b * seats + a];
      halves += (lead > 0) + (lead >= 0);
    }
    values[count->entries[a]] = number_decimal(5 * halves, 1);
  }
  return true;
}

/* Floyd and Warshall's way: each entry in turn is tried as a step on every path. */
static void widen_paths(int64_t *paths, size_t seats) {
  for (size_t step = 0; step < seats; step++) {
    const int64_t *onward = paths + step * seats;
    for (int64_t *row = paths; row < paths + seats * seats; row += seats) {
      int64_t first = row[step];
      for (size_t b = 0; first > 0 && b < seats; b++) {
        int64_t strength = first < onward[b] ? first : onward[b];
        row[b] = strength > row[b] ? strength : row[b];
      }
    }
  }
}

bool count_schulze(Call *call, Count *count, const Ballot *ballots, size_t ballot_count, Number *values,
                   Number *order) {
  (void)order;
  size_t seats = count->seat_count;
  int64_t *paths = count->paths = arena_array(call->arena, seats * seats, sizeof *paths);
  if (!paths || !count_pairs(call, count, ballots, ballot_count)) return false;
  for (size_t a = 0; a < seats; a++)
    for (size_t b = 0; b < seats; b++)
      paths[a * seats + b] =
          count->above[a * seats + b] > count->above[b * seats + a] ? count->above[a * seats + b] : 0;
  widen_paths(paths, seats);
  for (size_t a = 0; a < seats; a++) {
    int64_t beaten = 0;
    for (size_t b = 0; b < seats; b++) beaten += paths[a * seats + b] > paths[b * seats + a];
    values[count->entries[a]] = number_whole(beaten);
  }
  return true;
}
