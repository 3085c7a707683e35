/* Planning what is worked out for each entry: criteria, exclusions, prizes and what is printed. */
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "rules/plan/planner.h"

static bool add_output(Planner *planner, Output output, uint32_t *number) {
  Plan *plan = planner->plan;
  Output *slot =
      output.node ? arena_push(&plan->arena, &plan->outputs, &plan->output_count, sizeof output) : NULL;
  if (slot) output.is_late |= (output.node->uses & USES_STANDINGS) != 0;
  if (slot) *slot = output;
  if (slot && number) *number = (uint32_t)plan->output_count - 1;
  return slot;
}

bool plan_add_output(Planner *planner, const Node *node, uint32_t *number) {
  return add_output(planner, (Output){.node = node}, number);
}

static bool add_criterion(Planner *planner, const Labelled *criterion, bool is_first, uint32_t *number) {
  LowerContext context = entry_context(planner);
  context.is_quiet = !is_first;
  const Node *node = lower_criterion(planner, criterion->expr, criterion->direction, context);
  const Node *cells = node && node->kind == NODE_READ ? node->inputs.items[0] : NULL;
  Output output = {criterion->label,
                   node,
                   criterion->direction,
                   expr_is_countback(criterion->expr),
                   cells && cells->kind == NODE_KEY &&
                       (size_t)cells->variant >= planner->plan->contest_key_count,
                   criterion->block,
                   criterion->repeats,
                   false};
  if (node && criterion->block && (node->uses & USES_ALL_CONTESTS))
    return span_fail(
        planner->diagnostics, criterion->expr->span,
        "`among tied` sees only the matches between level entries, and this looks at all contests; "
        "give it a `then` of its own");
  return add_output(planner, output, number);
}

static bool add_spread(Planner *planner, const Labelled *show) {
  Plan *plan = planner->plan;
  const Scope *groups = lower_over(planner, (Over){OVER_GROUPS, show->spread});
  const Node *node = lower(planner, show->expr, (LowerContext){groups, .owner = groups}, READ_SHOWN);
  Spread *slot = node ? arena_push(&plan->arena, &plan->spreads, &plan->spread_count, sizeof *slot) : NULL;
  if (slot) *slot = (Spread){show, node, plan->show_count};
  return slot;
}

static bool plan_shows(Planner *planner) {
  Plan *plan = planner->plan;
  for (const Labelled *show = planner->rules->shows;
       show && show < planner->rules->shows + planner->rules->show_count; show++) {
    Nodes nodes = {0};
    if (show->spread ? !add_spread(planner, show)
                     : !lower_each(planner, show->expr, entry_context(planner), READ_SHOWN, &nodes))
      return false;
    for (size_t i = 0; i < nodes.count; i++) {
      Text label = show->expr->kind == EXPR_RANGE ? node_column(plan, nodes.items[i])->name : show->label;
      if (!add_output(planner, (Output){.label = label, .node = nodes.items[i]}, NULL)) return false;
    }
    plan->show_count += nodes.count;
  }
  return true;
}

static const Node *or_else(Planner *planner, const Node *value, const Node *otherwise) {
  return value ? graph_call(planner, function_named("default"), value->span,
                            (const Node *[]){value, otherwise}, 2)
               : NULL;
}

bool plan_exclusions(Planner *planner) {
  const Rules *rules = planner->rules;
  LowerContext context = entry_context(planner);
  Nodes inputs = {0};
  if (planner->has_planned_exclusions) return true;
  planner->has_planned_exclusions = planner->is_planning_exclusions = true;
  for (size_t i = 0; i < rules->exclusion_count; i++) {
    Exclusion exclusion = rules->exclusions[i];
    Span span = exclusion.condition->span;
    const Node *condition = lower(planner, exclusion.condition, context, READ_NUMBER);
    if (!graph_push(planner, &inputs,
                    or_else(planner, condition, graph_number(planner, context.scope, number_whole(0), span))))
      return false;
    Buffer words = {0};
    buffer_add_string(&words, "excluded: ");
    buffer_add(&words, span_words(&planner->plan->arena, span));
    const Node *reason = words.failed ? NULL : graph_text(planner, context.scope, buffer_text(&words), span);
    buffer_free(&words);
    if (reason && exclusion.reason)
      reason = or_else(planner, lower(planner, exclusion.reason, context, READ_TEXT), reason);
    if (!graph_push(planner, &inputs, reason)) return false;
  }
  planner->is_planning_exclusions = false;
  if (inputs.count > 0)
    planner->exclusion =
        graph_call(planner, function_named("if"), inputs.items[0]->span, inputs.items, inputs.count);
  return inputs.count == 0 || planner->exclusion;
}

static const Node *has_any(Planner *planner, const Node *node, Nodes values) {
  Span span = node->span;
  return lower_negation(planner,
                        lower_negation(planner, graph_count(planner, node->scope, span, values), span), span);
}

const Node *plan_has_value(Planner *planner, const Node *value) {
  if (!value) return NULL;
  if (node_is_list(value)) return has_any(planner, value, (Nodes){&value, 1});
  return lower_negation(planner, graph_apply(planner, NODE_IS_BLANK, 0, value->span, &value, 1), value->span);
}

const Node *plan_has_place(Planner *planner) {
  const Output *first = &planner->plan->outputs[0];
  const Node *value = first->node;
  Span span = value->span;
  bool is_lowest_sum = first->direction == DIRECTION_LOWEST && node_calls(value, FUNCTION_ADDS);
  const Node *has_value =
      is_lowest_sum ? has_any(planner, value, value->inputs) : plan_has_value(planner, value);
  if (!planner->exclusion) return has_value;
  const Node *takes_part = graph_apply(planner, NODE_IS_BLANK, 0, span, &planner->exclusion, 1);
  return graph_apply(planner, NODE_AND, 0, span, (const Node *[]){takes_part, has_value}, 2);
}

/* ---- Prizes ---- */

static bool add_value(Planner *planner, const Expr *expr, Reading reading, uint32_t *number) {
  *number = NO_INDEX;
  return !expr || plan_add_output(planner, lower(planner, expr, entry_context(planner), reading), number);
}

static bool plan_prize(Planner *planner, const Prize *prize, PlanPrize *planned) {
  Plan *plan = planner->plan;
  Nodes keys = {0};
  if (!add_value(planner, prize->where, READ_NUMBER, &planned->where) ||
      !add_value(planner, prize->cost, READ_NUMBER, &planned->cost) ||
      !add_value(planner, prize->total, READ_NUMBER, &planned->total) ||
      !add_value(planner, prize->factor, READ_NUMBER, &planned->factor) ||
      !lower_keys(planner, prize->per, entry_context(planner), &keys))
    return false;
  planned->first_key = (uint32_t)plan->output_count;
  planned->key_count = keys.count;
  for (size_t k = 0; k < keys.count; k++)
    if (!plan_add_output(planner, keys.items[k], NULL)) return false;
  planned->first_criterion = (uint32_t)plan->output_count;
  for (size_t i = 0; i < prize->by_count; i++)
    if (!add_criterion(planner, &prize->by[i], i == 0, NULL)) return false;
  for (size_t i = 0; i < prize->amounts.count; i++)
    if (!graph_push(planner, &planned->amounts,
                    lower(planner, prize->amounts.items[i], entry_context(planner), READ_NUMBER)))
      return false;
  return true;
}

static bool plan_prizes(Planner *planner) {
  Plan *plan = planner->plan;
  const Rules *rules = planner->rules;
  size_t first_output = plan->output_count;
  plan->prizes = arena_zeroed(&plan->arena, rules->prize_count, sizeof(PlanPrize));
  for (planner->prizes_given = 0; plan->prizes && planner->prizes_given < rules->prize_count;
       planner->prizes_given++)
    if (!plan_prize(planner, &rules->prizes[planner->prizes_given], &plan->prizes[planner->prizes_given]))
      return false;
  plan->prize_count = rules->prize_count;
  for (size_t i = first_output; i < plan->output_count; i++) plan->outputs[i].is_late = true;
  return plan->prizes;
}

/* ---- All of them ---- */

/* The columns of `show … per` are not known yet, so beside one any label may be right. */
bool plan_has_label(const Plan *plan, Nearest *nearest, Buffer *scratch) {
  static const char *const OF_PRIZES[] = {"prize", "amount"};
  bool is_known = false;
  for (size_t i = 0; i < plan->criterion_count + plan->show_count; i++) {
    is_known |= case_fold_same(scratch, plan->outputs[i].label, nearest->wanted);
    nearest_offer(nearest, plan->outputs[i].label);
  }
  for (size_t i = 0; plan->prize_count > 0 && i < COUNT_OF(OF_PRIZES); i++)
    is_known |= text_is_word(nearest->wanted, OF_PRIZES[i]);
  return is_known;
}

/* The labels of `show … per` come with the sheet, so the last stage checks again. */
static bool check_hidden(Planner *planner, Hidden hidden) {
  const Plan *plan = planner->plan;
  Nearest nearest = {.wanted = hidden.label};
  if (plan_has_label(plan, &nearest, &planner->key) || plan->spread_count > 0) return true;
  return nearest_is_close(&nearest)
             ? span_fail(planner->diagnostics, hidden.span,
                         "no column of values has this label; did you mean %s?", quoted(nearest.best).text)
             : span_fail(
                   planner->diagnostics, hidden.span,
                   "no column of values has this label; write that of a criterion or a `show`, such as %s",
                   quoted(plan->outputs[0].label).text);
}

static bool plan_display(Planner *planner) {
  LowerContext context = entry_context(planner);
  context.is_quiet = true;
  return !planner->rules->display ||
         plan_add_output(planner, lower(planner, planner->rules->display, context, READ_TEXT),
                         &planner->plan->display);
}

bool plan_outputs(Planner *planner) {
  Plan *plan = planner->plan;
  const Rules *rules = planner->rules;
  bool has_blocks = false;
  planner->prizes_given = rules->prize_count;
  for (size_t i = 0; i < rules->criterion_count; i++) {
    if (!add_criterion(planner, &rules->criteria[i], i == 0, NULL)) return false;
    has_blocks |= rules->criteria[i].block != 0;
  }
  plan->criterion_count = rules->criterion_count;
  LowerContext other_side = row_context(planner);
  other_side.flipped = true;
  if ((has_blocks && !lower_keys(planner, rules->entry, other_side, &plan->opponent)) ||
      !plan_exclusions(planner))
    return false;
  planner->first_shown_node = plan->node_count;
  if (!plan_shows(planner) || !plan_prizes(planner)) return false;
  planner->first_shown_node = 0;
  for (size_t i = 0; i < rules->hidden_count; i++)
    if (!check_hidden(planner, rules->hidden[i])) return false;
  return plan_display(planner) &&
         (!rules->list_by.expr || add_criterion(planner, &rules->list_by, false, &plan->list_by)) &&
         (!planner->exclusion || plan_add_output(planner, planner->exclusion, &plan->exclusion));
}

static bool check_is_early(Planner *planner, const Node *node) {
  if (!(node->uses & USES_STANDINGS)) return true;
  for (size_t i = 0; i < node->inputs.count; i++)
    if (node->inputs.items[i] && !check_is_early(planner, node->inputs.items[i])) return false;
  return span_fail(
      planner->diagnostics, node->span,
      "this is known only once the entries have been ranked, so it can stand only in `show` and `prize`; "
      "for a place by some value, name that, as in place(score)");
}

bool plan_check_stages(Planner *planner) {
  const Plan *plan = planner->plan;
  for (size_t i = 0; i < plan->output_count; i++) {
    bool is_early =
        i < plan->criterion_count || i == plan->list_by || i == plan->exclusion || i == plan->display;
    if (is_early && !check_is_early(planner, plan->outputs[i].node)) return false;
  }
  for (size_t i = 0; i < plan->check_count; i++)
    if (!check_is_early(planner, plan->checks[i].node)) return false;
  return true;
}
