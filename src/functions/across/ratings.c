/* Ratings from matches: Elo's, and Bradley and Terry's. A call has a value for each side of each match, which
 * is its entry's final rating. A side with no opponent or no result plays no part. */
#include "functions/across/strengths.h"
#include "functions/families.h"

#include <math.h>

enum { RATING_PLACES = 6, MILLION = 1000000, ELO_START = 1500, ELO_SPREAD = 400 };
enum { RESULT, FACTOR, KEY };

/* Lists the first side of each match that counts. Sets `*count` to 0 if one cannot be right. */
static uint32_t *list_matches(Call *call, size_t *count) {
  uint32_t *matches = arena_array(call->arena, call->count / 2, sizeof *matches);
  *count = 0;
  for (uint32_t side = 0; matches && side < call->count; side++) {
    uint32_t other = call->field.opponents[side];
    Number ours = call_number(call, RESULT, side);
    bool is_share =
        number_is_blank(ours) || (number_sign(ours) >= 0 && number_compare(ours, number_whole(1)) <= 0);
    if (!is_share && !call_mark(call, side, PROBLEM_OUT_OF_RANGE)) return NULL;
    if (other == NO_INDEX || other > side || call->field.entry[side] == call->field.entry[other]) continue;
    Number both = number_work(call->arena, ours, '+', call_number(call, RESULT, other));
    if (number_is_blank(both)) continue;
    bool has_problem = call->problems && (call->problems[side] || call->problems[other]);
    if (!has_problem && number_compare(both, number_whole(1)) != 0 &&
        !call_mark(call, side, PROBLEM_AMBIGUOUS))
      return NULL;
    matches[(*count)++] = other;
  }
  if (call->problems) *count = 0;
  return matches;
}

static bool give_ratings(Call *call, const int64_t *millionths) {
  int64_t *values = array_gather(call->arena, millionths, sizeof *millionths, call->field.entry, call->count);
  if (values) call->value.numbers = numbers_of_scaled(values, call->count, RATING_PLACES);
  return values;
}

static double approximately(Number number) {
  long double value = 0;
  return number_divide_out(number, &value) ? (double)value : number_approximate(number);
}

/* ---- elo ---- */

/* For each side, in millionths. */
typedef struct {
  int64_t before, gain;
  bool counts;
} EloStep;

static int64_t gain_exactly(Arena *arena, Number factor, Number result, int64_t behind) {
  Number odds = number_work(arena, number_whole(10), '^',
                            (Number){.numerator = behind, .denominator = (int64_t)ELO_SPREAD * MILLION});
  Number expected = number_work(arena, number_whole(1), '/', number_work(arena, number_whole(1), '+', odds));
  Number gain = number_work(arena, factor, '*', number_work(arena, result, '-', expected));
  int64_t millionths = 0;
  (void)number_round(arena, number_work(arena, gain, '*', number_whole(MILLION)), 0, ROUND_HALF_AWAY, &gain);
  (void)number_to_whole(gain, &millionths);
  number_forget_constants();
  return millionths;
}

/* Floating point settles the rounding unless the gain lies far closer to a half than its error could. */
static int64_t gain_of(Arena *arena, Number factor, Number result, int64_t behind) {
  double size = approximately(factor) * MILLION;
  double gain = size * (approximately(result) - 1 / (1 + pow(10, (double)behind / ELO_SPREAD / MILLION)));
  bool is_clear = fabs(gain - floor(gain) - 0.5) > size * 1e-12;
  return is_clear ? llround(gain) : gain_exactly(arena, factor, result, behind);
}

static bool order_matches(Call *call, uint32_t **matches, size_t count) {
  Numbers keys;
  Ordering ordering;
  if (!numbers_gather(call->arena, call_numbers(call, KEY), *matches, count, &keys)) return false;
  for (size_t i = 0; i < count; i++)
    if (numbers_blank_at(&keys, i))
      return call_refuse(
          call, (*matches)[i],
          text_of("this match has nothing for elo's `by`, so it has no place in the order; fill it in"));
  SortKey key = numbers_sort_key(&keys, false, 0);
  bool ok = ordering_init(&ordering, count, call->threads) && ordering_refine(&ordering, &key, 1) &&
            (*matches = array_gather(call->arena, *matches, sizeof **matches, ordering.order, count));
  ordering_free(&ordering);
  return ok;
}

static bool is_factor(Number factor) {
  return !number_is_blank(factor) && number_sign(factor) >= 0 &&
         number_compare(factor, number_whole(1000)) <= 0;
}

static bool rate_by_elo(Call *call) {
  size_t count = 0;
  uint32_t *matches = list_matches(call, &count);
  int64_t *ratings = arena_array(call->arena, call->field.entry_count, sizeof *ratings);
  EloStep *steps = arena_zeroed(call->arena, call->count, sizeof *steps);
  if (call->arena->failed || (call->operand_count > KEY && !order_matches(call, &matches, count)))
    return false;
  for (size_t entry = 0; entry < call->field.entry_count; entry++)
    ratings[entry] = (int64_t)ELO_START * MILLION;
  for (size_t i = 0; !call->refusal && i < count; i++) {
    uint32_t sides[] = {matches[i], call->field.opponents[matches[i]]};
    int64_t before[] = {ratings[call->field.entry[sides[0]]], ratings[call->field.entry[sides[1]]]};
    for (size_t k = 0; k < COUNT_OF(sides); k++) {
      Number factor = call_number(call, FACTOR, sides[k]);
      if (!is_factor(factor))
        return call_refuse(call, sides[k],
                           text_of("elo needs a K from 0 to 1,000 for this match, such as 32"));
      int64_t gain =
          gain_of(call->arena, factor, call_number(call, RESULT, sides[k]), before[!k] - before[k]);
      steps[sides[k]] = (EloStep){before[k], gain, true};
      ratings[call->field.entry[sides[k]]] += gain;
    }
  }
  call->notes = steps;
  return give_ratings(call, ratings);
}

static Number rating_before(Arena *arena, const Call *call, size_t unit) {
  (void)arena;
  const EloStep *step = (const EloStep *)call->notes + unit;
  return step->counts ? number_decimal(step->before, RATING_PLACES) : number_blank();
}

static Number opponents_rating(Arena *arena, const Call *call, size_t unit) {
  uint32_t other = call->field.opponents[unit];
  return other == NO_INDEX ? number_blank() : rating_before(arena, call, other);
}

static Number rating_gained(Arena *arena, const Call *call, size_t unit) {
  (void)arena;
  const EloStep *step = (const EloStep *)call->notes + unit;
  return step->counts ? number_decimal(step->gain, RATING_PLACES) : number_blank();
}

/* ---- bradley_terry ---- */

static bool rate_by_strength(Call *call) {
  size_t count = 0;
  const uint32_t *sides = list_matches(call, &count);
  size_t entry_count = call->field.entry_count;
  int64_t *ratings = arena_array(call->arena, entry_count, sizeof *ratings);
  double *strengths = arena_zeroed(call->arena, entry_count, sizeof *strengths);
  Meeting *meetings = call->arena->failed ? NULL : memory_array(count, sizeof *meetings);
  for (size_t i = 0; meetings && i < count; i++) {
    uint32_t other = call->field.opponents[sides[i]];
    meetings[i] = (Meeting){call->field.entry[sides[i]], call->field.entry[other],
                            approximately(call_number(call, RESULT, sides[i])),
                            approximately(call_number(call, RESULT, other))};
  }
  bool ok = meetings && strengths_solve(meetings, count, strengths, entry_count);
  memory_free(meetings);
  for (size_t entry = 0; ok && entry < entry_count; entry++)
    ratings[entry] = llround(strengths[entry] * MILLION);
  return ok && give_ratings(call, ratings);
}

static Number opponents_strength(Arena *arena, const Call *call, size_t unit) {
  (void)arena;
  uint32_t other = call->field.opponents[unit];
  return other == NO_INDEX ? number_blank() : numbers_get(&call->value.numbers, other);
}

static const char NOT_A_SHARE[] = "needs each side's share of the match, from 0 to 1; write it as in "
                                  "if(scored > conceded, 1, scored = conceded, 0.5, 0)";
static const char NOT_ONE[] = "needs the two sides' results to add up to 1; write them as in result vs (1 - "
                              "result), with 0.5 for a draw, "
                              "or leave the match out with `where`";

/* clang-format off */
const Function RATING_FUNCTIONS[] = {
    {"elo", FUNCTION_ACROSS, 2, 2, {{TAKES_NUMBER, .name = "result"}, {TAKES_COUNT, .name = "K"}},
     GIVES_NUMBER, PRINTS_PLAIN, "The Elo rating after all the matches, from a start of 1500.", "elo(result by day, 32)",
     FUNCTION_RATES | FUNCTION_TAKES_BY, ELO_START, .kernel = rate_by_elo,
     .out_of_range = NOT_A_SHARE, .ambiguous = NOT_ONE, .term = "elo",
     .meaning = "1500 and all the gains; a gain is K × (result − 1 / (1 + 10^((opponent's − before) / 400)))",
     .asides = {{"before", rating_before}, {"opponent's", opponents_rating}, {"gain", rating_gained}}},
    {"bradley_terry", FUNCTION_ACROSS, 1, 1, {{TAKES_NUMBER, .name = "result"}},
     GIVES_NUMBER, PRINTS_PLAIN, "The strength that best explains all the matches, in any order.",
     "bradley_terry(result)", FUNCTION_RATES, .kernel = rate_by_strength,
     .out_of_range = NOT_A_SHARE, .ambiguous = NOT_ONE, .term = "bradley_terry",
     .meaning = "the strength s that equals the sum of result − 1 / (1 + e^(opponent's − s)) over its matches",
     .asides = {{"opponent's", opponents_strength}}},
    {0},
};
