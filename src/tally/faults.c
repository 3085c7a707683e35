#include "base/display.h"
#include "tally/evaluate.h"

#include <inttypes.h>

static int compare_faults(const Fault *a, const Fault *b) {
  if (a->at.input != b->at.input) return a->at.input < b->at.input ? -1 : 1;
  return a->at.line != b->at.line ? (a->at.line < b->at.line ? -1 : 1) : strcmp(a->message, b->message);
}

void faults_add(Arena *arena, Faults **faults, Fault fault) {
  if (!*faults) *faults = arena_zeroed(arena, 1, sizeof **faults);
  if (!*faults) return;
  Fault **link = &(*faults)->first;
  size_t position = 0;
  for (; *link && compare_faults(*link, &fault) < 0; position++) link = &(*link)->next;
  if (*link && compare_faults(*link, &fault) == 0) return;
  if (position >= ERRORS_LISTED) {
    (*faults)->unlisted++;
    return;
  }
  fault.next = *link;
  fault.message = arena_string(arena, fault.message, strlen(fault.message));
  Fault *copy = fault.message ? arena_copy(arena, &fault, 1, sizeof fault) : NULL;
  if (!copy) return;
  *link = copy;
  for (; *link && position < ERRORS_LISTED; position++) link = &(*link)->next;
  (*faults)->unlisted += *link != NULL;
  *link = NULL;
}

void faults_add_all(Arena *arena, Faults **faults, const Faults *more) {
  for (const Fault *fault = more ? more->first : NULL; fault; fault = fault->next)
    faults_add(arena, faults, *fault);
  if (more && *faults) (*faults)->unlisted += more->unlisted;
}

static void raise_one(Notes *notes, const Fault *fault) {
  if (fault->problem == PROBLEM_TOO_LONG)
    diagnostics_fail(&notes->diagnostics, PODIUM_BAD_DATA, fault->at, "%s", fault->message);
  else
    diagnostics_error(&notes->diagnostics, fault->at, "%s", fault->message);
}

/* One fault may have been carried along with several values. */
static void raise_once(Notes *notes, const Fault *fault) {
  Buffer *key = &notes->scratch;
  key->size = 0;
  buffer_format(key, "%" PRIu32 ":%" PRIu64 ":%s", fault->at.input, fault->at.line, fault->message);
  size_t known = notes->raised.count;
  uint32_t id = 0;
  if (key->failed ||
      !table_add(&notes->raised, &(Cell){.bytes = key->bytes, .size = (uint32_t)key->size}, 1, &id))
    notes->diagnostics.out_of_memory = true;
  else if (id == known)
    raise_one(notes, fault);
}

void faults_raise(Notes *notes, Faults *faults) {
  if (!faults || faults->is_reported) return;
  faults->is_reported = true;
  for (const Fault *fault = faults->first; fault; fault = fault->next) raise_once(notes, fault);
  notes->diagnostics.error_count += faults->unlisted;
}

/* ---- Tracing ---- */

typedef struct {
  Frame *frame;
  size_t count;
  Nodes order;  /* The troubled nodes, each after its inputs. */
  bool gathers; /* Otherwise it reports. */
  Faults **faults;
  Buffer message;
} Trace;

/* The input, if its problems are traced through this node. Aggregates and the functions across entries have
 * dealt with theirs, and a mean's count has the same ones as its sum. */
static const Node *traced_input(const Node *node, size_t i) {
  const Node *input = node->inputs.items[i];
  bool has_dealt = node->kind == NODE_FOLD || node->kind == NODE_POOL || node->kind >= NODE_OVERALL;
  return input && input->scope == node->scope && !has_dealt && !(node->kind == NODE_MEAN && i > 0) ? input
                                                                                                   : NULL;
}

static bool list_troubled(Trace *trace, const Node *node) {
  Frame *frame = trace->frame;
  Result *result = &frame->results[node->id];
  if (!result->is_troubled || result->visit == frame->visits) return true;
  result->visit = frame->visits;
  if (!result->needed) result->needed = arena_array(frame->arena, trace->count, 1);
  if (!result->needed) return false;
  memset(result->needed, 0, trace->count);
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = traced_input(node, i);
    if (input && !list_troubled(trace, input)) return false;
  }
  const Node **slot = arena_push(frame->arena, &trace->order.items, &trace->order.count, sizeof(Node *));
  if (slot) *slot = node;
  return slot;
}

static void need(const Frame *frame, const Node *node, size_t i, size_t unit) {
  const Node *input = traced_input(node, i);
  if (!input) return;
  const Result *result = &frame->results[input->id];
  if (result->is_troubled) result->needed[unit] = true;
}

/* Marks the inputs that this unit's value was worked out from. */
static void need_inputs(const Frame *frame, const Node *node, size_t unit) {
  if (node->kind == NODE_SIDE || node->kind == NODE_IF || node->kind == NODE_DEFAULT ||
      node->kind == NODE_NTH) {
    size_t tried = 0;
    uint32_t chosen = choice_of(frame, node, unit, &tried);
    for (size_t i = 0; node->kind != NODE_SIDE && i <= tried; i += 2) need(frame, node, i, unit);
    if (chosen != NO_INDEX) need(frame, node, chosen, unit);
    return;
  }
  if (node->kind == NODE_FEED && node->inputs.items[1] &&
      !numbers_true_at(input_numbers(frame, node, 1), unit)) {
    need(frame, node, 1, unit);
    return;
  }
  for (size_t i = 0; node->kind == NODE_AND && node->variant && i < node->inputs.count; i++) {
    if (!numbers_false_at(input_numbers(frame, node, i), unit)) continue;
    need(frame, node, i, unit);
    return;
  }
  for (size_t i = 0; i < node->inputs.count; i++) {
    if (node->kind == NODE_FEED && i == 2 && vector_blank_at(input_vector(frame, node, 0), unit)) break;
    need(frame, node, i, unit);
    if (node->kind == NODE_AND && numbers_false_at(input_numbers(frame, node, i), unit)) break;
    if (node->kind == NODE_OR && numbers_true_at(input_numbers(frame, node, i), unit)) break;
  }
}

static void print_problem(Trace *trace, const Node *node, size_t unit, Problem problem) {
  Frame *frame = trace->frame;
  Buffer *out = &trace->message;
  out->size = 0;
  if (problem >= PROBLEM_BAD_CELL) {
    cell_print_problem(frame, node, input_vector(frame, node, 0)->cells[unit], cell_line(frame, node, unit),
                       out);
    return;
  }
  frame_print_entry(frame, node->scope, unit, out);
  Excerpt entry = quoted(buffer_text(out));
  bool is_named = out->size > 0;
  out->size = 0;
  if (is_named) buffer_format(out, "for %s, ", entry.text);
  buffer_format(out, "%s ", excerpt(span_words(frame->arena, node->span)).text);
  if (problem == PROBLEM_DIVIDED_BY_ZERO)
    buffer_add_string(
        out, "divides by zero; correct the cell, or say what counts then, as in if(b = 0, 0, a / b)");
  else if (problem == PROBLEM_TOO_LONG)
    buffer_add_string(out, "gives a number past the limit of 100,000 digits; round it on the way");
  else if (node->kind == NODE_ARITHMETIC)
    buffer_add_string(out, "needs a whole exponent, or the result would not be exact");
  else
    buffer_add_string(out, node->kind == NODE_ROUND ? "needs a whole number of places"
                           : node->kind == NODE_CUT ? "needs a whole number of values, from 0 up"
                                                    : "needs a whole number from 1 up as its n");
}

static void note_blank(Frame *frame, const Node *read, size_t unit) {
  Line line = cell_line(frame, read, unit);
  ColumnNotes *column = &frame->notes->columns[read->sheet][read->column];
  bool is_unmatched = read->sheet > 0 && ground_sheet(frame->ground, line) != read->sheet;
  if (cell_claim(frame, read, unit))
    notes_sight(frame->notes, is_unmatched ? &column->unmatched : &column->blanks, line, (Text){0});
}

static Faults **faults_of(Trace *trace, size_t unit) {
  if (!trace->faults) trace->faults = arena_zeroed(trace->frame->arena, trace->count, sizeof(Faults *));
  return trace->faults ? &trace->faults[unit] : NULL;
}

static void handle_problem(Trace *trace, const Node *node, size_t unit) {
  Frame *frame = trace->frame;
  uint8_t *problems = frame->results[node->id].problems;
  Problem problem = problems[unit];
  if (problem == PROBLEM_BLANK || !trace->gathers) problems[unit] = PROBLEM_NONE;
  if (problem == PROBLEM_BLANK) {
    note_blank(frame, node, unit);
    return;
  }
  bool is_cell = problem >= PROBLEM_BAD_CELL;
  Location at =
      is_cell ? ground_cell_location(frame->ground, node->sheet, node->column, cell_line(frame, node, unit))
              : ground_location(frame->ground, frame->units[node->scope->id].lines[unit]);
  if (problem == PROBLEM_LONG_CELL) {
    print_problem(trace, node, unit, problem);
    diagnostics_fail(&frame->notes->diagnostics, PODIUM_BAD_DATA, at, "%s", buffer_string(&trace->message));
    return;
  }
  if (is_cell && input_vector(frame, node, 0)->cells[unit].noted) return;
  if (!trace->gathers &&
      ((is_cell && !cell_claim(frame, node, unit)) ||
       (problem != PROBLEM_TOO_LONG && !diagnostics_admits(&frame->notes->diagnostics, at))))
    return;
  print_problem(trace, node, unit, problem);
  Fault fault = {.at = at, .message = buffer_string(&trace->message), .problem = problem};
  Faults **faults = trace->gathers ? faults_of(trace, unit) : NULL;
  if (faults) faults_add(frame->arena, faults, fault);
  if (!trace->gathers) raise_one(frame->notes, &fault);
}

static void visit(Trace *trace, const Node *node) {
  Frame *frame = trace->frame;
  const Result *result = &frame->results[node->id];
  for (size_t unit = 0; unit < trace->count; unit++) {
    if (!result->needed[unit]) continue;
    need_inputs(frame, node, unit);
    if (result->problems && result->problems[unit] != PROBLEM_NONE) handle_problem(trace, node, unit);
    if (!result->faults || !result->faults[unit]) continue;
    Faults **faults = trace->gathers ? faults_of(trace, unit) : NULL;
    if (faults) faults_add_all(frame->arena, faults, result->faults[unit]);
    if (!trace->gathers) faults_raise(frame->notes, result->faults[unit]);
  }
}

static bool run(Trace *trace, const Node *node, const uint8_t *needed) {
  Frame *frame = trace->frame;
  const Result *root = frame_evaluate(frame, node);
  if (!root || !root->is_troubled) return root;
  trace->count = frame->units[node->scope->id].count;
  frame->visits++;
  if (!list_troubled(trace, node)) return false;
  for (size_t unit = 0; unit < trace->count; unit++) root->needed[unit] = !needed || needed[unit];
  for (size_t i = trace->order.count; i-- > 0;) visit(trace, trace->order.items[i]);
  frame->notes->diagnostics.out_of_memory |= trace->message.failed;
  bool ok = !frame->arena->failed && notes_ok(frame->notes);
  buffer_free(&trace->message);
  return ok && !frame->notes->diagnostics.failure.message;
}

bool faults_report(Frame *frame, const Node *node, const uint8_t *needed) {
  return run(&(Trace){.frame = frame}, node, needed);
}

bool faults_gather(Frame *frame, const Node *node, Faults ***faults) {
  Trace trace = {.frame = frame, .gathers = true};
  bool ok = run(&trace, node, NULL);
  *faults = trace.faults;
  return ok;
}

bool faults_report_across(Frame *frame, const Node *node) {
  if (frame->plan->exclusion == NO_INDEX || !frame->has_entries || node->scope->kind == SCOPE_POOL)
    return faults_report(frame, node, NULL);
  Faults **faults = NULL;
  if (!faults_gather(frame, node, &faults)) return false;
  if (faults && !frame->entry_faults)
    frame->entry_faults = arena_zeroed(frame->arena, frame->entries.count, sizeof(Faults *));
  const Units *units = &frame->units[node->scope->id];
  for (size_t unit = 0; faults && frame->entry_faults && unit < units->count; unit++) {
    for (const Fault *fault = faults[unit] ? faults[unit]->first : NULL; fault; fault = fault->next) {
      if (fault->problem == PROBLEM_BAD_CELL)
        raise_once(frame->notes, fault);
      else
        faults_add(frame->arena, &frame->entry_faults[units->entry ? units->entry[unit] : unit], *fault);
    }
  }
  return !frame->arena->failed;
}

bool faults_hand_down(Frame *frame, const Node *coarse, const uint32_t *map, size_t count, Result *result) {
  Faults **faults = NULL;
  if (!faults_gather(frame, coarse, &faults)) return false;
  result->faults = array_gather(frame->arena, faults, sizeof(Faults *), map, count);
  return !frame->arena->failed;
}

bool faults_blank_out(Arena *arena, Faults *const *faults, Vector *vector) {
  if (!faults) return true;
  uint32_t *kept = array_of_indexes(arena, vector->numbers.count);
  for (size_t unit = 0; kept && unit < vector->numbers.count; unit++)
    if (faults[unit]) kept[unit] = NO_INDEX;
  return kept && vector_gather(arena, vector, kept, vector->numbers.count, vector);
}
