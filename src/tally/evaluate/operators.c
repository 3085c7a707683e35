/* Nodes whose value for a unit comes from that unit's other values. */
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "tally/evaluate/evaluate.h"

enum { RUN_OF_OPERANDS = 256 };

bool evaluate_constant(Frame *frame, const Node *node, size_t count, Result *result) {
  result->vector.numbers = numbers_constant(count, node->number);
  Cell *cells = node->has_text ? arena_array(frame->arena, count, sizeof *cells) : NULL;
  for (size_t i = 0; cells && i < count; i++) cells[i] = node->text;
  result->vector.cells = cells;
  return true;
}

/* "day1" for "sheets/day1.csv.gz". */
static Text file_stem(Text path) {
  size_t start = path.size;
  while (start > 0 && path.bytes[start - 1] != '/') start--;
  Text name = text_slice(path, start, path.size);
  for (bool is_packed = true; is_packed;) {
    size_t dot = name.size;
    while (dot > 0 && name.bytes[dot - 1] != '.') dot--;
    if (dot <= 1) break;
    Text ending = text_slice(name, dot, name.size);
    is_packed = text_is_word(ending, "gz") || text_is_word(ending, "zst");
    name.size = dot - 1;
  }
  return name;
}

/* A file's name need not be UTF-8. */
static Cell name_origin(Frame *frame, const Input *input, RowOrigin origin) {
  Buffer *name = &frame->log->scratch;
  name->size = 0;
  display_add(name,
              origin == ORIGIN_TAB && input->sheet ? text_of(input->sheet) : file_stem(text_of(input->name)));
  return cell_new(frame->arena, text_trim(buffer_text(name)), CELL_TYPED);
}

bool evaluate_row(Frame *frame, const Node *node, size_t count, Result *result) {
  const Line *lines = frame->rows.lines;
  if (node->variant == ORIGIN_NUMBER) {
    int64_t *numbers = arena_array(frame->arena, count, sizeof *numbers);
    for (size_t i = 0; numbers && i < count; i++)
      numbers[i] = (int64_t)(frame->rows.numbers[i] >> frame->plan->item_bits);
    if (numbers) result->vector.numbers = numbers_of_scaled(numbers, count, 0);
    return numbers;
  }
  Cell *names = result->vector.cells = arena_array(frame->arena, count, sizeof *names);
  for (size_t i = 0; names && i < count; i++)
    names[i] = i > 0 && line_input(lines[i]) == line_input(lines[i - 1])
                   ? names[i - 1]
                   : name_origin(frame, context_input(frame->context, lines[i]), (RowOrigin)node->variant);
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
  bool ok = apply_run(frame, frame->arena, node, from, &result->vector.numbers, &result->problems);
  if (node->operators[0] == '^') number_forget_constants();
  return ok;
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
  const Numbers *a = input_numbers(frame, node, 0);
  const Numbers *b = input_numbers(frame, node, 1);
  if (!a->has_blank && !b->has_blank)
    return numbers_compare(frame->arena, IF_EQUAL, a, b, &result->vector.numbers);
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

bool evaluate_side(Frame *frame, const Node *node, size_t count, Result *result) {
  Vector sides[] = {*input_vector(frame, node, 0), *input_vector(frame, node, 1)};
  uint32_t *choices = arena_array(frame->arena, count, sizeof *choices);
  for (size_t i = 0; choices && i < count; i++) choices[i] = frame->rows.sides[i];
  return choices && vector_choose(frame->arena, sides, COUNT_OF(sides), choices, count, &result->vector);
}

bool evaluate_broadcast(Frame *frame, const Node *node, size_t count, Result *result) {
  const Node *coarse = node->inputs.items[0];
  const uint32_t *map = frame_map(frame, node->scope, coarse->scope);
  return map && vector_gather(frame->arena, frame_vector(frame, coarse), map, count, &result->vector) &&
         faults_hand_down(frame, coarse, map, count, result);
}
