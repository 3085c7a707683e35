#include "tally/gather/once.h"

#include "base/text/display.h"

static void report_repeat(WarningLog *log, const OnceRows *rows, size_t row, size_t first) {
  const TallyContext *context = log->context;
  const Plan *plan = context->plan;
  Line line = rows->lines[row];
  if (!diagnostics_admits(&log->diagnostics, context_location(context, line))) return;
  Buffer *out = &log->scratch;
  out->size = 0;
  keys_print(rows->names + plan->contest_key_count, plan->key_count - plan->contest_key_count, row, out);
  Excerpt entry = quoted(buffer_text(out));
  out->size = 0;
  buffer_format(out, "%s has a second row", entry.text);
  for (size_t k = 0; k < rows->keys.part_count; k++) {
    const Node *key = plan->once_keys.items[k];
    buffer_format(out, "%s %s %s", k == 0 ? " for" : ",",
                  excerpt(key->name.size > 0 ? key->name : span_text(key->span)).text,
                  quoted(cell_text(rows->keys.parts[k][row])).text);
  }
  buffer_add_string(out, "; the first is on ");
  context_print_line(context, rows->lines[first], line, out);
  diagnostics_error_as(&log->diagnostics, "second-row", context_location(context, line),
                       "%s; remove one, or add `keep first` or `keep last` to `once`", buffer_string(out));
}

bool once_choose(WarningLog *log, Arena *arena, const OnceRows *rows, Grouping *groups) {
  Keep keep = log->context->plan->rules->once_keep;
  if (!keys_group(arena, rows->keys, NULL, groups)) return false;
  keys_note_spellings(log, rows->keys, groups, rows->lines);
  for (uint32_t row = 0; row < rows->keys.count; row++) {
    uint32_t *chosen = &groups->first[groups->of[row]];
    if (keep == KEEP_LAST) *chosen = row;
    if (keep == KEEP_NEITHER && *chosen != row) report_repeat(log, rows, row, *chosen);
  }
  return true;
}

static bool list_spellings(Frame *frame, Keys keys, const KeyRows *names) {
  Arena scratch = {0};
  Grouping spellings;
  bool ok = keys_group_spellings(&scratch, keys, NULL, frame->threads, &spellings);
  if (ok)
    frame->once_keys = key_rows_gather(
        frame->arena, &(KeyRows){keys.count, (Cell **)keys.parts, names->rows, names->lines, NULL},
        keys.part_count, spellings.first, spellings.count);
  arena_free(&scratch);
  return ok && !frame->arena->failed;
}

bool once_apply(Frame *frame, uint32_t *entry_of_row) {
  Keys keys;
  KeyRows names;
  Grouping groups;
  uint32_t *kept = arena_array(frame->arena, frame->rows.count, sizeof *kept);
  if (!kept || !frame_keys(frame, plan_rows(frame->plan), frame->plan->once_keys, &keys) ||
      !frame_key_rows(frame, &names))
    return false;
  keys.within = entry_of_row;
  if (!once_choose(frame->log, frame->arena, &(OnceRows){keys, names.parts, names.lines}, &groups))
    return false;
  frame_note_blank_keys(frame, frame->plan->once_keys);
  size_t count = 0;
  for (uint32_t row = 0; row < keys.count; row++) {
    if (groups.first[groups.of[row]] != row) continue;
    entry_of_row[count] = entry_of_row[row];
    kept[count++] = row;
  }
  return (count == keys.count || frame_pick_rows(frame, kept, count, frame)) &&
         list_spellings(frame, keys, &names);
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
bool once_thin(Frame *frame, uint32_t *kept, size_t *count) {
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
  for (uint32_t row = 0; row < rows->count; row++)
    if (!is_sound || groups.first[groups.of[row]] == row || chosen[groups.of[row]] == row ||
        !rows_present_at(rows, row) || has_blank_key(keys, frame->plan->key_count, row))
      kept[(*count)++] = row;
  return true;
}
