/* Functions of numbers. */
#include "functions/families.h"

static bool round_to_places(Call *call) {
  Numbers none = numbers_constant(call->count, number_whole(0));
  return numbers_round(call->arena, call_numbers(call, 0),
                       call->operand_count > 1 ? call_numbers(call, 1) : &none,
                       (Rounding)call->function->variant, &call->value.numbers, &call->problems);
}

static bool drop_sign(Call *call) {
  return numbers_abs(call->arena, call_numbers(call, 0), &call->value.numbers);
}

static Problem remainder_of(Arena *arena, const Number *operands, Number *value) {
  Number times;
  NumberFault fault = number_apply(arena, '/', operands[0], operands[1], &times);
  if (fault == NUMBER_OK) fault = number_round(arena, times, 0, ROUND_DOWN, &times);
  if (fault == NUMBER_OK) fault = number_apply(arena, '*', times, operands[1], &times);
  return (Problem)(fault == NUMBER_OK ? number_apply(arena, '-', operands[0], times, value) : fault);
}

static bool find_remainders(Call *call) { return call_each_unit(call, remainder_of); }

static bool take_real(Call *call) {
  Number *values = arena_zeroed(call->arena, call->count, sizeof *values);
  bool ok = values;
  for (size_t unit = 0; ok && unit < call->count; unit++) {
    Number x = call_number(call, 0, unit);
    NumberFault fault = number_is_blank(x) ? NUMBER_OK
                                           : number_take(call->arena, (RealFunction)call->function->variant,
                                                         x, &values[unit]);
    ok = fault == NUMBER_OK || call_mark(call, unit, (Problem)fault);
  }
  number_forget_constants();
  return ok && numbers_pack(call->arena, values, call->count, &call->value.numbers);
}

/* clang-format off */
const Function MATH_FUNCTIONS[] = {
    {"round", FUNCTION_SCALAR, 1, 2, {{TAKES_NUMBER, .name = "x"}, {TAKES_COUNT, .name = "places"}},
     GIVES_NUMBER, PRINTS_AS_ARGUMENTS, "The nearest, with halves away from zero.", "round(score, 2)",
     FUNCTION_ROUNDS | FUNCTION_RISES, ROUND_HALF_AWAY, .kernel = round_to_places,
     .out_of_range = "needs a whole number of places"},
    {"floor", FUNCTION_SCALAR, 1, 1, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_PLAIN_OF_QUOTIENTS, "The whole number at or below x.", "floor(score)",
     FUNCTION_ROUNDS | FUNCTION_RISES | FUNCTION_MINDS_SCALE, ROUND_DOWN, .kernel = round_to_places},
    {"ceil", FUNCTION_SCALAR, 1, 1, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_PLAIN_OF_QUOTIENTS, "The whole number at or above x.", "ceil(score)",
     FUNCTION_ROUNDS | FUNCTION_RISES | FUNCTION_MINDS_SCALE, ROUND_UP, .kernel = round_to_places},
    {"abs", FUNCTION_SCALAR, 1, 1, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_AS_ARGUMENTS, "x without its sign.", "abs(guess - 100)", .kernel = drop_sign},
    {"mod", FUNCTION_SCALAR, 2, 2, {{TAKES_NUMBER, .name = "x"}, {TAKES_NUMBER, .name = "y"}},
     GIVES_NUMBER, PRINTS_AS_ARGUMENTS, "What is left of x over a multiple of y. It has the sign of y.",
     "mod(total, 10)", FUNCTION_MINDS_SCALE, .kernel = find_remainders},
    {"sqrt", FUNCTION_SCALAR, 1, 1, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_PLAIN, "The square root.", "sqrt(score)", FUNCTION_RISES | FUNCTION_MINDS_SCALE, TAKE_ROOT,
     .kernel = take_real,
     .out_of_range = "takes the root of a negative number; correct the cell, or say what counts then, as in "
                     "sqrt(greatest(x, 0))"},
    {"ln", FUNCTION_SCALAR, 1, 1, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_PLAIN, "The natural logarithm. ln(x) / ln(10) is that to base 10.", "ln(score)",
     FUNCTION_RISES | FUNCTION_MINDS_SCALE, TAKE_LOGARITHM, .kernel = take_real,
     .out_of_range = "takes the logarithm of a number that is not above 0; correct the cell, or say what counts "
                     "then, as in if(x > 0, ln(x), 0)"},
    {"exp", FUNCTION_SCALAR, 1, 1, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_PLAIN, "e to the power of x.", "exp(score)", FUNCTION_RISES | FUNCTION_MINDS_SCALE,
     TAKE_EXPONENTIAL, .kernel = take_real},
    {0},
};
