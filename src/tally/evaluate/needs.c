/* Which of a node's inputs a unit's value was worked out from. */
#include "tally/evaluate/evaluate.h"

#include <assert.h>

uint32_t choice_of(const Frame *frame, const Node *node, size_t unit, size_t *tried) {
  *tried = 0;
  return node->function ? node->function->choose(frame->results[node->id].call, unit, tried)
                        : frame->rows.sides[unit];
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
  if (node_is(node, TRAIT_CHOOSES)) return inputs_chosen(frame, node, unit, inputs);
  uint32_t deciding = deciding_input(frame, node, unit);
  if (deciding != NO_INDEX) {
    inputs[0] = deciding;
    return 1;
  }
  assert(node->kind != NODE_FEED || node->inputs.items[0]);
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
