/* Turning calls into nodes, by what their functions' rows say. */
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "rules/plan/planner.h"

#include <assert.h>

static const Expr *argument(const Expr *call, size_t index) { return call->arguments[index].value; }

static Node node_of(const Expr *call, const Function *function, const Scope *scope) {
  Node model = node_of_call(function, scope, call->span);
  model.variant = call->word;
  for (size_t i = 0; i < call->argument_count; i++)
    if (expr_parameter(call, i)->kind == TAKES_MOMENT && argument(call, i)->shape.type == TYPE_NUMBER)
      model.variant |= 1 << i;
  model.prefers_lowest = call->direction == DIRECTION_LOWEST;
  return model;
}

/* ---- Operands ---- */

Reading lower_reading(const Expr *call, const Parameter *parameter, Reading reading) {
  switch (parameter->kind) {
  case TAKES_VALUE: return reading;
  case TAKES_QUANTITY: return call->shape.type == TYPE_DATE ? READ_DATE : READ_NUMBER;
  case TAKES_COLUMN: return reading == READ_LENIENT ? reading : READ_NUMBER;
  case TAKES_ANYTHING: return READ_ANY;
  case TAKES_MOMENT: return READ_MOMENT;
  case TAKES_TEXT:
  case TAKES_LITERAL:
  case TAKES_WORD: return READ_TEXT;
  case TAKES_NUMBER:
  case TAKES_CONDITION:
  case TAKES_COUNT:
  case TAKES_SETTING: break;
  }
  return READ_NUMBER;
}

static bool lower_argument(Planner *planner, const Expr *call, size_t i, LowerContext context,
                           Reading reading, Nodes *operands) {
  const Parameter *parameter = expr_parameter(call, i);
  const Expr *value = argument(call, i);
  reading = lower_reading(call, parameter, reading);
  context.is_quiet = i == 0 && expr_calls(call, FUNCTION_FILLS_BLANKS);
  if (parameter->kind == TAKES_WORD) return true;
  /* Text in quotes keeps the spaces at its ends here. */
  if (parameter->kind == TAKES_LITERAL ||
      (parameter->kind == TAKES_TEXT && expr_meaning(value)->kind == EXPR_TEXT))
    return graph_push(planner, operands,
                      graph_text(planner, context.scope, expr_meaning(value)->text, value->span));
  if (expr_spreads(call, i)) return lower_each(planner, value, context, reading, operands);
  if (parameter->kind == TAKES_MOMENT && value->shape.type == TYPE_NUMBER) reading = READ_NUMBER;
  return graph_push(planner, operands, lower(planner, value, context, reading));
}

/* Adds the arguments from `first` on, and then the numbers that stand for those that were left out. */
static bool lower_operands(Planner *planner, const Expr *call, size_t first, LowerContext context,
                           Reading reading, Nodes *operands) {
  const Function *function = call->function;
  for (size_t i = first; i < call->argument_count; i++)
    if (!lower_argument(planner, call, i, context, reading, operands)) return false;
  for (size_t i = call->argument_count; function->most <= MOST_PARAMETERS && i < function->most; i++)
    if (function->parameters[i].kind != TAKES_WORD &&
        !graph_push(planner, operands,
                    graph_number(planner, context.scope, number_whole(function->parameters[i].otherwise),
                                 call->span)))
      return false;
  return true;
}

/* ---- Functions of one unit's values ---- */

static const Node *lower_scalar(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  const Plan *plan = planner->plan;
  const Function *function = call->function;
  const Scope *needed = context.scope;
  bool is_of_entry = function_has(function, FUNCTION_OF_ENTRY);
  if (is_of_entry) context.scope = plan_entries(plan);
  Nodes operands = {0};
  if (!lower_operands(planner, call, 0, context, reading, &operands)) return NULL;
  for (size_t k = plan->contest_key_count; is_of_entry && k < plan->key_count; k++)
    if (!graph_push(planner, &operands, lower_key_cells(planner, (uint32_t)k, call->span))) return NULL;
  const Node *last = operands.count > 0 ? operands.items[operands.count - 1] : NULL;
  if (last && node_is_list(last)) {
    function = function->of_list;
    if (!scope_is_within(needed, last->scope) && !graph_fail_on_scope(planner, call->span)) return NULL;
  }
  return graph_move(
      planner, graph_intern(planner, node_of(call, function, context.scope), operands.items, operands.count),
      needed, call->span);
}

static const Node *lower_origin(Planner *planner, const Expr *call, LowerContext context) {
  Node model = {NODE_ROW, call->function->variant, .scope = plan_rows(planner->plan), .span = call->span};
  return graph_move(planner, graph_intern(planner, model, NULL, 0), context.scope, call->span);
}

static const Node *lower_text_call(Planner *planner, const Expr *call, LowerContext context,
                                   Reading reading) {
  const Node *text = call->function->planning == PLANNED_AS_ORIGIN
                         ? lower_origin(planner, call, context)
                         : lower_scalar(planner, call, context, READ_TEXT);
  bool stays_text = call->function->result == GIVES_TEXT && (reading == READ_SHOWN || reading == READ_ANY) &&
                    !context.wants_numbers;
  if (!text || reading == READ_TEXT || stays_text) return text;
  Node model = {NODE_READ, (int)reading, .scope = context.scope, .column = NO_INDEX, .span = call->span};
  return graph_intern(planner, model, &text, 1);
}

static const Node *lower_as_read(Planner *planner, const Expr *call, LowerContext context) {
  static const Reading DATES[] = {READ_DATE, READ_DATE_DAY_FIRST, READ_DATE_MONTH_FIRST};
  if (call->function->result != GIVES_DATE) return lower(planner, argument(call, 0), context, READ_LENIENT);
  if (argument(call, 0)->shape.type != TYPE_NUMBER)
    return lower(planner, argument(call, 0), context, DATES[call->word]);
  span_fail(planner->diagnostics, argument(call, 0)->span,
            "date reads a cell or text, and this is a number; write it inside the aggregate, as in "
            "min(date(day))");
  return NULL;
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
  return !call->shape.is_list && !expr_calls(call, FUNCTION_TESTS_IN_PAIRS) &&
         (expr_calls(call, FUNCTION_FILLS_BLANKS) || call->shape.type == TYPE_CELL);
}

/* ---- What the prizes came to ---- */

static bool check_prize_name(Planner *planner, const Expr *name) {
  const Rules *rules = planner->rules;
  Nearest nearest = {.wanted = name->text};
  for (size_t i = 0; i < rules->prize_count; i++) {
    nearest_offer(&nearest, rules->prizes[i].name);
    if (case_fold_same(&planner->key, rules->prizes[i].name, name->text))
      return i < planner->prizes_given ||
             span_fail(planner->diagnostics, name->span,
                       "prizes are given in the order written, and this one has not been yet; move it above");
  }
  return nearest_is_close(&nearest)
             ? span_fail(planner->diagnostics, name->span, "no prize has this name; did you mean %s?",
                         quoted(nearest.best).text)
             : span_fail(planner->diagnostics, name->span,
                         "no prize has this name; write the one that follows `prize`");
}

static const Node *lower_award(Planner *planner, const Expr *call, LowerContext context) {
  Node model = {call->function->result == GIVES_CONDITION ? NODE_WON : NODE_PAID, (int)planner->prizes_given,
                .scope = plan_entries(planner->plan), .span = call->span};
  const Expr *name = call->argument_count > 0 ? expr_meaning(argument(call, 0)) : NULL;
  if (planner->rules->prize_count == 0 &&
      !span_fail(planner->diagnostics, call->span,
                 "the rules have no prizes; add one, as in `prize \"Overall\" pays 100`"))
    return NULL;
  if (name && !check_prize_name(planner, name)) return NULL;
  if (name) model.text = cell_new(&planner->plan->arena, name->text, CELL_PLAIN);
  return graph_move(planner, graph_intern(planner, model, NULL, 0), context.scope, call->span);
}

/* ---- Across entries ---- */

const Node *lower_criterion(Planner *planner, const Expr *expr, Direction direction, LowerContext context) {
  return lower(planner, expr, context, direction == DIRECTION_ALPHABETICAL ? READ_TEXT : READ_NUMBER);
}

bool lower_later_criterion(Planner *planner, const Expr *expr, Direction direction, LowerContext context,
                           Nodes *inputs) {
  const Node *value = lower_criterion(planner, expr, direction, context);
  if (value && value->scope != context.scope)
    return span_fail(planner->diagnostics, expr->span,
                     "this countback is not of what the first criterion makes compete; make that an "
                     "aggregate too, or give its `let` a `per`");
  return graph_push(planner, inputs,
                    graph_apply(planner, NODE_CRITERION, (int)direction, expr->span, &value, 1));
}

/* A first criterion that is no number only says who competes, and is compared with the later ones. */
static bool is_compared_later(const Expr *call) {
  return call->direction == DIRECTION_ALPHABETICAL || expr_is_countback(argument(call, 0));
}

static const Node *lower_competing(Planner *planner, const Expr *call, LowerContext context) {
  const Argument *first = call->arguments;
  if (!is_compared_later(call)) return lower_feed(planner, call, first, context, READ_NUMBER);
  Span span = first->value->span;
  const Node *competes =
      plan_has_value(planner, lower_criterion(planner, first->value, call->direction, context));
  if (competes && first->where)
    competes = graph_apply(planner, NODE_AND, 0, span,
                           (const Node *[]){lower(planner, first->where, context, READ_NUMBER), competes}, 2);
  const Node *inputs[] = {graph_number(planner, context.scope, number_whole(0), span), competes, NULL};
  return inputs[0] && competes
             ? graph_intern(planner, (Node){NODE_FEED, .scope = context.scope, .span = span}, inputs, 3)
             : NULL;
}

static bool lower_criteria(Planner *planner, const Expr *call, LowerContext context, Nodes *inputs) {
  if (is_compared_later(call) &&
      !lower_later_criterion(planner, argument(call, 0), call->direction, context, inputs))
    return false;
  if (call->arguments[0].over.kind == OVER_GROUPS) context.owner = context.scope;
  context.is_quiet = true;
  for (size_t i = 0; i < call->operands.count; i++)
    if (!lower_later_criterion(planner, call->operands.items[i], (Direction)call->operators[i], context,
                               inputs))
      return false;
  return true;
}

/* The same place, among the entries that have one in the standings. */
static const Node *among_the_placed(Planner *planner, Node model, Nodes inputs) {
  const Node *feed = inputs.items[0];
  const Node *competes = plan_has_place(planner);
  if (feed->inputs.items[1])
    competes =
        graph_apply(planner, NODE_AND, 0, feed->span, (const Node *[]){competes, feed->inputs.items[1]}, 2);
  if (!competes) return NULL;
  inputs.items[0] = graph_intern(planner, (Node){.kind = NODE_FEED, .scope = feed->scope, .span = feed->span},
                                 (const Node *[]){feed->inputs.items[0], competes, NULL}, 3);
  return inputs.items[0] ? graph_intern(planner, model, inputs.items, inputs.count) : NULL;
}

static bool take_column(Planner *planner, const Expr *call, const Node *read) {
  if (read->kind != NODE_READ || read->column == NO_INDEX || read->variant >= READ_DATE)
    return span_fail(planner->diagnostics, argument(call, 0)->span,
                     "%s needs a column, %s; it is used as in %s", call->function->name,
                     call->function->parameters[0].misuse, call->function->example);
  planner->plan->sheets[read->sheet].columns[read->column].has_gaps = true;
  return true;
}

/* A place that is needed for each entry or group is one among entries or groups, even where `x` is a column:
 * were rows to compete, an entry's other rows would push its rivals down. */
static const Scope *scope_across(Planner *planner, const Expr *call, const Scope *needed) {
  const Argument *first = call->arguments;
  if (expr_calls(call, FUNCTION_OF_ROWS)) return plan_rows(planner->plan);
  return first->over.kind != OVER_ROWS || first->value->shape.per_count > 0 ? lower_over(planner, first->over)
                                                                            : needed;
}

static const Node *lower_across(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  const Function *function = call->function;
  const Scope *needed = context.scope;
  bool ranks = function_has(function, FUNCTION_RANKS);
  context.scope = scope_across(planner, call, needed);
  Nodes inputs = {0};
  if (!context.scope || (ranks && !graph_push(planner, &inputs, lower_competing(planner, call, context))) ||
      !lower_operands(planner, call, ranks, context, reading, &inputs))
    return NULL;
  if (function->parameters[0].kind == TAKES_COLUMN) {
    assert(inputs.items);
    /* A cure may have put the call in a `let` with the column's name. */
    if (inputs.items[0]->function == function)
      return graph_move(planner, inputs.items[0], needed, call->span);
    if (!take_column(planner, call, inputs.items[0])) return NULL;
  }
  size_t operand_count = inputs.count;
  if (ranks && !lower_criteria(planner, call, context, &inputs)) return NULL;
  size_t criterion_count = inputs.count - operand_count;
  if (function_has(function, FUNCTION_BY_JUDGE) ? !graph_push(planner, &inputs, planner->plan->judge)
                                                : !lower_keys(planner, call->per.ours, context, &inputs))
    return NULL;
  Node model = node_of(call, function, context.scope);
  model.criterion_count = criterion_count;
  model.key_count = inputs.count - operand_count - criterion_count;
  bool goes_by_standings = ranks && argument(call, 0)->kind == EXPR_STANDING;
  if (goes_by_standings && call->word == 0 && planner->rules->ties != TIES_REFUSE)
    model.variant = (int)planner->rules->ties + 1;
  const Node *node = graph_intern(planner, model, inputs.items, inputs.count);
  bool is_only_shown = node && planner->first_shown_node > 0 && node->id >= planner->first_shown_node;
  if (ranks && is_only_shown && !goes_by_standings && node->scope->kind == SCOPE_ENTRY)
    node = among_the_placed(planner, model, inputs);
  return graph_move(planner, node, needed, call->span);
}

const Node *lower_call(Planner *planner, const Expr *call, LowerContext context, Reading reading) {
  const Function *function = call->function;
  if (function_gives_text(function)) return lower_text_call(planner, call, context, reading);
  if (reading == READ_LENIENT && passes_over_blanks(call))
    return lower_then_drop_text(planner, call, context);
  if (function_has(function, FUNCTION_COUNTS_BALLOTS)) return lower_ballots(planner, call, context);
  if (function_has(function, FUNCTION_RATES)) return lower_rating(planner, call, context);
  if (function->planning == PLANNED_AS_AWARD) return lower_award(planner, call, context);
  if (function->planning == PLANNED_AS_READING) return lower_as_read(planner, call, context);
  if (function->planning == PLANNED_AS_OVERALL) return lower_overall(planner, call, context, reading);
  return (function->kind == FUNCTION_SCALAR      ? lower_scalar
          : function->kind == FUNCTION_AGGREGATE ? lower_aggregate
                                                 : lower_across)(planner, call, context, reading);
}
