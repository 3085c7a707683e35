#include "feedback/field.h"

#include <stdlib.h>

enum { FEWEST_FOR_A_MEDIAN = 3, MOST_COLUMNS_OF_MARKS = 100 };

static int compare_numbers(const void *a, const void *b) {
  return number_compare(*(const Number *)a, *(const Number *)b);
}

static bool add_yardstick(Yardsticks *field, Arena *arena, const Standings *standings, Yardstick yardstick) {
  const Entries *entries = &standings->scores->entries;
  yardstick.sorted = arena_array(arena, entries->count, sizeof(Number));
  yardstick.counts = arena_zeroed(arena, entries->contest_count, sizeof(uint32_t));
  Yardstick *slot = arena_push(arena, &field->items, &field->count, sizeof yardstick);
  if (arena->failed) return false;
  for (size_t contest = 0; contest < entries->contest_count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    for (size_t at = span.start; at < span.placed_end; at++) {
      Number value = yardstick.values[standings_entry(standings, at)];
      if (!number_is_blank(value)) yardstick.sorted[span.start + yardstick.counts[contest]++] = value;
    }
    qsort(yardstick.sorted + span.start, yardstick.counts[contest], sizeof(Number), compare_numbers);
  }
  *slot = yardstick;
  return true;
}

/* A column of `show … per` may be headed by a judge or an opponent. */
static bool has_veiled_heading(const Standings *standings, const GridColumn *column, const Veil *veil) {
  for (const SpreadColumn *spread = standings->spread_columns; column->is_in_contest; spread++)
    if (&spread->score == column->score)
      return veil_has(veil, spread->spread->node->scope->keys.items[0], VEIL_VALUE);
  return false;
}

static bool add_column(Yardsticks *field, Arena *arena, const Standings *standings, const GridColumn *column,
                       const Veil *veil) {
  if ((column->role != ROLE_CRITERION && column->role != ROLE_SHOWN) ||
      has_veiled_heading(standings, column, veil) || column->score->list || column->format > FORMAT_TIME)
    return true;
  size_t count = standings->scores->entries.count;
  Number *values = arena_array(arena, count, sizeof *values);
  for (size_t entry = 0; values && entry < count; entry++)
    values[entry] = numbers_get(&column->score->vector.numbers, entry);
  return values && add_yardstick(field, arena, standings,
                                 (Yardstick){column->label, column, column->format, values, NULL, NULL});
}

/* ---- The marks ---- */

/* How many of the node's first inputs its value is made of. The others choose, group or order. */
static size_t inputs_carried(const Node *node, const Veil *veil) {
  if (veil_has(veil, node, VEIL_CLOSED) || node_is(node, TRAIT_CONDITION) || node->kind == NODE_MATCH ||
      node->kind == NODE_OVERALL || node->kind == NODE_SIDE || node_calls(node, FUNCTION_COUNTS_BALLOTS))
    return 0;
  return node->kind == NODE_FEED ? 1 : node->inputs.count - node->key_count;
}

static const bool *reach_marks(Arena *arena, const Plan *plan, const Veil *veil) {
  bool *reached = arena_zeroed(arena, plan->node_count, sizeof *reached);
  for (size_t i = 0; reached && i < veil->criterion_count; i++) reached[veil->criteria[i].node->id] = true;
  for (size_t id = plan->node_count; reached && id-- > 0;)
    for (size_t i = 0; reached[id] && i < inputs_carried(plan->nodes[id], veil); i++)
      if (plan->nodes[id]->inputs.items[i]) reached[plan->nodes[id]->inputs.items[i]->id] = true;
  return reached;
}

static Number *find_means(Yardsticks *field, Arena *arena, const Frame *frame, const Node *marks) {
  Number *means = arena_zeroed(arena, frame->entries.count, sizeof *means);
  uint32_t *counts = arena_zeroed(arena, frame->entries.count, sizeof *counts);
  for (size_t row = 0; !arena->failed && row < frame->rows.count; row++) {
    Number mark = numbers_get(frame_numbers(frame, marks), row);
    size_t entry = frame->entry_of_row ? frame->entry_of_row[row] : row;
    if (!number_is_blank(mark))
      means[entry] = counts[entry]++ == 0 ? mark : number_work(arena, means[entry], '+', mark);
  }
  for (size_t entry = 0; !arena->failed && entry < frame->entries.count; entry++)
    if (counts[entry] > 1) means[entry] = number_work(arena, means[entry], '/', number_whole(counts[entry]));
  for (size_t entry = 0; !arena->failed && entry < frame->entries.count; entry++)
    field->has_means |= counts[entry] > 1;
  return arena->failed ? NULL : means;
}

static bool are_the_same(const Number *a, const Number *b, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (number_is_blank(a[i]) || number_is_blank(b[i]) ? number_is_blank(a[i]) != number_is_blank(b[i])
                                                       : number_compare(a[i], b[i]) != 0)
      return false;
  return true;
}

/* Marks that come to just what a criterion does, as with mean(score), are not told twice. */
static bool add_marks(Yardsticks *field, Arena *arena, const Standings *standings, const Node *marks) {
  const Frame *frame = &standings->tally->frame;
  Text label = node_column(standings->plan, marks)->name;
  Number *means = find_means(field, arena, frame, marks);
  if (!means) return false;
  for (const Yardstick *other = field->items; other && other < field->items + field->count; other++)
    if (other->column ? are_the_same(other->values, means, frame->entries.count)
                      : text_equal(other->label, label))
      return true;
  return add_yardstick(field, arena, standings,
                       (Yardstick){label, NULL, standings->formats[marks->id], means, NULL, NULL});
}

bool field_measure(Yardsticks *field, Arena *arena, const Grid *grid, const Veil *veil) {
  const Standings *standings = grid->standings;
  const Plan *plan = standings->plan;
  *field = (Yardsticks){0};
  for (size_t c = 0; c < grid->column_count; c++)
    if (!add_column(field, arena, standings, &grid->columns[c], veil)) return false;
  /* A mean over rounds or events says little. */
  if (plan->round && !plan->named_judge) return true;
  const bool *reached = reach_marks(arena, plan, veil);
  for (size_t id = 0, most = field->count + MOST_COLUMNS_OF_MARKS;
       reached && id < plan->node_count && field->count < most; id++) {
    const Node *node = plan->nodes[id];
    bool is_marks = reached[id] && node->kind == NODE_READ && node->variant != READ_TEXT &&
                    node_beneath(node)->kind == NODE_COLUMN && node->scope->kind == SCOPE_ROW &&
                    standings->formats[id] <= FORMAT_TIME && standings->tally->frame.results[id].is_done;
    if (is_marks && !veil_has(veil, node, VEIL_VALUE | VEIL_MARK) &&
        !add_marks(field, arena, standings, node))
      return false;
  }
  return reached;
}

/* ---- One entry ---- */

/* How many compare with the value as less than `order`. */
static size_t count_before(const Number *sorted, size_t count, Number value, int order) {
  size_t low = 0;
  while (low < count) {
    size_t middle = (low + count) / 2;
    if (number_compare(sorted[middle], value) < order)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

FieldStanding field_standing(const Yardstick *yardstick, Arena *arena, const Standings *standings,
                             uint32_t entry) {
  uint32_t contest = entries_contest(&standings->scores->entries, entry);
  const Number *sorted = yardstick->sorted + standings->ranking.contests[contest].start;
  size_t count = yardstick->counts[contest];
  Number value = yardstick->values[entry];
  FieldStanding standing = {number_blank(), count_before(sorted, count, value, 0),
                            count - count_before(sorted, count, value, 1), count};
  if (count >= FEWEST_FOR_A_MEDIAN)
    standing.median = number_work(arena, number_work(arena, sorted[(count - 1) / 2], '+', sorted[count / 2]),
                                  '/', number_whole(2));
  return standing;
}
