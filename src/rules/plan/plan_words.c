/* What messages and cures need to know of a plan. */
#include "base/text/case_fold.h"
#include "rules/plan/plan.h"
#include "rules/syntax/quoting.h"

bool column_is_treated_to(const PlanColumn *column, Cell cell) {
  for (size_t i = 0; cell.kind == CELL_PLAIN && i < column->treatment_count; i++)
    if (text_equal(cell_text(column->treatments[i].to), cell_text(cell))) return true;
  return false;
}

Facts plan_column_facts(const Plan *plan, size_t sheet, uint32_t column) {
  Facts facts = {.in_lookup = sheet > 0};
  if (column != NO_INDEX) facts.column = plan->sheets[sheet].columns[column].name;
  if (sheet > 0) facts.lookup = plan->rules->lookups[sheet - 1].name;
  return facts;
}

bool plan_hides_a_column(const Plan *plan, const Node *node) {
  for (size_t i = 0; i < plan->rules->definition_count; i++) {
    const Definition *definition = plan->rules->definitions[i];
    Span value = definition->value->span;
    if (value.part != node->span.part || value.start > node->span.start || value.end < node->span.end)
      continue;
    for (size_t c = 0; c < plan->sheets[0].column_count; c++)
      if (names_distance(plan->sheets[0].columns[c].name, definition->name) == 0) return true;
  }
  return false;
}

void plan_print_key(const Plan *plan, size_t key, Buffer *out) {
  const PlanKey *named = &plan->keys[key];
  if (named->definition || named->node->sheet == 0 || named->node->name.size > 0)
    quote_name(out, named->label);
  else
    buffer_add(out, span_text(named->node->span));
}

bool plan_names_entry(const Plan *plan, const Node *node) {
  for (size_t k = plan->contest_key_count; k < plan->key_count; k++) {
    const Node *key = plan->keys[k].node;
    if (node == key) return true;
    if (node->kind != NODE_READ) continue;
    const Node *cells = node->inputs.items[0];
    if (cells->kind == NODE_KEY
            ? (size_t)cells->variant == k
            : key->kind == NODE_READ && key->sheet == node->sheet && key->column == node->column)
      return true;
  }
  return false;
}

void plan_print_column(const Plan *plan, size_t sheet, uint32_t column, Buffer *out) {
  if (sheet > 0) quote_name(out, plan->rules->lookups[sheet - 1].name);
  if (sheet > 0) buffer_add_byte(out, '.');
  quote_name(out, plan->sheets[sheet].columns[column].name);
}

/* A key, or a value that is worked out, may come from any column. */
static bool may_read(const Node *node, uint32_t column) {
  return node->kind != NODE_READ || node->column == NO_INDEX || (node->sheet == 0 && node->column == column);
}

bool plan_compares(const Plan *plan, uint32_t column, Text text, Buffer *scratch) {
  for (size_t id = 0; column != NO_INDEX && id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    for (size_t i = 0; node->kind == NODE_SAME && i < 2; i++) {
      const Node *constant = node->inputs.items[i];
      if (constant->kind == NODE_CONSTANT && may_read(node->inputs.items[!i], column) &&
          case_fold_same(scratch, cell_text(constant->text), text))
        return true;
    }
  }
  for (size_t i = 0; column != NO_INDEX && i < plan->sheets[0].columns[column].treatment_count; i++)
    if (case_fold_same(scratch, plan->sheets[0].columns[column].treatments[i].from->text, text)) return true;
  return false;
}
