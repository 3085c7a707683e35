#include "tally/intake/intake.h"

#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "tally/faults/faults.h"
#include "tally/intake/summary_rows.h"
#include "tally/keys/lookups.h"

static bool take_rows(WarningLog *log, Arena *arena, const Input *input, const Batch *batch, Rows *rows) {
  const PlanSheet *sheet = &log->context->plan->sheets[0];
  size_t width = sheet->column_count;
  size_t column_count = width * (log->context->keeps_originals ? 2 : 1);
  Cell **columns = arena_array(arena, column_count, sizeof(Cell *));
  uint64_t *numbers = arena_array(arena, batch->count, sizeof *numbers);
  if (!columns || !numbers) return false;
  for (uint64_t i = 0, first = batch->first_row, count = batch->count; i < count; i++) numbers[i] = first + i;
  for (uint32_t c = 0; c < width; c++) {
    columns[c] = batch->columns[c];
    if (column_count > width) columns[width + c] = arena_copy(arena, columns[c], batch->count, sizeof(Cell));
    if (sheet->columns[c].treatment_count > 0 &&
        !treat_column(log, arena, input, c, columns[c], batch->count))
      return false;
  }
  *rows = (Rows){batch->count,
                 columns,
                 column_count,
                 batch->lines,
                 numbers,
                 NULL,
                 batch->presence,
                 log->context->plan->entry_is_block ? batch->blocks : NULL,
                 .has_error_cells = batch->has_error_cells,
                 .parsed = batch->parsed};
  return !arena->failed;
}

static bool is_unplayed(const TallyContext *context, Arena *arena, const Rows *rows, size_t row) {
  const PlanSheet *sheet = &context->plan->sheets[0];
  bool has_results = false;
  for (uint32_t c = 0; c < sheet->row_width; c++) {
    if (!sheet->columns[c].beside_vs || sheet->columns[c].names_entry) continue;
    has_results = true;
    if (rows_have_number(rows, c, row)) return false;
    Cell cell = rows->columns[c][row];
    if (cell_is_blank(cell)) continue;
    if (ascii_is_digit(cell.bytes[0]) || !sheet->columns[c].is_numeric ||
        context_read_cell(context, arena, NULL, rows->lines[row], cell).verdict != TYPED_BLANK)
      return false;
  }
  return has_results;
}

static bool split_sides(const TallyContext *context, Arena *arena, Rows *rows) {
  size_t count = 2 * rows->count;
  uint32_t *twice = arena_array(arena, count, sizeof *twice);
  uint8_t *sides = arena_array(arena, count, 1);
  uint8_t *presence = arena_array(arena, count, 1);
  if (!twice || !sides || !presence) return false;
  bool all_present = true;
  for (size_t i = 0; i < count; i++) {
    size_t row = i / 2;
    twice[i] = (uint32_t)row;
    sides[i] = i % 2;
    presence[i] = sides[i]                                 ? presence[i - 1]
                  : !rows_present_at(rows, row)            ? rows->presence[row]
                  : is_unplayed(context, arena, rows, row) ? ROW_NAMES_ENTRY
                                                           : ROW_PRESENT;
    all_present &= presence[i] == ROW_PRESENT;
  }
  if (!rows_gather(arena, rows, twice, count, rows)) return false;
  rows->sides = sides;
  rows->presence = all_present ? NULL : presence;
  return true;
}

static bool keep_rows(Frame *frame, const uint32_t *kept, size_t count) {
  return count == frame->rows.count ||
         (frame_pick_rows(frame, kept, count, frame) && frame_key_rows(frame, &(KeyRows){0}));
}

/* A match that has not been played is held to `where` as far as it can be, and draws no warning. */
static bool apply_where(Frame *frame) {
  const Rows *rows = &frame->rows;
  const Node *where = frame->plan->where;
  uint8_t *needed = rows->presence ? arena_array(frame->arena, rows->count, 1) : NULL;
  uint32_t *kept = arena_array(frame->arena, rows->count, sizeof *kept);
  for (size_t i = 0; needed && i < rows->count; i++) needed[i] = rows_present_at(rows, i);
  if (frame->arena->failed || !faults_report(frame, where, needed) ||
      (frame->plan->where_apart_from_roster && !roster_check_left_out(frame)))
    return false;
  if (!needed) return keep_rows(frame, kept, numbers_find_true(frame_numbers(frame, where), kept));
  size_t count = 0;
  for (size_t i = 0; i < rows->count; i++)
    if (rows->presence[i] == ROW_NAMES_CONTEST || numbers_true_at(frame_numbers(frame, where), i))
      kept[count++] = (uint32_t)i;
  return keep_rows(frame, kept, count);
}

static void report_nameless(Frame *frame, size_t row) {
  const Plan *plan = frame->plan;
  const PlanSheet *sheet = &plan->sheets[0];
  WarningLog *log = frame->log;
  bool has_score_columns = false;
  bool has_scores = false;
  for (size_t c = 0; c < sheet->row_width; c++) {
    has_score_columns |= !sheet->columns[c].is_key;
    has_scores |= !sheet->columns[c].is_key &&
                  (rows_have_number(&frame->rows, c, row) || !cell_is_blank(frame->rows.columns[c][row]));
  }
  Line line = frame->rows.lines[row];
  if (!has_score_columns) log_occurrence(log, &log->occurrences[OCCURRENCE_NAMELESS], line, (Text){0});
  if (!has_scores || !rows_present_at(&frame->rows, row)) return;
  const PlanKey *key = &plan->keys[plan->contest_key_count];
  log->scratch.size = 0;
  if (key->node->sheet > 0)
    buffer_add_string(&log->scratch, excerpt(key->definition ? key->label : span_text(key->node->span)).text);
  else
    plan_print_name(&log->scratch, key->label);
  const char *name = buffer_string(&log->scratch);
  diagnostics_error_as(
      &log->diagnostics, "blank-entry",
      context_cell_location(frame->context, 0, key->node->sheet == 0 ? key->node->column : NO_INDEX, line),
      "this row has scores, but %s is blank; fill it in, or leave such rows out with `where %s != blank`",
      name, name);
}

static bool any_blank(const Cell *cells, size_t count, bool is_ascii) {
  uint32_t wraps = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) wraps |= cells[i].size - 1;
  if (wraps >> 31) return true;
  for (size_t i = 0; !is_ascii && i < count; i++)
    if (cell_is_blank(cells[i])) return true;
  return false;
}

static bool check_names(Frame *frame, bool is_ascii) {
  const Plan *plan = frame->plan;
  KeyRows key_rows;
  if (!frame_key_rows(frame, &key_rows)) return false;
  for (size_t k = 0; k < plan->key_count; k++)
    if (!faults_report(frame, plan->keys[k].node, NULL)) return false;
  Cell *const *names = key_rows.parts + plan->contest_key_count;
  if (!any_blank(names[0], key_rows.count, is_ascii)) return true;

  uint32_t *kept = arena_array(frame->arena, key_rows.count, sizeof *kept);
  size_t count = 0;
  for (size_t i = 0; kept && i < key_rows.count; i++) {
    bool names_contest = frame->rows.presence && frame->rows.presence[i] == ROW_NAMES_CONTEST;
    if (!names_contest && keys_blank_at(names, plan->key_count - plan->contest_key_count, i)) {
      report_nameless(frame, i);
      continue;
    }
    kept[count++] = (uint32_t)i;
  }
  return kept && keep_rows(frame, kept, count);
}

/* The contest comes last, since the two sides of a match nearly always share it. */
static bool are_one_entry(Frame *frame, size_t a, size_t b) {
  const Plan *plan = frame->plan;
  for (size_t k = plan->key_count; k-- > 0;) {
    const Cell *names = frame_vector(frame, plan->keys[k].node)->cells;
    Text x = cell_text(names[a]);
    Text y = cell_text(names[b]);
    if (plan->rules->names_exact ? !text_equal(x, y) : !case_fold_same(&frame->log->scratch, x, y))
      return false;
  }
  return true;
}

static bool note_self_matches(Frame *frame) {
  const Rows *rows = &frame->rows;
  const Exprs entry = frame->plan->rules->entry;
  bool names_sides = false;
  for (size_t i = 0; i < entry.count; i++) names_sides |= entry.items[i]->shape.vs != NULL;
  for (size_t i = 1; names_sides && i < rows->count; i++) {
    if (rows->numbers[i] != rows->numbers[i - 1] || !rows_present_at(rows, i) ||
        !are_one_entry(frame, i - 1, i))
      continue;
    const Cell *names = frame_vector(frame, frame->plan->keys[frame->plan->key_count - 1].node)->cells;
    log_occurrence(frame->log, &frame->log->occurrences[OCCURRENCE_SELF_MATCH], rows->lines[i],
                   cell_text(names[i - 1]));
  }
  return log_ok(frame->log);
}

bool intake_sift(Frame *frame, bool is_ascii) {
  const Plan *plan = frame->plan;
  return frame_key_rows(frame, &(KeyRows){0}) && (!plan->where || apply_where(frame)) &&
         check_names(frame, is_ascii) && note_self_matches(frame) &&
         (!plan->roster_match || roster_check_rows(frame));
}

bool intake_batch(WarningLog *log, Arena *arena, Batch *batch, Frame *unsifted, Frame *frame) {
  const TallyContext *context = log->context;
  const Plan *plan = context->plan;
  const Input *input = context_input(context, batch->lines[0]);
  Rows rows;
  summary_rows_drop_last(log, batch);
  if (!take_rows(log, arena, input, batch, &rows) ||
      !summary_rows_drop(context->summary_rows, arena, &rows) ||
      (plan->item_bits > 0 && !reshape_rows(log, arena, input, &rows)) ||
      (plan->has_sides && !split_sides(context, arena, &rows)) || !frame_init(frame, log, arena, rows))
    return false;
  frame->input = input;
  *unsifted = *frame;
  return intake_sift(frame, batch->is_ascii && plan->sheet_count == 1 && plan->stacked_count == 0);
}
