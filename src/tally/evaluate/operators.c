/* Nodes whose value for a unit comes from that unit's other values. */
#include "base/text/case_fold.h"
#include "tally/evaluate/evaluate.h"

#include <sha2.h>

enum { RUN_OF_OPERANDS = 256 };

bool evaluate_constant(Frame *frame, const Node *node, size_t count, Result *result) {
  result->vector.numbers = numbers_constant(count, node->number);
  Cell *cells = node->has_text ? arena_array(frame->arena, count, sizeof *cells) : NULL;
  for (size_t i = 0; cells && i < count; i++) cells[i] = node->text;
  result->vector.cells = cells;
  return true;
}

bool evaluate_row(Frame *frame, const Node *node, size_t count, Result *result) {
  (void)node;
  result->vector.numbers = numbers_of_scaled((const int64_t *)frame->rows.numbers, count, 0);
  return true;
}

bool evaluate_to_text(Frame *frame, const Node *node, size_t count, Result *result) {
  Cell *cells = arena_array(frame->arena, count, sizeof *cells);
  Buffer *text = &frame->log->scratch;
  for (size_t i = 0; cells && i < count; i++) {
    Number number = numbers_get(input_numbers(frame, node, 0), i);
    text->size = 0;
    if (node->variant)
      date_print(text, number);
    else if (number_decimals_end(number))
      number_print(text, number, 0);
    else
      number_print_exact(text, number);
    cells[i] = cell_new(frame->arena, buffer_text(text), CELL_PLAIN);
  }
  result->vector.cells = cells;
  return true;
}

static bool apply_run(Frame *frame, Arena *arena, const Node *node, size_t from, Numbers *value,
                      uint8_t **problems) {
  for (size_t i = from; i < size_min(from + RUN_OF_OPERANDS, node->inputs.count); i++)
    if (!numbers_apply(arena, node->operators[i - 1], value, input_numbers(frame, node, i), value, problems))
      return false;
  return true;
}

/* Keeps only the end of the run, and not the column that each operand makes on the way. */
static bool apply_long_run(Frame *frame, const Node *node, size_t from, Result *result) {
  Arena scratch = {0};
  NumberStore store = {0};
  Numbers *value = &result->vector.numbers;
  uint8_t *problems = result->problems;
  bool ok = apply_run(frame, &scratch, node, from, value, &problems) &&
            number_store_add(&store, frame->arena, value) &&
            number_store_hand_over(&store, frame->arena, value);
  if (problems && !result->problems) result->problems = arena_copy(frame->arena, problems, value->count, 1);
  ok = ok && !scratch.failed;
  number_store_free(&store);
  arena_free(&scratch);
  return ok;
}

bool evaluate_arithmetic(Frame *frame, const Node *node, size_t count, Result *result) {
  (void)count;
  result->vector.numbers = *input_numbers(frame, node, 0);
  size_t from = 1;
  for (; from + RUN_OF_OPERANDS < node->inputs.count; from += RUN_OF_OPERANDS)
    if (!apply_long_run(frame, node, from, result)) return false;
  return apply_run(frame, frame->arena, node, from, &result->vector.numbers, &result->problems);
}

bool evaluate_compare(Frame *frame, const Node *node, size_t count, Result *result) {
  (void)count;
  return numbers_compare(frame->arena, node->variant, input_numbers(frame, node, 0),
                         input_numbers(frame, node, 1), &result->vector.numbers);
}

static bool are_same(Frame *frame, const Vector *a, const Vector *b, size_t i) {
  bool a_is_number = !numbers_blank_at(&a->numbers, i);
  bool b_is_number = !numbers_blank_at(&b->numbers, i);
  if (a_is_number && b_is_number)
    return number_compare(numbers_get(&a->numbers, i), numbers_get(&b->numbers, i)) == 0;
  Cell x = vector_cell(a, i);
  Cell y = vector_cell(b, i);
  if ((a_is_number && x.size == 0) || (b_is_number && y.size == 0)) return false;
  return case_fold_same(&frame->log->scratch, cell_text(x), cell_text(y));
}

bool evaluate_same(Frame *frame, const Node *node, size_t count, Result *result) {
  int64_t *truth = arena_array(frame->arena, count, sizeof *truth);
  if (!truth) return false;
  for (size_t i = 0; i < count; i++)
    truth[i] = are_same(frame, input_vector(frame, node, 0), input_vector(frame, node, 1), i);
  result->vector.numbers = numbers_of_scaled(truth, count, 0);
  return true;
}

bool evaluate_is_blank(Frame *frame, const Node *node, size_t count, Result *result) {
  int64_t *truth = arena_array(frame->arena, count, sizeof *truth);
  if (!truth) return false;
  for (size_t i = 0; i < count; i++) truth[i] = vector_blank_at(input_vector(frame, node, 0), i);
  result->vector.numbers = numbers_of_scaled(truth, count, 0);
  return true;
}

bool evaluate_logic(Frame *frame, const Node *node, size_t count, Result *result) {
  (void)count;
  Numbers *value = &result->vector.numbers;
  *value = *input_numbers(frame, node, 0);
  for (size_t i = 1; i < node->inputs.count; i++)
    if (!numbers_join(frame->arena, node->kind == NODE_AND, value, input_numbers(frame, node, i), value))
      return false;
  return true;
}

bool evaluate_round(Frame *frame, const Node *node, size_t count, Result *result) {
  (void)count;
  return numbers_round(frame->arena, input_numbers(frame, node, 0), input_numbers(frame, node, 1),
                       (Rounding)node->variant, &result->vector.numbers, &result->problems);
}

bool evaluate_abs(Frame *frame, const Node *node, size_t count, Result *result) {
  (void)count;
  return numbers_abs(frame->arena, input_numbers(frame, node, 0), &result->vector.numbers);
}

void lot_print_drawn(Buffer *out, const Plan *plan, const Node *lot, const Entries *entries, size_t entry) {
  text_add_composed(out, cell_text(lot->text));
  for (size_t k = plan->contest_key_count; k < plan->key_count; k++) {
    buffer_add_byte(out, ':');
    text_add_tidy(out, cell_text(entries->keys[k][entry]));
  }
}

bool evaluate_lot(Frame *frame, const Node *node, size_t count, Result *result) {
  Number *draws = arena_array(frame->arena, count, sizeof *draws);
  Buffer *text = &frame->log->scratch;
  for (size_t i = 0; draws && i < count && !text->failed; i++) {
    text->size = 0;
    lot_print_drawn(text, frame->plan, node, &frame->entries, i);
    SHA2_CTX hash;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256Init(&hash);
    SHA256Update(&hash, (const uint8_t *)text->bytes, text->size);
    SHA256Final(digest, &hash);
    draws[i] = number_from_bytes(frame->arena, digest, sizeof digest);
  }
  return draws && !text->failed && numbers_pack(frame->arena, draws, count, &result->vector.numbers);
}

/* The mean of no values is blank, and no fault. */
bool evaluate_mean(Frame *frame, const Node *node, size_t count, Result *result) {
  uint8_t *faults = NULL;
  if (!numbers_apply(frame->arena, '/', input_numbers(frame, node, 0), input_numbers(frame, node, 1),
                     &result->vector.numbers, &faults))
    return false;
  for (size_t i = 0; faults && i < count; i++)
    if (faults[i] == NUMBER_TOO_LONG && !result_mark(frame, result, i, PROBLEM_TOO_LONG)) return false;
  return true;
}

bool evaluate_broadcast(Frame *frame, const Node *node, size_t count, Result *result) {
  const Node *coarse = node->inputs.items[0];
  const uint32_t *map = frame_map(frame, node->scope, coarse->scope);
  return map && vector_gather(frame->arena, frame_vector(frame, coarse), map, count, &result->vector) &&
         faults_hand_down(frame, coarse, map, count, result);
}
