#include "tally/gather/evidence.h"

bool evidence_start(Evidence *evidence, const TallyContext *context) {
  evidence->context = context;
  if (!evidence->wants_all && evidence->query_count == 0) return true;
  return row_shares_start(&evidence->shares, context->threads);
}

void evidence_free(Evidence *evidence) { row_shares_free(&evidence->shares); }

/* ---- As the rows go by ---- */

static bool has_many_rows_as_entries(const Evidence *evidence) {
  return evidence->context->plan->mode == MODE_EACH_ROW && evidence->counted_rows > EVIDENCE_ENTRIES_LIMIT;
}

bool evidence_is_past_limit(const Evidence *evidence) {
  return evidence->bytes > EVIDENCE_BYTES_LIMIT || has_many_rows_as_entries(evidence);
}

static bool take_all(Evidence *evidence, size_t thread, const Rows *rows, size_t counted) {
  evidence->counted_rows += counted;
  if (!evidence_is_past_limit(evidence)) evidence->bytes += rows_bytes(rows);
  if (!evidence_is_past_limit(evidence)) return row_shares_add(&evidence->shares, thread, rows);
  row_shares_forget(&evidence->shares, thread);
  return true;
}

bool evidence_take(Evidence *evidence, size_t thread, Frame *unsifted, size_t counted) {
  if (evidence->shares.count == 0 || unsifted->rows.count == 0) return true;
  if (evidence->wants_all) return take_all(evidence, thread, &unsifted->rows, counted);
  KeyRows key_rows;
  Rows rows;
  size_t count = 0;
  uint32_t *found = arena_array(unsifted->arena, unsifted->rows.count, sizeof *found);
  return found && frame_key_rows(unsifted, &key_rows) &&
         entry_query_find(evidence->queries, evidence->query_count, unsifted->plan, key_rows.parts,
                          key_rows.count, found, &count) &&
         (count == 0 || (rows_gather(unsifted->arena, &unsifted->rows, found, count, &rows) &&
                         row_shares_add(&evidence->shares, thread, &rows)));
}

/* ---- The end ---- */

static bool find_keys(Evidence *evidence, Arena *arena) {
  WarningLog log;
  Frame frame;
  KeyRows key_rows = {0};
  bool ok = log_init(&log, evidence->context) && frame_init(&frame, &log, arena, evidence->rows) &&
            frame_key_rows(&frame, &key_rows);
  evidence->keys = key_rows.parts;
  log_free(&log);
  return ok;
}

/* What tells namesakes apart, for each of these entries: its row, or the block of its first row. */
static const uint64_t *marks_of_namesakes(const Evidence *evidence, Arena *arena, const Entries *entries) {
  const Rows *rows = &evidence->rows;
  if (evidence->context->plan->rules->entry_per_row) return entries->rows;
  uint64_t *blocks = rows->blocks ? arena_array(arena, entries->count, sizeof *blocks) : NULL;
  for (size_t i = 0; blocks && i < entries->count; i++) {
    size_t row = rows_find(rows, entries->rows[i], 0);
    blocks[i] = row == NO_INDEX ? 0 : rows->blocks[row];
  }
  return blocks;
}

static bool find_owners(Evidence *evidence, Arena *scratch, const Entries *all, const uint32_t *wanted,
                        size_t count) {
  const Plan *plan = evidence->context->plan;
  const Rows *rows = &evidence->rows;
  Entries entries;
  uint32_t *ids = arena_array(scratch, count, sizeof *ids);
  uint32_t *entry_of_id = arena_array(scratch, count, sizeof *entry_of_id);
  if (!entries_pick(scratch, plan, all, wanted, count, &entries)) return false;
  for (size_t k = 0; k < plan->contest_key_count; k++)
    entries.keys[k] = array_gather(scratch, entries.keys[k], sizeof(Cell), entries.contest, count);
  Keys of_entries = {count,
                     entries.keys,
                     plan->key_count,
                     NULL,
                     marks_of_namesakes(evidence, scratch, &entries),
                     .exact = plan->rules->names_exact};
  Keys of_rows = {rows->count,
                  evidence->keys,
                  plan->key_count,
                  NULL,
                  plan->rules->entry_per_row ? rows->numbers : rows->blocks,
                  .exact = plan->rules->names_exact};
  HashTable index;
  hash_table_init(&index, 0);
  bool ok =
      !scratch->failed && keys_add(&index, of_entries, ids) && keys_find(&index, of_rows, evidence->owners);
  hash_table_free(&index);
  for (size_t i = 0; ok && i < count; i++) entry_of_id[ids[i]] = wanted[i];
  for (size_t i = 0; ok && i < rows->count; i++)
    if (evidence->owners[i] != NO_INDEX) evidence->owners[i] = entry_of_id[evidence->owners[i]];
  return ok;
}

static bool settle(Evidence *evidence, Arena *arena, Arena *scratch, const Entries *entries) {
  size_t count = entries->count;
  uint32_t *wanted =
      evidence->wants_all ? array_of_indexes(scratch, count) : arena_array(scratch, count, sizeof *wanted);
  if (!wanted ||
      !row_shares_join(&evidence->shares, arena, context_row_width(evidence->context), &evidence->rows) ||
      !find_keys(evidence, arena) ||
      (!evidence->wants_all &&
       !entry_query_find(evidence->queries, evidence->query_count, evidence->context->plan, entries->keys,
                         entries->count, wanted, &count)))
    return false;
  evidence->owners = arena_array(arena, evidence->rows.count, sizeof(uint32_t));
  if (!evidence->owners || !find_owners(evidence, scratch, entries, wanted, count)) return false;
  evidence->order = rows_order(arena, &evidence->rows, evidence->owners);
  evidence->has_rows = true;
  return evidence->order;
}

bool evidence_finish(Evidence *evidence, Arena *arena, const Entries *entries) {
  Arena scratch = {0};
  evidence->has_many_entries = entries->count > EVIDENCE_ENTRIES_LIMIT || has_many_rows_as_entries(evidence);
  bool gives_up = evidence->wants_all && (evidence->has_many_entries || evidence_is_past_limit(evidence));
  bool ok = evidence->shares.count == 0 || gives_up || settle(evidence, arena, &scratch, entries);
  arena_free(&scratch);
  evidence_free(evidence);
  return ok;
}

bool evidence_borrow(Evidence *evidence, Arena *arena, const Frame *frame) {
  evidence->rows = frame->rows;
  evidence->owners = frame->entry_of_row;
  evidence->order = rows_order(arena, &frame->rows, frame->entry_of_row);
  evidence->has_rows = true;
  return evidence->order;
}

static size_t rows_before(const Evidence *evidence, uint64_t entry) {
  size_t low = 0;
  for (size_t high = evidence->rows.count; low < high;) {
    size_t middle = (low + high) / 2;
    if (evidence->owners[evidence->order[middle]] < entry)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

size_t evidence_rows_of(const Evidence *evidence, uint32_t entry, const uint32_t **rows) {
  size_t start = rows_before(evidence, entry);
  *rows = evidence->order + start;
  return rows_before(evidence, (uint64_t)entry + 1) - start;
}
