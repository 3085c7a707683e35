/* A timer writes 0:00:00 for whoever did not finish, and a finish after midnight comes before its start.
 * Where the lowest time wins, either would. */
#include "doubts/checks.h"
#include "rules/column_roles.h"
#include "tally/evaluate/evaluate.h"
#include <math.h>

/* What the first criterion is made of. Each is a NODE_READ of times, or arithmetic that begins with the
 * difference of two. */
typedef struct {
  const Node *items[64];
  size_t count, visits_left;
  bool are_added;
} Times;

static const Node *beneath(const Node *node) {
  while (node->kind == NODE_BROADCAST || node->kind == NODE_FEED || node->kind == NODE_ONE_VALUE ||
         node_takes_column(node))
    node = node->inputs.items[0];
  return node;
}

/* Seconds may be written as plain numbers. */
static bool is_duration(const Inquiry *inquiry, const Node *node) {
  return node->kind == NODE_READ && node->column != NO_INDEX &&
         (inquiry->standings->formats[node->id] == FORMAT_TIME ||
          (node_reads_numbers(node) &&
           column_names_a_time(inquiry_heading(inquiry, node->sheet, node->column))));
}

static bool is_timed(const Inquiry *inquiry, const Node *node) {
  PrintFormat format = inquiry->standings->formats[node->id];
  return node->kind == NODE_READ && node->column != NO_INDEX &&
         (format == FORMAT_TIME || format == FORMAT_DATE);
}

/* A finish may have been carried past midnight with `if`. */
static bool is_finish(const Inquiry *inquiry, const Node *node) {
  return is_timed(inquiry, node) ||
         (node_calls(node, FUNCTION_TESTS_IN_PAIRS) && inquiry->standings->formats[node->id] == FORMAT_TIME);
}

static bool is_difference(const Inquiry *inquiry, const Node *node) {
  return node->kind == NODE_ARITHMETIC && node->operators[0] == '-' &&
         is_finish(inquiry, beneath(node->inputs.items[0])) &&
         is_timed(inquiry, beneath(node->inputs.items[1]));
}

static Number time_at(Inquiry *inquiry, const Frame *frame, const Node *time, size_t unit) {
  if (time->kind == NODE_READ) return numbers_get(frame_numbers(frame, time), unit);
  return number_work(&inquiry->arena, numbers_get(input_numbers(frame, time, 0), unit), '-',
                     numbers_get(input_numbers(frame, time, 1), unit));
}

/* Whether the node is the lower for a low time in that input. */
static bool follows(const Node *node, size_t input) {
  if (!node->function) return node_is(node, TRAIT_PASSES_ANY);
  return node_carries(node, input) && (node_calls(node, FUNCTION_RISES) || node->prefers_lowest);
}

static void add_time(Times *times, const Node *time) {
  for (size_t i = 0; i < times->count; i++)
    if (times->items[i] == time) return;
  if (times->count < COUNT_OF(times->items)) times->items[times->count++] = time;
}

static void gather_times(const Inquiry *inquiry, const Node *node, Times *times);

/* What is taken off a time, or divides it, is not itself the better for being low. */
static void gather_terms(const Inquiry *inquiry, const Node *node, Times *times) {
  bool has_difference = is_difference(inquiry, node);
  if (has_difference) add_time(times, node);
  for (size_t i = has_difference ? 2 : 0; i < node->inputs.count; i++) {
    int operation = i == 0 ? '*' : node->operators[i - 1];
    times->are_added |= operation == '+';
    if (operation == '+' || operation == '*') gather_times(inquiry, node->inputs.items[i], times);
  }
}

static void gather_times(const Inquiry *inquiry, const Node *node, Times *times) {
  node = beneath(node);
  if (times->visits_left == 0) return;
  times->visits_left--;
  if (is_duration(inquiry, node)) add_time(times, node);
  if (node->kind == NODE_ARITHMETIC) gather_terms(inquiry, node, times);
  times->are_added |= node->inputs.count > 1 && node_calls(node, FUNCTION_ADDS);
  for (size_t i = 0; i < node->inputs.count; i++)
    if (follows(node, i)) gather_times(inquiry, node->inputs.items[i], times);
}

static Times times_that_decide(const Inquiry *inquiry) {
  enum { NODES_SEARCHED = 1000 };
  Times times = {.visits_left = NODES_SEARCHED};
  if (inquiry->plan->outputs[0].direction == DIRECTION_LOWEST)
    gather_times(inquiry, inquiry->plan->outputs[0].node, &times);
  return times;
}

typedef struct {
  double mean; /* Of the sizes of those that are not 0. */
  bool looks_like_penalty;
} Size;

static Size size_of(Inquiry *inquiry, const Look *look, const Node *time) {
  double total = 0;
  size_t zeros = 0;
  size_t others = 0;
  for (size_t unit = 0; unit < look->frame.units[time->scope->id].count; unit++) {
    Number value = look_needs(look, time, unit) ? time_at(inquiry, &look->frame, time, unit) : number_blank();
    if (number_is_blank(value)) continue;
    total += fabs(number_approximate(value));
    ++*(number_sign(value) == 0 ? &zeros : &others);
  }
  return (Size){others > 0 ? total / (double)others : 0,
                time->kind == NODE_READ && (zeros >= others || column_names_an_adjustment(inquiry_heading(
                                                                   inquiry, time->sheet, time->column)))};
}

/* Of times that are added, the longest is the race. So are others of its order, unless they look like
 * penalties. */
static void drop_penalties(Inquiry *inquiry, const Look *look, Times *times) {
  enum { SHORTEST_LEG = 4 };
  Size sizes[COUNT_OF(times->items)];
  size_t longest = 0;
  for (size_t i = 0; i < times->count; i++) {
    sizes[i] = size_of(inquiry, look, times->items[i]);
    if (sizes[i].mean > sizes[longest].mean) longest = i;
  }
  size_t kept = 0;
  for (size_t i = 0; i < times->count; i++)
    if (i == longest || (!sizes[i].looks_like_penalty && sizes[i].mean * SHORTEST_LEG >= sizes[longest].mean))
      times->items[kept++] = times->items[i];
  times->count = kept;
}

bool is_timed_by(Inquiry *inquiry, const Node *read) {
  Times times = times_that_decide(inquiry);
  if (times.are_added && times.count > 1) {
    const Look *look = inquiry_ranked_values(inquiry);
    if (!look) return false;
    drop_penalties(inquiry, look, &times);
  }
  for (size_t i = 0; i < times.count; i++)
    if (times.items[i] == read) return true;
  return false;
}

static void stop_for_zero(Inquiry *inquiry, const Node *read, Example zero, Text entry) {
  Facts facts = plan_column_facts(inquiry->plan, read->sheet, read->column);
  facts.cell = zero.cell;
  facts.rule = entry;
  inquiry_stop(inquiry, context_cell_location(inquiry->context, read->sheet, read->column, zero.line), facts,
               "%s in %s would be the best time of all, and could mean that there is no time",
               quoted(zero.cell).text, excerpt(words_of_column(inquiry, read->sheet, read->column)).text);
}

static void stop_for_difference(Inquiry *inquiry, const Frame *frame, const Node *difference, size_t unit,
                                Text entry) {
  const Node *finish = beneath(difference->inputs.items[0]);
  const Node *start = beneath(difference->inputs.items[1]);
  Number value = time_at(inquiry, frame, difference, unit);
  Facts facts = {.rule = entry};
  bool may_be_midnight = number_sign(value) < 0 && inquiry->standings->formats[finish->id] == FORMAT_TIME;
  if (may_be_midnight && finish->kind == NODE_READ && finish->sheet == 0) {
    facts.name = node_column(inquiry->plan, finish)->name;
    facts.value = words_of_column(inquiry, start->sheet, start->column);
    /* A clock that is written 23:50 has been read as minutes and seconds. */
    facts.other = text_of(
        finish->scope == difference->scope && cell_typed(frame, finish, unit).time_fields == 2 ? "24:00"
                                                                                               : "24:00:00");
  }
  Span span = difference->span;
  if (difference->inputs.count > 2) span.end = difference->inputs.items[1]->span.end;
  if (span.end <= span.start || span.end > difference->span.end) span = difference->span;
  number_print_time(&inquiry->text, value, 2);
  inquiry_stop(inquiry, context_location(inquiry->context, frame->units[difference->scope->id].lines[unit]),
               facts, "%s is %s, which would be the best time of all; it could mean that there is no time%s",
               excerpt(span_words(&inquiry->arena, span)).text, inquiry_take(inquiry).bytes,
               may_be_midnight ? ", or that the clock passed midnight" : "");
}

/* In a column of gaps, the leader's is 0. */
static bool has_gaps(const Inquiry *inquiry, const Node *read) {
  const Example *examples = inquiry->log->columns[read->sheet][read->column].forms.examples;
  return examples[FORM_TIME_GAP].line != 0 || examples[FORM_PLUS].line != 0;
}

static void check_time(Inquiry *inquiry, const Look *look, const Node *time) {
  const Frame *frame = &look->frame;
  if (!look->needed[time->id] || (time->kind == NODE_READ && has_gaps(inquiry, time))) return;
  for (size_t unit = 0; unit < frame->units[time->scope->id].count; unit++) {
    Number value = look_needs(look, time, unit) ? time_at(inquiry, frame, time, unit) : number_blank();
    if (number_is_blank(value) || number_sign(value) > 0 || inquiry_is_excluded(inquiry, time->scope, unit))
      continue;
    Cell cell = time->kind == NODE_READ ? input_vector(frame, time, 0)->cells[unit] : cell_blank();
    if (time->kind == NODE_READ && column_is_treated_to(node_column(inquiry->plan, time), cell)) continue;
    frame_print_entry_condition(frame, time->scope, unit, &inquiry->text);
    Text entry = inquiry_take(inquiry);
    if (time->kind == NODE_READ)
      stop_for_zero(inquiry, time, (Example){.line = cell_line(frame, time, unit), .cell = cell_text(cell)},
                    entry);
    else
      stop_for_difference(inquiry, frame, time, unit, entry);
  }
}

/* With no rows to look at, there are the winners' values, and the first zero that was read. */
static void check_large_sheet(Inquiry *inquiry, const Node *time) {
  const Standings *standings = inquiry->standings;
  const Numbers *values = &standings->scores->outputs[0].vector.numbers;
  Example zero = time->kind == NODE_READ
                     ? inquiry->log->columns[time->sheet][time->column].forms.examples[FORM_ZERO_TIME]
                     : (Example){0};
  if (time->kind == NODE_READ && has_gaps(inquiry, time)) return;
  if (zero.line != 0 && inquiry->plan->exclusion == NO_INDEX) {
    stop_for_zero(inquiry, time, zero, (Text){0});
    return;
  }
  for (size_t contest = 0; contest < inquiry->entries->contest_count; contest++) {
    ContestSpan span = standings->ranking.contests[contest];
    uint32_t winner = span.placed_end > span.start ? standings_entry(standings, span.start) : NO_INDEX;
    if (winner == NO_INDEX || numbers_blank_at(values, winner) ||
        number_sign(numbers_get(values, winner)) > 0)
      continue;
    inquiry_stop(
        inquiry,
        context_location(inquiry->context, inquiry->entries->lines
                                               ? inquiry->entries->lines[winner]
                                               : line_of((uint32_t)inquiry->plan->sheet_count - 1, 0)),
        (Facts){.rule = words_of_condition(inquiry, winner)},
        "%s would win with a time of 0 or less, which could mean that there is no time, or that the "
        "clock passed midnight",
        words_of_entry(inquiry, inquiry->entries, winner));
  }
}

void check_zero_times(Inquiry *inquiry) {
  Times times = times_that_decide(inquiry);
  const Look *look = times.count > 0 ? inquiry_ranked_values(inquiry) : NULL;
  if (!look && times.count == 1) check_large_sheet(inquiry, times.items[0]);
  if (look && times.are_added) drop_penalties(inquiry, look, &times);
  for (size_t i = 0; look && i < times.count; i++) check_time(inquiry, look, times.items[i]);
}
