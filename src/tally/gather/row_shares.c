#include "tally/gather/row_shares.h"

struct RowShare {
  RowStore rows;
  Arena text;
};

bool row_shares_start(RowShares *shares, size_t threads) {
  shares->shares = memory_zeroed(threads, sizeof(RowShare));
  shares->count = shares->shares ? threads : 0;
  return shares->shares;
}

bool row_shares_add(RowShares *shares, size_t thread, const Rows *rows) {
  return row_store_add(&shares->shares[thread].rows, &shares->shares[thread].text, rows);
}

void row_shares_forget(RowShares *shares, size_t thread) {
  row_store_free(&shares->shares[thread].rows);
  arena_free(&shares->shares[thread].text);
  shares->shares[thread] = (RowShare){0};
}

void row_shares_free(RowShares *shares) {
  for (size_t thread = 0; thread < shares->count; thread++) row_shares_forget(shares, thread);
  memory_free(shares->shares);
  *shares = (RowShares){0};
}

uint64_t rows_bytes(const Rows *rows) {
  uint64_t bytes = rows->count * (rows->column_count * sizeof(Cell) + sizeof(Line) + sizeof(uint64_t));
  for (size_t c = 0; c < rows->column_count; c++)
    for (size_t i = 0; i < rows->count; i++) bytes += rows->columns[c][i].size;
  return bytes;
}

uint32_t *rows_order(Arena *arena, const Rows *rows, const uint32_t *owners) {
  Ordering ordering;
  if (!ordering_init(&ordering, rows->count, 1)) return NULL;
  SortKey keys[] = {sort_key_of_ids(owners, NO_INDEX, 0), sort_key_of_words(rows->numbers, UINT64_MAX, 0)};
  uint32_t *order = ordering_refine(&ordering, owners ? keys : keys + 1, owners ? 2 : 1)
                        ? arena_copy(arena, ordering.order, rows->count, sizeof *order)
                        : NULL;
  ordering_free(&ordering);
  return order;
}

static bool join(RowShares *shares, Arena *arena, Arena *scratch, size_t column_count, Rows *joined) {
  RowShare *ours = &shares->shares[0];
  Rows rows;
  for (size_t thread = 1; thread < shares->count; thread++) {
    if (!row_store_hand_over(&shares->shares[thread].rows, scratch, column_count, &rows) ||
        (rows.count > 0 && !row_store_add(&ours->rows, &ours->text, &rows)))
      return false;
  }
  arena_adopt(arena, &ours->text);
  if (!row_store_hand_over(&ours->rows, scratch, column_count, &rows)) return false;
  const uint32_t *order = rows_order(scratch, &rows, NULL);
  return order && rows_gather(arena, &rows, order, rows.count, joined);
}

bool row_shares_join(RowShares *shares, Arena *arena, size_t column_count, Rows *rows) {
  Arena scratch = {0};
  bool ok = join(shares, arena, &scratch, column_count, rows);
  arena_free(&scratch);
  row_shares_free(shares);
  return ok;
}
