/* Times, of which the lowest wins. */
#include "propose/draft.h"
#include "rules/plan/judge_columns.h"

typedef struct {
  SampleColumns times; /* They add up. */
  SampleColumn *start; /* It is taken away. */
} Timing;

static SampleColumn *find_result(SampleColumns times, Heading sort) {
  for (size_t c = 0; c < times.count; c++)
    if (column_is(times.items[c], sort)) return times.items[c];
  return NULL;
}

static Timing find_timing(Draft *draft) {
  Sample *sample = draft->sample;
  SampleColumns all = sample_with_role(sample, HOLDS_TIME);
  /* Beside plain numbers, a penalty in seconds is not the result. */
  if (all.count == 1 && column_is(all.items[0], HEADING_PENALTY)) all.count = 0;
  if (all.count == 0 && draft->wanted == KIND_RACE) {
    all = draft_choose_marks(draft);
    if (!draft_marks_are_alike(draft, all)) all.count = 0;
  }
  SampleColumns times = {0};
  SampleColumns whole = {0};
  for (size_t c = 0; c < all.count; c++) {
    SampleColumn *column = all.items[c];
    if (column_is(column, HEADING_SPLIT) || column_is(column, HEADING_START) ||
        column_is(column, HEADING_PENALTY))
      continue;
    sample_list(sample, &times, column);
    if (!column_is(column, HEADING_FINISH)) sample_list(sample, &whole, column);
  }
  Timing timing = {0};
  SampleColumn *result = find_result(times, HEADING_NET_TIME);
  if (!result) result = find_result(times, HEADING_SUBTOTAL);
  bool is_final = result;
  if (!result) result = find_result(whole, HEADING_TIME);
  if (!result) {
    result = find_result(times, HEADING_FINISH);
    if (result) timing.start = sample_find(sample, HOLDS_TIME, HEADING_START);
  }
  if (result)
    sample_list(sample, &timing.times, result);
  else
    timing.times = times.count > 0 ? times : all;
  SampleColumn *penalty = sample_find(sample, HOLDS_TIME, HEADING_PENALTY);
  if (!penalty && times.count > 0 && times.items[0]->role == HOLDS_MARK)
    penalty = sample_find(sample, HOLDS_MARK, HEADING_PENALTY);
  if (penalty && !is_final && timing.times.count > 0 && times.count > 0)
    sample_list(sample, &timing.times, penalty);
  return timing;
}

/* Marks beside a time may be what counts, as in a quiz. */
static bool is_a_race(Draft *draft, const SampleColumn *time) {
  SampleColumns marks = sample_with_role(draft->sample, HOLDS_MARK);
  if (marks.count == 0 || (sample_find_key(draft->sample, HEADING_BIB) && !draft->judge)) return true;
  for (size_t c = 0; c < marks.count; c++) {
    const SampleColumn *mark = marks.items[c];
    if (column_is(mark, HEADING_GOALS) || column_is(mark, HEADING_TOTAL) ||
        heading_names_a_criterion(mark->folded) || heading_numbers_a_part(mark->folded))
      return false;
  }
  return !draft->judge && (column_is(time, HEADING_TIME) || column_is(time, HEADING_NET_TIME));
}

/* The sheet does not say whether faults come before the time or add to it, or what each one costs. */
static bool has_faults(const Sample *sample, const SampleColumn *time) {
  if (column_is(time, HEADING_SUBTOTAL)) return false;
  for (size_t c = 0; c < sample->columns.count; c++) {
    const SampleColumn *column = sample->columns.items[c];
    bool is_fault = column_is(column, HEADING_FAULTS) || column_is(column, HEADING_PENALTY);
    if (column->role == HOLDS_MARK && is_fault) return true;
  }
  return false;
}

/* A race has one order of finishers, whatever their categories, but each course has its own. */
static void find_categories(Draft *draft) {
  if (draft->contest) draft->track = draft->contest;
  SampleColumn *course = sample_find_key(draft->sample, HEADING_COURSE);
  if (!course) course = sample_find(draft->sample, HOLDS_MARK, HEADING_COURSE);
  draft->contest = course && course != draft->entry && course->distinct > 1 ? course : NULL;
}

/* Two runners may share a name, but not a bib. */
static void add_entry(Draft *draft) {
  SampleColumn *bib = sample_find_key(draft->sample, HEADING_BIB);
  SampleColumn *name = draft->entry;
  SampleColumn *surname = draft->surname;
  bool uses_bib = bib && bib != name && bib->filled == draft->sample->row_count &&
                  bib->distinct == sample_combinations(draft->sample, bib, name, surname) &&
                  (bib->distinct < draft->sample->row_count ||
                   10 * sample_combinations(draft->sample, name, surname, NULL) >= 7 * bib->distinct);
  if (uses_bib) {
    draft->entry = bib;
    draft->surname = NULL;
  }
  draft_entry(draft);
  if (uses_bib) draft_add(draft, surname ? "display join(@, \" \", @)\n" : "display @\n", name, surname);
}

static bool is_rare_status(Text key) {
  static const char *const USUAL[] = {"dnf", "dns", "dq", "dsq"};
  return word_is_unplaced(key) && !text_is_among(key, USUAL, COUNT_OF(USUAL));
}

static SampleColumn *find_status(const Sample *sample) {
  SampleColumn *status = sample_find_key(sample, HEADING_STATUS);
  if (!status) status = sample_find(sample, HOLDS_NOTHING, HEADING_STATUS);
  if (!status) status = sample_find_key(sample, HEADING_PLACE);
  return status && (column_is(status, HEADING_STATUS) || status->numbers < status->filled) ? status : NULL;
}

/* The usual words are named even if no row has them yet, since a corrected sheet may. */
static void add_exclusion(Draft *draft) {
  SampleColumn *status = find_status(draft->sample);
  if (!status) return;
  draft_add(draft, "exclude if count(@ in (", status);
  if (draft_add_words(draft, (SampleColumns){&status, 1}, is_rare_status) > 0) draft_add(draft, ", ");
  draft_add(draft, "\"DNF\", \"DNS\", \"DQ\", \"DSQ\")) > 0 as last(@)\n", status);
}

bool draft_race(Draft *draft) {
  Sample *sample = draft->sample;
  if (!draft->entry || !draft_may_be(draft, KIND_RACE)) return false;
  Timing timing = find_timing(draft);
  SampleColumns times = timing.times;
  if (times.count == 0 || (draft->wanted != KIND_RACE && !is_a_race(draft, times.items[0]))) return false;

  find_categories(draft);
  add_entry(draft);
  if (draft->wanted != KIND_RACE && has_faults(sample, times.items[0])) return true;
  bool repeats =
      sample_combinations(sample, draft->entry, draft->surname, draft->contest) < sample->row_count;
  SampleColumn *part = repeats ? sample_find_key(sample, HEADING_PART) : NULL;
  bool adds_up = part && part != draft->contest;
  bool takes_best = repeats && !adds_up && sample_find_key(sample, HEADING_ATTEMPT);
  bool are_attempts = times.count > 1 && !column_is(times.items[1], HEADING_PENALTY) &&
                      column_is(times.items[0], HEADING_TRY);
  if (adds_up) draft_add(draft, "once    per @\n", part);
  if (!adds_up && !takes_best) draft_add(draft, "once\n");
  draft_blanks(draft, times, word_is_unplaced);
  if (column_is(times.items[times.count - 1], HEADING_PENALTY))
    draft_add(draft, "treat   blank as 0 in @\n", times.items[times.count - 1]);
  add_exclusion(draft);

  SampleColumn *laps = sample_find(sample, HOLDS_MARK, HEADING_LAPS);
  if (laps && laps->distinct > 1 && !repeats && times.count == 1 && !timing.start) {
    draft_rank_by(draft, KIND_FORMULA);
    draft_add(draft, "@\nthen    lowest @\n", laps, times.items[0]);
  } else {
    const char *combine = adds_up ? "sum(" : takes_best || are_attempts ? "min(" : "";
    draft_rank_by(draft, KIND_RACE);
    draft_add(draft, "lowest ");
    draft_add(draft, combine);
    for (size_t c = 0; c < times.count; c++)
      draft_add(draft, c == 0 ? "@" : are_attempts ? ", @" : " + @", times.items[c]);
    if (timing.start) draft_add(draft, " - @", timing.start);
    draft_add(draft, combine[0] ? ") as \"time\"\n" : " as \"time\"\n");
  }
  draft_prizes(draft);
  return true;
}
