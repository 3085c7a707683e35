/* MODE_KEEP_ROWS: the rows are kept, and everything is worked out in one frame at the end. */
#include "base/text/display.h"
#include "tally/gather/gatherer.h"
#include "tally/intake/intake.h"
#include "tally/keys/lookups.h"

#include <stdlib.h>

typedef struct {
  Gatherer gatherer;
  const Ground *ground;
  RowStore rows;
  Arena text;
} Keeping;

static void *concatenate(Arena *arena, const void *first, size_t first_count, const void *second,
                         size_t second_count, size_t size) {
  char *both = arena_array(arena, first_count + second_count, size);
  if (both && first_count > 0) memcpy(both, first, first_count * size);
  if (both && second_count > 0) memcpy(both + first_count * size, second, second_count * size);
  return both;
}

static bool add_roster(Frame *frame, Mentions *mentions) {
  Arena *arena = frame->arena;
  Mentions more;
  if (!roster_mentions(frame->notes, arena, mentions, &more)) return false;
  for (size_t k = 0; k < frame->plan->key_count; k++)
    mentions->parts[k] =
        concatenate(arena, mentions->parts[k], mentions->count, more.parts[k], more.count, sizeof(Cell));
  mentions->rows =
      concatenate(arena, mentions->rows, mentions->count, more.rows, more.count, sizeof(uint64_t));
  mentions->lines =
      concatenate(arena, mentions->lines, mentions->count, more.lines, more.count, sizeof(Line));
  if (mentions->apart)
    mentions->apart =
        concatenate(arena, mentions->apart, mentions->count, more.apart, more.count, sizeof(uint64_t));
  mentions->count += more.count;
  return !arena->failed;
}

static bool find_entries(Frame *frame, Entries *entries, uint32_t **entry_of_row) {
  const Plan *plan = frame->plan;
  Mentions mentions;
  Grouping grouping;
  if (!frame_mentions(frame, &mentions)) return false;
  if (plan->rules->entry_per_row) {
    mentions.apart = arena_array(frame->arena, mentions.count, sizeof(uint64_t));
    if (!mentions.apart) return false;
    for (size_t i = 0; i < mentions.count; i++) mentions.apart[i] = i + 1;
  }
  if ((plan->roster_match && !add_roster(frame, &mentions)) ||
      !entries_from_mentions(frame->notes, frame->arena, &mentions, false, entries, &grouping))
    return false;
  *entry_of_row = grouping.of;
  return true;
}

static void report_repeat(Frame *frame, Keys keys, size_t row, size_t first) {
  const Plan *plan = frame->plan;
  Line line = frame->rows.lines[row];
  if (!diagnostics_admits(&frame->notes->diagnostics, ground_location(frame->ground, line))) return;
  Buffer *out = &frame->notes->scratch;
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
  ground_print_line(frame->ground, frame->rows.lines[first], line, out);
  diagnostics_error(&frame->notes->diagnostics, ground_location(frame->ground, line),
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
  keys_note_spellings(frame->notes, keys, &groups, frame->rows.lines);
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
  Table index;
  table_init(&index, 0);
  bool ok = keys_add(&index,
                     (Keys){entries->count, entries->keys + plan->contest_key_count, theirs.part_count,
                            entries->contest, .exact = theirs.exact},
                     ids) &&
            keys_find(&index, theirs, frame->opponent_of_row);
  table_free(&index);
  return ok;
}

bool keeping_work_out(Notes *notes, Arena *arena, Rows rows, Frame *frame, Scores *scores) {
  const Plan *plan = notes->ground->plan;
  Entries entries;
  uint32_t *entry_of_row = NULL;
  if (!frame_init(frame, notes, arena, rows)) return false;
  frame->threads = notes->ground->threads;
  if (!find_entries(frame, &entries, &entry_of_row) || !frame_drop_absent(frame, entry_of_row) ||
      (rules_state(plan->rules, ONCE_ONCE) && !apply_once(frame, entry_of_row)))
    return false;
  frame_set_entries(frame, entries, entry_of_row);
  return checks_run(frame, false) && (plan->opponent.count == 0 || find_opponents(frame)) &&
         scores_evaluate(frame, scores);
}

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  (void)thread;
  Keeping *keeping = (Keeping *)gatherer;
  return row_store_add(&keeping->rows, &keeping->text, &frame->rows);
}

static bool finish(Gatherer *gatherer, Notes *notes, Arena *arena, Frame *frame, Scores *scores) {
  Keeping *keeping = (Keeping *)gatherer;
  const Ground *ground = keeping->ground;
  Rows rows;
  arena_adopt(arena, &keeping->text);
  return row_store_settle(&keeping->rows, arena, ground_row_width(ground), &rows) &&
         keeping_work_out(notes, arena, rows, frame, scores);
}

static void destroy(Gatherer *gatherer) {
  Keeping *keeping = (Keeping *)gatherer;
  row_store_free(&keeping->rows);
  arena_free(&keeping->text);
  free(keeping);
}

Gatherer *keeping_new(const Ground *ground) {
  Keeping *keeping = memory_array(1, sizeof *keeping);
  if (keeping) *keeping = (Keeping){.gatherer = {take, finish, destroy}, .ground = ground};
  return keeping ? &keeping->gatherer : NULL;
}
