/* Turning statements into a plan. */
#include "base/text/display.h"
#include "rules/check/shape.h"
#include "rules/plan/planner.h"

/* ---- Contests, entries and judges ---- */

static bool add_key(Planner *planner, PlanKey key) {
  Plan *plan = planner->plan;
  PlanKey *slot = key.node ? arena_push(&plan->arena, &plan->keys, &plan->key_count, sizeof key) : NULL;
  key.roster_column = NO_INDEX;
  if (slot) *slot = key;
  return slot;
}

/* The noun heads a lone key whose column has no heading. */
static bool add_keys(Planner *planner, Exprs keys, const char *noun) {
  for (size_t i = 0; i < keys.count; i++) {
    const Expr *key = keys.items[i];
    Nodes nodes = {0};
    if (!lower_each(planner, key, row_context(planner), READ_TEXT, &nodes)) return false;
    for (size_t k = 0; k < nodes.count; k++) {
      Text label = key->kind == EXPR_RANGE ? node_column(planner->plan, nodes.items[k])->name : key->text;
      if (name_is_no_heading(label) && nodes.count == 1 && keys.count == 1) label = text_of(noun);
      if (!add_key(planner, (PlanKey){.label = label, .node = nodes.items[k], .definition = key->definition}))
        return false;
    }
  }
  return true;
}

/* Marks the main sheet's columns that these nodes need. */
static bool mark_key_columns(Plan *plan, size_t first_key, const Node *also, bool names_entry) {
  bool *reached = memory_zeroed(plan->node_count, sizeof *reached);
  if (!reached) return false;
  for (size_t i = first_key; i < plan->key_count; i++) reached[plan->keys[i].node->id] = true;
  if (also) reached[also->id] = true;
  plan_mark_inputs(plan, reached);
  for (size_t id = 0; id < plan->node_count; id++) {
    if (!reached[id] || plan->nodes[id]->kind != NODE_COLUMN) continue;
    plan->sheets[0].columns[plan->nodes[id]->column].is_key = true;
    plan->sheets[0].columns[plan->nodes[id]->column].names_entry |= names_entry;
  }
  memory_free(reached);
  return true;
}

static bool is_named_by_rules(const Planner *planner, size_t position) {
  for (size_t i = 0; i < planner->rules->wanted[0].count; i++)
    if (planner->positions[0][i] == position) return true;
  return false;
}

/* The first column that is not the contest's or the judge's. One with no heading is a margin or a row number,
 * unless the column after it is one that the rules use. */
static bool add_default_entry(Planner *planner) {
  Plan *plan = planner->plan;
  const Names *header = plan->sheets[0].header;
  Span span = planner->rules->criteria[0].expr->span;
  size_t chosen = header->count;
  for (size_t at = 0; at < header->count; at++) {
    bool is_taken = plan_reads(plan, plan->judge, 0, at);
    for (size_t i = 0; i < plan->contest_key_count; i++)
      is_taken |= plan_reads(plan, plan->keys[i].node, 0, at);
    if (is_taken) continue;
    if (name_is_no_heading(header->names[at]) || chosen == header->count || !is_named_by_rules(planner, at))
      chosen = at;
    if (!name_is_no_heading(header->names[at])) break;
  }
  if (chosen == header->count)
    return diagnostics_fail_as(planner->diagnostics, "no-entry", PODIUM_BAD_REQUEST, planner->headers[0].at,
                               "no column is left to be the entry; name one with `entry COLUMN`");
  plan->entry_is_default = true;
  Text label = name_is_no_heading(header->names[chosen]) ? text_of("entry") : header->names[chosen];
  return add_key(planner,
                 (PlanKey){.label = label,
                           .node = lower_column(planner, 0, chosen, span, row_context(planner), READ_TEXT)});
}

static bool plan_keys(Planner *planner) {
  Plan *plan = planner->plan;
  const Rules *rules = planner->rules;
  if (!add_keys(planner, rules->contest, "contest")) return false;
  plan->contest_key_count = plan->key_count;
  if (rules->judge && !(plan->judge = lower(planner, rules->judge, row_context(planner), READ_TEXT)))
    return false;
  if (!mark_key_columns(plan, 0, plan->judge, false)) return false;
  if (!(rules->entry.count > 0 ? add_keys(planner, rules->entry, "entry") : add_default_entry(planner)))
    return false;
  const Node *entry = plan->keys[plan->key_count - 1].node;
  plan->entry_is_block = rules->layout_has_blocks && plan_reads(plan, entry, 0, 1);
  return mark_key_columns(plan, plan->contest_key_count, NULL, true);
}

static bool mark_followers(Plan *plan) {
  enum { UNSEEN, FOLLOWS, NEEDS_A_ROW };
  uint8_t *states = memory_zeroed(plan->node_count, 1);
  if (!states) return false;
  for (size_t i = 0; i < plan->key_count; i++)
    if (plan->keys[i].roster_column != NO_INDEX) states[plan->keys[i].node->id] = FOLLOWS;
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    bool needs_row = node->kind == NODE_COLUMN || node->kind == NODE_ROW || node->kind == NODE_SIDE;
    for (size_t i = 0; i < node->inputs.count; i++)
      needs_row |= node->inputs.items[i] && states[node->inputs.items[i]->id] == NEEDS_A_ROW;
    if (states[id] == UNSEEN) states[id] = needs_row ? NEEDS_A_ROW : FOLLOWS;
  }
  for (PlanKey *key = plan->keys; key < plan->keys + plan->key_count; key++)
    key->follows_roster = states[key->node->id] == FOLLOWS;
  memory_free(states);
  return true;
}

static bool plan_roster(Planner *planner, size_t lookup) {
  Plan *plan = planner->plan;
  const Lookup *roster = &planner->rules->lookups[lookup];
  plan->roster_keys = arena_array(&plan->arena, roster->on.ours.count, sizeof(uint32_t));
  if (!plan->roster_keys) return false;
  for (size_t i = 0; i < roster->on.ours.count; i++) {
    uint32_t key = lower_key_number(planner, roster->on.ours.items[i]);
    if (key == NO_INDEX)
      return span_fail(planner->diagnostics, roster->on.ours.items[i]->span,
                       "a roster matches on the contest's and the entry's columns, and this is neither; use "
                       "`lookup` for other keys");
    plan->roster_keys[i] = key;
    plan->keys[key].roster_column = plan->sheets[lookup + 1].keys[i];
  }
  bool names_contest = false;
  for (size_t i = 0; i < plan->contest_key_count; i++)
    names_contest |= plan->keys[i].roster_column != NO_INDEX;
  if (!mark_followers(plan)) return false;
  for (size_t i = 0; i < plan->key_count; i++) {
    const PlanKey *key = &plan->keys[i];
    if (!key->follows_roster && (names_contest || i >= plan->contest_key_count))
      return span_fail(planner->diagnostics, roster->span,
                       "the roster must match on %s too; add it after `on`", quoted(key->label).text);
  }
  plan->roster_match = lower_match(planner, lookup, row_context(planner));
  return plan->roster_match;
}

static bool plan_lookups(Planner *planner) {
  for (size_t i = 0; i < planner->rules->lookup_count; i++) {
    const Lookup *lookup = &planner->rules->lookups[i];
    PlanSheet *sheet = &planner->plan->sheets[i + 1];
    sheet->key_count = lookup->on.theirs.count;
    sheet->keys = arena_array(&planner->plan->arena, sheet->key_count, sizeof(uint32_t));
    for (size_t k = 0; sheet->keys && k < sheet->key_count; k++)
      sheet->keys[k] =
          bind_column(planner, i + 1, planner->positions[i + 1][lookup->on.theirs.items[k]->wanted]);
    if (planner->plan->arena.failed || (lookup->is_roster && !plan_roster(planner, i))) return false;
  }
  return true;
}

/* ---- Rows ---- */

static bool plan_check(Planner *planner, const Expr *expr) {
  Plan *plan = planner->plan;
  Over over;
  Nodes nodes = {0};
  if (!shape_over(&expr->shape, NULL, expr->span, planner->diagnostics, &over) ||
      !lower_each(planner, expr, context_of(planner, lower_over(planner, over)), READ_NUMBER, &nodes))
    return false;
  for (size_t i = 0; i < nodes.count; i++) {
    Check *check = arena_push(&plan->arena, &plan->checks, &plan->check_count, sizeof *check);
    if (!check) return false;
    *check = (Check){nodes.items[i], expr};
  }
  return true;
}

static bool plan_where(Planner *planner) {
  Plan *plan = planner->plan;
  Exprs wheres = planner->rules->wheres;
  if (wheres.count == 0) return true;
  Span span = wheres.items[0]->span;
  Nodes all = {0};
  Nodes apart = {0};
  for (size_t i = 0; i < wheres.count; i++) {
    const Node *where = lower(planner, wheres.items[i], row_context(planner), READ_NUMBER);
    if (!graph_push(planner, &all, where) ||
        (!(where->uses & USES_THE_ROSTER) && !graph_push(planner, &apart, where)))
      return false;
  }
  plan->where = graph_apply(planner, NODE_AND, true, span, all.items, all.count);
  if (!plan->where || apart.count == all.count) return plan->where;
  plan->where_apart_from_roster = apart.count > 0
                                      ? graph_apply(planner, NODE_AND, true, span, apart.items, apart.count)
                                      : graph_number(planner, plan_rows(plan), number_whole(1), span);
  return plan->where_apart_from_roster;
}

static bool plan_rows_statements(Planner *planner) {
  Plan *plan = planner->plan;
  const Rules *rules = planner->rules;
  if (!plan_where(planner)) return false;
  for (size_t i = 0; i < rules->checks.count; i++)
    if (!plan_check(planner, rules->checks.items[i])) return false;
  /* Columns beside `vs` tell an unplayed match even where nothing uses their `let`. */
  for (size_t i = 0; plan->has_sides && i < rules->definition_count; i++) {
    const Expr *value = rules->definitions[i]->value;
    if (value->kind == EXPR_VS && !lower_each(planner, value, row_context(planner), READ_ANY, &(Nodes){0}))
      return false;
  }
  if (rules->once_by && !(plan->once_by = lower(planner, rules->once_by, row_context(planner), READ_ORDERED)))
    return false;
  return lower_keys(planner, rules->once_per, row_context(planner), &plan->once_keys);
}

/* It comes last, so that the columns which only `stack` reads do too. */
static bool plan_reshaping(Planner *planner) {
  enum { ITEM_BITS = 16 };
  Plan *plan = planner->plan;
  const Rules *rules = planner->rules;
  PlanSheet *sheet = &plan->sheets[0];
  plan->split = arena_array(&plan->arena, rules->split_count, sizeof(uint32_t));
  for (size_t i = 0; plan->split && i < rules->split_count; i++)
    plan->split[i] = bind_column(planner, 0, planner->positions[0][rules->splits[i].column->wanted]);
  sheet->row_width = sheet->column_count;
  Nodes reads = {0};
  if (!lower_keys(planner, rules->stacked, row_context(planner), &reads)) return false;
  plan->stacked = arena_array(&plan->arena, reads.count, sizeof(uint32_t));
  if (plan->arena.failed) return false;
  uint32_t values = reads.count > 0 ? planner->columns[0][sheet->header->count + 1] : NO_INDEX;
  for (size_t i = 0; i < reads.count; i++) {
    uint32_t column = reads.items[i]->column;
    for (size_t k = 0; k < i; k++)
      if (plan->stacked[k] == column)
        return span_fail(planner->diagnostics, rules->stated[ONCE_STACK], "%s is stacked twice; name it once",
                         quoted(sheet->columns[column].name).text);
    plan->stacked[plan->stacked_count++] = column;
    sheet->columns[column].is_numeric |= values != NO_INDEX && sheet->columns[values].is_numeric;
  }
  plan->item_bits = reads.count + rules->split_count > 0 ? ITEM_BITS : 0;
  return true;
}

/* A lookup that only entries use is matched for rows too, when its keys are in doubt. */
static bool plan_matches(Planner *planner) {
  Plan *plan = planner->plan;
  for (size_t id = 0, count = plan->node_count; id < count; id++) {
    size_t sheet = plan->nodes[id]->sheet;
    if (plan->nodes[id]->kind != NODE_MATCH || plan->sheets[sheet].match) continue;
    plan->sheets[sheet].match = lower_match(planner, sheet - 1, row_context(planner));
    if (!plan->sheets[sheet].match) return false;
  }
  return true;
}

bool plan_make(Plan *plan, const Rules *rules, const SheetHeader *headers, bool for_feedback,
               Diagnostics *diagnostics) {
  *plan = (Plan){.rules = rules,
                 .list_by = NO_INDEX,
                 .exclusion = NO_INDEX,
                 .added = NO_INDEX,
                 .row_count = NO_INDEX,
                 .display = NO_INDEX};
  Planner planner = {.plan = plan, .rules = rules, .headers = headers, .diagnostics = diagnostics};
  hash_table_init(&planner.nodes, 0);
  hash_table_init(&planner.lowered, sizeof(Lowered));
  const Scope *rows = graph_scope(&planner, (Scope){.kind = SCOPE_ROW});
  bool ok = rows && graph_scope(&planner, (Scope){SCOPE_ENTRY, .base = rows}) && bind_names(&planner) &&
            plan_keys(&planner) && plan_lookups(&planner) && plan_outputs(&planner) &&
            plan_rows_statements(&planner) && (!for_feedback || plan_feedback(&planner)) &&
            plan_check_stages(&planner) && plan_matches(&planner) && plan_safeguards(&planner) &&
            plan_reshaping(&planner) && bind_treatments(&planner) && !planner.key.failed &&
            !plan->arena.failed && plan_schedule(plan);
  hash_table_free(&planner.nodes);
  hash_table_free(&planner.lowered);
  buffer_free(&planner.key);
  return ok;
}

void plan_free(Plan *plan) { arena_free(&plan->arena); }
