/* Turning the calls that count ballots, and those that rate matches, into nodes. */
#include "functions/across/ballots.h"
#include "functions/aggregate.h"
#include "rules/plan/planner.h"

static const Node *list_of(Planner *planner, const Node *value, const Node *where, const Node *key,
                           Span span) {
  const Node *feed = value ? graph_intern(planner, (Node){NODE_FEED, .scope = value->scope, .span = span},
                                          (const Node *[]){value, where, key}, 3)
                           : NULL;
  return feed ? graph_intern(planner,
                             (Node){NODE_LIST, GATHER_AS_THEY_COME, .scope = plan_entries(planner->plan),
                                    .span = span},
                             &feed, 1)
              : NULL;
}

/* A list with a value for each of the marks, or a blank where there is nothing to list. */
static const Node *list_beside(Planner *planner, const Node *value, const Function *filled,
                               const Node *is_mark, Span span) {
  if (!value) return graph_number(planner, plan_entries(planner->plan), number_blank(), span);
  return list_of(planner, graph_call(planner, filled, value->span, &value, 1), is_mark, NULL, span);
}

static const Node *lower_takes_part(Planner *planner, Span span) {
  if (planner->is_planning_exclusions) {
    span_fail(
        planner->diagnostics, span,
        "excluded entries take no part in the count, so `exclude` cannot go by it; use `top`, or a `prize`");
    return NULL;
  }
  if (!plan_exclusions(planner)) return NULL;
  return planner->exclusion ? graph_apply(planner, NODE_IS_BLANK, 0, span, &planner->exclusion, 1)
                            : graph_number(planner, plan_entries(planner->plan), number_whole(1), span);
}

static bool lower_operands(Planner *planner, const Expr *call, Nodes *operands) {
  const Argument *first = call->arguments;
  LowerContext rows = row_context(planner);
  Span span = first->value->span;
  const Node *judge = planner->plan->judge;
  const Node *mark = lower(planner, first->value, rows, READ_NUMBER);
  const Node *where = mark && first->where ? lower(planner, first->where, rows, READ_NUMBER) : NULL;
  const Node *weight =
      mark && call->argument_count > 1 ? lower(planner, call->arguments[1].value, rows, READ_NUMBER) : NULL;
  const Node *row =
      judge ? NULL : graph_intern(planner, (Node){NODE_ROW, .scope = rows.scope, .span = span}, NULL, 0);
  const Node *is_mark = plan_has_value(planner, mark);
  if (where) is_mark = graph_apply(planner, NODE_AND, 0, span, (const Node *[]){where, is_mark}, 2);
  return is_mark && (where || !first->where) && (weight || call->argument_count == 1) && (judge || row) &&
         graph_push(planner, operands, list_of(planner, mark, where, row, span)) &&
         graph_push(planner, operands, list_beside(planner, weight, &BALLOT_WEIGHT, is_mark, span)) &&
         graph_push(planner, operands, list_beside(planner, judge, &BALLOT_JUDGE, is_mark, span)) &&
         graph_push(planner, operands, lower_takes_part(planner, call->span));
}

/* Those of the standings, as far as the first that is `among tied`. */
static bool lower_tie_breaks(Planner *planner, const Expr *call, Nodes *inputs) {
  const Rules *rules = planner->rules;
  const Expr *first = rules->criteria[0].expr;
  while (first->kind == EXPR_NAME && first->definition) first = first->definition->value;
  if (first != call || rules->criteria[0].direction != DIRECTION_HIGHEST || planner->is_planning_tie_breaks)
    return span_fail(planner->diagnostics, call->span,
                     "%s can only be the whole of the first criterion; write it as in `rank by %s`",
                     call->function->name, call->function->example);
  LowerContext context = entry_context(planner);
  context.is_quiet = planner->is_planning_tie_breaks = true;
  for (size_t i = 1; i < rules->criterion_count && !rules->criteria[i].block; i++)
    if (!lower_later_criterion(planner, rules->criteria[i].expr, rules->criteria[i].direction, context,
                               inputs))
      return false;
  planner->is_planning_tie_breaks = false;
  return true;
}

const Node *lower_ballots(Planner *planner, const Expr *call, LowerContext context) {
  Node model = node_of_call(call->function, plan_entries(planner->plan), call->span);
  Nodes inputs = {0};
  if (!lower_operands(planner, call, &inputs) ||
      (expr_calls(call, FUNCTION_ORDERS) && !lower_tie_breaks(planner, call, &inputs)))
    return NULL;
  model.prefers_lowest = call->direction == DIRECTION_LOWEST;
  model.criterion_count = inputs.count - (BALLOT_TAKES_PART + 1);
  return graph_move(planner, graph_intern(planner, model, inputs.items, inputs.count), context.scope,
                    call->span);
}

/* An entry that has played no match has the rating that all start with. */
const Node *lower_rating(Planner *planner, const Expr *call, LowerContext context) {
  const Scope *entries = plan_entries(planner->plan);
  LowerContext rows = row_context(planner);
  Nodes inputs = {0};
  for (size_t i = 0; i < call->argument_count; i++)
    if (!graph_push(planner, &inputs, lower(planner, call->arguments[i].value, rows, READ_NUMBER)))
      return NULL;
  if (call->arguments[0].by &&
      !graph_push(planner, &inputs, lower(planner, call->arguments[0].by, rows, READ_ORDERED)))
    return NULL;
  const Node *rating = graph_call(planner, call->function, call->span, inputs.items, inputs.count);
  const Node *choices[] = {graph_move(planner, rating, entries, call->span),
                           graph_number(planner, entries, number_whole(call->function->variant), call->span)};
  return graph_move(planner,
                    graph_call(planner, function_named("default"), call->span, choices, COUNT_OF(choices)),
                    context.scope, call->span);
}
