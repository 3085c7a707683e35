/* Nodes as the rules would write them. Equal work is one node, whose span is that of whichever use came
 * first, so `a = b` may have the span of `a != b`: operators are written from the graph, and not copied. */
#include "explain/replay.h"

/* A formula that has grown past this is cut short. */
enum { LONGEST_FORMULA = 600 };

typedef enum {
  BINDS_SIDE,
  BINDS_OR,
  BINDS_AND,
  BINDS_NOT,
  BINDS_COMPARISON,
  BINDS_SUM,
  BINDS_PRODUCT,
  BINDS_SIGN,
  BINDS_POWER,
  BINDS_WHOLE,
} Binding;

typedef struct {
  Buffer *out;
  const Replay *replay;
  bool with_values;
  size_t limit;
} Printer;

bool node_is_condition(const Node *node) {
  return node->kind != NODE_TO_TEXT && node_is(node_beneath(node), TRAIT_CONDITION);
}

static Text name_of(const Node *node) {
  while (node->name.size == 0 && node_passed_on(node)) node = node_passed_on(node);
  return node->name;
}

static bool is_zero(const Node *node) {
  return node->kind == NODE_CONSTANT && !number_is_blank(node->number) && number_sign(node->number) == 0;
}

static bool is_minus(const Node *node) {
  return node->kind == NODE_ARITHMETIC && node->inputs.count == 2 && node->operators[0] == '-' &&
         is_zero(node->inputs.items[0]);
}

static bool is_not(const Node *node) {
  return node->kind == NODE_COMPARE && node->variant == IF_EQUAL && is_zero(node->inputs.items[1]) &&
         node_is_condition(node->inputs.items[0]);
}

static Binding binding_of(const Node *node) {
  switch (node->kind) {
  case NODE_SIDE: return BINDS_SIDE;
  case NODE_OR: return BINDS_OR;
  case NODE_AND: return BINDS_AND;
  case NODE_COMPARE: return is_not(node) ? BINDS_NOT : BINDS_COMPARISON;
  case NODE_SAME:
  case NODE_IS_BLANK: return BINDS_COMPARISON;
  case NODE_ARITHMETIC:
    if (is_minus(node)) return BINDS_SIGN;
    if (node->operators[0] == '^') return BINDS_POWER;
    return node->operators[0] == '+' || node->operators[0] == '-' ? BINDS_SUM : BINDS_PRODUCT;
  default: return BINDS_WHOLE;
  }
}

void formula_print_value(Buffer *out, Shown value) {
  bool is_text = value.text.size > 0 && number_is_blank(value.number);
  if (is_text) buffer_add_byte(out, '"');
  shown_print(out, value, PLACES_IN_FILES);
  if (is_text) buffer_add_byte(out, '"');
}

static void print_node(const Printer *printer, const Node *node);

static void print_value(const Printer *printer, const Node *node, Binding within) {
  Shown value = replay_value(printer->replay, node, 0);
  bool needs_brackets =
      within >= BINDS_SUM && !number_is_blank(value.number) && number_sign(value.number) < 0;
  value.is_condition &= within < BINDS_SUM;
  if (needs_brackets) buffer_add_byte(printer->out, '(');
  formula_print_value(printer->out, value);
  if (needs_brackets) buffer_add_byte(printer->out, ')');
}

static void print_operand(const Printer *printer, const Node *node, Binding within) {
  Text name = name_of(node);
  if (printer->with_values && node->kind != NODE_CONSTANT &&
      (printer->replay->is_shown[node->id] || !node_is_formula(node))) {
    print_value(printer, node, within);
  } else if (name.size > 0) {
    plan_print_whole_name(printer->out, name);
  } else {
    bool needs_brackets = within != BINDS_SIDE && binding_of(node_beneath(node)) <= within;
    if (needs_brackets) buffer_add_byte(printer->out, '(');
    print_node(printer, node);
    if (needs_brackets) buffer_add_byte(printer->out, ')');
  }
}

/* With no joiner, the node's own operators stand between. */
static void print_inputs(const Printer *printer, const Node *node, size_t count, const char *joiner,
                         Binding within) {
  for (size_t i = 0; i < count; i++) {
    if (i > 0 && joiner) buffer_add_string(printer->out, joiner);
    if (i > 0 && !joiner) buffer_format(printer->out, " %c ", node->operators[i - 1]);
    if (printer->out->size > printer->limit) {
      buffer_add_string(printer->out, "…");
      return;
    }
    print_operand(printer, node->inputs.items[i], within);
  }
}

static void print_call(const Printer *printer, const Node *node, const char *function, size_t count) {
  buffer_format(printer->out, "%s(", function);
  print_inputs(printer, node, count, ", ", BINDS_SIDE);
  buffer_add_byte(printer->out, ')');
}

static void print_equality(const Printer *printer, const Node *node, const char *sign) {
  print_inputs(printer, node, node->inputs.count, sign, BINDS_COMPARISON);
  if (node->kind == NODE_IS_BLANK) buffer_format(printer->out, "%sblank", sign);
}

static void print_comparison(const Printer *printer, const Node *node) {
  static const char *const SIGNS[] = {[IF_LESS] = " < ",    [IF_LESS | IF_EQUAL] = " <= ",
                                      [IF_GREATER] = " > ", [IF_GREATER | IF_EQUAL] = " >= ",
                                      [IF_EQUAL] = " = ",   [IF_LESS | IF_GREATER] = " != "};
  const Node *first = node->inputs.items[0];
  if (!is_not(node)) {
    print_inputs(printer, node, 2, SIGNS[node->variant], BINDS_COMPARISON);
  } else if ((first->kind == NODE_SAME || first->kind == NODE_IS_BLANK) && first->name.size == 0) {
    print_equality(printer, first, " != ");
  } else {
    buffer_add_string(printer->out, "not ");
    print_operand(printer, first, BINDS_NOT);
  }
}

static void print_cells(const Printer *printer, const Node *node, bool is_alone) {
  const Plan *plan = printer->replay->plan;
  if (node->sheet > 0) {
    buffer_add(printer->out, plan->rules->lookups[node->sheet - 1].name);
    buffer_add_byte(printer->out, '.');
  }
  (is_alone ? buffer_add : plan_print_whole_name)(
      printer->out, node->kind == NODE_KEY ? plan->keys[node->variant].label : node_column(plan, node)->name);
}

/* 30% stays as it was written. */
static void print_constant(Buffer *out, const Node *node) {
  Text written = span_text(node->span);
  size_t digits = 0;
  while (digits < written.size && (ascii_is_digit(written.bytes[digits]) || written.bytes[digits] == '.'))
    digits++;
  if (digits + 1 == written.size && written.bytes[digits] == '%' && !number_is_blank(node->number) &&
      !is_zero(node))
    buffer_add(out, written);
  else
    formula_print_value(out, (Shown){node->number, cell_text(node->text), (PrintFormat)node->variant, false});
}

/* A sum or a count may first have been made for a mean, and so have that call's span. */
static void print_as_written(const Printer *printer, const Node *node) {
  Text words = span_words(printer->replay->arena, node->span);
  const char *bracket = words.bytes ? memchr(words.bytes, '(', words.size) : NULL;
  size_t name_size = bracket ? (size_t)(bracket - words.bytes) : 0;
  const Function *written = function_find(text_trim(text_slice(words, 0, name_size)));
  if (written && written->parts[0] && node->function && node->function != written) {
    buffer_add_string(printer->out, node->function->name);
    words = text_slice(words, name_size, words.size);
  }
  if (words.bytes) buffer_add(printer->out, words);
}

/* A last operand that only stands for an argument that was left out is left out again. */
static size_t operands_written(const Node *node) {
  size_t last = node->inputs.count - 1;
  if (node->inputs.count <= node->function->fewest || node->function->most > MOST_PARAMETERS)
    return node->inputs.count;
  const Node *input = node->inputs.items[last];
  return input->kind == NODE_CONSTANT && !number_is_blank(input->number) &&
                 number_compare(input->number, number_whole(node_parameter(node, last)->otherwise)) == 0
             ? last
             : node->inputs.count;
}

/* The `default` that gives a rating to an entry with no match is the planner's, and has the rating's span. */
static bool is_unwritten(const Node *node) {
  const Node *first = node_calls(node, FUNCTION_FILLS_BLANKS) ? node->inputs.items[0] : NULL;
  return first && first->kind == NODE_ONE_VALUE && first->span.part == node->span.part &&
         first->span.start == node->span.start && first->span.end == node->span.end;
}

/* "sum(trim(marks, 2))". */
static void print_over_marks(const Printer *printer, const Node *node) {
  buffer_format(printer->out, "%s(", node->function->name);
  const Node *first = (node_has_parts(node) ? node->inputs.items[0] : node)->inputs.items[0];
  while (first->kind == NODE_FEED || first->kind == NODE_LIST) first = first->inputs.items[0];
  if (node_beneath(first)->kind == NODE_COLUMN)
    buffer_add_string(printer->out, "marks");
  else
    print_operand(printer, first, BINDS_SIDE);
  if (node_cuts(node)) buffer_add_string(printer->out, ", ");
  if (node_cuts(node)) print_operand(printer, node->inputs.items[node->inputs.count - 1], BINDS_SIDE);
  buffer_add_byte(printer->out, ')');
}

static void print_function(const Printer *printer, const Node *node) {
  if (node_is_formula(node) && !is_unwritten(node))
    print_call(printer, node, node->function->name, operands_written(node));
  else if (veil_has(printer->replay->veil, node, VEIL_OVER_MARKS))
    print_over_marks(printer, node);
  else
    print_as_written(printer, node);
}

static void print_node(const Printer *printer, const Node *node) {
  Buffer *out = printer->out;
  if (node->kind == NODE_READ && node->variant == READ_LENIENT) {
    print_call(printer, node, "number", 1);
    return;
  }
  if (node_passed_on(node)) {
    print_operand(printer, node_passed_on(node), BINDS_SIDE);
    return;
  }
  switch (node->kind) {
  case NODE_CONSTANT: print_constant(out, node); break;
  case NODE_COLUMN:
  case NODE_KEY:
  case NODE_TABLE_CELL: print_cells(printer, node, false); break;
  case NODE_SIDE: print_inputs(printer, node, 2, " vs ", BINDS_POWER); break;
  case NODE_OR: print_inputs(printer, node, node->inputs.count, " or ", BINDS_OR); break;
  case NODE_AND: print_inputs(printer, node, node->inputs.count, " and ", BINDS_AND); break;
  case NODE_COMPARE: print_comparison(printer, node); break;
  case NODE_SAME:
  case NODE_IS_BLANK: print_equality(printer, node, " = "); break;
  case NODE_ARITHMETIC:
    if (is_minus(node)) buffer_add_byte(out, '-');
    if (is_minus(node))
      print_operand(printer, node->inputs.items[1], BINDS_SIGN);
    else
      print_inputs(printer, node, node->inputs.count, NULL, binding_of(node));
    break;
  default: print_function(printer, node); break;
  }
}

void formula_print_label(Buffer *out, const Replay *replay, const Node *node) {
  if (name_of(node).size > 0)
    buffer_add(out, name_of(node));
  else
    formula_print(out, replay, node);
}

void formula_print(Buffer *out, const Replay *replay, const Node *node) {
  Printer printer = {out, replay, false, out->size + LONGEST_FORMULA};
  const Node *cells = node_beneath(node);
  if (cells->column != NO_INDEX || cells->kind == NODE_KEY)
    print_cells(&printer, cells, true);
  else
    print_node(&printer, node);
}

void formula_print_use(Buffer *out, const Replay *replay, const Node *node, bool with_values) {
  print_operand(&(Printer){out, replay, with_values, out->size + LONGEST_FORMULA}, node, BINDS_SIDE);
}

void formula_print_values(Buffer *out, const Replay *replay, const Node *node) {
  print_node(&(Printer){out, replay, true, out->size + LONGEST_FORMULA}, node);
}
