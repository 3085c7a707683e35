/* Why an entry won each prize, or who took it instead. */
#include "explain/explanation.h"
#include "write/json/members.h"

enum { NAMES_LISTED = 8 };

typedef struct {
  const Standings *standings;
  const Award *award;
  uint32_t entry, field;
  Buffer *out;
} Telling;

/* Which of the field's contenders a sentence is about. */
typedef enum { WINNERS, WINNERS_AHEAD, WINNERS_LEVEL, PASSED_OVER } Rivals;

static bool is_among(const Telling *telling, uint32_t other, Rivals rivals) {
  const Award *award = telling->award;
  uint32_t theirs = award->ranks[other];
  uint32_t ours = award->ranks[telling->entry];
  if (rivals == PASSED_OVER) return award->verdicts[other] == VERDICT_HAS_ANOTHER && theirs <= ours;
  return other != telling->entry && award->verdicts[other] == VERDICT_WON &&
         (rivals == WINNERS || (rivals == WINNERS_AHEAD ? theirs < ours : theirs == ours));
}

static size_t count_rivals(const Telling *telling, Rivals rivals) {
  const Award *award = telling->award;
  size_t count = 0;
  for (size_t at = award->starts[telling->field]; at < award->starts[telling->field + 1]; at++)
    count += is_among(telling, award->contenders[at], rivals);
  return count;
}

/* Names them between the two phrases, unless there are none. */
static void print_rivals(const Telling *telling, Rivals rivals, const char *before, const char *after_one,
                         const char *after_many) {
  const Award *award = telling->award;
  size_t count = count_rivals(telling, rivals);
  size_t listed = size_min(count, NAMES_LISTED);
  if (count == 0) return;
  buffer_add_string(telling->out, before);
  for (size_t at = award->starts[telling->field], done = 0; done < listed; at++) {
    if (!is_among(telling, award->contenders[at], rivals)) continue;
    buffer_add_joiner(telling->out, done++, listed + (count > listed));
    standings_print_name(telling->standings, award->contenders[at], telling->out);
  }
  if (count > listed) buffer_format(telling->out, " and %zu more", count - listed);
  buffer_add_string(telling->out, count == 1 ? after_one : after_many);
}

static void print_number(const Telling *telling, Number number) {
  number_print(telling->out, number, PLACES_IN_FILES);
}

static void print_output(const Telling *telling, size_t output, uint32_t entry) {
  const Standings *standings = telling->standings;
  score_print(telling->out, (ScoreOf){&standings->scores->outputs[output], entry},
              standings->formats[standings->plan->outputs[output].node->id], PLACES_IN_FILES);
}

static void print_words(const Telling *telling, const Expr *expr) {
  Arena arena = {0};
  Text words = span_words(&arena, expr->span);
  if (arena.failed) buffer_fail(telling->out);
  if (!arena.failed) buffer_add(telling->out, words);
  arena_free(&arena);
}

/* " on design (9), then score (7)", or " in the standings". */
static void print_basis(const Telling *telling) {
  const Award *award = telling->award;
  if (award->prize->by_count == 0) buffer_add_string(telling->out, " in the standings");
  for (size_t i = 0; i < award->prize->by_count; i++) {
    buffer_add_string(telling->out, i == 0 ? " on " : ", then ");
    buffer_add(telling->out, award->prize->by[i].label);
    buffer_add_string(telling->out, " (");
    print_output(telling, award->planned->first_criterion + i, telling->entry);
    buffer_add_byte(telling->out, ')');
  }
}

static void print_cost(const Telling *telling) {
  buffer_add_string(telling->out, "it needs ");
  print_output(telling, telling->award->planned->cost, telling->entry);
  buffer_add_string(telling->out, ", and ");
  print_number(telling, telling->award->left[telling->entry]);
  buffer_add_string(telling->out, " was left");
}

static void print_won(const Telling *telling) {
  const Award *award = telling->award;
  Buffer *out = telling->out;
  buffer_add_string(out, "won");
  if (award->prize->quota == QUOTA_ALL && award->prize->where) {
    buffer_add_string(out, ", since ");
    print_words(telling, award->prize->where);
  }
  if (award->prize->quota != QUOTA_ALL) {
    buffer_add_string(out, count_rivals(telling, WINNERS_LEVEL) > 0 ? ", as joint " : ", as ");
    ordinal_print(out, (int64_t)count_rivals(telling, WINNERS_AHEAD) + 1);
    print_basis(telling);
    buffer_add_string(out, " of those who could have it");
    print_rivals(telling, PASSED_OVER, "; ", " has another prize", " have other prizes");
  }
  if (award->left) buffer_add_string(out, "; ");
  if (award->left) print_cost(telling);
  if (!award->amounts) return;
  buffer_add_string(out, "; it pays ");
  print_number(telling, award->amounts[telling->entry]);
  if (!prize_pays_each(award->prize)) print_rivals(telling, WINNERS_LEVEL, ", an equal share with ", "", "");
}

/* The last winner, and the criterion of the prize's own that puts it ahead. */
static void print_margin(const Telling *telling) {
  const Award *award = telling->award;
  const Standings *standings = telling->standings;
  uint32_t last = NO_INDEX;
  for (size_t at = award->starts[telling->field]; at < award->starts[telling->field + 1]; at++)
    if (is_among(telling, award->contenders[at], WINNERS_AHEAD)) last = award->contenders[at];
  for (size_t i = 0; last != NO_INDEX && i < award->prize->by_count; i++) {
    size_t output = award->planned->first_criterion + i;
    const Score *score = &standings->scores->outputs[output];
    if (scores_are_level(score, last, telling->entry)) continue;
    buffer_add_string(telling->out, "; ");
    standings_print_name(standings, last, telling->out);
    buffer_add_string(telling->out, " is ahead on ");
    buffer_add(telling->out, award->prize->by[i].label);
    buffer_add_string(telling->out, ": ");
    contrast_print(telling->out, standings, output, (ScoreOf){score, last}, (ScoreOf){score, telling->entry},
                   PLACES_IN_FILES);
    return;
  }
}

static void print_behind(const Telling *telling) {
  const Award *award = telling->award;
  bool follows_standings = award->prize->by_count == 0;
  buffer_add_string(telling->out, "not won");
  print_rivals(telling, WINNERS, "; it went to ", follows_standings ? ", who is ahead in the standings" : "",
               follows_standings ? ", who are ahead in the standings" : "");
  print_margin(telling);
  if (award->prize->quota == QUOTA_SHARE)
    buffer_format(telling->out, "; there is room for %zu of the %zu",
                  (size_t)award_places(award, telling->field), (size_t)award->sizes[telling->field]);
  for (size_t at = award->starts[telling->field]; award->left && at < award->starts[telling->field + 1];
       at++) {
    if (award->verdicts[award->contenders[at]] != VERDICT_TOO_DEAR) continue;
    buffer_add_string(telling->out, "; the spending stopped at ");
    standings_print_name(telling->standings, award->contenders[at], telling->out);
    return;
  }
}

static void print_verdict(const Telling *telling) {
  const Award *award = telling->award;
  const Awards *awards = &telling->standings->awards;
  Buffer *out = telling->out;
  switch ((Verdict)award->verdicts[telling->entry]) {
  case VERDICT_UNPLACED: buffer_add_string(out, "not open to an entry with no place"); break;
  case VERDICT_NOT_ADMITTED:
    buffer_add_string(out, "only for entries where ");
    print_words(telling, award->prize->where);
    break;
  case VERDICT_NO_GROUP: buffer_add_string(out, "not open to an entry that is in none of its groups"); break;
  case VERDICT_NO_VALUE:
    buffer_add_string(out, "not open to an entry with no value of ");
    buffer_add(out, award->prize->by[0].label);
    break;
  case VERDICT_HAS_ANOTHER: {
    const Award *held = &awards->items[awards->first_won[telling->entry]];
    buffer_add_string(out, "not open to it, since it has ");
    award_print_name(held, telling->standings->scores, held->field_of[telling->entry], out);
    buffer_add_string(out, " and there is one prize each");
    if (award->prize->quota != QUOTA_ALL) print_rivals(telling, WINNERS, "; it went to ", "", "");
    break;
  }
  case VERDICT_BEHIND: print_behind(telling); break;
  case VERDICT_TOO_DEAR:
    buffer_add_string(out, "not won; ");
    print_cost(telling);
    break;
  case VERDICT_WON: print_won(telling); break;
  }
}

static Telling telling_of(const Explanation *explanation, size_t prize, Buffer *out) {
  const Award *award = &explanation->standings->awards.items[prize];
  return (Telling){explanation->standings, award, explanation->entry, award->field_of[explanation->entry],
                   out};
}

void explanation_print_prizes(const Explanation *explanation, Document *document) {
  const Standings *standings = explanation->standings;
  if (standings->awards.count == 0) return;
  buffer_add_string(&document->draft, "Prizes");
  document_add(document, BLOCK_SUBHEADING);
  for (size_t i = 0; i < standings->awards.count; i++) {
    Telling telling = telling_of(explanation, i, &document->draft);
    award_print_name(telling.award, standings->scores, telling.field, telling.out);
    buffer_add_string(telling.out, " – ");
    print_verdict(&telling);
    document_add(document, BLOCK_ITEM);
  }
}

void explanation_print_prizes_json(const Explanation *explanation, Json *json) {
  const Standings *standings = explanation->standings;
  if (standings->awards.count == 0) return;
  json_break(json, 6);
  json_array(json, "prizes");
  for (size_t i = 0; i < standings->awards.count; i++) {
    Telling telling = telling_of(explanation, i, &json->draft);
    const Award *award = telling.award;
    json_break(json, 8);
    json_object(json, NULL);
    json_text(json, "name", award->prize->name);
    if (telling.field != NO_INDEX) award_print_group(award, standings->scores, telling.field, telling.out);
    json_draft(json, "group");
    json_bool(json, "won", award->verdicts[telling.entry] == VERDICT_WON);
    json_number(json, "amount", award->amounts ? award->amounts[telling.entry] : number_blank(),
                PLACES_IN_FILES);
    print_verdict(&telling);
    json_draft(json, "message");
    json_end_object(json);
  }
  json_end_array(json);
}
