/* Turning calls into nodes. */
#include "rules/plan/planner.h"

typedef const Node *Lowering(Planner *planner, const Expr *call, LowerContext context, Reading reading);

static const Expr *argument(const Expr *call, size_t index) { return call->arguments[index].value; }

/* ---- Functions of one row's or one entry's values ---- */

static const Node *lower_if(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  Nodes inputs = {0};
  for (size_t i = 0; i < call->argument_count; i++) {
    bool is_condition = i % 2 == 0 && i + 1 < call->argument_count;
    if (!graph_push(planner, &inputs,
                    lower(planner, argument(call, i), context, is_condition ? READ_NUMBER : reading)))
      return NULL;
  }
  return graph_apply(planner, NODE_IF, 0, call->span, inputs.items, inputs.count);
}

static const Node *lower_default(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  LowerContext quiet = context;
  quiet.is_quiet = true;
  const Node *value = lower(planner, argument(call, 0), quiet, reading);
  const Node *otherwise = value ? lower(planner, argument(call, 1), context, reading) : NULL;
  return graph_apply(planner, NODE_DEFAULT, 0, call->span, (const Node *[]){value, otherwise}, 2);
}

static const Node *second_or(Planner *planner, const Expr *call, LowerContext context, int64_t otherwise) {
  return call->argument_count > 1 ? lower(planner, argument(call, 1), context, READ_NUMBER)
                                  : graph_number(planner, context.scope, number_whole(otherwise), call->span);
}

static const Node *lower_round(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  (void)reading;
  const Node *value = lower(planner, argument(call, 0), context, READ_NUMBER);
  const Node *places = value ? second_or(planner, call, context, 0) : NULL;
  return graph_apply(planner, NODE_ROUND, call->function->variant, call->span,
                     (const Node *[]){value, places}, 2);
}

static const Node *lower_abs(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  (void)reading;
  return graph_apply(planner, NODE_ABS, 0, call->span,
                     (const Node *[]){lower(planner, argument(call, 0), context, READ_NUMBER)}, 1);
}

static Reading numeric_reading(const Expr *call) {
  return call->shape.type == TYPE_DATE ? READ_DATE : READ_NUMBER;
}

static const Node *lower_extreme(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  (void)reading;
  Nodes inputs = {0};
  for (size_t i = 0; i < call->argument_count; i++)
    if (!lower_each(planner, argument(call, i), context, numeric_reading(call), &inputs)) return NULL;
  return graph_apply(planner, NODE_EXTREME, call->function->variant, call->span, inputs.items, inputs.count);
}

static const Node *lower_nth(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  Nodes inputs = {0};
  if (!graph_push(planner, &inputs, lower(planner, argument(call, 0), context, READ_NUMBER))) return NULL;
  for (size_t i = 1; i < call->argument_count; i++)
    if (!lower_each(planner, argument(call, i), context, reading, &inputs)) return NULL;
  bool of_list = argument(call, 1)->shape.is_list;
  if (of_list && !scope_is_within(context.scope, inputs.items[1]->scope) &&
      !graph_fail_on_scope(planner, call->span))
    return NULL;
  return graph_apply(planner, of_list ? NODE_LIST_NTH : NODE_NTH, 0, call->span, inputs.items, inputs.count);
}

static const Node *lower_number(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  (void)reading;
  return lower(planner, argument(call, 0), context, READ_LENIENT);
}

/* Where a call passes over blanks to choose a cell, text must not be taken for blank until it has chosen:
 * number(last(finish)) is blank after a DNF, and not the finish before. */
static const Node *lower_then_drop_text(Planner *planner, const Expr *call, LowerContext context) {
  context.wants_numbers = true;
  const Node *inputs[] = {lower_call(planner, call, context, READ_ANY),
                          graph_number(planner, context.scope, number_whole(0), call->span)};
  if (!inputs[0] || !inputs[1]) return NULL;
  Node model = {.kind = NODE_ARITHMETIC, .scope = context.scope, .operators = "+", .span = call->span};
  return graph_intern(planner, model, inputs, COUNT_OF(inputs));
}

static bool passes_over_blanks(const Expr *call) {
  return !call->shape.is_list && !expr_calls(call, FAMILY_IF) &&
         (expr_calls(call, FAMILY_DEFAULT) || call->shape.type == TYPE_CELL);
}

static const Node *lower_date(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  if (argument(call, 0)->shape.type == TYPE_NUMBER) {
    span_fail(planner->diagnostics, argument(call, 0)->span,
              "date reads a cell or text, and this is a number; write it inside the aggregate, as in "
              "min(date(day))");
    return NULL;
  }
  reading = call->argument_count == 1                                    ? READ_DATE
            : text_is_word(expr_meaning(argument(call, 1))->text, "dmy") ? READ_DATE_DAY_FIRST
                                                                         : READ_DATE_MONTH_FIRST;
  return lower(planner, argument(call, 0), context, reading);
}

static const Node *lower_lot(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  (void)reading;
  Cell seed = cell_new(&planner->plan->arena, expr_meaning(argument(call, 0))->text, CELL_PLAIN);
  Node model = {.kind = NODE_LOT, .scope = plan_entries(planner->plan), .text = seed, .span = call->span};
  return graph_move(planner, graph_intern(planner, model, NULL, 0), context.scope, call->span);
}

/* ---- Aggregates and lists ---- */

/* Where an aggregate's values go. */
typedef struct {
  const Scope *target;
  bool all_ranges; /* So far, each argument has been a range of columns. */
} Pool;

static const Node *lower_pooled(Planner *planner, const Expr *call, LowerContext context, Reading reading,
                                Pool *pool);

static bool is_fold(const Expr *call, Fold fold) {
  return expr_calls(call, FAMILY_FOLD) && call->function->variant == (int)fold;
}

static const Node *lower_feed(Planner *planner, const Expr *call, const Argument *from, LowerContext context,
                              Reading reading) {
  const Node *where = from->where ? lower(planner, from->where, context, READ_NUMBER) : NULL;
  if (from->where && !where) return NULL;
  const Node *value = lower(planner, from->value, context, reading);
  const Node *key = value && from->by ? lower(planner, from->by, context, READ_ORDERED) : NULL;
  if (value && is_fold(call, FOLD_COUNT) && from->value->shape.type == TYPE_CONDITION) {
    where = where ? graph_apply(planner, NODE_AND, 0, from->value->span, (const Node *[]){where, value}, 2)
                  : value;
    value = where ? graph_number(planner, context.scope, number_whole(1), from->value->span) : NULL;
  }
  if (!value || (from->by && !key)) return NULL;
  return graph_intern(planner, (Node){.kind = NODE_FEED, .scope = context.scope, .span = from->value->span},
                      (const Node *[]){value, where, key}, 3);
}

static bool lower_list(Planner *planner, const Expr *value, LowerContext context, Reading reading, Pool *pool,
                       Nodes *lists) {
  if (expr_calls(value, FAMILY_CUT))
    return graph_push(planner, lists, lower_pooled(planner, value, context, reading, pool));
  const Node *list = lower(planner, value, context, reading);
  if (list && pool->target->kind != SCOPE_POOL && !scope_is_within(list->scope, pool->target) &&
      scope_is_within(pool->target, list->scope))
    return span_fail(planner->diagnostics, value->span,
                     "this list is not one for each group of this `per`; give its `let` the same `per`");
  pool->all_ranges &= list && list->scope == pool->target;
  return graph_push(planner, lists, list);
}

/* Gives the feeds of the arguments, or else lists: where there are both, the feeds become one more list. */
static bool lower_arguments(Planner *planner, const Expr *call, size_t count, LowerContext context,
                            Reading reading, Pool *pool, Nodes *inputs) {
  const Scope *base = pool->target->kind == SCOPE_POOL ? pool->target->base : NULL;
  Nodes feeds = {0};
  Nodes lists = {0};
  if (count == 0) {
    pool->all_ranges = false;
    const Scope *over = base ? base : plan_rows(planner->plan);
    return graph_push(planner, inputs,
                      graph_feed(planner, graph_number(planner, over, number_whole(1), call->span)));
  }
  for (const Argument *from = call->arguments; from < call->arguments + count; from++) {
    if (from->value->shape.is_list) {
      if (!lower_list(planner, from->value, context, reading, pool, &lists)) return false;
      continue;
    }
    RangeUse range = {0};
    context.range = &range;
    context.scope = base ? base : lower_over(planner, from->over);
    do {
      if (!context.scope || !graph_push(planner, &feeds, lower_feed(planner, call, from, context, reading)))
        return false;
    } while (++range.index < range.width);
    pool->all_ranges &= range.width > 0;
  }
  *inputs = lists.count > 0 ? lists : feeds;
  return lists.count == 0 || feeds.count == 0 ||
         graph_push(planner, inputs,
                    graph_intern(planner,
                                 (Node){.kind = NODE_POOL, .scope = pool->target, .span = call->span},
                                 feeds.items, feeds.count));
}

static void mark_summed(Plan *plan, const Node *node) {
  plan->nodes[node->id]->is_summed = true;
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    if (input && node_is_list(input) && !input->is_summed) mark_summed(plan, input);
  }
}

static Reading argument_reading(const Expr *call, Reading reading) {
  if (is_fold(call, FOLD_COUNT)) return READ_ANY;
  if (is_fold(call, FOLD_FIRST) || is_fold(call, FOLD_LAST)) return reading;
  if (expr_calls(call, FAMILY_CUT) && call->function->variant == CUT_DISTINCT) return reading;
  return numeric_reading(call);
}

static const Node *lower_pooled(Planner *planner, const Expr *call, LowerContext context, Reading reading,
                                Pool *pool) {
  const Function *function = call->function;
  const Scope *target = pool->target;
  bool has_size = function->family == FAMILY_CUT && function->variant != CUT_DISTINCT;
  Nodes inputs = {0};
  if (!lower_arguments(planner, call, call->argument_count - has_size, context,
                       argument_reading(call, reading), pool, &inputs))
    return NULL;
  if (function->family == FAMILY_FOLD) {
    const Node *fold = graph_fold(planner, target, (Fold)function->variant, call->span, inputs);
    if (fold && function->variant == FOLD_SUM) mark_summed(planner->plan, fold);
    return fold;
  }
  if (function->family == FAMILY_MEAN) {
    const Node *sum = graph_fold(planner, target, FOLD_SUM, call->span, inputs);
    return graph_apply(planner, NODE_MEAN, 0, call->span,
                       (const Node *[]){sum, graph_fold(planner, target, FOLD_COUNT, call->span, inputs)}, 2);
  }
  bool is_ready = inputs.count == 1 && node_is_list(inputs.items[0]) && inputs.items[0]->scope == target;
  const Node *list =
      is_ready ? inputs.items[0]
               : graph_intern(planner, (Node){.kind = NODE_POOL, .scope = target, .span = call->span},
                              inputs.items, inputs.count);
  if (!list || function->family == FAMILY_COUNTBACK) return list;
  if (function->family == FAMILY_MEDIAN) return graph_apply(planner, NODE_MEDIAN, 0, call->span, &list, 1);
  context.scope = target;
  const Node *size =
      has_size ? lower(planner, argument(call, call->argument_count - 1), context, READ_NUMBER) : NULL;
  if (has_size && !size) return NULL;
  return graph_intern(
      planner, (Node){.kind = NODE_CUT, .variant = function->variant, .scope = target, .span = call->span},
      (const Node *[]){list, size}, 2);
}

static const Node *lower_aggregate(Planner *planner, const Expr *call, LowerContext context,
                                   Reading reading) {
  Pool pool = {context.owner, true};
  const Node *node = lower_pooled(planner, call, context, reading, &pool);
  if (context.owner->kind != SCOPE_ROW) {
    planner->aggregates++;
    planner->range_aggregates += pool.all_ranges && context.owner->kind == SCOPE_ENTRY;
  }
  return node && node_is_list(node) ? node : graph_move(planner, node, context.scope, call->span);
}

/* ---- Across entries ---- */

static bool pools_a_named_list(const Expr *call) {
  for (size_t i = 0; i < call->argument_count; i++) {
    const Expr *value = argument(call, i);
    if (value->shape.is_list && (value->kind != EXPR_CALL || pools_a_named_list(value))) return true;
  }
  return false;
}

/* Whether entries are pooled by a column of their rows, such as the race, so that one may be in several. */
static bool spreads_over_pools(const Expr *call, Over over, Nodes theirs) {
  bool has_column = false;
  for (size_t i = 0; i < theirs.count; i++) {
    if (call->per.theirs.items[i]->shape.needs_other_rows) return false;
    has_column |= theirs.items[i]->uses & USES_ONE_VALUE;
  }
  return has_column && over.kind == OVER_ENTRIES && !pools_a_named_list(argument(call, 0));
}

/* What a lookup says of an entry is the entry's value, though each of its rows can see it. */
static bool pools_entries_lookups(const Planner *planner, const Expr *aggregate) {
  bool has_size = expr_calls(aggregate, FAMILY_CUT) && aggregate->function->variant != CUT_DISTINCT;
  for (size_t i = 0; i + has_size < aggregate->argument_count; i++) {
    const Expr *value = argument(aggregate, i);
    const Argument *from = &aggregate->arguments[i];
    if ((from->where && !lower_is_the_entrys(planner, from->where)) ||
        (from->by && !lower_is_the_entrys(planner, from->by)))
      return false;
    if (!(expr_calls(value, FAMILY_CUT) ? pools_entries_lookups(planner, value)
                                        : lower_is_looked_up_by_entry(planner, value)))
      return false;
  }
  return aggregate->argument_count > 0;
}

static const Node *lower_overall(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  LowerContext inside = context;
  Over over = call->over;
  if (over.kind == OVER_ROWS && pools_entries_lookups(planner, argument(call, 0))) over.kind = OVER_ENTRIES;
  inside.scope = lower_over(planner, over);
  Nodes theirs = {0};
  Nodes inputs = {0};
  if (!inside.scope || !lower_keys(planner, call->per.theirs, inside, &theirs)) return NULL;
  if (context.scope->kind != SCOPE_ENTRY && spreads_over_pools(call, over, theirs)) {
    inside.scope = lower_over(planner, (Over){OVER_GROUPS, &(Definition){.per = call->per.theirs}});
    theirs = (Nodes){0};
    if (!inside.scope || !lower_keys(planner, call->per.theirs, inside, &theirs)) return NULL;
  }
  Pool pool = {graph_scope(planner, (Scope){SCOPE_POOL, .base = inside.scope, .keys = theirs,
                                            .spans_contests = call->in_all_contests}),
               false};
  if (!pool.target ||
      !graph_push(planner, &inputs, lower_pooled(planner, argument(call, 0), inside, reading, &pool)) ||
      !lower_keys(planner, call->per.ours, context, &inputs))
    return NULL;
  return graph_intern(planner, (Node){.kind = NODE_OVERALL, .scope = context.scope, .span = call->span},
                      inputs.items, inputs.count);
}

/* The same place, among the entries that have one in the standings. */
static const Node *among_the_placed(Planner *planner, const Node *place) {
  const Node *feed = place->inputs.items[0];
  const Node *competes = plan_has_place(planner);
  if (feed->inputs.items[1])
    competes =
        graph_apply(planner, NODE_AND, 0, feed->span, (const Node *[]){competes, feed->inputs.items[1]}, 2);
  const Node **inputs =
      arena_copy(&planner->plan->arena, place->inputs.items, place->inputs.count, sizeof(Node *));
  if (!competes || !inputs) return NULL;
  inputs[0] = graph_intern(planner, (Node){.kind = NODE_FEED, .scope = feed->scope, .span = feed->span},
                           (const Node *[]){feed->inputs.items[0], competes, NULL}, 3);
  return graph_apply(planner, NODE_PLACE, place->variant, place->span, inputs, place->inputs.count);
}

/* A place that is needed for each entry or group is one among entries or groups, even where `x` is a column:
 * were rows to compete, an entry's other rows would push its rivals down. */
static const Node *lower_place(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  (void)reading;
  const Argument *from = &call->arguments[0];
  const Scope *needed = context.scope;
  if (from->over.kind != OVER_ROWS || from->value->shape.per_count > 0)
    context.scope = lower_over(planner, from->over);
  Nodes inputs = {0};
  if (!context.scope ||
      !graph_push(planner, &inputs, lower_feed(planner, call, from, context, READ_NUMBER)) ||
      !lower_keys(planner, call->per.ours, context, &inputs))
    return NULL;
  int variant = (call->direction == DIRECTION_LOWEST ? PLACE_LOWEST : 0) |
                (call->argument_count > 1 ? PLACE_AVERAGE : 0);
  Node model = {.kind = NODE_PLACE, .variant = variant, .scope = context.scope, .span = call->span};
  const Node *place = graph_intern(planner, model, inputs.items, inputs.count);
  bool is_only_shown = place && planner->first_shown_node > 0 && place->id >= planner->first_shown_node;
  if (is_only_shown && place->scope->kind == SCOPE_ENTRY) place = among_the_placed(planner, place);
  return graph_move(planner, place, needed, call->span);
}

static const Node *lower_elapsed(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  const Scope *needed = context.scope;
  context.scope = plan_rows(planner->plan);
  const Node *time =
      lower(planner, argument(call, 0), context, reading == READ_LENIENT ? reading : READ_NUMBER);
  if (time && time->kind == NODE_ELAPSED) return graph_move(planner, time, needed, call->span);
  if (time && (time->kind != NODE_READ || time->column == NO_INDEX || time->variant >= READ_DATE)) {
    span_fail(planner->diagnostics, argument(call, 0)->span,
              "elapsed needs a column, to see which of its cells begin with +; it is used as in %s",
              call->function->example);
    return NULL;
  }
  Nodes inputs = {0};
  if (!time || !graph_push(planner, &inputs, time) || !lower_keys(planner, call->per.ours, context, &inputs))
    return NULL;
  planner->plan->sheets[time->sheet].columns[time->column].has_gaps = true;
  return graph_move(planner, graph_apply(planner, NODE_ELAPSED, 0, call->span, inputs.items, inputs.count),
                    needed, call->span);
}

static const Node *lower_judged(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  (void)reading;
  const Scope *needed = context.scope;
  bool calibrates = expr_calls(call, FAMILY_CALIBRATE);
  context.scope = plan_rows(planner->plan);
  const Node *mark = lower(planner, argument(call, 0), context, READ_NUMBER);
  const Node *inputs[] = {mark, planner->plan->judge,
                          mark && calibrates ? second_or(planner, call, context, 1) : NULL};
  return graph_move(planner,
                    graph_apply(planner, calibrates ? NODE_CALIBRATE : NODE_ZSCORE, 0, call->span, inputs,
                                calibrates ? 3 : 2),
                    needed, call->span);
}

static Lowering *const LOWERINGS[] = {
    [FAMILY_IF] = lower_if,           [FAMILY_DEFAULT] = lower_default,     [FAMILY_ROUND] = lower_round,
    [FAMILY_ABS] = lower_abs,         [FAMILY_EXTREME] = lower_extreme,     [FAMILY_NTH] = lower_nth,
    [FAMILY_NUMBER] = lower_number,   [FAMILY_DATE] = lower_date,           [FAMILY_LOT] = lower_lot,
    [FAMILY_FOLD] = lower_aggregate,  [FAMILY_MEAN] = lower_aggregate,      [FAMILY_MEDIAN] = lower_aggregate,
    [FAMILY_CUT] = lower_aggregate,   [FAMILY_COUNTBACK] = lower_aggregate, [FAMILY_OVERALL] = lower_overall,
    [FAMILY_PLACE] = lower_place,     [FAMILY_CALIBRATE] = lower_judged,    [FAMILY_ZSCORE] = lower_judged,
    [FAMILY_ELAPSED] = lower_elapsed,
};

const Node *lower_call(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  if (reading == READ_LENIENT && passes_over_blanks(call))
    return lower_then_drop_text(planner, call, context);
  return LOWERINGS[call->function->family](planner, call, context, reading);
}
