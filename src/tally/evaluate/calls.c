/* Handing a call's operands to its function's kernel, and taking what that gives. */
#include "tally/criteria.h"
#include "tally/evaluate/evaluate.h"

/* ---- Operands ---- */

/* A feed's values, with a blank wherever its condition is not true. */
static const Vector *values_fed(Frame *frame, const Node *feed, size_t count) {
  const Vector *values = input_vector(frame, feed, 0);
  if (!feed->inputs.items[1]) return values;
  uint32_t *competing = array_of_indexes(frame->arena, count);
  Vector *left = arena_array(frame->arena, 1, sizeof *left);
  for (size_t i = 0; competing && i < count; i++)
    if (!numbers_true_at(input_numbers(frame, feed, 1), i)) competing[i] = NO_INDEX;
  return competing && left && vector_gather(frame->arena, values, competing, count, left) ? left : NULL;
}

static bool take_cells(Frame *frame, const Node *read, size_t count, Operand *operand) {
  const PlanColumn *column = node_column(frame->plan, read);
  bool *is_treated = column->treatment_count > 0 ? arena_array(frame->arena, count, sizeof(bool)) : NULL;
  operand->cells = input_vector(frame, read, 0)->cells;
  operand->is_treated = is_treated;
  for (size_t i = 0; is_treated && i < count; i++)
    is_treated[i] = column_is_treated_to(column, operand->cells[i]);
  return !frame->arena->failed;
}

/* The column whose cells a text is, through `vs` and the like; NULL where it is worked out. */
static const Node *column_beneath(const Node *node) {
  while (node->column == NO_INDEX && node->inputs.count > 0 && node_carries(node, 0))
    node = node->inputs.items[0];
  return node->column == NO_INDEX ? NULL : node;
}

static bool take_marks(Frame *frame, const Node *text, size_t count, Operand *operand) {
  const Node *column = column_beneath(text);
  const Line *lines = column == text && text->kind == NODE_READ && text->sheet > 0
                          ? NULL
                          : frame->units[text->scope->id].lines;
  uint8_t *marks = arena_array(frame->arena, count, 1);
  for (size_t i = 0; marks && i < count; i++) {
    Line line = lines ? lines[i] : cell_line(frame, text, i);
    if (i > 0 && lines && line_input(line) == line_input(lines[i - 1])) {
      marks[i] = marks[i - 1];
      continue;
    }
    const InputColumn *spelling =
        column ? context_column(frame->context, column->sheet, column->column, line) : NULL;
    marks[i] = (uint8_t)(spelling ? spelling->mark : MARK_OPEN);
  }
  operand->marks = marks;
  return marks;
}

static bool check_setting(Frame *frame, const Node *node, const Parameter *parameter, const Numbers *values) {
  Number value = values->count > 0 ? numbers_get(values, 0) : number_whole(1);
  return (!number_is_blank(value) && number_sign(value) > 0) ||
         span_fail(&frame->log->diagnostics, node->span, "%s needs a number above 0 as its %s",
                   node->function->name, parameter->name);
}

static bool take_operand(Frame *frame, const Node *node, size_t i, size_t count, Result *result,
                         Operand *operand) {
  const Node *input = node->inputs.items[i];
  const Parameter *parameter = node_parameter(node, i);
  *operand =
      (Operand){input->kind == NODE_FEED ? values_fed(frame, input, count) : frame_vector(frame, input),
                .list = frame->results[input->id].list};
  if (!operand->values) return false;
  if (input->scope != node->scope) {
    operand->list_of = frame_map(frame, node->scope, input->scope);
    return operand->list_of && faults_hand_down(frame, input, operand->list_of, count, result);
  }
  if (parameter->kind == TAKES_COLUMN) return take_cells(frame, input, count, operand);
  if (i == 0 && node_calls(node, FUNCTION_READS_FIGURES)) return take_marks(frame, input, count, operand);
  if (parameter->kind == TAKES_SETTING)
    return check_setting(frame, node, parameter, &operand->values->numbers);
  return node->kind != NODE_ACROSS || faults_report_across(frame, input);
}

/* ---- Further criteria ---- */

bool evaluate_criterion(Frame *frame, const Node *node, size_t count, Result *result) {
  (void)count;
  const Result *value = &frame->results[node->inputs.items[0]->id];
  result->vector = value->vector;
  if (value->list)
    result->list =
        list_sort_for_countback(frame->arena, value->list, node->variant == DIRECTION_LOWEST, frame->threads);
  return !value->list || result->list;
}

const uint32_t *frame_rank_by_criteria(Frame *frame, const Node *node) {
  Nodes criteria = node_criteria(node);
  Output *outputs = arena_array(frame->arena, criteria.count, sizeof *outputs);
  Score *scores = arena_array(frame->arena, criteria.count, sizeof *scores);
  if (!outputs || !scores) return NULL;
  for (size_t i = 0; i < criteria.count; i++) {
    if (!faults_report_across(frame, criteria.items[i])) return NULL;
    const Result *result = &frame->results[criteria.items[i]->id];
    outputs[i] = (Output){.direction = (Direction)criteria.items[i]->variant};
    scores[i] = (Score){result->vector, .list = result->list};
  }
  return criteria_rank(frame, outputs, scores, criteria.count, frame->units[node->scope->id].count);
}

/* ---- The field ---- */

static void print_line(const Field *field, size_t unit, size_t beside, Buffer *out) {
  const Frame *frame = field->context;
  context_print_line(frame->context, field->lines[unit], field->lines[beside], out);
}

static void print_entry(const Field *field, size_t entry, Buffer *out) {
  const Frame *frame = field->context;
  entries_print_name(frame->plan, &frame->entries, entry, out);
}

/* The two sides of a match stand together, unless `where` has left one out. */
static bool find_opponents(Frame *frame, Field *field) {
  const Rows *rows = &frame->rows;
  uint32_t *opponents = arena_array(frame->arena, rows->count, sizeof *opponents);
  for (uint32_t row = 0; opponents && row < rows->count; row++) {
    bool is_second =
        row > 0 && rows->numbers[row] == rows->numbers[row - 1] && rows->sides[row] > rows->sides[row - 1];
    opponents[row] = is_second ? row - 1 : NO_INDEX;
    if (is_second) opponents[row - 1] = row;
  }
  field->opponents = opponents;
  return opponents;
}

static bool find_judges(Frame *frame, const Node *node, Call *call) {
  Field *field = &call->field;
  const uint64_t *lines = field->lines;
  if (frame->judges)
    field->groups = *frame->judges;
  else if (!frame_group_in_contests(frame, node->scope, node_keys(node), &field->groups))
    return false;
  const Node *judge = node_keys(node).items[0];
  field->judges = frame_pick_cells(frame, frame->arena, judge, field->groups.first, field->groups.count);
  if (!field->judges) return false;
  for (size_t i = frame_may_lack_key(frame, judge) ? 0 : call->count; i < call->count; i++)
    if (cell_is_blank(frame_cell(frame, judge, i)) && !numbers_blank_at(call_numbers(call, 0), i))
      diagnostics_error(&frame->log->diagnostics, context_location(frame->context, lines[i]),
                        "this mark has no judge, and %s needs one; fill it in", node->function->name);
  return true;
}

static bool find_field(Frame *frame, const Node *node, Call *call) {
  call->field = (Field){.entry = frame_map(frame, node->scope, plan_entries(frame->plan)),
                        .entry_count = frame->entries.count,
                        .print_line = print_line,
                        .rows = frame->units[node->scope->id].rows,
                        .unranked = frame->plan->rules->unranked,
                        .names_exact = frame->plan->rules->names_exact,
                        .keeps_ballots = frame->context->audits,
                        .print_entry = print_entry,
                        .context = frame,
                        .lines = frame->units[node->scope->id].lines};
  if (!call->field.entry) return false;
  if (node_calls(node, FUNCTION_RATES)) return frame->rows.count == 0 || find_opponents(frame, &call->field);
  if (node_calls(node, FUNCTION_BY_JUDGE)) return find_judges(frame, node, call);
  if (!frame_group_in_contests(frame, node->scope, node_keys(node), &call->field.groups)) return false;
  frame_note_blank_keys(frame, node_keys(node));
  return frame_contests(frame, node->scope, &call->field.contests);
}

/* ---- The call ---- */

static void forgive_allowed(const Frame *frame, const Call *call) {
  for (size_t i = 0;
       call->problems && rules_allow(frame->plan->rules, DOUBT_TOO_FEW_TO_TRIM) && i < call->count; i++)
    if (call->problems[i] == PROBLEM_SHORT_TRIM) call->problems[i] = PROBLEM_NONE;
}

/* Returns whether the work may go on, to find other errors. */
static bool report_refusal(Frame *frame, const Node *node, const Call *call) {
  Diagnostics *diagnostics = &frame->log->diagnostics;
  Location at = context_location(frame->context, frame->units[node->scope->id].lines[call->refused_unit]);
  if (call->refusal_kind == REFUSAL_PAST_LIMIT)
    return diagnostics_fail(diagnostics, PODIUM_BAD_DATA, at, "%s", call->refusal);
  /* A count that follows errors in its cells is in doubt only because of those. */
  if (call->refusal_kind == REFUSAL_OF_DATA)
    diagnostics_error(diagnostics, at, "%s", call->refusal);
  else if (call->refusal_kind == REFUSAL_OF_TIE && frame->context->audits)
    (void)doubt_warn(diagnostics, DOUBT_TIE_REFUSED, at, facts_of_tie(),
                     "%s; these standings are for the audit alone", call->refusal);
  else if (diagnostics_status(diagnostics) == PODIUM_OK)
    (void)doubt_stop(diagnostics, 0,
                     call->refusal_kind == REFUSAL_OF_TIE ? DOUBT_TIE_REFUSED : DOUBT_UNRANKED, at,
                     facts_of_tie(), "%s", call->refusal);
  return !diagnostics->failure.message;
}

bool evaluate_call(Frame *frame, const Node *node, size_t count, Result *result) {
  size_t operand_count = node_operand_count(node);
  Operand *operands = arena_array(frame->arena, operand_count, sizeof *operands);
  Call *call = arena_array(frame->arena, 1, sizeof *call);
  if (!operands || !call) return false;
  *call = (Call){node->function, frame->arena,  &frame->log->scratch, frame->threads,         count, operands,
                 operand_count,  node->variant, node->prefers_lowest, .value = result->vector};
  for (size_t i = 0; i < operand_count; i++)
    if (!take_operand(frame, node, i, count, result, &operands[i])) return false;
  if (node->criterion_count > 0 && !(call->later_ranks = frame_rank_by_criteria(frame, node))) return false;
  if ((node->kind == NODE_ACROSS && !find_field(frame, node, call)) || !node->function->kernel(call))
    return false;
  forgive_allowed(frame, call);
  if (call->refusal && !report_refusal(frame, node, call)) return false;
  result->vector = call->value;
  result->list = call->list;
  result->problems = call->problems;
  result->call = call;
  return true;
}
