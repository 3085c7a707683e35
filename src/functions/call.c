#include "functions/function.h"

#include <assert.h>

bool problems_mark(Arena *arena, uint8_t **problems, size_t count, size_t unit, Problem problem) {
  assert(unit < count);
  if (!*problems) *problems = arena_zeroed(arena, count, 1);
  if (*problems && (*problems)[unit] == PROBLEM_NONE) (*problems)[unit] = (uint8_t)problem;
  return *problems;
}

bool call_refuse(Call *call, size_t unit, Text message) {
  call->refusal = arena_string(call->arena, message.bytes, message.size);
  call->refused_unit = unit;
  return call->refusal;
}

bool call_each_unit(Call *call, UnitKernel *kernel) {
  assert(call->operand_count <= MOST_PARAMETERS);
  Number *values = arena_zeroed(call->arena, call->count, sizeof *values);
  for (size_t unit = 0; values && unit < call->count; unit++) {
    Number operands[MOST_PARAMETERS];
    bool has_blank = false;
    for (size_t i = 0; i < call->operand_count; i++) {
      operands[i] = call_number(call, i, unit);
      has_blank |= number_is_blank(operands[i]);
    }
    Problem problem = has_blank ? PROBLEM_NONE : kernel(call->arena, operands, &values[unit]);
    if (problem == PROBLEM_NONE) continue;
    values[unit] = number_blank();
    if (!call_mark(call, unit, problem)) return false;
  }
  return values && numbers_pack(call->arena, values, call->count, &call->value.numbers);
}

bool call_each_text(Call *call, TextKernel *kernel) {
  Cell *cells = call->value.cells = arena_array(call->arena, call->count, sizeof *cells);
  for (size_t unit = 0; cells && unit < call->count; unit++) {
    call->scratch->size = 0;
    Problem problem = kernel(call, unit, call->scratch);
    cells[unit] = cell_new(call->arena, text_trim(buffer_text(call->scratch)), CELL_TYPED);
    if (problem != PROBLEM_NONE && !call_mark(call, unit, problem)) return false;
  }
  return cells && !call->scratch->failed;
}

bool call_choose(Call *call, const uint32_t *choices) {
  Vector *options = arena_array(call->arena, call->operand_count, sizeof *options);
  for (size_t i = 0; options && i < call->operand_count; i++) options[i] = *call->operands[i].values;
  return options &&
         vector_choose(call->arena, options, call->operand_count, choices, call->count, &call->value);
}
