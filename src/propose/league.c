/* A row for each match, with two sides and a result. */
#include "number/read/figures.h"
#include "propose/draft.h"

enum { MOST_NAME_COLUMNS = 12 };

typedef enum {
  RESULT_NONE,
  RESULT_TWO_COLUMNS,
  RESULT_PAIR,           /* 2-1 */
  RESULT_SHARE,          /* What the first side took: 1, 0.5 or 0. */
  RESULT_WINNER,         /* The winner's name. */
  RESULT_WINNER_HEADING, /* The heading of the winner's column. */
  RESULT_FIRST_WON,
} Result;

typedef struct {
  SampleColumn *home, *away;
  Result result;
  SampleColumns scores;
  bool is_unclear; /* There are scores, but none is plainly that of the whole match. */
} League;

static bool share_names(Sample *sample, const SampleColumn *a, const SampleColumn *b) {
  const bool *is_in_a = sample_ids_in(sample, a);
  size_t shared = 0;
  size_t same = 0;
  for (size_t row = 0; is_in_a && row < sample->row_count; row++) {
    shared += b->ids[row] != NO_INDEX && is_in_a[b->ids[row]];
    same += b->ids[row] != NO_INDEX && a->ids[row] == b->ids[row];
  }
  return 3 * shared >= b->filled && 10 * same < b->filled;
}

static int rate_as_sides(const Draft *draft, const SampleColumn *a, const SampleColumn *b) {
  bool has_winner = column_is(a, HEADING_WINNER) || column_is(b, HEADING_WINNER);
  if (has_winner) return column_is(a, HEADING_LOSER) || column_is(b, HEADING_LOSER) ? 3 : 0;
  if (column_is(a, HEADING_SIDE) && column_is(b, HEADING_SIDE)) return 4;
  /* In a form, people who mark each other also stand in two columns. */
  if (!draft->is_form && share_names(draft->sample, a, b)) return 2;
  return draft->wanted == KIND_LEAGUE;
}

static void find_sides(const Draft *draft, League *league) {
  SampleColumns names = sample_with_role(draft->sample, HOLDS_NAME);
  int best = 0;
  for (size_t b = 1; b < size_min(names.count, MOST_NAME_COLUMNS); b++)
    for (size_t a = 0; a < b; a++) {
      int rating = rate_as_sides(draft, names.items[a], names.items[b]);
      if (rating <= best) continue;
      best = rating;
      bool is_turned = column_is(names.items[a], HEADING_LOSER);
      league->home = names.items[is_turned ? b : a];
      league->away = names.items[is_turned ? a : b];
    }
}

static bool is_pair(Sample *sample, Text key) {
  return figures_lead(key) && figures_nth(&sample->arena, key, MARK_POINT, 2).verdict == TYPED_NUMBER;
}

/* Whether most of the matches that were played have a result such as 2-1. */
static bool holds_pairs(Sample *sample, const SampleColumn *column) {
  size_t pairs = 0;
  size_t others = 0;
  for (size_t row = 0; row < sample->row_count; row++) {
    Text key = sample_key(sample, column, row);
    if (key.size > 0 && !word_is_unplayed(key)) *(is_pair(sample, key) ? &pairs : &others) += 1;
  }
  return pairs > others;
}

static Result read_winners(const Sample *sample, const League *league, const SampleColumn *column) {
  size_t names = 0;
  size_t headings = 0;
  size_t draws = 0;
  for (size_t row = 0; row < sample->row_count; row++) {
    uint32_t id = column->ids[row];
    Text key = sample_key(sample, column, row);
    names += id != NO_INDEX && (id == league->home->ids[row] || id == league->away->ids[row]);
    headings += text_equal(key, league->home->folded) || text_equal(key, league->away->folded);
    draws += word_is_a_draw(key);
  }
  if (names > 0 && names + draws == column->filled) return RESULT_WINNER;
  return headings > 0 && headings + draws == column->filled ? RESULT_WINNER_HEADING : RESULT_NONE;
}

static Result read_one_column(Sample *sample, const League *league, const SampleColumn *column) {
  bool is_named = column_is(column, HEADING_GOALS);
  if (column->role == HOLDS_MARK && column->numbers > 0 && is_named && column->least >= 0 &&
      column->most <= 1)
    return RESULT_SHARE;
  if (column->role != HOLDS_NAME && (column->role != HOLDS_TIME || !is_named)) return RESULT_NONE;
  return holds_pairs(sample, column) ? RESULT_PAIR : read_winners(sample, league, column);
}

static bool is_part_of_a_match(const SampleColumn *column) {
  return column_is(column, HEADING_HALF) ||
         (column_is(column, HEADING_SET) && heading_has_a_digit(column->folded));
}

/* One heading, or none, may stand above both scores. They then lie between the sides, or just after them. */
static SampleColumns beside_sides(Sample *sample, const League *league, SampleColumns marks) {
  SampleColumns pair = {0};
  for (size_t c = 0; c < sample->columns.count; c++) {
    SampleColumn *column = sample->columns.items[c];
    if (column->position > league->home->position && column->position <= league->away->position + 2 &&
        (column->role == HOLDS_UNHEADED || (marks.count > 0 && column == marks.items[0])))
      sample_list(sample, &pair, column);
  }
  return pair;
}

static bool find_two_columns(Sample *sample, League *league) {
  SampleColumns all = sample_with_role(sample, HOLDS_MARK);
  SampleColumns marks = {0};
  for (size_t c = 0; c < all.count; c++)
    if (!is_part_of_a_match(all.items[c])) sample_list(sample, &marks, all.items[c]);
  bool lacks_headings = marks.count < 2;
  if (lacks_headings) marks = beside_sides(sample, league, marks);
  SampleColumns named = {0};
  for (size_t c = 0; c < marks.count; c++)
    if (column_is(marks.items[c], HEADING_GOALS)) sample_list(sample, &named, marks.items[c]);
  if (named.count >= 2) marks = named;
  if (lacks_headings ? marks.count != 2 : named.count == 1) return false;
  bool is_turned = (column_is(marks.items[0], HEADING_AWAY) && !column_is(league->home, HEADING_AWAY)) ||
                   (column_is(marks.items[1], HEADING_AWAY) && column_is(league->home, HEADING_AWAY));
  sample_list(sample, &league->scores, marks.items[is_turned]);
  sample_list(sample, &league->scores, marks.items[!is_turned]);
  return league->scores.count == 2;
}

static Result find_result(Sample *sample, League *league) {
  if (column_is(league->home, HEADING_WINNER)) return RESULT_FIRST_WON;
  if (find_two_columns(sample, league)) return RESULT_TWO_COLUMNS;
  Result best = RESULT_NONE;
  SampleColumn *chosen = NULL;
  size_t pairs = 0;
  bool has_parts = false;
  for (size_t c = 0; c < sample->columns.count; c++) {
    SampleColumn *column = sample->columns.items[c];
    has_parts |= is_part_of_a_match(column);
    Result result = column == league->home || column == league->away || is_part_of_a_match(column)
                        ? RESULT_NONE
                        : read_one_column(sample, league, column);
    pairs += result == RESULT_PAIR;
    /* Another pair of numbers may come before the one that is called the score. */
    bool is_better =
        !chosen || result < best ||
        (result == best && column_is(column, HEADING_GOALS) && !column_is(chosen, HEADING_GOALS));
    if (result == RESULT_NONE || !is_better) continue;
    best = result;
    chosen = column;
  }
  league->is_unclear = chosen ? pairs > 1 && !column_is(chosen, HEADING_GOALS) : has_parts;
  if (chosen) sample_list(sample, &league->scores, chosen);
  return league->scores.count == 1 ? best : RESULT_NONE;
}

static void add_score(Draft *draft, const League *league, bool is_home) {
  SampleColumn *side = is_home ? league->home : league->away;
  if (league->result == RESULT_FIRST_WON) {
    draft_add(draft, is_home ? "1" : "0");
    return;
  }
  SampleColumn *score = league->scores.items[league->result == RESULT_TWO_COLUMNS && !is_home];
  static const char *const FORMS[][2] = {[RESULT_TWO_COLUMNS] = {"@", "@"},
                                         [RESULT_PAIR] = {"part(@, 1)", "part(@, 2)"},
                                         [RESULT_SHARE] = {"@", "(1 - @)"},
                                         [RESULT_WINNER] = {"(@ = @)", "(@ = @)"},
                                         [RESULT_WINNER_HEADING] = {"(@ = $)", "(@ = $)"}};
  draft_add(draft, FORMS[league->result][!is_home], score, side);
}

bool draft_league(Draft *draft) {
  League league = {0};
  if (draft_may_be(draft, KIND_LEAGUE)) find_sides(draft, &league);
  if (!league.home) return false;
  bool is_chess = column_is(league.home, HEADING_CHESS);
  league.result = find_result(draft->sample, &league);
  if (league.is_unclear) {
    draft_entry(draft);
    return true;
  }
  if (league.result == RESULT_NONE) return false;

  SampleColumn *division = sample_find_key(draft->sample, HEADING_DIVISION);
  if (division && division->distinct > 1) draft_add(draft, "contest @\n", division);
  draft_add(draft, "entry   team = @ vs @\n", league.home, league.away);
  draft_blanks(draft, league.scores, word_is_unplayed);
  /* `part` would take a word such as "walkover" for a match that is still to be played. */
  if (league.result == RESULT_PAIR)
    draft_add(draft, "check   @ = blank or part(@, 2) != blank\n", league.scores.items[0],
              league.scores.items[0]);
  for (int line = 0; line < 2; line++) {
    draft_add(draft, line == 0 ? "let     scored = " : "let     conceded = ");
    add_score(draft, &league, line == 0);
    draft_add(draft, " vs ");
    add_score(draft, &league, line != 0);
    draft_add(draft, "\n");
  }

  bool has_goals = league.result <= RESULT_PAIR && !is_chess;
  draft_rank_by(draft, KIND_LEAGUE);
  draft_add(draft, has_goals ? "sum(if(scored > conceded, 3, scored = conceded, 1, 0)) as \"points\"\n"
                               "then    sum(scored - conceded) as \"difference\"\n"
                               "then    sum(scored) as \"scored\"\n"
                             : "sum(if(scored > conceded, 1, scored = conceded, 0.5, 0)) as \"points\"\n");
  draft_add(draft, "show    count() as \"played\"\n");
  return true;
}
