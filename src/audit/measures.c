#include "audit/measures.h"

#include "rules/plan/judge_columns.h"

/* A column with no number in its name may be a person or a subject, and it is people whom rules average. */
static bool names_judge(Text folded, bool is_added_up) {
  size_t letters = 0;
  while (letters < folded.size && !ascii_is_digit(folded.bytes[letters])) letters++;
  return letters == folded.size ? !is_added_up || text_starts_with(folded, "judge")
                                : !heading_numbers_a_part(folded);
}

static bool is_correction(const Node *node) { return node_calls(node, FUNCTION_BY_JUDGE); }

static bool pools_marks(const Node *node) {
  return node_is(node, TRAIT_ACCUMULATES) && node->kind != NODE_ONE_VALUE && node_carries(node, 0);
}

static bool feeds_marks(const Node *node) {
  if (node->kind != NODE_FEED || node->scope->kind != SCOPE_ROW) return false;
  const Node *value = node->inputs.items[0];
  return !value->has_text && value->kind != NODE_CONSTANT;
}

/* Whether the input is part of the node's value, as a condition, a key or another entry's value is not. */
static bool carries_value(const Node *node, size_t i) {
  if (!node->inputs.items[i] || node->kind == NODE_OVERALL || is_correction(node)) return false;
  /* Points may be looked up by a place, as in nth(place(score), 25, 18). */
  bool is_plain = node->kind == NODE_SCALAR ? node_parameter(node, i)->kind != TAKES_CONDITION
                                            : !node->function && node->kind != NODE_FEED;
  return is_plain || node_carries(node, i);
}

static void spread_values(const Plan *plan, bool *reached) {
  for (size_t id = plan->node_count; id-- > 0;)
    for (size_t i = 0; reached[id] && i < plan->nodes[id]->inputs.count; i++)
      if (carries_value(plan->nodes[id], i)) reached[plan->nodes[id]->inputs.items[i]->id] = true;
}

/* Marks the nodes that the first criterion's value is made from. */
static bool *reach(Arena *arena, const Plan *plan) {
  bool *reached = arena_zeroed(arena, plan->node_count, sizeof *reached);
  if (!reached) return NULL;
  reached[plan->outputs[0].node->id] = true;
  spread_values(plan, reached);
  return reached;
}

/* Likewise for every criterion, and every prize's. */
static bool *reach_all(Arena *arena, const Plan *plan) {
  bool *reached = arena_zeroed(arena, plan->node_count, sizeof *reached);
  if (!reached) return NULL;
  for (size_t i = 0; i < plan->criterion_count; i++) reached[plan->outputs[i].node->id] = true;
  for (size_t i = 0; i < plan->prize_count; i++)
    for (size_t k = 0; k < plan->rules->prizes[i].by_count; k++)
      reached[plan->outputs[plan->prizes[i].first_criterion + k].node->id] = true;
  spread_values(plan, reached);
  return reached;
}

/* `first` marks what the first criterion is made from, and `reached` what any is. */
static const bool *find_marked(Arena *arena, const Plan *plan, const bool *first, const bool *reached,
                               bool has_measures) {
  bool *marked = arena_zeroed(arena, plan->node_count, sizeof *marked);
  if (!marked) return NULL;
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    marked[id] |= reached[id] && pools_marks(node);
    marked[id] |= first[id] && !has_measures && node->kind == NODE_READ;
    if (reached[id] && is_correction(node)) marked[node->inputs.items[0]->id] = true;
  }
  spread_values(plan, marked);
  return marked;
}

typedef struct {
  Arena *arena;
  const Plan *plan;
  Measures *measures;
  const bool *reached;
  bool *is_taken; /* For each node: it is the value of a measure's first source. */
} Search;

static void add_measure(Search *search, Measure measure) {
  if (measure.source_count == 0 || search->is_taken[measure.sources[0].value->id]) return;
  search->is_taken[measure.sources[0].value->id] = true;
  /* A group for each judge has no panel in it. */
  for (size_t k = 0; k < measure.items->keys.count; k++)
    if (measure.items->keys.items[k] == search->plan->judge) measure.items = plan_entries(search->plan);
  measure.sources = arena_copy(search->arena, measure.sources, measure.source_count, sizeof(MarkSource));
  Measure *slot = arena_push(search->arena, &search->measures->items, &search->measures->count, sizeof *slot);
  if (slot) *slot = measure;
}

static void find_corrected(Search *search, const Node *node) {
  if (!is_correction(node)) return;
  MarkSource source = {node->inputs.items[0], NULL, NO_INDEX};
  add_measure(search, (Measure){source.value->span, &source, 1, plan_entries(search->plan), node, false});
}

/* Two feeds of one range are alike but for a column. Gives that of the first, or NO_INDEX. */
static uint32_t column_apart(const Node *a, const Node *b) {
  while (a && b && a != b && a->kind == b->kind && a->inputs.count == b->inputs.count) {
    if (a->kind == NODE_COLUMN) return a->column;
    size_t i = 0;
    while (i < a->inputs.count && a->inputs.items[i] == b->inputs.items[i]) i++;
    if (i == a->inputs.count) break;
    a = a->inputs.items[i];
    b = b->inputs.items[i];
  }
  return NO_INDEX;
}

static bool same_span(Span a, Span b) { return a.part == b.part && a.start == b.start && a.end == b.end; }

static bool has_range(Nodes feeds) {
  for (size_t i = 1; i < feeds.count; i++)
    if (same_span(feeds.items[i - 1]->span, feeds.items[i]->span)) return true;
  return false;
}

static uint32_t judge_column(Nodes feeds, size_t i) {
  return column_apart(feeds.items[i], feeds.items[i > 0 ? i - 1 : 1]);
}

static uint32_t judge_of_column(Search *search, uint32_t column) {
  Measures *measures = search->measures;
  for (uint32_t judge = 0; judge < measures->judge_column_count; judge++)
    if (measures->judge_columns[judge] == column) return judge;
  uint32_t *slot =
      arena_push(search->arena, &measures->judge_columns, &measures->judge_column_count, sizeof *slot);
  if (slot) *slot = column;
  return (uint32_t)measures->judge_column_count - 1;
}

static void add_pooled(Search *search, const Node *aggregate, Nodes feeds, bool as_judges) {
  Measure measure = {.sources = arena_array(search->arena, feeds.count, sizeof(MarkSource)),
                     .items = aggregate->scope,
                     .is_summed = aggregate->is_summed};
  for (size_t i = 0; measure.sources && i < feeds.count; i++) {
    const Node *feed = feeds.items[i];
    if (!feeds_marks(feed)) continue;
    bool extends = measure.source_count > 0 && feed->span.part == measure.span.part &&
                   feed->span.end > measure.span.start;
    measure.span = extends ? span_join(measure.span, feed->span) : feed->span;
    measure.sources[measure.source_count++] = (MarkSource){
        feed->inputs.items[0], feed, as_judges ? judge_of_column(search, judge_column(feeds, i)) : NO_INDEX};
  }
  add_measure(search, measure);
}

static bool is_added_up(const Search *search, const Node *aggregate) {
  for (size_t id = aggregate->id; id < search->plan->node_count; id++) {
    const Node *node = search->plan->nodes[id];
    if (search->reached[id] && node_has_parts(node) && node->inputs.items[0] == aggregate) return false;
  }
  return aggregate->kind == NODE_AGGREGATE;
}

static void find_judges_columns(Search *search, const Node *node) {
  if (!pools_marks(node) || !has_range(node->inputs)) return;
  bool adds_up = is_added_up(search, node);
  for (size_t i = 0; i < node->inputs.count; i++) {
    uint32_t column = feeds_marks(node->inputs.items[i]) ? judge_column(node->inputs, i) : NO_INDEX;
    if (column == NO_INDEX || !names_judge(search->plan->sheets[0].columns[column].folded, adds_up)) return;
  }
  add_pooled(search, node, node->inputs, true);
}

/* A judge who fills in several columns gives a mark in each. */
static void find_in_rows(Search *search, const Node *node) {
  if (!pools_marks(node) || node->scope->kind == SCOPE_ROW) return;
  if (!search->plan->judge) add_pooled(search, node, node->inputs, false);
  for (size_t i = 0; search->plan->judge && i < node->inputs.count; i++)
    add_pooled(search, node, (Nodes){node->inputs.items + i, 1}, false);
}

static void search_nodes(Search *search, void (*find)(Search *, const Node *)) {
  if (search->measures->count > 0) return;
  for (size_t id = 0; id < search->plan->node_count; id++)
    if (search->reached[id]) find(search, search->plan->nodes[id]);
}

bool measures_find(Arena *arena, const Plan *plan, Measures *measures) {
  *measures = (Measures){0};
  Search search = {arena, plan, measures, reach(arena, plan),
                   arena_zeroed(arena, plan->node_count, sizeof(bool))};
  const bool *all = reach_all(arena, plan);
  if (!search.reached || !search.is_taken || !all) return false;
  search_nodes(&search, plan->judge ? find_corrected : find_judges_columns);
  search_nodes(&search, find_in_rows);
  measures->is_marked = find_marked(arena, plan, search.reached, all, measures->count > 0);
  Measures others = {0};
  search.measures = &others;
  for (size_t id = 0; plan->judge && id < plan->node_count; id++) {
    if (all[id]) find_corrected(&search, plan->nodes[id]);
    if (all[id]) find_in_rows(&search, plan->nodes[id]);
  }
  measures->others = others.items;
  measures->other_count = others.count;
  return !arena->failed;
}
