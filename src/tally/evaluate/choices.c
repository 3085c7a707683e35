/* Nodes whose value for each unit is that of one of their inputs. */
#include "tally/evaluate/evaluate.h"

static uint32_t choice_of_if(const Frame *frame, const Node *node, size_t unit, size_t *tried) {
  size_t i = 0;
  for (; i + 1 < node->inputs.count; i += 2) {
    *tried = i;
    const Numbers *condition = input_numbers(frame, node, i);
    if (numbers_blank_at(condition, unit)) return NO_INDEX;
    if (numbers_true_at(condition, unit)) return (uint32_t)i + 1;
  }
  return i < node->inputs.count ? (uint32_t)i : NO_INDEX;
}

uint32_t choice_of(const Frame *frame, const Node *node, size_t unit, size_t *tried) {
  int64_t n = 0;
  *tried = 0;
  switch (node->kind) {
  case NODE_SIDE: return frame->rows.sides[unit];
  case NODE_DEFAULT: return vector_blank_at(input_vector(frame, node, 0), unit);
  case NODE_NTH:
    return number_to_whole(numbers_get(input_numbers(frame, node, 0), unit), &n) && n >= 1 &&
                   (uint64_t)n < node->inputs.count
               ? (uint32_t)n
               : NO_INDEX;
  default: return choice_of_if(frame, node, unit, tried);
  }
}

static size_t inputs_chosen(const Frame *frame, const Node *node, size_t unit, uint32_t *inputs) {
  size_t count = 0;
  size_t tried = 0;
  uint32_t chosen = choice_of(frame, node, unit, &tried);
  for (uint32_t i = 0; node->kind != NODE_SIDE && i <= tried; i += 2) inputs[count++] = i;
  if (chosen != NO_INDEX && (count == 0 || inputs[count - 1] != chosen)) inputs[count++] = chosen;
  return count;
}

/* The input that settles the value by itself, so that no other is needed; NO_INDEX if there is none. */
static uint32_t deciding_input(const Frame *frame, const Node *node, size_t unit) {
  if (node->kind == NODE_FEED && node->inputs.items[1] &&
      !numbers_true_at(input_numbers(frame, node, 1), unit))
    return 1;
  for (uint32_t i = 0; node->kind == NODE_AND && node->variant && i < node->inputs.count; i++)
    if (numbers_false_at(input_numbers(frame, node, i), unit)) return i;
  return NO_INDEX;
}

size_t inputs_needed(const Frame *frame, const Node *node, size_t unit, uint32_t *inputs) {
  if (node_chooses(node)) return inputs_chosen(frame, node, unit, inputs);
  uint32_t deciding = deciding_input(frame, node, unit);
  if (deciding != NO_INDEX) {
    inputs[0] = deciding;
    return 1;
  }
  size_t count = 0;
  for (uint32_t i = 0; i < node->inputs.count; i++) {
    if (node->kind == NODE_FEED && i == 2 && vector_blank_at(input_vector(frame, node, 0), unit)) break;
    if (!node->inputs.items[i]) continue;
    inputs[count++] = i;
    if (node->kind == NODE_AND && numbers_false_at(input_numbers(frame, node, i), unit)) break;
    if (node->kind == NODE_OR && numbers_true_at(input_numbers(frame, node, i), unit)) break;
  }
  return count;
}

static bool choose(Frame *frame, const Node *node, const uint32_t *choices, size_t count, Result *result) {
  Vector *options = arena_array(frame->arena, node->inputs.count, sizeof *options);
  for (size_t i = 0; options && i < node->inputs.count; i++) options[i] = *input_vector(frame, node, i);
  return options && vector_choose(frame->arena, options, node->inputs.count, choices, count, &result->vector);
}

bool mark_bad_position(Frame *frame, Result *result, size_t unit, Number n) {
  int64_t whole = 0;
  return number_is_blank(n) || (number_to_whole(n, &whole) && whole >= 1) ||
         result_mark(frame, result, unit, PROBLEM_NOT_WHOLE);
}

bool evaluate_choice(Frame *frame, const Node *node, size_t count, Result *result) {
  uint32_t *choices = arena_array(frame->arena, count, sizeof *choices);
  if (!choices) return false;
  size_t tried = 0;
  for (size_t i = 0; i < count; i++) {
    choices[i] = choice_of(frame, node, i, &tried);
    if (node->kind == NODE_NTH && choices[i] == NO_INDEX &&
        !mark_bad_position(frame, result, i, numbers_get(input_numbers(frame, node, 0), i)))
      return false;
  }
  return choose(frame, node, choices, count, result);
}

/* Like arithmetic, it is blank where any value is: least(blank, 10) must not hand out 10 points. */
bool evaluate_extreme(Frame *frame, const Node *node, size_t count, Result *result) {
  uint32_t *choices = arena_zeroed(frame->arena, count, sizeof *choices);
  if (!choices) return false;
  for (size_t k = 0; k < node->inputs.count; k++) {
    for (size_t i = 0; i < count; i++) {
      Number value = numbers_get(input_numbers(frame, node, k), i);
      if (number_is_blank(value))
        choices[i] = NO_INDEX;
      else if (choices[i] != NO_INDEX &&
               comparison_holds(
                   node->variant,
                   number_compare(value, numbers_get(input_numbers(frame, node, choices[i]), i))))
        choices[i] = (uint32_t)k;
    }
  }
  return choose(frame, node, choices, count, result);
}
