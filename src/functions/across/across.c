/* Functions that set a value beside those of the other entries in its contest. */
#include "functions/families.h"

/* ---- place ---- */

enum { PARTED_BY_FIELD, PARTED_BY_VALUE };

/* With TIES_AVERAGE, places are kept in tenths, which holds the halves. */
static void number_places(const Ordering *ordering, const Numbers *values, Ties ties, int64_t *places) {
  int64_t run = 0;
  for (size_t at = 0, field_start = 0, end = 0; at < ordering->count; at = end) {
    end = ordering_run_end(ordering, at);
    int64_t first = (int64_t)(at - field_start) + 1;
    int64_t last = (int64_t)(end - field_start);
    run = at == field_start ? 1 : run + 1;
    int64_t place = ties == TIES_AVERAGE ? 5 * (first + last)
                    : ties == TIES_LAST  ? last
                    : ties == TIES_DENSE ? run
                                         : first;
    for (size_t i = at; i < end; i++)
      places[ordering->order[i]] = numbers_blank_at(values, ordering->order[i]) ? SCALED_BLANK : place;
    if (ordering->parted[end - 1] == PARTED_BY_FIELD) field_start = end;
  }
}

static bool find_places(Call *call) {
  const Grouping *fields = &call->field.groups;
  Ties ties = call->word > 0 ? (Ties)(call->word - 1) : TIES_SHARE;
  int64_t *places = arena_array(call->arena, call->count, sizeof *places);
  Ordering ordering;
  if (!places || !ordering_init(&ordering, call->count, call->threads)) return false;
  SortKey keys[] = {sort_key_of_ids(fields->of, fields->count, PARTED_BY_FIELD),
                    numbers_sort_key(call_numbers(call, 0), !call->prefers_lowest, PARTED_BY_VALUE),
                    sort_key_of_ids(call->later_ranks, call->count, PARTED_BY_VALUE)};
  bool ok = ordering_refine(&ordering, keys, COUNT_OF(keys) - !call->later_ranks);
  if (ok) number_places(&ordering, call_numbers(call, 0), ties, places);
  if (ok) call->value.numbers = numbers_of_scaled(places, call->count, ties == TIES_AVERAGE);
  ordering_free(&ordering);
  return ok;
}

/* ---- elapsed: results in which the winner has a time, and the others have their gaps behind it ---- */

typedef struct {
  Number time; /* Blank until one is found. */
  bool has_rivals;
} WinningTime;

static bool is_gap(const Call *call, size_t unit) {
  return text_starts_with(text_trim(cell_text(call->operands[0].cells[unit])), "+");
}

static bool add_gaps(Call *call) {
  const Grouping *races = &call->field.groups;
  const bool *is_treated = call->operands[0].is_treated;
  WinningTime *winners = arena_zeroed(call->arena, races->count, sizeof *winners);
  Number *times = arena_array(call->arena, call->count, sizeof *times);
  if (!winners || !times) return false;
  for (size_t unit = 0; unit < call->count; unit++) {
    times[unit] = call_number(call, 0, unit);
    /* A time that `treat` gives to those who did not finish is not the winner's. */
    if (number_is_blank(times[unit]) || is_gap(call, unit) || (is_treated && is_treated[unit])) continue;
    WinningTime *winner = &winners[races->of[unit]];
    winner->has_rivals |= !number_is_blank(winner->time) && number_compare(winner->time, times[unit]) != 0;
    winner->time = times[unit];
  }
  for (size_t unit = 0; unit < call->count; unit++) {
    WinningTime winner = winners[races->of[unit]];
    if (number_is_blank(times[unit]) || !is_gap(call, unit)) continue;
    times[unit] =
        winner.has_rivals ? number_blank() : number_work(call->arena, winner.time, '+', times[unit]);
    if (number_is_blank(times[unit]) &&
        !call_mark(call, unit, winner.has_rivals ? PROBLEM_AMBIGUOUS : PROBLEM_OUT_OF_RANGE))
      return false;
  }
  return numbers_pack(call->arena, times, call->count, &call->value.numbers);
}

/* clang-format off */
const Function ACROSS_FUNCTIONS[] = {
    {"overall", FUNCTION_ACROSS, 1, 1, {{TAKES_VALUE, .name = "aggregate"}},
     GIVES_ARGUMENT, PRINTS_AS_ARGUMENTS, "An aggregate of the whole contest.", "overall(min(time) per race)",
     .planning = PLANNED_AS_OVERALL},
    {"place", FUNCTION_ACROSS, 1, 2,
     {{TAKES_NUMBER, .name = "x"},
      {TAKES_WORD, "ties", .words = {[TIES_SHARE] = "share", [TIES_DENSE] = "dense", [TIES_LAST] = "last", [TIES_AVERAGE] = "average"},
       .misuse = "takes \"share\", \"dense\", \"last\" or \"average\" as its second argument"}},
     GIVES_NUMBER, PRINTS_PLAIN, "One more than the number that have a better x.", "place(lowest time per race)",
     FUNCTION_RANKS | FUNCTION_TAKES_PER, .kernel = find_places, .wording = "the place"},
    {"elapsed", FUNCTION_ACROSS, 1, 1, {{TAKES_COLUMN, "time", .misuse = "to see which of its cells begin with +"}},
     GIVES_NUMBER, PRINTS_TIME, "A time. One that is written with + is added to the winner's.",
     "sum(elapsed(time per race))", FUNCTION_OF_ROWS | FUNCTION_TAKES_PER | FUNCTION_RISES, .kernel = add_gaps,
     .out_of_range = "finds no time without a + to add this gap to; write the winner's time in full",
     .ambiguous = "finds several times without a +, and this gap could follow any; if they are of different "
                  "races, say so with `per`, as in elapsed(time per race)",
     .term = "elapsed", .meaning = "the time; a gap, written with +, is added to the winner's time"},
    {"won", FUNCTION_SCALAR, 0, 1, {{TAKES_LITERAL, "prize", .misuse = "needs a prize's name in quotes"}},
     GIVES_CONDITION, PRINTS_PLAIN, "Whether the entry has that earlier prize, or with no name, any.", "won()",
     .planning = PLANNED_AS_AWARD},
    {"paid", FUNCTION_SCALAR, 0, 0, {{0}}, GIVES_NUMBER, PRINTS_PLAIN,
     "All that the entry's prizes pay. It is blank if it has none that pays.", "paid()", .planning = PLANNED_AS_AWARD},
    {0},
};
