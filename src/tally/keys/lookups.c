#include "tally/keys/lookups.h"

#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "tally/evaluate/evaluate.h"
#include "tally/gather/row_store.h"

enum { LOOKUP_BATCH_ROWS = 1024 };

typedef struct {
  const PlanSheet *sheet;
  Arena *arena;
  RowStore store;
} Loading;

static bool keep_batch(void *context, size_t thread, Batch *batch) {
  (void)thread;
  Loading *loading = context;
  Rows rows = {batch->count, batch->columns, loading->sheet->column_count, batch->lines,
               .numbers = batch->lines};
  return row_store_add(&loading->store, loading->arena, &rows);
}

static Cell **key_parts(Arena *arena, const PlanSheet *sheet, Cell *const *columns) {
  Cell **parts = arena_array(arena, sheet->key_count, sizeof(Cell *));
  for (size_t k = 0; parts && k < sheet->key_count; k++) parts[k] = columns[sheet->keys[k]];
  return parts;
}

/* A row with no key at all is a note or a total, and matches nothing. */
static bool drop_keyless(Arena *arena, const PlanSheet *sheet, Rows *rows) {
  Cell **parts = key_parts(arena, sheet, rows->columns);
  uint32_t *kept = arena_array(arena, rows->count, sizeof *kept);
  size_t count = 0;
  for (size_t i = 0; parts && kept && i < rows->count; i++)
    if (!keys_blank_at(parts, sheet->key_count, i)) kept[count++] = (uint32_t)i;
  return !arena->failed && (count == rows->count || rows_gather(arena, rows, kept, count, rows));
}

static bool index_rows(const TallyContext *context, size_t lookup, Arena *arena, Diagnostics *diagnostics) {
  const PlanSheet *sheet = &context->plan->sheets[lookup + 1];
  LookupTable *table = &context->tables[lookup];
  Cell **parts = key_parts(arena, sheet, table->columns);
  uint32_t *ids = arena_array(arena, table->count, sizeof *ids);
  Line *first_lines = arena_zeroed(arena, table->count, sizeof *first_lines);
  if (arena->failed ||
      !keys_add(&table->index,
                (Keys){table->count, parts, sheet->key_count, .exact = context->plan->rules->names_exact},
                ids))
    return false;
  Buffer message = {0};
  for (size_t i = 0; i < table->count; i++) {
    for (size_t k = 0; k < sheet->key_count; k++)
      if (parts[k][i].kind == CELL_ERROR)
        diagnostics_error(diagnostics,
                          context_cell_location(context, lookup + 1, sheet->keys[k], table->lines[i]),
                          "%s is not a key that can be matched; correct the cell, and save the file again",
                          quoted(cell_text(parts[k][i])).text);
    if (first_lines[ids[i]] == 0) {
      first_lines[ids[i]] = table->lines[i];
      continue;
    }
    message.size = 0;
    keys_print(parts, sheet->key_count, i, &message);
    Excerpt key = quoted(buffer_text(&message));
    message.size = 0;
    context_print_line(context, first_lines[ids[i]], table->lines[i], &message);
    diagnostics_error(
        diagnostics, context_location(context, table->lines[i]),
        "%s is on %s too, and a key can have only one row; remove one, or match on more columns", key.text,
        buffer_string(&message));
  }
  diagnostics->out_of_memory |= message.failed;
  buffer_free(&message);
  return diagnostics_status(diagnostics) == PODIUM_OK;
}

bool lookup_load(TallyContext *context, size_t lookup, Sheet *sheet, Arena *arena, Diagnostics *diagnostics) {
  Loading loading = {&context->plan->sheets[lookup + 1], arena, {0}};
  size_t width = loading.sheet->column_count;
  size_t *positions = arena_array(arena, width, sizeof *positions);
  for (size_t c = 0; positions && c < width; c++) positions[c] = loading.sheet->columns[c].position;
  uint64_t rows_read = 0;
  Rows rows;
  bool ok = positions &&
            sheet_read(sheet, &(SheetReading){positions, width, LOOKUP_BATCH_ROWS, 1, keep_batch, &loading,
                                              &rows_read, .preview = NULL}) &&
            row_store_hand_over(&loading.store, arena, width, 1, &rows) &&
            drop_keyless(arena, loading.sheet, &rows);
  row_store_free(&loading.store);
  if (!ok) return false;
  LookupTable *table = &context->tables[lookup];
  *table = (LookupTable){context->inputs[lookup],
                         rows.count,
                         rows.columns,
                         rows.lines,
                         .noted = arena_zeroed(arena, rows.count * width, sizeof(atomic_bool)),
                         .matched = arena_zeroed(arena, rows.count, sizeof(atomic_bool))};
  hash_table_init(&table->index, 0);
  return !arena->failed && index_rows(context, lookup, arena, diagnostics);
}

/* ---- The roster ---- */

bool roster_lists_name(const TallyContext *context, Text name, Buffer *scratch) {
  const Node *match = context->plan->roster_match;
  if (!match || context->plan->sheets[match->sheet].key_count != 1) return false;
  const LookupTable *roster = &context->tables[match->sheet - 1];
  const Cell *names = roster->columns[context->plan->sheets[match->sheet].keys[0]];
  for (size_t row = 0; row < roster->count; row++)
    if (case_fold_same(scratch, cell_text(names[row]), name)) return true;
  return false;
}

static void report_unlisted(Frame *frame, const LookupTable *roster, size_t row) {
  const Plan *plan = frame->plan;
  WarningLog *log = frame->log;
  Location at = context_location(frame->context, frame->rows.lines[row]);
  if (!diagnostics_admits(&log->diagnostics, at)) return;
  const PlanKey *key = &plan->keys[plan->key_count - 1];
  while (key->roster_column == NO_INDEX) key--;
  Nearest nearest = {.wanted = cell_text(frame_vector(frame, key->node)->cells[row])};
  for (size_t i = 0; i < roster->count; i++)
    nearest_offer(&nearest, cell_text(roster->columns[key->roster_column][i]));
  Buffer *out = &log->scratch;
  out->size = 0;
  frame_print_entry(frame, plan_rows(plan), row, out);
  Excerpt name = quoted(buffer_text(out));
  out->size = 0;
  buffer_format(out, "%s is not on the roster in %s", name.text, excerpt(text_of(roster->input->name)).text);
  if (nearest.best.size > 0 && nearest.distance == 0 && plan->contest_key_count > 0)
    buffer_add_string(out, " for this contest");
  else if (nearest.best.size > 0)
    buffer_format(out, "; the nearest name there is %s", quoted(nearest.best).text);
  diagnostics_error_as(&log->diagnostics, "not-on-roster", at, "%s; correct it, or add it to the roster",
                       buffer_string(out));
}

bool roster_check_rows(Frame *frame) {
  const Node *match = frame->plan->roster_match;
  const LookupTable *roster = &frame->context->tables[match->sheet - 1];
  if (!frame_evaluate(frame, match)) return false;
  /* The parts have reported a shard's rows already. */
  bool reports = !context_is_shard(frame->context);
  for (size_t i = 0; i < frame->rows.count; i++) {
    int64_t row = 0;
    if (number_to_whole(numbers_get(frame_numbers(frame, match), i), &row)) {
      if (!atomic_load_explicit(&roster->matched[row], memory_order_relaxed)) roster->matched[row] = true;
    } else if (reports && (!frame->rows.presence || frame->rows.presence[i] != ROW_NAMES_CONTEST)) {
      report_unlisted(frame, roster, i);
    }
  }
  return log_ok(frame->log);
}

bool roster_check_left_out(Frame *frame) {
  const Plan *plan = frame->plan;
  KeyRows key_rows;
  if (!frame_evaluate(frame, plan->roster_match) || !frame_evaluate(frame, plan->where_apart_from_roster) ||
      !frame_key_rows(frame, &key_rows))
    return false;
  for (size_t i = 0; i < frame->rows.count; i++)
    if (numbers_blank_at(frame_numbers(frame, plan->roster_match), i) &&
        !numbers_true_at(frame_numbers(frame, plan->where), i) &&
        numbers_true_at(frame_numbers(frame, plan->where_apart_from_roster), i) &&
        !keys_blank_at(key_rows.parts + plan->contest_key_count, plan->key_count - plan->contest_key_count,
                       i))
      report_unlisted(frame, &frame->context->tables[plan->roster_match->sheet - 1], i);
  return log_ok(frame->log);
}

/* Each key for each row of the roster, such as a class that follows from an age. NULL for one that only the
 * sheet's rows can tell. */
static Cell **roster_keys(WarningLog *log, Arena *arena, const LookupTable *roster, const uint8_t *needed) {
  const Plan *plan = log->context->plan;
  Cell **keys = arena_zeroed(arena, plan->key_count, sizeof(Cell *));
  Frame frame;
  if (!keys || !frame_init(&frame, log, arena, (Rows){.count = roster->count, .lines = roster->lines}))
    return NULL;
  for (const PlanKey *key = plan->keys; key < plan->keys + plan->key_count; key++)
    if (key->roster_column != NO_INDEX)
      frame.results[key->node->id] = (Result){
          .is_done = true, .vector = vector_of_cells(roster->columns[key->roster_column], roster->count)};
  for (size_t k = 0; k < plan->key_count; k++) {
    if (!plan->keys[k].follows_roster) continue;
    if (!faults_report(&frame, plan->keys[k].node, needed)) return NULL;
    keys[k] = frame_vector(&frame, plan->keys[k].node)->cells;
  }
  return keys;
}

static bool keep_own_shard(const TallyContext *context, Arena *arena, KeyRows *key_rows) {
  uint32_t *shards = arena_array(arena, key_rows->count, sizeof *shards);
  uint32_t *kept = arena_array(arena, key_rows->count, sizeof *kept);
  Keys keys = {key_rows->count, key_rows->parts, context->shard_key_count,
               .exact = context->plan->rules->names_exact};
  if (arena->failed || !keys_deal(keys, context->shard_count, shards)) return false;
  size_t count = 0;
  for (uint32_t i = 0; i < key_rows->count; i++)
    if (shards[i] == context->shard) kept[count++] = i;
  *key_rows = key_rows_gather(arena, key_rows, context->plan->key_count, kept, count);
  return !arena->failed;
}

bool roster_key_rows(WarningLog *log, Arena *arena, const KeyRows *found, KeyRows *missing) {
  const Plan *plan = log->context->plan;
  const LookupTable *roster = &log->context->tables[plan->roster_match->sheet - 1];
  /* A roster that names no contests holds for each of them. */
  bool for_each = false;
  for (size_t k = 0; k < plan->contest_key_count; k++) for_each |= !plan->keys[k].follows_roster;
  uint8_t *needed = arena_array(arena, roster->count, 1);
  for (size_t row = 0; needed && row < roster->count; row++)
    needed[row] = !roster->matched[row] || (for_each && !found->apart);
  Cell **keys = needed ? roster_keys(log, arena, roster, needed) : NULL;
  if (!keys) return false;
  Grouping contests = {.count = 1};
  if (for_each && !keys_group(arena,
                              (Keys){found->count, found->parts, plan->contest_key_count,
                                     .exact = plan->rules->names_exact},
                              found->rows, &contests))
    return false;
  size_t most = contests.count * roster->count;
  *missing = (KeyRows){0, arena_array(arena, plan->key_count, sizeof(Cell *)),
                       arena_array(arena, most, sizeof(uint64_t)), arena_array(arena, most, sizeof(Line)),
                       found->apart ? arena_zeroed(arena, most, sizeof(uint64_t)) : NULL};
  for (size_t k = 0; missing->parts && k < plan->key_count; k++)
    missing->parts[k] = arena_array(arena, most, sizeof(Cell));
  if (!missing->parts || arena->failed) return false;
  for (size_t i = 0; i < most; i++) {
    size_t row = i % roster->count;
    if (!needed[row]) continue;
    for (size_t k = 0; k < plan->key_count; k++)
      missing->parts[k][missing->count] = !for_each || plan->keys[k].follows_roster
                                              ? keys[k][row]
                                              : found->parts[k][contests.first[i / roster->count]];
    missing->rows[missing->count] = ROSTER_ROWS + row;
    missing->lines[missing->count++] = roster->lines[row];
  }
  return !context_is_shard(log->context) || keep_own_shard(log->context, arena, missing);
}
