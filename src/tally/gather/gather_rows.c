/* MODE_KEEP_ROWS: the rows are kept, and everything is worked out in one frame at the end. */
#include "base/text/display.h"
#include "tally/gather/gatherer.h"
#include "tally/intake/intake.h"
#include "tally/keys/lookups.h"

typedef struct {
  Gatherer gatherer;
  const TallyContext *context;
  RowStore rows;
  Arena text;
} RowGatherer;

static void *concatenate(Arena *arena, const void *first, size_t first_count, const void *second,
                         size_t second_count, size_t size) {
  char *both = arena_array(arena, first_count + second_count, size);
  if (both && first_count > 0) memcpy(both, first, first_count * size);
  if (both && second_count > 0) memcpy(both + first_count * size, second, second_count * size);
  return both;
}

static bool add_roster(Frame *frame, KeyRows *key_rows) {
  Arena *arena = frame->arena;
  KeyRows more;
  if (!roster_key_rows(frame->log, arena, key_rows, &more)) return false;
  for (size_t k = 0; k < frame->plan->key_count; k++)
    key_rows->parts[k] =
        concatenate(arena, key_rows->parts[k], key_rows->count, more.parts[k], more.count, sizeof(Cell));
  key_rows->rows =
      concatenate(arena, key_rows->rows, key_rows->count, more.rows, more.count, sizeof(uint64_t));
  key_rows->lines =
      concatenate(arena, key_rows->lines, key_rows->count, more.lines, more.count, sizeof(Line));
  if (key_rows->apart)
    key_rows->apart =
        concatenate(arena, key_rows->apart, key_rows->count, more.apart, more.count, sizeof(uint64_t));
  key_rows->count += more.count;
  return !arena->failed;
}

static bool find_entries(Frame *frame, Entries *entries, uint32_t **entry_of_row) {
  const Plan *plan = frame->plan;
  KeyRows key_rows;
  Grouping grouping;
  if (!frame_key_rows(frame, &key_rows)) return false;
  if (plan->rules->entry_per_row) {
    key_rows.apart = arena_array(frame->arena, key_rows.count, sizeof(uint64_t));
    if (!key_rows.apart) return false;
    for (size_t i = 0; i < key_rows.count; i++) key_rows.apart[i] = i + 1;
  }
  if ((plan->roster_match && !add_roster(frame, &key_rows)) ||
      !entries_from_key_rows(frame->log, frame->arena, &key_rows, false, entries, &grouping))
    return false;
  *entry_of_row = grouping.of;
  return true;
}

static void report_repeat(Frame *frame, Keys keys, size_t row, size_t first) {
  const Plan *plan = frame->plan;
  Line line = frame->rows.lines[row];
  if (!diagnostics_admits(&frame->log->diagnostics, context_location(frame->context, line))) return;
  Buffer *out = &frame->log->scratch;
  out->size = 0;
  frame_print_entry(frame, plan_rows(plan), row, out);
  Excerpt entry = quoted(buffer_text(out));
  out->size = 0;
  buffer_format(out, "%s has a second row", entry.text);
  for (size_t k = 0; k < keys.part_count; k++) {
    const Node *key = plan->once_keys.items[k];
    buffer_format(out, "%s %s %s", k == 0 ? " for" : ",",
                  excerpt(key->name.size > 0 ? key->name : span_text(key->span)).text,
                  quoted(cell_text(keys.parts[k][row])).text);
  }
  buffer_add_string(out, "; the first is on ");
  context_print_line(frame->context, frame->rows.lines[first], line, out);
  diagnostics_error_as(&frame->log->diagnostics, "second-row", context_location(frame->context, line),
                       "%s; remove one, or add `keep first` or `keep last` to `once`", buffer_string(out));
}

static bool apply_once(Frame *frame, uint32_t *entry_of_row) {
  Keep keep = frame->plan->rules->once_keep;
  Keys keys;
  Grouping groups;
  if (!frame_keys(frame, plan_rows(frame->plan), frame->plan->once_keys, &keys)) return false;
  keys.within = entry_of_row;
  uint32_t *kept = arena_array(frame->arena, keys.count, sizeof *kept);
  if (!kept || !keys_group(frame->arena, keys, NULL, &groups)) return false;
  keys_note_spellings(frame->log, keys, &groups, frame->rows.lines);
  frame_note_blank_keys(frame, frame->plan->once_keys);
  for (uint32_t row = 0; keep == KEEP_LAST && row < keys.count; row++) groups.first[groups.of[row]] = row;
  size_t count = 0;
  for (uint32_t row = 0; row < keys.count; row++) {
    uint32_t chosen = groups.first[groups.of[row]];
    if (chosen != row && keep == KEEP_NEITHER) report_repeat(frame, keys, row, chosen);
    if (chosen != row) continue;
    entry_of_row[count] = entry_of_row[row];
    kept[count++] = row;
  }
  return count == keys.count || frame_pick_rows(frame, kept, count, frame);
}

static bool find_opponents(Frame *frame) {
  const Plan *plan = frame->plan;
  const Entries *entries = &frame->entries;
  Keys theirs;
  uint32_t *ids = arena_array(frame->arena, entries->count, sizeof *ids);
  frame->opponent_of_row = arena_array(frame->arena, frame->rows.count, sizeof(uint32_t));
  if (frame->arena->failed || !frame_keys(frame, plan_rows(plan), plan->opponent, &theirs) ||
      !frame_contests(frame, plan_rows(plan), &theirs.within))
    return false;
  HashTable index;
  hash_table_init(&index, 0);
  bool ok = keys_add(&index,
                     (Keys){entries->count, entries->keys + plan->contest_key_count, theirs.part_count,
                            entries->contest, .exact = theirs.exact},
                     ids) &&
            keys_find(&index, theirs, frame->opponent_of_row);
  hash_table_free(&index);
  return ok;
}

bool gathered_rows_work_out(WarningLog *log, Arena *arena, Rows rows, Frame *frame, Scores *scores) {
  const Plan *plan = log->context->plan;
  Entries entries;
  uint32_t *entry_of_row = NULL;
  if (!frame_init(frame, log, arena, rows)) return false;
  frame->threads = log->context->threads;
  if (!find_entries(frame, &entries, &entry_of_row) || !frame_drop_absent(frame, entry_of_row) ||
      (rules_state(plan->rules, ONCE_ONCE) && !apply_once(frame, entry_of_row)))
    return false;
  frame_set_entries(frame, entries, entry_of_row);
  return checks_run(frame, false) && (plan->opponent.count == 0 || find_opponents(frame)) &&
         scores_evaluate(frame, scores);
}

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  (void)thread;
  RowGatherer *keeping = (RowGatherer *)gatherer;
  return row_store_add(&keeping->rows, &keeping->text, &frame->rows);
}

static bool finish(Gatherer *gatherer, WarningLog *log, Arena *arena, Frame *frame, Scores *scores) {
  RowGatherer *keeping = (RowGatherer *)gatherer;
  const TallyContext *context = keeping->context;
  Rows rows;
  arena_adopt(arena, &keeping->text);
  return row_store_hand_over(&keeping->rows, arena, context_row_width(context), &rows) &&
         gathered_rows_work_out(log, arena, rows, frame, scores);
}

static void destroy(Gatherer *gatherer) {
  RowGatherer *keeping = (RowGatherer *)gatherer;
  row_store_free(&keeping->rows);
  arena_free(&keeping->text);
  memory_free(keeping);
}

Gatherer *row_gatherer_new(const TallyContext *context) {
  RowGatherer *keeping = memory_array(1, sizeof *keeping);
  if (keeping) *keeping = (RowGatherer){.gatherer = {take, finish, destroy}, .context = context};
  return keeping ? &keeping->gatherer : NULL;
}
