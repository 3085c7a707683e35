#include "write/html/public_view.h"
#include "rules/column_roles.h"
#include "rules/plan/judge_columns.h"

/* What an expression names, in itself or through any `let`. */
enum { NAMES_LOOKUP = 1, NAMES_JUDGE = 2, NAMES_TEXT = 4, IS_KNOWN = 8 };

typedef struct {
  const Plan *plan;
  const bool *names_judge; /* For each node: written out, it would have the heading of a judge's column. */
  unsigned *definitions;   /* The flags of each, once they are known. */
} Search;

static unsigned names_in(const Search *search, const Expr *expr);

static unsigned names_in_all(const Search *search, Exprs exprs) {
  unsigned names = 0;
  for (size_t i = 0; i < exprs.count; i++) names |= names_in(search, exprs.items[i]);
  return names;
}

static unsigned names_in_definition(const Search *search, const Definition *definition) {
  /* The contest's and the entry's names are on the page, wherever they come from. */
  for (size_t k = 0; k < search->plan->key_count; k++)
    if (search->plan->keys[k].definition == definition) return 0;
  unsigned *names = &search->definitions[definition->index];
  if (!*names)
    *names = IS_KNOWN | names_in(search, definition->value) | names_in_all(search, definition->per);
  return *names;
}

/* With no `judge` statement, the column's name tells. */
static bool is_judge(const Search *search, const Expr *name) {
  const Expr *judge = search->plan->rules->judge;
  if (judge && judge->definition == name->definition &&
      (name->definition || (judge->sheet == name->sheet && judge->wanted == name->wanted)))
    return true;
  return !name->definition && column_names_a_sender(name->folded);
}

static unsigned names_in(const Search *search, const Expr *expr) {
  if (!expr) return 0;
  unsigned names = expr->kind == EXPR_TEXT ? NAMES_TEXT : 0;
  if (expr->kind == EXPR_NAME && is_judge(search, expr)) names |= NAMES_JUDGE;
  if (expr->definition)
    names |= names_in_definition(search, expr->definition);
  else if (expr->sheet > 0)
    names |= NAMES_LOOKUP;
  for (size_t i = 0; i < expr->argument_count; i++) {
    const Argument *argument = &expr->arguments[i];
    names |= names_in(search, argument->value) | names_in(search, argument->where) |
             names_in(search, argument->by);
  }
  return names | names_in_all(search, expr->operands) | names_in_all(search, expr->per.ours) |
         names_in_all(search, expr->per.theirs);
}

/* A text beside the judge's column is most likely a judge's name. */
static bool is_private(unsigned names) {
  return (names & NAMES_LOOKUP) || ((names & NAMES_JUDGE) && (names & NAMES_TEXT));
}

static void cover_criteria(PublicView *view, const Search *search) {
  for (size_t i = 0; i < view->plan.criterion_count; i++) {
    const Labelled *criterion = &view->plan.rules->criteria[i];
    Output *output = &view->plan.outputs[i];
    unsigned names = names_in(search, criterion->expr);
    if (!criterion->is_labelled && !output->is_entry &&
        (is_private(names) || (search->names_judge[output->node->id] && criterion->expr->kind != EXPR_NAME)))
      output->label = text_of("score");
    /* A criterion among the tied has no column, and the note on a countback names its `by` key. */
    view->hides_values[i] = (output->block && is_private(names)) ||
                            (output->is_countback && (names & (NAMES_LOOKUP | NAMES_JUDGE)));
  }
}

/* A name after `show` asks for just that to be printed, so it stays. A range gives an output for each of its
 * columns, which is why the outputs are found by their labels. */
static void cover_shows(PublicView *view, const Search *search) {
  const Rules *rules = view->plan.rules;
  Output *output = view->plan.outputs + view->plan.criterion_count;
  const Output *end = output + view->plan.show_count;
  for (size_t i = 0; i < rules->show_count; i++) {
    const Labelled *show = &rules->shows[i];
    if (show->is_labelled || show->spread || show->expr->kind == EXPR_NAME || show->expr->kind == EXPR_RANGE)
      continue;
    while (output < end && !text_equal(output->label, show->label)) output++;
    bool is_covered = is_private(names_in(search, show->expr));
    for (; output < end && text_equal(output->label, show->label); output++)
      if (is_covered || search->names_judge[output->node->id]) output->label = text_of("value");
  }
}

static bool list_conditions(PublicView *view, Arena *arena) {
  const Rules *rules = view->plan.rules;
  Buffer words = {0};
  for (size_t i = 0; i < rules->exclusion_count; i++) {
    words.size = 0;
    buffer_add_string(&words, "excluded: ");
    buffer_add(&words, span_words(arena, rules->exclusions[i].condition->span));
    view->conditions[i] = (Text){arena_string(arena, words.bytes, words.size), words.size};
  }
  bool ok = !words.failed && !arena->failed;
  buffer_free(&words);
  return ok;
}

static const bool *find_judges_named(const Plan *plan, Arena *arena) {
  const bool *is_judge = plan_find_judge_columns(plan, arena);
  bool *names = arena_zeroed(arena, plan->node_count, sizeof *names);
  for (size_t id = 0; !arena->failed && id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    names[id] = node->kind == NODE_COLUMN && is_judge[node->column];
    for (size_t i = 0; i < node->inputs.count; i++)
      names[id] |=
          node->inputs.items[i] && node->inputs.items[i]->name.size == 0 && names[node->inputs.items[i]->id];
  }
  return names;
}

bool public_view_make(PublicView *view, Arena *arena, const Standings *standings) {
  const Plan *plan = standings->plan;
  *view = (PublicView){*standings, *plan, arena_array(arena, plan->criterion_count, sizeof(bool)),
                       arena_array(arena, plan->rules->exclusion_count, sizeof(Text))};
  view->standings.plan = &view->plan;
  view->plan.outputs = arena_copy(arena, plan->outputs, plan->output_count, sizeof(Output));
  Search search = {plan, find_judges_named(plan, arena),
                   arena_zeroed(arena, plan->rules->definition_count, sizeof(unsigned))};
  if (arena->failed) return false;
  cover_criteria(view, &search);
  cover_shows(view, &search);
  return list_conditions(view, arena);
}

Text public_view_exclusion(const PublicView *view, uint32_t entry) {
  Text reason = cell_text(scores_exclusion(&view->plan, view->standings.scores, entry));
  for (size_t i = 0; i < view->plan.rules->exclusion_count; i++)
    if (text_equal(reason, view->conditions[i])) return text_of("excluded");
  return reason;
}
