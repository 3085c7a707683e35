/* A timer writes 0:00:00 for whoever did not finish, and a finish after midnight comes before its start.
 * Where the lowest time wins, either would. */
#include "doubts/checks.h"
#include "tally/evaluate/evaluate.h"

/* What the first criterion is made of. Each is a NODE_READ of times, or the difference of two. */
typedef struct {
  const Node *items[64];
  size_t count, visits_left;
  bool are_added;
} Times;

static const Node *beneath(const Node *node) {
  while (node->kind == NODE_BROADCAST || node->kind == NODE_FEED || node->kind == NODE_ELAPSED ||
         (node->kind == NODE_FOLD && node->variant == FOLD_ONLY))
    node = node->inputs.items[0];
  return node;
}

static bool is_timed(const Inquiry *inquiry, const Node *node) {
  PrintFormat format = inquiry->standings->formats[node->id];
  return node->kind == NODE_READ && node->column != NO_INDEX &&
         (format == FORMAT_TIME || format == FORMAT_DATE);
}

static bool is_difference(const Inquiry *inquiry, const Node *node) {
  return node->kind == NODE_ARITHMETIC && node->inputs.count == 2 && node->operators[0] == '-' &&
         is_timed(inquiry, beneath(node->inputs.items[0])) &&
         is_timed(inquiry, beneath(node->inputs.items[1]));
}

/* The node passes on the times of its inputs from `*first` up to the number that is returned. */
static size_t inputs_passed_on(const Node *node, size_t *first) {
  *first = node->kind == NODE_LIST_NTH;
  switch (node->kind) {
  case NODE_FOLD: return node->variant == FOLD_COUNT ? 0 : node->inputs.count;
  case NODE_ARITHMETIC:
    return memchr(node->operators, '+', node->inputs.count - 1) &&
                   !memchr(node->operators, '-', node->inputs.count - 1)
               ? node->inputs.count
               : 0;
  case NODE_POOL:
  case NODE_EXTREME:
  case NODE_SIDE:
  case NODE_IF:
  case NODE_DEFAULT:
  case NODE_LIST_NTH: return node->inputs.count;
  case NODE_MEAN:
  case NODE_MEDIAN:
  case NODE_CUT:
  case NODE_ROUND: return 1;
  case NODE_PLACE: return node->variant & PLACE_LOWEST ? 1 : 0;
  default: return 0;
  }
}

static void gather_times(const Inquiry *inquiry, const Node *node, Times *times) {
  node = beneath(node);
  if (times->visits_left == 0) return;
  times->visits_left--;
  if ((is_timed(inquiry, node) && inquiry->standings->formats[node->id] == FORMAT_TIME) ||
      is_difference(inquiry, node)) {
    for (size_t i = 0; i < times->count; i++)
      if (times->items[i] == node) return;
    if (times->count < COUNT_OF(times->items)) times->items[times->count++] = node;
    return;
  }
  size_t first = 0;
  size_t end = inputs_passed_on(node, &first);
  times->are_added |=
      end > 1 && (node->kind == NODE_ARITHMETIC || (node->kind == NODE_FOLD && node->variant == FOLD_SUM));
  for (size_t i = first; i < end; i++) gather_times(inquiry, node->inputs.items[i], times);
}

static Times times_that_decide(const Inquiry *inquiry) {
  enum { NODES_SEARCHED = 1000 };
  Times times = {.visits_left = NODES_SEARCHED};
  if (inquiry->plan->outputs[0].direction == DIRECTION_LOWEST)
    gather_times(inquiry, inquiry->plan->outputs[0].node, &times);
  return times;
}

bool is_timed_by(Inquiry *inquiry, const Node *read) {
  Times times = times_that_decide(inquiry);
  return times.count == 1 && times.items[0] == read;
}

static Number total_of(Inquiry *inquiry, const Look *look, const Node *time) {
  Number total = number_whole(0);
  const Numbers *values = frame_numbers(&look->frame, time);
  for (size_t unit = 0; unit < values->count; unit++)
    if (look_needs(look, time, unit) && !numbers_blank_at(values, unit))
      total = number_work(&inquiry->arena, total, '+', numbers_get(values, unit));
  return total;
}

/* Of times that are added, the longest are the race and the rest may be penalties. A range is legs of one
 * race. */
static void drop_penalties(Inquiry *inquiry, const Look *look, Times *times) {
  enum { SHORTEST_LEG = 3 };
  Number totals[COUNT_OF(times->items)];
  size_t longest = 0;
  for (size_t i = 0; i < times->count; i++) {
    totals[i] = total_of(inquiry, look, times->items[i]);
    if (number_is_blank(totals[i])) return;
    if (number_compare(totals[i], totals[longest]) > 0) longest = i;
  }
  Span race = times->items[longest]->span;
  size_t kept = 0;
  for (size_t i = 0; i < times->count; i++) {
    Number scaled = number_work(&inquiry->arena, totals[i], '*', number_whole(SHORTEST_LEG));
    bool is_leg = times->items[i]->span.part == race.part && times->items[i]->span.start == race.start &&
                  !number_is_blank(scaled) && number_compare(scaled, totals[longest]) >= 0;
    if (i == longest || is_leg) times->items[kept++] = times->items[i];
  }
  times->count = kept;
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
  Number value = numbers_get(frame_numbers(frame, difference), unit);
  Facts facts = {.rule = entry};
  bool may_be_midnight = number_sign(value) < 0 && inquiry->standings->formats[finish->id] == FORMAT_TIME;
  if (may_be_midnight && finish->sheet == 0) {
    facts.name = node_column(inquiry->plan, finish)->name;
    facts.value = words_of_column(inquiry, start->sheet, start->column);
  }
  number_print_time(&inquiry->text, value, 2);
  inquiry_stop(inquiry, context_location(inquiry->context, frame->units[difference->scope->id].lines[unit]),
               facts, "%s is %s, which would be the best time of all; it could mean that there is no time%s",
               excerpt(span_words(&inquiry->arena, difference->span)).text, inquiry_take(inquiry).bytes,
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
  const Numbers *values = frame_numbers(frame, time);
  for (size_t unit = 0; unit < values->count; unit++) {
    if (!look_needs(look, time, unit) || numbers_blank_at(values, unit) ||
        number_sign(numbers_get(values, unit)) > 0 || inquiry_is_excluded(inquiry, time->scope, unit))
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
