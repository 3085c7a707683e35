/* `check`: saying which rows fail, and with what values. */
#include "base/text/display.h"
#include "tally/evaluate/evaluate.h"
#include "tally/intake/intake.h"

enum { VALUES_SHOWN = 4, NODES_SEARCHED = 100 };

typedef struct {
  const Node *nodes[VALUES_SHOWN];
  size_t count, visits_left;
} Shown;

/* Finds the cells and aggregates that a condition is made of. */
static void find_values(const Node *node, const Scope *scope, Shown *shown) {
  if (!node || shown->count == VALUES_SHOWN || shown->visits_left == 0) return;
  shown->visits_left--;
  if (node->kind == NODE_CONSTANT || node->kind == NODE_KEY || node->kind == NODE_SCALAR ||
      node_is(node, TRAIT_UNIT_BY_UNIT)) {
    for (size_t i = 0; i < node->inputs.count; i++) find_values(node->inputs.items[i], scope, shown);
    return;
  }
  for (size_t i = 0; i < shown->count; i++)
    if (shown->nodes[i] == node) return;
  if (node->scope == scope && !node_is_list(node)) shown->nodes[shown->count++] = node;
}

static void print_value(Frame *frame, const Node *node, size_t unit, Buffer *out) {
  const PlanColumn *column = node_column(frame->plan, node);
  bool has_cell = node->kind == NODE_READ && vector_cell(input_vector(frame, node, 0), unit).size > 0;
  const Vector *value = has_cell ? input_vector(frame, node, 0) : frame_vector(frame, node);
  buffer_format(out, "%s is ",
                excerpt(column                ? column->name
                        : node->name.size > 0 ? node->name
                                              : span_text(node->span))
                    .text);
  if (vector_blank_at(value, unit))
    buffer_add_string(out, "blank");
  else if (vector_cell(value, unit).size > 0)
    buffer_add_string(out, (numbers_blank_at(frame_numbers(frame, node), unit) ? quoted : excerpt)(
                               cell_text(value->cells[unit]))
                               .text);
  else
    number_print(out, numbers_get(&value->numbers, unit), 6);
}

static void report_failure(Frame *frame, const Check *check, const Shown *shown, size_t unit) {
  const Scope *scope = check->node->scope;
  const Node *first = shown->count > 0 ? shown->nodes[0] : check->node;
  Location at = context_cell_location(frame->context, 0, first->sheet == 0 ? first->column : NO_INDEX,
                                      frame->units[scope->id].lines[unit]);
  if (!diagnostics_admits(&frame->log->diagnostics, at)) return;
  Buffer *out = &frame->log->scratch;
  out->size = 0;
  if (scope->kind != SCOPE_ROW) frame_print_entry(frame, scope, unit, out);
  Excerpt entry = quoted(buffer_text(out));
  out->size = 0;
  Text condition = span_words(frame->arena, check->expr->span);
  buffer_format(out, "%s fails `check %s`", scope->kind == SCOPE_ROW ? "this row" : entry.text,
                excerpt(condition).text);
  for (size_t i = 0; i < shown->count; i++) {
    buffer_add_string(out, i == 0 ? ": " : ", ");
    print_value(frame, shown->nodes[i], unit, out);
  }
  Diagnostic failure = diagnostic_new(check->node->is_local ? "row-fails-check" : "fails-check", at,
                                      "%s; correct the sheet, or the check", buffer_string(out));
  diagnostic_add_fact(&failure, "check", condition);
  diagnostics_add_error(&frame->log->diagnostics, failure);
}

/* A check that does not look at the sides fails for both, and that is one error. */
static bool is_second_side(const Frame *frame, const Check *check, size_t unit) {
  const Shape *shape = &check->expr->shape;
  return check->node->scope->kind == SCOPE_ROW && !shape->vs && !shape->needs_other_rows && unit > 0 &&
         frame->rows.numbers[unit] == frame->rows.numbers[unit - 1];
}

bool checks_run(Frame *frame, bool of_rows) {
  const Plan *plan = frame->plan;
  for (size_t i = 0; i < plan->check_count; i++) {
    const Check *check = &plan->checks[i];
    if ((check->node->scope->kind == SCOPE_ROW) != of_rows) continue;
    if (!faults_report(frame, check->node, NULL)) return false;
    const Numbers *holds = frame_numbers(frame, check->node);
    if (numbers_never_false(holds)) continue;
    Shown shown = {.visits_left = NODES_SEARCHED};
    find_values(check->node, check->node->scope, &shown);
    for (size_t unit = 0; unit < holds->count; unit++)
      if (numbers_false_at(holds, unit) && !is_second_side(frame, check, unit))
        report_failure(frame, check, &shown, unit);
  }
  return log_ok(frame->log);
}
