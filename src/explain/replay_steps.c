/* The sums behind an entry's own values, as sentences. */
#include "explain/offered.h"
#include "tally/evaluate/evaluate.h"
#include "write/document.h"

/* "line 7", "J3", or "dive 2". */
static void print_origin(Buffer *out, const Replay *replay, Origin origin, bool names_feed) {
  const Node *feed = replay_feed(replay, origin);
  const Scope *scope = feed->scope;
  size_t start = out->size;
  if (names_feed) formula_print_label(out, replay, feed->inputs.items[0]);
  for (size_t k = 0; k < scope->keys.count; k++) {
    if (out->size > start) buffer_add_string(out, ", ");
    formula_print_label(out, replay, scope->keys.items[k]);
    buffer_add_byte(out, ' ');
    uint32_t row = replay->frame.units[scope->id].grouping.first[origin.unit];
    shown_print(out, replay_value(replay, scope->keys.items[k], row), 0);
  }
  if (scope->kind != SCOPE_ROW || (names_feed && replay->frame.rows.count == 1)) return;
  if (out->size > start) buffer_add_string(out, ", ");
  lines_print(out, replay->frame.context, (Lines){&replay->frame.rows.lines[origin.unit], 1, 1});
}

/* ---- Each kind of value ---- */

/* A step in the making: "LABEL = FORMULA = WORKING = VALUE; ASIDE". */
typedef struct {
  Replay *replay;
  const Node *node;
  Buffer working, aside;
  bool has_failed; /* An aggregate that is blank although it was given values. */
} Stepping;

static void note_left_out(Stepping *stepping, const Offered *offered) {
  Buffer *aside = &stepping->aside;
  stepping->has_failed = offered->count > 0 && !node_is_list(stepping->node) &&
                         shown_is_blank(replay_value(stepping->replay, stepping->node, 0));
  if (stepping->has_failed) {
    buffer_add_string(aside, ", since one of its values cannot be worked out");
    return;
  }
  if (offered->blanks > 0) {
    buffer_add_string(aside, "; ");
    say_count(aside, offered->blanks, "blank");
    buffer_add_string(aside, offered->blanks == 1 ? " is left out" : " are left out");
  }
  if (offered->filtered > 0)
    buffer_format(aside, "; its condition holds for %zu of %zu", offered->count + offered->blanks,
                  offered->count + offered->blanks + offered->filtered);
}

static void print_mean(Stepping *stepping, const Offered *offered) {
  const Node *sum = stepping->node->inputs.items[0];
  Buffer *out = &stepping->working;
  if (offered->count <= VALUES_LISTED) {
    buffer_add_byte(out, '(');
    offered_print_joined(out, sum->function, offered);
    buffer_format(out, ") / %zu = ", offered->count);
  }
  formula_print_value(out, replay_value(stepping->replay, sum, 0));
  buffer_format(out, " / %zu", offered->count);
}

/* "the last by day of 7, 8 and 9". */
static void print_worded(Stepping *stepping, Offered *offered) {
  const Function *function = stepping->node->function;
  Buffer *out = &stepping->working;
  const Node *key =
      offered->count > 0 ? replay_feed(stepping->replay, offered->origins[0])->inputs.items[2] : NULL;
  if (function_has(function, FUNCTION_SORTS)) offered_sort(offered);
  bool is_even = offered->count > 0 && offered->count % 2 == 0;
  buffer_add_string(out, is_even && function->even_wording ? function->even_wording : function->wording);
  if (key && node_is(stepping->node, TRAIT_ACCUMULATES)) {
    buffer_add_string(out, " by ");
    formula_print_label(out, stepping->replay, key);
  }
  buffer_add_string(out, " of ");
  offered_print(out, offered);
}

static void work_aggregate(Stepping *stepping) {
  const Node *node = stepping->node;
  const Function *function = node->function;
  Offered offered = {0};
  offered_add_all(stepping->replay, node_has_parts(node) ? node->inputs.items[0]->inputs : node->inputs,
                  &offered);
  note_left_out(stepping, &offered);
  if (stepping->replay->veil) offered_sort(&offered);
  if (!function->wording || (offered.count == 1 && !function->joiner && !node_calls(node, FUNCTION_SORTS)))
    return;
  if (function->joiner)
    offered_print_joined(&stepping->working, function, &offered);
  else if (node_has_parts(node) && node_calls(node, FUNCTION_AVERAGES) && offered.count > 0)
    print_mean(stepping, &offered);
  else
    print_worded(stepping, &offered);
}

static void work_table_cell(Stepping *stepping) {
  const Frame *frame = &stepping->replay->frame;
  const Node *node = stepping->node;
  Line line = frame->results[node->id].lines[0];
  if (context_sheet(frame->context, line) != node->sheet) {
    buffer_format(&stepping->aside, ", since no row of %s matches",
                  frame->context->tables[node->sheet - 1].input->name);
    return;
  }
  buffer_add_string(&stepping->aside, ", from ");
  lines_print(&stepping->aside, frame->context, (Lines){&line, 1, 1});
}

static void print_keys(Stepping *stepping, const char *lead) {
  Nodes inputs = node_keys(stepping->node);
  for (size_t i = 0; i < inputs.count; i++) {
    buffer_add_string(&stepping->aside, i == 0 ? lead : " and ");
    formula_print_label(&stepping->aside, stepping->replay, inputs.items[i]);
    buffer_add_byte(&stepping->aside, ' ');
    formula_print_value(&stepping->aside, replay_value(stepping->replay, inputs.items[i], 0));
  }
}

static void work_overall(Stepping *stepping) {
  bool spans_contests = stepping->node->inputs.items[0]->scope->spans_contests;
  buffer_add_string(&stepping->aside, spans_contests ? ", over all contests" : ", over the whole contest");
  print_keys(stepping, " for ");
}

static void work_place(Stepping *stepping) {
  const Node *node = stepping->node;
  if (shown_is_blank(replay_value(stepping->replay, node, 0))) {
    buffer_add_string(&stepping->aside, ", since it takes no place there");
    return;
  }
  buffer_format(&stepping->aside, ", %s of ", node->function->wording);
  /* A first criterion that is no number stands among the later ones, and leaves a constant here. */
  const Node *first = node->inputs.items[0]->inputs.items[0];
  bool has_first = first->kind != NODE_CONSTANT || node->criterion_count == 0;
  if (has_first) formula_print_value(&stepping->aside, replay_value(stepping->replay, first, 0));
  for (size_t i = 0; i < node->criterion_count; i++) {
    const Node *later = node_criteria(node).items[i];
    if (has_first || i > 0) buffer_add_string(&stepping->aside, ", then ");
    formula_print_use(&stepping->aside, stepping->replay, later, !node_is_list(later->inputs.items[0]));
    if (i + 1 == node->criterion_count) buffer_add_byte(&stepping->aside, ',');
  }
  buffer_add_string(&stepping->aside, node->key_count > 0 ? " among the entries" : " among all the entries");
  print_keys(stepping, " with ");
}

static void work(Stepping *stepping) {
  const Node *node = stepping->node;
  if (node->kind == NODE_TABLE_CELL && !stepping->replay->veil) work_table_cell(stepping);
  if (node->kind == NODE_OVERALL) work_overall(stepping);
  if (node_calls(node, FUNCTION_RANKS)) work_place(stepping);
  if (node->kind == NODE_AGGREGATE && (node->function->wording || node->function->operations))
    work_aggregate(stepping);
}

/* Whether a row or a group may give the cut more than one value. */
static bool cut_has_several_feeds(const Node *cut) {
  for (const Node *list = cut; node_is_list(list); list = list->inputs.items[0])
    if (list->kind == NODE_LIST && list->inputs.count > 1) return true;
  return false;
}

static void sort_out(void *context, Origin origin, Shown value, bool is_kept) {
  offered_add((Offered *)context + is_kept, origin, value);
}

/* "keeps 7 and 8, and drops 5 (line 3) and 9 (line 7)". */
static void print_cut(Stepping *stepping, Buffer *out) {
  const Node *cut = stepping->node;
  Offered sorted[2] = {0};
  Offered offered = {0};
  const Offered *dropped = &sorted[false];
  replay_visit_cut(stepping->replay, cut, sort_out, sorted);
  offered_add_all(stepping->replay, (Nodes){cut->inputs.items, 1}, &offered);
  note_left_out(stepping, &offered);
  for (size_t i = 0; stepping->replay->veil && i < COUNT_OF(sorted); i++) offered_sort(&sorted[i]);
  if (cut->name.size > 0) {
    buffer_add_string(out, " = ");
    formula_print(out, stepping->replay, cut);
    buffer_add_string(out, ", which");
  }
  buffer_add_string(out, " keeps ");
  offered_print(out, &sorted[true]);
  if (!node_cuts(cut)) return;
  buffer_add_string(out, ", and drops ");
  if (dropped->count == 0) buffer_add_string(out, "none");
  if (dropped->count > VALUES_LISTED) say_count(out, dropped->count, "value");
  for (size_t i = 0; dropped->count <= VALUES_LISTED && i < dropped->count; i++) {
    buffer_add_joiner(out, i, dropped->count);
    formula_print_value(out, dropped->values[i]);
    if (stepping->replay->veil) continue;
    buffer_add_string(out, " (");
    print_origin(out, stepping->replay, dropped->origins[i], cut_has_several_feeds(cut));
    buffer_add_byte(out, ')');
  }
}

/* ---- Steps ---- */

/* Adds " = PART", unless that is empty or would only repeat the part before, which begins at `*last`. */
static void add_equal(Buffer *out, size_t *last, Buffer *part) {
  if (part->failed) buffer_fail(out);
  if (part->size > 0 && !text_equal(text_slice(buffer_text(out), *last, out->size), buffer_text(part))) {
    buffer_add_string(out, " = ");
    *last = out->size;
    buffer_add_buffer(out, part);
  }
  part->size = 0;
}

/* "count() < 2 holds (1 < 2)". The condition's name or formula is there already. */
static void print_truth(Buffer *out, const Replay *replay, const Node *condition) {
  Shown value = replay_value(replay, condition, 0);
  buffer_add_string(out, shown_is_blank(value)       ? " is blank"
                         : number_sign(value.number) ? " holds"
                                                     : " does not hold");
  if (!node_is_formula(condition)) return;
  buffer_add_string(out, " (");
  formula_print_values(out, replay, condition);
  buffer_add_byte(out, ')');
}

static void print_condition(Stepping *stepping, Buffer *out) {
  if (stepping->node->name.size > 0) {
    buffer_add_string(out, ", which is ");
    formula_print(out, stepping->replay, stepping->node);
    buffer_add_byte(out, ',');
  }
  print_truth(out, stepping->replay, stepping->node);
}

/* An `if` is written as the value that it chose, with the conditions that led there. */
static void add_chosen(Stepping *stepping, size_t *last, Buffer *out) {
  const Replay *replay = stepping->replay;
  Nodes inputs = stepping->node->inputs;
  size_t tried = 0;
  uint32_t chosen = choice_of(&replay->frame, stepping->node, 0, &tried);
  for (int with_values = 0; chosen != NO_INDEX && with_values < 2; with_values++) {
    formula_print_use(&stepping->working, replay, inputs.items[chosen], with_values);
    add_equal(out, last, &stepping->working);
  }
  buffer_add_string(&stepping->aside, ", since ");
  for (size_t i = 0; i <= tried; i += 2) {
    buffer_add_joiner(&stepping->aside, i / 2, tried / 2 + 1);
    formula_print_use(&stepping->aside, replay, inputs.items[i], false);
    print_truth(&stepping->aside, replay, inputs.items[i]);
  }
}

static void add_formula(Stepping *stepping, size_t *last, Buffer *out) {
  const Node *node = stepping->node;
  formula_print(&stepping->working, stepping->replay, node);
  add_equal(out, last, &stepping->working);
  if (node_is_formula(node)) formula_print_values(&stepping->working, stepping->replay, node);
  work(stepping);
  if (stepping->has_failed) stepping->working.size = 0;
  add_equal(out, last, &stepping->working);
}

static void print_equation(Stepping *stepping, Shown value, Buffer *out) {
  const Node *node = stepping->node;
  const uint8_t *problems = stepping->replay->frame.results[node->id].problems;
  Buffer *part = &stepping->working;
  size_t last = 0;
  buffer_add(part, node->name);
  add_equal(out, &last, part);
  (node_calls(node, FUNCTION_TESTS_IN_PAIRS) ? add_chosen : add_formula)(stepping, &last, out);
  formula_print_value(part, value);
  add_equal(out, &last, part);
  if (!number_is_blank(value.number) && !number_decimals_end(value.number) && !number_is_long(value.number)) {
    number_print_exact(part, value.number);
    if (part->size <= VALUES_LISTED) buffer_format(out, " (exactly %s)", buffer_string(part));
  }
  if (problems && problems[0] == PROBLEM_DIVIDED_BY_ZERO)
    buffer_add_string(out, ", since it divides by zero");
}

static void print_veiled(Stepping *stepping, Shown value, Buffer *out) {
  const Replay *replay = stepping->replay;
  size_t last = 0;
  if (!veil_has(replay->veil, stepping->node, VEIL_WORDS))
    formula_print(&stepping->working, replay, stepping->node);
  add_equal(out, &last, &stepping->working);
  formula_print_value(&stepping->working, value);
  add_equal(out, &last, &stepping->working);
  if (veil_has(replay->veil, stepping->node, VEIL_OF_SECRET))
    buffer_add_string(out, ", which also goes by records that only the organiser has");
}

static void add_step(Replay *replay, Working *working, const Node *node, Text label) {
  Buffer *out = &replay->text;
  if (label.size == 0) formula_print_label(out, replay, node);
  Step step = {.label = label.size > 0 ? label : text_take(replay->arena, out)};
  Stepping stepping = {.replay = replay, .node = node};
  buffer_add(out, step.label);
  if (node_calls(node, FUNCTION_GIVES_LIST)) {
    print_cut(&stepping, out);
  } else {
    step.value = replay_value(replay, node, 0);
    if (veil_has(replay->veil, node, VEIL_WORDS | VEIL_WORKING))
      print_veiled(&stepping, step.value, out);
    else if (step.value.is_condition)
      print_condition(&stepping, out);
    else
      print_equation(&stepping, step.value, out);
  }
  buffer_add_buffer(out, &stepping.aside);
  if (node == replay->exclusion) buffer_add_string(out, ", which excludes it");
  if (stepping.working.failed) buffer_fail(out);
  buffer_free(&stepping.working);
  buffer_free(&stepping.aside);
  step.sentence = text_take(replay->arena, out);
  if (node->function && node->function->print_proof)
    node->function->print_proof(out, replay->frame.results[node->id].call, 0);
  step.command = text_take(replay->arena, out);
  Step *slot = arena_push(replay->arena, &working->steps, &working->step_count, sizeof step);
  if (slot) *slot = step;
}

/* The meaning is in the replay's text. A `let` over a range has a node for each column, and is told once. */
static void add_term(Replay *replay, Working *working, Text name) {
  Term term = {name, text_take(replay->arena, &replay->text)};
  for (size_t i = 0; i < working->term_count; i++)
    if (text_equal(working->terms[i].name, name)) return;
  Term *slot = arena_push(replay->arena, &working->terms, &working->term_count, sizeof term);
  if (slot) *slot = term;
}

static void add_definition(Replay *replay, Working *working, const Node *node) {
  const Rules *rules = replay->plan->rules;
  Text name = node->name;
  if (veil_has(replay->veil, node, VEIL_WORDS | VEIL_MARK)) return;
  if (veil_has(replay->veil, node, VEIL_OVER_MARKS)) {
    formula_print(&replay->text, replay, node);
    add_term(replay, working, name);
    return;
  }
  for (size_t i = 0; i < rules->definition_count; i++) {
    const Definition *definition = rules->definitions[i];
    if (!text_equal(definition->name, name)) continue;
    Span span = definition->value->span;
    if (definition->per.count > 0)
      span = span_join(span, definition->per.items[definition->per.count - 1]->span);
    buffer_add(&replay->text, span_words(replay->arena, span));
    if (definition->per_row) buffer_add_string(&replay->text, " per row");
    add_term(replay, working, name);
  }
}

static void add_gloss(Replay *replay, Working *working, const Function *function) {
  if (!function || !function->term) return;
  buffer_add_string(&replay->text, function->meaning);
  add_term(replay, working, text_of(function->term));
}

static bool is_entrys_name(const Plan *plan, const Node *node) {
  for (size_t k = 0; k < plan->key_count; k++)
    if (plan->keys[k].node == node) return true;
  return false;
}

/* The label of the criterion whose value this is, if any. */
static Text label_of(const Node *node, const Output *outputs, size_t output_count) {
  for (size_t i = 0; i < output_count; i++)
    if (node_beneath(outputs[i].node) == node && !outputs[i].is_countback) return outputs[i].label;
  return (Text){0};
}

bool replay_add_steps(Replay *replay, Working *working, const Output *outputs, size_t output_count) {
  const Plan *plan = replay->plan;
  for (size_t id = 0; id < plan->node_count && !replay->arena->failed; id++) {
    const Node *node = plan->nodes[id];
    if (replay->is_shown[id] && node->scope->kind == SCOPE_ENTRY && node->kind != NODE_KEY &&
        node->kind != NODE_MATCH)
      add_step(replay, working, node, label_of(node, outputs, output_count));
    else if (replay->is_reached[id] && node->name.size > 0 && !is_entrys_name(plan, node))
      add_definition(replay, working, node);
    /* Under a veil, a correction for judges has no column, and is still told of. */
    if (replay->is_shown[id] || (replay->is_reached[id] && node_calls(node, FUNCTION_BY_JUDGE)))
      add_gloss(replay, working, node->function);
  }
  return !replay->arena->failed;
}
