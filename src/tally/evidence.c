#include "tally/evidence.h"

#include <stdlib.h>

struct EvidenceShare {
  RowStore rows;
  Arena text;
};

bool evidence_start(Evidence *evidence, const Ground *ground) {
  evidence->ground = ground;
  if (!evidence->wants_all && evidence->sought_count == 0) return true;
  evidence->shares = memory_zeroed(ground->threads, sizeof(EvidenceShare));
  return evidence->shares;
}

static void free_share(EvidenceShare *share) {
  row_store_free(&share->rows);
  arena_free(&share->text);
  *share = (EvidenceShare){0};
}

void evidence_free(Evidence *evidence) {
  for (size_t thread = 0; evidence->shares && thread < evidence->ground->threads; thread++)
    free_share(&evidence->shares[thread]);
  free(evidence->shares);
  evidence->shares = NULL;
}

/* ---- As the rows go by ---- */

static bool has_many_rows_as_entries(const Evidence *evidence) {
  return evidence->ground->plan->mode == MODE_EACH_ROW && evidence->counted_rows > EVIDENCE_ENTRIES_LIMIT;
}

static bool is_past_limit(const Evidence *evidence) {
  return evidence->bytes > EVIDENCE_BYTES_LIMIT || has_many_rows_as_entries(evidence);
}

static uint64_t bytes_of(const Rows *rows) {
  uint64_t bytes = rows->count * (rows->column_count * sizeof(Cell) + sizeof(Line) + sizeof(uint64_t));
  for (size_t c = 0; c < rows->column_count; c++)
    for (size_t i = 0; i < rows->count; i++) bytes += rows->columns[c][i].size;
  return bytes;
}

static bool take_all(Evidence *evidence, EvidenceShare *share, const Rows *rows, size_t counted) {
  evidence->counted_rows += counted;
  if (!is_past_limit(evidence)) evidence->bytes += bytes_of(rows);
  if (!is_past_limit(evidence)) return row_store_add(&share->rows, &share->text, rows);
  free_share(share);
  return true;
}

bool evidence_take(Evidence *evidence, size_t thread, Frame *unsifted, size_t counted) {
  if (!evidence->shares || unsifted->rows.count == 0) return true;
  EvidenceShare *share = &evidence->shares[thread];
  if (evidence->wants_all) return take_all(evidence, share, &unsifted->rows, counted);
  Mentions mentions;
  Rows rows;
  size_t count = 0;
  uint32_t *found = arena_array(unsifted->arena, unsifted->rows.count, sizeof *found);
  return found && frame_mentions(unsifted, &mentions) &&
         sought_find(evidence->sought, evidence->sought_count, unsifted->plan, mentions.parts, mentions.count,
                     found, &count) &&
         (count == 0 || (rows_gather(unsifted->arena, &unsifted->rows, found, count, &rows) &&
                         row_store_add(&share->rows, &share->text, &rows)));
}

/* ---- The end ---- */

/* Sorts by owner, unless that is NULL, and then as in the input. The sides of a match stay in order. */
static uint32_t *order_rows(Arena *arena, const Rows *rows, const uint32_t *owners) {
  Ordering ordering;
  if (!ordering_init(&ordering, rows->count, 1)) return NULL;
  SortKey keys[] = {sort_key_of_ids(owners, NO_INDEX, 0), sort_key_of_words(rows->numbers, UINT64_MAX, 0)};
  uint32_t *order = ordering_refine(&ordering, owners ? keys : keys + 1, owners ? 2 : 1)
                        ? arena_copy(arena, ordering.order, rows->count, sizeof *order)
                        : NULL;
  ordering_free(&ordering);
  return order;
}

static bool join_shares(Evidence *evidence, Arena *arena, Arena *scratch) {
  size_t width = ground_row_width(evidence->ground);
  EvidenceShare *ours = &evidence->shares[0];
  Rows rows;
  for (size_t thread = 1; thread < evidence->ground->threads; thread++) {
    if (!row_store_settle(&evidence->shares[thread].rows, scratch, width, &rows) ||
        (rows.count > 0 && !row_store_add(&ours->rows, &ours->text, &rows)))
      return false;
  }
  arena_adopt(arena, &ours->text);
  if (!row_store_settle(&ours->rows, scratch, width, &rows)) return false;
  const uint32_t *order = order_rows(scratch, &rows, NULL);
  return order && rows_gather(arena, &rows, order, rows.count, &evidence->rows);
}

static bool find_keys(Evidence *evidence, Arena *arena) {
  Notes notes;
  Frame frame;
  Mentions mentions = {0};
  bool ok = notes_init(&notes, evidence->ground) && frame_init(&frame, &notes, arena, evidence->rows) &&
            frame_mentions(&frame, &mentions);
  evidence->keys = mentions.parts;
  notes_free(&notes);
  return ok;
}

/* What tells namesakes apart, for each of these entries: its row, or the block of its first row. */
static const uint64_t *marks_of_namesakes(const Evidence *evidence, Arena *arena, const Entries *entries) {
  const Rows *rows = &evidence->rows;
  if (evidence->ground->plan->rules->entry_per_row) return entries->rows;
  uint64_t *blocks = rows->blocks ? arena_array(arena, entries->count, sizeof *blocks) : NULL;
  for (size_t i = 0; blocks && i < entries->count; i++) {
    size_t row = rows_find(rows, entries->rows[i], 0);
    blocks[i] = row == NO_INDEX ? 0 : rows->blocks[row];
  }
  return blocks;
}

static bool find_owners(Evidence *evidence, Arena *scratch, const Entries *all, const uint32_t *wanted,
                        size_t count) {
  const Plan *plan = evidence->ground->plan;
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
                     plan->rules->names_exact};
  Keys of_rows = {rows->count,
                  evidence->keys,
                  plan->key_count,
                  NULL,
                  plan->rules->entry_per_row ? rows->numbers : rows->blocks,
                  plan->rules->names_exact};
  Table index;
  table_init(&index, 0);
  bool ok =
      !scratch->failed && keys_add(&index, of_entries, ids) && keys_find(&index, of_rows, evidence->owners);
  table_free(&index);
  for (size_t i = 0; ok && i < count; i++) entry_of_id[ids[i]] = wanted[i];
  for (size_t i = 0; ok && i < rows->count; i++)
    if (evidence->owners[i] != NO_INDEX) evidence->owners[i] = entry_of_id[evidence->owners[i]];
  return ok;
}

static bool settle(Evidence *evidence, Arena *arena, Arena *scratch, const Entries *entries) {
  size_t count = entries->count;
  uint32_t *wanted =
      evidence->wants_all ? array_of_indexes(scratch, count) : arena_array(scratch, count, sizeof *wanted);
  if (!wanted || !join_shares(evidence, arena, scratch) || !find_keys(evidence, arena) ||
      (!evidence->wants_all && !sought_find(evidence->sought, evidence->sought_count, evidence->ground->plan,
                                            entries->keys, entries->count, wanted, &count)))
    return false;
  evidence->owners = arena_array(arena, evidence->rows.count, sizeof(uint32_t));
  if (!evidence->owners || !find_owners(evidence, scratch, entries, wanted, count)) return false;
  evidence->order = order_rows(arena, &evidence->rows, evidence->owners);
  evidence->has_rows = true;
  return evidence->order;
}

bool evidence_settle(Evidence *evidence, Arena *arena, const Entries *entries) {
  Arena scratch = {0};
  evidence->has_many_entries = entries->count > EVIDENCE_ENTRIES_LIMIT || has_many_rows_as_entries(evidence);
  bool gives_up = evidence->wants_all && (evidence->has_many_entries || is_past_limit(evidence));
  bool ok = !evidence->shares || gives_up || settle(evidence, arena, &scratch, entries);
  arena_free(&scratch);
  evidence_free(evidence);
  return ok;
}

bool evidence_borrow(Evidence *evidence, Arena *arena, const Frame *frame) {
  evidence->rows = frame->rows;
  evidence->owners = frame->entry_of_row;
  evidence->order = order_rows(arena, &frame->rows, frame->entry_of_row);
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
