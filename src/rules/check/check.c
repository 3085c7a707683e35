/* What each statement demands of its expressions. */
#include "base/text/display.h"
#include "rules/check/shape.h"

static bool check_criterion(Setting setting, const Labelled *criterion) {
  return shape_criterion(setting, criterion->expr, criterion->direction);
}

static bool check_value(Setting setting, Expr *expr) {
  return shape_value(setting, expr) && shape_has_no_range(setting, expr);
}

static bool check_prize(Setting setting, const Prize *prize) {
  if (!shape_condition(setting, prize->where) || !shape_has_no_range(setting, prize->where) ||
      !check_value(setting, prize->cost) || !check_value(setting, prize->total) ||
      !check_value(setting, prize->factor))
    return false;
  for (size_t i = 0; i < prize->per.count; i++)
    if (!shape_value(setting, prize->per.items[i])) return false;
  for (size_t i = 0; i < prize->by_count; i++)
    if (!check_criterion(setting, &prize->by[i])) return false;
  for (size_t i = 0; i < prize->amounts.count; i++) {
    const Shape *amount = &prize->amounts.items[i]->shape;
    if (!check_value(setting, prize->amounts.items[i])) return false;
    if (amount->names_rows || amount->names_entry || amount->needs_other_rows || amount->per_count > 0)
      return span_fail(
          setting.diagnostics, prize->amounts.items[i]->span,
          "an amount is the same for every entry; write a share of a value as in `pays 50%%, 30%% of purse`");
  }
  return true;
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
    if (!shape_condition(setting, rules->wheres.items[i]) || !shape_has_no_range(setting, where))
      return false;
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
    if (!shape_condition(setting, exclusion.condition) || !shape_has_no_range(setting, exclusion.condition) ||
        !shape_value(setting, exclusion.reason) || !shape_has_no_range(setting, exclusion.reason))
      return false;
  }
  for (size_t i = 0; i < rules->show_count; i++) {
    const Labelled *show = &rules->shows[i];
    bool is_columns = show->expr->kind == EXPR_RANGE && !show->is_labelled;
    if (show->spread && !shape_definition(setting, show->spread, show->expr->span)) return false;
    Setting inside = setting;
    inside.owner = show->spread;
    if (!shape_value(inside, show->expr) || (!is_columns && !shape_has_no_range(setting, show->expr)))
      return false;
  }
  for (size_t i = 0; i < rules->prize_count; i++)
    if (!check_prize(setting, &rules->prizes[i])) return false;
  if (rules->prize_count == 0 && rules_state(rules, ONCE_ONE_PRIZE))
    return span_fail(setting.diagnostics, rules->stated[ONCE_ONE_PRIZE],
                     "the rules have no prizes; add a `prize`, or remove this");
  return check_value(setting, rules->display) && check_criteria(setting);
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
         shape_keys(setting, rules->once_per) &&
         shape_keys(setting, (Exprs){&rules->once_by, rules->once_by != NULL}) &&
         shape_has_no_range(setting, rules->once_by) && check_row_statements(setting) &&
         check_entry_statements(setting);
}
