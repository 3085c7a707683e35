#include "functions/function.h"

#include <podium.h>

bool podium_function_at(size_t index, podium_function *function) {
  static const podium_function_kind KINDS[] = {[FUNCTION_SCALAR] = PODIUM_FUNCTION_SCALAR,
                                               [FUNCTION_AGGREGATE] = PODIUM_FUNCTION_AGGREGATE,
                                               [FUNCTION_ACROSS] = PODIUM_FUNCTION_ACROSS};
  const Function *row = function_at(index);
  if (!row) return false;
  *function = (podium_function){row->name, KINDS[row->kind],        row->fewest,
                                row->most, .summary = row->summary, .example = row->example};
  for (size_t i = 0; i < MOST_PARAMETERS; i++) function->parameters[i] = row->parameters[i].name;
  return true;
}
