/* Which columns say when a row was sent, who sent it, what it is about and in which category. */
#include "propose/draft.h"
#include "rules/column_roles.h"

static SampleColumn *find_sent(const Sample *sample) {
  SampleColumn *sent = NULL;
  for (size_t c = 0; c < sample->columns.count; c++) {
    SampleColumn *column = sample->columns.items[c];
    /* A form's end comes after its start. */
    if (column->role == HOLDS_MOMENT && column_names_a_sender(column->folded)) sent = column;
  }
  return sent;
}

static bool is_a_person(const SampleColumn *column) {
  return column_is(column, HEADING_NAME) || column_is(column, HEADING_FIRST_NAME) ||
         column_is(column, HEADING_LAST_NAME);
}

/* These two say how likely a column is in that part. At 0 it cannot have it. */
static int rate_as_entry(const Draft *draft, const SampleColumn *column) {
  bool is_named = column_is(column, HEADING_ENTRY);
  if (column->role == HOLDS_LABEL) {
    bool recurs = column->distinct > 1 && 3 * column->distinct <= 2 * column->filled;
    if (is_named || column_is(column, HEADING_BIB)) return draft->is_form && recurs ? 6 : 4;
    return recurs && column_is(column, HEADING_TAG) ? 3 : 0;
  }
  if (column->role != HOLDS_NAME || column->is_stock || column_is(column, HEADING_STATUS)) return 0;
  if (column_is(column, HEADING_DIVISION) || column_is(column, HEADING_TRACK) ||
      column_is(column, HEADING_PART) || column_is(column, HEADING_COURSE) ||
      column_is(column, HEADING_ATTEMPT))
    return 1;
  /* The corner above the names is often left blank. */
  if (name_is_no_heading(column->name))
    return !draft->is_form && column->distinct == draft->sample->row_count ? 7 : 1;
  if (is_a_person(column)) return draft->is_form ? 2 : 8;
  if (draft->is_form) return is_named ? 8 : 3 + 2 * !column_is(column, HEADING_GROUP);
  if (column_is(column, HEADING_GROUP)) return is_named ? 7 : 5;
  return is_named ? 8 : 6;
}

/* A name that some left out, or the "anonymous" of an open form, tells nobody apart. */
static int rate_as_judge(const Draft *draft, const SampleColumn *column) {
  const Sample *sample = draft->sample;
  bool is_name = column->role == HOLDS_NAME && draft->is_form && column_is(column, HEADING_NAME);
  if (column == draft->entry || (column->role != HOLDS_SENDER && !is_name)) return 0;
  if (column_is(column, HEADING_JUDGE)) return 4;
  if (!draft->is_form || column->filled < sample->row_count) return 0;
  for (size_t row = 0; row < sample->row_count; row++)
    if (text_is_word(sample_key(sample, column, row), "anonymous")) return 0;
  if (column->distinct == 1 && sample->row_count > 1) return 1;
  if (!column_is(column, HEADING_EMAIL)) return 2;
  /* An address is surer than a typed name, unless several people share each. */
  for (size_t c = 0; c < sample->columns.count; c++) {
    const SampleColumn *other = sample->columns.items[c];
    bool is_person = other->role == HOLDS_SENDER || column_is(other, HEADING_NAME);
    if (is_person && other != draft->entry && 2 * other->distinct >= 3 * column->distinct) return 1;
  }
  return 3;
}

static SampleColumn *likeliest(const Draft *draft, int (*rate)(const Draft *, const SampleColumn *)) {
  SampleColumn *best = NULL;
  int most = 0;
  for (size_t c = 0; c < draft->sample->columns.count; c++) {
    int rating = rate(draft, draft->sample->columns.items[c]);
    if (rating <= most) continue;
    most = rating;
    best = draft->sample->columns.items[c];
  }
  return best;
}

static void find_category(Draft *draft) {
  Sample *sample = draft->sample;
  SampleColumn *division = sample_find_key(sample, HEADING_DIVISION);
  SampleColumn *category = division ? division : sample_find_key(sample, HEADING_TRACK);
  if (!category || !draft->entry || category == draft->entry || category->distinct < 2) return;
  size_t entries = sample_combinations(sample, draft->entry, draft->surname, NULL);
  size_t pairs = sample_combinations(sample, draft->entry, draft->surname, category);
  /* Where nearly every entry is in every category, those are what it is marked on. */
  if (4 * pairs > 3 * entries * category->distinct || category->distinct >= pairs) return;
  /* A few entries in two categories are slips. Ranked apart they would be split, but a prize makes podium
   * ask. */
  bool has_slips = pairs > entries && 3 * pairs <= 4 * entries;
  if (pairs > entries && !has_slips)
    draft->contest = division;
  else
    *(division && !has_slips && category->filled == sample->row_count ? &draft->contest : &draft->track) =
        category;
}

/* A form that is a quiz puts its own score before the answers, and the one who sent it is the entry. */
static void find_quiz_taker(Draft *draft) {
  const Sample *sample = draft->sample;
  const SampleColumn *score = sample_find(sample, HOLDS_MARK, HEADING_SCORE);
  if (!score) score = sample_find(sample, HOLDS_MARK, HEADING_TOTAL);
  if (!draft->sent || !score || sample_find(sample, HOLDS_SENDER, HEADING_JUDGE)) return;
  if (draft->entry &&
      (score->position > draft->entry->position || column_names_an_entry(draft->entry->folded)))
    return;
  for (size_t c = 0; c < sample->columns.count; c++) {
    SampleColumn *column = sample->columns.items[c];
    bool is_sender = column->role == HOLDS_SENDER && column->distinct > 1;
    if (!is_sender && !(column->role == HOLDS_NAME && column_is(column, HEADING_NAME))) continue;
    draft->entry = column;
    if (!column_is(column, HEADING_EMAIL)) return;
  }
}

void draft_find_cast(Draft *draft) {
  Sample *sample = draft->sample;
  draft->sent = find_sent(sample);
  draft->is_form = draft->sent || sample_find(sample, HOLDS_SENDER, HEADING_JUDGE) ||
                   sample_find(sample, HOLDS_SENDER, HEADING_VOTER) ||
                   (sample->columns.count > 0 && column_names_a_sender(sample->columns.items[0]->folded));
  draft->entry = likeliest(draft, rate_as_entry);
  find_quiz_taker(draft);
  if (draft->entry && is_a_person(draft->entry) && !column_is(draft->entry, HEADING_NAME)) {
    SampleColumn *first = sample_find(sample, HOLDS_NAME, HEADING_FIRST_NAME);
    draft->surname = first ? sample_find(sample, HOLDS_NAME, HEADING_LAST_NAME) : NULL;
    if (draft->surname) draft->entry = first;
  }
  draft->judge = likeliest(draft, rate_as_judge);
  find_category(draft);
}

bool draft_has_entry(const Draft *draft) { return draft->entry && rate_as_entry(draft, draft->entry) > 2; }

void draft_drop_entry(Draft *draft) {
  draft->entry = draft->surname = draft->contest = draft->track = NULL;
  draft->is_form = true;
  draft->judge = likeliest(draft, rate_as_judge);
}
