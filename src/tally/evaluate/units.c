/* The units of a frame's scopes, and how they lie within each other. */
#include "base/text/display.h"
#include "tally/evaluate/evaluate.h"

static bool take_keys(Frame *frame, const Scope *scope, Nodes nodes, bool by_ids, Keys *keys) {
  const Units *units = frame_units(frame, scope);
  Cell **parts = arena_zeroed(frame->arena, nodes.count, sizeof(Cell *));
  const TextIds **ids = arena_zeroed(frame->arena, nodes.count, sizeof(TextIds *));
  if (!units || !parts || !ids) return false;
  for (size_t i = 0; i < nodes.count; i++) {
    const Node *key = nodes.items[i];
    if (by_ids) ids[i] = frame->results[key->id].ids = frame_ids(frame, key);
    if (!ids[i] && !faults_report_across(frame, key)) return false;
    parts[i] = frame_vector(frame, key)->cells;
  }
  *keys = (Keys){units->count, parts, nodes.count, .exact = frame->plan->rules->names_exact, .ids = ids};
  return true;
}

bool frame_keys(Frame *frame, const Scope *scope, Nodes nodes, Keys *keys) {
  return take_keys(frame, scope, nodes, false, keys);
}

bool frame_keys_by_ids(Frame *frame, const Scope *scope, Nodes nodes, Keys *keys) {
  return take_keys(frame, scope, nodes, true, keys);
}

bool frame_may_lack_key(const Frame *frame, const Node *key) {
  const TextIds *column = frame_ids(frame, key);
  if (!column || column->text_count > frame->rows.count) return true;
  for (size_t id = 0; id < column->text_count; id++)
    if (cell_is_blank(column->texts[id])) return true;
  return false;
}

void frame_note_blank_keys(Frame *frame, Nodes keys) {
  for (size_t k = 0; k < keys.count; k++) {
    const Node *key = keys.items[k];
    if (!plan_doubts_blank_key(frame->plan, key)) continue;
    ColumnLog *log = &frame->log->columns[0][key->column];
    size_t count = frame_may_lack_key(frame, key) ? frame->rows.count : size_min(frame->rows.count, 1);
    for (size_t row = 0; row < count; row++)
      *(cell_is_blank(frame_cell(frame, key, row)) ? &log->has_blank_key : &log->has_key) = true;
  }
}

bool frame_key_rows(Frame *frame, KeyRows *key_rows) {
  const Plan *plan = frame->plan;
  const Rows *rows = &frame->rows;
  *key_rows = (KeyRows){rows->count, arena_array(frame->arena, plan->key_count, sizeof(Cell *)),
                        rows->numbers, rows->lines, rows->blocks};
  for (size_t k = 0; key_rows->parts && k < plan->key_count; k++) {
    if (!frame_evaluate(frame, plan->keys[k].node)) return false;
    key_rows->parts[k] = frame_vector(frame, plan->keys[k].node)->cells;
  }
  return key_rows->parts;
}

bool frame_spell_entries(Frame *frame, Arena *arena, KeyRows *spellings, Grouping *grouping,
                         bool *all_differ) {
  const Plan *plan = frame->plan;
  const Rows *rows = &frame->rows;
  Cell **parts = arena_array(arena, plan->key_count, sizeof(Cell *));
  const TextIds **ids = arena_array(arena, plan->key_count, sizeof(TextIds *));
  if (!parts || !ids) return false;
  for (size_t k = 0; k < plan->key_count; k++) {
    ids[k] = frame_ids(frame, plan->keys[k].node);
    if (!ids[k] && !frame_evaluate(frame, plan->keys[k].node)) return false;
    parts[k] = frame_vector(frame, plan->keys[k].node)->cells;
  }
  Keys keys = {rows->count, parts, plan->key_count, .exact = plan->rules->names_exact, .ids = ids};
  if (!keys_group_by_ids(arena, keys, NULL, frame->threads, grouping, all_differ)) return false;
  *spellings =
      (KeyRows){grouping->count, (Cell **)keys_pick(arena, keys, grouping->first, grouping->count).parts,
                array_gather(arena, rows->numbers, sizeof(uint64_t), grouping->first, grouping->count),
                array_gather(arena, rows->lines, sizeof(Line), grouping->first, grouping->count), NULL};
  return !arena->failed;
}

bool frame_contests(Frame *frame, const Scope *scope, const uint32_t **contests) {
  if (!frame_units(frame, scope)) return false;
  Units *units = &frame->units[scope->id];
  if (frame->entries.contest && !units->contest)
    units->contest = units->entry ? array_gather(frame->arena, frame->entries.contest, sizeof(uint32_t),
                                                 units->entry, units->count)
                                  : frame->entries.contest;
  *contests = units->contest;
  return !frame->arena->failed;
}

static bool group(Frame *frame, const Scope *scope, Nodes nodes, const uint32_t *within, Grouping *grouping) {
  Keys keys;
  if (!frame_keys_by_ids(frame, scope, nodes, &keys)) return false;
  const Units *units = &frame->units[scope->id];
  keys.within = within;
  /* Rows that have ids are in the order of the input. */
  bool is_in_order = nodes.count > 0 && keys.ids[0];
  return keys_group_and_note(frame->log, frame->arena, keys, is_in_order ? NULL : units->rows, units->lines,
                             frame->threads, grouping);
}

bool frame_group_in_contests(Frame *frame, const Scope *scope, Nodes nodes, Grouping *grouping) {
  const uint32_t *contests = NULL;
  return frame_contests(frame, scope, &contests) && group(frame, scope, nodes, contests, grouping);
}

const Units *frame_units(Frame *frame, const Scope *scope) {
  Units *units = &frame->units[scope->id];
  if (units->is_made) return units;
  Arena *arena = frame->arena;
  const uint32_t *entry =
      scope->kind == SCOPE_GROUP ? frame_map(frame, scope->base, plan_entries(frame->plan)) : NULL;
  Grouping grouping;
  if (scope->kind == SCOPE_GROUP ? !entry || !group(frame, scope->base, scope->keys, entry, &grouping)
      : scope->spans_contests    ? !group(frame, scope->base, scope->keys, NULL, &grouping)
                                 : !frame_group_in_contests(frame, scope->base, scope->keys, &grouping))
    return NULL;
  /* Where each row is an entry, it is a group too, whatever its key. */
  if (scope->kind == SCOPE_POOL || !frame->plan->rules->entry_per_row)
    frame_note_blank_keys(frame, scope->keys);
  const Units *base = &frame->units[scope->base->id];
  *units = (Units){true,
                   grouping.count,
                   array_gather(arena, base->rows, sizeof(uint64_t), grouping.first, grouping.count),
                   array_gather(arena, base->lines, sizeof(Line), grouping.first, grouping.count),
                   array_gather(arena, entry, sizeof(uint32_t), grouping.first, grouping.count),
                   array_gather(arena, base->contest, sizeof(uint32_t), grouping.first, grouping.count),
                   grouping};
  return arena->failed ? NULL : units;
}

/* Groups by one `per` can be pooled by another only where none of them straddles two. */
static void check_straddling(Frame *frame, const Scope *from, const Scope *to, const uint32_t *map) {
  const Grouping *fine = &frame->units[from->id].grouping;
  const Grouping *coarse = &frame->units[to->id].grouping;
  for (size_t row = 0; row < frame->rows.count; row++) {
    if (coarse->of[row] == map[fine->of[row]]) continue;
    Line line = frame->rows.lines[row];
    Buffer *other = &frame->log->scratch;
    other->size = 0;
    context_print_line(frame->context, frame->rows.lines[fine->first[fine->of[row]]], line, other);
    diagnostics_error(&frame->log->diagnostics, context_location(frame->context, line),
                      "this row and %s are one group per %s, but differ in %s, by which that group's value "
                      "is pooled; name both in the first `per`",
                      buffer_string(other), excerpt(span_text(from->keys.items[0]->span)).text,
                      excerpt(span_text(to->keys.items[0]->span)).text);
  }
}

const uint32_t *frame_map(Frame *frame, const Scope *from, const Scope *to) {
  const Units *fine = frame_units(frame, from);
  const Units *coarse = fine ? frame_units(frame, to) : NULL;
  if (!coarse) return NULL;
  if (from == to || (to->kind == SCOPE_ENTRY && !fine->entry))
    return array_of_indexes(frame->arena, fine->count);
  if (to->kind == SCOPE_ENTRY) return fine->entry;
  if (to->base == from) return coarse->grouping.of;
  const uint32_t *map =
      array_gather(frame->arena, coarse->grouping.of, sizeof(uint32_t), fine->grouping.first, fine->count);
  if (map) check_straddling(frame, from, to, map);
  return map;
}

static bool is_known(const Frame *frame, const Node *key) {
  return frame->results[key->id].is_done || frame_ids(frame, key);
}

void frame_print_entry(Frame *frame, const Scope *scope, size_t unit, Buffer *out) {
  const Plan *plan = frame->plan;
  const uint32_t *entry = frame->units[scope->id].entry;
  if (scope->kind == SCOPE_POOL) return;
  if (frame->has_entries) entries_print_name(plan, &frame->entries, entry ? entry[unit] : unit, out);
  for (size_t k = plan->contest_key_count; !frame->has_entries && k < plan->key_count; k++) {
    const Node *name = plan->keys[k].node;
    if (!is_known(frame, name)) continue;
    if (k > plan->contest_key_count) buffer_add_byte(out, ' ');
    buffer_add(out, cell_text(frame_cell(frame, name, unit)));
  }
}

void frame_print_entry_condition(const Frame *frame, const Scope *scope, size_t unit, Buffer *out) {
  const uint32_t *entry = frame->units[scope->id].entry;
  if (scope->kind == SCOPE_POOL) return;
  if (frame->has_entries) {
    entries_print_condition(frame->plan, &frame->entries, entry ? entry[unit] : unit, out);
    return;
  }
  Cell **names = arena_array(frame->arena, frame->plan->key_count, sizeof(Cell *));
  for (size_t k = 0; names && k < frame->plan->key_count; k++) {
    if (!is_known(frame, frame->plan->keys[k].node)) return;
    Cell name = frame_cell(frame, frame->plan->keys[k].node, unit);
    names[k] = arena_copy(frame->arena, &name, 1, sizeof name);
  }
  if (!frame->arena->failed) entries_print_condition(frame->plan, &(Entries){.keys = names}, 0, out);
}
