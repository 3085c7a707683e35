/* Says what each name stands for: a definition, a column of a lookup, or a column of the main sheet. */
#include "base/hash_table.h"
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "rules/rules.h"

enum { LOOKUPS_LIMIT = 1000 };

typedef struct {
  Rules *rules;
  Diagnostics *diagnostics;
  HashTable definitions, lookups; /* By folded name, numbered as in the rules. */
  HashTable wanted;               /* By sheet and name; the payload is the name's number in that sheet. */
  Buffer key;
  bool has_stacked; /* From then on, the names that `stack` makes hide the sheet's. */
} Linker;

static Cell key_cell(const Linker *linker) {
  return linker->key.size > 0 ? (Cell){.bytes = linker->key.bytes, .size = (uint32_t)linker->key.size}
                              : cell_blank();
}

static Cell folded(Linker *linker, Text name) {
  linker->key.size = 0;
  case_fold_name(&linker->key, name);
  return key_cell(linker);
}

static uint32_t find(Linker *linker, const HashTable *table, Text name) {
  Cell key = folded(linker, name);
  uint32_t id = NO_INDEX;
  hash_table_find(table, &key, 1, &id);
  return id;
}

static bool enter(Linker *linker, HashTable *table, Text name, uint32_t *id) {
  Cell key = folded(linker, name);
  return !linker->key.failed && hash_table_add(table, &key, 1, id);
}

/* A name may be defined again only by a later part, which replaces it. */
static bool check_replaces(Linker *linker, Text name, Span earlier, Span later) {
  return earlier.part != later.part ||
         span_fail(linker->diagnostics, later,
                   "%s is defined twice, here and on line %d; rename or remove one", quoted(name).text,
                   (int)span_location(earlier).line);
}

static bool list_definitions(Linker *linker) {
  Rules *rules = linker->rules;
  const Exprs *keys[] = {&rules->contest, &rules->entry, &(Exprs){&rules->judge, rules->judge != NULL}};
  for (size_t k = 0; k < COUNT_OF(keys); k++) {
    for (size_t i = 0; i < keys[k]->count; i++) {
      if (!keys[k]->items[i]->definition) continue;
      Definition **slot =
          arena_push(&rules->arena, &rules->definitions, &rules->definition_count, sizeof(Definition *));
      if (!slot) return false;
      *slot = keys[k]->items[i]->definition;
    }
  }
  for (size_t i = 0; i < rules->definition_count; i++) {
    Definition *definition = rules->definitions[i];
    size_t known = linker->definitions.count;
    uint32_t id = 0;
    if (!enter(linker, &linker->definitions, definition->name, &id)) return false;
    if (id < known &&
        !check_replaces(linker, definition->name, rules->definitions[id]->span, definition->span))
      return false;
    definition->index = id;
    rules->definitions[id] = definition;
  }
  rules->definition_count = linker->definitions.count;
  return true;
}

static bool list_lookups(Linker *linker) {
  Rules *rules = linker->rules;
  for (size_t i = 0; i < rules->lookup_count; i++) {
    Lookup lookup = rules->lookups[i];
    size_t known = linker->lookups.count;
    uint32_t id = 0;
    if (!enter(linker, &linker->lookups, lookup.name, &id)) return false;
    if (id < known && !check_replaces(linker, lookup.name, rules->lookups[id].span, lookup.span))
      return false;
    if (id == LOOKUPS_LIMIT)
      return span_fail(linker->diagnostics, lookup.span, "this is past the limit of 1,000 lookups");
    rules->lookups[id] = lookup;
  }
  rules->lookup_count = linker->lookups.count;
  rules->wanted = arena_zeroed(&rules->arena, rules->lookup_count + 1, sizeof(Wanted));
  return rules->wanted;
}

static bool want(Linker *linker, Expr *name, size_t sheet, Text column) {
  Arena *arena = &linker->rules->arena;
  Wanted *wanted = &linker->rules->wanted[sheet];
  linker->key.size = 0;
  buffer_format(&linker->key, "%zu ", sheet);
  text_add_tidy(&linker->key, column);
  Cell key = key_cell(linker);
  size_t known = linker->wanted.count;
  uint32_t id = 0;
  if (linker->key.failed || !hash_table_add(&linker->wanted, &key, 1, &id)) return false;
  size_t *number = hash_table_payload(&linker->wanted, id);
  if (id == known) {
    if (wanted->count == WANTED_LIMIT)
      return span_fail(linker->diagnostics, name->span, "this is past the limit of 16,384 columns");
    *number = wanted->count;
    size_t count = wanted->count;
    Text *text = arena_push(arena, &wanted->texts, &count, sizeof *text);
    Span *span = arena_push(arena, &wanted->spans, &wanted->count, sizeof *span);
    if (!text || !span) return false;
    *text = column;
    *span = name->span;
  }
  name->sheet = sheet;
  name->wanted = *number;
  name->folded = cell_text(cell_keep(arena, folded(linker, column)));
  return !arena->failed;
}

static bool link_column(Linker *linker, Expr *name) {
  const Expr *made[] = {linker->rules->stack_heading, linker->rules->stack_value};
  for (size_t i = 0; linker->has_stacked && i < COUNT_OF(made); i++) {
    if (!text_equal(cell_text(folded(linker, name->text)), made[i]->folded)) continue;
    name->wanted = WANTED_HEADING + i;
    name->folded = made[i]->folded;
    return true;
  }
  uint32_t lookup = name->qualifier_size > 0
                        ? find(linker, &linker->lookups, text_slice(name->text, 0, name->qualifier_size))
                        : NO_INDEX;
  if (lookup == NO_INDEX) return want(linker, name, 0, name->text);
  return want(linker, name, lookup + 1U, text_slice(name->text, name->qualifier_size + 1, name->text.size));
}

/* Where only a column can stand, so that no `let` hides it. */
static bool link_columns(Linker *linker, Exprs columns) {
  for (size_t i = 0; i < columns.count; i++) {
    Expr *column = columns.items[i];
    if (column->kind == EXPR_NAME ? !link_column(linker, column) : !link_columns(linker, column->operands))
      return false;
    if (column->kind == EXPR_NAME) continue;
    column->sheet = column->operands.items[0]->sheet;
    for (size_t end = 0; end < column->operands.count; end++)
      if (column->operands.items[end]->wanted >= WANTED_LIMIT)
        return span_fail(
            linker->diagnostics, column->operands.items[end]->span,
            "this is a name that `stack` gives, so it cannot end a range; if a column of the sheet "
            "is meant, choose another name after the `as` of `stack`");
    if (column->operands.items[1]->sheet != column->sheet)
      return span_fail(linker->diagnostics, column->span,
                       "both ends of a range must be columns of one sheet");
  }
  return true;
}

static bool link_expr(Linker *linker, Expr *expr, const Definition *inside);

static bool link_exprs(Linker *linker, Exprs exprs, const Definition *inside) {
  for (size_t i = 0; i < exprs.count; i++)
    if (!link_expr(linker, exprs.items[i], inside)) return false;
  return true;
}

static bool link_expr(Linker *linker, Expr *expr, const Definition *inside) {
  if (!expr) return true;
  if (expr->kind == EXPR_RANGE) return link_columns(linker, (Exprs){&expr, 1});
  if (expr->kind == EXPR_NAME) {
    uint32_t id = find(linker, &linker->definitions, expr->text);
    Definition *definition = id == NO_INDEX ? NULL : linker->rules->definitions[id];
    expr->definition = definition == inside ? NULL : definition;
    return expr->definition || link_column(linker, expr);
  }
  for (size_t i = 0; i < expr->argument_count; i++) {
    const Argument *argument = &expr->arguments[i];
    if (!link_expr(linker, argument->value, inside) || !link_expr(linker, argument->where, inside) ||
        !link_expr(linker, argument->by, inside))
      return false;
  }
  return link_exprs(linker, expr->operands, inside) && link_exprs(linker, expr->per.ours, inside) &&
         link_exprs(linker, expr->per.theirs, inside);
}

static bool link_labelled(Linker *linker, const Labelled *items, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!link_expr(linker, items[i].expr, NULL) ||
        (items[i].spread && !link_exprs(linker, items[i].spread->per, NULL)))
      return false;
  return true;
}

static bool link_prize(Linker *linker, const Prize *prize) {
  Expr *values[] = {prize->cost, prize->total, prize->where, prize->factor};
  return link_exprs(linker, (Exprs){values, COUNT_OF(values)}, NULL) &&
         link_exprs(linker, prize->per, NULL) && link_labelled(linker, prize->by, prize->by_count) &&
         link_exprs(linker, prize->amounts, NULL);
}

static bool link_main_columns(Linker *linker, Exprs columns, const char *statement) {
  if (!link_columns(linker, columns)) return false;
  for (size_t i = 0; i < columns.count; i++)
    if (columns.items[i]->sheet > 0)
      return span_fail(linker->diagnostics, columns.items[i]->span,
                       "`%s` works on the main sheet only; name a column of that", statement);
  return true;
}

static bool link_reshaping(Linker *linker) {
  Rules *rules = linker->rules;
  Expr *made[] = {rules->stack_heading, rules->stack_value};
  if (!link_main_columns(linker, rules->stacked, "stack")) return false;
  linker->has_stacked = rules->stacked.count > 0;
  for (size_t i = 0; linker->has_stacked && i < COUNT_OF(made); i++)
    made[i]->folded = cell_text(cell_keep(&rules->arena, folded(linker, made[i]->text)));
  if (linker->has_stacked && !rules->arena.failed && text_equal(made[0]->folded, made[1]->folded))
    return span_fail(linker->diagnostics, made[1]->span,
                     "the heading has this name already; give the cell another");
  for (size_t i = 0; i < rules->split_count; i++)
    if (!link_main_columns(linker, (Exprs){&rules->splits[i].column, 1}, "split")) return false;
  return !rules->arena.failed;
}

static bool link_tables(Linker *linker) {
  Rules *rules = linker->rules;
  for (size_t i = 0; i < rules->treat_count; i++) {
    Exprs columns = rules->treats[i].columns;
    if (!link_columns(linker, columns)) return false;
    for (size_t k = 0; k < columns.count; k++)
      if (columns.items[k]->sheet > 0)
        return span_fail(linker->diagnostics, columns.items[k]->span,
                         "`treat` works on the main sheet only; use default() or if() on a lookup's column");
  }
  for (size_t i = 0; i < rules->lookup_count; i++) {
    Links on = rules->lookups[i].on;
    if (!link_exprs(linker, on.ours, NULL)) return false;
    for (size_t k = 0; k < on.theirs.count; k++) {
      /* `on school.region` finds `region` in this lookup's file. */
      Expr *theirs = on.theirs.items[k];
      bool is_copy = theirs->span.start == on.ours.items[k]->span.start;
      size_t skip = is_copy && on.ours.items[k]->sheet > 0 ? theirs->qualifier_size + 1 : 0;
      if (!want(linker, theirs, i + 1, text_slice(theirs->text, skip, theirs->text.size))) return false;
    }
  }
  return true;
}

static bool link_read_options(Linker *linker) {
  Rules *rules = linker->rules;
  for (size_t i = 0; i < rules->read_option_count; i++) {
    ReadOption *option = &rules->read_options[i];
    if (option->lookup.size == 0) continue;
    uint32_t lookup = find(linker, &linker->lookups, option->lookup);
    if (lookup == NO_INDEX)
      return span_fail(linker->diagnostics, option->span,
                       "the rules have no lookup or roster called %s; after `for`, write the name that "
                       "stands before its `=`",
                       quoted(option->lookup).text);
    option->sheet = lookup + 1U;
  }
  return true;
}

static bool link_all(Linker *linker) {
  Rules *rules = linker->rules;
  if (!list_definitions(linker) || !list_lookups(linker) || !link_reshaping(linker) ||
      !link_exprs(linker, rules->contest, NULL) || !link_exprs(linker, rules->entry, NULL) ||
      !link_expr(linker, rules->judge, NULL) || !link_tables(linker) || !link_read_options(linker) ||
      !link_columns(linker, rules->allow_blank) || !link_exprs(linker, rules->wheres, NULL) ||
      !link_exprs(linker, rules->checks, NULL) || !link_exprs(linker, rules->once_per, NULL))
    return false;
  for (size_t i = 0; i < rules->definition_count; i++) {
    const Definition *definition = rules->definitions[i];
    if (!link_expr(linker, definition->value, definition) || !link_exprs(linker, definition->per, definition))
      return false;
  }
  for (size_t i = 0; i < rules->exclusion_count; i++)
    if (!link_expr(linker, rules->exclusions[i].condition, NULL) ||
        !link_expr(linker, rules->exclusions[i].reason, NULL))
      return false;
  if (!link_labelled(linker, rules->criteria, rules->criterion_count) ||
      !link_labelled(linker, &rules->list_by, 1) || !link_labelled(linker, rules->shows, rules->show_count))
    return false;
  for (size_t i = 0; i < rules->prize_count; i++)
    if (!link_prize(linker, &rules->prizes[i])) return false;
  if (!link_expr(linker, rules->display, NULL) || !link_expr(linker, rules->once_by, NULL) ||
      !link_columns(linker, rules->comments))
    return false;
  for (size_t sheet = 0; sheet <= rules->lookup_count; sheet++) {
    Wanted *wanted = &rules->wanted[sheet];
    if (!names_init(&wanted->names, &rules->arena, wanted->texts, wanted->count)) return false;
  }
  return !linker->key.failed;
}

bool rules_link(Rules *rules, Diagnostics *diagnostics) {
  Linker linker = {.rules = rules, .diagnostics = diagnostics};
  hash_table_init(&linker.definitions, 0);
  hash_table_init(&linker.lookups, 0);
  hash_table_init(&linker.wanted, sizeof(size_t));
  bool ok = link_all(&linker);
  hash_table_free(&linker.definitions);
  hash_table_free(&linker.lookups);
  hash_table_free(&linker.wanted);
  buffer_free(&linker.key);
  return ok;
}
