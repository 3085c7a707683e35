/* Prizes that nobody wins. */
#include "doubts/checks.h"

static bool has_winner(const Award *award, size_t field) {
  for (size_t at = award->starts[field]; at < award->starts[field + 1]; at++)
    if (award->verdicts[award->contenders[at]] == VERDICT_WON) return true;
  return false;
}

static const char *why_nobody_wins(const Award *award, uint32_t field) {
  if (field == NO_INDEX)
    return award->prize->where ? "no entry with a place meets its `where`" : "no entry can have it";
  if (award->starts[field] == award->starts[field + 1]) return "no entry has a value for its `by`";
  for (size_t at = award->starts[field]; at < award->starts[field + 1]; at++)
    if (award->verdicts[award->contenders[at]] == VERDICT_TOO_DEAR) return "there is not enough to spend";
  return "all who could have it have another prize";
}

typedef struct {
  size_t count;
  size_t contest; /* These two are of the first. */
  uint32_t field;
} Unwon;

static void note_unwon(Unwon *unwon, size_t contest, uint32_t field) {
  if (unwon->count++ == 0) *unwon = (Unwon){1, contest, field};
}

static void check_award(Inquiry *inquiry, const Award *award) {
  const Entries *entries = inquiry->entries;
  Unwon unwon = {0};
  for (uint32_t contest = 0, field = 0; contest < entries->contest_count; contest++) {
    uint32_t first = field;
    for (; field < award->field_count && entries_contest(entries, award->namers[field]) == contest; field++)
      if (!has_winner(award, field)) note_unwon(&unwon, contest, field);
    if (field == first) note_unwon(&unwon, contest, NO_INDEX);
  }
  if (unwon.count == 0) return;
  award_print_name(award, inquiry->standings->scores, unwon.field, &inquiry->text);
  Text prize = inquiry_take(inquiry);
  entries_print_contest(inquiry->plan, entries, unwon.contest, &inquiry->text);
  Text contest = inquiry_take(inquiry);
  inquiry_warn(inquiry, span_location(award->prize->span), NULL, (Facts){0}, "nobody wins %s%s%s, as %s%s",
               quoted(prize).text, contest.size > 0 ? " in " : "",
               contest.size > 0 ? quoted(contest).text : "", why_nobody_wins(award, unwon.field),
               unwon.count > 1 ? words_format(inquiry, ", and likewise %zu more", unwon.count - 1).bytes
                               : "");
}

void check_prizes_without_winners(Inquiry *inquiry) {
  for (size_t i = 0; i < inquiry->standings->awards.count; i++)
    check_award(inquiry, &inquiry->standings->awards.items[i]);
}
