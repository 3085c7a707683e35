
#include "tally/evaluate/evaluate.h"
#include "tally/faults/problems.h"

#include <inttypes.h>

static int compare_faults(const Fault *first, const Fault *second) {
  const Diagnostic *a = &first->error;
  const Diagnostic *b = &second->error;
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
  fault.error.message = arena_copy(arena, fault.error.message, diagnostic_size(&fault.error), 1);
  Fault *copy = fault.error.message ? arena_copy(arena, &fault, 1, sizeof fault) : NULL;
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

static void raise_one(WarningLog *log, const Fault *fault) {
  if (fault->problem == PROBLEM_TOO_LONG)
    diagnostics_add_failure(&log->diagnostics, PODIUM_BAD_DATA, diagnostic_copy(&fault->error));
  else if (diagnostics_admits(&log->diagnostics, fault->error.at))
    diagnostics_add_error(&log->diagnostics, diagnostic_copy(&fault->error));
}

void fault_raise(WarningLog *log, const Fault *fault) {
  Buffer *key = &log->scratch;
  key->size = 0;
  buffer_format(key, "%" PRIu32 ":%" PRIu64 ":%s", fault->error.at.input, fault->error.at.line,
                fault->error.message);
  size_t known = log->raised.count;
  uint32_t id = 0;
  if (key->failed ||
      !hash_table_add(&log->raised, &(Cell){.bytes = key->bytes, .size = (uint32_t)key->size}, 1, &id))
    log->diagnostics.out_of_memory = true;
  else if (id == known)
    raise_one(log, fault);
}

void faults_raise(WarningLog *log, Faults *faults) {
  if (!faults || faults->is_reported) return;
  faults->is_reported = true;
  for (const Fault *fault = faults->first; fault; fault = fault->next) fault_raise(log, fault);
  log->diagnostics.error_count += faults->unlisted;
}

/* ---- Tracing ---- */

typedef struct {
  Frame *frame;
  size_t count;
  Nodes order;  /* The nodes with faults, each after its inputs. */
  bool gathers; /* Otherwise it reports. */
  Faults **faults;
  uint32_t *inputs; /* Room for the numbers of one node's inputs. */
} Trace;

/* The input, if its problems are traced through this node. Aggregates and the functions across entries have
 * dealt with theirs, and a mean's count has the same ones as its sum. */
static const Node *traced_input(const Node *node, size_t i) {
  const Node *input = node->inputs.items[i];
  bool has_dealt =
      node_is(node, TRAIT_ACCUMULATES | TRAIT_LOOKS_ACROSS) && !(i == 0 && node_takes_column(node));
  return input && input->scope == node->scope && !has_dealt && !(node_has_parts(node) && i > 0) ? input
                                                                                                : NULL;
}

static bool list_faulty(Trace *trace, const Node *node) {
  Frame *frame = trace->frame;
  Result *result = &frame->results[node->id];
  if (!result->has_faults || result->visit == frame->visits) return true;
  result->visit = frame->visits;
  if (!result->needed) result->needed = arena_array(frame->arena, trace->count, 1);
  if (!result->needed) return false;
  memset(result->needed, 0, trace->count);
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = traced_input(node, i);
    if (input && !list_faulty(trace, input)) return false;
  }
  const Node **slot = arena_push(frame->arena, &trace->order.items, &trace->order.count, sizeof(Node *));
  if (slot) *slot = node;
  return slot;
}

/* Marks the inputs that this unit's value was worked out from. */
static void need_inputs(Trace *trace, const Node *node, size_t unit) {
  for (size_t i = 0, count = inputs_needed(trace->frame, node, unit, trace->inputs); i < count; i++) {
    const Node *input = traced_input(node, trace->inputs[i]);
    if (input && trace->frame->results[input->id].has_faults)
      trace->frame->results[input->id].needed[unit] = true;
  }
}

static void note_blank(Frame *frame, const Node *read, size_t unit) {
  Line line = cell_line(frame, read, unit);
  ColumnLog *column = &frame->log->columns[read->sheet][read->column];
  bool is_unmatched = read->sheet > 0 && context_sheet(frame->context, line) != read->sheet;
  if (cell_claim(frame, read, unit))
    log_occurrence(frame->log, is_unmatched ? &column->unmatched : &column->blanks, line, (Text){0});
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
      is_cell ? context_cell_location(frame->context, node->sheet, node->column, cell_line(frame, node, unit))
              : context_location(frame->context, frame->units[node->scope->id].lines[unit]);
  if (problem == PROBLEM_LONG_CELL) {
    diagnostics_add_failure(&frame->log->diagnostics, PODIUM_BAD_DATA,
                            problem_describe(frame, node, unit, problem, at));
    return;
  }
  if (is_cell && input_vector(frame, node, 0)->cells[unit].noted) return;
  if (!trace->gathers && ((is_cell && !cell_claim(frame, node, unit)) ||
                          (problem != PROBLEM_TOO_LONG && !diagnostics_admits(&frame->log->diagnostics, at))))
    return;
  Fault fault = {.error = problem_describe(frame, node, unit, problem, at), .problem = problem};
  frame->log->diagnostics.out_of_memory |= !fault.error.message;
  Faults **faults = trace->gathers && fault.error.message ? faults_of(trace, unit) : NULL;
  if (faults) faults_add(frame->arena, faults, fault);
  if (!trace->gathers && fault.error.message) raise_one(frame->log, &fault);
  memory_free(fault.error.message);
}

static void visit(Trace *trace, const Node *node) {
  Frame *frame = trace->frame;
  const Result *result = &frame->results[node->id];
  trace->inputs = arena_array(frame->arena, node->inputs.count, sizeof *trace->inputs);
  for (size_t unit = 0; trace->inputs && unit < trace->count; unit++) {
    if (!result->needed[unit]) continue;
    need_inputs(trace, node, unit);
    if (result->problems && result->problems[unit] != PROBLEM_NONE) handle_problem(trace, node, unit);
    if (!result->faults || !result->faults[unit]) continue;
    Faults **faults = trace->gathers ? faults_of(trace, unit) : NULL;
    if (faults) faults_add_all(frame->arena, faults, result->faults[unit]);
    if (!trace->gathers) faults_raise(frame->log, result->faults[unit]);
  }
}

static bool run(Trace *trace, const Node *node, const uint8_t *needed) {
  Frame *frame = trace->frame;
  const Result *root = frame_evaluate(frame, node);
  if (!root || !root->has_faults) return root;
  trace->count = frame->units[node->scope->id].count;
  frame->visits++;
  if (!list_faulty(trace, node)) return false;
  for (size_t unit = 0; unit < trace->count; unit++) root->needed[unit] = !needed || needed[unit];
  for (size_t i = trace->order.count; i-- > 0;) visit(trace, trace->order.items[i]);
  return !frame->arena->failed && log_ok(frame->log) && !frame->log->diagnostics.failure.message;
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

static bool may_be_excluded(const Frame *frame, const Scope *scope) {
  return frame->plan->exclusion != NO_INDEX && frame->has_entries && scope->kind != SCOPE_POOL;
}

void fault_raise_across(Frame *frame, const Scope *scope, size_t unit, const Fault *fault) {
  if (!may_be_excluded(frame, scope) || fault->problem == PROBLEM_BAD_CELL) {
    fault_raise(frame->log, fault);
    return;
  }
  if (!frame->entry_faults)
    frame->entry_faults = arena_zeroed(frame->arena, frame->entries.count, sizeof(Faults *));
  const uint32_t *entry = frame->units[scope->id].entry;
  if (frame->entry_faults) faults_add(frame->arena, &frame->entry_faults[entry ? entry[unit] : unit], *fault);
}

bool faults_report_across(Frame *frame, const Node *node) {
  if (!may_be_excluded(frame, node->scope)) return faults_report(frame, node, NULL);
  Faults **faults = NULL;
  if (!faults_gather(frame, node, &faults)) return false;
  for (size_t unit = 0; faults && unit < frame->units[node->scope->id].count; unit++)
    for (const Fault *fault = faults[unit] ? faults[unit]->first : NULL; fault; fault = fault->next)
      fault_raise_across(frame, node->scope, unit, fault);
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
