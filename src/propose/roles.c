/* The part that each column seems to play, from its heading and its cells. */
#include "propose/sample.h"
#include "rules/column_roles.h"
#include "rules/plan/judge_columns.h"

#include <math.h>

/* A column of words is known by its first cells. */
enum { WORDS_LOOKED_AT = 200, LONGEST_NAME = 60, SHORTEST_ID = 7, FEWEST_SERIAL_ROWS = 5 };

typedef struct {
  size_t words, ranks, figures, unplaced, stock, bytes;
  size_t on_scale[SCALE_COUNT];
} Words;

static Words count_words(const Sample *sample, const SampleColumn *column) {
  Words found = {0};
  for (size_t row = 0; row < sample->row_count && found.words < WORDS_LOOKED_AT; row++) {
    Text key = sample_key(sample, column, row);
    if (key.size == 0 || !isnan(column->values[row])) continue;
    found.words++;
    found.bytes += key.size;
    found.stock += word_is_stock(key);
    found.ranks += word_rank(key) > 0;
    found.figures += word_figure(key) >= 0;
    found.unplaced += word_is_a_foul(key) || word_is_unplayed(key);
    for (size_t scale = 0; scale < SCALE_COUNT; scale++) found.on_scale[scale] += scale_step(scale, key) > 0;
  }
  return found;
}

/* Of the scales that fit the column best, the one that fits the whole sheet best. */
static size_t choose_scale(const Words *words, const size_t *in_sheet) {
  size_t best = 0;
  for (size_t scale = 1; scale < SCALE_COUNT; scale++)
    if (words->on_scale[scale] > words->on_scale[best] ||
        (words->on_scale[scale] == words->on_scale[best] && in_sheet[scale] > in_sheet[best]))
      best = scale;
  return 2 * words->on_scale[best] > words->words ? best : NO_SCALE;
}

/* The rows' own numbers, or long runs of digits of one length, as phone numbers and ids are. */
static bool holds_ids(const Sample *sample, const SampleColumn *column) {
  bool is_serial = column->position == 0 && sample->row_count >= FEWEST_SERIAL_ROWS;
  bool is_long = true;
  size_t size = 0;
  for (size_t row = 0; row < sample->row_count; row++) {
    Text key = sample_key(sample, column, row);
    is_serial &= column->values[row] == column->values[0] + (double)row;
    if (size == 0) size = key.size;
    is_long &= key.size == 0 || (key.size == size && size >= SHORTEST_ID);
    for (size_t i = 0; i < key.size; i++) is_long &= ascii_is_digit(key.bytes[i]) || key.bytes[i] == '+';
  }
  return (is_serial || is_long) && !column_names_a_score(column->folded);
}

static ColumnRole role_of_numbers(const Sample *sample, const SampleColumn *column) {
  if (name_is_no_heading(column->name)) return HOLDS_UNHEADED;
  if (2 * column->times > column->numbers || column_names_a_time(column->folded) ||
      column_is(column, HEADING_SECONDS) ||
      (column_is(column, HEADING_TIME) && !column_is(column, HEADING_SUBTOTAL) &&
       !column_is(column, HEADING_SCORE)))
    return HOLDS_TIME;
  bool is_jury = text_is_word(column->folded, "jury") || text_is_word(column->folded, "judges");
  if (column_is(column, HEADING_VOTER) || (column_names_a_sender(column->folded) && !is_jury))
    return HOLDS_SENDER;
  bool is_label = column_is(column, HEADING_LABEL) || column_is(column, HEADING_PLACE) ||
                  column_is(column, HEADING_BIB) || column_is(column, HEADING_STATUS) ||
                  text_starts_with(column->folded, "which ");
  return is_label || holds_ids(sample, column) ? HOLDS_LABEL : HOLDS_MARK;
}

static ColumnRole role_of_words(SampleColumn *column, const Words *words, const size_t *in_sheet) {
  bool is_key = column_is(column, HEADING_DIVISION) || column_is(column, HEADING_GRADE) ||
                column_is(column, HEADING_PLACE) || column_is(column, HEADING_LABEL);
  if (column_is(column, HEADING_COMMENT)) return HOLDS_COMMENT;
  /* With no heading, these are places, a "v" between two sides, or a mark in the margin. */
  if (name_is_no_heading(column->name) && (words->ranks > 0 || column->distinct < 2)) return HOLDS_NOTHING;
  if (!is_key) column->scale = choose_scale(words, in_sheet);
  bool has_figures = !is_key && words->figures == words->words && !column_is(column, HEADING_ENTRY);
  if (column->scale != NO_SCALE || has_figures) return HOLDS_MARK;
  if (!is_key && words->words > 0 && words->ranks == words->words) return HOLDS_RANK;
  if (column_names_a_sender(column->folded) || column_is(column, HEADING_EMAIL) ||
      (column_is(column, HEADING_VOTER) && !column_is(column, HEADING_SIDE)) ||
      (column_is(column, HEADING_JUDGE) && !column_is(column, HEADING_CHOICE) &&
       !column_is(column, HEADING_WORK) && !column_names_an_entry(column->folded)))
    return HOLDS_SENDER;
  bool is_named = column_is(column, HEADING_ENTRY) || column_is(column, HEADING_CHOICE);
  return !is_named && words->bytes > LONGEST_NAME * words->words ? HOLDS_COMMENT : HOLDS_NAME;
}

static ColumnRole role_of(const Sample *sample, SampleColumn *column, const Words *words,
                          const size_t *in_sheet) {
  if (column->filled == 0) return column_is(column, HEADING_COMMENT) ? HOLDS_COMMENT : HOLDS_NOTHING;
  if (column_is(column, HEADING_RECORD)) return HOLDS_NOTHING;
  if (2 * column->dates > column->filled) return HOLDS_MOMENT;
  /* A few words among numbers leave it a column of numbers, so that podium asks what they mean. */
  if (column->numbers == 0 || 2 * column->numbers + words->unplaced < column->filled)
    return role_of_words(column, words, in_sheet);
  column->scale = choose_scale(words, in_sheet);
  return role_of_numbers(sample, column);
}

/* Beside other marks, these are something else: a price, a year at school, or a quiz's unused score. */
static bool is_doubtful_mark(const SampleColumn *column) {
  return column->amounts > 0 || column_is(column, HEADING_GRADE) ||
         (column->numbers == column->filled && column->least == 0 && column->most == 0 &&

          (column_is(column, HEADING_SCORE) || column_is(column, HEADING_TOTAL)));
}

static bool stands_among_marks(const SampleColumn *before, const SampleColumn *column,
                               const SampleColumn *after) {
  bool follows_entry = before->role == HOLDS_NAME && !column_is(before, HEADING_NAME) &&
                       !column_is(before, HEADING_DIVISION) && !column_is(before, HEADING_TRACK) &&
                       column_is(column, HEADING_GROUP);
  const SampleColumn *mark = follows_entry ? after : before;
  return mark && mark->role == HOLDS_MARK && !column_is(mark, HEADING_SCORE) && column->times == 0 &&
         column->most <= 2 * mark->most;
}

static void mark_ambiguous_columns(Sample *sample) {
  SampleColumns all = sample->columns;
  bool is_judged = sample_with_role(sample, HOLDS_SENDER).count > 0;
  for (size_t c = 1; c < all.count; c++) {
    SampleColumn *column = all.items[c];
    bool may_be = (column->role == HOLDS_LABEL || column->role == HOLDS_TIME) &&
                  column_is(column, HEADING_AMBIGUOUS) && (is_judged || column_is(column, HEADING_PART));
    if (may_be && stands_among_marks(all.items[c - 1], column, c + 1 < all.count ? all.items[c + 1] : NULL))
      column->role = HOLDS_MARK;
  }
}

/* A round or a judge whose column is still empty must count once it is filled. In a form that would leave
 * every row without a sum. */
static void mark_coming_columns(Sample *sample) {
  if (sample_with_role(sample, HOLDS_SENDER).count + sample_with_role(sample, HOLDS_MOMENT).count > 0) return;
  for (size_t c = 1; c < sample->columns.count; c++) {
    SampleColumn *column = sample->columns.items[c];
    Text name = column->folded;
    if (column->role == HOLDS_NOTHING && column->filled == 0 &&
        sample->columns.items[c - 1]->role == HOLDS_MARK &&
        (heading_numbers_a_part(name) || heading_numbers_a_judge(name) || heading_names_a_criterion(name) ||
         heading_is_a_date(name)))
      column->role = HOLDS_MARK;
  }
}

/* Where each round has a place and its points, the points count. */
static void pass_over_places(Sample *sample) {
  SampleColumns marks = sample_with_role(sample, HOLDS_MARK);
  size_t places = 0;
  size_t points = 0;
  for (size_t c = 0; c < marks.count; c++) {
    places += heading_is_a_rounds_place(marks.items[c]->folded);
    points += column_is(marks.items[c], HEADING_GOALS);
  }
  for (size_t c = 0; points >= places && c < marks.count; c++)
    if (heading_is_a_rounds_place(marks.items[c]->folded)) marks.items[c]->role = HOLDS_LABEL;
}

void sample_find_roles(Sample *sample) {
  SampleColumns all = sample->columns;
  Words *words = arena_array(&sample->arena, all.count, sizeof *words);
  if (!words) return;
  size_t in_sheet[SCALE_COUNT] = {0};
  for (size_t c = 0; c < all.count; c++) {
    words[c] = count_words(sample, all.items[c]);
    for (size_t scale = 0; scale < SCALE_COUNT; scale++) in_sheet[scale] += words[c].on_scale[scale];
  }
  bool has_sure_mark = false;
  for (size_t c = 0; c < all.count; c++) {
    all.items[c]->role = role_of(sample, all.items[c], &words[c], in_sheet);
    all.items[c]->is_stock =
        2 * words[c].stock > words[c].words || heading_asks_whether(all.items[c]->folded);
    has_sure_mark |= all.items[c]->role == HOLDS_MARK && !is_doubtful_mark(all.items[c]);
  }
  for (size_t c = 0; has_sure_mark && c < all.count; c++)
    if (all.items[c]->role == HOLDS_MARK && is_doubtful_mark(all.items[c])) all.items[c]->role = HOLDS_LABEL;
  pass_over_places(sample);
  mark_ambiguous_columns(sample);
  mark_coming_columns(sample);
}
