/* 3:05 is three minutes, or among marathons three hours. A spreadsheet takes 24:01 for hours, and saves
 * 24:01:00. A cell that has lost its format shows its time as a part of a day. */
#include "doubts/checks.h"
#include "tally/evaluate/evaluate.h"

#include <stdlib.h>

/* Times are in two camps where one is this many times the one before it. One fits a camp within FIT times its
 * ends, and in the race itself a straggler may be further off. */
enum { GULF = 8, FIT = 2, FIT_OF_RACE = 4, SIXTY = 60, HOUR = 3600, DAY = 24 * HOUR };

typedef struct {
  uint32_t group, unit;
  double seconds; /* Only to find what to ask about. */
} Time;

static int compare_times(const void *first, const void *second) {
  const Time *a = first;
  const Time *b = second;
  if (a->group != b->group) return a->group < b->group ? -1 : 1;
  return a->seconds != b->seconds ? (a->seconds < b->seconds ? -1 : 1)
                                  : (a->unit > b->unit) - (a->unit < b->unit);
}

typedef struct {
  Inquiry *inquiry;
  const Frame *frame;
  const Node *read;
  bool is_the_race; /* And so is no penalty, which may well be five seconds or five minutes. */
} Timing;

typedef struct {
  const Time *times;
  size_t count;
} Camp;

static Cell cell_of(const Timing *timing, Time time) {
  return input_vector(timing->frame, timing->read, 0)->cells[time.unit];
}

static bool fits(const Timing *timing, Camp camp, double seconds) {
  double fit = timing->is_the_race ? FIT_OF_RACE : FIT;
  return seconds * fit >= camp.times[0].seconds && seconds <= camp.times[camp.count - 1].seconds * fit;
}

/* Whether it is written like 41.10, which may stand for 41:10. */
static bool has_two_decimals(Cell cell) {
  return cell.size > 3 && (cell.bytes[cell.size - 3] == '.' || cell.bytes[cell.size - 3] == ',');
}

/* What a short time must be multiplied by to fit the long ones, or 0. */
static int64_t factor_up(const Timing *timing, Time time, Camp others) {
  Typed typed = cell_typed(timing->frame, timing->read, time.unit);
  if (!typed.is_time && timing->is_the_race && time.seconds < 1 && fits(timing, others, time.seconds * DAY))
    return DAY;
  bool has_other_reading =
      !typed.is_word_form && (number_to_whole(typed.value, &(int64_t){0}) ||
                              (!typed.is_time && has_two_decimals(cell_of(timing, time))));
  if (!has_other_reading || !(timing->is_the_race || (typed.is_time && others.times[0].seconds >= HOUR)))
    return 0;
  return fits(timing, others, time.seconds * SIXTY)                    ? SIXTY
         : !typed.is_time && fits(timing, others, time.seconds * HOUR) ? HOUR
                                                                       : 0;
}

static bool could_be_minutes(const Timing *timing, Time time, Camp others) {
  Text cell = cell_text(cell_of(timing, time));
  return cell_typed(timing->frame, timing->read, time.unit).time_fields == 3 &&
         text_equal(text_slice(cell, cell.size - strlen(":00"), cell.size), text_of(":00")) &&
         fits(timing, others, time.seconds / SIXTY);
}

static Text words_of_time(Inquiry *inquiry, Number seconds) {
  number_print_time(&inquiry->text, seconds, 2);
  return inquiry_take(inquiry);
}

/* 41.10 among minutes is 41:10, and not 41.1 minutes. */
static Number read_other_way(const Timing *timing, Time time, char operation, int64_t factor) {
  Arena *arena = &timing->inquiry->arena;
  Cell cell = cell_keep(arena, cell_of(timing, time));
  Typed typed = cell_typed(timing->frame, timing->read, time.unit);
  if (factor == DAY) {
    /* A part of a day is saved rounded, and the time must still tie with its equals. */
    Number seconds = number_work(arena, typed.value, '*', number_whole(DAY));
    (void)number_round(arena, seconds, 3, ROUND_HALF_AWAY, &seconds);
    return seconds;
  }
  if (!typed.is_time && has_two_decimals(cell)) {
    ((char *)cell.bytes)[cell.size - 3] = ':';
    Number with_colon = typed_number(arena, cell_text(cell), MARK_POINT).value;
    if (!number_is_blank(with_colon))
      return number_work(arena, with_colon, '*', number_whole(factor / SIXTY));
  }
  return number_work(arena, typed.value, operation, number_whole(factor));
}

static void stop_for(const Timing *timing, Time time, Time beside, char operation, int64_t factor) {
  Inquiry *inquiry = timing->inquiry;
  const Node *read = timing->read;
  Line line = cell_line(timing->frame, read, time.unit);
  Facts facts = plan_column_facts(inquiry->plan, read->sheet, read->column);
  facts.cell = cell_text(cell_of(timing, time));
  facts.other = words_of_time(inquiry, read_other_way(timing, time, operation, factor));
  inquiry_stop(inquiry, context_cell_location(inquiry->context, read->sheet, read->column, line), facts,
               "%s in %s is far from %s on %s; it could be %s as it is written, or stand for %s",
               quoted(facts.cell).text, excerpt(words_of_column(inquiry, read->sheet, read->column)).text,
               quoted(cell_text(cell_of(timing, beside))).text,
               words_of_line(inquiry, cell_line(timing->frame, read, beside.unit), line),
               operation == '/'       ? "hours"
               : time.seconds < SIXTY ? "seconds"
                                      : "minutes",
               facts.other.bytes);
}

/* Where most entries have times in both camps, those are different legs, such as a run and a change of shoes.
 */
static bool are_different_legs(const Timing *timing, Camp low, Camp high) {
  const uint32_t *entry = timing->frame->units[timing->read->scope->id].entry;
  uint8_t *camps = entry ? arena_zeroed(&timing->inquiry->arena, timing->frame->entries.count, 1) : NULL;
  size_t entries = 0;
  size_t in_both = 0;
  for (size_t i = 0; camps && i < low.count + high.count; i++) {
    uint8_t *seen = &camps[entry[low.times[i].unit]];
    entries += *seen == 0;
    in_both += i >= low.count && *seen == 1;
    *seen |= i < low.count ? 1 : 2;
  }
  return in_both > 1 && 2 * in_both > entries;
}

static void check_camps(const Timing *timing, Camp low, Camp high) {
  size_t short_ones = 0;
  size_t long_ones = 0;
  for (size_t i = 0; i < low.count; i++) short_ones += factor_up(timing, low.times[i], high) > 0;
  for (size_t i = 0; i < high.count; i++) long_ones += could_be_minutes(timing, high.times[i], low);
  /* A camp in which most times can only be as they are written is real. */
  if (2 * short_ones < low.count) short_ones = 0;
  if (2 * long_ones < high.count) long_ones = 0;
  if (short_ones + long_ones == 0 || are_different_legs(timing, low, high)) return;
  /* Where either camp could be the odd one, a day or more is the less likely, and then the smaller camp. */
  bool high_is_odd =
      long_ones == high.count &&
      (short_ones < low.count || high.times[0].seconds >= 12 * HOUR || high.count <= low.count);
  high_is_odd |= short_ones == 0;
  for (size_t i = 0; high_is_odd && i < high.count; i++)
    if (could_be_minutes(timing, high.times[i], low))
      stop_for(timing, high.times[i], low.times[low.count - 1], '/', SIXTY);
  for (size_t i = 0; !high_is_odd && i < low.count; i++) {
    int64_t factor = factor_up(timing, low.times[i], high);
    if (factor > 0) stop_for(timing, low.times[i], high.times[0], '*', factor);
  }
}

/* Splits one group's times, which are in order, at the widest gulf. */
static void check_group(const Timing *timing, const Time *times, size_t count) {
  size_t split = 0;
  double widest = GULF;
  for (size_t i = 1; i < count; i++) {
    if (times[i].seconds < widest * times[i - 1].seconds) continue;
    widest = times[i].seconds / times[i - 1].seconds;
    split = i;
  }
  if (split > 0) check_camps(timing, (Camp){times, split}, (Camp){times + split, count - split});
}

static void add_keys(Nodes keys, const Scope *scope, Inquiry *inquiry, Nodes *all) {
  for (size_t i = 0; i < keys.count; i++) {
    const Node *key = keys.items[i];
    bool is_new = key->scope == scope && key->has_text && !plan_names_entry(inquiry->plan, key);
    for (size_t k = 0; k < all->count; k++) is_new &= all->items[k] != key;
    const Node **slot = is_new ? arena_push(&inquiry->arena, &all->items, &all->count, sizeof(Node *)) : NULL;
    if (slot) *slot = key;
  }
}

/* Times are compared only where they agree in the contest and in every key that the rules group by. */
static bool group_units(Inquiry *inquiry, Frame *frame, const Scope *scope, Grouping *groups) {
  const Plan *plan = inquiry->plan;
  Nodes keys = {0};
  add_keys(plan->once_keys, scope, inquiry, &keys);
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (node->is_used) add_keys(node->scope->keys, scope, inquiry, &keys);
    if (node->is_used) add_keys(node_keys(node), scope, inquiry, &keys);
  }
  return frame_group_in_contests(frame, scope, keys, groups);
}

static void check_read(Inquiry *inquiry, Look *look, const Node *read) {
  Frame *frame = &look->frame;
  Timing timing = {inquiry, frame, read, is_timed_by(inquiry, read)};
  Grouping groups;
  const Numbers *values = frame_numbers(frame, read);
  Time *times = arena_array(&inquiry->arena, values->count, sizeof *times);
  inquiry->failed |= !times || !group_units(inquiry, frame, read->scope, &groups);
  size_t count = 0;
  for (uint32_t unit = 0; !inquiry->failed && unit < values->count; unit++) {
    if (!look_needs(look, read, unit) || numbers_blank_at(values, unit) ||
        inquiry_is_excluded(inquiry, read->scope, unit))
      continue;
    Time time = {groups.of[unit], unit, number_approximate(numbers_get(values, unit))};
    Cell cell = cell_of(&timing, time);
    /* A data frame's duration has its unit. */
    bool is_duration = cell.kind == CELL_PLAIN && cell_typed(frame, read, unit).is_time &&
                       context_input(inquiry->context, cell_line(frame, read, unit))->is_arrow;
    if (time.seconds > 0 && cell.bytes[0] != '+' && !is_duration &&
        !column_is_treated_to(node_column(inquiry->plan, read), cell))
      times[count++] = time;
  }
  if (count > 0) qsort(times, count, sizeof *times, compare_times);
  for (size_t from = 0, to = 0; from < count; from = to) {
    while (to < count && times[to].group == times[from].group) to++;
    check_group(&timing, times + from, to - from);
  }
}

/* ---- 24:10 in one race, and nothing but the likes of 23.55 in the next ---- */

static Text without_number(Text heading) {
  while (heading.size > 0 && ascii_is_digit(heading.bytes[heading.size - 1])) heading.size--;
  return heading;
}

/* The first unit that the standings need and that has a value, or SIZE_MAX. */
static size_t first_needed(Look *look, const Node *read) {
  const Numbers *values = look->needed[read->id] ? frame_numbers(&look->frame, read) : NULL;
  for (size_t unit = 0; values && unit < values->count; unit++)
    if (look_needs(look, read, unit) && !numbers_blank_at(values, unit)) return unit;
  return SIZE_MAX;
}

static void check_plain_race(Inquiry *inquiry, const Node *plain, const Node *timed) {
  Look *look = inquiry_ranked_values(inquiry);
  size_t unit = look ? first_needed(look, plain) : SIZE_MAX;
  size_t other = look ? first_needed(look, timed) : SIZE_MAX;
  if (unit == SIZE_MAX || other == SIZE_MAX) return;
  Timing timing = {inquiry, &look->frame, plain, .is_the_race = true};
  Time time = {0, (uint32_t)unit, number_approximate(numbers_get(frame_numbers(&look->frame, plain), unit))};
  Time beside = {.seconds = number_approximate(numbers_get(frame_numbers(&look->frame, timed), other))};
  if (factor_up(&timing, time, (Camp){&beside, 1}) == 0) return;
  inquiry_stop(inquiry,
               context_cell_location(inquiry->context, plain->sheet, plain->column,
                                     cell_line(&look->frame, plain, unit)),
               (Facts){0},
               "%s in %s is far from %s in %s, and would be taken for seconds; if it is not, write that "
               "column's times with a colon",
               quoted(cell_text(cell_of(&timing, time))).text,
               excerpt(words_of_column(inquiry, plain->sheet, plain->column)).text,
               quoted(cell_text(input_vector(&look->frame, timed, 0)->cells[other])).text,
               excerpt(words_of_column(inquiry, timed->sheet, timed->column)).text);
}

static void check_plain_races(Inquiry *inquiry, const bool *decides, const Node *timed) {
  Text stem = without_number(inquiry_heading(inquiry, timed->sheet, timed->column));
  for (size_t id = 0; id < inquiry->plan->node_count; id++) {
    const Node *read = inquiry->plan->nodes[id];
    if (decides[id] && node_reads_numbers(read) && inquiry->standings->formats[id] != FORMAT_TIME &&
        text_equal(stem, without_number(inquiry_heading(inquiry, read->sheet, read->column))))
      check_plain_race(inquiry, read, timed);
  }
}

/* ---- A start at 9:05 and a finish at 10:15:30 ---- */

static bool is_column_of_times(const Inquiry *inquiry, const Node *node) {
  return node_reads_numbers(node) && inquiry->standings->formats[node->id] == FORMAT_TIME;
}

/* Every start has two fields, and as an hour of the day comes before its finish, which has three. */
static void check_clocks(Inquiry *inquiry, const Look *look, const Node *finish, const Node *start) {
  enum { EARLIEST_HOUR = 5 };
  const Frame *frame = &look->frame;
  size_t first = SIZE_MAX;
  for (size_t unit = frame->units[start->scope->id].count; unit-- > 0;) {
    if (!look_needs(look, start, unit) || !look_needs(look, finish, unit)) continue;
    Typed from = cell_typed(frame, start, unit);
    Typed to = cell_typed(frame, finish, unit);
    if (from.verdict != TYPED_NUMBER || to.verdict != TYPED_NUMBER) continue;
    double seconds = number_approximate(from.value) * SIXTY;
    if (from.time_fields != 2 || to.time_fields != 3 || seconds < EARLIEST_HOUR * HOUR ||
        seconds >= number_approximate(to.value))
      return;
    first = unit;
  }
  if (first == SIZE_MAX) return;
  Text name = words_of_column(inquiry, start->sheet, start->column);
  inquiry_stop(
      inquiry,
      context_cell_location(inquiry->context, start->sheet, start->column, cell_line(frame, start, first)),
      (Facts){.rule = name},
      "%s in %s is taken from %s; it could be minutes and seconds as it is written, or a time of day",
      quoted(cell_text(input_vector(frame, start, 0)->cells[first])).text, excerpt(name).text,
      quoted(cell_text(input_vector(frame, finish, 0)->cells[first])).text);
}

static void check_difference(Inquiry *inquiry, const Node *node) {
  const Node *finish = node->inputs.items[0];
  const Node *start = node->inputs.items[1];
  bool may_be_clocks =
      node->operators[0] == '-' && is_column_of_times(inquiry, finish) && is_column_of_times(inquiry, start);
  const Look *look = may_be_clocks ? inquiry_ranked_values(inquiry) : NULL;
  if (look) check_clocks(inquiry, look, finish, start);
}

void check_time_units(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  const bool *decides = inquiry_reached_from(inquiry, 0, plan->criterion_count);
  for (size_t id = 0; decides && id < plan->node_count; id++) {
    const Node *read = plan->nodes[id];
    if (decides[id] && read->kind == NODE_ARITHMETIC) check_difference(inquiry, read);
    if (!decides[id] || !is_column_of_times(inquiry, read)) continue;
    Look *look = inquiry_ranked_values(inquiry);
    if (look && look->needed[id]) check_read(inquiry, look, read);
    if (look && inquiry->diagnostics->error_count == 0) check_plain_races(inquiry, decides, read);
  }
}
