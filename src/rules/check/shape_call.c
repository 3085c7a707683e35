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

static bool is_word(const Expr *expr, const char *word) {
  expr = expr_meaning(expr);
  return expr->kind == EXPR_TEXT && text_is_word(expr->text, word);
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
  if (expr_calls(value, FAMILY_CUT)) {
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

static Type pooled_type(const Function *function, Type type) {
  bool is_fold = function->family == FAMILY_FOLD;
  if (is_fold && (function->variant == FOLD_COUNT || function->variant == FOLD_SUM)) return TYPE_NUMBER;
  bool picks = is_fold ? function->variant >= FOLD_FIRST
                       : function->family == FAMILY_CUT && function->variant == CUT_DISTINCT;
  return picks || type == TYPE_DATE ? type : TYPE_NUMBER;
}

static bool shape_pool(Setting setting, Expr *call, Pooling *pooling) {
  const Function *function = call->function;
  bool is_cut = function->family == FAMILY_CUT;
  bool has_size = is_cut && function->variant != CUT_DISTINCT;
  bool orders = is_cut || function->family == FAMILY_COUNTBACK ||
                (function->family == FAMILY_FOLD && function->variant >= FOLD_FIRST);
  Shape *shape = &call->shape;
  *shape = (Shape){.is_list = is_cut};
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
  shape->type = pooled_type(function, shape->type);
  shape->is_keyed &= is_cut;
  return !has_size || shape_cut_size(setting, call, pooling);
}

bool shape_countback(Setting setting, Expr *call) { return shape_pool(setting, call, NULL); }

/* ---- Across entries ---- */

static bool shape_overall(Setting setting, Expr *call) {
  Expr *inner = call->arguments[0].value;
  if (!check_plain(setting, call, &call->arguments[0])) return false;
  if (!expr_calls(inner, FAMILY_FOLD) && !expr_calls(inner, FAMILY_MEAN) && !expr_calls(inner, FAMILY_MEDIAN))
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

static bool shape_place(Setting setting, Expr *call) {
  Argument *argument = &call->arguments[0];
  if (call->direction == DIRECTION_ALPHABETICAL || argument->by)
    return misuse(setting, call, call, "takes `highest` or `lowest`, and no `by`");
  if (call->argument_count > 1 &&
      (!shape_value(setting, call->arguments[1].value) || !check_plain(setting, call, &call->arguments[1])))
    return false;
  if (call->argument_count > 1 && !is_word(call->arguments[1].value, "average"))
    return misuse(setting, call, call->arguments[1].value, "takes only \"average\" as a second argument");
  if (!shape_value(setting, argument->value) || !shape_condition(setting, argument->where)) return false;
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
                    &argument->over);
}

static bool check_elapsed(Setting setting, Expr *call) {
  if (!shape_keys(setting, call->per.ours)) return false;
  call->shape.type = TYPE_NUMBER;
  call->shape.needs_other_rows = call;
  return true;
}

static bool check_judged(Setting setting, Expr *call) {
  const Shape *mark = &call->arguments[0].value->shape;
  if (!setting.rules->judge)
    return span_fail_as(setting.diagnostics, "no-judge", call->span,
                        "%s needs to know who gave each mark; add `judge COLUMN`", call->function->name);
  if (!mark->names_rows && mark->per_count == 0)
    return misuse(setting, call, call->arguments[0].value, "works on each row's mark");
  if (call->argument_count > 1) {
    const Shape *penalty = &call->arguments[1].value->shape;
    const Expr *written = expr_meaning(call->arguments[1].value);
    if (names_something(penalty) || penalty->needs_other_rows ||
        (written->kind == EXPR_NUMBER && number_sign(written->number) <= 0))
      return misuse(setting, call, call->arguments[1].value, "needs a plain number above 0 as its penalty");
  }
  /* The mark's `per` stays, so that an aggregate takes a group's mark once, and not once for each row. */
  call->shape.type = TYPE_NUMBER;
  call->shape.names_rows = true;
  call->shape.names_entry = false;
  call->shape.aggregate = NULL;
  call->shape.needs_other_rows = call;
  return true;
}

/* ---- Functions of one row's or one entry's values ---- */

static bool shape_nth_of_list(Setting setting, Expr *call) {
  Expr *list = call->arguments[1].value;
  if (call->argument_count > 2) return misuse(setting, call, list, "takes one list, or else plain values");
  shape_include(&call->shape, list);
  call->shape.type = list->shape.type;
  return true;
}

static bool check_particulars(Setting setting, Expr *call) {
  const Expr *last = call->arguments[call->argument_count - 1].value;
  switch (call->function->family) {
  case FAMILY_DATE:
    call->shape.type = TYPE_DATE;
    return call->argument_count == 1 || is_word(last, "dmy") || is_word(last, "mdy") ||
           misuse(setting, call, last, "takes \"dmy\" or \"mdy\" as its second argument");
  case FAMILY_LOT:
    call->shape = (Shape){.type = TYPE_NUMBER, .names_entry = true, .needs_other_rows = call};
    return expr_meaning(last)->kind == EXPR_TEXT ||
           misuse(setting, call, last, "needs its seed as text in quotes");
  case FAMILY_EXTREME:
    if (call->shape.type != TYPE_DATE) call->shape.type = TYPE_NUMBER;
    return true;
  case FAMILY_CALIBRATE:
  case FAMILY_ZSCORE: return check_judged(setting, call);
  case FAMILY_ELAPSED: return check_elapsed(setting, call);
  case FAMILY_IF:
  case FAMILY_DEFAULT:
  case FAMILY_NTH: return true;
  default: call->shape.type = TYPE_NUMBER; return true;
  }
}

static bool shape_simple_call(Setting setting, Expr *call) {
  Family family = call->function->family;
  call->shape = (Shape){0};
  for (size_t i = 0; i < call->argument_count; i++) {
    Expr *value = call->arguments[i].value;
    bool is_condition = family == FAMILY_IF && i % 2 == 0 && i + 1 < call->argument_count;
    bool is_index = family == FAMILY_NTH && i == 0;
    if (!check_plain(setting, call, &call->arguments[i]) ||
        !(is_condition                    ? shape_condition
          : family == FAMILY_NTH && i > 0 ? shape_expr
                                          : shape_value)(setting, value))
      return false;
    if (value->shape.is_list) return shape_nth_of_list(setting, call);
    const Expr *range = call->shape.range;
    shape_include(&call->shape, value);
    if (family == FAMILY_EXTREME || (family == FAMILY_NTH && !is_index)) call->shape.range = range;
    if (!is_condition && !is_index) call->shape.type = type_merge(call->shape.type, value->shape.type);
  }
  return check_particulars(setting, call);
}

bool shape_call(Setting setting, Expr *call) {
  Family family = call->function->family;
  if (family == FAMILY_COUNTBACK) return misuse(setting, call, call, "can only be a whole criterion");
  if (family == FAMILY_OVERALL) return shape_overall(setting, call);
  if (family == FAMILY_PLACE) return shape_place(setting, call);
  return function_pools(call->function) ? shape_pool(setting, call, NULL) : shape_simple_call(setting, call);
}
