/* A mark that is off its column's scale, as when 7 is typed as 70.
 *
 * It is one of the few highest, at least half as high again as all the rest, and five times the least above
 * 0. That says something only of a scale that marks come near the top of, and not of sales or of penalties.
 * So the rest must go no higher than four times their median. Where no judges are known, they must go no
 * higher than twice that, and it must be twice as high as they. Each column that goes into a mark is looked
 * at by itself, since a small weight would hide the slip.
 *
 * The scores of matches have no top, and routs happen. So one must be 20 or more and five times all the rest,
 * or three times if it ends in 0. */
#include "audit/auditor.h"
#include "audit/words.h"

#include <stdlib.h>

enum { FEWEST_OTHERS = 3, FEWEST_OTHER_SCORES = 8, ONE_IN_MISTYPED = 20 };

/* In tenths. */
enum { HALF_AGAIN = 15, TWICE = 20, THREE_TIMES = 30, FOUR_TIMES = 40, FIVE_TIMES = 50 };

/* The marks of one column, or of the columns of a range. */
typedef struct {
  Text label;
  Mark **marks;
  size_t count;
  bool are_scores; /* Of both sides of matches. */
} MarkSeries;

static int compare_falling(const void *left, const void *right) {
  const Mark *a = *(const Mark *const *)left;
  const Mark *b = *(const Mark *const *)right;
  int order = number_compare(b->value, a->value);
  return order != 0 ? order : (a > b) - (a < b);
}

/* Compares a value with so many tenths of another. */
static int compare_with(Arena *arena, Number value, Number base, int tenths) {
  Number bar = number_work(arena, base, '*', number_decimal(tenths, 1));
  return number_is_blank(bar) ? -1 : number_compare(value, bar);
}

static bool reaches(Arena *arena, Number value, Number base, int tenths) {
  return compare_with(arena, value, base, tenths) >= 0;
}

/* A tenth of it must be about as high as the lowest mark, and no fraction where the marks begin at 1. */
static bool could_be_tenfold(Arena *arena, Number value, Number lowest) {
  return reaches(arena, value, lowest, FIVE_TIMES) &&
         (number_compare(value, number_whole(10)) >= 0 || number_compare(lowest, number_whole(1)) < 0);
}

static bool is_beyond_a_rout(Arena *arena, Number score, Number top) {
  enum { LEAST_BEYOND = 20 };
  int64_t whole = 0;
  bool ends_in_zero = number_to_whole(score, &whole) && whole % 10 == 0;
  return number_compare(score, number_whole(LEAST_BEYOND)) >= 0 &&
         reaches(arena, score, top, ends_in_zero ? THREE_TIMES : FIVE_TIMES);
}

/* How many of the highest are off the scale. */
static size_t count_mistyped(Arena *arena, MarkSeries series, bool has_judges) {
  size_t positive = series.count;
  while (positive > 0 && number_sign(series.marks[positive - 1]->value) <= 0) positive--;
  /* A few marks say little of where the scale ends. */
  int tenths = series.count < ONE_IN_MISTYPED || !has_judges ? TWICE : HALF_AGAIN;
  for (size_t count = size_max(series.count / ONE_IN_MISTYPED, 1); count > 0; count--) {
    if (positive < count + (series.are_scores ? FEWEST_OTHER_SCORES : FEWEST_OTHERS)) continue;
    Number least = series.marks[count - 1]->value;
    Number top = series.marks[count]->value;
    if (series.are_scores && is_beyond_a_rout(arena, least, top)) return count;
    if (!series.are_scores && reaches(arena, least, top, tenths) &&
        could_be_tenfold(arena, least, series.marks[positive - 1]->value) &&
        compare_with(arena, top, series.marks[(count + series.count) / 2]->value,
                     has_judges ? FOUR_TIMES : TWICE) <= 0)
      return count;
  }
  return 0;
}

static void say_score(Auditor *auditor, const Mark *mark) {
  Buffer *out = &auditor->draft;
  uint32_t row = (uint32_t)size_min(mark->row, auditor_other_side(auditor, mark->row));
  uint32_t sides[] = {auditor_entry(auditor, row), auditor_entry(auditor, auditor_other_side(auditor, row))};
  buffer_add_string(out, "The match between ");
  say_entries(out, auditor->standings, sides, COUNT_OF(sides));
  buffer_add_string(out, " has a score of ");
  value_print(out, mark->value, FORMAT_PLAIN, PLACES_IN_TABLES);
  buffer_add_string(out, " on ");
  say_lines(out, auditor->frame->context, &auditor->frame->rows.lines[row], 1);
}

static bool report(Auditor *auditor, const ContestAudit *contest, MarkSeries series, const Mark *mark,
                   Number top) {
  Buffer *out = &auditor->draft;
  Number meant = mark->value;
  do meant = number_work(&auditor->arena, meant, '/', number_whole(10));
  while (!number_is_blank(meant) && reaches(&auditor->scratch, meant, top, TWICE));
  if (series.are_scores)
    say_score(auditor, mark);
  else
    outlier_say(auditor, contest, mark, series.label, FORMAT_PLAIN);
  buffer_add_string(out, ", where the rest of the sheet goes up to ");
  value_print(out, top, FORMAT_PLAIN, PLACES_IN_TABLES);
  return outlier_suspect(auditor, contest, mark, meant, FORMAT_PLAIN);
}

/* Marks that a mistyped cell has gone into are outlying with it. */
static bool look_at(Auditor *auditor, const ContestAudit *contest, MarkSeries series, bool *is_mistyped) {
  qsort((void *)series.marks, series.count, sizeof(Mark *), compare_falling);
  size_t count = count_mistyped(&auditor->scratch, series, contest->judge_count > 0);
  for (size_t i = 0; i < count; i++) {
    series.marks[i]->is_outlying = true;
    if (is_mistyped) is_mistyped[series.marks[i]->row] = true;
    if (!report(auditor, contest, series, series.marks[i], series.marks[count]->value)) return false;
  }
  return true;
}

static bool reads_column(const Node *node) {
  return node->kind == NODE_READ && node->sheet == 0 && node->column != NO_INDEX &&
         (node->scope->kind == SCOPE_ROW || node->scope->kind == SCOPE_ENTRY);
}

/* `is_seen` gets the marking's columns. */
static bool look_at_marking(Auditor *auditor, const ContestAudit *contest, const Marking *marking,
                            bool *is_seen) {
  MarkSeries series = {contest->marking_count > 1 ? marking->label : (Text){0},
                       arena_array(&auditor->scratch, marking->mark_count, sizeof(Mark *)), 0, false};
  for (Mark *mark = marking->marks; series.marks && mark < marking->marks + marking->mark_count; mark++) {
    if (!reads_column(mark->node) || number_is_blank(mark->value)) continue;
    is_seen[mark->node->column] = true;
    series.marks[series.count++] = mark;
  }
  return series.marks && (marking->format != FORMAT_PLAIN || look_at(auditor, contest, series, NULL));
}

static bool look_at_column(Auditor *auditor, const ContestAudit *contest, const Node *node,
                           bool *is_mistyped) {
  size_t number = auditor_contest_number(auditor, contest);
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  size_t count = lists_size(auditor->contest_rows, number);
  Mark *marks = arena_array(&auditor->scratch, count, sizeof *marks);
  MarkSeries series = {node_column(auditor->plan, node)->name,
                       arena_array(&auditor->scratch, count, sizeof(Mark *)), 0, false};
  if (!marks || !series.marks) return false;
  for (size_t i = 0; i < count; i++) {
    uint32_t entry = auditor_entry(auditor, rows[i]);
    bool is_of_row = node->scope->kind == SCOPE_ROW;
    if (!is_of_row && rows[i] != *lists_items(auditor->entry_rows, entry)) continue;
    marks[i] = (Mark){entry, is_of_row && auditor->judge_of_row ? auditor->judge_of_row[rows[i]] : NO_INDEX,
                      .row = rows[i], .node = node,
                      .value = numbers_get(frame_numbers(auditor->frame, node), is_of_row ? rows[i] : entry)};
    if (!number_is_blank(marks[i].value)) series.marks[series.count++] = &marks[i];
  }
  return look_at(auditor, contest, series, is_mistyped);
}

/* ---- Matches ---- */

static bool has_numbers(const Auditor *auditor, const Node *node) {
  return node && node->scope->kind == SCOPE_ROW && node->is_local && !node->has_text &&
         node->kind != NODE_CONSTANT && node->kind != NODE_MATCH && auditor->frame->results[node->id].is_done;
}

/* Goes down from the sides of a `vs` to the two scores, as from (h > a) vs (a > h) to h and a. */
static bool find_scores(const Auditor *auditor, const Node *side, const Node **scores) {
  const Node *const *pair = side->inputs.items;
  scores[0] = scores[1] = NULL;
  for (const Node *inner[2];
       pair[0] != pair[1] && has_numbers(auditor, pair[0]) && has_numbers(auditor, pair[1]); pair = inner) {
    for (size_t i = 0; i < 2; i++) {
      scores[i] = pair[i];
      inner[i] = scores[i]->inputs.count > 0 ? scores[i]->inputs.items[0] : NULL;
    }
  }
  return scores[0] && auditor->standings->formats[scores[0]->id] == FORMAT_PLAIN;
}

static bool look_at_scores(Auditor *auditor, const ContestAudit *contest, const Node *const *scores) {
  size_t number = auditor_contest_number(auditor, contest);
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  size_t count = lists_size(auditor->contest_rows, number);
  Mark *marks = arena_array(&auditor->scratch, count, sizeof *marks);
  MarkSeries series = {.marks = arena_array(&auditor->scratch, count, sizeof(Mark *)), .are_scores = true};
  if (!marks || !series.marks) return false;
  for (size_t i = 0; i < count; i++) {
    const Node *node = scores[auditor->frame->rows.sides[rows[i]] != 0];
    marks[i] = (Mark){auditor_entry(auditor, rows[i]), NO_INDEX, .row = rows[i], .node = node,
                      .value = numbers_get(frame_numbers(auditor->frame, node), rows[i])};
    if (!number_is_blank(marks[i].value)) series.marks[series.count++] = &marks[i];
  }
  return look_at(auditor, contest, series, NULL);
}

/* A column that is read in two ways is one source of scores. */
static size_t source_of(const Node *score) {
  return score->kind == NODE_READ ? score->inputs.items[0]->id : score->id;
}

/* Rules often have both `h vs a` and `a vs h`, so a score is not put down to either side. */
static bool look_at_matches(Auditor *auditor, const ContestAudit *contest) {
  const Plan *plan = auditor->plan;
  bool *is_seen = arena_zeroed(&auditor->scratch, plan->node_count, sizeof *is_seen);
  for (size_t id = 0; is_seen && id < plan->node_count; id++) {
    const Node *scores[2];
    if (!auditor->needed[id] || plan->nodes[id]->kind != NODE_SIDE ||
        !find_scores(auditor, plan->nodes[id], scores) || is_seen[source_of(scores[0])] ||
        is_seen[source_of(scores[1])])
      continue;
    is_seen[source_of(scores[0])] = is_seen[source_of(scores[1])] = true;
    if (!look_at_scores(auditor, contest, scores)) return false;
  }
  return is_seen;
}

/* ---- The finder ---- */

/* An entry's one number, such as its votes, may well be far ahead of the rest. */
static bool has_several_values(const Auditor *auditor, const ContestAudit *contest) {
  size_t columns = 0;
  for (size_t id = 0; id < auditor->plan->node_count; id++)
    columns += auditor->measures.is_marked[id] && reads_column(auditor->plan->nodes[id]);
  return columns * lists_size(auditor->contest_rows, auditor_contest_number(auditor, contest)) >=
         2 * (contest->span.end - contest->span.start);
}

bool find_marks_off_scale(Auditor *auditor, ContestAudit *contest) {
  const Plan *plan = auditor->plan;
  if (plan->has_sides && contest->judge_count == 0) return look_at_matches(auditor, contest);
  if (contest->judge_count == 0 && !has_several_values(auditor, contest)) return true;
  bool *is_seen = arena_zeroed(&auditor->scratch, plan->sheets[0].column_count, sizeof *is_seen);
  if (!is_seen) return false;
  for (size_t i = 0; i < contest->marking_count; i++)
    if (!look_at_marking(auditor, contest, &contest->markings[i], is_seen)) return false;
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (!auditor->measures.is_marked[id] || !reads_column(node) || is_seen[node->column] ||
        !node_column(plan, node)->is_numeric || auditor->standings->formats[id] != FORMAT_PLAIN ||
        !auditor->frame->results[id].is_done)
      continue;
    is_seen[node->column] = true;
    if (!look_at_column(auditor, contest, node, auditor->is_mistyped)) return false;
  }
  for (const Marking *marking = contest->markings; marking < contest->markings + contest->marking_count;
       marking++)
    for (Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++)
      mark->is_outlying |= auditor->is_mistyped[mark->row] && !reads_column(mark->node);
  return true;
}
