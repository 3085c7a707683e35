/* A range of columns that takes in their subtotal counts them twice, as h1..h18 does with a golf card's Out.
 */
#include "doubts/checks.h"
#include "read/table/summary_labels.h"
#include "tally/intake/summary_rows.h"

enum { MOST_TERMS = 100 };

/* The column of the main sheet that an aggregate's input takes as it is, or NULL. */
static const Node *column_fed(const Node *input) {
  const Node *value = input->kind == NODE_FEED ? input->inputs.items[0] : input;
  return node_reads_numbers(value) && value->sheet == 0 && value->scope->kind == SCOPE_ROW ? value : NULL;
}

static size_t position_of(const Inquiry *inquiry, const Node *read) {
  return node_column(inquiry->plan, read)->position;
}

static bool is_named_like_total(Inquiry *inquiry, const Node *read) {
  Text heading = inquiry_heading(inquiry, 0, read->column);
  return text_equal(heading, text_of("out")) || summary_label(heading, &inquiry->scratch).kind == LABEL_TOTAL;
}

static bool is_within(Span inner, Span outer) {
  return inner.part == outer.part && inner.start >= outer.start && inner.end <= outer.end;
}

/* The range, in this aggregate, that has the column between its ends. */
static const PlanRange *range_around(const Inquiry *inquiry, const Node *aggregate, const Node *read) {
  const Plan *plan = inquiry->plan;
  size_t position = position_of(inquiry, read);
  for (const PlanRange *range = plan->ranges; range < plan->ranges + plan->range_count; range++)
    if (range->first < position && position < range->last && is_within(range->span, aggregate->span))
      return range;
  return NULL;
}

/* Whether input `total` is the sum of two or more just before it, in most rows where it is not 0. */
static bool adds_up(Inquiry *inquiry, const Look *look, Nodes inputs, size_t total) {
  const Node *read = column_fed(inputs.items[total]);
  size_t filled = 0;
  size_t fitting = 0;
  for (size_t row = 0; row < look->frame.rows.count; row++) {
    if (!look_needs(look, read, row)) continue;
    Number rest = numbers_get(frame_numbers(&look->frame, read), row);
    if (number_is_blank(rest) || number_sign(rest) == 0) continue;
    filled++;
    bool fits = false;
    for (size_t i = total; !fits && total - i < MOST_TERMS && i-- > 0 && column_fed(inputs.items[i]);) {
      Number term = numbers_get(frame_numbers(&look->frame, column_fed(inputs.items[i])), row);
      if (!number_is_blank(term)) rest = number_work(&inquiry->arena, rest, '-', term);
      fits = total - i > 1 && !number_is_blank(rest) && number_sign(rest) == 0;
    }
    fitting += fits;
  }
  return 2 * fitting > filled;
}

/* "a..b", or "a" alone. */
static void print_columns(Inquiry *inquiry, uint32_t first, uint32_t last) {
  plan_print_column(inquiry->plan, 0, first, &inquiry->text);
  if (last == first) return;
  buffer_add_string(&inquiry->text, "..");
  plan_print_column(inquiry->plan, 0, last, &inquiry->text);
}

/* The statement with the range parted around input `total`. It is empty where the range has a `where` or a
 * `by`, which would hold for one part only. */
static Text words_of_parted_range(Inquiry *inquiry, Nodes inputs, size_t total, const PlanRange *range) {
  size_t position = position_of(inquiry, column_fed(inputs.items[total]));
  size_t before = position - range->first;
  size_t after = range->last - position;
  const Node *feed = inputs.items[total];
  if (before > total || total + after >= inputs.count || feed->kind != NODE_FEED || feed->inputs.items[1] ||
      feed->inputs.items[2])
    return (Text){0};
  for (size_t i = total - before; i <= total + after; i++)
    if (!column_fed(inputs.items[i])) return (Text){0};
  print_columns(inquiry, column_fed(inputs.items[total - before])->column,
                column_fed(inputs.items[total - 1])->column);
  buffer_add_string(&inquiry->text, ", ");
  print_columns(inquiry, column_fed(inputs.items[total + 1])->column,
                column_fed(inputs.items[total + after])->column);
  Text parts = inquiry_take(inquiry);
  rules_print_changed(inquiry->plan->rules, range->span, parts, &inquiry->arena, &inquiry->text);
  return inquiry_take(inquiry);
}

static void check_aggregate(Inquiry *inquiry, const Node *aggregate) {
  Nodes inputs = aggregate->inputs;
  for (size_t i = 0; i < inputs.count; i++) {
    const Node *read = column_fed(inputs.items[i]);
    const PlanRange *range =
        read && is_named_like_total(inquiry, read) ? range_around(inquiry, aggregate, read) : NULL;
    const Look *look = range ? inquiry_ranked_values(inquiry) : NULL;
    if (!look || !adds_up(inquiry, look, inputs, i)) continue;
    Facts facts = {.rule = words_of_parted_range(inquiry, inputs, i, range)};
    inquiry_stop(inquiry, span_location(range->span), facts,
                 "%s takes in %s, which is the sum of the columns before it, so those would count twice; "
                 "name the columns on each side of it",
                 excerpt(span_text(range->span)).text,
                 excerpt(words_of_column(inquiry, 0, read->column)).text);
    return;
  }
}

static uint32_t column_of_headings(const PlanSheet *sheet) {
  for (uint32_t c = 0; c < sheet->column_count; c++)
    if (sheet->columns[c].kind == COLUMN_OF_HEADINGS) return c;
  return NO_INDEX;
}

/* `stack` would make an entry or a round of such a column, so its name is cause enough. */
static void check_stacked(Inquiry *inquiry, const PlanRange *range) {
  const Plan *plan = inquiry->plan;
  const PlanColumn *columns = plan->sheets[0].columns;
  uint32_t headings = column_of_headings(&plan->sheets[0]);
  size_t first = 0;
  while (first < plan->stacked_count && columns[plan->stacked[first]].position != range->first) first++;
  size_t last = first + range->last - range->first;
  /* The rules name the last themselves, and may well mean it, unless it would be ranked. */
  size_t end = last + (headings != NO_INDEX && columns[headings].names_entry);
  for (size_t i = first + 1; i < end && last < plan->stacked_count; i++) {
    Text heading = columns[plan->stacked[i]].name;
    if (!name_is_a_summarys(heading, &inquiry->scratch) ||
        (headings != NO_INDEX && plan_compares(plan, headings, heading, &inquiry->scratch)))
      continue;
    print_columns(inquiry, plan->stacked[first], plan->stacked[i - 1]);
    if (i < last) buffer_add_string(&inquiry->text, ", ");
    if (i < last) print_columns(inquiry, plan->stacked[i + 1], plan->stacked[last]);
    rules_print_changed(plan->rules, range->span, inquiry_take(inquiry), &inquiry->arena, &inquiry->text);
    inquiry_stop(inquiry, span_location(range->span), (Facts){.rule = inquiry_take(inquiry)},
                 "%s takes in %s, which is named like a summary of other columns; name only the others",
                 excerpt(span_text(range->span)).text, quoted(heading).text);
    return;
  }
}

void check_totals_columns(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  for (size_t i = 0; plan->stacked_count > 0 && i < plan->range_count; i++)
    if (is_within(plan->ranges[i].span, plan->rules->stated[ONCE_STACK]))
      check_stacked(inquiry, &plan->ranges[i]);
  const bool *decides =
      plan->range_count > 0 ? inquiry_reached_from(inquiry, 0, plan->criterion_count) : NULL;
  /* The sum and the count within a mean have the same range, so one stop is enough. */
  for (size_t id = 0;
       decides && id < plan->node_count && diagnostics_status(inquiry->diagnostics) == PODIUM_OK; id++)
    if (decides[id] && node_is(plan->nodes[id], TRAIT_ACCUMULATES)) check_aggregate(inquiry, plan->nodes[id]);
}
