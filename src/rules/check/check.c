/* What each statement demands of its expressions. */
#include "base/text/display.h"
#include "rules/check/shape.h"

static bool check_no_range(Setting setting, const Expr *expr) {
  const Expr *range = expr ? expr->shape.range : NULL;
  return !range || span_fail(setting.diagnostics, range->span,
                             "a range stands for several values; pass it to an aggregate, as in sum(%s)",
                             excerpt(span_text(range->span)).text);
}

static bool check_criterion(Setting setting, const Labelled *criterion) {
  Expr *expr = criterion->expr;
  if (!expr) return true;
  if (!expr_is_countback(expr)) return shape_value(setting, expr) && check_no_range(setting, expr);
  return criterion->direction == DIRECTION_ALPHABETICAL
             ? span_fail(setting.diagnostics, expr->span, "a countback is `highest` or `lowest`")
             : shape_countback(setting, expr);
}

static bool check_criteria(Setting setting) {
  const Rules *rules = setting.rules;
  bool has_sides = false;
  for (size_t i = 0; i < rules->entry.count; i++) has_sides |= rules->entry.items[i]->shape.vs != NULL;
  for (size_t i = 0; i < rules->criterion_count; i++) {
    if (!check_criterion(setting, &rules->criteria[i])) return false;
    if (rules->criteria[i].block && (!has_sides || rules->entry_per_row))
      return span_fail(
          setting.diagnostics, rules->criteria[i].expr->span,
          "`among tied` needs to know who met whom; name both sides, as in `entry team = home vs away`");
  }
  return check_criterion(setting, &rules->list_by);
}

static bool check_row_statements(Setting setting) {
  const Rules *rules = setting.rules;
  for (size_t i = 0; i < rules->wheres.count; i++) {
    const Expr *where = rules->wheres.items[i];
    if (!shape_condition(setting, rules->wheres.items[i]) || !check_no_range(setting, where)) return false;
    if (where->shape.needs_other_rows)
      return span_fail(setting.diagnostics, where->shape.needs_other_rows->span,
                       "`where` sees one row at a time, and this needs more; use `exclude if` for whole "
                       "entries, or `where` inside an aggregate");
  }
  if (rules->entry_per_row && rules_state(rules, ONCE_ONCE))
    return span_fail(setting.diagnostics, rules->stated[ONCE_ONCE],
                     "with `entry … per row` no entry has a second row, so `once` would do nothing; remove "
                     "one of the two");
  for (size_t i = 0; i < rules->checks.count; i++)
    if (!shape_condition(setting, rules->checks.items[i])) return false;
  return true;
}

static bool check_entry_statements(Setting setting) {
  const Rules *rules = setting.rules;
  for (size_t i = 0; i < rules->exclusion_count; i++) {
    Exclusion exclusion = rules->exclusions[i];
    if (!shape_condition(setting, exclusion.condition) || !check_no_range(setting, exclusion.condition) ||
        !shape_value(setting, exclusion.reason) || !check_no_range(setting, exclusion.reason))
      return false;
  }
  for (size_t i = 0; i < rules->show_count; i++) {
    const Labelled *show = &rules->shows[i];
    bool is_columns = show->expr->kind == EXPR_RANGE && !show->is_labelled;
    if (!shape_value(setting, show->expr) || (!is_columns && !check_no_range(setting, show->expr)))
      return false;
  }
  return check_criteria(setting);
}

bool rules_check(Rules *rules, Diagnostics *diagnostics) {
  Setting setting = {.rules = rules,
                     .diagnostics = diagnostics,
                     .lookup_states = arena_zeroed(&rules->arena, rules->lookup_count, 1)};
  if (!setting.lookup_states) return false;
  for (size_t i = 0; i < rules->definition_count; i++)
    if (!shape_definition(setting, rules->definitions[i], rules->definitions[i]->span)) return false;
  const Lookup *roster = NULL;
  for (size_t i = 0; i < rules->lookup_count; i++) {
    if (!shape_lookup(setting, i)) return false;
    if (roster && rules->lookups[i].is_roster)
      return span_fail(diagnostics, rules->lookups[i].span,
                       "there can be only one roster; make this one a `lookup`");
    if (rules->lookups[i].is_roster) roster = &rules->lookups[i];
  }
  return shape_keys(setting, rules->contest) && shape_keys(setting, rules->entry) &&
         shape_keys(setting, (Exprs){&rules->judge, rules->judge != NULL}) &&
         shape_keys(setting, rules->once_per) && check_row_statements(setting) &&
         check_entry_statements(setting);
}
