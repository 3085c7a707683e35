#include "rules/plan/node.h"

#include <assert.h>

enum { CALCULATES = TRAIT_UNIT_BY_UNIT | TRAIT_FORMULA, TESTS = CALCULATES | TRAIT_CONDITION };

static const unsigned TRAITS[NODE_KIND_COUNT] = {
    [NODE_CONSTANT] = TRAIT_SOURCE,
    [NODE_COLUMN] = TRAIT_SOURCE | TRAIT_TEXT,
    [NODE_ROW] = TRAIT_SOURCE,
    [NODE_KEY] = TRAIT_SOURCE | TRAIT_TEXT,
    [NODE_MATCH] = TRAIT_SOURCE,
    [NODE_TABLE_CELL] = TRAIT_SOURCE | TRAIT_TEXT,
    [NODE_READ] = TRAIT_SOURCE,
    [NODE_TO_TEXT] = TRAIT_UNIT_BY_UNIT | TRAIT_TEXT,
    [NODE_SIDE] = TRAIT_UNIT_BY_UNIT | TRAIT_PASSES_ANY | TRAIT_CHOOSES,
    [NODE_ARITHMETIC] = CALCULATES,
    [NODE_COMPARE] = TESTS,
    [NODE_SAME] = TESTS,
    [NODE_IS_BLANK] = TESTS,
    [NODE_AND] = TESTS,
    [NODE_OR] = TESTS,
    [NODE_BROADCAST] = TRAIT_PASSES_FIRST,
    [NODE_FEED] = TRAIT_UNIT_BY_UNIT | TRAIT_PASSES_FIRST,
    [NODE_ONE_VALUE] = TRAIT_ACCUMULATES | TRAIT_PASSES_ANY,
    [NODE_LIST] = TRAIT_ACCUMULATES | TRAIT_PASSES_ANY | TRAIT_LIST,
    [NODE_OVERALL] = TRAIT_LOOKS_ACROSS | TRAIT_PASSES_FIRST,
    [NODE_SCALAR] = TRAIT_CALL,
    [NODE_AGGREGATE] = TRAIT_CALL,
    [NODE_ACROSS] = TRAIT_CALL | TRAIT_LOOKS_ACROSS,
    [NODE_CRITERION] = TRAIT_PASSES_FIRST,
    [NODE_STANDING] = TRAIT_SOURCE,
    [NODE_WON] = TRAIT_SOURCE | TRAIT_CONDITION,
    [NODE_PAID] = TRAIT_SOURCE,
};

static unsigned traits_of_call(const Function *function) {
  bool calculates = function->kind == FUNCTION_SCALAR && !function_has(function, FUNCTION_OF_ENTRY);
  return (calculates ? CALCULATES : 0) | (function->choose ? TRAIT_CHOOSES : 0) |
         (function->operations ? TRAIT_ACCUMULATES : 0) |
         (function_has(function, FUNCTION_GIVES_LIST) ? TRAIT_LIST : 0) |
         (function_gives_text(function) ? TRAIT_TEXT : 0) |
         (function->result == GIVES_CONDITION ? TRAIT_CONDITION : 0) |
         (function->result == GIVES_ARGUMENT ? TRAIT_PASSES_ANY : 0);
}

Node node_of_call(const Function *function, const Scope *scope, Span span) {
  static const NodeKind KINDS[] = {[FUNCTION_SCALAR] = NODE_SCALAR,
                                   [FUNCTION_AGGREGATE] = NODE_AGGREGATE,
                                   [FUNCTION_ACROSS] = NODE_ACROSS};
  assert(function->kernel || function->operations);
  return (Node){KINDS[function->kind], .scope = scope, .function = function, .column = NO_INDEX,
                .span = span};
}

bool node_is(const Node *node, unsigned traits) {
  unsigned own = TRAITS[node->kind];
  assert(own != 0 && (node->function != NULL) == ((own & TRAIT_CALL) != 0));
  return (node->function ? own | traits_of_call(node->function) : own) & traits;
}

const Parameter *node_parameter(const Node *node, size_t input) {
  const Function *function = node->function;
  if (!function || input >= node_operand_count(node)) return NULL;
  return function->operations || function->parts[0]
             ? function->parameters
             : function_parameter(function, input, node_operand_count(node));
}

bool node_carries(const Node *node, size_t input) {
  if (!node->function)
    return node_is(node, TRAIT_PASSES_ANY) || (input == 0 && node_is(node, TRAIT_PASSES_FIRST));
  const Parameter *parameter = node_parameter(node, input);
  return parameter && parameter_is_carried(parameter) && (input == 0 || !node_has_parts(node));
}

bool node_takes_column(const Node *node) {
  return node->function && node->function->parameters[0].kind == TAKES_COLUMN;
}

const Node *node_passed_on(const Node *node) {
  if (node->kind == NODE_ONE_VALUE) return node->inputs.items[0]->inputs.items[0];
  return node->kind == NODE_READ || node->kind == NODE_TO_TEXT || node->kind == NODE_BROADCAST ||
                 node->kind == NODE_CRITERION
             ? node->inputs.items[0]
             : NULL;
}

const Node *node_beneath(const Node *node) {
  while (node_passed_on(node)) node = node_passed_on(node);
  return node;
}
