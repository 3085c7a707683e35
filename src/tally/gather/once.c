#include "tally/gather/once.h"

#include "base/text/display.h"

void once_report(WarningLog *log, Repeat repeat) {
  const TallyContext *context = log->context;
  const Plan *plan = context->plan;
  Location at = context_location(context, repeat.line);
  if (!diagnostics_admits(&log->diagnostics, at)) return;
  Buffer *out = &log->scratch;
  out->size = 0;
  keys_print(repeat.names->parts + plan->contest_key_count, plan->key_count - plan->contest_key_count,
             repeat.name, out);
  Excerpt entry = quoted(buffer_text(out));
  out->size = 0;
  buffer_format(out, "%s has a second row", entry.text);
  for (size_t k = 0; k < plan->once_keys.count; k++) {
    const Node *key = plan->once_keys.items[k];
    buffer_format(out, "%s %s %s", k == 0 ? " for" : ",",
                  excerpt(key->name.size > 0 ? key->name : span_text(key->span)).text,
                  quoted(cell_text(repeat.keys->parts[k][repeat.key])).text);
  }
  buffer_add_string(out, "; the first is on ");
  context_print_line(context, repeat.first_line, repeat.line, out);
  diagnostics_error_as(&log->diagnostics, "second-row", at,
                       "%s; remove one, or add `keep first` or `keep last` to `once`", buffer_string(out));
}

static bool list_spellings(Frame *frame, Arena *scratch, Keys keys, const KeyRows *key_rows) {
  Grouping spellings;
  if (!keys_group_spellings(scratch, keys, NULL, frame->threads, &spellings)) return false;
  frame->once_keys =
      key_rows_gather(frame->arena, key_rows, keys.part_count, spellings.first, spellings.count);
  return !frame->arena->failed;
}

static bool choose_rows(Frame *frame, Arena *scratch, uint32_t *entry_of_row) {
  Keep keep = frame->plan->rules->once_keep;
  Keys keys;
  KeyRows names;
  Grouping groups;
  if (!frame_keys(frame, plan_rows(frame->plan), frame->plan->once_keys, &keys) ||
      !frame_key_rows(frame, &names))
    return false;
  keys.within = entry_of_row;
  KeyRows key_rows = {keys.count, (Cell **)keys.parts, names.rows, names.lines, NULL};
  uint32_t *kept = arena_array(scratch, keys.count, sizeof *kept);
  if (!kept || !keys_group(scratch, keys, NULL, &groups)) return false;
  keys_note_spellings(frame->log, keys, &groups, names.lines);
  frame_note_blank_keys(frame, frame->plan->once_keys);
  for (uint32_t row = 0; keep == KEEP_LAST && row < keys.count; row++) groups.first[groups.of[row]] = row;
  size_t count = 0;
  for (uint32_t row = 0; row < keys.count; row++) {
    uint32_t chosen = groups.first[groups.of[row]];
    if (chosen != row && keep == KEEP_NEITHER)
      once_report(frame->log, (Repeat){&names, &key_rows, row, row, names.lines[row], names.lines[chosen]});
    if (chosen != row) continue;
    entry_of_row[count] = entry_of_row[row];
    kept[count++] = row;
  }
  return (count == keys.count || frame_pick_rows(frame, kept, count, frame)) &&
         list_spellings(frame, scratch, keys, &key_rows);
}

bool once_apply(Frame *frame, uint32_t *entry_of_row) {
  Arena scratch = {0};
  bool ok = choose_rows(frame, &scratch, entry_of_row);
  arena_free(&scratch);
  return ok;
}

/* Sets `is_sound` unless some key has a fault, which must be left to be reported. */
static bool join_keys(Frame *frame, Keys *keys, bool *is_sound) {
  const Plan *plan = frame->plan;
  size_t part_count = plan->key_count + plan->once_keys.count;
  Cell **parts = arena_array(frame->arena, part_count, sizeof(Cell *));
  *is_sound = true;
  for (size_t k = 0; parts && k < part_count; k++) {
    bool is_own = k >= plan->key_count;
    const Result *key =
        frame_evaluate(frame, is_own ? plan->once_keys.items[k - plan->key_count] : plan->keys[k].node);
    if (!key) return false;
    parts[k] = key->vector.cells;
    *is_sound &= !is_own || !key->has_faults;
  }
  *keys = (Keys){frame->rows.count, parts, part_count, .apart = frame->rows.blocks};
  return parts;
}

static bool has_blank_key(Keys keys, size_t from, size_t row) {
  for (size_t k = from; k < keys.part_count; k++)
    if (cell_is_blank(keys.parts[k][row])) return true;
  return false;
}

/* The first row of a spelling stays too, since it says where the name first stood. So does each row with a
 * blank key, which a doubt counts. */
bool once_thin(Frame *frame, uint32_t *kept, size_t *count, size_t *different) {
  const Rows *rows = &frame->rows;
  Keys keys;
  Grouping groups;
  bool is_sound = false;
  if (!join_keys(frame, &keys, &is_sound) || !keys_group_spellings(frame->arena, keys, NULL, 1, &groups))
    return false;
  uint32_t *chosen = arena_array(frame->arena, groups.count, sizeof *chosen);
  if (!chosen) return false;
  memset(chosen, 0xFF, groups.count * sizeof *chosen);
  bool takes_last = frame->plan->rules->once_keep == KEEP_LAST;
  for (uint32_t row = 0; row < rows->count; row++)
    if (rows_present_at(rows, row) && (takes_last || chosen[groups.of[row]] == NO_INDEX))
      chosen[groups.of[row]] = row;
  *count = 0;
  *different = groups.count;
  for (uint32_t row = 0; row < rows->count; row++)
    if (!is_sound || groups.first[groups.of[row]] == row || chosen[groups.of[row]] == row ||
        !rows_present_at(rows, row) || has_blank_key(keys, frame->plan->key_count, row))
      kept[(*count)++] = row;
  return true;
}
