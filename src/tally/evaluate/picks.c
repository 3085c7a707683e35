/* Aggregates that keep one of their values: first, last, and the one value of a column used outside any. */
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "tally/evaluate/accumulator.h"

typedef struct Pick Pick;
struct Pick {
  Number number, key;
  Cell cell;
  char *storage; /* For its text; `last` replaces that again and again. */
  size_t room;
  uint64_t row;
  Line line;
  Pick *differing; /* FOLD_ONLY: the first value that is not the same. */
};

static bool keep(Arena *arena, Pick **slot, const Pick *value) {
  if (!*slot) *slot = arena_zeroed(arena, 1, sizeof **slot);
  Pick *pick = *slot;
  if (!pick) return false;
  if (value->cell.size > pick->room) {
    pick->room = pick->room > 0 ? 2 * (size_t)value->cell.size : value->cell.size;
    pick->storage = arena_bytes(arena, pick->room);
    if (!pick->storage) return false;
  }
  *pick = (Pick){number_keep(arena, value->number),
                 number_keep(arena, value->key),
                 value->cell,
                 pick->storage,
                 pick->room,
                 value->row,
                 value->line,
                 pick->differing};
  pick->cell.bytes =
      value->cell.size > 0 ? memcpy(pick->storage, value->cell.bytes, value->cell.size) : CELL_NOTHING;
  return true;
}

static const Node *source_of(const Node *node) { return node->inputs.items[0]->inputs.items[0]; }

static bool are_same(Accumulator *accumulator, const Pick *a, const Pick *b) {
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
  accumulator->arena.failed |= arena.failed;
  bool same =
      x.verdict == y.verdict && !arena.failed &&
      (x.verdict == TYPED_BLANK || (x.verdict == TYPED_NUMBER && number_compare(x.value, y.value) == 0));
  arena_free(&arena);
  return same;
}

/* Keeps the first value, and the first that differs from it, in whatever order they come. */
static bool offer_only(Accumulator *accumulator, Pick **slot, const Pick *value) {
  Pick *held = *slot;
  bool is_earlier = value->row < held->row;
  if (!is_earlier && held->differing && held->differing->row <= value->row) return true;
  if (are_same(accumulator, held, value)) return !is_earlier || keep(&accumulator->arena, slot, value);
  if (!is_earlier) return keep(&accumulator->arena, &held->differing, value);
  *slot = NULL;
  held->differing = NULL;
  if (!keep(&accumulator->arena, slot, value)) return false;
  (*slot)->differing = held;
  return true;
}

static bool offer_one(Accumulator *accumulator, int64_t *slot, const Pick *value) {
  Pick *held = slot_pointer(slot);
  bool ok = true;
  if (held && accumulator->node->variant == FOLD_ONLY) {
    ok = offer_only(accumulator, &held, value);
  } else {
    int order = !held || number_is_blank(value->key) ? 0 : number_compare(value->key, held->key);
    bool is_earlier = held && (order != 0 ? order < 0 : value->row < held->row);
    if (!held || is_earlier == (accumulator->node->variant == FOLD_FIRST))
      ok = keep(&accumulator->arena, &held, value);
  }
  slot_set_pointer(slot, held);
  return ok;
}

bool picks_add(Accumulator *accumulator, StateSlots slots, const AggregateInput *offer) {
  for (size_t i = 0; i < offer->values.numbers.count; i++) {
    if (accumulator->node->variant != FOLD_ONLY && vector_blank_at(&offer->values, i)) continue;
    Origin origin = input_origin(offer, i);
    Pick value = {numbers_get(&offer->values.numbers, i), numbers_get(&offer->keys, i),
                  vector_cell(&offer->values, i), .row = origin.row, .line = origin.line};
    if (!offer_one(accumulator, slot_at(slots, offer->owners[i]), &value)) return false;
  }
  return true;
}

bool picks_merge(Accumulator *accumulator, int64_t *slot, int64_t other_slot) {
  const Pick *other = slot_pointer(&other_slot);
  return !other || (offer_one(accumulator, slot, other) &&
                    (!other->differing || offer_one(accumulator, slot, other->differing)));
}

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
  print_value(frame->context, pick, pick->differing->line, out);
  buffer_add_string(out, " and ");
  print_value(frame->context, pick->differing, pick->differing->line, out);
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
                                      pick->differing->line);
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

bool picks_finish(Accumulator *accumulator, StateSlots slots, Frame *frame, Result *result) {
  const Node *node = accumulator->node;
  const Line *own_lines = frame->units[node->scope->id].lines;
  Number *numbers = arena_zeroed(frame->arena, slots.count, sizeof *numbers);
  Cell *cells = arena_array(frame->arena, slots.count, sizeof *cells);
  Line *lines = arena_array(frame->arena, slots.count, sizeof *lines);
  if (!numbers || !cells || !lines) return false;
  for (size_t group = 0; group < slots.count; group++) {
    const Pick *pick = slot_pointer(slot_at(slots, group));
    if (pick && pick->differing && !report_difference(frame, node, group, pick, result)) return false;
    if (pick) numbers[group] = pick->number;
    cells[group] = pick ? pick->cell : (Cell){.bytes = CELL_NOTHING, .noted = true};
    lines[group] = pick ? pick->line : own_lines[group];
  }
  result->vector.cells = node->has_text ? cells : NULL;
  result->lines = node->variant == FOLD_ONLY ? lines : NULL;
  return numbers_pack(frame->arena, numbers, slots.count, &result->vector.numbers);
}
