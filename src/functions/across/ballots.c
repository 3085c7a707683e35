#include "functions/across/ballots.h"

#include "base/text/display.h"
#include "functions/families.h"

#define MOST_VOTES ((int64_t)1 << 62)

typedef struct {
  Call *call;
  Arena arena;
  const List *marks, *weights, *judges;
  Count *counts;
  uint32_t *seat_of; /* For each entry; NO_INDEX for one that takes no part. */
  uint32_t *seated;  /* The entries that take part, by contest and then by seat. */
  size_t seated_count;
  uint32_t *ballot_of; /* For each mark. Contests may share these numbers. */
  size_t ballot_numbers;
  int64_t one_vote;
} Sorting;

/* ---- Seats ---- */

static bool find_seats(Sorting *sorting) {
  Call *call = sorting->call;
  const Grouping *contests = &call->field.groups;
  Ordering ordering;
  if (!ordering_init(&ordering, call->count, 1)) return false;
  SortKey keys[] = {
      sort_key_of_ids(call->field.contests ? call->field.contests : contests->of, UINT32_MAX, 0),
      sort_key_of_words(call->field.rows, UINT64_MAX, 0)};
  bool ok = ordering_refine(&ordering, keys, COUNT_OF(keys));
  for (size_t at = 0; ok && at < call->count; at++) {
    uint32_t entry = ordering.order[at];
    Count *count = &sorting->counts[contests->of[entry]];
    sorting->seat_of[entry] = NO_INDEX;
    if (!numbers_true_at(call_numbers(call, BALLOT_TAKES_PART), entry)) continue;
    if (count->seat_count == 0) count->entries = sorting->seated + sorting->seated_count;
    sorting->seat_of[entry] = (uint32_t)count->seat_count++;
    sorting->seated[sorting->seated_count++] = entry;
  }
  ordering_free(&ordering);
  for (const Count *count = sorting->counts; ok && count < sorting->counts + contests->count; count++) {
    if (count->seat_count <= BALLOT_ENTRIES_LIMIT) continue;
    call->scratch->size = 0;
    buffer_format(call->scratch,
                  "this contest has %zu entries, and %s has a limit of 1,000; leave some out with `where` or "
                  "`exclude`, or rank by a sum of points",
                  count->seat_count, call->function->name);
    call->refusal_kind = REFUSAL_PAST_LIMIT;
    return call_refuse(call, count->entries[BALLOT_ENTRIES_LIMIT], buffer_text(call->scratch));
  }
  return ok;
}

/* ---- Ballots ---- */

/* Gives each number a code that rises with it, or falls, and is the same only for equal ones. `*range` gets a
 * bound on the codes, which is not far above how many numbers there are. */
static uint32_t *encode(Arena *arena, const Numbers *numbers, bool descending, size_t threads,
                        size_t *range) {
  enum { STEP = 1024, SPARE_BITS = 2 };
  uint32_t *codes = arena_array(arena, numbers->count, sizeof *codes);
  SortKey key = numbers_sort_key(numbers, descending, 0);
  bool is_narrow =
      key.encode && !key.compare && key.bits <= bits_for(numbers->count | STEP) + SPARE_BITS && key.bits < 32;
  *range = is_narrow ? (size_t)1 << key.bits : numbers->count;
  for (uint32_t from = 0; codes && is_narrow && from < numbers->count; from += STEP) {
    uint32_t items[STEP];
    uint64_t wide[STEP];
    size_t count = size_min(STEP, numbers->count - from);
    for (uint32_t i = 0; i < count; i++) items[i] = from + i;
    key.encode(&key, items, count, wide);
    for (size_t i = 0; i < count; i++) codes[from + i] = (uint32_t)wide[i];
  }
  if (!codes || is_narrow) return codes;
  Ordering ordering;
  bool ok = ordering_init(&ordering, numbers->count, threads) && ordering_refine(&ordering, &key, 1);
  for (uint32_t at = 0, code = 0; ok && at < numbers->count; at++) {
    codes[ordering.order[at]] = code;
    code += ordering.parted[at] != STILL_LEVEL;
  }
  ordering_free(&ordering);
  return ok ? codes : NULL;
}

static bool number_ballots(Sorting *sorting) {
  Call *call = sorting->call;
  if (!sorting->judges) {
    sorting->ballot_of =
        encode(&sorting->arena, &sorting->marks->keys, false, call->threads, &sorting->ballot_numbers);
    return sorting->ballot_of;
  }
  /* A judge's marks mostly come together, so only the first of each run is looked up. */
  const Cell *names = sorting->judges->values.cells;
  size_t count = sorting->marks->values.numbers.count;
  uint32_t *runs = sorting->ballot_of = arena_array(&sorting->arena, count, sizeof(uint32_t));
  Array firsts = {0};
  bool ok = runs;
  for (size_t i = 0; ok && i < count; i++) {
    ok = (i > 0 && names[i].bytes == names[i - 1].bytes) || array_add(&firsts, &names[i], 1, sizeof *names);
    runs[i] = (uint32_t)firsts.count - 1;
  }
  Grouping judges = {0};
  Cell *parts = firsts.items;
  ok = ok && keys_group(&sorting->arena, (Keys){firsts.count, &parts, 1, .exact = call->field.names_exact},
                        NULL, &judges);
  for (size_t i = 0; ok && judges.count < firsts.count && i < count; i++) runs[i] = judges.of[runs[i]];
  sorting->ballot_numbers = judges.count;
  array_free(&firsts);
  return ok;
}

static bool refuse_weights(Sorting *sorting) {
  sorting->call->refusal_kind = REFUSAL_PAST_LIMIT;
  return call_refuse(sorting->call, sorting->seated[0],
                     text_of("the weights, over their common denominator, add up to more than the limit of "
                             "18 digits; round them"));
}

static int64_t common_divisor(int64_t a, int64_t b) { return b == 0 ? a : common_divisor(b, a % b); }

/* Finds the common denominator of the weights. */
static bool find_one_vote(Sorting *sorting) {
  const Numbers *weights = sorting->weights ? &sorting->weights->values.numbers : NULL;
  sorting->one_vote = 1;
  for (size_t i = 0; weights && i < weights->count; i++) {
    int64_t above = 0;
    int64_t below = 0;
    Number weight = numbers_get(weights, i);
    if (weight.denominator == 1) continue;
    number_to_fraction(weight, &above, &below);
    if (below == 0 ||
        __builtin_mul_overflow(sorting->one_vote, below / common_divisor(sorting->one_vote, below),
                               &sorting->one_vote))
      return refuse_weights(sorting);
  }
  return true;
}

/* In votes, and no more than MOST_VOTES. */
static int64_t weigh(Sorting *sorting, size_t mark) {
  int64_t votes = 1;
  if (!sorting->weights) return votes;
  Number weight = numbers_get(&sorting->weights->values.numbers, mark);
  if (sorting->one_vote > 1)
    weight = number_work(&sorting->arena, weight, '*', number_whole(sorting->one_vote));
  (void)number_to_whole(weight, &votes);
  return votes < MOST_VOTES ? votes : MOST_VOTES;
}

/* One contest's marks and ballots. */
typedef struct {
  const uint32_t *marks; /* NULL where they are all the marks. */
  size_t mark_count;
  Array ballots, numbers;
  uint32_t *index_of; /* For each ballot number, its place among `ballots`, or else NO_INDEX. */
} BallotBox;

/* `first` is the mark that has been refused so far, or NO_INDEX. Threads give the marks in no set order. */
static bool refuse_two_weights(Sorting *sorting, const Count *count, uint32_t mark, uint32_t *first) {
  Call *call = sorting->call;
  const Cell *judges = sorting->judges ? sorting->judges->values.cells : NULL;
  if (*first != NO_INDEX &&
      (!judges || text_compare(cell_text(judges[mark]), cell_text(judges[*first])) >= 0))
    return true;
  *first = mark;
  call->scratch->size = 0;
  buffer_format(call->scratch, "the ballot of %s has more than one weight; give all its marks the same",
                judges ? quoted(cell_text(judges[mark])).text : "one row");
  call->refusal_kind = REFUSAL_OF_DATA;
  return call_refuse(call, count->entries[0], buffer_text(call->scratch));
}

/* Opens each ballot, with its weight and how many marks it has. */
static bool open_ballots(Sorting *sorting, const Count *count, BallotBox *box) {
  int64_t total = 0;
  uint32_t refused = NO_INDEX;
  for (uint32_t i = 0; i < box->mark_count; i++) {
    uint32_t mark = box->marks ? box->marks[i] : i;
    uint32_t number = sorting->ballot_of[mark];
    if (sorting->seat_of[sorting->marks->owners[mark]] == NO_INDEX) continue;
    int64_t weight = weigh(sorting, mark);
    if (box->index_of[number] == NO_INDEX) {
      box->index_of[number] = (uint32_t)box->ballots.count;
      if (!array_add(&box->ballots, &(Ballot){.mark = mark, .weight = weight}, 1, sizeof(Ballot)) ||
          !array_add(&box->numbers, &number, 1, sizeof number))
        return false;
      if ((total += weight) >= MOST_VOTES) return refuse_weights(sorting);
    }
    Ballot *ballot = (Ballot *)box->ballots.items + box->index_of[number];
    if (!ballot) return false;
    if (ballot->weight != weight && !refuse_two_weights(sorting, count, mark, &refused)) return false;
    ballot->count++;
  }
  return true;
}

/* An entry that is on a ballot twice has its better mark. `found` is NULL for each seat, before and after. */
static void drop_repeats(Ballot *ballot, Preference **found) {
  Preference *end = ballot->choices;
  for (const Preference *choice = ballot->choices; choice < ballot->choices + ballot->count; choice++) {
    Preference *earlier = found[choice->seat];
    if (!earlier) *(found[choice->seat] = end++) = *choice;
    if (earlier && choice->rank < earlier->rank) earlier->rank = choice->rank;
  }
  ballot->count = (uint32_t)(end - ballot->choices);
  for (const Preference *choice = ballot->choices; choice < end; choice++) found[choice->seat] = NULL;
}

static void fill_ballots(const Sorting *sorting, const uint32_t *ranks, const BallotBox *box,
                         Preference *room) {
  Ballot *ballots = box->ballots.items;
  Preference *found[BALLOT_ENTRIES_LIMIT] = {0};
  for (Ballot *ballot = ballots; ballot < ballots + box->ballots.count; ballot++) {
    ballot->choices = room;
    room += ballot->count;
    ballot->count = 0;
  }
  for (uint32_t i = 0; i < box->mark_count; i++) {
    uint32_t mark = box->marks ? box->marks[i] : i;
    uint32_t seat = sorting->seat_of[sorting->marks->owners[mark]];
    if (seat == NO_INDEX) continue;
    Ballot *ballot = &ballots[box->index_of[sorting->ballot_of[mark]]];
    ballot->choices[ballot->count++] = (Preference){seat, ranks[mark]};
  }
  for (Ballot *ballot = ballots; ballot < ballots + box->ballots.count; ballot++) drop_repeats(ballot, found);
}

static Counter *const COUNTERS[] = {count_copeland, count_schulze, count_runoff};

bool ballots_recount(Call *call, const Count *whole, const Ballot *absent, Number *values, Number *order) {
  Count count = {whole->seat_count, whole->entries, whole->one_vote, .whole = whole, .absent = absent};
  return COUNTERS[call->function->variant](call, &count, whole->ballots, whole->ballot_count, values, order);
}

/* A run-off goes on past a tie, since an audit wants standings all the same. */
static bool is_stopped(const Call *call) { return call->refusal && call->refusal_kind != REFUSAL_OF_TIE; }

static bool count_contest(Sorting *sorting, Count *count, const uint32_t *ranks, BallotBox *box,
                          Number *values, Number *order) {
  Call *call = sorting->call;
  box->ballots.count = box->numbers.count = 0;
  count->one_vote = sorting->one_vote;
  if (!open_ballots(sorting, count, box)) return false;
  if (is_stopped(call) || box->ballots.count == 0) return true;
  Preference *room = memory_array(box->mark_count, sizeof *room);
  if (room) fill_ballots(sorting, ranks, box, room);
  bool ok = room && COUNTERS[call->function->variant](call, count, box->ballots.items, box->ballots.count,
                                                      values, order);
  if (ok && call->field.keeps_ballots) {
    count->ballot_count = box->ballots.count;
    count->ballots = arena_copy(call->arena, box->ballots.items, box->ballots.count, sizeof(Ballot));
    ok = arena_own(call->arena, room) && count->ballots;
  } else {
    memory_free(room);
  }
  for (size_t i = 0; i < box->numbers.count; i++)
    box->index_of[((const uint32_t *)box->numbers.items)[i]] = NO_INDEX;
  return ok;
}

/* A counting sort of the marks by contest. `ends` starts as zeros, and gets where each contest's end. */
static const uint32_t *sort_by_contest(Sorting *sorting, size_t *ends) {
  const Grouping *contests = &sorting->call->field.groups;
  const uint32_t *owners = sorting->marks->owners;
  size_t count = sorting->marks->values.numbers.count;
  uint32_t *sorted = arena_array(&sorting->arena, count, sizeof *sorted);
  for (size_t mark = 0; mark < count; mark++) ends[contests->of[owners[mark]] + 1]++;
  for (size_t contest = 0; contest < contests->count; contest++) ends[contest + 1] += ends[contest];
  for (uint32_t mark = 0; sorted && mark < count; mark++) sorted[ends[contests->of[owners[mark]]]++] = mark;
  return sorted;
}

static bool count_contests(Sorting *sorting, Number *values, Number *order) {
  Call *call = sorting->call;
  const Grouping *contests = &call->field.groups;
  const Numbers *marks = &sorting->marks->values.numbers;
  if (!number_ballots(sorting) || !find_one_vote(sorting)) return false;
  const uint32_t *ranks = encode(&sorting->arena, marks, !call->prefers_lowest, call->threads, &(size_t){0});
  size_t *ends = arena_zeroed(&sorting->arena, contests->count + 1, sizeof *ends);
  const uint32_t *sorted = ends && contests->count > 1 ? sort_by_contest(sorting, ends) : NULL;
  BallotBox box = {NULL, marks->count,
                   .index_of = arena_array(&sorting->arena, sorting->ballot_numbers, sizeof(uint32_t))};
  bool ok = ranks && ends && !sorting->arena.failed;
  if (ok) memset(box.index_of, 0xFF, sorting->ballot_numbers * sizeof(uint32_t));
  for (size_t at = 0; ok && !is_stopped(call) && at < sorting->seated_count;) {
    uint32_t contest = contests->of[sorting->seated[at]];
    size_t start = contest > 0 ? ends[contest - 1] : 0;
    if (sorted) box.marks = sorted + start;
    if (sorted) box.mark_count = ends[contest] - start;
    ok = count_contest(sorting, &sorting->counts[contest], ranks, &box, values, order);
    at += sorting->counts[contest].seat_count;
  }
  array_free(&box.ballots);
  array_free(&box.numbers);
  return ok;
}

static bool count_ballots(Call *call) {
  Sorting sorting = {call,
                     .marks = call->operands[BALLOT_MARKS].list,
                     .weights = call->operands[BALLOT_WEIGHTS].list,
                     .judges = call->operands[BALLOT_JUDGES].list,
                     .counts = arena_zeroed(call->arena, call->field.groups.count, sizeof(Count)),
                     .seat_of = arena_array(call->arena, call->count, sizeof(uint32_t)),
                     .seated = arena_array(call->arena, call->count, sizeof(uint32_t))};
  Number *values = arena_zeroed(call->arena, call->count, sizeof *values);
  Number *order = arena_zeroed(call->arena, call->count, sizeof *order);
  Numbers *packed = arena_array(call->arena, 1, sizeof *packed);
  bool ok = !call->arena->failed && find_seats(&sorting) &&
            (call->refusal || sorting.seated_count == 0 || sorting.marks->values.numbers.count == 0 ||
             count_contests(&sorting, values, order)) &&
            !sorting.arena.failed && numbers_pack(call->arena, values, call->count, &call->value.numbers) &&
            numbers_pack(call->arena, order, call->count, packed);
  arena_free(&sorting.arena);
  call->notes = sorting.counts;
  if (function_has(call->function, FUNCTION_ORDERS)) call->order = packed;
  return ok;
}

/* ---- What each mark needs ---- */

/* One that is missing is marked, and something is put in its place, so that the lists stay in step. */
static bool pass_on_weights(Call *call) {
  const Numbers *weights = call_numbers(call, 0);
  uint32_t *choices = arena_zeroed(call->arena, call->count, sizeof *choices);
  for (size_t unit = 0; choices && unit < call->count; unit++) {
    Number weight = numbers_get(weights, unit);
    choices[unit] = number_is_blank(weight) || number_sign(weight) < 0;
    if (choices[unit] && !call_mark(call, unit, PROBLEM_OUT_OF_RANGE)) return false;
  }
  Numbers options[] = {*weights, numbers_constant(call->count, number_whole(0))};
  call->value.numbers = *weights;
  return choices && (!call->problems || numbers_choose(call->arena, options, COUNT_OF(options), choices,
                                                       call->count, &call->value.numbers));
}

static bool pass_on_judges(Call *call) {
  Cell *judges = call->value.cells =
      arena_copy(call->arena, call->operands[0].values->cells, call->count, sizeof(Cell));
  for (size_t unit = 0; judges && unit < call->count; unit++) {
    if (!cell_is_blank(judges[unit])) continue;
    judges[unit] = cell_new(call->arena, text_of("?"), CELL_PLAIN);
    if (!call_mark(call, unit, PROBLEM_OUT_OF_RANGE)) return false;
  }
  return judges;
}

/* clang-format off */
const Function BALLOT_WEIGHT =
    {"weight", FUNCTION_SCALAR, 1, 1, {{TAKES_VALUE, .name = "x"}}, GIVES_ARGUMENT, PRINTS_PLAIN,
     .kernel = pass_on_weights, .out_of_range = "must say how many such ballots there are, from 0 up; fill it in"};

const Function BALLOT_JUDGE =
    {"ballot", FUNCTION_SCALAR, 1, 1, {{TAKES_VALUE, .name = "x"}}, GIVES_ARGUMENT, PRINTS_PLAIN,
     .kernel = pass_on_judges, .out_of_range = "is blank, so this mark is on no ballot; fill it in"};

#define METHOD(word, number, more_flags, what, use, gloss)                                                     \
    {word, FUNCTION_ACROSS, 1, 2, {{TAKES_NUMBER, .name = "x"}, {TAKES_NUMBER, .name = "weight"}},             \
     GIVES_NUMBER, PRINTS_PLAIN, what, use, FUNCTION_COUNTS_BALLOTS | (more_flags), number,                    \
     .kernel = count_ballots, .term = (word), .meaning = (gloss)}

const Function BALLOT_FUNCTIONS[] = {
    METHOD("copeland", 0, 0, "The others that more ballots put below it than above, and half of the draws.",
           "copeland(lowest position)", "1 for each entry that it beats, and a half for each that it draws with"),
    METHOD("schulze", 1, 0, "The others that it beats by the strongest path.", "schulze(lowest position)",
           "the number of entries that it beats by the strongest path; a path is as strong as its weakest win"),
    METHOD("runoff", 2, FUNCTION_ORDERS, "A whole first criterion: instant run-off.", "runoff(lowest position)",
           "its votes in the last round that it reached"),
    {0},
};
