#include "rules/check/shape.h"

#include "base/text/display.h"

static bool same_key(const Expr *a, const Expr *b) {
  if (a->kind != b->kind) return false;
  if (a->kind == EXPR_RANGE)
    return same_key(a->operands.items[0], b->operands.items[0]) &&
           same_key(a->operands.items[1], b->operands.items[1]);
  if (a->definition || b->definition) return a->definition == b->definition;
  return a->sheet == b->sheet && text_equal(a->folded, b->folded);
}

bool per_is_within(const Definition *fine, const Definition *coarse) {
  if (fine->per_row || coarse->per_row) return fine->per_row;
  for (size_t i = 0; i < coarse->per.count; i++) {
    size_t k = 0;
    while (k < fine->per.count && !same_key(fine->per.items[k], coarse->per.items[i])) k++;
    if (k == fine->per.count) return false;
  }
  return true;
}

void shape_add_per(Shape *shape, const Definition *per) {
  for (size_t i = 0; i < shape->per_count; i++)
    if (per_is_within(shape->pers[i], per) && per_is_within(per, shape->pers[i])) return;
  if (shape->per_count < PERS_KEPT) shape->pers[shape->per_count++] = per;
}

void shape_include(Shape *shape, const Expr *part) {
  if (!part) return;
  const Shape *more = &part->shape;
  shape->names_rows |= more->names_rows;
  shape->names_entry |= more->names_entry;
  for (size_t i = 0; i < more->per_count; i++) shape_add_per(shape, more->pers[i]);
  if (!shape->aggregate) shape->aggregate = more->aggregate;
  if (!shape->range) shape->range = more->range;
  if (!shape->needs_other_rows) shape->needs_other_rows = more->needs_other_rows;
  if (!shape->vs) shape->vs = more->vs;
  if (more->height > shape->height) shape->height = more->height;
}

bool shape_over(const Shape *shape, const Definition *owner, Span span, Diagnostics *diagnostics,
                Over *over) {
  const Definition *per = NULL;
  for (size_t i = 0; i < shape->per_count; i++) {
    if (owner && per_is_within(owner, shape->pers[i])) continue;
    if (per)
      return span_fail(diagnostics, span,
                       "%s and %s have different `per`s, so it is not clear what this runs over; aggregate "
                       "one of them first, in a `let` with the other's `per`",
                       quoted(per->name).text, quoted(shape->pers[i]->name).text);
    per = shape->pers[i];
  }
  if (per && !per->per_row)
    *over = (Over){OVER_GROUPS, per};
  else
    *over = (Over){
        shape->names_entry && !shape->names_rows && shape->per_count == 0 ? OVER_ENTRIES : OVER_ROWS, NULL};
  return true;
}

Type type_merge(Type a, Type b) {
  if (a == TYPE_CONDITION) a = TYPE_NUMBER;
  if (b == TYPE_CONDITION) b = TYPE_NUMBER;
  if (a == b || b == TYPE_BLANK) return a;
  if (a == TYPE_BLANK) return b;
  if (a == TYPE_DATE || b == TYPE_DATE) return TYPE_DATE;
  return a == TYPE_TEXT || b == TYPE_TEXT ? TYPE_CELL : TYPE_NUMBER;
}

bool shape_value(Setting setting, Expr *expr) {
  if (!expr) return true;
  if (!shape_expr(setting, expr)) return false;
  Excerpt list = excerpt(span_text(expr->span));
  return !expr->shape.is_list ||
         span_fail(setting.diagnostics, expr->span,
                   "this is a list, and one value is needed here; pass it to an aggregate, as in sum(%s)",
                   list.text);
}

bool shape_has_no_range(Setting setting, const Expr *expr) {
  const Expr *range = expr ? expr->shape.range : NULL;
  return !range || span_fail(setting.diagnostics, range->span,
                             "a range stands for several values; pass it to an aggregate, as in sum(%s)",
                             excerpt(span_text(range->span)).text);
}

bool shape_condition(Setting setting, Expr *expr) {
  if (!shape_value(setting, expr)) return false;
  if (!expr || expr->shape.type == TYPE_CONDITION) return true;
  Excerpt words = excerpt(span_text(expr->span));
  return span_fail(setting.diagnostics, expr->span,
                   "%s is not a condition; compare it with something, as in %s = \"yes\" or %s > 0",
                   words.text, words.text, words.text);
}

bool shape_keys(Setting setting, Exprs keys) {
  setting.owner = NULL;
  setting.within = NULL;
  for (size_t i = 0; i < keys.count; i++) {
    const Expr *key = keys.items[i];
    if (!shape_value(setting, keys.items[i])) return false;
    if (key->shape.needs_other_rows)
      return span_fail(setting.diagnostics, key->span,
                       "a key can use only one row's cells, and %s needs more",
                       excerpt(span_text(key->shape.needs_other_rows->span)).text);
    if (key->shape.range && key->kind != EXPR_RANGE)
      return span_fail(setting.diagnostics, key->span,
                       "a key is one value, and this stands for a range of columns");
  }
  return true;
}

static bool check_depth(Setting setting, int height, Span span) {
  return setting.depth + height <= NESTING_LIMIT ||
         span_fail(setting.diagnostics, span, "this is nested, through `let`, past the limit of %d deep",
                   NESTING_LIMIT);
}

bool shape_definition(Setting setting, Definition *definition, Span use) {
  if (definition->state == BEING_CHECKED)
    return span_fail(setting.diagnostics, use,
                     "%s is defined in a cycle: it needs this value, which needs it; break the circle",
                     quoted(definition->name).text);
  if (definition->state == CHECKED) return check_depth(setting, definition->value->shape.height, use);
  definition->state = BEING_CHECKED;
  setting.within = NULL;
  setting.owner = definition_has_per(definition) ? definition : NULL;
  if (!check_depth(setting, 0, use) || !shape_keys(setting, definition->per) ||
      !shape_expr(setting, definition->value))
    return false;
  definition->state = CHECKED;
  return definition_is_shorthand(definition) || shape_has_no_range(setting, definition->value);
}

bool shape_lookup(Setting setting, size_t lookup) {
  const Lookup *table = &setting.rules->lookups[lookup];
  if (setting.lookup_states[lookup] == CHECKED) return true;
  if (setting.lookup_states[lookup] == BEING_CHECKED)
    return span_fail(setting.diagnostics, table->span,
                     "the keys of %s need its own columns, in a cycle; match on other columns",
                     quoted(table->name).text);
  setting.lookup_states[lookup] = BEING_CHECKED;
  setting.depth++;
  if (!check_depth(setting, 0, table->span) || !shape_keys(setting, table->on.ours)) return false;
  setting.lookup_states[lookup] = CHECKED;
  return true;
}

static bool shape_column(Setting setting, Expr *expr) {
  expr->shape =
      (Shape){.type = TYPE_CELL, .names_rows = true, .range = expr->kind == EXPR_RANGE ? expr : NULL};
  if (expr->sheet == 0) return true;
  if (!shape_lookup(setting, expr->sheet - 1)) return false;
  Exprs keys = setting.rules->lookups[expr->sheet - 1].on.ours;
  for (size_t i = 0; i < keys.count; i++) shape_include(&expr->shape, keys.items[i]);
  return check_depth(setting, ++expr->shape.height, expr->span);
}

static bool shape_name(Setting setting, Expr *expr) {
  Definition *definition = expr->definition;
  if (!definition) return shape_column(setting, expr);
  setting.depth++;
  if (!shape_definition(setting, definition, expr->span)) return false;
  const Shape *value = &definition->value->shape;
  expr->shape = *value;
  if (!definition_is_shorthand(definition)) {
    expr->shape = (Shape){.type = value->type,
                          .names_entry = !definition_has_per(definition),
                          .needs_other_rows = definition->per_row && !value->needs_other_rows ? NULL : expr,
                          .vs = value->vs,
                          .is_list = value->is_list,
                          .is_keyed = value->is_keyed,
                          .height = value->height};
    if (definition_has_per(definition)) shape_add_per(&expr->shape, definition);
  }
  expr->shape.height++;
  return true;
}

/* A date moved by some seconds is a date; the difference of two is a number. */
static Type arithmetic_type(const Expr *expr) {
  int dates = 0;
  for (size_t i = 0; i < expr->operands.count; i++) {
    int sign = i == 0 ? 1 : expr->operators[i - 1] == '+' ? 1 : expr->operators[i - 1] == '-' ? -1 : 0;
    if (sign == 0) return TYPE_NUMBER;
    if (expr->operands.items[i]->shape.type == TYPE_DATE) dates += sign;
  }
  return dates == 1 ? TYPE_DATE : TYPE_NUMBER;
}

static bool shape_operator(Setting setting, Expr *expr) {
  bool is_logic = expr->kind == EXPR_AND || expr->kind == EXPR_OR || expr->kind == EXPR_NOT;
  Expr *const *operands = expr->operands.items;
  Shape *shape = &expr->shape;
  *shape = (Shape){.type = TYPE_CONDITION};
  for (size_t i = 0; i < expr->operands.count; i++) {
    if (!(is_logic ? shape_condition : shape_value)(setting, operands[i])) return false;
    shape_include(shape, operands[i]);
  }
  if (expr->kind == EXPR_ARITHMETIC) shape->type = arithmetic_type(expr);
  if (expr->kind == EXPR_NEGATE) shape->type = TYPE_NUMBER;
  if (expr->kind != EXPR_VS) return true;
  if (shape->needs_other_rows || shape->aggregate)
    return span_fail(
        setting.diagnostics, expr->span,
        "`vs` chooses between values of one row; put it inside the aggregate, as in sum(a vs b)");
  Type first = operands[0]->shape.type;
  shape->type = first == operands[1]->shape.type ? first : type_merge(first, operands[1]->shape.type);
  shape->names_rows = true;
  shape->vs = expr;
  return true;
}

bool shape_expr(Setting setting, Expr *expr) {
  bool nests = expr->in_parentheses || expr->kind == EXPR_CALL || expr->kind == EXPR_NOT ||
               expr->kind == EXPR_NEGATE || expr->kind == EXPR_IN ||
               (expr->kind == EXPR_ARITHMETIC && expr->operators[0] == '^');
  setting.depth += nests;
  bool ok = check_depth(setting, 0, expr->span);
  switch (expr->kind) {
  case EXPR_NUMBER: expr->shape = (Shape){.type = TYPE_NUMBER}; break;
  case EXPR_TEXT:
    expr->shape = (Shape){.type = text_trim(expr->text).size > 0 ? TYPE_TEXT : TYPE_BLANK};
    break;
  case EXPR_BLANK: expr->shape = (Shape){.type = TYPE_BLANK}; break;
  case EXPR_ROW: expr->shape = (Shape){.type = TYPE_NUMBER, .names_rows = true}; break;
  case EXPR_STANDING:
    expr->shape = (Shape){.type = TYPE_NUMBER, .names_entry = true, .needs_other_rows = expr};
    break;
  case EXPR_NAME: ok = ok && shape_name(setting, expr); break;
  case EXPR_RANGE: ok = ok && shape_column(setting, expr); break;
  case EXPR_CALL: ok = ok && shape_call(setting, expr); break;
  default: ok = ok && shape_operator(setting, expr); break;
  }
  expr->shape.height += nests;
  return ok;
}
