/* Tying the rules' names to a sheet's columns. */
#include "rules/plan/bind.h"

#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "rules/plan/planner.h"
#include "rules/syntax/lexer.h"

enum { COLUMNS_LISTED = 30 };

static void print_name(Buffer *out, Text name, bool is_plain) {
  if (!is_plain) buffer_add_byte(out, '`');
  for (size_t i = 0; i < name.size; i++) buffer_repeat(out, name.bytes[i], name.bytes[i] == '`' ? 2 : 1);
  if (!is_plain) buffer_add_byte(out, '`');
}

void plan_print_whole_name(Buffer *out, Text name) { print_name(out, name, lexer_is_plain_name(name)); }
void plan_print_name(Buffer *out, Text name) {
  print_name(out, text_of(excerpt(name).text), lexer_is_plain_name(name));
}

void plan_print_columns(Buffer *out, const Names *header) {
  size_t listed = 0;
  for (size_t i = 0; i < header->count; i++) {
    if (header->names[i].size == 0 || listed++ >= COLUMNS_LISTED) continue;
    if (listed > 1) buffer_add_string(out, ", ");
    plan_print_name(out, header->names[i]);
  }
  if (listed > COLUMNS_LISTED) buffer_format(out, " and %zu more", listed - COLUMNS_LISTED);
}

/* `rules` is NULL for a later input, which must have the columns of the first. */
static void print_missing(Buffer *out, SheetHeader header, Text name, const Rules *rules, size_t sheet) {
  Nearest nearest = {.wanted = name};
  for (size_t i = 0; i < header.names->count; i++) nearest_offer(&nearest, header.names->names[i]);
  for (size_t i = 0; rules && sheet == 0 && i < rules->definition_count; i++)
    if (!text_equal(rules->definitions[i]->name, name)) nearest_offer(&nearest, rules->definitions[i]->name);
  if (header.at.file)
    buffer_format(out, "%s has no column %s; ",
                  !rules && header.at.sheet ? "this sheet" : excerpt(text_of(header.at.file)).text,
                  quoted(name).text);
  else
    buffer_format(out, "no file has a column %s; ", quoted(name).text);
  if (!rules)
    buffer_format(out, "every %s needs the columns that the rules use, and ",
                  header.at.sheet ? "sheet" : "file");
  if (rules && nearest_is_close(&nearest)) {
    buffer_add_string(out, "did you mean ");
    plan_print_name(out, nearest.best);
    buffer_add_byte(out, '?');
    return;
  }
  buffer_add_string(out, header.at.file ? "its columns are " : "their columns are ");
  plan_print_columns(out, header.names);
  if (!rules || !header.at.sheet) return;
  buffer_format(out, "; that is the sheet %s, and `read sheet \"NAME\"%s",
                quoted(text_of(header.at.sheet)).text, sheet > 0 ? " for " : "");
  if (sheet > 0) plan_print_name(out, rules->lookups[sheet - 1].name);
  buffer_add_string(out, "` picks another");
}

/* Finds a wanted name, or says why not: where the rules name it, or without rules at the header. */
static bool find(SheetHeader header, const Names *wanted, size_t which, const Rules *rules, size_t sheet,
                 Diagnostics *diagnostics, size_t *position) {
  NameMatch match = names_find(header.names, wanted, which);
  *position = match.index;
  if (match.verdict == NAME_FOUND) return true;
  Text name = wanted->names[which];
  if (match.verdict == NAME_REPEATED)
    return diagnostics_fail(diagnostics, PODIUM_BAD_DATA, header.at,
                            "columns %zu and %zu are both named %s, which the rules use; rename one",
                            match.index + 1, match.other + 1, quoted(name).text);
  Buffer message = {0};
  if (match.verdict == NAME_MISSING)
    print_missing(&message, header, name, rules, sheet);
  else
    buffer_format(
        &message,
        "%s could be the column %s or %s; write the one that is meant exactly, in backticks, or rename one",
        quoted(name).text, quoted(header.names->names[match.index]).text,
        quoted(header.names->names[match.other]).text);
  const char *text = buffer_string(&message);
  if (!message.failed && rules)
    span_fail_as(diagnostics, "unknown-column", rules->wanted[sheet].spans[which], "%s", text);
  if (!message.failed && !rules) diagnostics_fail(diagnostics, PODIUM_BAD_REQUEST, header.at, "%s", text);
  buffer_free(&message);
  return false;
}

bool bind_check_names(const Rules *rules, size_t sheet, SheetHeader header, Diagnostics *diagnostics) {
  const Names *wanted = &rules->wanted[sheet].names;
  for (size_t i = 0, position = 0; i < wanted->count; i++)
    if (names_find(header.names, wanted, i).verdict == NAME_MISSING)
      return find(header, wanted, i, rules, sheet, diagnostics, &position);
  return true;
}

bool bind_names(Planner *planner) {
  Plan *plan = planner->plan;
  plan->sheet_count = planner->rules->lookup_count + 1;
  plan->sheets = arena_zeroed(&plan->arena, plan->sheet_count, sizeof(PlanSheet));
  planner->positions = arena_array(&plan->arena, plan->sheet_count, sizeof(size_t *));
  planner->columns = arena_array(&plan->arena, plan->sheet_count, sizeof(uint32_t *));
  for (size_t sheet = 0; !plan->arena.failed && sheet < plan->sheet_count; sheet++) {
    const Wanted *wanted = &planner->rules->wanted[sheet];
    SheetHeader header = planner->headers[sheet];
    plan->sheets[sheet].header = header.names;
    size_t made = sheet == 0 && planner->rules->stacked.count > 0 ? 2 : 0;
    planner->positions[sheet] =
        arena_array(&plan->arena, made > 0 ? WANTED_LIMIT + made : wanted->count, sizeof(size_t));
    planner->columns[sheet] = arena_array(&plan->arena, header.names->count + made, sizeof(uint32_t));
    if (plan->arena.failed) return false;
    memset(planner->columns[sheet], 0xFF, (header.names->count + made) * sizeof(uint32_t));
    for (size_t i = 0; i < made; i++) planner->positions[sheet][WANTED_HEADING + i] = header.names->count + i;
    for (size_t i = 0; i < wanted->count; i++)
      if (!find(header, &wanted->names, i, planner->rules, sheet, planner->diagnostics,
                &planner->positions[sheet][i]))
        return false;
  }
  return !plan->arena.failed;
}

static PlanColumn made_column(const Planner *planner, ColumnKind kind) {
  const Rules *rules = planner->rules;
  const Expr *name = kind == COLUMN_OF_HEADINGS ? rules->stack_heading : rules->stack_value;
  const Expr *first = rules->stacked.items[0];
  if (first->kind == EXPR_RANGE) first = first->operands.items[0];
  return (PlanColumn){name->text, planner->positions[0][first->wanted], name->folded, .kind = kind};
}

uint32_t bind_column(Planner *planner, size_t sheet, size_t position) {
  PlanSheet *table = &planner->plan->sheets[sheet];
  uint32_t *number = &planner->columns[sheet][position];
  if (*number != NO_INDEX) return *number;
  PlanColumn *column =
      arena_push(&planner->plan->arena, &table->columns, &table->column_count, sizeof *column);
  if (!column) return NO_INDEX;
  if (position < table->header->count)
    *column =
        (PlanColumn){table->header->names[position], position, .folded = table->header->folded[position]};
  else
    *column = made_column(planner, position == table->header->count ? COLUMN_OF_HEADINGS : COLUMN_OF_VALUES);
  *number = (uint32_t)table->column_count - 1;
  return *number;
}

bool bind_span(Planner *planner, const Expr *expr, size_t *first, size_t *last) {
  bool is_range = expr->kind == EXPR_RANGE;
  *first = planner->positions[expr->sheet][(is_range ? expr->operands.items[0] : expr)->wanted];
  *last = planner->positions[expr->sheet][(is_range ? expr->operands.items[1] : expr)->wanted];
  return *first <= *last ||
         span_fail(planner->diagnostics, expr->span,
                   "in the sheet, %s comes after %s; write the range the other way round",
                   quoted(expr->operands.items[0]->text).text, quoted(expr->operands.items[1]->text).text);
}

/* Whether the list names this position. Its ranges have been checked. */
static bool covers(Planner *planner, Exprs columns, size_t sheet, size_t position) {
  for (size_t i = 0; i < columns.count; i++) {
    size_t first = 0;
    size_t last = 0;
    if (columns.items[i]->sheet == sheet && bind_span(planner, columns.items[i], &first, &last) &&
        first <= position && position <= last)
      return true;
  }
  return false;
}

/* What the rules say of the stacked values, they say of the columns that those come from. */
static bool covers_column(Planner *planner, Exprs columns, size_t sheet, const PlanColumn *column) {
  const PlanSheet *table = &planner->plan->sheets[sheet];
  bool is_stacked =
      column->kind == COLUMN_OF_SHEET && covers(planner, planner->rules->stacked, sheet, column->position);
  return covers(planner, columns, sheet, column_position(table, column)) ||
         (is_stacked && covers(planner, columns, sheet, table->header->count + 1));
}

static bool check_ranges(Planner *planner, Exprs columns) {
  size_t first = 0;
  size_t last = 0;
  for (size_t i = 0; i < columns.count; i++)
    if (!bind_span(planner, columns.items[i], &first, &last)) return false;
  return true;
}

static Cell replacement(Planner *planner, const Expr *to) {
  planner->key.size = 0;
  if (to->kind == EXPR_NUMBER)
    number_print(&planner->key, to->number, 0);
  else
    text_add_tidy(&planner->key, to->text);
  Cell cell = cell_new(&planner->plan->arena, buffer_text(&planner->key), CELL_PLAIN);
  cell.noted = cell.size == 0; /* A blank that the rules asked for draws no warning. */
  return cell;
}

static bool add_treat(Planner *planner, const Treat *treat) {
  PlanSheet *sheet = &planner->plan->sheets[0];
  Cell to = replacement(planner, treat->to);
  if (!check_ranges(planner, treat->columns)) return false;
  for (PlanColumn *column = sheet->columns; column < sheet->columns + sheet->column_count; column++) {
    if (treat->columns.count > 0 && !covers_column(planner, treat->columns, 0, column)) continue;
    column->allows_blank |= treat->columns.count > 0 && to.size == 0;
    if (!graph_spend(planner, treat->from.count, treat->to->span)) return false;
    for (size_t i = 0; i < treat->from.count; i++) {
      Treatment *treatment =
          arena_push(&planner->plan->arena, &column->treatments, &column->treatment_count, sizeof *treatment);
      if (!treatment) return false;
      *treatment = (Treatment){treat->from.items[i], to};
    }
  }
  return !planner->key.failed && !planner->plan->arena.failed;
}

bool bind_treatments(Planner *planner) {
  const Rules *rules = planner->rules;
  if (!check_ranges(planner, rules->allow_blank)) return false;
  for (size_t sheet = 0; sheet < planner->plan->sheet_count; sheet++) {
    PlanSheet *table = &planner->plan->sheets[sheet];
    for (size_t i = 0; i < table->column_count; i++)
      table->columns[i].allows_blank = covers_column(planner, rules->allow_blank, sheet, &table->columns[i]);
  }
  for (size_t i = 0; i < rules->treat_count; i++)
    if (!add_treat(planner, &rules->treats[i])) return false;
  return true;
}

static bool same_literal(Planner *planner, const Expr *a, const Expr *b) {
  if (a->kind == EXPR_NUMBER || b->kind == EXPR_NUMBER)
    return a->kind == b->kind && number_compare(a->number, b->number) == 0;
  return case_fold_same(&planner->key, a->kind == EXPR_TEXT ? a->text : (Text){0},
                        b->kind == EXPR_TEXT ? b->text : (Text){0});
}

bool bind_check_untreated(Planner *planner, uint32_t column, const Expr *literal) {
  const PlanColumn *bound = &planner->plan->sheets[0].columns[column];
  const Treat *replacing = NULL;
  for (const Treat *treat = planner->rules->treats;
       treat && treat < planner->rules->treats + planner->rules->treat_count; treat++) {
    if (treat->columns.count > 0 && !covers_column(planner, treat->columns, 0, bound)) continue;
    if (same_literal(planner, treat->to, literal)) return true;
    for (size_t i = 0; !replacing && i < treat->from.count; i++)
      if (same_literal(planner, treat->from.items[i], literal)) replacing = treat;
  }
  return !replacing ||
         span_fail(planner->diagnostics, literal->span,
                   "`treat` has replaced %s in %s by then, so it is never found; compare with %s instead",
                   excerpt(span_text(literal->span)).text, quoted(bound->name).text,
                   excerpt(span_text(replacing->to->span)).text);
}

/* A range is the first input's columns. One that a later input adds between its ends would go uncounted. */
static bool check_range_again(const Plan *plan, PlanRange range, SheetHeader header, const size_t *positions,
                              Diagnostics *diagnostics) {
  const PlanSheet *sheet = &plan->sheets[0];
  size_t first = 0;
  size_t last = 0;
  for (size_t i = 0; i < sheet->column_count; i++) {
    if (sheet->columns[i].position == range.first) first = positions[i];
    if (sheet->columns[i].position == range.last) last = positions[i];
  }
  for (size_t at = first + 1; at < last; at++)
    if (names_find(sheet->header, header.names, at).verdict == NAME_MISSING)
      return diagnostics_fail(
          diagnostics, PODIUM_BAD_REQUEST, header.at,
          "here %s takes in the column %s, which the first file lacks; give each file the same columns",
          excerpt(span_text(range.span)).text, quoted(header.names->names[at]).text);
  return true;
}

static bool same_names(const Names *a, const Names *b) {
  for (size_t i = 0; a->count == b->count && i < a->count; i++)
    if (!text_equal(a->names[i], b->names[i]) &&
        !(name_is_no_heading(a->names[i]) && name_is_no_heading(b->names[i])))
      return false;
  return a->count == b->count;
}

bool plan_find_columns(const Plan *plan, SheetHeader header, size_t *positions, Diagnostics *diagnostics) {
  const PlanSheet *sheet = &plan->sheets[0];
  bool is_same = same_names(sheet->header, header.names);
  for (size_t i = 0; i < sheet->column_count; i++) {
    positions[i] = sheet->columns[i].position;
    if (!is_same &&
        !find(header, sheet->header, sheet->columns[i].position, NULL, 0, diagnostics, &positions[i]))
      return false;
  }
  for (size_t i = 0; !is_same && i < plan->range_count; i++)
    if (!check_range_again(plan, plan->ranges[i], header, positions, diagnostics)) return false;
  return true;
}
