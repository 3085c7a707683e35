/* How each kind of node is worked out, for frame.c's table. Its inputs have been worked out already. */
#ifndef PODIUM_TALLY_EVALUATE_EVALUATE_H
#define PODIUM_TALLY_EVALUATE_EVALUATE_H

#include "tally/faults/faults.h"

/* `result` starts as `count` blanks. */
typedef bool Evaluator(Frame *frame, const Node *node, size_t count, Result *result);

/* cells.c */
Evaluator evaluate_column, evaluate_key, evaluate_match, evaluate_table_cell, evaluate_read;

/* operators.c */
Evaluator evaluate_constant, evaluate_row, evaluate_to_text, evaluate_side, evaluate_arithmetic,
    evaluate_compare, evaluate_same, evaluate_is_blank, evaluate_logic, evaluate_broadcast;

/* accumulator.c, overall.c and calls.c */
Evaluator evaluate_accumulated, evaluate_overall, evaluate_call, evaluate_criterion;

static inline const Numbers *input_numbers(const Frame *frame, const Node *node, size_t i) {
  return frame_numbers(frame, node->inputs.items[i]);
}
static inline const Vector *input_vector(const Frame *frame, const Node *node, size_t i) {
  return frame_vector(frame, node->inputs.items[i]);
}

/* Marks a problem, unless the unit has one already. */
bool result_mark(Frame *frame, Result *result, size_t unit, Problem problem);

/* needs.c: which input gives the unit its value, where the node chooses, or NO_INDEX. Sets `tried` to the
 * number of the last condition that was looked at. */
uint32_t choice_of(const Frame *frame, const Node *node, size_t unit, size_t *tried);

/* Lists the numbers of the inputs that the unit's value was worked out from, and returns how many there are.
 */
size_t inputs_needed(const Frame *frame, const Node *node, size_t unit, uint32_t *inputs);

/* The node's cell for this unit, as a number. `read` is a NODE_READ that has been worked out. */
Typed cell_typed(const Frame *frame, const Node *read, size_t unit);

/* Where the cell that a NODE_READ took for this unit stands. */
Line cell_line(const Frame *frame, const Node *read, size_t unit);

/* Marks that cell as counted, so that no other node reports it. False if it had been already. */
bool cell_claim(Frame *frame, const Node *read, size_t unit);

#endif
