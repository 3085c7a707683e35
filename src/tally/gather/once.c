#include "tally/gather/once.h"

#include "base/text/display.h"
#include "tally/faults/faults.h"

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

/* `rows` are those that the keys are of. */
static bool list_spellings(Frame *frame, Arena *scratch, Keys keys, const Rows *rows) {
  Arena *arena = frame->arena;
  Grouping spellings;
  keys.within = NULL;
  if (!keys_group_by_ids(scratch, keys, NULL, frame->threads, &spellings, &(bool){false})) return false;
  frame->once_keys =
      (KeyRows){spellings.count, (Cell **)keys_pick(arena, keys, spellings.first, spellings.count).parts,
                array_gather(arena, rows->numbers, sizeof(uint64_t), spellings.first, spellings.count),
                array_gather(arena, rows->lines, sizeof(Line), spellings.first, spellings.count), NULL};
  return !arena->failed;
}

/* Whether a row is to be kept rather than an earlier one. Under `by`, both have a value. */
static bool is_preferred(const Frame *frame, size_t row, size_t earlier) {
  const Plan *plan = frame->plan;
  const Numbers *by = plan->once_by ? frame_numbers(frame, plan->once_by) : NULL;
  int order = by ? number_compare(numbers_get(by, row), numbers_get(by, earlier)) : 0;
  return plan->rules->once_keep == KEEP_LAST ? order >= 0 : order < 0;
}

/* `shift` takes a row's number to what `once` chooses among: its line's, or its own. */
static bool are_rivals(const Frame *frame, size_t a, size_t b, int shift) {
  return shift == 0 ? a != b : frame->rows.numbers[a] >> shift != frame->rows.numbers[b] >> shift;
}

/* Only a row that has a rival needs a value to be chosen by. Sets `is_sound` if each such row has one. */
static bool check_rivals(Frame *frame, Arena *scratch, const Grouping *groups, int shift, bool *is_sound) {
  const Node *by = frame->plan->once_by;
  uint8_t *has_rival = arena_zeroed(scratch, frame->rows.count, 1);
  for (size_t row = 0; has_rival && row < frame->rows.count; row++)
    if (are_rivals(frame, groups->first[groups->of[row]], row, shift))
      has_rival[row] = has_rival[groups->first[groups->of[row]]] = true;
  if (!has_rival || !faults_report(frame, by, has_rival)) return false;
  bool has_errors = diagnostics_status(&frame->log->diagnostics) != PODIUM_OK;
  for (size_t row = 0; row < frame->rows.count; row++) {
    if (!has_rival[row] || !numbers_blank_at(frame_numbers(frame, by), row)) continue;
    *is_sound = false;
    if (!has_errors)
      diagnostics_error(&frame->log->diagnostics, context_location(frame->context, frame->rows.lines[row]),
                        "%s is blank, so `once` cannot tell whether to keep this row or another; fill it in, "
                        "or remove the row",
                        excerpt(span_text(by->span)).text);
  }
  return true;
}

static const OnceRivals *list_rivals(Frame *frame, const Grouping *groups, int shift,
                                     const uint32_t *entry_of_row) {
  size_t count = frame->rows.count;
  uint32_t *chosen = array_gather(frame->arena, groups->first, sizeof *chosen, groups->of, count);
  for (size_t row = 0; chosen && row < count; row++)
    if (!are_rivals(frame, chosen[row], row, shift)) chosen[row] = NO_INDEX;
  OnceRivals rivals = {frame->rows, arena_copy(frame->arena, entry_of_row, count, sizeof(uint32_t)), chosen};
  return arena_copy(frame->arena, &rivals, 1, sizeof rivals);
}

/* Rows are rivals if they have the same keys and the same item of `within`. */
static bool choose_rows(Frame *frame, Arena *scratch, const uint32_t *within, int shift,
                        uint32_t *entry_of_row) {
  Keep keep = frame->plan->rules->once_keep;
  const Rows rows = frame->rows;
  Keys keys;
  KeyRows names;
  Grouping groups;
  /* Only a report needs the cells. */
  if (!(keep == KEEP_NEITHER ? frame_keys : frame_keys_by_ids)(frame, plan_rows(frame->plan),
                                                               frame->plan->once_keys, &keys) ||
      (keep == KEEP_NEITHER && !frame_key_rows(frame, &names)))
    return false;
  keys.within = within;
  KeyRows key_rows = {keys.count, (Cell **)keys.parts, rows.numbers, rows.lines, NULL};
  uint32_t *kept = arena_array(scratch, keys.count, sizeof *kept);
  if (!kept || !keys_group_and_note(frame->log, scratch, keys, NULL, rows.lines, frame->threads, &groups))
    return false;
  frame_note_blank_keys(frame, frame->plan->once_keys);
  bool chooses = keep != KEEP_NEITHER;
  if (frame->plan->once_by && !check_rivals(frame, scratch, &groups, shift, &chooses)) return false;
  for (uint32_t row = 0; chooses && row < keys.count; row++) {
    uint32_t *chosen = &groups.first[groups.of[row]];
    if (are_rivals(frame, *chosen, row, shift) && is_preferred(frame, row, *chosen)) *chosen = row;
  }
  const OnceRivals *rivals = frame->rivals;
  if (frame->context->audits && !rivals) rivals = list_rivals(frame, &groups, shift, entry_of_row);
  size_t count = 0;
  for (uint32_t row = 0; row < keys.count; row++) {
    uint32_t chosen = groups.first[groups.of[row]];
    bool loses = are_rivals(frame, chosen, row, shift);
    if (loses && keep == KEEP_NEITHER && (row == 0 || are_rivals(frame, row - 1, row, shift)))
      once_report(frame->log, (Repeat){&names, &key_rows, row, row, rows.lines[row], rows.lines[chosen]});
    if (loses) continue;
    entry_of_row[count] = entry_of_row[row];
    kept[count++] = row;
  }
  if (count < keys.count) {
    if (!frame_pick_rows(frame, kept, count, frame)) return false;
    frame->rivals = rivals;
  }
  return list_spellings(frame, scratch, keys, &rows);
}

/* A voter who votes again takes back the whole of the earlier ballot, and not only the entries on both. */
static bool choose_ballots(Frame *frame, Arena *scratch, const Entries *entries, uint32_t *entry_of_row) {
  uint32_t *contests = arena_array(scratch, frame->rows.count, sizeof *contests);
  for (size_t row = 0; contests && row < frame->rows.count; row++)
    contests[row] = entries_contest(entries, entry_of_row[row]);
  return contests && choose_rows(frame, scratch, contests, frame->plan->item_bits, entry_of_row);
}

bool once_apply(Frame *frame, const Entries *entries, uint32_t *entry_of_row) {
  const Plan *plan = frame->plan;
  Arena scratch = {0};
  bool ok =
      (plan->once_unit != ONCE_AMONG_BALLOTS || choose_ballots(frame, &scratch, entries, entry_of_row)) &&
      choose_rows(frame, &scratch, entry_of_row, plan->once_unit == ONCE_AMONG_LINES ? plan->item_bits : 0,
                  entry_of_row);
  arena_free(&scratch);
  return ok;
}
