/* An entry in one column and its marks in others: a panel, totals, or a formula. */
#include "propose/draft.h"
#include "rules/column_roles.h"
#include "rules/plan/judge_columns.h"

#include <math.h>

typedef struct {
  SampleColumns columns;
  size_t adjustments, judges, parts; /* How many of the headings name one. */
  bool is_lowest, may_be_lowest;
  bool is_cross_table; /* Each column has the results against one of the entries. */
} Marks;

/* Whether the column ranks the rows from 1, with no place given twice. */
static bool holds_places(const Sample *sample, const SampleColumn *column) {
  return column->numbers > 2 && column->least == 1 && column->most <= (double)sample->row_count + 1 &&
         column->distinct + (column->filled - column->numbers) / 2 >= column->filled;
}

static bool headings_are_the_entries(const Draft *draft, SampleColumns marks) {
  if (!draft->entry || draft->is_form || marks.count != draft->sample->row_count) return false;
  /* Nobody plays themselves. */
  for (size_t c = 0; c < marks.count; c++)
    if (!isnan(marks.items[c]->values[c]) &&
        !text_equal(marks.items[c]->name, cell_text(draft->entry->cells[c])))
      return false;
  return marks.count > 2;
}

static Marks find_marks(Draft *draft) {
  Sample *sample = draft->sample;
  Marks marks = {.columns = draft_choose_marks(draft)};
  SampleColumn *place = sample_find(sample, HOLDS_LABEL, HEADING_PLACE);
  if (marks.columns.count == 0 && place) sample_list(sample, &marks.columns, place);
  size_t places = 0;
  size_t dates = 0;
  for (size_t c = 0; c < marks.columns.count; c++) {
    const SampleColumn *column = marks.columns.items[c];
    marks.adjustments += column_adjusts(column);
    marks.judges += heading_numbers_a_judge(column->folded);
    marks.parts += heading_numbers_a_part(column->folded) || heading_names_a_criterion(column->folded) ||
                   heading_numbers_a_try(column->folded);
    marks.may_be_lowest |= (column_is(column, HEADING_FAULTS) || column_is(column, HEADING_RANKING)) &&
                           !column_adjusts(column) && !column_is(column, HEADING_GOALS);
    marks.may_be_lowest |= heading_is_a_rounds_place(column->folded);
    dates += heading_is_a_date(column->folded);
    places += holds_places(sample, column);
    marks.is_lowest |= column == place || (marks.columns.count == 1 && column_is(column, HEADING_FINISH));
  }
  /* One May among other names is a judge. */
  if (dates > 1) marks.parts += dates;
  marks.is_cross_table = headings_are_the_entries(draft, marks.columns);
  marks.is_lowest |= places > 1 && places == marks.columns.count;
  for (size_t c = 0; !draft->is_form && c < sample->columns.count; c++)
    marks.is_lowest |= column_is(sample->columns.items[c], HEADING_LOWEST);
  return marks;
}

static ContestKind choose_kind(Draft *draft, const Marks *marks, bool repeats) {
  if (draft->wanted == KIND_PANEL || draft->wanted == KIND_TOTALS) return draft->wanted;
  if (draft->wanted != KIND_ANY) return KIND_FORMULA;
  if (!draft->judge && draft->tabs.meaning != TABS_ONE)
    return draft->tabs.meaning == TABS_JUDGES && marks->judges < 2 ? KIND_PANEL : KIND_TOTALS;
  if (draft->judge && column_is(draft->judge, HEADING_JUDGE)) return KIND_PANEL;
  /* A form that has rounds is a scorekeeper's. */
  if (draft->is_form && draft_has_entry(draft) && (repeats || draft->judge))
    return sample_find_key(draft->sample, HEADING_PART) ? KIND_TOTALS : KIND_PANEL;
  if (marks->is_cross_table || (marks->judges < 2 && draft_total_counts_attendance(draft, marks->columns) &&
                                !column_is(draft->entry, HEADING_WORK)))
    return KIND_TOTALS;
  bool are_judges = marks->judges > 1 || (marks->columns.count > 1 && marks->parts + marks->adjustments == 0);
  return are_judges || column_is(draft->entry, HEADING_WORK) ? KIND_PANEL : KIND_TOTALS;
}

/* Where most rows differ in these columns, the others were sent or typed twice. */
static bool nearly_all_differ(const Draft *draft, const SampleColumn *a, const SampleColumn *b) {
  Sample *sample = draft->sample;
  const SampleColumn *third = b ? b : draft->surname ? draft->surname : draft->contest;
  return 3 * sample_combinations(sample, draft->entry, a, third) >= 2 * sample->row_count;
}

/* Whether a second row for an entry would be a slip. */
static bool has_a_row_each(const Draft *draft) {
  Sample *sample = draft->sample;
  size_t entries = sample_combinations(sample, draft->entry, draft->surname, draft->contest);
  if (draft->is_form) return !draft_has_entry(draft) && 3 * entries >= 2 * sample->row_count;
  return !sample->is_partial && 10 * entries >= 9 * sample->row_count;
}

static void add_once(Draft *draft, ContestKind kind) {
  Sample *sample = draft->sample;
  SampleColumn *judge = kind == KIND_PANEL ? draft->judge : NULL;
  SampleColumn *part = sample_find_key(sample, HEADING_PART);
  if (!part) part = sample_find_key(sample, HEADING_ATTEMPT);
  if (!part && !draft->contest && !draft->track) part = sample_find_key(sample, HEADING_DIVISION);
  if (part == draft->entry || (part && part->filled < sample->row_count)) part = NULL;
  /* One address on every row may be a tablet that the judges share. */
  if (judge && judge->distinct == 1 && !column_is(judge, HEADING_JUDGE)) return;
  if (judge) draft_add(draft, "judge   @\n", judge);
  if (!judge && draft->tabs.meaning != TABS_ONE) {
    if (kind != KIND_PANEL || draft->tabs.meaning != TABS_JUDGES) return;
    draft_add(draft, "judge   judge = sheet()\n");
    if (!part && has_a_row_each(draft)) draft_add(draft, "once    per judge\n");
    return;
  }
  if (judge || part ? !nearly_all_differ(draft, judge, part) : !has_a_row_each(draft)) return;
  if (judge || part)
    draft_add(draft, judge && part ? "once    per @, @" : "once    per @", judge ? judge : part, part);
  else
    draft_add(draft, draft->sent ? "once   " : "once");
  draft_end_once(draft);
}

/* `term` is the form of one column. */
static void add_terms(Draft *draft, const Marks *marks, bool is_pooled, const char *term) {
  if (is_pooled && marks->adjustments == 0) {
    draft_add_columns(draft, marks->columns);
    return;
  }
  for (size_t c = 0; c < marks->columns.count; c++) {
    const SampleColumn *column = marks->columns.items[c];
    bool is_taken = column_is(column, HEADING_PENALTY) && column->most > 0 && !marks->is_lowest;
    if (c > 0 && is_pooled) draft_add(draft, ", ");
    if (c == 0 || is_pooled)
      draft_add(draft, is_taken ? "-" : "");
    else
      draft_add(draft, is_taken ? " - " : " + ");
    draft_add(draft, term, column);
  }
}

/* For a league table that has been worked out already. */
static void add_goals(Draft *draft) {
  const SampleColumn *difference = sample_find(draft->sample, HOLDS_MARK, HEADING_DIFFERENCE);
  const SampleColumn *scored = sample_find(draft->sample, HOLDS_MARK, HEADING_GOALS_FOR);
  if (difference) draft_add(draft, "then    sum(@) as $\n", difference, difference);
  if (difference && scored) draft_add(draft, "then    sum(@) as $\n", scored, scored);
}

static bool draft_medals(Draft *draft) {
  SampleColumn *gold = sample_find(draft->sample, HOLDS_MARK, HEADING_GOLD);
  SampleColumn *silver = sample_find(draft->sample, HOLDS_MARK, HEADING_SILVER);
  SampleColumn *bronze = sample_find(draft->sample, HOLDS_MARK, HEADING_BRONZE);
  if (!gold || !silver || !bronze || !draft_may_be(draft, KIND_FORMULA)) return false;
  draft_rank_by(draft, KIND_FORMULA);
  draft_add(draft, "@\nthen    @\nthen    @\n", gold, silver, bronze);
  return true;
}

/* Where each sender names one winner, the numbers in the form may be about something else. */
static bool may_be_a_vote(const Draft *draft) {
  bool judges_repeat = draft->judge && 2 * draft->judge->distinct <= draft->sample->row_count;
  return draft->wanted == KIND_ANY && draft->is_form && !judges_repeat &&
         column_is(draft->entry, HEADING_VOTE);
}

void draft_marks(Draft *draft) {
  Sample *sample = draft->sample;
  Marks marks = find_marks(draft);
  if (!draft->entry && !draft->is_form && sample->columns.count > 0 &&
      sample->columns.items[0]->role != HOLDS_MARK)
    draft->entry = sample->columns.items[0];
  if (draft->judge == draft->entry) draft->judge = NULL;
  draft_entry(draft);
  if (!draft->entry || marks.columns.count == 0 || draft_medals(draft)) return;
  bool repeats = draft->tabs.meaning != TABS_ONE || sample_combinations(sample, draft->entry, draft->surname,
                                                                        draft->contest) < sample->row_count;
  ContestKind kind = choose_kind(draft, &marks, repeats);
  /* How unlike things weigh against each other is the organiser's to say. */
  bool is_plain = (kind != KIND_FORMULA || draft->wanted == KIND_FORMULA) &&
                  draft_marks_are_alike(draft, marks.columns) &&
                  (marks.is_lowest || (!marks.may_be_lowest && draft_highest_wins(draft, marks.columns)));
  if (may_be_a_vote(draft)) return;
  /* Whatever turns out to count, a judge's second form is a correction. */
  if (is_plain || kind == KIND_PANEL) add_once(draft, kind);
  if (!is_plain) return;

  draft_scales(draft, marks.columns);
  bool is_pooled = kind == KIND_TOTALS || (kind == KIND_PANEL && !draft->judge && !draft->is_form &&
                                           marks.adjustments == 0 && (marks.judges > 1 || !repeats));
  for (size_t c = 0; c < marks.columns.count; c++)
    if (column_adjusts(marks.columns.items[c]))
      draft_add(draft, "treat   blank as 0 in @\n", marks.columns.items[c]);
  bool takes_best = kind == KIND_TOTALS && (column_is(marks.columns.items[0], HEADING_TRY) ||
                                            (repeats && sample_find_key(sample, HEADING_ATTEMPT)));
  takes_best &= !marks.is_lowest && marks.adjustments == 0;
  if (takes_best || marks.is_cross_table) draft_blanks(draft, marks.columns, word_is_a_foul);
  draft_rank_by(draft, kind);
  if (marks.is_lowest) draft_add(draft, "lowest ");
  /* Each column has its own mean, so that a question that a judge skipped does not discard the other marks.
   */
  bool has_means = kind != KIND_TOTALS && !is_pooled && (kind == KIND_PANEL || repeats);
  bool is_bare = has_means || kind == KIND_FORMULA;
  if (!is_bare) draft_add(draft, takes_best ? "max(" : kind == KIND_TOTALS ? "sum(" : "mean(");
  add_terms(draft, &marks, is_pooled, has_means ? "mean(@)" : "@");
  if (!is_bare) draft_add(draft, ")");
  draft_add(draft, kind == KIND_PANEL ? " as \"score\"\n" : kind == KIND_TOTALS ? " as \"total\"\n" : "\n");
  if (kind == KIND_TOTALS && marks.columns.count == 1) add_goals(draft);
  if (kind == KIND_PANEL && !is_pooled && repeats) draft_add(draft, "show    count() as \"marks\"\n");
  draft_prizes(draft);
  if (kind == KIND_PANEL) draft_comments(draft);
}
