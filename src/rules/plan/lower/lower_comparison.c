/* Turning comparisons and `in` into nodes. The types of the two sides decide how both are read. */
#include "number/read/date.h"
#include "number/read/typed.h"
#include "rules/plan/planner.h"

const Node *lower_negation(Planner *planner, const Node *condition, Span span) {
  if (!condition) return NULL;
  return graph_apply(
      planner, NODE_COMPARE, IF_EQUAL, span,
      (const Node *[]){condition, graph_number(planner, condition->scope, number_whole(0), span)}, 2);
}

static bool check_untreated(Planner *planner, const Node *node, const Expr *other) {
  other = expr_meaning(other);
  bool is_literal = other->kind == EXPR_TEXT || other->kind == EXPR_NUMBER || other->kind == EXPR_BLANK;
  if (!is_literal) return true;
  for (size_t i = 0; node->kind == NODE_SIDE && i < node->inputs.count; i++)
    if (node->inputs.items[i]->kind == NODE_READ && !check_untreated(planner, node->inputs.items[i], other))
      return false;
  return node->kind != NODE_READ || node->sheet > 0 || node->column == NO_INDEX ||
         bind_check_untreated(planner, node->column, other);
}

static bool is_date_text(Planner *planner, const Expr *expr) {
  Number ignored;
  expr = expr_meaning(expr);
  return expr->kind == EXPR_TEXT &&
         date_read(&planner->plan->arena, text_trim(expr->text), DATE_ISO_ONLY, &ignored) == DATE_OK;
}

/* How the two sides of a comparison are read. `mixed` is for an `in` that lists both numbers and text. */
static Reading comparison_reading(Planner *planner, const Expr *a, const Expr *b, bool is_equality,
                                  bool mixed) {
  Type x = a->shape.type;
  Type y = b->shape.type;
  if (x == TYPE_DATE || y == TYPE_DATE) return READ_DATE;
  if (x >= TYPE_NUMBER || y >= TYPE_NUMBER) return mixed ? READ_ANY : READ_NUMBER;
  if (is_equality) return x == TYPE_TEXT || y == TYPE_TEXT ? READ_TEXT : READ_ANY;
  if (is_date_text(planner, a) || is_date_text(planner, b)) return READ_DATE;
  return x == TYPE_TEXT || y == TYPE_TEXT ? READ_NUMBER : READ_ORDERED;
}

/* After `let time = elapsed(time)`, `time = "DNF"` still asks what is in the cell. */
static const Expr *as_typed(Planner *planner, const Expr *value, const Expr *other) {
  const Expr *call = expr_meaning(value);
  other = expr_meaning(other);
  return call->kind == EXPR_CALL && call->function->parameters[0].kind == TAKES_COLUMN &&
                 other->kind == EXPR_TEXT &&
                 typed_number(&planner->plan->arena, text_trim(other->text), MARK_POINT).verdict == TYPED_TEXT
             ? call->arguments[0].value
             : value;
}

static const Node *lower_comparison(Planner *planner, const Expr *a, int comparison, const Expr *b,
                                    bool mixed, LowerContext context) {
  Span span =
      a->span.part == b->span.part && a->span.start < b->span.end ? span_join(a->span, b->span) : a->span;
  bool is_equality = comparison == IF_EQUAL || comparison == (IF_LESS | IF_GREATER);
  const Node *same = NULL;
  context.wants_numbers = false;
  if (is_equality && (a->shape.type == TYPE_BLANK || b->shape.type == TYPE_BLANK)) {
    const Expr *tested = a->shape.type == TYPE_BLANK ? b : a;
    context.is_quiet = true;
    const Node *value = lower(planner, tested, context, READ_ANY);
    if (!value || !check_untreated(planner, value, tested == a ? b : a)) return NULL;
    same = graph_apply(planner, NODE_IS_BLANK, 0, span, &value, 1);
  } else {
    if (is_equality) a = as_typed(planner, a, b);
    if (is_equality) b = as_typed(planner, b, a);
    Reading reading = comparison_reading(planner, a, b, is_equality, mixed);
    const Node *x = lower(planner, a, context, reading);
    const Node *y = x ? lower(planner, b, context, reading) : NULL;
    if (!y || (is_equality && (!check_untreated(planner, x, b) || !check_untreated(planner, y, a))))
      return NULL;
    if (reading != READ_TEXT && reading != READ_ANY)
      return graph_apply(planner, NODE_COMPARE, comparison, span, (const Node *[]){x, y}, 2);
    same = graph_apply(planner, NODE_SAME, 0, span, (const Node *[]){x, y}, 2);
  }
  return comparison == IF_EQUAL ? same : lower_negation(planner, same, span);
}

const Node *lower_comparisons(Planner *planner, const Expr *expr, LowerContext context) {
  Expr *const *operands = expr->operands.items;
  bool is_in = expr->kind == EXPR_IN;
  bool mixed = false;
  for (size_t i = 1; is_in && i < expr->operands.count; i++) mixed |= operands[i]->shape.type == TYPE_TEXT;
  Nodes parts = {0};
  for (size_t i = 1; i < expr->operands.count; i++)
    if (!graph_push(planner, &parts,
                    lower_comparison(planner, operands[is_in ? 0 : i - 1],
                                     is_in ? IF_EQUAL : expr->operators[i - 1], operands[i], mixed, context)))
      return NULL;
  return parts.count == 1
             ? parts.items[0]
             : graph_apply(planner, is_in ? NODE_OR : NODE_AND, 0, expr->span, parts.items, parts.count);
}
