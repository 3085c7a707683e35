/* A mark far from the rest of its panel.
 *
 * It is the highest or the lowest of three or more, and its gap to the nearest other is wider than each of:
 * seven times the contest's typical disagreement, half of the range that most marks lie in, and three of the
 * steps that marks go in. Judges do disagree, so it takes that much to suggest a slip. Where no judges are
 * known, the values may be goals or laps, which vary by nature, and the gap must be twice that whole range.
 */
#include "audit/auditor.h"
#include "audit/words.h"

#include <stdlib.h>

enum {
  SMALLEST_PANEL = 3,
  DISAGREEMENTS = 7,
  PARTS_OF_RANGE = 2,
  STEPS = 3,
  RANGES_WITHOUT_JUDGES = 2,
  ONE_IN_TRIMMED = 20,
  ONE_IN_FARTHEST = 100
};

static int compare_numbers(const void *a, const void *b) {
  return number_compare(*(const Number *)a, *(const Number *)b);
}

static int compare_marks(const void *left, const void *right) {
  const Mark *a = *(const Mark *const *)left;
  const Mark *b = *(const Mark *const *)right;
  int order = number_compare(a->value, b->value);
  return a->item != b->item ? (a->item < b->item ? -1 : 1) : order != 0 ? order : (a > b) - (a < b);
}

/* The marks that are neither blank nor off the scale, by item and then rising. */
typedef struct {
  Mark **marks;
  size_t count;
} Sorted;

static size_t panel_end(Sorted sorted, size_t at) {
  size_t end = at + 1;
  while (end < sorted.count && sorted.marks[end]->item == sorted.marks[at]->item) end++;
  return end;
}

static Number apart(Arena *arena, Number a, Number b) {
  return number_abs(arena, number_work(arena, a, '-', b));
}

static Number greater(Number a, Number b) {
  return number_is_blank(a) || (!number_is_blank(b) && number_compare(b, a) > 0) ? b : a;
}

/* The mean distance of a mark from the middle one of its panel, without the few that are farthest. */
static Number find_disagreement(Arena *arena, Sorted sorted, Number *distances) {
  size_t count = 0;
  for (size_t at = 0, end = 0; at < sorted.count; at = end) {
    end = panel_end(sorted, at);
    size_t middle = (at + end) / 2;
    for (size_t i = at; i < end; i++) {
      distances[count] = apart(arena, sorted.marks[i]->value, sorted.marks[middle]->value);
      count += i != middle && !number_is_blank(distances[count]);
    }
  }
  qsort(distances, count, sizeof *distances, compare_numbers);
  count -= size_min(count, 1 + count / ONE_IN_FARTHEST);
  return number_work(arena, number_sum(arena, distances, count), '/',
                     number_whole((int64_t)size_max(count, 1)));
}

/* Two values alone say nothing of the steps, and may be a mark and a slip of the finger. */
static Number find_step(Arena *arena, const Number *values, size_t count) {
  Number step = number_blank();
  size_t steps = 0;
  for (size_t i = 1; i < count; i++) {
    Number gap = apart(arena, values[i], values[i - 1]);
    if (number_is_blank(gap) || number_sign(gap) == 0) continue;
    if (steps++ == 0 || number_compare(gap, step) < 0) step = gap;
  }
  return steps == 1 && number_compare(step, number_whole(1)) > 0 ? number_whole(1) : step;
}

static Number find_threshold(Arena *arena, Sorted sorted, bool has_judges) {
  Number *values = arena_array(arena, sorted.count, sizeof *values);
  if (!values) return number_blank();
  Number threshold =
      number_work(arena, find_disagreement(arena, sorted, values), '*', number_whole(DISAGREEMENTS));
  for (size_t i = 0; i < sorted.count; i++) values[i] = sorted.marks[i]->value;
  qsort(values, sorted.count, sizeof *values, compare_numbers);
  size_t trimmed = size_max(sorted.count / ONE_IN_TRIMMED, 1);
  Number range = apart(arena, values[sorted.count - 1 - trimmed], values[trimmed]);
  threshold =
      greater(threshold, has_judges ? number_work(arena, range, '/', number_whole(PARTS_OF_RANGE))
                                    : number_work(arena, range, '*', number_whole(RANGES_WITHOUT_JUDGES)));
  return greater(threshold,
                 number_work(arena, find_step(arena, values, sorted.count), '*', number_whole(STEPS)));
}

void outlier_say(Auditor *auditor, const ContestAudit *contest, const Mark *mark, Text label,
                 PrintFormat format) {
  Buffer *out = &auditor->draft;
  bool has_judge = mark->judge != NO_INDEX;
  if (has_judge) say_name(out, contest->judges[mark->judge]);
  if (has_judge) buffer_add_string(out, " gave ");
  say_entry(out, auditor->standings, mark->entry);
  buffer_add_string(out, has_judge ? " " : " has ");
  value_print(out, mark->value, format, PLACES_IN_TABLES);
  if (label.size > 0) buffer_add_string(out, " for ");
  say_name(out, label);
  buffer_add_string(out, " on ");
  say_lines(out, auditor->frame->context, &auditor->frame->rows.lines[mark->row], 1);
}

static bool read_same_cells(const Node *a, const Node *b) {
  return a->kind == NODE_READ && b->kind == NODE_READ && a->variant != READ_TEXT &&
         a->inputs.items[0] == b->inputs.items[0];
}

bool outlier_suspect(Auditor *auditor, const ContestAudit *contest, const Mark *mark, Number meant,
                     PrintFormat format) {
  bool is_score = auditor->plan->has_sides && contest->judge_count == 0;
  uint32_t rows[] = {mark->row, auditor_other_side(auditor, mark->row)};
  uint32_t entries[] = {mark->entry, auditor_entry(auditor, rows[1])};
  size_t sides = is_score && rows[0] != rows[1] ? 2 : 1;
  buffer_add_byte(&auditor->draft, '.');
  PendingFinding *pending =
      auditor_suspect(auditor, contest,
                      (Finding){FINDING_OUTLYING_MARK, .entries = entries, .entry_count = sides,
                                .judges = &mark->judge, .judge_count = mark->judge != NO_INDEX,
                                .lines = &auditor->frame->rows.lines[mark->row], .line_count = 1});
  buffer_add_string(&auditor->draft, "Had it been ");
  value_print(&auditor->draft, meant, format, PLACES_IN_TABLES);
  /* A match's score stands in the rows of both its sides, and the rules may read its column in several ways.
   */
  Edit *edits = NULL;
  Trial trial = {0};
  for (size_t id = 0; id < auditor->plan->node_count; id++) {
    const Node *node = auditor->plan->nodes[id];
    if (node != mark->node && !(is_score && auditor->needed[id] && read_same_cells(node, mark->node)))
      continue;
    for (size_t side = 0; side < sides; side++) {
      Edit *edit = arena_push(&auditor->scratch, &edits, &trial.edit_count, sizeof *edit);
      if (!edit) return false;
      *edit = (Edit){node, rows[side], meant};
    }
  }
  trial.edits = edits;
  return auditor_try(auditor, pending, trial);
}

static bool report(Auditor *auditor, const ContestAudit *contest, const Marking *marking, Mark *mark,
                   Sorted others) {
  Buffer *out = &auditor->draft;
  Number least = others.marks[0]->value;
  Number greatest = others.marks[others.count - 1]->value;
  mark->is_outlying = true;
  outlier_say(auditor, contest, mark, contest->marking_count > 1 ? marking->label : (Text){0},
              marking->format);
  bool vary = number_compare(least, greatest) != 0;
  buffer_format(out, ", where the other %zu marks are %s", others.count, vary ? "from " : "");
  value_print(out, least, marking->format, PLACES_IN_TABLES);
  if (vary) buffer_add_string(out, " to ");
  if (vary) value_print(out, greatest, marking->format, PLACES_IN_TABLES);
  Arena *arena = &auditor->arena;
  Number middles = number_work(arena, others.marks[(others.count - 1) / 2]->value, '+',
                               others.marks[others.count / 2]->value);
  return outlier_suspect(auditor, contest, mark, number_work(arena, middles, '/', number_whole(2)),
                         marking->format);
}

static bool exceeds(Arena *arena, const Mark *a, const Mark *b, Number threshold) {
  Number gap = apart(arena, a->value, b->value);
  return !number_is_blank(gap) && !number_is_blank(threshold) && number_compare(gap, threshold) > 0;
}

static bool look_at(Auditor *auditor, const ContestAudit *contest, const Marking *marking) {
  Arena *arena = &auditor->scratch;
  Sorted sorted = {arena_array(arena, marking->mark_count, sizeof(Mark *)), 0};
  if (!sorted.marks) return false;
  for (Mark *mark = marking->marks; mark < marking->marks + marking->mark_count; mark++)
    if (!number_is_blank(mark->value) && !mark->is_outlying) sorted.marks[sorted.count++] = mark;
  if (sorted.count < SMALLEST_PANEL) return true;
  qsort((void *)sorted.marks, sorted.count, sizeof(Mark *), compare_marks);
  Number threshold = find_threshold(arena, sorted, contest->judge_count > 0);
  for (size_t at = 0, end = 0; at < sorted.count; at = end) {
    end = panel_end(sorted, at);
    if (end - at < SMALLEST_PANEL) continue;
    Mark **panel = sorted.marks + at;
    size_t last = end - at - 1;
    if ((exceeds(arena, panel[0], panel[1], threshold) &&
         !report(auditor, contest, marking, panel[0], (Sorted){panel + 1, last})) ||
        (exceeds(arena, panel[last], panel[last - 1], threshold) &&
         !report(auditor, contest, marking, panel[last], (Sorted){panel, last})))
      return false;
  }
  return true;
}

bool find_outliers(Auditor *auditor, ContestAudit *contest) {
  /* The results of matches are nobody's opinion, and a vote cannot be wrong. */
  if ((auditor->plan->has_sides && contest->judge_count == 0) || contest->has_votes) return true;
  for (size_t i = 0; i < contest->marking_count; i++)
    if (contest->markings[i].format <= FORMAT_TIME && !look_at(auditor, contest, &contest->markings[i]))
      return false;
  return true;
}
