/* The columns that feedback needs beyond those of the standings: to quote, to group by, and to keep secret.
 */
#include "rules/column_roles.h"
#include "rules/plan/judge_columns.h"
#include "rules/plan/planner.h"

static bool is_key(const Planner *planner, size_t position) {
  uint32_t column = planner->columns[0][position];
  return column != NO_INDEX && planner->plan->sheets[0].columns[column].is_key;
}

/* A column of the rules' own numbers, such as one headed Test, is not the round's. */
static bool is_marks(const Planner *planner, size_t position) {
  uint32_t column = planner->columns[0][position];
  return column != NO_INDEX && planner->plan->sheets[0].columns[column].is_numeric &&
         !column_names_a_round(planner->plan->sheets[0].header->folded[position]);
}

static const Node *read_text(Planner *planner, size_t position) {
  return lower_column(planner, 0, position, planner->rules->criteria[0].expr->span, row_context(planner),
                      READ_TEXT);
}

bool plan_feedback(Planner *planner) {
  Plan *plan = planner->plan;
  const Names *header = plan->sheets[0].header;
  plan->named_judge = plan->judge;
  if (!lower_keys(planner, planner->rules->comments, row_context(planner), &plan->comments) ||
      (plan->judge && !graph_push(planner, &plan->senders, plan->judge)))
    return false;
  size_t round =
      planner->rules->stacked.count > 0 && !is_key(planner, header->count) ? header->count : SIZE_MAX;
  for (size_t at = 0; at < header->count; at++) {
    Text name = header->folded[at];
    if (is_key(planner, at)) continue;
    if (round == SIZE_MAX && heading_names_parts(name) && !is_marks(planner, at)) round = at;
    /* In a form, a bare Name is the sender's. */
    if (!column_names_a_sender(name) && !(text_is_word(name, "name") && planner->columns[0][at] == NO_INDEX))
      continue;
    const Node *sender = read_text(planner, at);
    if (!graph_push(planner, &plan->senders, sender)) return false;
    if (!plan->named_judge && column_names_a_judge(name)) plan->named_judge = sender;
  }
  /* The day of a judge's visit would tell who it was. */
  bool is_day = round < header->count &&
                (text_is_word(header->folded[round], "date") || text_is_word(header->folded[round], "day"));
  if (round == SIZE_MAX || (is_day && plan->named_judge)) return true;
  plan->round = read_text(planner, round);
  return plan->round;
}
