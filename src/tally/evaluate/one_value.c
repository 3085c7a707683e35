/* A column that stands outside any aggregate must have one value in all of a unit's rows. Its pick is the
 * first value, and that pick's rival is the first that differs. */
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "functions/picks.h"
#include "tally/evaluate/accumulator.h"

static const Node *source_of(const Node *node) { return node->inputs.items[0]->inputs.items[0]; }

static bool are_same(Aggregate *aggregate, const Pick *a, const Pick *b) {
  const Accumulator *accumulator = aggregate->context;
  if (!number_is_blank(a->number) && !number_is_blank(b->number))
    return number_compare(a->number, b->number) == 0;
  if (!number_is_blank(a->number) || !number_is_blank(b->number)) return false;
  if (case_fold_same(&accumulator->log->scratch, cell_text(a->cell), cell_text(b->cell))) return true;
  /* The cells have not been read yet, and 8 is 8.0. */
  const TallyContext *context = accumulator->log->context;
  const Node *source = source_of(accumulator->node);
  const PlanColumn *column = node_column(context->plan, source);
  if (!column || !column->is_numeric) return false;
  Arena arena = {0};
  Typed x = context_read_cell(
      context, &arena, context_column(context, source->sheet, source->column, a->line), a->line, a->cell);
  Typed y = context_read_cell(
      context, &arena, context_column(context, source->sheet, source->column, b->line), b->line, b->cell);
  aggregate->arena.failed |= arena.failed;
  bool same =
      x.verdict == y.verdict && !arena.failed &&
      (x.verdict == TYPED_BLANK || (x.verdict == TYPED_NUMBER && number_compare(x.value, y.value) == 0));
  arena_free(&arena);
  return same;
}

/* Keeps the first value, and the first that differs from it, in whatever order they come. */
static bool keep_first_two(Aggregate *aggregate, Pick **slot, const Pick *value) {
  Pick *held = *slot;
  bool is_earlier = value->row < held->row;
  if (!is_earlier && held->rival && held->rival->row <= value->row) return true;
  if (are_same(aggregate, held, value)) return !is_earlier || pick_keep(&aggregate->arena, slot, value);
  if (!is_earlier) return pick_keep(&aggregate->arena, &held->rival, value);
  *slot = NULL;
  held->rival = NULL;
  if (!pick_keep(&aggregate->arena, slot, value)) return false;
  (*slot)->rival = held;
  return true;
}

static bool update(Aggregate *aggregate, StateSlots slots, const AggregateInput *input) {
  return picks_update(aggregate, slots, input, keep_first_two, true);
}

static bool merge(Aggregate *aggregate, StateSlots slots, const Merge *merge) {
  return picks_merge(aggregate, slots, merge, keep_first_two);
}

const AggregateOperations ONE_VALUE = {0, update, merge, picks_finish, .save = picks_save};

static void print_value(const TallyContext *context, const Pick *pick, Line beside, Buffer *out) {
  if (pick->cell.size > 0)
    buffer_add_string(out, quoted(cell_text(pick->cell)).text);
  else if (number_is_blank(pick->number))
    buffer_add_string(out, "blank");
  else
    number_print(out, pick->number, 6);
  buffer_add_string(out, " on ");
  context_print_line(context, pick->line, beside, out);
}

static void print_difference(Frame *frame, const Node *node, size_t group, const Pick *pick, Buffer *out) {
  const Plan *plan = frame->plan;
  const PlanColumn *column = node_column(plan, source_of(node));
  Excerpt name = excerpt(span_text(node->span));
  out->size = 0;
  frame_print_entry(frame, node->scope, group, out);
  Excerpt entry = quoted(buffer_text(out));
  out->size = 0;
  buffer_format(out, "%s has more than one value of %s%s: ", entry.text, name.text,
                node->scope->kind == SCOPE_GROUP ? " in one group of its `per`" : "");
  print_value(frame->context, pick, pick->rival->line, out);
  buffer_add_string(out, " and ");
  print_value(frame->context, pick->rival, pick->rival->line, out);
  bool is_text = column && !column->is_numeric;
  message_format(out, "; say how they combine, as in %s(%s) or %s(%s)", is_text ? "first" : "sum", name.text,
                 is_text ? "last" : "max", name.text);
  if (node->scope->kind != SCOPE_ENTRY) return;
  buffer_add_string(out, ", or if each row is an entry of its own, write `entry ");
  for (size_t k = plan->contest_key_count; k < plan->key_count; k++) {
    if (k > plan->contest_key_count) buffer_add_string(out, ", ");
    plan_print_name(out, plan->keys[k].label);
  }
  buffer_add_string(out, " per row`");
}

static bool report_difference(Frame *frame, const Node *node, size_t group, const Pick *pick,
                              Result *result) {
  Diagnostics *diagnostics = &frame->log->diagnostics;
  Location at = context_cell_location(frame->context, source_of(node)->sheet, source_of(node)->column,
                                      pick->rival->line);
  if (node->is_certain && !diagnostics_admits(diagnostics, at)) return true;
  Buffer *message = &frame->log->scratch;
  print_difference(frame, node, group, pick, message);
  if (node->is_certain) {
    diagnostics_error(diagnostics, at, "%s", buffer_string(message));
    return true;
  }
  if (!result->faults)
    result->faults = arena_zeroed(frame->arena, result->vector.numbers.count, sizeof(Faults *));
  (void)buffer_string(message);
  if (result->faults && !message->failed)
    faults_add(frame->arena, &result->faults[group], (Fault){.error = {.at = at, .message = message->bytes}});
  return result->faults;
}

bool one_value_check(const Node *node, StateSlots slots, Frame *frame, Result *result) {
  const Line *own_lines = frame->units[node->scope->id].lines;
  Line *lines = arena_array(frame->arena, slots.count, sizeof *lines);
  for (size_t group = 0; lines && group < slots.count; group++) {
    const Pick *pick = slot_pointer(slot_at(slots, group));
    if (pick && pick->rival && !report_difference(frame, node, group, pick, result)) return false;
    lines[group] = pick ? pick->line : own_lines[group];
  }
  result->lines = lines;
  return lines;
}
