#include "audit/words.h"

#include <inttypes.h>

enum { LONGEST_NAME = 200 };

void say_name(Buffer *out, Text name) {
  if (name.size <= LONGEST_NAME) {
    buffer_add(out, name);
    return;
  }
  buffer_add(out, text_slice(name, 0, text_valid_prefix(text_slice(name, 0, LONGEST_NAME))));
  buffer_add_string(out, "…");
}

void say_entry(Buffer *out, const Standings *standings, uint32_t entry) {
  Buffer name = {0};
  entries_print_name(standings->plan, &standings->scores->entries, entry, &name);
  say_name(out, buffer_text(&name));
  if (name.failed) buffer_fail(out);
  buffer_free(&name);
}

void say_entries(Buffer *out, const Standings *standings, const uint32_t *entries, size_t count) {
  for (size_t i = 0; i < size_min(count, NAMES_SAID); i++) {
    say_joiner(out, i, count);
    say_entry(out, standings, entries[i]);
  }
  say_rest(out, count);
}

/* "2nd", or "place 2.5". */
static void say_place(Buffer *out, Number place) {
  int64_t whole = 0;
  if (number_is_blank(place)) {
    buffer_add_string(out, "no place");
  } else if (number_to_whole(place, &whole)) {
    ordinal_print(out, whole);
  } else {
    buffer_add_string(out, "place ");
    number_print(out, place, 1);
  }
}

void say_joiner(Buffer *out, size_t index, size_t count) {
  buffer_add_joiner(out, index, size_min(count, NAMES_SAID + 1));
}

void say_rest(Buffer *out, size_t count) {
  if (count > NAMES_SAID) buffer_format(out, " and %zu more", count - NAMES_SAID);
}

void say_lines(Buffer *out, const TallyContext *context, const Line *lines, size_t count) {
  bool names_input = context->input_count > context->plan->sheet_count;
  if (!names_input && count > 0)
    buffer_format(out, "%s%s ", input_has_rows(context_input(context, lines[0])) ? "row" : "line",
                  count > 1 ? "s" : "");
  for (size_t i = 0; i < size_min(count, NAMES_SAID); i++) {
    say_joiner(out, i, count);
    if (names_input)
      context_print_line(context, lines[i], line_of(line_input(lines[i]) + 1, 0), out);
    else
      buffer_format(out, "%" PRIu64, line_number(lines[i]));
  }
  say_rest(out, count);
}

int outcome_places(const TrialOutcome *outcome, int least) {
  for (size_t i = 1; i < outcome->leader_count; i++)
    least = places_to_part(outcome->leaders[i - 1].value, outcome->leaders[i].value, least);
  return least;
}

static Number rounded(Arena *arena, Number number, int places) {
  (void)number_round(arena, number, value_places(number, places), ROUND_HALF_AWAY, &number);
  return number;
}

/* A calibrated value has decimals that end, but more of them than anyone wants to read. */
static int places_to_say(Arena *arena, const TrialOutcome *outcome) {
  int places = PLACES_IN_TABLES;
  for (size_t i = 1; i < size_min(outcome->leader_count, NAMES_SAID) && !arena->failed; i++) {
    Number a = outcome->leaders[i - 1].value;
    Number b = outcome->leaders[i].value;
    if (number_is_blank(a) || number_is_blank(b) || number_compare(a, b) == 0) continue;
    Number x = rounded(arena, a, places);
    Number y = rounded(arena, b, places);
    if (number_is_blank(x) || number_is_blank(y) || number_compare(x, y) != 0) continue;
    places += places < PLACES_IN_FILES ? 1 : places;
    i = 0;
  }
  return places;
}

static void say_leader(Buffer *out, const Audit *audit, Leader leader, int places) {
  const Standings *standings = audit->standings;
  Number now = standings_place(standings, audit->positions[leader.entry]);
  int move = number_is_blank(now) ? 1 : number_compare(now, leader.place);
  bool has_value = !number_is_blank(leader.value);
  say_place(out, leader.place);
  buffer_add_byte(out, ' ');
  say_entry(out, standings, leader.entry);
  if (!has_value && move == 0) return;
  buffer_add_string(out, " (");
  if (has_value)
    value_print(out, leader.value, standings->formats[standings->plan->outputs[0].node->id], places);
  if (move != 0) {
    buffer_format(out, "%s%s from ", has_value ? ", " : "", move > 0 ? "up" : "down");
    say_place(out, now);
  }
  buffer_add_byte(out, ')');
}

void say_leaders(Buffer *out, const Audit *audit, const TrialOutcome *outcome) {
  Arena arena = {0};
  int places = places_to_say(&arena, outcome);
  const Leader *leaders = outcome->leaders;
  size_t count = outcome->leader_count;
  if (count == 0) buffer_add_string(out, "empty");
  for (size_t i = 0; i < size_min(count, NAMES_SAID); i++) {
    bool is_shared = (i > 0 && number_compare(leaders[i - 1].place, leaders[i].place) == 0) ||
                     (i + 1 < count && number_compare(leaders[i + 1].place, leaders[i].place) == 0);
    buffer_format(out, "%s%s", i > 0 ? ", " : "", is_shared ? "joint " : "");
    say_leader(out, audit,
               (Leader){leaders[i].entry, leaders[i].place, rounded(&arena, leaders[i].value, places)},
               places);
  }
  say_rest(out, count + outcome->more);
  if (arena.failed) buffer_fail(out);
  arena_free(&arena);
}

/* ---- Prizes ---- */

void say_prize(Buffer *out, const Audit *audit, PrizeId prize) {
  const Standings *standings = audit->standings;
  if (audit->prize_source == PRIZES_OF_RULES) {
    award_print_name(&standings->awards.items[prize.number], standings->scores, prize.field, out);
  } else if (audit->prize_source == PRIZES_OF_TOP) {
    buffer_format(out, "the top %" PRIu64, standings->plan->rules->top);
  } else {
    ordinal_print(out, prize.number + 1);
    buffer_add_string(out, " place");
  }
}

/* The entries that have one kind of change. Only the first NAMES_SAID are kept. */
typedef struct {
  uint32_t entries[NAMES_SAID];
  size_t count;
} Changed;

static void say_handover(Buffer *out, const Audit *audit, PrizeId prize, const Changed *gain,
                         const Changed *lose) {
  bool is_cut = audit->prize_source == PRIZES_OF_TOP;
  bool changes_hands = gain->count > 0 && lose->count > 0;
  const Changed *first = gain->count > 0 ? gain : lose;
  if (changes_hands && !is_cut) {
    say_prize(out, audit, prize);
    buffer_add_string(out, " would go to ");
    say_entries(out, audit->standings, gain->entries, gain->count);
  } else {
    say_entries(out, audit->standings, first->entries, first->count);
    buffer_add_string(out, first == gain ? (is_cut ? " would be in " : " would get ")
                                         : (is_cut ? " would drop out of " : " would lose "));
    say_prize(out, audit, prize);
  }
  if (!changes_hands) return;
  buffer_add_string(out, ", not ");
  say_entries(out, audit->standings, lose->entries, lose->count);
}

static void say_amount(Buffer *out, const Audit *audit, const PrizeChange *change) {
  say_prize(out, audit, change->prize);
  buffer_add_string(out, " would pay ");
  say_entry(out, audit->standings, change->entry);
  buffer_add_byte(out, ' ');
  number_print(out, change->after, PLACES_IN_TABLES);
  buffer_add_string(out, ", not ");
  number_print(out, change->before, PLACES_IN_TABLES);
}

/* Begins a clause, and says whether there is room for it. */
static bool begin_clause(Buffer *out, size_t *clauses) {
  enum { CLAUSES_SAID = 4 };
  if (*clauses > 0 && *clauses <= CLAUSES_SAID)
    buffer_add_string(out, *clauses < CLAUSES_SAID ? "; " : "; and so on");
  return (*clauses)++ < CLAUSES_SAID;
}

void say_changes(Buffer *out, const Audit *audit, const TrialOutcome *outcome) {
  const PrizeChange *changes = outcome->changes;
  size_t clauses = 0;
  for (size_t at = 0, end = 0; at < outcome->change_count; at = end) {
    Changed changed[CHANGE_AMOUNT + 1] = {0};
    for (; end < outcome->change_count && prize_ids_compare(changes[end].prize, changes[at].prize) == 0;
         end++) {
      Changed *alike = &changed[changes[end].kind];
      if (alike->count < NAMES_SAID) alike->entries[alike->count] = changes[end].entry;
      alike->count++;
    }
    if (changed[CHANGE_AMOUNT].count < end - at && begin_clause(out, &clauses))
      say_handover(out, audit, changes[at].prize, &changed[CHANGE_GAINS], &changed[CHANGE_LOSES]);
    for (size_t i = at; i < end; i++)
      if (changes[i].kind == CHANGE_AMOUNT && begin_clause(out, &clauses))
        say_amount(out, audit, &changes[i]);
  }
}
