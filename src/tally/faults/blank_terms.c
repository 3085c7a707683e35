#include "tally/faults/blank_terms.h"

#include "base/text/display.h"
#include "tally/evaluate/evaluate.h"
#include "tally/faults/problems.h"

static bool is_blank_at(const Frame *frame, const Node *node, size_t unit) {
  return numbers_blank_at(frame_numbers(frame, node), unit);
}

static bool adds_terms(const Node *node) {
  return (node_calls(node, FUNCTION_SPREADS_RANGES) && !node_is(node, TRAIT_CHOOSES | TRAIT_TEXT)) ||
         (node->kind == NODE_ARITHMETIC && (node->operators[0] == '+' || node->operators[0] == '-'));
}

/* A constant, or a value of the whole entry or contest, is no mark of the row's, and to lose a 0 is no loss.
 */
static bool has_other_terms(const Frame *frame, const Node *node, size_t unit) {
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *term = node->inputs.items[i];
    if ((term->uses & USES_OWN_CELLS) && !is_blank_at(frame, term, unit) &&
        number_sign(numbers_get(frame_numbers(frame, term), unit)) != 0)
      return true;
  }
  return false;
}

/* The input that makes the node blank for the unit, or NO_INDEX. */
static uint32_t blank_input(const Frame *frame, const Node *node, size_t unit) {
  if (node_is(node, TRAIT_CHOOSES)) return choice_of(frame, node, unit, &(size_t){0});
  if (!node_is(node, TRAIT_FORMULA) || node_is(node, TRAIT_CONDITION)) return NO_INDEX;
  for (uint32_t i = 0; i < node->inputs.count; i++)
    if (!node->inputs.items[i]->has_text && is_blank_at(frame, node->inputs.items[i], unit)) return i;
  return NO_INDEX;
}

/* With `treat "DNF" as blank in finish`, the rules have said that such a row has no result. */
static bool treats_a_word_as_blank(const PlanColumn *column) {
  for (size_t i = 0; i < column->treatment_count; i++)
    if (column->treatments[i].to.size == 0) return true;
  return false;
}

BlankTerm blank_term_find(const Frame *frame, const Node *value, size_t unit) {
  BlankTerm term = {0};
  bool is_first = true;
  if (!is_blank_at(frame, value, unit)) return term;
  const Node *node = value;
  while (node->kind != NODE_READ) {
    uint32_t input = blank_input(frame, node, unit);
    if (input == NO_INDEX) return (BlankTerm){0};
    if (adds_terms(node) && has_other_terms(frame, node, unit)) {
      term = (BlankTerm){NULL, node, input > 0 && node->operators && node->operators[input - 1] == '-'};
      is_first &= input == 0;
    }
    node = node->inputs.items[input];
  }
  const PlanColumn *column = node_column(frame->plan, node);
  if (!term.terms || !column || node->variant == READ_LENIENT ||
      cell_typed(frame, node, unit).verdict != TYPED_BLANK || (is_first && treats_a_word_as_blank(column)))
    return (BlankTerm){0};
  term.read = node;
  return term;
}

Diagnostic blank_term_describe(Frame *frame, BlankTerm term, size_t unit) {
  const Node *read = term.read;
  Facts facts = plan_column_facts(frame->plan, read->sheet, read->column);
  Buffer name = {0};
  plan_print_column(frame->plan, read->sheet, read->column, &name);
  if (read->sheet > 0) facts.rule = buffer_text(&name);
  Buffer message = {0};
  message_format(
      &message,
      "%s is blank, so the rest of %s would be lost with it; the blank could mean 0, or that there "
      "is no result",
      excerpt(buffer_text(&name)).text, excerpt(span_words(frame->arena, term.terms->span)).text);
  if (name.failed) buffer_fail(&message);
  Location at =
      context_cell_location(frame->context, read->sheet, read->column, cell_line(frame, read, unit));
  Diagnostic diagnostic = problem_with_cures(DOUBT_BLANK_TERM, at, facts, &message);
  buffer_free(&name);
  return diagnostic;
}
