/* Where every number in a column is like 1.250, the mark is taken to be decimal. If that is wrong, they are
 * all a thousand times too small, which changes no order until they meet a number that is not. */
#include "doubts/checks.h"

static bool is_guessed_in(const Inquiry *inquiry, const Input *input, const Node *read) {
  const InputColumn *column =
      context_column(inquiry->context, read->sheet, read->column, line_of(input->index, 0));
  return column && column->mark_is_guessed;
}

/* Whether another file of the sheet has the column with another mark, or with none. */
static bool differs_between_inputs(const Inquiry *inquiry, const Input *input, const Node *read) {
  for (size_t i = 0; i < inquiry->context->input_count; i++) {
    const InputColumn *other =
        context_column(inquiry->context, read->sheet, read->column, line_of((uint32_t)i, 0));
    if (other && other->mark != input->columns[read->column].mark) return true;
  }
  return false;
}

/* Whether the node adds, compares or chooses between its inputs' numbers. */
static bool sets_side_by_side(const Node *node) {
  if (node->kind == NODE_ARITHMETIC) return node->operators[0] == '+' || node->operators[0] == '-';
  return node->kind == NODE_COMPARE || node->function || node_is(node, TRAIT_PASSES_ANY);
}

static bool is_zero(const Node *node) {
  return node->kind == NODE_CONSTANT && (number_is_blank(node->number) || number_sign(node->number) == 0);
}

static bool guess_can_change_a_place(Inquiry *inquiry, const Input *input) {
  const Plan *plan = inquiry->plan;
  bool *is_guessed = arena_zeroed(&inquiry->arena, plan->node_count, sizeof *is_guessed);
  for (size_t id = 0; is_guessed && id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (!node->is_used) continue;
    bool has_others = false;
    for (size_t i = 0; i < node->inputs.count; i++) {
      const Node *operand = node->inputs.items[i];
      if (operand) is_guessed[id] |= is_guessed[operand->id];
      if (operand && (!node->function || node_carries(node, i)))
        has_others |= !is_guessed[operand->id] && !is_zero(operand);
    }
    if (is_guessed[id] && ((has_others && sets_side_by_side(node)) || node_calls(node, FUNCTION_MINDS_SCALE)))
      return true;
    if (node->kind == NODE_COMPARE || node_calls(node, FUNCTION_RANKS | FUNCTION_COUNTS))
      is_guessed[id] = false;
    if (node_reads_numbers(node)) is_guessed[id] = is_guessed_in(inquiry, input, node);
    if (node_reads_numbers(node) && is_guessed[id] && differs_between_inputs(inquiry, input, node))
      return true;
  }
  return false;
}

void check_guessed_marks(Inquiry *inquiry) {
  const TallyContext *context = inquiry->context;
  for (size_t i = 0; i < context->input_count; i++) {
    const Input *input = context->inputs[i];
    size_t sheet = context_sheet(context, line_of(input->index, 0));
    DecimalMark mark = MARK_OPEN;
    for (uint32_t c = 0; c < input->column_count; c++) {
      if (!input->columns[c].mark_is_guessed || !inquiry->plan->sheets[sheet].columns[c].is_numeric) continue;
      if (mark != MARK_OPEN) buffer_add_string(&inquiry->text, ", ");
      plan_print_column(inquiry->plan, sheet, c, &inquiry->text);
      mark = input->columns[c].mark;
    }
    if (mark == MARK_OPEN) continue;
    Facts facts = {text_of(mark == MARK_COMMA ? "," : "."), text_of(mark == MARK_COMMA ? "." : ","),
                   .lookup = input->lookup};
    Excerpt columns = excerpt(inquiry_take(inquiry));
    if (guess_can_change_a_place(inquiry, input))
      inquiry_stop(inquiry, input_location(input, 0, 0), facts,
                   "every number in %s is like 1%s250, which could be 1.25 or 1250, and the rules set them "
                   "beside other numbers",
                   columns.text, facts.cell.bytes);
    else
      inquiry_warn(inquiry, input_location(input, 0, 0), NULL, facts,
                   "every number in %s is like 1%s250, and is read as 1.25, not as 1250; the order is the "
                   "same either way",
                   columns.text, facts.cell.bytes);
  }
  diagnostics_say_once(inquiry->diagnostics, doubt_code(inquiry->doubt));
}
