/* How the ballots were counted: the rounds of a run-off, or the table of pairs. */
#include "explain/explanation.h"
#include "functions/across/ballots.h"
#include "write/json/members.h"

enum { ROUNDS_SIDE_BY_SIDE = 8, MOST_SEATS_IN_FULL = 10 };

/* One call's count, in the entry's contest. */
typedef struct {
  const Standings *standings;
  const Node *node;
  const Count *count;
  size_t own;      /* The entry's seat. */
  uint32_t *seats; /* In the order of the standings. */
  Document *document;
} Counted;

/* False where the node counts no ballots, or the entry took no part. The caller frees `seats`. */
static bool find_count(const Explanation *explanation, size_t id, Counted *counted) {
  const Standings *standings = explanation->standings;
  const Frame *frame = &standings->tally->frame;
  const Node *node = standings->plan->nodes[id];
  if (!node_calls(node, FUNCTION_COUNTS_BALLOTS) || !frame->results[id].call ||
      numbers_blank_at(frame_numbers(frame, node), explanation->entry))
    return false;
  const Count *count = count_of_entry(frame->results[id].call, explanation->entry);
  *counted = (Counted){standings, node, count, .seats = memory_array(count->seat_count, sizeof(uint32_t))};
  for (size_t at = explanation->contest.start, found = 0; counted->seats && found < count->seat_count; at++) {
    for (uint32_t seat = 0; seat < count->seat_count; seat++) {
      if (count->entries[seat] != standings_entry(standings, at)) continue;
      counted->seats[found++] = seat;
      if (at == explanation->position) counted->own = seat;
    }
  }
  return true;
}

static Number between(const Counted *counted, const int64_t *table, size_t a, size_t b) {
  return count_votes(counted->count, table[a * counted->count->seat_count + b]);
}

static const char *outcome_against(const Counted *counted, size_t other) {
  const int64_t *table = counted->count->paths ? counted->count->paths : counted->count->above;
  int order = number_compare(between(counted, table, counted->own, other),
                             between(counted, table, other, counted->own));
  return order > 0 ? "wins" : order < 0 ? "loses" : "draws";
}

/* ---- Prose ---- */

static void add_words(const Counted *counted, const char *words, CellStyle style) {
  buffer_add_string(&counted->document->draft, words);
  document_add_cell(counted->document, style);
}

static void add_name(const Counted *counted, size_t seat) {
  standings_print_name(counted->standings, counted->count->entries[seat], &counted->document->draft);
  document_add_cell(counted->document, STYLE_PLAIN);
}

static void add_votes(const Counted *counted, Number votes) {
  shown_add_cell(counted->document, (Shown){.number = votes}, PLACES_IN_FILES);
}

static void add_paragraph(const Counted *counted, const char *words, BlockKind kind) {
  buffer_add_string(&counted->document->draft, words);
  document_add(counted->document, kind);
}

static void print_rounds(const Counted *counted, size_t from, size_t to) {
  const Count *count = counted->count;
  document_add_table(counted->document, 1 + to - from);
  add_words(counted, "entry", STYLE_PLAIN);
  for (size_t round = from; round < to; round++) {
    buffer_format(&counted->document->draft, "round %zu", round + 1);
    document_add_cell(counted->document, STYLE_PLAIN);
  }
  for (size_t i = 0, listed = 0; i < count->seat_count; i++) {
    size_t seat = counted->seats[i];
    if (count->last_round[seat] < from || (listed++ >= MOST_ROWS_IN_PROSE && seat != counted->own)) continue;
    add_name(counted, seat);
    for (size_t round = from; round < to; round++) {
      if (round <= count->last_round[seat])
        add_votes(counted, between(counted, count->votes, round, seat));
      else
        add_words(counted, round == count->last_round[seat] + 1 ? "out" : "", STYLE_FIGURE);
    }
  }
}

static void print_runoff(const Counted *counted) {
  size_t rounds = counted->count->round_count;
  add_paragraph(counted, "The rounds", BLOCK_SUBHEADING);
  add_paragraph(
      counted,
      "Each ballot counts for its best entry still standing. Until one has more than half, the entry with "
      "the fewest goes out. A tie goes by the earlier rounds, and then by the later criteria.",
      BLOCK_PARAGRAPH);
  for (size_t from = 0; from < rounds; from += ROUNDS_SIDE_BY_SIDE)
    print_rounds(counted, from, size_min(from + ROUNDS_SIDE_BY_SIDE, rounds));
}

static void print_all_pairs(const Counted *counted) {
  const Count *count = counted->count;
  add_paragraph(counted, "The ballots that put each row's entry above each column's:", BLOCK_PARAGRAPH);
  document_add_table(counted->document, 1 + count->seat_count);
  add_words(counted, "entry", STYLE_PLAIN);
  for (size_t b = 0; b < count->seat_count; b++) add_name(counted, counted->seats[b]);
  for (size_t a = 0; a < count->seat_count; a++) {
    add_name(counted, counted->seats[a]);
    for (size_t b = 0; b < count->seat_count; b++) {
      if (a == b)
        add_words(counted, "", STYLE_FIGURE);
      else
        add_votes(counted, between(counted, count->above, counted->seats[a], counted->seats[b]));
    }
  }
}

static void print_pairs(const Counted *counted) {
  static const char *const HEADINGS[] = {"against", "ballots for", "ballots against", "path for",
                                         "path against"};
  const Count *count = counted->count;
  const int64_t *tables[] = {count->above, count->paths};
  size_t table_count = count->paths ? 2 : 1;
  buffer_format(&counted->document->draft, "The pairs, for %s", counted->node->function->name);
  document_add(counted->document, BLOCK_SUBHEADING);
  document_add_table(counted->document, 2 + 2 * table_count);
  for (size_t i = 0; i < 1 + 2 * table_count; i++) add_words(counted, HEADINGS[i], STYLE_PLAIN);
  add_words(counted, "result", STYLE_PLAIN);
  for (size_t i = 0; i < count->seat_count; i++) {
    size_t other = counted->seats[i];
    if (other == counted->own) continue;
    add_name(counted, other);
    for (size_t t = 0; t < table_count; t++) {
      add_votes(counted, between(counted, tables[t], counted->own, other));
      add_votes(counted, between(counted, tables[t], other, counted->own));
    }
    add_words(counted, outcome_against(counted, other), STYLE_NOTE);
  }
  if (count->seat_count > 2 && count->seat_count <= MOST_SEATS_IN_FULL) print_all_pairs(counted);
}

void explanation_print_counts(const Explanation *explanation, Document *document) {
  Counted counted;
  for (size_t id = 0; id < explanation->standings->plan->node_count; id++) {
    if (!find_count(explanation, id, &counted)) continue;
    counted.document = document;
    if (counted.seats) (counted.count->votes ? print_runoff : print_pairs)(&counted);
    if (!counted.seats) buffer_fail(&document->draft);
    memory_free(counted.seats);
  }
}

/* ---- JSON ---- */

static void add_seat(const Counted *counted, size_t seat, Json *json) {
  const Count *count = counted->count;
  json_break(json, 10);
  json_object(json, NULL);
  json_entry(json, "entry", counted->standings, count->entries[seat]);
  if (count->votes) {
    json_array(json, "votes");
    for (size_t round = 0; round <= count->last_round[seat]; round++)
      json_number(json, NULL, between(counted, count->votes, round, seat), PLACES_IN_FILES);
    json_end_array(json);
  } else {
    json_number(json, "for", between(counted, count->above, counted->own, seat), PLACES_IN_FILES);
    json_number(json, "against", between(counted, count->above, seat, counted->own), PLACES_IN_FILES);
    json_string(json, "result", outcome_against(counted, seat));
  }
  if (count->paths) {
    json_number(json, "path_for", between(counted, count->paths, counted->own, seat), PLACES_IN_FILES);
    json_number(json, "path_against", between(counted, count->paths, seat, counted->own), PLACES_IN_FILES);
  }
  json_end_object(json);
}

void explanation_print_counts_json(const Explanation *explanation, Json *json) {
  Counted counted;
  bool is_open = false;
  for (size_t id = 0; id < explanation->standings->plan->node_count; id++) {
    if (!find_count(explanation, id, &counted)) continue;
    if (!is_open) json_break(json, 6);
    if (!is_open) json_array(json, "counts");
    is_open = true;
    json_break(json, 8);
    json_object(json, NULL);
    json_string(json, "method", counted.node->function->name);
    json_array(json, counted.count->votes ? "rounds" : "pairs");
    for (size_t i = 0; counted.seats && i < counted.count->seat_count; i++)
      if (counted.count->votes || counted.seats[i] != counted.own) add_seat(&counted, counted.seats[i], json);
    if (!counted.seats) buffer_fail(&json->out);
    json_end_array(json);
    json_end_object(json);
    memory_free(counted.seats);
  }
  if (is_open) json_end_array(json);
}
