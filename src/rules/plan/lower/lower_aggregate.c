/* Turning aggregates, lists and `overall` into nodes. */
#include "functions/aggregate.h"
#include "rules/plan/planner.h"

static const Expr *argument(const Expr *call, size_t index) { return call->arguments[index].value; }

/* Where an aggregate's values go. */
typedef struct {
  const Scope *target;
  bool all_ranges; /* So far, each argument has been a range of columns. */
} Pool;

static const Node *lower_pooled(Planner *planner, const Expr *call, LowerContext context, Reading reading,
                                Pool *pool);

const Node *lower_feed(Planner *planner, const Expr *call, const Argument *from, LowerContext context,
                       Reading reading) {
  const Node *where = from->where ? lower(planner, from->where, context, READ_NUMBER) : NULL;
  if (from->where && !where) return NULL;
  const Node *value = lower(planner, from->value, context, reading);
  const Node *key = value && from->by ? lower(planner, from->by, context, READ_ORDERED) : NULL;
  if (value && expr_calls(call, FUNCTION_COUNTS) && from->value->shape.type == TYPE_CONDITION) {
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
  if (expr_calls(value, FUNCTION_GIVES_LIST))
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
                                 (Node){.kind = NODE_LIST, .scope = pool->target, .span = call->span},
                                 feeds.items, feeds.count));
}

static void mark_summed(Plan *plan, const Node *node) {
  plan->nodes[node->id]->is_summed = true;
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    if (input && node_is_list(input) && !input->is_summed) mark_summed(plan, input);
  }
}

static const Node *lower_parts(Planner *planner, const Expr *call, const Scope *target, Nodes inputs) {
  const Function *function = call->function;
  Nodes parts = {0};
  for (size_t i = 0; i < COUNT_OF(function->parts) && function->parts[i]; i++)
    if (!graph_push(planner, &parts,
                    graph_aggregate(planner, function_named(function->parts[i]), target, call->span, inputs)))
      return NULL;
  return graph_call(planner, function, call->span, parts.items, parts.count);
}

static const Node *lower_pooled(Planner *planner, const Expr *call, LowerContext context, Reading reading,
                                Pool *pool) {
  const Function *function = call->function;
  const Scope *target = pool->target;
  bool has_size = function_takes_size(function);
  Nodes inputs = {0};
  if (!lower_arguments(planner, call, call->argument_count - has_size, context,
                       lower_reading(call, function->parameters, reading), pool, &inputs))
    return NULL;
  if (function->parts[0]) return lower_parts(planner, call, target, inputs);
  if (function->operations) {
    const Node *node = graph_aggregate(planner, function, target, call->span, inputs);
    if (node && node_calls(node, FUNCTION_MOUNTS_UP)) mark_summed(planner->plan, node);
    return node;
  }
  bool is_ready = inputs.count == 1 && node_is_list(inputs.items[0]) && inputs.items[0]->scope == target;
  Node gathered = {NODE_LIST,
                   function_has(function, FUNCTION_DROPS_REPEATS) ? GATHER_WITHOUT_REPEATS : GATHER_ALL,
                   .scope = target, .span = call->span};
  const Node *operands[] = {
      is_ready ? inputs.items[0] : graph_intern(planner, gathered, inputs.items, inputs.count), NULL};
  if (!operands[0] || expr_is_countback(call)) return operands[0];
  context.scope = target;
  if (has_size) operands[1] = lower(planner, argument(call, call->argument_count - 1), context, READ_NUMBER);
  if (function_has(function, FUNCTION_MOUNTS_UP)) mark_summed(planner->plan, operands[0]);
  return graph_call(planner, function, call->span, operands, 1 + has_size);
}

const Node *lower_aggregate(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  Pool pool = {context.owner, true};
  const Node *node = lower_pooled(planner, call, context, reading, &pool);
  if (context.owner->kind != SCOPE_ROW) {
    planner->aggregates++;
    planner->range_aggregates += pool.all_ranges && context.owner->kind == SCOPE_ENTRY;
  }
  return node && node_is_list(node) ? node : graph_move(planner, node, context.scope, call->span);
}

/* ---- overall ---- */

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
  bool has_size = function_takes_size(aggregate->function);
  for (size_t i = 0; i + has_size < aggregate->argument_count; i++) {
    const Expr *value = argument(aggregate, i);
    const Argument *from = &aggregate->arguments[i];
    if ((from->where && !lower_is_the_entrys(planner, from->where)) ||
        (from->by && !lower_is_the_entrys(planner, from->by)))
      return false;
    if (!(expr_calls(value, FUNCTION_GIVES_LIST) ? pools_entries_lookups(planner, value)
                                                 : lower_is_looked_up_by_entry(planner, value)))
      return false;
  }
  return aggregate->argument_count > 0;
}

const Node *lower_overall(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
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
  return graph_intern(
      planner,
      (Node){.kind = NODE_OVERALL, .scope = context.scope, .key_count = inputs.count - 1, .span = call->span},
      inputs.items, inputs.count);
}
