/* A row for each voter, who chooses entries or puts them in order. */
#include "propose/draft.h"
#include "rules/plan/judge_columns.h"

#include <math.h>

enum { MOST_RANKS = 64, CELLS_COMPARED = 300 };

/* A voter's name that comes again and again is that of a clerk, or of a shared device. */
static void add_once(Draft *draft) {
  if (!draft->judge || 2 * draft->judge->distinct < draft->sample->row_count) return;
  draft_add(draft, "once    per @", draft->judge);
  draft_end_once(draft);
}

static void add_runoff(Draft *draft, const char *rank, const SampleColumn *weight) {
  draft_rank_by(draft, KIND_BALLOT);
  buffer_format(&draft->proposal->rules, "runoff(lowest %s", rank);
  if (weight) draft_add(draft, ", @", weight);
  draft_add(draft, ") as \"votes\"\n");
}

/* ---- A column for each rank, with names in it ---- */

static bool draft_rank_columns(Draft *draft) {
  SampleColumns names = sample_with_role(draft->sample, HOLDS_NAME);
  SampleColumns ranks = {0};
  for (size_t c = 0; c < names.count; c++)
    if (word_rank(names.items[c]->folded) > 0) sample_list(draft->sample, &ranks, names.items[c]);
  if (ranks.count < 2) return false;
  /* A row for each event has its first few finishers, and does not say what a place is worth. */
  bool are_results =
      draft->wanted == KIND_ANY && !draft->is_form &&
      (sample_find_key(draft->sample, HEADING_PART) || sample_find_key(draft->sample, HEADING_COURSE) ||
       sample_find_key(draft->sample, HEADING_DIVISION) ||
       sample_with_role(draft->sample, HOLDS_MOMENT).count > 0);
  draft_drop_entry(draft);
  draft_stack(draft, ranks);
  draft_add(draft, "entry   entry = answer\n");
  add_once(draft);
  for (size_t c = 0; c < ranks.count; c++) {
    draft_add(draft, "treat   $", ranks.items[c]);
    buffer_format(&draft->proposal->rules, " as %d in question\n", word_rank(ranks.items[c]->folded));
  }
  if (!are_results) add_runoff(draft, "question", NULL);
  return true;
}

/* ---- A column for each entry, with ranks in it ---- */

/* Whether nine ballots in ten count 1, 2, 3 with no rank twice and none left out. */
static bool rows_are_orders(const Sample *sample, SampleColumns columns) {
  size_t orders = 0;
  size_t longest = 0;
  for (size_t row = 0; row < sample->row_count; row++) {
    uint64_t seen = 0;
    size_t count = 0;
    for (size_t c = 0; c < columns.count; c++) {
      double value = columns.items[c]->values[row];
      if (!isnan(value)) count++;
      if (value >= 1 && value < MOST_RANKS && value == floor(value)) seen |= (uint64_t)1 << ((int)value - 1);
    }
    orders += count < MOST_RANKS && seen == ((uint64_t)1 << count) - 1;
    longest = size_max(longest, count);
  }
  return longest > 1 && 10 * orders >= 9 * sample->row_count;
}

static bool marks_are_ranks(const Draft *draft, SampleColumns marks) {
  bool are_orders = rows_are_orders(draft->sample, marks);
  if (draft->wanted == KIND_BALLOT) return are_orders || !draft_has_entry(draft);
  if (draft->entry && (column_is(draft->entry, HEADING_ENTRY) || (!draft->is_form && marks.count < 3)))
    return false;
  return are_orders;
}

/* Under rounds or dates, the ranks are where each row's entry finished. */
static bool headings_are_rounds(const Draft *draft, SampleColumns columns) {
  for (size_t c = 0; c < columns.count; c++)
    if (!heading_numbers_a_part(columns.items[c]->folded) && !heading_is_a_date(columns.items[c]->folded))
      return false;
  return draft->wanted == KIND_ANY && !draft->is_form;
}

static bool draft_entry_columns(Draft *draft) {
  Sample *sample = draft->sample;
  SampleColumns columns = sample_with_role(sample, HOLDS_RANK);
  SampleColumn *weight = sample_find(sample, HOLDS_MARK, HEADING_WEIGHT);
  if (columns.count < 2) {
    SampleColumns marks = sample_with_role(sample, HOLDS_MARK);
    columns = (SampleColumns){0};
    for (size_t c = 0; c < marks.count; c++)
      if (marks.items[c] != weight) sample_list(sample, &columns, marks.items[c]);
    if (columns.count < 2 || !marks_are_ranks(draft, columns)) return false;
  }
  if (headings_are_rounds(draft, columns)) return false;
  draft_drop_entry(draft);
  draft_headings(draft, &columns);
  add_once(draft);
  draft_numbered_words(draft, columns, word_rank, "answer");
  add_runoff(draft, "answer", weight);
  return true;
}

/* ---- One column, with a name or a list of names in it ---- */

static bool have_same_bytes(Text a, Text b) {
  ptrdiff_t counts[UINT8_MAX + 1] = {0};
  for (size_t i = 0; i < a.size; i++) counts[(uint8_t)a.bytes[i]]++;
  for (size_t i = 0; i < b.size; i++)
    if (counts[(uint8_t)b.bytes[i]]-- == 0) return false;
  return a.size == b.size;
}

/* Where every cell lists the same entries in its own order, with semicolons, the number of those. Otherwise
 * 0. */
static size_t count_ranked(const Sample *sample, const SampleColumn *column) {
  Text model = {0};
  for (size_t row = 0; row < sample->row_count; row++) {
    Text key = sample_key(sample, column, row);
    if (model.size == 0) model = key;
    if (key.size > 0 && !have_same_bytes(key, model)) return 0;
  }
  size_t count = count_bytes(model, ';') + (model.size > 0 && model.bytes[model.size - 1] != ';');
  return count > 1 && count < MOST_RANKS && column->distinct > 1 ? count : 0;
}

/* A comma parts names only if what follows it somewhere begins another cell, as "Voss, Mira" does not. */
static const char *find_separator(const Sample *sample, const SampleColumn *column) {
  for (size_t row = 0; row < sample->row_count; row++)
    if (count_bytes(sample_key(sample, column, row), ';') > 0) return ";";
  size_t count = size_min(sample->row_count, CELLS_COMPARED);
  for (size_t row = 0; row < count; row++) {
    Text key = sample_key(sample, column, row);
    size_t after = key.size;
    while (after > 0 && key.bytes[after - 1] != ',') after--;
    Text last = text_trim(text_slice(key, after, key.size));
    for (size_t other = 0; after > 0 && last.size > 0 && other < count; other++) {
      Text first = sample_key(sample, column, other);
      const char *comma = memchr(first.bytes, ',', first.size);
      if (text_equal(last, comma ? text_slice(first, 0, (size_t)(comma - first.bytes)) : first)) return ",";
    }
  }
  return NULL;
}

/* A box to tick holds its own heading, or nothing. */
static bool is_box(const Sample *sample, const SampleColumn *column) {
  for (size_t row = 0; column->distinct == 1 && row < sample->row_count; row++)
    if (text_equal(cell_text(column->cells[row]), column->name)) return true;
  return false;
}

static void add_positions(Draft *draft, const SampleColumn *list, size_t count) {
  draft_add(draft, "let     position = if(");
  for (size_t i = 0; i < count; i++) {
    draft_add(draft, i > 0 ? ", answer = match(@" : "answer = match(@", list);
    buffer_format(&draft->proposal->rules, ", \"^(?:[^;]*;){%zu} *([^;]*)\"), %zu", i, i + 1);
  }
  draft_add(draft, ")\n");
}

/* Where no heading says which question is the vote, any other whose answers recur could be. */
static bool has_a_rival_question(const Draft *draft) {
  if (draft->wanted == KIND_BALLOT || heading_noun(draft->entry->folded).size > 0) return false;
  for (size_t c = 0; c < draft->sample->columns.count; c++) {
    const SampleColumn *column = draft->sample->columns.items[c];
    if (column->role == HOLDS_NAME && column != draft->entry && !column->is_stock && column->distinct > 1 &&
        column->distinct < column->filled && !column_is(column, HEADING_NAME))
      return true;
  }
  return false;
}

static bool draft_choices(Draft *draft) {
  Sample *sample = draft->sample;
  SampleColumns boxes = {0};
  SampleColumns choices = {0};
  for (size_t c = 0; c < sample->columns.count; c++) {
    SampleColumn *column = sample->columns.items[c];
    if (column->role != HOLDS_NAME) continue;
    if (is_box(sample, column))
      sample_list(sample, &boxes, column);
    else if (column_is(column, HEADING_CHOICE))
      sample_list(sample, &choices, column);
  }
  bool is_vote = draft->is_form || choices.count > 0 || boxes.count > 1 ||
                 (sample->columns.count == 1 && !ascii_is_digit(sample->columns.items[0]->name.bytes[0]) &&
                  sample->columns.items[0]->distinct < sample->columns.items[0]->filled);
  bool has_marks =
      sample_with_role(sample, HOLDS_MARK).count + sample_with_role(sample, HOLDS_TIME).count > 0 ||
      sample_find_key(sample, HEADING_PLACE);
  if (draft->wanted != KIND_BALLOT && (!is_vote || has_marks)) return false;
  if (boxes.count > 1) choices = boxes;
  if (choices.count == 0 && draft->entry && !has_a_rival_question(draft))
    sample_list(sample, &choices, draft->entry);
  if (choices.count == 0) return false;

  size_t ranked = choices.count == 1 ? count_ranked(sample, choices.items[0]) : 0;
  const char *separator = choices.count == 1 ? find_separator(sample, choices.items[0]) : NULL;
  SampleColumn *chosen = choices.items[0];
  draft_drop_entry(draft);
  if (draft->judge == chosen) draft->judge = NULL;
  draft_stack(draft, choices);
  if (separator) buffer_format(&draft->proposal->rules, "split   answer on \"%s\"\n", separator);
  if (choices.count > 1 && boxes.count < 2) draft_add(draft, "contest question\n");
  draft_add(draft, "entry   entry = answer\n");
  add_once(draft);
  if (ranked > 0) {
    add_positions(draft, chosen, ranked);
    add_runoff(draft, "position", NULL);
  } else {
    draft_rank_by(draft, KIND_BALLOT);
    draft_add(draft, "count() as \"votes\"\n");
  }
  return true;
}

bool draft_ballot(Draft *draft) {
  return draft_may_be(draft, KIND_BALLOT) &&
         (draft_rank_columns(draft) || draft_entry_columns(draft) || draft_choices(draft));
}
