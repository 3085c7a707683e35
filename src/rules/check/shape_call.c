/* The shapes of calls, and what each aggregate runs over. */
#include "base/text/display.h"
#include "rules/check/shape.h"

static bool misuse(Setting setting, const Expr *call, const Expr *place, const char *problem) {
  return span_fail(setting.diagnostics, place->span, "%s %s; it is used as in %s", call->function->name,
                   problem, call->function->example);
}

static bool check_plain(Setting setting, const Expr *call, const Argument *argument) {
  if (argument->where) return misuse(setting, call, argument->where, "takes no `where` here");
  return !argument->by || misuse(setting, call, argument->by, "takes no `by` here");
}

static Type result_type(const Function *function, Type of_arguments) {
  switch (function->result) {
  case GIVES_QUANTITY: return of_arguments == TYPE_DATE ? TYPE_DATE : TYPE_NUMBER;
  case GIVES_ARGUMENT: return of_arguments;
  case GIVES_DATE: return TYPE_DATE;
  case GIVES_CONDITION: return TYPE_CONDITION;
  case GIVES_TEXT: return TYPE_TEXT;
  case GIVES_CELL: return TYPE_CELL;
  case GIVES_NUMBER: break;
  }
  return TYPE_NUMBER;
}

/* Marks the call as an aggregate, with one value for the entry or for the `per` that it stands in. */
static bool become_aggregate(Setting setting, Expr *call) {
  if (setting.within)
    return span_fail(setting.diagnostics, call->span,
                     "%s stands inside %s, and it is not clear what each runs over; name the inner value "
                     "with `let … per COLUMNS` or "
                     "`let … per row`, or use least or greatest to choose between values",
                     call->function->name, setting.within->function->name);
  Shape *shape = &call->shape;
  shape->aggregate = call;
  shape->names_entry |= !setting.owner;
  if (setting.owner) shape_add_per(shape, setting.owner);
  if (!setting.owner || !setting.owner->per_row) shape->needs_other_rows = call;
  return true;
}

/* ---- Aggregates and lists ---- */

/* The `overall` whose aggregate is being checked. */
typedef struct {
  Expr *call;
  bool knows_over;
} Pooling;

static bool shape_pool(Setting setting, Expr *call, Pooling *pooling);

static bool names_something(const Shape *shape) {
  return shape->names_rows || shape->names_entry || shape->per_count > 0;
}

/* All the arguments under one `overall` run over the same things. Its value says which, so that an entry's
 * value counts once even where the condition is on a column. */
static bool agree_on_over(Setting setting, const Argument *argument, const Shape *whole, Pooling *pooling) {
  const Shape *value = &argument->value->shape;
  Over over;
  if (!names_something(whole)) return true;
  if (!shape_over(whole, NULL, argument->value->span, setting.diagnostics, &over)) return false;
  if (over.kind == OVER_ROWS && value->names_entry && !value->names_rows && whole->per_count == 0)
    over.kind = OVER_ENTRIES;
  Over known = pooling->call->over;
  if (pooling->knows_over && (known.kind != over.kind || (over.per && !(per_is_within(over.per, known.per) &&
                                                                        per_is_within(known.per, over.per)))))
    return span_fail(
        setting.diagnostics, argument->value->span,
        "this and the argument before it run over different things; give each an overall() of its own");
  pooling->call->over = over;
  pooling->knows_over = true;
  return true;
}

static bool find_over(Setting setting, const Expr *call, Argument *argument, const Shape *whole) {
  if (!shape_over(whole, setting.owner, argument->value->span, setting.diagnostics, &argument->over))
    return false;
  if (argument->over.kind != OVER_ENTRIES) return true;
  Excerpt value = excerpt(span_text(argument->value->span));
  return span_fail(setting.diagnostics, argument->value->span,
                   "%s is one value for the entry already, so %s has nothing to run over; use it as it is, "
                   "use least or greatest to choose "
                   "between values, give its `let` a `per`, or write overall(%s(…)) to look across entries",
                   value.text, call->function->name, call->function->name);
}

static bool shape_list_argument(Setting setting, const Argument *argument) {
  const Expr *extra = argument->where ? argument->where : argument->by;
  return !extra ||
         span_fail(setting.diagnostics, extra->span,
                   "a list takes no `where` or `by`; put it inside, as in largest(score where round > 1, 3)");
}

static bool shape_argument(Setting setting, Expr *call, Argument *argument, Pooling *pooling, Shape *whole) {
  Expr *value = argument->value;
  Setting inside = setting;
  inside.within = pooling ? NULL : call;
  *whole = (Shape){0};
  if (expr_calls(value, FUNCTION_GIVES_LIST)) {
    /* A list written here belongs to the same entry, group or contest as the call. */
    inside = setting;
    inside.within = NULL;
    inside.depth++;
    if (!shape_pool(inside, value, pooling)) return false;
    value->shape.height++;
    shape_include(whole, value);
    return shape_list_argument(setting, argument);
  }
  if (!shape_expr(inside, value) || !shape_condition(inside, argument->where) ||
      !shape_value(inside, argument->by))
    return false;
  shape_include(whole, value);
  shape_include(whole, argument->where);
  shape_include(whole, argument->by);
  if (value->shape.is_list && !shape_list_argument(setting, argument)) return false;
  if (pooling) return agree_on_over(setting, argument, whole, pooling);
  return value->shape.is_list || find_over(setting, call, argument, whole);
}

static bool shape_cut_size(Setting setting, Expr *call, const Pooling *pooling) {
  Argument *size = &call->arguments[call->argument_count - 1];
  setting.within = NULL;
  if (size->value->kind == EXPR_RANGE || size->where || size->by)
    return misuse(setting, call, size->value, "needs a number of values as its last argument");
  if (!shape_value(setting, size->value)) return false;
  if (size->value->shape.range ||
      (pooling && (names_something(&size->value->shape) || size->value->shape.needs_other_rows)))
    return misuse(setting, call, size->value, "needs a plain number of values here");
  if (!call->shape.needs_other_rows) call->shape.needs_other_rows = size->value->shape.needs_other_rows;
  if (size->value->shape.height > call->shape.height) call->shape.height = size->value->shape.height;
  return true;
}

static bool shape_pool(Setting setting, Expr *call, Pooling *pooling) {
  const Function *function = call->function;
  bool gives_list = function_has(function, FUNCTION_GIVES_LIST);
  bool has_size = function_takes_size(function);
  bool orders = function_has(function, FUNCTION_TAKES_BY);
  Shape *shape = &call->shape;
  *shape = (Shape){.is_list = gives_list};
  if (!become_aggregate(setting, call)) return false;
  for (size_t i = 0; i + has_size < call->argument_count; i++) {
    Argument *argument = &call->arguments[i];
    Shape whole;
    if (!shape_argument(setting, call, argument, pooling, &whole)) return false;
    if (argument->by && !orders)
      return misuse(setting, call, argument->by, "does not depend on order, so takes no `by`");
    bool is_keyed = argument->by || argument->value->shape.is_keyed;
    if (orders && i > 0 && is_keyed != shape->is_keyed)
      return misuse(setting, call, argument->value, "needs a `by` on all its arguments, or on none");
    shape->is_keyed = orders && is_keyed;
    shape->type = type_merge(shape->type, argument->value->shape.type);
    if (!shape->needs_other_rows) shape->needs_other_rows = whole.needs_other_rows;
    if (!shape->vs) shape->vs = whole.vs;
    if (whole.height > shape->height) shape->height = whole.height;
  }
  shape->type = result_type(function, shape->type);
  shape->is_keyed &= gives_list;
  return !has_size || shape_cut_size(setting, call, pooling);
}

bool shape_criterion(Setting setting, Expr *expr, Direction direction) {
  if (!expr) return true;
  if (!expr_is_countback(expr)) return shape_value(setting, expr) && shape_has_no_range(setting, expr);
  return direction == DIRECTION_ALPHABETICAL
             ? span_fail(setting.diagnostics, expr->span, "a countback is `highest` or `lowest`")
             : shape_pool(setting, expr, NULL);
}

/* ---- Arguments that must be written out ---- */

static bool find_word(Expr *call, const Parameter *parameter, const Expr *value) {
  for (size_t i = 0; value->kind == EXPR_TEXT && i < COUNT_OF(parameter->words) && parameter->words[i]; i++)
    if (text_is_word(value->text, parameter->words[i])) call->word = (int)i + 1;
  return call->word > 0;
}

static bool is_setting(const Expr *value) {
  const Expr *written = expr_meaning(value);
  return !names_something(&value->shape) && !value->shape.needs_other_rows &&
         (written->kind != EXPR_NUMBER || number_sign(written->number) > 0);
}

static bool is_literal(const Parameter *parameter, const Expr *value) {
  return value->kind == EXPR_TEXT && (!parameter->accepts || parameter->accepts(value->text));
}

static bool check_written(Setting setting, Expr *call, size_t i) {
  const Parameter *parameter = expr_parameter(call, i);
  const Expr *value = call->arguments[i].value;
  bool is_fit = parameter->kind == TAKES_WORD      ? find_word(call, parameter, expr_meaning(value))
                : parameter->kind == TAKES_LITERAL ? is_literal(parameter, expr_meaning(value))
                                                   : parameter->kind != TAKES_SETTING || is_setting(value);
  return is_fit || misuse(setting, call, value, parameter->misuse);
}

/* ---- Across entries ---- */

static bool shape_overall(Setting setting, Expr *call) {
  Expr *inner = call->arguments[0].value;
  if (!check_plain(setting, call, &call->arguments[0])) return false;
  if (inner->kind != EXPR_CALL || inner->function->kind != FUNCTION_AGGREGATE ||
      expr_calls(inner, FUNCTION_GIVES_LIST) || expr_is_countback(inner))
    return misuse(setting, call, inner, "needs an aggregate such as sum, mean or max");
  if (setting.owner && call->per.ours.count == 0)
    return span_fail(setting.diagnostics, call->span,
                     "inside a `let … per`, it is not clear whether overall means the group or the whole "
                     "contest; add `per COLUMNS` "
                     "inside it, or name the contest's value in a `let` of its own");
  Setting inside = setting;
  inside.within = NULL;
  inside.depth++;
  Pooling pooling = {.call = call};
  if (!shape_pool(inside, inner, &pooling)) return false;
  call->shape = (Shape){.type = inner->shape.type,
                        .needs_other_rows = call,
                        .vs = inner->shape.vs,
                        .height = inner->shape.height + 1};
  for (size_t i = 0; i < call->per.ours.count; i++) {
    if (!shape_value(setting, call->per.ours.items[i]) || !shape_value(setting, call->per.theirs.items[i]))
      return false;
    shape_include(&call->shape, call->per.ours.items[i]);
    const Shape *theirs = &call->per.theirs.items[i]->shape;
    if (call->shape.range || theirs->range)
      return misuse(setting, call, call->per.ours.items[i], "matches on single columns");
    if (theirs->height > call->shape.height) call->shape.height = theirs->height;
  }
  return true;
}

/* Their aggregates run over the rows of whatever the first criterion has made compete. */
static bool shape_later_criteria(Setting setting, Expr *call) {
  setting.within = NULL;
  if (call->arguments[0].over.kind == OVER_GROUPS) setting.owner = call->arguments[0].over.per;
  for (size_t i = 0; i < call->operands.count; i++) {
    const Shape *later = &call->operands.items[i]->shape;
    if (!shape_criterion(setting, call->operands.items[i], (Direction)call->operators[i])) return false;
    if (!call->shape.vs) call->shape.vs = later->vs;
    if (later->height > call->shape.height) call->shape.height = later->height;
  }
  return true;
}

static bool shape_ranking(Setting setting, Expr *call) {
  Argument *argument = &call->arguments[0];
  if (argument->by) return misuse(setting, call, argument->by, "takes no `by`");
  for (size_t i = 1; i < call->argument_count; i++)
    if (!shape_value(setting, call->arguments[i].value) || !check_plain(setting, call, &call->arguments[i]) ||
        !check_written(setting, call, i))
      return false;
  if (!(expr_is_countback(argument->value) ? shape_criterion(setting, argument->value, call->direction)
                                           : shape_value(setting, argument->value)) ||
      !shape_condition(setting, argument->where))
    return false;
  Shape others = {0};
  shape_include(&others, argument->where);
  for (size_t i = 0; i < call->per.ours.count; i++) {
    if (!shape_value(setting, call->per.ours.items[i])) return false;
    if (call->per.ours.items[i]->kind != EXPR_RANGE) shape_include(&others, call->per.ours.items[i]);
  }
  call->shape = (Shape){.type = TYPE_NUMBER,
                        .range = others.range,
                        .needs_other_rows = call,
                        .vs = others.vs,
                        .height = others.height};
  shape_include(&call->shape, argument->value);
  return shape_over(&argument->value->shape, NULL, argument->value->span, setting.diagnostics,
                    &argument->over) &&
         shape_later_criteria(setting, call);
}

/* Like an aggregate, such a call makes one value for the entry out of values of its rows. */
static bool shape_ballots_or_rating(Setting setting, Expr *call) {
  const Rules *rules = setting.rules;
  bool rates = expr_calls(call, FUNCTION_RATES);
  bool has_sides = false;
  for (size_t i = 0; i < rules->entry.count; i++) {
    if (rates && !shape_keys(setting, (Exprs){&rules->entry.items[i], 1})) return false;
    has_sides |= rules->entry.items[i]->shape.vs != NULL;
  }
  if (rates && (!has_sides || rules->entry_per_row))
    return span_fail(setting.diagnostics, call->span,
                     "%s needs to know who met whom; name both sides, as in `entry player = white vs black`",
                     call->function->name);
  if (call->direction == DIRECTION_ALPHABETICAL)
    return misuse(setting, call, call, "takes `highest` or `lowest`");
  setting.owner = NULL;
  setting.within = call;
  call->shape = (Shape){TYPE_NUMBER, .names_entry = true, .aggregate = call, .needs_other_rows = call};
  for (size_t i = 0; i < call->argument_count; i++) {
    const Argument *argument = &call->arguments[i];
    bool takes_by = i == 0 && expr_calls(call, FUNCTION_TAKES_BY);
    if (!check_plain(setting, call,
                     &(Argument){.where = i == 0 && !rates ? NULL : argument->where,
                                 .by = takes_by ? NULL : argument->by}) ||
        !shape_value(setting, argument->value) || !shape_condition(setting, argument->where) ||
        !shape_value(setting, argument->by))
      return false;
    const Expr *parts[] = {argument->value, argument->where, argument->by};
    for (size_t k = 0; k < COUNT_OF(parts); k++) {
      if (!shape_has_no_range(setting, parts[k])) return false;
      if (parts[k] && parts[k]->shape.height > call->shape.height)
        call->shape.height = parts[k]->shape.height;
    }
  }
  return true;
}

static bool check_judged(Setting setting, Expr *call) {
  const Shape *mark = &call->arguments[0].value->shape;
  if (!setting.rules->judge)
    return span_fail_as(setting.diagnostics, "no-judge", call->span,
                        "%s needs to know who gave each mark; add `judge COLUMN`", call->function->name);
  if (!mark->names_rows && mark->per_count == 0)
    return misuse(setting, call, call->arguments[0].value, "works on each row's mark");
  /* The mark's `per` stays, so that an aggregate takes a group's mark once, and not once for each row. */
  call->shape.names_rows = true;
  call->shape.names_entry = false;
  call->shape.aggregate = NULL;
  return true;
}

/* ---- Calls whose arguments are plain values ---- */

static bool shape_call_of_list(Setting setting, Expr *call, const Expr *list) {
  if (call->argument_count > call->function->of_list->most)
    return misuse(setting, call, call->arguments[1].value, "takes one list, or else plain values");
  shape_include(&call->shape, list);
  call->shape.type = list->shape.type;
  return true;
}

static bool shape_plain_call(Setting setting, Expr *call) {
  const Function *function = call->function;
  Shape *shape = &call->shape;
  *shape = (Shape){0};
  for (size_t i = 0; i < call->argument_count; i++) {
    const Parameter *parameter = expr_parameter(call, i);
    bool is_carried = parameter_is_carried(parameter);
    Expr *value = call->arguments[i].value;
    if (!check_plain(setting, call, &call->arguments[i]) ||
        !(parameter->kind == TAKES_CONDITION ? shape_condition
          : is_carried && function->of_list  ? shape_expr
                                             : shape_value)(setting, value) ||
        !check_written(setting, call, i))
      return false;
    if (value->shape.is_list) return shape_call_of_list(setting, call, value);
    const Expr *range = shape->range;
    shape_include(shape, value);
    if (expr_spreads(call, i)) shape->range = range;
    if (is_carried) shape->type = type_merge(shape->type, value->shape.type);
  }
  shape->type = result_type(function, shape->type);
  bool is_of_entry = function_has(function, FUNCTION_OF_ENTRY) || function->planning == PLANNED_AS_AWARD;
  shape->names_entry |= is_of_entry;
  shape->names_rows |= function->planning == PLANNED_AS_ORIGIN;
  if (function->kind == FUNCTION_ACROSS || is_of_entry) shape->needs_other_rows = call;
  return shape_keys(setting, call->per.ours) &&
         (!function_has(function, FUNCTION_BY_JUDGE) || check_judged(setting, call));
}

bool shape_call(Setting setting, Expr *call) {
  if (expr_is_countback(call)) return misuse(setting, call, call, "can only be a whole criterion");
  if (call->function->planning == PLANNED_AS_OVERALL) return shape_overall(setting, call);
  if (expr_calls(call, FUNCTION_COUNTS_BALLOTS | FUNCTION_RATES))
    return shape_ballots_or_rating(setting, call);
  if (expr_calls(call, FUNCTION_RANKS)) return shape_ranking(setting, call);
  return call->function->kind == FUNCTION_AGGREGATE ? shape_pool(setting, call, NULL)
                                                    : shape_plain_call(setting, call);
}
