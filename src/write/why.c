#include "write/why.h"

#include <inttypes.h>

void criterion_print(Buffer *out, const Plan *plan, size_t criterion) {
  buffer_add(out, plan->outputs[criterion].label);
  if (plan->outputs[criterion].block) buffer_add_string(out, " among tied");
}

void decider_print(Buffer *out, const Standings *standings, size_t position) {
  uint32_t criterion = ranking_decider(&standings->ranking, position);
  if (criterion != NO_INDEX) criterion_print(out, standings->plan, criterion);
}

void ordinal_print(Buffer *out, int64_t number) {
  static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
  buffer_format(out, "%" PRId64 "%s", number,
                ENDINGS[number % 10 <= 3 && number % 100 / 10 != 1 ? number % 10 : 0]);
}

static void print_pair(Buffer *out, Number a, Number b, PrintFormat format, int places) {
  places = places_to_part(a, b, places);
  value_print(out, a, format, places);
  buffer_add_string(out, number_is_blank(b) ? " to no value" : " to ");
  value_print(out, b, format, places);
}

static size_t count_equal(const List *list, size_t entry, Number value) {
  size_t count = 0;
  for (size_t i = list->starts[entry]; i < list->starts[entry + 1]; i++)
    count += number_compare(numbers_get(&list->values.numbers, i), value) == 0;
  return count;
}

const Node *countback_key(const Node *list) {
  while (node_is_list(list)) list = list->inputs.items[0];
  return list->inputs.items[2];
}

void countback_key_print(Buffer *out, const Standings *standings, const Output *output, Number when,
                         int places) {
  const Node *key = countback_key(output->node);
  const PlanColumn *column = node_column(standings->plan, key);
  buffer_add(out, key->name.size > 0 ? key->name : column ? column->name : span_text(key->span));
  buffer_add_byte(out, ' ');
  value_print(out, when, standings->formats[key->id], places);
}

static void print_countback(Buffer *out, const Standings *standings, const Output *output, ScoreOf ahead,
                            ScoreOf behind, int places) {
  const List *list = ahead.score->list;
  PrintFormat format = standings->formats[output->node->id];
  size_t shared = countback_shared(list, ahead.index, behind.index);
  size_t ours = list->starts[ahead.index] + shared;
  size_t theirs = list->starts[behind.index] + shared;
  Number value = numbers_get(&list->values.numbers, ours);
  Number other =
      theirs < list->starts[behind.index + 1] ? numbers_get(&list->values.numbers, theirs) : number_blank();
  if (list->is_keyed) {
    Number when = numbers_get(&list->keys, ours);
    buffer_add_string(out, "at ");
    countback_key_print(out, standings, output, when, places);
    buffer_add_string(out, ", ");
    bool has_rival = !number_is_blank(other) && number_compare(numbers_get(&list->keys, theirs), when) == 0;
    print_pair(out, value, has_rival ? other : number_blank(), format, places);
    return;
  }
  int64_t place = 0;
  buffer_add_string(out, "more ");
  if (output->direction == DIRECTION_LOWEST && format == FORMAT_PLAIN && number_to_whole(value, &place) &&
      place > 0 && place < 1000) {
    ordinal_print(out, place);
    buffer_add_string(out, " places");
  } else {
    buffer_add_string(out, "results of ");
    value_print(out, value, format, places_to_part(value, other, places));
  }
  buffer_format(out, ", %zu to %zu", count_equal(list, ahead.index, value),
                count_equal(list, behind.index, value));
}

void contrast_print(Buffer *out, const Standings *standings, size_t criterion, ScoreOf ahead, ScoreOf behind,
                    int places) {
  const Output *output = &standings->plan->outputs[criterion];
  PrintFormat format = standings->formats[output->node->id];
  if (output->is_countback) {
    print_countback(out, standings, output, ahead, behind, places);
  } else if (output->direction == DIRECTION_ALPHABETICAL) {
    score_print(out, ahead, format, places);
    buffer_add_string(out, score_blank_at(behind.score, behind.index) ? " to no value" : " comes before ");
    score_print(out, behind, format, places);
  } else {
    print_pair(out, numbers_get(&ahead.score->vector.numbers, ahead.index),
               numbers_get(&behind.score->vector.numbers, behind.index), format, places);
    if (ahead.score->order && number_compare(numbers_get(&ahead.score->vector.numbers, ahead.index),
                                             numbers_get(&behind.score->vector.numbers, behind.index)) == 0)
      buffer_add_string(out, ", but it stayed in for longer");
  }
}

void why_print_place(Buffer *out, const Standings *standings, size_t position, int places) {
  const Plan *plan = standings->plan;
  uint32_t entry = standings_entry(standings, position);
  Standing standing = ranking_standing(&standings->ranking, entry);
  uint32_t criterion = ranking_decider(&standings->ranking, position);
  if (standing == UNPLACED_EXCLUDED) {
    buffer_add(out, cell_text(scores_exclusion(plan, standings->scores, entry)));
  } else if (standing != PLACED) {
    buffer_add(out, plan->outputs[0].label);
    buffer_add_string(out, standing == UNPLACED_ABSENT ? " added no value" : " is blank");
  } else if (criterion != NO_INDEX) {
    ScoreOf ahead;
    ScoreOf behind;
    ranking_parted_scores(&standings->ranking, position, &ahead, &behind);
    buffer_add_string(out, "ahead of ");
    standings_print_name(standings, standings_entry(standings, position + 1), out);
    buffer_add_string(out, " on ");
    criterion_print(out, plan, criterion);
    buffer_add_string(out, ": ");
    contrast_print(out, standings, criterion, ahead, behind, places);
  }
}

/* The best contender that `one prize each` passed over for this entry, or NO_INDEX. */
static uint32_t passed_over_for(const Award *award, uint32_t entry) {
  uint32_t best = award->contenders[award->starts[award->field_of[entry]]];
  return award->prize->quota != QUOTA_ALL && award->verdicts[best] == VERDICT_HAS_ANOTHER &&
                 award->ranks[best] < award->ranks[entry]
             ? best
             : NO_INDEX;
}

void why_print_prizes(Buffer *out, const Standings *standings, size_t position, size_t start) {
  uint32_t entry = standings_entry(standings, position);
  for (const Award *award = standings->awards.items;
       award && award < standings->awards.items + standings->awards.count; award++) {
    Verdict verdict = award->verdicts[entry];
    uint32_t passed = verdict == VERDICT_WON ? passed_over_for(award, entry) : NO_INDEX;
    bool goes_by_own = verdict == VERDICT_WON && award->prize->by_count > 0;
    if (passed == NO_INDEX && !goes_by_own && verdict != VERDICT_TOO_DEAR) continue;
    if (out->size > start) buffer_add_string(out, "; ");
    award_print_name(award, standings->scores, award->field_of[entry], out);
    if (verdict == VERDICT_TOO_DEAR) buffer_add_string(out, " has too little left for it");
    if (goes_by_own) buffer_add_string(out, " goes by ");
    if (goes_by_own) buffer_add(out, award->prize->by[0].label);
    if (passed == NO_INDEX) continue;
    buffer_add_string(out, goes_by_own ? ", and comes down from " : " comes down from ");
    standings_print_name(standings, passed, out);
  }
}

void why_print(Buffer *out, const Standings *standings, size_t position, int places) {
  size_t start = out->size;
  why_print_place(out, standings, position, places);
  why_print_prizes(out, standings, position, start);
}
