/* Turning names and operators into nodes. How the result will be read is passed down to the cells. */
#include "base/text/display.h"
#include "number/numbers.h"
#include "number/read/date.h"
#include "number/read/typed.h"
#include "rules/plan/planner.h"

/* How many lookups in a row are followed in search of the entry's keys. */
enum { CHAINED_LOOKUPS = 3 };

/* How many parts of an expression, through `let` too, are searched for columns other than a lookup's. */
enum { PARTS_SEARCHED = 1000 };

static bool reads_numbers(Reading reading) {
  return reading == READ_NUMBER || reading == READ_LENIENT || reading == READ_ORDERED;
}

/* ---- Literals ---- */

static const Node *lower_text(Planner *planner, const Expr *expr, LowerContext context, Reading reading) {
  Arena *arena = &planner->plan->arena;
  Text text = text_trim(expr->text);
  if (text.size == 0 || reading == READ_TEXT || reading == READ_ANY || reading == READ_SHOWN)
    return graph_text(planner, context.scope, text, expr->span);
  Typed typed = reading < READ_DATE ? typed_number(arena, text, MARK_POINT) : (Typed){0};
  Node model = {NODE_CONSTANT, typed.is_time ? FORMAT_TIME : FORMAT_PLAIN, .scope = context.scope,
                .number = typed.value, .span = expr->span};
  if (number_is_blank(model.number) && reading >= READ_ORDERED &&
      date_read(arena, text, reading_date_style(reading), &model.number) == DATE_OK)
    model.variant = FORMAT_DATE;
  if (!number_is_blank(model.number) || reading == READ_LENIENT) return graph_intern(planner, model, NULL, 0);
  if (!arena->failed)
    span_fail(planner->diagnostics, expr->span, "%s is text, and %s is needed here; %s", quoted(text).text,
              reading >= READ_DATE      ? "a date"
              : reading == READ_ORDERED ? "a number or a date"
                                        : "a number",
              reading >= READ_DATE
                  ? "write it as \"2026-03-01\""
                  : "a column's name goes in backticks, not quotes, and text is ranked with `alphabetical`");
  return NULL;
}

/* ---- Columns ---- */

static uint32_t key_of_column(const Planner *planner, size_t sheet, size_t position) {
  const Plan *plan = planner->plan;
  for (size_t i = 0; i < plan->key_count; i++) {
    const Node *node = plan->keys[i].node;
    if (plan_reads(plan, node, sheet, position)) return (uint32_t)i;
  }
  return NO_INDEX;
}

uint32_t lower_key_number(const Planner *planner, const Expr *name) {
  for (; name->kind == EXPR_NAME && name->definition; name = name->definition->value)
    for (size_t i = 0; i < planner->plan->key_count; i++)
      if (planner->plan->keys[i].definition == name->definition) return (uint32_t)i;
  return name->kind == EXPR_NAME
             ? key_of_column(planner, name->sheet, planner->positions[name->sheet][name->wanted])
             : NO_INDEX;
}

const Node *lower_key_cells(Planner *planner, uint32_t key, Span span) {
  return graph_intern(
      planner,
      (Node){.kind = NODE_KEY, .variant = (int)key, .scope = plan_entries(planner->plan), .span = span}, NULL,
      0);
}

static bool recall(Planner *planner, const void *what, LowerContext context, Reading reading, uint32_t *id) {
  struct {
    uint64_t words[7];
    char padding[MEMORY_PADDING];
  } key = {.words = {(uintptr_t)what, context.scope->id, context.range ? context.range->index : 0, reading,
                     context.flipped, context.beside_vs * 2U + context.is_quiet, planner->prizes_given}};
  return hash_table_add(&planner->lowered, &(Cell){.bytes = (const char *)&key, .size = sizeof key.words}, 1,
                        id);
}

static Lowered *lowered_at(const Planner *planner, uint32_t id) {
  return hash_table_payload(&planner->lowered, id);
}

const Node *lower_match(Planner *planner, size_t lookup, LowerContext context) {
  const Lookup *table = &planner->rules->lookups[lookup];
  context = (LowerContext){.scope = context.scope, .owner = context.owner, .flipped = context.flipped};
  uint32_t id = 0;
  Nodes keys = {0};
  if (!recall(planner, table, context, READ_TEXT, &id)) return NULL;
  if (lowered_at(planner, id)->node) return lowered_at(planner, id)->node;
  if (!lower_keys(planner, table->on.ours, context, &keys)) return NULL;
  const Node *match = graph_intern(
      planner, (Node){.kind = NODE_MATCH, .scope = context.scope, .sheet = lookup + 1, .span = table->span},
      keys.items, keys.count);
  lowered_at(planner, id)->node = match;
  return match;
}

/* Such a lookup has a value even for an entry with no rows. */
static bool matches_on_entry(const Planner *planner, size_t lookup, int depth) {
  Exprs keys = planner->rules->lookups[lookup].on.ours;
  for (size_t i = 0; i < keys.count; i++) {
    const Expr *key = keys.items[i];
    bool is_looked_up = !key->definition && key->sheet > 0;
    if (lower_key_number(planner, key) == NO_INDEX &&
        !(is_looked_up && depth < CHAINED_LOOKUPS && matches_on_entry(planner, key->sheet - 1, depth + 1)))
      return false;
  }
  return true;
}

static bool is_constant_or_by_entry(const Planner *planner, const Expr *expr, size_t *parts_left) {
  if (!expr || !expr->shape.names_rows) return true;
  expr = expr_meaning(expr);
  if (expr->kind == EXPR_NAME || expr->kind == EXPR_RANGE)
    return expr->sheet > 0 && matches_on_entry(planner, expr->sheet - 1, 0);
  bool is_origin = expr->kind == EXPR_CALL && expr->function->planning == PLANNED_AS_ORIGIN;
  if (expr->kind == EXPR_ROW || is_origin || expr->kind == EXPR_VS || expr->shape.needs_other_rows ||
      *parts_left == 0)
    return false;
  --*parts_left;
  for (size_t i = 0; i < expr->operands.count; i++)
    if (!is_constant_or_by_entry(planner, expr->operands.items[i], parts_left)) return false;
  for (size_t i = 0; i < expr->argument_count; i++)
    if (!is_constant_or_by_entry(planner, expr->arguments[i].value, parts_left)) return false;
  return true;
}

bool lower_is_the_entrys(const Planner *planner, const Expr *expr) {
  return expr->shape.per_count == 0 && is_constant_or_by_entry(planner, expr, &(size_t){PARTS_SEARCHED});
}

bool lower_is_looked_up_by_entry(const Planner *planner, const Expr *expr) {
  return expr->shape.names_rows && lower_is_the_entrys(planner, expr);
}

/* The cells stay unread until they are where they are needed, so that `if` there can pass over bad ones. */
static const Node *lower_cells(Planner *planner, Node model, size_t position, LowerContext context) {
  const Scope *scope = context.scope;
  uint32_t key = scope->kind == SCOPE_ENTRY ? key_of_column(planner, model.sheet, position) : NO_INDEX;
  if (key != NO_INDEX) return lower_key_cells(planner, key, model.span);
  if (model.sheet == 0 || scope->kind != SCOPE_ENTRY || !matches_on_entry(planner, model.sheet - 1, 0))
    context.scope = plan_rows(planner->plan);
  model.scope = context.scope;
  model.kind = model.sheet == 0 ? NODE_COLUMN : NODE_TABLE_CELL;
  const Node *match = model.sheet > 0 ? lower_match(planner, model.sheet - 1, context) : NULL;
  if (model.sheet > 0 && !match) return NULL;
  return graph_move(planner, graph_intern(planner, model, &match, model.sheet > 0), scope, model.span);
}

const Node *lower_column(Planner *planner, size_t sheet, size_t position, Span span, LowerContext context,
                         Reading reading) {
  Node model = {.sheet = sheet, .column = bind_column(planner, sheet, position), .span = span};
  const Node *cells = model.column == NO_INDEX ? NULL : lower_cells(planner, model, position, context);
  if (!cells) return NULL;
  PlanColumn *column = &planner->plan->sheets[sheet].columns[model.column];
  column->is_numeric |= reads_numbers(reading) || (context.wants_numbers && reading == READ_ANY);
  column->beside_vs |= context.beside_vs;
  model.kind = NODE_READ;
  model.variant = (int)reading;
  model.scope = context.scope;
  model.is_quiet = context.is_quiet && sheet > 0;
  return graph_intern(planner, model, &cells, 1);
}

static bool agree_on_width(Planner *planner, RangeUse *range, size_t width, Span span) {
  if (range->width == 0) range->width = width;
  return range->width == width || span_fail(planner->diagnostics, span,
                                            "this stands for %zu columns, and the range beside it for %zu; "
                                            "ranges in one expression go column by column",
                                            width, range->width);
}

static const Node *lower_range(Planner *planner, const Expr *expr, LowerContext context, Reading reading) {
  Plan *plan = planner->plan;
  PlanRange range = {.span = expr->span};
  if (!bind_span(planner, expr, &range.first, &range.last) ||
      !agree_on_width(planner, context.range, range.last - range.first + 1, expr->span))
    return NULL;
  if (context.range->index == 0 && expr->sheet == 0) {
    PlanRange *slot = arena_push(&plan->arena, &plan->ranges, &plan->range_count, sizeof *slot);
    if (!slot) return NULL;
    *slot = range;
  }
  return lower_column(planner, expr->sheet, range.first + context.range->index, expr->span, context, reading);
}

bool lower_each(Planner *planner, const Expr *expr, LowerContext context, Reading reading, Nodes *nodes) {
  RangeUse range = {0};
  context.range = &range;
  do {
    if (!graph_push(planner, nodes, lower(planner, expr, context, reading))) return false;
  } while (++range.index < range.width);
  return true;
}

bool lower_keys(Planner *planner, Exprs keys, LowerContext context, Nodes *nodes) {
  context.beside_vs = false;
  for (size_t i = 0; i < keys.count; i++)
    if (!lower_each(planner, keys.items[i], context, READ_TEXT, nodes)) return false;
  return true;
}

/* ---- Definitions ---- */

const Scope *lower_over(Planner *planner, Over over) {
  const Scope *rows = plan_rows(planner->plan);
  if (over.kind == OVER_ENTRIES) return plan_entries(planner->plan);
  if (over.kind == OVER_ROWS || over.per->per_row) return rows;
  Nodes keys = {0};
  return lower_keys(planner, over.per->per, context_of(planner, rows), &keys)
             ? graph_scope(planner, (Scope){SCOPE_GROUP, .base = rows, .keys = keys})
             : NULL;
}

static const Node *lower_definition(Planner *planner, const Expr *name, LowerContext context,
                                    Reading reading) {
  const Definition *definition = name->definition;
  RangeUse *outer = definition->value->shape.range ? context.range : NULL;
  RangeUse range = {outer ? outer->index : 0, 0};
  context.range = &range;
  uint32_t id = 0;
  if (!context.scope || !recall(planner, definition, context, reading, &id)) return NULL;
  Lowered lowered = *lowered_at(planner, id);
  if (!lowered.node) {
    lowered.node = lower(planner, definition->value, context, reading);
    lowered.range_width = range.width;
    if (!lowered.node) return NULL;
    *lowered_at(planner, id) = lowered;
    Node *node = planner->plan->nodes[lowered.node->id];
    if (node->name.size == 0 && node->kind != NODE_CONSTANT) node->name = definition->name;
  }
  return !outer || agree_on_width(planner, outer, lowered.range_width, name->span) ? lowered.node : NULL;
}

static const Node *lower_name(Planner *planner, const Expr *name, LowerContext context, Reading reading) {
  const Definition *definition = name->definition;
  if (!definition)
    return lower_column(planner, name->sheet, planner->positions[name->sheet][name->wanted], name->span,
                        context, reading);

  bool is_text = reading == READ_TEXT ||
                 ((reading == READ_ANY || reading == READ_SHOWN) && name->shape.type < TYPE_NUMBER);
  uint32_t key = context.scope->kind == SCOPE_ENTRY && is_text ? lower_key_number(planner, name) : NO_INDEX;
  if (key != NO_INDEX) {
    const Node *cells = lower_key_cells(planner, key, name->span);
    Node model = {.kind = NODE_READ,
                  .variant = (int)reading,
                  .scope = context.scope,
                  .column = NO_INDEX,
                  .span = name->span};
    return cells ? graph_intern(planner, model, &cells, 1) : NULL;
  }
  context.owner = plan_entries(planner->plan); /* A shorthand means the same in any `let … per`. */
  if (definition_is_shorthand(definition)) return lower_definition(planner, name, context, reading);

  const Scope *scope =
      lower_over(planner, (Over){definition_has_per(definition) ? OVER_GROUPS : OVER_ENTRIES, definition});
  LowerContext own = {
      .scope = scope, .owner = scope, .flipped = context.flipped, .beside_vs = context.beside_vs};
  const Node *value = lower_definition(planner, name, own, reading);
  return name->shape.is_list ? value : graph_move(planner, value, context.scope, name->span);
}

/* ---- Operators ---- */

static const Node *lower_chain(Planner *planner, const Expr *expr, LowerContext context) {
  Nodes operands = {0};
  if (expr->kind == EXPR_NEGATE &&
      !graph_push(planner, &operands, graph_number(planner, context.scope, number_whole(0), expr->span)))
    return NULL;
  for (size_t i = 0; i < expr->operands.count; i++)
    if (!graph_push(planner, &operands, lower(planner, expr->operands.items[i], context, READ_NUMBER)))
      return NULL;
  Node model = {.kind = expr->kind == EXPR_AND  ? NODE_AND
                        : expr->kind == EXPR_OR ? NODE_OR
                                                : NODE_ARITHMETIC,
                .scope = context.scope,
                .span = expr->span};
  if (model.kind == NODE_ARITHMETIC) model.operators = expr->kind == EXPR_NEGATE ? "-" : expr->operators;
  return graph_intern(planner, model, operands.items, operands.count);
}

static const Node *lower_sides(Planner *planner, const Expr *expr, LowerContext context, Reading reading) {
  const Scope *scope = context.scope;
  context.scope = plan_rows(planner->plan);
  context.beside_vs = true;
  if (planner->rules->entry.count == 0 &&
      !span_fail(planner->diagnostics, expr->span,
                 "`vs` needs to know who is on each side; name both, as in `entry team = home vs away`"))
    return NULL;
  planner->plan->has_sides = true;
  const Node *first = lower(planner, expr->operands.items[context.flipped], context, reading);
  const Node *second =
      first ? lower(planner, expr->operands.items[!context.flipped], context, reading) : NULL;
  return graph_move(planner,
                    graph_apply(planner, NODE_SIDE, 0, expr->span, (const Node *[]){first, second}, 2), scope,
                    expr->span);
}

static const Node *lower_as_it_is(Planner *planner, const Expr *expr, LowerContext context, Reading reading) {
  const Scope *rows = plan_rows(planner->plan);
  switch (expr->kind) {
  case EXPR_NUMBER:
  case EXPR_BLANK: return graph_number(planner, context.scope, expr->number, expr->span);
  case EXPR_TEXT: return lower_text(planner, expr, context, reading);
  case EXPR_ROW:
    return graph_move(
        planner, graph_intern(planner, (Node){.kind = NODE_ROW, .scope = rows, .span = expr->span}, NULL, 0),
        context.scope, expr->span);
  case EXPR_STANDING:
    return graph_move(
        planner,
        graph_intern(planner, (Node){NODE_STANDING, .scope = plan_entries(planner->plan), .span = expr->span},
                     NULL, 0),
        context.scope, expr->span);
  case EXPR_NAME: return lower_name(planner, expr, context, reading);
  case EXPR_RANGE: return lower_range(planner, expr, context, reading);
  case EXPR_COMPARE:
  case EXPR_IN: return lower_comparisons(planner, expr, context);
  case EXPR_NOT:
    return lower_negation(planner, lower(planner, expr->operands.items[0], context, READ_NUMBER), expr->span);
  case EXPR_VS: return lower_sides(planner, expr, context, reading);
  case EXPR_CALL: return lower_call(planner, expr, context, reading);
  default: return lower_chain(planner, expr, context);
  }
}

const Node *lower(Planner *planner, const Expr *expr, LowerContext context, Reading reading) {
  if (!context.scope) return NULL;
  if (expr->kind != EXPR_NAME) context.is_quiet = false;
  const Node *node = lower_as_it_is(planner, expr, context, reading);
  if (!node || reading != READ_TEXT || node->has_text || node_is_list(node)) return node;
  return graph_apply(planner, NODE_TO_TEXT, expr->shape.type == TYPE_DATE, expr->span, &node, 1);
}
